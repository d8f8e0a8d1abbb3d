#include "checker/crash.h"

#include "checker/allocation.h"
#include "checker/backend.h"
#include "checker/call.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

/* The C library reads strings in aligned pieces, which may begin before the pointer. */
enum { READ_AHEAD = 64 };

enum { LONGEST_NOTE = 300 };

static struct {
    char note[LONGEST_NOTE]; /* empty until an fopen fails */
    Location location;
} failed_open;

void crash_note_failed_open(const char *path) {
    int error = errno;
    snprintf(failed_open.note, sizeof failed_open.note, "fopen gave NULL here, for %.200s (%s)",
             path ? path : "a name that is NULL", strerror(error));
    failed_open.location = location_here();
    errno = error;
}

void crash_explain_managed(Finding *finding) {
    finding_detail(finding,
                   "Under Windows and WSL2, the host crashes if it touches any managed memory "
                   "while a kernel runs, even memory that the kernel does not use.");
    finding_detail(finding, "Wait for the kernel first, or use pinned memory.");
}

static Finding *crash_in_managed(const char *user, const Allocation *allocation,
                                 Location location) {
    Finding *finding = finding_new("stream-order", location, "%s uses %s while the device holds it",
                                   user, allocation_name(allocation));
    crash_explain_managed(finding);
    allocation_note(finding, allocation);
    return finding;
}

Finding *crash_at_address(const char *user, const void *address, Location location) {
    if ((uintptr_t)address < NULL_REACH) {
        Finding *finding = finding_new("null-pointer", location, "%s follows a NULL pointer", user);
        call_note_failure(finding);
        if (*failed_open.note) finding_note(finding, failed_open.location, "%s", failed_open.note);
        return finding;
    }
    const Allocation *allocation = allocation_at(address, READ_AHEAD);
    if (allocation && allocation->space == SPACE_MANAGED && !allocation->freed &&
        allocation_at(address, 0) == allocation)
        return crash_in_managed(user, allocation, location);
    if (!allocation || (!allocation->freed && space_reachable_by_host(allocation->space)))
        return NULL;
    bool on_device = !space_reachable_by_host(allocation->space);
    Finding *finding = finding_new(on_device ? "device-pointer" : "use-after-free", location,
                                   "%s uses %s, which %s", user, allocation_name(allocation),
                                   on_device ? "is device memory" : "has been freed");
    allocation_note(finding, allocation);
    return finding;
}

void crash_stop_with(Finding *finding, bool timed_out) {
    backend_describe_activity(finding, timed_out);
    backend_stop(); /* the runner looks for this finding at the end */
    finding_emit(finding);
    findings_stop();
}

void crash_because(const char *cause) {
    Finding *finding = finding_new("crash", location_here(), "%s", cause);
    call_note_failure(finding);
    crash_stop_with(finding, false);
}
