#include "cli/view/failed_test.h"

#include "runner/run.h"

#include <string.h>

/* What runner/judge/showing.h calls "shown", or NULL. Takes over `watch`. */
static json_t *record_call(VerdictRequest request, const json_t *verdict, json_t *watch) {
    const char *step = json_string_value(json_object_get(verdict, "call_in"));
    json_t *show = json_pack("{sI so}", "call", json_integer_at(verdict, "call"), "watch", watch);
    request.step = step ? step : json_string_value(json_object_get(verdict, "step"));
    request.show = show;
    json_t *again = verdict_for(&request), *shown = json_object_get(again, "shown");
    shown = json_object_get(shown, "recording") ? json_incref(shown) : NULL;
    json_decref(again);
    json_decref(show);
    return shown;
}

static json_int_t integer_in(const json_t *array, size_t index) {
    return json_integer_value(json_array_get(array, index));
}

static bool is_recorded_whole(const json_t *step) {
    const json_t *grid = json_object_get(step, "grid"), *blocks = json_object_get(step, "blocks");
    for (size_t i = 0; i < json_array_size(blocks); i++)
        if (json_is_true(json_object_get(json_array_get(blocks, i), "is_cut"))) return false;
    return (json_int_t)json_array_size(blocks) ==
           integer_in(grid, 0) * integer_in(grid, 1) * integer_in(grid, 2);
}

static bool may_lack_writer(const json_t *shown) {
    const json_t *steps = json_object_get(json_object_get(shown, "recording"), "steps");
    bool is_whole = true;
    for (size_t i = 0; i < json_array_size(steps); i++)
        is_whole &= is_recorded_whole(json_array_get(steps, i));
    return !is_whole && json_object_get(json_object_get(shown, "result"), "parameter");
}

static json_t *first_wrong_cell(const json_t *result) {
    const json_t *first = json_object_get(result, "first");
    json_int_t index = integer_in(first, 0) * json_integer_at(result, "row_step") +
                       integer_in(first, 1) * json_integer_at(result, "column_step");
    return json_pack("{ss sI}", "name", json_text_at(result, "parameter"), "offset",
                     json_integer_at(result, "offset") +
                         index * json_integer_at(result, "element"));
}

/* Takes over `shown`. Every access is seen in the last run, which takes longer. */
static json_t *with_writer(VerdictRequest request, const json_t *verdict, json_t *shown) {
    json_t *traced =
        record_call(request, verdict, first_wrong_cell(json_object_get(shown, "result")));
    json_t *source = json_object_get(json_object_get(traced, "recording"), "source");
    request.seconds = USUAL_RUN_SECONDS;
    json_t *better = source ? record_call(request, verdict, json_incref(source)) : NULL;
    json_decref(traced);
    bool is_better = json_object_get(better, "result");
    json_decref(is_better ? shown : better);
    return is_better ? better : shown;
}

static void add_scene(json_t *finding, const json_t *recorded) {
    for (size_t i = 0; i < json_array_size(recorded); i++) {
        const json_t *other = json_array_get(recorded, i);
        if (findings_are_twins(finding, other))
            json_object_set(finding, "scene", json_object_get(other, "scene"));
    }
}

bool failed_test_record(VerdictRequest request, const json_t *verdict, json_t *data) {
    json_t *shown =
        json_integer_at(verdict, "call") ? record_call(request, verdict, json_object()) : NULL;
    if (!shown) return false;
    if (may_lack_writer(shown)) shown = with_writer(request, verdict, shown);
    json_t *findings = json_deep_copy(outcome_findings(verdict)), *finding = NULL;
    size_t i = 0;
    json_array_foreach(findings, i, finding) add_scene(finding, outcome_findings(shown));
    json_object_update_new(data, shown);
    json_object_set_new(data, "findings", findings);
    json_object_set(data, "test", json_object_get(verdict, "test"));
    json_object_set(data, "advice", json_object_get(verdict, "advice"));
    return true;
}
