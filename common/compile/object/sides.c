#include "compile/object/sides.h"

#include "compile/object/demangle.h"

#include <stdlib.h>
#include <string.h>

#define BUILT_IN_VARIABLES "threadIdx blockIdx blockDim gridDim"
#define IN_KERNELS_TOO                                                                             \
    "clinic_* __* _Unwind_* malloc free memcpy memset printf abs labs llabs clock " NEW_AND_DELETE \
    " " CLASS_TABLES " " BUILT_IN_VARIABLES
#define ONLY_IN_KERNELS "clinic_device_* " BUILT_IN_VARIABLES
#define DEVICE_RUNTIME                                                                             \
    "cudaMalloc cudaFree cudaMemcpyAsync cudaMemsetAsync cudaGet* cudaPeek* cudaStreamCreate* "    \
    "cudaStreamDestroy cudaEventCreate* cudaEventRecord cudaEventDestroy"

/* How the C++ ABI begins the names of what a program does not name itself. */
#define NEW_AND_DELETE "_Zn* _Zd*"
#define CLASS_TABLES "_ZTV*"
#define LOCAL_ENTITIES "_ZZ*" /* lambdas and static variables in a function */
#define THUNKS "_ZTh*"
#define COMPILERS_VARIABLES "_ZGV* _ZT*"
#define INITIALISERS "_Z41__static_initialization_and_destruction_0* _GLOBAL__sub_I_*"
#define STD_SWAP "_ZSt4swap*" /* the one function of move.h that device code cannot call */

/* The headers whose functions nvcc lets device code call. */
static const char *const device_headers[] = {"/cmath",       "/math.h",          "/std_abs.h",
                                             "/new",         "/move.h",          "/cstdlib",
                                             "/type_traits", "/initializer_list"};

typedef struct {
    Objection *objection;
    const char *declared;
    Symbol **visited; /* the functions that were checked as device code */
    size_t visited_count;
} Check;

static bool is_host_library(const Program *program, const char *file) {
    if (*file != '/' || is_simulator_header(file) || !strcmp(file, program->path)) return false;
    for (size_t i = 0; i < COUNT_OF(device_headers); i++)
        if (ends_with(file, device_headers[i])) return false;
    return true;
}

/* The rewriter marks only what the program itself wrote. Which of a library's functions are
 * constexpr cannot be told here, so where those are allowed, it counts only what they call. */
static void settle_unmarked(const Program *program, Symbol *function) {
    bool relaxed = settings_relax_constexpr(&program->settings);
    if (function->side == SIDE_CONSTEXPR) function->side = relaxed ? SIDE_BOTH : SIDE_HOST;
    function->initialises = symbol_is(function, INITIALISERS);
    if (function->side || !function->file || symbol_is(function, LOCAL_ENTITIES " " THUNKS)) return;
    function->in_library =
        !relaxed && (is_host_library(program, function->file) || symbol_is(function, STD_SWAP));
    if (function->in_library || function->initialises || !strcmp(function->file, ADAPTER_FILE))
        function->side = SIDE_HOST;
}

/* The compiler may have written a library's constructor, as for a copy of a std::array, and then it
 * serves both sides. Finding out takes a process, so this is asked only before an objection. */
static bool serves_both_sides(Symbol *function) {
    if (function->in_library && is_special_member(function->name)) function->side = SIDE_CALLER;
    function->in_library = false;
    return function->side == SIDE_CALLER;
}

static void object(Objection *objection, const Reference *at, const char *message) {
    objection_raise(objection, OBJECTION_FAULT, at->file, at->line, "%s", message);
}

/* "device code calls", f, "a host function" */
static void object_to(Objection *objection, const Reference *at, const char *deed,
                      const Symbol *target, const char *what) {
    if (objection->message) return;
    char *name = demangled(target->name);
    objection_raise(objection, OBJECTION_FAULT, at->file, at->line, "%s %s, which is %s", deed,
                    name, what);
    free(name);
}

/* The tables of cuRAND's generators, which sim/include/curand_kernel.h brings, serve both sides. */
static bool is_curand_table(const Symbol *variable) {
    return strstr(variable->name, "precalc_xorwow_") || strstr(variable->name, "mrg32k3aM") ||
           strstr(variable->name, "__cr_lgamma_table");
}

static bool is_host_variable(const Symbol *variable) {
    if (is_curand_table(variable)) return false;
    return !symbol_is(variable, "clinic_* __* " LOCAL_ENTITIES " " COMPILERS_VARIABLES) &&
           !variable->named_by_device && (variable->writable || variable->size > 8);
}

static bool calls(const Reference *use, Side side) {
    return use->is_call && use->target->kind == SYMBOL_FUNCTION && use->target->side == side;
}

/* The call of a kernel that has no <<<...>>>, or NULL. An optimiser may move code, so the counts
 * decide that there is one, and the order only says which. */
static const Reference *unconfigured_call(const Symbol *function) {
    const Reference *first = NULL;
    long configured = 0;
    for (size_t i = 0; i < function->reference_count; i++) {
        const Reference *use = &function->references[i];
        if (symbol_is(use->target, "clinic_configure")) configured++;
        if (calls(use, SIDE_KERNEL) && --configured < 0 && !first) first = use;
    }
    return configured < 0 ? first : NULL;
}

static void check_device_code(Check *check, Symbol *function, const Reference *blame);

static void check_use_of_undefined(Check *check, const Reference *use, const Reference *blame) {
    const Symbol *target = use->target;
    if (target->side == SIDE_DEVICE) return; /* it is another file's, as was found before */
    if (symbol_is(target, DEVICE_RUNTIME))
        objection_raise(check->objection, OBJECTION_UNSUPPORTED, blame->file, blame->line,
                        "runtime calls in device code, other than launches");
    else if (symbol_is(target, "cudaDeviceSynchronize"))
        object_to(check->objection, blame, "device code calls", target,
                  "a host function since CUDA 12: a kernel cannot wait for those that it launches");
    else if (symbol_is(target, "__cxa_allocate_exception"))
        object(check->objection, blame, "device code cannot throw an exception");
    else if (symbol_is(target, IN_KERNELS_TOO) || symbol_is_mathematical(target))
        return;
    else if (is_listed(target->name, check->declared))
        use->target->side = SIDE_DEVICE;
    else if (use->is_call)
        object_to(check->objection, blame, "device code calls", target, "a host function");
    else
        object_to(check->objection, blame, "device code uses", target, "a host variable");
}

/* A fault inside a lambda is blamed on its own line, and one in other unmarked code on the call. */
static void check_use_of_function(Check *check, const Reference *use, const Reference *blame) {
    Symbol *target = use->target;
    if (serves_both_sides(target))
        check_device_code(check, target,
                          blame == use && symbol_is(target, LOCAL_ENTITIES) ? NULL : blame);
    else if (symbol_is(target, IN_KERNELS_TOO))
        return;
    else if (target->side == SIDE_KERNEL && use->is_call)
        object_to(check->objection, blame, "device code calls", target,
                  "a kernel, not a __device__ function");
    else if (target->side == SIDE_HOST)
        object_to(check->objection, blame, use->is_call ? "device code calls" : "device code uses",
                  target, "a host function");
}

/* The rewriter ends each launch with this call. The kernel may be another file's. */
static bool is_launch(const Symbol *function, size_t reference) {
    return reference + 1 < function->reference_count &&
           symbol_is(function->references[reference + 1].target, "clinic_expect_launch");
}

/* `blame` is the reference that led here from the program's own device code, if any did. */
static void check_device_code(Check *check, Symbol *function, const Reference *blame) {
    if (function->visited) return;
    function->visited = true;
    APPEND(check->visited, check->visited_count) = function;
    const Reference *unconfigured = unconfigured_call(function);
    bool strict = function->side != SIDE_EITHER; /* half of whose code is the host's */
    for (size_t i = 0; i < function->reference_count && !check->objection->message; i++) {
        const Reference *use = &function->references[i], *at = blame ? blame : use;
        Symbol *target = use->target;
        if ((target->side == SIDE_KERNEL && use != unconfigured) || is_launch(function, i))
            continue;
        if (target->kind == SYMBOL_VARIABLE && strict && is_host_variable(target))
            object_to(check->objection, at, "device code uses", target, "a host variable");
        else if (target->kind == SYMBOL_VARIABLE)
            target->named_by_device = true;
        else if (target->kind == SYMBOL_FUNCTION && strict)
            check_use_of_function(check, use, at);
        else if (target->kind == SYMBOL_UNDEFINED && strict)
            check_use_of_undefined(check, use, at);
    }
}

static void object_to_built_in(Objection *objection, const Reference *mark) {
    const char *name = mark->target->name + strlen(MARK_BUILT_IN);
    size_t length = strcspn(name, ".");
    objection_raise(objection, OBJECTION_FAULT, mark->file,
                    (int)strtol(name + length + 1, NULL, 10),
                    "host code calls %.*s, which exists only in kernels", (int)length, name);
}

static void check_host_code(const Symbol *function, Objection *objection) {
    const Reference *unconfigured = unconfigured_call(function), *mark = NULL;
    for (size_t i = 0; i < function->reference_count && !objection->message; i++) {
        const Reference *use = &function->references[i];
        const Symbol *target = use->target;
        if (!use->relocation) mark = use;
        if (use == unconfigured) {
            char *name = demangled(target->name);
            objection_raise(objection, OBJECTION_FAULT, use->file, use->line,
                            "kernel %s is called without <<<grid, block>>>", name);
            free(name);
        } else if (calls(use, SIDE_DEVICE) && !function->initialises) {
            object_to(objection, use, "host code calls", target, "a __device__ function");
        } else if (mark && symbol_is(target, MARK_BUILT_IN "__* clinic_device_*")) {
            object_to_built_in(objection, mark); /* atomicAdd alone may be the program's own */
        } else if (symbol_is(target, "clinic_shared") && !function->initialises) {
            object(objection, use, "a host function cannot have a __shared__ variable");
        } else if (symbol_is(target, ONLY_IN_KERNELS)) {
            objection_raise(objection, OBJECTION_FAULT, use->file, use->line,
                            "host code uses %s, which exists only in kernels",
                            use->is_call ? "a built-in function of CUDA" : target->name);
        }
    }
}

static void check_function(Check *check, Symbol *function) {
    if (function->side == SIDE_DEVICE || function->side == SIDE_EITHER)
        check_device_code(check, function, NULL);
    Objection on_host = {0};
    if (function->side == SIDE_HOST) check_host_code(function, &on_host);
    if (on_host.message && !serves_both_sides(function))
        *check->objection = on_host;
    else
        objection_free(&on_host);
}

void sides_check(const Program *program, const Symbols *symbols, const char *declared,
                 Objection *objection) {
    Check check = {.objection = objection, .declared = declared};
    for (size_t i = 0; i < symbols->defined_count; i++)
        if (symbols->defined[i]->kind == SYMBOL_FUNCTION)
            settle_unmarked(program, symbols->defined[i]);
    for (size_t i = 0; i < symbols->defined_count && !objection->message; i++)
        if (symbols->defined[i]->kind == SYMBOL_FUNCTION)
            check_function(&check, symbols->defined[i]);
    /* nvcc minds what a __host__ __device__ function calls only once a kernel can reach it. */
    for (size_t i = 0; i < check.visited_count; i++) {
        const Symbol *function = check.visited[i];
        for (size_t j = 0; j < function->reference_count; j++)
            if (function->references[j].target->side == SIDE_BOTH)
                check_device_code(&check, function->references[j].target, NULL);
    }
    free(check.visited);
}
