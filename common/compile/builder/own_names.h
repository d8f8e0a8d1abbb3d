/* The rewriter gives the program's types names of its own, and g++ uses those in its messages:
 *
 *   cannot convert 'clinic_passed<float*>::type' {aka 'float*'} to 'int*'
 *   cannot convert 'float*' to 'int*'                                       (what is shown) */
#ifndef CLINIC_OWN_NAMES_H
#define CLINIC_OWN_NAMES_H

/* Puts back what each such name stands for. The message never grows. */
void own_names_hide(char *message);

#endif
