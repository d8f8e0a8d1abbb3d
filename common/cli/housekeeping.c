/* The commands that look after a workspace's files: init, reset and submit. */
#include "basics/files.h"
#include "basics/process.h"
#include "cli/circumstances.h"
#include "cli/cli.h"
#include "cli/output.h"
#include "cli/progress.h"
#include "cli/render.h"
#include "cli/workspace.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int command_init(const Options *options) {
    if (options->word_count != 1 || !*options->words[0])
        cli_fail("init needs the name of a folder");
    const char *workspace = options->words[0];
    if (!options->course) workspace_recall_course(workspace);
    size_t count = 0;
    Lesson *lessons = course_lessons(&count);
    workspace_prepare(workspace);
    workspace_remember_course(workspace);
    for (size_t i = 0; i < count; i++) free(workspace_file(workspace, &lessons[i]));
    render_text(stdout, "%s is a workspace with %zu lesson%s. Go into it, and run clinic.\n",
                workspace, count, plural(count));
    return EXIT_CLEAN;
}

static char *back_up(const char *path, const char *bytes, size_t size) {
    for (int number = 1;; number++) {
        char *backup = formatted("%s.backup-%d", path, number);
        if (workspace_create(backup, bytes, size)) return backup;
        if (errno != EEXIST)
            cli_fail("cannot write %s, so nothing is reset: %s", backup, strerror(errno));
        free(backup);
    }
}

/* Returns whether the file differed. The backup is safely on the disk before it is replaced. */
static bool reset_file(const char *path, const char *starter, size_t starter_size) {
    size_t size = 0;
    char *old = file_read(path, SIZE_MAX - 1, &size);
    if (!old) cli_fail("cannot read %s: %s", path, strerror(errno));
    bool differs = size != starter_size || memcmp(old, starter, size) != 0;
    if (differs) {
        char *backup = back_up(path, old, size);
        if (!file_write(path, starter, starter_size))
            cli_fail("cannot write %s: %s", path, strerror(errno));
        render_text(stdout, "%s is the starter again. Your version is in %s.\n", path, backup);
        free(backup);
    }
    free(old);
    return differs;
}

static void reset_other_files(const char *main_path, Lesson *lesson, const char *list) {
    char *folder = lesson_page(lesson, "");
    json_t *starters = lesson_read_files(lesson, list, folder), *starter = NULL;
    const char *name = NULL;
    json_object_foreach(starters, name, starter) {
        char *path = path_beside(main_path, name);
        if (access(path, F_OK) == 0)
            reset_file(path, json_string_value(starter), json_string_length(starter));
        free(path);
    }
    json_decref(starters);
    free(folder);
}

int command_reset(const Options *options) {
    if (!options->word_count) cli_fail("reset needs a lesson");
    Lesson *lesson = cli_workspace_lesson(options);
    const char *workspace = workspace_folder(options);
    char *path = workspace_file(workspace, lesson), *starter = workspace_starter(lesson);
    if (!reset_file(path, starter, strlen(starter)))
        render_text(stdout, "%s is the starter.\n", path);
    progress_set(workspace, lesson, "starter", digest_as_json(starter, strlen(starter)));
    reset_other_files(path, lesson, STUDENT_FILES);
    reset_other_files(path, lesson, GIVEN_FILES);
    free(starter);
    free(path);
    return EXIT_CLEAN;
}

/* Returns whether there is such a file. Takes over both paths. */
static bool gather(char *path, char *copy) {
    size_t size = 0;
    char *bytes = access(path, F_OK) == 0 ? cli_read(path, &size) : NULL;
    if (bytes && !file_write(copy, bytes, size))
        cli_fail("cannot write %s: %s", copy, strerror(errno));
    bool found = bytes != NULL;
    free(bytes);
    free(copy);
    free(path);
    return found;
}

/* The files are gathered under their lessons' own names, whatever they are called in the workspace.
 */
int command_submit(const Options *options) {
    const char *zip = options->word_count ? options->words[0] : "submission.zip",
               *scratch = process_take_charge();
    if (!scratch)
        cli_fail("cannot make a temporary folder in %s: %s", folder_for_scratch(), strerror(errno));
    if (!ends_with(zip, ".zip")) cli_fail("the file's name must end in .zip");
    size_t count = 0, gathered = 0, size = 0;
    Lesson *lessons = course_lessons(&count);
    const char *workspace = workspace_folder(options);
    for (Lesson *lesson = lessons; lesson < lessons + count; lesson++) {
        workspace_insist_on_names(workspace, lesson);
        gathered +=
            gather(lesson_file_in(lesson, workspace), formatted("%s/%s.cu", scratch, lesson->id));
        const json_t *names = lesson_files(lesson, STUDENT_FILES);
        for (size_t i = 0; i < json_array_size(names); i++) {
            const char *name = json_string_value(json_array_get(names, i));
            gathered +=
                gather(formatted("%s/%s", workspace, name), formatted("%s/%s", scratch, name));
        }
    }
    if (!gathered) cli_fail("there is nothing to submit in %s", workspace);
    const char *argv[] = {"sh", "-c", "cmake -E tar cf all.zip --format=zip -- *", NULL};
    char *said = NULL, *made = formatted("%s/all.zip", scratch);
    if (process_capture((ProcessSpec){argv, .folder = scratch}, 60, &said) != 0)
        cli_fail("cannot make the zip: %s", said);
    char *bytes = file_read(made, SIZE_MAX - 1, &size);
    if (!bytes) cli_fail("cannot read %s: %s", made, strerror(errno));
    output_write_zip(zip, bytes, size);
    render_text(stdout, "%s holds your %zu file%s.\n", zip, gathered, plural(gathered));
    free(bytes);
    free(made);
    free(said);
    return EXIT_CLEAN;
}
