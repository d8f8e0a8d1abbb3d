#include "report/outcome.h"

#include <stdlib.h>
#include <string.h>

static const char *const backend_names[] = {"auto", "sim", "gpu"};

const char *backend_name(Backend backend) {
    return backend_names[backend];
}

bool backend_parse(const char *name, Backend *backend) {
    for (Backend each = BACKEND_AUTO; each <= BACKEND_GPU; each++) {
        if (strcmp(name, backend_names[each]) != 0) continue;
        *backend = each;
        return true;
    }
    return false;
}

json_t *outcome_new(Backend backend) {
    return json_pack("{ss s[]}", "backend", backend_name(backend), "findings");
}

static json_t *text_from(const char *format, va_list arguments) {
    char *bytes = vformatted(format, arguments);
    json_t *text = json_text(bytes, strlen(bytes));
    free(bytes);
    return text;
}

bool outcome_set(json_t *outcome, const char *key, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!json_object_get(outcome, key))
        json_object_set_new(outcome, key, text_from(format, arguments));
    va_end(arguments);
    return false;
}

static const char *const obstacle_keys[] = {"unsupported", "unavailable", "trouble", "unfinished"};

bool outcome_block(json_t *outcome, Obstacle obstacle, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!outcome_obstacle(outcome, obstacle))
        json_object_set_new(outcome, obstacle_keys[obstacle], text_from(format, arguments));
    va_end(arguments);
    return false;
}

void outcome_place_refusal(json_t *outcome, const char *file, int line) {
    char *feature = formatted("%s", outcome_obstacle(outcome, OBSTACLE_UNSUPPORTED));
    json_object_del(outcome, "unsupported");
    outcome_block(outcome, OBSTACLE_UNSUPPORTED, "%s, on line %d of %s", feature, line, file);
    free(feature);
}

const char *outcome_obstacle(const json_t *outcome, Obstacle obstacle) {
    return json_string_value(json_object_get(outcome, obstacle_keys[obstacle]));
}

void finding_add_detail(json_t *finding, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    json_array_append_new(json_object_get(finding, "details"), text_from(format, arguments));
    va_end(arguments);
}

json_t *outcome_findings(const json_t *outcome) {
    return json_object_get(outcome, "findings");
}

bool finding_is_error(const json_t *finding) {
    return !strcmp(json_text_at(finding, "severity"), "error");
}

bool finding_is(const json_t *finding, const char *kind) {
    return !strcmp(json_text_at(finding, "kind"), kind);
}

json_t *outcome_first_error(const json_t *outcome) {
    size_t i = 0;
    json_t *finding = NULL;
    json_array_foreach(outcome_findings(outcome), i, finding) {
        if (finding_is_error(finding)) return finding;
    }
    return NULL;
}

bool outcome_has_error(const json_t *outcome) {
    return outcome_first_error(outcome) != NULL;
}

void outcome_doubt(json_t *outcome) {
    json_object_set_new(outcome, "doubtful", json_true());
}

bool outcome_is_doubtful(const json_t *outcome) {
    return json_is_true(json_object_get(outcome, "doubtful"));
}

static bool same_at(const json_t *a, const json_t *b, const char *key) {
    return json_equal(json_object_get(a, key), json_object_get(b, key));
}

bool findings_are_twins(const json_t *a, const json_t *b) {
    return same_at(a, b, "kind") && same_at(a, b, "line") && same_at(a, b, "file") &&
           same_at(a, b, "severity");
}

static json_t *twin_of(const json_t *outcome, const json_t *finding) {
    size_t i = 0;
    json_t *each = NULL;
    json_array_foreach(outcome_findings(outcome), i, each) {
        if (findings_are_twins(each, finding)) return each;
    }
    return NULL;
}

void outcome_add(json_t *outcome, json_t *finding) {
    json_t *twin = twin_of(outcome, finding);
    if (!twin) {
        json_array_append_new(outcome_findings(outcome), finding);
        return;
    }
    json_t *count = json_object_get(twin, "count");
    json_int_t other = json_integer_at(finding, "count");
    json_integer_set(count, other > json_integer_value(count) ? other : json_integer_value(count));
    json_decref(finding);
}

/* The GPU sees an overrun only as a damaged guard band, at the allocation, and a dead kernel only
 * as such. Where the simulator has said more about the same place, that is enough. */
static json_t *explanation_of(const json_t *simulated, const json_t *finding) {
    size_t i = 0, j = 0;
    json_t *each = NULL, *note = NULL;
    json_array_foreach(outcome_findings(simulated), i, each) {
        bool alike = same_at(each, finding, "severity") &&
                     (same_at(each, finding, "kind") || finding_is(finding, "crash"));
        json_array_foreach(json_object_get(each, "related"), j, note) {
            if (alike && same_at(note, finding, "line") && same_at(note, finding, "file"))
                return each;
        }
    }
    return NULL;
}

void outcome_merge(json_t *simulated, const json_t *real) {
    size_t i = 0;
    json_t *finding = NULL, *added = json_array();
    json_array_foreach(outcome_findings(real), i, finding) {
        json_t *known = twin_of(simulated, finding);
        known = known ? known : explanation_of(simulated, finding);
        if (known)
            json_object_set_new(known, "seen_by", json_string("both"));
        else
            json_array_append(added, finding);
    }
    json_array_extend(outcome_findings(simulated), added);
    json_decref(added);
}
