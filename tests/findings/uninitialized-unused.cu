/* Unwritten memory is read, and its values reach no result. */
#include <stdio.h>

/* A scan only passes values upwards, and only the first two are used. */
__global__ void offsets(int *out) {
    __shared__ int totals[32];
    int lane = threadIdx.x;
    if (lane < 2) totals[lane] = lane + 5;
    __syncwarp();
    int sum = totals[lane]; // warns: uninitialized: That did no harm
    for (int step = 1; step < 32; step *= 2) {
        int below = __shfl_up_sync(~0u, sum, step);
        if (lane >= step) sum += below;
    }
    if (lane < 2) out[lane] = sum;
}

/* The load comes before the guard, in a buffer that is also the output. */
__global__ void twice(int *v, int n) {
    int unset, spare = unset;   /* does no harm either */
    int value = v[threadIdx.x]; // warns: uninitialized: the same results with other values
    if (threadIdx.x < n) v[threadIdx.x] = 2 * value;
}

int main(void) {
    int *d_v, v[2];
    cudaMalloc(&d_v, 32 * sizeof(int));
    offsets<<<1, 32>>>(d_v);
    twice<<<1, 32>>>(d_v, 2);
    cudaMemcpy(v, d_v, sizeof v, cudaMemcpyDeviceToHost);
    printf("%d %d\n", v[0], v[1]);
    cudaFree(d_v);
}
