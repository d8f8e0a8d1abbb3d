/* The class: one Student for each submission, which may be a team's. */
#ifndef CLINIC_GRADER_CLASS_H
#define CLINIC_GRADER_CLASS_H

#include "basics/json.h"
#include "grader/moment.h"

typedef enum {
    ORIGIN_FOLDER,
    ORIGIN_CANVAS,
    ORIGIN_MOODLE,
    ORIGIN_BLACKBOARD,
    ORIGIN_COUNT
} Origin;

/* As --format takes them. */
extern const char *const origin_names[ORIGIN_COUNT];

/* ORIGIN_COUNT if it is none of those. */
Origin origin_named(const char *name);

typedef struct {
    Origin origin;
    char *name;
    char *id;      /* the number in Canvas's or Moodle's export, or "" */
    size_t number; /* of the log */
    size_t bytes, entries;
    bool late, refused, in_checkout;
    long long attempt; /* the latest, as in Owner */
    char *attachment;  /* the name of that upload in Canvas's download, or NULL */
    char *known_file;  /* the first of theirs that belongs to any lesson of the course, or NULL */
    json_t *repaired;  /* a submission that --student has put in place of theirs, or NULL */
    Moment submitted;  /* unless only their files' names tell */
    Moment listed;     /* the time that Moodle's worksheet has for their work */
    Moment outdated;   /* a time that it had for other work of theirs */
    Moment due;        /* if they have a date of their own */
    char *label;       /* the name, with what tells it from a namesake's */
    bool kept;         /* the grade is an earlier run's */
    long earlier;      /* for history.c: where the last run's grade is, or 0 */
    double score;      /* once the grades are made; negative if it needs review */
    bool by_hand;      /* the score is from overrides.csv */
} Student;

typedef struct {
    Student *students;
    size_t count;
    char *title;     /* the assignment's, as Blackboard's export has it; or NULL */
    json_t *notices; /* sentences on what is nobody's */
    json_t *alerts;  /* sentences on what the instructor has to settle */
    json_t *similar; /* once the grades are made: the groups of copies/copies.h */
} Class;

/* Sorts the students by name, and labels them. */
void class_arrange(Class *class);

/* The student with this name, id, or both as in "doejane (4211)". `id` is "" or must be theirs too.
 * Returns how many there are; `found` is set if there is any. */
size_t class_find(const Class *class, const char *name, const char *id, Student **found);

/* The only student whose name is this one but for letter case, accents and punctuation; or NULL. */
Student *class_find_alike(const Class *class, const char *name);

/* A new string, such as "feedback/doejane-4211.html", that is safe in a path and a link. It is none
 * of the keys of `taken`, even if letter case is ignored, and is added to them. */
char *student_file_name(const Student *student, const char *prefix, const char *ending,
                        json_t *taken);

PRINTF_LIKE(2) void class_alert(const Class *class, const char *format, ...);

#endif
