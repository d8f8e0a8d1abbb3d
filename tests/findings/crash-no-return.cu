__device__ float result;

static __device__ float magnitude(float x) { // finds: crash: ends without returning a value
    if (x < 0) return -x;
}

__global__ void keep(float x) {
    result = magnitude(x);
}

int main(void) {
    keep<<<1, 1>>>(-1);
    keep<<<1, 1>>>(1);
}
