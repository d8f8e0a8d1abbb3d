#!/usr/bin/env python3
"""The student's single commands, and what becomes of their work and progress."""

import json
import resource
import shutil
import signal
import subprocess
import time
import unittest
import zipfile
from pathlib import Path

from student import CLINIC, FIRST, ROOT, SECOND, InWorkspace, environment, solution, starter


def no_room():
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10))


class Progress(InWorkspace):
    def pass_first(self):
        self.file.write_text(solution(FIRST))
        self.assertIn("PASS", self.clinic("check", "101"))

    def test_a_pass_follows_the_contents_and_the_folder(self):
        self.pass_first()
        self.folder = self.folder.rename(self.folder.with_name("moved"))
        self.assertIn(" passed ", self.listed())
        self.assertTrue(self.listed(SECOND).startswith(">"))
        (self.folder / self.file.name).write_text(starter(FIRST) + "\n")
        self.assertIn(" started ", self.listed())
        self.assertIn("FAIL", self.clinic("check", "101", status=1))

    def test_a_pass_with_other_tests_or_another_back_end_is_earned_again(self):
        for key in ("tests", "backend"):
            self.pass_first()
            progress = json.loads(self.progress.read_text())
            progress["lessons"][FIRST[4:]]["passed"][key] = "other"
            self.progress.write_text(json.dumps(progress))
            self.assertIn(" passed ", self.listed())
            self.assertNotEqual(self.record()["passed"][key], "other")
            self.progress.write_text(json.dumps(progress))
            self.assertIn("] 1 of ", self.clinic("watch"))
            self.assertNotEqual(self.record()["passed"][key], "other")

    def test_a_pass_that_new_tests_fail_is_named(self):
        self.pass_first()
        progress = json.loads(self.progress.read_text())
        record = progress["lessons"][FIRST[4:]]
        record["passed"].update(file=record["starter"], tests="other")
        self.progress.write_text(json.dumps(progress))
        self.file.write_text(starter(FIRST))
        self.assertIn(f"now find a fault in: {FIRST}", self.clinic("list"))
        self.assertNotIn(" passed ", self.listed())

    def test_an_unchanged_file_is_not_compiled_again(self):
        first = self.clinic("check", "101", status=1)
        self.assertEqual(self.clinic("check", "101", status=1, env=environment(TMPDIR="/nonexistent")), first)

    def test_version_1_opens(self):
        self.progress.write_text('{"version": 1, "current": "pad-matrix", "lessons": {"pad-matrix": {"hints": 1}}}')
        self.assertIn("Hint 2 of 3", self.clinic("hint"))

    def test_damaged_progress_is_set_aside(self):
        self.progress.write_text('{"version": 1, "less')
        self.pass_first()
        self.assertIn(" passed ", self.listed())
        self.assertEqual(Path(f"{self.progress}.damaged").read_text(), '{"version": 1, "less')

    def test_progress_of_a_later_release_is_left_alone(self):
        self.progress.write_text('{"version": 99}')
        self.assertIn("later release", self.clinic("hint", status=2))
        self.assertEqual(self.progress.read_text(), '{"version": 99}')

    def test_many_at_once_lose_no_update(self):
        lessons = [file.stem for file in self.folder.glob("[1-8]0?-*.cu")]
        for each in [subprocess.Popen([CLINIC, "hint", lesson], cwd=self.folder, stdout=subprocess.DEVNULL) for lesson in lessons]:
            each.wait()
        self.assertEqual({self.record(lesson)["hints"] for lesson in lessons}, {1})

    def test_a_check_that_ends_late_leaves_a_newer_pass(self):
        began, go = self.folder / "began", self.folder / "go"
        self.file.write_text("#include <unistd.h>\n" + starter(FIRST).replace(
            "size_t bytes", f'fopen("{began}", "w"); while (access("{go}", F_OK)) usleep(10000);\nsize_t bytes'))
        with subprocess.Popen([CLINIC, "check", "101", "--backend", "sim"], cwd=self.folder, stdout=subprocess.DEVNULL) as late:
            while not began.exists() and late.poll() is None:
                time.sleep(0.01)
            self.pass_first()
            go.touch()
        self.assertEqual(late.returncode, 1)
        self.assertIn(" passed ", self.listed())

    def test_half_a_report_does_not_stop_the_next(self):
        self.clinic("check", "101", status=1)
        self.assertIn("cannot write", self.clinic("check", "101", "--json", "report.json", status=2, preexec_fn=no_room))
        self.clinic("check", "101", "--json", "report.json", status=1)

    def test_a_full_disk_loses_nothing(self):
        self.file.write_text("/* all my hard work */")
        before = self.progress.read_text()
        self.assertIn("nothing is reset", self.clinic("reset", "101", status=2, preexec_fn=no_room))
        self.clinic("hint", preexec_fn=no_room)
        self.assertEqual((self.file.read_text(), self.progress.read_text()), ("/* all my hard work */", before))

    def test_a_folder_that_has_its_files_is_only_read(self):
        shutil.rmtree(self.folder / ".clinic")
        said = self.clinic("check", "101", "102", "--workspace", ".", status=1)
        self.assertIn("0 passed, 2 failed", said)
        self.assertFalse((self.folder / ".clinic").exists())


class Course(InWorkspace):
    def own_copy(self):
        """A clinic with lessons of its own, and no solutions."""
        prefix, built = self.folder.with_name("prefix"), Path(CLINIC).parents[1]
        shutil.copytree(ROOT / "lessons", prefix / "share/clinic/lessons")
        shutil.copytree(ROOT / "tests/lessons" / FIRST, prefix / "share/clinic/tests/lessons" / FIRST)
        (prefix / "share/clinic/common").symlink_to(ROOT / "common")
        shutil.copytree(built / "libexec", prefix / "libexec", ignore=shutil.ignore_patterns("*.gch"))
        (prefix / "bin").mkdir()
        return shutil.copy(CLINIC, prefix / "bin"), prefix / "share/clinic/lessons" / FIRST

    def test_an_edited_starter_and_an_updated_one_are_told_apart(self):
        program, lesson = self.own_copy()
        (lesson / "starter.cu").write_text(solution(FIRST))
        self.assertIn("has been edited", self.clinic("check", "101", status=1, program=program))
        (lesson / "README.md").write_text("<!-- gpu-output -->\n")
        self.assertIn("An update has changed", self.clinic("check", "101", status=1, program=program))
        self.assertEqual(self.file.read_text(), starter(FIRST))
        self.assertIn("without solutions", self.clinic("solution", "--yes", status=2, program=program))

    def test_line_ends_are_no_change_to_a_starter(self):
        program, lesson = self.own_copy()
        for name in ("starter.cu", "README.md"):
            (lesson / name).write_text((lesson / name).read_text(), newline="\r\n")
        self.assertNotIn("starter", self.clinic("check", "101", status=1, program=program))
        digest = 0xCBF29CE484222325  # of the bytes, as release 0.2.0 recorded it
        for byte in (lesson / "starter.cu").read_bytes():
            digest = (digest ^ byte) * 0x100000001B3 % 2**64
        self.progress.write_text(self.progress.read_text().replace(self.record()["starter"], f"{digest:016x}"))
        self.assertNotIn("starter", self.clinic("check", "101", status=1, program=program))

    def test_a_verdict_depends_on_every_file_of_its_lesson(self):
        program, lesson = self.own_copy()
        cannot_judge = environment(TMPDIR="/nonexistent")
        for name in ("lesson.json", "data/more.txt", f"../../tests/lessons/{FIRST}/suite.c", "../../tests/lessons/shared.h"):
            self.clinic("check", "101", status=1, program=program)
            self.clinic("check", "101", status=1, program=program, env=cannot_judge)
            (lesson / name).parent.mkdir(exist_ok=True)
            with (lesson / name).open("a") as file:
                file.write("\n")
            self.assertIn("temporary folder", self.clinic("check", "101", status=2, program=program, env=cannot_judge))


class OtherFiles(InWorkspace):
    def setUp(self):
        super().setUp()
        (self.folder / "other").mkdir()
        self.other = f"other/{FIRST}.cu"
        (self.folder / self.other).write_text(solution(FIRST))

    def test_check_judges_the_file_that_is_named(self):
        self.assertIn(f"{self.other} · simulator\n\n  PASS", self.clinic("check", self.other))
        self.assertNotIn("passed", self.record())
        self.assertIn("1 passed, 1 failed", self.clinic("check", self.other, self.file.name, status=1))
        self.assertIn("No such file", self.clinic("check", f"missing/{FIRST}.cu", status=2))
        self.file.write_text(solution(FIRST))
        self.clinic("check", str(self.file))
        self.assertIn("passed", self.record())

    def test_a_file_in_the_current_folder_comes_before_the_workspaces(self):
        self.folder /= "other"
        self.assertIn("PASS", self.clinic("check", self.file.name, "--workspace", ".."))

    def test_no_command_takes_one_file_for_another(self):
        self.file.write_text("mine")
        for command in ("reset", "solution", "watch"):
            self.assertIn("is not one of them", self.clinic(command, self.other, status=2))
        self.assertEqual(self.file.read_text(), "mine")

    def test_a_report_replaces_only_a_report(self):
        (self.folder / "notes.json").write_text('{"backend": "mine"}')
        (self.folder / "link").symlink_to(self.file)
        for command in ("check", "run"):
            for name in (self.file.name, "notes.json", "link", ".clinic/progress.json"):
                before = (self.folder / name).read_bytes()
                self.assertIn(name, self.clinic(command, "--json", name, self.other, status=2))
                self.assertEqual((self.folder / name).read_bytes(), before)
            self.clinic(command, "--json", "report.json", self.other)
        self.assertEqual(json.loads((self.folder / "report.json").read_text())["exit_status"], 0)
        self.assertIn('"status": "passed"', self.clinic("check", "--json", "/dev/stdout", self.other))

    def test_submit_replaces_only_its_own_zip(self):
        zip_file = self.folder / "submission.zip"
        self.clinic("submit")
        self.file.write_text("newer")
        self.clinic("submit")
        with zipfile.ZipFile(zip_file) as archive:
            self.assertEqual(archive.read(self.file.name), b"newer")
        for mode in "a", "w":
            with zipfile.ZipFile(zip_file, mode) as archive:
                archive.writestr("essay.txt", "mine")
            before = zip_file.read_bytes()
            self.assertIn("left alone", self.clinic("submit", status=2))
            self.assertEqual(zip_file.read_bytes(), before)

    def test_clangds_flags_follow_a_move_unless_they_were_edited(self):
        flags = self.folder / "compile_flags.txt"
        own = flags.read_text()
        moved = own.replace(str((ROOT / "common").resolve()), "/elsewhere/common")
        for before, after in (moved, own), (moved + "-DMINE\n", moved + "-DMINE\n"):
            flags.write_text(before)
            self.clinic("hint")
            self.assertEqual(flags.read_text(), after)


class Commands(InWorkspace):
    def test_hints_come_one_at_a_time(self):
        self.assertEqual([self.clinic("hint").count("Hint ") for _ in range(4)], [1, 2, 3, 3])

    def test_the_solution_is_not_given_away(self):
        self.file.write_bytes(starter(FIRST).replace("\n", "\r\n").encode("utf-8-sig"))
        self.assertIn("--yes", self.clinic("solution", status=2))
        changes = [line for line in self.clinic("solution", "--yes").splitlines()[2:] if line[:1] in ("+", "-")]
        self.assertIn(len(changes), range(1, 5))

    def test_each_reset_keeps_a_backup(self):
        for number in (1, 2):
            self.clinic("reset", "copy-back")
            self.file.write_text(f"attempt {number}".ljust(2_000_000))
            self.clinic("reset", "copy-back")
        self.assertEqual([Path(f"{self.file}.backup-{n}").read_text().strip() for n in (1, 2)], ["attempt 1", "attempt 2"])
        self.assertEqual(self.file.read_text(), starter(FIRST))

    def test_submit(self):
        self.file.write_text("mine")
        self.file.rename(self.folder / "Copy-Back.CU")
        self.clinic("submit")
        with zipfile.ZipFile(self.folder / "submission.zip") as archive:
            self.assertEqual(archive.read(f"{FIRST}.cu"), b"mine")
            self.assertEqual(len(archive.namelist()), len(list(ROOT.glob("lessons/*/starter.cu"))))

    def test_slips_get_the_nearest_match(self):
        self.assertIn("Did you mean check?", self.clinic("chek", status=2))
        for slip in ("pad", "pad-matirx", "403-pad"):
            self.assertIn("Did you mean 403-pad-matrix?", self.clinic("hint", slip, status=2))

    def test_every_command_has_help(self):
        commands = [line.split()[0] for line in self.clinic("--help").splitlines() if line[:2] == "  " and line[2] != "-"]
        self.assertGreater(len(commands), 12)
        for command in set(commands) - {"grade"}:
            self.assertIn(f"usage: clinic {command}", self.clinic(command, "--help"))

    def test_every_page_reads_as_plain_text(self):
        for file in self.folder.glob("*.cu"):
            for mark in ("<!--", "```", "](", "\033"):
                self.assertNotIn(mark, self.clinic("read", file.name))

    def test_bash_completion(self):
        script = self.clinic("completion", "bash")
        for words, wanted in [("clinic doc", "doctor"), ("clinic hint 403", "403-pad-matrix"), ("clinic check --backend g", "gpu")]:
            *_, before, last = words.split()
            call = f'COMP_WORDS=({words}); COMP_CWORD={words.count(" ")}; _clinic clinic {last} {before}; echo "${{COMPREPLY[@]}}"'
            self.assertEqual(subprocess.check_output(["bash", "-c", script + call], text=True), wanted + "\n")

    @unittest.skipUnless(shutil.which("clangd"), "needs clangd")
    def test_clangd_understands_kernels_and_cublas(self):
        def errors(file):
            said = subprocess.run(["clangd", f"--check={file}", "--check-lines=1"], capture_output=True, text=True).stderr
            return [line for line in said.splitlines() if line.startswith("E[")]

        for file in [*self.folder.glob("70[24]*.cu"), *self.folder.glob("603*.cu")]:
            self.assertEqual(errors(file), [])
        self.file.write_text(starter(FIRST).replace("cudaMalloc", "cudaMaloc"))
        self.assertIn("cudaMaloc", errors(self.file)[0])


unittest.main(argv=["test"])
