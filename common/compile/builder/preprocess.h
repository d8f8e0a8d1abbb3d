/* g++ -E for the simulator: once, or for each side if the program tests __CUDA_ARCH__. */
#ifndef CLINIC_PREPROCESS_H
#define CLINIC_PREPROCESS_H

#include "compile/compiler.h"
#include "compile/program.h"
#include "compile/words.h"
#include "config.h"

/* g++ with the options that preprocessing and compiling share. */
Words compiler_command(const Program *program);

typedef struct {
    char *host;
    char *device;         /* NULL if the program does not tell the sides apart */
    bool uses_cuda;       /* it is C++ that has read CUDA's headers, and so can be rewritten */
    bool mentions_halves; /* it or one of its headers does, so cublas_v2.h brings them along */
    char *refusal;        /* of the first header that is not supported, and was taken to be empty */
} Preprocessed;

/* False if the outcome says why not. The texts are the caller's to free either way. */
bool preprocess(const Program *program, Preprocessed *texts, json_t *outcome);

#endif
