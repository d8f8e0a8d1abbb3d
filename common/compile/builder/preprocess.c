#include "compile/builder/preprocess.h"

#include "basics/files.h"
#include "basics/layout.h"
#include "compile/builder/characters.h"
#include "compile/builder/features.h"
#include "compile/builder/input.h"
#include "compile/builder/line_directives.h"
#include "compile/builder/tool.h"
#include "compile/request.h"
#include "compile/toolkit.h"

#include <stdlib.h>
#include <string.h>

#define FOR_HOST "-U__CUDA_ARCH__"
#define FOR_DEVICE "-D__CUDA_ARCH__=900"
#define FIRST_LINE_OF_FILE "\n# 1 \""

#define EMPTY_HEADERS "empty"

enum { MOST_EMPTY_HEADERS = 24 };

/* Options that lead to an installed toolkit, once sim/include/curand.h has failed for lack of it.
 */
static char *toolkit_headers, *toolkit_macro;

static bool find_toolkit(const ToolResult *result) {
    if (toolkit_headers || !result->status || !strstr(result->errors, "curand.h: No such file") ||
        !toolkit_folder())
        return false;
    toolkit_headers = formatted("-idirafter%sinclude", toolkit_folder());
    toolkit_macro = formatted("-DCLINIC_TOOLKIT=\"%s\"", toolkit_folder());
    return true;
}

Words compiler_command(const Program *program) {
    const Compiler *compiler = compiler_for_simulator();
    Words command = {0};
    words_add_all(&command, ARGV(compiler->program, SIM_FLAGS, compiler->fill_flag));
    if (program->settings.standard) words_add(&command, "%s", program->settings.standard);
    if (program_uses_openmp(program)) words_add(&command, "-fopenmp");
    return command;
}

static ToolResult run_preprocessor(const Program *program, const Preprocessed *texts,
                                   const char *side) {
    char *include = path_of_data("common/sim/include"), *common = path_of_data("common");
    char *prelude = path_of_helper("prelude/prelude.h");
    Words command = compiler_command(program);
    words_add_all(&command, ARGV("-E", "-fpch-preprocess", "-ftrack-macro-expansion=0",
                                 "-fno-diagnostics-show-caret", "-fmax-errors=10", "-w", side,
                                 "-isystem", include, "-idirafter", common, "-I", PROGRAM_SUPPORT,
                                 "-iquote", PROGRAM_HERE));
    program_add_folders(program, &command);
    words_add_all(&command, ARGV(toolkit_headers, toolkit_macro));
    if (texts->mentions_halves) words_add(&command, "-DCLINIC_MENTIONS_HALVES");
    if (texts->refusal) words_add_all(&command, ARGV("-isystem", EMPTY_HEADERS));
    if (program->language == LANGUAGE_CUDA)
        words_add_all(&command, ARGV("-include", prelude));
    else
        words_add(&command, "-DCLINIC_HOST_FILE");
    if (program->language == LANGUAGE_CXX && texts->uses_cuda)
        words_add_all(&command, ARGV("-include", "cuda_runtime.h"));
    words_add_all(&command,
                  ARGV("-x", program->language == LANGUAGE_C ? "c" : "c++", PROGRAM_SOURCE));
    ToolResult result = tool_run(program, command.all, NULL);
    words_free(&command);
    free(include);
    free(common);
    free(prelude);
    if (!find_toolkit(&result)) return result;
    tool_result_free(&result);
    return run_preprocessor(program, texts, side);
}

static bool refuse_line_directive(const Program *program, const char *file, int line,
                                  json_t *outcome) {
    outcome_add(
        outcome,
        program_finding(program, "compile", file, line,
                        "a lesson's file may not use #line, which could switch the checks off"));
    return false;
}

/* The line of the directive that a probe has met, or 0. */
static int probed_line(const ToolResult *result) {
    const char *directive = strstr(result->errors, LINE_PROBE_WORD);
    return directive ? (int)strtol(directive + strlen(LINE_PROBE_WORD), NULL, 10) : 0;
}

/* `text` is the program's own, or a probe for its line directives. NULL if the outcome says why. */
static char *preprocess_text(const Program *program, const Preprocessed *texts, const char *text,
                             const char *side, json_t *outcome) {
    if (!input_write(program, text, "", outcome)) return NULL;
    ToolResult result = run_preprocessor(program, texts, side);
    int line = text != program->text ? probed_line(&result) : 0;
    char *output = NULL;
    if (line) {
        refuse_line_directive(program, program->path, line, outcome);
    } else if (result.status) {
        tool_explain(program, &result, outcome);
    } else {
        output = result.output;
        result.output = NULL;
    }
    tool_result_free(&result);
    return output;
}

static char *preprocess_side(const Program *program, const Preprocessed *texts, LineProbe probe,
                             const char *side, json_t *outcome) {
    if (probe.text) {
        char *probed = preprocess_text(program, texts, probe.text, side, outcome);
        if (!probed) return NULL;
        free(probed);
    }
    return preprocess_text(program, texts, program->text, side, outcome);
}

/* The names of the files that the preprocessor entered, as the keys of an object. */
static json_t *files_in(const char *text) {
    json_t *files = json_object();
    for (const char *at = text; (at = strstr(at, FIRST_LINE_OF_FILE));) {
        at += strlen(FIRST_LINE_OF_FILE);
        char *name = must(strndup(at, strcspn(at, "\"\n")));
        json_object_set_new_nocheck(files, name, json_null());
        free(name);
    }
    return files;
}

/* Refuses a header of the real toolkit, except for those of cuRAND. */
static bool is_supported(const char *file, bool has_curand, json_t *outcome) {
    if (*file != '/' || strstr(file, "/sim/include/")) return true;
    const char *header = header_as_included(file);
    if (has_curand && word_in(header, strlen(header), "curand.h curand_kernel.h nv/*")) return true;
    return !feature_refuse_header(header, strlen(header), outcome);
}

/* The line of a directive in a lesson's header, or 0. Its probe takes the copy's place meanwhile.
 */
static int line_directive_in(const Program *program, const Preprocessed *texts, const char *file,
                             const char *text, json_t *outcome) {
    static const char *const sides[] = {FOR_HOST, FOR_DEVICE};
    LineProbe probe = line_probe_of(text);
    int line = probe.certain;
    if (!line && probe.text &&
        program_write(program, file, probe.text, strlen(probe.text), outcome)) {
        for (size_t i = 0; !line && i < COUNT_OF(sides); i++) {
            ToolResult result = run_preprocessor(program, texts, sides[i]);
            line = probed_line(&result);
            tool_result_free(&result);
        }
        program_write(program, file, text, strlen(text), outcome);
    }
    free(probe.text);
    return line;
}

static bool mentions_halves(const char *text) {
    return strstr(text, "half") || strstr(text, "bfloat16");
}

/* Looks through one of the program's own headers. False if the outcome has an error in it. */
static bool examine_header(const Program *program, Preprocessed *texts, const char *file,
                           bool *tests_side, json_t *outcome) {
    if (!starts_with(file, PROGRAM_HERE "/") && !starts_with(file, PROGRAM_INCLUDE)) return true;
    char *path = formatted("%s/%s", program->folder, file), *own = program_own_file(program, file);
    char *text = own ? file_read(path, MOST_SOURCE_BYTES, NULL) : NULL;
    if (own) json_array_append_new(json_object_get(outcome, "headers"), json_string_nocheck(own));
    if (text && strstr(text, "__CUDA_ARCH__")) *tests_side = true;
    if (text && mentions_halves(text)) texts->mentions_halves = true;
    bool fine = !text || characters_allow_compiling(program, own, text, outcome);
    int line = fine && text && program->prototype
                   ? line_directive_in(program, texts, file, text, outcome)
                   : 0;
    if (line) fine = refuse_line_directive(program, own, line, outcome);
    free(text);
    free(own);
    free(path);
    return fine;
}

static bool preprocess_sides(const Program *program, LineProbe probe, Preprocessed *texts,
                             json_t *outcome) {
    texts->host = preprocess_side(program, texts, probe, FOR_HOST, outcome);
    if (!texts->host) return false;
    if (program->language == LANGUAGE_CXX && !texts->uses_cuda &&
        strstr(texts->host, "/sim/include/cuda_runtime.h\"")) {
        texts->uses_cuda =
            true; /* the rewriter's output needs that header from the first line on */
        free(texts->host);
        return preprocess_sides(program, probe, texts, outcome);
    }
    if (!program->prototype) json_object_set_new(outcome, "headers", json_array());
    bool fine = true, twice = strstr(program->text, "__CUDA_ARCH__");
    bool has_curand = strstr(texts->host, "/sim/include/curand.h\"");
    bool lacks_halves =
        !texts->mentions_halves && strstr(texts->host, "/sim/include/cublas_v2.h\"");
    json_t *files = files_in(texts->host), *unused = NULL;
    const char *file = NULL;
    json_object_foreach(files, file, unused) {
        fine = fine && is_supported(file, has_curand, outcome) &&
               examine_header(program, texts, file, &twice, outcome);
    }
    json_decref(files);
    if (fine && lacks_halves && texts->mentions_halves) {
        free(texts->host);
        return preprocess_sides(program, probe, texts, outcome);
    }
    if (!fine || !twice || program->language != LANGUAGE_CUDA) return fine;
    texts->device = preprocess_side(program, texts, probe, FOR_DEVICE, outcome);
    return texts->device != NULL;
}

/* Many programs include a header that they never use. So one that was refused gets an empty file in
 * its place, and the refusal stands only if the program then fails to compile. */
static bool excuse_header(const Program *program, Preprocessed *texts, json_t *outcome) {
    const char *header = json_text_at(outcome, REFUSED_HEADER);
    if (!*header || strstr(header, "..")) return false;
    char *path = formatted("%s/" EMPTY_HEADERS "/%s", program->folder, header);
    folder_make_parents(path);
    bool written = file_write(path, "", 0);
    free(path);
    if (!written) return false;
    if (!texts->refusal)
        texts->refusal = formatted("%s", outcome_obstacle(outcome, OBSTACLE_UNSUPPORTED));
    json_object_del(outcome, "unsupported");
    json_object_del(outcome, REFUSED_HEADER);
    free(texts->host);
    texts->host = NULL;
    return true;
}

bool preprocess(const Program *program, Preprocessed *texts, json_t *outcome) {
    *texts = (Preprocessed){.uses_cuda = program->language == LANGUAGE_CUDA,
                            .mentions_halves = mentions_halves(program->text)};
    LineProbe probe = program->prototype ? line_probe_of(program->text) : (LineProbe){0};
    bool done = probe.certain
                    ? refuse_line_directive(program, program->path, probe.certain, outcome)
                    : preprocess_sides(program, probe, texts, outcome);
    for (int i = 0; !done && i < MOST_EMPTY_HEADERS && excuse_header(program, texts, outcome); i++)
        done = preprocess_sides(program, probe, texts, outcome);
    json_object_del(outcome, REFUSED_HEADER);
    free(probe.text);
    return done;
}
