#include "cli/failure.h"

#include "basics/files.h"
#include "cli/render.h"
#include "compile/program.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

void cli_fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    static char *message;
    message = vformatted(format, arguments);
    va_end(arguments);
    render_text(stderr, "clinic: %s\n", message);
    exit(EXIT_USAGE);
}

char *cli_read(const char *path, size_t *size) {
    char *text = file_read(path, MOST_SOURCE_BYTES, size);
    if (!text)
        cli_fail("cannot read %s: %s", path,
                 errno == EFBIG ? "it is larger than 1 MB" : strerror(errno));
    return text;
}

char *cli_read_text(const char *path) {
    size_t size = 0;
    const char *problem = NULL;
    char *bytes = cli_read(path, &size), *text = source_decode(bytes, size, &problem);
    if (!text) cli_fail("cannot read %s: %s", path, problem);
    free(bytes);
    return text;
}
