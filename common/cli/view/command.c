/* clinic view. A lesson whose file fails shows the failing test; anything else shows its main. */
#include "basics/process.h"
#include "cli/cli.h"
#include "cli/conclusion.h"
#include "cli/output.h"
#include "cli/render.h"
#include "cli/run.h"
#include "cli/view/browser.h"
#include "cli/view/failed_test.h"
#include "cli/view/page.h"
#include "report/advisor.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

/* Errors, then warnings, then advice, each in the order in which they came. */
static json_t *most_severe_first(const json_t *findings) {
    static const char *const severities[] = {"error", "warning", "advice"};
    json_t *sorted = json_array(), *finding = NULL;
    size_t i = 0;
    for (size_t rank = 0; rank < COUNT_OF(severities); rank++) {
        json_array_foreach(findings, i, finding) {
            if (!strcmp(json_text_at(finding, "severity"), severities[rank]))
                json_array_append(sorted, finding);
        }
    }
    return sorted;
}

/* Without a recording, it says why and returns the status for that. */
static int record_main(RunRequest request, json_t *data) {
    json_t *watch = json_object();
    request.backend = BACKEND_SIM;
    request.record = watch;
    request.program.is_profiled = true;
    json_t *outcome = run_program(&request), *recording = json_object_get(outcome, "recording");
    const char *unfinished = outcome_obstacle(outcome, OBSTACLE_UNFINISHED);
    if (unfinished) page_omits(data, "The rest of the run, which was stopped %s.", unfinished);
    int status =
        recording && !unfinished ? 0 : conclude_run(outcome, request.seconds, "--timeout ");
    json_object_set(data, "recording", recording);
    json_t *advice = advisor_review(outcome);
    json_array_extend(outcome_findings(outcome), advice);
    json_object_set(data, "findings", outcome_findings(outcome));
    json_decref(advice);
    json_decref(outcome);
    json_decref(watch);
    return recording ? EXIT_CLEAN : status ? status : EXIT_UNJUDGED;
}

/* Returns as record_main does. */
static int record_lesson(const Options *options, const RunLine *line, json_t *data) {
    VerdictRequest request = run_line_verdict_request(line, cli_lesson(options));
    json_t *verdict = verdict_for(&request);
    int status = EXIT_CLEAN;
    if (verdict_is(verdict, "failed")) {
        if (!failed_test_record(request, verdict, data)) status = conclude_build(verdict);
    } else {
        if (verdict_is(verdict, "passed"))
            outcome_set(data, "note", "The file passes its tests, so this page shows its main.");
        else
            outcome_set(data, "note", "This page shows main, as the tests gave no verdict: %s",
                        json_text_at(verdict, "reason"));
        status = record_main(line->request, data);
    }
    json_decref(verdict);
    run_line_free_request(&request);
    return status;
}

static int write_page(const Options *options, const RunLine *line, const char *path) {
    const Program *file = &line->request.program;
    const char *name = basename(file->path);
    json_t *data = json_pack("{so s[]}", "title", json_text(name, strlen(name)), "omissions");
    int status = run_line_names_lesson(options) && options->word_count == 1
                     ? record_lesson(options, line, data)
                     : record_main(line->request, data);
    if (status == EXIT_CLEAN) {
        json_object_set_new(data, "findings", most_severe_first(outcome_findings(data)));
        char *page = page_make(data, file->path, file->text);
        output_write_page(path, page);
        render_text(stderr, "clinic: wrote %s\n", path);
        free(page);
    } else {
        fputs("clinic: there is nothing to show, so no page was written\n", stderr);
    }
    json_decref(data);
    return status;
}

/* A process that runs a program ends all its descendants, and a browser must not be one of them. */
static int write_and_open(const Options *options, const RunLine *line, const char *path) {
    pid_t writer = fork();
    if (writer < 0) cli_fail("cannot start a process: %s", strerror(errno));
    if (writer == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        return write_page(options, line, path);
    }
    int status = process_wait(writer);
    if (status != EXIT_CLEAN) return status;
    browser_open(path);
    fputs("clinic: if your browser does not show it now, open that file there\n", stderr);
    return status;
}

int command_view(const Options *options) {
    RunLine line = run_line_read(options, "view");
    char *path = options->out ? formatted("%s", options->out) : page_path_beside(line.paths.all[0]);
    output_check_page(path);
    int status =
        options->out ? write_page(options, &line, path) : write_and_open(options, &line, path);
    free(path);
    run_line_free(&line);
    return status;
}
