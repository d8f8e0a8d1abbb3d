#include "../full_size.h"

static void check_table(int rows, int cols) {
    describe("%d x %d table", rows, cols);
    size_t cells = (size_t)rows * (size_t)cols;
    float *in = random_floats(cells, -100, 100), *out = NEW(float, cells);
    float *wanted = NEW(float, cells);
    for (int row = 0; row < rows; row++)
        for (int col = 0; col < cols; col++) wanted[col * rows + row] = in[row * cols + col];

    CALL(ON_DEVICE(IN(in, cells)), ON_DEVICE(OUT(out, cells)), NUMBER(rows), NUMBER(cols));
    EXPECT_ARRAY("out", out, wanted, ROW_MAJOR(cols, rows, rows), 0);
}

STEP("square", "Right for a 32 x 32 table") {
    check_table(32, 32);
    expect_own_kernels(1);
}

STEP("any-shape", "Right for any shape", .weight = 2) {
    check_table(2, 3);
    check_table(33, 7);
    check_table(1, 1100);
    check_table(1100, 1);
    check_table(67, random_int(129, 159));
    expect_own_kernels(32);
}

enum { LARGE = 8192, CELLS = LARGE * LARGE };

static void call_blank(int cells) {
    int rows = cells / LARGE;
    describe("%d x %d table", rows, LARGE);
    Argument table = ON_DEVICE(BLANK(float, cells));
    CALL(table, table, NUMBER(rows), NUMBER(LARGE));
}

STEP("coalesced", "Loads and stores are both coalesced", .needs = "any-shape", .weight = 2) {
    int cells = sample_full_size(call_blank, CELLS);
    if (!cells) return;
    expect_output_reached(1.0 * cells * sizeof(float));
    expect_mostly_coalesced(2.5);
    expect_one_pass(1.0 * cells * sizeof(float), 1.0 * cells * sizeof(float));
    expect_worthwhile_blocks(cells, "cells");
}

/* The conflicts of a 16 x 16 tile, which are 4.5 times the fewest, cost an H100 only 5%. */
STEP("banks", "Few bank conflicts", .needs = "coalesced") {
    if (!sample_full_size(call_blank, CELLS)) return;
    expect_no_bank_conflicts(5);
}
