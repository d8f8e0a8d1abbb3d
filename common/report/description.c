#include "report/description.h"

#include "report/outcome.h"

#include <stdlib.h>
#include <string.h>

enum { WIDEST_BESIDE_KEY = 48, BRIEF_ROWS = 5 };

PRINTF_LIKE(3) static void put(Writer writer, TextRole role, const char *format, ...) {
    FORMAT_INTO(text, format);
    writer.write(writer.out, role, text);
    free(text);
}

static Mark mark_of(char sign) {
    const char *found = memchr(mark_signs, sign, MARK_KINDS);
    return found ? (Mark)(found - mark_signs) : MARK_NONE;
}

static TextRole role_of(Mark mark) {
    return (TextRole)(ROLE_MARK + (int)mark);
}

static void describe_marks(Writer writer, const char *line) {
    for (int run = 0; *line; line += run) {
        run = (int)strspn(line, (char[]){*line, 0});
        put(writer, role_of(mark_of(*line)), "%.*s", run, line);
    }
}

/* The marks that a map uses, and how many of them have been explained. */
typedef struct {
    Mark marks[MARK_KINDS];
    size_t count, shown;
} Key;

static Key key_for(const json_t *lines) {
    Key key = {0};
    for (Mark mark = MARK_NONE + 1; mark < MARK_KINDS; mark++) {
        bool used = false;
        for (size_t i = 0; i < json_array_size(lines) && !used; i++) {
            const char *line = json_string_value(json_array_get(lines, i));
            used = line && strchr(line, mark_signs[mark]);
        }
        if (used) key.marks[key.count++] = mark;
    }
    return key;
}

static void describe_next_mark(Writer writer, Key *key, int gap) {
    Mark mark = key->marks[key->shown++];
    put(writer, ROLE_PLAIN, "%*s", gap, "");
    put(writer, role_of(mark), "%c", mark_signs[mark]);
    put(writer, ROLE_PLAIN, " %s", mark_meanings[mark]);
}

/* For a small screen. Rows that are alike are drawn once, and the picture starts late enough to
 * show the worst mark.
 *
 *     .XXXXXXXXXXXX   (12 rows) */
static void describe_lines_briefly(Writer writer, const json_t *lines, int width, Mark worst) {
    struct {
        const char *line;
        size_t rows;
    } runs[MAP_ROWS];
    size_t count = 0, first = 0;
    for (size_t i = 0; i < json_array_size(lines) && i < MAP_ROWS; i++) {
        const char *line = json_string_value(json_array_get(lines, i));
        if (!count || !json_equal(json_array_get(lines, i), json_array_get(lines, i - 1))) {
            runs[count].line = line ? line : "";
            runs[count++].rows = 0;
        }
        runs[count - 1].rows++;
    }
    while (first + BRIEF_ROWS < count && !strchr(runs[first].line, mark_signs[worst]) &&
           !strchr(runs[first + 1].line, mark_signs[worst]))
        first++;
    for (size_t i = first; i < count && i < first + BRIEF_ROWS; i++) {
        put(writer, ROLE_PLAIN, "    ");
        describe_marks(writer, runs[i].line);
        int gap = width - (int)strlen(runs[i].line) + 1;
        if (i == first && first)
            put(writer, ROLE_PLAIN, "%*s(more above)", gap, "");
        else if (i + 1 == first + BRIEF_ROWS && i + 1 < count)
            put(writer, ROLE_PLAIN, "%*s(more below)", gap, "");
        else if (runs[i].rows > 1)
            put(writer, ROLE_PLAIN, "%*s(%zu rows)", gap, "", runs[i].rows);
        put(writer, ROLE_PLAIN, "\n");
    }
}

/* The key goes beside a map that leaves room for it, and otherwise below.
 *
 *     ....XX??
 *     . right   ? never written   X wrong */
static void describe_map(Writer writer, const json_t *map) {
    size_t i = 0, width = 0;
    const json_t *lines = json_object_get(map, "lines"), *line = NULL;
    json_array_foreach(lines, i, line) {
        if (json_string_length(line) > width) width = json_string_length(line);
    }
    Key key = key_for(lines);
    bool beside = width <= WIDEST_BESIDE_KEY && json_array_size(lines) >= MARK_KINDS - 2;
    if (*json_text_at(map, "caption"))
        put(writer, ROLE_PLAIN, "  %s:\n", json_text_at(map, "caption"));
    bool brief = writer.is_brief && key.count && json_array_size(lines) > BRIEF_ROWS;
    if (brief) describe_lines_briefly(writer, lines, (int)width, key.marks[key.count - 1]);
    json_array_foreach(brief ? NULL : lines, i, line) {
        size_t length = json_string_length(line);
        bool with_key = beside && key.shown < key.count;
        if (length || with_key) put(writer, ROLE_PLAIN, "    ");
        if (length) describe_marks(writer, json_string_value(line));
        if (with_key) describe_next_mark(writer, &key, (int)(width - length) + 4);
        put(writer, ROLE_PLAIN, "\n");
    }
    if (key.shown < key.count) {
        describe_next_mark(writer, &key, 4);
        while (key.shown < key.count) describe_next_mark(writer, &key, 3);
        put(writer, ROLE_PLAIN, "\n");
    }
    long long tall = json_integer_at(map, "cell_rows"), wide = json_integer_at(map, "cell_columns");
    if (json_integer_at(map, "rows") > 1 && tall * wide > 1)
        put(writer, ROLE_PLAIN, "    Each mark is the worst of %lld x %lld cells.\n", tall, wide);
    else if (wide > 1)
        put(writer, ROLE_PLAIN, "    Each mark is the worst of %lld values.\n", wide);
}

static void describe_place(Writer writer, const json_t *place) {
    put(writer, ROLE_PLAIN, "%s:%lld: ", json_text_at(place, "file"),
        json_integer_at(place, "line"));
}

static void describe_headline(Writer writer, const json_t *finding) {
    const char *severity = json_text_at(finding, "severity");
    TextRole mild = strcmp(severity, "advice") ? ROLE_WARNING : ROLE_NOTE;
    put(writer, finding_is_error(finding) ? ROLE_ERROR : mild, "%s", severity);
    put(writer, ROLE_PLAIN, ": ");
    put(writer, ROLE_MESSAGE, "%s", json_text_at(finding, "message"));
    put(writer, ROLE_PLAIN, " [%s]\n", json_text_at(finding, "kind"));
}

static void describe_details(Writer writer, const json_t *finding) {
    size_t i = 0;
    const json_t *each = NULL, *map = json_object_get(finding, "map");
    json_array_foreach(json_object_get(finding, "details"), i, each)
        put(writer, ROLE_PLAIN, "  %s\n", json_string_value(each));
    if (json_integer_at(finding, "count") > 1)
        put(writer, ROLE_PLAIN, "  This happened %lld times.\n", json_integer_at(finding, "count"));
    if (map) describe_map(writer, map);
    json_array_foreach(json_object_get(finding, "related"), i, each) {
        describe_place(writer, each);
        put(writer, ROLE_NOTE, "note");
        put(writer, ROLE_PLAIN, ": %s\n", json_text_at(each, "message"));
    }
}

void describe_finding(Writer writer, const json_t *finding) {
    describe_place(writer, finding);
    describe_headline(writer, finding);
    if (*json_text_at(finding, "source"))
        put(writer, ROLE_PLAIN, "%5lld | %s\n", json_integer_at(finding, "line"),
            json_text_at(finding, "source"));
    describe_details(writer, finding);
}

void describe_finding_in_place(Writer writer, const json_t *finding) {
    describe_headline(writer, finding);
    describe_details(writer, finding);
}

void describe_findings(Writer writer, const json_t *findings, size_t most) {
    size_t i = 0, errors = 0, count = json_array_size(findings);
    const json_t *finding = NULL;
    json_array_foreach(findings, i, finding) errors += finding_is_error(finding);
    size_t error_room = errors < most ? errors : most, warning_room = most - error_room;
    json_array_foreach(findings, i, finding) {
        size_t *room = finding_is_error(finding) ? &error_room : &warning_room;
        if (*room == 0) continue;
        *room -= 1;
        put(writer, ROLE_PLAIN, "\n");
        describe_finding(writer, finding);
    }
    if (count > most) put(writer, ROLE_PLAIN, "\n%zu more findings are not shown.\n", count - most);
}
