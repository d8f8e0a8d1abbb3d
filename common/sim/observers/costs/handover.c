#include "sim/observers/costs/handover.h"

#include "sim/observers/costs/tally.h"

#include <string.h>

enum { PIECE_BYTES = 4096 };

/* A copy has the same addresses of code and of buffers, but its own points and arrays. */
typedef struct {
    LaunchCounts counts;
    size_t site_count, piece_count;
} Heading;

typedef struct {
    Point point;
    const Buffer *buffer;
    Site site;
} SentSite;

/* A part of the bits that say which bytes were touched. */
typedef struct {
    const Buffer *buffer;
    AccessKind kind;
    size_t offset, size;
    uint8_t bytes[PIECE_BYTES];
} SentPiece;

void handover_begin(void) {
    tally_clear();
}

/* With no file, only counts them. */
static size_t send_pieces(const Array *array, AccessKind kind, FILE *out) {
    const Bits *touched = &array->touched[kind];
    static SentPiece piece;
    size_t count = 0, end = touched->count / 8;
    for (size_t offset = 0; offset < end; offset += PIECE_BYTES) {
        size_t size = end - offset < PIECE_BYTES ? end - offset : PIECE_BYTES;
        if (is_all(touched->bytes + offset, size, 0)) continue;
        count++;
        if (!out) continue;
        piece = (SentPiece){array->buffer, kind, offset, .size = size};
        memcpy(piece.bytes, touched->bytes + offset, size);
        fwrite(&piece, sizeof piece, 1, out);
    }
    return count;
}

static size_t send_footprints(FILE *out) {
    size_t array_count = 0, piece_count = 0;
    Array *const *arrays = tally_arrays(&array_count);
    for (size_t i = 0; i < array_count; i++)
        piece_count += send_pieces(arrays[i], READ, out) + send_pieces(arrays[i], WRITE, out);
    return piece_count;
}

/* No launch with atomics on global memory is shared. */
void handover_send(FILE *out) {
    Heading heading = {tally_launch, 0, send_footprints(NULL)};
    Site *const *sites = tally_sites(&heading.site_count);
    fwrite(&heading, sizeof heading, 1, out);
    for (size_t i = 0; i < heading.site_count; i++) {
        const Site *site = sites[i];
        SentSite sent = {*site->point, site->array ? site->array->buffer : NULL, *site};
        fwrite(&sent, sizeof sent, 1, out);
    }
    send_footprints(out);
}

bool handover_receive(const Grid *grid, FILE *in) {
    static SentSite sent;
    static SentPiece piece;
    Heading heading;
    if (fread(&heading, sizeof heading, 1, in) != 1) return false;
    tally_merge_launch(&heading.counts);
    for (size_t i = 0; i < heading.site_count; i++) {
        if (fread(&sent, sizeof sent, 1, in) != 1) return false;
        const Point *point = point_find(&sent.point.key, &sent.point.location);
        tally_merge_site(tally_site(point, sent.buffer ? tally_array(grid, sent.buffer) : NULL),
                         &sent.site);
    }
    for (size_t i = 0; i < heading.piece_count; i++) {
        if (fread(&piece, sizeof piece, 1, in) != 1) return false;
        Array *array = tally_array(grid, piece.buffer);
        uint8_t *own =
            tally_touched(array, piece.kind, 8 * (piece.offset + piece.size))->bytes + piece.offset;
        for (size_t at = 0; at < piece.size; at++) own[at] |= piece.bytes[at];
    }
    return true;
}
