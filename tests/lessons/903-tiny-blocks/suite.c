#include "../full_size.h"

#include <math.h>

static void check_chill(int points) {
    describe("points: %d", points);
    size_t n = (size_t)points;
    float *celsius = random_floats(n, -40, 10), *wind = random_floats(n, 5, 100);
    float *felt = NEW(float, n), *wanted = NEW(float, n);
    for (size_t i = 0; i < n; i++)
        wanted[i] =
            13.12f + 0.6215f * celsius[i] + (0.3965f * celsius[i] - 11.37f) * powf(wind[i], 0.16f);

    CALL(ON_DEVICE(IN(celsius, n)), ON_DEVICE(IN(wind, n)), ON_DEVICE(OUT(felt, n)),
         NUMBER(points));
    EXPECT_ARRAY("d_felt", felt, wanted, VECTOR(n), 1e-4);
}

STEP("right", "Right on all sizes") {
    check_chill(100);
    check_chill(1);
    check_chill(257);
    check_chill(random_int(1025, 1200));
    check_chill(4097);
    expect_from_device(16);
}

STEP("lanes", "The warps are full") {
    count_costs();
    check_chill(2048);
    expect_lanes_busy(0.7);
    expect_coalesced(1.5);
}

static void call_large(int points) {
    describe("points: %d", points);
    Argument map = ON_DEVICE(BLANK(float, points));
    CALL(map, map, map, NUMBER(points));
}

STEP("large", "A large map keeps the card busy", .needs = "lanes") {
    int points = sample_full_size(call_large, 1 << 26);
    if (!points) return;
    expect_input_reached(2.0 * points * sizeof(float));
    expect_grid_of(100000, FEWEST_BLOCKS);
    expect_worthwhile_blocks(points, "points");
    expect_last_element_reached(call_large, points, 2 * sizeof(float));
}
