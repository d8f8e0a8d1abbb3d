/* A shuffle from a lane that takes no part gives an undefined value, and so do a local variable
 * that was never set and unwritten memory. That is a fault only if the value matters, and many
 * right programs throw it away. So the process forks, the copies finish the launch with other
 * values, and what they store and print is compared. */
#ifndef CLINIC_PROBE_H
#define CLINIC_PROBE_H

#include "sim/checks/fault.h"

/* An undefined value gets two copies, and unwritten memory one more. */
enum { PROBE_COPIES = 3 };

/* Which process this is: 0 in the original. Each should use another value for what is undefined. */
extern int probe_copy;

/* The thread is about to use an undefined value, which comes from `origin`. Returns a
 * finding to fill in if that starts a probe. It is reported only if the launch's results differ.
 * A rerun (rerun.h) starts none: it is a copy already, and the sandbox lets no copy fork. */
PRINTF_LIKE(5)
Finding *probe_open(const Thread *thread, FaultKind kind, const Instruction *instruction,
                    const Instruction *origin, const char *format, ...);

/* The access loads a struct, called `name`, whose `word` has no value. Only copying that is no
 * fault. Returns whether it is probed, and sets `finding` to what probe_open returns. */
bool probe_member(const Access *access, char *word, const char *name, Finding **finding);

/* The access is about to be counted as a FAULT_UNWRITTEN. If such reads are the launch's only
 * faults, and its results do not depend on them, they become warnings. `is_whole` is whether none
 * of its bytes has a value. */
void probe_memory(const Access *access, bool is_whole);

/* The undefined value is seen to matter. False if no probe is open. */
bool probe_convict(void);

#endif
