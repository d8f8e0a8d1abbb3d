/* What all parts of clinic author use. */
#include "basics/files.h"
#include "cli/author/author.h"
#include "cli/render.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

bool author_is_strict(const Lesson *lesson) {
    return json_is_true(json_object_get(course_settings(), "strict")) &&
           !strcmp(lesson->root, course_folder());
}

int author_complain(const Lesson *lesson, const char *format, ...) {
    FORMAT_INTO(text, format);
    render_text(stdout, "%s: %s\n", lesson->id, text);
    free(text);
    return 1;
}

char *author_plain_copy(const char *path, const char *scratch, const char *name) {
    char *text = cli_read_text(path), *copy = formatted("%s/%s", scratch, name);
    if (!file_write(copy, text, strlen(text)))
        cli_fail("cannot write %s: %s", copy, strerror(errno));
    free(text);
    return copy;
}
