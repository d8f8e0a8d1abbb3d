#include "../full_size.h"

/* Row r has lengths[r] entries, fewer than `rows`, in rising columns. */
static void check_product(int rows, const int *lengths) {
    int *starts = NEW(int, (size_t)rows + 1);
    for (int row = 0; row < rows; row++) starts[row + 1] = starts[row] + lengths[row];
    size_t entries = (size_t)starts[rows];
    describe("rows = %d, entries = %zu", rows, entries);
    int *columns = NEW(int, entries);
    float *values = random_floats(entries, -1, 1), *x = random_floats((size_t)rows, 0, 1);
    float *y = NEW(float, (size_t)rows), *wanted = NEW(float, (size_t)rows);
    for (int row = 0; row < rows; row++) {
        int spare = rows - lengths[row], column = random_int(0, spare);
        for (int entry = starts[row]; entry < starts[row + 1]; entry++) {
            columns[entry] = column++;
            wanted[row] += values[entry] * x[columns[entry]];
            if (column + starts[row + 1] - entry <= rows) column += random_int(0, 1);
        }
    }

    CALL(ON_DEVICE(IN(starts, rows + 1)), ON_DEVICE(IN(columns, entries)),
         ON_DEVICE(IN(values, entries)), ON_DEVICE(IN(x, rows)), ON_DEVICE(OUT(y, rows)),
         NUMBER(rows));
    EXPECT_ARRAY("y", y, wanted, VECTOR(rows), 1e-4);
}

STEP("small", "Right for a small matrix") {
    check_product(8, random_ints(8, 1, 5));
    expect_own_kernels(1);
}

STEP("any-rows", "Right for empty rows and long ones", .weight = 2) {
    check_product(5, (int[]){0, 2, 0, 5, 0});
    check_product(1, (int[]){1});
    int rows = 4 * random_int(260, 270) + 1, *lengths = random_ints((size_t)rows, 0, 6);
    lengths[7] = 33;
    lengths[rows - 1] = 1030;
    check_product(rows, lengths);
    check_product(67, random_ints(67, 10, 40));
    expect_own_kernels(16);
}

enum { LONGEST = 256, LARGE = 1 << 19, MOST_ROWS = 10000000 };

/* Returns the number of entries. The lengths are fixed, so that the counts are too. */
static double count_uneven_rows(void) {
    enum { ROWS = 288 };
    int lengths[ROWS], entries = 0;
    for (int row = 0; row < ROWS; row++) entries += lengths[row] = row * 97 % (LONGEST + 1);
    count_costs();
    check_product(ROWS, lengths);
    return entries;
}

STEP("coalesced", "The entries are loaded coalesced", .needs = "any-rows", .weight = 2) {
    double entries = count_uneven_rows();
    if (cost("load_sectors") > 1.3 * entries) expect_coalesced(1.5);
    expect_cost_within("load_sectors store_sectors", 1.3 * entries, "requests for sectors");
    expect_lanes_busy(0.55);
}

static void launch_large(void) {
    describe("rows = %d, of %d entries each", LARGE, LONGEST / 2);
    int *starts = NEW(int, LARGE + 1);
    for (int row = 0; row <= LARGE; row++) starts[row] = row * (LONGEST / 2);
    skip_kernels();
    tolerate("uninitialized");
    CALL(ON_DEVICE(IN(starts, LARGE + 1)), ON_DEVICE(BLANK(int, starts[LARGE])),
         ON_DEVICE(BLANK(float, starts[LARGE])), ON_DEVICE(BLANK(float, LARGE)),
         ON_DEVICE(BLANK(float, LARGE)), NUMBER(LARGE));
}

STEP("lean", "A row's sums are joined cheaply", .needs = "coalesced") {
    double entries = count_uneven_rows();
    expect_atomics_within(entries / 6);
    expect_cost_within("shared_atomics", entries / 3, "atomics on shared memory");
    expect_stores_within(entries);
    expect_bus_within(MOST_BUS_BYTES, MOST_BUS_COPIES);

    launch_large();
    expect_of_entry(trace_largest("launch", "blocks"), threads_in_all() <= 160.0 * LARGE,
                    "a row has %.0f threads, and many of them get no entry; this step allows 160",
                    threads_in_all() / LARGE);
    expect_grid_of(200000, FEWEST_BLOCKS);

    /* A function that reads `starts` on the host would need real ones. */
    if (!judging_in_simulator() || trace_count("cudaMemcpy*")) return;
    describe("rows = %d, of one entry each", MOST_ROWS);
    Argument column = ON_DEVICE(BLANK(float, MOST_ROWS));
    CALL(ON_DEVICE(BLANK(int, MOST_ROWS + 1)), ON_DEVICE(BLANK(int, MOST_ROWS)), column, column,
         column, NUMBER(MOST_ROWS));
}
