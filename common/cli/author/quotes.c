/* A lesson's pages quote three things, each in a fenced block under a marker:
 *
 *   <!-- gpu-output DIGEST -->  in README.md: what the starter with that digest printed on a GPU
 *   <!-- diagnosis -->          in explanation.md: the simulator's verdict on the starter
 *   <!-- diff -->               in explanation.md: from the starter to the solution
 */
#include "basics/files.h"
#include "basics/layout.h"
#include "basics/process.h"
#include "cli/author/author.h"
#include "cli/render.h"
#include "cli/workspace.h"
#include "compile/toolkit.h"
#include "runner/verdict.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char *diagnosis(Lesson *lesson, const char *starter) {
    char *name = formatted("work/%s.cu", lesson->id), *text = NULL;
    size_t size = 0;
    json_t *verdict = verdict_for(
        &(VerdictRequest){lesson, name, starter, strlen(starter), .backend = BACKEND_SIM});
    FILE *out = must(open_memstream(&text, &size));
    fputs("<!-- diagnosis -->\n```text\n", out);
    render_verdict(out, verdict);
    fputs("```\n", out);
    fclose(out);
    json_decref(verdict);
    free(name);
    return text;
}

static char *difference(const Lesson *lesson, const char *starter_path, const char *scratch) {
    char *solution = lesson_solution(lesson), *said = NULL;
    char *before = author_plain_copy(starter_path, scratch, "before.cu");
    char *after = author_plain_copy(solution, scratch, "after.cu");
    const char *argv[] = {"diff", "--unified=2", "--suppress-blank-empty", before, after, NULL};
    process_capture((ProcessSpec){.argv = argv}, 60, &said);
    const char *hunks = strstr(said, "\n@@");
    char *text = formatted("<!-- diff -->\n```diff\n%s```\n", hunks ? hunks + 1 : "");
    free(after);
    free(before);
    free(solution);
    free(said);
    return text;
}

/* With plain nvcc, and under the name that the student's copy has. */
static void build_plainly(const Lesson *lesson, const char *starter, const char *scratch) {
    char *name = formatted("%s.cu", lesson->id), *copy = formatted("%s/%s", scratch, name),
         *said = NULL;
    char *support = path_of_data("common/support"), *link = formatted("%s/support", scratch);
    if (!file_write(copy, starter, strlen(starter)) ||
        (symlink(support, link) != 0 && errno != EEXIST))
        cli_fail("cannot write in %s: %s", scratch, strerror(errno));
    const char *argv[] = {toolkit_nvcc(),
                          "-arch=native",
                          "-I",
                          "support",
                          name,
                          "-o",
                          "plain",
                          strstr(starter, "cublas") ? "-lcublas" : NULL,
                          NULL};
    if (process_capture((ProcessSpec){argv, .folder = scratch}, 300, &said) != 0)
        cli_fail("nvcc rejects the starter:\n%s", said);
    free(said);
    free(name);
    free(copy);
    free(support);
    free(link);
}

static char *symptom(const Lesson *lesson, const char *starter, const char *marker,
                     const char *scratch) {
    char *said = NULL;
    build_plainly(lesson, starter, scratch);
    const char *argv[] = {"stdbuf", "--output=L", "./plain", NULL};
    int status = process_capture(
        (ProcessSpec){argv, .folder = scratch,
                      .environment = (const char *[]){toolkit_library_setting(), NULL}},
        60, &said);
    char *text = formatted("%s```text\n%s%s%s```\n", marker, said,
                           status > 128 ? strsignal(status - 128) : "", status > 128 ? "\n" : "");
    free(said);
    return text;
}

/* Takes over `wanted`, which is the marker and its block, or only the marker to leave the block be.
 */
static int quote(const Lesson *lesson, const char *page, const char *opening, char *wanted,
                 bool update) {
    char *path = lesson_page(lesson, page), *text = cli_read_text(path);
    const char *start = strstr(text, opening), *end = start ? strchr(start, '\n') : NULL;
    if (end && starts_with(end, "\n```") && (end = strstr(end + 1, "\n```\n")))
        end += strlen("\n```");
    int shortcomings = 0;
    if (!end) {
        shortcomings = author_complain(lesson, "%s lacks the line %s -->", page, opening);
    } else if (update) {
        char *fresh = formatted("%.*s%s%s", (int)(start - text), text, wanted, end + 1);
        if (strcmp(fresh, text) != 0 && !file_write(path, fresh, strlen(fresh)))
            cli_fail("cannot write %s: %s", path, strerror(errno));
        free(fresh);
    } else if (!starts_with(start, wanted)) {
        shortcomings = author_complain(
            lesson, "%s --> in %s is out of date: run clinic author quote %d%s", opening, page,
            lesson->number, strstr(opening, "gpu") ? " with a GPU" : "");
    }
    free(wanted);
    free(path);
    free(text);
    return shortcomings;
}

/* A page that has the marker quotes the thing. Under a strict course, some pages must. */
static bool is_quoted(const Lesson *lesson, const char *page, const char *opening, bool is_due) {
    char *path = lesson_page(lesson, page),
         *text = access(path, F_OK) == 0 ? cli_read_text(path) : NULL;
    bool quoted = text && (strstr(text, opening) || (is_due && author_is_strict(lesson)));
    free(text);
    free(path);
    return quoted;
}

int author_quotes(Lesson *lesson, bool update, Backend backend, const char *scratch) {
    const char *explanation = "explanation.md", *readme = "README.md", *output = "<!-- gpu-output";
    char *path = lesson_page(lesson, "starter.cu"), *starter = workspace_starter(lesson);
    char *marker = lesson_output_marker(starter);
    LessonKind kind = lesson_kind(lesson);
    int shortcomings = 0;
    if (is_quoted(lesson, explanation, "<!-- diagnosis", kind != LESSON_WRITE))
        shortcomings +=
            quote(lesson, explanation, "<!-- diagnosis", diagnosis(lesson, starter), update);
    if (is_quoted(lesson, explanation, "<!-- diff", kind != LESSON_WRITE))
        shortcomings +=
            quote(lesson, explanation, "<!-- diff", difference(lesson, path, scratch), update);
    bool has_output = is_quoted(lesson, readme, output, kind == LESSON_REPAIR);
    if (has_output && !update)
        shortcomings += quote(lesson, readme, output, formatted("%s", marker), false);
    else if (has_output && backend != BACKEND_SIM && !toolkit_gpu_obstacle())
        shortcomings +=
            quote(lesson, readme, output, symptom(lesson, starter, marker, scratch), true);
    free(marker);
    free(starter);
    free(path);
    return shortcomings;
}
