#include "../full_size.h"

static void check_product(int m, int n, int k) {
    describe("m = %d, n = %d, k = %d", m, n, k);
    float *a = random_floats((size_t)m * (size_t)k, 0, 5),
          *b = random_floats((size_t)k * (size_t)n, 1, 9);
    float *c = NEW(float, (size_t)m *(size_t)n), *wanted = NEW(float, (size_t)m *(size_t)n);
    for (int row = 0; row < m; row++)
        for (int i = 0; i < k; i++)
            for (int col = 0; col < n; col++)
                wanted[row * n + col] += a[row * k + i] * b[i * n + col];

    CALL(ON_DEVICE(IN(a, m * k)), ON_DEVICE(IN(b, k * n)), ON_DEVICE(OUT(c, m * n)), NUMBER(m),
         NUMBER(n), NUMBER(k));
    EXPECT_ARRAY("c", c, wanted, ROW_MAJOR(m, n, n), 1e-5);
}

STEP("square", "Right for 32 x 32 matrices") {
    check_product(32, 32, 32);
    expect_own_kernels(1);
}

STEP("any-shape", "Right for any shape", .weight = 2) {
    check_product(2, 5, 3);
    check_product(1, 130, 1);
    check_product(67, 2, 5);
    check_product(19, 35, random_int(65, 71));
    expect_own_kernels(8);
}

/* Budgets are for each multiply-add: a kernel that seldom loads can afford to load badly. The depth
 * is no multiple of a tile, so a loop that runs one spare phase at such depths costs no more. */
enum { LARGE = 2048, DEPTH = 60, CELLS = LARGE * LARGE, FACTOR = LARGE * DEPTH };

static void call_blank(int cells) {
    int m = cells / LARGE;
    describe("m = %d, n = %d, k = %d", m, LARGE, DEPTH);
    Argument factor = ON_DEVICE(BLANK(float, FACTOR));
    CALL(factor, factor, ON_DEVICE(BLANK(float, cells)), NUMBER(m), NUMBER(LARGE), NUMBER(DEPTH));
}

static double for_each_term(const char *key) {
    return in_all_blocks(key) * sample_scale / CELLS / DEPTH;
}

STEP("coalesced", "Loads are coalesced", .needs = "any-shape") {
    int cells = sample_full_size(call_blank, CELLS);
    if (!cells) return;
    expect_output_reached(1.0 * cells * sizeof(float));
    if (32 * (for_each_term("load_sectors") + for_each_term("store_sectors")) > 6)
        expect_coalesced(1.5);
}

STEP("reuse", "Each load serves several sums", .needs = "coalesced", .weight = 2) {
    if (!sample_full_size(call_blank, CELLS)) return;
    double uses = for_each_term("loads") + for_each_term("stores") + for_each_term("atomics");
    expect_of_line("loads stores atomics", uses <= 1.6,
                   "the threads make %.1f loads and stores of global memory for each multiply-add; "
                   "this step allows 1.6",
                   uses);
}

static double passes_for_each_term(void) {
    return 32 *
           (for_each_term("shared_load_wavefronts") + for_each_term("shared_store_wavefronts") +
            for_each_term("shared_atomic_wavefronts"));
}

static void explain_conflicts(void) {
    advise("With these conflicts a warp takes %.2f wavefronts for each multiply-add. At 2.2 or "
           "fewer, this step would pass in spite of them.",
           passes_for_each_term());
}

STEP("banks", "Few passes over shared memory", .needs = "reuse") {
    if (!sample_full_size(call_blank, CELLS)) return;
    double passes = passes_for_each_term();
    on_failure(explain_conflicts);
    /* Padding a narrow tile causes conflicts in the stores alone, which are few beside the loads.
     */
    if (passes > 2.2) expect_no_bank_conflicts(1.05);
    on_failure(NULL);
    expect_of_line("shared_load_wavefronts shared_store_wavefronts shared_atomic_wavefronts",
                   passes <= 2.2,
                   "a warp makes %.1f passes over shared memory for each multiply-add; this step "
                   "allows 2.2",
                   passes);
}
