/* The judge's state, and how a test fails: what goes into the verdict, before Check is told. */
#include "runner/judge/judge.h"

#include <stdlib.h>
#include <string.h>

Judge judge;

bool judging_in_simulator(void) {
    return judge.worker.spec.backend == BACKEND_SIM;
}

void describe(const char *format, ...) {
    if (judge.overrun) return;
    FORMAT_INTO(text, format);
    free(judge.description);
    judge.description = text;
}

void advise(const char *format, ...) {
    if (judge.overrun) return;
    FORMAT_INTO(text, format);
    outcome_set(judge.outcome, "advice", "%s", text);
    free(text);
}

void tolerate(const char *kinds) {
    judge.tolerated = kinds;
}

void excuse_results_after(const char *kinds) {
    judge.excusing = kinds;
}

bool judge_excuses_results(void) {
    for (size_t i = 0; i < json_array_size(judge.causes); i++) {
        const char *kind = json_text_at(json_array_get(judge.causes, i), "kind");
        if (word_in(kind, strlen(kind), judge.excusing)) return true;
    }
    return false;
}

void on_failure(void (*diagnose)(void)) {
    if (!judge.overrun) judge.diagnose = diagnose;
}

json_t *judge_finding(const char *kind, const char *format, ...) {
    FORMAT_INTO(message, format);
    const Program *program = &judge.program;
    json_t *finding =
        program_finding(program, kind, program->path, program_entry_line(program), message);
    json_object_set(finding, "seen_by", json_object_get(judge.outcome, "backend"));
    free(message);
    return finding;
}

void expect_that(bool condition, const char *kind, const char *format, ...) {
    if (condition) return;
    FORMAT_INTO(message, format);
    json_t *finding = judge_finding(kind, "%s", message);
    free(message);
    judge_fail(finding);
}

void judge_begin_step(json_t *outcome) {
    judge.outcome = outcome;
    judge.calls = 0;
    judge.stopped = false;
    json_decref(judge.causes);
    judge.causes = json_array();
    free(judge.description);
    judge.description = NULL;
}

static void keep_output(json_t *outcome) {
    const Worker *worker = &judge.worker;
    size_t size = worker->printed_size;
    json_object_set_new(
        outcome, "output",
        json_text(worker->printed, size < KEPT_OUTPUT_BYTES ? size : KEPT_OUTPUT_BYTES));
    json_object_set_new(outcome, "output_bytes", json_integer((json_int_t)size));
}

void judge_name_case(json_t *outcome) {
    keep_output(outcome);
    outcome_set(outcome, "test", "%s", judge.description ? judge.description : "");
    json_object_set_new(outcome, "call", json_integer((json_int_t)judge.calls));
}

void judge_fail(json_t *finding) {
    for (size_t i = 0; finding_is(finding, "wrong-result") && i < json_array_size(judge.causes);
         i++)
        outcome_add(judge.outcome, json_incref(json_array_get(judge.causes, i)));
    if (finding && !judge.overrun)
        outcome_add(judge.outcome, finding);
    else
        json_decref(finding);
    judge.overrun = NULL;
    judge_name_case(judge.outcome);
    void (*diagnose)(void) = judge.diagnose;
    judge.diagnose = NULL;
    if (diagnose) diagnose();
    judge.stopped = true;
    ck_abort_msg("the verdict says why");
    abort();
}

/* If the call has no results, any error but a leak may be why, and so fails this step as well. */
static bool is_set_apart(json_t *finding, bool has_results) {
    bool is_leak = finding_is(finding, "leak");
    if (!finding_is_error(finding) || !judge.sets_apart(finding) || !(has_results || is_leak))
        return false;
    if (!is_leak) json_array_append(judge.causes, finding);
    return true;
}

/* An early exit after another finding is only the program's own check of that failure. */
static void absorb(json_t *outcome, bool has_results) {
    size_t i = 0;
    json_t *finding = NULL;
    json_array_clear(judge.causes);
    json_array_foreach(outcome_findings(outcome), i, finding) {
        const char *kind = json_text_at(finding, "kind");
        if (!word_in(kind, strlen(kind), judge.tolerated) && !is_set_apart(finding, has_results) &&
            (strcmp(kind, "early-exit") != 0 || !outcome_has_error(judge.outcome)))
            outcome_add(judge.outcome, json_incref(finding));
    }
    json_object_del(outcome, "findings");
    json_object_del(outcome, "backend");
    bool given_up = json_object_size(outcome) > 0;
    json_object_update_new(judge.outcome, outcome);
    json_array_foreach(outcome_findings(judge.outcome), i, finding) {
        if (has_results && !judge.overrun && json_object_get(finding, "overrun"))
            judge.overrun = finding;
    }
    if (given_up || (outcome_has_error(judge.outcome) && !judge.overrun)) judge_fail(NULL);
    if (has_results && judge.worker.printed_size && !json_object_get(judge.outcome, "output"))
        keep_output(judge.outcome);
}

void judge_absorb(json_t *outcome) {
    absorb(outcome, false);
}

void judge_absorb_results(json_t *outcome) {
    absorb(outcome, true);
}
