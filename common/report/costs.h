/* A profile is a JSON object with "launches" and "transfers", whose keys docs/profile.md lists. A
 * launch has totals, "lines" and "arrays". These functions add it up. */
#ifndef CLINIC_REPORT_COSTS_H
#define CLINIC_REPORT_COSTS_H

#include "basics/json.h"

enum { COSTS_WARP_LANES = 32, COSTS_SECTOR_BYTES = 32 };

/* The sum of the object's numbers under these keys, which are separated by spaces. */
double costs_at(const json_t *object, const char *keys);

/* The same over an array of objects. */
double costs_sum(const json_t *objects, const char *keys);

/* The same over a launch's lines and arrays of this name. */
double costs_of_array(const json_t *launch, const char *name, const char *keys);

void costs_add_to(json_t *object, const char *key, json_int_t amount);

/* Adds a line's counts to those of the same place, array and access. Keeps the lines in order. */
void costs_add_line(json_t *lines, const json_t *line);

/* A new array, with the launches of each kernel and size of block summed into one, which also has
 * the number of its "launches". Overloads and a template's instances are different kernels. Its
 * "hottest_address" is their largest. */
json_t *costs_by_kernel(const json_t *profile);

/* A line, and its kernel. Either may be NULL. */
typedef struct {
    const json_t *kernel, *line;
} Culprit;

/* The line where the `keys` exceed the `fewest` by most; in one kernel, or in an array of them.
 * Where only some of a kernel's blocks ran, they stand for all. */
Culprit costs_worst_line(const json_t *kernel, const char *keys, const char *fewest);
Culprit costs_worst_line_of_all(const json_t *kernels, const char *keys, const char *fewest);

/* The object in the array with the most of these. */
const json_t *costs_largest(const json_t *objects, const char *keys);

/* Whether the program came to its end. */
bool costs_are_whole(const json_t *profile);

double costs_warps_of_block(const json_t *launch);

/* The share of a warp's lanes that are active, on average. */
double costs_lanes_busy(const json_t *launch);

/* Copies between host and device. */
typedef struct {
    double copies, bytes, pinned_bytes, overlapping_bytes;
} BusUse;
BusUse costs_on_bus(const json_t *transfers, const char *direction); /* NULL for both */

/* A new array: the transfers over the bus from each line, summed. Each also counts its "copies",
 * the "new_pieces" of host memory among them, the "round_trips" that upload what was just
 * downloaded, and the "serial_bytes" that cannot overlap a kernel. */
json_t *costs_copies_by_line(const json_t *profile);

/* "1.5 MB", and a number with as many digits as it needs: "32", "2.5". A few results are valid at a
 * time. */
const char *costs_bytes(double bytes);
const char *costs_number(double number);

#endif
