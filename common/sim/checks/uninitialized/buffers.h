/* A kernel that is timed on buffers that were never filled makes the same fault at each read. Only
 * a thread's first such read at an instruction tells the check anything. */
#ifndef CLINIC_UNWRITTEN_BUFFERS_H
#define CLINIC_UNWRITTEN_BUFFERS_H

#include "sim/machine/access.h"

/* Whether this is a read of unwritten device memory that would add nothing to the launch's
 * findings. Its buffer and offset must be filled in. */
bool unwritten_read_repeats(const Access *access);

#endif
