/* A buffer's pointer may be to a type that is only declared. */
struct Opaque;

int main(void) {
    Opaque *d_state;
    cudaMalloc(&d_state, 64); // warns: leak: d_state is never freed
}
