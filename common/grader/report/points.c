#include "grader/report/points.h"

#include "runner/verdict.h"

#include <math.h>
#include <string.h>

double number_at(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

double points_rounded(double points) {
    return round(points * 100) / 100;
}

static void set_number(json_t *object, const char *key, double number) {
    json_object_set_new(object, key, json_real(number));
}

static double sum_of(const json_t *array, const char *key) {
    double sum = 0;
    for (size_t i = 0; i < json_array_size(array); i++)
        sum += number_at(json_array_get(array, i), key);
    return sum;
}

static bool has_step_that_is(const json_t *steps, const char *status) {
    for (size_t i = 0; i < json_array_size(steps); i++)
        if (verdict_is(json_array_get(steps, i), status)) return true;
    return false;
}

/* The task's steps, each with what the verdict says of it. Without a GPU nobody is timed. */
static json_t *steps_of(const Task *task, Backend backend, const json_t *result) {
    json_t *steps = json_array(), *planned = NULL;
    size_t i = 0;
    json_array_foreach(task->steps, i, planned) {
        if (json_object_get(planned, "timed") && backend != BACKEND_GPU) continue;
        json_t *step = json_copy(planned);
        const char *name = json_text_at(planned, "name");
        json_object_update_missing(step, step_named(json_object_get(result, "steps"), name));
        if (verdict_is(result, "unjudged")) json_object_del(step, "status");
        outcome_set(step, "status", "%s", verdict_is(result, "unjudged") ? "unjudged" : "blocked");
        json_array_append_new(steps, step);
    }
    return steps;
}

/* Running totals are rounded, so that the steps' points add up to the lesson's. */
static void share_out(double points, json_t *steps) {
    double total = sum_of(steps, "weight"), weight = 0, shared = 0;
    json_t *step = NULL;
    size_t i = 0;
    json_array_foreach(steps, i, step) {
        weight += number_at(step, "weight");
        double reached =
            weight < total ? fmin(points, points_rounded(points * weight / total)) : points;
        set_number(step, "max_score", reached - shared);
        set_number(step, "score", verdict_is(step, "passed") ? reached - shared : 0);
        shared = reached;
    }
}

/* Each kind costs once, however often it is found. */
static json_t *deductions_of(const Task *task, const json_t *result) {
    json_t *deductions = json_array(), *percent = NULL, *finding = NULL;
    const char *kind = NULL;
    size_t i = 0;
    json_object_foreach(task->deductions, kind, percent) {
        json_array_foreach(json_object_get(result, "tolerated"), i, finding) {
            if (!finding_is(finding, kind)) continue;
            double points = points_rounded(task->points * json_number_value(percent) / 100);
            json_array_append_new(deductions,
                                  json_pack("{ss sO sf sO sO*}", "kind", kind, "percent", percent,
                                            "points", points, "finding", finding, "hidden",
                                            json_object_get(finding, "hidden")));
            break;
        }
    }
    return deductions;
}

static void add_up(json_t *result) {
    const json_t *steps = json_object_get(result, "steps");
    /* A file can pass with a timed step that was not run. */
    bool is_whole = verdict_is(result, "passed") && !has_step_that_is(steps, "blocked");
    double earned = is_whole ? number_at(result, "max_score") : sum_of(steps, "score");
    set_number(result, "score",
               fmax(0, earned - sum_of(json_object_get(result, "deductions"), "points")));
}

void points_award(const Task *task, Backend backend, json_t *result) {
    json_t *steps = steps_of(task, backend, result), *deductions = deductions_of(task, result);
    share_out(task->points, steps);
    json_object_del(result, "tolerated");
    if (json_array_size(steps)) json_object_set(result, "steps", steps);
    if (json_array_size(deductions)) json_object_set(result, "deductions", deductions);
    set_number(result, "max_score", task->points);
    add_up(result);
    if (has_step_that_is(steps, "unjudged")) {
        const char *unsupported = outcome_obstacle(result, OBSTACLE_UNSUPPORTED);
        json_object_set_new(result, "status", json_string("unjudged"));
        if (!*json_text_at(result, "reason"))
            json_object_set_new(result, "reason",
                                unsupported
                                    ? json_sprintf("the simulator does not support %s", unsupported)
                                    : json_string("a step got no verdict"));
    }
    json_decref(deductions);
    json_decref(steps);
}

/* Returns whether there were any. */
static bool drop_hidden(json_t *array) {
    size_t count = json_array_size(array);
    for (size_t i = count; i-- > 0;)
        if (json_object_get(json_array_get(array, i), "hidden")) json_array_remove(array, i);
    return json_array_size(array) < count;
}

/* Hidden steps come last, so a result is about a visible one unless the first has run and none of
 * them has failed. Then even its warnings and output would tell, as a failure takes their place. */
static void forget_hidden_outcome(json_t *part) {
    const json_t *steps = json_object_get(part, "steps"), *value = NULL;
    if (has_step_that_is(steps, "failed") || verdict_is(json_array_get(steps, 0), "blocked"))
        return;
    const char *key = NULL;
    void *next = NULL;
    json_object_foreach_safe(part, next, key, value) {
        if (word_in(key, strlen(key), "step ratio " FAILURE_KEYS)) json_object_del(part, key);
    }
    json_array_clear(outcome_findings(part));
    if (has_step_that_is(steps, "unjudged")) return;
    json_object_set_new(part, "status", json_string("passed"));
    json_object_del(part, "reason");
}

json_t *result_for_student(const Assignment *assignment, const json_t *result) {
    json_t *part = json_deep_copy(result), *visible = json_object_get(part, "steps");
    if (outcome_obstacle(part, OBSTACLE_TROUBLE)) /* which may quote the tests */
        json_object_set_new(part, "reason",
                            json_string("the tests could not run, through no fault of yours"));
    if (assignment_is_released(assignment) || !drop_hidden(visible)) return part;
    drop_hidden(json_object_get(part, "deductions"));
    forget_hidden_outcome(part);
    if (json_object_get(result, "override")) return part;
    double shown = sum_of(visible, "max_score");
    set_number(part, "withheld", sum_of(json_object_get(result, "steps"), "max_score") - shown);
    set_number(part, "max_score", shown);
    add_up(part);
    return part;
}
