#include "../full_size.h"

enum { MEMBERS = 8, PRICE = 1, ROOMS = 5 };

/* The numbers are small, so that many homes have just the price or the rooms that a buyer names. */
static void check_matches(int homes, int buyers) {
    describe("homes: %d, buyers: %d", homes, buyers);
    size_t n = (size_t)buyers, cells = (size_t)homes * MEMBERS;
    int *table = random_ints(cells, 1, 6), *budgets = random_ints(n, 3, 6),
        *needs = random_ints(n, 1, 4);
    int *matches = NEW(int, n), *wanted = NEW(int, n);
    for (int i = 0; i < homes; i++) table[i * MEMBERS + PRICE] += 900000;
    for (int b = 0; b < buyers; b++) {
        budgets[b] += 900000;
        for (const int *home = table; home < table + cells; home += MEMBERS)
            wanted[b] += home[PRICE] <= budgets[b] && home[ROOMS] >= needs[b];
    }

    CALL(ON_DEVICE(IN(table, cells)), NUMBER(homes), ON_DEVICE(IN(budgets, n)),
         ON_DEVICE(IN(needs, n)), ON_DEVICE(OUT(matches, n)), NUMBER(buyers));
    EXPECT_ARRAY("d_matches", matches, wanted, VECTOR(n), 0);
}

STEP("right", "Right on all sizes") {
    check_matches(40, 3);
    check_matches(1, 1);
    check_matches(257, 9);
    check_matches(random_int(1030, 1200), 2);
    expect_from_device(16);
}

static void advise_on_records(void) {
    if (cost("load_sectors") > 2 * cost("fewest_load_sectors"))
        advise("The loads fetch %.1f times as many sectors as their bytes would fill.",
               cost("load_sectors") / cost("fewest_load_sectors"));
}

/* One pass over the whole records is allowed for. It is the searches that must be lean. */
STEP("lean", "The searches fetch only what they compare") {
    enum { HOMES = 1024, BUYERS = 32 };
    count_costs();
    on_failure(advise_on_records);
    check_matches(HOMES, BUYERS);
    expect_traffic_within(3.2 * BUYERS * HOMES * 2 * sizeof(int));
    expect_bus_within(64 * BUYERS, 4);
    expect_threads(512);
}

static void call_large(int homes, int buyers) {
    describe("homes: %d, buyers: %d", homes, buyers);
    Argument column = ON_DEVICE(BLANK(int, buyers));
    CALL(ON_DEVICE(BLANK(int, homes *MEMBERS)), NUMBER(homes), column, column, column,
         NUMBER(buyers));
}

/* A thread for each home loads little, but may make an atomic for each buyer in place of that. */
STEP("large", "Many homes and buyers keep the card busy", .needs = "lean") {
    enum { HOMES = 32768, BUYERS = 32, PAIRS_FOR_EACH_ATOMIC = 96 };
    launch_only();
    call_large(1 << 20, 4096);
    expect_card_filled();
    if (!judging_in_simulator()) return;

    run_in_full();
    run_first_blocks_only();
    tolerate("uninitialized");
    count_costs();
    call_large(HOMES, BUYERS);
    expect_of_line("atomics", in_all_blocks("atomics") * PAIRS_FOR_EACH_ATOMIC <= HOMES * BUYERS,
                   "the searches make %.0f atomics on global memory, which queue at the buyers' "
                   "counts; this step allows %d",
                   in_all_blocks("atomics"), HOMES * BUYERS / PAIRS_FOR_EACH_ATOMIC);
}
