#include "sim/observers/costs/tally.h"

#include "sim/machine/arguments.h"
#include "sim/memory/pages.h"

#include <stdlib.h>
#include <string.h>

LaunchCounts tally_launch;

static Array **arrays, **families, *array_of_buffer[MOST_BUFFERS];
static Site **sites, *sites_of_point[1 << POINT_ID_BITS];
static size_t array_count, family_count, site_count;
static uint32_t working_lanes[MOST_WARPS];

/* Inside a kernel an array goes by its parameter's name. */
static void learn_from_parameters(const Grid *grid, Array *array) {
    const char *name = NULL;
    for (size_t i = 0; i < grid->argument_count; i++) {
        const Argument *argument = &grid->arguments[i];
        if (!argument->is_pointer || !argument_leads_to(argument, array->buffer)) continue;
        array->is_restricted = argument->is_restricted && (!name || array->is_restricted);
        if (name) continue;
        name = argument->name;
        if (argument->element) array->element = argument->element;
        array->alignment = argument->alignment;
    }
    array->name = formatted("%s", name ? name : grid_name_for(grid, array->buffer));
}

static Array *family_of(Array *array) {
    for (size_t i = 0; i < family_count; i++)
        if (families[i]->memory == array->memory && !strcmp(families[i]->name, array->name))
            return families[i];
    return APPEND(families, family_count) = array;
}

Array *tally_array(const Grid *grid, const Buffer *buffer) {
    Array *array = array_of_buffer[buffer->id];
    if (array && array->base == (uintptr_t)buffer->base) return array;
    const Allocation *allocation = buffer->allocation;
    array = must(malloc(sizeof *array));
    *array = (Array){buffer,
                     (uintptr_t)buffer->base,
                     buffer->size,
                     buffer->shared                        ? MEMORY_SHARED
                     : allocation->space == SPACE_CONSTANT ? MEMORY_CONSTANT
                                                           : MEMORY_GLOBAL,
                     .element = allocation->label.element,
                     .is_variable = allocation->declared && allocation->space != SPACE_HOST};
    learn_from_parameters(grid, array);
    array->id = buffer->id;
    array->family = family_of(array);
    APPEND(arrays, array_count) = array;
    return array_of_buffer[buffer->id] = array;
}

Site *tally_site(const Point *point, Array *array) {
    Site *site = sites_of_point[point->id];
    if (array) array = array->family;
    while (site && site->array != array) site = site->next;
    if (site) return site;
    site = must(calloc(1, sizeof *site));
    site->point = point;
    site->array = array;
    site->next = sites_of_point[point->id];
    APPEND(sites, site_count) = site;
    return sites_of_point[point->id] = site;
}

/* Whole sectors, and always more than the array. */
static size_t padded_size(const Array *array) {
    return (array->size / SECTOR_BYTES + 1) * SECTOR_BYTES;
}

Bits *tally_touched(Array *array, AccessKind kind, size_t end) {
    if (end > array->touched_end) array->touched_end = end;
    Bits *touched = &array->touched[kind];
    if (!touched->bytes) *touched = bits_new(padded_size(array));
    return touched;
}

static size_t size_of_signals(const Array *array) {
    return padded_size(array) / sizeof(uint32_t) * sizeof(Signal);
}

Signal *tally_signal(Array *array, size_t offset) {
    if (!array->signals) array->signals = sparse_new(size_of_signals(array));
    return &array->signals[offset / sizeof(uint32_t)];
}

/* The global array that holds the address, or NULL. It is usually the `likely` one. */
static Array *array_holding(const Grid *grid, Array *likely, uintptr_t address) {
    if (address - likely->base < likely->size) return likely;
    const Buffer *buffer = buffer_at((const void *)address);
    Array *array = buffer ? tally_array(grid, buffer) : NULL;
    bool holds = array && array->memory == MEMORY_GLOBAL && address - array->base < array->size;
    return holds ? array : NULL;
}

/* A sector's bits are one word of the set. */
static void touch(const Grid *grid, Array *likely, AccessKind kind, const Service *service) {
    for (unsigned i = 0; i < service->sector_count; i++) {
        Array *array = array_holding(grid, likely, service->sectors[i] * SECTOR_BYTES);
        if (!array) continue;
        size_t sector = service->sectors[i] - array->base / SECTOR_BYTES;
        uint32_t *words =
            (uint32_t *)tally_touched(array, kind, (sector + 1) * SECTOR_BYTES)->bytes;
        words[sector] |= service->bytes[i];
    }
}

static void count_atomics(const Grid *grid, Array *likely, const Request *request) {
    FOR_LANES(lane, request->lanes) {
        Array *array = array_holding(grid, likely, request->addresses[lane]);
        if (!array) continue;
        if (!array->atomics) array->atomics = sparse_new(padded_size(array));
        size_t offset = request->addresses[lane] - array->base;
        uint32_t count = ++array->atomics[offset / sizeof *array->atomics];
        if (count > array->hottest) array->hottest = count;
    }
}

static Example example_of(const Request *request, const Service *service, Origin origin) {
    const Buffer *first = buffer_at((const void *)request_first_address(request));
    Example example = {*request,        service->passes,
                       service->fewest, origin.block->number,
                       origin.warp,     .base = first ? (uintptr_t)first->base : 0};
    FOR_LANES(lane, request->lanes) {
        example.is_split |= buffer_at((const void *)request->addresses[lane]) != first;
    }
    return example;
}

static unsigned excess_of(const Example *example) {
    return example->passes - example->fewest;
}

static bool is_worse(unsigned excess, uint32_t block, const Site *site, Fate fate) {
    const Example *example = &site->examples[fate];
    return !site->counts[fate].requests || excess > excess_of(example) ||
           (excess == excess_of(example) && block < example->block);
}

void tally_request(Site *site, Fate fate, const Request *request, Origin origin) {
    Array *array = site->array;
    AccessKind kind = (AccessKind)site->point->key.kind;
    Service service;
    request_serve(request, array->memory, kind, &service);
    if (service.fewest > service.passes) service.fewest = service.passes; /* if misaligned */
    unsigned lanes = (unsigned)__builtin_popcount(request->lanes);
    Counts *counts = &site->counts[fate];
    if (is_worse(service.passes - service.fewest, origin.block->number, site, fate))
        site->examples[fate] = example_of(request, &service, origin);
    counts->requests++;
    counts->passes += service.passes;
    counts->fewest += service.fewest;
    counts->lanes += lanes;
    counts->bytes += (uint64_t)lanes * request->size;
    if (kind == ATOMIC) counts->collisions += lanes - service.address_count;
    if (array->memory != MEMORY_GLOBAL || fate == WIDE) return;
    working_lanes[origin.block->warps[origin.warp].id] |= request->lanes;
    touch(origin.block->grid, array, kind, &service);
    if (kind == ATOMIC) count_atomics(origin.block->grid, array, request);
}

void tally_end_block(const Block *block) {
    tally_launch.blocks++;
    for (const Warp *warp = block->warps; warp < block->warps + block->grid->warp_count; warp++) {
        tally_launch.working_threads += (unsigned)__builtin_popcount(working_lanes[warp->id]);
        working_lanes[warp->id] = 0;
    }
}

static int compare(uintptr_t a, uintptr_t b) {
    return (a > b) - (a < b);
}

static int by_address(const void *a, const void *b) {
    return compare((*(Array *const *)a)->base, (*(Array *const *)b)->base);
}

static int by_code(const void *a, const void *b) {
    const Site *first = *(Site *const *)a, *second = *(Site *const *)b;
    const PointKey *one = &first->point->key, *other = &second->point->key;
    int order = compare((uintptr_t)one->code, (uintptr_t)other->code);
    if (!order) order = compare((uintptr_t)one->outer, (uintptr_t)other->outer);
    if (!order) order = compare(one->depth, other->depth);
    if (order) return order;
    return compare(first->array ? first->array->base : 0, second->array ? second->array->base : 0);
}

Array *const *tally_arrays(size_t *count) {
    if (array_count) qsort(arrays, array_count, sizeof(Array *), by_address);
    *count = array_count;
    return arrays;
}

Site *const *tally_sites(size_t *count) {
    if (site_count) qsort(sites, site_count, sizeof(Site *), by_code);
    *count = site_count;
    return sites;
}

static void add_counts(Counts *sum, const Counts *more) {
    sum->requests += more->requests;
    sum->passes += more->passes;
    sum->fewest += more->fewest;
    sum->lanes += more->lanes;
    sum->bytes += more->bytes;
    sum->collisions += more->collisions;
}

void tally_merge_launch(const LaunchCounts *more) {
    tally_launch.blocks += more->blocks;
    tally_launch.warp_steps += more->warp_steps;
    tally_launch.lane_steps += more->lane_steps;
    tally_launch.warp_barriers += more->warp_barriers;
    tally_launch.working_threads += more->working_threads;
    tally_launch.cut_paths += more->cut_paths;
}

void tally_merge_site(Site *site, const Site *more) {
    site->divergences += more->divergences;
    site->idle_steps += more->idle_steps;
    for (int fate = 0; fate < FATE_COUNT; fate++) {
        const Example *example = &more->examples[fate];
        if (!more->counts[fate].requests) continue;
        if (is_worse(example->passes - example->fewest, example->block, site, (Fate)fate))
            site->examples[fate] = *example;
        add_counts(&site->counts[fate], &more->counts[fate]);
    }
}

/* A compiler changes an instruction only for what it can prove. What held for a large share of the
 * requests is taken to be provable, and what held for a few to be chance. A loop of two turns
 * repeats half of its loads. */
Counts tally_conclude(const Site *site, const Example **worst) {
    uint64_t kept = site->counts[KEPT].requests, removed = site->counts[REMOVED].requests;
    uint64_t joined = site->counts[JOINED].requests;
    bool removes = 3 * removed >= kept + joined, joins = joined >= 3 * kept;
    bool remains[FATE_COUNT] = {
        [KEPT] = true, [REMOVED] = !removes, [JOINED] = !joins, [WIDE] = joins};
    Counts sum = {0};
    *worst = NULL;
    for (int fate = 0; fate < FATE_COUNT; fate++) {
        if (!remains[fate] || !site->counts[fate].requests) continue;
        add_counts(&sum, &site->counts[fate]);
        const Example *example = &site->examples[fate];
        if (!*worst || excess_of(example) > excess_of(*worst)) *worst = example;
    }
    return sum;
}

Footprint tally_footprint(const Array *array, AccessKind kind) {
    const Bits *touched = &array->touched[kind];
    Footprint footprint = {0};
    size_t counted = 0; /* the sectors before this one */
    for (size_t at = 0, run = 0; touched->bytes && at < array->touched_end; at += run) {
        bool is_touched = false;
        run = bits_run(touched, at, array->touched_end - at, &is_touched);
        if (!is_touched) continue;
        size_t first = at / SECTOR_BYTES, end = (at + run - 1) / SECTOR_BYTES + 1;
        footprint.bytes += run;
        footprint.sectors += end - (first > counted ? first : counted);
        counted = end;
    }
    return footprint;
}

void tally_clear(void) {
    for (; site_count; site_count--) {
        sites_of_point[sites[site_count - 1]->point->id] = NULL;
        free(sites[site_count - 1]);
    }
    for (; array_count; array_count--) {
        Array *array = arrays[array_count - 1];
        for (int kind = 0; kind < ACCESS_KINDS; kind++)
            if (array->touched[kind].bytes) bits_free(&array->touched[kind]);
        if (array->atomics) sparse_free(array->atomics, padded_size(array));
        if (array->signals) sparse_free(array->signals, size_of_signals(array));
        array_of_buffer[array->id] = NULL;
        free(array->name);
        free(array);
    }
    family_count = 0;
    tally_launch = (LaunchCounts){0};
}
