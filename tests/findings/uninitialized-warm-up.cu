/* Warm-ups on unfilled buffers: of a pipeline, with its download, and in managed memory. */
__global__ void square(const float *in, float *out) {
    out[threadIdx.x] = in[threadIdx.x] * in[threadIdx.x]; // warns: uninitialized: never used
}

__global__ void add_one(float *v) {
    v[threadIdx.x] += 1;
}

__global__ void halve(int *v) {
    v[threadIdx.x] /= 2; // warns: uninitialized: 4 of 4 threads did the same here. That did no harm
}

static void run(const float *d_in, float *d_out, float *result) {
    square<<<1, 4>>>(d_in, d_out);
    add_one<<<1, 4>>>(d_out);
    cudaMemcpy(result, d_out, 4 * sizeof(float), cudaMemcpyDeviceToHost);
}

int main(void) {
    float values[4] = {1, 2, 3, 4}, result[4], *d_in, *d_out;
    cudaMalloc(&d_in, sizeof values);
    cudaMalloc(&d_out, sizeof values);
    for (int i = 0; i < 3; i++) run(d_in, d_out, result);
    cudaMemcpy(d_in, values, sizeof values, cudaMemcpyHostToDevice);
    run(d_in, d_out, result);
    int *managed;
    cudaMallocManaged(&managed, 4 * sizeof *managed);
    halve<<<1, 4>>>(managed);
    cudaDeviceSynchronize();
    for (int i = 0; i < 4; i++) managed[i] = 8;
    halve<<<1, 4>>>(managed);
    cudaDeviceSynchronize();
    printf("%g %d\n", result[3], managed[3]);
    cudaDeviceReset();
}
