#include "cli/job.h"
#include "compile/toolkit.h"

#include "basics/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define GAP "\n\n... (the middle is left out) ...\n\n"

enum { PIECE = 1 << 16, KEPT_AT_EACH_END = 1 << 15, MOST_ON_A_GPU = 4 };

/* Asked only once, as /proc/self/exe leads nowhere after an update has replaced the program. */
static const char *own_program(void) {
    static char *path;
    if (!path) path = must(realpath("/proc/self/exe", NULL));
    return path;
}

static Job start(const Options *options, const char *command, const char *word) {
    bool checking = !strcmp(command, "check");
    int ends[2] = {-1, -1};
    const char *argv[12] = {own_program(), command, checking ? "--json=/dev/fd/3" : "--timeout=20",
                            "--course", course_folder()};
    size_t count = 5;
    if (strcmp(command, "view") != 0) {
        argv[count++] = "--backend";
        argv[count++] = backend_name(options->backend);
    }
    if (options->workspace) {
        argv[count++] = "--workspace";
        argv[count++] = options->workspace;
    }
    if (options->hidden) argv[count++] = "--hidden";
    argv[count] = word;
    pid_t process =
        pipe2(ends, O_CLOEXEC)
            ? -1
            : process_start(&(ProcessSpec){
                  argv, {-1, checking ? -1 : ends[1], ends[1], ends[1]}, 4, .cleans_up = true});
    if (process < 0) cli_fail("cannot start a process: %s", strerror(errno));
    close(ends[1]);
    return (Job){process, ends[0], .is_check = checking};
}

Job job_check(const Options *options, const char *word) {
    return start(options, "check", word);
}

Job job_run(const Options *options, const char *word) {
    return start(options, "run", word);
}

Job job_view(const Options *options, const char *word) {
    return start(options, "view", word);
}

/* A program's findings come after all that it prints. */
static void drop_middle(Job *job) {
    size_t start = KEPT_AT_EACH_END + strlen(GAP);
    if (job->size <= start + KEPT_AT_EACH_END) return;
    memcpy(job->text + KEPT_AT_EACH_END, GAP, start - KEPT_AT_EACH_END);
    memmove(job->text + start, job->text + job->size - KEPT_AT_EACH_END, KEPT_AT_EACH_END);
    job->size = start + KEPT_AT_EACH_END;
}

bool job_advance(Job *job) {
    job->text = must(realloc(job->text, job->size + PIECE + 1));
    ssize_t got = TEMP_FAILURE_RETRY(read(job->answer, job->text + job->size, PIECE));
    for (ssize_t i = 0; i < got; i++, job->size++)
        if (!job->text[job->size]) job->text[job->size] = '?';
    if (!job->is_check) drop_middle(job);
    job->text[job->size] = 0;
    return got <= 0;
}

json_t *job_verdict(const Job *job) {
    json_t *report = json_loads(job->text, 0, NULL);
    json_t *verdict = json_incref(json_array_get(json_object_get(report, "lessons"), 0));
    json_decref(report);
    return verdict;
}

const char *job_complaint(const Job *job) {
    if (!job->size) return "the check ended without a verdict. Start clinic again";
    return job->text + (starts_with(job->text, "clinic: ") ? strlen("clinic: ") : 0);
}

void job_cancel(Job *job) {
    if (!job->process) return;
    close(job->answer);
    kill(job->process, SIGTERM);
    process_wait(job->process);
    free(job->text);
    *job = (Job){0};
}

void jobs_check_all(const Options *options, char *const *words, size_t count,
                    void (*receive)(json_t *verdict, void *data), void *data) {
    size_t width = (size_t)core_count();
    if (options->backend != BACKEND_SIM && !toolkit_gpu_obstacle() && width > MOST_ON_A_GPU)
        width = MOST_ON_A_GPU;
    Job *jobs = must(calloc(count + 1, sizeof *jobs));
    for (size_t done = 0, started = 0; done < count; done++) {
        for (; started < count && started <= done + width; started++)
            jobs[started] = job_check(options, words[started]);
        while (!job_advance(&jobs[done])) continue;
        json_t *verdict = job_verdict(&jobs[done]);
        const char *complaint = job_complaint(&jobs[done]);
        if (!verdict) cli_fail("%.*s", (int)strcspn(complaint, "\n"), complaint);
        job_cancel(&jobs[done]);
        receive(verdict, data);
    }
    free(jobs);
}
