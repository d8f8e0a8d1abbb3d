#include "sim/checks/fault.h"

#include "sim/observers/recording/recording.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_FAULTS = 32 };

typedef struct {
    FaultKind kind;
    const Instruction *instruction, *other;
    Finding *finding;
    uint64_t threads;
    bool withdrawn;
} Fault;

static Fault faults[MOST_FAULTS];
static size_t fault_count;
static bool follows_lost_work; /* a fault before this launch cost the program some of its work */

/* For each thread, a bit for each fault that has counted it. */
static uint32_t counted[MOST_THREADS];
static bool block_has_counted[MOST_BLOCKS];

static const char *const kind_names[FAULT_KINDS] = {
    "null-pointer",  "host-pointer", "use-after-free", "out-of-bounds", "misaligned", "barrier",
    "uninitialized", "stream-order", "race",           "uninitialized", "crash"};

/* The fault's place in the list, which is `fault_count` if it is new. */
static size_t index_of(FaultKind kind, const Instruction *instruction, const Instruction *other) {
    for (size_t i = 0; i < fault_count; i++) {
        const Fault *fault = &faults[i];
        bool mirrored = fault->instruction == other && fault->other == instruction;
        if (fault->kind == kind && (fault->instruction == instruction || mirrored)) return i;
    }
    return fault_count;
}

Finding *fault_new(FaultKind kind, const Instruction *instruction, const char *message) {
    return finding_new(kind_names[kind], instruction->location, "%s", message);
}

void fault_add(FaultKind kind, const Instruction *instruction, Finding *finding) {
    if (fault_count < MOST_FAULTS && index_of(kind, instruction, NULL) == fault_count)
        faults[fault_count++] = (Fault){kind, instruction, NULL, finding, 0, false};
    else
        finding_discard(finding);
}

Finding *fault_open(const Thread *thread, FaultKind kind, const Instruction *instruction,
                    const Instruction *other, const char *format, ...) {
    size_t index = index_of(kind, instruction, other);
    if (index == MOST_FAULTS) return NULL;
    Finding *finding = NULL;
    if (index == fault_count) {
        FORMAT_INTO(message, format);
        finding = fault_new(kind, instruction, message);
        faults[fault_count++] = (Fault){kind, instruction, other, finding, 0, false};
        recording_cite_thread(finding, thread, instruction);
        free(message);
    }
    if (!(counted[thread->id] >> index & 1)) faults[index].threads++;
    counted[thread->id] |= 1U << index;
    block_has_counted[thread->block->id] = true;
    return finding;
}

bool fault_has_counted(const Access *access, FaultKind kind) {
    size_t index = index_of(kind, access->instruction, NULL);
    return index < fault_count && counted[access->thread->id] >> index & 1;
}

void fault_withdraw(FaultKind kind, const Instruction *instruction) {
    size_t index = index_of(kind, instruction, NULL);
    if (index < fault_count) faults[index].withdrawn = true;
}

void faults_withdraw_all(void) {
    while (fault_count) finding_discard(faults[--fault_count].finding);
}

bool faults_exist(void) {
    return fault_count > 0;
}

bool faults_are_all(FaultKind kind) {
    for (size_t i = 0; i < fault_count; i++)
        if (faults[i].kind != kind) return false;
    return faults_exist();
}

void faults_soften(const char *reason) {
    for (size_t i = 0; i < fault_count; i++) {
        finding_detail(faults[i].finding, "%s", reason);
        finding_set(faults[i].finding, "severity", json_string("warning"));
    }
}

static bool is_mere_effect(const Fault *fault) {
    if (fault->kind == FAULT_NULL || fault->kind == FAULT_UNSET) return follows_lost_work;
    return fault->withdrawn || (fault->kind == FAULT_UNWRITTEN && findings_work_was_lost());
}

static void emit(const Grid *grid, const Fault *fault) {
    uint64_t all = grid_thread_total(grid);
    if (fault->threads && all > 1)
        finding_detail(fault->finding, "%ju of %ju threads did %s here.", (uintmax_t)fault->threads,
                       (uintmax_t)all, fault->threads == 1 ? "that" : "the same");
    finding_set(fault->finding, "threads", json_integer((json_int_t)fault->threads));
    finding_note(fault->finding, grid->launch.location, "%s was launched here", grid->launch.name);
    finding_emit(fault->finding);
}

void faults_report(const Grid *grid) {
    for (FaultKind kind = 0; kind < FAULT_KINDS; kind++) {
        for (const Fault *fault = faults; fault < faults + fault_count; fault++) {
            if (fault->kind != kind) continue;
            if (grid->restarts || is_mere_effect(fault))
                finding_discard(fault->finding);
            else
                emit(grid, fault);
        }
    }
    fault_count = 0;
}

static void on_launch_begin(const Grid *grid) {
    if (!grid->is_repeated) follows_lost_work = findings_work_was_lost();
}

static void on_block_end(const Block *block) {
    if (!block_has_counted[block->id]) return;
    memset(&counted[block->threads[0].id], 0, block->grid->thread_count * sizeof *counted);
    block_has_counted[block->id] = false;
}

const Observer fault_reporter = {
    .launch_begin = on_launch_begin, .block_end = on_block_end, .launch_end = faults_report};
