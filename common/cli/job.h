/* Another clinic, working on one lesson in the background. Cancelling it stops all that it started.
 */
#ifndef CLINIC_JOB_H
#define CLINIC_JOB_H

#include "cli/cli.h"

#include <sys/types.h>

typedef struct {
    pid_t process; /* 0 if there is no job */
    int answer;    /* to poll */
    char *text;
    size_t size;
    bool is_check;
} Job;

/* `clinic check`, whose text is a JSON report or else a complaint; or `clinic run` or `view`, with
 * the start and the end of what it prints. `word` names the lesson or its file. */
Job job_check(const Options *options, const char *word);
Job job_run(const Options *options, const char *word);
Job job_view(const Options *options, const char *word);

/* Reads what has come, waiting if nothing has. True when the text is complete. */
bool job_advance(Job *job);

/* A finished check's verdict, or NULL if the text is a complaint. */
json_t *job_verdict(const Job *job);
const char *job_complaint(const Job *job);

/* Also for one that has finished. */
void job_cancel(Job *job);

/* Checks the lessons on all cores, and hands over their verdicts in order. */
void jobs_check_all(const Options *options, char *const *words, size_t count,
                    void (*receive)(json_t *verdict, void *data), void *data);

#endif
