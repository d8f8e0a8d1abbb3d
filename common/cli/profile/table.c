#include "cli/profile/table.h"

#include "cli/render.h"
#include "report/costs.h"

#include <stdlib.h>
#include <string.h>

/* An H100's SMs, and the threads that they hold together. */
enum { CARD_SMS = 132, CARD_THREADS = CARD_SMS * 2048 };

enum { LEAST_NAME_COLUMNS = 14 };

typedef struct {
    const char *memory, *prefix, *passes;
} Memory;

static const Memory memories[] = {{"global", "", "sectors"},
                                  {"shared", "shared_", "wavefronts"},
                                  {"constant", "constant_", "passes"}};

PRINTF_LIKE(2) static double count_at(const json_t *line, const char *format, ...) {
    FORMAT_INTO(key, format);
    double count = costs_at(line, key);
    free(key);
    return count;
}

/* `file` is that of the row above, and at first that of the launch. */
static void print_place(FILE *out, const char **file, const json_t *line) {
    if (strcmp(*file, json_text_at(line, "file")) != 0)
        render_text(out, "  in %s:\n", json_text_at(line, "file"));
    *file = json_text_at(line, "file");
    fprintf(out, "  %5lld  ", json_integer_at(line, "line"));
}

static void print_access(FILE *out, const json_t *line, Memory memory, int width) {
    const char *access = json_text_at(line, "access"), *prefix = memory.prefix;
    double requests = count_at(line, "%s%s_requests", prefix, access);
    render_text(out, "%-6s %-*s %10.0f %11.0f %11.0f %6s", access, width,
                json_text_at(line, "array"), requests,
                count_at(line, "%s%s_%s", prefix, access, memory.passes),
                count_at(line, "fewest_%s%s_%s", prefix, access, memory.passes),
                costs_number(count_at(line, "%s%ss", prefix, access) / requests));
    double reloaded = costs_at(line, "reloaded_bytes");
    double colliding = costs_at(line, "colliding_atomics colliding_shared_atomics");
    if (reloaded > 0)
        fprintf(out, "  %s%% again", costs_number(100 * reloaded / costs_at(line, "load_bytes")));
    if (colliding > 0)
        fprintf(out, "  %s%% meet",
                costs_number(100 * colliding / costs_at(line, "atomics shared_atomics")));
    fputc('\n', out);
}

static int width_of_names(const json_t *kernel) {
    const json_t *line = NULL;
    size_t i = 0, width = LEAST_NAME_COLUMNS;
    json_array_foreach(json_object_get(kernel, "lines"), i, line) {
        size_t own = strlen(json_text_at(line, "array"));
        if (own > width) width = own;
    }
    return (int)width;
}

/*    line  global memory           requests     sectors      fewest  lanes
 *       6  load   a                    2048        8192        8192     32 */
static void print_accesses(FILE *out, const char **file, const json_t *kernel, Memory memory) {
    int width = width_of_names(kernel);
    const json_t *line = NULL;
    size_t i = 0, printed = 0;
    json_array_foreach(json_object_get(kernel, "lines"), i, line) {
        if (strcmp(json_text_at(line, "memory"), memory.memory) != 0) continue;
        if (!printed++)
            render_styled(out, DIM, "   line  %s memory%*s %10s %11s %11s %6s\n", memory.memory,
                          width - (int)strlen(memory.memory), "", "requests", memory.passes,
                          "fewest", "lanes");
        print_place(out, file, line);
        print_access(out, line, memory, width);
    }
}

static void print_branches(FILE *out, const char **file, const json_t *kernel) {
    const json_t *line = NULL;
    size_t i = 0, printed = 0;
    json_array_foreach(json_object_get(kernel, "lines"), i, line) {
        json_int_t count = json_integer_at(line, "divergent_branches");
        if (!count) continue;
        if (!printed++) render_styled(out, DIM, "   line  divergent branches\n");
        print_place(out, file, line);
        fprintf(out, "a warp parts %lld time%s\n", count, plural((size_t)count));
    }
}

static const char *verdict_on_size(double blocks, double threads) {
    if (blocks < CARD_SMS) return "too few blocks to give each SM of a large card one";
    return blocks * threads < CARD_THREADS ? "too few threads to fill a large card"
                                           : "enough to fill a large card";
}

static void print_time(FILE *out, const json_t *kernel) {
    double time = costs_at(kernel, "nanoseconds"), launches = costs_at(kernel, "timed_launches");
    if (launches <= 0) return;
    fprintf(out, "  Measured: %s microseconds a launch", costs_number(time / launches / 1000));
    if (json_object_get(kernel, "bandwidth_share"))
        fprintf(out, ", %.0f%% of the card's bandwidth", 100 * costs_at(kernel, "bandwidth_share"));
    fputs(".\n", out);
}

static bool has_namesake(const json_t *kernels, const json_t *kernel) {
    const json_t *other = NULL;
    size_t i = 0;
    json_array_foreach(kernels, i, other) {
        if (!strcmp(json_text_at(other, "kernel"), json_text_at(kernel, "kernel")) &&
            json_integer_at(other, "kernel_number") != json_integer_at(kernel, "kernel_number"))
            return true;
    }
    return false;
}

/* direct: 1 launch of 64 blocks of 1024 threads
 *   That is too few blocks to give each SM of a large card one.
 *   Active lanes: 32 of 32. Barriers a warp: 0. */
static void print_kernel(FILE *out, const json_t *kernels, const json_t *kernel) {
    double launches = costs_at(kernel, "launches"), threads = costs_at(kernel, "threads");
    double blocks = costs_at(kernel, "blocks") / launches;
    double warps = costs_at(kernel, "blocks_run") * costs_warps_of_block(kernel);
    render_styled(out, BOLD, "\n%s", json_text_at(kernel, "kernel"));
    if (has_namesake(kernels, kernel))
        render_text(out, ", as launched at %s:%lld", json_text_at(kernel, "file"),
                    json_integer_at(kernel, "line"));
    fprintf(out, ": %.0f launch%s of %s block%s of %.0f thread%s\n", launches,
            launches == 1 ? "" : "es", costs_number(blocks), blocks == 1 ? "" : "s", threads,
            plural((size_t)threads));
    fprintf(out, "  That is %s.\n", verdict_on_size(blocks, threads));
    fprintf(out, "  Active lanes: %s of 32. Barriers a warp: %s.",
            costs_number(costs_lanes_busy(kernel) * COSTS_WARP_LANES),
            costs_number(costs_at(kernel, "warp_barriers") / warps));
    if (costs_at(kernel, "atomics") > 0)
        fprintf(out, " Most atomics at one address: %.0f.", costs_at(kernel, "hottest_address"));
    fputc('\n', out);
    print_time(out, kernel);
    if (costs_at(kernel, "cut_paths") > 0)
        fputs("  Its threads run too long between barriers: only their first steps are counted.\n",
              out);
    const char *file = json_text_at(kernel, "file");
    for (size_t i = 0; i < COUNT_OF(memories); i++) print_accesses(out, &file, kernel, memories[i]);
    print_branches(out, &file, kernel);
}

static void print_bus(FILE *out, const json_t *profile, const char *direction, const char *title) {
    BusUse use = costs_on_bus(json_object_get(profile, "transfers"), direction);
    if (use.copies <= 0) return;
    fprintf(out, "  %s: %s in %.0f cop%s, ", title, costs_bytes(use.bytes), use.copies,
            use.copies == 1 ? "y" : "ies");
    if (use.pinned_bytes <= 0)
        fputs("all pageable", out);
    else
        fprintf(out, "%s pinned",
                use.pinned_bytes < use.bytes ? costs_bytes(use.pinned_bytes) : "all");
    fprintf(out, "; %s could overlap a kernel.\n",
            use.overlapping_bytes > 0 ? costs_bytes(use.overlapping_bytes) : "none");
}

static void print_program(FILE *out, const json_t *profile) {
    size_t launches = json_array_size(json_object_get(profile, "launches"));
    size_t allocations = (size_t)json_integer_at(profile, "allocations");
    render_styled(out, BOLD, "\nThe program");
    fprintf(out, ": %zu launch%s, and %zu allocation%s of %s in all\n", launches,
            launches == 1 ? "" : "es", allocations, plural(allocations),
            costs_bytes(costs_at(profile, "allocated_bytes")));
    print_bus(out, profile, "upload", "To the device");
    print_bus(out, profile, "download", "To the host");
    if (costs_at(profile, "card_bytes_per_second") > 0)
        fprintf(out, "  The card's bandwidth, measured by a copy within it, is %s a second.\n",
                costs_bytes(costs_at(profile, "card_bytes_per_second")));
    if (costs_at(profile, "launches_left_out transfers_left_out") > 0)
        fprintf(out, "  A further %.0f launches and %.0f transfers are left out.\n",
                costs_at(profile, "launches_left_out"), costs_at(profile, "transfers_left_out"));
}

void table_print_profile(FILE *out, const json_t *profile) {
    json_t *kernels = costs_by_kernel(profile);
    for (size_t i = 0; i < json_array_size(kernels); i++)
        print_kernel(out, kernels, json_array_get(kernels, i));
    json_decref(kernels);
    if (costs_are_whole(profile)) print_program(out, profile);
}
