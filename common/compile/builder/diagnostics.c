#include "compile/builder/diagnostics.h"

#include "compile/builder/features.h"
#include "compile/builder/own_names.h"
#include "compile/builder/warnings.h"
#include "compile/marks.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_SHOWN = 3, MOST_WARNINGS = 20, LONGEST_MESSAGE = 2000 };

/* A fatal error begins with the header that could not be opened. That is missing, or is a link from
 * the system's headers into a toolkit that the sandbox keeps closed. */
static bool names_missing_header(const char *message, json_t *outcome) {
    const char *header = header_as_included(message);
    return feature_refuse_header(header, strcspn(header, ":"), outcome);
}

/* Whether the compiler misses a name, in quotes, that belongs to a feature of CUDA. */
static bool names_missing_feature(const char *message, json_t *outcome) {
    if (!strstr(message, "declared") && !strstr(message, "does not name") &&
        !strstr(message, "no member named") && !strstr(message, "not a member") &&
        !strstr(message, "not a namespace"))
        return false;
    for (const char *quote = strchr(message, '\''); quote;) {
        const char *name = quote + 1, *end = strchrnul(name, '\'');
        if (feature_refuse(name, (size_t)(end - name), outcome)) return true;
        quote = *end ? strchr(end + 1, '\'') : NULL;
    }
    return false;
}

#define ONE_TYPE "Cast one of the two values, so that both have the same type."

/* What g++'s words mean in a CUDA program. */
static const struct {
    const char *words, *meaning;
} glosses[] = {
    {"variable length array", "In device code an array's length must be a constant. Only an extern "
                              "__shared__ array takes its size from the launch."},
    {"'sizeof' to incomplete type", "An array needs a length, unless it is extern __shared__."},
    {"clinic_extern_", "Extern __shared__ arrays of one name must have one type, in all kernels."},
    {"clinic_configure",
     "They are the grid, the block, and if needed the bytes of shared memory and the stream."},
    {"from 'cudaStream_t' {aka 'CUstream_st*'} to 'size_t'",
     "In a launch the stream comes fourth, after the bytes of shared memory."},
    {"jump to label", "A goto, as in CUDA_TRY, may not pass a variable that is declared with a "
                      "value. Declare it above the first goto."},
    {"No such file or directory", "If the header is in another folder, name that with -I FOLDER."},
    {"before 'do'", "A semicolon is missing at the end of the statement before this macro."},
    {"'__shfl", "Warp functions end in _sync, and take a mask of lanes first."},
    {"call to 'cudaMalloc(", "It takes the address of a pointer, as in &d_x, and a size in bytes."},
    {"overloaded 'min(", ONE_TYPE},
    {"overloaded 'max(", ONE_TYPE},
    {"call to 'atomic",
     "An atomic function takes an address and a value, and each exists for only a few types."},
};

static void add_error(const Program *program, const char *file, int line, char *message,
                      json_t *outcome) {
    if (json_array_size(outcome_findings(outcome)) >= MOST_SHOWN ||
        (outcome_has_error(outcome) && strstr(message, "clinic_local")))
        return;
    const char *meaning = NULL;
    for (size_t i = 0; i < COUNT_OF(glosses); i++)
        if (strstr(message, glosses[i].words)) meaning = glosses[i].meaning;
    own_names_hide(message);
    json_t *finding = program_finding(program, "compile", file, line,
                                      strstr(message, "clinic_configure")
                                          ? "the values between <<< and >>> do not fit"
                                          : message);
    if (meaning) finding_add_detail(finding, "%s", meaning);
    outcome_add(outcome, finding);
}

static void add_missing_function(const Program *program, const char *message, json_t *outcome) {
    if (outcome_has_error(outcome)) return; /* most likely an echo */
    json_t *finding =
        program_finding(program, "compile", program->path, program_entry_line(program),
                        "the tests cannot call the lesson's function");
    finding_add_detail(finding, "Keep its name and parameters: %s", program->prototype);
    finding_add_detail(finding, "The compiler says: %s", message);
    outcome_add(outcome, finding);
}

/* One line of the compiler's output, cut into its parts. */
typedef struct {
    char *file;
    int line;
    char *error;   /* its message; NULL for a warning, a note or a step on the way to one */
    char *warning; /* its message, or NULL */
    bool is_fatal;
} Diagnostic;

static char *past(char *text, const char *prefix) {
    return starts_with(text, prefix) ? text + strlen(prefix) : text;
}

/* Where the file's name ends in g++'s `file:12:5:` or nvcc's `file(12):`; or NULL. */
static char *end_of_file_name(char *at) {
    for (; *at; at++) {
        size_t digits = *at == ':' || *at == '(' ? strspn(at + 1, "0123456789") : 0;
        if (digits && (*at == ':' || starts_with(at + 1 + digits, "):"))) return at;
    }
    return NULL;
}

/* Reads a line of one of these forms:
 *
 *   a.cu:12:5: error: ...       In file included from a.cu:3,
 *   a.cu(12): error: ...                         from b.h:1:
 *   a.cu:12:5: note: ...            inlined from 'f' at a.cu:12:5:
 *                                   detected during instantiation of "f" at line 12 of a.cu */
static bool parse(const Program *program, char *text, Diagnostic *diagnostic) {
    char *start = past(text, "In file included from "), *found = NULL;
    if (*text == ' ' && !starts_with(text, program->path)) {
        start = past(text + strspn(text, " "), "from ");
        if ((found = strstr(start, " at line ")) &&
            isdigit((unsigned char)found[strlen(" at line ")])) {
            int line = (int)strtol(past(found, " at line "), &found, 10);
            *diagnostic = (Diagnostic){.file = past(found, " of "), .line = line};
            return true;
        }
        if (starts_with(start, "inlined from ") && (found = strstr(start, "' at ")))
            start = past(found, "' at ");
    }
    char *end = end_of_file_name(past(start, program->path));
    if (!end) return false;
    *diagnostic = (Diagnostic){.file = start, .line = (int)strtol(end + 1, NULL, 10)};
    char *severity = end + 1 + strspn(end + 1, "0123456789:), ");
    *end = 0;
    char *word = past(past(severity, "fatal "), "catastrophic "), *colon = strchr(word, ':');
    diagnostic->is_fatal = word != severity;
    if (starts_with(word, "error") && colon) diagnostic->error = past(colon, ": ");
    if (starts_with(word, "warning") && colon) diagnostic->warning = past(colon, ": ");
    if (diagnostic->error && strlen(diagnostic->error) > LONGEST_MESSAGE)
        diagnostic->error[LONGEST_MESSAGE] = 0;
    return true;
}

static bool is_missing_feature(const Diagnostic *diagnostic, json_t *outcome) {
    return diagnostic->is_fatal ? names_missing_header(diagnostic->error, outcome)
                                : names_missing_feature(diagnostic->error, outcome);
}

/* An error inside a header is blamed on the line of the program that led there. g++ names that
 * line before the error, and nvcc after it. */
bool diagnostics_read(const Program *program, const char *output, bool simulated, json_t *outcome) {
    char *copy = must(strdup(output)), *own_file = NULL, *unplaced = NULL;
    int own_line = 1;
    bool has_unknown_name = strstr(output, "was not declared");
    for (char *rest = copy, *text; (text = strsep(&rest, "\n"));) {
        Diagnostic diagnostic;
        if (!parse(program, text, &diagnostic)) continue;
        char *own = program_own_file(program, diagnostic.file), *error = diagnostic.error;
        if (own) {
            free(own_file);
            own_file = own;
            own_line = diagnostic.line;
        } else if (!own_file && !strcmp(diagnostic.file, GENERATED_FILE)) {
            own_file = formatted("%s", program->path); /* the rewriter wrote it for the program */
        }
        if (!error && own && unplaced) add_error(program, own, own_line, unplaced, outcome);
        if (error || own) unplaced = NULL;
        /* An unknown type in a parameter list draws "declared void" first, and then its own error.
         */
        if (!error || (has_unknown_name && strstr(error, "declared void"))) continue;
        if (simulated && is_missing_feature(&diagnostic, outcome)) {
            if (own_file) outcome_place_refusal(outcome, own_file, own_line);
            break;
        }
        if (!strcmp(diagnostic.file, ADAPTER_FILE))
            add_missing_function(program, error, outcome);
        else if (own_file)
            add_error(program, own_file, own_line, error, outcome);
        else
            unplaced = error;
    }
    free(own_file);
    free(copy);
    if (!outcome_obstacle(outcome, OBSTACLE_UNSUPPORTED)) return outcome_has_error(outcome);
    json_array_clear(outcome_findings(outcome));
    return true;
}

void diagnostics_read_warnings(const Program *program, const char *output, json_t *outcome) {
    char *copy = must(strdup(output));
    for (char *rest = copy, *text; (text = strsep(&rest, "\n"));) {
        Diagnostic diagnostic;
        if (!parse(program, text, &diagnostic) || !diagnostic.warning) continue;
        const char *meaning = warning_meaning(diagnostic.warning);
        char *own = meaning ? program_own_file(program, diagnostic.file) : NULL;
        if (own && json_array_size(outcome_findings(outcome)) < MOST_WARNINGS) {
            diagnostic.warning[strnlen(diagnostic.warning, LONGEST_MESSAGE)] = 0;
            own_names_hide(diagnostic.warning);
            json_t *finding =
                program_finding(program, "compile", own, diagnostic.line, diagnostic.warning);
            json_object_set_new(finding, "severity", json_string("warning"));
            finding_add_detail(finding, "%s", meaning);
            outcome_add(outcome, finding);
        }
        free(own);
    }
    free(copy);
}
