#include "sim/observers/recording/blocks.h"

#include "basics/json.h"
#include "sim/machine/events.h"
#include "sim/observers/recording/arrays.h"
#include "sim/observers/recording/steps.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Bytes of text. A kernel's later launches leave half of the ordinary room to other kernels. */
enum { ORDINARY_BYTES = 700000, LAUNCH_BYTES = 200000, RESERVE_BYTES = 400000, EARLY_LAUNCHES = 2 };

/* Each sort of access has its own room in a block, so that a long loop of loads, or of stores to
 * shared memory, does not crowd out the store of the result. */
typedef enum { LOADS, SHARED_STORES, GLOBAL_STORES, SORTS } Sort;
static const size_t block_room[SORTS] = {12288, 4096, 4096};

enum { MOST_BARRIERS = 256, MOST_SITES = 200, LARGEST_VALUE = 16 };
enum { BLOCK_OVERHEAD = 50, SITE_OVERHEAD = 100 };

/* The accesses that are worth seeing one by one, in a block and in all. That is many times slower
 * than skipping them. A launch's first and last blocks, where most overruns are, get longer. */
enum { PATIENCE = 1 << 21, PATIENCE_AT_ENDS = 4 * PATIENCE };

typedef struct {
    enum { UNKNOWN, UNWRITTEN, KNOWN } state;
    uint8_t bytes[LARGEST_VALUE];
} Value;

typedef struct {
    const Instruction *instruction;
    const Buffer *buffer; /* NULL for a barrier */
    AccessKind kind;
    size_t size;
} Site;

typedef struct {
    Site site;
    unsigned thread;
    ptrdiff_t offset;
    Value found, left;
    const char *heap_block; /* its buffer's base, if a kernel can free that */
} Entry;

typedef struct {
    uint16_t counts[SORTS];
    size_t latest_store; /* its entry, of those to global memory */
} Tally;

typedef enum { ORDINARY, OVERRUNS, CITED } Interest;

typedef struct {
    const Block *block; /* NULL unless it is being logged */
    Entry *entries;
    size_t count, barriers, seen;
    Tally *tallies; /* for each thread */
    Interest interest;
    bool is_cut;
} Log;

typedef struct {
    size_t ordinary, reserve;
} Spent;

static Log logs[MOST_BLOCKS], *running = logs;
static size_t seen;
static Spent spent, spent_before_launch;
static json_int_t first_cited[MOST_INSTRUCTIONS]; /* in which step */
static json_t *launch_counts;                     /* by kernel */

static struct {
    Site sites[MOST_SITES];
    size_t site_count;
    bool is_early;
} launch;

/* A hook comes before its store, whose value is read when memory may next change. */
static struct {
    Log *log;
    size_t entry;
} pending;

const char *access_kind_name(AccessKind kind) {
    static const char *const names[ACCESS_KINDS] = {"read", "write", "atomic"};
    return names[kind];
}

static Value value_at(const Entry *entry) {
    Value value = {entry->site.size <= LARGEST_VALUE ? KNOWN : UNKNOWN, {0}};
    if (value.state == KNOWN)
        memcpy(value.bytes, entry->site.buffer->base + entry->offset, entry->site.size);
    return value;
}

static void settle_store(void) {
    Entry *entry = pending.log ? &pending.log->entries[pending.entry] : NULL;
    if (entry) entry->left = value_at(entry);
    pending.log = NULL;
}

static bool is_logging(void) {
    return running->block && running->seen < PATIENCE;
}

/* The entry of the thread's latest store, if this one repeats it. */
static Entry *repeated_store(const Access *access, const Tally *tally) {
    Entry *entry = &running->entries[tally->latest_store];
    bool is_same = entry->site.instruction == access->instruction &&
                   entry->site.buffer == access->buffer && entry->site.size == access->size &&
                   entry->offset == access->offset;
    return is_same ? entry : NULL;
}

/* NULL if the thread has had its share. One that matters more gets a little extra, and a sum that
 * grows in memory keeps its last value. */
static Entry *log_access(const Access *access, bool matters) {
    if (access->kind != READ) settle_store();
    seen++;
    running->seen++;
    Sort sort = access->kind == READ     ? LOADS
                : access->buffer->shared ? SHARED_STORES
                                         : GLOBAL_STORES;
    Tally *tally = &running->tallies[access->thread->number];
    size_t share = block_room[sort] / running->block->grid->thread_count;
    if (tally->counts[sort] >= share + (matters ? 2 : 0)) {
        running->is_cut = true;
        return sort == GLOBAL_STORES ? repeated_store(access, tally) : NULL;
    }
    tally->counts[sort]++;
    if (sort == GLOBAL_STORES) tally->latest_store = running->count;
    bool is_on_heap = access->buffer->allocation->space == SPACE_DEVICE_HEAP;
    APPEND(running->entries, running->count) =
        (Entry){.site = {access->instruction, access->buffer, access->kind, access->size},
                .thread = access->thread->number,
                .offset = access->offset,
                .heap_block = is_on_heap ? access->buffer->base : NULL};
    return &running->entries[running->count - 1];
}

static void on_access(const Access *access) {
    if (!is_logging()) return;
    size_t offset = (size_t)access->offset;
    bool is_watched = access->kind != READ && watch_lies_in(access->buffer, offset, access->size);
    if (is_watched) running->interest = CITED;
    Entry *entry = log_access(access, is_watched);
    if (!entry) return;
    if (access->kind != WRITE)
        entry->found = array_has_value(access->buffer, offset, access->size)
                           ? value_at(entry)
                           : (Value){UNWRITTEN, {0}};
    if (access->kind == READ) return;
    pending.log = running;
    pending.entry = (size_t)(entry - running->entries);
}

static void on_outside_access(Access *access) {
    if (!is_logging() || !access->buffer) return;
    if (running->interest == ORDINARY) running->interest = OVERRUNS;
    log_access(access, true);
}

static bool can_skip(const Grid *grid, const Buffer *buffer, bool store) {
    (void)grid, (void)buffer, (void)store;
    return !is_logging();
}

static void on_barrier_opens(const Block *block) {
    if (!is_logging() || !block->barrier) return;
    if (running->barriers++ < MOST_BARRIERS) {
        APPEND(running->entries, running->count) = (Entry){.site.instruction = block->barrier};
    } else {
        running->seen = PATIENCE;
    }
}

static bool has_ordinary_room(const Block *block) {
    bool is_last = block->number + 1 == block->grid->block_count;
    return spent.ordinary < (launch.is_early ? ORDINARY_BYTES : ORDINARY_BYTES / 2) &&
           (is_last || spent.ordinary - spent_before_launch.ordinary < LAUNCH_BYTES);
}

static void on_block_resumed(const Block *block) {
    if (!recording_is_on) return;
    running = &logs[block->id];
    events_want_accesses = is_logging();
}

static void on_block_begin(const Block *block) {
    if (!recording_is_on) return;
    bool is_at_end = !block->number || block->number + 1 == block->grid->block_count;
    if (seen < (is_at_end ? PATIENCE_AT_ENDS : PATIENCE) || watch_is_set() ||
        has_ordinary_room(block))
        logs[block->id] =
            (Log){block, .tallies = must(calloc(block->grid->thread_count, sizeof(Tally)))};
    on_block_resumed(block);
}

static void on_block_parked(const Block *block) {
    (void)block;
    settle_store();
}

/* A kernel can free the memory that it has just written. */
static void on_buffer_released(const Buffer *buffer) {
    (void)buffer;
    settle_store();
}

/* MOST_SITES if there is no room for another. */
static size_t site_number(Site site) {
    size_t number = 0;
    for (; number < launch.site_count; number++) {
        const Site *each = &launch.sites[number];
        if (each->instruction == site.instruction && each->buffer == site.buffer &&
            each->kind == site.kind && each->size == site.size)
            return number;
    }
    if (number == MOST_SITES) return number;
    launch.sites[launch.site_count++] = site;
    json_t *described = json_pack("{so ss}", "location", location_json(&site.instruction->location),
                                  "kind", site.buffer ? access_kind_name(site.kind) : "barrier");
    if (site.buffer)
        json_object_update_new(described,
                               json_pack("{sI sI}", "array", step_uses(site.buffer->allocation),
                                         "size", (json_int_t)site.size));
    json_array_append_new(json_object_get(step_latest(), "sites"), described);
    return number;
}

static void write_value(FILE *out, const Value *value, size_t size) {
    char hex[2 * LARGEST_VALUE + 1] = "-";
    if (value->state == KNOWN) bytes_to_hex(hex, value->bytes, size);
    fputs(value->state == UNWRITTEN ? "?" : hex, out);
}

static void write_entry(FILE *out, const Entry *entry, size_t site) {
    if (!entry->site.buffer) {
        fprintf(out, "barrier %zu\n", site);
        return;
    }
    fprintf(out, "%u %zu %td ", entry->thread, site, entry->offset);
    if (entry->site.kind != WRITE) write_value(out, &entry->found, entry->site.size);
    if (entry->site.kind == ATOMIC) fputc('>', out);
    if (entry->site.kind != READ) write_value(out, &entry->left, entry->site.size);
    fputc('\n', out);
}

/* Returns about how many bytes that adds to the page. */
static size_t keep(const Log *log) {
    char *text = NULL;
    size_t size = 0, sites_before = launch.site_count;
    FILE *out = must(open_memstream(&text, &size));
    bool is_cut = log->is_cut || log->seen >= PATIENCE;
    for (const Entry *entry = log->entries; entry < log->entries + log->count; entry++) {
        bool is_gone = entry->heap_block && buffer_at(entry->heap_block) != entry->site.buffer;
        size_t site = is_gone ? MOST_SITES : site_number(entry->site);
        is_cut |= site == MOST_SITES;
        if (site < MOST_SITES || !entry->site.buffer) write_entry(out, entry, site);
    }
    fclose(out);
    json_array_append_new(json_object_get(step_latest(), "blocks"),
                          json_pack("{sI sb ss}", "number", (json_int_t)log->block->number,
                                    "is_cut", is_cut, "log", text));
    free(text);
    return size + log->count + BLOCK_OVERHEAD + (launch.site_count - sites_before) * SITE_OVERHEAD;
}

static void close_log(Log *log) {
    settle_store();
    size_t reserve = log->interest == CITED ? RESERVE_BYTES : RESERVE_BYTES / 4;
    if (has_ordinary_room(log->block))
        spent.ordinary += keep(log);
    else if (log->interest != ORDINARY && spent.reserve < reserve)
        spent.reserve += keep(log);
    free(log->entries);
    free(log->tallies);
    *log = (Log){0};
}

static void on_block_end(const Block *block) {
    if (logs[block->id].block) close_log(&logs[block->id]);
}

void blocks_finish(void) {
    running->is_cut = true;
    running->interest = CITED;
    if (running->block) close_log(running);
}

/* A fault that recurs in launch after launch is shown once. */
void blocks_cite(const Block *block, const Instruction *instruction) {
    if (!first_cited[instruction->id]) first_cited[instruction->id] = step_count();
    if (first_cited[instruction->id] == step_count()) logs[block->id].interest = CITED;
}

static void on_launch_begin(const Grid *grid) {
    if (!recording_is_on) return;
    if (grid->is_repeated) {
        spent = spent_before_launch;
    } else {
        if (!launch_counts) launch_counts = json_object();
        json_int_t earlier = json_integer_at(launch_counts, grid->launch.name);
        json_object_set_new_nocheck(launch_counts, grid->launch.name, json_integer(earlier + 1));
        launch.is_early = earlier < EARLY_LAUNCHES;
        spent_before_launch = spent;
    }
    launch.site_count = 0;
    json_object_update_new(step_latest(),
                           json_pack("{s[] s[] sI}", "sites", "blocks", "most_reads",
                                     (json_int_t)(block_room[LOADS] / grid->thread_count)));
}

const Observer block_recorder = {.buffer_released = on_buffer_released,
                                 .launch_begin = on_launch_begin,
                                 .block_begin = on_block_begin,
                                 .block_parked = on_block_parked,
                                 .block_resumed = on_block_resumed,
                                 .block_end = on_block_end,
                                 .barrier_opens = on_barrier_opens,
                                 .access = on_access,
                                 .outside_access = on_outside_access,
                                 .can_skip = can_skip};
