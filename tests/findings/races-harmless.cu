/* Breadth-first searches of a grid. The races are warnings, and the program exits 0. */
enum { SIDE = 12,
       COUNT = SIDE * SIDE };

__device__ int neighbour(int v, int which) {
    int x = v % SIDE + (which == 0) - (which == 1), y = v / SIDE + (which == 2) - (which == 3);
    return x < 0 || x >= SIDE || y < 0 || y >= SIDE ? v : y * SIDE + x;
}

__global__ void by_level(unsigned *level, unsigned now, int *changed) {
    int v = blockIdx.x * blockDim.x + threadIdx.x;
    for (int k = 0; k < 4; k++) {
        int w = neighbour(v, k);
        if (level[v] == now && level[w] == ~0U) level[w] = now + 1, *changed = 1; // warns: race: does no harm
    }
}

__global__ void in_shared_memory(int *out) {
    __shared__ bool seen[8];
    if (threadIdx.x < 8) seen[threadIdx.x] = false;
    __syncthreads();
    int which = (threadIdx.x + blockIdx.x) % 5;
    if (!seen[which]) seen[which] = true; // warns: race: does no harm
    __syncthreads();
    if (threadIdx.x < 8) out[blockIdx.x * 8 + threadIdx.x] = seen[threadIdx.x];
}

__global__ void tests_again_atomically(int *seen, int *count) {
    int v = threadIdx.x % 4;
    if (!seen[v] && !atomicExch(&seen[v], 1)) atomicAdd(count, 1); // warns: race: does no harm
}

int main(void) {
    unsigned *level;
    int *d, changed = 1;
    cudaMalloc(&level, COUNT * sizeof *level);
    cudaMalloc(&d, 64);
    cudaMemset(level, 0xFF, COUNT * sizeof *level);
    cudaMemset(level + COUNT - 1, 0, sizeof *level);
    for (unsigned now = 0; changed; now++) {
        cudaMemset(d, 0, 64);
        by_level<<<3, COUNT / 3>>>(level, now, d);
        cudaMemcpy(&changed, d, sizeof changed, cudaMemcpyDeviceToHost);
    }
    tests_again_atomically<<<2, 16>>>(d, d + 8);
    in_shared_memory<<<2, 32>>>(d);
    unsigned furthest;
    cudaMemcpy(&furthest, level, sizeof furthest, cudaMemcpyDeviceToHost);
    cudaFree(level);
    cudaFree(d);
    printf("%u\n", furthest);
}
