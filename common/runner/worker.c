#include "runner/worker.h"

#include "basics/layout.h"
#include "basics/process.h"
#include "compile/toolkit.h"
#include "runner/endless.h"
#include "runner/locate.h"
#include "runner/pace.h"
#include "runner/profile.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    LONGEST_EVENT = 1 << 23,
    MOST_FINDINGS = 10000, /* more than the checker ever sends for one command */
    NAP_MILLISECONDS = 5,
    SLOW_BUILD_SECONDS = 30, /* one that fails after this long may have run out of time */
    QUIET_SECONDS = 2,       /* before progress is shown */
    START_SECONDS = 120      /* for a driver to wake up */
};

/* One command, from when it is sent until it is over. */
typedef struct {
    Worker *worker;
    Watchdog watchdog;
    Pace pace;
    json_t *findings, *ending, *recording;
    int signal; /* that killed the worker, or 0 */
    bool showed_progress;
    bool timed;     /* the program measured a time in the simulator */
    bool no_launch; /* it has kernels, and ran none */
} Exchange;

static void send_more(Worker *worker) {
    const char *rest = worker->command + worker->command_sent;
    if (worker->process)
        worker->command_sent += ring_write(&worker->channel->commands, rest, strlen(rest));
}

/* Takes over `command`. */
static void send_command(Worker *worker, json_t *command) {
    free(worker->command);
    worker->command = must(json_dumps(command, JSON_COMPACT));
    worker->command_sent = 0;
    send_more(worker);
    json_decref(command);
}

/* NULL, with errno set, if the machine refuses. */
static Channel *map_channel(int file) {
    if (ftruncate(file, sizeof(Channel)) != 0) return NULL;
    Channel *channel = mmap(NULL, sizeof *channel, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    return channel == MAP_FAILED ? NULL : channel;
}

static bool mentions_blas(const Program *program) {
    bool found = strstr(program->text, "cublas");
    for (size_t i = 0; i < program->other_count; i++) found |= mentions_blas(&program->others[i]);
    return found;
}

void worker_start(Worker *worker, WorkerSpec spec) {
    int output[2] = {-1, -1}, channel = memfd_create("channel", MFD_CLOEXEC);
    *worker = (Worker){spec, .channel = map_channel(channel),
                       .arguments = memfd_create("arguments", MFD_CLOEXEC)};
    bool connected = worker->channel && worker->arguments >= 0 && pipe2(output, O_CLOEXEC) == 0;
    const Program *program = spec.program;
    char *path = path_of_helper(spec.backend == BACKEND_GPU ? "worker-gpu" : "worker-sim");
    ProcessSpec process = {
        (const char *[]){path, program->folder, NULL},
        {spec.input, spec.attached ? STDOUT_FILENO : output[1],
         spec.attached ? STDERR_FILENO : output[1], channel, worker->arguments},
        5,
        .folder = program->prototype ? program->folder : NULL,
        .scratch = program->folder,
        .environment =
            (const char *[]){"OPENBLAS_NUM_THREADS=1",
                             spec.backend == BACKEND_GPU ? toolkit_library_setting() : NULL, NULL},
        .keeps_terminal = spec.attached};
    pid_t started = connected ? process_start(&process) : -1;
    if (started > 0)
        worker->process = started;
    else
        worker->printed_size = (size_t)sprintf(worker->printed, "%s", strerror(errno));
    worker->output = output[0];
    fcntl(worker->output, F_SETFL, O_NONBLOCK);
    free(path);
    close(channel);
    close(output[1]);
    send_command(worker, json_pack("{ss sb sb}", "do", "prepare", "blas", mentions_blas(program),
                                   "replay", spec.replay));
}

static void kill_worker(Worker *worker) {
    if (!worker->process) return;
    kill(-worker->process, SIGKILL);
    kill(worker->process, SIGKILL);
    worker->process = 0;
}

void worker_stop(Worker *worker) {
    kill_worker(worker);
    if (worker->channel) munmap(worker->channel, sizeof *worker->channel);
    close(worker->output);
    close(worker->arguments);
    free(worker->command);
    free(worker->pending);
    json_decref(worker->profile);
    worker->profile = NULL;
    worker->output = worker->arguments = -1;
    worker->channel = NULL;
    worker->command = worker->pending = NULL;
}

static void note_progress(Exchange *exchange, json_t *event) {
    pace_note(&exchange->pace, event, exchange->watchdog.cpu);
    double elapsed = seconds_now() - exchange->watchdog.began;
    if (exchange->worker->spec.program->prototype || elapsed < QUIET_SECONDS ||
        !isatty(STDERR_FILENO))
        return;
    fprintf(stderr, "\033[Ksimulating: block %lld of %lld, %.0f s\r",
            json_integer_at(event, "block"), json_integer_at(event, "blocks"), elapsed);
    exchange->showed_progress = true;
}

static void handle(Exchange *exchange, json_t *event) {
    const char *name = json_text_at(event, "event");
    size_t i = 0;
    json_t *count = NULL;
    if (!strcmp(name, "finding")) {
        json_array_append(exchange->findings, event);
        if (json_array_size(exchange->findings) > MOST_FINDINGS) kill_worker(exchange->worker);
    } else if (!strcmp(name, "counts")) {
        json_array_foreach(json_object_get(event, "counts"), i, count)
            json_object_set(json_array_get(exchange->findings, i), "count", count);
    } else if (!strcmp(name, "recording")) {
        json_decref(exchange->recording);
        exchange->recording = json_incref(event);
    } else if (!strcmp(name, "cost")) {
        profile_add(&exchange->worker->profile, event);
    } else if (!strcmp(name, "timed")) {
        exchange->timed = true;
    } else if (!strcmp(name, "no_launch")) {
        exchange->no_launch = true;
    } else if (!strcmp(name, "progress")) {
        note_progress(exchange, event);
    } else if (word_in(name, strlen(name),
                       "ready unavailable returned exited stopped refusal trouble unloadable")) {
        exchange->ending = json_incref(event);
    } else {
        kill_worker(exchange->worker); /* a wild write has damaged what may have been an error */
    }
}

/* Handles those that have come, up to one that ends the command. */
static void handle_events(Exchange *exchange) {
    Worker *worker = exchange->worker;
    worker->pending = must(realloc(worker->pending, worker->pending_size + RING_BYTES));
    worker->pending_size +=
        ring_read(&worker->channel->events, worker->pending + worker->pending_size, RING_BYTES);
    size_t used = 0;
    while (worker->process && !exchange->ending) {
        const char *line = worker->pending + used;
        const char *end = memchr(line, '\n', worker->pending_size - used);
        if (!end) break;
        json_t *event = json_loadb(line, (size_t)(end - line), 0, NULL);
        handle(exchange, event);
        json_decref(event);
        used += (size_t)(end - line) + 1;
    }
    worker->pending_size -= used;
    memmove(worker->pending, worker->pending + used, worker->pending_size);
    if (worker->pending_size > LONGEST_EVENT) kill_worker(worker);
}

/* True if there was any. */
static bool read_output(Worker *worker) {
    char piece[1 << 16];
    ssize_t got = read(worker->output, piece, sizeof piece);
    size_t size = got > 0 ? (size_t)got : 0;
    size_t room =
        worker->printed_size < KEPT_OUTPUT_BYTES ? KEPT_OUTPUT_BYTES - worker->printed_size : 0;
    if (room) memcpy(worker->printed + worker->printed_size, piece, size < room ? size : room);
    worker->printed_size += size;
    return size > 0;
}

/* Until the last event has come, or the worker has gone. An event ends a nap at once. Output does
 * not, so while the program prints, it is the output that is waited for. */
static Exchange await(Worker *worker, Limits limits) {
    Exchange exchange = {worker, watchdog_start(worker->process, limits), .findings = json_array()};
    while (worker->process) {
        int status = 0;
        bool gone = waitpid(worker->process, &status, WNOHANG) > 0;
        handle_events(&exchange);
        bool printing = read_output(worker);
        if (gone) {
            if (worker->process) kill(-worker->process, SIGKILL);
            worker->process = 0;
            exchange.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
        }
        if (exchange.ending || !worker->process) break;
        send_more(worker);
        watchdog_check(&exchange.watchdog, worker->printed_size);
        if (printing)
            poll(&(struct pollfd){worker->output, POLLIN, 0}, 1, 1);
        else
            ring_wait_for_bytes(&worker->channel->events, NAP_MILLISECONDS);
    }
    if (exchange.showed_progress) fputs("\033[K", stderr);
    return exchange;
}

static void exchange_free(Exchange *exchange) {
    json_decref(exchange->findings);
    json_decref(exchange->ending);
    json_decref(exchange->recording);
    pace_free(&exchange->pace);
}

/* What to build for, or -1. */
static int await_architecture(Worker *worker, json_t *outcome) {
    Exchange exchange =
        await(worker, (Limits){.seconds = START_SECONDS, .idle_seconds = START_SECONDS});
    const json_t *architecture = json_object_get(exchange.ending, "architecture");
    int result = architecture ? (int)json_integer_value(architecture) : -1;
    int printed = (int)(worker->printed_size < 4000 ? worker->printed_size : 4000);
    if (!strcmp(json_text_at(exchange.ending, "event"), "trouble"))
        outcome_block(outcome, OBSTACLE_TROUBLE, "%s", json_text_at(exchange.ending, "reason"));
    else if (exchange.ending && !architecture)
        outcome_block(outcome, OBSTACLE_UNAVAILABLE, "%s%s%.*s",
                      json_text_at(exchange.ending, "reason"), printed ? "\n" : "", printed,
                      worker->printed);
    else if (!architecture)
        outcome_block(outcome, OBSTACLE_TROUBLE, "a worker did not start: %.*s", printed,
                      worker->printed);
    exchange_free(&exchange);
    return result;
}

bool worker_is_ready(Worker *worker, json_t *outcome) {
    return await_architecture(worker, outcome) >= 0;
}

static bool build(const Worker *worker, int architecture, json_t *outcome) {
    double began = seconds_now();
    bool built = program_build(worker->spec.program, architecture, outcome);
    if (!built && seconds_now() > began + SLOW_BUILD_SECONDS) outcome_doubt(outcome);
    return built;
}

bool worker_build(Worker *worker, json_t *outcome) {
    if (worker->spec.backend == BACKEND_SIM)
        return build(worker, 0, outcome) && worker_is_ready(worker, outcome);
    int architecture = await_architecture(worker, outcome);
    return architecture > 0 && build(worker, architecture, outcome);
}

static void add_raw(const Exchange *exchange, const char *kind, json_t *message) {
    json_array_append_new(exchange->findings,
                          json_pack("{ss so}", "kind", kind, "message", message));
}

/* A worker that heeds the signal to stop sends a timeout as its last finding, to say where it was.
 */
static void explain_breach(const Exchange *exchange, json_t *outcome) {
    const Watchdog *watchdog = &exchange->watchdog;
    json_t *last = json_array_get(exchange->findings, json_array_size(exchange->findings) - 1);
    char *message = watchdog_describe(watchdog);
    if (watchdog->breach == BREACH_MEMORY && !exchange->worker->spec.program->prototype) {
        outcome_block(outcome, OBSTACLE_UNSUPPORTED,
                      "programs that need more than %zu MB of this machine's memory",
                      watchdog->limits.memory >> 20);
    } else if (watchdog->breach == BREACH_MEMORY) {
        add_raw(exchange, "crash", json_string(message));
    } else {
        if (finding_is(last, "timeout"))
            json_object_set_new(last, "message", json_string(message));
        else
            add_raw(exchange, "timeout", json_string(message));
        outcome_doubt(outcome);
    }
    free(message);
}

static void explain_ending(const Exchange *exchange, json_t *outcome) {
    const char *name = json_text_at(exchange->ending, "event"),
               *reason = json_text_at(exchange->ending, "reason");
    const json_t *last =
        json_array_get(exchange->findings, json_array_size(exchange->findings) - 1);
    if (exchange->watchdog.breach) {
        explain_breach(exchange, outcome);
    } else if (!strcmp(name, "refusal")) {
        outcome_block(outcome, OBSTACLE_UNSUPPORTED, "%.300s", reason);
        locate_refusal(exchange->worker->spec.program, exchange->ending, outcome);
    } else if (!strcmp(name, "trouble")) {
        outcome_block(outcome, OBSTACLE_TROUBLE, "%.300s", reason);
    } else if (!strcmp(name, "unavailable")) {
        outcome_block(outcome, OBSTACLE_UNAVAILABLE, "%.300s", reason);
    } else if (!strcmp(name, "unloadable")) {
        add_raw(exchange, "compile", json_string(reason));
        json_object_set_new(outcome, "unloadable", json_true());
    } else if (exchange->signal == SIGPIPE && exchange->worker->spec.attached) {
        outcome_block(outcome, OBSTACLE_TROUBLE, "the program's output was closed");
    } else if (exchange->signal) {
        add_raw(exchange, "crash",
                json_sprintf("the program was killed: %s", strsignal(exchange->signal)));
        outcome_doubt(outcome);
    } else if (!exchange->ending || !last) {
        add_raw(exchange, "crash", json_string("the program ended abruptly"));
    } else if (finding_is(last, "timeout")) {
        outcome_doubt(outcome); /* the signal came from elsewhere, as from ulimit -t */
    }
}

/* Takes the timeout, which is the last finding, back from a program that was making progress. */
static void excuse_progress(const Exchange *exchange, json_t *outcome) {
    const Watchdog *watchdog = &exchange->watchdog;
    if (watchdog->breach != BREACH_TIME || !watchdog->limits.may_be_unfinished) return;
    const json_t *raw = json_array_get(exchange->findings, json_array_size(exchange->findings) - 1);
    bool host_advances = json_is_true(json_object_get(raw, "advancing"));
    json_t *findings = outcome_findings(outcome);
    size_t last = json_array_size(findings) - 1;
    if (endless_loop_explains(exchange->worker->spec.program, json_array_get(findings, last)) ||
        !pace_explain(&exchange->pace, watchdog->limits.seconds, host_advances, outcome))
        return;
    json_array_remove(findings, last);
    json_object_del(outcome, "doubtful");
}

json_t *worker_ask(Worker *worker, json_t *command, json_t *outcome) {
    bool records = json_object_get(command, "record");
    worker->printed_size = 0;
    json_decref(worker->profile);
    worker->profile = NULL;
    send_command(worker, command);
    Exchange exchange = await(worker, worker->spec.limits);
    const char *name = json_text_at(exchange.ending, "event");
    bool returned = !exchange.watchdog.breach && !strcmp(name, "returned");
    bool exited = !exchange.watchdog.breach && !strcmp(name, "exited");
    json_t *ending = returned || exited ? json_incref(exchange.ending) : NULL;
    if (!ending) explain_ending(&exchange, outcome);
    if (!returned) kill_worker(worker);
    if (exchange.timed) json_object_set_new(outcome, "simulated_times", json_true());
    if (exchange.no_launch) json_object_set_new(outcome, "no_launch", json_true());
    if (records && exchange.recording) {
        locate_recording(worker->spec.program, exchange.recording, exchange.findings);
        json_object_set(outcome, "recording", exchange.recording);
    }
    locate_findings(worker->spec.program, exchange.findings, outcome);
    if (worker->profile) profile_finish(worker->spec.program, worker->profile);
    excuse_progress(&exchange, outcome);
    exchange_free(&exchange);
    return ending;
}

bool worker_run_main(WorkerSpec spec, char *const *arguments, json_t *outcome) {
    Worker worker;
    worker_start(&worker, spec);
    bool built = worker_build(&worker, outcome);
    if (built) {
        json_t *argv = json_array();
        for (char *const *each = arguments; *each; each++)
            json_array_append_new(argv, json_text(*each, strlen(*each)));
        json_t *ending =
            worker_ask(&worker,
                       json_pack("{ss so sO* sb}", "do", "main", "arguments", argv, "record",
                                 spec.record, "profiles", spec.program->is_profiled),
                       outcome);
        json_object_update(outcome, worker.profile);
        if (ending) json_object_set(outcome, "exit_status", json_object_get(ending, "status"));
        json_decref(ending);
    }
    worker_stop(&worker);
    return built && !json_object_get(outcome, "unloadable");
}
