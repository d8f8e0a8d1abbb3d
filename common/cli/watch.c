/* clinic with no command: one lesson on the screen, checked again whenever its file is saved.
 *
 * The folder is watched, not the file, as many editors save by renaming. An event only prompts a
 * look at the files, and so does a timer, for file systems that send no events. */
#include "basics/files.h"
#include "cli/job.h"
#include "cli/progress.h"
#include "cli/recheck.h"
#include "cli/render.h"
#include "cli/terminal.h"
#include "cli/views.h"
#include "cli/workspace.h"
#include "compile/program.h"
#include "runner/verdict.h"

#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LOOK_MILLISECONDS = 300, ROOMY_ROWS = 36 };

#define KEYS "h hint  s see  t text  c chapter  o output  v verdict  l list  n/p move  q quit"
#define LIST_KEYS "arrows choose a lesson  enter opens it  v verdict  q quit"

static struct {
    const Options *options;
    const char *workspace;
    Lesson *lesson;
    char *path;
    uint64_t save; /* the digest of the one that is being, or was last, checked */
    Job check, run;
    const char *run_title;
    json_t *verdict;
    char *complaint; /* why there is no verdict, or NULL */
    char *body;      /* what is shown in place of the verdict, or NULL */
    char *news;      /* a line for the header, until a key is pressed; or NULL */
    Lesson *chosen;  /* in the list; NULL while that is not shown */
    int top, height;
} watch;

typedef struct {
    char *text;
    size_t size;
    FILE *out;
} Page;

static FILE *open_page(Page *page) {
    return page->out = must(open_memstream(&page->text, &page->size));
}

static char *close_page(Page *page) {
    fclose(page->out);
    return page->text;
}

/* Takes over `body`. */
static void show(char *body) {
    job_cancel(&watch.run);
    free(watch.body);
    watch.body = body;
    watch.chosen = NULL;
    watch.top = 0;
}

static void view_outcome(FILE *out) {
    view_verdict(out, watch.verdict);
    if (json_object_get(watch.verdict, "call"))
        fputs("\nPress s to see that test drawn in your browser.\n", out);
    if (!verdict_is(watch.verdict, "passed")) return;
    bool more = progress_next(watch.workspace, watch.lesson, watch.options->backend);
    fputc('\n', out);
    if (view_page(out, watch.lesson, "explanation.md")) fputc('\n', out);
    render_styled(out, BOLD, "%s",
                  more ? "Press n for the next lesson."
                       : "That was the last one: you have finished the course.");
    fputc('\n', out);
}

static void paint(void) {
    Page header, body;
    view_banner(open_page(&header), watch.options, watch.lesson);
    if (watch.news) render_styled(header.out, YELLOW, "%s", watch.news);
    view_task(header.out, watch.lesson);
    render_text(header.out, "Edit %s", watch.path);
    const json_t *others = lesson_files(watch.lesson, STUDENT_FILES);
    for (size_t i = 0; i < json_array_size(others); i++)
        render_text(header.out, ", %s", json_string_value(json_array_get(others, i)));
    render_styled(header.out, YELLOW, "%s", watch.check.process ? "   checking..." : "");
    fputs("\n\n", header.out);
    open_page(&body);
    render_briefly(terminal_height() < ROOMY_ROWS);
    if (watch.verdict && !watch.body) view_outcome(body.out);
    if (watch.complaint) render_text(body.out, "%s", watch.complaint);
    close_page(&body);
    watch.height = terminal_paint(close_page(&header), watch.body ? watch.body : body.text,
                                  watch.chosen ? LIST_KEYS : KEYS, &watch.top);
    free(header.text);
    free(body.text);
}

/* Takes over `complaint`, which may be NULL. */
static void drop_verdict(char *complaint) {
    job_cancel(&watch.check);
    json_decref(watch.verdict);
    watch.verdict = NULL;
    free(watch.complaint);
    watch.complaint = complaint;
}

/* The time counts as well as the contents: a check may have read the file in the middle of a save
 * that changed nothing, or have met a full disk. 0 if there is no such file. */
static uint64_t digest_of_save(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) return 0;
    size_t size = 0;
    char *bytes = file_read(path, MOST_SOURCE_BYTES, &size);
    uint64_t parts[] = {digest_of(path, strlen(path)), bytes ? digest_of(bytes, size) : 0,
                        digest_of(&status.st_mtim, sizeof status.st_mtim)};
    free(bytes);
    return digest_of(parts, sizeof parts);
}

/* True if there is something new to show. A file that is missing is most likely in the middle of a
 * save, unless the folder `is_quiet`. */
static bool look_at_files(bool is_quiet) {
    const json_t *others = lesson_files(watch.lesson, STUDENT_FILES);
    free(watch.path);
    watch.path = lesson_file_in(watch.lesson, watch.workspace);
    uint64_t save = digest_of_save(watch.path);
    const char *missing = save ? NULL : basename(watch.path);
    for (size_t i = 0; i < json_array_size(others); i++) {
        const char *name = json_string_value(json_array_get(others, i));
        char *path = path_beside(watch.path, name);
        uint64_t part = digest_of_save(path);
        if (!part) missing = name;
        save += part;
        free(path);
    }
    if (save == watch.save || (missing && !is_quiet)) return false;
    watch.save = save;
    drop_verdict(missing ? formatted("%s is missing. Save it again under that name, or take the "
                                     "starter with: clinic reset %d\n",
                                     missing, watch.lesson->number)
                         : NULL);
    if (!missing) watch.check = job_check(watch.options, watch.lesson->id);
    show(NULL);
    return true;
}

static void go_to(Lesson *lesson) {
    free(workspace_file(watch.workspace, lesson));
    watch.lesson = lesson;
    watch.save = UINT64_MAX;
    progress_set(watch.workspace, NULL, "current", json_string(lesson->name));
    look_at_files(true);
}

static void finish_check(void) {
    watch.verdict = job_verdict(&watch.check);
    if (!watch.verdict) watch.complaint = formatted("%s", job_complaint(&watch.check));
    job_cancel(&watch.check);
}

static void finish_run(void) {
    Page page;
    render_text(open_page(&page), "%s%s", watch.run_title, watch.run.text);
    show(close_page(&page));
}

static void show_page(int key) {
    while (key == 'h' && watch.check.process) /* the hint depends on the verdict */
        if (job_advance(&watch.check)) finish_check();
    Page page;
    FILE *out = open_page(&page);
    if (key == 'h') view_next_hint(out, watch.workspace, watch.lesson, watch.verdict);
    if (key == 't') view_page(out, watch.lesson, "README.md");
    if (key == 'c') view_chapter(out, watch.lesson);
    if (key == 'o') fputs("Running main...\n", out);
    if (key == 's') fputs("Drawing what your program did...\n", out);
    show(close_page(&page));
    if (key == 'o') watch.run = job_run(watch.options, watch.lesson->id);
    if (key == 's') watch.run = job_view(watch.options, watch.lesson->id);
    watch.run_title = key == 'o' ? "What main prints:\n\n" : "";
    if (key == 'h') watch.top = 1 << 20; /* the newest is last */
}

/* The list, with the chosen lesson in the middle of the screen. */
static void show_list(ptrdiff_t chosen) {
    size_t count = 0;
    Lesson *lessons = course_lessons(&count);
    if (chosen >= (ptrdiff_t)count) chosen = (ptrdiff_t)count - 1;
    if (chosen < 0) chosen = 0;
    Page page;
    view_list(open_page(&page), watch.options, &lessons[chosen]);
    show(close_page(&page));
    watch.chosen = &lessons[chosen];
    watch.top = terminal_rows_before(page.text, strstr(page.text, "\n> ")) - watch.height / 2;
}

/* How far the key scrolls, in rows. */
static int movement_of(int key) {
    if (key == 'k' || key == KEY_UP) return -1;
    if (key == 'j' || key == KEY_DOWN || key == '\n') return 1;
    if (key == 'b' || key == KEY_PAGE_UP) return 1 - watch.height;
    return key == ' ' || key == KEY_PAGE_DOWN ? watch.height - 1 : 0;
}

/* False to quit. */
static bool obey(int key) {
    size_t count = 0;
    Lesson *lessons = course_lessons(&count),
           *after = &lessons[(size_t)(watch.lesson - lessons + 1) % count];
    Lesson *next =
        key == 'n' ? progress_next(watch.workspace, after, watch.options->backend) : NULL;
    free(watch.news);
    watch.news = NULL;
    if (watch.chosen && key == '\n')
        go_to(watch.chosen);
    else if (watch.chosen && movement_of(key))
        show_list(watch.chosen - lessons + movement_of(key));
    else
        watch.top += movement_of(key);
    switch (key) {
    case 'h':
    case 't':
    case 'c':
    case 's':
    case 'o': show_page(key); break;
    case 'l': show_list(watch.lesson - lessons); break;
    case 'v':
    case '\033': show(NULL); break;
    case 'n': go_to(next && next != watch.lesson ? next : after); break;
    case 'p': go_to(watch.lesson - (watch.lesson > lessons)); break;
    default: return key != 'q' && key != KEY_CLOSED;
    }
    return true;
}

static void keep_watch(void) {
    int events = inotify_init1(IN_CLOEXEC | IN_NONBLOCK);
    inotify_add_watch(events, watch.workspace, IN_CLOSE_WRITE | IN_MOVED_TO);
    for (bool changed = true;;) {
        if (terminal_needs_painting() || changed) paint();
        struct pollfd sources[] = {{STDIN_FILENO, POLLIN, 0},
                                   {events, POLLIN, 0},
                                   {watch.check.process ? watch.check.answer : -1, POLLIN, 0},
                                   {watch.run.process ? watch.run.answer : -1, POLLIN, 0}};
        bool is_quiet = poll(sources, COUNT_OF(sources), LOOK_MILLISECONDS) == 0;
        char ignored[4096];
        while (sources[1].revents && read(events, ignored, sizeof ignored) > 0) continue;
        changed = true;
        if (look_at_files(is_quiet)) continue;
        if (sources[0].revents) {
            if (!obey(terminal_key())) return;
        } else if (sources[2].revents && job_advance(&watch.check)) {
            finish_check();
        } else if (sources[3].revents && job_advance(&watch.run)) {
            finish_run();
        } else {
            changed = false;
        }
    }
}

static void show_once(json_t *verdict, void *unused) {
    (void)unused;
    view_banner(stdout, watch.options, watch.lesson);
    if (watch.news) render_text(stdout, "%s", watch.news);
    view_task(stdout, watch.lesson);
    putchar('\n');
    view_verdict(stdout, verdict);
    json_decref(verdict);
}

int command_watch(const Options *options) {
    watch.options = options;
    watch.workspace = workspace_folder(options);
    workspace_prepare(watch.workspace);
    watch.news = recheck_passes(options);
    watch.lesson = cli_workspace_lesson(options);
    if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO)) {
        jobs_check_all(options, &watch.lesson->id, 1, show_once, NULL);
        return EXIT_CLEAN;
    }
    render_for_screen();
    go_to(watch.lesson);
    terminal_open();
    keep_watch();
    job_cancel(&watch.check);
    job_cancel(&watch.run);
    return EXIT_CLEAN;
}
