/* clinic add: a later handout joins the one that is the course. Both are checkouts, so its files
 * are copied over the course's. The workspace is no part of a handout, and is never touched. A file
 * that is replaced or removed is moved to replaced-N/, in case the student had changed it. */
#include "basics/files.h"
#include "basics/process.h"
#include "cli/cli.h"
#include "cli/render.h"

#include <errno.h>
#include <fts.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define SEAL ".handout"

enum { UNPACK_SECONDS = 120 };

typedef struct {
    const char *from;
    char *backups; /* NULL until one is needed */
    size_t lessons, replaced;
} Addition;

static bool is_handout(const char *folder) {
    char *seal = formatted("%s/" SEAL, folder);
    bool found = access(seal, F_OK) == 0 && course_exists(folder);
    free(seal);
    return found;
}

/* A new string: the folder that holds it. Some browsers unpack a zip at once. */
static char *unpack(const char *given, const char *scratch) {
    char *path = realpath(given, NULL), *said = NULL;
    if (!path) cli_fail("cannot read %s: %s", given, strerror(errno));
    if (is_handout(path)) return path;
    const char *argv[] = {"cmake", "-E", "tar", "xf", path, NULL};
    char *folder = formatted("%s/cuda-clinic", scratch);
    if (process_capture((ProcessSpec){argv, .folder = scratch}, UNPACK_SECONDS, &said) != 0 ||
        !is_handout(folder))
        cli_fail("%s is not a whole handout, so nothing was added", given);
    free(said);
    free(path);
    return folder;
}

/* Two lessons of one number or name would make the whole course unusable. */
static void count_lesson(Addition *addition, const char *id) {
    char *number = must(strndup(id, strcspn(id, "-")));
    const Lesson *known = course_find(id) ? course_find(id) : course_find(number);
    if (known && strcmp(known->id, id) != 0)
        cli_fail("its %s has the number or name of your %s, so nothing was added. Unpack it in a "
                 "folder of its own.",
                 id, known->id);
    addition->lessons += !known;
    free(number);
}

static void put(const char *path, const char *bytes, size_t size) {
    folder_make_parents(path);
    if (!file_write(path, bytes, size)) cli_fail("cannot write %s: %s", path, strerror(errno));
    if (starts_with(bytes, "#!")) chmod(path, S_IRWXU | S_IRGRP | S_IXGRP | S_IROTH | S_IXOTH);
}

static void set_aside(Addition *addition, const char *name) {
    for (int number = 1; !addition->backups; number++) {
        char *folder = formatted("%s/replaced-%d", course_folder(), number);
        if (mkdir(folder, ACCESSPERMS) == 0)
            addition->backups = folder;
        else if (errno == EEXIST)
            free(folder);
        else
            cli_fail("cannot write %s: %s", folder, strerror(errno));
    }
    char *from = formatted("%s/%s", course_folder(), name);
    char *to = formatted("%s/%s", addition->backups, name);
    folder_make_parents(to);
    if (rename(from, to) != 0) cli_fail("cannot move %s: %s", from, strerror(errno));
    addition->replaced++;
    free(to);
    free(from);
}

static void copy(Addition *addition, const char *source, const char *name) {
    size_t size = 0, old_size = 0;
    char *bytes = cli_read(source, &size), *path = formatted("%s/%s", course_folder(), name);
    char *old = access(path, F_OK) == 0 ? cli_read(path, &old_size) : NULL;
    bool differs = !old || old_size != size || memcmp(old, bytes, size) != 0;
    if (old && differs) set_aside(addition, name);
    if (differs) put(path, bytes, size);
    free(old);
    free(path);
    free(bytes);
}

/* The first pass only looks, so that a handout that does not fit changes nothing. */
static void walk(Addition *addition, bool copies) {
    FTS *tree =
        must(fts_open((char *[]){(char *)addition->from, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, NULL));
    for (FTSENT *each; (each = fts_read(tree));) {
        if (!each->fts_level) continue;
        const char *name = each->fts_path + strlen(addition->from) + 1;
        bool is_folder = each->fts_info == FTS_D;
        if (word_in(name, strlen(name), "build work .git replaced-* " SEAL))
            fts_set(tree, each, FTS_SKIP);
        else if (copies && each->fts_info == FTS_F)
            copy(addition, each->fts_path, name);
        else if (!copies && is_folder && starts_with(name, "lessons/") && each->fts_level == 2 &&
                 lesson_name_in(each->fts_name))
            count_lesson(addition, each->fts_name);
    }
    fts_close(tree);
}

/* The build takes every source that it finds, and another release may have moved some. */
static void remove_old_sources(Addition *addition) {
    char *common = formatted("%s/common", course_folder());
    FTS *tree = must(fts_open((char *[]){common, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, NULL));
    for (FTSENT *each; (each = fts_read(tree));) {
        if (each->fts_info != FTS_F) continue;
        const char *name = each->fts_path + strlen(course_folder()) + 1;
        char *successor = formatted("%s/%s", addition->from, name);
        if (access(successor, F_OK) != 0) set_aside(addition, name);
        free(successor);
    }
    fts_close(tree);
    free(common);
}

int command_add(const Options *options) {
    if (options->word_count != 1) cli_fail("add needs a handout's zip");
    if (!is_handout(course_folder()))
        cli_fail("add joins a handout to an earlier one, and this course is none. Unpack the first "
                 "and run its ./clinic, or start a workspace with: clinic init FOLDER --course "
                 "cuda-clinic");
    const char *scratch = process_take_charge();
    if (!scratch)
        cli_fail("cannot make a temporary folder in %s: %s", folder_for_scratch(), strerror(errno));
    char *folder = unpack(options->words[0], scratch);
    Addition addition = {.from = folder};
    walk(&addition, false);
    walk(&addition, true);
    remove_old_sources(&addition);
    render_text(stdout, "Added %zu lesson%s. Your files and your progress are as they were.\n",
                addition.lessons, plural(addition.lessons));
    if (addition.backups)
        render_text(stdout, "%zu of the course's own files changed. The old versions are in %s.\n",
                    addition.replaced, addition.backups);
    free(addition.backups);
    free(folder);
    return EXIT_CLEAN;
}
