/* What `clinic view` needs of one call of a test. The request is {"call": its number in the step,
 * "watch": as sim/observers/recording/arrays.h has it}, and the outcome gets "shown":
 *
 *   recording, findings   the call's own
 *   call                  "compare_sensors(a, products, m = 4, n = 3, k = 2)"
 *   is_sampled, note      if the test runs no kernel, or only first blocks; and words for that
 *   result                if an array is wrong: its "name" and shape; the "parameter" and byte
 *                         "offset" at which it lies, if it does in one; the "first" wrong cell; and
 *                         for "width" columns from "top" and "left", row by row, the "marks" of
 *                         report/map.h and what was "got" and "wanted" */
#ifndef CLINIC_SHOWING_H
#define CLINIC_SHOWING_H

#include "report/map.h"
#include "runner/judge/lesson.h"

/* NULL asks for nothing. */
void showing_request(const json_t *request);

/* On either side of each CALL. Between them, showing_watch is what to tell the worker, or NULL. */
void showing_begin_call(const Argument *arguments, size_t count);
const json_t *showing_watch(void);
void showing_end_call(json_t *outcome);

typedef struct {
    Mark mark;
    char got[48], wanted[48];
} ResultCell;

typedef struct {
    const char *name;
    const void *start;
    size_t element;
    Shape shape;
    ResultCell (*cell_at)(const void *comparison, size_t row, size_t column);
    const void *comparison;
} WrongResult;

/* The row and column are those of the first wrong cell. */
void showing_note_result(const WrongResult *result, size_t row, size_t column);

void showing_report(json_t *outcome);

#endif
