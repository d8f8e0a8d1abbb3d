/* A workspace's progress, in STATE_FOLDER/progress.json (docs/student.md has the format). Nothing
 * in it is the student's own work, and a pass can be had again by checking. */
#ifndef CLINIC_PROGRESS_H
#define CLINIC_PROGRESS_H

#include "report/outcome.h"
#include "runner/course.h"

#define STATE_FOLDER ".clinic"

/* Never NULL. A damaged file reads as an empty one. */
json_t *progress_read(const char *workspace);
const json_t *progress_of(const json_t *progress, const Lesson *lesson, const char *key);

/* Changes one value, of a lesson or with NULL of the whole, and takes over the reference. A NULL
 * value removes it. Other processes' changes are kept. */
void progress_set(const char *workspace, const Lesson *lesson, const char *key, json_t *value);

typedef enum {
    NOT_STARTED,
    STARTED,
    PASSED_BEFORE, /* with other tests, or on another back end */
    PASSED
} Standing;

Standing progress_standing(const json_t *progress, const char *workspace, Lesson *lesson,
                           Backend backend);

/* The first lesson from `start` on, going round, that has not passed; NULL if all have. */
Lesson *progress_next(const char *workspace, const Lesson *start, Backend backend);

/* The one that the student was last at, or the next that has not passed; the last if all have. */
Lesson *progress_current(const char *workspace, Backend backend);

#endif
