/* A transfer has one or two ends. Each end must exist, lie on the side that the call claims, and
 * hold the bytes. The statuses are those of a real GPU, which lets some of these faults pass. */
#include "checker/transfer.h"

#include "checker/backend.h"
#include "checker/call.h"
#include "checker/handle.h"
#include "checker/size.h"
#include "checker/slips.h"

typedef struct {
    const char *role, *verb;
    Pointee pointee;
    size_t pitch;
    Side claimed; /* SIDE_UNKNOWN where the call leaves it open */
} End;

static const char *const kind_names[] = {"cudaMemcpyHostToHost", "cudaMemcpyHostToDevice",
                                         "cudaMemcpyDeviceToHost", "cudaMemcpyDeviceToDevice"};

/* cuBLAS's set and get helpers come here too, and have statuses of their own. */
static bool is_of_library(const Transfer *transfer) {
    return starts_with(transfer->call, "cublas");
}

static cudaError_t reject(const Transfer *transfer, Finding *finding, cudaError_t status) {
    if (status && is_of_library(transfer))
        finding_detail(finding, "The call fails, and does nothing.");
    else if (status)
        finding_detail(finding, "The call fails with %s, and does nothing.",
                       cuda_error_name(status));
    finding_emit_unless_echo(finding);
    findings_lose_work();
    return status;
}

static const char *name_of(const End *end) {
    return end->pointee.allocation ? allocation_name(end->pointee.allocation) : "this pointer";
}

static cudaError_t check_pitch(const Transfer *transfer, const End *end) {
    if (end->pitch >= transfer->width || (transfer->fill && transfer->height == 1))
        return cudaSuccess;
    Finding *finding = finding_new("bad-copy", location_here(),
                                   "%s was given a %s pitch of %zu bytes, for rows of %zu bytes",
                                   transfer->call, end->role, end->pitch, transfer->width);
    finding_detail(finding, "A pitch is the distance from one row to the next, in bytes, so it "
                            "cannot be less than the width.");
    bool blames_pitch = !transfer->fill && transfer->height > 1;
    return reject(transfer, finding,
                  blames_pitch ? cudaErrorInvalidPitchValue : cudaErrorInvalidValue);
}

static cudaError_t check_exists(const Transfer *transfer, const End *end) {
    const Allocation *allocation = end->pointee.allocation;
    Finding *finding = NULL;
    if (end->pointee.side == SIDE_NULL) {
        finding = finding_new("null-pointer", location_here(), "the %s of %s is NULL", end->role,
                              transfer->call);
        call_note_failure(finding);
    } else if (allocation && allocation->freed) {
        finding = finding_new("use-after-free", location_here(), "%s %s %s, which has been freed",
                              transfer->call, end->verb, name_of(end));
        allocation_note(finding, allocation);
    } else if (allocation && allocation->space == SPACE_STAND_IN) {
        finding = finding_new("bad-copy", location_here(), "%s cannot reach %s by its name",
                              transfer->call, name_of(end));
        finding_detail(finding, "In host code that name leads to a placeholder on the host, not to "
                                "the variable on the device.");
        allocation_note(finding, allocation);
    }
    return finding ? reject(transfer, finding, cudaErrorInvalidValue) : cudaSuccess;
}

static bool on_wrong_side(const End *end) {
    return (end->claimed == SIDE_DEVICE && end->pointee.side == SIDE_HOST) ||
           (end->claimed == SIDE_HOST && end->pointee.side == SIDE_DEVICE);
}

static cudaError_t check_sides(const Transfer *transfer, const End *ends, size_t count) {
    Finding *finding = NULL;
    bool refused = false;
    for (const End *end = ends; end < ends + count; end++) {
        if (!on_wrong_side(end)) continue;
        if (!finding && transfer->fill)
            finding = finding_new("bad-copy", location_here(), "%s was given host memory",
                                  transfer->call);
        else if (!finding)
            finding =
                finding_new("bad-copy", location_here(), "the pointers given to %s do not fit %s",
                            transfer->call,
                            is_of_library(transfer) ? "its direction" : kind_names[transfer->kind]);
        if (end->pointee.allocation && !end->pointee.allocation->label.name)
            finding_detail(finding, "The %s is %s.", end->role, name_of(end));
        else if (end->pointee.allocation)
            finding_detail(finding, "The %s, %s, is %s memory.", end->role, name_of(end),
                           end->pointee.side == SIDE_HOST ? "host" : "device");
        else
            finding_detail(finding, "The %s is host memory, or a pointer that was never set.",
                           end->role);
        if (end->pointee.allocation && end->pointee.allocation->made_at.offsets[0])
            allocation_note(finding, end->pointee.allocation);
        refused |= end->claimed == SIDE_DEVICE;
    }
    if (refused) return reject(transfer, finding, cudaErrorInvalidValue);
    if (finding) {
        finding_detail(finding, "CUDA leaves the result undefined, though many cards let it pass.");
        finding_emit(finding);
    }
    return cudaSuccess;
}

/* False, after a finding, if the rows do not all lie inside the end's allocation. */
static bool check_extent(const Transfer *transfer, const End *end, cudaError_t *status) {
    size_t span = 0;
    if (__builtin_mul_overflow(end->pitch, transfer->height - 1, &span) ||
        __builtin_add_overflow(span, transfer->width, &span))
        span = SIZE_MAX;
    if (pointee_holds(end->pointee, span)) return true;
    const Allocation *allocation = end->pointee.allocation;
    Finding *finding =
        finding_new("out-of-bounds", location_here(), "%s %s %s of %s", transfer->call, end->verb,
                    end->pointee.offset < 0 ? "before the start" : "past the end", name_of(end));
    if (transfer->height > 1)
        finding_detail(finding, "%zu rows of %zu bytes, %zu bytes apart, span %zu bytes.",
                       transfer->height, transfer->width, end->pitch, span);
    else
        finding_detail(finding, "It %s %s.", end->verb, allocation_amount(allocation, span));
    if (end->pointee.offset)
        finding_detail(finding, "It starts at byte %td of %s.", end->pointee.offset, name_of(end));
    allocation_note(finding, allocation);
    *status = reject(transfer, finding,
                     end->pointee.side == SIDE_HOST ? cudaSuccess : cudaErrorInvalidValue);
    return false;
}

static void check_overlap(const Transfer *transfer, const End *ends) {
    ptrdiff_t distance = ends[0].pointee.offset - ends[1].pointee.offset;
    if (!ends[0].pointee.allocation || ends[0].pointee.allocation != ends[1].pointee.allocation ||
        transfer->height > 1 || !distance ||
        (size_t)(distance < 0 ? -distance : distance) >= transfer->width)
        return;
    Finding *finding =
        finding_new("bad-copy", location_here(), "the source and destination of %s overlap in %s",
                    transfer->call, name_of(ends));
    finding_detail(finding, "The bytes are copied in no set order, so the result is undefined.");
    finding_emit(finding);
}

static bool is_host_memory(Pointee pointee) {
    return pointee.side == SIDE_HOST ||
           (pointee.side == SIDE_BOTH && pointee.allocation->space != SPACE_MANAGED);
}

bool transfer_is_upload(const Transfer *transfer) {
    return !transfer->fill && is_host_memory(pointee_of(transfer->source)) &&
           !is_host_memory(pointee_of(transfer->destination));
}

bool transfer_waits(const Transfer *transfer) {
    Pointee to = pointee_of(transfer->destination);
    if (transfer->fill) return !transfer->async && is_host_memory(to);
    if (transfer->async) return is_host_memory(to) && is_host_memory(pointee_of(transfer->source));
    return to.side != SIDE_DEVICE || pointee_of(transfer->source).side != SIDE_DEVICE;
}

/* A host loop that runs until a flag or a counter stays 0 must end even when no kernel runs. */
static bool clears_a_flag(const Transfer *transfer) {
    enum { LARGEST_FLAGS = 64 };
    return transfer->fill && transfer->value == 0 &&
           transfer->width * transfer->height <= LARGEST_FLAGS;
}

static cudaError_t perform(const Transfer *transfer, const End *ends) {
    bool to_host = is_host_memory(ends[0].pointee);
    bool from_host = !transfer->fill && is_host_memory(ends[1].pointee);
    if (!transfer->fill) call_trace_set("direction", (from_host ? 0 : 2) + (to_host ? 0 : 1));
    if (transfer->height > 1) call_trace_set("pitch", (long long)transfer->destination_pitch);
    call_trace_set("stream", handle_stream_number(transfer->stream));
    if (call_is_traced() && transfer_is_upload(transfer) && transfer->height == 1 &&
        transfer->width <= MOST_DIGESTED_BYTES)
        call_trace_set("digest", (long long)digest_of(transfer->source, transfer->width));
    call_trace_set("pageable", ends[0].pointee.side == SIDE_HOST ||
                                   (from_host && ends[1].pointee.side == SIDE_HOST));
    if (call_plan()->skips_transfers ||
        (call_plan()->idle == DEVICE_IDLE && !to_host && !from_host && !clears_a_flag(transfer)))
        return cudaSuccess;
    bool waits = transfer_waits(transfer);
    if (waits && call_waited(cudaSuccess)) return call_waited(cudaSuccess);
    return backend_transfer(transfer);
}

cudaError_t transfer_run(const Transfer *transfer) {
    unsigned kind = transfer->fill ? cudaMemcpyHostToDevice : transfer->kind;
    if (kind > cudaMemcpyDefault)
        return reject(transfer,
                      finding_new("bad-copy", location_here(), "%s was given %u as its direction",
                                  transfer->call, kind),
                      cudaErrorInvalidMemcpyDirection);
    if (size_check(transfer->call, transfer->fill ? "to set" : "to copy", transfer->width))
        return cudaErrorInvalidValue;
    cudaError_t status = handle_check_stream(transfer->call, transfer->stream);
    if (status || !transfer->width || !transfer->height) return status;

    if (transfer->fill) slips_check_fill(transfer->call, transfer->value, transfer->width);
    slips_check_size(transfer->call, transfer->destination, transfer->source, transfer->width);

    bool open = kind == cudaMemcpyDefault;
    End ends[] = {{"destination", "writes", pointee_of(transfer->destination),
                   transfer->destination_pitch,
                   open       ? SIDE_UNKNOWN
                   : kind & 1 ? SIDE_DEVICE
                              : SIDE_HOST},
                  {"source", "reads", pointee_of(transfer->source), transfer->source_pitch,
                   open       ? SIDE_UNKNOWN
                   : kind & 2 ? SIDE_DEVICE
                              : SIDE_HOST}};
    size_t count = transfer->fill ? 1 : 2;
    for (size_t i = 0; i < count && !status; i++) status = check_pitch(transfer, &ends[i]);
    for (size_t i = 0; i < count && !status; i++) status = check_exists(transfer, &ends[i]);
    if (!status) status = check_sides(transfer, ends, count);
    if (status) return status;
    size_t first = count == 2 && ends[0].pointee.side == SIDE_HOST; /* the device's end decides */
    for (size_t i = 0; i < count; i++)
        if (!check_extent(transfer, &ends[i ^ first], &status)) return status;
    if (!transfer->fill) check_overlap(transfer, ends);
    return perform(transfer, ends);
}
