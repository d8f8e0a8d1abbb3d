/* printf in kernels. As on a GPU, the text waits until the host does, and the lanes of a warp print
 * side by side. */
#ifndef CLINIC_PRINT_H
#define CLINIC_PRINT_H

#include "sim/machine/grid.h"

/* Returns the number of arguments, as CUDA's printf does. */
int print_from_kernel(const Thread *thread, const char *format, va_list arguments);

void print_end_launch(void);

/* Shows what has been printed. */
void print_flush(void);
bool print_is_waiting(void);

/* A digest of the text that is waiting, once a launch is done. */
uint64_t print_digest(void);

/* Where the kernel that printed last was launched. */
Location print_latest_launch(void);

#endif
