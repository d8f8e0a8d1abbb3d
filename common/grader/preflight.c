/* A sandbox that is too loose gives secrets away, and one that is too tight, like a broken machine,
 * fails every student. So both are tried before any student's file is. */
#include "basics/files.h"
#include "basics/layout.h"
#include "basics/process.h"
#include "compile/toolkit.h"
#include "grader/judging.h"
#include "grader/lesson_files.h"
#include "runner/sandbox/settings.h"
#include "runner/trial.h"
#include "runner/verdict.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

enum { PROBE_SECONDS = 60 };

/* The trial has a process of its own, as it changes how signals are handled. */
bool gpu_is_usable(void) {
    if (toolkit_gpu_obstacle()) return false;
    pid_t child = fork();
    if (child) return child > 0 && process_wait(child) == 0;
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    const char *scratch = process_take_charge();
    char *problem = scratch ? trial_problem(trial_run(BACKEND_GPU, scratch)) : NULL;
    if (problem) say("The simulator takes the GPU's place: %s", problem);
    _exit(problem != NULL);
}

static void configure(const Grading *grading) {
    char *megabytes = formatted("%d", grading->assignment.megabytes);
    setenv(SANDBOX_MEGABYTES, megabytes, 1);
    free(megabytes);
    unsetenv(SANDBOX_NO_LANDLOCK);
    unsetenv(SANDBOX_REDUCED);
    if (grading->sandbox == SANDBOX_WITHOUT_LANDLOCK) setenv(SANDBOX_NO_LANDLOCK, "1", 1);
}

/* Takes over `path`, which may be NULL. */
static void add_secret(json_t *secrets, char *path) {
    char *real = path ? realpath(path, NULL) : NULL;
    if (real) json_array_append_new(secrets, json_string_nocheck(real));
    free(real);
    free(path);
}

/* A lesson's files are named one by one, as each may be a link. */
static json_t *secrets_of(const Grading *grading) {
    const char *const given[] = {course_folder(), course_stock_folder(),    grading->submissions,
                                 grading->out,    grading->assignment_file, grading->sources};
    json_t *secrets = json_array();
    for (size_t i = 0; i < COUNT_OF(given); i++)
        add_secret(secrets, given[i] ? formatted("%s", given[i]) : NULL);
    add_secret(secrets, path_of_helper("judge"));
    add_secret(secrets, path_of_cache("suites"));
    for (size_t i = 0; i < grading->assignment.task_count; i++) {
        const Lesson *lesson = grading->assignment.tasks[i].lesson;
        add_secret(secrets, lesson_solution(lesson));
        add_secret(secrets, lesson_solution_of(lesson, ""));
        add_secret(secrets, lesson_test(lesson, SUITE_FILE));
        add_secret(secrets, lesson_test(lesson, HIDDEN_FILE));
    }
    return secrets;
}

/* Returns 0, 1 if a secret is in reach, or anything else if the sandbox cannot be set up. */
static int probe(const Grading *grading, char **said) {
    char *scratch = folder_make_scratch();
    if (!scratch) give_up("cannot make a temporary folder; is TMPDIR right?");
    char *sandbox = path_of_helper("sandbox");
    json_t *secrets = grading->sandbox == SANDBOX_WHOLE ? secrets_of(grading) : NULL;
    const char **argv = NULL;
    size_t count = 0;
    APPEND(argv, count) = sandbox;
    APPEND(argv, count) = scratch;
    APPEND(argv, count) = SANDBOX_PROBE;
    for (size_t i = 0; i < json_array_size(secrets); i++)
        APPEND(argv, count) = json_string_value(json_array_get(secrets, i));
    APPEND(argv, count) = NULL;
    int status = process_capture((ProcessSpec){.argv = argv}, PROBE_SECONDS, said);
    folder_remove(scratch);
    json_decref(secrets);
    free(argv);
    free(sandbox);
    free(scratch);
    return status;
}

/* Gradescope's container holds one submission, and its scripts close the secrets to all but root.
 * So there the reduced sandbox is enough. */
static void insist_on_reduced_sandbox(const Grading *grading, const char *lack) {
    char *said = NULL;
    say("%sSo the reduced sandbox is used, which docs/sandbox.md describes.", lack);
    setenv(SANDBOX_REDUCED, "1", 1);
    if (probe(grading, &said))
        give_up("that cannot be had either, so nothing was graded.\n%sExport the submissions "
                "instead, and use clinic grade on a machine of your own.",
                said);
    free(said);
}

static void insist_on_sandbox(const Grading *grading) {
    char *said = NULL;
    int status = probe(grading, &said);
    if (status == 1)
        give_up("%sIt lies below a folder of programs or libraries, or one in LD_LIBRARY_PATH or "
                "%s. Move it elsewhere.",
                said, SANDBOX_READ);
    if (status && grading->gradescope_results)
        insist_on_reduced_sandbox(grading, said);
    else if (status)
        give_up("no sandbox can be had here, so nothing was graded.\n%sdocs/sandbox.md says what "
                "--no-landlock and --no-sandbox give up.",
                said);
    free(said);
}

/* A starter must fail as its lesson says; or, if that says nothing, after it has begun to run. A
 * function with no body crashes if it should return a value. */
static bool fails_as_known(Lesson *lesson, const json_t *verdict) {
    const char *kind = json_text_at(outcome_first_error(verdict), "kind");
    const char *fault = json_text_at(lesson_metadata(lesson), "fault");
    if (!*kind) return false;
    if (*fault) return starts_with(fault, kind);
    if (!strcmp(kind, "crash")) return lesson_kind(lesson) == LESSON_WRITE;
    return !word_in(kind, strlen(kind), "compile timeout");
}

/* NULL if the lesson's known file gets its known verdict; otherwise what it gets. That file is the
 * solution, or the starter where there is none, as in a handout. */
static char *try_lesson(const Grading *grading, Lesson *lesson) {
    json_t *paths = lesson_solution_paths(lesson);
    bool solved = paths != NULL;
    if (!solved) paths = lesson_starter_paths(lesson);
    json_t *verdict = judge_files(grading, &(Task){.lesson = lesson}, paths);
    const json_t *first = json_array_get(outcome_findings(verdict), 0);
    bool right = solved ? verdict_is(verdict, "passed") : fails_as_known(lesson, verdict);
    char *surprise =
        right ? NULL
              : formatted("the %s of %s is misjudged (%s): %s%s\n%s",
                          solved ? "solution" : "starter", lesson->id,
                          json_text_at(verdict, "status"), json_text_at(verdict, "reason"),
                          json_text_at(first, "message"), json_text_at(verdict, "output"));
    json_decref(verdict);
    json_decref(paths);
    return surprise;
}

/* The course's own file may run outside the sandbox. That tells whose fault it is, and lets the
 * GPU's driver make its device nodes, which it does on first use. */
static void insist_on(const Grading *grading, Lesson *lesson) {
    char *surprise = try_lesson(grading, lesson);
    if (!surprise) return;
    free(surprise);
    Grading unconfined = *grading;
    unconfined.sandbox = SANDBOX_NONE;
    if ((surprise = try_lesson(&unconfined, lesson)))
        give_up("nothing can be graded with --backend %s, this seed and these limits, as %s",
                backend_name(grading->backend), surprise);
    if (!(surprise = try_lesson(grading, lesson))) return;
    setenv(SANDBOX_EXPLAIN, "1", 1);
    char *explained = try_lesson(grading, lesson);
    give_up("inside the sandbox, and only there, %s\n%s names more paths that it may read.",
            explained ? explained : surprise, SANDBOX_READ);
}

void preflight(const Grading *grading) {
    configure(grading);
    if (grading->sandbox != SANDBOX_NONE) insist_on_sandbox(grading);
    /* The first lesson, the first that loads cuBLAS, and all that are the instructor's own. */
    bool tried_blas = false;
    for (size_t i = 0; i < grading->assignment.task_count; i++) {
        Lesson *lesson = grading->assignment.tasks[i].lesson;
        json_t *paths = lesson_starter_paths(lesson);
        char *text = lesson_files_joined(paths);
        bool is_first_blas = !tried_blas && strstr(text, "cublas");
        if (i == 0 || is_first_blas || strcmp(lesson->root, course_stock_folder()) != 0)
            insist_on(grading, lesson);
        tried_blas |= is_first_blas;
        free(text);
        json_decref(paths);
    }
}
