#include "../full_size.h"

static void check_totals(int meters, int hours) {
    describe("meters: %d, hours: %d", meters, hours);
    size_t n = (size_t)meters, cells = n * (size_t)hours;
    int *readings = random_ints(cells, 1, 3000), *totals = NEW(int, n), *wanted = NEW(int, n);
    for (int i = 0; i < meters * hours; i++) wanted[i / hours] += readings[i];

    CALL(ON_DEVICE(IN(readings, cells)), ON_DEVICE(OUT(totals, n)), NUMBER(meters), NUMBER(hours));
    EXPECT_ARRAY("d_totals", totals, wanted, VECTOR(n), 0);
}

STEP("right", "Right on all sizes") {
    check_totals(3, 40);
    check_totals(1, 1);
    check_totals(9, 31);
    check_totals(2, 1025);
    check_totals(random_int(33, 40), 65);
    expect_from_device(8);
}

/* A request of a few lanes has the fewest sectors possible, and may still use little of them. */
static void advise_on_sectors(void) {
    double used = cost("load_bytes") / (32 * cost("load_sectors"));
    if (used < 0.7)
        advise("The loads use only %.0f%% of the bytes in the sectors that they fetch. How many "
               "lanes of a warp read neighbouring hours at once?",
               100 * used);
}

/* The totals are so few that it does not matter how they are stored. */
STEP("coalesced", "The readings are loaded once, and coalesced") {
    enum { METERS = 32, HOURS = 1024, READINGS = METERS * HOURS };
    count_costs();
    on_failure(advise_on_sectors);
    check_totals(METERS, HOURS);
    if (cost("load_sectors") > 1.4 * cost("fewest_load_sectors")) expect_coalesced(1.4);
    expect_atomics_within(READINGS / 4.0);
    expect_traffic_within(1.5 * READINGS * sizeof(int));
    expect_cost_within("shared_atomics", READINGS / 4.0, "atomics on shared memory");
}

enum { MANY_HOURS = 2048, MOST_METERS = 100000 };

static void call_large(int meters) {
    describe("meters: %d, hours: %d", meters, MANY_HOURS);
    CALL(ON_DEVICE(BLANK(int, meters *MANY_HOURS)), ON_DEVICE(BLANK(int, meters)), NUMBER(meters),
         NUMBER(MANY_HOURS));
}

STEP("large", "A large table keeps the card busy", .needs = "coalesced") {
    int meters = sample_full_size(call_large, 16384);
    if (!meters) return;
    expect_input_reached(1.0 * meters * MANY_HOURS * sizeof(int));
    expect_work_per_thread(1.0 * meters * MANY_HOURS, 2, "readings");

    launch_only();
    call_large(MOST_METERS);
    /* A grid of long blocks has shown its loop above. */
    if (trace_most("launch", "blocks") < MOST_METERS / 32) return;
    run_first_blocks_only();
    double bytes = 1.0 * MOST_METERS * MANY_HOURS * sizeof(int);
    call_large(MOST_METERS);
    if (in_all_blocks("load_bytes") >= bytes) return;
    use_unusual_card(); /* the last block may take more rows than the first */
    call_large(MOST_METERS);
    expect_input_reached(bytes);
}
