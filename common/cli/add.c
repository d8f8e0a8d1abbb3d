/* clinic add: a later handout joins the one that is the course. Both are checkouts, so its files
 * are copied over the course's. A file that is replaced or removed is moved to replaced-N/, in case
 * the student had changed it. In the workspace, only unchanged copies of given files are replaced.
 *
 * All that is new is first written to a staging folder in the course, and only then renamed into
 * place. A full disk would otherwise leave half of each release, which does not even build. */
#include "basics/files.h"
#include "basics/process.h"
#include "cli/cli.h"
#include "cli/render.h"
#include "cli/workspace.h"

#include <errno.h>
#include <fts.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define SEAL ".handout"
#define STAGE ".adding"

enum { UNPACK_SECONDS = 120 };

typedef struct {
    const char *from, *workspace;
    json_t *given; /* as keys, the workspace's unchanged copies of given files */
    char *backups; /* NULL until one is needed */
    size_t lessons, replaced;
} Addition;

/* `name` is the entry's path within the folder that is walked. */
typedef void Visitor(Addition *addition, const FTSENT *entry, const char *name);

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

static void walk(Addition *addition, const char *folder, Visitor *visit) {
    FTS *tree = must(fts_open((char *[]){(char *)folder, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, NULL));
    for (FTSENT *each; (each = fts_read(tree));) {
        if (!each->fts_level) continue;
        const char *name = each->fts_path + strlen(folder) + 1;
        if (word_in(name, strlen(name), "build work .git replaced-* " SEAL " " STAGE))
            fts_set(tree, each, FTS_SKIP);
        else
            visit(addition, each, name);
    }
    fts_close(tree);
}

/* Two lessons of one number or name would make the whole course unusable. */
static void count_lesson(Addition *addition, const FTSENT *entry, const char *name) {
    const char *id = entry->fts_name;
    if (entry->fts_info != FTS_D || entry->fts_level != 2 || !starts_with(name, "lessons/") ||
        !lesson_name_in(id))
        return;
    char *number = must(strndup(id, strcspn(id, "-")));
    const Lesson *known = course_find(id) ? course_find(id) : course_find(number);
    if (known && strcmp(known->id, id) != 0)
        cli_fail("its %s has the number or name of your %s, so nothing was added. Unpack it in a "
                 "folder of its own.",
                 id, known->id);
    addition->lessons += !known;
    free(number);
}

static void remove_stage(void) {
    char *stage = formatted("%s/" STAGE, course_folder());
    folder_remove(stage);
    free(stage);
}

static void stage_if_new(Addition *addition, const FTSENT *entry, const char *name) {
    (void)addition;
    if (entry->fts_info != FTS_F) return;
    size_t size = 0, old_size = 0;
    char *bytes = file_read(entry->fts_path, SIZE_MAX - 1, &size);
    if (!bytes) cli_fail("cannot read %s, so nothing was added: %s", name, strerror(errno));
    char *path = formatted("%s/%s", course_folder(), name);
    char *staged = formatted("%s/" STAGE "/%s", course_folder(), name);
    char *old = file_read(path, SIZE_MAX - 1, &old_size);
    if (!old || old_size != size || memcmp(old, bytes, size) != 0) {
        folder_make_parents(staged);
        if (!file_write(staged, bytes, size))
            cli_fail("cannot write %s, so nothing was added: %s", path, strerror(errno));
        if (starts_with(bytes, "#!"))
            chmod(staged, S_IRWXU | S_IRGRP | S_IXGRP | S_IROTH | S_IXOTH);
    }
    free(old);
    free(staged);
    free(path);
    free(bytes);
}

/* Takes over `to`. */
static void move(const char *from, char *to) {
    folder_make_parents(to);
    if (rename(from, to) != 0) cli_fail("cannot move %s to %s: %s", from, to, strerror(errno));
    free(to);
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
    move(from, formatted("%s/%s", addition->backups, name));
    addition->replaced++;
    free(from);
}

/* If this fails, the lesson's verdict says that the copy differs. */
static void renew_given(const Addition *addition, const FTSENT *entry) {
    if (!json_object_get(addition->given, entry->fts_name)) return;
    size_t size = 0;
    char *path = formatted("%s/%s", addition->workspace, entry->fts_name);
    char *bytes = file_read(entry->fts_path, SIZE_MAX - 1, &size);
    if (bytes && file_write(path, bytes, size))
        render_text(stdout, "%s, which a lesson gives you to read, is now the new one.\n", path);
    free(bytes);
    free(path);
}

static void put_in_place(Addition *addition, const FTSENT *entry, const char *name) {
    if (entry->fts_info != FTS_F) return;
    char *path = formatted("%s/%s", course_folder(), name);
    if (access(path, F_OK) == 0) set_aside(addition, name);
    if (starts_with(name, "lessons/")) renew_given(addition, entry);
    move(entry->fts_path, path);
}

/* The build takes every source that it finds, and another release may have moved some. */
static void set_aside_if_old(Addition *addition, const FTSENT *entry, const char *name) {
    if (entry->fts_info != FTS_F || !starts_with(name, "common/")) return;
    char *successor = formatted("%s/%s", addition->from, name);
    if (access(successor, F_OK) != 0) set_aside(addition, name);
    free(successor);
}

static json_t *given_files_in(const char *workspace) {
    size_t count = 0;
    Lesson *lessons = course_lessons(&count);
    json_t *all = json_object(), *is_same = NULL;
    for (size_t i = 0; i < count; i++) {
        json_t *files = workspace_given_files(workspace, &lessons[i]);
        const char *name = NULL;
        json_object_foreach(files, name, is_same) {
            if (json_is_true(is_same)) json_object_set(all, name, is_same);
        }
        json_decref(files);
    }
    return all;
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
    char *stage = formatted("%s/" STAGE, course_folder());
    const char *workspace = workspace_folder(options);
    Addition addition = {folder, workspace, .given = given_files_in(workspace)};
    walk(&addition, folder, count_lesson);
    remove_stage(); /* of an addition that was killed */
    atexit(remove_stage);
    walk(&addition, folder, stage_if_new);
    walk(&addition, stage, put_in_place);
    walk(&addition, course_folder(), set_aside_if_old);
    render_text(stdout, "Added %zu lesson%s. Your files and your progress are as they were.\n",
                addition.lessons, plural(addition.lessons));
    if (addition.backups)
        render_text(stdout, "%zu of the course's own files changed. The old versions are in %s.\n",
                    addition.replaced, addition.backups);
    json_decref(addition.given);
    free(addition.backups);
    free(stage);
    free(folder);
    return EXIT_CLEAN;
}
