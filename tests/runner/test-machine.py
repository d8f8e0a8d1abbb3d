#!/usr/bin/env python3
"""A fault of the machine is named as such, fails no file, and is not remembered."""

import shlex
import subprocess
import unittest
from pathlib import Path

from sandpit import CLINIC, LESSON, SOLUTION, STARTER, Sandpit, solution, solution_with

LARGE = "205-int-overflow"
SANITIZED = b"libasan" in Path(CLINIC).read_bytes()
PRIVATE_MOUNTS = ["unshare", "--map-root-user", "--mount"]
CAN_MOUNT = subprocess.run([*PRIVATE_MOUNTS, "mount", "-t", "tmpfs", "none", "/tmp"], capture_output=True).returncode == 0

# Stands in for a user's limit on processes, which does not hold for root.
REFUSE_FORKS = """#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
void refuse_forks(void) {
    struct sock_filter rules[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0), BPF_JUMP(BPF_JMP | BPF_JEQ, __NR_clone, 0, 1),
        BPF_STMT(BPF_RET, SECCOMP_RET_ERRNO | EAGAIN), BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW)};
    struct sock_fprog filter = {4, rules};
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter);
}
"""


def after(setting):
    return ["bash", "-c", f'{setting} && exec "$@"', "-"]


class Machine(Sandpit):
    def mounted(self, options):
        return [*PRIVATE_MOUNTS, *after(f"mount -t tmpfs -o {options} none {shlex.quote(str(self.scratch))}")]

    def assert_excused(self, lesson, source, under, words):
        verdict = self.check(lesson, source, under=under)
        self.assertEqual((verdict["status"], verdict["findings"], self.done.returncode), ("unjudged", [], 2))
        self.assertRegex(verdict["reason"], words)
        self.assertEqual(self.stored_verdicts(), [])

    @unittest.skipIf(SANITIZED, "ASan cannot start under the limit")
    def test_a_limit_on_address_space(self):
        self.assert_excused(LARGE, solution(LARGE), after("ulimit -v 4000000"), "ulimit -v|address space")
        self.assertEqual(self.check(LARGE, solution(LARGE))["status"], "passed")

    @unittest.skipIf(SANITIZED, "ASan cannot start under the limit")
    def test_no_limit_on_memory_fails_a_right_file(self):
        for limit in "-v 40000", "-v 150000", "-v 1000000", "-d 30000":
            with self.subTest(limit):
                self.assertNotEqual(self.check(LESSON, f"{SOLUTION}// {limit}", under=after(f"ulimit {limit}"))["status"], "failed")

    @unittest.skipIf(SANITIZED, "ASan cannot start under the limit")
    def test_a_tight_limit_still_runs_what_fits(self):
        tight = after("ulimit -v 500000")
        self.assertEqual(self.check(LESSON, SOLUTION, under=tight)["status"], "passed")
        waiting = """__global__ void k() { char local[%d]; local[0] = 1; __syncthreads(); }
                     int main() { k<<<2, 1024>>>(); cudaDeviceSynchronize(); }"""
        for size, under, status in (10000, tight, 0), (300000, (), 0), (300000, tight, 2):
            self.assertEqual(self.run_source(waiting % size, under=under)["findings"], [])
            self.assertEqual(self.done.returncode, status)
        self.assertIn(b"ulimit -v", self.done.stderr)

    def test_a_limit_on_the_size_of_files(self):
        self.assert_excused(LESSON, SOLUTION, after("ulimit -f 8"), "too large")

    @unittest.skipUnless(CAN_MOUNT, "needs a mount namespace")
    def test_a_temporary_folder_that_is_noexec(self):
        self.assert_excused(LESSON, SOLUTION, self.mounted("noexec"), "mounted noexec")
        self.assertEqual(self.run_source("int main() {}", under=self.mounted("noexec"))["findings"], [])
        self.assertEqual(self.done.returncode, 2)
        self.assertIn(b"mounted noexec", self.done.stderr)
        self.assertEqual(self.check(LESSON, SOLUTION)["status"], "passed")

    @unittest.skipUnless(CAN_MOUNT, "needs a mount namespace")
    def test_a_disk_that_fills_up_at_any_step(self):
        for kilobytes in 4, 16, 32, 64, 96, 128, 192:
            with self.subTest(kilobytes):
                verdict = self.check(LESSON, f"{SOLUTION}// {kilobytes}", under=self.mounted(f"size={kilobytes}k"))
                self.assertIn(verdict["status"], ["unjudged"] if kilobytes == 4 else ["unjudged", "passed"])

    @unittest.skipUnless(CAN_MOUNT, "needs a mount namespace")
    def test_a_read_only_folder_is_named(self):
        for command in ["check", "101"], ["hint"], ["watch"]:
            done = subprocess.run([*self.mounted("ro"), CLINIC, *command, "--workspace", self.scratch / "work"],
                                  capture_output=True, text=True)
            self.assertEqual(done.returncode, 2)
            self.assertRegex(done.stderr, "read-only for you.*clinic init FOLDER")

    def test_no_process_to_spare(self):
        """Each of these kernels is right, and is run again in a copy of the process to see that."""
        for body in ("if (*flag == 0) *flag = 1;",
                     "int other = __shfl_down_sync(3, 1, 1); if (threadIdx.x == 0) *flag = other;"):
            header = f"{REFUSE_FORKS}static __global__ void mark(int *flag) {{ {body} }}\n"
            call = "int *flag; cudaMalloc(&flag, 4); cudaMemset(flag, 0, 4); mark<<<1, 2>>>(flag); cudaFree(flag);"
            with self.subTest(body):
                self.assert_excused(LESSON, solution_with(f"refuse_forks(); {call}", header=header), (), "cannot start a process")

    def test_an_error_on_the_first_line_stands_on_a_sound_machine(self):
        self.assertEqual(self.check(LESSON, f"oops\n{STARTER}")["status"], "failed")
        self.assertEqual(len(self.stored_verdicts()), 1)

    def test_a_program_that_was_killed_is_judged_again(self):
        verdict = self.check(LESSON, solution_with("raise(SIGKILL);", header="#include <signal.h>\n"))
        self.assertEqual((verdict["status"], self.stored_verdicts()), ("failed", []))


unittest.main(argv=["test"])
