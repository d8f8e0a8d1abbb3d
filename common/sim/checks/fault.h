/* The faults of the running launch, in the program's terms. Each instruction gets one finding of a
 * kind, which counts the threads. They go out when the launch ends, causes before likely effects.
 */
#ifndef CLINIC_FAULT_H
#define CLINIC_FAULT_H

#include "sim/machine/access.h"
#include "sim/machine/events.h"

/* In the order in which they go out. */
typedef enum {
    FAULT_NULL,
    FAULT_WRONG_SIDE,
    FAULT_FREED,
    FAULT_BOUNDS,
    FAULT_MISALIGNED,
    FAULT_BARRIER,
    FAULT_UNWRITTEN,
    FAULT_ORDER,
    FAULT_RACE,
    FAULT_UNSET,
    FAULT_CRASH,
    FAULT_KINDS
} FaultKind;

/* Counts the thread. Returns a finding to fill in if this fault is new, otherwise NULL. `other` may
 * be NULL; a fault between two instructions is the same from either. */
PRINTF_LIKE(5)
Finding *fault_open(const Thread *thread, FaultKind kind, const Instruction *instruction,
                    const Instruction *other, const char *format, ...);

/* The same for a fault of this access alone. */
#define ACCESS_FAULT(access, kind, ...)                                                            \
    fault_open((access)->thread, kind, (access)->instruction, NULL, __VA_ARGS__)

/* The same in two steps, for a fault that is not yet certain. No threads are counted. */
Finding *fault_new(FaultKind kind, const Instruction *instruction, const char *message);
void fault_add(FaultKind kind, const Instruction *instruction, Finding *finding);

/* Whether ACCESS_FAULT has counted this thread at this instruction. */
bool fault_has_counted(const Access *access, FaultKind kind);

/* Drops a fault that has turned out to be a mere effect of another. */
void fault_withdraw(FaultKind kind, const Instruction *instruction);

void faults_withdraw_all(void);

bool faults_exist(void);

/* Whether there are faults, and none of another kind. */
bool faults_are_all(FaultKind kind);

/* Makes them all warnings, and adds why. */
void faults_soften(const char *reason);

/* Emits the findings before the launch has ended. */
void faults_report(const Grid *grid);

#endif
