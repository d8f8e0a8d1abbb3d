/* The whole screen, with keys read one by one. It is given back as it was on exit, on Ctrl-Z, and
 * on any signal that ends the process. */
#ifndef CLINIC_TERMINAL_H
#define CLINIC_TERMINAL_H

#include <stdbool.h>

enum { KEY_NONE = 256, KEY_UP, KEY_DOWN, KEY_PAGE_UP, KEY_PAGE_DOWN, KEY_CLOSED };

void terminal_open(void);

/* When stdin is ready to be read. */
int terminal_key(void);

/* Whether the window has changed size, or come back from the background, since this was last asked.
 */
bool terminal_needs_painting(void);

/* Of the window that stdout goes to, or else 80 by 24. */
int terminal_width(void);
int terminal_height(void);

/* The rows of the screen that a text takes up to a place in it. */
int terminal_rows_before(const char *text, const char *place);

/* Long lines are folded. The body is shown from line `*top`, which is kept within it. Returns the
 * body's height on the screen. */
int terminal_paint(const char *header, const char *body, const char *footer, int *top);

#endif
