#include "compile/rewriter/text.h"

#include "compile/rewriter/budget.h"

#include <stdlib.h>
#include <string.h>

enum { STEPS_FOR_AN_ADDITION = 8 };

void text_add(Text **text, const char *format, ...) {
    FORMAT_INTO(addition, format);
    size_t old = *text ? (*text)->length : 0, length = old + strlen(addition);
    if (!*text || length >= (*text)->capacity) {
        size_t capacity = length + old + 1;
        *text = must(realloc(*text, sizeof **text + capacity));
        (*text)->capacity = capacity;
    }
    memcpy((*text)->bytes + old, addition, length - old + 1);
    (*text)->length = length;
    budget_spend(STEPS_FOR_AN_ADDITION + length - old);
    free(addition);
}
