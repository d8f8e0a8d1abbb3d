/* clinic run. The program has stdout to itself. */
#include "cli/run.h"

#include "basics/files.h"
#include "cli/cli.h"
#include "cli/conclusion.h"
#include "cli/output.h"
#include "cli/render.h"
#include "cli/sources.h"
#include "cli/workspace.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool run_line_names_lesson(const Options *options) {
    const char *word = options->words[0];
    return access(word, F_OK) != 0 && !strpbrk(word, "/.");
}

static void add_sources(Words *paths, Lesson *lesson, const char *list, const char *main_path) {
    const json_t *names = lesson_files(lesson, list);
    for (size_t i = 0; i < json_array_size(names); i++) {
        char *path = path_beside(main_path, json_string_value(json_array_get(names, i)));
        Language language;
        if (source_language(path, &language)) words_add(paths, "%s", path);
        free(path);
    }
}

/* The first word may name a lesson, and so all its files in the workspace. */
static Words paths_of(const Options *options, size_t word_count) {
    Words paths = {0};
    bool names_lesson = run_line_names_lesson(options);
    if (names_lesson) {
        Lesson *lesson = cli_lesson(&(Options){.words = options->words, .word_count = 1});
        char *path = workspace_file(workspace_folder(options), lesson);
        words_add(&paths, "%s", path);
        add_sources(&paths, lesson, STUDENT_FILES, path);
        add_sources(&paths, lesson, GIVEN_FILES, path);
        char *notice = workspace_given_notice(workspace_folder(options), lesson);
        if (notice) render_text(stderr, "clinic: %s\n", notice);
        free(notice);
        free(path);
    }
    for (size_t i = names_lesson ? 1 : 0; i < word_count; i++)
        words_add(&paths, "%s", options->words[i]);
    return paths;
}

/* The program's arguments begin after --, or with the first word that is no source file. */
static size_t count_files(const Options *options, const char *command) {
    size_t count = 1, before_dashes = options->word_count - options->words_after_dashes;
    Language language;
    while (count < before_dashes && source_language(options->words[count], &language)) count++;
    for (size_t i = count; i < before_dashes; i++) {
        const char *word = options->words[i], *dot = strrchr(word, '.');
        if (source_language(word, &language) ||
            (dot && word_in(dot, strlen(dot), ".o .a .h .cuh .hpp")))
            cli_fail("%s takes .cu, .cpp and .c files first, and finds their headers itself. If %s "
                     "is an argument for the program, put -- before it",
                     command, word);
    }
    return count;
}

RunLine run_line_read(const Options *options, const char *command) {
    if (!options->word_count) cli_fail("%s needs a lesson or a .cu file", command);
    size_t file_words = count_files(options, command);
    Words paths = paths_of(options, file_words);
    size_t count = paths.count;
    Program *files = must(calloc(count + 1, sizeof *files));
    for (size_t i = 0; i < count; i++) files[i] = source_read(paths.all[i], options->settings);
    if (count == 1) files[0].language = LANGUAGE_CUDA; /* any kernel has to be in this one */
    sources_put_main_first(files, count);
    files[0].others = files + 1;
    files[0].other_count = count - 1;
    size_t argument_count = options->word_count - file_words + 1;
    char **arguments = must(calloc(argument_count + 1, sizeof *arguments));
    memcpy(arguments, options->words + file_words - 1, argument_count * sizeof *arguments);
    arguments[0] = (char *)files[0].path;
    int seconds = options->seconds ? options->seconds : USUAL_RUN_SECONDS;
    return (RunLine){
        {files[0], arguments, options->backend, .seconds = seconds}, files, count, paths};
}

void run_line_free(RunLine *line) {
    for (size_t i = 0; i < line->file_count; i++) source_free(&line->files[i]);
    free((void *)line->request.arguments);
    free(line->files);
    words_free(&line->paths);
}

VerdictRequest run_line_verdict_request(const RunLine *line, Lesson *lesson) {
    VerdictRequest request = {lesson, line->paths.all[0], .backend = BACKEND_SIM};
    char *folder = path_beside(request.path, ".");
    request.bytes = cli_read(request.path, &request.size);
    request.others = lesson_read_files(lesson, STUDENT_FILES, folder);
    free(folder);
    return request;
}

void run_line_free_request(VerdictRequest *request) {
    free((char *)request->bytes);
    json_decref((json_t *)request->others);
}

int command_run(const Options *options) {
    output_check_report(options->json);
    RunLine line = run_line_read(options, "run");
    json_t *outcome = run_program(&line.request);
    output_write_report(options->json, outcome);
    int status = conclude_run(outcome, line.request.seconds, "--timeout ");
    if (status == EXIT_CLEAN && json_integer_at(outcome, "exit_status")) status = EXIT_FAULTY;
    json_decref(outcome);
    run_line_free(&line);
    return status;
}
