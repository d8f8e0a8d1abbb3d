#include "grader/disk.h"
#include "basics/files.h"

#include "grader/text.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

void say(const char *format, ...) {
    FORMAT_INTO(text, format);
    text_write(stderr, TEXT_PLAIN, text);
    fputc('\n', stderr);
    free(text);
}

_Noreturn void give_up(const char *format, ...) {
    FORMAT_INTO(text, format);
    say("clinic grade: %s", text);
    free(text);
    exit(EXIT_USAGE);
}

/* libarchive offers its digests only as a listing of files. */
static Hash sha256_of_stream(FILE *stream, size_t size) {
    char listing[512] = "", block[1 << 14];
    size_t used = 0;
    struct archive *writer = must(archive_write_new());
    struct archive_entry *entry = must(archive_entry_new());
    archive_write_set_format_mtree(writer);
    archive_write_set_options(writer, "!all,sha256");
    archive_write_open_memory(writer, listing, sizeof listing - 1, &used);
    archive_entry_set_pathname(entry, "file");
    archive_entry_set_filetype(entry, AE_IFREG);
    archive_entry_set_size(entry, (la_int64_t)size);
    archive_write_header(writer, entry);
    for (size_t got = sizeof block; got == sizeof block;) {
        got = fread(block, 1, sizeof block, stream);
        archive_write_data(writer, block, got);
    }
    fclose(stream);
    archive_write_free(writer);
    archive_entry_free(entry);
    Hash hash;
    const char *digest = strstr(listing, "sha256digest=");
    if (!digest || sscanf(digest, "sha256digest=%64[0-9a-f]", hash.hex) != 1)
        give_up("this libarchive was built without SHA-256");
    return hash;
}

Hash sha256_of(const void *bytes, size_t size) {
    return sha256_of_stream(must(fmemopen((void *)bytes, size, "r")), size);
}

Hash sha256_of_file(const char *path) {
    struct stat status;
    FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "re") : NULL;
    return file ? sha256_of_stream(file, (size_t)status.st_size) : (Hash){""};
}

Hash sha256_joined(Hash earlier, const char *name, Hash contents) {
    char *text = formatted("%s %s %s", earlier.hex, contents.hex, name);
    Hash hash = sha256_of(text, strlen(text));
    free(text);
    return hash;
}

char *folder_make(const char *format, ...) {
    FORMAT_INTO(path, format);
    folder_make_parents(path);
    char *real = mkdir(path, ACCESSPERMS) == 0 || errno == EEXIST ? realpath(path, NULL) : NULL;
    if (!real) give_up("cannot make the folder %s: %s", path, strerror(errno));
    free(path);
    return real;
}

void file_put(const char *path, const char *bytes, size_t size) {
    if (!file_write(path, bytes, size)) give_up("cannot write %s: %s", path, strerror(errno));
}

void file_copy(const char *from, const char *to) {
    size_t size = 0;
    char *bytes = file_read(from, SIZE_MAX - 1, &size);
    if (!bytes) give_up("cannot read %s: %s", from, strerror(errno));
    file_put(to, bytes, size);
    free(bytes);
}

Draft draft_open(const char *format, ...) {
    FORMAT_INTO(path, format);
    Draft draft = {NULL, path, formatted("%s.part", path)};
    draft.file = fopen(draft.draft_path, "we");
    if (!draft.file) give_up("cannot write %s: %s", path, strerror(errno));
    return draft;
}

void draft_close(Draft *draft) {
    bool failed = ferror(draft->file);
    if (fclose(draft->file) != 0 || failed || rename(draft->draft_path, draft->path) != 0)
        give_up("cannot write %s: %s", draft->path, strerror(errno));
    free(draft->path);
    free(draft->draft_path);
}
