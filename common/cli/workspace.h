/* A workspace is a flat folder of a student's NNN-name.cu files. Once a starter has been copied
 * into it, it also has a folder with the progress. Any other folder is only ever read. */
#ifndef CLINIC_WORKSPACE_H
#define CLINIC_WORKSPACE_H

#include "cli/options.h"
#include "runner/course.h"

/* That of --workspace; or the current folder if it is one; or else work/ in the course, unless
 * that is an installed copy's. */
const char *workspace_folder(const Options *options);

/* The same, or NULL where there is none. */
const char *workspace_find(const Options *options);

/* A workspace has the course with which it was made, until the first of these is called. The second
 * chooses that course, and returns false if it is the stock one. */
void workspace_remember_course(const char *workspace);
bool workspace_recall_course(const char *workspace);

/* Whether `path` is the lesson's file in the workspace, which may be NULL. */
bool workspace_holds(const char *workspace, const Lesson *lesson, const char *path);

/* Makes the folder a workspace, or brings its settings for clangd up to date. */
void workspace_prepare(const char *workspace);
bool workspace_keeps_state(const char *workspace);

/* A new string: the lesson's main file there. Those of its files that are missing are copied first.
 */
char *workspace_file(const char *workspace, Lesson *lesson);

/* Fails if the folder has one of the lesson's further files only in another letter case, which no
 * #include would find. */
void workspace_insist_on_names(const char *folder, Lesson *lesson);

/* A new string: its text, in UTF-8 and with plain line ends. */
char *workspace_starter(const Lesson *lesson);

/* A new object. For each given file of which the workspace has a copy: whether the two agree. */
json_t *workspace_given_files(const char *workspace, Lesson *lesson);

/* Each gives a new string, or NULL: what the student should know about the lesson's starter or its
 * given files; or only about the latter. */
char *workspace_notice(const char *workspace, Lesson *lesson);
char *workspace_given_notice(const char *workspace, Lesson *lesson);

/* Writes a file that must not exist yet. False, with errno set, leaves none behind. */
bool workspace_create(const char *path, const char *text, size_t size);

#endif
