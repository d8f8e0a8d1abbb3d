#include "sim/api/launch.h"

#include "checker/call.h"
#include "sim/api/captured_launch.h"
#include "sim/checks/shared_size.h"
#include "sim/include/clinic/kernel_abi.h"
#include "sim/machine/capture.h"
#include "sim/machine/children.h"
#include "sim/machine/launch.h"
#include "sim/machine/scheduler.h"

#include <string.h>
#include <unwind.h>

typedef struct {
    const void *kernel;
    size_t bytes;
} Allowance;

typedef struct {
    Argument *all;
    size_t count;
} Arguments;

typedef struct {
    LaunchRequest request;
    const Thread *thread; /* that makes the launch; NULL for the host */
} Configuration;

/* A stack: an argument may itself launch a kernel, or let another thread run. */
static _Thread_local Configuration *configurations;
static _Thread_local size_t configuration_count;
static Arguments of_host, of_kernel;
static Allowance *allowances;
static size_t allowance_count;
static bool just_launched, was_admitted;

void launch_configure(LaunchRequest request) {
    APPEND(configurations, configuration_count) = (Configuration){request, running_thread};
}

static bool take_configuration(LaunchRequest *request) {
    for (size_t i = configuration_count; i-- > 0;) {
        if (configurations[i].thread != running_thread) continue;
        *request = configurations[i].request;
        memmove(&configurations[i], &configurations[i + 1],
                (--configuration_count - i) * sizeof *configurations);
        return true;
    }
    return false;
}

void clinic_push_configuration(const uint3 *size, const uint3 *block, size_t shared_bytes,
                               cudaStream_t stream) {
    launch_configure((LaunchRequest){
        .grid = *size, .block = *block, .shared_bytes = shared_bytes, .stream = stream});
}

void clinic_note_parameter(const char *name, const volatile void *storage, size_t size,
                           int is_pointer) {
    Arguments *arguments = running_thread ? &of_kernel : &of_host;
    APPEND(arguments->all, arguments->count) =
        (Argument){name, (uintptr_t)storage, size, .is_pointer = is_pointer};
}

static Argument *latest_argument(void) {
    const Arguments *arguments = running_thread ? &of_kernel : &of_host;
    return &arguments->all[arguments->count - 1];
}

void clinic_note_number(clinic_number number) {
    latest_argument()->number = number;
}

void clinic_note_pointer(size_t element, size_t alignment, int is_restricted) {
    Argument *latest = latest_argument();
    latest->element = element;
    latest->alignment = alignment;
    latest->is_restricted = is_restricted;
}

void launch_allow_shared(const void *kernel, size_t bytes) {
    APPEND(allowances, allowance_count) = (Allowance){kernel, bytes};
}

static const Allowance *allowance_for(const void *kernel) {
    for (size_t i = allowance_count; i-- > 0;)
        if (allowances[i].kernel == kernel) return &allowances[i];
    return NULL;
}

size_t launch_shared_limit(const void *kernel) {
    const Allowance *allowance = allowance_for(kernel);
    return allowance ? allowance->bytes : USUAL_SHARED_BYTES;
}

cudaError_t launch_status(void) {
    return was_admitted ? cudaSuccess : cudaPeekAtLastError();
}

/* False if a capture makes it fail. */
static bool run_or_capture(const LaunchRequest *request, void (*run)(const void *),
                           bool has_allowance) {
    cudaError_t status = cudaSuccess;
    call_launched(request->kernel);
    if (!capture_intercepts(request->stream, &status))
        launch_run(request, of_host.all, of_host.count, run);
    else if (status)
        call_end(status);
    else
        launch_capture(request, of_host.all, of_host.count, run, has_allowance);
    return !status;
}

void clinic_launch(const char *name, const void *code, unsigned thread_limit,
                   void (*run)(const void *), const void *closure, size_t closure_size) {
    LaunchRequest request;
    if (!take_configuration(&request)) {
        finding_emit(finding_new("bad-launch", location_here(),
                                 "kernel %s is called without <<<...>>>", name));
        findings_stop();
    }
    request.kernel = name;
    request.thread_limit = thread_limit;
    const void *kernel = allowance_count ? _Unwind_FindEnclosingFunction((void *)code) : NULL;
    request.shared_limit = launch_shared_limit(kernel);
    shared_size_expect(allowance_for(kernel) != NULL);
    clinic_note_parameter(NULL, closure, closure_size, false);
    if (running_thread) {
        size_t count = of_kernel.count;
        of_kernel.count = 0; /* the call does not return if its launch has to start again */
        child_add(running_thread, request, of_kernel.all, count, run);
    } else {
        bool may_run = launch_admit(&request);
        call_trace_locate();
        was_admitted = may_run && run_or_capture(&request, run, allowance_for(kernel) != NULL);
        of_host.count = 0;
    }
    just_launched = true;
}

void clinic_expect_launch(void) {
    if (!just_launched) {
        finding_emit(finding_new("compile", location_here(),
                                 "the function that is launched here is not marked __global__"));
        findings_stop();
    }
    just_launched = false;
}

void clinic_refuse(const char *feature) {
    findings_refuse("%s", feature);
}

void clinic_refuse_thread(void) {
    clinic_refuse("the threads of <threads.h> (use pthreads or std::thread)");
}

int clinic_on_device(void) {
    return running_thread != NULL;
}
