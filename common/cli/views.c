#include "cli/views.h"

#include "basics/files.h"
#include "cli/hints.h"
#include "cli/markdown.h"
#include "cli/progress.h"
#include "cli/render.h"
#include "cli/terminal.h"
#include "cli/workspace.h"
#include "compile/program.h"
#include "runner/verdict.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { WIDEST = 100, BAR = 24 };

int view_width(void) {
    int width = terminal_width();
    return width < WIDEST ? width : WIDEST;
}

/* NULL if there is no such page. */
static char *read_page(const char *path) {
    size_t size = 0;
    const char *problem = NULL;
    char *bytes = file_read(path, MOST_SOURCE_BYTES, &size);
    char *text = bytes ? source_decode(bytes, size, &problem) : NULL;
    free(bytes);
    return text;
}

static void view_chapter_title(FILE *out, const Lesson *lesson) {
    char *path = lesson_chapter_page(lesson), *page = read_page(path);
    const char *title = page ? page + strspn(page, "# ") : "";
    if (page)
        render_styled(out, BOLD, "Chapter %.*s", (int)strcspn(title, "\n"), title);
    else
        render_styled(out, BOLD, "Chapter %d", lesson->number / LESSONS_PER_CHAPTER);
    free(page);
    free(path);
}

static void view_title(FILE *out, Lesson *lesson) {
    const char *topic = json_text_at(lesson_metadata(lesson), "topic");
    render_text(out, "%s", json_text_at(lesson_metadata(lesson), "title"));
    if (*topic) render_styled(out, DIM, " (%s)", topic);
    fputc('\n', out);
}

void view_banner(FILE *out, const Options *options, const Lesson *lesson) {
    size_t count = 0, passed = 0;
    Lesson *lessons = course_lessons(&count);
    const char *workspace = workspace_folder(options);
    json_t *progress = progress_read(workspace);
    for (size_t i = 0; i < count; i++)
        passed +=
            progress_standing(progress, workspace, &lessons[i], options->backend) >= PASSED_BEFORE;
    json_decref(progress);
    view_chapter_title(out, lesson);
    int filled = passed ? (int)((passed * BAR + count - 1) / count) -
                              (passed < count && passed * BAR > (BAR - 1) * count)
                        : 0;
    fputs("   [", out);
    render_styled(out, GREEN, "%.*s", filled, "########################");
    fprintf(out, "%.*s] %zu of %zu passed\n", BAR - filled, "------------------------", passed,
            count);
}

void view_task(FILE *out, Lesson *lesson) {
    markdown_fill(out, json_text_at(lesson_metadata(lesson), "task"), view_width());
}

void view_verdict(FILE *out, const json_t *verdict) {
    if (json_object_get(verdict, "notice")) {
        markdown_fill(out, json_text_at(verdict, "notice"), view_width());
        fputc('\n', out);
    }
    render_verdict(out, verdict);
}

/* Its links start from the folder of `path`. */
static void view_markdown(FILE *out, const char *text, const char *path) {
    char *folder = must(strndup(path, (size_t)(strrchr(path, '/') - path)));
    markdown_render(out, text, folder, view_width());
    free(folder);
}

/* Takes over `path`. A topic goes at the end of the page's heading. */
static bool view_file(FILE *out, char *path, const char *topic) {
    char *text = read_page(path);
    bool found = text != NULL;
    if (found && *topic && starts_with(text, "# ")) {
        int heading = (int)strcspn(text, "\n");
        char *plain = text;
        text = formatted("%.*s (%s)%s", heading, plain, topic, plain + heading);
        free(plain);
    }
    if (found) view_markdown(out, text, path);
    free(text);
    free(path);
    return found;
}

bool view_page(FILE *out, Lesson *lesson, const char *page) {
    const char *topic = json_text_at(lesson_metadata(lesson), "topic");
    return view_file(out, lesson_page(lesson, page), strcmp(page, "README.md") ? "" : topic);
}

void view_chapter(FILE *out, const Lesson *lesson) {
    view_file(out, lesson_chapter_page(lesson), "");
}

/* The first that has not passed, or else the last; NULL if there are none. */
static const json_t *current_step(const json_t *verdict) {
    const json_t *step = NULL;
    size_t i = 0;
    json_array_foreach(json_object_get(verdict, "steps"), i, step) {
        if (!verdict_is(step, "passed")) break;
    }
    return step;
}

void view_next_hint(FILE *out, const char *workspace, const Lesson *lesson, const json_t *verdict) {
    const json_t *step = current_step(verdict);
    json_t *all = hints_read(lesson), *hints = hints_for(all, json_text_at(step, "name"));
    const char *owner = json_text_at(json_array_get(hints, 0), "step");
    char *key = formatted("hints%s%s", *owner ? "-" : "", owner), *path = lesson_page(lesson, "");
    json_t *progress = progress_read(workspace);
    json_int_t given = json_integer_value(progress_of(progress, lesson, key));
    size_t total = json_array_size(hints), shown = 0;
    if (!total) fprintf(out, "There are no hints for this %s.\n", step ? "step" : "lesson");
    if (*owner) render_text(out, "For the step \"%s\":\n\n", json_text_at(step, "title"));
    for (; shown < total && ((json_int_t)shown <= given || !shown); shown++) {
        char *text = formatted("%s# Hint %zu of %zu: %s", shown ? "\n" : "", shown + 1, total,
                               json_text_at(json_array_get(hints, shown), "text"));
        view_markdown(out, text, path);
        free(text);
    }
    progress_set(workspace, lesson, key, json_integer((json_int_t)shown));
    json_decref(progress);
    json_decref(hints);
    json_decref(all);
    free(path);
    free(key);
}

/*   Chapter 1 First steps
 *   > 101 copy-back          passed   The answer that stayed behind (host and device)
 *
 * A narrow terminal has no room for the names. */
void view_list(FILE *out, const Options *options, const Lesson *current) {
    static const char *const states[][2] = {
        {"", ""}, {"started", YELLOW}, {"passed", GREEN}, {"passed", GREEN}};
    size_t count = 0;
    Lesson *lessons = course_lessons(&count);
    const char *workspace = workspace_folder(options);
    bool is_narrow = isatty(STDOUT_FILENO) && view_width() < WIDEST;
    json_t *progress = progress_read(workspace);
    for (Lesson *each = lessons; each < lessons + count; each++) {
        if (each == lessons ||
            each[-1].number / LESSONS_PER_CHAPTER != each->number / LESSONS_PER_CHAPTER) {
            fputs(each == lessons ? "" : "\n", out);
            view_chapter_title(out, each);
            fputc('\n', out);
        }
        const char *const *state =
            states[progress_standing(progress, workspace, each, options->backend)];
        char *name = formatted("%d %s", each->number, is_narrow ? "" : each->name);
        render_text(out, "%c %-*s ", each == current ? '>' : ' ', is_narrow ? 5 : 27, name);
        render_styled(out, state[1], "%-8s ", state[0]);
        view_title(out, each);
        free(name);
    }
    json_decref(progress);
}
