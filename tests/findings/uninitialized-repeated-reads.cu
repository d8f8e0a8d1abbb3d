// The launch is too large to be probed, so a thread's later reads take the fast path.
enum { THREADS = 1 << 17 };

__device__ int at(const int *v, int i) {
    return v[i]; // finds: uninitialized: 65536 of 131072 threads // finds: out-of-bounds: end of a
}

__global__ void sum(const int *v, int *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x, total = 0;
    for (int k = 0; k < 4; k++) total += at(v, i == 1 && k == 3 ? 8 : i % 2 * 4 + k);
    out[i] = total;
}

int main(void) {
    int *a, *out;
    cudaMalloc(&a, 8 * sizeof(int));
    cudaMalloc(&out, THREADS * sizeof(int));
    cudaMemset(a, 0, 4 * sizeof(int));
    sum<<<THREADS / 256, 256>>>(a, out);
    cudaFree(a);
    cudaFree(out);
}
