#include "compile/builder/warnings.h"

#include "basics/basics.h"

#include <stdlib.h>
#include <string.h>

#define AKA "' {aka '"
#define TOO_FEW                                                                                    \
    "The format has more conversions than there are arguments, and the rest get garbage."
#define NEVER_NEGATIVE                                                                             \
    "An unsigned value is never negative: a result below 0 wraps round to a huge one. threadIdx, " \
    "blockIdx, blockDim and sizeof are unsigned, and so is an int that is combined with one."

static const struct {
    const char *words, *meaning;
} warnings[] = {
    {"expects a matching", TOO_FEW},
    {"too many arguments for format",
     "The format has fewer conversions than there are arguments, and the rest are not used."},
    {"expects argument of type",
     "An argument is not converted to suit the format: its bytes are taken for the other type."},
    {"comparison of unsigned expression", NEVER_NEGATIVE},
    {"assignment used as truth value", "One = assigns, and == compares."},
    {"address of local variable", "The variable ends when its function returns."},
    {"reference to local variable", "The variable ends when its function returns."},
    {"shift count >= width", "The result is undefined. A plain 1 is an int, of 32 bits."},
    {"integer overflow in expression",
     "The constants are multiplied or added as ints, whatever type the result is then given."},
};

/* The type in quotes after these words, as a new string. A typedef is followed by its meaning, as
 * in 'size_t' {aka 'long unsigned int'}. */
static char *type_after(const char *message, const char *words) {
    const char *found = strstr(message, words), *type = found ? found + strlen(words) : "";
    const char *end = strchrnul(type, '\'');
    if (starts_with(end, AKA)) type = end + strlen(AKA);
    return must(strndup(type, strcspn(type, "'")));
}

/* %lld with a long does no harm, and nor does %p with any pointer, or %d with an enum. */
static bool is_harmless_mismatch(const char *message) {
    char *wanted = type_after(message, "argument of type '");
    char *got = type_after(message, "has type '");
    bool are_pointers = ends_with(wanted, "*") && ends_with(got, "*");
    bool are_long = starts_with(wanted, "long") && starts_with(got, "long") &&
                    !strstr(wanted, "double") && !strstr(got, "double") &&
                    ends_with(wanted, "*") == ends_with(got, "*");
    bool may_be_enum = !strcmp(wanted, "int") && !strpbrk(got, "*< ") && strcmp(got, "double") != 0;
    bool harmless = (are_pointers && !strcmp(wanted, "void*")) || are_long || may_be_enum;
    free(wanted);
    free(got);
    return harmless;
}

const char *warning_meaning(const char *message) {
    for (size_t i = 0; i < COUNT_OF(warnings); i++)
        if (strstr(message, warnings[i].words) && !is_harmless_mismatch(message))
            return warnings[i].meaning;
    return NULL;
}
