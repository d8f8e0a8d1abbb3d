/* The files in --out. The grader remembers the digest of each that it writes, and replaces or
 * removes only a file that still has it. A name is relative to --out, or else absolute. */
#ifndef CLINIC_GRADER_OUTPUT_H
#define CLINIC_GRADER_OUTPUT_H

#include "grader/grading.h"

/* A new string. */
char *output_path(const Grading *grading, const char *name);

/* Whether nothing is lost by writing there. */
bool output_is_free(const Grading *grading, const char *name);

/* Takes the file, as it is now, for one that the grader wrote. */
void output_adopt(const Grading *grading, const char *name);

typedef struct {
    FILE *file;
    char *name; /* that it will have */
    char *draft;
} Output;

/* If somebody else's file has the name, as in canvas.csv, this says so and takes canvas.new.csv. */
Output output_open(const Grading *grading, const char *name);
void output_close(const Grading *grading, Output *output);

/* Counts a file of an earlier run among this run's. */
void output_keep(const char *name);

/* Removes the grader's own files that are not this run's, and the drafts of a run that was killed.
 * No Output may be open. */
void output_remove_stale(const Grading *grading);

/* Copies the grader's own files into a new folder, whose name it returns as a new string. */
char *output_back_up(const Grading *grading);

#endif
