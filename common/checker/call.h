/* What every checked API call shares: the trace that lessons read, failures injected on a test's
 * request, CUDA's "last error", and the question whether anyone looked at a failure. */
#ifndef CLINIC_CALL_H
#define CLINIC_CALL_H

#include "checker/cuda_abi.h"
#include "checker/finding.h"

/* Opens a runtime call. Anything but cudaSuccess (an earlier kernel's fault, or an injected
 * failure) is the call's result, and it does nothing more. `amount` goes into the trace. */
cudaError_t call_begin(const char *name, size_t amount);

/* The same for a call that gives something back, which no test makes fail. */
cudaError_t call_begin_release(const char *name);

/* Closes a runtime call: a failure becomes the last error. Returns `status`. */
cudaError_t call_end(cudaError_t status);

/* Enters any call into the trace. True if a test wants this one to fail. */
bool call_trace(const char *name, size_t amount);

/* The same for a call that gives something back, which no test makes fail. */
void call_trace_release(const char *name, size_t amount);

/* The name of the latest call, for a finding about it. */
const char *call_latest(void);

/* Whether a test is reading the trace. */
bool call_is_traced(void);

/* Adds a number to the trace's latest entry. */
void call_trace_set(const char *key, long long value);

/* Gives that entry its "location". While costs are counted, every entry gets one. */
void call_trace_locate(void);

/* Says that the current call fails for a reason that is no fault of the program, such as a full
 * card. That becomes a finding only if the program ignores the status. */
void call_failed(const char *name, const char *status_name);

/* Adds a note on the latest such failure, if there was one, as the likely source of a NULL. */
bool call_note_failure(Finding *finding);

/* A test may find out what the program returns when cuBLAS does nothing, or when kernels and copies
 * within the device do nothing either (a flag is still cleared); or, in the simulator, when only
 * each launch's first block runs. */
typedef enum { NOTHING_IDLE, LIBRARY_IDLE, DEVICE_IDLE, LATER_BLOCKS_IDLE } Idle;

/* How a test's call differs from an ordinary run. Entries of the trace count from 1 here, so that
 * all zeros is no difference. */
typedef struct {
    Idle idle;
    bool skips_transfers;  /* copies and memsets are checked, and not done */
    bool unusual_card;     /* see use_unusual_card in lesson.h */
    long fail_at;          /* the entry that fails */
    cudaError_t fail_with; /* its error, if not the likeliest for that call */
    long fault_at;         /* the launch whose kernel seems to fault */
    bool profiles;         /* the simulator counts costs, and a GPU times kernels */
} CallPlan;
const CallPlan *call_plan(void);

/* For a whole program, which has no other plan and no trace. */
void calls_profile(void);

/* Starts a test's call of the program, with no error left over from the one before. */
void calls_start(CallPlan plan);

/* Reports failures that nobody looked at, and returns the trace. */
json_t *calls_finish(void);

/* The launch that is the trace's latest entry is valid. False if a test keeps it from running. */
bool call_admits_kernel(void);

/* The latest call was a launch of this kernel, and it was accepted. */
void call_launched(const char *kernel);

/* For calls that wait for the device: `status`, or the injected fault of an earlier kernel. */
cudaError_t call_waited(cudaError_t status);

const char *cuda_error_name(cudaError_t status);

#endif
