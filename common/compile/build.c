/* Runs the processes that turn a program into a module. For the simulator: the builder, then ld.
 * For a GPU: the builder, nvcc, then ld. ld alone will do, as the worker already has the libraries.
 */
#include "basics/files.h"
#include "basics/layout.h"
#include "basics/process.h"
#include "compile/linking.h"
#include "compile/request.h"
#include "compile/toolkit.h"
#include "config.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/statvfs.h>
#include <unistd.h>

enum { MOST_SECONDS = 60, ROOM_FOR_NVCC = 8 << 20, STATUS_OF_PTXAS = 255 };
#define MOST_COMPILER_MEMORY ((size_t)3 << 30)
#define LINK                                                                                       \
    "ld", "-shared", "-Bsymbolic", "--eh-frame-hdr", "-z", "relro", "-z", "noexecstack",           \
        "--wrap=atexit", "--defsym=__dso_handle=_DYNAMIC", "-o", PROGRAM_MODULE
#define DEVICE_LINK_OBJECT "device-link.o"

/* What nvcc compiles for. Relocatable code lets one file use another's device code. Lambdas
 * marked __device__ need an option that nearly doubles nvcc's time for a small file. */
typedef struct {
    int architecture;
    bool relocatable, extended_lambdas;
} Target;

static ProcessSpec tool(const Program *program, const char *const *argv) {
    static const char *const environment[] = {"LC_ALL=C", "TMPDIR=.",
                                              "CPATH=", "CPLUS_INCLUDE_PATH=", NULL};
    return (ProcessSpec){argv, .folder = program->folder, .scratch = program->folder,
                         .environment = environment, .memory_limit = MOST_COMPILER_MEMORY};
}

/* Explains a failure that the program's text plays no part in, or that took too long. */
static bool fail(const Program *program, int status, const char *said, json_t *outcome) {
    if (status == PROCESS_TOO_SLOW) {
        outcome_doubt(outcome);
        return program_reject(program, 1, "the compiler needs more than a minute for this file",
                              outcome);
    }
    if (status == PROCESS_NOT_STARTED)
        return outcome_block(outcome, OBSTACLE_TROUBLE, "%.500s", said);
    return outcome_block(outcome, OBSTACLE_TROUBLE, "the compiler failed (status %d): %.500s",
                         status, said);
}

/* Takes over `target`. */
static bool link_folder(const Program *program, const char *name, char *target, json_t *outcome) {
    char *path = formatted("%s/%s", program->folder, name), *real = realpath(target, NULL);
    bool done = real && symlink(real, path) == 0;
    if (!done)
        outcome_block(outcome, OBSTACLE_TROUBLE, "cannot link to %s: %s", target, strerror(errno));
    free(real);
    free(path);
    free(target);
    return done;
}

static bool lay_out(const Program *program, json_t *outcome) {
    if (!program->prototype &&
        !link_folder(program, PROGRAM_HERE, path_beside(program->path, "."), outcome))
        return false;
    bool done = true;
    char *folder = NULL;
    for (size_t i = 0; done && (folder = settings_folder(&program->settings, i)); i++) {
        char *name = formatted(PROGRAM_INCLUDE "%zu", i);
        done = link_folder(program, name, folder, outcome);
        free(name);
    }
    return done && link_folder(program, PROGRAM_SUPPORT, path_of_data("common/support"), outcome) &&
           request_write(program, outcome);
}

/* False if the answer holds a finding or an obstacle. */
static bool take_answer(json_t *answer, json_t *outcome) {
    size_t i = 0;
    json_t *finding = NULL;
    json_array_foreach(outcome_findings(answer), i, finding)
        outcome_add(outcome, json_incref(finding));
    json_object_update_missing(outcome, answer);
    return !outcome_has_error(answer) && !outcome_obstacle(answer, OBSTACLE_UNSUPPORTED) &&
           !outcome_obstacle(answer, OBSTACLE_TROUBLE);
}

static bool run_builder(const Program *program, const char *step, json_t *outcome) {
    char *builder = path_of_helper(BUILDER), *said = NULL;
    ProcessSpec spec = tool(program, ARGV(builder, step, program->folder));
    spec.folder = NULL; /* the user's names for headers start from here */
    int status = process_capture(spec, MOST_SECONDS, &said);
    const char *printed = strstr(said, "{\""); /* the loader may have warned of something first */
    json_t *answer =
        status == 0 && printed ? json_loads(printed, JSON_DISABLE_EOF_CHECK, NULL) : NULL;
    bool done = answer ? take_answer(answer, outcome) : fail(program, status, said, outcome);
    json_decref(answer);
    free(said);
    free(builder);
    return done;
}

/* Takes over `command`. */
static int run_words(const Program *program, Words *command, char **said) {
    int status = process_capture(tool(program, command->all), MOST_SECONDS, said);
    words_free(command);
    return status;
}

static Words nvcc_command(Target target) {
    Words command = {0};
    words_add_all(&command, ARGV(toolkit_nvcc(), NVCC_FLAGS));
    words_add(&command, "-gencode=arch=compute_%d,code=sm_%d", target.architecture,
              target.architecture);
    return command;
}

static int run_nvcc(const Program *program, Target target, const char *source, char **said) {
    static const char *const languages[] = {"cu", "c++", "c"};
    Words command = nvcc_command(target);
    words_add_all(&command, ARGV("-c", "-x", languages[program->language], "-I", PROGRAM_SUPPORT,
                                 "-I", PROGRAM_HERE, source, "-o", PROGRAM_OBJECT));
    program_add_folders(program, &command);
    if (program->settings.standard && program->language != LANGUAGE_C)
        words_add(&command, "%s", program->settings.standard);
    if (settings_relax_constexpr(&program->settings))
        words_add(&command, "--expt-relaxed-constexpr");
    if (program_uses_openmp(program)) words_add_all(&command, ARGV("-Xcompiler", "-fopenmp"));
    if (target.relocatable) words_add(&command, "-rdc=true");
    if (target.extended_lambdas) words_add(&command, "--extended-lambda");
    return run_words(program, &command, said);
}

static bool nvcc_compiles_empty_file(const Program *program, Target target, json_t *outcome) {
    char *said = NULL;
    bool works = program_write(program, "empty.cu", "", 0, outcome) &&
                 run_nvcc(program, target, "empty.cu", &said) == 0;
    free(said);
    return works;
}

/* nvcc's own files fill the folder, and a write that fails is reported at a line of the program. */
static bool has_room_for_nvcc(const Program *program, json_t *outcome) {
    struct statvfs disk;
    if (statvfs(program->folder, &disk) != 0 || !disk.f_blocks ||
        disk.f_bavail * disk.f_frsize >= ROOM_FOR_NVCC)
        return true;
    return outcome_block(outcome, OBSTACLE_TROUBLE, "nvcc cannot work in %s: %s", program->folder,
                         strerror(ENOSPC));
}

/* ptxas, nvcc's last stage, names no line. Its complaint, such as too much shared memory, is about
 * the program unless it has one about an empty file too. */
static void explain_nvcc(const Program *program, Target target, int status, const char *said,
                         json_t *outcome) {
    if (status != PROCESS_TOO_SLOW && status != PROCESS_NOT_STARTED &&
        !(has_room_for_nvcc(program, outcome) &&
          program_write(program, NVCC_OUTPUT, said, strlen(said), outcome) &&
          run_builder(program, STEP_AFTER_NVCC, outcome)))
        return;
    if (status == STATUS_OF_PTXAS && nvcc_compiles_empty_file(program, target, outcome)) {
        char *message = formatted("%.500s", said);
        program_reject(program, 1, message, outcome);
        free(message);
    } else {
        fail(program, status, said, outcome);
    }
}

/* The files count from 0, which is the program's first. */
static const Program *file_of(const Program *program, size_t number) {
    return number ? &program->others[number - 1] : program;
}

/* Turns on an option that nvcc's complaint asks for, and returns whether there was one. Only in
 * relocatable code can a kernel launch another. */
static bool extend_target(Target *target, const char *said) {
    if (!target->relocatable && strstr(said, "requires separate compilation mode"))
        target->relocatable = true;
    else if (!target->extended_lambdas && strcasestr(said, "lambda"))
        target->extended_lambdas = true;
    else
        return false;
    return true;
}

static bool compile_with_nvcc(const Program *program, Target *target, json_t *outcome) {
    int status = 0;
    for (size_t i = 0; !status && i <= program->other_count; i++) {
        char *said = NULL;
        status = run_nvcc(file_of(program, i), *target, PROGRAM_SOURCE, &said);
        if (status && extend_target(target, said)) {
            free(said);
            return compile_with_nvcc(program, target, outcome);
        }
        if (status) explain_nvcc(file_of(program, i), *target, status, said, outcome);
        free(said);
    }
    return status == 0;
}

/* Of an inline function that several objects have, ld keeps the first, so CUDA's come first. */
static Words objects_of(const Program *program) {
    Words objects = {0};
    for (Language language = LANGUAGE_CUDA; language <= LANGUAGE_C; language++) {
        if (program->language == language) words_add(&objects, PROGRAM_OBJECT);
        for (size_t i = 0; i < program->other_count; i++)
            if (program->others[i].language == language)
                words_add(&objects, "%s/" PROGRAM_OBJECT, basename(program->others[i].folder));
    }
    return objects;
}

static bool link_device_code(const Program *program, Target target, Words *objects) {
    Words command = nvcc_command(target);
    words_add_all(&command, ARGV("-dlink", "-o", DEVICE_LINK_OBJECT));
    words_add_all(&command, objects->all);
    char *said = NULL;
    bool done = run_words(program, &command, &said) == 0;
    if (done) {
        words_add(objects, "-L%slib64", toolkit_folder());
        words_add(objects, "-L%slib", toolkit_folder());
        words_add_all(objects, ARGV(DEVICE_LINK_OBJECT, "-lcudadevrt"));
    }
    free(said);
    return done;
}

/* Nothing says whether several files share their device code, so that is tried first. It fails
 * where each has a __constant__ of its own under one name. */
static bool compile_for_gpu(const Program *program, int architecture, Words *objects,
                            json_t *outcome) {
    size_t cuda_files = 0;
    for (size_t i = 0; i <= program->other_count; i++) {
        const Program *file = file_of(program, i);
        if (!lay_out(file, outcome) || !run_builder(file, STEP_BEFORE_NVCC, outcome)) return false;
        cuda_files += file->language == LANGUAGE_CUDA;
    }
    if (cuda_files > 1) {
        Target together = {architecture, .relocatable = true};
        if (!compile_with_nvcc(program, &together, outcome)) return false;
        if (link_device_code(program, together, objects)) return true;
    }
    Target apart = {architecture, .relocatable = false};
    if (!compile_with_nvcc(program, &apart, outcome)) return false;
    return !apart.relocatable || link_device_code(program, apart, objects) ||
           outcome_block(outcome, OBSTACLE_TROUBLE, "nvcc cannot link the program's device code");
}

bool program_compile(const Program *program, json_t *outcome) {
    return lay_out(program, outcome) && run_builder(program, STEP_SIMULATOR, outcome);
}

static int run_ld(const Program *program, const char *script, const char *const *inputs,
                  char **said) {
    Words command = {0};
    char *wrapped = path_of_data("common/compile/wrapped.options");
    words_add_all(&command, ARGV(LINK));
    words_add(&command, "@%s", wrapped);
    free(wrapped);
    if (script) words_add_all(&command, ARGV("-T", script));
    words_add_all(&command, inputs);
    return run_words(program, &command, said);
}

int program_link(const Program *program, const char *const *inputs, char **said) {
    char *script = path_of_data("common/compile/module.ld");
    int status = run_ld(program, script, inputs, said);
    free(script);
    return status;
}

static bool link_objects(const Program *program, int architecture, const Words *objects,
                         json_t *outcome) {
    char *said = NULL;
    int status = architecture ? run_ld(program, NULL, objects->all, &said)
                              : program_link(program, objects->all, &said);
    if (status && !linking_explain(program, said, outcome)) fail(program, status, said, outcome);
    free(said);
    return status == 0;
}

bool program_build(const Program *program, int architecture, json_t *outcome) {
    if (program->module)
        return program_write(program, PROGRAM_MODULE, program->module, program->module_size,
                             outcome);
    Words objects = objects_of(program);
    bool done = !architecture || compile_for_gpu(program, architecture, &objects, outcome);
    for (size_t i = 0; done && !architecture && i <= program->other_count; i++)
        done = program_compile(file_of(program, i), outcome);
    done = done && link_objects(program, architecture, &objects, outcome);
    words_free(&objects);
    return done;
}
