/* Forked copies of the worker, in which a check tries things out. A copy prints nothing, tells the
 * runner nothing by itself, and does not outlive the original. */
#ifndef CLINIC_PROCESS_COPY_H
#define CLINIC_PROCESS_COPY_H

#include "checker/report.h"

#include <sys/types.h>

/* As fork. The copy's events go to `receiver`, or with NULL are dropped. */
pid_t process_copy(ReportReceiver *receiver);

/* A receiver for a copy that the original waits for, so that a long run is not taken for a hang. */
void process_copy_report_progress(json_t *event);

/* For a check that cannot do without its copy. The program gets no verdict. */
_Noreturn void process_copy_failed(void);

/* Zeroed memory that copies made later share with the original, or NULL. munmap frees it. */
void *process_copy_share(size_t size);

#endif
