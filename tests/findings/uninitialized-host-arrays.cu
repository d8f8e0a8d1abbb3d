__global__ void count(int *bins) {
    bins[threadIdx.x]++; // warns: uninitialized: copied from empty
}

__global__ void negate(int *v) {
    v[threadIdx.x] = -v[threadIdx.x];
}

int main(void) {
    int *empty = (int *)malloc(16), *minus_ones = new int[4], *fetched = new int[4], *d;
    cudaMalloc(&d, 16);
    for (int i = 0; i < 4; i++) minus_ones[i] = -1;
    cudaMemcpy(d, minus_ones, 16, cudaMemcpyHostToDevice);
    cudaMemcpy(fetched, d, 16, cudaMemcpyDeviceToHost);
    cudaMemcpy(d, fetched, 16, cudaMemcpyHostToDevice);
    negate<<<1, 4>>>(d);
    cudaMemcpy(d, empty, 16, cudaMemcpyHostToDevice);
    count<<<1, 4>>>(d);
    int result = empty[2]; // finds: uninitialized: host code reads empty
    cudaFree(d);
    free(empty);
    delete[] minus_ones;
    delete[] fetched;
}
