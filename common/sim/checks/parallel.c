/* A long launch on several cores. While every buffer in global memory is only read, or only written
 * once (speculation.h), no block can see what another does. So copies of the process take blocks
 * from the grid's end while the original goes on from its start, until they meet. Each copy then
 * sends what it wrote.
 *
 * A copy that finds anything at all, or uses memory in a new way, just ends. The original then runs
 * the remaining blocks itself, in order. So results and findings never depend on the number of
 * cores, or on who ran which block. */
#include "basics/process.h"
#include "checker/module.h"
#include "sim/checks/fault.h"
#include "sim/checks/process_copy.h"
#include "sim/checks/rerun.h"
#include "sim/checks/speculation.h"
#include "sim/checks/uninitialized/warm_up.h"
#include "sim/checks/uninitialized/written.h"
#include "sim/observers/costs/handover.h"
#include "sim/observers/counts.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_COPIES = 7, SHARES_PER_PROCESS = 64, PIPE_BYTES = 1 << 20 };

/* A launch is shared if the rest of it would take this many times as long as making the copies. */
enum { WORTH_FACTOR = 12 };
#define LEAST_SECONDS 0.01

/* A copy's last share may be a slow one, or may never end. The original waits for so many times as
 * long as it has run itself. */
enum { PATIENCE = 2 };

/* The blocks that nobody has taken. */
typedef struct {
    _Alignas(8) uint32_t first;
    uint32_t end;
} Blocks;

/* Bytes that a copy has written, which follow this. The last has size 0. */
typedef struct {
    size_t position, offset, size;
} Piece;

static struct {
    enum { ALONE, SHARING, IS_COPY, FINISHED } state;
    double began;
    _Atomic Blocks *untaken; /* in memory that all share */
    uint32_t share, own_end;
    size_t buffer_count;
    pid_t copies[MOST_COPIES];
    FILE *pipes[MOST_COPIES]; /* a copy has its own as the first */
    size_t copy_count;
} team;

static double seconds_for_copies;

static bool is_unchanged(const Grid *grid) {
    return grid->buffer_count == team.buffer_count && speculation_keeps_blocks_apart(grid) &&
           !faults_exist() && !warm_up_is_suspected();
}

/* Returns no blocks when all are taken. */
static Blocks take_share(bool from_end) {
    Blocks before = atomic_load(team.untaken), taken, rest;
    do {
        uint32_t left = before.end - before.first, count = left < team.share ? left : team.share;
        uint32_t cut = from_end ? before.end - count : before.first + count;
        taken = from_end ? (Blocks){cut, before.end} : (Blocks){before.first, cut};
        rest = from_end ? (Blocks){before.first, cut} : (Blocks){cut, before.end};
    } while (!atomic_compare_exchange_weak(team.untaken, &before, rest));
    return taken;
}

static void end_copy_unless_progress(json_t *event) {
    if (!report_is_progress(event)) _exit(1);
}

static void become_copy(const Grid *grid, int pipe_end) {
    team.state = IS_COPY;
    team.pipes[0] = fdopen(pipe_end, "w");
    if (!team.pipes[0]) _exit(1);
    handover_begin();
    for (size_t i = 0; i < grid->buffer_count; i++) {
        const Buffer *buffer = grid->buffers[i];
        if (buffer->shared || !speculation_allows(buffer, WRITE)) continue;
        Bits *stores = speculation_stores(buffer);
        bits_assign(stores, 0, stores->count, false);
    }
}

/* If the machine allows fewer copies, or none, the original does more. */
static void make_copies(const Grid *grid, size_t wanted) {
    double began = seconds_now();
    while (team.copy_count < wanted) {
        int ends[2];
        if (pipe2(ends, O_CLOEXEC) != 0) break;
        fcntl(ends[0], F_SETPIPE_SZ, PIPE_BYTES);
        pid_t copy = process_copy(end_copy_unless_progress);
        if (copy == 0) {
            become_copy(grid, ends[1]);
            return;
        }
        close(ends[1]);
        if (copy < 0) {
            close(ends[0]);
            break;
        }
        team.copies[team.copy_count] = copy;
        team.pipes[team.copy_count++] = must(fdopen(ends[0], "r"));
    }
    seconds_for_copies = seconds_now() - began;
}

/* It looks after 1, 2, 4... blocks. The first also pays for setting things up. A kernel's clock
 * counts its calls, and a lesson's counts its accesses, so neither can be shared. */
static void consider_sharing(const Grid *grid) {
    uint32_t done = grid->next_block, left = grid->block_count - done;
    if (done & (done - 1)) return;
    if (done == 1) team.began = seconds_now();
    if (done < 2 || left < 2 || counts_wanted || rerun_is_running()) return;
    double spent = seconds_now() - team.began, rest = spent / (done - 1) * left;
    if (rest < LEAST_SECONDS || rest < WORTH_FACTOR * seconds_for_copies ||
        spent < LEAST_SECONDS / WORTH_FACTOR)
        return;
    team.state = FINISHED;
    team.buffer_count = grid->buffer_count;
    size_t copies = (size_t)core_count() - 1;
    if (!copies || !is_unchanged(grid) || module_imports("clinic_device_clock")) return;
    if (copies > MOST_COPIES) copies = MOST_COPIES;
    team.untaken = process_copy_share(sizeof(Blocks));
    if (!team.untaken) return;
    atomic_store(team.untaken, ((Blocks){done, grid->block_count}));
    team.share = left / SHARES_PER_PROCESS / (uint32_t)(copies + 1) + 1;
    team.own_end = done;
    team.state = SHARING;
    make_copies(grid, copies);
}

static void dismiss_copies(void) {
    for (size_t i = 0; i < team.copy_count; i++) kill(team.copies[i], SIGKILL);
    for (size_t i = 0; i < team.copy_count; i++) {
        fclose(team.pipes[i]);
        waitpid(team.copies[i], NULL, 0);
    }
    munmap(team.untaken, sizeof(Blocks));
    team.copy_count = 0;
    team.state = FINISHED;
}

_Noreturn static void send_stores(const Grid *grid) {
    FILE *out = team.pipes[0];
    for (size_t i = 0; i < grid->buffer_count; i++) {
        const Buffer *buffer = grid->buffers[i];
        if (buffer->shared || !speculation_allows(buffer, WRITE)) continue;
        for (size_t at = 0, run = 0; at < buffer->size; at += run) {
            bool stored = false;
            run = bits_run(speculation_stores(buffer), at, buffer->size - at, &stored);
            if (!stored) continue;
            fwrite(&(Piece){i, at, run}, sizeof(Piece), 1, out);
            fwrite(buffer->base + at, 1, run, out);
        }
    }
    fwrite(&(Piece){0}, sizeof(Piece), 1, out);
    handover_send(out);
    _exit(fflush(out) != 0);
}

/* False if it wrote where another has, or has gone half way. */
static bool receive_stores(const Grid *grid, FILE *in) {
    for (Piece piece; fread(&piece, sizeof piece, 1, in) == 1;) {
        if (!piece.size) return true;
        const Buffer *buffer = grid->buffers[piece.position];
        if (bits_any(speculation_stores(buffer), piece.offset, piece.size) ||
            fread(buffer->base + piece.offset, 1, piece.size, in) != piece.size)
            return false;
        bits_set(speculation_stores(buffer), piece.offset, piece.size);
        bits_set(written_bits(buffer), piece.offset, piece.size);
    }
    return false;
}

/* A copy sends something only if all has gone well. */
static bool all_copies_succeed(void) {
    double deadline = seconds_now() + PATIENCE * (seconds_now() - team.began) + LEAST_SECONDS;
    for (size_t i = 0; i < team.copy_count; i++) {
        struct pollfd source = {fileno(team.pipes[i]), POLLIN, 0};
        while (!source.revents && seconds_now() < deadline) poll(&source, 1, 10);
        if (!(source.revents & POLLIN)) return false;
    }
    return true;
}

static void meet_copies(Grid *grid) {
    if (is_unchanged(grid) && all_copies_succeed()) {
        for (size_t i = 0; i < team.copy_count; i++)
            if (!receive_stores(grid, team.pipes[i]) || !handover_receive(grid, team.pipes[i]))
                speculation_end();
        grid->next_block = grid->block_count;
    }
    grid->blocks_elsewhere = 0;
    dismiss_copies();
}

static void on_between_blocks(Grid *grid) {
    if (team.state == ALONE) consider_sharing(grid);
    if ((team.state != SHARING && team.state != IS_COPY) || grid->next_block != team.own_end)
        return;
    if (team.state == IS_COPY && !is_unchanged(grid)) _exit(1);
    Blocks share = take_share(team.state == IS_COPY);
    team.own_end = share.end;
    grid->blocks_elsewhere = grid->block_count - atomic_load(team.untaken).end;
    if (share.first < share.end) {
        grid->next_block = share.first;
    } else if (team.state == IS_COPY) {
        grid->next_block = grid->block_count;
    } else {
        meet_copies(grid);
    }
}

/* Blocks that wait for each other cannot be told apart from the rest. */
static void on_block_parked(const Block *block) {
    (void)block;
    if (team.state == IS_COPY) _exit(1);
    if (team.state == SHARING) dismiss_copies();
    team.state = FINISHED;
}

static void on_launch_done(const Grid *grid) {
    if (team.state == IS_COPY && (grid->restarts || !is_unchanged(grid))) _exit(1);
    if (team.state == IS_COPY) send_stores(grid);
    if (team.state == SHARING) dismiss_copies();
    team.state = ALONE;
}

const Observer block_sharer = {.between_blocks = on_between_blocks,
                               .block_parked = on_block_parked,
                               .launch_done = on_launch_done};
