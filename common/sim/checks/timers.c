#include "sim/checks/timers.h"

#include "checker/report.h"
#include "sim/machine/access.h"
#include "sim/machine/events.h"

enum {
    FULL_LOCATIONS = 10000
}; /* finding a location is slow, and a loop may do little but read a clock */

static struct {
    Location location;
    bool exists;
} reading; /* the latest */

static Launch launch; /* the latest; its name is NULL before the first */
static bool launched_since_reading;
static unsigned long reading_count;
static bool has_timed_events;

static struct {
    Finding *warning; /* NULL while there is none */
    bool host_worked;
} doubt;

static void resolve(bool is_slip) {
    if (doubt.warning) (is_slip ? finding_emit : finding_discard)(doubt.warning);
    doubt.warning = NULL;
    doubt.host_worked = false;
}

static Finding *new_warning(const char *call) {
    Finding *finding =
        finding_new("stream-order", location_here(),
                    "%s reads the clock while kernel %s may still be running", call, launch.name);
    finding_detail(finding, "A launch returns at once, and nothing has waited for this one. The "
                            "time since the clock was last read leaves out the kernel's work.");
    finding_note(finding, reading.location, "the clock was last read here");
    finding_note(finding, launch.location, "%s was launched here", launch.name);
    return finding_as_warning(finding);
}

void timers_note_reading(const char *call) {
    bool running = launch.name && !order_precedes(launch.moment, order_host_code_clock());
    if (!running || doubt.host_worked) resolve(false);
    if (running && launched_since_reading && reading.exists) doubt.warning = new_warning(call);
    reading.exists = true;
    reading.location = reading_count < FULL_LOCATIONS ? location_here() : (Location){0};
    launched_since_reading = false;
    reading_count++;
}

void timers_note_elapsed_time(void) {
    has_timed_events = true;
}

static void on_launch_begin(const Grid *grid) {
    resolve(true);
    launch = grid->launch;
    launched_since_reading = true;
}

static void on_work_queued(const struct Work *work) {
    (void)work;
    resolve(true);
}

static void on_host_access(HostAccess *access) {
    if (doubt.warning && access->allocation) doubt.host_worked = true;
}

static void on_program_done(bool ended) {
    resolve(true);
    if (ended && (reading_count > 1 || has_timed_events)) report_send("timed", NULL);
    reading.exists = false;
}

const Observer timer_check = {.launch_begin = on_launch_begin,
                              .work_queued = on_work_queued,
                              .host_access = on_host_access,
                              .program_done = on_program_done};
