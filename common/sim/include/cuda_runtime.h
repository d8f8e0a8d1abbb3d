/* CUDA as the simulator offers it. Like nvcc's header of this name, it comes before every program,
 * and brings part of the C library along. Only what is supported is declared. */
#ifndef CLINIC_CUDA_RUNTIME_H
#define CLINIC_CUDA_RUNTIME_H

/* The guards of NVIDIA's headers, by which a program's own headers tell what they may use. */
#define __CUDA_RUNTIME_H__
#define __CUDA_RUNTIME_API_H__
#define __DRIVER_TYPES_H__
#define __VECTOR_TYPES_H__
#define __VECTOR_FUNCTIONS_H__

#include "clinic/graph_abi.h"
#include "clinic/queries_abi.h"
#include "clinic/specifiers.h"
#include "clinic/vector_types.h"

/* Old names, which CUDA 12 still has. */
#define cudaThreadSynchronize cudaDeviceSynchronize
#define cudaThreadExit cudaDeviceReset

#ifdef __cplusplus

#include <ctype.h>
/* <math.h> would bring C++17's Bessel functions and their kin, whose templates the compiler then
 * instantiates for every program: a third of its time. The headers that they bring are kept. */
#define _GLIBCXX_BITS_SPECFUN_H
#include <bits/stl_algobase.h>
#include <limits>
#include <type_traits>

#include <limits.h>
#include <math.h>
#include <new>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

struct dim3 {
    unsigned x, y, z;
    __attribute__((always_inline, artificial)) constexpr dim3(unsigned width = 1,
                                                              unsigned height = 1,
                                                              unsigned depth = 1)
        : x(width), y(height), z(depth) {}
    __attribute__((always_inline, artificial)) constexpr dim3(uint3 size)
        : x(size.x), y(size.y), z(size.z) {}
    /* Otherwise each launch's program would have to compile a function for the copy. */
    __attribute__((always_inline, artificial)) dim3(const dim3 &) = default;
    dim3 &operator=(const dim3 &) = default;
    __attribute__((always_inline, artificial)) constexpr operator uint3() const {
        return uint3{x, y, z};
    }
};

#include "clinic/formats.h"
#include "clinic/kernels.h"
#include "clinic/overloads.h"
#include "clinic/rewritten.h"
#include "clinic/sizeof.h"

#endif

#ifdef __CUDACC__

#include "device_launch_parameters.h"

#include "clinic/atomics.h"
#include "clinic/integer.h"
#include "clinic/math.h"
#include "clinic/sync.h"

#endif
#endif
