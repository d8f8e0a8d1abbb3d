/* The end of a program that cannot go on, and what the address of a crash says about its cause. */
#ifndef CLINIC_CRASH_H
#define CLINIC_CRASH_H

#include "checker/finding.h"

/* A new finding if the address is NULL, device memory or freed memory; otherwise NULL. `user` is
 * "host code", or a library's function. */
Finding *crash_at_address(const char *user, const void *address, Location location);

/* The program's fopen has just failed, and errno says why. A crash at NULL will point to it. */
void crash_note_failed_open(const char *path);

/* Adds the rule for managed memory under Windows, and how to keep to it. */
void crash_explain_managed(Finding *finding);

/* Adds what the device is doing to the finding, and ends the program with it. */
_Noreturn void crash_stop_with(Finding *finding, bool timed_out);

/* The same for a crash at the line that is running. */
_Noreturn void crash_because(const char *cause);

#define CRASH_DIVISION "an integer is divided by zero"

#endif
