#!/usr/bin/env python3
"""A course of one's own: starting it, borrowing, and the workspaces that belong to it."""

import json
import sys
import unittest

from course import SCALE, SCALE_SOLUTION, InCourse


class Courses(InCourse):
    def verify(self, lesson, status=0):
        return self.clinic("author", "verify", lesson, "--backend", "sim", status=status)

    def test_a_new_lesson_of_each_kind_works(self):
        for number, kind in enumerate(("repair", "speed", "write"), 2001):
            self.clinic("author", "new", f"{number}-{kind}", "--kind", kind)
            self.verify(number)
        self.assertIn("already has", self.clinic("author", "new", "2001-other", status=2))
        self.assertEqual(sorted(each.name for each in self.folder.iterdir()), ["course", "home", "tmp"])
        self.assertEqual(list(self.scratch.iterdir()), [])
        self.write("lessons/course.json", '{"strict": true}')
        self.assertIn("explanation.md is missing", self.verify(2003, status=1))

    def test_verify_wants_the_starter_to_fail_as_its_kind_does(self):
        for kind, starter, words in [("write", SCALE_SOLUTION, "should compile and fail in right"),
                                     ("write", "oops", "should compile and fail in right"),
                                     ("speed", None, "should fail with cost"), ("repair", None, 'needs a "fault"')]:
            self.add_scale(kind=kind)
            if starter:
                self.write(f"lessons/{SCALE}/starter.cu", starter)
            self.assertIn(words, self.verify(1201, status=1))

    def test_files_that_windows_saved_serve_as_well(self):
        self.add_scale()
        page, starter = f"lessons/{SCALE}/explanation.md", f"lessons/{SCALE}/starter.cu"
        self.write(page, "# Why\n<!-- diff -->\n```diff\n```\n")
        self.write(f"tests/lessons/{SCALE}/wrong/a.patch", "Nothing.\nExpect: wrong-result\n--- solution.cu\n+++ fix.cu\n"
                   "@@ -7 +7 @@\n-    /* before */\n+    return;\n")
        self.clinic("author", "quote", 1201)
        quoted, plain = ((self.course / name).read_text() for name in (page, starter))
        for path in self.course.rglob("*.*"):
            path.write_text(path.read_text(), newline="\r\n", encoding="utf-16" if "starter" in path.name else "utf-8-sig")
        self.verify(1201)
        self.clinic("author", "quote", 1201)
        self.assertEqual((self.course / page).read_text("utf-8-sig"), quoted)
        self.clinic("init", "work")
        self.assertEqual((self.folder / f"work/{SCALE}.cu").read_text(), plain)

    def test_verify_names_what_is_left_of_the_example(self):
        self.clinic("author", "new", "2001-mine", "--kind", "write")
        settings = "lessons/2001-mine/lesson.json"
        self.write(settings, (self.course / settings).read_text().replace("Reversing a list", "Mine")
                   .replace("void reverse_values", "void mine"))
        self.write("lessons/2001-mine/README.md", "# Mine\n")
        said = self.verify(2001, status=1)
        self.assertEqual((said.count("still the example"), said.count("but gets")), (1, 1), said)
        self.assertRegex(said, r"(?s)hints.md is still the example.*solution.cu:.*Keep its name and parameters: void mine")
        self.assertIn("add --course", self.bare("author", "verify", "2001", status=2))

    def test_borrowed_lessons_stand_among_its_own_by_number(self):
        self.add_scale(topic="a map")
        self.write("lessons/course.json", '\ufeff{"borrow": ["8", 403, "lost-update", "801"]}\r\n')
        listed = self.clinic("list", "--backend", "sim")
        numbers = [line[2:].split()[0] for line in listed.splitlines() if line[:2] in ("  ", "> ")]
        self.assertEqual(numbers, ["403", "701", "801", "802", "803", "1201"])
        self.assertRegex(listed, r"Chapter 12\n.*Scale \(a map\)")
        self.assertIn("[out-of-bounds]", self.clinic("check", "403", "--backend", "sim", status=1))
        self.assertIn("no lesson 101", self.clinic("read", "101", status=2))
        self.assertIn("borrowed", self.clinic("author", "quote", "403"))

    def test_a_workspace_remembers_its_course(self):
        self.add_scale()
        work = self.folder / "mine"
        self.clinic("init", work)
        (work / f"{SCALE}.cu").write_text(SCALE_SOLUTION)
        self.assertIn("PASS", self.bare("check", "--backend", "sim", cwd=work))
        self.assertIn("1 of 1 passed", self.bare("watch", "--backend", "sim", "--workspace", work))
        self.clinic("read")
        self.clinic("hint")
        self.course = self.course.rename(self.folder / "moved")
        self.assertIn("Scale", self.bare("read", cwd=self.course / "work"))
        self.assertIn("--course FOLDER", self.bare("list", cwd=work, status=2))
        self.clinic("init", work)
        self.assertIn(" passed ", self.bare("list", "--backend", "sim", cwd=work))

    def test_bad_input_gets_the_file_the_key_and_what_is_allowed(self):
        self.assertIn("is no course", self.clinic("list", status=2))
        for metadata, words in [({"kind": "Write"}, '"kind" must be "repair"'), ({"titel": ""}, "allowed are: title"),
                                ({"files": ["../a.cu"]}, '"files" must list names'), ({"seconds": "5"}, "whole number"),
                                ({"given": ["scale.cu"]}, "main file"), ({"task": ""}, '"task" is needed')]:
            self.add_scale(**metadata)
            said = self.clinic("list", status=2)
            self.assertIn(f"{SCALE}/lesson.json", said)
            self.assertIn(words, said)
        self.add_scale()
        for settings, words in [({"borrow": ["99"]}, "99 is none"), ({"borrow": "4"}, "must be a list"),
                                ({"version": 2, "new": 1}, "later release")]:
            self.write("lessons/course.json", json.dumps(settings))
            self.assertIn(words, self.clinic("list", status=2))
        self.write("lessons/course.json", '{"borrow": [403]}')
        self.write("lessons/403-mine/lesson.json", "{}")
        self.assertIn("the same number or name", self.clinic("list", status=2))


unittest.main(argv=sys.argv[:1] + sys.argv[3:])
