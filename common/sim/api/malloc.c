/* A host block goes on record, is poisoned, and has a red zone after it. When freed it waits a
 * while before the C library gets it back, so that a late use is recognised. The compile step sends
 * the program's calls here; operator new is replaced for the C++ library as well. */
#include "checker/backend.h"
#include "checker/call.h"
#include "checker/module.h"
#include "checker/pointee.h"
#include "checker/release.h"
#include "checker/size.h"
#include "sim/checks/speculation.h"
#include "sim/checks/uninitialized/pattern.h"
#include "sim/machine/events.h"
#include "sim/machine/scheduler.h"
#include "sim/memory/heap.h"
#include "sim/memory/pages.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_POISONED = 1 << 24,
    MOST_DENSE = 1 << 29, /* a program that asks for more often uses only a little of it */
    MOST_QUARANTINED = 1 << 20,
    FULL_LOCATIONS = 10000 /* later blocks only note their caller, which is far quicker */
};

#define ABSURD_BYTES ((size_t)1 << 39)

static Allocation *quarantine[256];

static Location location_for(const void *caller) {
    static unsigned count;
    if (count == FULL_LOCATIONS) return location_at(caller);
    count++;
    return location_here();
}

/* The C++ library gets its own memory by the `new` of a single object, so that is not followed. */
typedef enum { ZEROED, POISONED, FOLLOWED } Contents;

static void *allocate(const char *call, size_t size, Contents contents, const void *caller) {
    Label label = label_take();
    if (running_thread) {
        speculation_end();
        return device_heap_allocate(size);
    }
    if (module_part(caller) != MODULE_OUTSIDE &&
        (call_trace(call, size) || size_check(call, "for", size)))
        return NULL;
    if (contents == FOLLOWED && size > MOST_PATTERNED) contents = POISONED;
    size_t bit_bytes = contents == FOLLOWED ? size / 8 + 1 : 0; /* they follow the red zone */
    /* Some kernels would grant even an absurd size, until it is used. */
    char *base = size > ABSURD_BYTES  ? NULL
                 : contents == ZEROED ? calloc(size + HOST_RED_ZONE, 1)
                                      : malloc(size + HOST_RED_ZONE + bit_bytes);
    if (!base) {
        call_failed(call, "NULL");
        return NULL;
    }
    if (size <= MOST_DENSE) pages_expect_dense(base, size + bit_bytes);
    if (contents == POISONED && size <= MOST_POISONED) memset(base, POISON_BYTE, size);
    if (contents == FOLLOWED) pattern_fill(base, size);
    uint8_t *written = bit_bytes ? memset(base + size + HOST_RED_ZONE, 0, bit_bytes) : NULL;
    const Allocation *allocation = allocation_add(&(Allocation){.base = base,
                                                                .size = size,
                                                                .label = label,
                                                                .from_new = !strcmp(call, "new"),
                                                                .written = written,
                                                                .made_at = location_for(caller)});
    RAISE(host_allocated, allocation);
    return base;
}

static void retire(Allocation *allocation) {
    void *base = allocation->base;
    allocation_forget(allocation);
    free(base);
}

static void release(const char *call, void *pointer, const void *caller) {
    if (pointer && running_thread) {
        speculation_end();
        device_heap_release(pointer);
        Buffer *buffer = buffer_at(pointer);
        if (buffer && buffer->allocation->freed)
            grid_drop_buffer(running_thread->block->grid, buffer);
        return;
    }
    if (!pointer || (!allocation_at(pointer, 0) && !buffer_in_arena(pointer))) {
        free(pointer); /* the C library's own, as from strdup */
        return;
    }
    Allocation *allocation = release_check(call, pointer, 1 << SPACE_HOST);
    if (!allocation) return;
    if (allocation->from_new != !strcmp(call, "delete")) {
        Finding *finding = finding_new("bad-free", location_here(), "%s cannot free %s", call,
                                       allocation_name(allocation));
        finding_detail(finding,
                       "What new makes, delete releases, and what malloc makes, free does.");
        allocation_note(finding, allocation);
        finding_emit(finding);
    }
    RAISE(host_released, allocation);
    if (allocation->size > MOST_QUARANTINED) {
        retire(allocation);
        return;
    }
    static size_t turn;
    Allocation **place = &quarantine[turn++ % COUNT_OF(quarantine)];
    if (*place) retire(*place);
    *place = allocation;
    allocation->freed = true;
    allocation->freed_at = location_for(caller);
}

void *clinic_libc_malloc(size_t size) {
    return allocate("malloc", size, FOLLOWED, __builtin_return_address(0));
}

void *clinic_libc_calloc(size_t count, size_t size) {
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes))
        bytes = (ptrdiff_t)count < 0 ? count * size : PTRDIFF_MAX - HOST_RED_ZONE;
    return allocate("calloc", bytes, ZEROED, __builtin_return_address(0));
}

void clinic_libc_free(void *pointer) {
    release("free", pointer, __builtin_return_address(0));
}

void *clinic_libc_realloc(void *pointer, size_t size) {
    const Allocation *old = allocation_at(pointer, 0);
    if (pointer && !old) return realloc(pointer, size);
    void *moved = allocate("realloc", size, FOLLOWED, __builtin_return_address(0));
    if (moved && pointer && !old->freed && old->base == pointer)
        memcpy(moved, pointer, size < old->size ? size : old->size);
    if (moved) release("realloc", pointer, __builtin_return_address(0));
    return moved;
}

/* The C library may move the line's block, so it goes off the record. */
ssize_t clinic_libc_getdelim(char **line, size_t *capacity, int delimiter, FILE *file) {
    Allocation *allocation = allocation_at(*line, 0);
    if (allocation && allocation->space == SPACE_HOST && !allocation->freed) {
        RAISE(host_released, allocation);
        allocation_forget(allocation);
    }
    return getdelim(line, capacity, delimiter, file);
}

ssize_t clinic_libc_getline(char **line, size_t *capacity, FILE *file) {
    return clinic_libc_getdelim(line, capacity, '\n', file);
}

_Noreturn void throw_bad_alloc(void) __asm__("_ZSt17__throw_bad_allocv");

static void *new_or_throw(size_t size, Contents contents, const void *caller) {
    void *block = allocate("new", size, contents, caller);
    if (!block && !running_thread) throw_bad_alloc();
    return block;
}

/* operator new and operator delete, for objects and for arrays, under their mangled names. */
#define OPERATOR_NEW(name, symbol, contents)                                                       \
    void *name(size_t size) __asm__(symbol);                                                       \
    void *name(size_t size) {                                                                      \
        return new_or_throw(size, contents, __builtin_return_address(0));                          \
    }
#define OPERATOR_NEW_NOTHROW(name, symbol, contents)                                               \
    void *name(size_t size) __asm__(symbol);                                                       \
    void *name(size_t size) {                                                                      \
        return allocate("new", size, contents, __builtin_return_address(0));                       \
    }
#define OPERATOR_DELETE(name, symbol)                                                              \
    void name(void *pointer) __asm__(symbol);                                                      \
    void name(void *pointer) {                                                                     \
        release("delete", pointer, __builtin_return_address(0));                                   \
    }

OPERATOR_NEW(new_object, "_Znwm", POISONED)
OPERATOR_NEW(new_array, "_Znam", FOLLOWED)
OPERATOR_NEW_NOTHROW(try_new_object, "_ZnwmRKSt9nothrow_t", POISONED)
OPERATOR_NEW_NOTHROW(try_new_array, "_ZnamRKSt9nothrow_t", FOLLOWED)
OPERATOR_DELETE(delete_object, "_ZdlPv")
OPERATOR_DELETE(delete_array, "_ZdaPv")
OPERATOR_DELETE(delete_sized_object, "_ZdlPvm")
OPERATOR_DELETE(delete_sized_array, "_ZdaPvm")
