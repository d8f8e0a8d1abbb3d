/* The built-in variables. A .cu file has them anyway, and any other can include this to name them
 * in a __device__ function that it never calls. */
#include "cuda_runtime.h"

#ifndef CLINIC_DEVICE_LAUNCH_PARAMETERS_H
#define CLINIC_DEVICE_LAUNCH_PARAMETERS_H

#ifdef __cplusplus
extern "C" {
#endif
/* Constants to the compiler, which therefore leaves their loads unchecked. */
extern const uint3 threadIdx, blockIdx, blockDim, gridDim;
#ifdef __cplusplus
}
#endif

static const int warpSize = 32;

#endif
