#include "runner/judge/suite.h"

#include "basics/files.h"
#include "basics/layout.h"
#include "basics/process.h"
#include "compile/compiler.h"
#include "compile/program.h"
#include "config.h"

#include <ctype.h>
#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <unistd.h>
#include <unwind.h>

#define RULE_TARGET "suite"
#define NO_FILE "/dev/null"
#define NOT_THE_STUDENTS "This is an error in the lesson, not in the file that was checked."

enum {
    COMPILE_SECONDS = 120,
    COMPUTE_SECONDS = 60,
    MOST_COMPILED_BYTES = 1 << 26,
    STACK_BYTES = 1 << 18
};

typedef struct {
    char *bytes; /* a shared object; in the cache, followed by the digest of what it was made of */
    size_t size;
} Compiled;

static struct {
    char *folder, *object;
    int answer;
} loaded = {.answer = -1};

static uint64_t digest_of_inputs(const Lesson *lesson, bool with_hidden) {
    struct stat program = {0};
    stat("/proc/self/exe", &program);
    uint64_t parts[] = {(uint64_t)program.st_mtim.tv_sec, (uint64_t)program.st_mtim.tv_nsec,
                        (uint64_t)program.st_size};
    json_t *files = lesson_suite_files(lesson, with_hidden);
    for (size_t i = 0; i < json_array_size(files); i++) {
        size_t size = 0;
        char *text = file_read(json_string_value(json_array_get(files, i)), SIZE_MAX - 1, &size);
        parts[0] = digest_of(parts, sizeof parts);
        parts[1] = text ? digest_of(text, size) : 0;
        free(text);
    }
    json_decref(files);
    return digest_of(parts, sizeof parts);
}

/* Each copy of the product has one entry for a lesson, so edits do not make the cache grow. */
static char *cache_entry(const Lesson *lesson, bool with_hidden) {
    const char *product = course_stock_folder();
    char *name = formatted("suites/%s%s-%016jx", lesson->id, with_hidden ? "-hidden" : "",
                           (uintmax_t)digest_of(product, strlen(product)));
    char *path = path_of_cache(name);
    free(name);
    return path;
}

static Compiled read_cached(const char *entry, uint64_t inputs) {
    Compiled cached = {0};
    cached.bytes = file_read(entry, MOST_COMPILED_BYTES, &cached.size);
    if (cached.bytes && cached.size > sizeof inputs &&
        !memcmp(cached.bytes + cached.size - sizeof inputs, &inputs, sizeof inputs))
        return cached;
    free(cached.bytes);
    return (Compiled){0};
}

/* Where there can be no cache, every verdict compiles the suite. */
static void write_cached(const char *entry, Compiled *compiled, uint64_t inputs) {
    compiled->bytes = must(realloc(compiled->bytes, compiled->size + sizeof inputs));
    memcpy(compiled->bytes + compiled->size, &inputs, sizeof inputs);
    mode_t usual = umask(S_IRWXG | S_IRWXO);
    folder_make_parents(entry);
    file_write(entry, compiled->bytes, compiled->size + sizeof inputs);
    umask(usual);
}

/* A new string: the next path in a rule for make, in which a backslash shields a space or a #, and
 * a dollar sign is doubled. NULL at its end. */
static char *next_path(const char **rule) {
    const char *at = *rule;
    while (*at && (isspace((unsigned char)*at) || starts_with(at, "\\\n"))) at++;
    if (!*at) return NULL;
    char *path = must(calloc(strlen(at) + 1, 1)), *end = path;
    for (; *at && !isspace((unsigned char)*at); *end++ = *at++)
        if (starts_with(at, "\\ ") || starts_with(at, "\\#") || starts_with(at, "$$")) at++;
    *rule = at;
    return path;
}

static bool is_same_file(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

/* Caches, stored verdicts and handouts know of no other files than lesson_suite_files names. */
static bool includes_own_files_only(const Lesson *lesson, bool with_hidden, const char *rule_path,
                                    json_t *outcome) {
    char *text = file_read(rule_path, MOST_COMPILED_BYTES, NULL), *common = path_of_data("common/");
    const char *rule = text ? text + strlen(RULE_TARGET ":") : "";
    json_t *files = lesson_suite_files(lesson, with_hidden);
    bool known = true;
    for (char *path; known && (path = next_path(&rule)); free(path)) {
        known = starts_with(path, common) || !strcmp(path, NO_FILE);
        for (size_t i = 0; i < json_array_size(files); i++)
            known |= is_same_file(path, json_string_value(json_array_get(files, i)));
        if (!known)
            outcome_block(outcome, OBSTACLE_TROUBLE,
                          "%s" SUITE_FILE
                          " includes %s, but a suite's own headers must be .h files in its "
                          "folder or in tests/lessons/",
                          loaded.folder, path);
    }
    json_decref(files);
    free(common);
    free(text);
    return known;
}

/* The hidden steps are compiled as if they stood at the end of the suite. */
static Compiled compile(const Lesson *lesson, bool with_hidden, const char *scratch,
                        json_t *outcome) {
    const Compiler *compiler = compiler_for_simulator();
    if (!compiler) {
        outcome_block(outcome, OBSTACLE_TROUBLE, "a lesson's suite needs g++ %d or later on PATH",
                      SIM_OLDEST_COMPILER);
        return (Compiled){0};
    }
    char *suite = lesson_test(lesson, SUITE_FILE), *hidden = lesson_test(lesson, HIDDEN_FILE);
    char *common = path_of_data("common"), *check = path_of_helper("include"), *said = NULL;
    char *object = formatted("%s/suite.so", scratch), *temporary = formatted("TMPDIR=%s", scratch);
    char *rule = formatted("%s/suite.d", scratch);
    /* clang-format off */
    const char *argv[] = {
        compiler->program, "-x", "c", "-std=c11", "-D_GNU_SOURCE", "-Og", "-g1", "-gdwarf-4",
        "-fPIC", "-pipe", "-fsigned-char", "-ftrack-macro-expansion=0",
        "-Werror=implicit-function-declaration", "-Werror=incompatible-pointer-types",
        "-Werror=int-conversion", "-Werror=format", "-Werror=return-type", "-fmax-errors=3",
        "-MMD", "-MT", RULE_TARGET, "-MF", rule,
        "-I", common, "-isystem", check, "-shared", "-nostdlib", "-o", object,
        "-include", suite, with_hidden ? hidden : NO_FILE, "-lm", "-lc", "-lgcc", NULL};
    /* clang-format on */
    /* CPATH, as a cluster's modules set it, would come before the judge's own check.h. */
    const char *environment[] = {temporary, "LC_ALL=C", "CPATH=", NULL};
    Compiled compiled = {0};
    int status =
        process_capture((ProcessSpec){argv, .environment = environment}, COMPILE_SECONDS, &said);
    const char *complaint = strstr(said, lesson->root);
    if (status && complaint)
        outcome_block(outcome, OBSTACLE_TROUBLE, "the suite does not compile. %s\n%.3000s",
                      NOT_THE_STUDENTS, complaint);
    else if (!status && includes_own_files_only(lesson, with_hidden, rule, outcome))
        compiled.bytes = file_read(object, MOST_COMPILED_BYTES, &compiled.size);
    if (!compiled.bytes)
        outcome_block(outcome, OBSTACLE_TROUBLE, "cannot compile the suite: %.3000s", said);
    unlink(rule);
    unlink(object);
    char *strings[] = {suite, hidden, common, check, said, object, rule, temporary};
    for (size_t i = 0; i < COUNT_OF(strings); i++) free(strings[i]);
    return compiled;
}

/* From a file in memory, which no child but addr2line inherits. */
static bool load(Compiled compiled, json_t *outcome) {
    int file = memfd_create("suite", 0);
    for (size_t done = 0; done < compiled.size;) {
        ssize_t written = write(file, compiled.bytes + done, compiled.size - done);
        if (written <= 0)
            return outcome_block(outcome, OBSTACLE_TROUBLE, "cannot load the suite: %s",
                                 strerror(errno));
        done += (size_t)written;
    }
    loaded.object = formatted("/proc/self/fd/%d", file);
    return dlopen(loaded.object, RTLD_NOW) ||
           outcome_block(outcome, OBSTACLE_TROUBLE, "cannot load %s" SUITE_FILE ": %s",
                         loaded.folder, dlerror());
}

static int is_misnamed(const struct dirent *entry) {
    return !strcasecmp(entry->d_name, HIDDEN_FILE);
}

/* A suite need not have any, so a file in another letter case would be passed over in silence. */
static bool lacks_hidden_steps(json_t *outcome) {
    struct dirent **entries = NULL;
    int count = scandir(loaded.folder, &entries, is_misnamed, alphasort);
    for (int i = 0; i < count; i++) {
        outcome_block(outcome, OBSTACLE_TROUBLE, "%s%s must be named " HIDDEN_FILE, loaded.folder,
                      entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
    return count <= 0;
}

bool suite_load(const Lesson *lesson, bool with_hidden, const char *scratch, json_t *outcome) {
    loaded.folder = lesson_test(lesson, "");
    if (with_hidden && !lesson_has_hidden_steps(lesson)) {
        if (!lacks_hidden_steps(outcome)) return false;
        with_hidden = false;
    }
    char *entry = cache_entry(lesson, with_hidden);
    uint64_t inputs = digest_of_inputs(lesson, with_hidden);
    Compiled compiled = read_cached(entry, inputs);
    if (!compiled.bytes) {
        compiled = compile(lesson, with_hidden, scratch, outcome);
        if (compiled.bytes && inputs == digest_of_inputs(lesson, with_hidden))
            write_cached(entry, &compiled, inputs);
    }
    bool ready = compiled.bytes && load(compiled, outcome);
    free(compiled.bytes);
    free(entry);
    return ready;
}

/* Stops at the innermost frame that is the suite's, and gives its address in the object. */
static _Unwind_Reason_Code find_suite(struct _Unwind_Context *context, void *address) {
    int is_exact = 0;
    uintptr_t place = _Unwind_GetIPInfo(context, &is_exact);
    Dl_info frame = {0};
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    if (!dladdr((void *)place, &frame) || strcmp(frame.dli_fname, loaded.object) != 0)
        return _URC_NO_REASON;
    *(uintptr_t *)address = place - (uintptr_t)frame.dli_fbase - (is_exact ? 0 : 1);
    return _URC_END_OF_STACK;
}

/* The heap may be damaged, so the process becomes addr2line, which finishes the sentence. */
void suite_blame(const char *deed) {
    uintptr_t address = 0;
    _Unwind_Backtrace(find_suite, &address);
    char sentence[2 * PATH_MAX], number[32];
    snprintf(sentence, sizeof sentence, "the suite %s. %s\nIt was at %s%s", deed, NOT_THE_STUDENTS,
             loaded.folder, address ? "" : SUITE_FILE);
    snprintf(number, sizeof number, "%jx", (uintmax_t)address);
    dup2(loaded.answer, STDOUT_FILENO);
    if (write(STDOUT_FILENO, sentence, strlen(sentence)) > 0 && address)
        execlp("addr2line", "addr2line", "--basenames", "-e", loaded.object, number, NULL);
    _exit(EXIT_FAILURE);
}

static void on_signal(int number) {
    suite_blame(number == SIGVTALRM ? "computes for too long" : "crashed");
}

static void on_exit_call(void) {
    if (loaded.answer >= 0) suite_blame("called exit");
}

static void install_handlers(void) {
    static const int signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP, SIGVTALRM};
    static char stack[STACK_BYTES];
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    struct sigaction action = {.sa_handler = on_signal,
                               .sa_flags = (int)(SA_ONSTACK | SA_RESETHAND)};
    for (size_t i = 0; i < COUNT_OF(signals); i++) sigaction(signals[i], &action, NULL);
    atexit(on_exit_call);
}

void suite_watch(int answer) {
    if (answer >= 0 && loaded.answer < 0) install_handlers();
    loaded.answer = answer;
    struct itimerval limit = {.it_value.tv_sec = answer >= 0 ? COMPUTE_SECONDS : 0};
    setitimer(ITIMER_VIRTUAL, &limit, NULL);
}
