/* Counts from a small input say little about the grid of a large one, which may have stopped
 * growing, or may be cut into more blocks than the card can start in good time. So a suite also
 * makes a large call on BLANK arrays, with no kernel running, and looks at its launches. */
#ifndef CLINIC_LARGE_GRID_H
#define CLINIC_LARGE_GRID_H

#include "runner/judge/costs.h"
#include "runner/judge/lesson.h"

enum { FEWEST_THREADS = 65536, FEWEST_BLOCKS = 128, LEAST_WORK_OF_A_BLOCK = 96 };

static inline void launch_only(void) {
    skip_kernels();
    skip_transfers();
    tolerate("uninitialized");
}

/* A function that asks about the card may fit its grid to it, and the simulator's has a sixteenth
 * of the SMs of a large one. */
static inline int card_scale(void) {
    return trace_count("cudaGetDeviceProperties* cudaDeviceGetAttribute cudaOccupancy*") ? 16 : 1;
}

/* The latest call's largest launch has at least so many threads, in at least so many blocks. */
static inline void expect_grid_of(int fewest_threads, int fewest_blocks) {
    fewest_threads /= card_scale();
    fewest_blocks /= card_scale();
    long long threads = 0, blocks = 0;
    size_t largest = trace_length();
    for (size_t i = 0; i < trace_length(); i++) {
        long long own = trace_value(i, "blocks") * trace_value(i, "threads");
        if (!trace_is(i, "launch") || own <= threads) continue;
        largest = i;
        threads = own;
        blocks = trace_value(i, "blocks");
    }
    expect_of_entry(
        largest, threads >= fewest_threads && blocks >= fewest_blocks,
        "a launch of <<<%lld, %lld>>> leaves much of a large card idle; this input needs "
        "at least %d threads, in at least %d blocks",
        blocks, blocks ? threads / blocks : 0, fewest_threads, fewest_blocks);
}

static inline void expect_card_filled(void) {
    expect_grid_of(FEWEST_THREADS, FEWEST_BLOCKS);
}

/* For a kernel that does little with each of its `things`, such as "pixels". */
static inline void expect_worthwhile_blocks(long long count, const char *things) {
    long long blocks = trace_most("launch", "blocks");
    expect_of_entry(
        trace_largest("launch", "blocks"), blocks * LEAST_WORK_OF_A_BLOCK <= count + count / 100,
        "each block does only %lld of the %s, so starting blocks takes longer than their "
        "work; this step needs %d",
        blocks ? count / blocks : 0, things, LEAST_WORK_OF_A_BLOCK);
}

#endif
