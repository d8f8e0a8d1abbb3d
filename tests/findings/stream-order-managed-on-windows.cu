/* Right on Linux, but under Windows the host may touch no managed memory while a kernel runs. */
#include <cuda_runtime.h>

__global__ void fill(int *values) {
    values[threadIdx.x] = 1;
}

int main(void) {
    int *first, *second, *own, *pinned;
    cudaStream_t quick, slow;
    cudaStreamCreate(&quick);
    cudaStreamCreate(&slow);
    cudaMallocManaged(&first, 32 * sizeof(int));
    cudaMallocManaged(&second, 32 * sizeof(int));
    cudaMallocManaged(&own, sizeof(int), cudaMemAttachHost);
    cudaMallocHost(&pinned, sizeof(int));

    fill<<<1, 32, 0, slow>>>(first);
    *own = *pinned = 2;
    cudaStreamSynchronize(slow);
    second[0] = first[0];

    fill<<<1, 32, 0, slow>>>(first);
    fill<<<1, 32, 0, quick>>>(second);
    cudaStreamSynchronize(quick);
    second[0] = 3; // warns: stream-order: uses second while kernel fill may still be running
    second[1] = 4;

    cudaDeviceSynchronize();
    cudaFree(first);
    cudaFree(second);
    cudaFree(own);
    cudaFreeHost(pinned);
    cudaStreamDestroy(quick);
    cudaStreamDestroy(slow);
    return 0;
}
