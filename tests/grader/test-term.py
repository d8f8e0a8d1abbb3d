#!/usr/bin/env python3
"""The term: due dates and extensions, feedback to upload, what a regrade changed, and copies."""

import io
import json
import zipfile

from classroom import GraderCase, main, read_grades, read_table, zipped

DAILY = {"due": "2026-03-01 23:59", "late": {"percent_per_day": 10, "grace_minutes": 5, "most_days": 3}}
WORKSHEET = ("Identifier,Full name,Status,Group,Grade,Maximum Grade,Grade can be changed,"
             "Last modified (submission),Last modified (grade),Feedback comments\n")


class Term(GraderCase):
    def grade_with(self, settings: dict, *arguments: object, **options) -> str:
        path = self.folder / "lab.json"
        path.write_text(json.dumps({"lessons": {"403": 10}} | settings))
        return self.grade("--assignment", path, *arguments, **options)

    def override(self, text: str) -> None:
        (self.out / "overrides.csv").write_text(text)

    def attempts(self, times: dict[str, str]) -> None:
        self.submit({f"Lab_{login}_attempt_2026-{time}_a.cu": self.right for login, time in times.items()})

    def worksheet(self, rows: list[tuple[int, str, str, str, str]], heading: str = WORKSHEET):
        lines = [f'Participant {number},{name},"{status}",{group},,10.00,Yes,"{time}",-,\n'
                 for number, name, status, group, time in rows]
        (self.folder / "sheet.csv").write_text(heading + "".join(lines), encoding="utf-8")
        return self.folder / "sheet.csv"

    def returned(self) -> dict[str, bytes]:
        with zipfile.ZipFile(self.out / "feedback.zip") as made:
            return {name: made.read(name) for name in made.namelist()}

    def test_blackboard_has_each_attempts_time(self) -> None:
        self.attempts({"ann": "03-01-23-59-59", "bo": "03-02-00-04-59", "cy": "03-02-00-05-00",
                       "di": "03-03-00-05-00", "ed": "03-05-00-04-00", "flo": "03-05-00-05-00"})
        self.submit({"Lab_ann_attempt_2026-03-04-09-00-00_report.pdf": "",
                     "Lab_gus_attempt_2026-03-02-09-00-00_a.cu": self.wrong})
        self.grade_with(DAILY)
        expected = {"ann": "10", "bo": "10", "cy": "9", "di": "8", "ed": "7", "flo": "0", "gus": "0"}
        self.assertEqual(self.scores(), expected)
        di = read_grades(self.out)["di"]
        self.assertEqual([di[key] for key in (self.lesson, "late", "submitted", "late_penalty")],
                         ["10", "late", "2026-03-03 00:05", "2"])
        self.assertIn("That costs 20%", self.read("feedback/di.html"))
        self.override("student,score,extension\ncy,,1\ndi,,2 March 2026 11:59 PM\ned,9.5,\nflo,,13/3/2026\n")
        self.grade_with(DAILY)
        self.assertEqual(self.scores(), expected | {"cy": "10", "di": "9", "ed": "9.5", "flo": "10"})
        self.submissions = self.folder / "one"
        self.submit({"a.cu": self.right})
        self.grade_with(DAILY, "--student", "gus")
        self.assertEqual(self.scores()["gus"], "9", "work that is put right is still late")

    def test_a_due_date_alone_costs_nothing(self) -> None:
        self.attempts({"ann": "03-01-23-59-59", "bo": "03-02-00-00-00"})
        self.grade_with({"due": "2026-03-01"})
        self.assertEqual([(row["score"], row["late"]) for row in read_grades(self.out).values()],
                         [("10", ""), ("10", "late")])

    def test_canvas_says_only_whether(self) -> None:
        self.submit({"ann_1_901_a.cu": self.right, "bo_LATE_2_902_a.cu": self.right})
        self.grade_with({"due": "2026-03-01", "late": {"percent": 25}})
        self.assertEqual(self.scores(), {"ann": "10", "bo": "7.5"})
        self.assertIn("not by how much", self.grade_with(DAILY))
        self.assertEqual(self.scores(), {"ann": "10", "bo": ""})
        self.assertEqual(list(self.returned()), ["ann_1_901_a.cu"])
        self.override("id,submitted\n2,03.03.2026 12:00\n")
        self.grade_with(DAILY)
        self.assertEqual(read_table(self.out / "canvas.csv")[2]["CUDA Clinic"], "8")

    def test_moodle_has_times_and_extensions_in_its_worksheet(self) -> None:
        names = ["Ann Ito", "Bo Li", "Cy Cox", "Di Day", "Ed Eze", "Flo Fox"]
        self.submit({f"{name}_{i + 1}_assignsubmission_file/a.cu": self.right for i, name in enumerate(names)})
        self.grade_with(DAILY)
        self.assertEqual(set(self.scores().values()), {""}, "without the worksheet there is no time")
        extended = "Submitted - 1 day 2 hours late - Extension granted until: Monday, 2 March 2026, 12:00 PM"
        times = [("", "Sunday, 1 March 2026, 12:30 AM"), ("", "Monday, March 2, 2026, 12:30\u202fPM"),
                 (extended, "Tuesday, 3 March 2026, 11:00 AM"), ("", "martes, 3 de marzo de 2026, 09:00"),
                 ("", "Mittwoch, 4. März 2026, 09:00"), ("", "-")]
        rows = [(i + 1, names[i], status, "", time) for i, (status, time) in enumerate(times)]
        for heading in WORKSHEET, "ID,Name,Status,Gruppe,Bewertung,Bestwertung,Änderbar,Abgabe,Zuletzt,Text\n":
            self.grade_with(DAILY, "--roster", self.worksheet(rows, heading))
            self.assertEqual(list(self.scores().values()), ["10", "9", "9", "8", "7", ""])

    def test_an_old_worksheet_does_not_time_new_work(self) -> None:
        self.submit({f"{name}_assignsubmission_file/a.cu": self.wrong for name in ("Ann Ito_1", "Bo Li_2")})
        rows = [(1, "Ann Ito", "", "", "1 March 2026, 9:00 AM"), (2, "Bo Li", "", "", "1 March 2026, 9:00 AM")]
        self.grade_with(DAILY, "--roster", self.worksheet(rows))
        self.submit({"Bo Li_2_assignsubmission_file/a.cu": self.right})
        for _ in range(2):
            self.assertIn("Download it again", self.grade_with(DAILY))
            self.assertEqual(list(self.scores().values()), ["0", ""])
        self.grade_with(DAILY, "--roster", self.worksheet([rows[0], (2, "Bo Li", "", "", "3 March 2026, 9:00 AM")]))
        self.assertEqual(list(self.scores().values()), ["0", "8"])

    def test_folders_have_no_time(self) -> None:
        self.submit({"ann/a.cu": self.right})
        self.assertIn("counts as on time", self.grade_with(DAILY))
        self.assertEqual(self.scores(), {"ann": "10"})
        self.assertFalse((self.out / "feedback.zip").exists())

    def test_gradescope_has_its_own_dates(self) -> None:
        self.submit({"a.cu": self.right})
        metadata, results = self.folder / "metadata.json", self.folder / "results.json"
        due = {"due_date": "2026-03-07T23:00:00.000000-08:00"}
        own = {"assignment": {"due_date": "2026-03-09T18:00:00.000000+02:00"}}
        for user, score in ({}, 8), (own, 9):
            metadata.write_text(json.dumps({"created_at": "2026-03-09T09:30:00.365935-07:00",
                                            "assignment": due, "users": [user]}))
            self.grade_with(DAILY, "--student", "s", "--gradescope-results", results,
                            "--gradescope-metadata", metadata)
            self.assertEqual(json.loads(results.read_text())["score"], score)
            self.assertIn("submitted 2026-03-09 09:30", results.read_text())

    def test_canvas_gets_back_each_upload_by_name_and_type(self) -> None:
        self.submit({"ann_1_901_old.cu": self.wrong, "ann_1_903_work.zip": zipped({self.file: self.right}),
                     "böli_LATE_2_902_a.cu": self.wrong})
        self.grade()
        files = self.returned()
        self.assertEqual(list(files), ["ann_1_903_work.zip", "böli_LATE_2_902_a.cu"])
        self.assertEqual(zipfile.ZipFile(io.BytesIO(files["ann_1_903_work.zip"])).read("feedback.html"),
                         (self.out / "feedback/ann-1.html").read_bytes())
        self.assertIn(b"write past the end", files["böli_LATE_2_902_a.cu"])
        self.submissions = self.folder / "one"
        self.submit({"a.cu": self.right})
        self.grade("--student", "2")
        self.assertEqual(list(self.returned()), list(files))
        self.assertIn(b"1 of 1 points", self.returned()["böli_LATE_2_902_a.cu"])

    def test_moodle_gets_a_teams_page_for_each_member(self) -> None:
        self.submit({"Red_3_assignsubmission_file/a.cu": self.right})
        self.grade("--roster", self.worksheet([(1, "Ann Ito", "", "Red", "-"), (2, "Bo_Li", "", "Red", "-"),
                                               (3, "Cy Cox", "", "Blue", "-")]))
        self.assertEqual(list(self.returned()), ["Ann Ito_1_assignsubmission_file_/feedback.html",
                                                 "Bo Li_2_assignsubmission_file_/feedback.html"])

    def test_a_regrade_lists_what_changed(self) -> None:
        self.attempts({"ann": "03-01-09-00-00", "bo": "03-02-09-00-00", "cy": "03-01-09-00-00"})
        self.submit({"Lab_di_attempt_2026-03-01-09-00-00_a.cu": self.wrong})
        self.grade_with(DAILY)
        self.assertFalse((self.out / "changes.csv").exists())
        self.attempts({"di": "03-01-10-00-00", "ed": "03-01-10-00-00"})
        self.override("student,lesson,score,extension\nbo,,,1\ncy,403,4,\n")
        self.assertIn("marks of 4 students have changed", self.grade_with(DAILY))
        expected = ["student,id,before,after,what", "bo,,9,10,the late penalty from 10% to 0%",
                    f"cy,,10,4,{self.lesson} from 10 to 4 (overrides.csv)",
                    f"di,,0,10,{self.lesson} from 0 to 10 (another file)", "ed,,none,10,new in this run"]
        self.assertEqual(self.read("changes.csv").splitlines(), expected)
        self.assertIn("No mark has changed", self.grade_with(DAILY))
        self.assertEqual(self.read("changes.csv").splitlines(), expected)

    def test_the_solution_is_noted_and_files_are_exported(self) -> None:
        self.submit({"ann/a.cu": "\ufeff" + self.right.replace("\n", "\r\n"), "bo/a.cu": self.right + "// mine\n",
                     "cy/a.cu": self.wrong, "../x/keep": ""})
        self.grade("--sources", self.folder / "sources")
        self.assertEqual(json.loads(self.read("results.json"))["similar"],
                         [{"lesson": self.lesson, "likeness": "solution", "students": ["ann"]}])
        self.assertEqual(self.scores(), {"ann": "1", "bo": "1", "cy": "0"})
        self.assertIn("identical to the solution", self.read("report.html"))
        self.assertNotIn("identical", self.read("feedback/ann.html"))
        lesson = self.folder / "sources" / self.lesson
        self.assertEqual({str(path.parent.relative_to(lesson)): path.read_text() for path in lesson.rglob("*.cpp")},
                         {"starter": self.wrong, "students/ann": self.right, "students/cy": self.wrong,
                          "students/bo": self.right + "// mine\n"})
        self.assertIn("new or empty", self.grade("--sources", self.folder / "x", status=2))

    def test_bad_input_gets_the_file_the_key_and_what_is_allowed(self) -> None:
        self.submit({"ann/a.cu": self.right})
        due = {"due": "2026-03-01"}
        cases = [({"version": 2}, '"version" must be 1'), ({"lessons": "403"}, '"lessons" must be a list'),
                 ({"lessons": {"403": "ten"}}, '"lessons"."403" must be a number from 0'),
                 ({"deadline": 1}, '"deadline" is unknown. The keys allowed are: version title'),
                 ({"late": {}}, '"late" needs "due"'), (due | {"late": 10}, '"late" must be an object'),
                 (due | {"late": {"percent": 101}}, '"late"."percent" must be a number from 0 to 100'),
                 (due | {"late": {"per_day": 1}}, '"late"."per_day" is unknown. The keys allowed are: percent'),
                 (due | {"late": {"most_days": 1.5}}, '"late"."most_days" must be a whole number')]
        cases += [({"due": text}, '"due" must be a date and a time') for text in (
            5, "Friday", "2026-02-30", "3/4/2026", "2026-03-01 5pm", "2026-03-01 25:00", "2026-03-01T12:00Z",
            "2026-03-01 12:00-08:00", "2026-03-01 11:59 PM EST")]
        for settings, complaint in cases:
            self.assertIn(f"lab.json: {complaint}", self.grade_with(settings, status=2))
        self.out.mkdir()
        for text, complaint in {"student,extension\nann,soon": '"extension" must be a number of days, or a date',
                                "student,submitted\nann,3/4/2026 9:00": '"submitted" must be a date',
                                "student,lesson,extension\nann,403,1": "a time is for the whole"}.items():
            self.override(text)
            self.assertIn(f"overrides.csv, row 2: {complaint}", self.grade_with(due, status=2))


main()
