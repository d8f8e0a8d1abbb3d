/* Events, and the other calls that order streams. An event is a copy of its stream's clock. */
#include "checker/backend.h"
#include "checker/call.h"
#include "checker/handle.h"
#include "sim/checks/timers.h"
#include "sim/include/clinic/queries_abi.h"
#include "sim/machine/capture.h"
#include "sim/machine/launch.h"
#include "sim/machine/print.h"

#include <stdlib.h>
#include <time.h>

struct CUevent_st {
    Clock clock;
    Moment moment; /* n is 0 until it is recorded */
    Poll poll;
    bool timed;
    struct timespec time;
    Location recorded_at;
    CapturedEvent captured;
};

cudaError_t backend_create_event(cudaEvent_t *event, unsigned flags) {
    if (flags > (cudaEventBlockingSync | cudaEventDisableTiming)) return cudaErrorInvalidValue;
    *event = must(calloc(1, sizeof **event));
    (*event)->timed = !(flags & cudaEventDisableTiming);
    return cudaSuccess;
}

cudaError_t backend_destroy_event(cudaEvent_t event) {
    free(event);
    return cudaSuccess;
}

cudaError_t backend_wait_for_event(cudaEvent_t event) {
    cudaError_t status = capture_check_event(&event->captured);
    if (status) return status;
    order_host_waits_for(&event->clock);
    print_flush();
    return launch_error();
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
    cudaError_t status = handle_begin_call(__func__, stream);
    if (status || (status = handle_check_event(__func__, event))) return call_end(status);
    if (capture_intercepts_record(stream, &event->captured, &status)) return call_end(status);
    event->moment = order_enqueue(stream);
    event->clock = *order_clock(event->moment);
    event->recorded_at = location_here();
    clock_gettime(CLOCK_MONOTONIC, &event->time);
    return call_end(cudaSuccess);
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags) {
    cudaError_t status = handle_begin_call(__func__, stream);
    if (status || (status = handle_check_event(__func__, event))) return call_end(status);
    if (flags > 1) return call_end(cudaErrorInvalidValue);
    if (flags && capture_status(stream)) findings_refuse("a graph that waits for an outside event");
    if (!capture_intercepts_wait(stream, &event->captured, event->moment.n, &status))
        order_stream_waits_for(stream, &event->clock);
    return call_end(status);
}

/* A query orders nothing until it succeeds. Then the host has waited. */
cudaError_t cudaStreamQuery(cudaStream_t stream) {
    cudaError_t status = handle_begin_call(__func__, stream);
    if (status || (status = capture_check_wait(&stream))) return call_end(status);
    if (order_stream_seems_busy(stream)) return call_end(cudaErrorNotReady);
    return call_end(call_waited(backend_synchronize(&stream)));
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
    cudaError_t status = call_begin(__func__, 0);
    if (status || (status = handle_check_event(__func__, event))) return call_end(status);
    if ((status = capture_check_event(&event->captured))) return call_end(status);
    if (order_work_seems_busy(event->moment, &event->poll)) return call_end(cudaErrorNotReady);
    return call_end(call_waited(backend_wait_for_event(event)));
}

cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start, cudaEvent_t end) {
    cudaError_t status = call_begin(__func__, 0);
    if (status || (status = milliseconds ? cudaSuccess : cudaErrorInvalidValue) ||
        (status = handle_check_event(__func__, start)) ||
        (status = handle_check_event(__func__, end)))
        return call_end(status);
    if (start->captured.capture || end->captured.capture)
        return call_end(
            capture_check_event(start->captured.capture ? &start->captured : &end->captured));
    if (!start->moment.n || !end->moment.n || !start->timed || !end->timed) {
        call_failed(__func__, cuda_error_name(cudaErrorInvalidResourceHandle));
        return call_end(cudaErrorInvalidResourceHandle);
    }
    if (!order_precedes(end->moment, order_host_clock())) {
        Finding *finding =
            finding_new("stream-order", location_here(),
                        "%s is given an event that nothing has waited for", __func__);
        finding_detail(finding, "If the GPU has not reached it yet, the call fails with "
                                "cudaErrorNotReady and gives no time.");
        finding_note(finding, end->recorded_at, "the event was recorded here");
        finding_set(finding, "severity", json_string("warning"));
        finding_emit(finding);
    }
    timers_note_elapsed_time();
    *milliseconds = (float)(end->time.tv_sec - start->time.tv_sec) * 1e3F +
                    (float)(end->time.tv_nsec - start->time.tv_nsec) / 1e6F;
    return call_end(cudaSuccess);
}

/* It has one of the two functions. */
typedef struct {
    cudaHostFn_t function;
    cudaStreamCallback_t callback;
    void *data;
} HostCall;

/* The function runs at once, knowing what its stream knows. The host itself has waited for nothing.
 */
static void run_on_host(void *data, cudaStream_t stream) {
    const HostCall *call = data;
    order_host_acts_as(order_clock(order_enqueue(stream)));
    if (call->function)
        call->function(call->data);
    else
        call->callback(stream, cudaSuccess, call->data);
    order_host_acts_as(NULL);
}

static cudaError_t call_back(const char *name, cudaStream_t stream, cudaHostFn_t function,
                             cudaStreamCallback_t callback, void *data) {
    cudaError_t status =
        function || callback ? handle_begin_call(name, stream) : cudaErrorInvalidValue;
    if (status) return call_end(status);
    HostCall call = {function, callback, data};
    if (!capture_intercepts(stream, &status))
        run_on_host(&call, stream);
    else if (!status && callback)
        findings_refuse("cudaStreamAddCallback during a capture (use cudaLaunchHostFunc)");
    else if (!status)
        *(HostCall *)capture_add(stream, run_on_host, sizeof call) = call;
    return call_end(status);
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void *data) {
    return call_back(__func__, stream, function, NULL, data);
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void *data,
                                  unsigned flags) {
    return flags ? call_end(cudaErrorInvalidValue)
                 : call_back(__func__, stream, NULL, callback, data);
}
