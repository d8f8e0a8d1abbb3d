/* clinic grade: reads its options, and does one of the things that they ask for. */
#include "basics/process.h"
#include "compile/toolkit.h"
#include "grader/copies/copies.h"
#include "grader/gradebook/lateness.h"
#include "grader/intake/intake.h"
#include "grader/judging.h"
#include "grader/options.h"
#include "grader/output.h"
#include "grader/package.h"
#include "grader/report/report.h"
#include "grader/slurm.h"
#include "runner/sandbox/settings.h"

#include <errno.h>
#include <getopt.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_COUNT = 100000 };

static const char *given[OPTION_COUNT];
static char **sbatch_options;

static int show_help(void) {
    puts(
        "usage: clinic grade SUBMISSIONS --out FOLDER [OPTION...]\n"
        "       clinic grade --handout FILE.zip [--course FOLDER] [--assignment FILE]\n"
        "       clinic grade --gradescope FILE.zip [--course FOLDER] [--assignment FILE]\n\n"
        "SUBMISSIONS is a folder of students' folders, clones or zips, or a download from Canvas,\n"
        "Moodle or Blackboard. docs/grading.md is the guide.\n");
    for (size_t i = 0; i < OPTION_COUNT; i++)
        printf("  --%s %-*s %s\n", grade_options[i].name, 22 - (int)strlen(grade_options[i].name),
               grade_options[i].value, grade_options[i].summary);
    return 0;
}

static void read_options(int argc, char **argv) {
    struct option table[OPTION_COUNT + 1] = {{0}};
    for (int i = 0; i < OPTION_COUNT; i++)
        table[i] = (struct option){grade_options[i].name, *grade_options[i].value != 0, NULL, i};
    size_t count = 0;
    argv[0] = "clinic grade";
    for (int option; (option = getopt_long(argc, argv, "h", table, NULL)) != -1;) {
        if (option == '?') exit(EXIT_USAGE);
        given[option == 'h' ? HELP : option] = optarg ? optarg : "";
        if (option == SBATCH) APPEND(sbatch_options, count) = optarg;
    }
    APPEND(sbatch_options, count) = NULL;
    const Option modes[] = {SLURM, SHARD, MERGE, HANDOUT, GRADESCOPE};
    for (size_t i = 0; i < COUNT_OF(modes); i++)
        for (size_t j = 0; j < i; j++)
            if (given[modes[i]] && given[modes[j]])
                give_up("--%s does not go with --%s", grade_options[modes[i]].name,
                        grade_options[modes[j]].name);
    if (given[SBATCH] && !given[SLURM]) give_up("--sbatch goes with --slurm");
    if ((given[GRADESCOPE_RESULTS] || given[GRADESCOPE_METADATA]) && !given[STUDENT])
        give_up("--gradescope-results and --gradescope-metadata go with --student");
    if (given[SOURCES] && (given[SLURM] || given[SHARD] || given[HANDOUT] || given[GRADESCOPE]))
        give_up("--sources goes with a run that writes the reports, such as --merge");
    if (given[FORMAT] && origin_named(given[FORMAT]) == ORIGIN_COUNT)
        give_up("--format takes canvas, moodle, blackboard or folders");
    if (given[STUDENT] && (!*given[STUDENT] || !text_is_utf8(given[STUDENT])))
        give_up("--student takes a name, in UTF-8");
    if (given[SLURM] && (given[STUDENT] || given[JOBS] || given[STOP_AFTER]))
        give_up("--slurm takes no --student, --jobs or --stop-after; see --sbatch");
}

static int count_from(Option option, const char *text, char ending) {
    char *rest = NULL;
    long count = strtol(text, &rest, 10);
    if (count < 1 || count > MOST_COUNT || *rest != ending)
        give_up("--%s takes %s, in whole numbers from 1", grade_options[option].name,
                grade_options[option].value);
    return (int)count;
}

/* It is settled once, so that a whole class is judged alike. */
static Backend choose_backend(void) {
    Backend backend = BACKEND_AUTO;
    if (given[BACKEND] && !backend_parse(given[BACKEND], &backend))
        give_up("--backend takes auto, sim or gpu");
    if (backend == BACKEND_AUTO && given[SLURM])
        give_up("--slurm needs --backend sim or gpu, as the nodes may differ from this machine");
    const char *obstacle = toolkit_gpu_obstacle();
    if (backend == BACKEND_GPU && obstacle && !given[SLURM] && !given[MERGE])
        give_up("the GPU cannot be used: %s", obstacle);
    if (backend != BACKEND_AUTO) return backend;
    return gpu_is_usable() ? BACKEND_GPU : BACKEND_SIM;
}

static void settle(Grading *grading) {
    if (given[COURSE]) course_choose(given[COURSE]);
    grading->out = given[OUT];
    grading->assignment_file = given[ASSIGNMENT];
    grading->only_student = given[STUDENT];
    grading->format = given[FORMAT];
    grading->blackboard_title = given[BLACKBOARD_TITLE];
    grading->assignment =
        assignment_load(given[ASSIGNMENT], given[LESSONS],
                        given[GRADESCOPE] ? GRADESCOPE_MEGABYTES : SANDBOX_USUAL_MEGABYTES);
    if (grading->assignment.is_part)
        say("No lessons are named, so the assignment is chapters 1 to %d. --lessons picks others.",
            LAST_USUAL_CHAPTER);

    grading->sandbox = given[NO_SANDBOX]    ? SANDBOX_NONE
                       : given[NO_LANDLOCK] ? SANDBOX_WITHOUT_LANDLOCK
                                            : SANDBOX_WHOLE;
    grading->jobs = given[JOBS] ? count_from(JOBS, given[JOBS], 0) : core_count();
    grading->shard = given[SHARD] ? count_from(SHARD, given[SHARD], '/') : 1;
    grading->shards = given[SHARD] ? count_from(SHARD, strchr(given[SHARD], '/') + 1, 0) : 1;
    if (grading->shard > grading->shards) give_up("--shard takes K/N, with K from 1 to N");
    if (given[STOP_AFTER])
        grading->deadline = seconds_now() + count_from(STOP_AFTER, given[STOP_AFTER], 0);
}

static void choose_gradescope_results(Grading *grading, const char *path) {
    char *here = must(get_current_dir_name());
    grading->gradescope_results = *path == '/' ? path : formatted("%s/%s", here, path);
    free(here);
    if (!output_is_free(grading, grading->gradescope_results))
        give_up("%s is there already, and is not as a run into this --out wrote it", path);
}

static int grade(Grading *grading) {
    static Class class;
    static Gradebook gradebook;
    static History history;
    int slurm_shards = given[SLURM] ? count_from(SLURM, given[SLURM], 0) : 0;
    if (access(grading->submissions, R_OK) != 0)
        give_up("cannot read %s: %s", grading->submissions, strerror(errno));
    if (given[SOURCES]) grading->sources = copies_make_folder(given[SOURCES]);
    grading->backend = choose_backend();
    store_open(grading, !given[SHARD]);
    if (given[GRADESCOPE_RESULTS]) choose_gradescope_results(grading, given[GRADESCOPE_RESULTS]);
    gradebook = gradebook_open(grading, given[ROSTER], given[COLUMN]);
    class = intake(grading, gradebook.roster ? gradebook.roster->logins : NULL);
    if (given[GRADESCOPE_METADATA])
        lateness_read_gradescope(given[GRADESCOPE_METADATA], class.students);
    history = history_join(grading, &class);
    class_arrange(&class);
    if (!given[SHARD]) gradebook_join(&gradebook, grading, &class);
    size_t unfinished = 0;
    if (!given[MERGE] && !slurm_shards) unfinished = judge_class(grading, &class);
    if (!given[SHARD] && !slurm_shards)
        unfinished = reports_write(grading, &class, &history, &gradebook);
    store_close(grading);
    if (slurm_shards) slurm_submit(grading, slurm_shards, sbatch_options);
    if (unfinished)
        say("%zu file%s could not be judged this time. Run again to try only those.", unfinished,
            plural(unfinished));
    return unfinished ? EXIT_INCOMPLETE : 0;
}

int main(int argc, char **argv) {
    static Grading grading;
    setlocale(LC_CTYPE, "C.UTF-8"); /* libarchive gives names in the locale's encoding */
    read_options(argc, argv);
    if (given[HELP]) return show_help();
    settle(&grading);
    bool packs = given[HANDOUT] || given[GRADESCOPE];
    if (packs ? optind < argc || given[OUT] : argc - optind != 1 || !given[OUT] || !*given[OUT])
        give_up(packs ? "a zip is made without SUBMISSIONS or --out"
                      : "give one SUBMISSIONS and --out FOLDER; --help says more");
    if (given[HANDOUT]) package_handout(given[HANDOUT], &grading.assignment);
    if (given[GRADESCOPE]) package_gradescope(given[GRADESCOPE], &grading);
    grading.submissions = argv[optind];
    return packs ? 0 : grade(&grading);
}
