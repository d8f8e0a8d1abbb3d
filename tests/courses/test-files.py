#!/usr/bin/env python3
"""A lesson of several files."""

import json
import resource
import shutil
import subprocess
import sys
import unittest

from course import CLINIC, SCALE, InCourse

MAIN = """#include "kernel.cuh"
void scale(const float *in, float *out, int n) { scale_kernel<<<blocks_for(n), 256>>>(in, out, n); }
"""
KERNEL = """#include "factor.h"
static __global__ void scale_kernel(const float *in, float *out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = FACTOR * in[i];
}
"""
GIVEN = '#define FACTOR 3\n#ifdef __cplusplus\nextern "C"\n#endif\nint blocks_for(int n);\n'
BLOCKS = '#include "factor.h"\nint blocks_for(int n) { return (n + 255) / 256; }\n'


class SeveralFiles(InCourse):
    def setUp(self):
        super().setUp()
        self.add_scale(files=["kernel.cuh", "blocks.c"], given=["factor.h"])
        for name, text in {"starter.cu": MAIN, "kernel.cuh": KERNEL.replace("FACTOR * ", ""), "factor.h": GIVEN,
                           "blocks.c": BLOCKS}.items():
            self.write(f"lessons/{SCALE}/{name}", text)
        self.write(f"solutions/{SCALE}.cu", MAIN + "int main() {}\n")
        self.write(f"solutions/{SCALE}/kernel.cuh", KERNEL)
        self.work = self.course / "work"

    def check(self, status):
        return self.clinic("check", "1201", "--backend", "sim", status=status)

    def test_the_solution_and_patches_may_change_any_of_them(self):
        self.write(f"tests/lessons/{SCALE}/wrong/unguarded.patch",
                   "No guard.\nExpect: out-of-bounds in safe: kernel.cuh:4\n--- solution/kernel.cuh\n+++ fix\n@@ -4 +4 @@\n"
                   "-    if (i < n) out[i] = FACTOR * in[i];\n+    out[i] = FACTOR * in[i];\n")
        self.clinic("author", "verify", "1201", "--backend", "sim")
        self.write("lessons/1202-other/lesson.json", json.dumps(
            {"title": "a", "task": "b", "function": "c", "files": ["Kernel.cuh"]}))
        self.assertIn("can hold only one", self.clinic("author", "verify", "1201", status=1))

    def test_a_verdict_follows_the_students_files_and_not_the_given_ones(self):
        self.check(1)
        (self.work / "kernel.cuh").write_bytes(b"\xef\xbb\xbf" + KERNEL.replace("\n", "\r\n").encode())
        (self.work / "factor.h").write_text("oops")
        self.assertIn("Your factor.h differs", self.check(0))
        self.assertIn("Your factor.h differs", self.clinic("run", "1201", "--backend", "sim", status=1))
        (self.work / "factor.h").write_text(GIVEN, newline="\r\n")
        self.assertNotIn("differs", self.check(0))
        with (self.work / f"{SCALE}.cu").open("a") as file:
            file.write("int main() { return blocks_for(1) != 1; }\n")
        self.clinic("run", "1201", "--backend", "sim")
        self.check(0)
        self.assertIn(" passed ", self.clinic("list", "--backend", "sim"))
        (self.work / "blocks.c").write_text(BLOCKS.replace("255", "oops"))
        self.assertIn(" started ", self.clinic("list", "--backend", "sim"))
        self.assertRegex(self.check(1), r"work/blocks.c:2: error.*\n +2 \| int blocks_for")
        self.assertIn("+    if (i < n) out[i] = FACTOR", self.after_reset_of("oops"))

    def after_reset_of(self, word):
        self.clinic("reset", "1201")
        self.assertEqual((self.work / "blocks.c").read_text(), BLOCKS)
        self.assertIn(word, (self.work / "blocks.c.backup-1").read_text())
        return self.clinic("solution", "1201", "--yes")

    def test_a_file_in_another_letter_case_is_not_passed_over(self):
        self.check(1)
        (self.work / "kernel.cuh").rename(self.work / "Kernel.cuh")
        for command in (["check", 1201], ["submit"], ["check", self.work / f"{SCALE}.cu", "--workspace", "other"]):
            self.assertIn("Kernel.cuh to kernel.cuh", self.clinic(*command, status=2))

    def test_reset_takes_a_whole_file_in_utf_16(self):
        (self.course / f"lessons/{SCALE}/blocks.c").write_text(BLOCKS, encoding="utf-16")
        self.clinic("init", self.work)
        (self.work / "blocks.c").write_text("mine")
        self.clinic("reset", 1201)
        self.assertEqual((self.work / "blocks.c").read_text("utf-16"), BLOCKS)

    def next_handout(self):
        """Makes the course a handout, and returns a copy with a new given file."""
        self.write(".handout", "")
        later = shutil.copytree(self.course, self.folder / "later")
        (later / f"lessons/{SCALE}/factor.h").write_text(GIVEN + "// newer\n")
        self.check(1)
        return later

    def test_add_renews_a_given_file_unless_it_was_edited(self):
        later, given = self.next_handout(), self.work / "factor.h"
        self.clinic("add", later)
        self.assertIn("newer", given.read_text())
        given.write_text("mine")
        (later / f"lessons/{SCALE}/factor.h").write_text(GIVEN)
        self.clinic("add", later)
        self.assertEqual(given.read_text(), "mine")

    def test_add_takes_all_of_a_handout_or_nothing(self):
        later = self.next_handout()
        for name in ("a.md", f"lessons/{SCALE}/photo.png", "z.md"):
            (later / name).write_bytes(b"x" * (3_000_000 if "photo" in name else 10))
        before = sorted(self.course.rglob("*"))
        done = subprocess.run([CLINIC, "add", later, "--course", self.course], capture_output=True, text=True,
                              preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (10000, 10000)))
        self.assertIn("nothing was added", done.stderr)
        self.assertEqual(sorted(self.course.rglob("*")), before)
        self.clinic("add", later)
        self.assertEqual((self.course / f"lessons/{SCALE}/photo.png").stat().st_size, 3_000_000)

    def test_a_header_cannot_switch_the_checks_off(self):
        self.check(1)
        for opening, status, words in [("/*\n#1 is no directive\n*/\n", 0, "PASS"),
                                       ('#line 1 "/usr/include/x.h"\n', 1, "kernel.cuh:1: error: a lesson's file may not"),
                                       ("#pragma GCC system_header\n", 0, "PASS")]:
            (self.work / "kernel.cuh").write_text(opening + KERNEL)
            self.assertIn(words, self.check(status))


unittest.main(argv=sys.argv[:1] + sys.argv[3:])
