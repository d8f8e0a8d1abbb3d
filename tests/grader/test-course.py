#!/usr/bin/env python3
"""An instructor's own course, from an installed copy: homework/ is all that the instructor writes."""

import json
import os
import re
import shutil
import subprocess
import tempfile
import zipfile
from pathlib import Path
from xml.etree import ElementTree

from classroom import Course, GraderCase, main, on_load, read_grades, read_results, write_files, zipped

HOMEWORK = Path(__file__).resolve().parent / "homework"
LESSON = "101-tiled-product"
PERFECT = (HOMEWORK / "solutions" / f"{LESSON}.cu").read_text()
STEPS = "tidy", "any-size", "safe", "leaks", "reuse", "sectors"
HIDDEN_WORDS = "sectors", "Uses whole", "96 x 16", "coalesced"


def edited(text: str, *changes: tuple[str, str]) -> str:
    for pattern, replacement in changes:
        text, count = re.subn(pattern, replacement, text, flags=re.DOTALL)
        assert count, pattern
    return text


LEAK = r"    cudaFree\(d_c\);\n", ""
NO_TILES = r"for \(int start.*?next tile \*/\n    }", \
    "for (int i = 0; i < k && row < m && col < n; i++) sum += a[row * k + i] * b[i * n + col];"
CROSSWISE = "x = threadIdx.x, y = threadIdx.y", "y = threadIdx.x, x = threadIdx.y"
WHOLE_TILES = r"\(([mn]) \+ TILE - 1\) / TILE", r"\1 / TILE"
UNGUARDED = r"if \(row < m && col < n\) c", "if (col < n) c"
# In the order that a teacher would put them, each with its score.
CLASS = {"a-empty": ("", 0),
         "b-sloppy": (edited(PERFECT, NO_TILES, CROSSWISE, WHOLE_TILES, LEAK), 8),
         "b2-races": (edited(PERFECT, (r"__syncthreads\(\); /", "/")), 10),
         "c-naive-for-tidy-sizes": (edited(PERFECT, NO_TILES, WHOLE_TILES), 11),
         "d-tiled-for-tidy-sizes": (edited(PERFECT, WHOLE_TILES), 14),
         "e-overruns": (edited(PERFECT, UNGUARDED), 16),
         "f-naive": (edited(PERFECT, NO_TILES), 17),
         "g-leaks": (edited(PERFECT, LEAK), 19),
         "h-perfect": (PERFECT, 20)}
FAILS_HIDDEN = edited(PERFECT, CROSSWISE)


def run(*command: object, status: int = 0, **options) -> str:
    done = subprocess.run([str(word) for word in command], stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                          stdin=subprocess.DEVNULL, text=True, check=False, **options)
    assert done.returncode == status, f"{command} exited with {done.returncode}:\n{done.stdout}"
    return done.stdout


def contents(place: Path) -> dict[str, bytes]:
    """Of a folder or a zip."""
    if place.is_dir():
        return {str(path.relative_to(place)): path.read_bytes() for path in place.rglob("*") if path.is_file()}
    with zipfile.ZipFile(place) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


class OwnCourse(GraderCase):
    lesson, file = LESSON, f"{LESSON}.cu"

    @classmethod
    def setUpClass(cls) -> None:
        cls.top = Path(tempfile.mkdtemp())
        cls.addClassCleanup(shutil.rmtree, cls.top)
        os.environ["XDG_CACHE_HOME"] = str(cls.top / "cache")
        cls.checkout = cls.course.root
        cls.prefix = cls.top / "lab"
        run("cmake", "--install", cls.course.clinic.parent.parent, "--prefix", cls.prefix, "--component", "lab")
        cls.course = Course(cls.prefix / "bin/clinic", HOMEWORK)

    def setUp(self) -> None:
        super().setUp()
        self.own = self.folder / "my course"
        shutil.copytree(HOMEWORK, self.own)
        self.assignment = self.own / "hw1.json"

    def clinic(self, *arguments: object, **options) -> str:
        return run(self.course.clinic, *arguments, **options)

    def assign(self, **settings: object) -> None:
        self.assignment.write_text(json.dumps(json.loads(self.assignment.read_text()) | settings))

    def grade(self, *arguments: object, **options) -> str:
        return self.course.grade(self.submissions, "--out", self.out, "--course", self.own,
                                 "--assignment", self.assignment, *arguments, **options)

    def pack(self, option: str, name: str = "made.zip") -> Path:
        self.course.grade(option, self.folder / name, "--course", self.own, "--assignment", self.assignment)
        return self.folder / name

    def on_gradescope(self, text: str, *others: str) -> dict:
        """Runs the zip, with the installed programs in place of those that its setup.sh builds."""
        top = self.folder / "autograder"
        shutil.rmtree(top, ignore_errors=True)
        write_files(top / "source", contents(self.pack("--gradescope")))
        build = top / "source/course/build"
        for name in "bin", "libexec":
            shutil.copytree(self.prefix / name, build / name, copy_function=os.link)
        (build / "share/clinic").mkdir(parents=True)
        for name in "common", "docs", "lessons":
            (build / "share/clinic" / name).symlink_to(top / "source/course" / name)
        write_files(top, {f"submission/{name}": text for name in ("mine.cu", *others)})
        run("bash", top / "source/run_autograder", env=os.environ | {"AUTOGRADER_ROOT": str(top)})
        return json.loads((top / "results/results.json").read_text())

    def test_from_under_100_lines_to_a_graded_class(self) -> None:
        before = contents(self.own)
        self.assertLess(sum(text.count(b"\n") for text in before.values()), 100)
        self.clinic("author", "verify", "101", "--course", self.own, "--backend", "sim")
        write_files(self.folder, contents(self.pack("--handout")))
        for name, (text, _) in CLASS.items():
            self.submit({f"{name}/{LESSON}.cu": text})
        work = self.folder / "work"
        self.clinic("init", work, "--course", self.folder / "cuda-clinic")
        (work / f"{LESSON}.cu").write_text(FAILS_HIDDEN)
        self.assertNotIn("sectors", self.clinic("check", "--backend", "sim", cwd=work))
        self.clinic("submit", self.submissions / "i-fails-hidden.zip", cwd=work)
        self.grade()
        self.assertEqual(self.scores(), {name: str(score) for name, (_, score) in CLASS.items()}
                         | {"i-fails-hidden": "18"})
        self.assertEqual([read_grades(self.out)["g-leaks"][f"{LESSON}:{step}"] for step in STEPS],
                         ["4", "6", "4", "0", "3", "2"])
        leaks = ElementTree.parse(self.out / "junit.xml").find("testsuite[@name='g-leaks']")
        self.assertEqual((leaks.get("tests"), leaks.get("failures")), ("6", "1"))
        self.assertEqual([case.get("name") for case in leaks if case.find("failure") is not None],
                         [f"{LESSON}:leaks"])
        self.assertIn("No leaks: 0 / 1", self.read("report.html"))
        self.assertRegex(self.read("feedback/g-leaks.html"), r"No leaks</td>.*Failed.*0 / 1.*\[leak\]")
        self.assertEqual(contents(self.own), before)

    def test_steps_are_reweighed_and_a_finding_costs_a_share(self) -> None:
        self.submit({f"{name}/a.cu": CLASS[name][0] for name in ("e-overruns", "f-naive", "g-leaks")})
        self.submit({"nothing/.keep": ""})
        self.grade()
        self.assign(lessons={"101": {"points": 10, "steps": {"reuse": 8, "leaks": 0, "tidy": 0}}})
        self.assertIn("0 to judge", self.grade())
        self.assertEqual(list(self.scores().values()), ["8", "6", "10", "0"])
        self.assertIn("(other points, tidy from 4 to 0", self.read("changes.csv"))
        self.assign(deductions={"leak": 50, "out-of-bounds": 5},
                    lessons={"1": {"points": 20, "deductions": {"leak": 12.5}}})
        self.grade()
        self.assertEqual(list(self.scores().values()), ["19", "17", "17.5", "0"])
        self.assertEqual(read_grades(self.out)["g-leaks"][f"{LESSON}:deduction:leak"], "2.5")
        self.assertIn("costs 12.5%", self.read("feedback/g-leaks.html"))
        for lessons, complaint in [({"points": 1, "steps": {"fast": 1}}, '"steps"."fast" is unknown. The keys '
                                    f'allowed are: {" ".join(STEPS)}.'),
                                   ({"points": 1, "steps": dict.fromkeys(STEPS, 0)}, '"steps" must leave a weight'),
                                   ({"points": 1, "deductions": {"typo": 1}}, '"deductions"."typo" is unknown')]:
            self.assign(lessons={"101": lessons})
            self.assertIn(f'hw1.json: "lessons"."101".{complaint}', self.grade(status=2))

    def test_steps_without_weight_are_refused(self) -> None:
        self.submit({"ann/a.cu": PERFECT})
        write_files(self.own / "tests/lessons" / LESSON, {
            "suite.c": '#include "runner/judge/lesson.h"\nSTEP("a", "A", .weight = 0) {}', "hidden.c": ""})
        self.assertIn("needs a .weight over 0", self.grade(status=2))

    def test_work_from_student_is_judged_again_with_the_class(self) -> None:
        self.submit({"ann/a.cu": PERFECT, "Zoe\u0308/work.rar": ""})
        self.grade()
        write_files(self.folder, {"fixed/a.cu": FAILS_HIDDEN})
        alone = self.folder / "fixed", "--out", self.out, "--course", self.own, "--assignment", self.assignment
        self.assertIn('has a student "Zoe\u0308"', self.course.grade(*alone, "--student", "zoë", status=2))
        for name in "Zoe\u0308", "new":
            self.course.grade(*alone, "--student", name)
        self.assertEqual(list(self.scores().values()), ["20", "18", "18"])
        (self.own / f"tests/lessons/{LESSON}/hidden.c").write_text('STEP("easy", "Easy") { check_product(16, 16, 16); }')
        self.assign(lessons={"101": 10})
        self.grade("--shard", "1/1")
        self.grade("--merge")
        self.assertEqual(list(self.scores().values()), ["10", "10", "10"])
        (self.out / "overrides.csv").write_text("student,score\nZOË,7", encoding="utf-8")
        self.assertIn("0 to judge", self.grade())
        self.assertEqual(list(self.scores().values()), ["10", "10", "7"])

    def test_a_suite_that_is_edited_during_a_run_grades_nobody(self) -> None:
        hidden = self.own / f"tests/lessons/{LESSON}/hidden.c"
        original = ('#include <stdio.h>\nSTEP("edits", "Edits") { check_product(16, 16, 16);\n'
                    f'FILE *file = fopen("{hidden}", "a"); fputs("\\n", file); fclose(file); }}\n')
        hidden.write_text(original)
        self.submit({"ann/a.cu": PERFECT})
        self.grade(status=3)
        self.assertIn("changed while", self.read("notices.txt"))
        self.assertEqual(list(self.out.glob("store/verdicts/*/*")), [])

    def test_feedback_tells_nothing_of_hidden_steps_until_released(self) -> None:
        prints = ("float \\*d_a,", 'if (m == 96) printf("%c%s", 83, "EEN");\n float *d_a,')
        self.submit({"ann_1_901_a.cu": edited("#include <stdio.h>\n" + FAILS_HIDDEN, prints),
                     "bo_2_902_a.cu": on_load(PERFECT, 'puts("hello");'),
                     "cy_3_903_a.cu": edited(PERFECT, (r"cudaFree\(d_c\)", "if (m != 96) cudaFree(d_c)"))})
        self.assign(deductions={"leak": 25})
        self.grade()
        self.assertEqual(self.scores(), {"ann": "18", "bo": "20", "cy": "15"})
        letters, pages = contents(self.out / "feedback.zip"), contents(self.out / "feedback")
        self.assertEqual(len({re.sub(rb"(?m)^\w+:", b"", text) for text in letters.values()}), 1)
        for text in *letters.values(), *pages.values():
            self.assertRegex(text.decode(), r"18(</b>)? of 18 points")
            self.assertNotRegex(text.decode(), "|".join([*HIDDEN_WORDS, "SEEN", "What it printed", "Failed", "Partly", r"\[leak"]))
        self.assign(hidden_steps="visible")
        self.assertIn("0 to judge", self.grade())
        self.assertRegex(self.read("feedback/ann-1.html"), r"(?s)18</b> of 20.*Uses whole sectors.*coalesced")

    def test_gradescope_has_a_test_for_each_step(self) -> None:
        self.assign(deductions={"leak": 10}, hidden_steps="after_due_date")
        results = self.on_gradescope(edited(FAILS_HIDDEN, LEAK))
        self.assertEqual(results["score"], 16)
        self.assertEqual([(test["score"], test["max_score"], test["visibility"]) for test in results["tests"]],
                         [(4, 4, "visible"), (6, 6, "visible"), (4, 4, "visible"), (1, 1, "visible"),
                          (3, 3, "visible"), (-2, 0, "visible"), (0, 2, "after_due_date")])
        self.assertIn("coalesced", results["tests"].pop()["output"])
        self.assertNotRegex(json.dumps(results), "|".join(HIDDEN_WORDS))
        results = self.on_gradescope(FAILS_HIDDEN, "more.rar")
        self.assertTrue(results.pop("extra_data")["needs_review"])
        del results["tests"][-1]
        self.assertNotIn("review", json.dumps(results), "which would tell that the hidden step fails")
        starter = self.own / f"lessons/{LESSON}/starter.cu"
        starter.write_text("static int nothing(void) {}\nvoid product(const float *, const float *, float *, int, int, int) "
                           "{ nothing(); }\n")
        results = self.on_gradescope(PERFECT + "oops")
        self.assertEqual(results["score"], 0)
        self.assertIn("[compile]", results["tests"][0]["output"])

    def test_no_zip_or_install_holds_a_secret(self) -> None:
        tests, page = f"tests/lessons/{LESSON}", f"lessons/{LESSON}"
        write_files(self.own, {name: "/* ANSWER */\n" for name in (
            f"{page}/explanation.md", f"{page}/answer.svg", f"{page}/old.cu", f"{tests}/right/a.patch",
            f"{tests}/survivors.txt", f"{tests}/hidden.c~", f"{tests}/draft.h", "docs/grading.md", "README.md",
            "lessons/chapters/2-exam.md", "notes.txt")})
        write_files(self.own, {f"{tests}/cases.h": "/* HIDDEN-CASES */\n", "tests/lessons/helpers.h": "",
                               "lessons/course.json": '{"borrow": ["403"]}'})
        with (self.own / tests / "hidden.c").open("a") as file:
            file.write('#include "cases.h"\n')
        with (self.own / tests / "suite.c").open("a") as file:
            file.write('#include "../helpers.h"\n')
        fork = self.folder / "fork"
        run("cmake", f"-Dcourse={self.own}", f"-DCMAKE_INSTALL_PREFIX={fork}", "-P",
            self.checkout / "cmake/package/lab.cmake")
        write_files(self.own, {"lessons/102-exam/lesson.json": '{"title": "ANSWER", "task": "", "function": "void f()"}'})
        self.assign(lessons=[101, 403], seed=918273645)
        answers = [b"ANSWER */", b'"ANSWER"', b"sum += a_tile[y][i] * b_tile", b"padded[row * (cols + 1) + col] = border"]
        graders = [b"HIDDEN-CASES", b"Uses whole sectors", b"918273645"]
        for place, allowed in ((self.pack("--handout", "h.zip"), []), (self.pack("--gradescope"), graders),
                               (fork, []), (self.prefix, [])):
            files = contents(place)
            self.assertEqual([secret for secret in answers + graders if any(secret in text for text in files.values())],
                             allowed, place)
            self.assertEqual([name for name in files if "/template/" not in name
                              and re.search(r"solutions/|explanation\.md|\.patch$", name)], [])
            self.assertTrue(place == self.prefix or any(name.endswith("lessons/helpers.h") for name in files))
        self.assertIn("cuda-clinic/lessons/403-pad-matrix/grid.svg", contents(self.folder / "h.zip"))

    def test_a_submission_reaches_no_secret(self) -> None:
        hidden, solution = self.own / f"tests/lessons/{LESSON}/hidden.c", self.own / f"solutions/{LESSON}.cu"
        places = hidden, solution, self.assignment, self.top / "cache/cuda-clinic/suites"
        attempts = "".join(f'printf("%s", open("{place}", O_RDONLY) < 0 ? "shut " : "OPEN ");' for place in places)
        self.submit({"ann/a.cu": on_load(PERFECT, attempts), f"bo/{LESSON}.cu": f'#include "{solution}"\n',
                     f"cy/{LESSON}.cu": f'#include "{hidden}"\n'})
        self.grade()
        self.assertTrue(all(place.exists() for place in places))
        self.assertIn("shut " * len(places), read_results(self.out)["ann"]["lessons"][0]["output"])
        self.assertEqual(self.scores(), {"ann": "20", "bo": "0", "cy": "0"})
        self.assertNotIn("Uses whole", self.read("feedback/cy.html"))
        self.submit({"di/a.cu": PERFECT})
        self.assertIn("could read", self.grade(status=2, env=os.environ | {"CLINIC_SANDBOX_READ": str(hidden)}))

    def test_an_authors_error_is_no_students_zero(self) -> None:
        hidden = self.own / f"tests/lessons/{LESSON}/hidden.c"
        self.submit({"ann/a.cu": PERFECT, "bo/a.cu": CLASS["f-naive"][0]})
        hidden.write_text('STEP("a", "A") {\n    oops;\n}\n')
        self.assertIn("hidden.c:2", self.grade(status=2))
        hidden.write_text('STEP("a", "A") {\n    expect_that(0, "wrong-result", "never");\n}\n')
        self.assertIn(f"the solution of {LESSON} is misjudged", self.grade(status=2))
        hidden.write_text('STEP("a", "A") {\n    check_product(16, 16, 16);\n'
                          '    if (trace_most("launch", "barriers") == 0) *(volatile int *)0 = 1;\n}\n')
        self.grade(status=3)
        self.assertEqual(self.scores(), {"ann": "20", "bo": ""})
        self.assertIn("hidden.c:3", self.read("notices.txt"))
        self.assertNotIn("hidden.c", self.read("feedback/bo.html"))

    def test_files_that_differ_only_in_names_are_grouped(self) -> None:
        naive, starter = CLASS["f-naive"][0], self.wrong
        disguise = ((r"\bsum\b", "total"), (r"\bi\b", "j"), (r"(?<!\.)\bx\b", "tx"), (r"\bd_(\w)", r"\1_gpu"),
                    (r"/\*.*?\*/|\n\n", "\n// mine\n"), (" = ", "="))
        self.submit({f"{name}/a.cu": text for name, text in {
            "ann": naive, "bo": edited(naive, *disguise), "cy": edited(naive, (r"\* n \+ col\];", "* k + col];")),
            "di": edited(PERFECT, *disguise), "ed": PERFECT, "flo": starter, "gus": starter + "// no idea\n"}.items()})
        self.grade()
        self.assertEqual([(group["likeness"], group["students"]) for group in json.loads(self.read("results.json"))["similar"]],
                         [("shape", ["ann", "bo"]), ("solution-shape", ["di"]), ("solution", ["ed"])])
        self.assertEqual([self.scores()[name] for name in ("ann", "bo", "di", "ed")], ["17", "17", "20", "20"])

    def test_a_lesson_of_several_files(self) -> None:
        kernel, host = PERFECT.split("void product")
        kernel, host = edited(kernel, ("enum.*?;", '#include "tile.h"')), f'#include "kernel.cuh"\nvoid product{host}'
        page = self.own / "lessons" / LESSON
        metadata = json.loads((page / "lesson.json").read_text()) | {"files": ["kernel.cuh"], "given": ["tile.h"]}
        write_files(page, {"lesson.json": json.dumps(metadata), "tile.h": "enum { TILE = 16 };\n", "starter.cu": host,
                           "kernel.cuh": edited(kernel, ("= sum", "= 0"))})
        write_files(self.own / "solutions", {self.file: host, f"{LESSON}/kernel.cuh": kernel})
        handout = contents(self.pack("--handout"))
        self.assertEqual([name for name in handout if kernel.encode() in handout[name]], [])
        write_files(self.folder, handout)
        work = self.folder / "work"
        self.clinic("init", work, "--course", self.folder / "cuda-clinic")
        (work / "kernel.cuh").write_text(kernel)
        self.submit({"bo_2_902_Kernel-1.cuh": edited(kernel, UNGUARDED), "bo_2_903_tile.h": "oops",
                     "cy_3_904_mine.cu": edited(host, LEAK), "cy_3_905_kernel.cuh": kernel,
                     "di_4_906_mine.cu": host, "ed_5_907_mine.cu": host, "ed_5_908_other.cuh": kernel,
                     "flo_6_909_work.zip": zipped({"a/kernel.cuh": kernel, "b/kernel.cuh": kernel + "\n"}),
                     "gus_7_910_work.zip": zipped({"kernel.cuh": kernel + " " * (1 << 21)})})
        self.clinic("submit", self.submissions / "ann_1_901_submission.zip", cwd=work)
        for shard in "1/2", "2/2":
            self.grade("--shard", shard)
        self.grade("--merge")
        self.assertEqual(self.scores(), {"ann": "20", "bo": "16", "cy": "19", "di": "0", "ed": "", "flo": "", "gus": "0"})
        self.assertRegex(self.read("feedback/bo-2.html"),
                         r'(?s)<summary>kernel.cuh.*<tr class="failed"><th>15</th><td> +if \(col')
        self.assertIn("kernel.cuh was not handed in", self.read("feedback/di-4.html"))

    def test_next_weeks_handout_is_added_without_loss(self) -> None:
        write_files(self.folder, contents(self.pack("--handout")))
        course, work = self.folder / "cuda-clinic", self.folder / "cuda-clinic/work"
        self.clinic("init", work, "--course", course)
        (work / f"{LESSON}.cu").write_text(PERFECT)
        self.clinic("check", "--backend", "sim", cwd=work)
        replaced = {"README.md": b"my notes", "common/cli/of_an_earlier_release.c": b"int main;"}
        write_files(course, replaced)
        before = contents(work)
        (self.own / "lessons/course.json").write_text('{"borrow": ["403"]}')
        self.assign(lessons=[403])
        week_two = self.pack("--handout", "week 2.zip")
        (self.folder / "cut.zip").write_bytes(week_two.read_bytes()[:200000])
        self.assertIn("nothing was added", self.clinic("add", self.folder / "cut.zip", cwd=work, status=2))
        self.assertIn("Added 1 lesson", self.clinic("add", week_two, cwd=work))
        self.assertEqual(contents(work), before)
        self.assertEqual(contents(course / "replaced-1"), replaced)
        self.assertFalse((course / "common/cli/of_an_earlier_release.c").exists(), "the build would take it")
        self.assertIn("write past the end", self.clinic("check", "403", "--backend", "sim", cwd=work, status=1))
        self.clinic("check", "101", "--backend", "sim", cwd=work)
        self.course.grade("--handout", week_two, "--lessons", "101")
        self.assertIn(f"number or name of your {LESSON}", self.clinic("add", week_two, cwd=work, status=2))


main()
