/* Results against the reference. A wrong array gets its first wrong cell, counts, and a map. */
#include "checker/backend.h"
#include "report/map.h"
#include "runner/judge/judge.h"
#include "runner/judge/showing.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *got, *wanted;
    size_t element;
    Arithmetic arithmetic;
    Shape shape;
    double tolerance;
} Comparison;

static bool is_close(long double got, long double wanted, double tolerance) {
    if (isinf(wanted)) return got == wanted; /* its tolerance would be infinite too */
    return got == wanted || fabsl(got - wanted) <= tolerance * fmaxl(1, fabsl(wanted));
}

static long double value_at(const Comparison *comparison, const char *bytes) {
    union {
        uint64_t bits;
        float single;
        double real;
    } value = {0};
    memcpy(&value, bytes, comparison->element);
    size_t unused = 64 - 8 * comparison->element;
    if (comparison->arithmetic == AS_REAL) return unused ? value.single : value.real;
    return comparison->arithmetic == AS_SIGNED
               ? (long double)((int64_t)(value.bits << unused) >> unused)
               : (long double)value.bits;
}

static size_t offset_of(const Comparison *comparison, size_t row, size_t column) {
    return (row * comparison->shape.row_step + column * comparison->shape.column_step) *
           comparison->element;
}

static Mark state_of(const Comparison *comparison, size_t row, size_t column) {
    size_t offset = offset_of(comparison, row, column), size = comparison->element;
    const char *got = comparison->got + offset;
    if (is_close(value_at(comparison, got), value_at(comparison, comparison->wanted + offset),
                 comparison->tolerance))
        return MARK_RIGHT;
    return is_all(got, size, NEVER_WRITTEN_ON_HOST) || is_all(got, size, POISON_BYTE)
               ? MARK_UNWRITTEN
               : MARK_WRONG;
}

static void draw(const Comparison *comparison, json_t *finding, const char *caption) {
    Shape shape = comparison->shape;
    Map map = map_new(shape.rows, shape.columns, shape.row_step, shape.column_step,
                      json_object_get(finding, "overrun"));
    for (size_t row = 0; row < shape.rows; row++)
        for (size_t column = 0; column < shape.columns; column++)
            map_paint(&map, (long long)row, (long long)column, state_of(comparison, row, column));
    map_attach(&map, finding, caption);
}

/* A result as large as the overrun buffer gives that finding a better map, and ends the test. */
static void illustrate_overrun(const char *name, const Comparison *comparison) {
    const json_t *overrun = json_object_get(judge.overrun, "overrun");
    Shape shape = comparison->shape;
    size_t count = (size_t)json_integer_at(overrun, "count");
    if (json_integer_at(overrun, "element") != (json_int_t)comparison->element ||
        (count != shape.rows * shape.row_step && count != shape.columns * shape.column_step))
        return;
    char *caption =
        formatted("%s as returned, and the writes outside %s", name, json_text_at(overrun, "name"));
    draw(comparison, judge.overrun, caption);
    free(caption);
    judge_fail(NULL);
}

static ResultCell cell_at(const void *data, size_t row, size_t column) {
    const Comparison *comparison = data;
    size_t offset = offset_of(comparison, row, column);
    int digits = comparison->arithmetic != AS_REAL      ? 20
                 : comparison->element == sizeof(float) ? 7
                                                        : 15;
    ResultCell cell = {.mark = state_of(comparison, row, column)};
    snprintf(cell.got, sizeof cell.got, "%.*Lg", digits,
             value_at(comparison, comparison->got + offset));
    snprintf(cell.wanted, sizeof cell.wanted, "%.*Lg", digits,
             value_at(comparison, comparison->wanted + offset));
    return cell;
}

static json_t *first_difference(const char *name, const Comparison *comparison, size_t row,
                                size_t column) {
    size_t offset = offset_of(comparison, row, column);
    ResultCell values = cell_at(comparison, row, column);
    showing_note_result(&(WrongResult){name, comparison->got, comparison->element,
                                       comparison->shape, cell_at, comparison},
                        row, column);
    char cell[200];
    if (comparison->shape.is_matrix)
        snprintf(cell, sizeof cell, "row %zu, column %zu of %s", row, column, name);
    else
        snprintf(cell, sizeof cell, "%s[%zu]", name, column);
    if (values.mark == MARK_WRONG)
        return judge_finding("wrong-result", "%s is %s, and should be %s", cell, values.got,
                             values.wanted);
    json_t *finding = judge_finding("wrong-result", "%s was never written, and should be %s", cell,
                                    values.wanted);
    if (is_all(comparison->got + offset, comparison->element, POISON_BYTE))
        finding_add_detail(finding,
                           "It holds the bytes 0xFF, with which the tests fill new memory.");
    else
        finding_add_detail(finding, "It holds what it held before the function was called.");
    return finding;
}

void lesson_compare(const char *name, const void *got, const void *wanted, size_t element,
                    Arithmetic arithmetic, Shape shape, double tolerance) {
    Comparison comparison = {got, wanted, element, arithmetic, shape, tolerance};
    size_t counts[MARK_KINDS] = {0}, total = shape.rows * shape.columns;
    if (total && judge.overrun) illustrate_overrun(name, &comparison);
    if (!total || judge.overrun || judge_excuses_results() ||
        (arithmetic != AS_REAL &&
         !memcmp(got, wanted, offset_of(&comparison, shape.rows - 1, shape.columns - 1) + element)))
        return;
    json_t *finding = NULL;
    for (size_t row = 0; row < shape.rows; row++) {
        for (size_t column = 0; column < shape.columns; column++) {
            Mark state = state_of(&comparison, row, column);
            counts[state]++;
            if (state != MARK_RIGHT && !finding)
                finding = first_difference(name, &comparison, row, column);
        }
    }
    if (!finding) return;
    if (total > 1) {
        finding_add_detail(finding, "Of %zu values: %zu right, %zu wrong, %zu never written.",
                           total, counts[MARK_RIGHT], counts[MARK_WRONG], counts[MARK_UNWRITTEN]);
        draw(&comparison, finding, NULL);
    }
    judge_fail(finding);
}

void expect_number(const char *name, long double got, long double wanted, double tolerance) {
    int digits = tolerance > 0 ? 9 : 20;
    expect_that(is_close(got, wanted, tolerance) || judge_excuses_results(), "wrong-result",
                "%s is %.*Lg, and should be %.*Lg", name, digits, got, digits, wanted);
}
