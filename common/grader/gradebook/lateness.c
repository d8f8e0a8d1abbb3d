#include "grader/gradebook/lateness.h"

#include "runner/section.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static Moment later(Moment a, Moment b) {
    return a > b ? a : b;
}

/* In any language, it is the first column of times after the grade. */
static size_t moodle_time_column(const Roster *roster) {
    size_t column = table_column(&roster->table, "|last modified submission|");
    for (size_t each = roster->mark_column + 1; column == NO_COLUMN && each < roster->table.columns;
         each++)
        for (size_t i = 0; i < roster->count; i++)
            if (moment_in(table_cell(&roster->table, roster->people[i].row, each))) column = each;
    return column;
}

/* Before the grade, a worksheet has a date only in a status that tells of an extension. Its
 * "Due date" is there if the assignment has overrides for some. */
static Moment moodle_due(const Roster *roster, size_t row) {
    const Table *table = &roster->table;
    Moment due = moment_in(table_cell(table, row, table_column(table, "|due date|")));
    for (size_t column = roster->name_column + 1; column < roster->mark_column; column++) {
        const char *after_words = strstr(table_cell(table, row, column), ": ");
        if (after_words) due = later(due, moment_in(after_words + 2));
    }
    return due;
}

void lateness_read_roster(const Roster *roster, const Class *class) {
    if (roster->kind != ORIGIN_MOODLE) return;
    size_t column = moodle_time_column(roster);
    for (const Person *each = roster->people; each < roster->people + roster->count; each++) {
        if (!each->student || each->contested) continue;
        Student *student = &class->students[each->student - class->students];
        student->listed =
            later(student->listed, moment_in(table_cell(&roster->table, each->row, column)));
        student->submitted = student->listed == student->outdated ? 0 : student->listed;
        student->due = later(student->due, moodle_due(roster, each->row));
    }
}

static Moment gradescope_due(const json_t *holder, const char *local) {
    return moment_of_stamp(json_text_at(json_object_get(holder, "assignment"), "due_date"), local);
}

/* A user has dates of their own if they have an extension, or a section with other dates. */
void lateness_read_gradescope(const char *metadata_path, Student *student) {
    json_error_t error;
    json_t *metadata = json_load_file(metadata_path, JSON_ALLOW_NUL, &error), *user = NULL;
    if (!metadata) give_up("cannot read %s: %s", metadata_path, error.text);
    const char *created = json_text_at(metadata, "created_at");
    student->submitted = moment_of_stamp(created, created);
    if (!student->submitted)
        section_refuse(&(Section){metadata_path, metadata, NULL}, "created_at",
                       "must be a time such as 2026-03-01T23:59:07-08:00");
    size_t i = 0;
    json_array_foreach(json_object_get(metadata, "users"), i, user) {
        student->due = later(student->due, gradescope_due(user, created));
    }
    if (!student->due) student->due = gradescope_due(metadata, created);
    json_decref(metadata);
}

void lateness_note_gaps(const Grading *grading, const Class *class) {
    size_t count = 0;
    for (size_t i = 0; i < class->count; i++)
        count += class->students[i].origin == ORIGIN_FOLDER && !class->students[i].submitted;
    if (count && grading->assignment.late.applies)
        class_alert(class,
                    "folders do not show when they were handed in, so %zu %s on time. Put the time "
                    "of any late work under \"submitted\" in overrides.csv",
                    count, count == 1 ? "counts as" : "count as");
}

/* Each day that is begun counts. */
static double percent_for(const LatePolicy *policy, Moment minutes_late) {
    Moment days = (minutes_late - policy->grace_minutes + MINUTES_PER_DAY - 1) / MINUTES_PER_DAY;
    if (days <= 0) return 0;
    if (policy->most_days >= 0 && days > policy->most_days) return 100;
    return fmin(100, policy->percent + policy->percent_per_day * (double)days);
}

/* Why the penalty of work with no time cannot be told; NULL if it can. */
static const char *doubt_about(const LatePolicy *policy, const Student *student) {
    bool is_flat = percent_for(policy, 1) == percent_for(policy, INT32_MAX) && !student->due;
    if (student->origin == ORIGIN_CANVAS && student->late && !is_flat)
        return "Canvas's download says that it is late, and not by how much";
    if (student->listed)
        return "the worksheet's time is that of an earlier upload. Download it again for --roster";
    if (student->origin == ORIGIN_MOODLE)
        return "--roster is no grading worksheet with a time for this work that can be read";
    return student->origin == ORIGIN_BLACKBOARD ? "its time is not known" : NULL;
}

void lateness_apply(const Assignment *assignment, const Student *student, json_t *grade) {
    const LatePolicy *policy = &assignment->late;
    Moment due = student->due ? student->due : assignment->due;
    Moment submitted =
        student->submitted ? student->submitted : moment_in(json_text_at(grade, "submitted"));
    bool is_timed = due && submitted;
    bool late = is_timed ? submitted > due + policy->grace_minutes : student->late;
    json_object_set_new(grade, "late", json_boolean(late));
    if (submitted)
        json_object_set_new(grade, "submitted", json_string(moment_text(submitted).text));
    if (is_timed) json_object_set_new(grade, "due", json_string(moment_text(due).text));
    if (!policy->applies || json_object_get(grade, "override")) return;
    const char *doubt = is_timed ? NULL : doubt_about(policy, student);
    if (doubt)
        outcome_set(grade, "late_doubt", "%s%s the time under \"submitted\" in overrides.csv",
                    doubt, student->listed ? ", or put" : ". Put");
    else if (late)
        json_object_set_new(grade, "late_percent",
                            json_real(percent_for(policy, is_timed ? submitted - due : 1)));
}

char *lateness_text(const json_t *grade) {
    if (!json_is_true(json_object_get(grade, "late"))) return formatted("%s", "");
    char *times = json_object_get(grade, "due")
                      ? formatted("Late: due %s, submitted %s.", json_text_at(grade, "due"),
                                  json_text_at(grade, "submitted"))
                      : formatted("Late.");
    double percent = json_number_value(json_object_get(grade, "late_percent"));
    if (!percent) return times;
    char *text = formatted("%s That costs %g%% of the assignment's points.", times, percent);
    free(times);
    return text;
}
