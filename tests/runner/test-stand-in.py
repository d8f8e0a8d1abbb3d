#!/usr/bin/env python3
"""The GPU back end's logic, against a STAND-IN driver and toolkit (stand-in/README.md). No real GPU
is used, even where there is one."""

import os
import subprocess
import unittest
from pathlib import Path

from sandpit import CLINIC, Sandpit, solution, starter
from stand_in import TOOLKIT, install_stand_in, stand_in_settings

LESSON = "101-copy-back"
RIGHT = solution(LESSON)
FAULTS = {"new g++": "unsupported GNU version", "new card": "compute_120", "no device": "no CUDA-capable device",
          "full card": "known to be good", "dying kernels": "a kernel died"}
setUpModule = install_stand_in


def only_on_gpu(statement):
    """The solution, with something more in it that the simulator does not see."""
    return RIGHT.replace("    CUDA_CHECK(cudaFree", f"#ifdef STAND_IN\n{statement}\n#endif\n    CUDA_CHECK(cudaFree")


class StandIn(Sandpit):
    def setUp(self):
        super().setUp()
        self.add("dev/nvidiactl")

    def add(self, name, text=""):
        path = self.folder / "root" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        path.chmod(0o755)
        return path

    def settings(self, **more):
        return stand_in_settings(self.folder / "root") | more

    def clinic(self, *arguments, backend="auto", **more):
        return super().clinic(*arguments, backend=backend, **self.settings(**more))

    def command(self, *arguments, status=0, **more):
        done = subprocess.run([CLINIC, *arguments], cwd=self.folder, env=os.environ | self.settings(**more),
                              stdin=subprocess.DEVNULL, capture_output=True, text=True)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done.stdout + done.stderr

    def assert_one_line_says(self, printed, words):
        lines = [line for line in printed.splitlines() if "GPU cannot be used" in line]
        self.assertEqual(len(lines), 1, printed)
        self.assertIn(words, lines[0])

    def test_a_pass_needs_both_back_ends(self):
        for source, status, kind in [(RIGHT, "passed", None), (starter(LESSON), "failed", "wrong-result"),
                                     (only_on_gpu("readings[0]++;"), "failed", "wrong-result"),
                                     (only_on_gpu("d_readings[count] = 0;"), "failed", "out-of-bounds"),
                                     (only_on_gpu("oops;"), "failed", "compile")]:
            verdict = self.check(LESSON, source)
            self.assertEqual((verdict["status"], verdict["backend"]), (status, "gpu"), verdict)
            self.assertEqual([each["kind"] for each in verdict["findings"]], [kind] if kind else [])

    def test_a_gpu_that_cannot_be_used_gives_way(self):
        for fault, words in FAULTS.items():
            with self.subTest(fault):
                verdict = self.check(LESSON, RIGHT, STAND_IN_FAULT=fault)
                self.assertEqual((verdict["status"], verdict["backend"], self.stored_verdicts()), ("passed", "sim", []))
                self.assert_one_line_says(self.done.stdout.decode(), words)
                outcome = self.run_source(RIGHT, STAND_IN_FAULT=fault)
                self.assertEqual((self.done.returncode, outcome["backend"]), (0, "sim"))
                self.assertIn(b" 20 C is  68 F", self.done.stdout)
                self.assert_one_line_says(self.done.stderr.decode(), words)
        self.assertEqual(self.check(LESSON, RIGHT)["backend"], "gpu")

    def test_watch_gives_way_too(self):
        self.check(LESSON, RIGHT, STAND_IN_FAULT="new card")
        said = self.command("watch", LESSON, STAND_IN_FAULT="new card")
        self.assert_one_line_says(said, "compute_120")
        self.assertIn("1 of", said)

    def test_an_error_of_its_own_still_fails_a_file(self):
        verdict = self.check(LESSON, f"{RIGHT}\noops\n", STAND_IN_FAULT="new g++")
        self.assertEqual((verdict["status"], verdict["findings"][0]["source"]), ("failed", "oops"))

    def test_backend_gpu_never_gives_way(self):
        (self.folder / f"{LESSON}.cu").write_text(RIGHT)
        for command in "check", "run":
            said = self.command(command, f"./{LESSON}.cu", "--backend", "gpu", status=2, STAND_IN_FAULT="new g++")
            self.assert_one_line_says(said, "unsupported GNU version")

    def test_side_effects_happen_once(self):
        outcome = self.run_source('#include <stdio.h>\nint main() { fputc(getchar(), fopen("log", "a")); puts("hi"); }', stdin=b"x")
        self.assertEqual((outcome["backend"], self.done.stdout, (self.folder / "log").read_text()), ("gpu", b"hi\n", "x"))

    def test_extended_lambdas_are_turned_on_only_when_nvcc_asks(self):
        source = """#include <stdio.h>
            int main() {
            #if defined(STAND_IN_LAMBDAS)
                printf("on");
            #elif defined(STAND_IN)
                WITHOUT;
            #endif
            }"""
        for without, printed in ('printf("off")', b"off"), ('static_assert(0, "requires --extended-lambda")', b"on"):
            outcome = self.run_source(source.replace("WITHOUT", without))
            self.assertEqual((outcome["backend"], outcome["findings"], self.done.stdout), ("gpu", [], printed))

    def test_wsl_has_a_gpu_only_with_nvidias_driver(self):
        (self.folder / "root/dev/nvidiactl").rename(self.folder / "root/dev/dxg")
        verdict = self.check(LESSON, RIGHT)
        self.assertEqual((verdict["backend"], "fallback" in verdict), ("sim", False))
        self.add("usr/lib/wsl/lib/libcuda.so.1")
        self.assertEqual(self.check(LESSON, RIGHT)["backend"], "gpu")

    def test_managed_memory_is_left_alone_while_a_kernel_runs(self):
        source = """#include <cuda_runtime.h>
            __global__ void nothing() {}
            int main() {
                int *value;
                nothing<<<1, 1>>>();
                cudaMallocManaged((void **)&value, sizeof(int), 1);
                WAIT;
                *value = 1;
                cudaDeviceSynchronize();
                cudaFree(value);
            }"""
        self.assertEqual(self.run_source(source.replace("WAIT", "cudaDeviceSynchronize()"))["findings"], [])
        self.assertEqual(self.done.returncode, 0)
        self.run_source(source.replace("WAIT", ""))
        self.assertEqual(self.done.returncode, 1)
        self.assertIn(b"Under Windows and WSL2, the host crashes", self.done.stderr)

    def test_statuses_follow_the_toolkit(self):
        source = """#include <cuda_runtime.h>
            #include <stdio.h>
            __global__ void nothing() {}
            int main() {
                nothing<<<1, 2000>>>();
                printf("%d", cudaGetLastError());
            }"""
        for version, status in ("12.8", b"9"), ("13.0", b"1"):
            self.run_source(source, STAND_IN_TOOLKIT=version)
            self.assertEqual(self.done.stdout, status)

    def doctor(self, banner, card, status, **more):
        self.add("bin/nvidia-smi", f"#!/bin/sh\n[ $# = 0 ] && echo '| {banner} |' || echo '{card}, A card'\n")
        return self.command("doctor", status=status, **more)

    def test_doctor_makes_the_same_trial(self):
        self.assertIn("the GPU and the simulator together", self.doctor("CUDA Version: 12.4", "9.0", 0))
        for fault in "new g++", "new card":
            said = self.doctor("CUDA Version: 12.8", "12.0", 2, STAND_IN_FAULT=fault)
            self.assertRegex(said, f"PROBLEM GPU .*{FAULTS[fault]}")
            self.assertIn("come from the simulator.", said)

    def test_doctor_compares_versions(self):
        self.assertIn("runs CUDA up to 13.3", self.doctor("KMD Version: 610.43  CUDA UMD Version: 13.3", "9.0", 0))
        self.assertIn("newer than the driver", self.doctor("CUDA Version: 12.4", "8.6", 2, STAND_IN_TOOLKIT="13.0"))
        self.assertIn("Install CUDA 12 for this one", self.doctor("CUDA Version: 13.0", "6.1", 2, STAND_IN_TOOLKIT="13.0"))

    @unittest.skipUnless((Path(CLINIC).parents[1] / "libexec/clinic/grader").exists(), "needs the grader")
    def test_a_card_that_another_has_filled_fails_no_student(self):
        """This file finds the card full the first time that it runs there."""
        full = self.add("full")
        (self.folder / "class/alice").mkdir(parents=True)
        (self.folder / f"class/alice/{LESSON}.cu").write_text(
            f'{RIGHT}\n#ifdef STAND_IN\nstatic int set = setenv("STAND_IN_FULL", "{full}", 1);\n#endif\n')
        self.command("grade", "class", "--out", "out", "--lessons", LESSON, "--backend", "gpu", "--no-sandbox")
        self.assertFalse(full.exists())
        self.assertRegex((self.folder / "out/results.json").read_text(), r'"status": ?"passed"')


unittest.main(argv=["test"])
