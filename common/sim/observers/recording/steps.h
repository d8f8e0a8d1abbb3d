/* What the host asked of the device. A step has a "number" from 1, a "kind", the call's or kernel's
 * "name", a "location", and "waited": [[stream, n], ...], the work that the host has come to know
 * is done since the step before. By kind it also has:
 *
 *   allocate, free  "array"
 *   wait
 *   copy, fill      "from" (a copy only) and "to": {"array", "offset", "width", "height", "pitch"}
 *   library         "operands": [{"name", "array", "offset", "element", "rows", "columns", "step",
 *                   "step_name", "is_matrix", "read", "written"}]
 *   launch          "grid", "block", "arguments": [{"name", "array", "offset"} or {"name", "bytes",
 *                   "type"}], "uses": the first arrays' ids, "uses_more", and what blocks.h adds
 *
 * Work in a stream has "moment": [stream, n], "stream": its name, and "after": the moments that it
 * waits for. "before" and "then" give the snapshots of arrays, by id, on either side of it.
 *
 * A long program keeps its first steps, its last, those that lead up to each finding, and the first
 * launch from each line. */
#ifndef CLINIC_RECORDING_STEPS_H
#define CLINIC_RECORDING_STEPS_H

#include "checker/allocation.h"
#include "checker/blas/blas.h"
#include "sim/machine/streams.h"

extern bool recording_is_on;

void steps_start(void);

/* Adds "steps", "arrays" and "step_count". */
void steps_finish(json_t *recording);

void steps_keep_recent(void);

/* So far, and so the latest one's number. */
json_int_t step_count(void);

json_t *step_latest(void);

/* The latest step names this array. Returns its id. */
json_int_t step_uses(const Allocation *allocation);

/* Of the step that queued this work, or 0. */
json_int_t step_number_of(Moment moment, const Location *location);

/* The first comes before the call's checks, so that a faulty one has its step too. */
void step_for_library(const BlasCall *call);
void step_library_done(const BlasCall *call);

#endif
