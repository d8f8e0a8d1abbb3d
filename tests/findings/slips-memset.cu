#include <limits.h>

int main(void) {
    int *d_distance, host[4];
    size_t pitch;
    cudaMallocPitch(&d_distance, &pitch, 64, 4);
    cudaMemsetAsync(d_distance, INT_MAX, 64, 0);   // warns: bad-copy: four of those is -1
    cudaMemset2D(d_distance, pitch, -1000, 64, 4); // warns: bad-copy: does not fit in one
    memset(host, 256, sizeof host);                // warns: bad-copy: lowest byte, 0x00

    cudaMemset(d_distance, 0x3f3f3f3f, 64);
    cudaMemset(d_distance, 0xFFFFFFFF, 64);
    cudaMemset(d_distance, 0x7f7f, 64);
    cudaMemset(d_distance, 255, 64);
    cudaMemset(d_distance, (char)0x80, 64);
    cudaFree(d_distance);
}
