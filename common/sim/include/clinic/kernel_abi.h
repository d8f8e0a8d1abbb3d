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

/* Runs `run(closure)` as each thread. `code` is an address inside the kernel's host function. */
void clinic_launch(const char *name, const void *code, unsigned thread_limit,
                   void (*run)(const void *), const void *closure, size_t closure_size);

/* Ends a launch expression, whose function must have been a kernel. */
void clinic_expect_launch(void);

/* Chooses between the two bodies of a function that tests __CUDA_ARCH__. */
int clinic_on_device(void);

/* The memory of a __shared__ declaration; with size 0, of an extern one. `columns` is 0 unless it
 * has two dimensions. */
void *clinic_shared_memory(const char *name, size_t size, const char *signature, size_t element,
                           size_t columns);

/* A local variable that has no value comes into scope, and the latest one leaves it. Its record
 * needs `room` for these words, and then for a bit for each byte. */
enum { CLINIC_UNSET_WORDS = 8 };
void clinic_enter_unset(void *room, const char *name, volatile void *start, size_t size,
                        size_t element);
void clinic_leave_unset(void);

typedef enum { CLINIC_DEVICE, CLINIC_CONSTANT, CLINIC_MANAGED } clinic_space;

/* Declares a variable whose name is a reference kept in `cell`. Returns its value for host code. */
void *clinic_declare_variable(void **cell, clinic_space space, const volatile void *initial,
                              size_t size, const char *name, const char *signature, size_t element);

#ifdef __cplusplus
}
#endif
#endif
