#include "cli/profile/budget.h"

#include <string.h>

static json_t *as_advice(const json_t *failure, const json_t *step, const Lesson *lesson) {
    json_t *advice = json_deep_copy(failure);
    json_object_set(advice, "kind", json_object_get(advice, "topic"));
    json_object_del(advice, "topic");
    json_object_del(advice, "request"); /* its launch is not among the profile's */
    json_object_set_new(advice, "severity", json_string("advice"));
    if (json_object_get(step, "advice"))
        finding_add_detail(advice, "%s", json_text_at(step, "advice"));
    finding_add_detail(advice,
                       "Lesson %d fails on this in its test \"%s\". The counts below are those of "
                       "main, and can differ.",
                       lesson->number, json_text_at(step, "test"));
    return advice;
}

/* `step` is a STEP, or a whole verdict. */
static json_t *exceeded_in(const json_t *step, const Lesson *lesson) {
    const json_t *failure = outcome_first_error(step);
    return finding_is(failure, "cost") ? as_advice(failure, step, lesson) : NULL;
}

json_t *budget_exceeded(const RunLine *line) {
    const char *name = basename(line->paths.all[0]);
    Lesson *lesson = lesson_name_in(name) ? course_find(name) : NULL;
    if (!lesson || lesson_kind(lesson) == LESSON_REPAIR) return NULL;
    VerdictRequest request = run_line_verdict_request(line, lesson);
    json_t *verdict = verdict_for(&request), *exceeded = exceeded_in(verdict, lesson);
    const json_t *steps = json_object_get(verdict, "steps");
    for (size_t i = 0; !exceeded && i < json_array_size(steps); i++)
        exceeded = exceeded_in(json_array_get(steps, i), lesson);
    json_decref(verdict);
    run_line_free_request(&request);
    return exceeded;
}

void budget_lead_advice(json_t *advice, json_t *exceeded) {
    if (!exceeded) return;
    json_array_insert_new(advice, 0, exceeded);
    for (size_t i = 1; i < json_array_size(advice); i++) {
        json_t *each = json_array_get(advice, i);
        if (!findings_are_twins(each, exceeded)) continue;
        json_array_set(advice, 0, each);
        json_array_remove(advice, i);
        return;
    }
}
