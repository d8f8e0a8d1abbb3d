__device__ float out[2][4];

__global__ void mirror(void) {
    __shared__ float tile[2][5];
    tile[threadIdx.y][threadIdx.x] = 0;
    __syncthreads();
    out[threadIdx.y][threadIdx.x] = tile[1][2];
    if (threadIdx.y == 1) tile[1][threadIdx.x] = 1; // finds: race: wrote element [1][2]
}

int main(void) {
    mirror<<<1, dim3(4, 2)>>>();
    return cudaDeviceSynchronize();
}
