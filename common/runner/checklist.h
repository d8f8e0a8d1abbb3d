/* The "steps" of two judges' outcomes, made into one list. A step passes if both back ends pass it,
 * but a timed step is the GPU's alone. */
#ifndef CLINIC_CHECKLIST_H
#define CLINIC_CHECKLIST_H

#include "basics/json.h"

/* Whether a timed step has all that it needs but a GPU. */
bool checklist_awaits_timing(const json_t *simulated);

/* For a file that is not to run on the GPU. */
void checklist_block_timing(json_t *simulated);

/* Whether it got past a race, an overrun or the like, which another step is about or which was
 * tolerated. A GPU might not do so each time, so the simulator's word on such a file stands. */
bool checklist_has_hazard(const json_t *simulated);

/* Whether it passes some steps, and has no hazard. */
bool checklist_can_be_confirmed(const json_t *simulated);

/* A new string: the names of the steps that the GPU cannot make pass. */
char *checklist_settled(const json_t *simulated);

/* Gives both the same list. True if its first failure is the GPU's. */
bool checklist_merge(json_t *simulated, json_t *real);

/* For a GPU's outcome that stands: a step is unjudged if the GPU alone has passed it. */
void checklist_withhold(const json_t *simulated, json_t *real);

/* Gives both all the findings that either has tolerated. */
void checklist_share_tolerated(json_t *simulated, json_t *real);

#endif
