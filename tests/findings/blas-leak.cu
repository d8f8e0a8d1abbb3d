/* A handle for each call, of which none is destroyed. */
#include <cublas_v2.h>

int main(void) {
    for (int i = 0; i < 3; i++) {
        cublasHandle_t handle;
        cublasCreate(&handle); // warns: leak: cuBLAS handle
    }
    return 0;
}
