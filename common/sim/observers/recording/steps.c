#include "sim/observers/recording/steps.h"

#include "basics/json.h"
#include "checker/blas/routine.h"
#include "checker/call.h"
#include "sim/machine/events.h"
#include "sim/machine/grid.h"
#include "sim/observers/recording/arrays.h"

#include <stdio.h>
#include <string.h>

enum { FIRST_STEPS = 120, LATER_LAUNCHES = 30, RECENT_STEPS = 30, MOST_STEPS = 300 };
enum { MOST_STEP_ARRAYS = 24 };

bool recording_is_on;

static json_t *kept, *recent, *latest;
static json_int_t count;
static json_int_t launch_count;
static Clock host_knew;

json_int_t step_count(void) {
    return count;
}

json_t *step_latest(void) {
    return latest;
}

void steps_start(void) {
    kept = json_array();
    recent = json_array();
    host_knew = *order_host_clock();
    recording_is_on = true;
}

void steps_keep_recent(void) {
    if (json_array_size(kept) >= MOST_STEPS) return;
    json_array_extend(kept, recent);
    json_array_clear(recent);
}

/* Sets step[table][id]. */
static void set_for_array(const char *table, json_int_t id, json_t *value) {
    char key[24];
    snprintf(key, sizeof key, "%lld", id);
    if (!json_object_get(latest, table)) json_object_set_new(latest, table, json_object());
    json_object_set_new(json_object_get(latest, table), key, value);
}

json_int_t step_uses(const Allocation *allocation) {
    json_t *array = array_for(allocation);
    json_int_t id = json_integer_at(array, "id");
    set_for_array("arrays", id, json_incref(array));
    return id;
}

static void take_snapshot(const char *when, const Allocation *allocation) {
    set_for_array(when, step_uses(allocation), array_snapshot(allocation));
}

void steps_finish(json_t *recording) {
    json_array_extend(kept, recent);
    json_array_clear(recent);
    json_t *arrays = json_object(), *step = NULL;
    size_t i = 0;
    json_array_foreach(kept, i, step) {
        json_object_update(arrays, json_object_get(step, "arrays"));
        json_object_del(step, "arrays");
    }
    json_object_update_new(
        recording, json_pack("{so so sI}", "steps", kept, "arrays", arrays, "step_count", count));
}

static json_t *moment_json(Moment moment) {
    return json_pack("[I I]", (json_int_t)moment.stream, (json_int_t)moment.n);
}

/* Where `clock` is ahead of `known`. */
static json_t *moments_beyond(const Clock *clock, const Clock *known) {
    json_t *moments = json_array();
    for (uint32_t stream = 0; stream < MOST_STREAMS; stream++)
        if (clock->done[stream] > known->done[stream])
            json_array_append_new(moments, moment_json((Moment){stream, clock->done[stream]}));
    return moments;
}

static json_t *newly_waited(void) {
    json_t *moments = moments_beyond(order_host_clock(), &host_knew);
    host_knew = *order_host_clock();
    return moments;
}

static json_int_t number_among(const json_t *steps, const char *key, const json_t *value) {
    for (size_t i = json_array_size(steps); i-- > 0;) {
        const json_t *step = json_array_get(steps, i);
        if (json_equal(json_object_get(step, key), value)) return json_integer_at(step, "number");
    }
    return 0;
}

/* Advice comes only after the run, so the launch that it is about has to be kept in case. */
static void drop_oldest_recent(void) {
    json_t *step = json_array_get(recent, 0);
    if (json_object_get(step, "grid") && json_array_size(kept) < FIRST_STEPS + LATER_LAUNCHES &&
        !number_among(kept, "location", json_object_get(step, "location")))
        json_array_append(kept, step);
    json_array_remove(recent, 0);
}

static void begin_step(const char *kind, const char *name, Location location) {
    latest = json_pack("{sI ss so so so}", "number", ++count, "kind", kind, "name",
                       json_text(name, strlen(name)), "location", location_json(&location),
                       "waited", newly_waited());
    if (json_array_size(recent) == RECENT_STEPS) drop_oldest_recent();
    json_array_append_new(count <= FIRST_STEPS ? kept : recent, latest);
}

static void add_to_step(json_t *fields) {
    json_object_update_new(latest, fields);
}

static void queue_step(Moment moment) {
    add_to_step(json_pack("{so ss so}", "moment", moment_json(moment), "stream",
                          order_stream_name(moment), "after",
                          moments_beyond(order_clock(moment), order_host_clock())));
}

/* Takes over `value`. */
static json_int_t number_with(const char *key, json_t *value) {
    json_int_t number = number_among(recent, key, value);
    if (!number) number = number_among(kept, key, value);
    json_decref(value);
    return number;
}

/* The end of a staged upload is no step's moment, so that is known by its place. */
json_int_t step_number_of(Moment moment, const Location *location) {
    json_int_t number = number_with("moment", moment_json(moment));
    return number ? number : number_with("location", location_json(location));
}

static bool is_allocated_by_runtime(const Allocation *allocation) {
    return !allocation->declared &&
           (allocation->space == SPACE_DEVICE || allocation->space == SPACE_MANAGED ||
            allocation->space == SPACE_PINNED);
}

static void add_memory_step(const char *kind, const Allocation *allocation) {
    if (!is_allocated_by_runtime(allocation)) return;
    begin_step(kind, call_latest(), location_here());
    add_to_step(json_pack("{sI}", "array", step_uses(allocation)));
}

static void on_allocated(const Allocation *allocation) {
    if (recording_is_on) add_memory_step("allocate", allocation);
}

static void on_buffer_released(const Buffer *buffer) {
    if (!recording_is_on || !buffer->allocation) return;
    add_memory_step("free", buffer->allocation);
    array_retire(buffer->allocation);
}

static void on_host_released(const Allocation *allocation) {
    if (recording_is_on && !allocation->backend) array_retire(allocation);
}

/* Other calls that wait have steps of their own. A test's own waits are in no line of the program.
 */
static void on_host_waited(const Clock *done) {
    (void)done;
    if (!recording_is_on) return;
    Location location = location_here();
    if (location.offsets[0] && strstr(call_latest(), "Synchronize"))
        begin_step("wait", call_latest(), location);
}

/* Host memory of unknown extent counts as an array of just the bytes that are copied. */
static Allocation allocation_of(const Extent *extent) {
    const Allocation *known = pointee_of(extent->start).allocation;
    Region region = extent->region;
    if (known) return *known;
    return (Allocation){.base = extent->start,
                        .size = (region.height - 1) * region.pitch + region.width};
}

static void add_extent(const char *key, const Extent *extent) {
    if (!extent->start) return;
    Allocation allocation = allocation_of(extent);
    Region region = extent->region;
    add_to_step(json_pack("{s{sI sI sI sI sI}}", key, "array", step_uses(&allocation), "offset",
                          (json_int_t)(extent->start - allocation.base), "width",
                          (json_int_t)region.width, "height", (json_int_t)region.height, "pitch",
                          (json_int_t)region.pitch));
}

static void on_work_queued(const Work *work) {
    if (!recording_is_on || !word_in(work->call, strlen(work->call), "cudaMem* cublas*")) return;
    if (!work->operand) {
        begin_step(work->from.start ? "copy" : "fill", work->call, location_here());
        add_extent("from", &work->from);
        add_extent("to", &work->to);
    }
    if (latest && !json_object_get(latest, "moment")) queue_step(work->moment);
}

static void on_transfer_done(const Work *work) {
    if (!recording_is_on || !json_object_get(latest, "to")) return;
    add_to_step(json_pack("{sb}", "host_waits", order_precedes(work->moment, order_host_clock())));
    Allocation to = allocation_of(&work->to);
    take_snapshot("then", &to);
    if (!work->from.start) return;
    Allocation from = allocation_of(&work->from);
    take_snapshot("then", &from);
    watch_follow(work, &from, &to);
}

static json_t *describe_operand(const BlasCall *call, const BlasOperand *operand, Pointee pointee) {
    const BlasShape *shape = &operand->shape;
    return json_pack("{ss sI sI sI sI sI sI ss sb sb sb}", "name", operand->name, "array",
                     step_uses(pointee.allocation), "offset", (json_int_t)pointee.offset, "element",
                     (json_int_t)blas_array_element(call, operand->index), "rows", shape->rows,
                     "columns", shape->cols, "step", shape->ld, "step_name", operand->step_name,
                     "is_matrix", operand->rows.name != NULL, "read", operand->use & BLAS_READ,
                     "written", operand->use & BLAS_WRITTEN);
}

/* The factors are not known yet, so a result counts as only written. A batch's lists are left out.
 */
void step_for_library(const BlasCall *call) {
    if (!recording_is_on) return;
    begin_step("library", call->name, location_here());
    BlasOperand all[BLAS_MAX_ARRAYS];
    bool has_beta = blas_has(call, BLAS_HAS_BETA) && call->routine != BLAS_GEAM;
    int size = blas_operands(call, (BlasFactors){.beta_is_zero = has_beta}, all);
    json_t *described = json_array();
    for (int i = 0; i < size && call->routine != BLAS_GEMM_BATCHED; i++) {
        Pointee pointee = pointee_of(all[i].array.pointer);
        if (!pointee.allocation || !pointee.allocation->backend) continue;
        json_array_append_new(described, describe_operand(call, &all[i], pointee));
        take_snapshot("before", pointee.allocation);
    }
    add_to_step(json_pack("{so}", "operands", described));
}

void step_library_done(const BlasCall *call) {
    for (int i = 0; recording_is_on && i < BLAS_MAX_ARRAYS; i++) {
        const Allocation *allocation = pointee_of(call->arrays[i].pointer).allocation;
        if (allocation && allocation->backend) take_snapshot("then", allocation);
    }
}

static json_t *describe_argument(const Argument *argument) {
    static const char *const types[] = {
        [CLINIC_SIGNED] = "int", [CLINIC_UNSIGNED] = "unsigned int", [CLINIC_REAL] = "float"};
    json_t *described = json_pack("{ss}", "name", argument->name);
    const char *pointer = argument->is_pointer ? *(char *const *)argument->storage : NULL;
    const Buffer *buffer = pointer ? buffer_at(pointer) : NULL;
    if (buffer && buffer->allocation) {
        json_object_update_new(described,
                               json_pack("{sI sI}", "array", step_uses(buffer->allocation),
                                         "offset", (json_int_t)(pointer - buffer->base)));
    } else if (argument->number && argument->size <= sizeof(uint64_t)) {
        char hex[2 * sizeof(uint64_t) + 1];
        bytes_to_hex(hex, (const void *)argument->storage, argument->size);
        json_object_update_new(described,
                               json_pack("{ss ss}", "bytes", hex, "type", types[argument->number]));
    }
    return described;
}

static json_t *size_json(dim3 size) {
    return json_pack("[I I I]", (json_int_t)size.x, (json_int_t)size.y, (json_int_t)size.z);
}

static void on_launch_begin(const Grid *grid) {
    if (!recording_is_on || grid->is_repeated) return;
    const Launch *launch = &grid->launch;
    begin_step("launch", launch->name, launch->location);
    queue_step(launch->moment);
    json_t *arguments = json_array();
    for (size_t i = 0; i < grid->argument_count; i++)
        if (grid->arguments[i].name)
            json_array_append_new(arguments, describe_argument(&grid->arguments[i]));
    add_to_step(json_pack("{sI so so so s[]}", "launch", launch_count++, "grid",
                          size_json(launch->grid), "block", size_json(launch->block), "arguments",
                          arguments, "uses"));
}

/* A launch that begins again has seen some of its buffers already. */
static void on_launch_uses(const Grid *grid, const Buffer *buffer) {
    (void)grid;
    json_t *uses = json_object_get(latest, "uses"), *each = NULL;
    if (!recording_is_on) return;
    if (json_array_size(uses) == MOST_STEP_ARRAYS) {
        json_object_set(latest, "uses_more", json_true());
        return;
    }
    json_int_t id = step_uses(buffer->allocation);
    size_t i = 0;
    json_array_foreach(uses, i, each) {
        if (json_integer_value(each) == id) return;
    }
    json_array_append_new(uses, json_integer(id));
    if (!buffer->shared) take_snapshot("before", buffer->allocation);
}

static void on_launch_done(const Grid *grid) {
    if (!recording_is_on || grid->restarts) return;
    for (size_t i = 0; i < grid->buffer_count && i < MOST_STEP_ARRAYS; i++)
        if (!grid->buffers[i]->shared) take_snapshot("then", grid->buffers[i]->allocation);
}

const Observer step_recorder = {.host_allocated = on_allocated,
                                .buffer_released = on_buffer_released,
                                .host_released = on_host_released,
                                .host_waited = on_host_waited,
                                .work_queued = on_work_queued,
                                .launch_begin = on_launch_begin,
                                .launch_uses = on_launch_uses};

/* This one is told last, when the checks know which bytes have been given values. */
const Observer result_recorder = {.transfer_done = on_transfer_done, .launch_done = on_launch_done};
