#include "runner/section.h"

#include "basics/files.h"
#include "compile/program.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void refuse_input(const char *format, ...) {
    FORMAT_INTO(text, format);
    for (char *at = text; *at; at++)
        if (iscntrl((unsigned char)*at)) *at = '?';
    fprintf(stderr, "clinic: %s\n", text);
    free(text);
    exit(2);
}

Section section_read(const char *path) {
    if (!path) return (Section){"the assignment", json_object(), NULL};
    size_t size = 0;
    const char *problem = NULL;
    char *bytes = file_read(path, MOST_SOURCE_BYTES, &size);
    if (!bytes) refuse_input("cannot read %s: %s", path, strerror(errno));
    char *text = source_decode(bytes, size, &problem);
    if (!text) refuse_input("%s: %s", path, problem);
    json_error_t error;
    json_t *file = json_loads(text, JSON_REJECT_DUPLICATES, &error);
    if (!file) refuse_input("%s:%d: %s", path, error.line, error.text);
    if (!json_is_object(file)) refuse_input("%s must hold a JSON object, in { and }", path);
    free(bytes);
    free(text);
    return (Section){path, file, NULL};
}

/* A new string: all that stands before one of the section's keys in a message. */
static char *way_to(const Section *section) {
    if (!section->parent) return formatted("%s: ", section->name);
    char *above = way_to(section->parent), *way = formatted("%s\"%s\".", above, section->name);
    free(above);
    return way;
}

_Noreturn void section_refuse(const Section *section, const char *key, const char *format, ...) {
    FORMAT_INTO(complaint, format);
    refuse_input("%s\"%s\" %s", way_to(section), key, complaint);
}

Section section_at(const Section *parent, const char *key) {
    json_t *object = json_object_get(parent->object, key);
    if (object && !json_is_object(object))
        section_refuse(parent, key, "must be an object, in { and }");
    return (Section){key, object, parent};
}

void section_allow(const Section *section, const char *keys) {
    const char *key = NULL;
    const json_t *value = NULL;
    json_object_foreach(section->object, key, value) {
        if (!word_in(key, strlen(key), keys))
            section_refuse(section, key, "is unknown. The keys allowed are: %s.", keys);
    }
}

double section_number(const Section *section, const char *key, int most, double usual) {
    const json_t *value = json_object_get(section->object, key);
    double number = json_is_number(value) ? json_number_value(value) : -1;
    if (value && (number < 0 || number > most))
        section_refuse(section, key, "must be a number from 0 to %d", most);
    return value ? number : usual;
}

int section_count(const Section *section, const char *key, int least, int most, int usual) {
    const json_t *value = json_object_get(section->object, key);
    json_int_t number = json_integer_value(value);
    if (value && (!json_is_integer(value) || number < least || number > most))
        section_refuse(section, key, "must be a whole number from %d to %d", least, most);
    return value ? (int)number : usual;
}

const char *section_text(const Section *section, const char *key) {
    const json_t *value = json_object_get(section->object, key);
    if (value && !json_is_string(value)) section_refuse(section, key, "must be text in quotes");
    return json_text_at(section->object, key);
}

bool section_flag(const Section *section, const char *key) {
    const json_t *value = json_object_get(section->object, key);
    if (value && !json_is_boolean(value)) section_refuse(section, key, "must be true or false");
    return json_is_true(value);
}

const json_t *section_list(const Section *section, const char *key) {
    const json_t *value = json_object_get(section->object, key);
    if (value && !json_is_array(value)) section_refuse(section, key, "must be a list, in [ and ]");
    return value;
}
