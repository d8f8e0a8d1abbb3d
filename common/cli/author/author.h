/* clinic author. docs/authoring.md is the guide. */
#ifndef CLINIC_AUTHOR_H
#define CLINIC_AUTHOR_H

#include "cli/cli.h"

/* Whether the course asks that the lesson have every page, hint and kind of patch. */
bool author_is_strict(const Lesson *lesson);

/* Prints a shortcoming of a lesson. Returns 1, for counting. */
PRINTF_LIKE(2) int author_complain(const Lesson *lesson, const char *format, ...);

/* A new string: the path of a copy in `scratch` with plain line ends, as diff and patch need. */
char *author_plain_copy(const char *path, const char *scratch, const char *name);

void author_scaffold(char *id, const Options *options);

/* Each returns the number of shortcomings. */
int author_verify(Lesson *lesson, Backend backend, const char *scratch);

/* Finds the pages that are still the example's, in a lesson that has been given a title of its own.
 */
int author_leftovers(Lesson *lesson);

/* Compares what the lesson's pages quote with what is true now, or with `update` rewrites it. */
int author_quotes(Lesson *lesson, bool update, Backend backend, const char *scratch);

#endif
