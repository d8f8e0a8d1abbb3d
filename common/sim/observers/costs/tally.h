/* The running launch's counts: for the launch, for each array that it uses, and for each site. */
#ifndef CLINIC_TALLY_H
#define CLINIC_TALLY_H

#include "sim/memory/bits.h"
#include "sim/observers/costs/points.h"
#include "sim/observers/costs/request.h"

/* The latest signal at a word (chain.h): its block's number plus 1, or 0, and that block's links.
 */
typedef struct {
    uint32_t sender, links;
} Signal;

typedef struct Array {
    const Buffer *buffer; /* which may be gone when the launch ends */
    uintptr_t base;
    size_t size;
    Memory memory;
    unsigned id; /* its buffer's */
    char *name;
    struct Array *family; /* the first of this name, which stands for all: the rows of a matrix */
    size_t element;
    /* What the compiler knows of it: the alignment of its type, or 0; that it is a variable; that
     * its parameter is __restrict__. */
    size_t alignment;
    bool is_variable, is_restricted;
    /* Of global memory: the bytes that each kind of access has touched, and the atomics and the
     * signal at each word. Each is made when it is first needed. */
    Bits touched[ACCESS_KINDS];
    size_t touched_end; /* no byte from here on has been touched */
    uint32_t *atomics;
    Signal *signals;
    uint32_t hottest;
} Array;

typedef struct {
    uint64_t requests, passes, fewest, lanes, bytes;
    uint64_t collisions; /* atomics that meet another of their request at one address */
} Counts;

/* What the compiler may do with a request (optimiser.h): keep it, remove it, or join it with its
 * neighbours. The requests that result from joining are WIDE. */
typedef enum { KEPT, REMOVED, JOINED, WIDE, FATE_COUNT } Fate;

/* The request with the most passes beyond the fewest, and of those the first. */
typedef struct {
    Request request;
    unsigned passes, fewest;
    uint32_t block, warp;
    uintptr_t base; /* of its first lane's array */
    bool is_split;  /* other lanes use other arrays */
} Example;

/* The accesses of one point to one family of arrays; or with none, the branch just before a block.
 * A request goes by its first lane. */
typedef struct Site {
    const Point *point;
    Array *array;
    Counts counts[FATE_COUNT];
    Example examples[FATE_COUNT];
    uint64_t divergences, idle_steps, chain_links;
    struct Site *next; /* of the same point */
} Site;

typedef struct {
    uint64_t blocks, warp_steps, lane_steps, warp_barriers, working_threads, cut_paths;
} LaunchCounts;

extern LaunchCounts tally_launch;

/* The warp that makes a request. `meetings` grows whenever parted lanes join or repeat a loop. */
typedef struct {
    const Block *block;
    unsigned warp, meetings;
} Origin;

Array *tally_array(const Grid *grid, const Buffer *buffer);
Site *tally_site(const Point *point, Array *array);
void tally_request(Site *site, Fate fate, const Request *request, Origin origin);

void tally_end_block(const Block *block);

/* The bits of an array's `touched`, made if need be, for setting some before `end`. */
Bits *tally_touched(Array *array, AccessKind kind, size_t end);

Signal *tally_signal(Array *array, size_t offset);

/* These add what another process has counted. */
void tally_merge_launch(const LaunchCounts *more);
void tally_merge_site(Site *site, const Site *more);

/* In the order of their addresses. */
Array *const *tally_arrays(size_t *count);
Site *const *tally_sites(size_t *count);

/* The site's counts in compiled code, and its worst request there. */
Counts tally_conclude(const Site *site, const Example **worst);

/* How many bytes, and how many sectors, this kind of access has touched. */
typedef struct {
    uint64_t bytes, sectors;
} Footprint;
Footprint tally_footprint(const Array *array, AccessKind kind);

void tally_clear(void);

#endif
