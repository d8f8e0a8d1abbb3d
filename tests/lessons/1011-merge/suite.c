#include "../tiles.h"

#include <limits.h>

static void check_logs(const int *a, int a_count, const int *b, int b_count) {
    int total = a_count + b_count, *merged = NEW(int, (size_t)total),
        *wanted = NEW(int, (size_t)total);
    for (int i = 0, j = 0; i + j < total;) {
        int k = i + j;
        wanted[k] = j == b_count || (i < a_count && a[i] <= b[j]) ? a[i++] : b[j++];
    }
    CALL(ON_DEVICE(IN(a, a_count)), NUMBER(a_count), ON_DEVICE(IN(b, b_count)), NUMBER(b_count),
         ON_DEVICE(OUT(merged, total)), ON_DEVICE(BLANK(int, total + 4096)));
    EXPECT_ARRAY("merged", merged, wanted, VECTOR(total), 0);
}

/* Each time is from `least` to `most` steps of 2 after the one before. */
static int *rising(int count, int first, int least, int most) {
    int *times = NEW(int, (size_t)count + 1);
    times[0] = first;
    for (int i = 1; i < count; i++) times[i] = times[i - 1] + 2 * random_int(least, most);
    return times;
}

/* a's times are even and b's are odd. */
static void check_distinct(int a_count, int b_count) {
    describe("logs of %d and %d times, all different", a_count, b_count);
    check_logs(rising(a_count, -100, 1, 9), a_count, rising(b_count, -103, 1, 9), b_count);
}

STEP("distinct", "Right when all times differ") {
    describe("the logs of the example");
    check_logs((const int[]){1, 4, 6, 7, 12}, 5, (const int[]){2, 3, 9, 10}, 4);
    check_distinct(1, 1);
    check_distinct(300, 257);
    check_distinct(random_int(1100, 1500), random_int(2600, 3000));
    expect_own_kernels(16);
}

STEP("awkward", "Right with equal times, and with logs of any length") {
    describe("logs that share times");
    check_logs((const int[]){1, 4, 4, 7}, 4, (const int[]){4, 7, 7}, 3);
    check_logs(rising(1700, 0, 0, 1), 1700, rising(1884, 0, 0, 1), 1884);
    describe("logs in which every time is the same");
    check_logs(rising(2100, 5, 0, 0), 2100, rising(900, 5, 0, 0), 900);
    describe("one log that ends before the other begins");
    check_logs(rising(2000, 50000, 0, 9), 2000, rising(2049, 0, 0, 9), 2049);
    describe("the smallest and largest ints");
    check_logs((const int[]){INT_MIN, 0, INT_MAX}, 3, (const int[]){INT_MIN, INT_MAX, INT_MAX}, 3);
    describe("logs whose times lie further apart than an int can count");
    check_logs(rising(700, -2000000000, 0, 9), 700, rising(600, 2000000000, 0, 9), 600);
    check_distinct(2500, 3);
    check_distinct(0, 300);
    check_distinct(300, 0);
}

enum { EACH = 17000, TOTAL = 2 * EACH };

STEP("searches", "Few searches of global memory", .needs = "awkward") {
    count_costs();
    check_distinct(EACH, EACH);
    expect_loads_within(10.0 * TOTAL * sizeof(int));
    expect_many_blocks_work(TOTAL);
}

/* A block stays on its SM for as long as its busiest thread works. */
static void expect_little_waiting(void) {
    long long held = 0;
    for (size_t i = 0; i < trace_length(); i++)
        held += trace_value(i, "working_threads") * trace_value(i, "busiest");
    expect_of_entry(
        trace_largest("launch", "busiest"), held <= 7LL * TOTAL,
        "whole blocks wait while a few threads search global memory: %.1f accesses for "
        "each entry merged, where this step allows 7; could a search serve a larger tile, "
        "or all searches run first?",
        (double)held / TOTAL);
}

STEP("tiles", "Tiles in shared memory", .needs = "searches") {
    count_costs();
    check_distinct(EACH, EACH);
    expect_tiled_traffic_within(20.0 * TOTAL);
    expect_coarsened(TOTAL, 4, "entries");
    expect_little_waiting();
}

STEP("any-size", "Right for up to 100 million times", .needs = "tiles") {
    check_distinct(random_int(40000, 41000), 20000);

    enum { HALF = MOST_ELEMENTS / 2 };
    describe("two logs of %d times", HALF);
    launch_only();
    CALL(ON_DEVICE(BLANK(int, HALF)), NUMBER(HALF), ON_DEVICE(BLANK(int, HALF)), NUMBER(HALF),
         ON_DEVICE(BLANK(int, MOST_ELEMENTS)), ON_DEVICE(BLANK(int, MOST_ELEMENTS + 4096)));
    expect_card_filled();
}
