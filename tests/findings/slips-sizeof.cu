struct Table {
    float *values;
};

static void upload(float *device, const float *host, size_t bytes) {
    cudaMemcpy(device, host, bytes, cudaMemcpyHostToDevice); // warns: bad-copy: sizeof(weights)
}

static void prepare(float *d_weights, const float weights[16]) {
    upload(d_weights, weights, sizeof weights);
}

static void fetch(float *out, const float *d_in) {
    const int count = sizeof(out) / sizeof(out[0]);
    size_t bytes = count * sizeof(float);
    cudaMemcpy(out, d_in, bytes, cudaMemcpyDeviceToHost); // warns: bad-copy: sizeof(out)
}

int main(void) {
    float weights[16] = {0};
    Table table;
    cudaMalloc(&table.values, sizeof weights);
    cudaMemset((void *)table.values, 0, sizeof(table.values)); // warns: bad-copy: 16 floats
    prepare(table.values, weights);
    fetch(weights, table.values);
    cudaFree(table.values);
}
