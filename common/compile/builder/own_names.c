#include "compile/builder/own_names.h"

#include "basics/basics.h"

#include <string.h>

#define PASSED "clinic_passed<"
#define PASSED_END ">::type"
#define QUOTED_AKA "' {aka '"
#define BARE_AKA " {aka "

/* Removes the text from `start` up to `end`. */
static void cut(char *start, const char *end) {
    memmove(start, end, strlen(end) + 1);
}

static void erase(char *text, const char *word) {
    for (char *at = text; (at = strstr(at, word));) cut(at, at + strlen(word));
}

/* 'const clinic_x' {aka 'float* const'} becomes 'float* const'. */
static void keep_meanings(char *message) {
    for (char *aka = message; (aka = strstr(aka, QUOTED_AKA));) {
        char *quote = memrchr(message, '\'', (size_t)(aka - message)), *end = strstr(aka, "'}");
        if (quote && end && memmem(quote, (size_t)(aka - quote), "clinic_", strlen("clinic_"))) {
            cut(end + 1, end + 2);
            cut(quote + 1, aka + strlen(QUOTED_AKA));
            aka = quote;
        }
        aka++;
    }
}

/* clinic_passed<T>::type becomes T. g++ may show the second argument, and repeat T in braces. */
static void unwrap_parameter(char *start) {
    static const char *const second_arguments[] = {", true", ", false", " "};
    char *end = start + strlen(PASSED);
    for (int depth = 0; *end && (depth || *end != '>'); end++) {
        if (*end == '<') depth++;
        if (*end == '>') depth--;
    }
    if (starts_with(end, PASSED_END)) {
        cut(end, end + strlen(PASSED_END));
        if (starts_with(end, BARE_AKA) && strchr(end, '}')) cut(end, strchr(end, '}') + 1);
        for (size_t i = 0; i < COUNT_OF(second_arguments); i++) {
            char *argument = end - strlen(second_arguments[i]);
            if (!starts_with(argument, second_arguments[i])) continue;
            cut(argument, end);
            break;
        }
    }
    cut(start, start + strlen(PASSED));
}

void own_names_hide(char *message) {
    keep_meanings(message);
    for (char *at = message; (at = strstr(at, PASSED));) unwrap_parameter(at);
    erase(message, "clinic_type_of_");
    erase(message, "clinic_initial_");
    erase(message, "clinic_extern_");
}
