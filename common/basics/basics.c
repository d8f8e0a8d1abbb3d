#include "basics/basics.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void (*failure_handler)(void);

void must_call_on_failure(void (*handler)(void)) {
    failure_handler = handler;
}

void *must(void *allocated) {
    if (!allocated) {
        if (failure_handler) failure_handler();
        fputs("clinic: out of memory\n", stderr);
        exit(2);
    }
    return allocated;
}

void *grown(void *array, size_t count, size_t item_size) {
    bool full = (count & (count - 1)) == 0; /* the capacity is the next power of two */
    return must(full ? reallocarray(array, count ? 2 * count : 1, item_size) : array);
}

char *vformatted(const char *format, va_list arguments) {
    char *text = NULL;
    return must(vasprintf(&text, format, arguments) < 0 ? NULL : text);
}

char *formatted(const char *format, ...) {
    FORMAT_INTO(text, format);
    return text;
}

bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool ends_with(const char *text, const char *suffix) {
    size_t length = strlen(text), tail = strlen(suffix);
    return length >= tail && strcmp(text + length - tail, suffix) == 0;
}

bool word_in(const char *word, size_t length, const char *words) {
    while (*words) {
        size_t size = (size_t)(strchrnul(words, ' ') - words);
        bool prefix = size > 1 && words[size - 1] == '*';
        if ((prefix ? length >= size - 1 : length == size) && !memcmp(word, words, size - prefix))
            return true;
        words += size + (words[size] == ' ');
    }
    return false;
}

const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}

bool is_all(const void *bytes, size_t size, int value) {
    const unsigned char *first = bytes;
    return !size || (*first == (unsigned char)value && !memcmp(first, first + 1, size - 1));
}

uint64_t digest_of(const void *data, size_t size) {
    uint64_t digest = 0xcbf29ce484222325;
    for (size_t i = 0; i < size; i++)
        digest = (digest ^ ((const unsigned char *)data)[i]) * 0x100000001b3;
    return digest;
}
