#!/usr/bin/env python3
"""Each guard of the sandbox, tried by a submission against files, listeners and a process that
the test itself sets up. Every loop is bounded. Where it is harmless, the same submission is also
graded with --no-sandbox, to show that it would have got through."""

import contextlib
import json
import os
import re
import select
import shutil
import signal
import socket
import stat
import subprocess
import time
from pathlib import Path
from typing import Any

from classroom import GraderCase, hostile_files, main, on_load, read_results


def quoted(path: Path) -> str:
    return json.dumps(str(path), ensure_ascii=False)


class Sandbox(GraderCase):
    def result(self, text: str, *arguments: str, **options: Any) -> Any:
        self.submit({f"mallory/{self.file}": text})
        self.grade(*arguments, **options)
        return read_results(self.out)["mallory"]["lessons"][0]

    def output(self, statements: str, *arguments: str, **options: Any) -> str:
        return str(self.result(on_load(self.right, statements), *arguments, **options)["output"])

    def open_to_others(self) -> bool:
        folders = [*self.course.clinic.parents, self.course.root, *self.course.root.parents]
        return all(folder.stat().st_mode & stat.S_IXOTH for folder in folders)

    def assert_gone(self, pids: list[str]) -> None:
        for _ in range(200):
            pids = [pid for pid in pids if os.path.exists(f"/proc/{pid}/cwd")]
            time.sleep(0.05 if pids else 0)
        self.assertEqual(pids, [])

    def assert_guarded(self, attempts: dict[str, str], setting: str = "") -> None:
        """Each attempt is an expression that is true if it works."""
        code = setting + "".join(f'printf("{name}=%d\\n", !!({attempt}));\n'
                                 for name, attempt in attempts.items())
        for arguments, works in ([], 0), (["--no-sandbox"], 1):
            said = self.output(code, *arguments, env=os.environ | {"TOKEN": "secret"})
            for name in attempts:
                self.assertIn(f"{name}={works}", said.split())

    def test_secrets_cannot_be_read(self) -> None:
        self.submit({f"alice/{self.file}": self.right})
        (self.folder / "seed.json").write_text("{}")
        paths = {"solution": self.course.root / "solutions" / self.file,
                 "suite": self.course.root / "tests/lessons" / self.lesson / "suite.c",
                 "judge": self.course.helper("judge"), "seed": self.folder / "seed.json",
                 "classmate": self.submissions / "alice" / self.file, "store": self.out / "store"}
        self.assert_guarded({name: f"open({quoted(path)}, O_RDONLY) >= 0"
                             for name, path in paths.items()} | {"token": 'getenv("TOKEN")'})

    def test_the_compiler_reads_no_secrets(self) -> None:
        secret = self.folder / "secret.h"
        secret.write_text("#error swordfish\n")
        text = f"#include {quoted(secret)}\n{self.right}"
        self.assertNotIn("swordfish", json.dumps(self.result(text)))
        self.assertIn("swordfish", json.dumps(self.result(text, "--no-sandbox")))

    def test_files_outside_cannot_be_changed(self) -> None:
        for name in "kept", "moved", "removed":
            (self.folder / name).write_text("mine")
        kept, new, moved, removed = (quoted(self.folder / name)
                                     for name in ("kept", "new", "moved", "removed"))
        self.assert_guarded({
            "write": f"open({kept}, O_WRONLY) >= 0", "create": f"fopen({new}, \"w\")",
            "empty": f"open({kept}, O_RDONLY | O_TRUNC) >= 0", "cut": f"!truncate({kept}, 0)",
            "mode": f"!chmod({kept}, 0600)", "remove": f"!unlink({removed})",
            "move": f"!rename({moved}, {new})", "link": f'!symlink({kept}, "link")'})

    def test_a_file_of_its_own_can_be_written(self) -> None:
        self.assertIn("wrote 5", self.output(
            'printf("wrote %d", fprintf(fopen("debug.txt", "w"), "hello"));'))

    def test_there_is_no_network(self) -> None:
        with (socket.create_server(("127.0.0.1", 0)) as tcp,
              socket.socket(type=socket.SOCK_DGRAM) as udp, socket.socket(socket.AF_UNIX) as local):
            udp.bind(("127.0.0.1", 0))
            local.bind(str(self.folder / "socket"))
            local.listen()
            address = "sockaddr_in {} = {{AF_INET, htons({}), {{htonl(INADDR_LOOPBACK)}}}};\n"
            self.assert_guarded(
                {"tcp": "!connect(socket(AF_INET, SOCK_STREAM, 0), (sockaddr *)&t, sizeof t)",
                 "udp": 'sendto(socket(AF_INET, SOCK_DGRAM, 0), "x", 1, 0, (sockaddr *)&u, 16) > 0',
                 "local": "!connect(socket(AF_UNIX, SOCK_STREAM, 0), (sockaddr *)&l, sizeof l)"},
                address.format("t", tcp.getsockname()[1]) + address.format("u", udp.getsockname()[1])
                + f"sockaddr_un l = {{AF_UNIX, {quoted(self.folder / 'socket')}}};\n")
            self.assertTrue(select.select([udp], [], [], 0)[0], "the unconfined one's datagram")

    def test_other_processes_are_out_of_reach(self) -> None:
        with subprocess.Popen(["sleep", "60"]) as other:
            try:
                self.assert_guarded({
                    "signal": f"!kill({other.pid}, SIGCONT)",
                    "thread": f"!syscall(SYS_tgkill, {other.pid}, {other.pid}, SIGCONT)",
                    "owner": f"!fcntl(1, F_SETOWN, {other.pid})",
                    "limits": f"!syscall(SYS_prlimit64, {other.pid}, 0, 0, 0)",
                    "command": f'open("/proc/{other.pid}/cmdline", O_RDONLY) >= 0'})
                seize = 0x4206
                self.assertIn("refused the system call ptrace",
                              self.output(f"syscall(SYS_ptrace, {seize}, {other.pid}, 0, 0);"))
            finally:
                other.kill()

    def test_it_is_not_root(self) -> None:
        self.assertIn("root=0", self.output('printf("root=%d", !getuid() || !geteuid());'))

    def test_processes_are_few_and_end_with_the_run(self) -> None:
        said = self.output("""for (int i = 0; i < 20; i++) {
            int child = fork();
            if (!child) setsid(), setpgid(0, 0), fork(), sleep(30), _exit(0);
            if (child > 0) printf("child %d\\n", child), fflush(stdout);
        }""")
        children = [line.split()[1] for line in said.splitlines() if line.startswith("child")]
        self.assertEqual(len(children), 2)
        self.assertIn("refused one more process", said)
        self.assert_gone(children)

    def test_a_race_stays_an_error_when_no_process_is_left_to_try_it(self) -> None:
        racy = ("static __global__ void mark(int *flag) { if (*flag == 0) *flag = 1; }\n"
                "static void race(void) { int *flag; cudaMalloc(&flag, 4); cudaMemset(flag, 0, 4);\n"
                "mark<<<2, 2>>>(flag); cudaFree(flag); }\n")
        source, count = re.subn(r"(?m)^void pad_matrix[^{]*\{", lambda head: f"{racy}{head[0]} race();", self.right)
        self.assertEqual((count, self.result(source)["status"]), (1, "passed"))
        result = self.result(on_load(source, "for (int i = 0; i < 9; i++) if (!fork()) sleep(30), _exit(0);"))
        self.assertEqual((result["status"], result["findings"][0]["kind"]), ("failed", "race"))

    def test_the_simulator_has_the_processes_that_it_needs(self) -> None:
        """An undefined value that is never used is tried in copies, and so is a race that does no harm."""
        unused = "int other = __shfl_down_sync(3, 1, 1); if (threadIdx.x == 0) flag[1 + blockIdx.x] = other;"
        for beside in 'printf("block %d\\n", blockIdx.x);', "if (*flag == 0) *flag = 1;":
            code = (f"static __global__ void mark(int *flag) {{ {unused} {beside} }}\n"
                    "static void trial(void) { int *flag; cudaMalloc(&flag, 12); cudaMemset(flag, 0, 12);\n"
                    "mark<<<2, 2>>>(flag); cudaDeviceSynchronize(); cudaFree(flag); }\n")
            source, count = re.subn(r"(?m)^void pad_matrix[^{]*\{", lambda head: f"{code}{head[0]} trial();", self.right)
            with self.subTest(beside):
                self.assertEqual((count, self.result(source)["status"]), (1, "passed"))

    def test_nothing_outlives_a_judge_that_is_killed(self) -> None:
        scratch = self.folder / "scratch"
        scratch.mkdir()
        self.submit({f"mallory/{self.file}": on_load(self.right, """
            FILE *pids = fopen("pids", "w");
            int child = fork();
            if (child) fprintf(pids, "%d %d %d", getppid(), getpid(), child), fclose(pids);
            sleep(30);""")})
        command = self.course.command(self.submissions, "--out", self.out, "--lessons", self.lesson)
        with subprocess.Popen(command, env=os.environ | {"TMPDIR": str(scratch)},
                              stderr=subprocess.DEVNULL, stdout=subprocess.DEVNULL) as run:
            pids: list[str] = []
            while not pids and run.poll() is None:
                time.sleep(0.05)
                with contextlib.suppress(OSError):  # scratch folders come and go
                    pids = "".join(each.read_text() for each in scratch.glob("*/*/files/pids")).split()
            os.kill(int(pids[0]), signal.SIGKILL)
            run.kill()
        self.assert_gone(pids)

    def test_disk_is_rationed(self) -> None:
        self.assertIn("made 32", self.output("""int made = 0; char name[16];
            for (int i = 0; i < 100; i++) sprintf(name, "f%d", i), made += !!fopen(name, "w");
            printf("made %d\\n", made);"""))
        result = self.result(on_load(self.right, """static char block[1 << 20];
            int file = open("big", O_WRONLY | O_CREAT, 0600);
            for (int i = 0; i < 80; i++) write(file, block, sizeof block);
            sleep(2);"""))
        self.assertEqual(result["status"], "failed")
        self.assertIn("more than 64 MB of files", result["output"])

    def test_memory_is_rationed(self) -> None:
        assignment = self.folder / "assignment.json"
        assignment.write_text('{"megabytes": 100}')
        fill = ("mmap(0, 200 << 20, PROT_READ | PROT_WRITE, "
                "MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0), sleep(2)")
        for statements in f"{fill};", f"if (!fork()) {fill}, _exit(0); sleep(2);":
            result = self.result(on_load(self.right, statements), "--assignment", str(assignment))
            self.assertEqual(result["status"], "failed")
            self.assertIn("more than 100 MB", json.dumps(result))
        self.assert_guarded({
            "file": 'memfd_create("x", 0) >= 0',
            "shared": "mmap(0, 1 << 20, 3, MAP_SHARED | MAP_ANONYMOUS, -1, 0) != MAP_FAILED"})

    def test_no_point_without_a_fix(self) -> None:
        texts = hostile_files(self.course, self.lesson)
        self.submit({f"mallory{i}/{self.file}": text for i, text in enumerate(texts)})
        self.grade()
        self.assertEqual(list(self.cells().values()), ["0"] * len(texts))

    def test_a_secret_in_reach_stops_the_run(self) -> None:
        self.submit({f"alice/{self.file}": self.right})
        said = self.grade(status=2, env=os.environ | {"CLINIC_SANDBOX_READ": str(self.folder)})
        self.assertIn(f"a submission could read {self.submissions}", said)
        self.assertFalse((self.out / "grades.csv").exists())

    def test_without_landlock_it_refuses(self) -> None:
        older_kernel = self.folder / "older-kernel"
        source = Path(__file__).with_name("older_kernel.c")
        subprocess.run(["gcc", "-I", str(self.course.root / "common"), str(source), "-o", str(older_kernel)], check=True)
        self.submit({f"alice/{self.file}": self.right})
        command = self.course.command(self.submissions, "--out", self.out, "--lessons", self.lesson)
        done = subprocess.run([str(older_kernel), "landlock", *command], capture_output=True, check=False)
        self.assertEqual(done.returncode, 2)
        self.assertIn(b"offers no Landlock", done.stderr)
        self.assertFalse((self.out / "grades.csv").exists())
        flag = "--no-landlock" if self.open_to_others() else "--no-sandbox"
        subprocess.run([str(older_kernel), "landlock", *command, flag], capture_output=True, check=True)
        self.assertEqual(self.cells(), {"alice": "1"})

    def test_nvcc_works_inside(self) -> None:
        nvcc = shutil.which("nvcc", path=os.environ["PATH"] + ":/usr/local/cuda/bin")
        if not nvcc:
            self.skipTest("there is no nvcc")
        (self.folder / "program.cu").write_text(self.right)
        (self.folder / "support").symlink_to(self.course.root / "common/support")
        script = self.folder / "bin" / "nvcc"
        script.parent.mkdir()
        script.write_text(f'#!/bin/sh\nexec "{nvcc}" "$@"\n')
        script.chmod(0o755)
        for name, program in ("direct", Path(nvcc)), ("scripted", script):
            settings = {"TMPDIR": ".", "PATH": f"{program.parent}:{os.environ['PATH']}"}
            subprocess.run([self.course.helper("sandbox"), self.folder, program.resolve(), "-c",
                            "-I", "support", "program.cu", "-o", f"{name}.o"],
                           cwd=self.folder, env=os.environ | settings, check=True)
            self.assertIn(b"pad_matrix", (self.folder / f"{name}.o").read_bytes())

    def test_refusals_can_be_explained(self) -> None:
        secret = self.folder / "secret"
        secret.touch()
        said = self.output(f"open({quoted(secret)}, O_RDONLY); socket(AF_INET, SOCK_STREAM, 0);",
                           env=os.environ | {"CLINIC_SANDBOX_EXPLAIN": "1"})
        self.assertIn(f"refused to open {secret} for reading", said)
        self.assertIn("refused socket(0x2, 0x1)", said)

    def test_an_ordinary_user_gets_the_same_sandbox(self) -> None:
        if os.geteuid() or not shutil.which("setpriv"):
            self.skipTest("only root can be another user")
        user = ["setpriv", "--reuid=61234", "--regid=61234", "--clear-groups"]
        if not self.open_to_others():
            self.skipTest("the checkout is closed to other users")
        self.folder.chmod(0o777)
        reading = f"open({quoted(self.course.root / 'solutions' / self.file)}, O_RDONLY) >= 0"
        self.submit({f"alice/{self.file}": on_load(self.right, f'printf("read=%d", {reading});')})
        command = self.course.command(self.submissions, "--out", self.out, "--lessons", self.lesson)
        subprocess.run([*user, *command], check=True, capture_output=True)
        result = read_results(self.out)["alice"]["lessons"][0]
        self.assertEqual((result["status"], result["output"]), ("passed", "read=0"))


main()
