/* A lesson is in order when its files are there, its quotes are current, and its starter, its
 * solution and each of its fixes get the verdict that they declare. */
#include "basics/process.h"
#include "cli/author/author.h"
#include "cli/hints.h"
#include "cli/render.h"
#include "compile/program.h"
#include "runner/checklist.h"
#include "runner/verdict.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { HINTS = 3, LEAST_WRONG_FIXES = 3, LEAST_RIGHT_FIXES = 1, OTHER_SEED = 0x5EED };

typedef struct {
    Lesson *lesson;
    Backend backend;
    const char *scratch;
    char *starter, *solution;
    json_t *solved; /* the solution's other files */
} Inspection;

/* `expected` is "KIND in STEP: text", for the first error and what the verdict holds. Any of the
 * three may be left out. With no kind, the file must at least compile. */
static bool fails_for(const json_t *verdict, const char *expected, const char *rendered) {
    size_t head = strcspn(expected, ":");
    const char *text = expected + head + strspn(expected + head, ": ");
    const char *kind = json_text_at(outcome_first_error(verdict), "kind");
    char *place = formatted("in %s", json_text_at(verdict, "step"));
    char *both = formatted("%s %s", kind, place), *wanted = must(strndup(expected, head));
    bool fits = !strcmp(wanted, kind) || !strcmp(wanted, both) ||
                (strcmp(kind, "compile") != 0 && (!*wanted || !strcmp(wanted, place)));
    free(wanted);
    free(both);
    free(place);
    return verdict_is(verdict, "failed") && fits && strstr(rendered, text);
}

/* Without a GPU, a fix that is only too slow for a timed step cannot be seen to fail. */
static bool could_fail_on_time(const json_t *verdict, const char *expected) {
    return verdict_is(verdict, "passed") && starts_with(expected, "cost in ") &&
           checklist_awaits_timing(verdict);
}

static const char *wording_of(const char *expected) {
    if (!expected) return "pass with no finding";
    if (!*expected) return "compile and fail";
    return starts_with(expected, "in ") ? "compile and fail " : "fail with ";
}

/* It must pass if `expected` is NULL, and may fail in any way but compiling if that is empty. */
static int expect(const char *name, const char *path, VerdictRequest request,
                  const char *expected) {
    char *bytes = cli_read(path, &request.size), *rendered = NULL;
    size_t size = 0;
    bool is_starter = !strcmp(name, "starter.cu"); /* a student must be able to see it fail */
    request.bytes = bytes;
    request.path = name;
    request.hidden = !is_starter;
    /* A hidden step may be timed. */
    request.spares_gpu = request.hidden && lesson_has_hidden_steps(request.lesson);
    json_t *verdict = verdict_for(&request);
    FILE *out = must(open_memstream(&rendered, &size));
    render_verdict(out, verdict);
    fclose(out);
    bool right =
        expected ? fails_for(verdict, expected, rendered) || could_fail_on_time(verdict, expected)
                 : verdict_is(verdict, "passed") && !json_array_size(outcome_findings(verdict));
    if (!right)
        author_complain(request.lesson, "%s should %s%s%s, but gets:\n%s", name,
                        wording_of(expected), expected ? expected : "",
                        request.without_simulator ? " on the GPU alone"
                        : request.seed            ? " with another seed"
                                                  : "",
                        rendered);
    json_decref(verdict);
    free(rendered);
    free(bytes);
    return !right;
}

/* A new string: the rest of the patch's line that opens so, or "". */
static char *line_after(const char *patch, const char *opening) {
    const char *line = strstr(patch, opening), *rest = line ? line + strlen(opening) : "";
    return must(strndup(rest, strcspn(rest, "\t\r\n")));
}

/* A new string: the file that a patch changes. Its --- line names starter.cu or solution.cu, or
 * with starter/NAME or solution/NAME another of their files. */
static char *patched_file(const Inspection *inspection, bool of_solution, const char *other) {
    if (!other) return formatted("%s", of_solution ? inspection->solution : inspection->starter);
    return of_solution && json_object_get(inspection->solved, other)
               ? lesson_solution_of(inspection->lesson, other)
               : lesson_page(inspection->lesson, other);
}

static int verify_fix(const Inspection *inspection, const char *path, bool wrong) {
    Lesson *lesson = inspection->lesson;
    char *patch = cli_read_text(path), *said = NULL;
    char *expected = line_after(patch, "\nExpect: "), *label = line_after(patch, "\n--- ");
    bool of_solution = starts_with(label, "solution");
    const char *other =
        strchr(label, '/') && !ends_with(label, "/starter.cu") && !course_find(label)
            ? basename(label)
            : NULL;
    char *base = patched_file(inspection, of_solution, other),
         *main = patched_file(inspection, of_solution, NULL);
    char *fixed = formatted("%s/fix.cu", inspection->scratch);
    char *before = author_plain_copy(base, inspection->scratch, "before.cu");
    char *change = author_plain_copy(path, inspection->scratch, "fix.patch");
    const char *argv[] = {"patch", "--force", "--fuzz=0", "--reject-file=-", "--output", fixed,
                          before,  change,    NULL};
    json_t *others = of_solution ? json_copy(inspection->solved) : json_object();
    int shortcomings = 0;
    if (process_capture((ProcessSpec){.argv = argv}, 60, &said) != 0) {
        shortcomings = author_complain(lesson, "%s does not apply:\n%s", basename(path), said);
    } else if (wrong && !*expected) {
        shortcomings = author_complain(lesson, "%s has no Expect: line", basename(path));
    } else {
        if (other) json_object_set_new(others, other, json_of_file(fixed, MOST_SOURCE_BYTES));
        VerdictRequest request = {lesson, .backend = inspection->backend, .others = others};
        shortcomings =
            expect(basename(path), other ? main : fixed, request, wrong ? expected : NULL);
    }
    json_decref(others);
    char *strings[] = {patch, said, expected, label, base, main, fixed, before, change};
    for (size_t i = 0; i < COUNT_OF(strings); i++) free(strings[i]);
    return shortcomings;
}

static int is_patch(const struct dirent *entry) {
    return ends_with(entry->d_name, ".patch");
}

static int verify_fixes(const Inspection *inspection, bool wrong) {
    char *folder = lesson_test(inspection->lesson, wrong ? "wrong" : "right");
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_patch, alphasort),
        least = wrong ? LEAST_WRONG_FIXES : LEAST_RIGHT_FIXES;
    int shortcomings =
        count < least && author_is_strict(inspection->lesson)
            ? author_complain(inspection->lesson, "%s needs at least %d patches", folder, least)
            : 0;
    for (int i = 0; i < count; i++) {
        char *path = formatted("%s/%s", folder, entries[i]->d_name);
        shortcomings += verify_fix(inspection, path, wrong);
        free(path);
        free(entries[i]);
    }
    free(entries);
    free(folder);
    return shortcomings;
}

static bool has_visible_step(const json_t *steps, const char *name) {
    const json_t *step = NULL;
    size_t i = 0;
    json_array_foreach(steps, i, step) {
        if (!strcmp(json_text_at(step, "name"), name)) return !json_object_get(step, "hidden");
    }
    return false;
}

static int verify_hints(const Lesson *lesson, const json_t *steps) {
    json_t *hints = hints_read(lesson), *each = NULL;
    int shortcomings = 0;
    size_t i = 0;
    json_array_foreach(hints, i, each) {
        const char *step = json_text_at(each, "step");
        if (*step && !has_visible_step(steps, step))
            shortcomings += author_complain(
                lesson, "hints.md has a hint for %s, which is no step of " SUITE_FILE, step);
    }
    if (author_is_strict(lesson) && !json_array_size(steps) && json_array_size(hints) != HINTS)
        shortcomings += author_complain(lesson, "hints.md has %zu hints, and should have %d",
                                        json_array_size(hints), HINTS);
    json_array_foreach(steps, i, each) {
        json_t *own = hints_for(hints, json_text_at(each, "name"));
        if (author_is_strict(lesson) && !json_object_get(each, "hidden") && !json_array_size(own))
            shortcomings += author_complain(lesson, "hints.md has no hint for the step %s",
                                            json_text_at(each, "name"));
        json_decref(own);
    }
    json_decref(hints);
    return shortcomings;
}

/* Takes over `path`. */
static int verify_presence(const Lesson *lesson, char *path) {
    int shortcomings = access(path, R_OK) == 0 ? 0 : author_complain(lesson, "%s is missing", path);
    free(path);
    return shortcomings;
}

static bool lists(Lesson *lesson, const char *list, const char *name) {
    const json_t *names = lesson_files(lesson, list);
    for (size_t i = 0; i < json_array_size(names); i++)
        if (!strcasecmp(json_string_value(json_array_get(names, i)), name)) return true;
    return false;
}

static bool gives_the_same(Lesson *a, Lesson *b, const char *name) {
    char *paths[] = {lesson_page(a, name), lesson_page(b, name)};
    json_t *texts[] = {json_of_file(paths[0], MOST_SOURCE_BYTES),
                       json_of_file(paths[1], MOST_SOURCE_BYTES)};
    bool same = lists(a, GIVEN_FILES, name) && lists(b, GIVEN_FILES, name) &&
                json_equal(texts[0], texts[1]);
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        free(paths[i]);
        json_decref(texts[i]);
    }
    return same;
}

/* All lessons' files lie side by side in a workspace. */
static int verify_other_files(Lesson *lesson, const char *list) {
    const json_t *names = lesson_files(lesson, list);
    size_t count = 0;
    Lesson *lessons = course_lessons(&count);
    int shortcomings = 0;
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        shortcomings += verify_presence(lesson, lesson_page(lesson, name));
        for (Lesson *each = lessons; each < lessons + count; each++)
            if (each != lesson &&
                (lists(each, STUDENT_FILES, name) || lists(each, GIVEN_FILES, name)) &&
                !gives_the_same(lesson, each, name))
                shortcomings += author_complain(
                    lesson, "%s has a file named %s too, and a workspace can hold only one",
                    each->id, name);
    }
    return shortcomings;
}

static int verify_files(Lesson *lesson) {
    int shortcomings = verify_presence(lesson, lesson_page(lesson, "starter.cu"));
    shortcomings += verify_presence(lesson, lesson_page(lesson, "README.md"));
    shortcomings += verify_presence(lesson, lesson_test(lesson, SUITE_FILE));
    shortcomings += verify_presence(lesson, lesson_solution(lesson));
    shortcomings += verify_other_files(lesson, STUDENT_FILES);
    shortcomings += verify_other_files(lesson, GIVEN_FILES);
    if (author_is_strict(lesson))
        shortcomings += verify_presence(lesson, lesson_page(lesson, "explanation.md"));
    if (lesson_kind(lesson) == LESSON_REPAIR && !*json_text_at(lesson_metadata(lesson), "fault"))
        shortcomings += author_complain(
            lesson, "lesson.json needs a \"fault\" to repair, or the \"kind\" speed or write");
    return shortcomings;
}

/* A new string: how the starter must fail. A slow program is right, and an empty one earns nothing.
 */
static char *fault_of(Lesson *lesson, const json_t *steps) {
    const char *declared = json_text_at(lesson_metadata(lesson), "fault");
    if (*declared) return formatted("%s", declared);
    if (lesson_kind(lesson) == LESSON_SPEED) return formatted("cost");
    const json_t *second = json_array_get(steps, 1);
    if (!second || json_object_get(second, "hidden")) return formatted("%s", "");
    return formatted("in %s", json_text_at(json_array_get(steps, 0), "name"));
}

/* Until the solution passes, the other verdicts would mostly repeat its own. */
static int verify_verdicts(const Inspection *inspection, const json_t *steps) {
    Lesson *lesson = inspection->lesson;
    Backend backend = inspection->backend;
    VerdictRequest request = {lesson, .backend = backend};
    VerdictRequest solved = {lesson, .backend = backend, .others = inspection->solved,
                             .is_solution = true};
    if (expect("solution.cu", inspection->solution, solved, NULL)) return 1;
    char *fault = fault_of(lesson, steps);
    int misjudged = expect("starter.cu", inspection->starter, request, fault);
    int shortcomings = misjudged + verify_fixes(inspection, true);
    shortcomings += verify_fixes(inspection, false);
    free(fault);
    if (backend != BACKEND_GPU) {
        request.seed = solved.seed = OTHER_SEED;
        if (!misjudged) shortcomings += expect("starter.cu", inspection->starter, request, "");
        shortcomings += expect("solution.cu", inspection->solution, solved, NULL);
    } else if (json_is_true(json_object_get(lesson_metadata(lesson), "gpu_alone_fails"))) {
        request.without_simulator = true;
        shortcomings += expect("starter.cu", inspection->starter, request, "");
    }
    return shortcomings;
}

int author_verify(Lesson *lesson, Backend backend, const char *scratch) {
    int shortcomings = verify_files(lesson);
    if (shortcomings) return shortcomings;
    char *problem = NULL;
    json_t *steps = verdict_steps(lesson, &problem);
    if (!steps) {
        shortcomings = author_complain(lesson, "%s", problem);
        free(problem);
        return shortcomings;
    }
    Inspection inspection = {lesson,
                             backend,
                             scratch,
                             lesson_page(lesson, "starter.cu"),
                             lesson_solution(lesson),
                             lesson_read_solution_files(lesson)};
    shortcomings += verify_hints(lesson, steps) + author_leftovers(lesson);
    shortcomings += author_quotes(lesson, false, backend, scratch);
    shortcomings += verify_verdicts(&inspection, steps);
    json_decref(steps);
    json_decref(inspection.solved);
    free(inspection.starter);
    free(inspection.solution);
    return shortcomings;
}
