/* The host and a kernel may share a counter through atomics. That excuses no other early read. */
#include <stdio.h>

__global__ void count(int *counter, int *plain) {
    atomicAdd_system(counter, 1);
    plain[threadIdx.x] = 1;
}

int main(void) {
    int *shared, *other, seen;
    cudaMallocManaged(&shared, 5 * sizeof(int));
    cudaMallocManaged(&other, 5 * sizeof(int));
    shared[0] = other[0] = 0;
    count<<<1, 4>>>(shared, shared + 1);
    __sync_fetch_and_add(shared, 1);
    do seen = shared[0]; // warns: stream-order: Under Windows
    while (!__sync_bool_compare_and_swap(shared, seen, seen + 1));
    seen = shared[1]; // finds: stream-order: reads shared too early
    count<<<1, 4>>>(other, other + 1);
    seen = other[0]; // finds: stream-order: reads other too early
    cudaFree(shared);
    cudaFree(other);
}
