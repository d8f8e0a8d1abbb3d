#include "grader/handout.h"

#include "basics/layout.h"
#include "grader/disk.h"
#include "grader/intake/source.h"
#include "grader/intake/walk.h"
#include "grader/lesson_files.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *const product[] = {"clinic",
                                      "CMakeLists.txt",
                                      "CMakePresets.json",
                                      "README.md",
                                      "LICENSE",
                                      "CHANGELOG.md",
                                      ".gitignore",
                                      ".gitattributes",
                                      ".devcontainer/Dockerfile",
                                      ".devcontainer/devcontainer.json",
                                      "tests/CMakeLists.txt",
                                      "cmake/*.cmake",
                                      "cmake/*.in",
                                      "cmake/*/CMakeLists.txt",
                                      "common/*/*.[ch]",
                                      "common/*/*.sh",
                                      "common/*/*.s",
                                      "common/*/*.list",
                                      "common/*/*.ld",
                                      "common/*/*.options",
                                      "common/*/*.hpp",
                                      "common/sim/include/cuda/atomic",
                                      "common/sim/include/cuda/std/atomic",
                                      "common/toolkit/*.cmake",
                                      "common/toolkit/bin/nvcc",
                                      "common/cli/author/template/*",
                                      "common/cli/view/page/*",
                                      "common/grader/gradescope/run_autograder",
                                      "docs/findings/*.md",
                                      "docs/setup/clinic.ipynb"};
static const char *const linkable[] = {"docs/*.md", "docs/*.ipynb", "*.svg", "*.png",
                                       "*.jpg",     "*.jpeg",       "*.gif", "*.webp"};

typedef struct {
    json_t *files;
    const char *root;     /* that the files now being added are in */
    const Lesson *lesson; /* that they are for, or NULL */
} Handout;

static bool matches_any(const char *path, const char *const *patterns, size_t count, int flags) {
    for (size_t i = 0; i < count; i++)
        if (fnmatch(patterns[i], path, flags) == 0) return true;
    return false;
}

/* A new string: the path from the root of a link's target, by its text alone. */
static char *resolved(const char *page, const char *target, size_t length) {
    char *joined = formatted("%.*s%.*s", (int)(basename(page) - page), page, (int)length, target);
    char *path = must(calloc(strlen(joined) + 1, 1)), *end = path, *rest = NULL;
    for (char *part = strtok_r(joined, "/", &rest); part; part = strtok_r(NULL, "/", &rest)) {
        if (!strcmp(part, "..")) {
            end = strrchr(path, '/') ? strrchr(path, '/') : path;
            *end = 0;
        } else if (strcmp(part, ".") != 0) {
            end = stpcpy(end > path ? stpcpy(end, "/") : end, part);
        }
    }
    free(joined);
    return path;
}

static bool is_page_of_lesson(const Handout *handout, const char *path) {
    char *folder = formatted("lessons/%s/", handout->lesson ? handout->lesson->id : "");
    bool inside = starts_with(path, folder);
    free(folder);
    return inside;
}

static bool add(const Handout *handout, const char *path);

static void follow_link(const Handout *handout, const char *path) {
    if (!matches_any(path, linkable, COUNT_OF(linkable), FNM_CASEFOLD)) return;
    if (starts_with(path, "docs/"))
        add(&(Handout){.files = handout->files, .root = course_stock_folder()}, path);
    else if (starts_with(path, "lessons/chapters/") || is_page_of_lesson(handout, path))
        add(handout, path);
}

/* In place: "my%20graph.png" becomes "my graph.png". */
static void decode_percents(char *target) {
    char *out = target;
    for (const char *at = target; *at; at++) {
        if (*at == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2])) {
            *out++ = (char)strtol((char[]){at[1], at[2], 0}, NULL, 16);
            at += 2;
        } else {
            *out++ = *at;
        }
    }
    *out = 0;
}

static void follow_links(const Handout *handout, const char *page, const char *text) {
    static const struct {
        const char *opening, *endings;
    } forms[] = {{"](", ")#\" \n"}, {"](<", ">#\n"},     {"]: ", "#\" \n"},
                 {"]: <", ">#\n"},  {"src=\"", "\"#\n"}, {"src='", "'#\n"}};
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        for (const char *at = text; (at = strstr(at, forms[i].opening));) {
            at += strlen(forms[i].opening);
            char *target = must(strndup(at, strcspn(at, forms[i].endings)));
            decode_percents(target);
            char *path = resolved(page, target, strlen(target));
            follow_link(handout, path);
            free(path);
            free(target);
        }
}

/* A header that only the hidden steps include is as secret as they are. */
static void follow_includes(const Handout *handout, const char *file, const char *text) {
    bool after_include = false;
    for (const char *at = text, *next; *at; at = next) {
        next = source_token_end(at);
        if (after_include && *at == '"') {
            char *path = resolved(file, at + 1, strcspn(at + 1, "\"\n"));
            if (starts_with(path, "tests/lessons/") && strcmp(basename(path), HIDDEN_FILE) != 0)
                add(handout, path);
            free(path);
        }
        if (!isblank((unsigned char)*at))
            after_include = word_in(at, (size_t)(next - at), "include");
    }
}

/* With all that it links to or includes. False if there is no such file. */
static bool add(const Handout *handout, const char *path) {
    if (json_object_get(handout->files, path)) return true;
    struct stat status;
    char *source = formatted("%s/%s", handout->root, path);
    bool found = stat(source, &status) == 0 && S_ISREG(status.st_mode);
    if (found) json_object_set_new(handout->files, path, json_string_nocheck(source));
    bool is_page = ends_with(path, ".md"), is_test = starts_with(path, "tests/lessons/");
    char *text = found && (is_page || is_test) ? source_read(source) : NULL;
    if (text && is_page) follow_links(handout, path, text);
    if (text && is_test) follow_includes(handout, path, text);
    free(text);
    free(source);
    return found;
}

static bool add_if_of_product(const Entry *entry, void *context) {
    bool is_leftover = strstr(entry->path, "/.") || ends_with(entry->path, "~");
    if (!is_leftover && matches_any(entry->path, product, COUNT_OF(product), 0))
        add(context, entry->path);
    return true;
}

static void add_product(json_t *files, const char *root) {
    char *problem =
        walk_path(root, "", add_if_of_product, &(Handout){.files = files, .root = root});
    if (problem) give_up("cannot read %s: %s", root, problem);
}

static void insist_on_starter(Lesson *lesson) {
    json_t *starters = lesson_starter_paths(lesson), *solutions = lesson_solution_paths(lesson);
    char *starter = lesson_files_joined(starters), *solution = lesson_files_joined(solutions);
    if (!strcmp(starter, solution))
        give_up("%s/lessons/%s/starter.cu is the same as the lesson's solution, so no zip was made",
                lesson->root, lesson->id);
    free(solution);
    free(starter);
    json_decref(solutions);
    json_decref(starters);
}

static void add_part(const Handout *handout, const char *parent, const char *name, bool needed) {
    char *path = formatted("%s/%s/%s", parent, handout->lesson->id, name);
    if (!add(handout, path) && needed)
        give_up("%s/%s is missing, so no zip was made", handout->root, path);
    free(path);
}

static void add_lesson(json_t *files, Lesson *lesson, bool with_hidden_steps) {
    static const char *const lists[] = {STUDENT_FILES, GIVEN_FILES};
    Handout handout = {files, lesson->root, lesson};
    add_part(&handout, "lessons", "lesson.json", true);
    add_part(&handout, "lessons", "starter.cu", true);
    add_part(&handout, "lessons", "README.md", true);
    add_part(&handout, "lessons", "hints.md", false);
    add_part(&handout, "tests/lessons", SUITE_FILE, true);
    if (with_hidden_steps) add_part(&handout, "tests/lessons", HIDDEN_FILE, false);
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        const json_t *names = lesson_files(lesson, lists[i]);
        for (size_t j = 0; j < json_array_size(names); j++)
            add_part(&handout, "lessons", json_string_value(json_array_get(names, j)), true);
    }
    insist_on_starter(lesson);
    char *chapter = formatted("lessons/chapters/%d.md", lesson->number / LESSONS_PER_CHAPTER);
    if (!add(&(Handout){files, course_folder(), lesson}, chapter)) add(&handout, chapter);
    free(chapter);
}

/* An installation keeps what only a build needs in source/, where nothing takes it for a checkout.
 */
json_t *handout_files(const Assignment *assignment, bool with_hidden_steps) {
    json_t *files = json_object();
    char *installed = path_of_data("source");
    add_product(files, course_stock_folder());
    if (access(installed, F_OK) == 0) add_product(files, installed);
    if (!json_object_get(files, "clinic"))
        give_up("%s is missing from this installation, so no zip was made", installed);
    for (size_t i = 0; i < assignment->task_count; i++)
        add_lesson(files, assignment->tasks[i].lesson, with_hidden_steps);
    free(installed);
    return files;
}
