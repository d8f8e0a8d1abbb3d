#include "../full_size.h"

enum { LEVELS = 256 };

static void check_bins(int count, int darkest, int lightest) {
    describe("count = %d, at levels %d to %d", count, darkest, lightest);
    unsigned char *pixels = random_bytes((size_t)count, darkest, lightest);
    int bins[LEVELS], wanted[LEVELS] = {0};
    for (int i = 0; i < count; i++) wanted[pixels[i]]++;

    CALL(ON_DEVICE(IN(pixels, count)), ON_DEVICE(OUT(bins, LEVELS)), NUMBER(count));
    EXPECT_ARRAY("bins", bins, wanted, VECTOR(LEVELS), 0);
}

STEP("small", "Right for up to 256 pixels") {
    check_bins(8, 0, 3);
    check_bins(256, 0, 255);
    expect_own_kernels(1);
}

STEP("any-size", "Right for any number of pixels", .weight = 2) {
    check_bins(1, 255, 255);
    check_bins(1025, 200, 200);
    check_bins(8193, 0, 255);
    check_bins(4 * random_int(4200, 5000) + 3, 0, 255);
    expect_own_kernels(16);
}

enum { LARGE = 1 << 28 };

static int sampled_bins[LEVELS];

/* Its pixels are all 0, so every atomic meets every other. */
static void call_blank(int count) {
    describe("count = %d, all at one level", count);
    CALL(ON_DEVICE(BLANK(unsigned char, count)), ON_DEVICE(OUT(sampled_bins, LEVELS)),
         NUMBER(count));
}

/* A private counter of 8 or 16 bits overflows only in a large picture. If the sampled block has
 * added straight to the bins, and stored nothing else, the first bin holds its pixels. */
static void expect_no_overflow(void) {
    if (trace_count("launch") != 1 || cost("stores") > 0 || sampled_bins[0] < 0) return;
    double pixels = cost("distinct_load_bytes");
    expect_that(2.0 * sampled_bins[0] > pixels, "wrong-result",
                "the first block loads %.0f pixels of level 0, and adds only %d to their bin; is a "
                "counter too narrow?",
                pixels, sampled_bins[0]);
}

static void expect_queue_within(int count, int pixels) {
    double queue = in_all_blocks("hottest_address");
    expect_of_line(
        "atomics", queue * pixels <= count,
        "%.0f atomics queue at one bin in global memory; this step allows %d, which is one "
        "for every %d pixels",
        queue, count / pixels, pixels);
}

STEP("private", "Few atomics meet at one bin", .needs = "any-size", .weight = 2) {
    /* If each bin's threads read the whole image, even one block of a large call takes too long. */
    enum { FEW = 1024 };
    count_costs();
    check_bins(FEW, 0, 255);
    if (cost("reloaded_bytes") > 16 * FEW) expect_loads_within(2 * FEW);

    int count = sample_full_size(call_blank, LARGE);
    if (!count) return;
    expect_input_reached(count);
    expect_no_overflow();
    expect_queue_within(count, 64);
    expect_last_element_reached(call_blank, count, 1);
}

STEP("coarse", "Each block counts many pixels", .needs = "private") {
    int count = sample_full_size(call_blank, LARGE);
    if (!count) return;
    expect_queue_within(count, 8000);
    expect_of_line(
        "atomics", in_all_blocks("atomics") <= count / 30.0,
        "there are %.0f atomics on global memory; this step allows one for every 30 pixels",
        in_all_blocks("atomics"));
    if (in_all_blocks("load_sectors") > 17 * in_all_blocks("fewest_load_sectors"))
        expect_coalesced(17);
    expect_one_pass(count, 0);
    expect_loads_in_flight(250000);
}
