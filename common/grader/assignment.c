#include "grader/assignment.h"

#include "grader/disk.h"
#include "runner/section.h"
#include "runner/verdict.h"

#include <stdlib.h>
#include <string.h>

enum { VERSION = 1, USUAL_SUBMISSION_MEGABYTES = 64, MOST_POINTS = 1000000 };

#define KEYS                                                                                       \
    "version title lessons seed seconds megabytes submission_megabytes due late deductions "       \
    "hidden_steps"

/* Takes over `words`, which may be NULL. */
static char *with_word(char *words, const char *word) {
    char *longer = formatted("%s%s%s", words ? words : "", words ? " " : "", word);
    free(words);
    return longer;
}

/* `tasks` has a place for each lesson of the course, and those that are left out have no lesson. */
static void award(const char *source, Task *tasks, const char *word, double points) {
    size_t count = 0, found = 0;
    Lesson *lessons = course_lessons(&count), *named = *word ? course_find(word) : NULL;
    for (size_t i = 0; i < count; i++) {
        if (&lessons[i] != named && !lesson_is_in_chapter(&lessons[i], word)) continue;
        tasks[i] = (Task){.lesson = &lessons[i], .points = points};
        found++;
    }
    if (!found)
        give_up("%s: there is no lesson or chapter \"%s\"; clinic list shows them%s", source, word,
                course_is_stock() ? ". For a course of your own, add --course FOLDER" : "");
}

static double points_at(const Section *lessons, const char *key) {
    if (!json_is_object(json_object_get(lessons->object, key)))
        return section_number(lessons, key, MOST_POINTS, 0);
    Section entry = section_at(lessons, key);
    section_allow(&entry, "points steps deductions");
    if (!json_object_get(entry.object, "points"))
        section_refuse(lessons, key, "needs \"points\", a number from 0 to %d", MOST_POINTS);
    return section_number(&entry, "points", MOST_POINTS, 0);
}

static void read_lessons(const Section *file, Task *tasks) {
    json_t *chosen = json_object_get(file->object, "lessons"), *value = NULL;
    if (!json_is_object(chosen) && !json_is_array(chosen))
        section_refuse(file, "lessons",
                       "must be a list such as [403, 5], or an object such as {\"403\": 10}");
    Section section = {"lessons", chosen, file};
    char *source = formatted("%s: \"lessons\"", file->name);
    const char *key = NULL;
    size_t i = 0;
    json_object_foreach(chosen, key, value) award(source, tasks, key, points_at(&section, key));
    json_array_foreach(chosen, i, value) {
        char *number = json_dumps(value, JSON_ENCODE_ANY);
        award(source, tasks, json_is_string(value) ? json_string_value(value) : number, 1);
        free(number);
    }
    free(source);
}

static void read_deductions(const Section *holder, Task *task) {
    Section section = section_at(holder, "deductions");
    section_allow(&section, SEPARABLE_KINDS);
    const char *kind = NULL;
    const json_t *value = NULL;
    json_object_foreach(section.object, kind, value) {
        json_object_set_new(task->deductions, kind,
                            json_real(section_number(&section, kind, 100, 0)));
    }
}

static bool has_weight(const Task *task) {
    const json_t *step = NULL;
    size_t i = 0;
    json_array_foreach(task->steps, i, step) {
        if (!json_object_get(step, "timed") &&
            json_number_value(json_object_get(step, "weight")) > 0)
            return true;
    }
    return !json_array_size(task->steps);
}

static void read_weights(const Section *entry, Task *task) {
    Section section = section_at(entry, "steps");
    if (!section.object) return;
    if (!json_array_size(task->steps))
        section_refuse(entry, "steps", "must be left out, as the suite of %s names none",
                       task->lesson->id);
    char *names = NULL;
    json_t *step = NULL;
    size_t i = 0;
    json_array_foreach(task->steps, i, step) {
        const char *name = json_text_at(step, "name");
        double weight =
            section_number(&section, name, MOST_POINTS, (double)json_integer_at(step, "weight"));
        json_object_set_new(step, "weight", json_real(weight));
        names = with_word(names, name);
    }
    section_allow(&section, names);
    if (!has_weight(task))
        section_refuse(entry, "steps", "must leave a weight over 0 to a step that is not timed");
    task->weights = json_incref(section.object);
    free(names);
}

/* A fault in a suite shows here, before any student's file is judged or any zip is made. */
static void complete(const Section *file, Task *task) {
    char *problem = NULL;
    task->steps = verdict_steps(task->lesson, &problem);
    if (!task->steps) give_up("%s: %s", task->lesson->id, problem);
    task->deductions = json_object();
    read_deductions(file, task);
    Section lessons = {"lessons", json_object_get(file->object, "lessons"), file};
    const char *key = NULL, *last = NULL;
    const json_t *value = NULL;
    json_object_foreach(lessons.object, key, value) {
        if (course_find(key) == task->lesson || lesson_is_in_chapter(task->lesson, key)) last = key;
    }
    if (last && json_is_object(json_object_get(lessons.object, last))) {
        Section entry = section_at(&lessons, last);
        read_deductions(&entry, task);
        read_weights(&entry, task);
    }
    if (!has_weight(task))
        give_up("%s: some step that is not timed needs a .weight over 0", task->lesson->id);
}

static void choose_tasks(Assignment *assignment, const Section *file, const char *list) {
    size_t count = 0;
    Lesson *lessons = course_lessons(&count);
    if (!lessons) give_up("%s has no lessons", course_folder());
    Task *listed = must(calloc(count + 1, sizeof(Task)));
    Task *tasks = must(calloc(count + 1, sizeof(Task)));
    char *words = formatted("%s", list ? list : ""), *rest = NULL;
    for (char *word = strtok_r(words, ", ", &rest); word; word = strtok_r(NULL, ", ", &rest))
        award("--lessons", listed, word, 1);
    bool are_named = json_object_get(file->object, "lessons") != NULL;
    if (are_named) read_lessons(file, tasks);
    for (size_t i = 0; i < count; i++) {
        bool is_usual =
            !course_is_stock() || lessons[i].number / LESSONS_PER_CHAPTER <= LAST_USUAL_CHAPTER;
        if (!are_named && (list || is_usual)) tasks[i] = (Task){.lesson = &lessons[i], .points = 1};
        assignment->is_part |= !are_named && !tasks[i].lesson;
        if (listed[i].lesson && !tasks[i].lesson)
            give_up("%s is not in the assignment", lessons[i].id);
        if (!tasks[i].lesson || (list && !listed[i].lesson)) continue;
        complete(file, &tasks[i]);
        APPEND(assignment->tasks, assignment->task_count) = tasks[i];
        assignment->points += tasks[i].points;
    }
    if (!assignment->task_count) give_up("the assignment has no lessons; name some with --lessons");
    free(words);
    free(tasks);
    free(listed);
}

static const char *read_visibility(const Section *file) {
    static const char *const words[] = {"after_published", "after_due_date", "hidden", "visible"};
    if (!json_object_get(file->object, "hidden_steps")) return words[0];
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (!strcmp(json_text_at(file->object, "hidden_steps"), words[i])) return words[i];
    section_refuse(file, "hidden_steps", "must be \"%s\", \"%s\", \"%s\" or \"%s\"", words[0],
                   words[1], words[2], words[3]);
}

static uint64_t read_seed(const Section *file) {
    const json_t *seed = json_object_get(file->object, "seed");
    if (seed && !json_is_string(seed) && !json_is_integer(seed))
        section_refuse(file, "seed", "must be a whole number or a phrase");
    /* 53 bits, which every reader of JSON keeps exact. */
    return json_is_string(seed) ? digest_of(json_string_value(seed), json_string_length(seed)) >> 11
                                : (uint64_t)json_integer_value(seed);
}

static Moment read_due(const Section *file) {
    Moment due = moment_in(json_text_at(file->object, "due"));
    if (!due && json_object_get(file->object, "due"))
        section_refuse(file, "due", "must be " MOMENT_FORM ", in quotes");
    return due;
}

static LatePolicy read_late(const Section *file) {
    Section late = section_at(file, "late");
    section_allow(&late, "percent percent_per_day grace_minutes most_days");
    if (late.object && !json_object_get(file->object, "due"))
        section_refuse(file, "late", "needs \"due\" as well: " MOMENT_FORM);
    return (LatePolicy){.applies = late.object != NULL,
                        .percent = section_number(&late, "percent", 100, 0),
                        .percent_per_day = section_number(&late, "percent_per_day", 100, 0),
                        .grace_minutes =
                            section_count(&late, "grace_minutes", 0, MINUTES_PER_DAY, 0),
                        .most_days = section_count(&late, "most_days", 0, MOST_DAYS, -1)};
}

Assignment assignment_load(const char *path, const char *lessons, int usual_megabytes) {
    Section file = section_read(path);
    const json_t *version = json_object_get(file.object, "version");
    if (version && json_integer_value(version) != VERSION)
        section_refuse(&file, "version", "must be %d. A later format needs a later release.",
                       VERSION);
    section_allow(&file, KEYS);
    const char *title = section_text(&file, "title");
    Assignment assignment = {
        formatted("%s", *title ? title : USUAL_TITLE),
        .seed = read_seed(&file),
        .seconds = section_count(&file, "seconds", 1, 3600, 0),
        .megabytes = section_count(&file, "megabytes", 64, 1 << 20, usual_megabytes),
        .submission_megabytes =
            section_count(&file, "submission_megabytes", 1, 4096, USUAL_SUBMISSION_MEGABYTES),
        .due = read_due(&file),
        .late = read_late(&file),
        .hidden_steps = read_visibility(&file)};
    choose_tasks(&assignment, &file, lessons);
    json_decref(file.object);
    return assignment;
}

static json_t *late_to_json(const LatePolicy *late) {
    if (!late->applies) return NULL;
    return json_pack("{sf sf si so*}", "percent", late->percent, "percent_per_day",
                     late->percent_per_day, "grace_minutes", late->grace_minutes, "most_days",
                     late->most_days < 0 ? NULL : json_integer(late->most_days));
}

static json_t *task_to_json(const Task *task) {
    if (!task->weights && !json_object_size(task->deductions)) return json_real(task->points);
    return json_pack("{sf sO* sO}", "points", task->points, "steps", task->weights, "deductions",
                     task->deductions);
}

json_t *assignment_to_json(const Assignment *assignment) {
    json_t *lessons = json_object();
    for (size_t i = 0; i < assignment->task_count; i++)
        json_object_set_new(lessons, assignment->tasks[i].lesson->id,
                            task_to_json(&assignment->tasks[i]));
    MomentText due = moment_text(assignment->due);
    return json_pack("{si ss so sI so* si si ss* so* ss}", "version", VERSION, "title",
                     assignment->title, "lessons", lessons, "seed", (json_int_t)assignment->seed,
                     "seconds", assignment->seconds ? json_integer(assignment->seconds) : NULL,
                     "megabytes", assignment->megabytes, "submission_megabytes",
                     assignment->submission_megabytes, "due", assignment->due ? due.text : NULL,
                     "late", late_to_json(&assignment->late), "hidden_steps",
                     assignment->hidden_steps);
}

bool assignment_is_released(const Assignment *assignment) {
    return !strcmp(assignment->hidden_steps, "visible");
}

json_t *step_named(const json_t *steps, const char *name) {
    for (size_t i = 0; i < json_array_size(steps); i++)
        if (!strcmp(json_text_at(json_array_get(steps, i), "name"), name))
            return json_array_get(steps, i);
    return NULL;
}

char *task_tolerated(const Task *task) {
    char *kinds = NULL;
    const char *kind = NULL;
    const json_t *percent = NULL;
    json_object_foreach(task->deductions, kind, percent) kinds = with_word(kinds, kind);
    return kinds ? kinds : formatted("%s", "");
}

const Task *assignment_task(const Assignment *assignment, const Lesson *lesson) {
    for (size_t i = 0; i < assignment->task_count; i++)
        if (assignment->tasks[i].lesson == lesson) return &assignment->tasks[i];
    return NULL;
}
