#include "sim/checks/uninitialized/probe.h"

#include "checker/call.h"
#include "sim/checks/process_copy.h"
#include "sim/checks/race/shadow.h"
#include "sim/checks/rerun.h"
#include "sim/checks/speculation.h"
#include "sim/checks/uninitialized/pattern.h"
#include "sim/checks/uninitialized/warm_up.h"
#include "sim/checks/uninitialized/written.h"
#include "sim/machine/print.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { MOST_COMPARED = 1 << 26, MOST_ORIGINS = 4 };

/* Padding looks like a missing member, and is common. So each instruction that loads a struct
 * starts one probe at most, and none in a larger launch than this. */
enum { LARGE_LAUNCH = 1 << 16 };

/* What a missing member holds in each process. Results are compared as if these were all alike. */
static const uint32_t member_fills[1 + PROBE_COPIES] = {PATTERN, 0, 0x4B4B4B4B};

/* A copy that needs this many times the original's processor time has been sent round a loop. */
enum { PATIENCE = 8 };

typedef struct {
    uint64_t digests[PROBE_COPIES];
    volatile clock_t allowance; /* 0 until the original has finished */
} Mailbox;

int probe_copy;

static struct {
    Finding *finding;          /* of the first value that probe_open was told of */
    const Instruction *reader; /* the first that probe_memory was told of */
    FaultKind kind;
    const Instruction *instruction, *origins[MOST_ORIGINS];
    size_t origin_count;
    bool convicted, of_members;
    pid_t children[PROBE_COPIES];
    int copy_count;
    clock_t began;
    Mailbox *mailbox; /* in memory that the copies share */
} probe;

static void mind_allowance(int number) {
    (void)number;
    if (probe.mailbox->allowance && clock() > probe.mailbox->allowance) _exit(0);
    alarm(1);
}

static void make_copies(int count) {
    probe.copy_count = count;
    probe.began = clock();
    probe.mailbox = process_copy_share(sizeof(Mailbox));
    if (!probe.mailbox) process_copy_failed();
    for (int i = 0; i < count && !probe_copy; i++) {
        probe.children[i] = process_copy(NULL);
        if (probe.children[i] < 0) process_copy_failed();
        if (probe.children[i]) continue;
        sigaction(SIGALRM, &(struct sigaction){.sa_handler = mind_allowance}, NULL);
        alarm(1);
        probe_copy = i + 1;
    }
}

static bool is_open(void) {
    return probe.finding || probe.reader;
}

static bool is_new_origin(const Instruction *origin) {
    for (size_t i = 0; i < probe.origin_count; i++)
        if (probe.origins[i]->code == origin->code) return false;
    return probe.origin_count < MOST_ORIGINS;
}

Finding *probe_open(const Thread *thread, FaultKind kind, const Instruction *instruction,
                    const Instruction *origin, const char *format, ...) {
    bool starts = !probe.finding;
    (void)thread;
    if (rerun_is_running() || !is_new_origin(origin)) return NULL;
    speculation_end();
    probe.origins[probe.origin_count++] = origin;
    FORMAT_INTO(message, format);
    if (starts) {
        if (!is_open()) make_copies(PROBE_COPIES - 1);
        probe.finding = fault_new(kind, instruction, message);
        probe.kind = kind;
        probe.instruction = instruction;
    } else {
        finding_note(probe.finding, instruction->location, "here too, %s", message);
    }
    free(message);
    return starts ? probe.finding : NULL;
}

bool probe_member(const Access *access, char *word, const char *name, Finding **finding) {
    static bool had_turn[MOST_INSTRUCTIONS];
    const Instruction *instruction = access->instruction;
    if (!probe.finding && (had_turn[instruction->id] ||
                           grid_thread_total(access->thread->block->grid) > LARGE_LAUNCH))
        return false;
    *finding = probe_open(access->thread, FAULT_UNSET, instruction, instruction,
                          "%s is read when a part of it has no value", name);
    had_turn[instruction->id] = probe.of_members = true;
    memcpy(word, &member_fills[probe_copy], WORD);
    return true;
}

/* Instructions whose reads of unwritten memory have been seen to matter. */
static bool is_known_to_matter[MOST_INSTRUCTIONS];

/* Probing must begin at a launch's first such read, or those before would go untried. A lesson
 * fails on any such read, so it needs none. */
static bool is_worth_probing(const Access *access) {
    return !probe.reader && !faults_exist() && !call_is_traced() && !rerun_is_running() &&
           !is_known_to_matter[access->instruction->id] &&
           (access->buffer->shared ||
            grid_thread_total(access->thread->block->grid) <= LARGE_LAUNCH);
}

/* The original reads what happens to be there, and the first copy zeros. The other two read hugely
 * positive and hugely negative numbers by turns, each the opposite of the other. A place keeps what
 * it is first given. */
static void fill_unwritten(char *bytes, size_t size) {
    enum { POSITIVE = 0x7B, NEGATIVE = 0xE0 };
    static unsigned turn;
    if (probe_copy == 1)
        memset(bytes, 0, size);
    else if (!is_all(bytes, size, POSITIVE) && !is_all(bytes, size, NEGATIVE))
        memset(bytes, (turn++ + (unsigned)probe_copy) % 2 ? NEGATIVE : POSITIVE, size);
}

void probe_memory(const Access *access, bool is_whole) {
    if (is_worth_probing(access)) {
        speculation_end();
        if (!is_open()) make_copies(PROBE_COPIES);
        probe.reader = access->instruction;
    }
    if (!probe.reader) return;
    probe.convicted |= !is_whole;
    if (probe_copy && is_whole) fill_unwritten(access->buffer->base + access->offset, access->size);
}

bool probe_convict(void) {
    probe.convicted = is_open();
    return probe.finding != NULL;
}

static bool is_result(const Buffer *buffer) {
    return !buffer->shared && !buffer->allocation->freed && shadow_was_ever_changed(buffer);
}

static uint64_t digest_of_buffer(const Buffer *buffer) {
    size_t size = buffer->size < MOST_COMPARED ? buffer->size : MOST_COMPARED;
    uint64_t digest = digest_of(buffer->base + size - size % WORD, size % WORD);
    for (size_t at = 0; at + WORD <= size; at += WORD) {
        uint32_t word = 0;
        memcpy(&word, buffer->base + at, WORD);
        if (probe.of_members && (word == member_fills[0] || word == member_fills[2])) word = 0;
        if (probe.reader && is_unwritten(buffer, at, WORD)) word = 0;
        digest = (digest ^ word) * 0x100000001b3 + (digest >> 32);
    }
    return digest;
}

static uint64_t digest_of_results(const Grid *grid) {
    uint64_t digest = 1 + grid->error + print_digest();
    for (size_t i = 0; i < grid->buffer_count; i++)
        if (is_result(grid->buffers[i])) digest += digest_of_buffer(grid->buffers[i]);
    return digest;
}

/* A missing member that was only copied is missing there too. */
static void follow_members(const Buffer *buffer) {
    for (size_t at = 0; at + WORD <= buffer->size; at += WORD)
        if (is_word(buffer->base + at, PATTERN)) bits_assign(written_bits(buffer), at, WORD, false);
}

static void judge_value(bool matters) {
    finding_detail(probe.finding,
                   "That value is undefined, and the kernel's result depends on it%s.",
                   probe.reader             ? " or on the unwritten memory that it reads"
                   : probe.origin_count > 1 ? " or on another, noted below"
                                            : "");
    if (matters)
        fault_add(probe.kind, probe.instruction, probe.finding);
    else
        finding_discard(probe.finding);
}

static void excuse_reads(const char *reason) {
    if (!faults_are_all(FAULT_UNWRITTEN)) return;
    faults_soften(reason);
    warm_up_acquit();
}

static void judge_memory(const Grid *grid, bool matters) {
    for (size_t i = 0; i < grid->buffer_count; i++)
        matters |= is_result(grid->buffers[i]) && grid->buffers[i]->size > MOST_COMPARED;
    is_known_to_matter[probe.reader->id] = matters;
    if (!matters)
        excuse_reads(
            "That did no harm: the launch gives the same results with other values there.");
}

static void on_launch_timed_out(const Grid *grid) {
    (void)grid;
    if (probe.reader && !probe.convicted)
        excuse_reads("Time ran out before it was known whether the results depend on that.");
}

/* A copy of the process ends here. */
static void on_launch_done(const Grid *grid) {
    if (!is_open()) return;
    uint64_t digest = digest_of_results(grid);
    if (probe_copy) {
        probe.mailbox->digests[probe_copy - 1] = digest;
        _exit(0);
    }
    probe.mailbox->allowance = PATIENCE * (clock() - probe.began) + CLOCKS_PER_SEC / 2;
    bool matters = probe.convicted;
    for (int i = 0; i < probe.copy_count; i++) {
        waitpid(probe.children[i], NULL, 0);
        matters |= probe.mailbox->digests[i] != digest;
    }
    for (size_t i = 0; i < grid->buffer_count && probe.of_members && !matters; i++)
        if (is_result(grid->buffers[i])) follow_members(grid->buffers[i]);
    munmap(probe.mailbox, sizeof(Mailbox));
    if (probe.finding) judge_value(matters);
    if (probe.reader) judge_memory(grid, matters);
    probe.reader = NULL;
    probe.finding = NULL;
    probe.origin_count = 0;
    probe.convicted = probe.of_members = false;
}

const Observer probe_judge = {.launch_done = on_launch_done,
                              .launch_timed_out = on_launch_timed_out};
