#include "runner/judge/costs.h"

#include "report/advice.h"
#include "runner/judge/judge.h"
#include "runner/judge/suite.h"
#include "runner/locate.h"

#include <stdlib.h>
#include <string.h>

#define TRAFFIC "load_sectors store_sectors atomic_sectors"
#define WAVEFRONTS "shared_load_wavefronts shared_store_wavefronts"
#define FEWEST_WAVEFRONTS "fewest_shared_load_wavefronts fewest_shared_store_wavefronts"

void count_costs(void) {
    if (!judging_in_simulator()) return;
    if (!judge.program.is_profiled) {
        outcome_block(judge.outcome, OBSTACLE_TROUBLE,
                      "count_costs needs a lesson whose \"kind\" is \"speed\" or \"write\"");
        judge_fail(NULL);
    }
    judge.plan.profiles = true;
}

/* Whether there is anything to judge. */
static bool is_counted(void) {
    if (!judging_in_simulator() || judge.latest.profile) return judging_in_simulator();
    suite_blame("asks about costs, but has not called count_costs before its CALL");
}

static const json_t *list_of(const char *key) {
    return json_object_get(judge.latest.profile, key);
}

double cost(const char *keys) {
    return is_counted() ? costs_sum(list_of("launches"), keys) : 0;
}

/* These last until the next call of the same function. */
static const json_t *kernels(void) {
    static json_t *kept;
    json_decref(kept);
    return kept = costs_by_kernel(judge.latest.profile);
}

static const json_t *copying_line(const char *keys) {
    static json_t *kept;
    json_decref(kept);
    kept = costs_copies_by_line(judge.latest.profile);
    return costs_largest(kept, keys);
}

static Culprit worst_line(const char *keys, const char *fewest) {
    return costs_worst_line_of_all(kernels(), keys, fewest);
}

/* With no line of its own, the advice gets that of the function. */
_Noreturn static void fail_on(json_t *advice) {
    json_object_set(advice, "topic", json_object_get(advice, "kind"));
    json_t *failure = judge_finding("cost", "%s", json_text_at(advice, "message"));
    json_object_del(advice, "kind");
    json_object_del(advice, "severity");
    json_object_del(advice, "seen_by");
    if (!json_integer_at(advice, "line")) {
        json_object_del(advice, "file");
        json_object_del(advice, "line");
        json_object_del(advice, "source");
    }
    json_object_update_new(failure, advice);
    judge_fail(failure);
}

/* Turns advice into the failure, with a last line on what is allowed. */
PRINTF_LIKE(2) _Noreturn static void fail_with(json_t *advice, const char *format, ...) {
    FORMAT_INTO(limit, format);
    finding_add_detail(advice, "%s", limit);
    free(limit);
    fail_on(advice);
}

static void expect_ratio(const char *keys, const char *fewest, double ratio, const char *what,
                         json_t *(*word)(Culprit)) {
    if (cost(keys) <= ratio * cost(fewest)) return;
    fail_with(word(worst_line(keys, fewest)),
              "In all, %s are %s times the fewest possible, and this step allows %g times.", what,
              costs_number(cost(keys) / cost(fewest)), ratio);
}

void expect_coalesced(double ratio) {
    expect_ratio("load_sectors", "fewest_load_sectors", ratio, "the loads' sectors",
                 advice_on_coalescing);
    expect_ratio("store_sectors", "fewest_store_sectors", ratio, "the stores' sectors",
                 advice_on_coalescing);
}

void expect_no_bank_conflicts(double ratio) {
    expect_ratio(WAVEFRONTS, FEWEST_WAVEFRONTS, ratio, "the wavefronts", advice_on_bank_conflicts);
}

static double idle_steps(const json_t *kernel) {
    return costs_at(kernel, "warp_steps") * (1 - costs_lanes_busy(kernel));
}

void expect_lanes_busy(double share) {
    if (cost("lane_steps") >= share * COSTS_WARP_LANES * cost("warp_steps")) return;
    const json_t *all = kernels(), *worst = json_array_get(all, 0), *kernel = NULL;
    size_t i = 0;
    json_array_foreach(all, i, kernel) {
        if (idle_steps(kernel) > idle_steps(worst)) worst = kernel;
    }
    fail_with(advice_on_idle_lanes(worst), "This step needs %s active lanes, on average.",
              costs_number(share * COSTS_WARP_LANES));
}

static void expect_bytes_within(const char *key, double bytes, const char *participle) {
    if (cost(key) > bytes)
        fail_with(advice_on_repeats(worst_line(key, "")),
                  "In all, %s are %s, and this step allows %s.", costs_bytes(cost(key)), participle,
                  costs_bytes(bytes));
}

void expect_loads_within(double bytes) {
    expect_bytes_within("load_bytes", bytes, "loaded");
}

void expect_stores_within(double bytes) {
    expect_bytes_within("store_bytes", bytes, "stored");
}

static double traffic_of_transfer(const json_t *transfer) {
    const char *direction = json_text_at(transfer, "direction");
    double passes = !strcmp(direction, "within-device") ? 2 : !strcmp(direction, "memset");
    return passes * costs_at(transfer, "bytes");
}

void expect_traffic_within(double bytes) {
    if (!is_counted()) return;
    const json_t *worst = worst_line(TRAFFIC, "").line, *transfer = NULL;
    double traffic = COSTS_SECTOR_BYTES * cost(TRAFFIC);
    double most = COSTS_SECTOR_BYTES * costs_at(worst, TRAFFIC);
    size_t i = 0;
    json_array_foreach(list_of("transfers"), i, transfer) {
        double own = traffic_of_transfer(transfer);
        traffic += own;
        if (own <= most) continue;
        most = own;
        worst = transfer;
    }
    if (traffic <= bytes) return;
    json_t *advice =
        advice_new("reuse", worst, "the traffic with global memory is %s", costs_bytes(traffic));
    finding_add_detail(advice,
                       "The largest part is this line's use of %s, with %s in whole sectors.",
                       json_text_at(worst, "array"), costs_bytes(most));
    fail_with(advice, "This step allows %s.", costs_bytes(bytes));
}

void expect_atomics_within(double count) {
    if (cost("atomics") > count)
        fail_with(advice_on_contention(worst_line("atomics", "")),
                  "In all there are %s atomics on global memory, and this step allows %.0f.",
                  costs_number(cost("atomics")), count);
}

void expect_contention_within(double count) {
    if (!is_counted()) return;
    const json_t *kernel = costs_largest(kernels(), "hottest_address"), *line = NULL;
    Culprit worst = {kernel, NULL};
    size_t i = 0;
    json_array_foreach(json_object_get(kernel, "lines"), i, line) {
        if (costs_at(line, "atomics") > costs_at(worst.line, "atomics") &&
            advice_hottest((Culprit){kernel, line}) >= costs_at(kernel, "hottest_address"))
            worst.line = line;
    }
    if (costs_at(kernel, "hottest_address") > count)
        fail_with(advice_on_contention(worst), "This step allows %.0f at one address.", count);
}

static void expect_width(const char *lanes, const char *moved, double bytes) {
    if (cost(moved) < bytes * cost(lanes))
        fail_with(advice_on_narrow_accesses(worst_line(lanes, "")),
                  "This step needs a lane to move %s at a time, on average.", costs_bytes(bytes));
}

void expect_wide_accesses(double bytes) {
    expect_width("loads", "load_bytes", bytes);
    expect_width("stores", "store_bytes", bytes);
}

void expect_threads(double count) {
    if (!is_counted()) return;
    const json_t *kernel = costs_largest(kernels(), "loads stores atomics");
    if (costs_at(kernel, "working_threads") < count * costs_at(kernel, "launches"))
        fail_with(advice_on_few_threads(kernel), "For this input, this step needs %.0f threads.",
                  count);
}

void expect_no_chain(void) {
    if (!is_counted()) return;
    const json_t *launch = NULL;
    size_t i = 0;
    json_array_foreach(list_of("launches"), i, launch) {
        double chained = costs_at(launch, "chain_links") + 1, blocks = costs_at(launch, "blocks");
        if (chained < 3 || chained <= blocks / 2) continue;
        json_t *advice = advice_new("cost", costs_worst_line(launch, "chain_links", "").line,
                                    "%.0f of the %.0f blocks of %s must finish one after another",
                                    chained, blocks, json_text_at(launch, "kernel"));
        finding_add_detail(advice,
                           "On this line each block waits for another, and only afterwards "
                           "stores what the next is waiting for. So most of the card idles.");
        fail_with(advice, "Let each block announce its own total before it waits, or work out the "
                          "totals in an earlier launch.");
    }
}

void expect_launches_within(double count) {
    if (!is_counted()) return;
    double launches = (double)json_array_size(list_of("launches")) +
                      costs_at(judge.latest.profile, "launches_left_out");
    if (launches <= count) return;
    json_t *advice = advice_new("transfers", costs_largest(kernels(), "launches"),
                                "the function makes %s launches", costs_number(launches));
    finding_add_detail(advice, "Each has a fixed cost, and can hand its results to the next only "
                               "through global memory.");
    fail_with(advice, "This step allows %.0f.", count);
}

void expect_bus_within(double bytes, double copies) {
    if (!is_counted()) return;
    BusUse use = costs_on_bus(list_of("transfers"), NULL);
    if (use.bytes > bytes)
        fail_with(advice_on_copies(copying_line("bytes")),
                  "In all, %s cross the bus, and this step allows %s.", costs_bytes(use.bytes),
                  costs_bytes(bytes));
    if (use.copies > copies)
        fail_with(advice_on_copies(copying_line("copies")),
                  "In all, %.0f copies cross the bus, and this step allows %.0f.", use.copies,
                  copies);
}

void expect_overlap(double share) {
    if (!is_counted()) return;
    BusUse use = costs_on_bus(list_of("transfers"), NULL);
    if (use.overlapping_bytes < share * use.bytes)
        fail_with(
            advice_on_overlap(copying_line("serial_bytes")),
            "Of all that crosses the bus, %.0f%% can overlap a kernel, and this step needs %.0f%%.",
            100 * use.overlapping_bytes / use.bytes, 100 * share);
}

void expect_cost_within(const char *keys, double most, const char *what) {
    if (!is_counted() || cost(keys) <= most) return;
    const json_t *place = worst_line(keys, "").line;
    fail_with(advice_new("cost", place ? place : costs_largest(kernels(), keys),
                         "the kernels make %s %s", costs_number(cost(keys)), what),
              "This step allows %.0f.", most);
}

/* Takes over `message`. */
_Noreturn static void fail_at(const json_t *place, char *message) {
    json_t *advice = advice_new("cost", place, "%s", message);
    free(message);
    fail_on(advice);
}

void expect_of_line(const char *keys, bool condition, const char *format, ...) {
    if (condition) return;
    FORMAT_INTO(message, format);
    fail_at(worst_line(keys, "").line, message);
}

void expect_of_entry(size_t entry, bool condition, const char *format, ...) {
    if (condition) return;
    FORMAT_INTO(message, format);
    json_t *call = json_array_get(judge.latest.trace, entry);
    locate_profile(&judge.program, call);
    fail_at(call, message);
}

size_t trace_largest(const char *names, const char *key) {
    size_t none = trace_length(), largest = none;
    for (size_t i = 0; i < none; i++)
        if (trace_is(i, names) && trace_value(i, key) >= trace_value(largest, key)) largest = i;
    return largest;
}
