/* bfloat16: float's 8 bits of exponent, and 7 of fraction. As with nvcc, half comes along. */
#if !defined CLINIC_CUDA_BF16_H && defined __cplusplus
#define CLINIC_CUDA_BF16_H

#include "cuda_fp16.h"

#define __CUDA_BF16_H__
#define __CUDA_BF16_TYPES_EXIST__

#define CLINIC_ONE __nv_bfloat16
#define CLINIC_TWO __nv_bfloat162
#define CLINIC_ONE_RAW __nv_bfloat16_raw
#define CLINIC_TWO_RAW __nv_bfloat162_raw
#define CLINIC_FORMAT CLINIC_BFLOAT16
#define CLINIC_ONE_TYPE CLINIC_BF16
#define CLINIC_TWO_TYPE CLINIC_BF16_PAIR
#define CLINIC_DOUBLED __bfloat162bfloat162
#define CLINIC_NAMED(before, after) before##bfloat16##after
#include "clinic/halves.h"

typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;

#define CUDART_INF_BF16 __ushort_as_bfloat16(0x7F80)
#define CUDART_NAN_BF16 __ushort_as_bfloat16(0x7FFF)
#define CUDART_MIN_DENORM_BF16 __ushort_as_bfloat16(1)
#define CUDART_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7F7F)
#define CUDART_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define CUDART_ZERO_BF16 __ushort_as_bfloat16(0)
#define CUDART_ONE_BF16 __ushort_as_bfloat16(0x3F80)

#endif
