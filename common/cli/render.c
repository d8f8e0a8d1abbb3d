#include "cli/render.h"

#include "report/description.h"
#include "runner/verdict.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_FINDINGS_SHOWN = 10, MOST_OUTPUT_LINES = 12, STEP_COLUMNS = 36 };

static bool for_screen, is_brief;

void render_text(FILE *out, const char *format, ...) {
    FORMAT_INTO(text, format);
    for (const unsigned char *at = (unsigned char *)text; *at; at++) {
        bool c1 = at[0] == 0xC2 && at[1] >= 0x80 && at[1] < 0xA0;
        at += c1;
        fputc(c1 || *at == 0x7F || (*at < ' ' && *at != '\n' && *at != '\t') ? '?' : *at, out);
    }
    free(text);
}

void render_for_screen(void) {
    for_screen = true;
}

void render_briefly(bool wanted) {
    is_brief = wanted;
}

bool render_has_colour(FILE *out) {
    const char *plain = getenv("NO_COLOR"), *terminal = getenv("TERM");
    return !(plain && *plain) && !(terminal && !strcmp(terminal, "dumb")) &&
           (for_screen || isatty(fileno(out)));
}

void render_styled(FILE *out, const char *style, const char *format, ...) {
    FORMAT_INTO(text, format);
    bool on = *style && render_has_colour(out);
    if (on) fprintf(out, "\033[%sm", style);
    render_text(out, "%s", text);
    if (on) fputs("\033[0m", out);
    free(text);
}

static void write_piece(FILE *out, TextRole role, const char *text) {
    static const char *const styles[ROLE_COUNT] = {[ROLE_ERROR] = RED,
                                                   [ROLE_WARNING] = YELLOW,
                                                   [ROLE_NOTE] = CYAN,
                                                   [ROLE_MESSAGE] = BOLD,
                                                   [ROLE_MARK + MARK_RIGHT] = GREEN,
                                                   [ROLE_MARK + MARK_UNWRITTEN] = YELLOW,
                                                   [ROLE_MARK + MARK_WRONG] = RED,
                                                   [ROLE_MARK + MARK_OUTSIDE] = MAGENTA};
    render_styled(out, styles[role] ? styles[role] : "", "%s", text);
}

void render_findings(FILE *out, const json_t *findings) {
    describe_findings((Writer){out, write_piece, is_brief}, findings, MOST_FINDINGS_SHOWN);
}

void render_fallback(FILE *out, const json_t *outcome) {
    if (json_object_get(outcome, "fallback"))
        render_text(out, "clinic: using the simulator alone, as the GPU cannot be used: %s\n",
                    json_text_at(outcome, "fallback"));
}

static void render_output(FILE *out, const char *source, const char *output) {
    if (*output) fprintf(out, "\nThe %s printed:\n", source);
    for (int line = 0; *output && line < MOST_OUTPUT_LINES; line++) {
        int length = (int)strcspn(output, "\n");
        render_text(out, "  %.*s\n", length < 300 ? length : 300, output);
        output += length + (output[length] != 0);
    }
    if (*output) fputs("  ...\n", out);
}

static const char *title_of_step(const json_t *verdict, const char *name) {
    const json_t *step = NULL;
    size_t i = 0;
    json_array_foreach(json_object_get(verdict, "steps"), i, step) {
        if (!strcmp(json_text_at(step, "name"), name)) return json_text_at(step, "title");
    }
    return "";
}

static bool fits_a_column(const json_t *step) {
    return step && strlen(json_text_at(step, "title")) <= STEP_COLUMNS;
}

/*   ✓ Right on tidy sizes
 *   ✗ Right on all sizes
 *   · Coalesced */
static void render_steps(FILE *out, const json_t *steps) {
    const json_t *step = NULL;
    size_t i = 0;
    bool shares_line = false;
    json_array_foreach(steps, i, step) {
        bool passed = verdict_is(step, "passed"), failed = verdict_is(step, "failed");
        render_styled(out,
                      passed   ? GREEN
                      : failed ? RED
                               : DIM,
                      "  %s ",
                      passed   ? "✓"
                      : failed ? "✗"
                               : "·");
        render_styled(out, passed || failed ? "" : DIM, "%s%s", json_text_at(step, "title"),
                      json_object_get(step, "hidden") ? " (hidden)" : "");
        if (json_object_get(step, "ratio"))
            fprintf(out, " (%.2f times the solution's time)",
                    json_number_value(json_object_get(step, "ratio")));
        else if (json_object_get(step, "timed") && verdict_is(step, "unjudged"))
            render_styled(out, DIM, " (needs a GPU)");
        shares_line = is_brief && !shares_line && fits_a_column(step) &&
                      fits_a_column(json_array_get(steps, i + 1));
        if (shares_line)
            fprintf(out, "%*s",
                    STEP_COLUMNS - (int)strnlen(json_text_at(step, "title"), STEP_COLUMNS), "");
        else
            fputc('\n', out);
    }
    if (json_array_size(steps) && !is_brief) fputc('\n', out);
}

/* 403 pad-matrix · work/403-pad-matrix.cu · simulator
 *
 *   FAIL  12 x 12 matrix */
void render_verdict(FILE *out, const json_t *verdict) {
    const char *id = json_text_at(verdict, "id"), *name = lesson_name_in(id);
    bool real = !strcmp(json_text_at(verdict, "backend"), "gpu");
    render_fallback(out, verdict);
    render_text(out, "%.*s %s · %s · %s\n%s", (int)strcspn(id, "-"), id, name ? name : "",
                json_text_at(verdict, "file"), real ? "GPU and simulator" : "simulator",
                is_brief ? "" : "\n");
    if (!finding_is(outcome_first_error(verdict), "compile"))
        render_steps(out, json_object_get(verdict, "steps"));
    fputs("  ", out);
    if (verdict_is(verdict, "passed"))
        render_styled(out, GREEN, "PASS");
    else if (verdict_is(verdict, "failed"))
        render_styled(out, RED, "FAIL");
    else
        render_styled(out, YELLOW, "UNJUDGED");
    const char *remark = json_text_at(verdict, verdict_is(verdict, "unjudged") ? "reason" : "test");
    const char *step = title_of_step(verdict, json_text_at(verdict, "step"));
    render_text(out, "%s%s%s%s\n", *step || *remark ? "  " : "", step, *step && *remark ? ": " : "",
                remark);
    render_findings(out, outcome_findings(verdict));
    if (json_object_get(verdict, "advice"))
        render_text(out, "\n%s\n", json_text_at(verdict, "advice"));
    render_output(out, "program", json_text_at(verdict, "output"));
    render_output(out, "suite", json_text_at(verdict, "suite_output"));
}
