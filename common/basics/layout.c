#include "basics/layout.h"

#include <stdlib.h>
#include <string.h>

/* The running program is PREFIX/bin/NAME or PREFIX/libexec/clinic/NAME. */
static const char *prefix(void) {
    static char *path;
    if (!path) {
        path = must(realpath("/proc/self/exe", NULL));
        *strrchr(path, '/') = 0;
        const char *folder =
            ends_with(path, "/libexec/clinic") ? "/libexec/clinic" : strrchr(path, '/');
        path[strlen(path) - strlen(folder)] = 0;
    }
    return path;
}

char *path_of_helper(const char *name) {
    return formatted("%s/libexec/clinic/%s", prefix(), name);
}

char *path_of_data(const char *format, ...) {
    FORMAT_INTO(inner, format);
    char *path = formatted("%s/share/clinic/%s", prefix(), inner);
    free(inner);
    return path;
}

char *path_of_cache(const char *name) {
    const char *cache = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    if (cache && *cache == '/') return formatted("%s/cuda-clinic/%s", cache, name);
    return formatted("%s/.cache/cuda-clinic/%s", home && *home ? home : "/dev/null", name);
}
