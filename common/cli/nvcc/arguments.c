#include "cli/nvcc/arguments.h"

#include "cli/failure.h"
#include "cli/render.h"
#include "cli/sources.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* Options that decide how fast a program is, which card it is for, or what the compiler says. */
#define TUNING                                                                                     \
    "-g* -G --debug --device-debug -lineinfo --generate-line-info -O* -w --disable-warnings -W* "  \
    "--Wno-* --Wreorder -m* --m64 -f* -pg --profile -use_fast_math --use_fast_math -pthread "      \
    "-pedantic* -ansi -pipe -rdynamic -export-dynamic -no-pie -pie -static* -s -v --verbose "      \
    "-res-usage --resource-usage -keep --keep -save-temps --save-temps "                           \
    "-extended-lambda --extended-lambda -expt-* --expt-* -restrict --restrict -src-in-ptx "        \
    "--source-in-ptx -dlto "                                                                       \
    "--dlink-time-opt -link --link -allow-unsupported-compiler --allow-unsupported-compiler "      \
    "--forward-unknown-* -extra-device-vectorization --extra-device-vectorization -err-no "        \
    "--display-error-number -no-compress --no-compress"
#define TUNING_WITH_VALUE                                                                          \
    "-arch --gpu-architecture -code --gpu-code -gencode --generate-code -ccbin --compiler-bindir " \
    "-rdc --relocatable-device-code -Xptxas --ptxas-options -Xnvlink --nvlink-options -Xcudafe "   \
    "-Xfatbin -Xcicc -maxrregcount --maxrregcount -ftz --ftz -prec-div --prec-div -prec-sqrt "     \
    "--prec-sqrt -fmad --fmad -cudart --cudart -cudadevrt --cudadevrt -t --threads --optimize "    \
    "-Werror --Werror -diag-suppress --diag-suppress -diag-warn --diag-warn -diag-error "          \
    "--diag-error -keep-dir --keep-dir -dopt --dopt -split-compile --split-compile --machine "     \
    "-compress-mode --compress-mode -static-global-template-stub --static-global-template-stub"

/* Libraries that the simulator stands in for, or has loaded already. */
#define BUILT_IN_LIBRARIES                                                                         \
    "cuda cudart* cudadevrt cublas* culibos curand* cufft* cusparse* cusolver* nvToolsExt "        \
    "nvidia-ml gomp m c dl rt pthread stdc++ gcc gcc_s"

static const struct {
    const char *options, *reason;
} refused[] = {
    {"-shared --shared", "only a whole program can be checked. Link the files with one that has a "
                         "main, or make a static library with -lib"},
    {"-ptx --ptx -cubin --cubin -fatbin --fatbin -cuda --cuda -optix-ir --optix-ir -S",
     "the simulator makes no code for a GPU. Use nvcc itself for that file"},
    {"-E --preprocess -dryrun --dryrun", "it only compiles and links. Use nvcc itself for that"},
    {"-m32", "the simulator's pointers have 64 bits. Leave the option out"},
    {"-funsigned-char -fshort-* -fpack-struct* -fwrapv -fpermissive",
     "it changes what a program means. Leave it out, if the program does not depend on it"},
    {"--wrap* --defsym*", "it changes which function is called. Call that function by its name"},
};

_Noreturn static void refuse(const char *option, const char *reason) {
    render_text(stderr, "clinic: nvcc's stand-in cannot honour %s: %s.\n", option, reason);
    exit(EXIT_UNJUDGED);
}

static bool is_among(const char *word, const char *words) {
    return word_in(word, strlen(word), words);
}

static void check_not_refused(const char *option) {
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        if (is_among(option, refused[i].options)) refuse(option, refused[i].reason);
}

static void replace(char **place, const char *value) {
    free(*place);
    *place = formatted("%s", value);
}

/* nvcc takes a,b for a list. Some lists may have spaces instead. */
static Words split(const char *list, const char *separators) {
    Words words = {0};
    for (const char *at = list; *(at += strspn(at, separators)); at += strcspn(at, separators))
        words_add(&words, "%.*s", (int)strcspn(at, separators), at);
    return words;
}

static void take_folder(Arguments *arguments, const char *value) {
    settings_add_folder(&arguments->settings, value);
}

/* A=1,B is two macros. A comma in quotes or brackets, or after a backslash, is part of a value. */
static void take_definition(Arguments *arguments, const char *value) {
    char *definition = must(calloc(strlen(value) + 1, 1));
    size_t length = 0;
    int depth = 0;
    bool quoted = false;
    for (const char *at = value; *at; at++) {
        if (*at == ',' && !quoted && depth <= 0 &&
            (isalpha((unsigned char)at[1]) || at[1] == '_')) {
            settings_define(&arguments->settings, definition);
            length = 0;
            continue;
        }
        if (starts_with(at, "\\,")) at++;
        if (*at == '"') quoted = !quoted;
        if (!quoted && strchr("([{<", *at)) depth++;
        if (!quoted && strchr(")]}>", *at)) depth--;
        definition[length++] = *at;
        definition[length] = 0;
    }
    settings_define(&arguments->settings, definition);
    free(definition);
}

static void take_undefinition(Arguments *arguments, const char *value) {
    settings_undefine(&arguments->settings, value);
}

static void take_header(Arguments *arguments, const char *value) {
    settings_include(&arguments->settings, value);
}

static void take_library(Arguments *arguments, const char *value) {
    if (!is_among(value, BUILT_IN_LIBRARIES)) words_add(&arguments->inputs, "-l%s", value);
}

static void take_library_folder(Arguments *arguments, const char *value) {
    words_add(&arguments->library_folders, "%s", value);
}

/* The others say where to look at run time, or what to leave out. */
static void take_linker_option(Arguments *arguments, const char *value) {
    check_not_refused(value);
    if (is_among(value, "--whole-archive --no-whole-archive --start-group --end-group"))
        words_add(&arguments->inputs, "%s", value);
}

static void take_compiler_options(Arguments *arguments, const char *value) {
    Words options = split(value, starts_with(value, "-Wl,") ? " " : ", \"");
    arguments_read(arguments, options.all);
    words_free(&options);
}

static void take_standard(Arguments *arguments, const char *value) {
    if (strstr(value, "++") && !settings_set_standard(&arguments->settings, value))
        refuse(value, "the latest version of C++ that it has is c++20");
}

static void take_language(Arguments *arguments, const char *value) {
    if (!is_among(value, "cu c++ c")) cli_fail("-x takes cu, c++ or c");
    replace(&arguments->language, value);
}

static void take_default_stream(Arguments *arguments, const char *value) {
    (void)arguments;
    if (!is_among(value, "legacy null"))
        refuse("--default-stream per-thread",
               "stream 0 is always the legacy stream. Name cudaStreamPerThread in the calls");
}

static void take_output(Arguments *arguments, const char *value) {
    replace(&arguments->output, value);
}

static void take_output_folder(Arguments *arguments, const char *value) {
    replace(&arguments->output_folder, value);
}

static void take_dependency_file(Arguments *arguments, const char *value) {
    replace(&arguments->dependencies.file, value);
}

static void take_dependency_target(Arguments *arguments, const char *value) {
    replace(&arguments->dependencies.target, value);
}

typedef struct {
    const char *names;
    void (*take)(Arguments *arguments, const char *value); /* NULL if it only tunes */
    bool is_list;
    const char *prefix; /* that the value may follow at once, or NULL */
} ValueOption;

static const ValueOption value_options[] = {
    {TUNING_WITH_VALUE, NULL, false, NULL},
    {"-I --include-path -isystem --system-include -iquote", take_folder, true, "-I"},
    {"-D --define-macro", take_definition, false, "-D"},
    {"-U --undefine-macro", take_undefinition, true, "-U"},
    {"-include --pre-include", take_header, true, NULL},
    {"-l --library", take_library, true, "-l"},
    {"-L --library-path", take_library_folder, true, "-L"},
    {"-Xlinker --linker-options", take_linker_option, true, "-Wl,"},
    {"-Xcompiler --compiler-options", take_compiler_options, false, NULL},
    {"-std --std", take_standard, false, NULL},
    {"-x --x", take_language, false, NULL},
    {"-default-stream --default-stream", take_default_stream, false, NULL},
    {"-odir --output-directory", take_output_folder, false, NULL},
    {"-o --output-file", take_output, false, NULL},
    {"-MF --dependency-output", take_dependency_file, false, NULL},
    {"-MT --dependency-target-name", take_dependency_target, false, NULL},
};

static void take(Arguments *arguments, const ValueOption *option, const char *value) {
    if (!option->take) return;
    Words values = split(value, option->is_list ? "," : "");
    for (size_t i = 0; i < values.count; i++) option->take(arguments, values.all[i]);
    words_free(&values);
}

/* -name value, or -name=value. Returns how many words it took. */
static int read_named_value(Arguments *arguments, const char *word, const char *next) {
    const char *equals = strchrnul(word, '=');
    if (!strcmp(word, "-Werror") && (!next || *next == '-' || strchr(next, '.')))
        return 1; /* g++'s, which has no value */
    for (size_t i = 0; i < COUNT_OF(value_options); i++) {
        if (!word_in(word, (size_t)(equals - word), value_options[i].names)) continue;
        if (!*equals && !next) cli_fail("%s needs a value", word);
        take(arguments, &value_options[i], *equals ? equals + 1 : next);
        return *equals ? 1 : 2;
    }
    return 0;
}

/* -Ifolder */
static bool read_joined_value(Arguments *arguments, const char *word) {
    if (is_among(word, "-lineinfo -link")) return false;
    for (size_t i = 0; i < COUNT_OF(value_options); i++) {
        const char *prefix = value_options[i].prefix;
        if (!prefix || !starts_with(word, prefix)) continue;
        take(arguments, &value_options[i], word + strlen(prefix));
        return true;
    }
    return false;
}

static bool read_switch(Arguments *arguments, const char *word) {
    static const char *const goals[] = {
        [GOAL_OBJECTS] = "-c --compile -dc --device-c -dw --device-w",
        [GOAL_DEVICE_LINK] = "-dlink --device-link",
        [GOAL_LIBRARY] = "-lib --lib",
        [GOAL_DEPENDENCIES] = "-M -MM --generate-dependencies --generate-nonsystem-dependencies",
        [GOAL_VERSION] = "-V --version",
        [GOAL_HELP] = "-h --help",
        [GOAL_TOOLKIT] = "--print-toolkit"};
    for (Goal goal = GOAL_OBJECTS; goal < COUNT_OF(goals); goal++) {
        if (!is_among(word, goals[goal])) continue;
        if (goal > arguments->goal) arguments->goal = goal;
        return true;
    }
    if (is_among(word, "-MD -MMD --generate-dependencies-with-compile "
                       "--generate-nonsystem-dependencies-with-compile"))
        arguments->dependencies.wanted = true;
    else if (is_among(word, "-MP --generate-dependency-targets"))
        arguments->dependencies.with_empty_rules = true;
    else if (is_among(word, "-expt-relaxed-constexpr --expt-relaxed-constexpr"))
        settings_define(&arguments->settings, RELAXED_CONSTEXPR);
    else if (is_among(word, "-run --run"))
        arguments->runs = true;
    else
        return false;
    return true;
}

/* /usr/local/cuda/lib64/libcudart.so */
static bool is_built_in_library(const char *path) {
    const char *name = basename(path), *dot = strchrnul(name, '.');
    if (!starts_with(name, "lib") || !is_among(dot, ".a .so*")) return false;
    name += strlen("lib");
    return word_in(name, (size_t)(dot - name), BUILT_IN_LIBRARIES);
}

void arguments_read(Arguments *arguments, const char *const *words) {
    while (words && *words) {
        const char *word = *words;
        if (*word != '-') {
            if (!is_built_in_library(word)) words_add(&arguments->inputs, "%s", word);
            words++;
            continue;
        }
        check_not_refused(word);
        int taken = read_named_value(arguments, word, words[1]);
        if (!taken && !read_switch(arguments, word) && !read_joined_value(arguments, word) &&
            !is_among(word, TUNING))
            refuse(word, "it does not know this option. Look at its spelling, or leave it out");
        words += taken ? taken : 1;
    }
}
