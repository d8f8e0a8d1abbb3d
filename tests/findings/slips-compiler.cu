#include <stdio.h>

__device__ int *scratch(void) {
    int local = 0;
    return &local; // warns: compile: ends when its function returns
}

__global__ void report(const float *level, size_t count, int *flags) {
    printf("%d of %d\n", 1);               // warns: compile: more conversions than there are arguments
    printf("level %d\n", level[0]);        // warns: compile: 'double'
    printf("count %d\n", count);           // warns: compile: has type 'long unsigned int'
    printf("done\n", flags[0]);            // warns: compile: too many arguments
    if (threadIdx.x - 1 < 0) flags[0] = 1; // warns: compile: unsigned
    if (flags[1] = 0) flags[0] = 2;        // warns: compile: == compares
}

int main(void) {
    double level = 0;
    size_t bytes = 65536 * 65536; // warns: compile: integer overflow
    sscanf("1.5", "%f", &level);  // warns: compile: 'double*'
    fprintf(stderr, "%f\n", 1);   // warns: compile: 'int'
    return (int)bytes;
}
