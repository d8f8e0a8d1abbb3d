/* Tells the runner of a program that has kernels and ran none, as when it only prints its usage.
 * A run without findings then says little. cuBLAS's routines count as kernels. */
#include "checker/module.h"
#include "checker/report.h"
#include "sim/machine/events.h"
#include "sim/machine/transfer.h"

static bool has_launched;

static void on_launch_begin(const struct Grid *grid) {
    (void)grid;
    has_launched = true;
}

static void on_work_queued(const Work *work) {
    if (work->operand) has_launched = true;
}

/* What a program's child processes have launched is not known here. */
static void on_program_done(bool ended) {
    if (ended && !has_launched && module_imports("clinic_launch") && !module_imports("fork"))
        report_send("no_launch", NULL);
}

const Observer no_launch_reporter = {.launch_begin = on_launch_begin,
                                     .work_queued = on_work_queued,
                                     .program_done = on_program_done};
