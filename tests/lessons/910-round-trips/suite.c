#include "../large_grid.h"

enum { BARE, TREE, FIRE, ASH };

static const int *a_minute_later(const int *now, int rows, int cols) {
    int *next = NEW(int, (size_t)rows *(size_t)cols);
    for (int i = 0; i < rows * cols; i++) {
        int row = i / cols, col = i % cols;
        bool near_fire =
            (col > 0 && now[i - 1] == FIRE) || (col < cols - 1 && now[i + 1] == FIRE) ||
            (row > 0 && now[i - cols] == FIRE) || (row < rows - 1 && now[i + cols] == FIRE);
        next[i] = now[i];
        if (now[i] == FIRE) next[i] = ASH;
        if (now[i] == TREE && near_fire) next[i] = FIRE;
    }
    return next;
}

/* A thick forest, with fires in two corners and at random. */
static void check_fire(int rows, int cols, int minutes) {
    describe("%d x %d cells, minutes: %d", rows, cols, minutes);
    int cells = rows * cols;
    int *map = NEW(int, (size_t)cells), *start = NEW(int, (size_t)cells);
    for (int i = 0; i < cells; i++) {
        bool lit = i == 0 || i == cells - 1 || random_int(0, 20 * minutes + 5) == 0;
        int unlit = random_int(0, 9) ? TREE : BARE;
        map[i] = start[i] = lit ? FIRE : unlit;
    }
    const int *wanted = start;
    for (int minute = 0; minute < minutes; minute++) wanted = a_minute_later(wanted, rows, cols);

    CALL(INOUT(map, cells), NUMBER(rows), NUMBER(cols), NUMBER(minutes));
    EXPECT_ARRAY("map", map, wanted, ROW_MAJOR(rows, cols, cols), 0);
}

STEP("right", "Right on all sizes, for any number of minutes") {
    check_fire(6, 12, 2);
    check_fire(4, 5, 0);
    check_fire(1, 1, 1);
    check_fire(33, 9, 1);
    check_fire(9, random_int(33, 40), 3);
    expect_from_device(16);
}

STEP("bus", "The map crosses the bus once each way") {
    enum { ROWS = 16, COLS = 64, MINUTES = 12, BYTES = ROWS * COLS * sizeof(int) };
    count_costs();
    check_fire(ROWS, COLS, MINUTES);
    expect_bus_within(3.2 * BYTES, 2 * MINUTES + 4);
    size_t allocations = trace_count("cudaMalloc* cudaHostAlloc");
    expect_of_entry(trace_largest("cudaMalloc* cudaHostAlloc", "amount"), allocations < MINUTES,
                    "%d minutes take %zu allocations, each of which costs more than a kernel",
                    MINUTES, allocations);
    expect_of_entry(
        trace_largest("cudaMallocHost cudaHostAlloc cudaHostRegister", "amount"),
        trace_sum("cudaMalloc cudaMallocPitch cudaMallocManaged cudaMallocAsync", "amount") >=
            2 * ROWS * COLS,
        "the kernels' maps are in the host's memory, so their loads and stores cross the bus");
}

STEP("large", "A large map keeps the card busy", .needs = "bus") {
    enum { SIDE = 2048, CELLS = SIDE * SIDE };
    describe("%d x %d cells, minutes: 2", SIDE, SIDE);
    launch_only();
    CALL(BLANK(int, CELLS), NUMBER(SIDE), NUMBER(SIDE), NUMBER(2));
    expect_card_filled();
}
