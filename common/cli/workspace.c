#include "cli/workspace.h"
#include "basics/files.h"
#include "basics/layout.h"

#include "cli/circumstances.h"
#include "cli/failure.h"
#include "cli/progress.h"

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
    size_t size = 0;
    char *path = lesson_page(lesson, "starter.cu"), *text = cli_read(path, &size);
    if (strlen(text) !=
        size) { /* UTF-16. Any other stays as it is, as workspaces know its digest */
        free(text);
        text = cli_read_text(path);
    }
    free(path);
    return text;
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
    copy_other_files(workspace, lesson, STUDENT_FILES);
    copy_other_files(workspace, lesson, GIVEN_FILES);
    return path;
}

/* The lesson's page names the digest of the starter that it was released with. */
char *workspace_notice(const char *workspace, const Lesson *lesson) {
    char *starter = workspace_starter(lesson), *marker = lesson_output_marker(starter),
         *notice = NULL;
    char *path = lesson_page(lesson, "README.md"), *page = file_read(path, MOST_SOURCE_BYTES, NULL);
    json_t *now = digest_as_json(starter, strlen(starter)), *progress = progress_read(workspace);
    const json_t *copied = progress_of(progress, lesson, "starter");
    if (page && strstr(page, "<!-- gpu-output ") && !strstr(page, marker) &&
        !strstr(page, "<!-- gpu-output -->"))
        notice = formatted("lessons/%s/starter.cu has been edited, but that is not the file that "
                           "is checked. Make your "
                           "changes in your copy, and restore the starter with git restore.",
                           lesson->id);
    else if (copied && !json_equal(copied, now))
        notice = formatted("An update has changed this lesson's starter. Your copy is as you left "
                           "it; clinic reset %d "
                           "takes the new one and keeps a backup.",
                           lesson->number);
    json_decref(now);
    json_decref(progress);
    free(starter);
    free(marker);
    free(path);
    free(page);
    return notice;
}
