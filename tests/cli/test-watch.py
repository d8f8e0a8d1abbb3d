#!/usr/bin/env python3
"""Watch mode, through a real pseudo-terminal of 80 x 24."""

import fcntl
import mmap
import os
import pty
import re
import select
import shutil
import signal
import struct
import subprocess
import termios
import time
import unittest
from pathlib import Path

from student import CLINIC, FIRST, ROOT, SECOND, InWorkspace, environment, solution, starter

LEAVE = "\033[?1049l"


class Watch(InWorkspace):
    def start(self, *arguments, program=CLINIC, **changes):
        self.terminal, self.theirs = pty.openpty()
        self.addCleanup(os.close, self.terminal)
        self.addCleanup(os.close, self.theirs)
        fcntl.ioctl(self.theirs, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
        self.usual = termios.tcgetattr(self.theirs)
        self.scratch = self.folder / "tmp"
        self.scratch.mkdir(exist_ok=True)
        self.watcher = subprocess.Popen(
            [program, *arguments, "--backend", "sim"], cwd=self.folder, stdin=self.theirs, stdout=self.theirs, stderr=self.theirs,
            env=environment(**{"TERM": "xterm", "NO_COLOR": "", "TMPDIR": str(self.scratch), **changes}), preexec_fn=os.setpgrp)
        self.addCleanup(self.watcher.wait)
        self.addCleanup(self.watcher.kill)
        return self.expect("FAIL")

    def expect(self, words, key=""):
        """Presses the key, and returns all that is shown until those words, and to the screen's end."""
        os.write(self.terminal, key.encode())
        seen = b""
        while words.encode() not in seen or (words != LEAVE and b"q quit" not in seen.split(words.encode())[-1]):
            self.assertTrue(select.select([self.terminal], [], [], 120)[0], seen.decode(errors="replace"))
            seen += os.read(self.terminal, 65536)
        return seen.decode()

    def wait_until(self, condition):
        for _ in range(2400):
            if condition():
                return
            time.sleep(0.05)
        self.fail("it never happened")

    def test_a_lesson_from_start_to_finish(self):
        screen = self.start()
        for words in ("Chapter 1", "] 0 of ", "Make to_fahrenheit", f"{FIRST}.cu", "\033[1;31m"):
            self.assertIn(words, screen)
        for key, words in [("h", "Hint 1 of 3"), ("h", "Hint 2 of 3"), ("t", "more lines"), (" ", "Chapter 1"),
                           ("c", "Two processors"), ("l", "(error checking)"), ("o", "20 C is  20 F"), ("v", "FAIL")]:
            rows = self.expect(words, key).split("\033[H")[-1].split("\033[J")[0].split("\r\n")
            self.assertLessEqual(len(rows), 23)
            self.assertLessEqual(max(len(re.sub("\033\\[[0-9;]*[mK]", "", row)) for row in rows), 80)
        self.file.write_bytes(f"// déjà vu\n{solution(FIRST)}".replace("\n", "\r\n").encode("utf-8-sig"))
        screen = self.expect("PASS")
        self.assertIn("] 1 of ", screen)
        self.assertIn("Why it failed", screen)
        self.assertNotIn("Press n", screen)
        self.expect("Press n for the next lesson", " " * 9)
        self.assertIn(f"{SECOND}.cu", self.expect("FAIL", "n"))
        self.expect(LEAVE, "q")
        self.assertEqual(self.watcher.wait(), 0)
        self.assertEqual(termios.tcgetattr(self.theirs), self.usual)

    def test_a_lesson_is_chosen_from_the_list(self):
        self.start()
        self.expect("> 101", "l")
        self.expect("> 103", "jjjk")
        self.assertIn("103-silent-launch.cu", self.expect("FAIL", "\n"))

    def test_the_cells_that_matter_are_on_a_small_screen(self):
        screen = self.start("watch", "403", NO_COLOR="1").split("\033[H")[-1]
        self.assertRegex(screen, r"\.XXXXXXXXXXXX +\(12 rows\)(?s:.*)!!!!!!!!!!!!!(?s:.*)! written out of bounds")

    def test_a_narrow_window(self):
        self.start(NO_COLOR="1")
        fcntl.ioctl(self.theirs, termios.TIOCSWINSZ, struct.pack("4H", 10, 16, 0, 0))
        os.write(self.terminal, b"t")
        seen = b""
        while b"\033[10;1Hh hint" not in seen:
            seen += os.read(self.terminal, 65536)
        self.assertLessEqual(max(map(len, re.split("\033\\[[0-9;]*[A-Za-z]|\r\n", seen.decode().split("\033[H")[-1]))), 16)

    def test_tables_are_drawn_and_answers_come_last(self):
        self.start(NO_COLOR="1")
        pages = self.expect("KAnswer 5", "c" + " " * 20)
        self.assertLess(pages.index("A `cudaMemcpy` with correct"), pages.index("KAnswer 1"))
        self.assertRegex(pages, r"Variable {4,}Meaning\r\n.*  ─+   ─+\r\n.*`threadIdx.x`   its number")
        self.assertNotRegex(pages, r"\|---|<details")

    def test_a_key_opens_the_picture_in_a_browser_that_stays(self):
        browser, opened = self.folder / "browser", self.folder / "opened"
        browser.write_text(f'#!/bin/sh\nsleep 1; cp "$1" "{opened}~" && mv "{opened}~" "{opened}"\n')
        browser.chmod(0o755)
        self.assertIn("Press s", self.start(BROWSER=str(browser)))
        self.assertIn(f"{FIRST}.html", self.expect("open that file", "s"))
        self.expect(LEAVE, "q")
        self.wait_until(opened.exists)
        self.assertIn("to_fahrenheit", opened.read_text())

    def test_saving_by_rename(self):
        self.assertNotIn("\033[1;31m", self.start(NO_COLOR="1"))
        self.file.rename(f"{self.file}~")
        (self.folder / "draft").write_text(solution(FIRST))
        (self.folder / "draft").rename(self.file)
        self.expect("PASS")

    def test_a_change_that_inotify_never_sees(self):
        self.file.write_text(starter(FIRST).ljust(8000))
        with self.file.open("r+b") as file, mmap.mmap(file.fileno(), 0) as memory:
            self.start()
            memory[:] = solution(FIRST).ljust(8000).encode()
            self.expect("PASS")

    def test_a_pass_does_not_outlast_its_file(self):
        self.start()
        self.file.write_text(solution(FIRST))
        self.expect("PASS")
        self.file.unlink()
        self.assertNotIn("PASS", self.expect("is missing").split("\033[H")[-1])
        renamed = self.folder / "Copy-Back.CU"
        renamed.write_text(starter(FIRST))
        self.assertIn(renamed.name, self.expect("FAIL"))
        renamed.write_text("x" * 3_000_000)
        self.expect("larger than 1 MB")
        self.expect("larger than 1 MB", "v")

    def test_a_save_that_changes_nothing_tries_again(self):
        self.start()
        self.wait_until(lambda: not list(self.scratch.iterdir()))
        self.scratch.rmdir()
        self.file.write_text(solution(FIRST))
        self.expect("UNJUDGED")
        self.scratch.mkdir()
        self.file.write_text(solution(FIRST))
        self.expect("PASS")

    def test_an_update_replaces_the_program(self):
        prefix = self.folder.with_name("prefix")
        (prefix / "bin").mkdir(parents=True)
        for name in ("libexec", "share"):
            (prefix / name).symlink_to(Path(CLINIC).parents[1] / name)
        self.start(program=shutil.copy(CLINIC, prefix / "bin"))
        os.rename(shutil.copy(CLINIC, prefix), prefix / "bin/clinic")
        self.file.write_text(solution(FIRST))
        self.expect("PASS")

    def test_findings_come_through_any_output(self):
        self.file.write_text(starter(FIRST).replace("int main(void) {", """int main(void) {
            for (int i = 0; i < 30000; i++) printf("%c\\033[2J\\n", 0);
            cudaFree((void *)64);"""))
        self.start()
        self.assertIn("??[2J", self.expect("What main prints", "o"))
        self.expect("[bad-free]", " " * 700)

    def test_a_last_message_outlasts_the_screen(self):
        course = self.folder.with_name("course")
        shutil.copytree(ROOT / "lessons" / FIRST, course / "lessons" / FIRST)
        shutil.copytree(ROOT / "tests/lessons" / FIRST, course / "tests/lessons" / FIRST)
        (course / "lessons/102-broken").mkdir()
        (course / "lessons/102-broken/lesson.json").write_text("{")
        self.start("--course", course)
        os.write(self.terminal, b"l")
        self.assertEqual(self.watcher.wait(), 2)
        self.assertIn("102-broken/lesson.json", os.read(self.terminal, 65536).decode().split(LEAVE)[1])

    def test_a_save_cancels_the_run_before(self):
        self.start()
        self.file.write_text(starter(FIRST).replace("size_t bytes", "for (;;) {}\nsize_t bytes"))
        self.wait_until(lambda: list(self.scratch.glob("*/*/program.so")))
        self.file.write_text(solution(FIRST))
        self.assertNotIn("still running", self.expect("PASS"))
        self.wait_until(lambda: not list(self.scratch.iterdir()))

    def test_the_terminal_is_restored_after_a_signal(self):
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGABRT):
            self.start()
            self.assertNotEqual(termios.tcgetattr(self.theirs), self.usual)
            self.watcher.send_signal(number)
            self.expect(LEAVE)
            self.assertEqual(self.watcher.wait(), -number)
            self.assertEqual(termios.tcgetattr(self.theirs), self.usual)

    def test_suspending_and_resuming(self):
        self.start()
        self.watcher.send_signal(signal.SIGTSTP)
        self.assertTrue(os.WIFSTOPPED(os.waitpid(self.watcher.pid, os.WUNTRACED)[1]))
        self.assertEqual(termios.tcgetattr(self.theirs), self.usual)
        self.watcher.send_signal(signal.SIGCONT)
        self.expect("FAIL")
        self.expect("Hint 1", "h")


unittest.main(argv=["test"])
