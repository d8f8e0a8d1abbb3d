/* Reads of a buffer's bytes that nothing has written, by kernels, library calls and the host. A
 * copy is no such read: it carries along which bytes have no value. */
#include "sim/checks/uninitialized/buffers.h"

#include "checker/backend.h"
#include "sim/checks/describe.h"
#include "sim/checks/fault.h"
#include "sim/checks/uninitialized/downloads.h"
#include "sim/checks/uninitialized/host.h"
#include "sim/checks/uninitialized/probe.h"
#include "sim/checks/uninitialized/warm_up.h"
#include "sim/checks/uninitialized/written.h"
#include "sim/machine/atomic.h"
#include "sim/machine/transfer.h"

#include <string.h>

enum { SMALLEST_OPERAND = 4 };

/* The host array of each buffer's latest copy, if that lacked values. */
static const char *unwritten_sources[MOST_BUFFERS];

/* Whether that copy came from unwritten device memory instead, which no warm-up explains. */
static bool was_copied_empty[MOST_BUFFERS];

/* Whether the running launch has been found to read it unwritten. */
static bool is_reported[MOST_BUFFERS];

static void on_launch_uses(const Grid *grid, const Buffer *buffer) {
    (void)grid;
    is_reported[buffer->id] = false;
}

static void forget_source(const Buffer *buffer) {
    unwritten_sources[buffer->id] = NULL;
    was_copied_empty[buffer->id] = false;
}

static void describe_unwritten(Finding *finding, const Access *access) {
    const Buffer *buffer = access->buffer;
    describe_access(finding, access, false);
    if (unwritten_sources[buffer->id])
        finding_detail(finding, "It was copied from %s, where the host had not written it either.",
                       unwritten_sources[buffer->id]);
    finding_detail(finding, buffer->shared
                                ? "Shared memory starts each block with whatever was left in it."
                                : "New memory holds whatever was left in it.");
    allocation_note(finding, buffer->allocation);
}

static void report_in_kernel(const Access *access, bool is_whole) {
    probe_memory(access, is_whole);
    const char *circumstance = is_whole ? "before anything was written there"
                                        : "where only part of an element was written";
    const char *name = describe_buffer(access);
    Finding *finding = ACCESS_FAULT(access, FAULT_UNWRITTEN, "read of %s %s", name, circumstance);
    Finding *twin = NULL;
    if (finding) {
        twin = finding_new("uninitialized", access->instruction->location, "read of %s %s", name,
                           circumstance);
        describe_unwritten(finding, access);
        describe_unwritten(twin, access);
    }
    warm_up_suspect(access, twin, !access->buffer->shared && !was_copied_empty[access->buffer->id]);
    is_reported[access->buffer->id] = true;
}

bool unwritten_read_repeats(const Access *access) {
    const Buffer *buffer = access->buffer;
    return is_reported[buffer->id] && fault_has_counted(access, FAULT_UNWRITTEN) &&
           !bits_any(written_bits(buffer), (size_t)access->offset, access->size) &&
           !warm_up_has_tainted(buffer);
}

static bool is_partly_unwritten(const Buffer *buffer, size_t offset, size_t size) {
    bool has_value = true;
    for (size_t at = 0; at < size && has_value;)
        at += written_run(buffer, offset + at, size - at, &has_value);
    return !has_value;
}

/* A struct is loaded whole, with its padding and with members that may never be used. */
static void read_struct_with_gaps(const Access *access) {
    const Buffer *buffer = access->buffer;
    size_t offset = (size_t)access->offset;
    bool probed = false;
    for (size_t at = offset; at + WORD <= offset + access->size; at += WORD) {
        Finding *finding = NULL;
        if (!is_unwritten(buffer, at, WORD)) continue;
        probed |= probe_member(access, buffer->base + at, describe_buffer(access), &finding);
        if (finding) describe_unwritten(finding, access);
    }
    has_harmless_gaps[buffer->id] = !probed;
}

static void check_read(const Access *access) {
    const Buffer *buffer = access->buffer;
    const Label *label = &buffer->allocation->label;
    size_t offset = (size_t)access->offset, size = access->size;
    if (!is_partly_unwritten(buffer, offset, size)) return;
    bool is_whole = is_unwritten(buffer, offset, size);
    if (is_whole || access->kind == ATOMIC || (size == label->element && holds_numbers(label)))
        report_in_kernel(access, is_whole);
    else
        read_struct_with_gaps(access);
}

static void on_access(const Access *access) {
    if (access->kind == READ || (access->kind == ATOMIC && !atomic_overwrites(access->operation)))
        check_read(access);
    if (access->kind != READ)
        bits_set(written_bits(access->buffer), (size_t)access->offset, access->size);
}

static void on_host_access(HostAccess *access) {
    static const Buffer *latest; /* a loop makes the same fault again and again */
    const Buffer *buffer = access->buffer;
    if (!buffer || !host_access_is_inside(access)) return;
    size_t offset = (size_t)(access->address - buffer->base);
    if (access->kind != READ) {
        bits_set(written_bits(buffer), offset, access->size);
    } else if (!access->call && buffer != latest && is_unwritten(buffer, offset, access->size)) {
        latest = buffer;
        host_report_unwritten(access);
    }
}

static void report_operand(const Work *work, size_t offset) {
    const Allocation *allocation = work->from.buffer->allocation;
    Finding *finding = finding_new("uninitialized", location_here(),
                                   "%s reads %s before anything was written there", work->call,
                                   allocation_name(allocation));
    size_t element = allocation->label.element > 1 ? allocation->label.element : 1;
    finding_detail(finding, "Its operand %s includes %s %zu.", work->operand,
                   element > 1 ? "element" : "byte", offset / element);
    allocation_note(finding, allocation);
    finding_emit_unless_echo(finding);
}

static void check_operand(const Work *work) {
    const Buffer *buffer = work->from.buffer;
    Region region = work->from.region;
    for (size_t row = 0; row < region.height; row++) {
        size_t start = region.offset + row * region.pitch, end = start + region.width;
        for (size_t at = start, run = 0; at < end; at += run) {
            bool written = true;
            run = written_run(buffer, at, end - at, &written);
            if (written || run < SMALLEST_OPERAND) continue;
            report_operand(work, at);
            return;
        }
    }
}

static void overwrite_on_host(const char *start, size_t size) {
    downloads_overwrite(start, size);
    host_check_values(start, size, WRITE);
}

static void mark_written(const Extent *extent) {
    Region region = extent->region;
    for (size_t row = 0; row < region.height; row++) {
        if (extent->buffer)
            bits_assign(written_bits(extent->buffer), region.offset + row * region.pitch,
                        region.width, true);
        else
            overwrite_on_host(extent_row(extent, row), region.width);
    }
}

static void on_work_queued(const Work *work) {
    if (work->operand && work->from.buffer) check_operand(work);
    if (work->operand && work->to.buffer) mark_written(&work->to);
}

/* The `size` bytes at `at` from the start of the copy's destination have been given no value. */
static void mark_unwritten(const Work *work, size_t at, size_t size, Bits **download) {
    const Extent *to = &work->to;
    if (to->buffer) {
        if (space_reachable_by_host(to->buffer->allocation->space))
            pattern_fill(to->start + at, size);
        bits_assign(written_bits(to->buffer), to->region.offset + at, size, false);
        return;
    }
    memset(to->start + at, POISON_BYTE, size);
    if (!*download)
        *download = downloads_add(work->from.buffer, to->start,
                                  (to->region.height - 1) * to->region.pitch + to->region.width);
    bits_assign(*download, at, size, true);
}

static void on_transfer_done(const Work *work) {
    const Extent *from = &work->from, *to = &work->to;
    const char *name = from->buffer ? allocation_name(from->buffer->allocation) : NULL;
    Patterned host = {0};
    if (from->start && !from->buffer && to->buffer) host = host_memory_at(from->start, &name);
    bool from_host = !from->buffer || space_reachable_by_host(from->buffer->allocation->space);
    size_t first =
        from->buffer ? from->region.offset : (uintptr_t)from->start - (uintptr_t)host.start;
    size_t width = to->region.width;
    Bits *download = NULL;
    mark_written(to);
    if (to->buffer) forget_source(to->buffer);
    for (size_t row = 0; (from->buffer || host.size) && row < to->region.height; row++) {
        size_t source_row = first + row * from->region.pitch;
        if (!from->buffer && source_row + width > host.size) return;
        for (size_t at = 0, run = 0; at < width; at += run) {
            bool written = false;
            run = from->buffer ? written_run(from->buffer, source_row + at, width - at, &written)
                               : pattern_run(host, source_row + at, width - at, &written);
            if (written) continue;
            mark_unwritten(work, row * to->region.pitch + at, run, &download);
            if (from_host && to->buffer) unwritten_sources[to->buffer->id] = name;
            if (!from_host && to->buffer) was_copied_empty[to->buffer->id] = true;
        }
    }
}

const Observer unwritten_buffer_check = {.buffer_created = forget_source,
                                         .launch_uses = on_launch_uses,
                                         .access = on_access,
                                         .can_skip = can_always_skip,
                                         .host_access = on_host_access,
                                         .work_queued = on_work_queued,
                                         .transfer_done = on_transfer_done};
