#include "report/advisor.h"

#include "report/advice.h"
#include "report/outcome.h"

#include <stdlib.h>
#include <string.h>

#define SECTORS "load_sectors store_sectors"
#define FEWEST_SECTORS "fewest_load_sectors fewest_store_sectors"
#define WAVEFRONTS "shared_load_wavefronts shared_store_wavefronts"
#define FEWEST_WAVEFRONTS "fewest_shared_load_wavefronts fewest_shared_store_wavefronts"
#define SHARED_REQUESTS "shared_load_requests shared_store_requests"
#define GLOBAL_REQUESTS "load_requests store_requests atomic_requests"

/* Advice is ranked by what is wasted, in sectors or their like. That is only an order: a warp's
 * step counts as one, and a copy as many. */
enum { LEAST_WASTE = 200, WASTE_OF_A_COPY = 2000, BUS_SLOWNESS = 50, WASTE_OF_AN_ATOMIC = 8 };

typedef struct {
    json_t *finding;
    double waste;
} Candidate;

typedef struct {
    Candidate *all;
    size_t count;
} Candidates;

/* Of two that waste the same, the earlier stays first. */
static void propose(Candidates *candidates, json_t *finding, double waste) {
    if (waste < LEAST_WASTE) {
        json_decref(finding);
        return;
    }
    APPEND(candidates->all, candidates->count) = (Candidate){0};
    Candidate *place = candidates->all + candidates->count - 1;
    for (; place > candidates->all && place[-1].waste < waste; place--) *place = place[-1];
    *place = (Candidate){finding, waste};
}

/* The cache serves a thread that reads a few neighbouring elements in turn. Scattered ones, as in a
 * sparse matrix, are usually the data's doing. And the waste must show beside the kernel's
 * arithmetic, and beside the traffic that the whole program `needs`. */
static bool review_coalescing(const json_t *kernel, double needs, Candidates *candidates) {
    Culprit worst = costs_worst_line(kernel, SECTORS, FEWEST_SECTORS);
    double sectors = costs_at(worst.line, SECTORS), fewest = costs_at(worst.line, FEWEST_SECTORS);
    double waste = costs_at(kernel, SECTORS) - costs_at(kernel, FEWEST_SECTORS);
    bool uses_all = costs_at(worst.line, "loads") > 0 &&
                    costs_at(kernel, "distinct_load_bytes") >=
                        0.9 * COSTS_SECTOR_BYTES * costs_at(kernel, "distinct_load_sectors");
    if (sectors < (uses_all ? 5 : 3.5) * fewest || !advice_sees_pattern(worst.line) ||
        waste < costs_at(kernel, FEWEST_SECTORS) || 4 * waste < costs_at(kernel, "warp_steps") ||
        8 * waste < needs)
        return false;
    propose(candidates, advice_on_coalescing(worst), waste);
    return true;
}

/* Conflicts cost little in a kernel that waits for global memory. */
static void review_banks(const json_t *kernel, Candidates *candidates) {
    Culprit worst = costs_worst_line(kernel, WAVEFRONTS, FEWEST_WAVEFRONTS);
    double fewest = costs_at(kernel, FEWEST_WAVEFRONTS);
    double waste = costs_at(kernel, WAVEFRONTS) - fewest;
    if (advice_sees_pattern(worst.line) && waste >= fewest &&
        waste >= 2 * costs_at(kernel, SECTORS))
        propose(candidates, advice_on_bank_conflicts(worst), waste);
}

static void review_constants(const json_t *kernel, Candidates *candidates) {
    Culprit worst = costs_worst_line(kernel, "constant_load_passes", "constant_load_requests");
    double passes = costs_at(worst.line, "constant_load_passes");
    if (worst.line && passes >= 8 * costs_at(worst.line, "constant_load_requests") &&
        passes >= 2 * costs_at(kernel, SECTORS))
        propose(candidates, advice_on_constant_loads(worst), passes);
}

/* Half of the lanes idle over many steps; or most of them, in work on shared memory. */
static void review_lanes(const json_t *kernel, Candidates *candidates) {
    double busy = costs_lanes_busy(kernel), steps = costs_at(kernel, "warp_steps");
    double blocks = costs_at(kernel, "blocks_run"), threads = costs_at(kernel, "threads");
    double shared = costs_at(kernel, SHARED_REQUESTS);
    bool has_small_blocks =
        threads <= COSTS_WARP_LANES / 2.0 && blocks >= 8 * costs_at(kernel, "launches");
    bool diverges = busy <= 0.55 && steps >= 32 * blocks * threads / COSTS_WARP_LANES &&
                    costs_at(kernel, "working_threads") >= blocks * threads * 0.75;
    bool thins_out = shared >= 8 * costs_at(kernel, GLOBAL_REQUESTS) &&
                     costs_at(kernel, "shared_loads shared_stores") < shared * COSTS_WARP_LANES / 3;
    if (has_small_blocks)
        propose(candidates, advice_on_idle_lanes(kernel), 8 * (1 - busy) * steps);
    else if (threads >= COSTS_WARP_LANES && blocks >= 4 && (diverges || thins_out))
        propose(candidates, advice_on_idle_lanes(kernel), (1 - busy) * steps);
}

/* An atomic for nearly every element, with many at each address. */
static void review_atomics(const json_t *kernel, Candidates *candidates) {
    Culprit worst = costs_worst_line(kernel, "atomics", "");
    double atomics = costs_at(worst.line, "atomics");
    double addresses = costs_at(kernel, "distinct_atomic_bytes") / sizeof(int);
    if (worst.line && atomics >= 64 * addresses && 4 * atomics >= costs_at(kernel, "loads") &&
        4 * atomics >= costs_at(kernel, "blocks_run") * costs_at(kernel, "threads") &&
        !costs_at(kernel, "shared_atomics"))
        propose(candidates, advice_on_contention(worst), WASTE_OF_AN_ATOMIC * atomics);
}

/* Caches serve a stencil's few repeats, and a kernel with shared memory has seen to its own. */
static void review_repeats(const json_t *kernel, Candidates *candidates, bool is_coalesced) {
    double footprint = costs_at(kernel, "distinct_load_sectors distinct_store_sectors");
    if (costs_at(kernel, "store_bytes") > 8 * costs_at(kernel, "distinct_store_bytes") &&
        costs_at(kernel, "store_sectors") > 8 * costs_at(kernel, "distinct_store_sectors") &&
        4 * costs_at(kernel, "stores") >= costs_at(kernel, "loads"))
        propose(candidates, advice_on_repeats(costs_worst_line(kernel, "store_bytes", "")),
                2 * costs_at(kernel, "store_sectors"));
    else if (is_coalesced && !costs_at(kernel, SHARED_REQUESTS) &&
             costs_at(kernel, "fewest_load_sectors") > 64 * footprint)
        propose(candidates, advice_on_repeats(costs_worst_line(kernel, "load_sectors", "")),
                costs_at(kernel, "load_sectors") / 3);
}

/* Only where a kernel does nothing but stream through its bytes. */
static void review_widths(const json_t *kernel, Candidates *candidates) {
    double lanes = costs_at(kernel, "loads stores"), requests = costs_at(kernel, GLOBAL_REQUESTS);
    if (costs_at(kernel, "stores") > 0 && costs_at(kernel, "load_bytes store_bytes") == lanes &&
        !costs_at(kernel, "reloaded_bytes atomics shared_atomics " SHARED_REQUESTS) &&
        costs_at(kernel, SECTORS) < 2 * requests && lanes > 24 * requests)
        propose(candidates, advice_on_narrow_accesses(costs_worst_line(kernel, "loads stores", "")),
                requests);
}

/* A small input has few threads too, but then each has little to do. */
static void review_threads(const json_t *kernel, Candidates *candidates) {
    double threads = costs_at(kernel, "working_threads");
    double accesses = costs_at(kernel, "loads stores atomics");
    double at_once = threads / costs_at(kernel, "launches");
    if (threads > 0 && at_once <= 8192 && accesses / threads >= 128 &&
        accesses / threads >= at_once / 4)
        propose(candidates, advice_on_few_threads(kernel), accesses / 2);
}

static void review_copies(const json_t *profile, Candidates *candidates) {
    json_t *lines = costs_copies_by_line(profile);
    double launches = (double)json_array_size(json_object_get(profile, "launches"));
    const json_t *line = NULL;
    size_t i = 0;
    json_array_foreach(lines, i, line) {
        double copies = costs_at(line, "copies"), bytes = costs_at(line, "bytes");
        double waste = copies * WASTE_OF_A_COPY + bytes / COSTS_SECTOR_BYTES * BUS_SLOWNESS;
        bool is_upload = !strcmp(json_text_at(line, "direction"), "upload");
        bool in_rounds = is_upload && copies >= 6 && launches >= copies && bytes / copies >= 1024 &&
                         costs_at(line, "serial_bytes") == bytes;
        bool is_piecemeal = copies >= 32 && copies >= 8 * launches && bytes / copies < 16384;
        if (is_piecemeal || (in_rounds && 2 * costs_at(line, "round_trips") >= copies))
            propose(candidates, advice_on_copies(line), waste);
        else if (in_rounds && costs_at(line, "new_pieces") == copies)
            propose(candidates, advice_on_overlap(line), waste / 2);
    }
    json_decref(lines);
}

/* The instances of a template, or launches with blocks of several sizes, can all draw the same. */
static void add_unless_said(json_t *findings, json_t *finding) {
    bool is_said = false;
    for (size_t i = 0; i < json_array_size(findings); i++)
        is_said |= findings_are_twins(json_array_get(findings, i), finding);
    if (!is_said) json_array_append(findings, finding);
    json_decref(finding);
}

json_t *advisor_review(const json_t *profile) {
    Candidates candidates = {0};
    json_t *kernels = costs_by_kernel(profile), *findings = json_array();
    double needs = costs_sum(kernels, FEWEST_SECTORS);
    const json_t *kernel = NULL;
    size_t i = 0;
    json_array_foreach(kernels, i, kernel) {
        review_repeats(kernel, &candidates, !review_coalescing(kernel, needs, &candidates));
        review_banks(kernel, &candidates);
        review_constants(kernel, &candidates);
        review_lanes(kernel, &candidates);
        review_atomics(kernel, &candidates);
        review_widths(kernel, &candidates);
        review_threads(kernel, &candidates);
    }
    review_copies(profile, &candidates);
    for (i = 0; i < candidates.count; i++) add_unless_said(findings, candidates.all[i].finding);
    free(candidates.all);
    json_decref(kernels);
    return findings;
}
