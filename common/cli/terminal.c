#include "cli/terminal.h"

#include "basics/basics.h"

#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>
#include <wchar.h>

#define ENTER "\033[?1049h\033[?25l"
#define LEAVE "\033[0m\033[?25h\033[?1049l"

enum { TAB = 8, FOLD_INDENT = 4 };

static struct termios usual, raw;
static pid_t owner;
static volatile sig_atomic_t disturbed;

static void set_mode(const struct termios *mode, const char *sequence) {
    if (getpid() == owner && tcsetattr(STDIN_FILENO, TCSANOW, mode) == 0 &&
        write(STDOUT_FILENO, sequence, strlen(sequence)) < 0)
        disturbed = true;
}

static void restore(void) {
    set_mode(&usual, LEAVE);
}

/* Lets the signal have its usual effect. If that is to stop, this goes on when the process does. */
static void on_signal(int number) {
    disturbed = true;
    if (number == SIGWINCH) return;
    struct sigaction own;
    restore();
    sigaction(number, &(struct sigaction){.sa_handler = SIG_DFL}, &own);
    raise(number);
    sigaction(number, &own, NULL);
    set_mode(&raw, ENTER);
}

void terminal_open(void) {
    setlocale(LC_CTYPE, "C.UTF-8");
    owner = getpid();
    tcgetattr(STDIN_FILENO, &usual);
    raw = usual;
    raw.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
    raw.c_cc[VMIN] = 1;
    const int numbers[] = {SIGWINCH, SIGTSTP, SIGINT, SIGTERM, SIGHUP, SIGQUIT,
                           SIGSEGV,  SIGBUS,  SIGFPE, SIGILL,  SIGABRT};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        sigaction(numbers[i], &(struct sigaction){.sa_handler = on_signal, .sa_flags = SA_NODEFER},
                  NULL);
    /* A last message must come after restore(), or it would vanish with the screen. */
    setvbuf(stderr, NULL, _IOFBF, BUFSIZ);
    atexit(restore);
    set_mode(&raw, ENTER);
}

bool terminal_needs_painting(void) {
    bool needed = disturbed;
    disturbed = false;
    return needed;
}

int terminal_key(void) {
    char key = 0, sequence[8] = "";
    int waiting = 0;
    if (read(STDIN_FILENO, &key, 1) != 1) return KEY_CLOSED;
    if (key != '\033') return (unsigned char)key;
    for (size_t i = 0;
         i + 1 < sizeof sequence && !ioctl(STDIN_FILENO, FIONREAD, &waiting) && waiting; i++)
        if (read(STDIN_FILENO, sequence + i, 1) != 1 || (i && sequence[i] >= '@')) break;
    const char *found = sequence[1] ? strchr("AB56", sequence[1]) : NULL;
    return !*sequence      ? key
           : !found        ? KEY_NONE
           : *found == 'A' ? KEY_UP
           : *found == 'B' ? KEY_DOWN
           : *found == '5' ? KEY_PAGE_UP
                           : KEY_PAGE_DOWN;
}

/* Where a line must be folded: at a space if there is one in its second half. */
static const char *end_of_row(const char *at, int column, int width) {
    const char *space = NULL;
    for (int length = 0; *at && *at != '\n'; at += length) {
        wchar_t character = 0;
        length = *at == '\033' ? (int)strcspn(at, "m") + 1 : mbtowc(&character, at, MB_CUR_MAX);
        if (length < 0) {
            length = 1;
            character = '?';
        }
        if (*at == ' ' && column > width / 2) space = at;
        column += *at == '\033' ? 0 : *at == '\t' ? TAB - column % TAB : abs(wcwidth(character));
        if (column > width) return space ? space : at;
    }
    return at;
}

/* Prints `count` of the text's rows from `first` on, if there is an `out`. Returns how many it has.
 */
static int put_rows(FILE *out, const char *text, int width, int first, int count) {
    int row = 0;
    for (int indent = 0; *text; row++) {
        const char *end = end_of_row(text, indent, width);
        if (out && row >= first && row < first + count)
            fprintf(out, "\033[2K%*s%.*s\n", indent, "", (int)(end - text), text);
        indent = *end == '\n' ? 0 : FOLD_INDENT;
        text = end + (*end == '\n' || *end == ' ');
    }
    return row;
}

static struct winsize window_size(void) {
    struct winsize size = {0};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
    if (size.ws_col <= FOLD_INDENT + TAB) size.ws_col = 80;
    if (!size.ws_row) size.ws_row = 24;
    return size;
}

int terminal_width(void) {
    return window_size().ws_col;
}

int terminal_height(void) {
    return window_size().ws_row;
}

int terminal_rows_before(const char *text, const char *place) {
    int width = terminal_width();
    return put_rows(NULL, text, width, 0, 0) - put_rows(NULL, place, width, 0, 0);
}

/* As much of the text as fits. */
static void put_on_row(FILE *out, int row, const char *text, int width) {
    fprintf(out, "\033[%d;1H%.*s", row, (int)(end_of_row(text, 0, width - 1) - text), text);
}

int terminal_paint(const char *header, const char *body, const char *footer, int *top) {
    int width = terminal_width(), rows = terminal_height();
    char *screen = NULL;
    size_t length = 0;
    FILE *out = must(open_memstream(&screen, &length));
    fputs("\033[H", out);
    int height = rows - put_rows(out, header, width, 0, rows / 2) - 2,
        total = put_rows(NULL, body, width, 0, 0);
    height = height > 1 ? height : 1;
    *top = *top < total - height ? *top : total - height;
    *top = *top > 0 ? *top : 0;
    put_rows(out, body, width, *top, height);
    int below = total - *top - height;
    char *more =
        formatted("-- %d more line%s: space or arrow keys --", below, plural((size_t)below));
    fputs("\033[0m\033[J", out);
    if (below > 0) put_on_row(out, rows - 1, more, width);
    put_on_row(out, rows, footer, width);
    free(more);
    fclose(out);
    fwrite(screen, 1, length, stdout);
    fflush(stdout);
    free(screen);
    return height;
}
