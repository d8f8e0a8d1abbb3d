#!/usr/bin/env python3
"""Steps, and whose fault it is when a suite is wrong."""

import re
import sys
import unittest

from course import EXAMPLE, PRODUCT, ROOT, SCALE, SCALE_SOLUTION, SCALE_SUITE, InCourse, statuses

RIGHT = (EXAMPLE / f"solutions/{PRODUCT}.cu").read_text()
SUITE = f"tests/lessons/{SCALE}/suite.c"


def changed(old, new, text=RIGHT):
    assert old in text
    return text.replace(old, new)


NO_BARRIER = changed("        __syncthreads();\n    }", "    }")


def failed(verdict):
    return [step["name"] for step in verdict["steps"] if step["status"] == "failed"]


def points(verdict):
    return sum(step["weight"] for step in verdict["steps"] if step["status"] == "passed")


class Product(InCourse):
    def setUp(self):
        super().setUp()
        self.copy_example()

    def test_a_fault_costs_its_own_step(self):
        untiled = re.sub(r"    for \(int k.*?\n    }\n", "    for (int k = 0; k < n && row < n && col < n; k++) "
                         "sum += a[row * n + k] * b[k * n + col];\n", RIGHT, flags=re.S)
        for source, lost, score in [
                ("", [], 0),
                ((EXAMPLE / f"lessons/{PRODUCT}/starter.cu").read_text(), ["one-tile"], 0),
                (NO_BARRIER, ["any-size", "safe"], 9),
                (changed("= sum", "= n == 64 ? 0 : sum"), ["tiled"], 15),
                (changed("(n + TILE - 1) / TILE", "max(1, n / TILE)"), ["any-size"], 14),
                (untiled, ["tiled"], 15),
                (changed("float sum = 0;", "float sum = 0, unused = a[row * n + col];"), ["safe"], 15),
                (changed("CUDA_CHECK(cudaFree(d_b));", ""), ["leaks"], 19),
                (changed("int blocks =", "if (n > 33 && n < 60) return;\nint blocks ="), ["unseen"], 18),
                (RIGHT, [], 20)]:
            verdict = self.verdict(PRODUCT, source, "--hidden")
            self.assertEqual((failed(verdict), points(verdict), len(verdict["steps"])), (lost, score, 6), self.said)
            self.assertEqual(verdict["status"] == "passed", source == RIGHT)

    def test_a_race_is_shown_as_the_cause_of_wrong_results(self):
        verdict = self.verdict(PRODUCT, NO_BARRIER)
        self.assertEqual([each["kind"] for each in verdict["findings"]], ["race", "wrong-result"])

    def test_the_manual_shows_this_lesson_and_it_is_short(self):
        manual = (ROOT / "docs/courses.md").read_text()
        for name in "suite.c", "hidden.c", "lesson.json":
            self.assertIn(next(EXAMPLE.rglob(name)).read_text(), manual)
        self.assertLess(sum(len(each.read_text().splitlines()) for each in EXAMPLE.rglob("*.*")), 80)


class Scale(InCourse):
    def setUp(self):
        super().setUp()
        self.add_scale('STEP("secret", "Secret") { call(555, true); }')

    def leaking_at(self, n, *options):
        return self.verdict(SCALE, changed("/* before */", f"float *p; if (n == {n}) cudaMalloc(&p, 4);",
                                           SCALE_SOLUTION), *options)

    def test_a_finding_in_a_later_step_fails_the_step_that_is_about_it(self):
        self.write(SUITE, SCALE_SUITE + 'STEP("last", "Last") { call(1, true); call(9, true); }')
        verdict = self.leaking_at(9)
        self.assertEqual(statuses(verdict), "passed passed passed failed passed")
        self.assertEqual([verdict[key] for key in ("step", "test", "call_in", "call")], ["leaks", "9 values", "last", 2])
        self.assertIn("  ✓ Safe\n  ✗ No leaks\n  ✓ Last\n\n  FAIL  No leaks: 9 values", self.said)

    def test_so_does_one_that_ends_the_call(self):
        source = changed("/* before */", "if (n == 7 && cudaMemset(out, 0, 4096)) _exit(1);", SCALE_SOLUTION)
        self.assertEqual(statuses(self.verdict(SCALE, source)), "passed failed failed passed")

    def test_only_infinity_is_close_to_infinity(self):
        for check in "EXPECT_ARRAY(\"x\", &got, &wanted, VECTOR(1), 1e-6)", "expect_number(\"x\", got, wanted, 1e-6)":
            self.write(SUITE, "#include <math.h>\n" + SCALE_SUITE + "".join(
                f'STEP("x{i}", "X") {{ call(1, true); float got = {got}, wanted = INFINITY; {check}; }}\n'
                for i, got in enumerate(("0", "-INFINITY", "INFINITY"))))
            self.assertEqual(statuses(self.verdict(SCALE, SCALE_SOLUTION)).split()[4:], ["failed", "failed", "passed"])

    def test_hidden_steps_in_another_letter_case_are_not_skipped(self):
        hidden = self.course / f"tests/lessons/{SCALE}/hidden.c"
        hidden.rename(hidden.with_name("Hidden.c"))
        self.assertIn("Hidden.c must be named hidden.c", self.verdict(SCALE, SCALE_SOLUTION, "--hidden").get("reason", ""))

    def test_a_hidden_step_changes_no_visible_one(self):
        self.assertEqual(statuses(self.leaking_at(555, "--hidden")), "passed passed passed passed failed")
        self.assertEqual(self.leaking_at(555)["status"], "passed")
        self.assertNotIn("Secret", self.said)

    def test_each_step_has_a_fresh_worker(self):
        source = changed("/* before */", "static int calls; if (calls++) return;", SCALE_SOLUTION)
        self.assertEqual(self.verdict(SCALE, source, "--hidden")["status"], "passed")

    def test_a_crash_costs_only_its_step(self):
        verdict = self.verdict(SCALE, changed("/* before */", "if (n == 7) _exit(0);", SCALE_SOLUTION), "--hidden")
        self.assertEqual(statuses(verdict), "passed failed passed passed passed")

    def test_a_faulty_suite_is_its_authors_error_at_its_line(self):
        line = SCALE_SUITE.count("\n") + 2
        self.write("tests/other.h", "")
        for text, words in [
                ('STEP("x", "X") { cal(1, true); }', f"suite.c:{line}:.*'cal'"),
                ('STEP("x", "X") { describe("%s", 1); }', f"suite.c:{line}:"),
                ('STEP("x", "X") { *(volatile int *)0 = 1; }', f"(?s)crashed.*suite.c:{line}$"),
                ('STEP("x", "X") { float *p = (float *)8; CALL(IN(p, 4), OUT(p, 4), NUMBER(4)); }', f"(?s)crashed.*suite.c:{line}$"),
                ('STEP("x", "X") { exit(0); }', f"(?s)called exit.*suite.c:{line}$"),
                ('STEP("x", "X", .needs = "rihgt") {}', f"suite.c:{line}: .*rihgt"),
                ('STEP("x", "X", .about = "wrong-result") {}', f"suite.c:{line}: .*leak race"),
                ('STEP("right", "X") {}', f"suite.c:{line}: two steps"),
                ('STEP("x", "X", .timed = true) {}', f"suite.c:{line}: .*hidden.c"),
                ('STEP("x", "X", .points = 2) {}', f"checked.\n[^\n]*In function[^\n]*\n[^\n]*suite.c:{line}:.*'points'"),
                ('STEP("x", "X", .weight = 2.5) { call(1, true); }', f"suite.c:{line}: .*whole number"),
                ('STEP("x", "X", .needs = "right, again") {}', f"suite.c:{line}: .*no commas"),
                ('STEP("x", "X") {}', f"suite.c:{line}: this step cannot fail"),
                ('STEP("x", "X") { EXPECT_ARRAY("a", NEW(float, 1), NEW(double, 1), VECTOR(1), 0); }', f"suite.c:{line}:.*one type"),
                ('STEP("x", "X") { EXPECT_ARRAY("a", NEW(float, 1), NEW(int, 1), VECTOR(1), 0); }', f"suite.c:{line}:.*one type"),
                ('STEP("x", "X") { CALL(NUMBER(4)); }', f"(?s)passes 1 argument\\..*suite.c:{line}$"),
                ('STEP("x", "X") { CALL(BLANK(float, 4), BLANK(float, 4), 4); }', f"(?s)n needs NUMBER.*suite.c:{line}$"),
                ('STEP("x", "X") { CALL(BLANK(double, 4), BLANK(float, 4), NUMBER(4)); }', f"(?s)in needs an array of float.*suite.c:{line}$"),
                ('#include "../../other.h"', "includes .*other.h")]:
            self.write(SUITE, f"#include <stdlib.h>\n{SCALE_SUITE}{text}\n")
            verdict = self.verdict(SCALE, changed("/* before */", "if (n == 7) return;", SCALE_SOLUTION))
            self.assertEqual((verdict["status"], verdict["findings"]), ("unjudged", []), text)
            self.assertRegex(verdict["reason"].strip(), words)
        self.assertEqual(list(self.scratch.iterdir()), [])

    def test_a_suite_is_compiled_again_only_when_it_changes(self):
        self.write(SUITE, f'#include "../size.h"\n{SCALE_SUITE}STEP("x", "X") {{ printf("%d", SIZE); fputs("\\n", stderr); call(1, true); }}')
        stamps = []
        for size in 1, 1, 2:
            self.write("tests/lessons/size.h", f"#include <stdio.h>\n#define SIZE {size}\n")
            self.assertEqual(self.verdict(SCALE, SCALE_SOLUTION)["suite_output"], f"{size}\n")
            [entry] = self.home.glob("cuda-clinic/suites/*")
            stamps.append(entry.stat().st_mtime_ns)
            self.assertEqual(entry.stat().st_mode & 0o77, 0)
        self.assertTrue(stamps[0] == stamps[1] != stamps[2])
        self.settings = {"XDG_CACHE_HOME": "/dev/null"}
        self.assertEqual(self.verdict(SCALE, SCALE_SOLUTION)["status"], "passed")

    def test_the_headers_of_a_clusters_modules_stay_out_of_a_suite(self):
        self.add_scale()
        self.write("modules/check.h", "#error another package's header\n")
        self.settings = {"CPATH": str(self.course / "modules")}
        self.assertEqual(self.verdict(SCALE, SCALE_SOLUTION)["status"], "passed", self.said)

    def test_hints_follow_the_first_step_that_fails(self):
        self.write(f"lessons/{SCALE}/hints.md", "## General\r\n## leaks: Count\r\n## leaks: Free\r\n")
        self.assertEqual(self.clinic("hint").strip(), "Hint 1 of 1: General")
        (self.course / f"work/{SCALE}.cu").write_text(changed("/* before */", "float *p; cudaMalloc(&p, 4);", SCALE_SOLUTION))
        self.assertRegex(self.clinic("hint"), r'"No leaks":\s+Hint 1 of 2: Count\s*$')
        self.assertIn("Hint 2 of 2: Free", self.clinic("hint"))


unittest.main(argv=sys.argv[:1] + sys.argv[3:])
