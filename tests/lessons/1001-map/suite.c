#include "../full_size.h"

#include <math.h>

static void check_speeds(int count) {
    describe("count = %d", count);
    size_t n = (size_t)count;
    float *east = random_floats(n, -30, 30), *north = random_floats(n, -30, 30);
    east[n / 2] = north[n / 2] = 0; /* a calm */
    float *speed = NEW(float, n), *wanted = NEW(float, n);
    for (size_t i = 0; i < n; i++) wanted[i] = hypotf(east[i], north[i]);

    CALL(ON_DEVICE(IN(east, n)), ON_DEVICE(IN(north, n)), ON_DEVICE(OUT(speed, n)), NUMBER(count));
    EXPECT_ARRAY("speed", speed, wanted, VECTOR(n), 1e-5);
}

STEP("small", "Right for up to 256 points") {
    check_speeds(4);
    check_speeds(256);
    expect_own_kernels(1);
}

STEP("any-size", "Right for any number of points", .weight = 2) {
    check_speeds(1);
    check_speeds(1025);
    check_speeds(4097);
    check_speeds(4 * random_int(2500, 3000) + 3);
    expect_own_kernels(32);
}

enum { LARGE = 1 << 25 };

static void call_blank(int count) {
    describe("count = %d", count);
    Argument array = ON_DEVICE(BLANK(float, count));
    CALL(array, array, array, NUMBER(count));
}

STEP("busy", "A large forecast keeps the card busy", .needs = "any-size") {
    int count = sample_full_size(call_blank, LARGE);
    if (!count) return;
    expect_input_reached(2.0 * count * sizeof(float));
    expect_worthwhile_blocks(count, "points");
    expect_last_element_reached(call_blank, count, 2 * sizeof(float));
}

STEP("one-pass", "One coalesced pass over memory", .needs = "busy") {
    int count = sample_full_size(call_blank, LARGE);
    if (!count) return;
    expect_mostly_coalesced(2.5);
    expect_one_pass(2.0 * count * sizeof(float), 1.0 * count * sizeof(float));
}
