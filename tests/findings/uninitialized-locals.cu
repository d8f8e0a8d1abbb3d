__device__ int result;

__global__ void add_up(int n) {
    int sum;
    for (int i = 0; i < n; i++) sum += i; // finds: uninitialized: sum is declared here
    result = sum;
}

/* Right by luck whenever the variable starts low. */
__global__ void find_largest(int n) {
    float most;
    for (int i = 1; i <= n; i++)
        if (i > most) most = i; // finds: uninitialized: most is read before
    result = most;
}

__global__ void set_in_some_lanes(int n) {
    int value;
    if (threadIdx.x < n) {
        value = 1;
    }
    int all = __reduce_add_sync(~0U, value); // finds: uninitialized: thread 20 of block 0
    if (threadIdx.x == 0) result = all;
}

static __device__ int last_of(const int *values, int n) {
    return values[n - 1]; // finds: uninitialized: read element 3
}

__global__ void fill_too_few(int n) {
    int window[4];
    for (int i = 0; i < n; i++) window[i] = i;
    result = last_of(window, 4);
}

struct Pair {
    int first, second;
};

template <class T>
__global__ void forget_a_member(void) {
    T pair;
    pair.first = 1;
    result = pair.first + pair.second; // finds: uninitialized: pair is read before
}

/* With another value this would run for hours. */
__global__ void count_without_end(void) {
    long long end, i;
    for (i = 0; i < end; i++) continue; // finds: uninitialized: end is read before
    result = 0;
}

__global__ void drop_one_and_use_another(void) {
    int dropped, used;
    int copy = dropped; // finds: uninitialized: here too, used is read
    result = 0 * copy + used;
}

int main(void) {
    add_up<<<1, 1>>>(3);
    find_largest<<<1, 1>>>(3);
    set_in_some_lanes<<<1, 32>>>(20);
    fill_too_few<<<1, 1>>>(3);
    forget_a_member<Pair><<<1, 1>>>();
    count_without_end<<<1, 1>>>();
    drop_one_and_use_another<<<1, 1>>>();
    return cudaDeviceSynchronize();
}
