/* What is asked of the patterns in which each block finishes a tile of a long array: the scan, the
 * compaction, the merge and the sort. */
#ifndef CLINIC_TILES_H
#define CLINIC_TILES_H

#include "full_size.h"

enum { MOST_ELEMENTS = 100000000, MOST_COMPUTED = 5000000, TO_HOST = 2 /* as cudaMemcpyKind */ };
enum { WIDEST_ACCESS = 4, LARGEST_FIXED_GRID = 2048, LARGEST_BLOCK = 1024 };

/* The work of a counted call is left neither to one block nor to the host. */
static inline void expect_many_blocks_work(int count) {
    expect_threads(LARGEST_BLOCK + 32);
    expect_bus_within(count / 100.0 + 64, 4);
}

/* After a counted call. Large tiles are too few to tell a chain from one block that waits, so any
 * link is looked at again with more of them. */
static inline void expect_blocks_side_by_side(void (*check)(int count)) {
    enum { SEVERAL_TILES = 100000 };
    expect_no_chain();
    if (cost("chain_links") == 0) return;
    check(SEVERAL_TILES);
    expect_no_chain();
}

/* Work that grows as the square of the input is stopped here, before a large case times out. */
static inline void expect_no_recounting(int count, const char *thing) {
    long long each = trace_sum("launch", "accesses") / count;
    expect_of_entry(
        trace_largest("launch", "busiest"), each <= 300,
        "the kernels make %lld accesses to global memory for each %s, as if every thread "
        "went through the array by itself; a scan shares that work",
        each, thing);
}

static inline void expect_shared_passes_within(double most) {
    expect_cost_within("shared_load_wavefronts shared_store_wavefronts shared_atomic_wavefronts",
                       most, "passes over shared memory (wavefronts)");
}

static inline void explain_runs(void) {
    if (cost("load_sectors store_sectors") > 1.4 * cost("fewest_load_sectors fewest_store_sectors"))
        advise("Many of these accesses are not coalesced. Does each thread walk a run of its own "
               "through global memory? Neighbouring lanes should take neighbouring elements.");
}

static inline void expect_tiled_traffic_within(double bytes) {
    on_failure(explain_runs);
    expect_traffic_within(bytes);
    on_failure(NULL);
}

/* In each launch that has a barrier, a thread takes about `items` of the `count` things or more. */
static inline void expect_coarsened(int count, int items, const char *things) {
    for (size_t i = 0; i < trace_length(); i++) {
        long long threads = trace_value(i, "working_threads");
        expect_of_entry(i, !trace_value(i, "barriers") || threads * items <= count + count / 8,
                        "a kernel with a barrier uses %lld threads for %d %s, so they do little "
                        "between waits; this step needs %d %s for each thread",
                        threads, count, things, items, things);
    }
}

/* The fewest blocks among the latest call's launches that go through the whole array. */
static inline long long tile_count(int count) {
    long long tiles = trace_most("launch", "blocks");
    for (size_t i = 0; i < trace_length(); i++) {
        long long blocks = trace_value(i, "blocks");
        if (blocks < tiles && blocks * trace_value(i, "accesses") * WIDEST_ACCESS >= count / 2)
            tiles = blocks;
    }
    return tiles;
}

/* A count for all the launches with fewer blocks than there are tiles. */
static inline long long in_smaller_launches(const char *key, long long tiles) {
    long long sum = 0;
    for (size_t i = 0; i < trace_length(); i++)
        if (trace_value(i, "blocks") < tiles) sum += trace_value(i, "blocks") * trace_value(i, key);
    return sum;
}

/* A scan over many blocks has a second level, which scans the tiles' totals. If that level is one
 * block with no loop, the answer goes wrong only past a million elements or so, which is too many
 * to compute at every save. So `count` elements run with only the first block of each launch, and
 * single blocks that load a tile's worth, but less than a total for each tile, fail. Totals that
 * atomics gather into groups, or that the host reads, are not judged so.
 *
 * This follows a call of the largest size after `launch_only`. `call_blank` calls the function on
 * BLANK arrays. Returns the number of tiles, or 0 if the sample was not needed. */
static inline long long expect_all_totals_scanned(void (*call_blank)(int count), int count) {
    enum { SMALLEST_TILE = 128 };
    if (!judging_in_simulator() || trace_most("launch", "blocks") <= LARGEST_FIXED_GRID) return 0;

    run_first_blocks_only();
    call_blank(count);
    long long tiles = tile_count(count), accesses = in_smaller_launches("accesses", tiles);
    if (accesses == 0 || accesses >= 2 * tiles) return tiles;
    for (size_t i = 0; i < trace_length(); i++) {
        long long blocks = trace_value(i, "blocks");
        if ((blocks > 1 && blocks < tiles) ||
            (trace_is(i, "cudaMemcpy*") && trace_value(i, "direction") == TO_HOST &&
             trace_value(i, "amount") >= tiles))
            return tiles;
    }

    count_costs();
    call_blank(count);
    long long loads = in_smaller_launches("loads", tiles),
              words = in_smaller_launches("load_bytes", tiles) / 4;
    expect_that(loads < SMALLEST_TILE || loads >= tiles || words >= tiles || cost("atomics") > 0,
                "wrong-result",
                "at this size there are %lld tiles, but the single block that scans their totals "
                "reads only %lld numbers",
                tiles, words);
    return tiles;
}

/* The same at the largest size. Where the smaller launches still seem to do too little for the
 * totals, `check` calls the function on real data of a size that is past their reach. */
static inline void check_second_level(void (*call_blank)(int count), void (*check)(int count)) {
    launch_only();
    call_blank(MOST_ELEMENTS);
    expect_card_filled();
    long long tiles = expect_all_totals_scanned(call_blank, MOST_ELEMENTS);
    long long accesses = in_smaller_launches("accesses", tiles);
    if (tiles == 0 || accesses == 0 || accesses * WIDEST_ACCESS >= tiles) return;

    /* Each total that they do reach is loaded and stored. */
    long long count = (MOST_ELEMENTS / tiles + 1) * (accesses / 2 + 2);
    run_in_full();
    check(count < MOST_COMPUTED ? (int)count : MOST_COMPUTED);
}

#endif
