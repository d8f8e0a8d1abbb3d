#include "sim/checks/fast_path.h"

#include "sim/checks/fault.h"
#include "sim/checks/speculation.h"
#include "sim/checks/uninitialized/buffers.h"
#include "sim/checks/uninitialized/written.h"
#include "sim/machine/scheduler.h"

enum { RECENT_WINDOWS = 8 };

BufferWindow buffer_windows[SLOT_COLOURS];
Window instruction_windows[2][INSTRUCTION_WINDOWS];

/* For an instruction that goes back and forth between a few arrays, as a helper's does. */
static Window recent_windows[2][RECENT_WINDOWS];

/* All of either table that are open. */
static Window *open_windows[2 * (INSTRUCTION_WINDOWS + RECENT_WINDOWS)];
static size_t open_count;

static BufferWindow *open_buffer_windows[SLOT_COLOURS];
static size_t open_buffer_count;

static void open_window(Window *window, Window value) {
    if (!window->size) open_windows[open_count++] = window;
    *window = value;
}

static void shut_windows_on(uintptr_t start, uintptr_t end) {
    for (size_t i = open_count; i-- > 0;) {
        Window *window = open_windows[i];
        if (window->start >= end || window->start + window->size <= start) continue;
        window->size = 0;
        open_windows[i] = open_windows[--open_count];
    }
}

static void shut_windows(void) {
    shut_windows_on(0, UINTPTR_MAX);
}

static void grant(Range range, const Buffer *buffer, bool has_values, AccessKind kind,
                  const void *code) {
    static unsigned turn;
    if (range.start >= range.end) return;
    Window window = {range.start, range.end - range.start, NULL, 0, has_values};
    if (buffer && !written_bits(buffer)->all) {
        window.written = written_bits(buffer);
        window.base = (uintptr_t)buffer->base;
        window.is_plain = false;
    }
    open_window(instruction_window_for(code, kind), window);
    open_window(&recent_windows[kind != READ][turn++ % RECENT_WINDOWS], window);
}

/* The instruction's window if it holds the bytes, or can be made to; otherwise NULL. */
static const Window *find_window(const void *address, size_t size, AccessKind kind,
                                 const void *code) {
    Window *own = instruction_window_for(code, kind);
    if (window_holds(own, address, size)) return own;
    for (size_t i = 0; i < RECENT_WINDOWS; i++) {
        const Window *recent = &recent_windows[kind != READ][i];
        if (!window_holds(recent, address, size)) continue;
        open_window(own, *recent);
        return own;
    }
    return NULL;
}

static void check_host_place(const void *address, size_t size, AccessKind kind, const void *code,
                             const char *call) {
    const Window *window = find_window(address, size, kind, code);
    if (window && !window->written) return;
    size_t offset = window ? (uintptr_t)address - window->base : 0;
    if (window && kind != READ) {
        bits_set(window->written, offset, size);
    } else if (!window || !bits_any(window->written, offset, size)) {
        HostAccess access = {address, size, kind, call, NULL, NULL, {0, 0}};
        host_access_announce(&access);
        grant(access.window, access.buffer, host_has_values(access.allocation), kind, code);
    }
}

void check_host_access(const void *address, size_t size, AccessKind kind, const void *code,
                       const char *call) {
    check_host_place(address, size, kind, code, call);
    if (!buffer_in_arena(address) && (call ? kind != READ : pattern_begins(address, size)))
        host_check_values(address, size, kind);
}

/* The offsets in the access's buffer where all checks can do without more of its kind. */
static Range skippable(const Access *access) {
    const Grid *grid = access->thread->block->grid;
    for (const Observer **each = HANDLERS_OF(access); *each; each++)
        if (!(*each)->can_skip || !(*each)->can_skip(grid, access->buffer, access->kind != READ))
            return (Range){0, 0};
    Range offsets = {0, access->buffer->size};
    RAISE(limit_skipping, access, &offsets);
    return offsets;
}

static void open_speculated(BufferWindow *window, const Access *access) {
    Range offsets = skippable(access);
    if (offsets.start || offsets.end != window->buffer->size) return;
    window->speculated[access->kind] = offsets.end;
    window->stores = speculation_stores(window->buffer)->bytes;
    if (access->kind == READ && window->written->all && !counts_wanted)
        window->unchecked = offsets.end;
}

/* A read that repeats a faulty one is faulty too, and its thread must be counted. */
static void open_stamped(BufferWindow *window, const Access *access) {
    Range *open = &window->stamped[access->kind != READ];
    size_t offset = (size_t)access->offset;
    if (offset < open->start || offset >= open->end) *open = skippable(access);
    window->repeatable = excuses_need_reads || faults_exist() ? 0 : window->stamped[false].end;
}

static void open_buffer_window(const Access *access) {
    const Buffer *buffer = access->buffer;
    BufferWindow *window = buffer_window_for(access->address);
    if ((uintptr_t)buffer->base % sizeof(uint64_t)) return;
    if (window->buffer != buffer) {
        if (!window->buffer) open_buffer_windows[open_buffer_count++] = window;
        *window = (BufferWindow){.base = (uintptr_t)buffer->base,
                                 .written = written_bits(buffer),
                                 .shadow = shadow_of(buffer),
                                 .buffer = buffer};
    }
    if (speculation_allows(buffer, access->kind))
        open_speculated(window, access);
    else
        open_stamped(window, access);
}

static void shut(BufferWindow *window) {
    window->unchecked = window->repeatable = 0;
    window->stamped[false] = window->stamped[true] = (Range){0, 0};
    for (int kind = 0; kind < ACCESS_KINDS; kind++) window->speculated[kind] = 0;
}

bool check_kernel_access_fully(Access *access) {
    bool inside = access_announce(access);
    if (inside)
        open_buffer_window(access);
    else
        grant(access->window, NULL, false, access->kind, access->instruction->code);
    return inside;
}

/* An access of any size to a speculated buffer. */
static bool settle_speculated(const BufferWindow *window, size_t offset, size_t size,
                              AccessKind kind) {
    if (offset >= window->speculated[kind] || size > window->buffer->size - offset) return false;
    if (kind == READ)
        return bits_all(window->written, offset, size) ||
               (has_harmless_gaps[window->buffer->id] && bits_any(window->written, offset, size));
    Bits *stores = speculation_stores(window->buffer);
    if (bits_any(stores, offset, size)) return false;
    bits_set(stores, offset, size);
    bits_set(window->written, offset, size);
    return true;
}

/* An access of several granules, or one whose reads the race check wants to know of. */
static bool settle_in_buffer(const Thread *thread, const void *address, size_t size,
                             size_t alignment, AccessKind kind, Caller caller) {
    const BufferWindow *window = buffer_window_for(address);
    size_t offset = (uintptr_t)address - window->base;
    if (offset & (alignment - 1)) return false;
    if (settle_speculated(window, offset, size, kind)) {
        counts_add(thread, window->buffer);
        return true;
    }
    const Shadow *shadow = window->shadow;
    if (offset >= window->stamped[kind != READ].end || size & (shadow->granule - 1) ||
        !fast_granules(thread, window, offset, shadow->granule, size >> shadow->shift, kind,
                       caller))
        return false;
    if (kind == READ && excuses_need_reads) excuses_note_read(thread, address, caller);
    return true;
}

static bool settle_outside_buffers(const Thread *thread, const void *address, size_t size,
                                   AccessKind kind, Caller caller) {
    if (events_want_stop) return false;
    if (fiber_holds(thread->fiber, address)) return unset_settle(thread, address, size, kind);
    return find_window(address, size, kind, caller.code) != NULL;
}

/* A read of a speculated buffer, which only the check of unwritten memory could object to. */
static bool settle_repeated_fault(Access access) {
    const BufferWindow *window = buffer_window_for(access.address);
    size_t offset = (uintptr_t)access.address - window->base;
    if (access.kind != READ || offset >= window->speculated[READ] ||
        access.size > window->buffer->size - offset || offset & (access.alignment - 1))
        return false;
    access.buffer = window->buffer;
    access.offset = (ptrdiff_t)offset;
    if (!unwritten_read_repeats(&access)) return false;
    counts_add(access.thread, window->buffer);
    return true;
}

void check_kernel_access(const void *address, size_t size, size_t alignment, AccessKind kind,
                         Caller caller) {
    Thread *thread = running_thread;
    if ((!buffer_in_arena(address) &&
         settle_outside_buffers(thread, address, size, kind, caller)) ||
        settle_in_buffer(thread, address, size, alignment, kind, caller))
        return;
    Access access = {thread, instruction_of(caller), address, size, alignment, .kind = kind};
    if (!settle_repeated_fault(access)) check_kernel_access_fully(&access);
}

static void on_buffer_released(const Buffer *buffer) {
    uintptr_t base = (uintptr_t)buffer->base;
    shut_windows_on(base, base + buffer->size);
    for (size_t i = 0; i < open_buffer_count; i++)
        if (open_buffer_windows[i]->buffer == buffer) shut(open_buffer_windows[i]);
}

static void on_host_memory_changed(const Allocation *allocation) {
    uintptr_t base = (uintptr_t)allocation->base;
    shut_windows_on(base - HOST_RED_ZONE, base + allocation->size + HOST_RED_ZONE);
}

static void on_launch_begin(const Grid *grid) {
    (void)grid;
    shut_windows();
}

static void on_launch_end(const Grid *grid) {
    (void)grid;
    shut_windows();
    while (open_buffer_count) *open_buffer_windows[--open_buffer_count] = (BufferWindow){0};
}

/* Shared memory's promises last until a barrier. */
static void on_phase_begin(const Block *block) {
    (void)block;
    for (size_t i = 0; i < open_buffer_count; i++) {
        BufferWindow *window = open_buffer_windows[i];
        if (events_want_accesses ||
            (window->buffer->shared && !window->stamped[false].end && !window->stamped[true].end))
            shut(window);
    }
    events_want_accesses = false;
}

static void on_work(const struct Work *work) {
    (void)work;
    shut_windows();
}

static void on_host_thread_runs(unsigned number) {
    (void)number;
    shut_windows();
}

static void on_program_done(bool ended) {
    (void)ended;
    shut_windows();
}

const Observer fast_path_keeper = {.buffer_released = on_buffer_released,
                                   .host_allocated = on_host_memory_changed,
                                   .host_released = on_host_memory_changed,
                                   .launch_begin = on_launch_begin,
                                   .launch_end = on_launch_end,
                                   .block_begin = on_phase_begin,
                                   .block_resumed = on_phase_begin,
                                   .barrier_opens = on_phase_begin,
                                   .host_thread_runs = on_host_thread_runs,
                                   .work_queued = on_work,
                                   .program_done = on_program_done};
