/* clinic doctor: each thing that the course can use, and for each problem its remedy. */
#include "basics/files.h"
#include "basics/process.h"
#include "basics/system_calls.h"
#include "cli/cli.h"
#include "cli/markdown.h"
#include "cli/render.h"
#include "cli/views.h"
#include "compile/compiler.h"
#include "compile/toolkit.h"
#include "runner/trial.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LEAST_CUDA = 12, FIRST_WITHOUT_OLD_CARDS = 13, LEAST_NEW_CARD = 75 };

typedef enum { FINE, ABSENT, BROKEN } Health;
static bool any_broken;

/*   ok       compiler  g++ 12.2.0 */
PRINTF_LIKE(4)
static void report(Health health, const char *part, const char *remedy, const char *format, ...) {
    static const char *const words[][2] = {{"ok", GREEN}, {"absent", YELLOW}, {"PROBLEM", RED}};
    FORMAT_INTO(text, format);
    render_styled(stdout, words[health][1], "%-8s", words[health][0]);
    render_text(stdout, "%-9s %s\n", part, text);
    if (health != FINE) markdown_fill(stdout, remedy, view_width());
    any_broken |= health == BROKEN;
    free(text);
}

/* The rest of the line after `marker` in what the command prints, or "". Valid until the next call.
 */
static const char *ask(const char *const *argv, const char *marker) {
    static char *said;
    free(said);
    char *at =
        process_capture((ProcessSpec){.argv = argv}, 30, &said) == 0 ? strstr(said, marker) : NULL;
    if (!at) return "";
    at += strlen(marker);
    at[strcspn(at, "\n")] = 0;
    return at;
}

/* 128 for "12.8". */
static int version_in(const char *text) {
    char *rest = NULL;
    long major = strtol(text, &rest, 10);
    return (int)(10 * major + (*rest == '.' ? strtol(rest + 1, NULL, 10) : 0));
}

static void examine_compiler(void) {
    const Compiler *compiler = compiler_for_simulator();
    const char *version =
        ask((const char *[]){compiler ? compiler->program : "g++", "-dumpfullversion", NULL}, "");
    report(compiler ? FINE : BROKEN, "compiler",
           "The simulator needs g++ 11 or later. Install it with your package manager.", "g++ %s",
           *version ? version : "does not run");
}

static int examine_toolkit(void) {
    int version =
        toolkit_nvcc()
            ? version_in(ask((const char *[]){toolkit_nvcc(), "--version", NULL}, "release "))
            : 0;
    if (!toolkit_nvcc())
        report(ABSENT, "toolkit",
               "The simulator needs none. To use a GPU, install CUDA 12 or 13 and put its nvcc on "
               "PATH.",
               "no nvcc");
    else
        report(version / 10 >= LEAST_CUDA ? FINE : BROKEN, "toolkit",
               "Install CUDA 12 or 13, and put its nvcc first on PATH.", "CUDA %d.%d, %s",
               version / 10, version % 10, toolkit_nvcc());
    return version;
}

/* The newest CUDA that it runs, or 0. Drivers from 610 on have the second wording. */
static int driver_version(void) {
    const char *argv[] = {"nvidia-smi", NULL};
    int version = version_in(ask(argv, "CUDA Version:"));
    return version ? version : version_in(ask(argv, "CUDA UMD Version:"));
}

static void examine_card(int toolkit) {
    int driver = driver_version();
    if (!driver) {
        report(ABSENT, "driver",
               "The simulator will judge alone. If there is an NVIDIA card, install its driver "
               "(under WSL2, on the Windows side only).",
               "nvidia-smi finds no GPU");
        return;
    }
    report(toolkit / 10 > driver / 10 ? BROKEN : FINE, "driver",
           "The toolkit is newer than the driver. Update the driver, or install a toolkit of the "
           "driver's version.",
           "runs CUDA up to %d.%d", driver / 10, driver % 10);
    const char *card = ask((const char *[]){"nvidia-smi", "--query-gpu=compute_cap,name",
                                            "--format=csv,noheader", NULL},
                           "");
    report(toolkit / 10 >= FIRST_WITHOUT_OLD_CARDS && version_in(card) < LEAST_NEW_CARD ? BROKEN
                                                                                        : FINE,
           "card",
           "CUDA 13 dropped cards below capability 7.5. Install CUDA 12 for this one, or use "
           "--backend sim.",
           "capability %s", card);
}

/* The same trial that check and run make before they blame a file. True if it passes. */
static bool try_backend(Backend backend, const char *scratch) {
    json_t *control = trial_run(backend, scratch);
    char *problem = trial_problem(control);
    bool real = backend == BACKEND_GPU, works = !problem;
    report(works ? FINE : BROKEN, real ? "GPU" : "simulator",
           real ? "The toolkit must know this card and accept this g++. Install a newer toolkit, "
                  "or name an older g++ in NVCC_CCBIN. Until then, --backend sim saves the attempt."
                : "No file can be judged until that is mended.",
           "%s", works ? "builds and runs a file that is known to be good" : problem);
    free(problem);
    json_decref(control);
    return works;
}

int command_doctor(const Options *options) {
    (void)options;
    const char *scratch = process_take_charge();
    if (!scratch)
        report(BROKEN, "TMPDIR", "Set TMPDIR to a folder in which you can write.",
               "cannot make a temporary folder in %s: %s", folder_for_scratch(), strerror(errno));
    examine_compiler();
    examine_card(examine_toolkit());
    bool simulator = scratch && try_backend(BACKEND_SIM, scratch);
    bool gpu = scratch && !toolkit_gpu_obstacle() && try_backend(BACKEND_GPU, scratch);
    long landlock = landlock_version();
    report(landlock > 0 ? FINE : ABSENT, "sandbox",
           "Only clinic grade needs it: use a kernel that has Landlock switched on. "
           "docs/sandbox.md says more.",
           landlock > 0 ? "Landlock %ld" : "no Landlock", landlock);
    if (simulator)
        printf("\nVerdicts here come from %s.\n",
               gpu ? "the GPU and the simulator together" : "the simulator");
    return any_broken ? EXIT_USAGE : EXIT_CLEAN;
}
