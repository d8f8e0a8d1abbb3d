#include "sim/observers/costs/summary.h"

#include "basics/json.h"
#include "sim/observers/costs/tally.h"

#include <stdio.h>
#include <string.h>

/* A block begins with a call of its hook, and just before that is the branch that skips it. This
 * is at least such a call's length on any processor, and less than that of both. */
enum { CALL_BYTES = 6 };

static const char *const kind_names[] = {"load", "store", "atomic"};
static const struct {
    const char *name, *prefix, *passes;
} memories[] = {{"global", "", "sectors"},
                {"shared", "shared_", "wavefronts"},
                {"constant", "constant_", "passes"}};

PRINTF_LIKE(3) static void add(json_t *object, uint64_t amount, const char *format, ...) {
    char key[64];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(key, sizeof key, format, arguments);
    va_end(arguments);
    json_object_set_new(object, key,
                        json_integer(json_integer_at(object, key) + (json_int_t)amount));
}

static void raise_to(json_t *object, const char *key, uint64_t least) {
    if ((json_int_t)least > json_integer_at(object, key))
        json_object_set_new(object, key, json_integer((json_int_t)least));
}

static void add_counts(json_t *object, Memory memory, AccessKind kind, Counts counts) {
    const char *prefix = memories[memory].prefix, *name = kind_names[kind];
    add(object, counts.requests, "%s%s_requests", prefix, name);
    add(object, counts.passes, "%s%s_%s", prefix, name, memories[memory].passes);
    add(object, counts.fewest, "fewest_%s%s_%s", prefix, name, memories[memory].passes);
    add(object, counts.bytes, "%s%s_bytes", prefix, name);
    add(object, counts.lanes, "%s%ss", prefix, name);
    if (kind == ATOMIC) add(object, counts.collisions, "colliding_%satomics", prefix);
}

/* For each active lane: its offset in the array, its sector or bank, and its wavefront. */
static json_t *describe_lanes(const Example *example, const Array *array, AccessKind kind) {
    const Request *request = &example->request;
    unsigned wavefronts[WARP_SIZE] = {0};
    bool shared = array->memory == MEMORY_SHARED;
    if (shared) request_wavefronts(request, kind, wavefronts);
    json_t *lanes = json_array();
    for (unsigned lane = 0; lane < WARP_SIZE; lane++) {
        json_int_t offset = (json_int_t)(request->addresses[lane] - example->base);
        json_int_t place = shared ? offset / BANK_BYTES % BANK_COUNT : offset / SECTOR_BYTES;
        json_array_append_new(lanes, request->lanes >> lane & 1
                                         ? json_pack("[I I i]", offset, place, wavefronts[lane])
                                         : json_null());
    }
    return lanes;
}

static json_t *describe_example(const Example *example, const Array *array, AccessKind kind) {
    return json_pack("{sI si si sI si si sb so}", "block", (json_int_t)example->block, "warp",
                     example->warp, "size", example->request.size, "element",
                     (json_int_t)array->element, "needed", example->passes, "fewest",
                     example->fewest, "is_split", example->is_split, "lanes",
                     describe_lanes(example, array, kind));
}

static json_t *describe_accesses(const Site *site, json_t *launch) {
    const Array *array = site->array;
    AccessKind kind = (AccessKind)site->point->key.kind;
    const Example *worst = NULL;
    Counts counts = tally_conclude(site, &worst);
    if (!worst) return NULL;
    json_t *object =
        json_pack("{so ss ss ss}", "location", location_json(&site->point->location), "array",
                  array->name, "memory", memories[array->memory].name, "access", kind_names[kind]);
    add_counts(object, array->memory, kind, counts);
    add_counts(launch, array->memory, kind, counts);
    raise_to(object, "chain_links", site->chain_links);
    raise_to(launch, "chain_links", site->chain_links);
    if (worst->passes > worst->fewest)
        json_object_set_new(object, "request", describe_example(worst, array, kind));
    return object;
}

static json_t *describe_branch(const Site *site, json_t *launch) {
    Location location = site->point->location;
    location.offsets[0] -= CALL_BYTES;
    add(launch, site->divergences, "divergent_branches");
    return json_pack("{so sI sI}", "location", location_json(&location), "divergent_branches",
                     (json_int_t)site->divergences, "idle_lane_steps",
                     (json_int_t)site->idle_steps);
}

/* Those of one name are summed. */
static void add_array(const Array *array, json_t *launch) {
    json_t *all = json_object_get(launch, "arrays"), *object = NULL;
    size_t i = 0;
    json_array_foreach(all, i, object) {
        if (!strcmp(json_text_at(object, "array"), array->name)) break;
    }
    if (i == json_array_size(all))
        json_array_append_new(all, json_pack("{ss}", "array", array->name));
    object = json_array_get(all, i);
    for (AccessKind kind = READ; kind < ACCESS_KINDS; kind++) {
        Footprint footprint = tally_footprint(array, kind);
        add(object, footprint.bytes, "distinct_%s_bytes", kind_names[kind]);
        add(launch, footprint.bytes, "distinct_%s_bytes", kind_names[kind]);
        add(launch, footprint.sectors, "distinct_%s_sectors", kind_names[kind]);
    }
    add(object, 0, "hottest_address");
    raise_to(object, "hottest_address", array->hottest);
    raise_to(launch, "hottest_address", array->hottest);
}

/* From 0, in the order of their first launches. */
static size_t kernel_number(const Grid *grid) {
    static uintptr_t *bodies;
    static size_t count;
    size_t number = 0;
    while (number < count && bodies[number] != (uintptr_t)grid->body) number++;
    if (number == count) APPEND(bodies, count) = (uintptr_t)grid->body;
    return number;
}

static json_t *new_totals(const Grid *grid) {
    const LaunchCounts *counts = &tally_launch;
    json_t *launch = json_object();
    add(launch, grid_thread_total(grid) / grid->thread_count, "blocks");
    add(launch, grid->thread_count, "threads");
    add(launch, counts->blocks, "blocks_run");
    add(launch, counts->working_threads, "working_threads");
    add(launch, counts->warp_steps, "warp_steps");
    add(launch, counts->lane_steps, "lane_steps");
    add(launch, counts->warp_barriers, "warp_barriers");
    add(launch, 0, "divergent_branches");
    if (counts->cut_paths) add(launch, counts->cut_paths, "cut_paths");
    for (Memory memory = MEMORY_GLOBAL; memory <= MEMORY_SHARED; memory++)
        for (AccessKind kind = READ; kind <= WRITE; kind++)
            add_counts(launch, memory, kind, (Counts){0});
    return launch;
}

json_t *summary_of_launch(const Grid *grid) {
    json_t *launch = new_totals(grid), *described = json_array();
    size_t count = 0;
    Site *const *sites = tally_sites(&count);
    for (size_t i = 0; i < count; i++) {
        json_t *site = sites[i]->array ? describe_accesses(sites[i], launch)
                                       : describe_branch(sites[i], launch);
        if (site) json_array_append_new(described, site);
    }
    Array *const *arrays = tally_arrays(&count);
    json_object_set_new(launch, "arrays", json_array());
    for (size_t i = 0; i < count; i++)
        if (arrays[i]->memory == MEMORY_GLOBAL) add_array(arrays[i], launch);
    json_int_t reloaded =
        json_integer_at(launch, "load_bytes") - json_integer_at(launch, "distinct_load_bytes");
    add(launch, reloaded > 0 ? (uint64_t)reloaded : 0, "reloaded_bytes");
    json_object_set_new(launch, "kernel", json_string_nocheck(grid->launch.name));
    add(launch, kernel_number(grid), "kernel_number");
    json_object_set_new(launch, "location", location_json(&grid->launch.location));
    json_object_set_new(launch, "sites", described);
    return launch;
}

static void mix(uint64_t *digest, const void *bytes, size_t size) {
    *digest = *digest * 31 + digest_of(bytes, size);
}

static void mix_array(uint64_t *digest, const Array *array) {
    mix(digest, array->name, strlen(array->name));
    mix(digest, &array->hottest, sizeof array->hottest);
    for (AccessKind kind = READ; kind < ACCESS_KINDS; kind++) {
        Footprint footprint = tally_footprint(array, kind);
        mix(digest, &footprint, sizeof footprint);
    }
}

uint64_t summary_digest(const Grid *grid) {
    uint64_t digest = grid_thread_total(grid) * 2048 + grid->thread_count;
    mix(&digest, &grid->launch.location, sizeof grid->launch.location);
    mix(&digest, &grid->body, sizeof grid->body);
    mix(&digest, &tally_launch, sizeof tally_launch);
    size_t count = 0;
    Site *const *sites = tally_sites(&count);
    for (size_t i = 0; i < count; i++) {
        const Site *site = sites[i];
        const Example *worst = NULL;
        Counts counts = tally_conclude(site, &worst);
        uint64_t numbers[] = {site->point->id, site->divergences, site->idle_steps,
                              site->chain_links};
        mix(&digest, &counts, sizeof counts);
        mix(&digest, numbers, sizeof numbers);
        if (site->array) mix(&digest, site->array->name, strlen(site->array->name));
    }
    Array *const *arrays = tally_arrays(&count);
    for (size_t i = 0; i < count; i++) mix_array(&digest, arrays[i]);
    return digest;
}
