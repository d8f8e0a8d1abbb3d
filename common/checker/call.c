#include "checker/call.h"

#include "checker/backend.h"
#include "checker/cuda_api.h"
#include "checker/label.h"
#include "checker/pointee.h"

#include <string.h>
#include <unistd.h>

/* After these, the last error is still taken for that of the launch before. */
#define AROUND_A_LAUNCH "cudaDeviceSynchronize cudaStreamSynchronize cudaEvent* malloc calloc new"

enum {
    MOST_TRACED = 20000,
    MOST_DROPPED = 16,
    MOST_IDLE_CALLS = 200000 /* a loop that waits for an idle device's result never ends */
};

static CallPlan plan;
static long call_count;
static json_t *trace, *latest_entry;
static _Thread_local cudaError_t last_error;
static enum { HEALTHY, FAULT_PENDING, FAULTED } injected_fault;

typedef struct {
    const char *name, *status;
    Location location;
    long call;
    bool injected;
} Failure;

static Failure failure;               /* the latest */
static Failure dropped[MOST_DROPPED]; /* those whose status nothing has read so far */
static size_t dropped_count;

static const char *latest_name;
static _Thread_local Failure last_error_source;
static _Thread_local const char *kernel_since_error; /* launched since, and the latest work */
static Finding *old_error_warning; /* held back, as the program may only be clearing the error */

static void report_old_error(void) {
    if (old_error_warning) finding_emit_unless_echo(old_error_warning);
    old_error_warning = NULL;
}

static void enter(const char *name, size_t amount, bool fallible) {
    backend_enter_call();
    report_old_error();
    if (kernel_since_error && !word_in(name, strlen(name), AROUND_A_LAUNCH))
        kernel_since_error = NULL;
    latest_name = name;
    call_count++;
    if (plan.idle && call_count > MOST_IDLE_CALLS) _exit(0);
    latest_entry = NULL;
    if (!trace || call_count > MOST_TRACED) return;
    latest_entry =
        json_pack("{ss sI sb}", "name", name, "amount", (json_int_t)amount, "fallible", fallible);
    json_array_append_new(trace, latest_entry);
    if (plan.profiles) call_trace_locate();
}

bool call_trace(const char *name, size_t amount) {
    enter(name, amount, true);
    if (call_count != plan.fail_at) return false;
    call_failed(name, "an error");
    return true;
}

void call_trace_release(const char *name, size_t amount) {
    enter(name, amount, false);
}

const char *call_latest(void) {
    return strcmp(latest_name, "launch") ? latest_name : "this launch";
}

bool call_is_traced(void) {
    return trace != NULL;
}

void call_trace_set(const char *key, long long value) {
    if (latest_entry) json_object_set_new(latest_entry, key, json_integer(value));
}

void call_trace_locate(void) {
    if (!latest_entry || json_object_get(latest_entry, "location")) return;
    Location location = location_here();
    json_object_set_new(latest_entry, "location", location_json(&location));
}

static cudaError_t sticky_error(void) {
    return injected_fault == FAULTED ? cudaErrorLaunchFailure : backend_sticky_error();
}

cudaError_t call_begin(const char *name, size_t amount) {
    if (!call_trace(name, amount)) return sticky_error();
    bool allocates = starts_with(name, "cudaMalloc") || starts_with(name, "cudaHostAlloc");
    cudaError_t likeliest = allocates ? cudaErrorMemoryAllocation : cudaErrorInvalidValue;
    cudaError_t status = plan.fail_with ? plan.fail_with : likeliest;
    failure.status = cuda_error_name(status);
    return status;
}

cudaError_t call_begin_release(const char *name) {
    call_trace_release(name, 0);
    return sticky_error();
}

cudaError_t call_end(cudaError_t status) {
    labels_expire();
    if (status != cudaSuccess && status != cudaErrorNotReady) {
        backend_last_error(true); /* so that one there is always the later */
        last_error = status;
        kernel_since_error = NULL;
        if (status != sticky_error())
            last_error_source = (Failure){latest_name, .location = location_here()};
    }
    return status;
}

/* `neglect` ends the message. */
static void report_dropped_failures(const char *neglect) {
    for (const Failure *each = dropped; each < dropped + dropped_count; each++) {
        Finding *finding = finding_new("unchecked-error", each->location, "%s returned %s, and %s",
                                       each->name, each->status, neglect);
        finding_detail(finding,
                       each->injected
                           ? "The test made this call fail, as any call can on a busy card."
                           : "The program went on as if the call had worked.");
        finding_emit(finding);
    }
    dropped_count = 0;
}

void call_failed(const char *name, const char *status_name) {
    failure = (Failure){name, status_name, location_here(), call_count,
                        .injected = plan.fail_at && call_count == plan.fail_at};
}

void clinic_status_dropped(const char *call) {
    labels_expire();
    if (old_error_warning) finding_discard(old_error_warning);
    old_error_warning = NULL;
    if (failure.name && failure.call == call_count && starts_with(call, failure.name) &&
        dropped_count < MOST_DROPPED)
        dropped[dropped_count++] = failure;
}

bool call_note_failure(Finding *finding) {
    if (!failure.name) return false;
    report_dropped_failures("its result is used before the status is checked");
    finding_note(finding, failure.location, "%s failed here%s", failure.name,
                 failure.injected ? ", because the test made it fail" : "");
    return true;
}

const CallPlan *call_plan(void) {
    return &plan;
}

bool call_admits_kernel(void) {
    if (call_count == plan.fault_at) injected_fault = FAULT_PENDING;
    return plan.idle != DEVICE_IDLE && injected_fault == HEALTHY;
}

void call_launched(const char *kernel) {
    if (last_error) kernel_since_error = kernel;
}

cudaError_t call_waited(cudaError_t status) {
    if (injected_fault == HEALTHY) return status;
    injected_fault = FAULTED;
    findings_lose_work();
    return cudaErrorLaunchFailure;
}

void calls_profile(void) {
    plan.profiles = true;
}

void calls_start(CallPlan new_plan) {
    plan = new_plan;
    call_count = 0;
    trace = json_array();
    failure.name = kernel_since_error = NULL;
    injected_fault = HEALTHY;
    cudaGetLastError();
}

json_t *calls_finish(void) {
    report_old_error();
    report_dropped_failures("nothing looked at the status");
    json_t *finished = trace;
    trace = latest_entry = NULL;
    plan = (CallPlan){0};
    return finished;
}

/* cuBLAS's statuses are no part of the last error. */
static void forget_dropped_runtime_failures(void) {
    size_t kept = 0;
    for (size_t i = 0; i < dropped_count; i++)
        if (!starts_with(dropped[i].name, "cuda")) dropped[kept++] = dropped[i];
    dropped_count = kept;
}

static void warn_of_old_error(const char *call) {
    old_error_warning = finding_as_warning(finding_new(
        "unchecked-error", location_here(),
        "%s returns an old error, not one from the launch of %s", call, kernel_since_error));
    finding_detail(old_error_warning,
                   "The launch was accepted. An error stays on record until cudaGetLastError "
                   "reads it, even if the program has dealt with it.");
    finding_note(old_error_warning, last_error_source.location, "%s returned %s here",
                 last_error_source.name, cuda_error_name(last_error));
}

static cudaError_t read_last_error(const char *call, bool clear) {
    report_old_error();
    cudaError_t unseen = backend_last_error(clear);
    cudaError_t status = unseen != cudaSuccess ? unseen : last_error;
    if (kernel_since_error && last_error && !sticky_error()) warn_of_old_error(call);
    kernel_since_error = NULL;
    forget_dropped_runtime_failures();
    if (clear) last_error = cudaSuccess;
    return status;
}

cudaError_t cudaGetLastError(void) {
    return read_last_error(__func__, true);
}

cudaError_t cudaPeekAtLastError(void) {
    return read_last_error(__func__, false);
}

const char *cuda_error_name(cudaError_t status) {
    switch (status) {
#define NAME_CASE(name, value, text)                                                               \
    case name: return #name;
        CLINIC_CUDA_ERRORS(NAME_CASE)
    }
    return "unrecognized error code";
}
