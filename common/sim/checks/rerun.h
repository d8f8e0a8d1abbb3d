/* Asks what a launch would have computed if something had been otherwise. The process forks when
 * the launch is done. The copy puts memory back and runs the launch again: once as it was, and then
 * once for each variant, in which the check that asked changes what it wants to. Their results are
 * compared. The original is not disturbed.
 *
 * Memory can be put back because buffers are saved before a launch first changes them. That is
 * always done for small ones. Large ones share an allowance, until a check says that it needs them.
 */
#ifndef CLINIC_RERUN_H
#define CLINIC_RERUN_H

#include "sim/machine/events.h"
#include "sim/machine/grid.h"

/* RERUN_UNKNOWN: memory could not be put back, or a variant had a fault or did not end.
 * RERUN_NO_PROCESS: the copy could not be made, and the program starts processes of its own. An
 * error that the rerun might have excused then stands. Any other program gets no verdict. */
typedef enum { RERUN_UNKNOWN, RERUN_SAME, RERUN_DIFFERENT, RERUN_NO_PROCESS } RerunResult;

/* For a handler of `launch_done`. In the copy it returns RERUN_UNKNOWN, and the runs begin. */
RerunResult rerun_compare(const Grid *grid, const Observer *asker, unsigned variants);

/* Whether this process is a copy; and which of this asker's runs it is in, or NO_RERUN. The run as
 * it was is 0, and the variants count from 1. */
enum { NO_RERUN = -1 };
bool rerun_is_running(void);
int rerun_variant(const Observer *asker);

/* Ends the copy, with RERUN_UNKNOWN. */
_Noreturn void rerun_give_up(void);

/* From now on, buffers of any size are saved. */
void rerun_expect(void);

#endif
