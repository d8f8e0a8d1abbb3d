#include "../full_size.h"

#include <math.h>

/* Some pixels are darker than the glow, and some end up brighter than white. */
static void check_photo(int pixels) {
    describe("pixels: %d", pixels);
    size_t n = (size_t)pixels;
    float gain = (float)random_real(5, 9), *raw = random_floats(n, 0, 0.3),
          *glow = random_floats(n, 0.02, 0.08);
    float *photo = NEW(float, n), *wanted = NEW(float, n);
    for (size_t i = 0; i < n; i++) wanted[i] = sqrtf(fminf(fmaxf((raw[i] - glow[i]) * gain, 0), 1));

    CALL(ON_DEVICE(IN(raw, n)), ON_DEVICE(IN(glow, n)), ON_DEVICE(OUT(photo, n)), NUMBER(gain),
         NUMBER(pixels));
    EXPECT_ARRAY("d_photo", photo, wanted, VECTOR(n), 1e-3);
}

STEP("right", "Right on all sizes") {
    check_photo(100);
    check_photo(1);
    check_photo(257);
    check_photo(random_int(1025, 1200));
    check_photo(4097);
    expect_from_device(16);
}

/* This counts what each launch touches, and not how often: nvcc drops a store that the same thread
 * overwrites. */
STEP("one-pass", "Each picture passes through global memory once") {
    enum { PIXELS = 4096, PICTURE = PIXELS * sizeof(float) };
    count_costs();
    check_photo(PIXELS);
    double copied = 2.0 * (double)trace_sum("cudaMemcpy*", "amount");
    double passes = (cost("distinct_load_bytes distinct_store_bytes") + copied) / PICTURE;
    expect_that(passes <= 4, "cost",
                "whole pictures go to or from global memory %.0f times, where two loads and one "
                "store would do",
                passes);
    expect_coalesced(1.5);
    expect_lanes_busy(0.7);
}

static void call_large(int pixels) {
    describe("pixels: %d", pixels);
    Argument picture = ON_DEVICE(BLANK(float, pixels));
    CALL(picture, picture, picture, NUMBER(8), NUMBER(pixels));
}

STEP("large", "A large photo keeps the card busy", .needs = "one-pass") {
    int pixels = sample_full_size(call_large, 1 << 26);
    if (!pixels) return;
    expect_input_reached(2.0 * pixels * sizeof(float));
    expect_worthwhile_blocks(pixels, "pixels");
    expect_last_element_reached(call_large, pixels, 2 * sizeof(float));
}
