/* How the simulator's headers define CUDA's built-in functions. Programs are built without
 * optimisation and every access to an addressable object is checked, so a built-in is inlined by
 * force and keeps its values in plain locals: only the program's own accesses reach the checker. */
#ifndef CLINIC_INLINE_H
#define CLINIC_INLINE_H

#include <stdint.h>

#define CLINIC_METHOD inline __attribute__((always_inline, artificial))
#define CLINIC_BUILTIN static CLINIC_METHOD

#ifdef __cplusplus
namespace clinic {

/* The unsigned integer of a given size. */
template <int Bytes> struct word;
template <> struct word<2> { typedef uint16_t type; };
template <> struct word<4> { typedef uint32_t type; };
template <> struct word<8> { typedef uint64_t type; };

/* A value as device_abi.h carries it, and back. */
template <class T> CLINIC_BUILTIN uint64_t to_bits(T value) {
    return __builtin_bit_cast(typename word<sizeof(T)>::type, value);
}

template <class T> CLINIC_BUILTIN T from_bits(uint64_t bits) {
    return __builtin_bit_cast(T, (typename word<sizeof(T)>::type)bits);
}

} // namespace clinic
#endif

#endif
