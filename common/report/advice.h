/* The words for each cost. Each function makes a new FINDING of severity "advice", whose kind names
 * its page in docs/findings/. advisor.h decides which a profile deserves; a lesson's suite has its
 * own limits. Kernels are those of costs_by_kernel, and an `access` is "load" or "store". */
#ifndef CLINIC_ADVICE_H
#define CLINIC_ADVICE_H

#include "report/costs.h"

/* At the "file", "line" and "source" of `place`. */
PRINTF_LIKE(3) json_t *advice_new(const char *kind, const json_t *place, const char *format, ...);

json_t *advice_on_coalescing(Culprit culprit);
json_t *advice_on_bank_conflicts(Culprit culprit);
json_t *advice_on_constant_loads(Culprit culprit);
json_t *advice_on_repeats(Culprit culprit);
json_t *advice_on_narrow_accesses(Culprit culprit);
json_t *advice_on_contention(Culprit culprit);

/* Blames the size of the blocks, or else a branch. */
json_t *advice_on_idle_lanes(const json_t *kernel);
json_t *advice_on_few_threads(const json_t *kernel);

/* For one of costs_copies_by_line. */
json_t *advice_on_copies(const json_t *line);
json_t *advice_on_overlap(const json_t *line);

/* Whether the lanes of the line's worst request are a regular distance apart, or in different
 * arrays. Anything else is usually the data's doing. */
bool advice_sees_pattern(const json_t *line);

/* In the launch that has most, for the line's array. */
double advice_hottest(Culprit culprit);

#endif
