#include "cli/output.h"

#include "basics/files.h"
#include "cli/failure.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A zip's comment, and a page's: these words, and the digest of all that comes before them. */
#define PAGE_END " -->\n"
#define SEAL "CUDA Clinic %016jx"
enum { SEAL_BYTES = 28, END_RECORD_BYTES = 22, LARGEST_OUTPUT = 1 << 28 };

typedef bool Recognizer(const char *bytes, size_t size);

static bool is_report(const char *bytes, size_t size) {
    json_t *report = json_loadb(bytes, size, 0, NULL);
    bool recognized = json_is_string(json_object_get(report, "backend")) &&
                      (json_is_array(json_object_get(report, "lessons")) ||
                       json_is_array(json_object_get(report, "findings")));
    json_decref(report);
    return recognized;
}

static void make_seal(char seal[SEAL_BYTES + 1], const char *bytes, size_t size) {
    snprintf(seal, SEAL_BYTES + 1, SEAL, (uintmax_t)digest_of(bytes, size));
}

static bool is_sealed(const char *bytes, size_t size) {
    if (size < SEAL_BYTES) return false;
    char seal[SEAL_BYTES + 1];
    make_seal(seal, bytes, size - SEAL_BYTES);
    return !memcmp(seal, bytes + size - SEAL_BYTES, SEAL_BYTES);
}

static bool is_sealed_page(const char *bytes, size_t size) {
    return ends_with(bytes, PAGE_END) && is_sealed(bytes, size - strlen(PAGE_END));
}

/* Nothing is lost with an empty file, such as mktemp makes, or by writing to a pipe. */
static void insist_on_own(const char *path, Recognizer *is_own, const char *what) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || !status.st_size) return;
    size_t size = 0;
    char *bytes = file_read(path, LARGEST_OUTPUT, &size);
    bool own = bytes && is_own(bytes, size);
    free(bytes);
    if (!own)
        cli_fail("%s is not %s as clinic wrote it, so it is left alone. Give another name, or "
                 "remove that file first.",
                 path, what);
}

/* Such as /dev/stdout, which is added to. */
static bool is_stream(const char *path) {
    return starts_with(path, "/dev/std") || starts_with(path, "/dev/fd/");
}

/* Takes over `text`. Half a file would not be recognized the next time, so it is emptied. */
static void write_text(const char *path, char *text) {
    FILE *file = fopen(path, is_stream(path) ? "ae" : "we");
    if (!file) cli_fail("cannot write %s: %s", path, strerror(errno));
    bool written = fputs(text, file) >= 0;
    written &= fclose(file) == 0;
    const char *cause = strerror(errno);
    free(text);
    if (written) return;
    bool is_emptied = !is_stream(path) && truncate(path, 0) == 0;
    cli_fail("cannot write %s%s: %s", path, is_emptied ? "" : " to its end", cause);
}

void output_check_report(const char *path) {
    if (!path || is_stream(path)) return;
    const char *extension = strrchr(path, '.');
    if (extension && !strcasecmp(extension, ".cu"))
        cli_fail("--json takes the name of a report to write, and %s is a program's. Try: --json "
                 "report.json %s",
                 path, path);
    insist_on_own(path, is_report, "a report");
}

void output_write_report(const char *path, const json_t *report) {
    if (!path) return;
    output_check_report(path);
    write_text(path, must(json_dumps(report, JSON_INDENT(2))));
}

void output_check_page(const char *path) {
    if (!is_stream(path)) insist_on_own(path, is_sealed_page, "a page");
}

void output_write_page(const char *path, const char *page) {
    output_check_page(path);
    char seal[SEAL_BYTES + 1], *start = formatted("%s<!-- ", page);
    make_seal(seal, start, strlen(start));
    write_text(path, formatted("%s%s" PAGE_END, start, seal));
    free(start);
}

/* A zip ends with a record whose last two bytes are the length of the comment that follows it.
 * Padding may come after that. */
void output_write_zip(const char *path, const char *bytes, size_t size) {
    insist_on_own(path, is_sealed, "a submission");
    while (size > END_RECORD_BYTES && memcmp(bytes + size - END_RECORD_BYTES, "PK\5\6", 4) != 0)
        size--;
    char *sealed = must(malloc(size + SEAL_BYTES + 1));
    memcpy(sealed, bytes, size);
    sealed[size - 2] = SEAL_BYTES;
    make_seal(sealed + size, sealed, size);
    if (!file_write(path, sealed, size + SEAL_BYTES))
        cli_fail("cannot write %s: %s", path, strerror(errno));
    free(sealed);
}
