#include "../full_size.h"

static void check_disk(int bytes) {
    describe("bytes: %d", bytes);
    size_t n = (size_t)bytes;
    unsigned char *survivor = random_bytes(n, 0, 255), *wanted = random_bytes(n, 0, 127);
    unsigned char *parity = NEW(unsigned char, n), *lost = NEW(unsigned char, n);
    for (size_t i = 0; i < n; i++) parity[i] = survivor[i] ^ wanted[i];

    CALL(ON_DEVICE(IN(survivor, n)), ON_DEVICE(IN(parity, n)), ON_DEVICE(OUT(lost, n)),
         NUMBER(bytes));
    EXPECT_ARRAY("d_lost", lost, wanted, VECTOR(n), 0);
}

STEP("right", "Right on all sizes") {
    check_disk(64);
    check_disk(35);
    check_disk(1);
    check_disk(1025);
    check_disk(4096 + 16 * random_int(0, 9) + 15);
    check_disk(4097);
    expect_from_device(16);
}

STEP("wide", "Each load and store moves at least 4 bytes") {
    enum { BYTES = 16384 };
    count_costs();
    check_disk(BYTES);
    expect_wide_accesses(3.5);
    expect_coalesced(1.5);
    expect_lanes_busy(0.7);
    expect_traffic_within(1.5 * 3 * BYTES);
}

enum { LARGE = 1 << 28 };

static void call_large(int bytes) {
    describe("bytes: %d", bytes);
    Argument disk = ON_DEVICE(BLANK(unsigned char, bytes));
    CALL(disk, disk, disk, NUMBER(bytes));
}

static void advise_on_grid(void) {
    if (trace_most("launch", "blocks") * trace_most("launch", "threads") >= LARGE)
        advise("The grid still has a thread for each byte, so most of its threads find no work.");
}

STEP("large", "A large disk keeps the card busy", .needs = "wide") {
    on_failure(advise_on_grid);
    int bytes = sample_full_size(call_large, LARGE);
    if (!bytes) return;
    expect_input_reached(2.0 * bytes);
    expect_worthwhile_blocks(bytes / 4, "4-byte words");
    expect_last_element_reached(call_large, bytes, 2);
}
