/* All that a lesson's Check suite needs. docs/authoring.md is the guide.
 *
 * A suite runs in the judge, which never loads the student's code: CALL has a worker run the
 * lesson's function. Any error fails the test there and then, and the first failed test ends the
 * step, so the case that explains the fault best should come first. Memory from here lasts until
 * the test ends. */
#ifndef CLINIC_LESSON_H
#define CLINIC_LESSON_H

#include "basics/basics.h"

#include <check.h>

/* Opens a step, whose body is one test. The name, of small letters, digits and dashes, and the
 * title come first, and then any of the last four fields below:
 *
 *   STEP("any-size", "Right on all sizes", .weight = 2) { check_product(17, 33, 5); }
 *   STEP("leaks", "No leaks", .about = "leak") {}
 *
 * Steps run in the order written, each in a fresh worker. Those in hidden.c come last. */
#define STEP(...) NUMBERED_STEP(__COUNTER__, __VA_ARGS__)

typedef struct {
    int order, line;
    const char *file;
    void (*add_tests)(TCase *);
    void (*body)(void);
    const char *name, *title;
    double weight;     /* its share of the points, a whole number; 1 if left out */
    const char *needs; /* earlier steps without which it is not run. Every step needs the first */
    const char *about; /* kinds of finding that fail this step, and not the one that meets them */
    bool timed;        /* see expect_time_within */
} Step;

/* Opens a function that adds Check's tests, as one step. It is for a suite that names no others:
 * LESSON_TESTS(tests) { tcase_add_test(tests, x); } */
#define LESSON_TESTS(tcase)                                                                        \
    static void add_lesson_tests(TCase *);                                                         \
    ADD_STEP(__COUNTER__, add_only_step, .add_tests = add_lesson_tests, .name = "tests",           \
             .title = "Passes the tests")                                                          \
    static void add_lesson_tests(TCase *(tcase))

#pragma GCC diagnostic ignored "-Woverride-init" /* a step's own weight replaces the 1 */
#define NUMBERED_STEP(number, ...) DEFINE_STEP(number, __VA_ARGS__)
#define DEFINE_STEP(number, ...)                                                                   \
    static void step_##number(void);                                                               \
    ADD_STEP(number, add_step_##number, .body = step_##number, __VA_ARGS__)                        \
    static void step_##number(void)
#define ADD_STEP(number, adder, ...)                                                               \
    __attribute__((constructor)) static void(adder)(void) {                                        \
        lesson_add_step((Step){(number), __LINE__, __FILE__, .weight = 1, __VA_ARGS__});           \
    }
void lesson_add_step(Step step);

/* Names the case for the verdict: "12 x 12 matrix". Comes first in every test. */
PRINTF_LIKE(1) void describe(const char *format, ...);

/* Data. It depends only on the seed and on the test. Both ends of an integer range can occur. */

void *zeroed(size_t count, size_t size);
#define NEW(type, count) ((type *)zeroed(count, sizeof(type)))

int random_int(int low, int high);
double random_real(double low, double high);
int *random_ints(size_t count, int low, int high);
short *random_shorts(size_t count, int low, int high);
unsigned char *random_bytes(size_t count, int low, int high);
float *random_floats(size_t count, double low, double high);
double *random_doubles(size_t count, double low, double high);

/* Calling. The arguments follow the "function" of lesson.json. An OUT array starts as "never
 * written", and its contents come back, as do an INOUT's. A BLANK one starts as zeros, does not
 * come back, and costs nothing until the function touches it. The result is the function's. */

typedef struct {
    enum { PASS_NUMBER, PASS_BLANK, PASS_IN, PASS_OUT, PASS_INOUT } mode;
    void *data;
    size_t count, element;
    long double number;
    bool on_device;
} Argument;

#define ARRAY_ARGUMENT(mode, array, count, element)                                                \
    ((Argument){mode, (void *)(array), (size_t)(count), element, 0, false})
#define NUMBER(value) ((Argument){.mode = PASS_NUMBER, .number = (long double)(value)})
#define IN(array, count) ARRAY_ARGUMENT(PASS_IN, array, count, sizeof *(array))
#define OUT(array, count) ARRAY_ARGUMENT(PASS_OUT, array, count, sizeof *(array))
#define INOUT(array, count) ARRAY_ARGUMENT(PASS_INOUT, array, count, sizeof *(array))
#define BLANK(type, count) ARRAY_ARGUMENT(PASS_BLANK, NULL, count, sizeof(type))

/* ON_DEVICE(IN(x, n)) gives the function a device pointer. The copies there and back are in no
 * trace, and the function may return while its kernels run. OUT and BLANK memory is as cudaMalloc
 * leaves it. */
#define ON_DEVICE(array) lesson_on_device(array)
Argument lesson_on_device(Argument array);

#define CALL(...) lesson_call((Argument[]){__VA_ARGS__}, COUNT_OF(((Argument[]){__VA_ARGS__})))
long double lesson_call(const Argument *arguments, size_t count);

/* Until the test ends, findings of these kinds (separated by spaces) fail no call. */
void tolerate(const char *kinds);

/* Until the test ends, results are not compared after a call with a finding of these kinds, if
 * another step is about it. A missing barrier then does not also cost a step that counts loads. */
void excuse_results_after(const char *kinds);

/* Until the test ends, launches are checked but their kernels do not run. Results are then
 * meaningless, and a size that is too large to compute can be tried against the launch limits. */
void skip_kernels(void);

/* Likewise, but the simulator runs the first block of each launch. See `expect_grid_reaches`. */
void run_first_blocks_only(void);

/* Until the test ends, copies and memsets are checked but not done. With BLANK arrays, a call of
 * any size then takes little time, and only its trace means anything. */
void skip_transfers(void);

/* Undoes those three, and `tolerate`. */
void run_in_full(void);

/* Until the test ends, the simulator does what CUDA allows and an H100 seldom does: pitches are
 * multiples of 128 bytes, not 512, __activemask() names no lane in the warp's other half, and
 * blocks and warps run from last to first, so that atomics do not happen in the order of index. */
void use_unusual_card(void);

/* If the test fails, this runs first. It can look at the trace, and call `advise`. */
void on_failure(void (*diagnose)(void));
PRINTF_LIKE(1) void advise(const char *format, ...);

/* Results. A real is right within tolerance * max(1, |wanted|), and an infinity only exactly.
 * NaN never is. */

typedef struct {
    size_t rows, columns, row_step, column_step;
    bool is_matrix;
} Shape;

#define VECTOR(count) ((Shape){1, (size_t)(count), 0, 1, false})
#define ROW_MAJOR(rows, columns, ld)                                                               \
    ((Shape){(size_t)(rows), (size_t)(columns), (size_t)(ld), 1, true})
#define COLUMN_MAJOR(rows, columns, ld)                                                            \
    ((Shape){(size_t)(rows), (size_t)(columns), 1, (size_t)(ld), true})

typedef enum { AS_SIGNED, AS_UNSIGNED, AS_REAL } Arithmetic;

/* `got` and `wanted` are arrays of one type. */
#define EXPECT_ARRAY(name, got, wanted, shape, tolerance)                                          \
    do {                                                                                           \
        _Static_assert(sizeof *(got) == sizeof *(wanted) && IS_REAL(*(got)) == IS_REAL(*(wanted)), \
                       "EXPECT_ARRAY takes two arrays of one type");                               \
        lesson_compare(name, got, wanted, sizeof *(got),                                           \
                       IS_REAL(*(got))              ? AS_REAL                                      \
                       : (__typeof__(*(got)))-1 > 0 ? AS_UNSIGNED                                  \
                                                    : AS_SIGNED,                                   \
                       shape, tolerance);                                                          \
    } while (0)
#define IS_REAL(value) _Generic(value, float : true, double : true, default : false)
void lesson_compare(const char *name, const void *got, const void *wanted, size_t element,
                    Arithmetic arithmetic, Shape shape, double tolerance);

/* `name` is like "the total". */
void expect_number(const char *name, long double got, long double wanted, double tolerance);

/* After `run_first_blocks_only`, `done` of `total` results were right. Fails if the call's largest
 * grid has too few blocks to do them all at that rate. `things` is like "pixels". */
void expect_grid_reaches(size_t total, size_t done, const char *things);

/* Fails with a finding of this kind unless the condition holds. */
PRINTF_LIKE(3) void expect_that(bool condition, const char *kind, const char *format, ...);

/* How the latest call went about it. These give findings of kind "wrong-method". */

/* The results came from kernels or cuBLAS, not from the host. In the simulator, the kernels'
 * accesses to global memory number at least `parallelism` times those of each launch's busiest
 * thread, and the threads do not take turns between hundreds of barriers. */
void expect_from_device(double parallelism);

/* It called at least one of these: "cublasSgemm cublasSsyrk". A name may end in *. */
void expect_calls(const char *names);

/* Its results came from these cuBLAS routines: kernels and the host cannot get them without. */
void expect_from_library(const char *names);

/* It never held more device, managed or pinned memory at once. */
void expect_memory_within(size_t bytes);

/* Repeats the call, with each call in its trace failing in turn, and with each kernel dying in
 * turn. The function must return something other than 0, or still get the same results, and leak
 * nothing. With `may_exit`, exit with a status other than 0 also counts as reporting. Gives
 * "unchecked-error". */
void expect_failures_reported(bool may_exit);

/* The same with no kernel dying, for these calls ("cudaMalloc*"), or with NULL for all. */
void expect_failures_of(const char *names, bool may_exit);

/* Repeats the call, with each runtime call failing in turn with a rare error. The function must
 * return that very error, or still get the same results. */
void expect_errors_passed_on(void);

/* For a step with `.timed = true`, which runs only on a GPU, and whose body runs five times with
 * new data. Has the solution make the latest call too. Their results must agree within the
 * tolerance, and the best of the five times must be at most `ratio` times the solution's. Gives
 * "cost". */
void expect_time_within(double ratio, double tolerance);

/* The tolerance for results that can be right in several ways, which the step then checks itself.
 */
#define NOT_COMPARED (-1.0)

/* The trace of the latest call: CUDA and cuBLAS calls under their names, "launch", and in the
 * simulator "malloc", "calloc" and "new". Keys are "amount" (bytes), for copies "direction" (as
 * cudaMemcpyKind, by where the pointers really lead) and with several rows the destination's
 * "pitch", and "pageable" (1 if an end is host memory that is not pinned), for launches "blocks"
 * and "threads" (per block), and for both "stream" (0 is the default one). In the simulator a
 * launch also has "accesses" to global memory, those of its "busiest" thread, and likewise
 * "shared_accesses" and "shared_busiest"; the most "barriers" of any block; and "overlaps" is 1 for
 * a launch that need not wait for the latest upload, or an upload that need not wait for the latest
 * launch. A missing key counts as 0. */
size_t trace_length(void);
bool trace_is(size_t entry, const char *names);
long long trace_value(size_t entry, const char *key);
size_t trace_count(const char *names);
long long trace_sum(const char *names, const char *key);
long long trace_most(const char *names, const char *key);

/* Whether the call allocated and copied just these bytes, and launched at least these threads. If
 * it did after `skip_kernels`, its sizes are right, and a large case need not be computed. */
bool trace_accounts_for(size_t allocated, size_t copied, size_t threads);

bool judging_in_simulator(void);

#endif
