/* The queue is a file of jobs of one size. A process for each core takes the next from a shared
 * counter until none is left, and alone writes that verdict, so there is nothing to merge. */
#include "grader/judging.h"
#include "basics/files.h"
#include "basics/layout.h"

#include "basics/process.h"
#include "compile/program.h"
#include "grader/intake/intake.h"
#include "runner/verdict.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { TERMINAL_MILLISECONDS = 250, LOG_MILLISECONDS = 15000 };

typedef struct {
    Lesson *lesson;
    Hash hash;
} Job;

typedef struct {
    atomic_size_t taken, done, settled;
    size_t count;
    int file;
} Queue;

json_t *judge_files(const Grading *grading, const Task *task, json_t *paths) {
    const char *first = json_object_iter_key(json_object_iter(paths)), *name = NULL;
    json_t *others = json_object(), *path = NULL;
    json_object_foreach(paths, name, path) {
        json_t *bytes = json_of_file(json_string_value(path), MOST_SOURCE_BYTES + 1);
        if (!bytes) give_up("cannot read %s: %s", json_string_value(path), strerror(errno));
        json_object_set_new(others, name, bytes);
    }
    json_t *bytes = json_incref(json_object_get(others, first));
    json_object_del(others, first);
    char *tolerated = task_tolerated(task), *sandbox = path_of_helper("sandbox");
    json_t *verdict =
        verdict_for(&(VerdictRequest){.lesson = task->lesson,
                                      .path = first,
                                      .bytes = json_string_value(bytes),
                                      .size = json_string_length(bytes),
                                      .others = others,
                                      .backend = grading->backend,
                                      .spares_gpu = true,
                                      .seed = grading->assignment.seed,
                                      .seconds = grading->assignment.seconds,
                                      .megabytes = grading->assignment.megabytes,
                                      .confiner = grading->sandbox == SANDBOX_NONE ? NULL : sandbox,
                                      .hidden = true,
                                      .tolerated = tolerated});
    free(sandbox);
    free(tolerated);
    json_decref(bytes);
    json_decref(others);
    return verdict;
}

/* Returns whether the verdict is final. */
static bool do_job(const Grading *grading, const Job *job) {
    const Task *task = assignment_task(&grading->assignment, job->lesson);
    json_t *paths = store_paths(grading, job->lesson, job->hash.hex);
    json_t *verdict = judge_files(grading, task, paths);
    if (outcome_is_doubtful(verdict) || !verdict_is_final(verdict)) {
        json_decref(verdict);
        verdict = judge_files(grading, task, paths);
    }
    if (store_lesson_has_changed(grading, task))
        outcome_block(verdict, OBSTACLE_TROUBLE,
                      "the lesson was changed while the class was graded");
    store_put_verdict(grading, job->lesson, job->hash.hex, verdict);
    bool final = verdict_is_final(verdict);
    if (!final && grading->shards > 1) /* a shard writes no report that could say so */
        say("a file for %s was not judged: %s", job->lesson->id, verdict_machine_fault(verdict));
    json_decref(verdict);
    json_decref(paths);
    return final;
}

/* The cards are dealt out in turn: those that CUDA_VISIBLE_DEVICES lists, or else all. */
static void choose_gpu(size_t slot) {
    const char *visible = getenv("CUDA_VISIBLE_DEVICES");
    char *choice = NULL;
    if (visible) {
        size_t count = 1;
        for (const char *at = visible; *at; at++) count += *at == ',';
        for (slot %= count; slot; slot--) visible += strcspn(visible, ",") + 1;
        choice = must(strndup(visible, strcspn(visible, ",")));
    } else {
        glob_t nodes = {0};
        size_t count = 0;
        glob("/dev/nvidia[0-9]*", 0, NULL, &nodes);
        for (size_t i = 0; i < nodes.gl_pathc; i++) { /* a container may show cards that it bars */
            int node = open(nodes.gl_pathv[i], O_RDWR | O_CLOEXEC);
            if (node >= 0) count++, close(node);
        }
        globfree(&nodes);
        choice = formatted("%zu", count ? slot % count : 0);
    }
    setenv("CUDA_VISIBLE_DEVICES", choice, 1);
    free(choice);
}

_Noreturn static void serve(const Grading *grading, Queue *queue, size_t slot, pid_t parent) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (grading->backend == BACKEND_GPU) choose_gpu(slot);
    for (Job job;
         getppid() == parent && (!grading->deadline || seconds_now() < grading->deadline) &&
         pread(queue->file, &job, sizeof job, (off_t)(queue->taken++ * sizeof job)) == sizeof job;
         queue->done++)
        queue->settled += do_job(grading, &job);
    _exit(0);
}

/* True the first time that it is asked about this job. */
static bool is_new(const Grading *grading, const Job *job) {
    char *path = formatted("%s/job-%s-%s", grading->work, job->lesson->id, job->hash.hex);
    int mark = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR);
    if (mark < 0 && errno != EEXIST) give_up("cannot write %s: %s", path, strerror(errno));
    free(path);
    return mark >= 0 && close(mark) == 0;
}

static void fill(const Grading *grading, const Class *class, Queue *queue) {
    size_t files = 0, distinct = 0;
    for (size_t i = 0; i < class->count; i++) {
        if (class->students[i].kept) continue;
        json_t *submission = submission_of(grading, &class->students[i]), *file = NULL;
        const char *id = NULL;
        json_object_foreach(json_object_get(submission, "files"), id, file) {
            Job job = {.lesson = course_find(id)};
            snprintf(job.hash.hex, sizeof job.hash.hex, "%s", json_text_at(file, "sha256"));
            if (!*job.hash.hex || !store_is_mine(grading, job.hash.hex)) continue;
            files++;
            if (!is_new(grading, &job)) continue;
            distinct++;
            json_t *verdict = store_verdict(grading, job.lesson, job.hash.hex);
            bool needed = !verdict_is_final(verdict);
            if (needed && write(queue->file, &job, sizeof job) != sizeof job)
                give_up("cannot write in %s: %s", grading->work, strerror(errno));
            queue->count += needed;
            json_decref(verdict);
        }
        json_decref(submission);
    }
    say("%zu student%s, %zu file%s, %zu distinct, %zu to judge %s", class->count,
        plural(class->count), files, plural(files), distinct, queue->count,
        grading->backend == BACKEND_GPU ? "on the GPU" : "in the simulator");
}

/* Until every process that holds the other end of the pipe has gone. */
static void show_progress(Queue *queue, int pipe_end) {
    bool terminal = isatty(STDERR_FILENO);
    double began = seconds_now();
    while (poll(&(struct pollfd){pipe_end, POLLIN, 0}, 1,
                terminal ? TERMINAL_MILLISECONDS : LOG_MILLISECONDS) <= 0) {
        size_t done = queue->done;
        double rate = (double)done / (seconds_now() - began);
        fprintf(stderr, "judged %zu of %zu", done, queue->count);
        if (done)
            fprintf(stderr, ", %.1f a second, about %.0f s left", rate,
                    (double)(queue->count - done) / rate);
        fputs(terminal ? "\033[K\r" : "\n", stderr);
    }
    if (terminal) fputs("\033[K", stderr);
}

static void run_slots(const Grading *grading, Queue *queue) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) give_up("cannot make a pipe: %s", strerror(errno));
    pid_t parent = getpid(), *slots = NULL;
    size_t count = 0;
    while (count < (size_t)grading->jobs && count < queue->count) {
        pid_t slot = fork();
        if (slot < 0) give_up("cannot start a process: %s", strerror(errno));
        if (slot == 0) serve(grading, queue, count, parent);
        APPEND(slots, count) = slot;
    }
    close(ends[1]);
    show_progress(queue, ends[0]);
    close(ends[0]);
    for (size_t i = 0; i < count; i++) process_wait(slots[i]);
    free(slots);
}

size_t judge_class(const Grading *grading, const Class *class) {
    Queue *queue =
        mmap(NULL, sizeof *queue, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    must(queue == MAP_FAILED ? NULL : queue);
    char *path = formatted("%s/queue", grading->work);
    queue->file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    fill(grading, class, queue);
    if (queue->count) {
        preflight(grading);
        run_slots(grading, queue);
    }
    size_t left = queue->count - queue->settled;
    close(queue->file);
    munmap(queue, sizeof *queue);
    free(path);
    return left;
}
