#include "grader/report/report.h"

#include "grader/copies/copies.h"
#include "grader/gradebook/imports.h"
#include "grader/gradebook/lateness.h"
#include "grader/report/changes.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_REVIEWS_SHOWN = 10 };

static const Report *const reports[] = {&results_json, &junit_xml, &notices_text, &class_page,
                                        &grades_csv};

/* A grade from release 0.1.0 has a page already, and no files from which to write it again. */
static void write_page(const Grading *grading, const Student *student, json_t *grade,
                       json_t *taken) {
    if (json_object_get(grade, "feedback")) return;
    char *name = student_file_name(student, "feedback/", ".html", taken);
    Output page = output_open(grading, name);
    json_object_set_new(grade, "feedback", json_string(page.name));
    feedback_write(page.file, grading, student, grade);
    output_close(grading, &page);
    free(name);
}

static void settle(const Grading *grading, const Gradebook *gradebook, const Student *student,
                   json_t *grade) {
    overrides_apply(&gradebook->overrides, grading, student, grade);
    lateness_apply(&grading->assignment, student, grade);
    grade_settle(grade);
}

static bool is_by_hand(const json_t *grade) {
    size_t i = 0;
    const json_t *result = NULL;
    bool found = json_object_get(grade, "override") != NULL;
    json_array_foreach(json_object_get(grade, "lessons"), i, result) found |=
        json_object_get(result, "override") != NULL;
    return found;
}

/* The history of release 0.1.0 has no marks, and its grades are settled. */
static void note_change(Changes *changes, const Grading *grading, const Student *student,
                        const json_t *earlier, const json_t *marks) {
    json_t *before = json_incref(json_object_get(earlier, "marks"));
    if (earlier && !before) before = marks_of(earlier);
    changes_add(changes, grading, student, before, marks);
    json_decref(before);
}

/* Work that --student puts right was still handed in when it was. */
static json_t *unsettled_grade(const Grading *grading, const Student *student, json_t *earlier,
                               size_t *unfinished) {
    if (student->kept) return json_incref(earlier);
    json_t *grade = grade_of(grading, student, unfinished);
    if ((grading->only_student || student->repaired) && json_object_get(earlier, "submitted"))
        json_object_set(grade, "submitted", json_object_get(earlier, "submitted"));
    return grade;
}

/* The first pass: it keeps the grades in the history, and each score in its Student. */
static size_t make_grades(const Grading *grading, Class *class, History *history,
                          const Gradebook *gradebook, json_t *taken) {
    size_t unfinished = 0;
    Changes changes = {0};
    Copies copies = copies_begin(grading);
    history_begin(history, grading);
    for (Student *student = class->students; student < class->students + class->count; student++) {
        json_t *earlier = history_grade(history, student);
        json_t *unsettled = unsettled_grade(grading, student, earlier, &unfinished);
        json_t *grade = json_deep_copy(unsettled);
        settle(grading, gradebook, student, grade);
        json_t *marks = marks_of(grade);
        history_add(history, grading, student, unsettled, marks);
        if (history->is_regrade) note_change(&changes, grading, student, earlier, marks);
        copies_add(&copies, grading, student, grade);
        student->score = needs_review(grade) ? -1 : number_at(grade, "score");
        student->by_hand = is_by_hand(grade);
        char *page = text_lowered(json_text_at(grade, "feedback"));
        json_object_set_new(taken, page, json_null());
        output_keep(json_text_at(grade, "feedback"));
        free(page);
        json_decref(marks);
        json_decref(grade);
        json_decref(unsettled);
        json_decref(earlier);
    }
    if (history->is_regrade) changes_end(&changes, grading);
    class->similar = copies_end(&copies, grading);
    return unfinished;
}

typedef struct {
    size_t reviews, notices;
} Summary;

static void show_review(Summary *summary, const char *who, const json_t *sentence) {
    if (summary->reviews++ < MOST_REVIEWS_SHOWN)
        text_print(stdout, TEXT_PLAIN, "Review%s%s: %s\n", *who ? " " : "", who,
                   json_string_value(sentence));
}

static void write_student(const Grading *grading, const Student *student, const json_t *grade,
                          const Output *outputs, Summary *summary) {
    for (size_t i = 0; i < COUNT_OF(reports); i++)
        reports[i]->add(outputs[i].file, grading, student, grade);
    if (grading->gradescope_results && !student->kept) {
        Output results = output_open(grading, grading->gradescope_results);
        gradescope_write_results(results.file, grading, grade);
        output_close(grading, &results);
    }
    if (needs_review(grade))
        show_review(summary, student->label, json_array_get(json_object_get(grade, "review"), 0));
    summary->notices += json_array_size(json_object_get(grade, "notices"));
}

size_t reports_write(const Grading *grading, Class *class, History *history,
                     const Gradebook *gradebook) {
    if (history->is_lost) {
        char *folder = output_back_up(grading);
        text_print(
            stdout, TEXT_PLAIN,
            "The last run had other students or another assignment. Its reports are in %s.\n",
            folder);
        free(folder);
    }
    json_t *taken = json_object(), *alert = NULL;
    size_t unfinished = make_grades(grading, class, history, gradebook, taken), i = 0;
    FILE *grades = history_end(history);
    imports_write(grading, class, gradebook->roster);

    Output outputs[COUNT_OF(reports)];
    Returns returns = {.roster = gradebook->roster};
    Summary summary = {.notices = json_array_size(class->notices)};
    free(folder_make("%s/feedback", grading->out));
    for (i = 0; i < COUNT_OF(reports); i++) {
        outputs[i] = output_open(grading, reports[i]->name);
        reports[i]->begin(outputs[i].file, grading, class);
    }
    for (Student *student = class->students; student < class->students + class->count; student++) {
        json_t *grade = must(history_next(grades));
        settle(grading, gradebook, student, grade);
        write_page(grading, student, grade, taken);
        write_student(grading, student, grade, outputs, &summary);
        returns_add(&returns, grading, student, grade);
        json_decref(grade);
    }
    for (i = 0; i < COUNT_OF(reports); i++) {
        if (reports[i]->end) reports[i]->end(outputs[i].file, grading, class);
        output_close(grading, &outputs[i]);
    }
    returns_end(&returns, grading);
    output_remove_stale(grading);
    json_array_foreach(class->alerts, i, alert) show_review(&summary, "", alert);
    text_print(stdout, TEXT_PLAIN, "Graded %zu student%s: see %s/report.html and grades.csv.\n",
               class->count, plural(class->count), grading->out);
    if (summary.reviews || summary.notices)
        printf("notices.txt lists %zu to review and %zu note%s.\n", summary.reviews,
               summary.notices, plural(summary.notices));
    fclose(grades);
    json_decref(taken);
    return unfinished;
}
