#include "runner/judge/showing.h"

#include "runner/judge/judge.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_CELLS = 4096, MOST_COLUMNS = 64 };

static const json_t *wanted;
static json_t *shown;
static Argument given[MOST_ARGUMENTS]; /* whose data are the suite's own arrays */
static bool is_recording;

void showing_request(const json_t *request) {
    wanted = request;
}

static bool is_wanted_call(void) {
    return wanted && json_integer_at(wanted, "call") == (json_int_t)judge.calls;
}

static json_t *describe_call(size_t count) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = must(open_memstream(&text, &size));
    fprintf(out, "%s(", judge.prototype.name);
    for (size_t i = 0; i < count; i++) {
        fprintf(out, "%s%s", i ? ", " : "", judge.prototype.parameters[i].name);
        long double number = given[i].number;
        bool is_whole = number == (long double)(long long)number;
        if (given[i].mode == PASS_NUMBER) fprintf(out, " = %.*Lg", is_whole ? 20 : 7, number);
    }
    fputc(')', out);
    fclose(out);
    json_t *described = json_text(text, size);
    free(text);
    return described;
}

void showing_begin_call(const Argument *arguments, size_t count) {
    is_recording = is_wanted_call();
    if (!is_recording) return;
    memcpy(given, arguments, count * sizeof *arguments);
    shown = json_pack("{so}", "call", describe_call(count));
    if (judge.plan.idle == NOTHING_IDLE) return;
    json_object_set_new(shown, "is_sampled", json_true());
    outcome_set(shown, "note", "This test is too large to compute, so %s.",
                judge.plan.idle == DEVICE_IDLE
                    ? "its launches are checked and not run. They are not among the steps below"
                    : "only the first block of each launch runs");
}

const json_t *showing_watch(void) {
    return is_recording ? json_object_get(wanted, "watch") : NULL;
}

void showing_end_call(json_t *outcome) {
    if (!is_recording) return;
    is_recording = false;
    json_object_set(shown, "recording", json_object_get(outcome, "recording"));
    json_object_set_new(shown, "findings", json_deep_copy(outcome_findings(outcome)));
    json_object_del(outcome, "recording");
}

static void find_parameter(const void *start, json_t *described) {
    for (size_t i = 0; i < judge.prototype.count; i++) {
        size_t offset = (uintptr_t)start - (uintptr_t)given[i].data;
        if (given[i].mode < PASS_OUT || offset >= argument_size(&given[i])) continue;
        json_object_set_new(described, "parameter",
                            json_string(judge.prototype.parameters[i].name));
        json_object_set_new(described, "offset", json_integer((json_int_t)offset));
    }
}

/* Where `length` of `total` places begin, so that they hold `at` and a few before it. */
static size_t window_start(size_t at, size_t length, size_t total) {
    size_t start = at > length / 4 ? at - length / 4 : 0;
    return start + length > total ? total - length : start;
}

static void add_cells(const WrongResult *result, size_t row, size_t column, json_t *described) {
    Shape shape = result->shape;
    size_t widest = shape.rows > 1 ? MOST_COLUMNS : MOST_CELLS;
    size_t width = shape.columns < widest ? shape.columns : widest;
    size_t height = shape.rows < MOST_CELLS / width ? shape.rows : MOST_CELLS / width;
    size_t top = window_start(row, height, shape.rows);
    size_t left = window_start(column, width, shape.columns);
    char marks[MOST_CELLS + 1] = "";
    json_t *got = json_array(), *right = json_array();
    for (size_t i = 0; i < width * height; i++) {
        ResultCell cell = result->cell_at(result->comparison, top + i / width, left + i % width);
        marks[i] = mark_signs[cell.mark];
        json_array_append_new(got, json_string(cell.got));
        json_array_append_new(right, json_string(cell.wanted));
    }
    json_object_update_new(described,
                           json_pack("{sI sI sI ss so so}", "top", (json_int_t)top, "left",
                                     (json_int_t)left, "width", (json_int_t)width, "marks", marks,
                                     "got", got, "wanted", right));
}

void showing_note_result(const WrongResult *result, size_t row, size_t column) {
    if (!is_wanted_call()) return;
    Shape shape = result->shape;
    json_t *described = json_pack(
        "{so si sI sb sI sI sI sI s[I I]}", "name", json_text(result->name, strlen(result->name)),
        "offset", 0, "element", (json_int_t)result->element, "is_matrix", shape.is_matrix, "rows",
        (json_int_t)shape.rows, "columns", (json_int_t)shape.columns, "row_step",
        (json_int_t)shape.row_step, "column_step", (json_int_t)shape.column_step, "first",
        (json_int_t)row, (json_int_t)column);
    find_parameter(result->start, described);
    add_cells(result, row, column, described);
    json_object_set_new(shown, "result", described);
}

void showing_report(json_t *outcome) {
    if (shown) json_object_set_new(outcome, "shown", shown);
}
