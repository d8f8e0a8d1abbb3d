#include "cli/conclusion.h"

#include "cli/failure.h"
#include "cli/render.h"

#include <string.h>

/* What can be done without a GPU, by words of the refusal. */
static const struct {
    const char *words, *advice;
} alternatives[] = {
    {"without -fPIC", "Compile that file with -fPIC, or with clinic nvcc."},
    {"NVIDIA's own headers", "Compile that file with clinic nvcc: make CXX=\"clinic nvcc\"."},
    {"textures and surfaces", "Read the array through a const pointer instead, or use a GPU."},
    {"node by node", "Make the graph with cudaStreamBeginCapture instead, or use a GPU."},
    {"runtime calls in device code", "Make that call on the host, or use a GPU."},
    {"Thrust", "Use cudaMalloc and a kernel of your own for that step, or use a GPU."},
    {"curand", "Make the random numbers on the host and copy them over, or use a GPU."},
    {"inline PTX", "Write that statement in C or with a built-in function, or use a GPU."},
    {"3D allocations", "Use cudaMalloc and compute the index yourself, or use a GPU."},
    {"memory pools", "Use cudaMalloc or cudaMallocAsync alone, or use a GPU."},
    {"tensor cores", "Multiply the tiles in plain loops, or use a GPU."},
    {"the driver API", "Use the runtime's calls, which begin with cuda, or use a GPU."},
    {"this machine's memory", "Give it a smaller input, or use a GPU."},
};

static const char *alternative_to(const char *feature) {
    for (size_t i = 0; i < COUNT_OF(alternatives); i++)
        if (strstr(feature, alternatives[i].words)) return alternatives[i].advice;
    return "Leave that part out while you check the rest, or use a GPU.";
}

/* clinic: not finished: after 60 s, kernel product had reached block 2113 of 4096. The rest of that
 * launch would take about 56 s more.
 * clinic: all until then was checked, and no error was found. To go on, run it again with --timeout
 * 174, or give it a smaller input. */
static void explain_unfinished(const json_t *outcome, int seconds, const char *timeout) {
    long long needed = json_integer_at(outcome, "seconds_needed");
    render_text(stderr, "clinic: not finished: %s.\n",
                outcome_obstacle(outcome, OBSTACLE_UNFINISHED));
    fprintf(stderr,
            "clinic: all until then was checked%s. To go on, run it again with %s%lld%s, "
            "or give it a smaller input.\n",
            outcome_has_error(outcome) ? "" : ", and no error was found", timeout,
            needed ? needed + needed / 2 : 10LL * seconds, needed ? "" : " or more");
    if (!needed)
        fputs("clinic: if it should have ended long ago, look for a loop whose condition stays "
              "true.\n",
              stderr);
}

static const char *where_checked(const json_t *outcome) {
    if (!strcmp(json_text_at(outcome, "backend"), backend_name(BACKEND_SIM)))
        return "in the simulator";
    return json_object_get(outcome, "simulator_lacks") ? "on the GPU"
                                                       : "on the GPU or in the simulator";
}

int conclude_build(const json_t *outcome) {
    bool faulty = outcome_has_error(outcome);
    render_fallback(stderr, outcome);
    render_findings(stderr, outcome_findings(outcome));
    if (outcome_obstacle(outcome, OBSTACLE_UNAVAILABLE))
        cli_fail("the GPU cannot be used: %s", outcome_obstacle(outcome, OBSTACLE_UNAVAILABLE));
    if (outcome_obstacle(outcome, OBSTACLE_TROUBLE))
        cli_fail("%s", outcome_obstacle(outcome, OBSTACLE_TROUBLE));
    if (json_object_get(outcome, "simulator_lacks"))
        render_text(
            stderr,
            "clinic: only the GPU's checks are complete, as the simulator does not support %s\n",
            json_text_at(outcome, "simulator_lacks"));
    const char *lack = outcome_obstacle(outcome, OBSTACLE_UNSUPPORTED);
    if (lack)
        render_text(stderr, "clinic: the simulator does not support %s. %s\n", lack,
                    alternative_to(lack));
    if (faulty) return EXIT_FAULTY;
    return lack ? EXIT_UNJUDGED : EXIT_CLEAN;
}

int conclude_run(const json_t *outcome, int seconds, const char *timeout) {
    long long status = json_integer_at(outcome, "exit_status");
    int result = conclude_build(outcome);
    bool faulty = result == EXIT_FAULTY;
    if (outcome_obstacle(outcome, OBSTACLE_UNSUPPORTED)) return result;
    if (outcome_obstacle(outcome, OBSTACLE_UNFINISHED)) {
        explain_unfinished(outcome, seconds, timeout);
        return faulty ? EXIT_FAULTY : EXIT_UNJUDGED;
    }
    const json_t *findings = outcome_findings(outcome);
    const json_t *last = json_array_get(findings, json_array_size(findings) - 1);
    if (finding_is(last, "timeout") && !json_object_get(last, "endless"))
        fprintf(stderr,
                "clinic: it showed no sign of progress. If it only needs longer, allow that with "
                "%sSECONDS\n",
                timeout);
    if (status && !faulty)
        fprintf(stderr, "clinic: no %s was found, but the program exited with status %lld\n",
                json_array_size(findings) ? "error" : "fault", status);
    else if (!json_array_size(findings))
        fprintf(stderr, "clinic: no fault was found in this run, %s\n", where_checked(outcome));
    if (json_object_get(outcome, "no_launch") && !faulty)
        fputs("clinic: no kernel ran, so none was checked. Does the program need arguments or "
              "input?\n",
              stderr);
    if (json_object_get(outcome, "simulated_times"))
        fputs("clinic: the times that the program measured are the simulator's, and say nothing "
              "about a GPU's speed\n",
              stderr);
    return result;
}
