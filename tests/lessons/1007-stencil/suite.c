#include "../full_size.h"

static void check_grid(int rows, int cols) {
    describe("%d x %d grid", rows, cols);
    size_t cells = (size_t)rows * (size_t)cols;
    float *in = random_floats(cells, 0, 100), *out = NEW(float, cells), *wanted = NEW(float, cells);
    for (int row = 0; row < rows; row++)
        for (int col = 0; col < cols; col++) {
            int i = row * cols + col;
            if (row == 0 || row == rows - 1 || col == 0 || col == cols - 1)
                wanted[i] = in[i];
            else
                wanted[i] = in[i] / 2 + (in[i - cols] + in[i + cols] + in[i - 1] + in[i + 1]) / 8;
        }

    CALL(ON_DEVICE(IN(in, cells)), ON_DEVICE(OUT(out, cells)), NUMBER(rows), NUMBER(cols));
    EXPECT_ARRAY("out", out, wanted, ROW_MAJOR(rows, cols, cols), 1e-5);
}

STEP("square", "Right for a 16 x 16 grid") {
    check_grid(16, 16);
    expect_own_kernels(1);
}

STEP("any-shape", "Right for any shape", .weight = 2) {
    check_grid(3, 4);
    check_grid(1, 5);
    check_grid(5, 1);
    check_grid(3, 1025);
    check_grid(133, 3);
    check_grid(37, random_int(69, 75));
    expect_own_kernels(16);
}

enum { LARGE = 8192, CELLS = LARGE * LARGE };

static void call_blank(int cells) {
    int rows = cells / LARGE;
    describe("%d x %d grid", rows, LARGE);
    Argument grid = ON_DEVICE(BLANK(float, cells));
    CALL(grid, grid, NUMBER(rows), NUMBER(LARGE));
}

STEP("coalesced", "One coalesced pass over memory", .needs = "any-shape") {
    int cells = sample_full_size(call_blank, CELLS);
    if (!cells) return;
    expect_output_reached(1.0 * cells * sizeof(float));
    bool is_typical = first_block_has_stored();
    if (is_typical) expect_mostly_coalesced(2.5);
    double written = in_all_blocks("store_bytes") /
                         first_block_excess("distinct_store_bytes", 1.0 * cells * sizeof(float)) +
                     (double)trace_sum("cudaMemcpy* cudaMemset*", "amount");
    expect_of_entry(trace_largest("cudaMemcpy* cudaMemset*", "amount"),
                    written <= 1.25 * cells * sizeof(float),
                    "the function writes each cell %.1f times, copies included; once is enough",
                    written / cells / sizeof(float));
    if (is_typical) return;
    run_in_full();
    check_grid(64, 1024);
    expect_coalesced(2.5);
}

STEP("coarse", "Each thread takes several cells", .needs = "coalesced", .weight = 2) {
    int cells = sample_full_size(call_blank, CELLS);
    if (!cells) return;
    expect_work_per_thread(cells, 2, "cells");
    expect_of_entry(trace_largest("launch", "warp_barriers"),
                    32 * in_all_blocks("warp_barriers") <= cells / 3.0,
                    "a thread waits at a barrier for every %.1f cells that it works out; this step "
                    "needs 3 cells for each wait, or no barrier",
                    cells / (32 * in_all_blocks("warp_barriers")));
    expect_worthwhile_blocks(cells / 2, "pairs of cells");
    expect_loads_in_flight(200000 * sizeof(float));
}
