#!/usr/bin/env python3
"""Grading again into one folder loses nothing, and remembers nothing that was the machine's fault."""

import json
import os
import signal
import subprocess
import time
from pathlib import Path

from classroom import GraderCase, main, on_load, read_grades, read_results, read_table

# Stands in for a judge on a machine that fails during some files, after a finding was made.
FAILING_JUDGE = """#!/usr/bin/env bash
request=$(cat; echo .)
if [[ -e $0.fails && $request == *UNLUCKY* ]]; then
    echo '{"trouble": "no memory", "findings": [{"severity": "error", "kind": "crash"}]}'
else
    printf %s "${request%.}" | "$0.real"
fi
"""


def processes_with(mark: str) -> list[str]:
    """The command lines of the living processes with this in their environment or arguments."""
    found = []
    for folder in Path("/proc").glob("[0-9]*"):
        try:
            command = (folder / "cmdline").read_text(errors="replace")
            if mark in command + (folder / "environ").read_text(errors="replace"):
                found.append(command)
        except OSError:
            pass
    return found


class Regrading(GraderCase):
    def grade_class(self) -> None:
        self.submit({"ann_1_901_a.cu": self.right, "bo_2_902_a.cu": self.wrong, "cy_3_903_a.rar": ""})
        self.grade()

    def grade_alone(self, name: str, text: str, *arguments: object, status: int = 0) -> str:
        (self.folder / "one").mkdir(exist_ok=True)
        (self.folder / "one" / self.file).write_text(text)
        return self.course.grade(self.folder / "one", "--student", name, "--out", self.out,
                                 "--lessons", self.lesson, *arguments, status=status)

    def imported(self, name: str = "canvas.csv") -> dict[str, str]:
        return {row["ID"]: row["CUDA Clinic"] for row in read_table(self.out / name)[1:]}

    def test_edited_and_foreign_files_stay(self) -> None:
        self.out.mkdir()
        (self.out / "notices.txt").write_text("mine")
        self.grade_class()
        edited = {name: self.read(name) + "cy,3,,,,0.5\n" for name in ("canvas.csv", "feedback/bo-2.html")}
        edited |= {"feedback/letter.txt": "mine", "notices.txt": "mine", "grades.csv.part": "mine"}
        for name, text in edited.items():
            (self.out / name).write_text(text, encoding="utf-8")
        self.submit({"bo_2_904_a.cu": self.right})
        self.assertIn("canvas.new.csv", self.grade())
        self.assertEqual({name: self.read(name) for name in edited}, edited)
        self.assertEqual(self.imported("canvas.new.csv"), {"1": "1", "2": "1"})
        self.assertEqual(self.scores(), {"ann": "1", "bo": "1", "cy": ""})
        self.assertIn('"feedback/bo-2.new.html"', self.read("report.html"))
        (self.out / "canvas.csv").unlink()
        self.grade()
        self.assertEqual([path.name for path in self.out.glob("canvas*")], ["canvas.csv"])
        said = self.grade_alone("ann", self.right, "--gradescope-results", self.out / "notices.txt", status=2)
        self.assertIn("is there already", said)

    def test_the_drafts_of_a_killed_run_are_removed(self) -> None:
        self.grade_class()
        before = sorted(self.out.glob("*.*")) + sorted(self.out.glob("feedback/*"))
        for name in ("grades.csv", "feedback/one-who-has-left.html"):
            (self.out / f"{name}.clinic-draft").write_text("half")
        self.grade()
        after = sorted(self.out.glob("*.*")) + sorted(self.out.glob("feedback/*"))
        self.assertEqual([path for path in after if path.name != "changes.csv"], before)

    def test_a_store_of_somebody_else_is_left(self) -> None:
        self.submit({"ann/a.cu": self.right})
        (self.out / "store/run-0").mkdir(parents=True)
        self.assertIn("another --out", self.grade(status=2))
        self.assertTrue((self.out / "store/run-0").exists())

    def test_overrides_last(self) -> None:
        self.grade_class()
        self.assertEqual(self.read("overrides.csv"), "student,id,lesson,score,comment,extension,submitted\n")
        typed = ('student;id;lesson;score;comment\r\nbo;;;0,5;"Près; <b>\nbut late"\r\n'
                 ";3;403;0,75;\r\nann;;;;Well done\r\nzed;;;1;\r\n").encode("cp1252")
        (self.out / "overrides.csv").write_bytes(typed)
        for _ in range(2):
            self.assertIn('row 5: "zed" is nobody', self.grade())
            self.assertEqual(self.scores(), {"ann": "1", "bo": "0.5", "cy": "0.75"})
            self.assertEqual(self.imported(), {"1": "1", "2": "0.5", "3": "0.75"})
        self.assertIn("Près; &#60;b&#62;\nbut late", self.read("feedback/bo-2.html"))
        self.assertEqual(read_grades(self.out)["ann"]["comment"], "Well done")
        self.assertEqual((self.out / "overrides.csv").read_bytes(), typed)
        self.submit({"bo_4_905_a.cu": self.right})
        for text, cause in {"student,score\nann,ten": "row 2", "student,scor\nann,1": "heading",
                            "student,score\nbo,1": "give the id", "id,score\n1,1\n1,0": "earlier row",
                            "student,score\nann,0,5": "too many"}.items():
            (self.out / "overrides.csv").write_text(text)
            self.assertIn(cause, self.grade(status=2))

    def test_one_student_joins_the_class(self) -> None:
        self.grade_class()
        page = self.read("feedback/bo-2.html")
        self.grade_alone("cy", self.right)
        self.grade_alone("di", self.wrong)
        for _ in "as it is", "with the class graded again":
            self.assertEqual(self.scores(), {"ann": "1", "bo": "0", "cy": "1", "di": "0"})
            self.assertEqual(self.imported(), {"1": "1", "2": "0", "3": "1"})
            self.assertEqual(self.read("feedback/bo-2.html"), page)
            self.grade()
        self.assertIn("other lessons", self.grade_alone("cy", self.right, "--lessons", "4", status=2))
        self.submit({"cy_3_906_403.cu": self.wrong + "\n"})
        (self.submissions / "cy_3_903_a.rar").unlink()
        self.assertIn("--student gave to cy is dropped", self.grade())
        self.assertEqual(self.scores()["cy"], "0")

    def test_a_smaller_class_keeps_the_earlier_reports(self) -> None:
        self.grade_class()
        (self.submissions / "bo_2_902_a.cu").unlink()
        self.grade()
        self.assertEqual(list(self.scores()), ["ann", "cy"])
        self.assertEqual(list(read_grades(self.out / "earlier-1")), ["ann", "bo", "cy"])
        self.assertEqual([path.parts[-3] for path in self.out.rglob("bo-2.html")], ["earlier-1"])

    def test_a_folder_of_the_first_release_opens(self) -> None:
        students = [{"student": name, "id": number, "late": False, "score": 0.0, "max_score": 1.0,
                     "review": [], "notices": [], "feedback": f"feedback/{name}-{number}.html",
                     "lessons": [{"id": self.lesson, "status": "missing", "findings": [],
                                  "score": 0.0, "max_score": 1.0}]}
                    for name, number in (("ann", "1"), ("bo", "2"))]
        files = {
            "results.json": json.dumps({"course_version": "0.1.0+0", "seed": 0, "students": students}),
            "grades.csv": f"student,score,max_score,{self.lesson},id,late,review\nann,0,1,0,1,,\nbo,0,1,0,2,,\n",
            "canvas.csv": "Student,ID,SIS User ID,SIS Login ID,Section,CUDA Clinic\n"
                          "Points Possible,,,,,1\nann,1,,,,0\nbo,2,,,,0.5\n",
            "feedback/ann-1.html": "Ann's", "feedback/bo-2.html": "Bo's", "store/lock-0": ""}
        for name, text in files.items():
            (self.out / name).parent.mkdir(parents=True, exist_ok=True)
            (self.out / name).write_text(text)
        self.grade_alone("ann", self.right)
        self.assertEqual(self.scores(), {"ann": "1", "bo": "0"})
        self.assertEqual(self.imported("canvas.new.csv"), {"1": "1", "2": "0"})
        for name in "canvas.csv", "feedback/bo-2.html", "earlier-1/feedback/ann-1.html":
            self.assertEqual(self.read(name), files[name.removeprefix("earlier-1/")])
        for number, score in (901, "1"), (901, "1"), (903, "0"):
            self.submit({f"ann_1_{number}_a.cu": self.wrong, "bo_2_902_a.cu": self.wrong})
            self.grade()
            self.assertEqual(self.scores()["ann"], score, "the files from --student last until a new upload")

    def test_a_verdict_is_stored_only_while_it_holds(self) -> None:
        self.course = self.course.copy(self.folder / "course", [self.lesson])
        judge = self.course.helper("judge")
        judge.rename(f"{judge}.real")
        judge.write_text(FAILING_JUDGE)
        judge.chmod(0o755)
        Path(f"{judge}.fails").touch()
        self.submit({"ann/a.cu": f"{self.right}// UNLUCKY\n", "bo/a.cu": self.right})
        self.grade(status=3)
        self.assertEqual(self.scores(), {"ann": "", "bo": "1"})
        self.assertIn("no memory", read_results(self.out)["ann"]["review"][0])
        self.assertEqual(len(list(self.out.glob("store/verdicts/*/*"))), 1)
        Path(f"{judge}.fails").unlink()
        self.assertIn("1 to judge", self.grade())
        self.assertEqual(self.scores(), {"ann": "1", "bo": "1"})
        for changed in f"lessons/{self.lesson}/lesson.json", "common/support/clinic/check.h":
            with (self.course.root / changed).open("a") as file:
                file.write("\n")
            self.assertIn("2 to judge", self.grade())

    def test_no_judge_outlives_the_grader(self) -> None:
        self.submit({"ann/a.cu": on_load(self.right, "for (volatile int i = 0;; i = !i) {}")})
        scratch = self.folder / "scratch"
        scratch.mkdir()
        command = self.course.command(self.submissions, "--out", self.out, "--lessons", self.lesson)

        def wait_until(condition) -> None:
            deadline = time.monotonic() + 60
            while not condition():
                self.assertLess(time.monotonic(), deadline, processes_with(str(scratch)))
                time.sleep(0.02)

        def is_running() -> bool:
            found = subprocess.run(["grep", "-rqs", "--include=program.cu", "on_load", scratch], check=False)
            return found.returncode == 0 and any(scratch.glob("*/*/program.so"))

        for number in signal.SIGINT, signal.SIGKILL:
            with subprocess.Popen(command, env=os.environ | {"TMPDIR": str(scratch)},
                                  stderr=subprocess.DEVNULL,
                                  preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as run:
                wait_until(is_running)
                run.send_signal(number)
            self.assertEqual(run.returncode, -number)
            wait_until(lambda: not processes_with(str(scratch)) and not any(scratch.iterdir()))
            self.assertEqual(list(self.out.glob("store/verdicts/*/*")), [])


main()
