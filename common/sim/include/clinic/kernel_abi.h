/* What the rewritten program calls in the simulator's core to launch kernels and to declare their
 * variables. `signature` and `element` describe a type, as in checker/label.h. Valid as C and C++.
 */
#ifndef CLINIC_KERNEL_ABI_H
#define CLINIC_KERNEL_ABI_H

#include "checker/cuda_api.h"

#ifdef __cplusplus
extern "C" {
#endif

/* <<<grid, block, shared_bytes, stream>>> */
void clinic_push_configuration(const uint3 *grid, const uint3 *block, size_t shared_bytes,
                               cudaStream_t stream);

/* A parameter of the kernel about to be launched, kept at `storage`. */
void clinic_note_parameter(const char *name, const volatile void *storage, size_t size,
                           int is_pointer);

/* That parameter points to elements of this size and alignment, or 0 if those are unknown. */
void clinic_note_pointer(size_t element, size_t alignment, int is_restricted);

/* Or it is a number. */
typedef enum { CLINIC_NO_NUMBER, CLINIC_SIGNED, CLINIC_UNSIGNED, CLINIC_REAL } clinic_number;
void clinic_note_number(clinic_number number);

/* Runs `run(closure)` as each thread. `code` is an address inside the kernel's host function. */
void clinic_launch(const char *name, const void *code, unsigned thread_limit,
                   void (*run)(const void *), const void *closure, size_t closure_size);

/* Ends a launch expression, whose function must have been a kernel. */
void clinic_expect_launch(void);

/* See kernels.h. `code` is an address inside the kernel's host function. Returns true. */
int clinic_enrol_kernel(const void *code, unsigned thread_limit,
                        void (*unpack)(const void *kernel, void **arguments));

/* Stands for a statement that the simulator cannot run. */
__attribute__((noreturn)) void clinic_refuse(const char *feature);

/* Chooses between the two bodies of a function that tests __CUDA_ARCH__. */
int clinic_on_device(void);

/* The memory of a __shared__ declaration; with size 0, of an extern one. `columns` is 0 unless it
 * has two dimensions. */
void *clinic_shared_memory(const char *name, size_t size, const char *signature, size_t element,
                           size_t columns);

/* A local variable comes into scope, on either side. `record` is room for CLINIC_LOCAL_WORDS, and
 * the red zones `above` and `below` have CLINIC_ZONE_WORDS each, or are NULL. */
enum { CLINIC_LOCAL_WORDS = 20, CLINIC_ZONE_WORDS = 8 };
enum { CLINIC_UNSET = 1, CLINIC_CONSTRUCTED = 2, CLINIC_IS_CLASS = 4, CLINIC_IS_BOOL = 8 };
void clinic_enter_local(const volatile void *record, const char *name, const volatile void *start,
                        size_t size, size_t element, int flags, const volatile void *above,
                        const volatile void *below) __attribute__((nothrow));

/* It leaves its scope. If a jump has passed its declaration, it was never on record. */
void clinic_leave_local(const volatile void *record) __attribute__((nothrow));

/* A function that may call itself begins, and ends. The second is given the first's result. */
size_t clinic_descend(void) __attribute__((nothrow));
void clinic_ascend(const size_t *before) __attribute__((nothrow));

typedef enum { CLINIC_DEVICE, CLINIC_CONSTANT, CLINIC_MANAGED } clinic_space;

/* Declares a variable whose name is a reference kept in `cell`. Returns its value for host code. */
void *clinic_declare_variable(void **cell, clinic_space space, const volatile void *initial,
                              size_t size, const char *name, const char *signature, size_t element);

#ifdef __cplusplus
}
#endif
#endif
