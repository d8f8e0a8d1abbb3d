/* An outcome is a JSON object that says how building and running a program went:
 *
 *   findings     an array of FINDING (docs/reports.md)
 *   unsupported  a feature that the back end lacks
 *   unavailable  why the back end cannot start here
 *   trouble      a failure of the machine, which says nothing about the program
 *   unfinished   how far a program had come that was still making progress when its time ended
 *   unloadable   true if it was built, but could not be loaded
 *   doubtful     true if its failure is of a sort that a busy machine can cause
 */
#ifndef CLINIC_OUTCOME_H
#define CLINIC_OUTCOME_H

#include "basics/json.h"

typedef enum { BACKEND_AUTO, BACKEND_SIM, BACKEND_GPU } Backend;

const char *backend_name(Backend backend);
bool backend_parse(const char *name, Backend *backend);

json_t *outcome_new(Backend backend);

/* What prevents a verdict, through no fault of the program. Each has its key in the outcome. */
typedef enum {
    OBSTACLE_UNSUPPORTED, /* the product's: the back end lacks a feature */
    OBSTACLE_UNAVAILABLE, /* the machine's: the back end cannot be used here */
    OBSTACLE_TROUBLE,     /* the machine's: something failed on the way */
    OBSTACLE_UNFINISHED   /* nobody's: the program needs more time than it was given */
} Obstacle;

/* Records an obstacle, unless there is one of that kind already. Returns false. */
PRINTF_LIKE(3) bool outcome_block(json_t *outcome, Obstacle obstacle, const char *format, ...);

/* Adds to what is unsupported where the program uses it. */
void outcome_place_refusal(json_t *outcome, const char *file, int line);

/* Its description, or NULL if there is none of that kind. */
const char *outcome_obstacle(const json_t *outcome, Obstacle obstacle);

/* Sets a string, unless it is set already. Returns false. */
PRINTF_LIKE(3) bool outcome_set(json_t *outcome, const char *key, const char *format, ...);

json_t *outcome_findings(const json_t *outcome);
bool outcome_has_error(const json_t *outcome);
json_t *outcome_first_error(const json_t *outcome); /* or NULL */

/* The program was killed, or ran out of time. Such a failure may not happen a second time. */
void outcome_doubt(json_t *outcome);
bool outcome_is_doubtful(const json_t *outcome);

bool finding_is(const json_t *finding, const char *kind);
bool finding_is_error(const json_t *finding);

/* Whether they have the same kind, severity and place. */
bool findings_are_twins(const json_t *a, const json_t *b);

/* Adds a finding, or counts it with its twin. Takes the reference. */
void outcome_add(json_t *outcome, json_t *finding);

/* Puts the GPU's findings after the simulator's, in `simulated`. */
void outcome_merge(json_t *simulated, const json_t *real);

PRINTF_LIKE(2) void finding_add_detail(json_t *finding, const char *format, ...);

#endif
