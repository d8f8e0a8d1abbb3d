/* With a GPU the program runs there first, with the real input and output. The simulator then
 * replays it in silence, on a recording of the input. */
#include "runner/run.h"

#include "basics/files.h"
#include "basics/process.h"
#include "compile/toolkit.h"
#include "runner/profile.h"
#include "runner/trial.h"
#include "runner/worker.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static Limits limits_for(const RunRequest *request) {
    size_t memory = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)getpagesize();
    return (Limits){request->seconds, isatty(STDIN_FILENO) ? 0 : request->seconds, memory / 4 * 3,
                    .may_be_unfinished = true};
}

typedef struct {
    json_t *outcome;
    bool started; /* the program was built and loaded */
} Run;

static Run run_on(const RunRequest *request, const char *scratch, WorkerSpec spec) {
    Run run = {outcome_new(spec.backend), false};
    char *folder = formatted("%s/%s", scratch, backend_name(spec.backend));
    mkdir(folder, S_IRWXU);
    Program program = request->program;
    program.folder = folder;
    size_t count = program.module ? 0 : program.other_count; /* of those still to be compiled */
    Program *others = must(calloc(count + 1, sizeof *others));
    for (size_t i = 0; i < count; i++) {
        others[i] = program.others[i];
        others[i].is_profiled = program.is_profiled;
        others[i].folder = formatted("%s/%zu", folder, i + 1);
        mkdir(others[i].folder, S_IRWXU);
    }
    if (count) program.others = others;
    spec.program = &program;
    spec.limits = limits_for(request);
    run.started = worker_run_main(spec, request->arguments, run.outcome);
    trial_review(run.outcome, spec.backend, scratch);
    for (size_t i = 0; i < count; i++) free((char *)others[i].folder);
    free(others);
    free(folder);
    return run;
}

static json_t *simulate(const RunRequest *request, const char *scratch, int input) {
    WorkerSpec spec = {
        .backend = BACKEND_SIM, .input = input, .attached = true, .record = request->record};
    return run_on(request, scratch, spec).outcome;
}

/* Returns a descriptor that gives what stdin does, which also goes to the file. */
static int record_input(const char *path, pid_t *recorder) {
    int ends[2] = {-1, -1};
    if (pipe2(ends, O_CLOEXEC) == 0)
        *recorder = process_start(&(ProcessSpec){(const char *[]){"tee", "-p", path, NULL},
                                                 {STDIN_FILENO, ends[1], -1},
                                                 3,
                                                 .keeps_terminal = true});
    close(ends[1]);
    return ends[0];
}

/* What nvcc builds, and the card finishes, is not wrong just for being too much for the simulator.
 */
static void forgive_simulator_limits(Run replay, const json_t *real) {
    json_t *findings = outcome_findings(replay.outcome);
    const json_t *last = json_array_get(findings, json_array_size(findings) - 1);
    const char *unfinished = outcome_obstacle(replay.outcome, OBSTACLE_UNFINISHED);
    bool too_slow =
        finding_is(last, "timeout") && !json_object_get(last, "endless") &&
        (json_object_get(real, "exit_status") || outcome_obstacle(real, OBSTACLE_UNFINISHED));
    if (unfinished)
        outcome_block(replay.outcome, OBSTACLE_UNSUPPORTED, "the speed (%s)", unfinished);
    else if (last && (too_slow || !replay.started))
        outcome_block(replay.outcome, OBSTACLE_UNSUPPORTED, "%s (line %lld: %s)",
                      too_slow ? "the speed" : "something that nvcc accepts",
                      json_integer_at(last, "line"), json_text_at(last, "message"));
    if (too_slow) json_array_remove(findings, json_array_size(findings) - 1);
    if (!replay.started) json_array_clear(findings);
}

/* Adds what the simulator finds to the GPU's outcome. */
static void replay_in_simulator(const RunRequest *request, const char *scratch, int input,
                                json_t *real) {
    WorkerSpec spec = {.backend = BACKEND_SIM, .input = input, .replay = true};
    Run replay = run_on(request, scratch, spec);
    forgive_simulator_limits(replay, real);
    outcome_merge(replay.outcome, real);
    json_object_set(real, "findings", outcome_findings(replay.outcome));
    const char *lack = outcome_obstacle(replay.outcome, OBSTACLE_UNSUPPORTED);
    const char *trouble = outcome_obstacle(replay.outcome, OBSTACLE_TROUBLE);
    if (json_object_get(replay.outcome, "no_launch"))
        json_object_set_new(real, "no_launch", json_true());
    if (lack) outcome_set(real, "simulator_lacks", "%s", lack);
    if (trouble) outcome_block(real, OBSTACLE_TROUBLE, "%s", trouble);
    json_decref(replay.outcome);
}

/* Closes the recorder's pipe, and returns the recording in its place. */
static int rewind_input(const char *path, pid_t recorder, int input) {
    if (recorder > 0) kill(recorder, SIGKILL);
    close(input);
    return open(path, O_RDONLY | O_CLOEXEC);
}

static json_t *run_on_both(const RunRequest *request, const char *scratch) {
    char *recording = formatted("%s/input", scratch);
    pid_t recorder = -1;
    int input = record_input(recording, &recorder);
    Run real = run_on(request, scratch,
                      (WorkerSpec){.backend = BACKEND_GPU, .input = input, .attached = true});
    const char *unavailable = outcome_obstacle(real.outcome, OBSTACLE_UNAVAILABLE);
    json_t *outcome = real.outcome;
    if (unavailable && request->backend == BACKEND_AUTO) {
        if (real.started) input = rewind_input(recording, recorder, input);
        outcome = simulate(request, scratch, input);
        outcome_set(outcome, "fallback", "%s", unavailable);
        json_decref(real.outcome);
    } else if (real.started && !unavailable) {
        input = rewind_input(recording, recorder, input);
        replay_in_simulator(request, scratch, input, outcome);
    }
    close(input);
    free(recording);
    return outcome;
}

/* Timing repeats each kernel, so here it is the GPU that runs in silence. */
static json_t *count_and_time(const RunRequest *request, const char *scratch) {
    char *recording = formatted("%s/input", scratch);
    pid_t recorder = -1;
    int input = record_input(recording, &recorder);
    json_t *outcome = simulate(request, scratch, input);
    input = rewind_input(recording, recorder, input);
    if (json_array_size(json_object_get(outcome, "launches")) && !outcome_has_error(outcome)) {
        WorkerSpec spec = {.backend = BACKEND_GPU, .input = input, .replay = true};
        json_t *timed = run_on(request, scratch, spec).outcome;
        const char *unavailable = outcome_obstacle(timed, OBSTACLE_UNAVAILABLE);
        if (unavailable && request->backend == BACKEND_GPU)
            outcome_block(outcome, OBSTACLE_UNAVAILABLE, "%s", unavailable);
        else if (unavailable)
            outcome_set(outcome, "fallback", "%s", unavailable);
        else if (!json_object_get(timed, "launches"))
            outcome_set(outcome, "fallback", "the program did not run there; clinic run says why");
        else
            json_object_set(outcome, "backend", json_object_get(timed, "backend"));
        profile_add_times(outcome, timed);
        json_decref(timed);
    }
    close(input);
    free(recording);
    return outcome;
}

json_t *run_program(const RunRequest *request) {
    const char *scratch = process_take_charge();
    json_t *outcome = NULL;
    if (!scratch) {
        outcome = outcome_new(request->backend);
        outcome_block(outcome, OBSTACLE_TROUBLE, "cannot make a temporary folder in %s: %s",
                      folder_for_scratch(), strerror(errno));
    } else if (request->backend != BACKEND_SIM && !toolkit_gpu_obstacle()) {
        outcome = request->program.is_profiled ? count_and_time(request, scratch)
                                               : run_on_both(request, scratch);
    } else if (request->backend == BACKEND_GPU) {
        outcome = outcome_new(BACKEND_GPU);
        outcome_block(outcome, OBSTACLE_UNAVAILABLE, "%s", toolkit_gpu_obstacle());
    } else {
        outcome = simulate(request, scratch, STDIN_FILENO);
    }
    json_object_del(outcome, "unloadable");
    json_object_del(outcome, "ask_nvcc");
    json_object_del(outcome, "headers");
    return outcome;
}
