/* Half precision: 5 bits of exponent and 10 of fraction. clinic/halves.h has what bfloat16 shares.
 */
#if !defined CLINIC_CUDA_FP16_H && defined __cplusplus
#define CLINIC_CUDA_FP16_H

#define __CUDA_FP16_H__
#define __CUDA_FP16_TYPES_EXIST__

#define CLINIC_ONE __half
#define CLINIC_TWO __half2
#define CLINIC_ONE_RAW __half_raw
#define CLINIC_TWO_RAW __half2_raw
#define CLINIC_FORMAT CLINIC_HALF
#define CLINIC_ONE_TYPE CLINIC_F16
#define CLINIC_TWO_TYPE CLINIC_F16_PAIR
#define CLINIC_DOUBLED __half2half2
#define CLINIC_NAMED(before, after) before##half##after
#include "clinic/halves.h"

typedef __half half, __nv_half, nv_half;
typedef __half2 half2, __nv_half2, nv_half2;

#define CUDART_INF_FP16 __ushort_as_half(0x7C00)
#define CUDART_NAN_FP16 __ushort_as_half(0x7FFF)
#define CUDART_MIN_DENORM_FP16 __ushort_as_half(1)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7BFF)
#define CUDART_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define CUDART_ZERO_FP16 __ushort_as_half(0)
#define CUDART_ONE_FP16 __ushort_as_half(0x3C00)

#endif
