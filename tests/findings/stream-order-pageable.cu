__global__ void twice(int *v) {
    v[threadIdx.x] *= 2;
}

__global__ void too_soon(int *v) {
    v[threadIdx.x] += 1; // finds: stream-order: can return before the data has arrived
}

int main(void) {
    int *d, *pinned, *managed, *heap = (int *)calloc(8, sizeof(int)), first = 0, sum = 0;
    cudaStream_t blocking, loose;
    cudaStreamCreate(&blocking);
    cudaStreamCreateWithFlags(&loose, cudaStreamNonBlocking);
    cudaMalloc(&d, 16);
    cudaMallocHost(&pinned, 16);
    cudaMallocManaged(&managed, 16);

    cudaMemcpy(d, heap, 16, cudaMemcpyHostToDevice);
    too_soon<<<1, 4, 0, loose>>>(d);
    cudaDeviceSynchronize();
    cudaMemcpyAsync(&first, d, 4, cudaMemcpyDeviceToHost, loose);
    sum += first; // finds: stream-order: CUDA does not promise that
    cudaDeviceSynchronize();

    /* The rest is right. */
    cudaMemcpy(d, heap, 16, cudaMemcpyHostToDevice);
    twice<<<1, 4, 0, blocking>>>(d);
    cudaMemcpyAsync(heap, d, 16, cudaMemcpyDeviceToHost, blocking);
    sum += heap[4];
    cudaStreamSynchronize(blocking);
    sum += heap[3];

    cudaMemcpy(d, heap, 16, cudaMemcpyHostToDevice);
    cudaStreamSynchronize(0);
    twice<<<1, 4, 0, loose>>>(d);
    cudaMemcpyAsync(pinned, heap, 16, cudaMemcpyHostToHost, loose);
    sum += pinned[0];
    cudaMemcpy(d, pinned, 16, cudaMemcpyHostToDevice);
    twice<<<1, 4, 0, loose>>>(d);
    cudaMemcpy(managed, heap, 16, cudaMemcpyDefault);
    sum += managed[0]; // warns: stream-order: Under Windows
    free(heap);
    cudaDeviceReset();
    return !sum;
}
