#include "sim/checks/rerun.h"

#include "checker/backend.h"
#include "checker/module.h"
#include "sim/checks/fault.h"
#include "sim/checks/process_copy.h"
#include "sim/machine/print.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { SMALL_BYTES = 1 << 14, ALLOWANCE_BYTES = 1 << 23, MOST_SAVED_BYTES = 1 << 28 };

/* A copy that needs this many times the program's processor time has been sent round a loop. */
enum { PATIENCE = 50 };

/* The copy's exit status is this plus its result. */
enum { FIRST_STATUS = 100 };

typedef struct {
    const Buffer *buffer;
    char *contents; /* from before the launch, or NULL */
    bool was_read, was_changed;
} Saved;

static Saved *saved;
static size_t saved_count;
static uint32_t positions[MOST_BUFFERS]; /* in `saved`, from 1 */
static size_t allowance = ALLOWANCE_BYTES;
static bool is_expected, has_lost_a_buffer;

static struct {
    const Observer *asker; /* NULL in the original */
    int variant, last_variant;
    uint64_t digest;
} copy;

bool rerun_is_running(void) {
    return copy.asker != NULL;
}

int rerun_variant(const Observer *asker) {
    return copy.asker == asker ? copy.variant : NO_RERUN;
}

void rerun_expect(void) {
    is_expected = true;
}

_Noreturn static void answer(RerunResult result) {
    _exit(FIRST_STATUS + (int)result);
}

void rerun_give_up(void) {
    answer(RERUN_UNKNOWN);
}

static bool can_afford(const Saved *entry) {
    size_t size = entry->buffer->size;
    if (size <= SMALL_BYTES || (is_expected && size <= MOST_SAVED_BYTES)) return true;
    if (!entry->was_read || size > allowance) return false;
    allowance -= size;
    return true;
}

/* The first read and the first change of a buffer always come here. */
static void on_access(const Access *access) {
    const Buffer *buffer = access->buffer;
    if (buffer->shared) return;
    if (!positions[buffer->id]) {
        APPEND(saved, saved_count) = (Saved){.buffer = buffer};
        positions[buffer->id] = (uint32_t)saved_count;
    }
    Saved *entry = &saved[positions[buffer->id] - 1];
    entry->was_read |= access->kind != WRITE;
    if (access->kind == READ || entry->was_changed) return;
    if (copy.asker) answer(RERUN_DIFFERENT);
    entry->was_changed = true;
    if (can_afford(entry))
        entry->contents = memcpy(must(malloc(buffer->size)), buffer->base, buffer->size);
}

static void on_buffer_released(const Buffer *buffer) {
    has_lost_a_buffer |= positions[buffer->id] != 0;
    positions[buffer->id] = 0;
}

/* What a buffer held does not matter if the launch never reads it. */
static bool can_rerun(void) {
    for (size_t i = 0; i < saved_count; i++)
        if (saved[i].was_changed && saved[i].was_read && !saved[i].contents) return false;
    return !has_lost_a_buffer;
}

static void on_launch_begin(const Grid *grid) {
    (void)grid;
    for (size_t i = 0; copy.asker && i < saved_count; i++) {
        const Buffer *buffer = saved[i].buffer;
        if (saved[i].contents)
            memcpy(buffer->base, saved[i].contents, buffer->size);
        else if (saved[i].was_changed)
            memset(buffer->base, POISON_BYTE, buffer->size);
    }
}

/* The machine's own Grid is not constant. */
static void run_again(const Grid *grid) {
    ((Grid *)grid)->restarts = true;
}

static void become_copy(const Grid *grid, const Observer *asker, unsigned variants, clock_t spent) {
    print_flush();
    struct itimerval limit = {.it_value.tv_sec = 1 + PATIENCE * spent / CLOCKS_PER_SEC};
    signal(SIGVTALRM, SIG_DFL);
    setitimer(ITIMER_VIRTUAL, &limit, NULL);
    copy.asker = asker;
    copy.last_variant = (int)variants;
    run_again(grid);
}

RerunResult rerun_compare(const Grid *grid, const Observer *asker, unsigned variants) {
    if (copy.asker || !can_rerun()) return RERUN_UNKNOWN;
    clock_t spent = clock();
    pid_t child = process_copy(process_copy_report_progress);
    if (child < 0 && module_imports("fork")) return RERUN_NO_PROCESS;
    if (child < 0) process_copy_failed();
    if (child == 0) {
        become_copy(grid, asker, variants, spent);
        return RERUN_UNKNOWN;
    }
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
    int result = WIFEXITED(status) ? WEXITSTATUS(status) - FIRST_STATUS : RERUN_UNKNOWN;
    return result == RERUN_SAME || result == RERUN_DIFFERENT ? (RerunResult)result : RERUN_UNKNOWN;
}

static void on_launch_done(const Grid *grid) {
    if (!copy.asker || grid->restarts) return;
    if (has_lost_a_buffer || (copy.variant && faults_exist())) rerun_give_up();
    uint64_t digest = grid->error + print_digest();
    print_flush();
    for (size_t i = 0; i < saved_count; i++)
        if (saved[i].was_changed)
            digest = digest * 31 + digest_of(saved[i].buffer->base, saved[i].buffer->size);
    if (copy.variant && digest != copy.digest) answer(RERUN_DIFFERENT);
    if (copy.variant++ == copy.last_variant) answer(RERUN_SAME);
    copy.digest = digest;
    run_again(grid);
}

static void on_launch_end(const Grid *grid) {
    if (grid->restarts) return;
    if (has_lost_a_buffer) memset(positions, 0, sizeof positions);
    for (size_t i = 0; i < saved_count; i++) {
        if (!has_lost_a_buffer) positions[saved[i].buffer->id] = 0;
        free(saved[i].contents);
    }
    saved_count = 0;
    has_lost_a_buffer = false;
}

const Observer rerunner = {.buffer_released = on_buffer_released,
                           .launch_begin = on_launch_begin,
                           .launch_done = on_launch_done,
                           .launch_end = on_launch_end,
                           .access = on_access,
                           .can_skip = can_always_skip};
