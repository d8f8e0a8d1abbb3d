#include "../full_size.h"

enum { RADIUS = 3, SIDE = 2 * RADIUS + 1, WEIGHTS = SIDE * SIDE };

static void check_photo(int rows, int cols) {
    describe("%d x %d photograph", rows, cols);
    size_t pixels = (size_t)rows * (size_t)cols;
    float *in = random_floats(pixels, 0, 1), *weights = random_floats(WEIGHTS, -1, 1);
    float *out = NEW(float, pixels), *wanted = NEW(float, pixels);
    for (int pixel = 0; pixel < rows * cols; pixel++)
        for (int w = 0; w < WEIGHTS; w++) {
            int row = pixel / cols + w / SIDE - RADIUS, col = pixel % cols + w % SIDE - RADIUS;
            if (row >= 0 && row < rows && col >= 0 && col < cols)
                wanted[pixel] += weights[w] * in[row * cols + col];
        }

    CALL(ON_DEVICE(IN(in, pixels)), ON_DEVICE(IN(weights, WEIGHTS)), ON_DEVICE(OUT(out, pixels)),
         NUMBER(rows), NUMBER(cols));
    EXPECT_ARRAY("out", out, wanted, ROW_MAJOR(rows, cols, cols), 1e-4);
}

STEP("square", "Right for a 16 x 16 photograph") {
    check_photo(16, 16);
    expect_own_kernels(1);
}

STEP("any-shape", "Right for any shape", .weight = 2) {
    check_photo(2, 3);
    check_photo(1, 1100);
    check_photo(70, 1);
    check_photo(41, random_int(69, 75));
    expect_own_kernels(32);
}

/* A first block lies in a corner, where a window has fewer pixels, so reads are counted in full. */
enum { SMALL = 64, PIXELS = SMALL * SMALL, LARGE = 8192, LARGE_PIXELS = LARGE * LARGE };

static void expect_reads_within(const char *keys, int each, const char *source) {
    count_costs();
    check_photo(SMALL, SMALL);
    expect_of_line(keys, cost(keys) <= each * PIXELS,
                   "a pixel takes %.0f loads from %s; this step allows %d", cost(keys) / PIXELS,
                   source, each);
}

static void call_blank(int pixels) {
    int rows = pixels / LARGE;
    describe("%d x %d photograph", rows, LARGE);
    Argument photo = ON_DEVICE(BLANK(float, pixels));
    CALL(photo, ON_DEVICE(BLANK(float, WEIGHTS)), photo, NUMBER(rows), NUMBER(LARGE));
}

STEP("constant", "The weights cost no loads", .needs = "any-shape") {
    expect_reads_within("loads shared_loads", 60,
                        "global and shared memory, for its window and its weights");
}

STEP("tile", "Few loads from global memory, and coalesced", .needs = "constant") {
    expect_reads_within("loads", 35, "global memory");
    expect_coalesced(2.5);
}

STEP("coarse", "Several pixels a thread, and few bank conflicts", .needs = "tile") {
    int pixels = sample_full_size(call_blank, LARGE_PIXELS);
    if (!pixels) return;
    expect_output_reached(1.0 * pixels * sizeof(float));
    expect_work_per_thread(pixels, 2, "pixels");
    expect_worthwhile_blocks(pixels / 2, "pairs of pixels");
    if (32 * in_all_blocks("shared_load_wavefronts") > 60.0 * pixels) expect_no_bank_conflicts(1.2);
}
