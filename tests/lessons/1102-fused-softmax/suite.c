#include "../full_size.h"

#include <math.h>
#include <string.h>

enum { MOST_ROWS = 100000, MOST_COLS = 4096 };

static void explain_nan(void) {
    advise("A NaN (\"not a number\") comes from infinity / infinity, or from 0 / 0. expf gives "
           "infinity for 89 or more, and 0 for -104 or less. Is the number that you subtract "
           "really the row's largest score? -INFINITY minus -INFINITY is a NaN too, and can come "
           "from joining the sums of two threads that had no score.");
}

/* A probability in a long row is far below the comparison's tolerance, so one that is wrong by more
 * than a small share of itself is compared exactly. */
static void check_scores(const float *scores, int rows, int cols) {
    size_t count = (size_t)rows * (size_t)cols;
    float *got = NEW(float, count), *wanted = NEW(float, count);
    CALL(ON_DEVICE(IN(scores, count)), ON_DEVICE(OUT(got, count)), NUMBER(rows), NUMBER(cols));
    for (int first = 0; first < rows * cols; first += cols) {
        double largest = -INFINITY, sum = 0;
        for (int i = first; i < first + cols; i++) largest = fmax(largest, scores[i]);
        for (int i = first; i < first + cols; i++) sum += exp(scores[i] - largest);
        for (int i = first; i < first + cols; i++) {
            double exact = exp(scores[i] - largest) / sum;
            /* Memory that was never written holds a NaN too. */
            if (isnan(got[i]) && memcmp(&got[i], "\xff\xff\xff\xff", sizeof *got) != 0)
                on_failure(explain_nan);
            wanted[i] = fabs(got[i] - exact) <= 1e-4 * exact + 1e-12 ? got[i] : (float)exact;
        }
    }
    EXPECT_ARRAY("probabilities", got, wanted, ROW_MAJOR(rows, cols, cols), 0);
}

static void check_small(int rows, int cols) {
    describe("%d rows of %d scores from -2 to 2", rows, cols);
    check_scores(random_floats((size_t)rows * (size_t)cols, -2, 2), rows, cols);
}

/* The rows lie around 1000 and -1000 by turns, and each has one score far above the rest. */
static void check_large(int rows, int cols) {
    describe("%d rows of %d scores near 1000 or -1000", rows, cols);
    float *scores = random_floats((size_t)rows * (size_t)cols, -2, 2);
    for (int i = 0; i < rows * cols; i++) scores[i] += i / cols % 2 ? -1000 : 1000;
    for (int row = 2; row < rows; row++)
        scores[row * cols + (row == 2 ? cols - 1 : random_int(0, cols - 1))] += 200;
    check_scores(scores, rows, cols);
}

STEP("small", "Right for small scores") {
    check_small(2, 3);
    check_small(1, 1);
    check_small(2, MOST_COLS);
    check_small(3, 1025);
    check_small(random_int(33, 39), random_int(257, 300));
    expect_own_kernels(8);
}

STEP("large", "Right for scores of any size") {
    check_large(2, 3);
    check_large(4, MOST_COLS - 1);
    check_large(random_int(13, 17), random_int(257, 300));
}

enum { ROWS = 8, SCORES = ROWS * MOST_COLS };

STEP("coalesced", "Threads share each row", .needs = "large") {
    count_costs();
    check_small(ROWS, MOST_COLS);
    expect_coalesced(1.5);
    expect_threads(32 * ROWS);
}

static void call_blank(int cols) {
    describe("%d rows of %d scores", MOST_ROWS, cols);
    Argument matrix = ON_DEVICE(BLANK(float, MOST_ROWS *cols));
    CALL(matrix, matrix, NUMBER(MOST_ROWS), NUMBER(cols));
}

static double rows_reached(void) {
    enum { COLS = 32 };
    call_blank(COLS);
    return in_all_blocks("distinct_store_bytes") / (COLS * sizeof(float));
}

/* With few threads to a row, so many rows are under way at once that the caches lose them. */
STEP("fused", "One kernel", .needs = "coalesced") {
    count_costs();
    check_small(ROWS, MOST_COLS);
    expect_launches_within(1);
    bool stays_in_cache = cost("working_threads") >= 128 * ROWS;
    expect_traffic_within((stays_in_cache ? 5.5 : 3.5) * SCORES * sizeof(float));

    launch_only();
    call_blank(MOST_COLS);
    expect_card_filled();
    if (!judging_in_simulator() || trace_most("launch", "blocks") < MOST_ROWS / 128) return;
    run_first_blocks_only();
    if (rows_reached() >= MOST_ROWS) return;
    use_unusual_card(); /* the last block may take more rows than the first */
    double rows = rows_reached();
    expect_that(rows >= 0.9 * MOST_ROWS, "wrong-result", "the grid reaches only %.0f of the rows",
                rows);
}
