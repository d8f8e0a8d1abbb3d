/* A request is one load, store or atomic by a warp. These are the rules by which an H100 serves it,
 * as Nsight Compute counts. */
#ifndef CLINIC_REQUEST_RULES_H
#define CLINIC_REQUEST_RULES_H

#include "sim/machine/access.h"

enum { SECTOR_BYTES = 32, BANK_COUNT = 32, BANK_BYTES = 4, WIDEST_ACCESS = 16 };

typedef enum { MEMORY_GLOBAL, MEMORY_SHARED, MEMORY_CONSTANT } Memory;

typedef struct {
    uint32_t lanes; /* a bit for each that is active */
    uint32_t size;  /* in bytes, for each of them */
    uintptr_t addresses[WARP_SIZE];
} Request;

static inline uintptr_t request_first_address(const Request *request) {
    return request->addresses[__builtin_ctz(request->lanes)];
}

/* Passes are the sectors of global memory, the wavefronts of shared memory, or the different
 * addresses of constant memory. */
typedef struct {
    unsigned passes, fewest;
    /* The rest is not worked out for loads and stores of shared memory. */
    unsigned address_count, sector_count; /* of different ones */
    uintptr_t sectors[WARP_SIZE];         /* each an address over SECTOR_BYTES */
    uint32_t bytes[WARP_SIZE];            /* a bit for each byte of that sector that is used */
} Service;

void request_serve(const Request *request, Memory memory, AccessKind kind, Service *service);

/* In which of a shared request's wavefronts each active lane is served, counting from 0. */
void request_wavefronts(const Request *request, AccessKind kind, unsigned wavefronts[WARP_SIZE]);

#endif
