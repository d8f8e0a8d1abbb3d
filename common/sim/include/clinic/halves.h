/* A 16-bit real type, its pair, and their functions. This is read once for half and once for
 * bfloat16, each time with the macros that its last lines forget. CLINIC_NAMED puts "half" or
 * "bfloat16" into a name. The types have CUDA's implicit conversions, so that what is ambiguous to
 * nvcc, such as a half plus a float, is so here. */
#include "half_patterns.h"

struct alignas(2) CLINIC_ONE_RAW {
    unsigned short x;
};
struct alignas(4) CLINIC_TWO_RAW {
    unsigned short x, y;
};

struct alignas(2) CLINIC_ONE {
    unsigned short __x;

    CLINIC_ONE() = default;
    CLINIC_METHOD constexpr CLINIC_ONE(CLINIC_ONE_RAW raw) : __x(raw.x) {}
    CLINIC_METHOD operator CLINIC_ONE_RAW() const { return {__x}; }
    CLINIC_METHOD operator CLINIC_ONE_RAW() const volatile { return {__x}; }
    /* A template, so that no other assignment becomes ambiguous. */
    template <class Raw, class = std::enable_if_t<std::is_same<Raw, CLINIC_ONE_RAW>::value>>
    CLINIC_METHOD void operator=(Raw raw) volatile {
        __x = raw.x;
    }
#ifdef __CUDA_BF16_H__
    template <class Half, class = std::enable_if_t<std::is_same<Half, __half>::value>>
    CLINIC_METHOD explicit CLINIC_ONE(Half value) : CLINIC_ONE((float)value) {}
#endif

    CLINIC_HALF_FROM(float)
    CLINIC_HALF_FROM(double)
    CLINIC_HALF_FROM(short)
    CLINIC_HALF_FROM(unsigned short)
    CLINIC_HALF_FROM(int)
    CLINIC_HALF_FROM(unsigned)
    CLINIC_HALF_FROM(long)
    CLINIC_HALF_FROM(unsigned long)
    CLINIC_HALF_FROM(long long)
    CLINIC_HALF_FROM(unsigned long long)

    CLINIC_METHOD operator float() const {
        return (float)CLINIC_VALUE(*this);
    }
    CLINIC_METHOD constexpr operator bool() const {
        return __x & 0x7FFF;
    }
    CLINIC_HALF_TO(char)
    CLINIC_HALF_TO(signed char)
    CLINIC_HALF_TO(unsigned char)
    CLINIC_HALF_TO(short)
    CLINIC_HALF_TO(unsigned short)
    CLINIC_HALF_TO(int)
    CLINIC_HALF_TO(unsigned)
    CLINIC_HALF_TO(long)
    CLINIC_HALF_TO(unsigned long)
    CLINIC_HALF_TO(long long)
    CLINIC_HALF_TO(unsigned long long)
};

struct alignas(4) CLINIC_TWO {
    CLINIC_ONE x, y;

    CLINIC_TWO() = default;
    CLINIC_METHOD constexpr CLINIC_TWO(CLINIC_ONE low, CLINIC_ONE high) : x(low), y(high) {}
    CLINIC_METHOD constexpr CLINIC_TWO(CLINIC_TWO_RAW raw)
        : x(CLINIC_ONE_RAW{raw.x}), y(CLINIC_ONE_RAW{raw.y}) {}
    CLINIC_METHOD operator CLINIC_TWO_RAW() const { return {x.__x, y.__x}; }
};

/* Conversions. */

CLINIC_HALF_NARROWING(, CLINIC_NEAREST, , float, float)
CLINIC_HALF_NARROWING(, CLINIC_NEAREST, , double, double)
CLINIC_HALF_ROUNDINGS(CLINIC_HALF_NARROWING, float, float)
CLINIC_HALF_ROUNDINGS(CLINIC_HALF_INTEGER, short, short)
CLINIC_HALF_ROUNDINGS(CLINIC_HALF_INTEGER, ushort, unsigned short)
CLINIC_HALF_ROUNDINGS(CLINIC_HALF_INTEGER, int, int)
CLINIC_HALF_ROUNDINGS(CLINIC_HALF_INTEGER, uint, unsigned)
CLINIC_HALF_ROUNDINGS(CLINIC_HALF_INTEGER, ll, long long)
CLINIC_HALF_ROUNDINGS(CLINIC_HALF_INTEGER, ull, unsigned long long)
CLINIC_HALF_INTEGER(_rz, CLINIC_TO_ZERO, trunc, char, signed char)
CLINIC_HALF_INTEGER(_rz, CLINIC_TO_ZERO, trunc, uchar, unsigned char)

CLINIC_BUILTIN float CLINIC_NAMED(__, 2float)(CLINIC_ONE a) {
    return (float)CLINIC_VALUE(a);
}
CLINIC_BUILTIN short CLINIC_NAMED(__, _as_short)(CLINIC_ONE a) {
    return (short)a.__x;
}
CLINIC_BUILTIN unsigned short CLINIC_NAMED(__, _as_ushort)(CLINIC_ONE a) {
    return a.__x;
}
CLINIC_BUILTIN CLINIC_ONE CLINIC_NAMED(__short_as_, )(short bits) {
    return CLINIC_OF_BITS(bits);
}
CLINIC_BUILTIN CLINIC_ONE CLINIC_NAMED(__ushort_as_, )(unsigned short bits) {
    return CLINIC_OF_BITS(bits);
}

/* Making pairs, and taking them apart. */

CLINIC_BUILTIN CLINIC_TWO CLINIC_NAMED(make_, 2)(CLINIC_ONE low, CLINIC_ONE high) {
    return CLINIC_PAIR_OF(low, high);
}
CLINIC_BUILTIN CLINIC_TWO CLINIC_NAMED(__halves2, 2)(CLINIC_ONE low, CLINIC_ONE high) {
    return CLINIC_PAIR_OF(low, high);
}
CLINIC_BUILTIN CLINIC_TWO CLINIC_DOUBLED(CLINIC_ONE a) {
    return CLINIC_PAIR_OF(a, a);
}
CLINIC_BUILTIN CLINIC_TWO CLINIC_NAMED(__floats2, 2_rn)(float low, float high) {
    return CLINIC_PAIR_OF(CLINIC_OF(low, CLINIC_NEAREST), CLINIC_OF(high, CLINIC_NEAREST));
}
CLINIC_BUILTIN CLINIC_TWO CLINIC_NAMED(__float2, 2_rn)(float a) {
    return CLINIC_NAMED(__floats2, 2_rn)(a, a);
}
CLINIC_BUILTIN CLINIC_TWO CLINIC_NAMED(__float22, 2_rn)(float2 a) {
    return CLINIC_NAMED(__floats2, 2_rn)(a.x, a.y);
}
CLINIC_BUILTIN float __low2float(CLINIC_TWO a) {
    return (float)CLINIC_VALUE(a.x);
}
CLINIC_BUILTIN float __high2float(CLINIC_TWO a) {
    return (float)CLINIC_VALUE(a.y);
}
CLINIC_BUILTIN float2 CLINIC_NAMED(__, 22float2)(CLINIC_TWO a) {
    return {__low2float(a), __high2float(a)};
}
CLINIC_BUILTIN CLINIC_ONE CLINIC_NAMED(__low2, )(CLINIC_TWO a) {
    return a.x;
}
CLINIC_BUILTIN CLINIC_ONE CLINIC_NAMED(__high2, )(CLINIC_TWO a) {
    return a.y;
}
CLINIC_BUILTIN CLINIC_TWO CLINIC_NAMED(__low2, 2)(CLINIC_TWO a) {
    return CLINIC_PAIR_OF(a.x, a.x);
}
CLINIC_BUILTIN CLINIC_TWO CLINIC_NAMED(__high2, 2)(CLINIC_TWO a) {
    return CLINIC_PAIR_OF(a.y, a.y);
}
CLINIC_BUILTIN CLINIC_TWO CLINIC_NAMED(__lows2, 2)(CLINIC_TWO a, CLINIC_TWO b) {
    return CLINIC_PAIR_OF(a.x, b.x);
}
CLINIC_BUILTIN CLINIC_TWO CLINIC_NAMED(__highs2, 2)(CLINIC_TWO a, CLINIC_TWO b) {
    return CLINIC_PAIR_OF(a.y, b.y);
}
CLINIC_BUILTIN CLINIC_TWO __lowhigh2highlow(CLINIC_TWO a) {
    return CLINIC_PAIR_OF(a.y, a.x);
}

/* Arithmetic. */

CLINIC_HALF_ARITHMETIC(add, +)
CLINIC_HALF_ARITHMETIC(sub, -)
CLINIC_HALF_ARITHMETIC(mul, *)
CLINIC_HALF_BINARY(__hdiv, __h2div, x / y)
CLINIC_HALF_BINARY(__hmax, __hmax2, clinic::larger(x, y))
CLINIC_HALF_BINARY(__hmin, __hmin2, -clinic::larger(-x, -y))
CLINIC_HALF_BINARY(__hmax_nan, __hmax2_nan,
                   __builtin_isunordered(x, y) ? NAN : clinic::larger(x, y))
CLINIC_HALF_BINARY(__hmin_nan, __hmin2_nan,
                   __builtin_isunordered(x, y) ? NAN : -clinic::larger(-x, -y))
CLINIC_HALF_FUSED(__hfma, __hfma2, z)
CLINIC_HALF_FUSED(__hfma_sat, __hfma2_sat, clinic::within_0_and_1(z))
CLINIC_HALF_FUSED(__hfma_relu, __hfma2_relu, z <= 0 ? 0 : z)
CLINIC_HALF_UNARY(__hneg, __hneg2, -x)
CLINIC_HALF_UNARY(__habs, __habs2, fabs(x))
CLINIC_HALF_UNARY(hrcp, h2rcp, 1 / x)
CLINIC_HALF_UNARY(htanh_approx, h2tanh_approx, tanh(x))
CLINIC_HALF_MATHEMATICS(sqrt)
CLINIC_HALF_MATHEMATICS(exp)
CLINIC_HALF_MATHEMATICS(exp2)
CLINIC_HALF_MATHEMATICS(exp10)
CLINIC_HALF_MATHEMATICS(log)
CLINIC_HALF_MATHEMATICS(log2)
CLINIC_HALF_MATHEMATICS(log10)
CLINIC_HALF_MATHEMATICS(sin)
CLINIC_HALF_MATHEMATICS(cos)
CLINIC_HALF_MATHEMATICS(tanh)
CLINIC_HALF_MATHEMATICS(floor)
CLINIC_HALF_MATHEMATICS(ceil)
CLINIC_HALF_MATHEMATICS(trunc)
CLINIC_HALF_MATHEMATICS(rint)

CLINIC_HALF_OPERATOR(CLINIC_ONE, +, __hadd)
CLINIC_HALF_OPERATOR(CLINIC_ONE, -, __hsub)
CLINIC_HALF_OPERATOR(CLINIC_ONE, *, __hmul)
CLINIC_HALF_OPERATOR(CLINIC_ONE, /, __hdiv)
CLINIC_HALF_OPERATOR(CLINIC_TWO, +, __hadd2)
CLINIC_HALF_OPERATOR(CLINIC_TWO, -, __hsub2)
CLINIC_HALF_OPERATOR(CLINIC_TWO, *, __hmul2)
CLINIC_HALF_OPERATOR(CLINIC_TWO, /, __h2div)
CLINIC_HALF_STEP(CLINIC_ONE, +, ++, CLINIC_ONE(1))
CLINIC_HALF_STEP(CLINIC_ONE, -, --, CLINIC_ONE(1))
CLINIC_HALF_STEP(CLINIC_TWO, +, ++, CLINIC_TWO(1, 1))
CLINIC_HALF_STEP(CLINIC_TWO, -, --, CLINIC_TWO(1, 1))
CLINIC_BUILTIN CLINIC_ONE operator+(CLINIC_ONE a) {
    return a;
}
CLINIC_BUILTIN CLINIC_TWO operator+(CLINIC_TWO a) {
    return a;
}
CLINIC_BUILTIN CLINIC_ONE operator-(CLINIC_ONE a) {
    return __hneg(a);
}
CLINIC_BUILTIN CLINIC_TWO operator-(CLINIC_TWO a) {
    return __hneg2(a);
}

/* Comparisons. */

CLINIC_HALF_ORDER(eq, ==, eq)
CLINIC_HALF_ORDER(ne, !=, neu)
CLINIC_HALF_ORDER(lt, <, lt)
CLINIC_HALF_ORDER(le, <=, le)
CLINIC_HALF_ORDER(gt, >, gt)
CLINIC_HALF_ORDER(ge, >=, ge)
CLINIC_BUILTIN bool __hisnan(CLINIC_ONE a) {
    return __hneu(a, a);
}
CLINIC_BUILTIN CLINIC_TWO __hisnan2(CLINIC_TWO a) {
    return __hneu2(a, a);
}
CLINIC_BUILTIN int __hisinf(CLINIC_ONE a) {
    return __builtin_isinf_sign(CLINIC_VALUE(a));
}

/* What only kernels can do, and a .cpp file therefore lacks. */

#ifdef __CUDACC__
CLINIC_HALF_MATHEMATICS(rsqrt)
CLINIC_HALF_SHUFFLES(CLINIC_ONE)
CLINIC_HALF_SHUFFLES(CLINIC_TWO)
CLINIC_ATOMIC_UPDATE(atomicAdd, atomic, CLINIC_ADD, CLINIC_ONE, CLINIC_ONE_TYPE)
CLINIC_ATOMIC_UPDATE(atomicAdd, atomic, CLINIC_ADD, CLINIC_TWO, CLINIC_TWO_TYPE)
#endif

#undef CLINIC_ONE
#undef CLINIC_TWO
#undef CLINIC_ONE_RAW
#undef CLINIC_TWO_RAW
#undef CLINIC_FORMAT
#undef CLINIC_ONE_TYPE
#undef CLINIC_TWO_TYPE
#undef CLINIC_DOUBLED
#undef CLINIC_NAMED
