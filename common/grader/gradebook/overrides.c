#include "grader/gradebook/overrides.h"

#include "grader/output.h"

#include <stdlib.h>
#include <string.h>

#define HEADING "student,id,lesson,score,comment,extension,submitted"

typedef enum { STUDENT, ID, LESSON, SCORE, COMMENT, EXTENSION, SUBMITTED, FIELD_COUNT } Field;

static const char *const headings[] = {"|student|name|login|",
                                       "|id|",
                                       "|lesson|",
                                       "|score|mark|grade|points|",
                                       "|comment|comments|",
                                       "|extension|due|",
                                       "|submitted|"};

typedef struct {
    const Grading *grading;
    const Class *class;
    Roster *roster;
    Overrides overrides;
    char *where; /* "out/overrides.csv, row 3" */
    const char *cells[FIELD_COUNT];
} Reader;

static bool has_members(const Roster *roster, const Student *student) {
    size_t count = 0;
    for (size_t i = 0; i < roster->count; i++) count += roster->people[i].student == student;
    return count > 1;
}

static Person *person_in_row(const Reader *reader) {
    const Roster *roster = reader->roster;
    const char *id = reader->cells[ID];
    for (size_t i = 0; roster && *id && i < roster->count; i++)
        if (!strcmp(roster->people[i].id, id)) return &roster->people[i];
    return roster ? roster_find(roster, *id ? id : reader->cells[STUDENT]) : NULL;
}

static void set_for_person(const Reader *reader, Person *person, const Override *override) {
    if (override->task)
        give_up(
            "%s: %s has no submission of their own, so leave the lesson blank, or name the team",
            reader->where, person->label);
    if (person->student && (*reader->cells[EXTENSION] || *reader->cells[SUBMITTED]))
        give_up("%s: a time is for a whole submission, so name %s", reader->where,
                person->student->label);
    if (override->score >= 0 && person->by_hand >= 0)
        give_up("%s: %s has a score in an earlier row", reader->where, person->label);
    if (override->score >= 0) person->by_hand = override->score;
}

static Moment moment_from(const Reader *reader, Field field, const char *complaint) {
    Moment moment = moment_in(reader->cells[field]);
    if (!moment)
        give_up("%s: %s " MOMENT_FORM ", and is \"%s\"", reader->where, complaint,
                reader->cells[field]);
    return moment;
}

static Moment extended_due(const Reader *reader) {
    Moment due = reader->grading->assignment.due;
    double days = 0;
    if (!cell_number(reader->cells[EXTENSION], &days) || days < 0 || days > MOST_DAYS)
        return moment_from(reader, EXTENSION, "\"extension\" must be a number of days, or");
    if (!due) give_up("%s: an extension in days needs \"due\" in the assignment", reader->where);
    return due + (Moment)(days * MINUTES_PER_DAY);
}

static void set_times(const Reader *reader, const Override *override) {
    const char *const *cells = reader->cells;
    Student *student = &reader->class->students[override->student - reader->class->students];
    if (override->task && (*cells[EXTENSION] || *cells[SUBMITTED]))
        give_up("%s: a time is for the whole assignment, so leave the lesson blank", reader->where);
    if (*cells[EXTENSION]) student->due = extended_due(reader);
    if (*cells[SUBMITTED])
        student->submitted = moment_from(reader, SUBMITTED, "\"submitted\" must be");
}

static void set_for_student(Reader *reader, Override override) {
    Overrides *overrides = &reader->overrides;
    for (size_t i = 0; i < overrides->count; i++)
        if (overrides->all[i].student == override.student &&
            overrides->all[i].task == override.task)
            give_up("%s: an earlier row is also for %s", reader->where, override.student->label);
    set_times(reader, &override);
    override.comment = formatted("%s", reader->cells[COMMENT]);
    APPEND(overrides->all, overrides->count) = override;
}

static void read_row(Reader *reader) {
    const char *const *cells = reader->cells, *name = cells[STUDENT];
    Override override = {.score = -1};
    if (*cells[SCORE] && (!cell_number(cells[SCORE], &override.score) || override.score < 0))
        give_up("%s: the score \"%s\" is not a number from 0 up", reader->where, cells[SCORE]);
    const Lesson *lesson = *cells[LESSON] ? course_find(cells[LESSON]) : NULL;
    if (*cells[LESSON] && !lesson)
        give_up("%s: there is no lesson \"%s\"", reader->where, cells[LESSON]);
    override.task = assignment_task(&reader->grading->assignment, lesson);
    if (lesson && !override.task) {
        class_alert(reader->class, "%s: %s is not in the assignment", reader->where, lesson->id);
        return;
    }
    Student *student = NULL;
    size_t count = class_find(reader->class, name, cells[ID], &student);
    if (!count && *name == '\'') /* as grades.csv shows a name that begins like a formula */
        count = class_find(reader->class, name + 1, cells[ID], &student);
    if (count > 1)
        give_up("%s: %zu students are called %s, so give the id too", reader->where, count, name);
    Person *person = student ? NULL : person_in_row(reader);
    if (!student && !person && !*cells[ID]) student = class_find_alike(reader->class, name);
    override.student = student;
    if (person && !person->contested && !has_members(reader->roster, person->student))
        override.student = person->student;
    if (override.student)
        set_for_student(reader, override);
    else if (person)
        set_for_person(reader, person, &override);
    else
        class_alert(reader->class, "%s: \"%s\" is nobody in the class, so the row is not used",
                    reader->where, *name ? name : cells[ID]);
}

static void find_columns(const char *path, const Table *table, size_t *columns) {
    size_t found = 0, named = 0;
    for (Field field = STUDENT; field < FIELD_COUNT; field++)
        found += (columns[field] = table_column(table, headings[field])) != NO_COLUMN;
    for (size_t column = 0; column < table->columns; column++)
        named += *table_cell(table, 0, column) != 0;
    if (table->rows &&
        (found < named || (columns[STUDENT] == NO_COLUMN && columns[ID] == NO_COLUMN)))
        give_up("%s must begin with a heading of some of these columns: " HEADING, path);
}

Overrides overrides_read(const Grading *grading, const Class *class, Roster *roster) {
    char *path = output_path(grading, "overrides.csv");
    FILE *fresh = fopen(path, "wxe");
    if (fresh) fputs(HEADING "\n", fresh), fclose(fresh);
    const char *problem = NULL;
    Table table = table_read(path, &problem);
    if (problem) give_up("cannot read %s: %s", path, problem);
    size_t columns[FIELD_COUNT];
    find_columns(path, &table, columns);
    Reader reader = {.grading = grading, .class = class, .roster = roster};
    for (size_t row = 1; row < table.rows; row++) {
        reader.where = formatted("%s, row %zu", path, row + 1);
        if (*table_cell(&table, row, table.columns))
            give_up("%s has too many cells: put quotes around one that holds a comma",
                    reader.where);
        for (Field field = STUDENT; field < FIELD_COUNT; field++)
            reader.cells[field] = table_cell(&table, row, columns[field]);
        read_row(&reader);
        free(reader.where);
    }
    table_free(&table);
    free(path);
    return reader.overrides;
}

void overrides_apply(const Overrides *overrides, const Grading *grading, const Student *student,
                     json_t *grade) {
    for (size_t i = 0; i < overrides->count; i++) {
        const Override *each = &overrides->all[i];
        if (each->student != student) continue;
        json_t *target = each->task
                             ? json_array_get(json_object_get(grade, "lessons"),
                                              (size_t)(each->task - grading->assignment.tasks))
                             : grade;
        if (each->score >= 0) json_object_set_new(target, "override", json_real(each->score));
        if (*each->comment) json_object_set_new(target, "comment", json_string(each->comment));
    }
}
