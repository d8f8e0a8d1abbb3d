/* One lesson of a course: its lesson.json, and where its files are. course.h declares all of it. */
#include "compile/program.h"
#include "runner/course.h"
#include "runner/section.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define EXTENSIONS ".cu .cpp .c .cuh .hpp .h"

enum { MOST_SECONDS = 3600 };

bool lesson_kind_parse(const char *name, LessonKind *kind) {
    static const char *const kinds[] = {"repair", "speed", "write"};
    for (LessonKind each = LESSON_REPAIR; each <= LESSON_WRITE; each++) {
        if (strcmp(name, kinds[each]) != 0) continue;
        *kind = each;
        return true;
    }
    return false;
}

static bool is_plain_source_name(const char *name) {
    const char *dot = name ? strrchr(name, '.') : NULL;
    return dot && word_in(dot, strlen(dot), EXTENSIONS) && isalnum((unsigned char)*name) &&
           !name[strspn(name, PLAIN_CHARACTERS ".")];
}

static void check_file_names(const Section *file, const char *key, json_t *seen) {
    const json_t *names = section_list(file, key);
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        if (!is_plain_source_name(name))
            section_refuse(
                file, key,
                "must list names with no folder or space, that end in one of: " EXTENSIONS);
        if (course_find(name) || !strcasecmp(name, "starter.cu"))
            section_refuse(file, key, "cannot list %s, which is the name of a lesson's main file",
                           name);
        if (json_object_get(seen, name)) section_refuse(file, key, "lists %s a second time", name);
        json_object_set_new(seen, name, json_null());
    }
}

static void check_metadata(const Section *file) {
    static const char *const needed[] = {"title", "task", "function"};
    section_allow(file,
                  "title task function kind topic fault seconds gpu_alone_fails " STUDENT_FILES
                  " " GIVEN_FILES);
    for (size_t i = 0; i < COUNT_OF(needed); i++)
        if (!*section_text(file, needed[i])) section_refuse(file, needed[i], "is needed");
    LessonKind kind = LESSON_REPAIR;
    if (*section_text(file, "kind") && !lesson_kind_parse(section_text(file, "kind"), &kind))
        section_refuse(file, "kind", "must be \"repair\", \"speed\" or \"write\"");
    section_text(file, "topic");
    section_text(file, "fault");
    section_count(file, "seconds", 1, MOST_SECONDS, 0);
    section_flag(file, "gpu_alone_fails");
    json_t *seen = json_object();
    check_file_names(file, STUDENT_FILES, seen);
    check_file_names(file, GIVEN_FILES, seen);
    json_decref(seen);
}

const json_t *lesson_metadata(Lesson *lesson) {
    if (lesson->metadata) return lesson->metadata;
    char *path = lesson_page(lesson, "lesson.json");
    Section file = section_read(path);
    lesson->metadata = file.object;
    check_metadata(&file);
    free(path);
    return lesson->metadata;
}

LessonKind lesson_kind(Lesson *lesson) {
    LessonKind kind = LESSON_REPAIR;
    lesson_kind_parse(json_text_at(lesson_metadata(lesson), "kind"), &kind);
    return kind;
}

char *lesson_page(const Lesson *lesson, const char *name) {
    return formatted("%s/lessons/%s/%s", lesson->root, lesson->id, name);
}

char *lesson_test(const Lesson *lesson, const char *name) {
    return formatted("%s/tests/lessons/%s/%s", lesson->root, lesson->id, name);
}

char *lesson_solution(const Lesson *lesson) {
    return formatted("%s/solutions/%s.cu", lesson->root, lesson->id);
}

char *lesson_solution_of(const Lesson *lesson, const char *name) {
    return formatted("%s/solutions/%s/%s", lesson->root, lesson->id, name);
}

bool lesson_has_hidden_steps(const Lesson *lesson) {
    char *path = lesson_test(lesson, HIDDEN_FILE);
    bool found = access(path, F_OK) == 0;
    free(path);
    return found;
}

const json_t *lesson_files(Lesson *lesson, const char *list) {
    return json_object_get(lesson_metadata(lesson), list);
}

json_t *lesson_read_files(Lesson *lesson, const char *list, const char *folder) {
    const json_t *names = lesson_files(lesson, list);
    json_t *files = json_object();
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        char *path = formatted("%s/%s", folder, name);
        json_t *bytes = json_of_file(path, MOST_SOURCE_BYTES);
        if (!bytes && errno != ENOENT && errno != ENOTDIR)
            refuse_input("cannot read %s: %s", path, strerror(errno));
        if (bytes) json_object_set_new(files, name, bytes);
        free(path);
    }
    return files;
}

json_t *lesson_read_solution_files(Lesson *lesson) {
    char *folder = lesson_solution_of(lesson, "");
    json_t *files = lesson_read_files(lesson, STUDENT_FILES, folder);
    free(folder);
    return files;
}

char *lesson_chapter_page(const Lesson *lesson) {
    int chapter = lesson->number / LESSONS_PER_CHAPTER;
    char *own = formatted("%s/lessons/chapters/%d.md", course_folder(), chapter);
    if (access(own, F_OK) == 0) return own;
    free(own);
    return formatted("%s/lessons/chapters/%d.md", lesson->root, chapter);
}

static int is_header(const struct dirent *entry) {
    return *entry->d_name != '.' && ends_with(entry->d_name, ".h");
}

/* Takes over `path`. */
static void add_if_there(json_t *files, char *path) {
    if (access(path, F_OK) == 0) json_array_append_new(files, json_string_nocheck(path));
    free(path);
}

/* Takes over `folder`, which ends in a slash. */
static void add_headers(json_t *files, char *folder) {
    struct dirent **entries = NULL;
    int found = scandir(folder, &entries, is_header, alphasort);
    for (int i = 0; i < found; i++) {
        add_if_there(files, formatted("%s%s", folder, entries[i]->d_name));
        free(entries[i]);
    }
    free(entries);
    free(folder);
}

json_t *lesson_suite_files(const Lesson *lesson, bool with_hidden) {
    json_t *files = json_array();
    add_if_there(files, lesson_test(lesson, SUITE_FILE));
    if (with_hidden) add_if_there(files, lesson_test(lesson, HIDDEN_FILE));
    add_headers(files, lesson_test(lesson, ""));
    add_headers(files, formatted("%s/tests/lessons/", lesson->root));
    return files;
}

char *lesson_output_marker(const char *starter) {
    return formatted("<!-- gpu-output %08x -->\n", (unsigned)digest_of(starter, strlen(starter)));
}
