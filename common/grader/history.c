#include "grader/history.h"

#include "grader/intake/intake.h"
#include "grader/migration.h"
#include "runner/verdict.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { VERSION = 1 };

static json_t *next_line(FILE *grades) {
    return json_loadf(grades, JSON_DISABLE_EOF_CHECK, NULL);
}

json_t *history_next(FILE *grades) {
    static const char *const own_keys[] = {"origin", "upload",   "marks", "attachment",
                                           "listed", "outdated", "alone"};
    json_t *grade = next_line(grades);
    for (size_t i = 0; i < COUNT_OF(own_keys); i++) json_object_del(grade, own_keys[i]);
    return grade;
}

static json_t *head_of(const Grading *grading) {
    json_t *assignment = assignment_to_json(&grading->assignment);
    json_t *head = json_pack("{si sO sO}", "version", VERSION, "lessons",
                             json_object_get(assignment, "lessons"), "seed",
                             json_object_get(assignment, "seed"));
    json_decref(assignment);
    return head;
}

static Hash upload_of(const Grading *grading, const Student *student) {
    char *path = student_log_path(grading, student);
    Hash hash = sha256_of_file(path);
    free(path);
    return hash;
}

json_t *history_grade(const History *history, const Student *student) {
    if (!student->earlier || fseek(history->earlier, student->earlier, SEEK_SET) != 0) return NULL;
    return next_line(history->earlier);
}

static Class earlier_class(FILE *grades) {
    Class class = {0};
    long place = ftell(grades);
    for (json_t *grade; (grade = next_line(grades)); place = ftell(grades)) {
        const char *attachment = json_text_at(grade, "attachment");
        APPEND(class.students, class.count) =
            (Student){.origin = origin_named(json_text_at(grade, "origin")),
                      .name = formatted("%s", json_text_at(grade, "student")),
                      .id = formatted("%s", json_text_at(grade, "id")),
                      .number = SIZE_MAX, /* no log of this run is theirs */
                      .late = json_is_true(json_object_get(grade, "late")),
                      .attachment = *attachment ? formatted("%s", attachment) : NULL,
                      .outdated = json_integer_at(grade, "outdated"),
                      .kept = true,
                      .earlier = place};
        json_decref(grade);
    }
    return class;
}

/* Takes over `earlier`. */
static void add_to(Class *class, Student *earlier) {
    APPEND(class->students, class->count) = *earlier;
    earlier->name = earlier->id = earlier->attachment = NULL;
}

static void join_one_student(const Grading *grading, Class *class, Class *earlier, bool same) {
    Student *found = NULL, *student = class->students;
    size_t count = class_find(earlier, grading->only_student, "", &found);
    if (count > 1)
        give_up("%zu students in %s are called %s. Give --student the id instead, such as %s.",
                count, grading->out, grading->only_student, found->id);
    const Student *alike = count ? NULL : class_find_alike(earlier, grading->only_student);
    if (alike)
        give_up("%s has a student \"%s\". If that is who is meant, copy the name just so.",
                grading->out, alike->name);
    if (!same && earlier->count > count)
        give_up("the class in %s was graded with other lessons, points or seed. Give the same "
                "--assignment and --lessons, or another --out.",
                grading->out);
    if (found) {
        char *name = student->name, *id = student->id;
        student->name = found->name, student->id = found->id;
        found->name = name, found->id = id;
        student->origin = found->origin;
        student->late = found->late;
        student->attachment = found->attachment, found->attachment = NULL;
        student->outdated = found->outdated;
        student->earlier = found->earlier;
    }
    for (Student *each = earlier->students; each < earlier->students + earlier->count; each++)
        if (each != found) add_to(class, each);
}

static Student *same_student(const Class *class, const Student *earlier) {
    for (Student *each = class->students; each < class->students + class->count; each++)
        if (!strcmp(each->name, earlier->name) && !strcmp(each->id, earlier->id)) return each;
    return NULL;
}

static bool has_same_lessons(const Assignment *assignment, const json_t *head) {
    const json_t *lessons = json_object_get(head, "lessons");
    for (size_t i = 0; i < assignment->task_count; i++)
        if (!json_object_get(lessons, assignment->tasks[i].lesson->id)) return false;
    return json_object_size(lessons) == assignment->task_count;
}

/* The submission (intake.h) from which a grade was made. Its files are still in the store. */
static json_t *submission_in(const json_t *grade) {
    json_t *files = json_object(), *result = NULL;
    size_t i = 0;
    json_array_foreach(json_object_get(grade, "lessons"), i, result) {
        if (verdict_is(result, "missing")) continue;
        json_t *hash = json_object_get(result, "sha256"),
               *reason = json_object_get(result, "reason");
        bool has_doubt =
            outcome_has_error(result) && !outcome_obstacle(result, OBSTACLE_UNSUPPORTED);
        json_object_set_new(files, json_text_at(result, "id"),
                            hash ? json_pack("{sO sO sO*}", "file", json_object_get(result, "file"),
                                             "sha256", hash, "doubt", has_doubt ? reason : NULL)
                                 : json_pack("{sO}", "reason", reason));
    }
    return json_pack("{so sO}", "files", files, "notices", json_object_get(grade, "notices"));
}

static void join_whole_class(const Grading *grading, History *history, Class *class, Class *earlier,
                             bool same_lessons) {
    for (Student *each = earlier->students; each < earlier->students + earlier->count; each++) {
        json_t *grade = history_grade(history, each);
        Student *now = same_student(class, each);
        bool alone = json_is_true(json_object_get(grade, "alone"));
        const char *upload = json_string_value(json_object_get(grade, "upload"));
        bool has_new_work =
            now && same_lessons && upload && strcmp(upload_of(grading, now).hex, upload) != 0;
        bool stands = alone && same_lessons && !has_new_work;
        history->is_lost |= !stands && (alone || !now);
        if (stands)
            json_array_append_new(class->notices,
                                  json_sprintf("%s keeps the files from --student", each->name));
        else if (alone)
            class_alert(class, "the grade that --student gave to %s is dropped, as %s changed",
                        each->name, same_lessons ? "their upload has" : "the lessons have");
        each->kept = false;
        each->repaired = stands ? submission_in(grade) : NULL;
        if (now) {
            now->earlier = each->earlier;
            now->repaired = each->repaired;
            now->outdated = has_new_work ? json_integer_at(grade, "listed") : each->outdated;
        } else if (stands) {
            add_to(class, each);
        }
        json_decref(grade);
    }
}

History history_join(const Grading *grading, Class *class) {
    char *path = formatted("%s/grades", grading->store);
    if (grading->shards == 1) migrate_reports(grading, path); /* several run at once */
    History history = {.earlier = fopen(path, "re")};
    if (!history.earlier && errno != ENOENT) give_up("cannot read %s: %s", path, strerror(errno));
    json_t *old = history.earlier ? next_line(history.earlier) : NULL;
    if (history.earlier && json_integer_at(old, "version") != VERSION)
        give_up("%s has not format version %d: it is damaged, or a later release wrote it. Use "
                "that release, or another --out.",
                path, VERSION);
    free(path);
    if (!history.earlier) return history;
    history.is_regrade = true;
    json_t *new = head_of(grading);
    Class earlier = earlier_class(history.earlier);
    if (grading->only_student) {
        join_one_student(grading, class, &earlier, json_equal(old, new));
    } else {
        history.is_lost = !json_equal(old, new);
        join_whole_class(grading, &history, class, &earlier,
                         has_same_lessons(&grading->assignment, old));
    }
    for (size_t i = 0; i < earlier.count; i++) {
        free(earlier.students[i].name);
        free(earlier.students[i].id);
        free(earlier.students[i].attachment);
    }
    free(earlier.students);
    json_decref(new);
    json_decref(old);
    return history;
}

/* Takes over `line`. */
static void write_line(History *history, json_t *line) {
    json_dumpf(line, history->draft.file, JSON_COMPACT);
    fputc('\n', history->draft.file);
    json_decref(line);
}

void history_begin(History *history, const Grading *grading) {
    history->draft = draft_open("%s/grades", grading->store);
    write_line(history, head_of(grading));
}

static json_t *moment_or_null(Moment moment) {
    return moment ? json_integer(moment) : NULL;
}

void history_add(History *history, const Grading *grading, const Student *student,
                 const json_t *grade, const json_t *marks) {
    json_t *line = json_copy((json_t *)grade);
    json_object_set(line, "marks", (json_t *)marks);
    if (!student->kept) {
        json_t *replaced = history_grade(history, student);
        Hash now = upload_of(grading, student);
        /* A run with --student does not see the download. */
        const char *upload = replaced ? json_string_value(json_object_get(replaced, "upload")) : "";
        if (!grading->only_student && (!student->repaired || !upload)) upload = now.hex;
        json_object_update_new(line, json_pack("{ss ss* ss* so* so* sb}", "origin",
                                               origin_names[student->origin], "upload", upload,
                                               "attachment", student->attachment, "listed",
                                               moment_or_null(student->listed), "outdated",
                                               moment_or_null(student->outdated), "alone",
                                               grading->only_student || student->repaired));
        json_decref(replaced);
    }
    write_line(history, line);
}

FILE *history_end(History *history) {
    FILE *grades = fopen(history->draft.draft_path, "re");
    if (!grades) give_up("cannot read %s: %s", history->draft.path, strerror(errno));
    draft_close(&history->draft);
    if (history->earlier) fclose(history->earlier);
    json_decref(next_line(grades));
    return grades;
}
