/* A worker's warden: a process beside it, outside its filter, that rations processes, threads,
 * files and memory. Resource limits cannot: they count processes by user, so one student's would
 * use up another's, and they bound each file but not how many there are.
 *
 * Calls that the filter does not list wait for its answer, which rests on their registers alone,
 * never on memory that the worker could change meanwhile. When the worker ends, or takes more than
 * its share, the warden ends the process group, which no descendant can leave. */
#include "basics/files.h"
#include "basics/process.h"
#include "basics/system_calls.h"
#include "runner/sandbox/sandbox.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <seccomp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MOST_CHILDREN = 2, /* for sim/checks/uninitialized/probe.c */
    MOST_THREADS = 64,
    MOST_FILES = 32,
    MOST_FILE_BYTES = 1 << 26,
    MOST_MEMORY_FILES = 16,
    MOST_REMARKS = 60,
    TICK_MILLISECONDS = 25
};
#define DRIVER_BYTES ((size_t)4 << 30)
#define LET_CALL_CONTINUE 1U /* SECCOMP_USER_NOTIF_FLAG_CONTINUE, which old headers lack */

static const Sandbox *sandbox;
static pid_t worker;

/* It goes where the worker's own output does. */
PRINTF_LIKE(1) static void remark(const char *format, ...) {
    static char *made[MOST_REMARKS];
    static size_t count;
    FORMAT_INTO(text, format);
    bool fresh = count < MOST_REMARKS;
    for (size_t i = 0; i < count; i++) fresh &= strcmp(made[i], text) != 0;
    /* A full pipe must not keep the warden from its watch. */
    if (fresh && poll(&(struct pollfd){STDERR_FILENO, POLLOUT, 0}, 1, 0) > 0)
        dprintf(STDERR_FILENO, "sandbox: %s\n", made[count++] = text);
    else
        free(text);
}

_Noreturn static void end_all(void) {
    kill(-worker, SIGKILL);
    _exit(0);
}

static char *about(pid_t process, const char *entry) {
    char *path = formatted("/proc/%d/task/%d/%s", (int)process, (int)process, entry);
    char *text = file_read(path, 1 << 16, NULL);
    free(path);
    return text;
}

/* The sum of the named numbers in a thread's status. */
static size_t status_of(pid_t thread, const char *name, const char *other) {
    char *text = about(thread, "status");
    const char *names[] = {name, other};
    size_t sum = 0;
    for (size_t i = 0; text && i < COUNT_OF(names) && names[i]; i++) {
        const char *at = strstr(text, names[i]);
        sum += at ? strtoul(at + strlen(names[i]), NULL, 10) : 0;
    }
    free(text);
    return sum;
}

/* The worker, and then its children. Returns how many that is. */
static size_t list_family(pid_t family[1 + MOST_CHILDREN]) {
    char *text = about(worker, "children"), *at = text;
    size_t count = 1;
    family[0] = worker;
    while (at && count <= MOST_CHILDREN && (family[count] = (pid_t)strtol(at, &at, 10)) > 0)
        count++;
    free(text);
    return count;
}

/* The worker can neither remove a file nor make a folder, so this sees all that it has written. */
static size_t count_files(size_t *bytes) {
    DIR *folder = opendir(sandbox->writable);
    size_t count = 0;
    struct stat file;
    for (const struct dirent *each; folder && (each = readdir(folder));)
        if (fstatat(dirfd(folder), each->d_name, &file, 0) == 0 && S_ISREG(file.st_mode)) {
            count++;
            *bytes += (size_t)file.st_blocks * 512;
        }
    if (folder) closedir(folder);
    return count;
}

/* The judge holds the worker itself to its memory, and explains that better, so it gets there
 * first. A worker whose first thread has gone shows no memory at all. */
static void inspect(void) {
    size_t bytes = 0, most = sandbox->memory + sandbox->memory / 2 +
                             (sandbox->role == ROLE_GPU_WORKER ? DRIVER_BYTES : 0);
    pid_t family[1 + MOST_CHILDREN];
    for (size_t i = list_family(family); i-- > 0;) {
        size_t used = status_of(family[i], "\nVmRSS:", "\nVmPTE:") << 10;
        if (used > most) remark("the program uses more than %zu MB", sandbox->memory >> 20);
        if (used > most || (i == 0 && used == 0)) end_all();
    }
    count_files(&bytes);
    if (bytes <= MOST_FILE_BYTES) return;
    remark("the program has written more than %d MB of files", MOST_FILE_BYTES >> 20);
    end_all();
}

/* Each of these returns 0 to let the call go ahead, or else its errno. */
static int answer_clone(pid_t caller, uint64_t flags) {
    pid_t family[1 + MOST_CHILDREN];
    bool allowed = flags & CLONE_THREAD ? status_of(caller, "\nTgid:", NULL) == (size_t)worker &&
                                              status_of(worker, "\nThreads:", NULL) < MOST_THREADS
                                        : caller == worker && list_family(family) <= MOST_CHILDREN;
    if (allowed && !(flags & ~(uint64_t)USUAL_CLONE_FLAGS)) return 0;
    remark("refused one more %s", flags & CLONE_THREAD ? "thread" : "process");
    return EAGAIN;
}

/* Landlock refuses in silence. This only tells what it is about to do. */
static void explain_open(pid_t caller, uint64_t address, bool writing) {
    char name[PATH_MAX] = "", *memory = formatted("/proc/%d/mem", (int)caller);
    int descriptor = open(memory, O_RDONLY | O_CLOEXEC);
    bool known = pread(descriptor, name, sizeof name - 1, (off_t)address) > 0 && *name == '/';
    char *path = starts_with(name, "/proc/self/")
                     ? formatted("/proc/%d/%s", (int)worker, name + strlen("/proc/self/"))
                     : formatted("%s", name);
    char *real = known ? realpath(path, NULL) : NULL;
    if (real ? !paths_allow(real, writing) : known && writing)
        remark("refused to open %s for %s", name, writing ? "writing" : "reading");
    close(descriptor);
    free(memory);
    free(path);
    free(real);
}

static int answer_open(pid_t caller, uint64_t address, uint64_t flags) {
    bool writing = (flags & O_ACCMODE) == O_WRONLY || (flags & O_ACCMODE) == O_RDWR;
    size_t bytes = 0;
    if (sandbox->explains) explain_open(caller, address, writing);
    if ((flags & O_TRUNC && !writing) || flags & O_TMPFILE & ~(uint64_t)O_DIRECTORY) return EACCES;
    if (!(flags & O_CREAT) || count_files(&bytes) < MOST_FILES) return 0;
    remark("refused more than %d files", MOST_FILES);
    return EDQUOT;
}

static int answer(const struct seccomp_notif *request) {
    static bool started;
    static int memory_files;
    const __u64 *arguments = request->data.args;
    pid_t caller = (pid_t)request->pid;
    int call = request->data.nr;
    if (call == SYS_clone) return answer_clone(caller, arguments[0]);
    if (call == SCMP_SYS(open)) return answer_open(caller, arguments[0], arguments[1]);
    if (call == SYS_openat) return answer_open(caller, arguments[1], arguments[2]);
    if (call == SYS_execve && !started) { /* the worker itself */
        started = true;
        return 0;
    }
    if (call == SYS_memfd_create && sandbox->role == ROLE_GPU_WORKER &&
        memory_files < MOST_MEMORY_FILES) {
        memory_files++;
        return 0;
    }
    char *name = seccomp_syscall_resolve_num_arch(SCMP_ARCH_NATIVE, call);
    if (sandbox->explains)
        remark("refused %s(%#llx, %#llx)", name ? name : "?", arguments[0], arguments[1]);
    else if (sandbox->role == ROLE_SIM_WORKER) /* a driver tries things that it can do without */
        remark("refused the system call %s", name ? name : "?");
    free(name);
    return name ? EPERM : ENOSYS;
}

_Noreturn static void watch(int life, int news) {
    struct pollfd sources[] = {{life, POLLIN, 0}, {news, POLLIN, 0}};
    struct seccomp_notif *request = NULL;
    struct seccomp_notif_resp *response = NULL;
    poll(sources, COUNT_OF(sources), -1);
    if (sources[0].revents || read(news, &sources[1].fd, sizeof(int)) != sizeof(int) ||
        seccomp_api_get() < 5 || seccomp_notify_alloc(&request, &response) != 0)
        end_all();
    for (double inspected = seconds_now(); !sources[0].revents;) {
        poll(sources, COUNT_OF(sources), TICK_MILLISECONDS);
        memset(request, 0, sizeof *request);
        if (sources[1].revents & POLLIN && seccomp_notify_receive(sources[1].fd, request) == 0) {
            int error = answer(request);
            *response =
                (struct seccomp_notif_resp){request->id, 0, -error, error ? 0 : LET_CALL_CONTINUE};
            seccomp_notify_respond(sources[1].fd, response);
        }
        if (seconds_now() < inspected + TICK_MILLISECONDS / 1e3) continue;
        inspect();
        inspected = seconds_now();
    }
    end_all();
}

/* The warden is the judge's child, so the judge collects it. It shares this process's descriptors
 * until the exec, which is how it comes by the filter's. True in the warden. */
static bool split(void) {
    long warden = syscall(SYS_clone, CLONE_FILES | CLONE_PARENT | SIGCHLD, 0, 0, 0, 0);
    if (warden < 0) sandbox_fail("cannot start the warden");
    if (warden == 0) signal(SIGPIPE, SIG_IGN);
    if (warden > 0 && sandbox->explains) prctl(PR_SET_PTRACER, warden);
    return warden == 0;
}

/* An inspection also finds that the worker has ended. */
_Noreturn static void only_inspect(void) {
    for (;;) {
        poll(NULL, 0, TICK_MILLISECONDS);
        inspect();
    }
}

int warden_start(const Sandbox *of) {
    sandbox = of;
    worker = getpid();
    if (sandbox->is_reduced) {
        errno = ENOENT;
        if (!status_of(worker, "\nVmRSS:", NULL))
            sandbox_fail("/proc does not show a process's memory");
        if (split()) only_inspect();
        return -1;
    }
    int ends[2], life = (int)syscall(__NR_pidfd_open, worker, 0);
    if (life < 0 || pipe2(ends, O_CLOEXEC) != 0) sandbox_fail("cannot open a pidfd and a pipe");
    char *children = about(worker, "children");
    if (!children) sandbox_fail("this kernel does not list a process's children in /proc");
    free(children);
    if (split()) watch(life, ends[0]);
    return ends[1];
}
