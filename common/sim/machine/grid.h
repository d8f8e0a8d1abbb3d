/* A launch that is running, with its blocks, warps and threads. These hold only what the machine
 * needs to run them. A check keeps its own tables, in which it finds a thread, warp or block by
 * `id`. An id serves one block after another. */
#ifndef CLINIC_GRID_H
#define CLINIC_GRID_H

#include "checker/launch.h"
#include "sim/include/clinic/device_abi.h"
#include "sim/include/clinic/kernel_abi.h"
#include "sim/machine/fiber.h"
#include "sim/machine/instruction.h"
#include "sim/machine/streams.h"
#include "sim/memory/buffer.h"

/* Blocks that can have begun and not ended, and so the bounds of the ids. */
enum {
    MOST_BLOCK_WARPS = MOST_BLOCK_THREADS / WARP_SIZE,
    MOST_BLOCKS = 264,
    MOST_WARPS = MOST_BLOCKS * MOST_BLOCK_WARPS,
    MOST_THREADS = MOST_BLOCKS * MOST_BLOCK_THREADS
};

/* What stays true of a launch after it has ended. */
typedef struct {
    const char *name;
    dim3 grid, block;
    Location location;
    Moment moment;
    const struct Child *child; /* if a kernel made it, and only until its family has ended */
} Launch;

typedef struct Argument {
    const char *name;
    uintptr_t storage;
    size_t size;
    bool is_pointer;
    bool is_restricted;        /* it is declared __restrict__ */
    size_t element, alignment; /* of the type that it points to, or 0 */
    clinic_number number;
} Argument;

typedef struct Grid {
    Launch launch;
    void (*body)(const void *); /* differs between overloads, and between a template's instances */
    const Clock *after;         /* the work that is done before this launch starts */
    unsigned thread_count, warp_count; /* of a block */
    uint32_t block_count, next_block;
    uint32_t blocks_elsewhere;         /* that other processes have taken on */
    size_t shared_bytes, shared_limit; /* dynamic shared memory: asked for, and allowed */
    const Argument *arguments;
    size_t argument_count;
    Buffer **buffers; /* that it has used */
    size_t buffer_count;
    cudaError_t error;   /* with which the kernel dies */
    bool is_cooperative; /* all its blocks fit at once, and may meet at a grid barrier */
    bool restarts;       /* it has been cut short, and will begin again as if it never had */
    bool is_repeated;    /* this is such a new beginning */
} Grid;

typedef struct Thread {
    Fiber *fiber; /* from when it begins until it ends */
    struct Block *block;
    uint3 index;
    uint32_t id;
    uint32_t lane;
    uint32_t number; /* in its block */
    uint32_t polls;  /* how often it has looked at memory in a way that may be waiting */
    const void *polled;
} Thread;

/* What a lane is waiting to do with the others of its warp. */
typedef struct {
    const Instruction *instruction;
    clinic_collective collective;
    unsigned mask;
    uint64_t value, result;
    int argument, width;
} Exchange;

typedef struct Warp {
    uint32_t live, ready, polling, exchanging; /* a bit for each lane */
    uint32_t id;
    Thread *lanes;
    Exchange exchanges[WARP_SIZE];
} Warp;

typedef struct Block {
    Grid *grid;
    uint32_t id;
    uint32_t number; /* in the grid */
    uint64_t phase;  /* grows whenever any block begins or passes a barrier */
    unsigned stalls;
    bool has_polled;
    enum {
        NOT_AT_GRID_BARRIER,
        REACHING_GRID_BARRIER,
        AT_GRID_BARRIER,
        PAST_GRID_BARRIER
    } grid_barrier;
    const Instruction *barrier; /* where threads are waiting, and the first of them */
    const Thread *first_waiter;
    unsigned votes;       /* of the threads that are waiting */
    clinic_tally arrived; /* at the latest barrier */
    void *parked_memory;
    Thread threads[MOST_BLOCK_THREADS];
    Warp warps[MOST_BLOCK_WARPS];
} Block;

static inline Warp *warp_of(const Thread *thread) {
    return &thread->block->warps[thread->number / WARP_SIZE];
}

static inline const Launch *launch_of(const Thread *thread) {
    return &thread->block->grid->launch;
}

/* Each lane whose bit is set, in order. */
#define FOR_LANES(lane, lanes)                                                                     \
    for (uint32_t rest_##lane = (lanes), (lane) = 0;                                               \
         rest_##lane && ((lane) = (uint32_t)__builtin_ctz(rest_##lane), true);                     \
         rest_##lane &= rest_##lane - 1)

/* The index of the block or thread with this number. Numbers give the order in which they run, and
 * on an unusual card the last block, and a block's last whole warp, come first. */
uint3 grid_block_index(const Launch *launch, uint32_t number);
uint3 grid_thread_index(const Launch *launch, unsigned number);

/* Of the whole launch. */
uint64_t grid_thread_total(const Grid *grid);

/* Takes a buffer that a kernel has freed off the list, as its record may not outlast the launch. */
void grid_drop_buffer(Grid *grid, Buffer *buffer);

/* "thread (13,12) of block (0,0)". Two results are valid at a time. */
const char *thread_name_in(const Launch *launch, uint32_t block, unsigned thread);
const char *thread_name(const Thread *thread);

/* The buffer's name, or failing that the name of the parameter that leads to it. */
const char *grid_name_for(const Grid *grid, const Buffer *buffer);

/* The pointer parameter from which the address is most likely derived. NULL if there is none, or
 * if a pointer in a struct is nearer. */
const char *grid_parameter_near(const Grid *grid, const void *address);

/* The argument that holds these bytes, or NULL. */
const Argument *grid_argument_at(const Grid *grid, const void *address, size_t size);

#endif
