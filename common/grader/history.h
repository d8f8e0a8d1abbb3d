/* The last run's grades, before overrides. store/grades has a JSON object on each line: first
 * {"version": 1, "lessons", "seed"}, and then a GRADE for each student, with also:
 *
 *   origin  the format that the student came in
 *   upload  a digest of what the class's download held of theirs, unless release 0.1.0 read it
 *   marks   what the grade came to in the end (report/changes.h)
 *   attachment  as in Student
 *   listed, outdated  likewise, if there are any
 *   alone   true if --student gave its files. They are the student's until the download has others
 */
#ifndef CLINIC_GRADER_HISTORY_H
#define CLINIC_GRADER_HISTORY_H

#include "grader/class.h"
#include "grader/grading.h"

typedef struct {
    FILE *earlier;   /* or NULL */
    bool is_regrade; /* there was a last run */
    bool is_lost;    /* the assignment has changed, or some work of the last run is dropped */
    Draft draft;
} History;

/* Adds the earlier students who keep their grades or their files to the class. Gives up if
 * --student would mix two assignments, or could mean either of two students. */
History history_join(const Grading *grading, Class *class);

/* The student's grade from the last run, or NULL. */
json_t *history_grade(const History *history, const Student *student);

/* These write this run's grades, in the class's order. */
void history_begin(History *history, const Grading *grading);
void history_add(History *history, const Grading *grading, const Student *student,
                 const json_t *grade, const json_t *marks);

/* Returns them, to be read with history_next. */
FILE *history_end(History *history);

/* Without what only the history has; NULL after the last. */
json_t *history_next(FILE *grades);

#endif
