#include "grader/class.h"

#include "grader/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

const char *const origin_names[] = {"folders", "canvas", "moodle", "blackboard"};

Origin origin_named(const char *name) {
    Origin origin = ORIGIN_FOLDER;
    while (origin < ORIGIN_COUNT && strcasecmp(name, origin_names[origin]) != 0) origin++;
    return origin;
}

static int by_name(const void *left, const void *right) {
    const Student *a = left, *b = right;
    int order = strcasecmp(a->name, b->name);
    order = order ? order : strcmp(a->name, b->name);
    order = order ? order : strcmp(a->id, b->id);
    return order ? order : (int)a->origin - (int)b->origin;
}

static char *full_label(const Student *student) {
    return formatted("%s (%s)", student->name,
                     *student->id ? student->id : origin_names[student->origin]);
}

void class_arrange(Class *class) {
    qsort(class->students, class->count, sizeof(Student), by_name);
    json_t *counts = json_object();
    for (size_t i = 0; i < class->count; i++) {
        char *name = text_folded(class->students[i].name);
        json_object_set_new_nocheck(counts, name, json_integer(json_integer_at(counts, name) + 1));
        free(name);
    }
    for (size_t i = 0; i < class->count; i++) {
        Student *student = &class->students[i];
        char *name = text_folded(student->name);
        bool namesake = json_integer_at(counts, name) > 1 && student->origin != ORIGIN_FOLDER;
        student->label = namesake ? full_label(student) : student->name;
        free(name);
    }
    json_decref(counts);
}

size_t class_find(const Class *class, const char *name, const char *id, Student **found) {
    size_t count = 0;
    for (Student *each = class->students; each < class->students + class->count; each++) {
        char *label = full_label(each);
        bool named =
            *name ? !strcmp(name, each->name) || !strcmp(name, each->id) || !strcmp(name, label)
                  : *id != 0;
        if (named && (!*id || !strcmp(id, each->id))) *found = each, count++;
        free(label);
    }
    return count;
}

Student *class_find_alike(const Class *class, const char *name) {
    char *wanted = text_folded(name);
    Student *found = NULL;
    size_t count = 0;
    for (Student *each = class->students; each < class->students + class->count; each++) {
        char *own = text_folded(each->name);
        if (*own && !strcmp(own, wanted)) found = each, count++;
        free(own);
    }
    free(wanted);
    return count == 1 ? found : NULL;
}

char *student_file_name(const Student *student, const char *prefix, const char *ending,
                        json_t *taken) {
    enum { LONGEST_NAME = 100 };
    char *name = formatted("%s%s%s", student->name, *student->id ? "-" : "", student->id);
    size_t length = strnlen(name, LONGEST_NAME);
    while ((name[length] & 0xC0) == 0x80) length--; /* inside a character */
    name[length] = 0;
    for (char *at = name; *at; at++)
        if (!(*at & 0x80) && !isalnum((unsigned char)*at) && (*at != '-' || at == name)) *at = '_';
    char *chosen = NULL;
    for (int copy = 1; !chosen; copy++) {
        char *path = copy == 1 ? formatted("%s%s%s", prefix, name, ending)
                               : formatted("%s%s.%d%s", prefix, name, copy, ending);
        char *lower = text_lowered(path);
        if (!json_object_get(taken, lower)) chosen = formatted("%s", path);
        json_object_set_new(taken, lower, json_null());
        free(lower);
        free(path);
    }
    free(name);
    return chosen;
}

void class_alert(const Class *class, const char *format, ...) {
    FORMAT_INTO(text, format);
    json_array_append_new(class->alerts, json_text(text, strlen(text)));
    free(text);
}
