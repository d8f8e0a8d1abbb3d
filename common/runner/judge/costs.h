/* What a lesson of the kind "speed" or "write" can ask about the cost of its function. The counts
 * are those of `clinic profile` (docs/profile.md), summed over the launches of the latest CALL.
 *
 * Each expectation fails with a finding of kind "cost", at the worst line. Only the simulator
 * counts, so on the GPU they do nothing. */
#ifndef CLINIC_JUDGE_COSTS_H
#define CLINIC_JUDGE_COSTS_H

#include "basics/basics.h"

/* Until the test ends, calls are counted, which takes about three times as long. Each launch's
 * entry in the trace then has its counts too. After `run_first_blocks_only` they are those of the
 * first block. */
void count_costs(void);

/* The sum of a count, or of several: "load_sectors store_sectors". 0 on the GPU. */
double cost(const char *keys);

/* Sectors of global memory, and wavefronts of shared memory, over the fewest possible. Loads and
 * stores are judged apart in the first, and together in the second. */
void expect_coalesced(double ratio);
void expect_no_bank_conflicts(double ratio);

/* On average at least this share, from 0 to 1, of a warp's lanes is active. */
void expect_lanes_busy(double share);

/* The bytes that threads load from global memory, and store there. */
void expect_loads_within(double bytes);
void expect_stores_within(double bytes);

/* The bytes of all global requests' sectors, with those of copies within the device, which count
 * twice, and of memsets. */
void expect_traffic_within(double bytes);

/* Atomics on global memory: in all, and at any one address in one launch. */
void expect_atomics_within(double count);
void expect_contention_within(double count);

/* In the average global load, and the average store, a thread moves at least so many bytes. */
void expect_wide_accesses(double bytes);

/* In the kernel that does most, at least so many threads of a launch use global memory. */
void expect_threads(double count);

/* In no launch do most blocks form a chain, each waiting for another before it tells anything to
 * the next. It takes three blocks to show one. */
void expect_no_chain(void);

void expect_launches_within(double count);

/* Copies between host and device. */
void expect_bus_within(double bytes, double copies);

/* At least this share of their bytes is pinned, and free to be copied while a kernel runs. */
void expect_overlap(double share);

/* Any other budget. `what` is like "passes over shared memory". */
void expect_cost_within(const char *keys, double most, const char *what);

/* A budget in the suite's own words. The finding is at the kernel's line with the most of these
 * counts. */
PRINTF_LIKE(3) void expect_of_line(const char *keys, bool condition, const char *format, ...);

/* The same at the line that made an entry of the trace. That is known for a launch, and after
 * `count_costs` for any call. Unlike the others, these two also judge on the GPU. */
PRINTF_LIKE(3) void expect_of_entry(size_t entry, bool condition, const char *format, ...);

/* Of the trace's entries with these names, the last with the most of `key`. */
size_t trace_largest(const char *names, const char *key);

#endif
