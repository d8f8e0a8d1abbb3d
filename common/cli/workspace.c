#include "cli/workspace.h"
#include "basics/files.h"
#include "basics/layout.h"

#include "cli/circumstances.h"
#include "cli/failure.h"
#include "cli/progress.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool workspace_keeps_state(const char *workspace) {
    char *path = formatted("%s/" STATE_FOLDER, workspace);
    bool exists = access(path, F_OK) == 0;
    free(path);
    return exists;
}

const char *workspace_find(const Options *options) {
    static char *usual;
    if (options->workspace) return options->workspace;
    if (workspace_keeps_state(".")) return ".";
    if (usual || course_is_installed()) return usual;
    const char *root = course_folder();
    char *here = realpath(".", NULL);
    usual = here && !strcmp(root, here) ? formatted("work") : formatted("%s/work", root);
    free(here);
    return usual;
}

/* Relative if the workspace lies in the course, so that the two can be moved together. */
void workspace_remember_course(const char *workspace) {
    char *parent = formatted("%s/..", workspace), *real = realpath(parent, NULL);
    const char *folder = real && !strcmp(real, course_folder()) ? ".." : course_folder();
    progress_set(workspace, NULL, "course",
                 course_is_stock() ? NULL : json_text(folder, strlen(folder)));
    free(real);
    free(parent);
}

bool workspace_recall_course(const char *workspace) {
    json_t *progress = progress_read(workspace);
    const char *stored = json_text_at(progress, "course");
    bool found = *stored != 0;
    char *folder = *stored == '/' ? formatted("%s", stored) : formatted("%s/%s", workspace, stored);
    if (found && !course_exists(folder))
        cli_fail("this workspace's course is no longer in %s. Say where it is now: clinic init %s "
                 "--course FOLDER",
                 folder, workspace);
    if (found) course_choose(folder);
    free(folder);
    json_decref(progress);
    return found;
}

const char *workspace_folder(const Options *options) {
    const char *folder = workspace_find(options);
    if (!folder) cli_fail("this folder is no workspace. Start one with: clinic init FOLDER");
    return folder;
}

bool workspace_holds(const char *workspace, const Lesson *lesson, const char *path) {
    if (!workspace) return false;
    char *own = lesson_file_in(lesson, workspace);
    struct stat a, b;
    bool same = !strcmp(own, path) || (stat(own, &a) == 0 && stat(path, &b) == 0 &&
                                       a.st_dev == b.st_dev && a.st_ino == b.st_ino);
    free(own);
    return same;
}

static char *clangd_flags(const char *common) {
    return formatted(
        "-Xclang\n-fcuda-allow-variadic-functions\n"
        "-xcuda\n-nocudainc\n-nocudalib\n--cuda-host-only\n-std=gnu++17\n-isystem%s/sim/include\n"
        "-idirafter%s\n-I%s/support\n-include\nclinic/editor.h\n",
        common, common, common);
}

/* Whether these are the flags for some checkout, with nothing changed. */
static bool are_own_flags(const char *text) {
    const char *option = "\n-idirafter", *at = strstr(text, option);
    if (!at) return false;
    at += strlen(option);
    char *common = must(strndup(at, strcspn(at, "\n"))), *flags = clangd_flags(common);
    bool own = !strcmp(text, flags);
    free(flags);
    free(common);
    return own;
}

/* A compile_flags.txt that the student has written or edited is left alone. */
static void configure_clangd(const char *workspace) {
    char *link = path_of_data("common"), *common = must(realpath(link, NULL));
    char *path = formatted("%s/compile_flags.txt", workspace);
    char *old = file_read(path, 1 << 16, NULL), *flags = clangd_flags(common);
    if (!old)
        workspace_create(path, flags, strlen(flags));
    else if (strcmp(old, flags) != 0 && are_own_flags(old))
        file_write(path, flags, strlen(flags));
    free(link);
    free(common);
    free(path);
    free(old);
    free(flags);
}

/* Takes the cause from errno. */
_Noreturn static void fail_to_write(const char *path) {
    int error = errno;
    if (error != EROFS && error != EACCES && error != EPERM)
        cli_fail("cannot write %s: %s", path, strerror(error));
    cli_fail("cannot write %s, as its folder is read-only for you (%s). Start a workspace of your "
             "own with: clinic init FOLDER",
             path, strerror(error));
}

void workspace_prepare(const char *workspace) {
    char *state = formatted("%s/" STATE_FOLDER, workspace);
    folder_make_parents(workspace);
    if (mkdir(workspace, 0777) != 0 && errno != EEXIST) fail_to_write(workspace);
    if (mkdir(state, 0777) == 0)
        workspace_remember_course(workspace);
    else if (errno != EEXIST)
        fail_to_write(state);
    free(state);
    configure_clangd(workspace);
}

bool workspace_create(const char *path, const char *text, size_t size) {
    FILE *file = fopen(path, "wxe");
    if (!file) return false;
    bool written =
        fwrite(text, 1, size, file) == size && fflush(file) == 0 && fsync(fileno(file)) == 0;
    int error = errno;
    written &= fclose(file) == 0;
    if (!written) unlink(path);
    errno = error;
    return written;
}

char *workspace_starter(const Lesson *lesson) {
    char *path = lesson_page(lesson, "starter.cu"), *text = cli_read_text(path);
    free(path);
    return text;
}

static void insist_on_name(const char *folder, const char *name) {
    char *path = formatted("%s/%s", folder, name);
    DIR *entries = access(path, F_OK) == 0 ? NULL : opendir(folder);
    for (const struct dirent *entry; entries && (entry = readdir(entries));)
        if (!strcasecmp(entry->d_name, name) && strcmp(entry->d_name, name) != 0)
            cli_fail("rename %s/%s to %s, as capital letters count in that file's name", folder,
                     entry->d_name, name);
    if (entries) closedir(entries);
    free(path);
}

void workspace_insist_on_names(const char *folder, Lesson *lesson) {
    const json_t *names = lesson_files(lesson, STUDENT_FILES);
    for (size_t i = 0; i < json_array_size(names); i++)
        insist_on_name(folder, json_string_value(json_array_get(names, i)));
}

/* Those that are there already stay as they are. */
static void copy_other_files(const char *workspace, Lesson *lesson, const char *list) {
    char *folder = lesson_page(lesson, "");
    json_t *files = lesson_read_files(lesson, list, folder), *bytes = NULL;
    const char *name = NULL;
    json_object_foreach(files, name, bytes) {
        char *path = formatted("%s/%s", workspace, name);
        if (!workspace_create(path, json_string_value(bytes), json_string_length(bytes)) &&
            errno != EEXIST)
            fail_to_write(path);
        free(path);
    }
    json_decref(files);
    free(folder);
}

static char *main_file(const char *workspace, const Lesson *lesson) {
    char *path = lesson_file_in(lesson, workspace);
    struct stat status;
    if (lstat(path, &status) == 0) return path;
    workspace_prepare(workspace);
    char *text = workspace_starter(lesson);
    if (workspace_create(path, text, strlen(text)))
        progress_set(workspace, lesson, "starter", digest_as_json(text, strlen(text)));
    else if (errno != EEXIST)
        fail_to_write(path);
    free(text);
    return path;
}

char *workspace_file(const char *workspace, Lesson *lesson) {
    char *path = main_file(workspace, lesson);
    if (!workspace_keeps_state(workspace)) return path;
    workspace_insist_on_names(workspace, lesson);
    copy_other_files(workspace, lesson, STUDENT_FILES);
    copy_other_files(workspace, lesson, GIVEN_FILES);
    return path;
}

/* Whether the compiler would see the same in both. */
static bool is_same_text(const json_t *a, const json_t *b) {
    const char *problem = NULL;
    char *first = source_decode(json_string_value(a), json_string_length(a), &problem);
    char *second = source_decode(json_string_value(b), json_string_length(b), &problem);
    bool same = first && second && !strcmp(first, second);
    free(first);
    free(second);
    return same;
}

json_t *workspace_given_files(const char *workspace, Lesson *lesson) {
    char *folder = lesson_page(lesson, "");
    json_t *originals = lesson_read_files(lesson, GIVEN_FILES, folder), *copy = NULL;
    json_t *copies = lesson_read_files(lesson, GIVEN_FILES, workspace), *files = json_object();
    const char *name = NULL;
    json_object_foreach(copies, name, copy) {
        const json_t *original = json_object_get(originals, name);
        if (original) json_object_set_new(files, name, json_boolean(is_same_text(original, copy)));
    }
    json_decref(copies);
    json_decref(originals);
    free(folder);
    return files;
}

char *workspace_given_notice(const char *workspace, Lesson *lesson) {
    json_t *files = workspace_given_files(workspace, lesson), *is_same = NULL;
    const char *name = NULL;
    char *notice = NULL;
    json_object_foreach(files, name, is_same) {
        if (notice || json_is_true(is_same)) continue;
        notice = formatted("Your %s differs from the course's, which is the one that the tests "
                           "use. Rename or delete yours, and the next check copies that one.",
                           name);
    }
    json_decref(files);
    return notice;
}

/* Pages and workspaces hold a digest of the starter: of its text or, up to release 0.2.0, of its
 * bytes as they were saved. The page's is that of the starter with which it was released. */
char *workspace_notice(const char *workspace, Lesson *lesson) {
    char *starter_path = lesson_page(lesson, "starter.cu"),
         *path = lesson_page(lesson, "README.md");
    char *forms[] = {workspace_starter(lesson), cli_read(starter_path, NULL)};
    char *page = file_read(path, MOST_SOURCE_BYTES, NULL);
    json_t *progress = progress_read(workspace);
    const json_t *copied = progress_of(progress, lesson, "starter");
    bool is_edited =
        page && strstr(page, "<!-- gpu-output ") && !strstr(page, "<!-- gpu-output -->");
    bool is_updated = copied != NULL;
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        char *marker = lesson_output_marker(forms[i]);
        json_t *digest = digest_as_json(forms[i], strlen(forms[i]));
        *strchr(marker, '\n') = 0; /* the page may have CRLF */
        is_edited = is_edited && !strstr(page, marker);
        is_updated = is_updated && !json_equal(copied, digest);
        json_decref(digest);
        free(marker);
        free(forms[i]);
    }
    json_decref(progress);
    free(page);
    free(path);
    free(starter_path);
    if (is_edited)
        return formatted("lessons/%s/starter.cu has been edited, but that is not the file that is "
                         "checked. Make your changes in your copy, and restore the starter with "
                         "git restore.",
                         lesson->id);
    if (is_updated)
        return formatted("An update has changed this lesson's starter. Your copy is as you left "
                         "it; clinic reset %d takes the new one and keeps a backup.",
                         lesson->number);
    return workspace_given_notice(workspace, lesson);
}
