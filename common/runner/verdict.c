#include "runner/verdict.h"
#include "basics/files.h"
#include "basics/layout.h"
#include "compile/toolkit.h"

#include "basics/process.h"
#include "compile/program.h"
#include "runner/checklist.h"
#include "runner/trial.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LONGEST_ANSWER = 1 << 24 };

typedef struct {
    Backend backend;
    pid_t process;
    int answer;
} Judge;

bool verdict_is(const json_t *verdict, const char *status) {
    return !strcmp(json_text_at(verdict, "status"), status);
}

bool verdict_is_lasting(const json_t *verdict) {
    return !verdict_is(verdict, "unjudged") && !outcome_is_doubtful(verdict) &&
           !outcome_obstacle(verdict, OBSTACLE_TROUBLE) && !json_object_get(verdict, "fallback");
}

static bool write_all(int file, const char *bytes, size_t size) {
    return !size || write(file, bytes, size) == (ssize_t)size;
}

/* The request goes in on stdin, as a line of JSON and then the files. That keeps a private seed out
 * of the list of processes. */
static bool write_request(int input, const VerdictRequest *request, Backend backend) {
    json_t *others = (json_t *)request->others, *sizes = json_object(), *bytes = NULL;
    const char *name = NULL;
    json_object_foreach(others, name, bytes)
        json_object_set_new(sizes, name, json_integer((json_int_t)json_string_length(bytes)));
    json_t *header =
        json_pack("{ss so so ss sI si si ss* sb ss* ss* ss* sb sO*}", "lesson", request->lesson->id,
                  "path", json_text(request->path, strlen(request->path)), "sizes", sizes,
                  "backend", backend_name(backend), "seed", (json_int_t)request->seed, "seconds",
                  request->seconds, "megabytes", request->megabytes, "confiner", request->confiner,
                  "hidden", request->hidden, "tolerated", request->tolerated, "step", request->step,
                  "settled", request->settled, "only_list", !request->bytes, "show", request->show);
    bool written = json_dumpfd(header, input, JSON_COMPACT) == 0 && write_all(input, "\n", 1);
    json_decref(header);
    json_object_foreach(others, name, bytes) written =
        written && write_all(input, json_string_value(bytes), json_string_length(bytes));
    return written && write_all(input, request->bytes, request->size) &&
           lseek(input, 0, SEEK_SET) == 0;
}

static Judge start(const VerdictRequest *request, Backend backend) {
    int input = memfd_create("request", MFD_CLOEXEC), ends[2] = {-1, -1};
    bool ready = write_request(input, request, backend) && pipe2(ends, O_CLOEXEC) == 0;
    char *path = path_of_helper("judge");
    ProcessSpec spec = {
        (const char *[]){path, NULL}, {input, ends[1], ends[1]}, 3, .cleans_up = true};
    Judge judge = {backend, ready ? process_start(&spec) : -1, ends[0]};
    close(input);
    close(ends[1]);
    free(path);
    return judge;
}

/* A judge of the GPU may take a while to let go of the card, and is collected on a later call. */
static void dismiss(Judge *judge) {
    static pid_t *leaving;
    static size_t leaving_count;
    close(judge->answer);
    if (judge->process > 0 && judge->backend == BACKEND_SIM) {
        process_wait(judge->process);
    } else if (judge->process > 0) {
        kill(judge->process, SIGTERM);
        APPEND(leaving, leaving_count) = judge->process;
    }
    for (size_t i = leaving_count; i-- > 0;)
        if (waitpid(leaving[i], NULL, WNOHANG)) leaving[i] = leaving[--leaving_count];
}

static json_t *await_answer(Judge *judge) {
    char *answer = file_read_all(judge->answer, LONGEST_ANSWER, NULL);
    json_t *outcome = answer ? json_loads(answer, 0, NULL) : NULL;
    if (!outcome) {
        outcome = outcome_new(judge->backend);
        outcome_block(outcome, OBSTACLE_TROUBLE, "the tests did not finish: %.2000s",
                      answer ? answer : "");
    }
    free(answer);
    dismiss(judge);
    return outcome;
}

static json_t *ask_judge(const VerdictRequest *request, Backend backend) {
    Judge judge = start(request, backend);
    return await_answer(&judge);
}

static bool passes(const json_t *outcome) {
    return json_is_true(json_object_get(outcome, "passed"));
}

static bool fails_to_compile(const json_t *outcome) {
    return finding_is(outcome_first_error(outcome), "compile");
}

/* The judge has made its own trial, with a small file. This lesson may need more of the machine, so
 * its solution, if there is one, is the better control. */
static json_t *with_control(const VerdictRequest *request, Backend backend, json_t *outcome) {
    if (request->is_solution || !trial_is_called_for(outcome)) return outcome;
    VerdictRequest known_good = *request;
    char *path = lesson_solution(request->lesson);
    char *solution = file_read(path, MOST_SOURCE_BYTES, &known_good.size);
    json_t *others = lesson_read_solution_files(request->lesson);
    known_good.bytes = solution;
    known_good.others = others;
    if (solution) {
        json_t *control = ask_judge(&known_good, backend);
        /* A solution that only fails to run is no excuse for a file that does not compile. */
        if (!fails_to_compile(outcome) || fails_to_compile(control)) trial_excuse(outcome, control);
        json_decref(control);
    }
    json_decref(others);
    free(solution);
    free(path);
    return outcome;
}

/* A lock that all of this installation's graders see. Closing the descriptor releases it. */
static int lock_helper(const char *name, int operation) {
    char *path = path_of_helper(name);
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file >= 0) flock(file, operation);
    free(path);
    return file;
}

/* `operation` is LOCK_SH to share the GPU, or LOCK_EX to have it alone. The first lock is a
 * turnstile, at which one who waits to be alone holds up all who come later. */
static json_t *ask_gpu_in_turn(const VerdictRequest *request, int operation) {
    int turnstile = lock_helper("judge", LOCK_EX), gpu = lock_helper("worker-gpu", operation);
    close(turnstile);
    json_t *real = ask_judge(request, BACKEND_GPU);
    if (operation == LOCK_EX) real = with_control(request, BACKEND_GPU, real);
    close(gpu);
    return real;
}

/* Another student's file may have filled the card or kept it busy, so a failure counts only if it
 * happens again with the card to itself. A timed step has it from the start. */
static json_t *ask_shared_gpu(const VerdictRequest *request, const json_t *simulated) {
    if (!checklist_awaits_timing(simulated)) {
        json_t *real = ask_gpu_in_turn(request, LOCK_SH);
        if (passes(real) || fails_to_compile(real)) return real;
        json_decref(real);
    }
    return ask_gpu_in_turn(request, LOCK_EX);
}

static json_t *prefer(json_t *kept, json_t *dropped) {
    json_decref(dropped);
    return kept;
}

static json_t *combine(json_t *simulated, json_t *real, Backend asked) {
    const char *unavailable = outcome_obstacle(real, OBSTACLE_UNAVAILABLE);
    if (unavailable && asked == BACKEND_GPU) return prefer(real, simulated);
    if (unavailable) {
        outcome_set(simulated, "fallback", "%s", unavailable);
        return prefer(simulated, real);
    }
    json_object_set_new(simulated, "backend", json_string("gpu"));
    if (json_object_get(simulated, "ask_nvcc")) {
        if (fails_to_compile(real) || outcome_obstacle(real, OBSTACLE_TROUBLE))
            return prefer(simulated, real);
        const json_t *first = json_array_get(outcome_findings(simulated), 0);
        outcome_block(simulated, OBSTACLE_UNSUPPORTED,
                      "something that nvcc accepts (line %lld: %s)", json_integer_at(first, "line"),
                      json_text_at(first, "message"));
        json_array_clear(outcome_findings(simulated));
    }
    checklist_share_tolerated(simulated, real);
    if (passes(real) && !passes(simulated)) return prefer(simulated, real);
    checklist_withhold(simulated, real);
    return prefer(real, simulated);
}

/* The steps that the simulator has passed earn points, so the GPU must pass them too. */
static json_t *confirm_steps(const VerdictRequest *request, json_t *simulated) {
    VerdictRequest rest = *request;
    char *settled = checklist_settled(simulated);
    rest.settled = settled;
    json_t *real = ask_shared_gpu(&rest, simulated);
    free(settled);
    if (outcome_obstacle(real, OBSTACLE_UNAVAILABLE))
        return combine(simulated, real, request->backend);
    if (outcome_obstacle(real, OBSTACLE_TROUBLE) || fails_to_compile(real))
        return prefer(real, simulated);
    checklist_share_tolerated(simulated, real);
    return checklist_merge(simulated, real) ? prefer(real, simulated) : prefer(simulated, real);
}

static json_t *ask_judges(const VerdictRequest *request) {
    const char *obstacle = request->backend == BACKEND_SIM ? "" : toolkit_gpu_obstacle();
    if (obstacle && request->backend == BACKEND_GPU) {
        json_t *outcome = outcome_new(BACKEND_GPU);
        outcome_block(outcome, OBSTACLE_UNAVAILABLE, "%s", obstacle);
        return outcome;
    }
    if (request->without_simulator) return ask_judge(request, BACKEND_GPU);
    Judge simulator = start(request, BACKEND_SIM);
    Judge gpu = obstacle || request->spares_gpu ? (Judge){0} : start(request, BACKEND_GPU);
    json_t *simulated = with_control(request, BACKEND_SIM, await_answer(&simulator));
    if (obstacle) return simulated;
    bool is_clean = !outcome_has_error(simulated) && !checklist_has_hazard(simulated);
    if (is_clean || json_object_get(simulated, "ask_nvcc")) {
        json_t *real = request->spares_gpu ? ask_shared_gpu(request, simulated)
                                           : with_control(request, BACKEND_GPU, await_answer(&gpu));
        return combine(simulated, real, request->backend);
    }
    if (!request->spares_gpu) dismiss(&gpu);
    json_object_set_new(simulated, "backend", json_string("gpu"));
    if (request->spares_gpu && checklist_can_be_confirmed(simulated))
        return confirm_steps(request, simulated);
    checklist_block_timing(simulated);
    return simulated;
}

json_t *verdict_for(const VerdictRequest *request) {
    json_t *verdict = ask_judges(request);
    const char *status = outcome_has_error(verdict) ? "failed"
                         : passes(verdict)          ? "passed"
                                                    : "unjudged";
    if (!strcmp(status, "unjudged")) {
        if (outcome_obstacle(verdict, OBSTACLE_UNSUPPORTED))
            outcome_set(verdict, "reason", "the simulator does not support %s",
                        outcome_obstacle(verdict, OBSTACLE_UNSUPPORTED));
        if (outcome_obstacle(verdict, OBSTACLE_UNAVAILABLE))
            outcome_set(verdict, "reason", "the GPU cannot be used: %s",
                        outcome_obstacle(verdict, OBSTACLE_UNAVAILABLE));
        const char *trouble = outcome_obstacle(verdict, OBSTACLE_TROUBLE);
        outcome_set(verdict, "reason", "%s", trouble ? trouble : "");
    }
    json_object_del(verdict, "passed");
    json_object_del(verdict, "ask_nvcc");
    json_object_del(verdict, "unloadable");
    json_object_update_new(verdict, json_pack("{ss so ss}", "id", request->lesson->id, "file",
                                              json_text(request->path, strlen(request->path)),
                                              "status", status));
    return verdict;
}

json_t *verdict_steps(Lesson *lesson, char **problem) {
    json_t *outcome = ask_judge(&(VerdictRequest){lesson, "", .hidden = true}, BACKEND_SIM);
    const char *trouble = outcome_obstacle(outcome, OBSTACLE_TROUBLE);
    json_t *steps = trouble ? NULL : json_array();
    if (trouble) *problem = formatted("%s", trouble);
    json_array_extend(steps, json_object_get(outcome, "steps"));
    for (size_t i = 0; i < json_array_size(steps); i++)
        json_object_del(json_array_get(steps, i), "status");
    json_decref(outcome);
    return steps;
}
