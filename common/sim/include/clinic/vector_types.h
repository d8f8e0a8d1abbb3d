/* CUDA's vector types and their make_ functions. The alignments are NVIDIA's, since they decide
 * both the layout of a struct and whether an access is misaligned. uint3 comes from cuda_abi.h.
 * Valid as C and as C++. */
#ifndef CLINIC_VECTOR_TYPES_H
#define CLINIC_VECTOR_TYPES_H

#include "inline.h"

/* A value in braces, which in C must say its type. */
#ifdef __cplusplus
#define CLINIC_VECTOR_OF(name, ...)                                                                \
    { __VA_ARGS__ }
#else
#define CLINIC_VECTOR_OF(name, ...) ((name){__VA_ARGS__})
#endif

#define CLINIC_VECTOR1(name, T)                                                                    \
    typedef struct name {                                                                          \
        T x;                                                                                       \
    } name;                                                                                        \
    CLINIC_BUILTIN name make_##name(T x) {                                                         \
        return CLINIC_VECTOR_OF(name, x);                                                          \
    }

#define CLINIC_VECTOR2(name, T)                                                                    \
    typedef struct __attribute__((aligned(2 * sizeof(T)))) name {                                  \
        T x, y;                                                                                    \
    } name;                                                                                        \
    CLINIC_BUILTIN name make_##name(T x, T y) {                                                    \
        return CLINIC_VECTOR_OF(name, x, y);                                                       \
    }

#define CLINIC_VECTOR3(name, T)                                                                    \
    typedef struct name {                                                                          \
        T x, y, z;                                                                                 \
    } name;                                                                                        \
    CLINIC_BUILTIN name make_##name(T x, T y, T z) {                                               \
        return CLINIC_VECTOR_OF(name, x, y, z);                                                    \
    }

#define CLINIC_VECTOR4(name, T, alignment)                                                         \
    typedef struct __attribute__((aligned(alignment))) name {                                      \
        T x, y, z, w;                                                                              \
    } name;                                                                                        \
    CLINIC_BUILTIN name make_##name(T x, T y, T z, T w) {                                          \
        return CLINIC_VECTOR_OF(name, x, y, z, w);                                                 \
    }

#define CLINIC_VECTORS(stem, T, alignment_of_four)                                                 \
    CLINIC_VECTOR1(stem##1, T)                                                                     \
    CLINIC_VECTOR2(stem##2, T)                                                                     \
    CLINIC_VECTOR3(stem##3, T)                                                                     \
    CLINIC_VECTOR4(stem##4, T, alignment_of_four)

/* CUDA 13 also names the 32-byte vectors by their alignment. */
#define CLINIC_WIDE_VECTORS(stem, T)                                                               \
    CLINIC_VECTORS(stem, T, 16)                                                                    \
    CLINIC_VECTOR4(stem##4_16a, T, 16)                                                             \
    CLINIC_VECTOR4(stem##4_32a, T, 32)

CLINIC_VECTORS(char, signed char, 4)
CLINIC_VECTORS(uchar, unsigned char, 4)
CLINIC_VECTORS(short, short, 8)
CLINIC_VECTORS(ushort, unsigned short, 8)
CLINIC_VECTORS(int, int, 16)
CLINIC_VECTORS(float, float, 16)
CLINIC_WIDE_VECTORS(long, long)
CLINIC_WIDE_VECTORS(ulong, unsigned long)
CLINIC_WIDE_VECTORS(longlong, long long)
CLINIC_WIDE_VECTORS(ulonglong, unsigned long long)
CLINIC_WIDE_VECTORS(double, double)

CLINIC_VECTOR1(uint1, unsigned)
CLINIC_VECTOR2(uint2, unsigned)
CLINIC_VECTOR4(uint4, unsigned, 16)
CLINIC_BUILTIN uint3 make_uint3(unsigned x, unsigned y, unsigned z) {
    return CLINIC_VECTOR_OF(uint3, x, y, z);
}

#endif
