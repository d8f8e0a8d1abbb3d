#include "sim/checks/overrun.h"

#include "sim/checks/uninitialized/written.h"

enum { REACH = 1 << 16 /* elements on either side */, MOST_RUNS = 1024, MOST_STEPS = 1024 };

static struct Overrun {
    Finding *finding;
    const Buffer *buffer;
    ptrdiff_t element, count;
    Bits before, after; /* a bit for each element, from -REACH and from `count` */
    bool further;
} overrun;

void overrun_note(Finding *finding, const Access *access) {
    const Buffer *buffer = access->buffer;
    ptrdiff_t offset = access->offset;
    size_t size = access->size;
    if (finding && !overrun.finding && !buffer->shared) {
        size_t element = buffer->allocation->label.element;
        element = element > 1 ? element : size;
        overrun = (struct Overrun){finding,
                                   buffer,
                                   (ptrdiff_t)element,
                                   (ptrdiff_t)(buffer->size / element),
                                   bits_new(REACH),
                                   bits_new(REACH),
                                   false};
    }
    if (buffer != overrun.buffer) return;
    ptrdiff_t element = overrun.element, lowest = -REACH * element;
    if (offset < lowest || offset + (ptrdiff_t)size > (overrun.count + REACH) * element) {
        overrun.further = true;
        return;
    }
    ptrdiff_t last = (offset + (ptrdiff_t)size - 1 - lowest) / element - REACH;
    for (ptrdiff_t at = (offset - lowest) / element - REACH; at <= last; at++) {
        if (at < 0) bits_set(&overrun.before, (size_t)(at + REACH), 1);
        if (at >= overrun.count) bits_set(&overrun.after, (size_t)(at - overrun.count), 1);
    }
}

/* Frees the bits. */
static void add_runs(json_t *runs, Bits *bits, json_int_t origin) {
    bool set = false;
    for (size_t at = 0, length = 0; at < REACH; at += length) {
        length = bits_run(bits, at, REACH - at, &set);
        json_int_t first = origin + (json_int_t)at;
        if (set && json_array_size(runs) == MOST_RUNS)
            overrun.further = true;
        else if (set)
            json_array_append_new(runs, json_pack("[II]", first, first + (json_int_t)length - 1));
    }
    bits_free(bits);
}

/* A struct counts once a part of it is written, as its padding may never be. */
static bool are_written(const Buffer *buffer, size_t element, size_t first, size_t end) {
    const Bits *written = written_bits(buffer);
    if (bits_all(written, first * element, (end - first) * element)) return true;
    if (holds_numbers(&buffer->allocation->label)) return false;
    for (size_t at = first; at < end; at++)
        if (!bits_any(written, at * element, element)) return false;
    return true;
}

void overrun_describe(const Grid *grid) {
    if (!overrun.finding) return;
    const Buffer *buffer = overrun.buffer;
    json_t *runs = json_array();
    add_runs(runs, &overrun.before, -REACH);
    add_runs(runs, &overrun.after, overrun.count);

    size_t count = (size_t)overrun.count, element = (size_t)overrun.element;
    size_t step = count / MOST_STEPS + 1;
    char unwritten[MOST_STEPS + 1] = "", *mark = unwritten;
    for (size_t at = 0; at < count; at += step) {
        size_t end = count - at < step ? count : at + step;
        *mark++ = are_written(buffer, element, at, end) ? '0' : '1';
    }
    finding_set(overrun.finding, "overrun",
                json_pack("{ss sI sI so sb ss sI}", "name", grid_name_for(grid, buffer), "element",
                          (json_int_t)element, "count", (json_int_t)count, "outside", runs,
                          "further", overrun.further, "unwritten", unwritten, "step",
                          (json_int_t)step));
    overrun = (struct Overrun){0};
}
