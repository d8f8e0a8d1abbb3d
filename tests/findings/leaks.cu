int main(void) {
    float *d_v;
    cudaStream_t stream;
    cudaEvent_t event;
    for (int i = 0; i < 3; i++) cudaMalloc(&d_v, 40); // warns: leak: 10 floats
    cudaFree(d_v);
    cudaStreamCreate(&stream); // warns: leak: stream is never destroyed
    cudaEventCreate(&event);   // warns: leak: event is never destroyed
}
