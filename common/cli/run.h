/* The command line of `run`, and of the other commands that run a whole program. */
#ifndef CLINIC_CLI_RUN_H
#define CLINIC_CLI_RUN_H

#include "cli/options.h"
#include "compile/words.h"
#include "runner/run.h"
#include "runner/verdict.h"

typedef struct {
    RunRequest request;
    Program *files;
    size_t file_count;
    Words paths;
} RunLine;

/* Whether the first word is a lesson's name or number, and not a file. There must be one. */
bool run_line_names_lesson(const Options *options);

/* Reads the files that the words name, or fails. `command` is for its messages. */
RunLine run_line_read(const Options *options, const char *command);
void run_line_free(RunLine *line);

/* A request for the simulator's verdict on the line's first file, as the answer to this lesson. */
VerdictRequest run_line_verdict_request(const RunLine *line, Lesson *lesson);
void run_line_free_request(VerdictRequest *request);

#endif
