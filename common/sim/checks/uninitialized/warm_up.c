#include "sim/checks/uninitialized/warm_up.h"

#include "checker/call.h"
#include "sim/checks/fault.h"
#include "sim/checks/uninitialized/written.h"
#include "sim/machine/print.h"
#include "sim/machine/transfer.h"

#include <string.h>

enum { MOST_SUSPECTS = 32 };

typedef struct {
    const Instruction *instruction;
    Finding *finding;
    uint64_t count; /* of threads, in the running launch; of launches, once it waits */
} Suspect;

/* The tainted bytes are those in `mask` that are still unwritten. While the running launch or copy
 * reads them they are lent: they count as written. */
typedef struct {
    const Buffer *buffer;
    Bits mask;
    bool is_lent;
} Taint;

static Suspect suspects[MOST_SUSPECTS], *waiting;
static size_t suspect_count, waiting_count;
static uint32_t counted[MOST_THREADS]; /* for each thread, a bit for each suspect */
static bool is_no_warm_up, reads_taint, is_changed[MOST_BUFFERS];
static Taint *taints;
static size_t taint_count;
static Range *downloads; /* of tainted bytes, in pageable memory */
static size_t download_count;

static Taint *taint_of(const Buffer *buffer) {
    for (size_t i = 0; i < taint_count; i++)
        if (taints[i].buffer == buffer) return &taints[i];
    return NULL;
}

static bool is_tainted(const Buffer *buffer, size_t offset, size_t size) {
    const Taint *taint = taint_of(buffer);
    for (size_t at = offset, run = 0; taint && at < offset + size; at += run) {
        bool written = false;
        run = bits_run(written_bits(buffer), at, offset + size - at, &written);
        if (!written && bits_any(&taint->mask, at, run)) return true;
    }
    return false;
}

/* Gives `value` to each bit of `bits` that is set in `mask`. */
static void assign_masked(Bits *bits, const Bits *mask, bool value) {
    for (size_t at = 0, run = 0; at < mask->count; at += run) {
        bool set = false;
        run = bits_run(mask, at, mask->count - at, &set);
        if (set) bits_assign(bits, at, run, value);
    }
}

static void lend(Taint *taint) {
    assign_masked(&taint->mask, written_bits(taint->buffer), false);
    assign_masked(written_bits(taint->buffer), &taint->mask, true);
    taint->is_lent = true;
}

static void take_back(void) {
    for (Taint *each = taints; each < taints + taint_count; each++) {
        if (each->is_lent) assign_masked(written_bits(each->buffer), &each->mask, false);
        each->is_lent = false;
    }
    reads_taint = false;
}

static void drop(Taint *taint) {
    bits_free(&taint->mask);
    *taint = taints[--taint_count];
}

static void untaint(Taint *taint) {
    lend(taint);
    drop(taint);
}

/* Which of its bytes the launch wrote is not known, so all that have values are tainted. */
static void taint_whole(const Buffer *buffer) {
    if (taint_of(buffer)) untaint(taint_of(buffer));
    APPEND(taints, taint_count) = (Taint){buffer, *written_bits(buffer), false};
    *written_bits(buffer) = bits_new(buffer->size);
}

static void emit(Finding *finding, bool is_harmless) {
    finding_emit(is_harmless ? finding_as_warning(finding) : finding);
}

#define NEVER_USED                                                                                 \
    "That did no harm: the launch's output is never used, as with a warm-up before a timing."
#define NOT_USED_YET "The launch's output had not been used when the program was stopped."

/* With an excuse the findings are warnings, and with NULL they are errors. */
static void settle(const char *excuse) {
    bool is_harmless = excuse != NULL;
    for (const Suspect *each = waiting; each < waiting + waiting_count; each++) {
        if (excuse) finding_detail(each->finding, "%s", excuse);
        emit(each->finding, is_harmless);
        for (uint64_t i = 1; i < each->count; i++) /* these only raise its count */
            emit(fault_new(FAULT_UNWRITTEN, each->instruction, ""), is_harmless);
    }
    while (taint_count) untaint(taints);
    waiting_count = download_count = 0;
    reads_taint = false;
}

bool warm_up_has_tainted(const Buffer *buffer) {
    return taint_of(buffer) != NULL;
}

bool warm_up_is_suspected(void) {
    return waiting_count > 0;
}

void warm_up_suspect(const Access *access, Finding *twin, bool is_unfilled) {
    is_no_warm_up |= !is_unfilled;
    if (twin) suspects[suspect_count++] = (Suspect){access->instruction, twin, 0};
    for (size_t i = 0; i < suspect_count; i++) {
        uint32_t *bits = &counted[access->thread->id];
        if (suspects[i].instruction != access->instruction || *bits >> i & 1) continue;
        *bits |= 1U << i;
        suspects[i].count++;
    }
}

void warm_up_acquit(void) {
    while (suspect_count) finding_discard(suspects[--suspect_count].finding);
}

static void on_block_end(const Block *block) {
    if (suspect_count)
        memset(&counted[block->threads[0].id], 0, block->grid->thread_count * sizeof *counted);
}

/* Takes the fault out of the launch's own. */
static void make_wait(const Grid *grid, const Suspect *suspect) {
    Finding *finding = suspect->finding;
    fault_withdraw(FAULT_UNWRITTEN, suspect->instruction);
    for (Suspect *each = waiting; each < waiting + waiting_count; each++) {
        if (each->instruction != suspect->instruction) continue;
        each->count++;
        finding_discard(finding);
        return;
    }
    uint64_t all = grid_thread_total(grid);
    if (all > 1)
        finding_detail(finding, "%ju of %ju threads did %s here.", (uintmax_t)suspect->count,
                       (uintmax_t)all, suspect->count == 1 ? "that" : "the same");
    finding_set(finding, "threads", json_integer((json_int_t)suspect->count));
    finding_note(finding, grid->launch.location, "%s was launched here", grid->launch.name);
    APPEND(waiting, waiting_count) = (Suspect){suspect->instruction, finding, 1};
}

static void on_launch_uses(const Grid *grid, const Buffer *buffer) {
    (void)grid;
    is_changed[buffer->id] = false;
}

/* A launch's first store to a buffer never takes the fast path. */
static void on_access(const Access *access) {
    const Buffer *buffer = access->buffer;
    is_changed[buffer->id] |= access->kind != READ && !buffer->shared;
    if (access->kind == WRITE || !is_tainted(buffer, (size_t)access->offset, access->size)) return;
    lend(taint_of(buffer));
    reads_taint = true;
}

static void settle_if_clean(void) {
    for (size_t i = taint_count; i-- > 0;)
        if (!is_tainted(taints[i].buffer, 0, taints[i].buffer->size)) drop(&taints[i]);
    if (!taint_count && !download_count) settle(NEVER_USED);
}

static bool may_be_warm_up(const Grid *grid) {
    if (call_plan()->idle == LATER_BLOCKS_IDLE) return false; /* the test wants no results */
    return !grid->error && !is_no_warm_up && !print_is_waiting() && !findings_work_was_lost() &&
           (!faults_exist() || faults_are_all(FAULT_UNWRITTEN));
}

static void on_launch_done(const Grid *grid) {
    bool spreads = suspect_count || reads_taint, may_be_harmless = may_be_warm_up(grid);
    for (const Suspect *each = suspects; each < suspects + suspect_count; each++) {
        if (may_be_harmless && !grid->restarts)
            make_wait(grid, each);
        else
            finding_discard(each->finding);
    }
    suspect_count = 0;
    is_no_warm_up = false;
    if (grid->restarts) return;
    if (reads_taint && !may_be_harmless) settle(NULL);
    take_back();
    for (size_t i = 0; i < grid->buffer_count && spreads && may_be_harmless; i++)
        if (is_changed[grid->buffers[i]->id] && !grid->buffers[i]->allocation->freed)
            taint_whole(grid->buffers[i]);
    if (!spreads && waiting_count) settle_if_clean();
}

static size_t span_of(Region region) {
    return (region.height - 1) * region.pitch + region.width;
}

static Range range_of(const Extent *extent) {
    return (Range){(uintptr_t)extent->start, (uintptr_t)extent->start + span_of(extent->region)};
}

static bool is_downloaded(Range range) {
    for (size_t i = 0; i < download_count; i++)
        if (range.start < downloads[i].end && downloads[i].start < range.end) return true;
    return false;
}

/* A store into the middle of one leaves it as it is. */
static void overwrite_downloads(Range range) {
    for (size_t i = download_count; i-- > 0;) {
        Range *each = &downloads[i];
        if (range.start <= each->start && each->start < range.end) each->start = range.end;
        if (range.start < each->end && each->end <= range.end) each->end = range.start;
        if (each->start >= each->end) *each = downloads[--download_count];
    }
}

static void on_work_queued(const Work *work) {
    const Extent *from = &work->from;
    if (!waiting_count || !from->start || !from->region.height) return;
    if (from->buffer ? !is_tainted(from->buffer, from->region.offset, span_of(from->region))
                     : !is_downloaded(range_of(from)))
        return;
    reads_taint = true;
    if (work->operand)
        settle(NULL);
    else if (from->buffer)
        lend(taint_of(from->buffer));
}

static void on_transfer_done(const Work *work) {
    const Extent *to = &work->to;
    bool spreads = reads_taint;
    take_back();
    if (!to->buffer && span_of(to->region) == to->region.width * to->region.height)
        overwrite_downloads(range_of(to));
    if (spreads && to->buffer)
        taint_whole(to->buffer);
    else if (spreads)
        APPEND(downloads, download_count) = range_of(to);
}

static void on_host_access(HostAccess *access) {
    Range range = {(uintptr_t)access->address, (uintptr_t)access->address + access->size};
    if (!waiting_count) return;
    const Buffer *buffer = host_access_is_inside(access) ? access->buffer : NULL;
    if (access->kind != READ)
        overwrite_downloads(range);
    else if (buffer ? is_tainted(buffer, (size_t)(access->address - buffer->base), access->size)
                    : is_downloaded(range))
        settle(NULL);
    for (const Range *each = downloads; each < downloads + download_count; each++)
        host_access_narrow(access, range.start < each->start ? (Range){0, each->start}
                                                             : (Range){each->end, UINTPTR_MAX});
}

static void on_buffer_released(const Buffer *buffer) {
    uintptr_t base = (uintptr_t)buffer->base;
    if (buffer->allocation->space == SPACE_REGISTERED && is_tainted(buffer, 0, buffer->size))
        APPEND(downloads, download_count) = (Range){base, base + buffer->size};
    if (taint_of(buffer)) drop(taint_of(buffer));
}

static void on_host_released(const Allocation *allocation) {
    uintptr_t base = (uintptr_t)allocation->base;
    overwrite_downloads((Range){base, base + allocation->size});
}

/* A lesson's test goes on to use what is left. */
static void on_program_done(bool ended) {
    settle_if_clean();
    settle(ended ? NEVER_USED : NULL);
}

/* The launch's output cannot have been used yet. */
static void on_launch_timed_out(const Grid *grid) {
    if (call_is_traced() || !may_be_warm_up(grid)) return;
    for (size_t i = 0; i < suspect_count; i++) make_wait(grid, &suspects[i]);
    suspect_count = 0;
}

static void on_program_stopped(void) {
    settle(NOT_USED_YET);
}

/* The first comes before the check of unwritten buffers, and the second after every other check. */
const Observer taint_watcher = {.buffer_released = on_buffer_released,
                                .host_released = on_host_released,
                                .launch_uses = on_launch_uses,
                                .block_end = on_block_end,
                                .access = on_access,
                                .can_skip = can_always_skip,
                                .host_access = on_host_access,
                                .work_queued = on_work_queued};
const Observer warm_up_judge = {.launch_done = on_launch_done,
                                .transfer_done = on_transfer_done,
                                .program_done = on_program_done,
                                .launch_timed_out = on_launch_timed_out,
                                .program_stopped = on_program_stopped};
