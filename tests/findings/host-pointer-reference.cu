__global__ void count(int &total) {
    total = 1; // finds: host-pointer: through the parameter total
}

int main(void) {
    int total = 0;
    count<<<1, 1>>>(total);
    cudaDeviceSynchronize();
}
