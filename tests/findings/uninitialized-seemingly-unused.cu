/* Unwritten values that most contents would hide. No excuse follows the count of threads. */
#include <stdio.h>

__global__ void times_zero(float *out) {
    __shared__ float tile[2];
    out[threadIdx.x] = 0 * tile[threadIdx.x]; // finds: uninitialized: here. tile holds
}

__global__ void least(float *out) {
    __shared__ float lows[2];
    out[threadIdx.x] = fminf(-5, lows[threadIdx.x]); // finds: uninitialized: here. lows holds
}

__global__ void flagged(float *out) {
    __shared__ int flags[2];
    out[threadIdx.x] = flags[threadIdx.x] ? 1 : 2; // finds: uninitialized: here. flags holds
}

/* One place, whose value matters only if it is very low, or only if it is very high. */
__global__ void lowest(float *low) {
    for (int i = -5; i < 5; i++) *low = fminf(*low, i); // finds: uninitialized: read of d_unset
}

__global__ void atomic_lowest(int *low) {
    atomicMin(low, (int)threadIdx.x - 5); // finds: uninitialized: read of d_unset
}

__global__ void swapped_highest(int *high) {
    int seen = *high, assumed; // finds: uninitialized: read of d_unset
    do {
        assumed = seen;
        int wanted = __float_as_int(fmaxf(5, __int_as_float(assumed)));
        seen = atomicCAS(high, assumed, wanted); // finds: uninitialized: read of d_unset
    } while (seen != assumed);
}

/* It does no harm the first time. */
__global__ void chosen(float *out, bool is_used) {
    __shared__ float spare[2];
    float value = spare[threadIdx.x]; // warns: uninitialized: no harm // finds: uninitialized: here. spare holds
    out[threadIdx.x] = is_used ? value : 1;
}

int main(void) {
    float *d_out;
    cudaMalloc(&d_out, 2 * sizeof(float));
    times_zero<<<1, 2>>>(d_out);
    least<<<1, 2>>>(d_out);
    flagged<<<1, 2>>>(d_out);
    chosen<<<1, 2>>>(d_out, false);
    chosen<<<1, 2>>>(d_out, true);
    cudaFree(d_out);

    int *d_unset;
    cudaMalloc(&d_unset, 3 * sizeof(int));
    lowest<<<1, 1>>>((float *)d_unset);
    atomic_lowest<<<1, 10>>>(d_unset + 1);
    swapped_highest<<<1, 1>>>(d_unset + 2);
    int results[3];
    cudaMemcpy(results, d_unset, sizeof results, cudaMemcpyDeviceToHost);
    printf("%d %d %d\n", results[0], results[1], results[2]);
    cudaFree(d_unset);
}
