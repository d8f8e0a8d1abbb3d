#include "../tiles.h"

#include <stdlib.h>
#include <string.h>

static int compare(const void *a, const void *b) {
    unsigned long long x = *(const unsigned long long *)a, y = *(const unsigned long long *)b;
    return (x > y) - (x < y);
}

/* Sorts pairs of a route number and a position, so that ties keep their order. */
static unsigned *sorted(const unsigned *labels, size_t count, int bits) {
    unsigned long long *pairs = NEW(unsigned long long, count), mask = (1ULL << bits) - 1;
    for (size_t i = 0; i < count; i++) pairs[i] = (labels[i] & mask) << 32 | i;
    qsort(pairs, count, sizeof *pairs, compare);
    unsigned *result = NEW(unsigned, count);
    for (size_t i = 0; i < count; i++) result[i] = labels[(unsigned)pairs[i]];
    return result;
}

static void explain_unmoved(void) {
    advise("Every label is where it started. If you sort into scratch, the result must be copied "
           "back into labels.");
}

static void check_labels(unsigned *labels, int count, int bits) {
    describe("%d labels, bits = %d", count, bits);
    const unsigned *wanted = sorted(labels, (size_t)count, bits);
    size_t bytes = (size_t)count * sizeof *labels;
    const unsigned *before = memcpy(NEW(unsigned, (size_t)count), labels, bytes);
    CALL(ON_DEVICE(INOUT(labels, count)), ON_DEVICE(BLANK(unsigned, 4 * count + 4096)),
         NUMBER(count), NUMBER(bits));
    if (trace_count("launch") && !memcmp(labels, before, bytes) &&
        memcmp(labels, wanted, bytes) != 0)
        on_failure(explain_unmoved);
    EXPECT_ARRAY("labels", labels, wanted, VECTOR(count), 0);
}

/* Each byte of each label is at least `low`. */
static void check_parcels(int count, int bits, int low) {
    check_labels((unsigned *)random_bytes((size_t)count * sizeof(unsigned), low, 255), count, bits);
}

static void check_one_bit(int count) {
    check_parcels(count, 1, 0);
}

static void explain_order(void) {
    advise("Here the last warp and the last block ran first, which CUDA allows. Equal labels keep "
           "their order only if their places do not depend on who runs when.");
}

static void check_in_reverse(int count, int bits) {
    use_unusual_card();
    on_failure(explain_order);
    check_parcels(count, bits, 0);
}

static void call_blank_for(int count, int bits) {
    describe("%d labels, bits = %d", count, bits);
    CALL(ON_DEVICE(BLANK(unsigned, count)), ON_DEVICE(BLANK(unsigned, 4 * count + 4096)),
         NUMBER(count), NUMBER(bits));
}

static void call_blank(int count) {
    call_blank_for(count, 1);
}

STEP("one-bit", "Up to 256 labels, by one bit") {
    check_labels((unsigned[]){0xa3, 0xb2, 0xc1, 0xd2, 0xe0, 0xf1}, 6, 1);
    check_parcels(1, 1, 0);
    check_parcels(256, 1, 0);
    expect_own_kernels(1);
    check_in_reverse(random_int(129, 255), 1);
}

STEP("all-bits", "Up to 256 labels, by any number of bits") {
    check_labels((unsigned[]){0xa3, 0xb2, 0xc1, 0xd2, 0xe0, 0xf1}, 6, 2);
    check_parcels(33, 9, 254);
    check_parcels(random_int(129, 255), 32, 0);
}

STEP("many-blocks", "Right across many blocks", .weight = 2, .needs = "all-bits") {
    check_parcels(1537, 1, 0);
    expect_no_recounting(1537, "label");
    check_parcels(4096, 3, 255);
    check_parcels(random_int(4100, 4500), 5, 0);
    expect_own_kernels(8);
    check_in_reverse(4200, 1);
}

STEP("passes", "Several bits in each pass", .needs = "many-blocks") {
    enum { COUNT = 12000, BITS = 8, SECTOR = 32 };
    count_costs();
    check_parcels(COUNT, BITS, 0);
    double reads = cost("distinct_load_sectors") * SECTOR / (COUNT * sizeof(unsigned));
    expect_that(reads <= 12, "cost",
                "to sort by %d bits, the launches read as much as %.0f times all the labels, and "
                "this step allows 12",
                BITS, reads);
    expect_traffic_within(125.0 * COUNT);
    expect_shared_passes_within(2.0 * COUNT);
    expect_bus_within(COUNT / 10.0, 4 * BITS);
    expect_blocks_side_by_side(check_one_bit);

    launch_only();
    call_blank_for(MOST_ELEMENTS, BITS);
    expect_card_filled();

    /* A block that loops has a count for each digit of each tile to scan, so the tiles are few. */
    enum { TILES = 4200 };
    long long blocks = trace_most("launch", "blocks");
    expect_all_totals_scanned(call_blank, blocks > TILES ? (int)(MOST_ELEMENTS / blocks) * TILES
                                                         : MOST_ELEMENTS);
}
