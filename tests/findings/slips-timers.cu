#include <chrono>
#include <sys/time.h>

__global__ void work(int *out) {
    *out = 1;
}

static double seconds(void) {
    timeval now;
    gettimeofday(&now, NULL); // warns: stream-order: kernel work may still be running
    return now.tv_sec + now.tv_usec * 1e-6;
}

int main(void) {
    int *d_out, out;
    cudaMalloc(&d_out, sizeof out);

    double begin = seconds();
    work<<<1, 1>>>(d_out);
    double launched = seconds();
    cudaMemcpy(&out, d_out, sizeof out, cudaMemcpyDeviceToHost);
    double copied = seconds();

    timespec before, after;
    cudaStream_t busy, idle;
    cudaStreamCreate(&busy);
    cudaStreamCreate(&idle);
    clock_gettime(CLOCK_MONOTONIC, &before);
    work<<<1, 1, 0, busy>>>(d_out);
    cudaStreamSynchronize(idle);
    clock_gettime(CLOCK_MONOTONIC, &after); // warns: stream-order: leaves out the kernel's work
    cudaMemcpy(&out, d_out, sizeof out, cudaMemcpyDeviceToHost);

    clock_t ticks = 0;
    for (int i = 0; i < 3; i++) {
        ticks -= clock();
        work<<<1, 1>>>(d_out);
        ticks += clock(); // warns: stream-order: clock reads the clock
        cudaDeviceSynchronize();
    }
    cudaStreamDestroy(busy);
    cudaStreamDestroy(idle);
    cudaFree(d_out);
    return copied - launched < begin - launched;
}
