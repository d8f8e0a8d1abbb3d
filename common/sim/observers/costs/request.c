#include "sim/observers/costs/request.h"

enum { WAVEFRONT_BYTES = BANK_COUNT * BANK_BYTES };

enum { BUCKETS = 128 };

/* Its place in the service's list, which a small hash table keeps, counting from 1. */
static unsigned place_of(uintptr_t sector, uint8_t places[BUCKETS], Service *service) {
    unsigned bucket = (uint32_t)sector * 2654435761U / (UINT32_MAX / BUCKETS + 1);
    while (places[bucket] && service->sectors[places[bucket] - 1] != sector)
        bucket = (bucket + 1) % BUCKETS;
    if (!places[bucket]) {
        service->sectors[service->sector_count] = sector;
        service->bytes[service->sector_count] = 0;
        places[bucket] = (uint8_t)++service->sector_count;
    }
    return places[bucket] - 1U;
}

/* Neighbouring lanes mostly use one sector, which is then looked up once. */
static void find_sectors(const Request *request, Service *service) {
    uint8_t places[BUCKETS] = {0};
    uint32_t own_bytes = (1U << request->size) - 1, bytes = 0;
    uintptr_t sector = request_first_address(request) / SECTOR_BYTES;
    service->sector_count = 0;
    unsigned place = place_of(sector, places, service), different = 0;
    FOR_LANES(lane, request->lanes) {
        uintptr_t address = request->addresses[lane];
        if (address / SECTOR_BYTES != sector) {
            service->bytes[place] = bytes;
            sector = address / SECTOR_BYTES;
            place = place_of(sector, places, service);
            bytes = service->bytes[place];
        }
        uint32_t more = bytes | own_bytes << address % SECTOR_BYTES;
        different += more != bytes;
        bytes = more;
    }
    service->bytes[place] = bytes;
    service->address_count = different;
}

static void serve_global(const Request *request, Service *service) {
    find_sectors(request, service);
    service->passes = service->sector_count;
    service->fewest = (service->address_count * request->size + SECTOR_BYTES - 1) / SECTOR_BYTES;
}

/* Whether each lane asks for the same as the one whose number differs in this bit. */
static bool lanes_pair_up(const Request *request, unsigned bit) {
    FOR_LANES(lane, request->lanes) {
        if (request->lanes >> (lane ^ bit) & 1 &&
            request->addresses[lane] != request->addresses[lane ^ bit])
            return false;
    }
    return true;
}

/* Accesses of 8 bytes are served half a warp at a time, and those of 16 a quarter at a time. Twice
 * as many lanes can load at once if they do so in pairs. */
static unsigned lanes_at_once(const Request *request, AccessKind kind) {
    if (request->size <= BANK_BYTES) return WARP_SIZE;
    bool in_pairs = kind == READ && (lanes_pair_up(request, 1) || lanes_pair_up(request, 2));
    return WAVEFRONT_BYTES / request->size * (in_pairs ? 2 : 1);
}

/* Different words of one bank take a wavefront each. Returns how many these lanes need. */
static unsigned serve_lanes(const Request *request, uint32_t lanes, unsigned first,
                            unsigned wavefronts[WARP_SIZE]) {
    unsigned shift = request->size <= BANK_BYTES ? 2 : (unsigned)__builtin_ctz(request->size);
    uintptr_t words[BANK_COUNT][WARP_SIZE];
    uint8_t counts[BANK_COUNT] = {0};
    unsigned most = 0;
    FOR_LANES(lane, lanes) {
        uintptr_t word = request->addresses[lane] >> shift;
        unsigned bank = (unsigned)(word << shift) / BANK_BYTES % BANK_COUNT, turn = 0;
        while (turn < counts[bank] && words[bank][turn] != word) turn++;
        if (turn == counts[bank]) words[bank][counts[bank]++] = word;
        if (turn >= most) most = turn + 1;
        wavefronts[lane] = first + turn;
    }
    return most;
}

static void serve_shared(const Request *request, AccessKind kind, Service *service,
                         unsigned wavefronts[WARP_SIZE]) {
    unsigned width = lanes_at_once(request, kind);
    service->passes = service->fewest = 0;
    for (unsigned lane = 0; lane < WARP_SIZE; lane += width) {
        uint32_t lanes = request->lanes & UINT32_MAX >> (WARP_SIZE - width) << lane;
        service->passes += serve_lanes(request, lanes, service->passes, wavefronts);
        service->fewest += lanes != 0;
    }
    if (kind == ATOMIC) find_sectors(request, service);
}

void request_serve(const Request *request, Memory memory, AccessKind kind, Service *service) {
    unsigned wavefronts[WARP_SIZE];
    if (memory == MEMORY_GLOBAL) {
        serve_global(request, service);
    } else if (memory == MEMORY_SHARED) {
        serve_shared(request, kind, service, wavefronts);
    } else {
        find_sectors(request, service);
        service->passes = service->address_count;
        service->fewest = 1;
    }
}

void request_wavefronts(const Request *request, AccessKind kind, unsigned wavefronts[WARP_SIZE]) {
    Service service;
    serve_shared(request, kind, &service, wavefronts);
}
