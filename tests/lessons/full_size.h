/* What a kernel costs can depend on the size of its input: a fixed grid makes as many atomics for a
 * thousand elements as for a billion. So the patterns are costed at a size worth a GPU. To keep
 * that quick, only the first block of each launch runs, and it stands for all the others. */
#ifndef CLINIC_FULL_SIZE_H
#define CLINIC_FULL_SIZE_H

#include "large_grid.h"

enum { MOST_BUS_BYTES = 80000, MOST_BUS_COPIES = 4 };

static int sample_scale; /* the full size over the sampled one */

static inline void expect_own_kernels(double parallelism) {
    expect_that(!trace_count("cublas*"), "wrong-method",
                "the answer is right, but this lesson asks for a kernel of your own, not cuBLAS");
    expect_from_device(parallelism);
}

/* After `sample_full_size`, a count for the whole call. */
static inline double in_all_blocks(const char *key) {
    double sum = 0;
    for (size_t i = 0; i < trace_length(); i++)
        sum += (double)trace_value(i, key) * (double)trace_value(i, "blocks");
    return sum;
}

/* `call` calls the function on BLANK arrays of so many elements. Its launches are looked at first,
 * because the first block of a small grid would take too long. Returns the size that was sampled,
 * which shrinks with a grid fitted to the card, or 0 on a GPU, which counts nothing. */
static inline int sample_full_size(void (*call)(int size), int size) {
    if (!judging_in_simulator()) return 0;
    launch_only();
    call(size);
    expect_card_filled();
    sample_scale = card_scale();
    size /= sample_scale;

    run_in_full();
    run_first_blocks_only();
    skip_transfers();
    tolerate("uninitialized");
    count_costs();
    call(size);
    expect_bus_within(MOST_BUS_BYTES, MOST_BUS_COPIES);
    if (in_all_blocks("loads") < 0.55 * 32 * in_all_blocks("load_requests"))
        expect_lanes_busy(0.55);
    return size;
}

static inline double threads_in_all(void) {
    return in_all_blocks("threads");
}

/* For a kernel whose first block is like the rest. Fails a grid that has stopped growing. */
static inline void expect_input_reached(double bytes) {
    double share = in_all_blocks("load_bytes") / bytes;
    expect_that(share > 0.9, "wrong-result",
                "at this size the grid reaches only %.0f%% of the input", 100 * share);
}

/* It has not, if its cells are all on a border that another launch deals with. */
static inline bool first_block_has_stored(void) {
    return trace_value(trace_largest("launch", "blocks"), "stores") > 0;
}

/* Fails a grid that has stopped growing, where a first block may have less to store than the rest.
 */
static inline void expect_output_reached(double bytes) {
    double share = in_all_blocks("store_bytes") / bytes;
    if (!first_block_has_stored() || cost("atomics") > 0) return;
    expect_that(share > 0.3, "wrong-result",
                "at this size the grid writes only %.2g%% of the results", 100 * share);
}

/* Ends a step whose sample was of `size` elements, a power of two, of which the kernel loads
 * `bytes` each. A float rounds a slightly larger count down to that, so a grid of ceil(count /
 * 256.0f) blocks is one short. Long blocks would take too long to try. The last block may do more
 * than the first. */
static inline void expect_last_element_reached(void (*call)(int size), int size, double bytes) {
    enum { EXACT_IN_FLOAT = 1 << 24, SHORT_BLOCK = 16384 };
    int count = size + size / EXACT_IN_FLOAT;
    if (count == size || trace_most("launch", "blocks") * SHORT_BLOCK < size) return;
    call(count);
    if (in_all_blocks("load_bytes") != size * bytes) return;
    use_unusual_card();
    call(count);
    expect_that(in_all_blocks("load_bytes") != size * bytes, "wrong-result",
                "the grid reaches only %d of the %d elements; is its size worked out with a float, "
                "which rounds whole numbers above %d?",
                size, count, EXACT_IN_FLOAT);
}

/* A small last launch, whose one block weighs as much as any first block, is not held against it.
 */
static inline void expect_mostly_coalesced(double ratio) {
    if (in_all_blocks("load_sectors") > ratio * in_all_blocks("fewest_load_sectors") ||
        in_all_blocks("store_sectors") > ratio * in_all_blocks("fewest_store_sectors"))
        expect_coalesced(ratio);
}

/* The first block of a grid-stride loop takes part in a last turn that most others miss: with 65535
 * blocks it may take 3 turns, where the average is 2. That ratio is below 2, and shows in how many
 * of the arrays' `bytes` the block touches. `key` counts those. */
static inline double first_block_excess(const char *key, double bytes) {
    size_t largest = trace_largest("launch", "blocks");
    double ratio = (double)(trace_value(largest, key) * trace_value(largest, "blocks")) / bytes;
    return ratio > 1 && ratio < 2 ? ratio : 1;
}

/* `inputs` and `outputs` are the arrays' sizes in bytes. */
static inline void expect_one_pass(double inputs, double outputs) {
    double bytes = inputs + outputs, excess = first_block_excess("distinct_load_bytes", inputs);
    double moved = (in_all_blocks("load_bytes") + in_all_blocks("store_bytes")) / excess +
                   (double)trace_sum("cudaMemcpy* cudaMemset*", "amount");
    expect_that(moved <= 1.25 * bytes, "cost",
                "the function loads, stores and copies %.0f MB, where one pass over the arrays "
                "takes %.0f MB; this step allows a quarter more",
                moved / 1e6, bytes / 1e6);
}

/* A thread that loops waits for each load, so the grid must ask for this many bytes at a time. */
static inline void expect_loads_in_flight(double bytes) {
    double loads = in_all_blocks("loads"),
           width = loads > 0 ? in_all_blocks("load_bytes") / loads : sizeof(float);
    double needed = bytes / width / sample_scale;
    expect_of_entry(trace_largest("launch", "blocks"), threads_in_all() >= needed,
                    "%.0f threads with %.0f-byte loads are too few to keep memory busy; this step "
                    "needs %.0f threads, or wider loads",
                    threads_in_all(), width, needed);
}

/* `things` is like "cells". The last blocks may have spare threads. */
static inline void expect_work_per_thread(double count, int each, const char *things) {
    expect_of_entry(
        trace_largest("launch", "blocks"), threads_in_all() * each <= 1.1 * count,
        "there are %.0f threads for %.0f %s; this step needs each thread to take at least "
        "%d of them",
        threads_in_all(), count, things, each);
}

#endif
