/* What the checker has to tell the runner: events, each a JSON object with an "event". The worker
 * says where they go (runner/channel.h). */
#ifndef CLINIC_REPORT_H
#define CLINIC_REPORT_H

#include <jansson.h>
#include <stdbool.h>

/* The files in memory that a worker starts with. It closes them before it loads the program. */
enum { FD_REPORT = 3, FD_ARGUMENTS = 4 };

/* Sends `fields`, which may be NULL, and takes over the reference. */
void report_send(const char *event, json_t *fields);

/* Hands events to this function, which borrows them. With NULL, as at first, they are dropped.
 * Returns the one that had them. */
typedef void ReportReceiver(json_t *event);
ReportReceiver *report_redirect(ReportReceiver *receiver);

bool report_is_progress(const json_t *event);

#endif
