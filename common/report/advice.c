#include "report/advice.h"

#include "report/outcome.h"

#include <stdlib.h>
#include <string.h>

enum { BANK_BYTES = 4 };

json_t *advice_new(const char *kind, const json_t *place, const char *format, ...) {
    FORMAT_INTO(message, format);
    json_t *finding =
        json_pack("{ss ss ss sI ss so s[] s[] si ss}", "kind", kind, "severity", "advice", "file",
                  json_text_at(place, "file"), "line", json_integer_at(place, "line"), "source",
                  json_text_at(place, "source"), "message", json_text(message, strlen(message)),
                  "details", "related", "count", 1, "seen_by", backend_name(BACKEND_SIM));
    free(message);
    if (json_object_get(place, "request"))
        json_object_set(finding, "request", json_object_get(place, "request"));
    return finding;
}

/* How a line uses its array. */
typedef struct {
    const char *array, *plural, *verb, *participle;
    bool is_store;
} Use;

static Use use_of(const json_t *line) {
    const char *array = json_text_at(line, "array");
    if (!strcmp(json_text_at(line, "access"), "store"))
        return (Use){array, "stores to", "write", "stored", true};
    return (Use){array, "loads from", "read", "loaded", false};
}

/* A line has either kind of access, so the sum of both is its own. */
#define REQUESTS                                                                                   \
    "load_requests store_requests shared_load_requests shared_store_requests "                     \
    "constant_load_requests"

static const char *per_request(const json_t *line, const char *keys) {
    double requests = costs_at(line, REQUESTS);
    return costs_number(requests > 0 ? costs_at(line, keys) / requests : 0);
}

/* An active lane of a line's worst request. */
typedef struct {
    unsigned number;
    long long offset, bank;
} Lane;

static size_t list_lanes(const json_t *line, Lane lanes[COSTS_WARP_LANES]) {
    const json_t *all = json_object_get(json_object_get(line, "request"), "lanes");
    size_t count = 0;
    for (unsigned number = 0; number < COSTS_WARP_LANES; number++) {
        const json_t *lane = json_array_get(all, number);
        if (json_is_array(lane))
            lanes[count++] = (Lane){number, json_integer_value(json_array_get(lane, 0)),
                                    json_integer_value(json_array_get(lane, 1))};
    }
    return count;
}

/* From the lane before, in bytes. */
static long long distance_to(const Lane *lane) {
    long long distance = (long long)((uint64_t)lane->offset - (uint64_t)lane[-1].offset);
    return distance < -INT64_MAX ? 0 : distance;
}

/* The distance in bytes from one lane to the next, if most of them agree on one; otherwise 0. */
static long long stride_of(const json_t *line) {
    Lane lanes[COSTS_WARP_LANES];
    size_t count = list_lanes(line, lanes);
    for (size_t i = 1; i < count; i++) {
        size_t alike = 0, moves = 0;
        for (size_t j = 1; j < count; j++) {
            alike += distance_to(&lanes[j]) == distance_to(&lanes[i]);
            moves += distance_to(&lanes[j]) != 0;
        }
        if (distance_to(&lanes[i]) && 2 * alike > moves) return llabs(distance_to(&lanes[i]));
    }
    return 0;
}

static bool is_split(const json_t *line) {
    return json_is_true(json_object_get(json_object_get(line, "request"), "is_split"));
}

bool advice_sees_pattern(const json_t *line) {
    return is_split(line) || stride_of(line);
}

/* A stride need not lie between neighbours: threads may share an element, or be idle. */
static const char *who_is_apart(const json_t *line, long long stride) {
    Lane lanes[COSTS_WARP_LANES];
    size_t count = list_lanes(line, lanes), neighbours = 0;
    for (size_t i = 1; i < count; i++)
        neighbours +=
            lanes[i].number == lanes[i - 1].number + 1 && llabs(distance_to(&lanes[i])) == stride;
    return stride && 2 * neighbours >= count ? "Neighbouring threads" : "The threads of a warp";
}

/* "Neighbouring threads write elements 256 apart." An array of bytes may be used as another type,
 * so its elements are named only if they are moved singly. */
static void describe_stride(json_t *finding, const json_t *line) {
    const json_t *request = json_object_get(line, "request");
    long long stride = stride_of(line), element = json_integer_at(request, "element");
    long long size = json_integer_at(request, "size");
    bool is_typed = element > 1 || element == size;
    const char *who = who_is_apart(line, stride), *verb = use_of(line).verb;
    if (is_split(line))
        finding_add_detail(finding, "The threads of a warp %s different allocations.", verb);
    else if (!stride)
        finding_add_detail(finding, "%s %s scattered elements.", who, verb);
    else if (stride == size)
        finding_add_detail(finding, "%s %s neighbouring elements, but in %s.", who, verb,
                           finding_is(finding, "bank-conflicts")
                               ? "separate runs"
                               : "short runs or from an unaligned start");
    else if (stride == element)
        finding_add_detail(finding, "%s each %s %s of a struct of %lld bytes.", who, verb,
                           costs_bytes((double)size), element);
    else if (is_typed && stride % element == 0)
        finding_add_detail(finding, "%s %s elements %lld apart.", who, verb, stride / element);
    else
        finding_add_detail(finding, "%s %s addresses %lld bytes apart.", who, verb, stride);
}

/* Wide accesses are served a half or a quarter of a warp at a time, and only lanes of one such part
 * can conflict. Those whose numbers differ only in low bits are in the same part. */
static void describe_conflict(json_t *finding, const json_t *line) {
    Lane lanes[COSTS_WARP_LANES];
    const Lane *end = lanes + list_lanes(line, lanes), *first = NULL, *second = NULL;
    for (const Lane *a = lanes; a < end; a++) {
        for (const Lane *b = a + 1; b < end; b++) {
            if (a->bank != b->bank || a->offset / BANK_BYTES == b->offset / BANK_BYTES) continue;
            if (first && (a->number ^ b->number) >= (first->number ^ second->number)) continue;
            first = a;
            second = b;
        }
    }
    if (first && !is_split(line))
        finding_add_detail(finding,
                           "Lanes %u and %u of one warp want words %lld and %lld. Both are in bank "
                           "%lld, so they must take turns.",
                           first->number, second->number, first->offset / BANK_BYTES,
                           second->offset / BANK_BYTES, first->bank);
}

/* transpose.cu:6: advice: stores to b are not coalesced: 32 sectors a request, where 4 would do
 *   Neighbouring threads write elements 256 apart. */
json_t *advice_on_coalescing(Culprit culprit) {
    const json_t *line = culprit.line;
    Use use = use_of(line);
    json_t *finding = advice_new(
        "coalescing", line, "%s %s are not coalesced: %s sectors a request, where %s would do",
        use.plural, use.array, per_request(line, "load_sectors store_sectors"),
        per_request(line, "fewest_load_sectors fewest_store_sectors"));
    describe_stride(finding, line);
    return finding;
}

/* tiles.cu:9: advice: loads from tile have bank conflicts: 32 wavefronts a request, where 1 ...
 *   Neighbouring threads read elements 32 apart.
 *   Shared memory has 32 banks, and its 4-byte word number w is in bank w % 32.
 *   Lanes 0 and 1 of one warp want words 0 and 32. Both are in bank 0, so they must take turns. */
json_t *advice_on_bank_conflicts(Culprit culprit) {
    const json_t *line = culprit.line;
    Use use = use_of(line);
    json_t *finding = advice_new(
        "bank-conflicts", line,
        "%s %s have bank conflicts: %s wavefronts a request, where %s would do", use.plural,
        use.array, per_request(line, "shared_load_wavefronts shared_store_wavefronts"),
        per_request(line, "fewest_shared_load_wavefronts fewest_shared_store_wavefronts"));
    describe_stride(finding, line);
    finding_add_detail(
        finding, "Shared memory has 32 banks, and its 4-byte word number w is in bank w %% 32.");
    describe_conflict(finding, line);
    return finding;
}

json_t *advice_on_constant_loads(Culprit culprit) {
    const json_t *line = culprit.line;
    json_t *finding = advice_new("constant-memory", line,
                                 "loads from %s take %s passes a request, where 1 would do",
                                 use_of(line).array, per_request(line, "constant_load_passes"));
    finding_add_detail(finding, "Constant memory serves one address at a time, and the threads of "
                                "a warp read different ones.");
    return finding;
}

json_t *advice_on_repeats(Culprit culprit) {
    Use use = use_of(culprit.line);
    double all =
        costs_of_array(culprit.kernel, use.array, use.is_store ? "store_bytes" : "load_bytes");
    double distinct = costs_of_array(culprit.kernel, use.array,
                                     use.is_store ? "distinct_store_bytes" : "distinct_load_bytes");
    double launches = costs_at(culprit.kernel, "launches");
    const char *kernel = json_text_at(culprit.kernel, "kernel");
    if (all < 1.5 * distinct || distinct <= 0)
        return advice_new("reuse", culprit.line, "%s of %s are %s by %s launch%s of %s",
                          costs_bytes(all), use.array, use.participle, costs_number(launches),
                          launches == 1 ? "" : "es", kernel);
    json_t *finding = advice_new("reuse", culprit.line, "each element of %s is %s %s times",
                                 use.array, use.participle, costs_number(all / distinct));
    finding_add_detail(finding,
                       use.is_store ? "%s stores %s to global memory, and only the last %s remain."
                                    : "%s loads %s from global memory, to use %s.",
                       kernel, costs_bytes(all), costs_bytes(distinct));
    return finding;
}

json_t *advice_on_narrow_accesses(Culprit culprit) {
    const json_t *line = culprit.line;
    Use use = use_of(line);
    double lanes = costs_at(line, "loads stores"), bytes = costs_at(line, "load_bytes store_bytes");
    json_t *finding = advice_new("narrow-accesses", line, "each thread %ss %s only %s at a time",
                                 use.verb, use.array, costs_bytes(lanes > 0 ? bytes / lanes : 0));
    finding_add_detail(finding, "A warp's request moves %s bytes here, and can move 512.",
                       per_request(line, "load_bytes store_bytes"));
    return finding;
}

double advice_hottest(Culprit culprit) {
    return costs_of_array(culprit.kernel, json_text_at(culprit.line, "array"), "hottest_address");
}

json_t *advice_on_contention(Culprit culprit) {
    const char *array = json_text_at(culprit.line, "array");
    json_t *finding = advice_new("contention", culprit.line,
                                 "%s atomics go to %s, and up to %s of them to one address",
                                 costs_number(costs_of_array(culprit.kernel, array, "atomics")),
                                 array, costs_number(advice_hottest(culprit)));
    finding_add_detail(finding,
                       "Atomics at one address of global memory are done one after another.");
    return finding;
}

json_t *advice_on_idle_lanes(const json_t *kernel) {
    double threads = costs_at(kernel, "threads"),
           busy = costs_lanes_busy(kernel) * COSTS_WARP_LANES;
    double warps = costs_warps_of_block(kernel);
    const json_t *branch = costs_worst_line(kernel, "idle_lane_steps", "").line;
    const char *name = json_text_at(kernel, "kernel");
    if (!branch || COSTS_WARP_LANES - threads / warps > threads / warps - busy) {
        json_t *finding = advice_new(
            "small-blocks", kernel, "blocks of %s thread%s use %s of a warp's 32 lanes",
            costs_number(threads), plural((size_t)threads), costs_number(threads / warps));
        finding_add_detail(
            finding, "A GPU runs %s in warps of 32 threads, and a warp never spans two blocks.",
            name);
        return finding;
    }
    json_t *finding = advice_new("divergence", branch,
                                 "the threads of a warp part at this branch, and leave lanes idle");
    finding_add_detail(finding,
                       "It parts a warp %s times, and the warp then runs each side in turn.",
                       costs_number(costs_at(branch, "divergent_branches")));
    finding_add_detail(
        finding, "In %s, %s of 32 lanes are active on average, and %s in a load or store.", name,
        costs_number(busy),
        per_request(kernel, "loads stores shared_loads shared_stores constant_loads"));
    return finding;
}

json_t *advice_on_few_threads(const json_t *kernel) {
    double threads = costs_at(kernel, "working_threads"), launches = costs_at(kernel, "launches");
    json_t *finding =
        advice_new("occupancy", kernel, "%s has too few threads at work to fill a card: %s",
                   json_text_at(kernel, "kernel"), costs_number(threads / launches));
    finding_add_detail(
        finding,
        "Each uses global memory %s times, one after another. A large card holds over 200000 "
        "threads at once.",
        costs_number(threads > 0 ? costs_at(kernel, "loads stores atomics") / threads : 0));
    return finding;
}

json_t *advice_on_copies(const json_t *line) {
    double copies = costs_at(line, "copies"), bytes = costs_at(line, "bytes");
    bool uploads = !strcmp(json_text_at(line, "direction"), "upload");
    json_t *finding =
        advice_new("transfers", line, "this line makes %s cop%s of %s over the bus, %s %s",
                   costs_number(copies), copies == 1 ? "y" : "ies",
                   costs_bytes(copies > 0 ? bytes / copies : 0), uploads ? "to" : "from",
                   json_text_at(line, "array"));
    if (2 * costs_at(line, "round_trips") >= copies)
        finding_add_detail(finding,
                           "It sends back to the device what has just been copied from there.");
    finding_add_detail(finding,
                       "Each copy has a fixed cost, and the bus between host and device is "
                       "far slower than the card's own memory.");
    return finding;
}

json_t *advice_on_overlap(const json_t *line) {
    json_t *finding = advice_new(
        "overlap", line, "%s are copied here while no kernel can run, so nothing can overlap",
        costs_bytes(costs_at(line, "serial_bytes")));
    if (!json_is_true(json_object_get(line, "pinned")))
        finding_add_detail(finding, "The host's memory is pageable. Only a copy with pinned memory "
                                    "can run beside a kernel.");
    else
        finding_add_detail(finding,
                           "Every kernel must finish before these copies or wait for them, "
                           "because of its stream or because the host waits.");
    return finding;
}
