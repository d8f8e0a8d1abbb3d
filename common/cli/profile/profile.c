/* clinic profile: a run with its costs counted. The program has stdout to itself. */
#include "cli/cli.h"
#include "cli/conclusion.h"
#include "cli/output.h"
#include "cli/profile/budget.h"
#include "cli/profile/table.h"
#include "cli/render.h"
#include "cli/run.h"
#include "report/advisor.h"
#include "report/costs.h"

enum { MOST_ADVICE_IN_FULL = 3 };

static void print_advice(const json_t *advice) {
    json_t *first = json_array();
    const json_t *each = NULL;
    size_t i = 0;
    for (; i < MOST_ADVICE_IN_FULL; i++) json_array_append(first, json_array_get(advice, i));
    render_findings(stderr, first);
    json_decref(first);
    if (json_array_size(advice) > MOST_ADVICE_IN_FULL) fputs("\nOf less weight:\n", stderr);
    for (; (each = json_array_get(advice, i)); i++)
        render_text(stderr, "%s:%lld: %s [%s]\n", json_text_at(each, "file"),
                    json_integer_at(each, "line"), json_text_at(each, "message"),
                    json_text_at(each, "kind"));
}

static const char *instead_of_advice(const json_t *outcome) {
    if (!costs_are_whole(outcome))
        return "The program did not come to its end, so only the launches below were counted.";
    return json_array_size(json_object_get(outcome, "launches"))
               ? "No cost stands out in this run."
               : "No kernel of the program's own ran, so there is little to count.";
}

static void print_profile(const json_t *outcome, const json_t *advice) {
    print_advice(advice);
    if (!json_array_size(advice)) fprintf(stderr, "\n%s\n", instead_of_advice(outcome));
    table_print_profile(stderr, outcome);
    const char *kind = json_text_at(json_array_get(advice, 0), "kind");
    fprintf(stderr, "\nTo read on: clinic explain %s\n", *kind ? kind : "cost");
}

/* A run with nothing else to say opens with the advice. */
static int conclude(const json_t *outcome, int seconds) {
    const char *keys[] = {"fallback",    "simulator_lacks", "simulated_times",
                          "unsupported", "trouble",         "unavailable"};
    bool is_plain =
        json_object_get(outcome, "exit_status") && !json_array_size(outcome_findings(outcome));
    for (size_t i = 0; i < COUNT_OF(keys); i++) is_plain &= !json_object_get(outcome, keys[i]);
    bool has_failed = json_integer_at(outcome, "exit_status") != 0;
    int status =
        is_plain && !has_failed ? EXIT_CLEAN : conclude_run(outcome, seconds, "--timeout ");
    return status == EXIT_CLEAN && has_failed ? EXIT_FAULTY : status;
}

int command_profile(const Options *options) {
    output_check_report(options->json);
    RunLine line = run_line_read(options, "profile");
    line.request.program.is_profiled = true;
    json_t *exceeded = budget_exceeded(&line);
    json_t *outcome = run_program(&line.request), *advice = advisor_review(outcome);
    budget_lead_advice(advice, exceeded);
    json_t *report = json_pack("{s[] s[]}", "launches", "transfers");
    json_object_update(report, outcome);
    json_object_set_new(report, "findings", json_copy(outcome_findings(outcome)));
    json_array_extend(outcome_findings(report), advice);
    output_write_report(options->json, report);
    int status = conclude(outcome, line.request.seconds);
    if (json_object_get(outcome, "launches")) print_profile(outcome, advice);
    json_decref(report);
    json_decref(advice);
    json_decref(outcome);
    run_line_free(&line);
    return status;
}
