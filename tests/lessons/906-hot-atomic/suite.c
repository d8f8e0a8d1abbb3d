#include "../full_size.h"

enum { LARGE = 1 << 26, CELLS_FOR_EACH_ATOMIC = 128, LONGEST_LOOP = 4096 };

static void check_total(int cells) {
    describe("cells: %d", cells);
    float *litres = random_floats((size_t)cells, 0.5, 20);
    double total = 1e6, wanted = 0;
    for (int i = 0; i < cells; i++) wanted += (double)litres[i];

    CALL(ON_DEVICE(IN(litres, cells)), ON_DEVICE(INOUT(&total, 1)), NUMBER(cells));
    expect_number("the total", total, wanted, 1e-6);
}

static void call_large(int cells) {
    describe("cells: %d", cells);
    CALL(ON_DEVICE(BLANK(float, cells)), ON_DEVICE(BLANK(double, 1)), NUMBER(cells));
}

STEP("right", "Right on all sizes") {
    check_total(300);
    check_total(1);
    check_total(33);
    check_total(4097);
    check_total(random_int(4100, 4300));
    expect_from_device(16);
}

STEP("large", "A large map keeps the card busy") {
    launch_only();
    call_large(LARGE);
    expect_grid_of(32768, 32);
}

/* A fixed grid makes as many atomics for a small map as for a large one, so this takes a large one.
 */
STEP("few-atomics", "Few threads queue at one address", .needs = "large") {
    if (!judging_in_simulator()) return;
    launch_only();
    call_large(LARGE);
    int cells = LARGE / card_scale();

    run_in_full();
    count_costs();
    run_first_blocks_only();
    skip_transfers();
    tolerate("uninitialized");
    call_large(cells);
    expect_input_reached(1.0 * cells * sizeof(float));
    double queued = in_all_blocks("hottest_address"), shared = in_all_blocks("shared_atomics");
    expect_of_line(
        "atomics", queued * CELLS_FOR_EACH_ATOMIC <= cells,
        "the blocks make %.0f atomics at one address, which take turns; this step allows "
        "one for every %d cells, or %d",
        queued, CELLS_FOR_EACH_ATOMIC, cells / CELLS_FOR_EACH_ATOMIC);
    expect_of_line("shared_atomics", shared <= cells / 16.0,
                   "the queue has moved to shared memory, where the blocks make %.0f atomics; this "
                   "step allows %d",
                   shared, cells / 16);
    expect_of_line("atomics", in_all_blocks("atomics") <= cells / 16.0,
                   "the blocks make %.0f atomics on global memory; this step allows %d",
                   in_all_blocks("atomics"), cells / 16);
    expect_of_entry(
        trace_largest("launch", "busiest"), trace_most("launch", "busiest") <= LONGEST_LOOP,
        "one thread uses global memory %lld times, one after another; this step allows %d",
        trace_most("launch", "busiest"), LONGEST_LOOP);
    if (cost("load_sectors") > 2 * cost("fewest_load_sectors")) expect_coalesced(2);
    expect_last_element_reached(call_large, cells, sizeof(float));
}
