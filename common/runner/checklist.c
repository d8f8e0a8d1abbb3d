#include "runner/checklist.h"

#include "report/outcome.h"

#include <stdio.h>
#include <string.h>

static json_t *steps_of(const json_t *outcome) {
    return json_object_get(outcome, "steps");
}

static bool has_status(const json_t *step, const char *status) {
    return !strcmp(json_text_at(step, "status"), status);
}

static bool awaits_timing(const json_t *step) {
    return json_object_get(step, "timed") && has_status(step, "unjudged");
}

static bool is_open(const json_t *step) {
    return has_status(step, "passed") || awaits_timing(step);
}

bool checklist_awaits_timing(const json_t *simulated) {
    for (size_t i = 0; i < json_array_size(steps_of(simulated)); i++)
        if (awaits_timing(json_array_get(steps_of(simulated), i))) return true;
    return false;
}

void checklist_block_timing(json_t *simulated) {
    json_t *step = NULL;
    size_t i = 0;
    json_array_foreach(steps_of(simulated), i, step) {
        if (awaits_timing(step)) json_object_set_new(step, "status", json_string("blocked"));
    }
}

bool checklist_has_hazard(const json_t *simulated) {
    const json_t *each = NULL;
    size_t i = 0;
    json_array_foreach(steps_of(simulated), i, each) {
        if (json_object_get(each, "call_in") && !finding_is(outcome_first_error(each), "leak"))
            return true;
    }
    json_array_foreach(json_object_get(simulated, "tolerated"), i, each) {
        if (!finding_is(each, "leak")) return true;
    }
    return false;
}

bool checklist_can_be_confirmed(const json_t *simulated) {
    return has_status(json_array_get(steps_of(simulated), 0), "passed") &&
           !checklist_has_hazard(simulated);
}

char *checklist_settled(const json_t *simulated) {
    char *names = NULL;
    size_t size = 0, i = 0;
    FILE *out = must(open_memstream(&names, &size));
    const json_t *step = NULL;
    json_array_foreach(steps_of(simulated), i, step) {
        if (!is_open(step)) fprintf(out, "%s ", json_text_at(step, "name"));
    }
    fclose(out);
    return names;
}

bool checklist_merge(json_t *simulated, json_t *real) {
    json_t *steps = steps_of(simulated);
    bool failed = false, real_first = false;
    for (size_t i = 0; i < json_array_size(steps); i++) {
        bool open = is_open(json_array_get(steps, i));
        if (open) json_array_set(steps, i, json_array_get(steps_of(real), i));
        if (failed || !has_status(json_array_get(steps, i), "failed")) continue;
        failed = true;
        real_first = open;
    }
    json_object_set(real, "steps", steps);
    return real_first;
}

void checklist_withhold(const json_t *simulated, json_t *real) {
    json_t *step = NULL;
    size_t i = 0;
    json_array_foreach(steps_of(real), i, step) {
        if (!has_status(step, "passed") || is_open(json_array_get(steps_of(simulated), i)))
            continue;
        json_object_set_new(step, "status", json_string("unjudged"));
        for (Obstacle each = OBSTACLE_UNSUPPORTED; each <= OBSTACLE_UNFINISHED; each++)
            if (outcome_obstacle(simulated, each))
                outcome_block(real, each, "%s", outcome_obstacle(simulated, each));
    }
}

void checklist_share_tolerated(json_t *simulated, json_t *real) {
    json_t *all = json_array();
    json_array_extend(all, json_object_get(simulated, "tolerated"));
    json_array_extend(all, json_object_get(real, "tolerated"));
    if (json_array_size(all)) {
        json_object_set(simulated, "tolerated", all);
        json_object_set(real, "tolerated", all);
    }
    json_decref(all);
}
