/* An atomic that leaves its word as it was only reads it. One that changes it races with a read. */
__global__ void spread(int *hops, const int *frontier) {
    int from = frontier[threadIdx.x];
    for (int to = 0; to < 4; to++) atomicCAS(&hops[to], -1, hops[from] + 1);
}

/* Here the swap does change a word that another thread reads, but neither value is the level. */
__global__ void spread_from_level(int *hops) {
    if (hops[threadIdx.x] != 1) return; // warns: race: does no harm
    atomicCAS(&hops[3], -1, 2);
}

__global__ void read_then_win(int *v, int *seen) {
    if (threadIdx.x == 0) atomicMin(v, 99);
    if (threadIdx.x == 1) *seen = *v;
    if (threadIdx.x == 2) atomicMin(v, -5); // finds: race: d_v
}

__global__ void add_then_read(int *v, int *seen) {
    if (threadIdx.x == 0) atomicCAS(v, 99, 0);
    if (threadIdx.x == 1) atomicAdd(v, 1);
    if (threadIdx.x == 2) atomicCAS(v, 99, 0);
    if (threadIdx.x == 3) *seen = *v; // finds: race: d_v
}

__global__ void fail_then_store(int *v) {
    if (threadIdx.x == 0) atomicCAS(v, 99, 0);
    if (threadIdx.x == 1) *v = 99; // finds: race: d_v
}

int main(void) {
    int *d_hops, *d_frontier, *d_v, *d_seen, hops[] = {0, 0, -1, -1}, frontier[] = {0, 1};
    cudaMalloc(&d_hops, sizeof hops);
    cudaMalloc(&d_frontier, sizeof frontier);
    cudaMalloc(&d_v, sizeof(int));
    cudaMalloc(&d_seen, sizeof(int));
    cudaMemcpy(d_hops, hops, sizeof hops, cudaMemcpyHostToDevice);
    cudaMemcpy(d_frontier, frontier, sizeof frontier, cudaMemcpyHostToDevice);
    cudaMemset(d_v, 0, sizeof(int));
    spread<<<1, 2>>>(d_hops, d_frontier);
    cudaMemset(d_hops + 3, -1, sizeof(int));
    spread_from_level<<<1, 4>>>(d_hops);
    read_then_win<<<1, 3>>>(d_v, d_seen);
    add_then_read<<<1, 4>>>(d_v, d_seen);
    fail_then_store<<<1, 2>>>(d_v);
    cudaDeviceReset();
}
