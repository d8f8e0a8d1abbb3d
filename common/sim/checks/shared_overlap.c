/* All extern __shared__ arrays start at one address. A program may count on that, by reading under
 * one name what it wrote under another, or by keeping to different offsets or different times. So a
 * launch that has several is run again with memory of its own for each (checks/rerun.h). They were
 * meant to be apart if that run has no fault, writes one offset in two of them, and gives another
 * result. */
#include "sim/checks/fault.h"
#include "sim/checks/process_copy.h"
#include "sim/checks/rerun.h"
#include "sim/memory/shared.h"

#include <stdlib.h>

enum { ARRAYS_APART = 1, MOST_TRIALS = 4 };

extern const Observer shared_overlap_check;

static unsigned trials[MOST_INSTRUCTIONS];
static const Instruction *first_use; /* of dynamic shared memory, which tells kernels apart */

/* In the run with the arrays apart: which has been written at each offset. */
static const Buffer **writers;
static bool overlaps;

static bool are_apart(void) {
    return rerun_variant(&shared_overlap_check) == ARRAYS_APART;
}

static void on_launch_begin(const Grid *grid) {
    first_use = NULL;
    if (!are_apart() || writers) return;
    writers = must(calloc(grid->shared_bytes, sizeof(const Buffer *)));
    shared_set_apart();
}

static void on_access(const Access *access) {
    const Buffer *buffer = access->buffer;
    if (!buffer->shared || !shared_is_dynamic(buffer)) return;
    if (!first_use) {
        size_t count = 0;
        shared_externs(&count);
        if (count > 1) rerun_expect();
        first_use = access->instruction;
    }
    for (size_t i = 0; writers && access->kind != READ && i < access->size; i++) {
        const Buffer **writer = &writers[(size_t)access->offset + i];
        overlaps |= *writer && *writer != buffer;
        *writer = buffer;
    }
}

static bool can_skip(const Grid *grid, const Buffer *buffer, bool store) {
    (void)grid;
    return !writers || !store || !buffer->shared;
}

static void report(const ExternArray *arrays, size_t count) {
    const ExternArray *last = &arrays[count - 1];
    char *message = formatted("the extern __shared__ arrays %s%s%s overlap", arrays->name,
                              count > 2 ? ", ... and " : " and ", last->name);
    Finding *finding = fault_new(FAULT_RACE, last->declaration, message);
    free(message);
    finding_detail(finding, "All extern __shared__ arrays start at the same address, so a write to "
                            "one replaces what another holds.");
    finding_detail(finding, "With memory of its own for each, the kernel gives another result.");
    for (const ExternArray *each = arrays; each < last; each++)
        finding_note(finding, each->declaration->location, "%s is declared here", each->name);
    faults_withdraw_all();
    fault_add(FAULT_RACE, last->declaration, finding);
}

static void on_launch_done(const Grid *grid) {
    if (grid->restarts) return;
    if (are_apart() && !overlaps) rerun_give_up();
    size_t count = 0;
    const ExternArray *arrays = shared_externs(&count);
    if (rerun_is_running() || !first_use || count < 2 || trials[first_use->id] == MOST_TRIALS)
        return;
    RerunResult result = rerun_compare(grid, &shared_overlap_check, ARRAYS_APART);
    if (result == RERUN_NO_PROCESS && !faults_exist()) /* it must not pass untried */
        process_copy_failed();
    if (result == RERUN_DIFFERENT)
        report(arrays, count);
    else
        trials[first_use->id]++;
}

const Observer shared_overlap_check = {.launch_begin = on_launch_begin,
                                       .launch_done = on_launch_done,
                                       .access = on_access,
                                       .can_skip = can_skip};
