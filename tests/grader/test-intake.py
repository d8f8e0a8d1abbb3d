#!/usr/bin/env python3
"""Downloads as they really come: every file reaches its student and lesson, or is listed."""

import io
import json
import tarfile

from classroom import GraderCase, main, read_grades, read_table, zipped

UUID = "3f2b8c1e-5a4d-4e6f-9b7a-0c1d2e3f4a5b"


class Intake(GraderCase):
    def download(self, contents: bytes) -> None:
        self.submissions = self.folder / "download.zip"
        self.submissions.write_bytes(contents)
        self.grade()

    def notices(self) -> str:
        return (self.out / "notices.txt").read_text(encoding="utf-8")

    def test_canvas(self) -> None:
        self.download(zipped({
            f"doejane_LATE_4211_900_{self.lesson}-1.cu": self.right,
            f"doejane_4211_800_{self.file}": self.wrong,
            f"doejane_77_801_{self.lesson}-{UUID}.cu": self.wrong,
            "müller_zoë_5_802_403_Pad_Matrix.CU": self.right,
            "roe_6_803_work-1.zip": zipped({f"work/{self.file}": self.right}),
            "poe_7_text.html": "see my email", "stray.pdf": ""}))
        rows = [(r["student"], r["id"], r["late"], r["score"])
                for r in read_table(self.out / "grades.csv")]
        self.assertEqual(rows, [("doejane", "4211", "late", "1"), ("doejane", "77", "", "0"),
                                ("müller_zoë", "5", "", "1"), ("poe", "7", "", ""),
                                ("roe", "6", "", "1")])
        for listed in "was passed over", "poe: text.html matches no", "stray.pdf names no student":
            self.assertIn(listed, self.notices())
        self.assertEqual((self.out / "canvas.csv").read_text(encoding="utf-8").splitlines()[:3],
                         ["Student,ID,SIS User ID,SIS Login ID,Section,CUDA Clinic",
                          "Points Possible,,,,,1", "doejane,4211,,,,1"])

    def test_moodle(self) -> None:
        self.download(zipped({
            f"José Núñez_31_assignsubmission_file/{self.file}": self.right,
            f"Old Style_32_assignsubmission_file_/lab/{self.file}": self.wrong,
            f"Flat Style_33_assignsubmission_file_{self.file}": self.right}))
        self.assertEqual(self.cells(), {"Flat Style": "1", "José Núñez": "1", "Old Style": "0"})
        self.assertFalse((self.out / "moodle.csv").exists(), "31 may be a team's number")

    def test_blackboard(self) -> None:
        self.download(zipped({
            f"Lab_2_ann_lee_attempt_2026-03-02-10-00-00_{self.file}": self.right,
            f"Lab_2_ann_lee_attempt_2026-03-01-23-00-00_{self.file}": self.wrong,
            "Lab_2_ann_lee_attempt_2026-03-01-23-00-00.txt": "receipt",
            f"Lab_2_bo_lee_attempt_2026-03-01-09-00-00_{self.file}": self.wrong}))
        self.assertEqual(self.cells(), {"ann_lee": "1", "bo_lee": "0"})

    def test_zips_from_finder_and_windows(self) -> None:
        self.download(zipped({
            f"class/ann/{self.file}": self.right, "class/.DS_Store": "",
            f"__MACOSX/class/ann/._{self.file}": "", "class/ann/Thumbs.db": "",
            f"class\\bo\\work\\{self.file}": self.right.replace("\n", "\r\n").encode("utf-16"),
            f"class/RenXe/{self.file}": self.wrong}).replace(b"RenXe", b"Ren\x82e"))
        self.assertEqual(self.cells(), {"ann": "1", "bo": "1", "Renée": "0"})
        self.assertEqual(len(self.notices().splitlines()), 1, "only the enclosing folder")

    def test_a_class_of_one_is_no_enclosing_folder(self) -> None:
        self.submit({f"ann/work/{self.file}": self.right, "ann/notes/todo.txt": ""})
        self.grade()
        self.assertEqual(self.cells(), {"ann": "1"})

    def test_folders_and_clones(self) -> None:
        starter = f"lessons/{self.lesson}/starter.cu"
        buffer = io.BytesIO()
        with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
            archive.add(self.course.root / "solutions" / self.file, f"./{self.file}")
        self.submit({
            f"clone/{starter}": self.wrong, f"clone/solutions/{self.file}": self.right,
            f"clone/work/{self.file}": self.wrong, "clone/.git/HEAD": "",
            f"idle/{starter}": self.wrong, f"idle/solutions/{self.file}": self.right,
            f"twice/a/{self.file}": self.right, f"twice/b/{self.file}": self.wrong,
            f"same/{self.file}": self.right, f"same/{self.lesson} (1).cu": self.right,
            "number/403.cu": self.right, "misnamed/homework.cu": self.right,
            "tarred.tar.gz": buffer.getvalue(), "link/notes.txt": ""})
        (self.submissions / "link" / self.file).symlink_to(self.submissions / "same" / self.file)
        self.assertIn("2 distinct", self.grade())
        self.assertEqual(self.cells(), {
            "clone": "0", "idle": "0", "twice": "unjudged", "same": "1", "number": "1",
            "misnamed": "1", "tarred": "1", "link": "unjudged"})
        for listed in "twice: REVIEW", "403.cu was taken for", "homework.cu was taken for":
            self.assertIn(listed, self.notices())

    def test_a_bad_archive_costs_only_its_student(self) -> None:
        good: dict[str, str | bytes] = {self.file: self.right}
        nested = zipped(good)
        for _ in range(3):
            nested = zipped({"inner.zip": nested})
        causes = {"dots": (zipped(good | {"../escaped": ""}), "leads out"),
                  "absolute": (zipped(good | {f"{self.folder}/escaped": ""}), "leads out"),
                  "link": (zipped(good | {"link": "target"}, ("link",)), "is a link"),
                  "large": (zipped(good | {"zeros": bytes(65 << 20)}), "more than 64 MB"),
                  "deep": (nested, "inside 3 other"), "cut": (zipped(good)[:200], "unpacked")}
        self.submit({f"{name}.zip": contents for name, (contents, _) in causes.items()})
        self.submit({"honest.zip": zipped(good)})
        self.grade()
        self.assertEqual(self.cells(), dict.fromkeys(causes, "unjudged") | {"honest": "1"})
        for name, (_, cause) in causes.items():
            self.assertIn(cause, read_grades(self.out)[name]["review"])
        self.assertEqual(list(self.folder.rglob("escaped")), [])
        imported = {r["Student"]: r["CUDA Clinic"] for r in read_table(self.out / "canvas.csv")}
        self.assertEqual(imported, {"Points Possible": "1", "honest": "1"})

    def students_in(self, names: list[str], *arguments: str) -> list[tuple[str, str]]:
        self.start_again()
        self.submit({name: zipped({self.file: self.right}) if name.endswith(".zip") else self.right
                     for name in names})
        self.grade(*arguments)
        return [(row["student"], row["id"]) for row in read_table(self.out / "grades.csv")]

    def test_numbers_in_a_name_do_not_make_it_canvas(self) -> None:
        for stems in (["alice_2026_03_lab1", "bob_2026_04_lab1"], ["alice_2026_03_lab1"],
                      ["alice_2026_11_lab1", "bob_2026_12_lab1"], ["al_344_111_a", "bo_344_112_a"],
                      ["alice", "bob", "carol_4211_98765_lab1"]):
            self.assertEqual(self.students_in([f"{stem}.zip" for stem in stems]),
                             [(stem, "") for stem in stems])

    def test_canvas_is_known_by_all_its_names(self) -> None:
        forged = f"mal_66_98767_Lab 1_victim_attempt_2026-03-01-09-00-00_{self.file}"
        names = ["doe_4211_98765_submission.zip", "roe_2026_98766_submission.zip"]
        self.assertEqual(self.students_in(names), [("doe", "4211"), ("roe", "2026")])
        names += [forged, "team_1_55_98768_a.cu", "kim_7_98769_20261234_a.cu", "extra/a.cu",
                  "eve_8_98770_Roe_31_assignsubmission_file_a.cu"]
        found = self.students_in(names)
        self.assertEqual(found, [("doe", "4211"), ("eve", "8"), ("extra", ""), ("kim", "7"),
                                 ("mal", "66"), ("roe", "2026"), ("team_1", "55")])
        self.assertEqual([(row["Student"], row["ID"], row["SIS Login ID"])
                          for row in read_table(self.out / "canvas.csv")[1:]],
                         [(name, number, "") for name, number in found if number])

    def test_it_asks_where_names_fit_two_formats(self) -> None:
        for stems in (["alice_2025_11_lab1", "bob_2026_12_lab1"],
                      ["alice_20260301_1200_lab", "bob_20260302_1345_lab"],
                      ["alice_1234567_1_lab", "bob_1234568_2_lab"], ["al_4211_344_a", "bo_4212_344_a"],
                      ["cs_101_1001_alice", "cs_101_1002_bob"]):
            names = [f"{stem}.zip" for stem in stems]
            self.assertEqual(self.students_in(names, "--format", "folders"),
                             [(stem, "") for stem in stems])
            self.assertIn("--format canvas or --format folders", self.grade(status=2))
        self.assertEqual(self.students_in(["al_2026_11_a.cu", "bo_2026_12_a.cu"], "--format", "canvas"),
                         [("al", "2026"), ("bo", "2026")])
        self.assertEqual(read_table(self.out / "canvas.csv")[1:], [], "one id for two names")

    def test_blackboard_logins_stay_whole(self) -> None:
        def names(title: str, logins: list[str], word: str = "attempt") -> list[str]:
            return [f"{title}_{login}_{word}_2026-03-01-09-00-00_a_1_2_b.cu" for login in logins]

        for title in "Lab 1", "Lab_1":
            for logins in ["s_1001", "s_1002"], ["s_1001"], ["1001", "1002"]:
                self.assertEqual(self.students_in(names(title, logins)), [(s, "") for s in logins])
        unclear, whole = names("Lab_two", ["van_dam", "van_eck"]), [("van_dam", ""), ("van_eck", "")]
        self.assertEqual(self.students_in(unclear, "--blackboard-title", "Lab_two"), whole)
        self.assertIn("--blackboard-title", self.grade(status=2))
        self.submit({"Lab_two_van_dam_attempt_2026-03-01-09-00-00.txt": "Name: Jo Dam (van_dam)\r\n"})
        self.grade()
        self.assertEqual(self.scores(), {"van_dam": "1", "van_eck": "1"})
        self.assertEqual(self.students_in(names("Lab", ["jo", "ko"], "Versuch")), [("jo", ""), ("ko", "")])

    def test_a_file_is_known_by_its_function(self) -> None:
        names = ["hw1.cu", f"kim_{self.file}", f"{self.lesson}-10.cu", f"{self.lesson} - 副本.cu",
                 f"{self.lesson}.cpp", "101-copy-back.cu", "answer.txt", "src/Main.CC", "starter.cu"]
        self.submit({f"right{i}/{name}": self.right for i, name in enumerate(names)})
        spread = self.right.replace("void pad_matrix(", "void\npad_matrix /* ; */\n(")
        mentions = ('// void pad_matrix() {\n/* pad_matrix() { */ char *s = "pad_matrix() {";\n'
                    "void pad_matrix(); int main() { if (pad_matrix()) {} }\n")
        self.submit({"spread/a.cu": spread.replace("\n", "\r\n").encode("utf-16"),
                     "wrong/hw1.cu": self.wrong, "mentions/a.cu": mentions,
                     f"beside/{self.file}": self.right, "beside/main.cu": mentions,
                     "long/a.cu": "pad_matrix(" * 90000, "long/b.cu": "/*" * 500000,
                     "other/a.cu": self.course.solution("101-copy-back")})
        self.grade()
        self.assertEqual(self.scores(), {f"right{i}": "1" for i in range(len(names))} | {
            "spread": "1", "wrong": "0", "mentions": "", "beside": "1", "long": "", "other": ""})
        self.assertIn("other: REVIEW: an upload was not used: a.cu is no file that", self.read("notices.txt"))

    def test_a_helper_may_have_another_lessons_name(self) -> None:
        other = "101-copy-back"
        function = json.loads((self.course.root / "lessons" / other / "lesson.json").read_text())["function"]
        name = function.split("(")[0].split()[-1]
        by_macro = "#define MINE pad_matrix\n" + self.right.replace("void pad_matrix(", "void MINE(")
        self.submit({"ann/a.cu": f"{self.right}static void {name}(void) {{}}\n",
                     f"ann/{other}.cu": self.course.starter(other)})
        self.grade("--lessons", "101,403")
        self.assertEqual(self.scores(), {"ann": "1"})
        self.submit({f"bo/{self.file}": f"{by_macro}void {name}(void) {{}}\n"})
        self.grade()
        self.assertEqual(self.scores(), {"ann": "1", "bo": "1"})

    def test_an_upload_that_was_not_used_is_for_review(self) -> None:
        starter = f"lessons/{self.lesson}/starter.cu"
        self.submit({
            "rar/work.rar": "Rar!", "alone.rar": "Rar!", "scan/answers.pdf": "%PDF",
            f"retry/{self.file}": self.wrong, "retry/fixed.rar": "Rar!",
            f"done/{self.file}": self.right, "done/extra.rar": "Rar!",
            f"essay/{self.file}": self.wrong, "essay/report.pdf": "%PDF",
            f"copy/{self.file}": self.wrong, "copy/mine.cu": self.right,
            f"backup/{self.file}": self.right, "backup/old.cu": self.wrong,
            f"in-place/{starter}": self.right, "empty/.DS_Store": ""})
        self.grade()
        self.assertEqual(self.scores(), {
            "rar": "", "alone": "", "scan": "", "retry": "", "done": "1", "essay": "0", "copy": "",
            "backup": "1", "in-place": "", "empty": "0"})
        self.assertIn("work.rar", read_grades(self.out)["rar"]["review"])
        self.assertEqual([row["Student"] for row in read_table(self.out / "canvas.csv")[1:]],
                         ["backup", "done", "empty", "essay"])

    def test_what_is_no_class_is_refused(self) -> None:
        self.assertIn("cannot read", self.grade(status=2))
        self.submit({self.file: self.right})
        self.assertIn("--student NAME", self.grade(status=2))
        self.grade("--student", "ann")
        self.assertEqual(self.cells(), {"ann": "1"})


main()
