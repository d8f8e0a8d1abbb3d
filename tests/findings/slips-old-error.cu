__global__ void tick(void) {}

static bool launch_failed(void) {
    tick<<<1, 1>>>();
    cudaDeviceSynchronize();
    return cudaPeekAtLastError() != cudaSuccess; // warns: unchecked-error: cudaSetDevice returned
}

int main(void) {
    if (cudaSetDevice(7) != cudaSuccess) cudaSetDevice(0);
    return !launch_failed();
}
