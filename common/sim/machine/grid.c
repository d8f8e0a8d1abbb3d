#include "sim/machine/grid.h"

#include "checker/call.h"
#include "sim/machine/arguments.h"

#include <stdio.h>
#include <string.h>

enum { PARAMETER_REACH = 1 << 26 };

static uint3 coordinates(dim3 size, uint32_t number) {
    return (uint3){number % size.x, number / size.x % size.y, number / size.x / size.y};
}

uint3 grid_block_index(const Launch *launch, uint32_t number) {
    dim3 size = launch->grid;
    if (call_plan()->unusual_card) number = size.x * size.y * size.z - 1 - number;
    return coordinates(size, number);
}

uint3 grid_thread_index(const Launch *launch, unsigned number) {
    dim3 size = launch->block;
    unsigned warp = number / WARP_SIZE, whole_warps = size.x * size.y * size.z / WARP_SIZE;
    if (call_plan()->unusual_card && warp < whole_warps) warp = whole_warps - 1 - warp;
    return coordinates(size, warp * WARP_SIZE + number % WARP_SIZE);
}

uint64_t grid_thread_total(const Grid *grid) {
    dim3 size = grid->launch.grid;
    return (uint64_t)size.x * size.y * size.z * grid->thread_count;
}

static void name_index(char *text, size_t room, const Launch *launch, uint3 at) {
    if (launch->block.z > 1 || launch->grid.z > 1)
        snprintf(text, room, "(%u,%u,%u)", at.x, at.y, at.z);
    else if (launch->block.y > 1 || launch->grid.y > 1)
        snprintf(text, room, "(%u,%u)", at.x, at.y);
    else
        snprintf(text, room, "%u", at.x);
}

const char *thread_name_in(const Launch *launch, uint32_t block, unsigned thread) {
    static char names[2][100];
    static unsigned turn;
    char in_block[40], in_grid[40], *name = names[turn++ % 2];
    name_index(in_block, sizeof in_block, launch, grid_thread_index(launch, thread));
    name_index(in_grid, sizeof in_grid, launch, grid_block_index(launch, block));
    snprintf(name, sizeof *names, "thread %s of block %s", in_block, in_grid);
    return name;
}

const char *thread_name(const Thread *thread) {
    return thread_name_in(launch_of(thread), thread->block->number, thread->number);
}

static const Argument *argument_for(const Grid *grid, const Buffer *buffer) {
    const Argument *holder = NULL;
    for (const Argument *each = grid->arguments; each < grid->arguments + grid->argument_count;
         each++) {
        if (!each->name || !argument_leads_to(each, buffer)) continue;
        if (each->is_pointer) return each;
        if (!holder) holder = each;
    }
    return holder;
}

void grid_drop_buffer(Grid *grid, Buffer *buffer) {
    if (!buffer->in_launch) return;
    buffer->in_launch = false;
    size_t at = --grid->buffer_count;
    while (grid->buffers[at] != buffer) at--;
    memmove(grid->buffers + at, grid->buffers + at + 1,
            (grid->buffer_count - at) * sizeof(Buffer *));
}

const char *grid_name_for(const Grid *grid, const Buffer *buffer) {
    static char names[2][200];
    static unsigned turn;
    const Allocation *allocation = buffer->allocation;
    const char *own = allocation->label.name;
    const Argument *argument = own && !allocation->has_namesake ? NULL : argument_for(grid, buffer);
    if (!argument) return allocation_name(allocation);
    if (argument->is_pointer && (!own || !strcmp(own, argument->name))) return argument->name;
    char *name = names[turn++ % 2];
    if (argument->is_pointer)
        snprintf(name, sizeof *names, "%.80s (allocated as %.80s)", argument->name, own);
    else
        snprintf(name, sizeof *names, "%.80s (in the parameter %.80s)", allocation_name(allocation),
                 argument->name);
    return name;
}

const char *grid_parameter_near(const Grid *grid, const void *address) {
    const char *name = NULL;
    uintptr_t least = PARAMETER_REACH;
    for (size_t i = 0; i + 1 < grid->argument_count; i++) { /* the last is the closure */
        const Argument *argument = &grid->arguments[i];
        for (size_t word = 0; word < argument_words(argument); word++) {
            uintptr_t distance = (uintptr_t)address - (uintptr_t)argument_word(argument, word);
            if (distance > least || (distance == least && (name || !argument->is_pointer)))
                continue;
            least = distance;
            name = argument->is_pointer ? argument->name : NULL;
        }
    }
    return name;
}

const Argument *grid_argument_at(const Grid *grid, const void *address, size_t size) {
    for (size_t i = 0; i < grid->argument_count; i++) {
        const Argument *argument = &grid->arguments[i];
        if (size <= argument->size &&
            (uintptr_t)address - argument->storage <= argument->size - size)
            return argument;
    }
    return NULL;
}
