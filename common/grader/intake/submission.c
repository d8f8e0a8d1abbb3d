/* Which of a student's files counts for each lesson: that of the latest attempt, then the one in
 * work/, then the one with the lesson's name. If files that differ are still level, none is picked.
 * Where a file that was not used may hold the work, the lesson cannot score 0 without review. */
#include "grader/intake/intake.h"
#include "grader/intake/names.h"
#include "grader/lesson_files.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_NOTICES = 60 };

#define COURSE_FOLDERS "build cmake common docs lessons solutions tests"
#define COURSE_FILES "clinic CMake* README.md CHANGELOG.md CONTRIBUTING.md LICENSE"

static bool is_of_course(const char *file) {
    const char *name = basename(file);
    return !lies_in(file, "work") &&
           (lies_in(file, COURSE_FOLDERS) || word_in(name, strlen(name), COURSE_FILES));
}

static bool is_set(const json_t *line, const char *key) {
    return json_is_true(json_object_get(line, key));
}

/* Positive if `a` counts before `b`. */
static int compare(const json_t *a, const json_t *b) {
    json_int_t first = json_integer_at(a, "attempt");
    json_int_t second = json_integer_at(b, "attempt");
    if (first != second) return first > second ? 1 : -1;
    int order = lies_in(json_text_at(a, "file"), "work") - lies_in(json_text_at(b, "file"), "work");
    return order ? order : is_set(b, "by_function") - is_set(a, "by_function");
}

static json_t *choose(const json_t *candidates, json_t *notices) {
    const json_t *best = json_array_get(candidates, 0), *each = NULL, *rival = NULL, *other = NULL;
    size_t i = 0;
    json_array_foreach(candidates, i, each) best = compare(each, best) > 0 ? each : best;
    const char *file = json_text_at(best, "file"), *hash = json_text_at(best, "sha256");
    json_array_foreach(candidates, i, each) {
        if (!strcmp(json_text_at(each, "sha256"), hash)) continue;
        if (compare(each, best) == 0) {
            rival = each;
            continue;
        }
        json_array_append_new(
            notices, json_sprintf("%s was passed over for %s", json_text_at(each, "file"), file));
        /* Under another name, it need not be an earlier version of the same file. */
        bool renamed = is_set(each, "by_function") != is_set(best, "by_function");
        bool together = json_integer_at(each, "attempt") == json_integer_at(best, "attempt");
        if (!is_set(each, "untouched") && (renamed || (together && is_set(best, "untouched"))))
            other = each;
    }
    if (rival)
        return json_pack("{so}", "reason",
                         json_sprintf("%s is ambiguous: %s and %s differ, and neither is the later",
                                      json_text_at(best, "lesson"), file,
                                      json_text_at(rival, "file")));
    if (!*hash)
        return json_pack("{so}", "reason",
                         json_sprintf("%s is a link, and was not followed", file));
    if (is_set(best, "guessed"))
        json_array_append_new(
            notices, json_sprintf("%s was taken for %s.cu", file, json_text_at(best, "lesson")));
    json_t *chosen = json_pack("{ss ss}", "file", file, "sha256", hash);
    if (other)
        outcome_set(chosen, "doubt", "%s fails, and %s was not judged", file,
                    json_text_at(other, "file"));
    return chosen;
}

static void shorten(json_t *notices) {
    size_t count = json_array_size(notices);
    for (size_t i = count; i-- > MOST_NOTICES;) json_array_remove(notices, i);
    if (count > MOST_NOTICES)
        json_array_append_new(notices, json_sprintf("and %zu more", count - MOST_NOTICES));
}

/* What a student's log holds. */
typedef struct {
    json_t *candidates; /* {LESSON: [line]} */
    json_t *notices;
    /* A sentence on the first of each sort, under "refusal", "sealed" (it may hold any lesson),
     * "source" and "any" for files that were not used, or a lesson whose starter was changed. */
    json_t *firsts;
    json_int_t attempt; /* the latest with a candidate */
} Log;

static void add_line(Log *log, const Student *student, json_t *line) {
    const char *file = json_text_at(line, "file"), *lesson = json_text_at(line, "lesson");
    const char *notice = json_text_at(line, "notice");
    if (json_object_get(line, "refusal")) {
        outcome_set(log->firsts, "refusal", "the submission was refused: %s",
                    json_text_at(line, "refusal"));
    } else if (student->in_checkout && is_of_course(file)) {
        if (*lesson && lies_in(file, "lessons") && !is_set(line, "untouched"))
            outcome_set(log->firsts, lesson,
                        "%s was changed, and as the course's own file is not "
                        "judged",
                        file);
    } else if (*lesson) {
        if (!json_object_get(log->candidates, lesson))
            json_object_set_new(log->candidates, lesson, json_array());
        json_array_append(json_object_get(log->candidates, lesson), line);
        if (json_integer_at(line, "attempt") > log->attempt)
            log->attempt = json_integer_at(line, "attempt");
    } else {
        static const char *const sorts[] = {[FILE_ARCHIVE] = "sealed",
                                            [FILE_SEALED] = "sealed",
                                            [FILE_SOURCE] = "source",
                                            [FILE_TEXT] = "any",
                                            [FILE_OTHER] = "any"};
        json_array_append_new(log->notices, json_sprintf("%s %s", file, notice));
        outcome_set(log->firsts, sorts[json_integer_at(line, "kind")],
                    "an upload was not used: %s %s", file, notice);
    }
}

/* NULL if the lesson is simply missing. */
static json_t *file_for(const Log *log, const char *lesson) {
    json_t *refusal = json_object_get(log->firsts, "refusal");
    if (refusal) return json_pack("{sO}", "reason", refusal);
    json_t *doubt = json_object_get(log->firsts, lesson);
    if (!doubt) doubt = json_object_get(log->firsts, "sealed");
    const json_t *candidates = json_object_get(log->candidates, lesson);
    if (candidates) {
        json_t *chosen = choose(candidates, log->notices);
        if (doubt) outcome_set(chosen, "doubt", "%s", json_string_value(doubt));
        return chosen;
    }
    if (!doubt) doubt = json_object_get(log->firsts, "source");
    if (!doubt && !json_object_size(log->candidates)) doubt = json_object_get(log->firsts, "any");
    return doubt ? json_pack("{sO}", "reason", doubt) : NULL;
}

/* One FILE for a lesson of several. What is wrong with any of them is wrong with the whole, and one
 * that is not there is the starter's. */
static json_t *files_for(const Grading *grading, const Log *log, Lesson *lesson) {
    json_t *paths = lesson_starter_paths(lesson), *hashes = json_object(), *whole = json_object();
    json_t *absent = json_array(), *path = NULL;
    const char *name = NULL;
    size_t seen = 0;
    json_object_foreach(paths, name, path) {
        char *key = seen++ ? formatted("%s/%s", lesson->id, name) : formatted("%s", lesson->id);
        json_t *file = file_for(log, key);
        bool is_absent = !json_object_get(log->candidates, key);
        if (is_absent)
            json_array_append_new(
                absent, json_sprintf("%s was not handed in, so it is the starter's", name));
        if (is_absent && file)
            outcome_set(whole, "doubt", "%s", json_text_at(file, "reason"));
        else
            json_object_update_missing(whole, file);
        if (json_object_get(file, "sha256"))
            json_object_set(hashes, name, json_object_get(file, "sha256"));
        json_decref(file);
        free(key);
    }
    const json_t *doubt = json_object_get(whole, "doubt"),
                 *reason = json_object_get(whole, "reason");
    if (!reason && !json_object_size(hashes)) reason = doubt;
    json_t *chosen = reason ? json_pack("{sO}", "reason", reason) : NULL;
    if (!reason && json_object_size(hashes)) {
        chosen = json_incref(whole);
        json_object_set_new(chosen, "sha256", json_string(store_put_list(grading, hashes).hex));
        json_array_extend(log->notices, absent);
    }
    json_t *used[] = {paths, hashes, whole, absent};
    for (size_t i = 0; i < COUNT_OF(used); i++) json_decref(used[i]);
    return chosen;
}

json_t *submission_of(const Grading *grading, const Student *student) {
    if (student->repaired) return json_deep_copy(student->repaired);
    Log log = {json_object(), json_array(), json_object(), 0};
    json_t *files = json_object();
    if (student->in_checkout)
        json_array_append_new(
            log.notices,
            json_string("the course's own files, solutions/ among them, were left out"));
    char *path = student_log_path(grading, student);
    FILE *lines = fopen(path, "re"); /* an empty folder leaves none */
    for (json_t *line; lines && (line = json_loadf(lines, JSON_DISABLE_EOF_CHECK, NULL));
         json_decref(line))
        add_line(&log, student, line);
    if (lines) fclose(lines);
    if (student->known_file && !student->in_checkout) /* it matters only if none is a candidate */
        outcome_set(log.firsts, "any",
                    "an upload was not used: %s is no file that the assignment asks for",
                    student->known_file);
    for (size_t i = 0; i < grading->assignment.task_count; i++) {
        Lesson *lesson = grading->assignment.tasks[i].lesson;
        json_t *file = lesson_files(lesson, STUDENT_FILES) ? files_for(grading, &log, lesson)
                                                           : file_for(&log, lesson->id);
        if (file) json_object_set_new(files, lesson->id, file);
    }
    shorten(log.notices);
    json_decref(log.firsts);
    json_decref(log.candidates);
    free(path);
    return json_pack("{so so sI}", "files", files, "notices", log.notices, "attempt",
                     log.attempt ? log.attempt : student->attempt);
}
