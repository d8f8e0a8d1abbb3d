/* The warnings of g++ that are passed on: those that nvcc gives too, and that point to a fault. */
#ifndef CLINIC_WARNINGS_H
#define CLINIC_WARNINGS_H

#define WARNING_FLAGS "-Wformat", "-Wtype-limits", "-Wparentheses"

/* A sentence that explains g++'s message, or NULL if it is not one of them. */
const char *warning_meaning(const char *message);

#endif
