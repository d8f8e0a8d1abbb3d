#include "sim/observers/costs/optimiser.h"

/* In global memory, the compiler is taken to know distances up to this as constants. */
enum { NEAR_BYTES = 64, WINDOW_SIZE = 32 };

typedef struct {
    Request request;
    Site *site;
    const Array *array;
    AccessKind kind;
    Origin origin;
    Fate fate;
    uint32_t part; /* its offset in a struct */
    /* A bit for each byte that the first lane uses of an aligned piece of WIDEST_ACCESS. Those of
     * joined requests all go to the earliest. */
    uint32_t bytes;
} Entry;

/* Each set has a bit for each entry: it has yet to be tallied; its value is still known; it is a
 * store that nothing may have read. */
static struct {
    Entry entries[WINDOW_SIZE];
    uint32_t pending, known, unread;
    unsigned next;
} window;

/* Of the smallest aligned piece that holds these bytes. */
static uint32_t width_for(uint32_t bytes) {
    uint32_t width = 1, first = (uint32_t)__builtin_ctz(bytes);
    while (bytes >> (first & ~(width - 1)) >> width) width *= 2;
    return width;
}

/* Requests that would fill no more than half of a wide one stay apart. */
static void tally_wide(const Entry *entry) {
    uint32_t used = (uint32_t)__builtin_popcount(entry->bytes), width = width_for(entry->bytes);
    Request wide = entry->request;
    if (2 * used > width) wide.size = width;
    FOR_LANES(lane, wide.lanes) wide.addresses[lane] &= ~(uintptr_t)(wide.size - 1);
    for (uint32_t done = 0; done < used; done += wide.size)
        tally_request(entry->site, WIDE, &wide, entry->origin);
}

static void retire(unsigned slot) {
    const Entry *entry = &window.entries[slot];
    uint32_t others = ~(1U << slot);
    window.pending &= others;
    window.known &= others;
    window.unread &= others;
    tally_request(entry->site, entry->fate, &entry->request, entry->origin);
    if (entry->fate == JOINED && entry->bytes) tally_wide(entry);
}

void optimiser_flush(void) {
    for (unsigned slot = window.next; window.pending; slot = (slot + 1) % WINDOW_SIZE)
        if (window.pending >> slot & 1) retire(slot);
    window.next = 0;
}

static uintptr_t distance_at(const Entry *from, const Entry *to, unsigned lane) {
    return to->request.addresses[lane] - from->request.addresses[lane];
}

/* Whether each of these lanes is that far on in the later request. */
static bool is_shifted(const Entry *earlier, const Entry *later, uint32_t lanes,
                       uintptr_t distance) {
    if (lanes & ~(earlier->request.lanes & later->request.lanes)) return false;
    FOR_LANES(lane, lanes) {
        if (distance_at(earlier, later, lane) != distance) return false;
    }
    return true;
}

/* Whether the compiler has to allow that a lane uses the same bytes in both. */
static bool may_alias(const Entry *earlier, const Entry *later) {
    const Array *a = earlier->array, *b = later->array;
    uint32_t lanes = earlier->request.lanes & later->request.lanes;
    if (!lanes || a->memory != b->memory) return false;
    if (a != b)
        return !a->is_restricted && !b->is_restricted && !(a->is_variable && b->is_variable);
    intptr_t distance = (intptr_t)distance_at(earlier, later, (unsigned)__builtin_ctz(lanes));
    unsigned last = WARP_SIZE - 1 - (unsigned)__builtin_clz(lanes);
    if (distance > -(intptr_t)later->request.size && distance < (intptr_t)earlier->request.size)
        return true;
    if (a->memory == MEMORY_GLOBAL && (distance > NEAR_BYTES || distance < -NEAR_BYTES))
        return true;
    return (intptr_t)distance_at(earlier, later, last) != distance;
}

static bool are_alike(const Entry *a, const Entry *b) {
    return a->array == b->array && a->request.size == b->request.size;
}

static bool is_in_register(const Entry *load) {
    FOR_LANES(slot, window.known) {
        const Entry *entry = &window.entries[slot];
        if (are_alike(entry, load) && is_shifted(entry, load, load->request.lanes, 0)) return true;
    }
    return false;
}

static void remove_overwritten(const Entry *store) {
    FOR_LANES(slot, window.unread) {
        Entry *entry = &window.entries[slot];
        if (entry->fate == KEPT && are_alike(entry, store) &&
            is_shifted(entry, store, entry->request.lanes, 0))
            entry->fate = REMOVED;
    }
}

/* Where lane 0 would be, if neighbouring lanes used neighbouring elements. */
static uintptr_t start_of(const Request *request) {
    return request_first_address(request) -
           (uintptr_t)__builtin_ctz(request->lanes) * request->size;
}

/* Whether only one of the two sides of a branch has loaded something. */
static bool side_has_own_load(const Entry *one, const Entry *other) {
    FOR_LANES(slot, window.pending) {
        const Entry *entry = &window.entries[slot];
        if (entry->kind == READ && entry->origin.meetings == one->origin.meetings &&
            !(entry->request.lanes & one->request.lanes) !=
                !(entry->request.lanes & other->request.lanes))
            return true;
    }
    return false;
}

static bool is_other_side(const Entry *entry, const Entry *added) {
    if (entry->request.lanes & added->request.lanes || entry->kind != added->kind ||
        entry->fate != KEPT || entry->origin.meetings != added->origin.meetings ||
        entry->site->point->key.form == FORM_VOLATILE || !are_alike(entry, added))
        return false;
    if (added->kind == READ) return start_of(&entry->request) == start_of(&added->request);
    return added->array->memory == MEMORY_SHARED || !side_has_own_load(entry, added);
}

/* The same access on both sides of an `if` is made once. */
static bool merge_with_other_side(const Entry *added) {
    FOR_LANES(slot, added->kind == READ ? window.pending : window.unread) {
        Entry *entry = &window.entries[slot];
        if (!is_other_side(entry, added)) continue;
        entry->request.lanes |= added->request.lanes;
        FOR_LANES(lane, added->request.lanes) {
            entry->request.addresses[lane] = added->request.addresses[lane];
        }
        return true;
    }
    return false;
}

/* Whether all lanes are at one offset in an aligned piece of this width, as far as the compiler can
 * know. It lays out shared memory itself, and knows of global memory only what the type says. */
static bool is_aligned_alike(const Entry *entry, size_t width) {
    if (entry->array->memory != MEMORY_SHARED && width > entry->array->alignment) return false;
    uintptr_t first = request_first_address(&entry->request);
    FOR_LANES(lane, entry->request.lanes) {
        if ((entry->request.addresses[lane] ^ first) & (width - 1)) return false;
    }
    return true;
}

static bool can_be_widened(const Entry *entry) {
    return entry->array->memory == MEMORY_SHARED || entry->array->alignment > entry->request.size;
}

static void join_with_neighbour(Entry *added) {
    uintptr_t address = request_first_address(&added->request);
    FOR_LANES(slot, added->kind == READ ? window.known : window.unread) {
        Entry *entry = &window.entries[slot];
        if (entry->array != added->array || entry->request.lanes != added->request.lanes) continue;
        uintptr_t own = request_first_address(&entry->request);
        if ((own ^ address) >= WIDEST_ACCESS || !entry->bytes || entry->bytes & added->bytes ||
            !are_alike(entry, added) || entry->kind != added->kind || entry->fate == REMOVED ||
            !is_shifted(entry, added, added->request.lanes, address - own) ||
            !is_aligned_alike(entry, width_for(entry->bytes | added->bytes)))
            continue;
        entry->bytes |= added->bytes;
        added->bytes = 0;
        entry->fate = added->fate = JOINED;
        return;
    }
}

/* A loop over global memory is taken not to be unrolled, so it keeps only its latest turn. */
static void forget_what_is_changed_by(const Entry *added, bool is_plain) {
    FOR_LANES(slot, window.known | window.unread) {
        const Entry *entry = &window.entries[slot];
        uint32_t others = ~(1U << slot);
        if (entry->site == added->site && entry->array->memory != MEMORY_SHARED &&
            entry->part == added->part)
            window.known &= others;
        if (added->kind == READ && entry->kind == READ) continue;
        if (is_plain ? !may_alias(entry, added) : entry->array->memory != added->array->memory)
            continue;
        window.unread &= others;
        if (added->kind != READ) window.known &= others;
    }
}

/* Atomics and volatile accesses stay as they are written. */
static void add_entry(unsigned slot) {
    Entry *added = &window.entries[slot];
    bool is_plain = added->kind != ATOMIC && added->site->point->key.form != FORM_VOLATILE;
    if (is_plain && added->kind == READ && is_in_register(added)) {
        tally_request(added->site, REMOVED, &added->request, added->origin);
        return;
    }
    if (is_plain && added->kind == WRITE) remove_overwritten(added);
    forget_what_is_changed_by(added, is_plain);
    if (is_plain && added->request.lanes != UINT32_MAX && merge_with_other_side(added)) return;
    if (is_plain && can_be_widened(added)) join_with_neighbour(added);
    window.pending |= 1U << slot;
    if (is_plain) window.known |= 1U << slot;
    if (is_plain && added->kind == WRITE) window.unread |= 1U << slot;
    window.next = (slot + 1) % WINDOW_SIZE;
}

/* A struct is moved in parts as wide as its alignment. Where that is unknown, its members are taken
 * to be of 4 bytes. */
static uint32_t part_size(const PointKey *key, const Array *array, uintptr_t address) {
    size_t widest = key->form == FORM_STRUCT ? sizeof(int) : WIDEST_ACCESS;
    if (array->alignment && array->element == key->size && array->alignment <= WIDEST_ACCESS)
        widest = array->alignment;
    if (key->kind == ATOMIC) return key->size;
    return 1U << __builtin_ctzl(widest | key->size | (key->form == FORM_STRUCT ? address : 0));
}

void optimiser_add(const Point *point, uint32_t lanes, const Step *restrict steps, Origin origin) {
    uintptr_t first = step_address(steps[__builtin_ctz(lanes)]);
    const Buffer *buffer = buffer_at((const void *)first);
    if (!buffer) return;
    Array *array = tally_array(origin.block->grid, buffer);
    Site *site = tally_site(point, array);
    uint32_t size = part_size(&point->key, array, first);
    for (uint32_t part = 0; part < point->key.size; part += size) {
        unsigned slot = window.next;
        if (window.pending >> slot & 1) retire(slot);
        Entry *entry = &window.entries[slot];
        entry->site = site;
        entry->array = array;
        entry->kind = (AccessKind)point->key.kind;
        entry->origin = origin;
        entry->fate = KEPT;
        entry->part = part;
        entry->bytes = ((1U << size) - 1) << (first + part) % WIDEST_ACCESS & UINT16_MAX;
        entry->request.size = size;
        entry->request.lanes = lanes;
        for (unsigned lane = 0; lane < WARP_SIZE; lane++)
            entry->request.addresses[lane] = step_address(steps[lane]) + part;
        add_entry(slot);
    }
}
