/* Small things that every layer uses. */
#ifndef CLINIC_BASICS_H
#define CLINIC_BASICS_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define PRINTF_LIKE(at) __attribute__((format(printf, at, (at) + 1)))
#define unlikely(condition) __builtin_expect(!!(condition), 0)
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* Returns its argument, or ends the process if an allocation has failed. */
__attribute__((returns_nonnull)) void *must(void *allocated);

/* Gives a process its own way to end then, or with NULL the usual one. */
void must_call_on_failure(void (*handler)(void));

/* Makes room for one more item in an array that holds `count` and grows only by this function. */
__attribute__((returns_nonnull)) void *grown(void *array, size_t count, size_t item_size);
#define APPEND(array, count)                                                                       \
    (*((array) = grown(array, count, sizeof *(array)), &(array)[(count)++]))

/* A new string. */
PRINTF_LIKE(1) char *formatted(const char *format, ...);
char *vformatted(const char *format, va_list arguments);

/* In a function like printf, declares `text` as a new string of its arguments. */
#define FORMAT_INTO(text, format)                                                                  \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    char *(text) = vformatted(format, arguments);                                                  \
    va_end(arguments)

bool starts_with(const char *text, const char *prefix);
bool ends_with(const char *text, const char *suffix);

/* Whether the `length` bytes of `word` are among the space-separated `words`. One of those that
 * ends in '*' stands for all that begin like it. */
bool word_in(const char *word, size_t length, const char *words);

/* "" for 1, otherwise "s". */
const char *plural(size_t count);

/* Whether each of the bytes is `value`. */
bool is_all(const void *bytes, size_t size, int value);

/* FNV-1a: tells data apart, but is no defence against forgery. */
uint64_t digest_of(const void *data, size_t size);

#endif
