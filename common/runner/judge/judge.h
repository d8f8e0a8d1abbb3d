/* What the parts of the judge share. */
#ifndef CLINIC_JUDGE_H
#define CLINIC_JUDGE_H

#include "checker/call.h"
#include "runner/course.h"
#include "runner/judge/lesson.h"
#include "runner/worker.h"

enum { MOST_ARGUMENTS = 16, NEVER_WRITTEN_ON_HOST = 0xFE };

typedef struct {
    char *result_type, *name;
    struct {
        char *type, *element_type, *name; /* element_type is NULL unless it is a pointer */
    } parameters[MOST_ARGUMENTS];
    size_t count;
} Prototype;

/* False if the text is not a function of numbers and of pointers to them. */
bool prototype_parse(const char *text, Prototype *prototype);

/* The code that a worker calls, which calls the function. */
char *prototype_adapter(const Prototype *prototype);

/* A call as the suite asked for it, with copies of its arrays before and after. */
typedef struct {
    Argument arguments[MOST_ARGUMENTS]; /* `data` is the contents before */
    void *after[MOST_ARGUMENTS];
    size_t count;
    long double result;
    json_t *trace, *profile;
    double seconds; /* if it was timed: until it had returned and the device was idle */
    char *description;
} Call;

typedef struct {
    Lesson *lesson;
    const char *scratch;
    Program program;
    Prototype prototype;
    Worker worker;
    json_t *outcome;
    uint64_t seed;
    char *description;
    const char *tolerated, *excusing; /* kinds: see tolerate and excuse_results_after */
    CallPlan plan;                    /* for the calls of this test */
    bool timed;                       /* likewise */
    void (*diagnose)(void);
    Call latest;
    size_t calls;   /* in this step */
    json_t *causes; /* the latest call's errors that were set apart, and can make results wrong */
    /* Whether an error is not this step's to fail on. It has then been recorded where it belongs.
     */
    bool (*sets_apart)(json_t *finding);
    /* A finding of an overrun. The test has failed, but goes on as far as its comparison, only to
     * see which cells are right. Nothing else that it does meanwhile counts. */
    json_t *overrun;
    bool stopped; /* the outcome is settled */
} Judge;

extern Judge judge;

/* Has the worker make the call, and fills in what came of it. Findings go to `outcome`. Returns the
 * worker's last event, or NULL. */
json_t *call_perform(Call *call, CallPlan plan, json_t *outcome);
json_t *call_perform_in(Worker *worker, Call *call, CallPlan plan, json_t *outcome);

/* The bytes of an array that travel to the worker, which for a BLANK one is none. */
size_t argument_size(const Argument *argument);

/* A copy that is yet to be performed. */
Call call_repeat(const Call *call);
void call_free(Call *call);

/* From now on findings go to this outcome. */
void judge_begin_step(json_t *outcome);

/* Records which case is being tried, and what the program printed in it. */
void judge_name_case(json_t *outcome);

/* Moves the findings that are not tolerated into the verdict, and ends the test if one is an error
 * or the back end has given up. Takes over `outcome`. */
void judge_absorb(json_t *outcome);

/* The same after a call that has returned, where an overrun only sets judge.overrun. */
void judge_absorb_results(json_t *outcome);

/* Whether the latest call's results are not to be compared: see excuse_results_after. */
bool judge_excuses_results(void);

/* A finding about the function as a whole, for judge_fail. */
PRINTF_LIKE(2) json_t *judge_finding(const char *kind, const char *format, ...);

/* Ends the test, and the step. `finding` may be NULL if the outcome already says why. */
_Noreturn void judge_fail(json_t *finding);

/* The last test of every step: repeats the calls given to expect_from_device and _library. */
void provenance_check(void);
void provenance_forget(void);

/* A step's data does not depend on which others have run. */
void data_begin_step(size_t index);
void data_begin_test(void);
void data_end_test(void);

#endif
