/* A launch that reads unwritten memory does no harm if its output is never used, as when it only
 * warms the card up before a timing. So its findings wait, and what it wrote is tainted. So is the
 * output of a launch or a copy that reads tainted bytes. The findings go out as errors when tainted
 * bytes are used in any other way, and as warnings when none are left or the program ends.
 *
 * A tainted byte counts as unwritten, so reads of it leave the fast path and stores clean it. */
#ifndef CLINIC_WARM_UP_H
#define CLINIC_WARM_UP_H

#include "sim/machine/access.h"

/* The access has been counted as a FAULT_UNWRITTEN. If that was new, `twin` is a second finding
 * like its own, which this takes over; otherwise NULL. `is_unfilled` is whether the
 * buffer may only be waiting for its data. */
void warm_up_suspect(const Access *access, Finding *twin, bool is_unfilled);

/* The running launch's reads have turned out not to matter, so they taint nothing. */
void warm_up_acquit(void);

/* Whether any of its bytes may be tainted. */
bool warm_up_has_tainted(const Buffer *buffer);

/* Whether any finding waits. */
bool warm_up_is_suspected(void);

#endif
