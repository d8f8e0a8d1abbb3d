/* 16-bit reals are checked like any others. */
#include <cuda_bf16.h>

__global__ void unwritten(half *values, float *out) {
    *out = values[0]; // warns: uninitialized: values
}

__global__ void total(half *values) {
    values[0] += values[1]; // finds: race: values
}

__global__ void total_atomically(half *values) {
    atomicAdd(&values[threadIdx.x % 2], half(1));
    atomicAdd(&values[5], half(1)); // finds: out-of-bounds: element 5
}

__global__ void unset(__nv_bfloat16 *out) {
    __nv_bfloat16 sum;
    sum += __float2bfloat16(1); // finds: uninitialized: sum
    *out = sum;
}

__global__ void in_pairs(half *values) {
    half2 pair = *(half2 *)(values + 1); // finds: misaligned: 4
    values[0] = pair.x;
}

int main(void) {
    half *values;
    float *out;
    cudaMalloc(&values, 5 * sizeof(half));
    cudaMalloc(&out, sizeof(float));
    unwritten<<<1, 1>>>(values, out);
    cudaMemset(values, 0x3c, 5 * sizeof(half));
    total<<<1, 2>>>(values);
    total_atomically<<<2, 4>>>(values);
    unset<<<1, 1>>>((__nv_bfloat16 *)out);
    in_pairs<<<1, 1>>>(values);
    return cudaDeviceSynchronize() == cudaSuccess || cudaFree(values) == cudaSuccess || cudaFree(out) == cudaSuccess;
}
