#!/usr/bin/env python3
"""The handout and the Gradescope zip: what they hold, and what they replace."""

import re
import zipfile

from classroom import GraderCase, main, zipped

OPTIONS = "--handout", "--gradescope"
OTHER = "101-copy-back"


class Handout(GraderCase):
    def pack(self, option: str, *arguments: object) -> dict[str, bytes]:
        """The course's files in the zip."""
        self.course.grade(option, self.folder / "made.zip", *arguments)
        with zipfile.ZipFile(self.folder / "made.zip") as made:
            return {name.split("/", 1)[1]: made.read(name) for name in made.namelist() if "/" in name}

    def test_it_has_no_answers(self) -> None:
        files = self.pack("--handout")
        for name in f"tests/lessons/{self.lesson}/suite.c", ".devcontainer/devcontainer.json", "START-HERE.md":
            self.assertIn(name, files)
        for name in files:
            self.assertNotRegex(name, r"^(solutions|lessons/.*/explanation)|\.patch$")
        fix = b"padded[row * (cols + 1) + col] = border"
        self.assertIn(fix, self.right.encode())
        self.assertEqual([name for name, contents in files.items() if fix in contents], [])

    def test_it_has_all_that_builds_the_product(self) -> None:
        root = self.course.root
        every = ",".join(path.parent.name for path in root.glob("lessons/*/lesson.json"))
        files = self.pack("--handout", "--lessons", every)
        sources = [*root.glob("common/**/*"), *root.glob("cmake/**/*"), *root.glob("docs/*/*.md")]
        missing = {str(path.relative_to(root)) for path in sources if path.is_file()} - set(files)
        self.assertEqual(missing, set())
        for page in root.glob("lessons/*/README.md"):
            for picture in re.findall(r"!\[.*\]\((.*)\)", page.read_text("utf-8")):
                self.assertIn(str((page.parent / picture).resolve().relative_to(root)), files)

    def test_it_has_only_the_assignment(self) -> None:
        assignment = self.folder / "lab.json"
        assignment.write_text('{"lessons": [403, 101], "seed": 918273645}')
        for option in OPTIONS:
            for arguments, lessons in {("--assignment", assignment): {OTHER, self.lesson},
                                       ("--lessons", "403"): {self.lesson}}.items():
                files = self.pack(option, *arguments)
                self.assertEqual(set(re.findall(r"lessons/(\d+-[^/]+)/", " ".join(files))), lessons)
                self.assertEqual([name for name in files if b"918273645" in files[name]], [])

    def test_strays_stay_out_and_linked_lessons_go_in(self) -> None:
        self.course = self.course.copy(self.folder / "course", [OTHER, self.lesson])
        root, lesson = self.course.root, f"lessons/{self.lesson}"
        for stray in (f"{lesson}/solution.cu", f"{lesson}/notes.md", f"{lesson}/answer.svg",
                      f"{lesson}/old/starter.cu", "lessons/answers.txt", "lessons/chapters/exam.md",
                      "docs/answers.md", "docs/book/out/403.html", "common/support/mine.cu"):
            (root / stray).parent.mkdir(parents=True, exist_ok=True)
            (root / stray).write_text("THE ANSWER")
        pictures = "one 1.png", "two 2.png", "three 3.jpg", "Four.PNG"
        for name in pictures:
            (root / lesson / name).touch()
        (root / lesson / "README.md").write_text('![](<one 1.png>) ![](two%202.png) <img src="three 3.jpg"> ![](Four.PNG "4")')
        for number, linked in enumerate((lesson, f"tests/{lesson}", f"lessons/{OTHER}/starter.cu")):
            (root / linked).rename(self.folder / f"private-{number}")
            (root / linked).symlink_to(self.folder / f"private-{number}")
        for option in OPTIONS:
            files = self.pack(option)
            self.assertEqual([name for name in files if files[name] == b"THE ANSWER"], [])
            self.assertEqual(files[f"{lesson}/starter.cu"].decode(), self.wrong)
            self.assertLessEqual({f"{lesson}/{name}" for name in pictures}, set(files))
            self.assertLessEqual({f"tests/{lesson}/suite.c", f"lessons/{OTHER}/starter.cu"}, set(files))
        (root / lesson / "starter.cu").write_text(self.right)
        self.assertIn("same as the lesson's solution",
                      self.course.grade("--handout", self.folder / "made.zip", status=2))

    def test_it_replaces_only_its_own_zip(self) -> None:
        self.pack("--handout", "--lessons", "403")
        with zipfile.ZipFile(self.folder / "made.zip", "a") as made:
            made.writestr("cuda-clinic/syllabus.txt", "mine")
        (self.folder / "submissions.zip").write_bytes(zipped({"ann/a.cu": ""}))
        (self.folder / "text.zip").write_text("no zip")
        for option in OPTIONS:
            for path in self.folder.glob("*.zip"):
                before = path.read_bytes()
                self.assertIn("is there already", self.course.grade(option, path, status=2))
                self.assertEqual(path.read_bytes(), before)


main()
