/* A generator's state is checked like any memory, and so is the buffer that cuRAND fills. */
#include <curand_kernel.h>

__global__ void unseeded(curandState *states, float *out) {
    *out = curand_uniform(states); // warns: uninitialized: states
}

__global__ void one_for_all(curandState *states, float *out) {
    if (threadIdx.x == 0) curand_init(1, 0, 0, states);
    __syncthreads();
    out[threadIdx.x] = curand_uniform(states); // finds: race: states
}

int main(void) {
    curandState *states;
    float *out, on_host[4];
    cudaMalloc(&states, sizeof(curandState));
    cudaMalloc(&out, 4 * sizeof(float));
    unseeded<<<1, 1>>>(states, out);
    one_for_all<<<1, 4>>>(states, out);

    curandGenerator_t generator;
    curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_DEFAULT);
    curandGenerateUniform(generator, out, 16);    // finds: out-of-bounds: 16 numbers of 4 bytes
    curandGenerateUniform(generator, on_host, 4); // finds: host-pointer: host memory
    curandDestroyGenerator(generator);
    curandGenerateUniform(generator, out, 4); // finds: bad-handle: destroyed

    curandCreateGeneratorHost(&generator, CURAND_RNG_PSEUDO_DEFAULT);
    curandGenerateUniform(generator, on_host, 4);
    curandDestroyGenerator(generator);
    cudaMemcpy(out, on_host, sizeof on_host, cudaMemcpyHostToDevice);
    cudaFree(states);
    cudaFree(out);
    return on_host[3] > 1;
}
