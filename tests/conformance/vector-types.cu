/* The size, alignment and make_ function of every vector type, and vector loads and stores. */
#include "conformance.h"

#define LAYOUT(T) printf("%s: size %zu, alignment %zu\n", #T, sizeof(T), alignof(T))
#define FAMILY(stem)                                                                               \
    LAYOUT(stem##1);                                                                               \
    LAYOUT(stem##2);                                                                               \
    LAYOUT(stem##3);                                                                               \
    LAYOUT(stem##4);                                                                               \
    printf("made %d %d %d %d\n", (int)make_##stem##1(1).x, (int)make_##stem##2(1, 2).y,            \
           (int)make_##stem##3(1, 2, 3).z, (int)make_##stem##4(1, 2, 3, 4).w)

struct __align__(16) Particle {
    float x, y, z;
};

__host__ __device__ int4 operator+(int4 a, int4 b) {
    return make_int4(a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w);
}

__global__ void shift(int4 *values, int4 by) {
    values[threadIdx.x] = values[threadIdx.x] + by;
}

__global__ void swap_pairs(int *values) {
    int2 pair = reinterpret_cast<int2 *>(values)[threadIdx.x];
    reinterpret_cast<int2 *>(values)[threadIdx.x] = make_int2(pair.y, pair.x);
}

int main(void) {
    FAMILY(char);
    FAMILY(uchar);
    FAMILY(short);
    FAMILY(ushort);
    FAMILY(int);
    FAMILY(uint);
    FAMILY(long);
    FAMILY(ulong);
    FAMILY(longlong);
    FAMILY(ulonglong);
    FAMILY(float);
    FAMILY(double);
#if CUDART_VERSION >= 13000
    static_assert(sizeof(double4_16a) == 32 && alignof(double4_16a) == 16, "double4_16a");
    static_assert(sizeof(double4_32a) == 32 && alignof(double4_32a) == 32, "double4_32a");
#endif
    LAYOUT(dim3);
    LAYOUT(Particle);

    dim3 line(7), from_vector = make_uint3(2, 3, 4);
    uint3 back = from_vector;
    printf("%u %u %u, %u %u %u\n", line.x, line.y, line.z, back.x, back.y, back.z);

    int *d_values = device_ramp(12, 1);
    shift<<<1, 3>>>((int4 *)d_values, make_int4(100, 200, 300, 400));
    swap_pairs<<<1, 6>>>(d_values);
    print_device_ints("shifted and swapped", d_values, 12);
    OK(cudaFree(d_values));
}
