__global__ void wait(void) {
    cudaDeviceSynchronize(); // finds: compile: calls cudaDeviceSynchronize, which is a host function since CUDA 12
}

int main(void) {}
