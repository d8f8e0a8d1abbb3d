#include "sim/machine/print.h"

#include <printf.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_WAITING_BYTES = 1 << 23 }; /* beyond this a GPU loses text; here it comes out early */

typedef struct {
    uint64_t phase;
    uint16_t thread, turn;
    char *text;
} Line;

static Line *lines;
static size_t line_count, sorted_count, waiting_bytes;
static Location latest_launch;

/* How many lines each thread has printed since its block's latest barrier. */
static struct {
    uint64_t phase;
    uint16_t count;
} printed[MOST_THREADS];

Location print_latest_launch(void) {
    return latest_launch;
}

static int in_warp_order(const void *left, const void *right) {
    const Line *a = left, *b = right;
    if (a->phase != b->phase) return a->phase < b->phase ? -1 : 1;
    if (a->thread / WARP_SIZE == b->thread / WARP_SIZE && a->turn != b->turn)
        return a->turn - b->turn;
    return a->thread - b->thread;
}

int print_from_kernel(const Thread *thread, const char *format, va_list arguments) {
    if (!format) return -1;
    uint64_t phase = thread->block->phase;
    uint16_t turn = printed[thread->id].phase == phase ? printed[thread->id].count : 0;
    printed[thread->id].phase = phase;
    printed[thread->id].count = (uint16_t)(turn + 1);
    latest_launch = launch_of(thread)->location;
    char *text = vformatted(format, arguments);
    APPEND(lines, line_count) = (Line){phase, (uint16_t)thread->number, turn, text};
    waiting_bytes += sizeof(Line) + strlen(text);
    if (waiting_bytes > MOST_WAITING_BYTES || turn == UINT16_MAX) print_flush();
    return (int)parse_printf_format(format, 0, NULL);
}

void print_end_launch(void) {
    if (line_count > sorted_count)
        qsort(lines + sorted_count, line_count - sorted_count, sizeof *lines, in_warp_order);
    sorted_count = line_count;
}

bool print_is_waiting(void) {
    return line_count > 0;
}

uint64_t print_digest(void) {
    uint64_t digest = 0;
    print_end_launch();
    for (size_t i = 0; i < line_count; i++)
        digest = digest * 31 + digest_of(lines[i].text, strlen(lines[i].text));
    return digest;
}

void print_flush(void) {
    print_end_launch();
    for (size_t i = 0; i < line_count; i++) {
        fputs(lines[i].text, stdout);
        free(lines[i].text);
    }
    line_count = sorted_count = waiting_bytes = 0;
}
