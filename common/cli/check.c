/* clinic check. A workspace remembers its latest verdict on each lesson, for as long as the file,
 * the tests and the back end stay the same. */
#include "basics/files.h"
#include "cli/circumstances.h"
#include "cli/job.h"
#include "cli/output.h"
#include "cli/progress.h"
#include "cli/render.h"
#include "cli/views.h"
#include "cli/workspace.h"
#include "compile/toolkit.h"
#include "runner/verdict.h"

#include <stdlib.h>
#include <string.h>

/* A check that ends late must not undo what one of a later save has recorded. */
static bool is_latest_save(const char *workspace, const VerdictRequest *request) {
    size_t size = 0;
    char *bytes = file_read(request->path, MOST_SOURCE_BYTES, &size);
    json_t *others = lesson_read_files(request->lesson, STUDENT_FILES, workspace);
    bool same = bytes && size == request->size && !memcmp(bytes, request->bytes, size) &&
                json_equal(others, request->others);
    json_decref(others);
    free(bytes);
    return same;
}

static json_t *remembered_verdict(const char *workspace, const VerdictRequest *request) {
    char *path = formatted("%s/" STATE_FOLDER "/%s.verdict", workspace, request->lesson->name);
    json_t *now = circumstances_of(request), *memory = json_load_file(path, 0, NULL);
    json_t *verdict = json_incref(json_object_get(memory, "verdict"));
    if (!json_equal(now, json_object_get(memory, "for")) ||
        strcmp(json_text_at(verdict, "file"), request->path) != 0 ||
        strcmp(json_text_at(verdict, "id"), request->lesson->id) != 0) {
        json_decref(verdict);
        json_decref(memory);
        verdict = verdict_for(request);
        memory = json_pack("{sO sO}", "for", now, "verdict", verdict);
        char *text = json_dumps(memory, JSON_COMPACT);
        if (verdict_is_lasting(verdict)) file_write(path, text, strlen(text));
        free(text);
    }
    if ((verdict_is(verdict, "passed") || verdict_is_lasting(verdict)) &&
        is_latest_save(workspace, request))
        progress_set(workspace, request->lesson, "passed",
                     verdict_is(verdict, "passed") ? json_incref(now) : NULL);
    json_decref(memory);
    json_decref(now);
    free(path);
    return verdict;
}

/* `word` is what named the lesson. If it is a file outside the workspace, that is judged instead,
 * and the workspace's progress stays as it is. */
static json_t *check_lesson(const Options *options, Lesson *lesson, const char *word) {
    const char *obstacle = options->backend == BACKEND_GPU ? toolkit_gpu_obstacle() : NULL;
    if (obstacle) cli_fail("the GPU cannot be used: %s", obstacle);
    bool outside = cli_names_file(word) && !workspace_holds(workspace_find(options), lesson, word);
    const char *workspace = outside ? NULL : workspace_folder(options);
    char *path = outside ? formatted("%s", word) : workspace_file(workspace, lesson);
    VerdictRequest request = {lesson, path, .backend = options->backend,
                              .spares_gpu = options->hidden, .hidden = options->hidden};
    char *bytes = cli_read(path, &request.size);
    char *notice = outside ? NULL : workspace_notice(workspace, lesson);
    char *folder = path_beside(path, ".");
    workspace_insist_on_names(folder, lesson);
    json_t *others = lesson_read_files(lesson, STUDENT_FILES, folder);
    request.bytes = bytes;
    request.others = others;
    json_t *verdict = !outside && !options->hidden && workspace_keeps_state(workspace)
                          ? remembered_verdict(workspace, &request)
                          : verdict_for(&request);
    if (notice) outcome_set(verdict, "notice", "%s", notice);
    json_decref(others);
    free(folder);
    free(notice);
    free(bytes);
    free(path);
    if (outcome_obstacle(verdict, OBSTACLE_UNAVAILABLE))
        cli_fail("%s", json_text_at(verdict, "reason"));
    return verdict;
}

static void show(json_t *verdict, void *verdicts) {
    fputs(json_array_size(verdicts) ? "\n" : "", stdout);
    view_verdict(stdout, verdict);
    fflush(stdout);
    json_array_append_new(verdicts, verdict);
}

static size_t count_with(const json_t *verdicts, const char *status) {
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(verdicts); i++)
        count += verdict_is(json_array_get(verdicts, i), status);
    return count;
}

static bool any_trouble(const json_t *verdicts) {
    for (size_t i = 0; i < json_array_size(verdicts); i++)
        if (outcome_obstacle(json_array_get(verdicts, i), OBSTACLE_TROUBLE)) return true;
    return false;
}

int command_check(const Options *options) {
    output_check_report(options->json);
    size_t count = 0;
    Lesson **lessons = cli_lessons(options, 0, &count);
    if (!count) APPEND(lessons, count) = cli_lesson(options);
    char **words = must(calloc(count, sizeof *words));
    for (size_t i = 0; i < count; i++)
        words[i] = options->word_count && !options->all ? options->words[i] : lessons[i]->id;
    json_t *verdicts = json_array();
    if (count > 1)
        jobs_check_all(options, words, count, show, verdicts);
    else
        show(check_lesson(options, lessons[0], words[0]), verdicts);
    free(words);
    size_t failed = count_with(verdicts, "failed"), unjudged = count_with(verdicts, "unjudged");
    if (count > 1)
        printf("\n%zu passed, %zu failed, %zu unjudged\n", count - failed - unjudged, failed,
               unjudged);
    int without_verdict = any_trouble(verdicts) ? EXIT_USAGE : EXIT_UNJUDGED;
    json_t *report =
        json_pack("{sO so}", "backend", json_object_get(json_array_get(verdicts, 0), "backend"),
                  "lessons", verdicts);
    output_write_report(options->json, report);
    json_decref(report);
    free(lessons);
    return failed ? EXIT_FAULTY : unjudged ? without_verdict : EXIT_CLEAN;
}
