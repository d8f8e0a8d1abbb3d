__device__ int out[96];

__device__ void unless_odd(int value) {
    if (value % 2) return;
    out[threadIdx.x] = 1;
}

__global__ void guard_round_everything(int n) {
    unless_odd(threadIdx.x);
    if (threadIdx.x < n) {
        __syncthreads(); // warns: barrier: pass this barrier by
        out[threadIdx.x] = 2;
    }
}

__global__ void uneven_loop(int n) {
    for (int i = threadIdx.x; i < n; i += blockDim.x) {
        out[i] = i;
        __syncthreads(); // warns: barrier: thread 6 of block 0 went round it
    }
}

__device__ void meet(void) {
    __syncthreads(); // warns: barrier: pass this barrier by
}

__global__ void returns_only_afterwards(void) {
    if (threadIdx.x < 32) meet();
    if (threadIdx.x) return;
    out[0] = 1;
}

/* The rest is right. */
__global__ void leaves_turn_by_turn(void) {
    __shared__ int s[64];
    s[threadIdx.x] = 1;
    for (int half = 32; half; half /= 2) {
        __syncthreads();
        if (threadIdx.x >= half) return;
        s[threadIdx.x] += s[threadIdx.x + half];
    }
    out[0] = s[0];
}

__global__ void leaves_in_else(int n) {
    if (threadIdx.x < n) {
        __syncthreads();
    } else {
        out[threadIdx.x] = 0;
        return;
    }
    __syncthreads();
}

struct Tile {
    int n;
    __device__ Tile(int size)
        : n(size) {
        if (size > 0) return;
        n = 1;
    }
    __device__ void run(void) const {
        if (threadIdx.x >= n) return;
        __syncthreads();
    }
};

__global__ void leaves_in_helper(int n) {
    Tile(n).run();
}

__device__ int count_present(int n) {
    if (threadIdx.x >= n) return 0;
    constexpr auto is_odd = [](int value) { return value % 2; };
    static_assert(is_odd(3));
    return __syncthreads_count(is_odd(threadIdx.x));
}

__global__ void leaves_with_a_value(int n) {
    if (threadIdx.x > 45) return (void)0;
    __syncthreads();
    out[threadIdx.x] = count_present(n);
}

__global__ void whole_blocks_differ(void) {
    if (blockIdx.x == 1) __syncthreads();
}

int main(void) {
    guard_round_everything<<<1, 64>>>(40);
    uneven_loop<<<1, 64>>>(70);
    returns_only_afterwards<<<1, 64>>>();
    leaves_turn_by_turn<<<1, 64>>>();
    leaves_in_else<<<1, 50>>>(7);
    leaves_in_helper<<<2, 50>>>(33);
    leaves_with_a_value<<<1, 50>>>(33);
    whole_blocks_differ<<<3, 50>>>();
}
