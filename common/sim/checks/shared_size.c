/* How much a kernel's __shared__ variables take shows only as its threads use them. A GPU would not
 * have started, so threads end once the sum is too large. A copy of the process runs on to the end
 * of the block, to learn the whole sum. */
#include "sim/checks/shared_size.h"

#include "checker/call.h"
#include "sim/checks/process_copy.h"
#include "sim/machine/access.h"
#include "sim/machine/events.h"
#include "sim/machine/scheduler.h"
#include "sim/memory/shared.h"

#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

/* The copy is for the message alone, and gets no longer than this. */
enum { MEASURING_SECONDS = 2 };

static bool is_opted_in;
static size_t static_bytes;
static const Buffer *largest;
static size_t measured_bytes;   /* the whole sum, or 0 */
static volatile size_t *answer; /* only in the copy: where the sum goes */

void shared_size_expect(bool opted_in) {
    is_opted_in = opted_in;
}

/* cudaFuncSetAttribute fails if it leaves no room for the kernel's variables. */
static bool attribute_holds(const Grid *grid) {
    return is_opted_in && static_bytes <= USUAL_SHARED_BYTES &&
           static_bytes + grid->shared_limit <= MOST_SHARED_BYTES;
}

static bool fits(const Grid *grid) {
    return answer || attribute_holds(grid) ||
           static_bytes + grid->shared_bytes <= USUAL_SHARED_BYTES;
}

static void measure_in_copy(void) {
    size_t *sum = process_copy_share(sizeof *sum);
    measured_bytes = static_bytes;
    if (!sum) return;
    pid_t copy = process_copy(NULL);
    if (copy == 0) {
        answer = sum;
        alarm(MEASURING_SECONDS);
        return;
    }
    if (copy > 0) waitpid(copy, NULL, 0);
    if (*sum > measured_bytes) measured_bytes = *sum;
    munmap(sum, sizeof *sum);
}

static void on_launch_begin(const Grid *grid) {
    if (!grid->is_repeated) measured_bytes = 0;
    static_bytes = 0;
    largest = NULL;
}

static void on_launch_uses(const Grid *grid, const Buffer *buffer) {
    if (!buffer->shared || shared_is_dynamic(buffer)) return;
    static_bytes += buffer->size;
    if (!largest || buffer->size > largest->size) largest = buffer;
    if (answer && static_bytes > *answer) *answer = static_bytes;
    if (!fits(grid) && !measured_bytes) measure_in_copy();
}

static void on_block_end(const Block *block) {
    if (answer && !block->grid->restarts) _exit(0);
}

static bool can_skip(const Grid *grid, const Buffer *buffer, bool store) {
    (void)store;
    return !buffer->shared || fits(grid);
}

static void on_access(const Access *access) {
    if (access->buffer && !can_skip(access->thread->block->grid, access->buffer, false))
        thread_abandon(access->thread, cudaSuccess);
}

static void on_outside_access(Access *access) {
    on_access(access);
}

/* nvcc does not build such a kernel. */
_Noreturn static void reject_static(const Grid *grid) {
    finding_emit(finding_new("compile", largest->allocation->made_at,
                             "the __shared__ variables of %s take %zu bytes, and the limit is %d",
                             grid->launch.name, static_bytes, USUAL_SHARED_BYTES));
    findings_stop();
}

static void on_launch_end(const Grid *grid) {
    if (fits(grid) || grid->restarts) return;
    if (measured_bytes > static_bytes) static_bytes = measured_bytes;
    if (static_bytes > USUAL_SHARED_BYTES) reject_static(grid);
    Finding *finding =
        finding_new("bad-launch", grid->launch.location,
                    "%s uses %zu bytes of shared memory, and the limit is %d", grid->launch.name,
                    static_bytes + grid->shared_bytes, USUAL_SHARED_BYTES);
    finding_detail(finding,
                   "Its __shared__ variables take %zu bytes, and the launch asks for %zu more.",
                   static_bytes, grid->shared_bytes);
    if (is_opted_in)
        finding_detail(finding,
                       "cudaFuncSetAttribute does not raise the limit: with the %zu bytes that it "
                       "was given, the sum would pass the card's %d.",
                       grid->shared_limit, MOST_SHARED_BYTES);
    else
        launch_explain_shared_limit(finding);
    finding_emit(finding);
    call_end(cudaErrorInvalidValue);
}

const Observer shared_size_check = {.launch_begin = on_launch_begin,
                                    .launch_uses = on_launch_uses,
                                    .block_end = on_block_end,
                                    .access = on_access,
                                    .outside_access = on_outside_access,
                                    .can_skip = can_skip,
                                    .launch_end = on_launch_end};
