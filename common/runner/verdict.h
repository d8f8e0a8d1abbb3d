/* One verdict on one file, from a judge process for each back end. */
#ifndef CLINIC_VERDICT_H
#define CLINIC_VERDICT_H

#include "report/outcome.h"
#include "runner/course.h"

#define STEP_NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyz0123456789-"

/* The kinds of finding after which a test can go on, so that one step can be about them. */
#define SEPARABLE_KINDS "leak race out-of-bounds uninitialized barrier stream-order use-after-free"

/* What a verdict, or one of its steps, says of a failure beside its findings. */
#define FAILURE_KEYS "test advice output output_bytes call call_in"

typedef struct {
    Lesson *lesson;
    const char *path;  /* only to name the file in findings */
    const char *bytes; /* its contents, as saved */
    size_t size;
    Backend backend;
    bool without_simulator; /* to see what the GPU's own checks make of it */
    bool spares_gpu;        /* for a class: the GPU waits for the simulator, and is shared */
    uint64_t seed;          /* of the tests' data and sizes; 0 for the usual */
    int seconds;            /* for each call of the function; 0 for the usual */
    int megabytes;          /* of memory for the worker; 0 for the usual */
    const char *confiner;   /* for process_confine_with, or NULL */
    bool hidden;            /* the hidden steps run too */
    const char *tolerated;  /* some of SEPARABLE_KINDS, which then fail no step; or NULL */
    const json_t *others;   /* the bytes, by name, of the lesson's STUDENT_FILES; or NULL */
    const char *step;       /* the only step to run, whatever it needs; or NULL */
    const json_t *show;     /* which call of it to record (judge/showing.h); or NULL */
    const char *settled;    /* for verdict.c: steps that need not be tried on the GPU */
    bool is_solution;       /* so the solution cannot serve as its control */
} VerdictRequest;

/* An outcome (report/outcome.h), with also:
 *
 *   id, file  the lesson and the path
 *   status    "passed", "failed" or "unjudged"
 *   reason    why it is unjudged
 *   fallback  why the GPU gave way to the simulator, under BACKEND_AUTO
 *   test      the case that failed, such as "12 x 12 matrix"
 *   advice    what the lesson has to say about this very mistake, or that a pass is very slow
 *   output    what the program printed in that case, or in the first that printed
 *   call      the number of that CALL in its step; call_in names the step, if it is not `step`
 *   steps     if the suite names any, each with its own status and failure (docs/reports.md)
 *   step      the first of them that failed, which the findings and the four keys above are about
 *   tolerated the findings that the request excused
 *
 * Its "backend" is "gpu" if the GPU was asked, even when the simulator answered first. */
json_t *verdict_for(const VerdictRequest *request);

/* The "steps" that every verdict on the lesson has, the hidden ones included, but with no statuses.
 * If the suite is faulty, NULL, with a new string in `problem`. */
json_t *verdict_steps(Lesson *lesson, char **problem);

bool verdict_is(const json_t *verdict, const char *status);

/* Whether it would be the same another time, as nothing about the machine's state went into it. */
bool verdict_is_lasting(const json_t *verdict);

#endif
