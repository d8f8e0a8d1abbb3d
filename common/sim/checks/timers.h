/* A launch returns at once, so a host clock that is read before and after it, with no wait, times
 * the launch and not the kernel. The second reading draws a warning, unless the program then shows
 * that it knows:
 *
 *   - it only waits, and reads the clock again: it wanted the launch's own time too;
 *   - it works on its own arrays and reads the clock again: that work was what it timed. */
#ifndef CLINIC_TIMERS_H
#define CLINIC_TIMERS_H

/* Host code reads a clock with this function. */
void timers_note_reading(const char *call);

/* The program is given the time between two events. */
void timers_note_elapsed_time(void);

#endif
