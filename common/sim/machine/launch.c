#include "sim/machine/launch.h"

#include "checker/call.h"
#include "sim/machine/children.h"
#include "sim/machine/events.h"
#include "sim/machine/print.h"
#include "sim/machine/scheduler.h"
#include "sim/memory/shared.h"
#include "sim/memory/variable.h"

#include <stdlib.h>

#define MOST_LAUNCH_THREADS (1LL << 32)

bool clinic_in_kernel; /* for the stubs that stand for functions' addresses in host code */

static struct {
    cudaError_t error;
    Moment moment;
} death;

cudaError_t launch_error(void) {
    return order_precedes(death.moment, order_host_clock()) ? death.error : cudaSuccess;
}

void launch_set_error(cudaError_t error, Moment moment) {
    death.error = error;
    death.moment = moment;
}

static uint32_t blocks_to_run(const LaunchRequest *request) {
    if (call_plan()->idle == LATER_BLOCKS_IDLE) return 1;
    dim3 size = request->grid, block = request->block;
    if ((double)size.x * size.y * size.z * block.x * block.y * block.z >=
        (double)MOST_LAUNCH_THREADS)
        findings_refuse("a launch of %lld threads or more", MOST_LAUNCH_THREADS);
    return size.x * size.y * size.z;
}

static void run_once(Grid *grid, const void *closure) {
    grid->is_repeated = grid->restarts;
    grid->restarts = false;
    grid->error = cudaSuccess;
    grid->next_block = grid->blocks_elsewhere = 0;
    RAISE(launch_begin, grid);
    clinic_in_kernel = true;
    scheduler_run(grid, grid->body, closure);
    clinic_in_kernel = false;
    RAISE(launch_done, grid);
    RAISE(launch_end, grid);
    for (; grid->buffer_count; grid->buffer_count--)
        grid->buffers[grid->buffer_count - 1]->in_launch = false;
}

static void run_grid(Launch launch, const LaunchRequest *request, const Argument *arguments,
                     size_t argument_count, void (*body)(const void *)) {
    unsigned thread_count = request->block.x * request->block.y * request->block.z;
    Grid grid = {.launch = launch,
                 .body = body,
                 .after = order_clock(launch.moment),
                 .thread_count = thread_count,
                 .warp_count = (thread_count + WARP_SIZE - 1) / WARP_SIZE,
                 .block_count = blocks_to_run(request),
                 .shared_bytes = request->shared_bytes,
                 .shared_limit = request->shared_limit,
                 .is_cooperative = request->block_limit != 0,
                 .arguments = arguments,
                 .argument_count = argument_count};
    shared_begin_launch(&grid);
    variables_face_device(true);
    do {
        run_once(&grid, (const void *)arguments[argument_count - 1].storage);
    } while (grid.restarts);
    variables_face_device(false);
    print_end_launch();
    free(grid.buffers);
    launch_set_error(grid.error, launch.moment);
}

/* Runs the children from number `first` on, which the latest grid has launched. */
static void run_children(size_t first, Moment moment) {
    size_t end = 0, count = 0;
    children_all(&end);
    for (int tails = 0; tails < 2; tails++) {
        for (size_t i = first; i < end && !death.error; i++) {
            const Child *child = children_all(&count)[i];
            const LaunchRequest *request = &child->request;
            if ((child->order == TAIL_LAUNCH) != tails) continue;
            run_grid((Launch){request->kernel, request->grid, request->block, child->location,
                              moment, child},
                     request, child->arguments, child->argument_count, child->body);
            run_children(count, moment);
        }
    }
}

void launch_run(const LaunchRequest *request, const Argument *arguments, size_t argument_count,
                void (*body)(const void *)) {
    if (death.error) return;
    Moment moment = order_enqueue(request->stream);
    order_trace_overlap(moment, true);
    run_grid(
        (Launch){request->kernel, request->grid, request->block, location_here(), moment, NULL},
        request, arguments, argument_count, body);
    run_children(0, moment);
    children_forget();
}
