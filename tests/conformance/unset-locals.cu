/* Right programs declare variables without a value, and even read some that they then drop. */
#include <stdio.h>
#include <string.h>

struct Counter {
    int count;
    __device__ Counter() : count(7) {}
};

static __host__ __device__ void split(int whole, int *tens, int &ones) {
    int rest;
    if (whole > 0)
        rest = whole % 10;
    else
        rest = 0;
    *tens = whole / 10;
    ones = rest;
}

__global__ void broadcast(int *out) {
    int value;
    if (threadIdx.x == 0) value = 42;
    out[threadIdx.x] = __shfl_sync(~0U, value, 0);
}

__global__ void fetch_ahead(int *out) {
    int now = 1, next, sum = 0;
    for (int i = 1; i <= 4; i++) {
        if (i < 4) next = i + 1;
        sum += now;
        now = next;
    }
    out[threadIdx.x] = sum;
}

__global__ void set_in_other_ways(int *out) {
    int tens, ones, copied, first, second = (first = 2) + 1;
    unsigned char bytes[5];
    unsigned filled[2];
    float sine, cosine;
    int4 partly;
    Counter counter;
    split(57, &tens, ones);
    memcpy(&copied, &tens, sizeof copied);
    memset(filled, 0xFE, sizeof filled);
    for (int i = 0; i < 5; i++) bytes[i] = 254;
    sincosf(0, &sine, &cosine);
    partly.x = 3;
    int4 whole = partly;
    out[threadIdx.x] = ones + copied + first + second + bytes[4] + filled[1] % 1000 + cosine +
                       whole.x + counter.count;
}

__global__ void jump_past(int *out) {
    int value;
    switch (threadIdx.x % 2) {
        int inner;
    case 0: inner = 1, value = inner; break;
    default: value = 2;
    }
    out[threadIdx.x] = value;
}

int main(void) {
    void (*kernels[])(int *) = {broadcast, fetch_ahead, set_in_other_ways, jump_past};
    int *d_out, out[32], tens, ones;
    cudaMalloc(&d_out, sizeof out);
    for (auto kernel : kernels) {
        kernel<<<1, 32>>>(d_out);
        cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);
        printf("%d %d\n", out[0], out[31]);
    }
    split(31, &tens, ones);
    printf("%d %d\n", tens, ones);
    return cudaFree(d_out);
}
