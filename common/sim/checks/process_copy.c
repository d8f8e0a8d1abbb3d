#include "sim/checks/process_copy.h"

#include "checker/finding.h"

#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

static ReportReceiver *tell_runner;

pid_t process_copy(ReportReceiver *receiver) {
    pid_t child = fork();
    if (child) return child;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    close(STDOUT_FILENO);
    tell_runner = report_redirect(receiver);
    return 0;
}

void process_copy_report_progress(json_t *event) {
    if (tell_runner && report_is_progress(event)) tell_runner(event);
}

void process_copy_failed(void) {
    findings_trouble("cannot start a process to run a kernel again");
}

void *process_copy_share(size_t size) {
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    return memory == MAP_FAILED ? NULL : memory;
}
