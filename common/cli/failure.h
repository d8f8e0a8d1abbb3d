/* How a command ends. */
#ifndef CLINIC_CLI_FAILURE_H
#define CLINIC_CLI_FAILURE_H

#include "basics/basics.h"

enum { EXIT_CLEAN, EXIT_FAULTY, EXIT_USAGE, EXIT_UNJUDGED };

/* Prints "clinic: ..." and exits with EXIT_USAGE. */
PRINTF_LIKE(1) _Noreturn void cli_fail(const char *format, ...);

/* A whole file, or a failure that names it. */
char *cli_read(const char *path, size_t *size);

/* The same as UTF-8 with plain line ends, however it was saved. */
char *cli_read_text(const char *path);

#endif
