/* The C library's functions that use the program's memory unseen, or differ in a kernel. The
 * compile step sends the program's call of NAME to clinic_libc_NAME. */
#include "checker/crash.h"
#include "checker/size.h"
#include "checker/slips.h"
#include "sim/checks/fast_path.h"
#include "sim/checks/fault.h"
#include "sim/checks/library_calls.h"
#include "sim/checks/speculation.h"
#include "sim/machine/print.h"
#include "sim/machine/scheduler.h"
#include "sim/observers/costs/paths.h"

#include <math.h>
#include <printf.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void use(const char *call, const void *address, size_t size, AccessKind kind,
                Caller caller) {
    if (!running_thread && size_check(call, "for", size)) findings_stop();
    if (size && size <= UINT32_MAX)
        paths_note_access(running_thread, caller, kind, FORM_STRUCT, address, size);
    if (size && running_thread)
        check_kernel_access(address, size, 1, kind, caller);
    else if (size)
        check_host_access(address, size, kind, caller.code, call);
}

void *clinic_libc_memcpy(void *to, const void *from, size_t size) {
    if (!running_thread) slips_check_size("memcpy", to, from, size);
    use("memcpy", from, size, READ, CALLER);
    use("memcpy", to, size, WRITE, CALLER);
    return size ? memmove(to, from, size) : to;
}

void *clinic_libc_memmove(void *to, const void *from, size_t size) {
    use("memmove", from, size, READ, CALLER);
    use("memmove", to, size, WRITE, CALLER);
    return size ? memmove(to, from, size) : to;
}

void *clinic_libc_memset(void *to, int value, size_t size) {
    if (!running_thread) slips_check_size("memset", to, NULL, size);
    slips_check_fill("memset", value, size);
    use("memset", to, size, WRITE, CALLER);
    return size ? memset(to, value, size) : to;
}

int clinic_libc_memcmp(const void *a, const void *b, size_t size) {
    use("memcmp", a, size, READ, CALLER);
    use("memcmp", b, size, READ, CALLER);
    return size ? memcmp(a, b, size) : 0;
}

char *clinic_libc_strcpy(char *to, const char *from) {
    use("strcpy", from, 1, READ, CALLER);
    size_t size = strlen(from) + 1;
    use("strcpy", to, size, WRITE, CALLER);
    return memcpy(to, from, size);
}

FILE *clinic_libc_fopen(const char *path, const char *mode) {
    if (path) use("fopen", path, 1, READ, CALLER);
    FILE *file = fopen(path, mode); // NOLINT(clang-analyzer-core.NonNullParamChecker): it fails
    if (!file) crash_note_failed_open(path);
    return file;
}

size_t clinic_libc_fread(void *to, size_t size, size_t count, FILE *file) {
    use("fread", to, size && count, WRITE, CALLER);
    size_t done = fread(to, size, count, file);
    use("fread", to, size * done, WRITE, CALLER);
    return done;
}

size_t clinic_libc_fwrite(const void *from, size_t size, size_t count, FILE *file) {
    use("fwrite", from, size * count, READ, CALLER);
    return fwrite(from, size, count, file);
}

void clinic_libc_qsort(void *array, size_t count, size_t size,
                       int (*compare)(const void *, const void *)) {
    use("qsort", array, size * count, READ, CALLER);
    qsort(array, count, size, compare);
}

/* The mathematical functions that answer through a pointer. */
#define STORING_FUNCTIONS(T, f)                                                                    \
    T clinic_libc_frexp##f(T x, int *exponent) {                                                   \
        use("frexp" #f, exponent, sizeof *exponent, WRITE, CALLER);                                \
        return frexp##f(x, exponent);                                                              \
    }                                                                                              \
    T clinic_libc_remquo##f(T x, T y, int *quotient) {                                             \
        use("remquo" #f, quotient, sizeof *quotient, WRITE, CALLER);                               \
        return remquo##f(x, y, quotient);                                                          \
    }                                                                                              \
    T clinic_libc_modf##f(T x, T whole[]) {                                                        \
        use("modf" #f, whole, sizeof *whole, WRITE, CALLER);                                       \
        return modf##f(x, whole);                                                                  \
    }                                                                                              \
    void clinic_libc_sincos##f(T x, T sine[], T cosine[]) {                                        \
        use("sincos" #f, sine, sizeof *sine, WRITE, CALLER);                                       \
        *sine = sin##f(x);                                                                         \
        use("sincos" #f, cosine, sizeof *cosine, WRITE, CALLER);                                   \
        *cosine = cos##f(x);                                                                       \
    }

STORING_FUNCTIONS(float, f)
STORING_FUNCTIONS(double, )

/* Checks the first byte of each string that the format prints. */
static void use_strings(const char *format, va_list arguments, Caller caller) {
    int types[32];
    size_t count =
        format && strchr(format, 's') ? parse_printf_format(format, COUNT_OF(types), types) : 0;
    for (size_t i = 0; i < count && i < COUNT_OF(types); i++) {
        if (types[i] == (PA_DOUBLE | PA_FLAG_LONG_DOUBLE)) return;
        if (types[i] == PA_DOUBLE) {
            va_arg(arguments, double);
            continue;
        }
        const char *word = va_arg(arguments, const char *); /* any integer takes the same room */
        if (types[i] == PA_STRING && word) use("printf", word, 1, READ, caller);
    }
}

/* Checks the first byte of each place that was stored to. */
static int scan(FILE *file, const char *format, va_list arguments, Caller caller) {
    va_list places;
    va_copy(places, arguments);
    library_calls_end(); /* this can say more than a crash would */
    int count = vfscanf(file, format, arguments);
    for (int i = 0; i < count; i++) use("scanf", va_arg(places, void *), 1, WRITE, caller);
    va_end(places);
    return count;
}

/* glibc's headers choose one of these names. */
#define SCANNING_FUNCTIONS(version)                                                                \
    int clinic_libc___##version##_scanf(const char *format, ...) {                                 \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        int count = scan(stdin, format, arguments, CALLER);                                        \
        va_end(arguments);                                                                         \
        return count;                                                                              \
    }                                                                                              \
    int clinic_libc___##version##_fscanf(FILE *file, const char *format, ...) {                    \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        int count = scan(file, format, arguments, CALLER);                                         \
        va_end(arguments);                                                                         \
        return count;                                                                              \
    }

SCANNING_FUNCTIONS(isoc99)
SCANNING_FUNCTIONS(isoc23)

/* The operators and methods of C++'s streams, under their mangled names. */
#define STREAM_FUNCTION(symbol, call, size, access)                                                \
    void *real##symbol(void *stream, void *address, size_t count) __asm__(#symbol);                \
    void *clinic_libc_##symbol(void *stream, void *address, size_t count) {                        \
        use(call, address, size, access, CALLER);                                                  \
        return real##symbol(stream, address, count);                                               \
    }

STREAM_FUNCTION(_ZNSirsERi, "operator>>", sizeof(int), WRITE)
STREAM_FUNCTION(_ZNSirsERf, "operator>>", sizeof(float), WRITE)
STREAM_FUNCTION(_ZNSirsERd, "operator>>", sizeof(double), WRITE)
STREAM_FUNCTION(_ZNSi4readEPcl, "read", count > 0, WRITE)
STREAM_FUNCTION(_ZNSo5writeEPKcl, "write", count, READ)
STREAM_FUNCTION(_ZStlsISt11char_traitsIcEERSt13basic_ostreamIcT_ES5_PKc, "operator<<",
                address != NULL, READ)

int clinic_libc_printf(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (running_thread) speculation_end();
    use_strings(format, arguments, CALLER);
    va_end(arguments);
    va_start(arguments, format);
    int result = running_thread ? print_from_kernel(running_thread, format, arguments)
                                : vprintf(format, arguments);
    va_end(arguments);
    return result;
}

_Noreturn void clinic_libc___assert_fail(const char *condition) {
    if (!running_thread) {
        finding_emit(finding_new("crash", location_here(), "assertion failed: %s", condition));
        findings_stop();
    }
    Finding *finding = fault_open(running_thread, FAULT_CRASH, instruction_of(CALLER), NULL,
                                  "assertion failed: %s", condition);
    if (finding)
        finding_detail(finding, "In kernel %s, it was false for %s.",
                       launch_of(running_thread)->name, thread_name(running_thread));
    thread_abandon(running_thread, cudaErrorAssert);
}
