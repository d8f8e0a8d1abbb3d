#include "../full_size.h"

#include <string.h>

/* Readings are whole quarters, so that every order of adding them gives exactly the same sum. */
static void check_total(int count) {
    describe("count = %d", count);
    float *readings = NEW(float, (size_t)count), total, wanted = 0;
    for (int i = 0; i < count; i++) {
        readings[i] = (float)random_int(1, 30) / 4;
        wanted += readings[i];
    }

    CALL(ON_DEVICE(IN(readings, count)), ON_DEVICE(OUT(&total, 1)), NUMBER(count));
    EXPECT_ARRAY("total", &total, &wanted, VECTOR(1), 0);
}

STEP("small", "Right for up to 256 readings") {
    check_total(8);
    check_total(256);
    expect_own_kernels(1);
}

STEP("any-size", "Right for any number of readings", .weight = 2) {
    check_total(1);
    check_total(1025);
    check_total(8193);
    check_total(4 * random_int(4200, 5000) + 3);
    expect_own_kernels(16);
}

enum { LARGE = 1 << 27 };

static void call_blank(int count) {
    describe("count = %d", count);
    CALL(ON_DEVICE(BLANK(float, count)), ON_DEVICE(BLANK(float, 1)), NUMBER(count));
}

/* If the blocks store their sums, the launches and copies that follow must read them all. */
static void expect_sums_collected(void) {
    size_t first = 0;
    while (!trace_is(first, "launch") || !trace_value(first, "loads")) first++;
    if (trace_value(first, "atomics") || !trace_value(first, "stores")) return;
    double sums = (double)trace_value(first, "blocks");
    double read = in_all_blocks("load_bytes") - sums * (double)trace_value(first, "load_bytes") +
                  (double)trace_sum("cudaMemcpy*", "amount");
    expect_that(read >= 0.9 * sums * sizeof(float), "wrong-result",
                "at this size the blocks leave %.0f sums, and only %.0f of those are added up",
                sums, read / sizeof(float));
}

static void expect_atomics_rarer_than(int count, const char *key, const char *where, int readings) {
    double atomics = in_all_blocks(key);
    const char *line_key = !strcmp(key, "hottest_address") ? "atomics" : key;
    expect_of_line(line_key, atomics * readings <= count,
                   "%.0f atomics queue %s; this step allows %d, which is one for every %d readings",
                   atomics, where, count / readings, readings);
}

STEP("tree", "Threads add in parallel, with few atomics", .needs = "any-size", .weight = 2) {
    int count = sample_full_size(call_blank, LARGE);
    if (!count) return;
    expect_input_reached(1.0 * count * sizeof(float));
    expect_sums_collected();
    expect_atomics_rarer_than(count, "atomics", "in global memory", 30);
    expect_atomics_rarer_than(count, "shared_atomics", "in shared memory", 30);
    expect_of_entry(trace_largest("launch", "busiest"), trace_most("launch", "busiest") <= 4096,
                    "one thread uses global memory %lld times in a row; this step allows 4096",
                    trace_most("launch", "busiest"));
    expect_last_element_reached(call_blank, count, sizeof(float));
}

STEP("coarse", "Each thread adds several readings", .needs = "tree") {
    int count = sample_full_size(call_blank, LARGE);
    if (!count) return;
    expect_work_per_thread(count, 8, "readings");
    expect_of_entry(trace_largest("launch", "blocks"),
                    trace_most("launch", "blocks") <= count / 500,
                    "there are %lld blocks; this step needs each to take at least 500 readings",
                    trace_most("launch", "blocks"));
    expect_atomics_rarer_than(count, "hottest_address", "at one address", 1000);
    if (in_all_blocks("load_sectors") > 4.5 * in_all_blocks("fewest_load_sectors"))
        expect_coalesced(4.5);
    expect_one_pass(1.0 * count * sizeof(float), 0);
    expect_loads_in_flight(200000 * sizeof(float));
}
