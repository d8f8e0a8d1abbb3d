#include "cli/circumstances.h"

#include "basics/files.h"
#include "basics/layout.h"
#include "basics/process.h"
#include "compile/toolkit.h"
#include "runner/parts.h"

#include <fts.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

json_t *digest_as_json(const char *bytes, size_t size) {
    return json_sprintf("%016jx", (uintmax_t)digest_of(bytes, size));
}

static uint64_t digest_of_text(const char *text) {
    return text ? digest_of(text, strlen(text)) : 0;
}

/* Of its name and its contents, but not its folder, which may move. */
static uint64_t digest_of_file(const char *path) {
    size_t size = 0;
    char *bytes = file_read(path, 1 << 28, &size);
    uint64_t parts[] = {digest_of_text(basename(path)), bytes ? digest_of(bytes, size) : 0};
    free(bytes);
    return digest_of(parts, sizeof parts);
}

/* Of a file, or of all the files below a folder. Takes over `path`. */
static uint64_t digest_of_tree(char *path) {
    uint64_t digest = 0;
    FTS *walk = must(fts_open((char *[]){path, NULL}, FTS_LOGICAL, NULL));
    for (const FTSENT *entry; (entry = fts_read(walk));)
        if (entry->fts_info == FTS_F) digest += digest_of_file(entry->fts_path);
    fts_close(walk);
    free(path);
    return digest;
}

static uint64_t digest_of_checker(void) {
    static uint64_t digest;
    if (digest) return digest;
    char *part = NULL;
    for (size_t i = 0; (part = checker_part(i)); i++) digest += digest_of_tree(part);
    return digest;
}

/* Changes when the program is replaced or upgraded. */
static uint64_t digest_of_program(const char *path) {
    struct stat status = {0};
    if (path) stat(path, &status);
    return digest_of_text(path) + (uint64_t)status.st_size + (uint64_t)status.st_mtime;
}

static uint64_t digest_of_driver(void) {
    glob_t found = {0};
    uint64_t digest = 0;
    glob("/{proc/driver/nvidia/{version,gpus/*/information},usr/lib/wsl/lib/libcuda.so.1}",
         GLOB_BRACE, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++) digest += digest_of_file(found.gl_pathv[i]);
    globfree(&found);
    return digest;
}

/* The cards, the driver, the toolkit and its host compiler. */
static const char *name_of_backend(Backend backend) {
    static char name[32];
    if (backend == BACKEND_SIM || toolkit_gpu_obstacle()) return "sim";
    if (*name) return name;
    char *host_compiler = process_find_program("gcc", NULL);
    uint64_t digest = digest_of_driver() + digest_of_program(toolkit_nvcc()) +
                      digest_of_program(host_compiler) + digest_of_text(getenv("NVCC_CCBIN")) +
                      digest_of_text(getenv("CUDA_VISIBLE_DEVICES"));
    free(host_compiler);
    snprintf(name, sizeof name, "gpu %016jx", (uintmax_t)digest);
    return name;
}

/* Of what lesson_read_files gives; 0 if that is empty. */
static uint64_t digest_of_files(const json_t *files) {
    uint64_t digest = 0;
    const char *name = NULL;
    const json_t *bytes = NULL;
    json_object_foreach((json_t *)files, name, bytes) {
        uint64_t parts[] = {digest_of_text(name),
                            digest_of(json_string_value(bytes), json_string_length(bytes))};
        digest += digest_of(parts, sizeof parts);
    }
    return digest;
}

json_t *circumstances_of(const VerdictRequest *request) {
    const Lesson *lesson = request->lesson;
    uint64_t tests = digest_of_checker() + digest_of_tree(lesson_page(lesson, "")) +
                     digest_of_tree(lesson_solution(lesson));
    json_t *suite = lesson_suite_files(lesson, false);
    for (size_t i = 0; i < json_array_size(suite); i++)
        tests += digest_of_file(json_string_value(json_array_get(suite, i)));
    json_decref(suite);
    uint64_t others = digest_of_files(request->others);
    return json_pack("{so so* so ss}", "file", digest_as_json(request->bytes, request->size),
                     "others", others ? json_sprintf("%016jx", (uintmax_t)others) : NULL, "tests",
                     json_sprintf("%016jx", (uintmax_t)tests), "backend",
                     name_of_backend(request->backend));
}
