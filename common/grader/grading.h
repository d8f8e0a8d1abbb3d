/* One run of the grader: intake, judging, reports. All that it knows of a class lies in OUT/store,
 * so its memory does not grow with the files, and it can be killed at any moment:
 *
 *   verdicts/  one file for each verdict, named by all that decides it
 *   files/     the students' files, named by their digests
 *   grades     the last run's grades (history.h)
 *   written/   what the grader has written outside the store (output.h)
 *   roster, column, marks   the last --roster and --column, and the marks offered for import
 *   run-K/     the students' logs and the queue, made afresh from the submissions by each run
 */
#ifndef CLINIC_GRADER_GRADING_H
#define CLINIC_GRADER_GRADING_H

#include "grader/assignment.h"
#include "grader/disk.h"
#include "report/outcome.h"

typedef enum { SANDBOX_WHOLE, SANDBOX_WITHOUT_LANDLOCK, SANDBOX_NONE } SandboxMode;

typedef struct {
    const char *submissions, *out, *assignment_file;
    const char *only_student;              /* all of the submissions are this student's; or NULL */
    const char *format, *blackboard_title; /* as the options give them, or NULL */
    const char *gradescope_results, *sources; /* or NULL */
    Assignment assignment;
    Backend backend; /* never BACKEND_AUTO */
    SandboxMode sandbox;
    int jobs;
    int shard, shards; /* this run judges part `shard`, from 1, of `shards` */
    double deadline;   /* by seconds_now, after which no file is begun; or 0 */
    char *store, *verdicts, *work;
    char *course_version;
    Hash *lesson_digests; /* of each task's lesson's files, and of the kinds that it tolerates */
} Grading;

/* Makes the folders, and takes a lock that keeps a second run of the same shard out. */
void store_open(Grading *grading, bool whole_class);
void store_close(const Grading *grading);

/* Since store_open. A verdict would then be stored under the name of other tests. */
bool store_lesson_has_changed(const Grading *grading, const Task *task);

bool store_is_mine(const Grading *grading, const char *hash);

/* A new string: where the copy of a student's file is. */
char *store_file_path(const Grading *grading, const char *hash);

/* A lesson of several files is judged as one: a list of their digests, which is stored like a file.
 * `hashes` is a JSON object by their names. */
Hash store_put_list(const Grading *grading, const json_t *hashes);

/* A new object, as in lesson_files.h. A file that the student did not hand in is the starter's. */
json_t *store_paths(const Grading *grading, Lesson *lesson, const char *hash);

/* One that is not final is kept only until this run has reported it. */
void store_put_verdict(const Grading *grading, const Lesson *lesson, const char *hash,
                       const json_t *verdict);

/* NULL if there is none yet. */
json_t *store_verdict(const Grading *grading, const Lesson *lesson, const char *hash);

/* What the machine did wrong, or NULL. A verdict with such a fault says nothing of the file. */
const char *verdict_machine_fault(const json_t *verdict);
bool verdict_is_final(const json_t *verdict);

#endif
