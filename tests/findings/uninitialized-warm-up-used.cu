/* Launches like a warm-up, whose output is used after all. No excuse follows the count of threads. */
__global__ void accumulate(const int *in, int *total) {
    atomicAdd(total, in[threadIdx.x]); // finds: uninitialized: here. d_in holds
}

__global__ void negate(const int *in, int *out, int n) {
    if (threadIdx.x < n) out[threadIdx.x] = -in[threadIdx.x]; // finds: uninitialized: here. d_second holds
}

__global__ void twice(const int *in, int *out) {
    out[threadIdx.x] = 2 * in[threadIdx.x]; // finds: uninitialized: here. d_third holds
}

__global__ void show(const int *v) {
    printf("%d\n", v[0]);
}

int main(void) {
    int *d_in, *d_second, *d_third, *d_total, *d_out, *managed, total;
    cudaMalloc(&d_in, 16);
    cudaMalloc(&d_second, 16);
    cudaMalloc(&d_third, 16);
    cudaMalloc(&d_out, 16);
    cudaMalloc(&d_total, 4);
    cudaMallocManaged(&managed, 16);

    cudaMemset(d_total, 0, 4);
    accumulate<<<1, 4>>>(d_in, d_total);
    cudaMemset(d_in, 0, 16);
    accumulate<<<1, 4>>>(d_in, d_total);
    cudaMemcpy(&total, d_total, 4, cudaMemcpyDeviceToHost);
    printf("%d\n", total);

    negate<<<1, 4>>>(d_second, managed, 4);
    negate<<<1, 4>>>(d_in, managed, 3);
    cudaDeviceSynchronize();
    printf("%d\n", managed[0] + managed[3]);

    twice<<<1, 4>>>(d_third, d_out);
    cudaMemcpy(d_in, d_out, 16, cudaMemcpyDeviceToDevice);
    cudaMemset(d_out, 0, 16);
    show<<<1, 1>>>(d_in);
    cudaDeviceReset();
}
