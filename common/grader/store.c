#include "basics/files.h"
#include "basics/layout.h"
#include "config.h"
#include "grader/grading.h"
#include "grader/lesson_files.h"
#include "runner/parts.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static int is_visible(const struct dirent *entry) {
    return *entry->d_name != '.';
}

/* Adds a file, or all the files below a folder. It follows links, and takes over `path`. */
static Hash add_files(Hash hash, char *path) {
    struct dirent **entries = NULL;
    int count = scandir(path, &entries, is_visible, alphasort);
    for (int i = 0; i < count; i++) {
        hash = add_files(hash, formatted("%s/%s", path, entries[i]->d_name));
        free(entries[i]);
    }
    if (count < 0) hash = sha256_joined(hash, basename(path), sha256_of_file(path));
    free(entries);
    free(path);
    return hash;
}

/* The release, and a digest of the tests, the checker, and the headers that programs include. */
static char *course_version(void) {
    Hash hash = {""};
    char *part = NULL;
    for (size_t i = 0; (part = checker_part(i)); i++) hash = add_files(hash, part);
    return formatted(CLINIC_VERSION "+%.12s", hash.hex);
}

static Hash digest_of_task(const Task *task) {
    const Lesson *lesson = task->lesson;
    char *tolerated = task_tolerated(task);
    Hash hash =
        add_files(sha256_joined((Hash){""}, tolerated, (Hash){""}), lesson_page(lesson, ""));
    hash = add_files(hash, lesson_solution(lesson));
    hash = add_files(hash, lesson_solution_of(lesson, ""));
    free(tolerated);
    json_t *suite = lesson_suite_files(lesson, true);
    for (size_t i = 0; i < json_array_size(suite); i++)
        hash = add_files(hash, formatted("%s", json_string_value(json_array_get(suite, i))));
    json_decref(suite);
    return hash;
}

static const char *digest_at_start(const Grading *grading, const Task *task) {
    return grading->lesson_digests[task - grading->assignment.tasks].hex;
}

bool store_lesson_has_changed(const Grading *grading, const Task *task) {
    return strcmp(digest_of_task(task).hex, digest_at_start(grading, task)) != 0;
}

/* Every run begins by making a lock, so a folder that holds other things and no lock is not ours.
 */
static void insist_that_it_is_ours(const char *store) {
    struct dirent **entries = NULL;
    int count = scandir(store, &entries, is_visible, alphasort);
    bool ours = count <= 0;
    for (int i = 0; i < count; i++) {
        ours |= starts_with(entries[i]->d_name, "lock-") || !strcmp(entries[i]->d_name, "verdicts");
        free(entries[i]);
    }
    free(entries);
    if (!ours) give_up("%s is not from an earlier run: choose another --out", store);
}

static void take_lock(const Grading *grading, int number) {
    char *path = formatted("%s/lock-%d", grading->store, number);
    int lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (lock < 0) give_up("cannot write %s: %s", path, strerror(errno));
    /* A lock of this kind goes with this very process, and is not passed to its children. */
    if (lockf(lock, F_TLOCK, 0) != 0 && (errno == EACCES || errno == EAGAIN))
        give_up("another run is already grading into %s", grading->out);
    free(path);
}

void store_open(Grading *grading, bool whole_class) {
    const Assignment *assignment = &grading->assignment;
    char *store = formatted("%s/store", grading->out);
    insist_that_it_is_ours(store);
    grading->store = folder_make("%s", store);
    chmod(grading->store, S_IRWXU);
    int number = whole_class ? 0 : grading->shard;
    take_lock(grading, number);
    grading->work = formatted("%s/run-%d", grading->store, number);
    folder_remove(grading->work);
    free(folder_make("%s", grading->work));
    free(folder_make("%s/files", grading->store));
    free(folder_make("%s/written", grading->store));

    grading->lesson_digests = must(calloc(assignment->task_count, sizeof(Hash)));
    for (size_t i = 0; i < assignment->task_count; i++)
        grading->lesson_digests[i] = digest_of_task(&assignment->tasks[i]);
    grading->course_version = course_version();
    char *settings = formatted("%s %s %llu %d %d %d", grading->course_version,
                               backend_name(grading->backend), (unsigned long long)assignment->seed,
                               assignment->seconds, assignment->megabytes, grading->sandbox);
    grading->verdicts =
        folder_make("%s/verdicts/%.16s", grading->store, sha256_of(settings, strlen(settings)).hex);
    free(settings);
    free(store);
}

void store_close(const Grading *grading) {
    folder_remove(grading->work);
}

bool store_is_mine(const Grading *grading, const char *hash) {
    return digest_of(hash, strlen(hash)) / 256 % (unsigned)grading->shards + 1 ==
           (unsigned)grading->shard;
}

char *store_file_path(const Grading *grading, const char *hash) {
    return formatted("%s/files/%s", grading->store, hash);
}

Hash store_put_list(const Grading *grading, const json_t *hashes) {
    char *text = must(json_dumps(hashes, JSON_COMPACT | JSON_SORT_KEYS));
    Hash hash = sha256_of(text, strlen(text));
    char *path = store_file_path(grading, hash.hex);
    if (access(path, F_OK) != 0) file_put(path, text, strlen(text));
    free(path);
    free(text);
    return hash;
}

json_t *store_paths(const Grading *grading, Lesson *lesson, const char *hash) {
    json_t *paths = lesson_starter_paths(lesson), *path = NULL;
    char *list_path = store_file_path(grading, hash);
    json_t *list = lesson_files(lesson, STUDENT_FILES) ? json_load_file(list_path, 0, NULL) : NULL;
    const char *name = NULL;
    json_object_foreach(paths, name, path) {
        const char *own = list ? json_text_at(list, name) : hash;
        char *copy = store_file_path(grading, own);
        if (*own) json_string_set_nocheck(path, copy);
        free(copy);
        if (!list) break;
    }
    json_decref(list);
    free(list_path);
    return paths;
}

static char *verdict_path(const Grading *grading, bool final, const Lesson *lesson,
                          const char *hash) {
    const Task *task = assignment_task(&grading->assignment, lesson);
    return formatted("%s/%s-%.16s-%s.json", final ? grading->verdicts : grading->work, lesson->id,
                     digest_at_start(grading, task), hash);
}

void store_put_verdict(const Grading *grading, const Lesson *lesson, const char *hash,
                       const json_t *verdict) {
    char *text = must(json_dumps(verdict, JSON_COMPACT));
    char *path = verdict_path(grading, verdict_is_final(verdict), lesson, hash);
    file_put(path, text, strlen(text));
    free(path);
    free(text);
}

json_t *store_verdict(const Grading *grading, const Lesson *lesson, const char *hash) {
    char *lasting = verdict_path(grading, true, lesson, hash);
    char *passing = verdict_path(grading, false, lesson, hash);
    json_t *verdict = json_load_file(access(passing, F_OK) == 0 ? passing : lasting, 0, NULL);
    free(passing);
    free(lasting);
    return verdict;
}

const char *verdict_machine_fault(const json_t *verdict) {
    const char *trouble = outcome_obstacle(verdict, OBSTACLE_TROUBLE);
    return trouble ? trouble : outcome_obstacle(verdict, OBSTACLE_UNAVAILABLE);
}

bool verdict_is_final(const json_t *verdict) {
    return verdict && !verdict_machine_fault(verdict);
}
