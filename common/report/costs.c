#include "report/costs.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Numbers that are not summed, but give way to a larger one. */
#define PEAK_KEYS                                                                                  \
    "line kernel_number threads hottest_address chain_links offset stream launches_before"

double costs_at(const json_t *object, const char *keys) {
    double sum = 0;
    for (const char *at = keys; *(at += strspn(at, " ")); at += strcspn(at, " ")) {
        char key[64];
        snprintf(key, sizeof key, "%.*s", (int)strcspn(at, " "), at);
        sum += json_number_value(json_object_get(object, key));
    }
    return sum;
}

double costs_sum(const json_t *objects, const char *keys) {
    double sum = 0;
    for (size_t i = 0; i < json_array_size(objects); i++)
        sum += costs_at(json_array_get(objects, i), keys);
    return sum;
}

double costs_of_array(const json_t *launch, const char *name, const char *keys) {
    const char *lists[] = {"lines", "arrays"};
    double sum = 0;
    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        const json_t *each = NULL;
        size_t i = 0;
        json_array_foreach(json_object_get(launch, lists[list]), i, each) {
            if (!strcmp(json_text_at(each, "array"), name)) sum += costs_at(each, keys);
        }
    }
    return sum;
}

void costs_add_to(json_t *object, const char *key, json_int_t amount) {
    uint64_t sum = (uint64_t)json_integer_at(object, key) + (uint64_t)amount;
    json_object_set_new(object, key, json_integer((json_int_t)sum));
}

static double excess_of(const json_t *request) {
    return costs_at(request, "needed") - costs_at(request, "fewest");
}

static void add_object(json_t *sum, const json_t *more) {
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach((json_t *)more, key, value) {
        if (!strcmp(key, "request")) {
            if (excess_of(value) > excess_of(json_object_get(sum, key)))
                json_object_set(sum, key, value);
        } else if (json_is_integer(value) && !word_in(key, strlen(key), PEAK_KEYS)) {
            costs_add_to(sum, key, json_integer_value(value));
        } else if (!json_object_get(sum, key) ||
                   json_integer_value(value) > json_integer_at(sum, key)) {
            json_object_set(sum, key, value);
        }
    }
}

static int compare_lines(const json_t *a, const json_t *b) {
    const char *texts[] = {"access", "memory", "array", "direction"};
    int order = strcmp(json_text_at(a, "file"), json_text_at(b, "file"));
    json_int_t first = json_integer_at(a, "line"), second = json_integer_at(b, "line");
    if (!order) order = (first > second) - (first < second);
    for (size_t i = 0; !order && i < COUNT_OF(texts); i++)
        order = strcmp(json_text_at(a, texts[i]), json_text_at(b, texts[i]));
    return order;
}

/* The sum that it has gone into. */
static json_t *add_line(json_t *lines, const json_t *line) {
    size_t at = 0, count = json_array_size(lines);
    while (at < count && compare_lines(json_array_get(lines, at), line) < 0) at++;
    if (at == count || compare_lines(json_array_get(lines, at), line) != 0)
        json_array_insert_new(lines, at, json_object());
    add_object(json_array_get(lines, at), line);
    return json_array_get(lines, at);
}

void costs_add_line(json_t *lines, const json_t *line) {
    add_line(lines, line);
}

static json_t *sum_for(json_t *kernels, const json_t *launch) {
    json_t *kernel = NULL;
    size_t i = 0;
    json_array_foreach(kernels, i, kernel) {
        if (json_integer_at(kernel, "kernel_number") == json_integer_at(launch, "kernel_number") &&
            json_integer_at(kernel, "threads") == json_integer_at(launch, "threads"))
            return kernel;
    }
    json_array_append_new(kernels, json_pack("{s[] s[]}", "lines", "arrays"));
    return json_array_get(kernels, i);
}

/* The kernel already has the launch's nanoseconds. Its share of the bandwidth is weighted by them.
 */
static void add_time(json_t *kernel, const json_t *launch) {
    double weight = costs_at(launch, "nanoseconds") / costs_at(kernel, "nanoseconds");
    double share = weight * costs_at(launch, "bandwidth_share") +
                   (1 - weight) * costs_at(kernel, "bandwidth_share");
    costs_add_to(kernel, "timed_launches", 1);
    if (json_object_get(launch, "bandwidth_share"))
        json_object_set_new(kernel, "bandwidth_share", json_real(share));
}

json_t *costs_by_kernel(const json_t *profile) {
    const char *lists[] = {"lines", "arrays"};
    json_t *kernels = json_array();
    const json_t *launch = NULL, *each = NULL;
    size_t i = 0, j = 0;
    json_array_foreach(json_object_get(profile, "launches"), i, launch) {
        json_t *kernel = sum_for(kernels, launch);
        json_int_t line =
            json_integer_at(json_object_get(kernel, "launches") ? kernel : launch, "line");
        add_object(kernel, launch);
        json_object_set_new(kernel, "line", json_integer(line));
        costs_add_to(kernel, "launches", 1);
        if (json_object_get(launch, "nanoseconds")) add_time(kernel, launch);
        for (size_t list = 0; list < COUNT_OF(lists); list++)
            json_array_foreach(json_object_get(launch, lists[list]), j, each)
                add_line(json_object_get(kernel, lists[list]), each);
    }
    return kernels;
}

static double excess_at(const json_t *line, const char *keys, const char *fewest) {
    return costs_at(line, keys) - costs_at(line, fewest);
}

Culprit costs_worst_line(const json_t *kernel, const char *keys, const char *fewest) {
    Culprit worst = {kernel, NULL};
    const json_t *line = NULL;
    size_t i = 0;
    json_array_foreach(json_object_get(kernel, "lines"), i, line) {
        if (excess_at(line, keys, fewest) > excess_at(worst.line, keys, fewest)) worst.line = line;
    }
    return worst;
}

Culprit costs_worst_line_of_all(const json_t *kernels, const char *keys, const char *fewest) {
    Culprit worst = {json_array_get(kernels, 0), NULL};
    double most = 0;
    for (size_t i = 0; i < json_array_size(kernels); i++) {
        Culprit each = costs_worst_line(json_array_get(kernels, i), keys, fewest);
        double excess = excess_at(each.line, keys, fewest) * costs_at(each.kernel, "blocks") /
                        fmax(1, costs_at(each.kernel, "blocks_run"));
        if (excess <= most) continue;
        most = excess;
        worst = each;
    }
    return worst;
}

const json_t *costs_largest(const json_t *objects, const char *keys) {
    const json_t *largest = json_array_get(objects, 0), *each = NULL;
    size_t i = 0;
    json_array_foreach(objects, i, each) {
        if (costs_at(each, keys) > costs_at(largest, keys)) largest = each;
    }
    return largest;
}

/* Only then are its allocations reported. */
bool costs_are_whole(const json_t *profile) {
    return json_object_get(profile, "allocations");
}

double costs_warps_of_block(const json_t *launch) {
    return ceil(costs_at(launch, "threads") / COSTS_WARP_LANES);
}

double costs_lanes_busy(const json_t *launch) {
    double steps = costs_at(launch, "warp_steps");
    return steps > 0 ? costs_at(launch, "lane_steps") / steps / COSTS_WARP_LANES : 1;
}

static bool crosses_bus(const json_t *transfer) {
    return json_object_get(transfer, "pinned") != NULL;
}

BusUse costs_on_bus(const json_t *transfers, const char *direction) {
    BusUse use = {0};
    const json_t *each = NULL;
    size_t i = 0;
    json_array_foreach(transfers, i, each) {
        if (!crosses_bus(each) ||
            (direction && strcmp(json_text_at(each, "direction"), direction) != 0))
            continue;
        double bytes = costs_at(each, "bytes");
        use.copies++;
        use.bytes += bytes;
        if (json_is_true(json_object_get(each, "pinned"))) use.pinned_bytes += bytes;
        if (json_is_true(json_object_get(each, "overlaps"))) use.overlapping_bytes += bytes;
    }
    return use;
}

json_t *costs_copies_by_line(const json_t *profile) {
    json_t *lines = json_array();
    const json_t *each = NULL;
    size_t i = 0;
    json_array_foreach(json_object_get(profile, "transfers"), i, each) {
        if (!crosses_bus(each)) continue;
        json_t *sum = add_line(lines, each);
        costs_add_to(sum, "copies", 1);
        costs_add_to(sum, "new_pieces", !strcmp(json_text_at(each, "follows"), "none"));
        costs_add_to(sum, "round_trips",
                     !strcmp(json_text_at(each, "direction"), "upload") &&
                         !strcmp(json_text_at(each, "follows"), "download"));
        if (!json_is_true(json_object_get(each, "overlaps")))
            costs_add_to(sum, "serial_bytes", json_integer_at(each, "bytes"));
    }
    return lines;
}

enum { TEXTS = 8, TEXT_BYTES = 48 };

static char *next_text(void) {
    static char texts[TEXTS][TEXT_BYTES];
    static unsigned turn;
    return texts[turn++ % TEXTS];
}

static int decimals_for(double number) {
    return number < 100 && fabs(number - round(number)) >= 0.05;
}

const char *costs_number(double number) {
    char *text = next_text();
    snprintf(text, TEXT_BYTES, "%.*f", decimals_for(number), number);
    return text;
}

const char *costs_bytes(double bytes) {
    static const char *const units[] = {"bytes", "KB", "MB", "GB", "TB"};
    size_t unit = 0;
    for (; bytes >= 1000 && unit + 1 < COUNT_OF(units); unit++) bytes /= 1000;
    char *text = next_text();
    snprintf(text, TEXT_BYTES, "%.*f %s", decimals_for(bytes), bytes,
             !unit && bytes == 1 ? "byte" : units[unit]);
    return text;
}
