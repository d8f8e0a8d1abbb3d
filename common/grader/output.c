/* store/written has an empty file for each file outside, named by its name and contents. It is made
 * before the file takes its name, so a run that is killed leaves nothing that looks edited. */
#include "grader/output.h"

#include "basics/files.h"
#include "grader/text.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define DRAFT ".clinic-draft"

static json_t *current; /* the names of this run's files, as keys */

char *output_path(const Grading *grading, const char *name) {
    return *name == '/' ? formatted("%s", name) : formatted("%s/%s", grading->out, name);
}

static char *mark_for(const Grading *grading, const char *name, const char *contents_path) {
    return formatted("%s/written/%s", grading->store,
                     sha256_joined((Hash){""}, name, sha256_of_file(contents_path)).hex);
}

/* The mark of the file that has this name now; NULL if it is none of the grader's. */
static char *mark_of(const Grading *grading, const char *name) {
    struct stat status;
    char *path = output_path(grading, name), *mark = NULL;
    if (lstat(path, &status) == 0 && S_ISREG(status.st_mode)) mark = mark_for(grading, name, path);
    free(path);
    if (mark && access(mark, F_OK) == 0) return mark;
    free(mark);
    return NULL;
}

/* Whether the grader wrote it, and it has not been edited since. */
static bool output_is_ours(const Grading *grading, const char *name) {
    char *mark = mark_of(grading, name);
    bool found = mark != NULL;
    free(mark);
    return found;
}

bool output_is_free(const Grading *grading, const char *name) {
    struct stat status;
    char *path = output_path(grading, name);
    bool empty = lstat(path, &status) != 0 || (S_ISREG(status.st_mode) && !status.st_size);
    free(path);
    return empty || output_is_ours(grading, name);
}

void output_adopt(const Grading *grading, const char *name) {
    char *path = output_path(grading, name), *mark = mark_for(grading, name, path);
    file_put(mark, "", 0);
    free(mark);
    free(path);
}

void output_keep(const char *name) {
    if (!current) current = json_object();
    json_object_set_new_nocheck(current, name, json_null());
}

Output output_open(const Grading *grading, const char *name) {
    Output output = {.name = formatted("%s", name)};
    const char *dot = strrchr(basename(name), '.');
    int stem = (int)(dot ? (size_t)(dot - name) : strlen(name));
    for (int copy = 1; !output_is_free(grading, output.name); copy++) {
        free(output.name);
        output.name = copy == 1 ? formatted("%.*s.new%s", stem, name, name + stem)
                                : formatted("%.*s.new-%d%s", stem, name, copy, name + stem);
    }
    if (strcmp(name, output.name) != 0)
        text_print(stdout, TEXT_PLAIN,
                   "%s was edited, or is not the grader's, so it is left as it is. This run's is "
                   "%s.\nMarks and comments in overrides.csv go into every run's reports.\n",
                   name, output.name);
    char *path = output_path(grading, output.name);
    output.draft = formatted("%s" DRAFT, path);
    unlink(output.draft);
    output.file = fopen(output.draft, "wxe");
    if (!output.file) give_up("cannot write %s: %s", path, strerror(errno));
    free(path);
    return output;
}

void output_close(const Grading *grading, Output *output) {
    char *path = output_path(grading, output->name), *old = mark_of(grading, output->name);
    bool failed = ferror(output->file);
    failed |= fclose(output->file) != 0;
    char *mark = mark_for(grading, output->name, output->draft);
    if (failed || !file_write(mark, "", 0) || rename(output->draft, path) != 0) {
        const char *cause = strerror(errno);
        unlink(output->draft);
        give_up("cannot write %s: %s", path, cause);
    }
    if (old && strcmp(old, mark) != 0) unlink(old);
    output_keep(output->name);
    free(mark);
    free(old);
    free(path);
    free(output->draft);
    free(output->name);
}

/* A new JSON array with the names of all that lies where the grader writes. */
static json_t *names_in_out(const Grading *grading) {
    static const char *const folders[] = {"", "feedback/"};
    json_t *names = json_array();
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        char *path = output_path(grading, folders[i]);
        DIR *folder = opendir(path);
        for (const struct dirent *entry; folder && (entry = readdir(folder));)
            json_array_append_new(names, json_sprintf("%s%s", folders[i], entry->d_name));
        if (folder) closedir(folder);
        free(path);
    }
    return names;
}

void output_remove_stale(const Grading *grading) {
    json_t *names = names_in_out(grading), *each = NULL;
    size_t i = 0;
    json_array_foreach(names, i, each) {
        const char *name = json_string_value(each);
        char *mark = json_object_get(current, name) ? NULL : mark_of(grading, name);
        char *path = output_path(grading, name);
        if (mark && unlink(path) == 0) unlink(mark);
        if (ends_with(name, DRAFT)) unlink(path);
        free(path);
        free(mark);
    }
    json_decref(names);
}

char *output_back_up(const Grading *grading) {
    char *folder = NULL;
    for (int number = 1; !folder || mkdir(folder, ACCESSPERMS) != 0; number++) {
        if (folder && errno != EEXIST) give_up("cannot make %s: %s", folder, strerror(errno));
        free(folder);
        folder = formatted("%s/earlier-%d", grading->out, number);
    }
    json_t *names = names_in_out(grading), *each = NULL;
    size_t i = 0;
    json_array_foreach(names, i, each) {
        if (!output_is_ours(grading, json_string_value(each))) continue;
        char *from = output_path(grading, json_string_value(each));
        char *to = formatted("%s/%s", folder, json_string_value(each));
        folder_make_parents(to);
        file_copy(from, to);
        free(to);
        free(from);
    }
    json_decref(names);
    return folder;
}
