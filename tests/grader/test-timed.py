#!/usr/bin/env python3
"""Points that depend on the back end, in the simulator and against the STAND-IN GPU of ../runner/stand-in."""

import sys
import unittest
from pathlib import Path

sys.path += [str(Path(__file__).resolve().parent.parent / name) for name in ("courses", "runner")]
from classroom import Course, read_grades, write_files
from course import SCALE, SCALE_SOLUTION, InCourse
from stand_in import install_stand_in, stand_in_settings

setUpModule = install_stand_in


class Timed(InCourse):
    def setUp(self):
        super().setUp()
        (self.folder / "root/dev").mkdir(parents=True)
        (self.folder / "root/dev/nvidiactl").touch()
        self.settings = stand_in_settings(self.folder / "root")
        self.add_scale('STEP("fast", "Fast", .timed = true, .weight = 4) {'
                       "call(1000, false); expect_time_within(50, 1e-6); }")

    def test_it_counts_only_on_a_gpu(self):
        write_files(self.folder / "class", {
            f"{name}/a.cu": SCALE_SOLUTION.replace("/* before */", code) for name, code in (
                ("leaks", "float *p; if (n == 7) cudaMalloc(&p, 4);"), ("slow", "if (n > 300) usleep(200000);"))})
        for backend, expected in ("sim", [("0.75", ""), ("1", "")]), ("gpu", [("0.88", "0.5"), ("0.5", "0")]):
            self.bare("grade", "class", "--out", backend, "--course", self.course, "--backend", backend, "--no-sandbox")
            rows = read_grades(self.folder / backend).values()
            self.assertEqual([(row["score"], row[f"{SCALE}:fast"]) for row in rows], expected)

    def test_a_gpu_gives_back_no_point_that_the_simulator_withholds(self):
        in_simulator, leak = "\n#ifndef STAND_IN\n{}\n#endif\n".format, "float *p; if (n == 7) cudaMalloc(&p, 4);"
        write_files(self.folder, {
            "hw.json": '{"lessons": {"1201": 8}, "deductions": {"out-of-bounds": 25}}',
            "class/overruns/a.cu": SCALE_SOLUTION.replace("if (i < n)", in_simulator("float x = in[i];") + "if (i < n)"),
            "class/unsupported/a.cu": SCALE_SOLUTION.replace("/* before */", leak).replace(
                "if (i < n)", in_simulator('asm volatile("membar.gl;");') + "if (i < n)")})
        self.bare("grade", "class", "--out", "out", "--course", self.course, "--assignment", "hw.json",
                  "--backend", "gpu", "--no-sandbox")
        rows = read_grades(self.folder / "out").values()
        self.assertEqual([(row["score"], row[f"{SCALE}:fast"]) for row in rows], [("2", "0"), ("", "unjudged")])


Course.at(sys.argv[1], sys.argv[2])
unittest.main(argv=sys.argv[:1] + sys.argv[3:])
