/* Everything that watches the machine, in the order in which it is told of an event. A check that
 * ends a thread comes before those that would misread its access. */
#include "sim/machine/events.h"

#include <string.h>

#define OBSERVERS(X)                                                                               \
    X(written_keeper)           /* checks/uninitialized/written.c */                               \
    X(step_recorder)            /* observers/recording/steps.c */                                  \
    X(block_recorder)           /* observers/recording/blocks.c */                                 \
    X(locals_keeper)            /* checks/locals.c */                                              \
    X(stack_check)              /* checks/stack.c */                                               \
    X(fault_reporter)           /* checks/fault.c */                                               \
    X(shared_size_check)        /* checks/shared_size.c */                                         \
    X(unset_pointer_check)      /* checks/uninitialized/unset.c */                                 \
    X(virtual_call_check)       /* checks/virtual_tables.c */                                      \
    X(bounds_check)             /* checks/bounds.c */                                              \
    X(sides_check)              /* checks/sides.c */                                               \
    X(child_check)              /* checks/children.c */                                            \
    X(speculator)               /* checks/speculation.c */                                         \
    X(stream_order_check)       /* checks/stream_order/order.c */                                  \
    X(outside_wait_check)       /* checks/stream_order/waiting.c */                                \
    X(alignment_check)          /* checks/alignment.c */                                           \
    X(harmless_race_judge)      /* checks/race/harmless.c */                                       \
    X(race_check)               /* checks/race/race.c */                                           \
    X(barrier_check)            /* checks/barriers.c */                                            \
    X(passed_barrier_check)     /* checks/barriers_passed.c */                                     \
    X(taint_watcher)            /* checks/uninitialized/warm_up.c */                               \
    X(unwritten_buffer_check)   /* checks/uninitialized/buffers.c */                               \
    X(unwritten_download_check) /* checks/uninitialized/downloads.c */                             \
    X(unwritten_host_check)     /* checks/uninitialized/host.c */                                  \
    X(unset_local_check)        /* checks/uninitialized/unset.c */                                 \
    X(unset_argument_check)     /* checks/uninitialized/arguments.c */                             \
    X(undefined_shuffle_check)  /* checks/uninitialized/shuffles.c */                              \
    X(probe_judge)              /* checks/uninitialized/probe.c */                                 \
    X(shared_overlap_check)     /* checks/shared_overlap.c */                                      \
    X(harmless_race_verdict)    /* checks/race/harmless.c */                                       \
    X(rerunner)                 /* checks/rerun.c */                                               \
    X(block_sharer)             /* checks/parallel.c */                                            \
    X(timer_check)              /* checks/timers.c */                                              \
    X(owner_tracker)            /* checks/owners.c */                                              \
    X(warm_up_judge)            /* checks/uninitialized/warm_up.c */                               \
    X(virtual_table_keeper)     /* checks/virtual_tables.c */                                      \
    X(fast_path_keeper)         /* checks/fast_path.c */                                           \
    X(access_counter)           /* observers/counts.c */                                           \
    X(cost_counter)             /* observers/costs/costs.c */                                      \
    X(bus_counter)              /* observers/costs/bus.c */                                        \
    X(result_recorder)          /* observers/recording/steps.c */                                  \
    X(no_launch_reporter)       /* observers/no_launch.c */                                        \
    X(progress_reporter)        /* observers/progress.c */

#define DECLARE(name) extern const Observer name;
OBSERVERS(DECLARE)

#define ADDRESS(name) &(name),
static const Observer *const observers[] = {OBSERVERS(ADDRESS)};

/* Each event's own list, of those that handle it. An Observer is a row of function pointers. */
const Observer *event_handlers[EVENT_COUNT][MOST_OBSERVERS + 1];

_Static_assert(COUNT_OF(observers) <= MOST_OBSERVERS, "the lists have room for all");

__attribute__((constructor)) static void list_handlers(void) {
    for (size_t event = 0; event < EVENT_COUNT; event++) {
        size_t count = 0;
        for (size_t i = 0; i < COUNT_OF(observers); i++) {
            void (*handler)(void) = NULL;
            memcpy(&handler, (const char *)observers[i] + event * sizeof handler, sizeof handler);
            if (handler) event_handlers[event][count++] = observers[i];
        }
    }
}
