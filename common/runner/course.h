/* A course is a folder with lessons/, solutions/ and tests/lessons/ (docs/courses.md). The stock
 * course is the one that comes with the product, and any other can borrow its lessons. A process
 * has one course, which the processes that it starts inherit.
 *
 * What is wrong with a course's own files ends the process with status 2. */
#ifndef CLINIC_COURSE_H
#define CLINIC_COURSE_H

#include "basics/json.h"

#define SUITE_FILE "suite.c"
#define HIDDEN_FILE "hidden.c"

/* What the names of lessons and of their files are made of. */
#define PLAIN_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_"

enum { LESSONS_PER_CHAPTER = 100 };

typedef enum { LESSON_REPAIR, LESSON_SPEED, LESSON_WRITE } LessonKind;

typedef struct {
    char *id;         /* "403-pad-matrix" */
    const char *name; /* "pad-matrix", its lasting identity */
    int number;
    const char *root; /* the folder of its course, which for a borrowed lesson is the stock one */
    json_t *metadata; /* NULL until lesson_metadata is asked */
} Lesson;

bool course_exists(const char *folder);

/* Comes before any other use of the course. Without it, the course is the stock one. */
void course_choose(const char *folder);

/* Both are absolute. */
const char *course_folder(void);
const char *course_stock_folder(void);

bool course_is_stock(void);

/* Whether it is the stock course of an installed copy, in which nothing is to be written. */
bool course_is_installed(void);

/* Its lessons/course.json, or an empty object. */
const json_t *course_settings(void);

/* All lessons, in the order of their numbers. */
Lesson *course_lessons(size_t *count);

/* By number, name, both, or a file's name; in any letter case. NULL if there is none. */
Lesson *course_find(const char *word);

/* What follows the number and the dash in a lesson's id; NULL if it does not begin with those. */
const char *lesson_name_in(const char *id);

/* Whether the word is the number of its chapter. */
bool lesson_is_in_chapter(const Lesson *lesson, const char *word);

/* Its lesson.json. */
const json_t *lesson_metadata(Lesson *lesson);
LessonKind lesson_kind(Lesson *lesson);
bool lesson_kind_parse(const char *name, LessonKind *kind);

/* New strings: paths of files, which need not exist. With the name "", the folder's. */
char *lesson_page(const Lesson *lesson, const char *name); /* in lessons/ID/ */
char *lesson_test(const Lesson *lesson, const char *name); /* in tests/lessons/ID/ */
char *lesson_solution(const Lesson *lesson);
char *lesson_solution_of(const Lesson *lesson, const char *name); /* in solutions/ID/ */
char *lesson_chapter_page(const Lesson *lesson);

bool lesson_has_hidden_steps(const Lesson *lesson);

/* A program may have more files than its main one. lesson.json lists those that the student edits
 * and those that are given. Both kinds start in lessons/ID/, and lie in a workspace under the same
 * names. Where one is missing from a workspace, a submission or the solution, the starter's serves.
 */
#define STUDENT_FILES "files"
#define GIVEN_FILES "given"

/* The names in one of the two lists; NULL, which serves as an empty array, if there are none. */
const json_t *lesson_files(Lesson *lesson, const char *list);

/* A new object: the bytes (see json_of_file), by name, of those that are in the folder. */
json_t *lesson_read_files(Lesson *lesson, const char *list, const char *folder);
json_t *lesson_read_solution_files(Lesson *lesson);

/* A new array: the paths of the files that its suite is compiled from. */
json_t *lesson_suite_files(const Lesson *lesson, bool with_hidden);

/* A new string: the line that stands over this starter's output in its README. */
char *lesson_output_marker(const char *starter);

/* A new string: the file in this folder that is the lesson's by name, whatever its number or letter
 * case; or else the path that it would have. */
char *lesson_file_in(const Lesson *lesson, const char *workspace);

#endif
