/* A lesson's tests count costs on their own inputs, and by stricter rules than report/advisor.h. So
 * that a profile never contradicts `check`, it asks those tests too. */
#ifndef CLINIC_PROFILE_BUDGET_H
#define CLINIC_PROFILE_BUDGET_H

#include "cli/run.h"

/* A new FINDING of severity "advice": the cost for which the line's first file fails its lesson.
 * NULL if there is none, or the file is not named as a lesson's is, with its number. */
json_t *budget_exceeded(const RunLine *line);

/* Puts it first among the advice. One of the same kind at the same line takes that place instead,
 * as its figures are those of the profile. Takes over `exceeded`, which may be NULL. */
void budget_lead_advice(json_t *advice, json_t *exceeded);

#endif
