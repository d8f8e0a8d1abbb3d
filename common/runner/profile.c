#include "runner/profile.h"

#include "report/costs.h"
#include "runner/locate.h"

#include <math.h>
#include <string.h>

enum { LONGEST_LIST = 1 << 17 }; /* the simulator never sends more */

#define TOTALS                                                                                     \
    "allocations allocated_bytes launches_left_out transfers_left_out card_bytes_per_second"

static void add_to_list(json_t *list, json_t *item) {
    if (json_is_object(item) && json_array_size(list) < LONGEST_LIST) json_array_append(list, item);
}

void profile_add(json_t **profile, const json_t *event) {
    if (!*profile) *profile = json_pack("{s[] s[]}", "launches", "transfers");
    add_to_list(json_object_get(*profile, "launches"), json_object_get(event, "launch"));
    add_to_list(json_object_get(*profile, "transfers"), json_object_get(event, "transfer"));
    const char *key = NULL;
    json_t *amount = NULL;
    json_object_foreach(json_object_get(event, "totals"), key, amount) {
        if (word_in(key, strlen(key), TOTALS))
            costs_add_to(*profile, key, json_integer_value(amount));
    }
}

/* Which line loads a byte first depends on the order of the threads. So each line of an array gets
 * the array's share. A request that is split between arrays counts for its first, which must not
 * make that one seem reloaded. */
static void share_out_reloads(json_t *launch) {
    json_t *line = NULL;
    size_t i = 0;
    json_array_foreach(json_object_get(launch, "lines"), i, line) {
        if (!json_object_get(line, "load_bytes")) continue;
        const char *name = json_text_at(line, "array");
        double loaded = costs_of_array(launch, name, "load_bytes");
        double distinct = costs_of_array(launch, name, "distinct_load_bytes");
        double reloaded = fmin(loaded - distinct, costs_at(launch, "reloaded_bytes"));
        double share = reloaded > 0 ? reloaded / loaded : 0;
        costs_add_to(line, "reloaded_bytes",
                     (json_int_t)(share * costs_at(line, "load_bytes") + 0.5));
    }
}

static void gather_lines(json_t *launch, size_t index) {
    json_t *lines = json_array(), *site = NULL;
    size_t i = 0;
    json_array_foreach(json_object_get(launch, "sites"), i, site) {
        json_t *request = json_object_get(site, "request");
        json_object_set_new(request, "launch", json_integer((json_int_t)index));
        json_object_set(request, "buffer", json_object_get(site, "array"));
        json_object_set_new(request, "shared",
                            json_boolean(!strcmp(json_text_at(site, "memory"), "shared")));
        costs_add_line(lines, site);
    }
    json_object_del(launch, "sites");
    json_object_set_new(launch, "lines", lines);
    share_out_reloads(launch);
}

/* A launch with no sites repeats the earlier one with its digest. */
void profile_finish(const Program *program, json_t *profile) {
    json_t *launches = json_object_get(profile, "launches"), *by_digest = json_object(),
           *launch = NULL;
    size_t i = 0;
    locate_profile(program, profile);
    json_array_foreach(launches, i, launch) {
        json_t *earlier = json_object_get(by_digest, json_text_at(launch, "digest"));
        if (json_object_get(launch, "sites")) {
            gather_lines(launch, i);
            json_object_set(by_digest, json_text_at(launch, "digest"), launch);
        } else {
            json_object_update(launch, earlier);
        }
        json_object_del(launch, "digest");
    }
    json_decref(by_digest);
}

/* The least that the launch must move between the card's memory and its cache. */
static void add_time(json_t *launch, double nanoseconds, double bandwidth) {
    double sectors = costs_at(launch, "distinct_load_sectors distinct_store_sectors") +
                     2 * costs_at(launch, "distinct_atomic_sectors");
    double bytes = COSTS_SECTOR_BYTES * sectors;
    costs_add_to(launch, "nanoseconds", (json_int_t)nanoseconds);
    if (bandwidth > 0)
        json_object_set_new(launch, "bandwidth_share",
                            json_real(bytes / (nanoseconds / 1e9) / bandwidth));
}

/* The two runs may part ways, as when a loop ends by a sum that is rounded differently. */
void profile_add_times(json_t *profile, const json_t *timed) {
    const json_t *timings = json_object_get(timed, "launches");
    json_t *launch = NULL;
    size_t i = 0;
    json_array_foreach(json_object_get(profile, "launches"), i, launch) {
        const json_t *timing = json_array_get(timings, i);
        if (costs_at(timing, "blocks") != costs_at(launch, "blocks") ||
            costs_at(timing, "threads") != costs_at(launch, "threads"))
            break;
        if (costs_at(timing, "nanoseconds") > 0)
            add_time(launch, costs_at(timing, "nanoseconds"),
                     costs_at(timed, "card_bytes_per_second"));
    }
    json_object_set(profile, "card_bytes_per_second",
                    json_object_get(timed, "card_bytes_per_second"));
}
