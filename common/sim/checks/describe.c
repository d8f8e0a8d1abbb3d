#include "sim/checks/describe.h"

#include "sim/observers/recording/recording.h"

#include <stdio.h>
#include <stdlib.h>

const char *describe_verb(AccessKind kind) {
    return kind == READ ? "reads" : "writes";
}

const char *describe_past_verb(AccessKind kind) {
    static const char *const verbs[ACCESS_KINDS] = {"read", "wrote", "atomically changed"};
    return verbs[kind];
}

const char *describe_buffer(const Access *access) {
    return grid_name_for(access->thread->block->grid, access->buffer);
}

void describe_thread(Finding *finding, const Thread *thread, const char *format, ...) {
    FORMAT_INTO(rest, format);
    finding_detail(finding, "In kernel %s, %s %s", launch_of(thread)->name, thread_name(thread),
                   rest);
    free(rest);
}

static size_t element_size(const Buffer *buffer, size_t accessed) {
    size_t element = buffer->allocation->label.element;
    return element > 1 && buffer->size >= element ? element : accessed;
}

/* Division that rounds down. */
static ptrdiff_t element_at(ptrdiff_t offset, size_t element) {
    return (offset < 0 ? offset - (ptrdiff_t)element + 1 : offset) / (ptrdiff_t)element;
}

typedef struct {
    char text[48];
} IndexName;

/* "20", or "[1][2]" in an array that has rows. */
static IndexName index_name(const Buffer *buffer, ptrdiff_t index) {
    IndexName name;
    size_t columns = buffer->allocation->label.columns;
    ptrdiff_t row = columns ? element_at(index, columns) : 0;
    if (columns)
        snprintf(name.text, sizeof name.text, "[%td][%td]", row, index - row * (ptrdiff_t)columns);
    else
        snprintf(name.text, sizeof name.text, "%td", index);
    return name;
}

void describe_access(Finding *finding, const Access *access, bool with_limit) {
    const Buffer *buffer = access->buffer;
    size_t element = element_size(buffer, access->size), count = buffer->size / element;
    ptrdiff_t first = element_at(access->offset, element);
    ptrdiff_t last = element_at(access->offset + (ptrdiff_t)access->size - 1, element);
    char which[120], limit[70] = "";
    snprintf(which, sizeof which, first == last ? "element %s" : "elements %s to %s",
             index_name(buffer, first).text, index_name(buffer, last).text);
    if (with_limit && access->offset >= 0)
        snprintf(limit, sizeof limit, count ? " The last is %s." : " There is room for none.",
                 index_name(buffer, (ptrdiff_t)count - 1).text);
    describe_thread(finding, access->thread, "%s %s.%s", describe_past_verb(access->kind), which,
                    limit);
    recording_cite_access(finding, access);
}

Finding *describe_host_access(const char *kind, const HostAccess *access, const char *before,
                              const char *after) {
    return finding_new(kind, location_here(), "%s %s %s%s%s",
                       access->call ? access->call : "host code", describe_verb(access->kind),
                       before, allocation_name(access->allocation), after);
}

void describe_host_element(Finding *finding, const HostAccess *access) {
    const Allocation *allocation = access->allocation;
    ptrdiff_t offset = pointee_in(allocation, access->address).offset;
    size_t size = access->size;
    size_t element = allocation->label.element > 1 ? allocation->label.element : size;
    if (size > element || size > sizeof(long double))
        finding_detail(finding, "It uses %zu bytes from byte %td on.", size, offset);
    else
        finding_detail(finding, "It uses element %td.", offset / (ptrdiff_t)element);
    allocation_note(finding, allocation);
}
