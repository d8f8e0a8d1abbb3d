"""Uses the pages as a reader would, with the mouse and the keyboard. Usage: in_browser.py CLINIC ROOT [TEST...]"""

import json
import subprocess
import sys
import unittest

from browser import Browser
from page import CLINIC, HOSTILE, PROGRAMS, ROOT, InFolder, data_of

PHONE = {"width": 375, "height": 700}

# Every finding and some steps, and in each a thread and a cell. Returns words that betray a missing value.
TOUR = """(() => {
    const slips = new Set();
    const look = () => {
        for (const id of ["heading", "finding", "explorer", "streams", "inspector", "omissions"]) {
            const text = document.getElementById(id).textContent;
            for (const slip of text.matchAll(/.{0,30}(undefined(?! (behaviour|value))|\\[object|of NaN|\\[NaN).{0,30}/g))
                if (!JSON.stringify(data.findings).includes("undefined")) slips.add(slip[0]);
        }
        if (document.documentElement.scrollWidth > innerWidth) slips.add("it is too wide");
    };
    const poke = () => {
        look();
        for (const selector of [".threads td.square", ".array td.square", ".result td.square"]) {
            document.querySelector(selector)?.click();
            look();
        }
    };
    data.findings.slice(0, 6).forEach((_, i) => { go(atFinding(i)); poke(); });
    for (const step of new Map(steps.map((each) => [each.name, each])).values()) { go(atStep(step)); poke(); }
    return [...slips];
})()"""


class InBrowser(InFolder):
    @classmethod
    def setUpClass(cls):
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    def tearDown(self):
        complaints, self.browser.complaints = self.browser.complaints, []
        self.assertEqual(complaints, [])

    def show(self, *words, **window):
        self.browser.open(self.view(*words), **window)
        self.assertEqual(self.browser.requests, [self.page.resolve().as_uri()])
        return self.browser

    def values(self, array):
        return self.browser.texts(f'[data-array="{array}"] td.square span')

    def count(self, selector):
        return len(self.browser.texts(selector))


class Pictures(InBrowser):
    def test_an_overrun(self):
        page = self.show("403")
        self.assertIn("write past the end of d_padded", page.text("#finding h2"))
        self.assertIn("block (0,0): elements 0 to 210", page.text(".reach"))
        self.assertEqual(page.texts(".box.outside")[0], "169")
        self.assertEqual(self.count(".threads td.outside"), 51)
        self.assertIn("= 0;", page.text("#source .current"))
        page.click(".edge-cells .link", "(12,12)")
        self.assertIn("wrote d_padded[168] = 0", page.text("#inspector"))
        self.assertIn("rows of 13", page.text('[data-array="d_padded"] figcaption'))

    def test_a_race(self):
        page = self.show("701")
        self.assertEqual(page.texts(".racer > .link"), ["thread 0 of block 0", "thread 1 of block 0"])
        self.assertIn("No barrier", page.text(".missing"))
        self.assertIn("B reads the old value, 0", page.texts(".order")[1])
        self.assertIn("A's change is lost", page.texts(".order")[1])

    def test_sectors_and_banks(self):
        page = self.show(PROGRAMS / "transpose.cu")
        self.assertEqual((self.count(".sector"), self.count(".slot"), self.count(".slot.used")), (32, 256, 32))
        page.click(".slot.used", "3")
        self.assertIn("wrote d_b[768] = 3", page.text("#inspector .current"))
        self.show(PROGRAMS / "transpose.cu", "--", "tiles")
        self.assertEqual(page.texts(".banks td:nth-child(2)"), [str(lane) for lane in range(32)])
        self.assertEqual(self.count(".banks .used"), 32)
        self.assertIn("lane 1 wants word 32, in bank 0;", page.text(".picture"))
        self.show("907")
        self.assertIn("lane 1 wants words 32 to 35, in banks 0 to 3;", page.text(".picture"))

    def test_work_that_nothing_orders_lies_side_by_side(self):
        for words, lanes in (["707"], ["Stream 1", "Stream 2"]), ([PROGRAMS / "late.cu"], ["The host"]):
            page = self.show(*words)
            first, second = page.value("[...document.querySelectorAll('.clash')].map(e => e.getBoundingClientRect().toJSON())")
            self.assertEqual(first["top"], second["top"])
            self.assertNotEqual(first["left"], second["left"])
            self.assertLessEqual(set(lanes), set(page.texts(".lane")))
        self.assertNotIn("line 13", page.text(".timeline"))

    def test_a_wrong_leading_dimension(self):
        page = self.show("603")
        self.assertIn("written by cublasSgemm", page.text(".trail"))
        as_read, as_stored = page.value("""[...document.querySelectorAll('[data-array="d_a"] table')].slice(0, 2)
            .map(table => [...table.rows].slice(1).map(row => row.querySelectorAll('.read').length))""")
        self.assertEqual((as_read, as_stored), ([3, 3], [2, 2, 1, 1]))

    def test_a_pitch(self):
        page = self.show("503")
        self.assertIn("512 bytes apart", page.text('[data-array="d_ground"] figcaption'))
        self.assertEqual(page.value("""document.querySelector('[data-array="d_ground"] .padding').dataset.column"""), "13")

    def test_a_cell_that_nothing_wrote(self):
        page = self.show("402")
        self.assertIn("No thread and no copy wrote d_grey[768]", page.text(".trail"))
        self.assertIn("block 2: elements 512 to 767", page.text(".reach"))
        page.click(".result td.right", "767")
        self.assertIn("thread 255 of block 2 wrote d_grey[767]", page.text(".trail"))

    def test_a_result_after_a_long_loop_on_the_tests_device_arrays(self):
        lesson = self.folder / "course/lessons/101-twice"
        suite = self.folder / "course/tests/lessons/101-twice"
        for folder in lesson, suite:
            folder.mkdir(parents=True)
        (lesson / "README.md").write_text("# Twice\n")
        (lesson / "lesson.json").write_text(json.dumps({**json.loads((ROOT / "lessons/101-copy-back/lesson.json").read_text()),
                                                        "function": "void twice(const int *in, int *out)"}))
        (lesson / "starter.cu").write_text("""__global__ void k(const int *in, int *out) {
    int t = threadIdx.x;
    out[t] = 0;
    for (int i = 0; i < 100; i++) out[t] += in[t];
}
void twice(const int *in, int *out) { k<<<1, 1024>>>(in, out); }""")
        (suite / "suite.c").write_text("""#include "runner/judge/lesson.h"
STEP("right", "Right") {
    describe("1024 numbers");
    int *in = NEW(int, 1024), *out = NEW(int, 1024), *wanted = NEW(int, 1024);
    for (int i = 0; i < 1024; i++) in[i] = i + 1, wanted[i] = 2 * in[i];
    CALL(ON_DEVICE(IN(in, 1024)), ON_DEVICE(OUT(out, 1024)));
    EXPECT_ARRAY("out", out, wanted, VECTOR(1024), 0);
}""")
        page = self.show("101", "--course", "course")
        page.click(".result td.square[data-row='0'][data-column='4']")
        self.assertIn("thread 4 of block 0 wrote out[4] = 500", page.texts(".trail > li")[1])
        self.assertIn("too much to record whole", page.text("#explorer"))

    def test_a_test_that_runs_no_kernel_or_one_block_says_so(self):
        self.solution_with("903-tiny-blocks", "(points + THREADS - 1) / THREADS,", "min(32, (points + THREADS - 1) / THREADS),")
        page = self.show("903")
        self.assertIn("launches are checked and not run", page.text("#heading"))
        self.assertNotIn("launched no kernel", page.text("main"))
        self.assertIn("only the first block", self.show("906").text("#heading"))
        self.assertNotIn("checked like the rest", page.text("main"))

    def test_a_wrong_cell_deep_in_a_large_launch(self):
        self.solution_with("402-short-grid", "/ 255;", "/ (i == 12001 ? 1 : 255);")
        page = self.show("402")
        self.assertIn("thread 225 of block 46 wrote d_grey[12001]", page.text(".trail"))
        self.assertIn("the thread read d_rgb[36003]", page.text(".trail"))


class Exploring(InBrowser):
    def test_stepping_by_barrier(self):
        page = self.show(PROGRAMS / "sum.cu")
        page.click("#source .line", "sum<<<")
        seen = [self.values("part")[:4]]
        for control in "Next part", "Next part", "Next part":
            page.click("button", control)
            seen.append(self.values("part")[:4])
        page.click('[data-key="previous part"]')
        seen.append(self.values("part")[:4])
        self.assertEqual([" ".join(each) for each in seen], ["1 2 3 4", "6 8 10 12", "16 20 10 12", "36 20 10 12", "16 20 10 12"])

    def test_from_a_line_to_a_cell_to_a_thread(self):
        page = self.show(PROGRAMS / "sum.cu")
        page.click("#source .line", "atomicAdd")
        self.assertEqual(self.count(".threads td.active"), 1)
        page.click('[data-array="d_total"] td.square')
        story = page.text("#inspector")
        self.assertRegex(story, "(?s)set it to 0.*block 0 atomically changed it from 0 to 36.*from 36 to 136.*copied it to total")
        page.click("#inspector .link", "thread 0 of block 1")
        self.assertRegex(page.text("#inspector"), r"(?s)read d_in\[8\] = 9.*wrote part\[0\] = 9.*barrier at line 9")

    def test_a_block_of_three_dimensions_over_many_arrays(self):
        page = self.show(self.write("rows.cu", """__global__ void k(int **rows, int n) { rows[threadIdx.z * 10 + threadIdx.x][0] = n; }
int main() {
    int *h[30], **d; cudaMalloc(&d, sizeof h);
    for (int i = 0; i < 30; i++) cudaMalloc(&h[i], 4);
    cudaMemcpy(d, h, sizeof h, cudaMemcpyHostToDevice); k<<<1, dim3(10, 1, 3)>>>(d, 1 << 30); cudaDeviceReset();
}"""))
        self.assertRegex(page.text("#explorer"), r"(?s)n = 1073741824.*30 threads \(10 × 1 × 3\).*y 0, z 2.*first 24 arrays")
        page.click(".threads td.square[data-row='2'][data-column='9']")
        page.click("#inspector .link", "h[i]")
        self.assertIn("thread (9,0,2) of block (0,0,0) wrote it", page.text("#inspector"))

    def test_by_keyboard_alone(self):
        page = self.show("403")

        def tab_to(key):
            for _ in range(80):
                page.press("Tab")
                if page.value("document.activeElement.dataset.key ?? ''").startswith(key):
                    return
            self.fail(f"Tab never comes to {key}")

        tab_to("threads")
        page.press("ArrowLeft")
        page.press("ArrowUp")
        self.assertIn("Thread (12,11)", page.text("#inspector"))
        tab_to("d_padded")
        page.press("ArrowRight")
        self.assertIn("d_padded[1]", page.text('#inspector [aria-pressed="true"]'))
        page.press("Escape")
        self.assertEqual(self.count("#inspector .story"), 0)
        self.show("403")
        tab_to("next step")
        page.press("Enter")
        self.assertIn("cudaMemcpy copies 676 bytes", page.text("#explorer"))
        self.assertEqual(page.value("document.activeElement.dataset.key"), "next step")

    def test_on_a_phone(self):
        page = self.show("702", **PHONE)
        page.click(".threads td.square", "3")
        self.assertIn("Thread 3 of block 0", page.text("#inspector"))
        self.assertEqual(page.value("Math.round(document.getElementById('inspector').getBoundingClientRect().bottom)"), 700)

    def test_dark_and_without_colour(self):
        ground = "getComputedStyle(document.body).backgroundColor"
        light = self.show("403").value(ground)
        self.assertNotEqual(self.show("403", dark=True).value(ground), light)
        signs = self.browser.value("""['td.read', 'td.write:not(.outside)', 'td.outside', 'td.active:not(.outside)']
            .map(each => getComputedStyle(document.querySelector(each), '::after').content)""")
        self.assertEqual(signs, ['"r"', '"w"', '"✕"', '"•"'])

    def test_a_kernel_that_never_ends(self):
        name = self.write("endless.cu", """__global__ void k(int *p) { for (int i = 0; i < 9; i *= 2) p[i] = 5; }
int main() { int *p; cudaMalloc(&p, 40); k<<<1, 1>>>(p); }""")
        page = self.show(name, "--timeout", "2")
        page.click(".threads td.square")
        self.assertRegex(page.text("#inspector"), r"(?s)wrote p\[0\] = 5.*wrote p\[0\] = 5.*more accesses than are listed")

    def test_text_stays_text(self):
        name = self.hostile_program()
        page = self.show(name)
        self.assertEqual(page.text("h1"), name)
        self.assertIn(HOSTILE, page.text("#finding pre"))
        self.assertEqual(self.count("img"), 0)
        self.assertEqual(page.value("document.title"), f"{name} · CUDA Clinic")

    def test_a_million_threads_make_a_small_page(self):
        page = self.show(PROGRAMS / "million.cu")
        self.assertLess(page.value("document.querySelectorAll('*').length"), 5000)
        self.assertIn("Thread 180 of block 4095", page.text("#inspector"))
        self.assertRegex(page.text("#omissions"), r"The threads of 4,0\d\d blocks, of the 4,096")


class Everything(InBrowser):
    def tour(self):
        self.browser.open(self.page, **PHONE)
        self.assertEqual(self.browser.value(TOUR), [])
        self.assertEqual(self.browser.complaints, [])
        self.assertLess(self.page.stat().st_size, 3_000_000)

    def test_each_starter(self):
        for lesson in sorted(ROOT.glob("lessons/*/starter.cu")):
            with self.subTest(lesson.parent.name):
                self.assertIn("test", data_of(self.view(lesson.parent.name)))
                self.tour()

    def test_recording_changes_no_finding(self):
        def faults(findings):
            return sorted((each["line"], each["message"], each["details"]) for each in findings if each["severity"] != "advice")

        report = self.folder / "report.json"
        for program in sorted(ROOT.glob("tests/findings/*.cu"))[::SAMPLING]:
            with self.subTest(program.name):
                subprocess.run([CLINIC, "run", "--backend=sim", "--timeout=5", "--json", report, program], cwd=self.folder,
                               input=b"", capture_output=True)
                ran = json.loads(report.read_text())
                if "unsupported" in ran or "unfinished" in ran or {"compile", "timeout"} & {each["kind"] for each in ran["findings"]}:
                    continue
                self.assertEqual(faults(data_of(self.view(program))["findings"]), faults(ran["findings"]))
                self.tour()


SAMPLING = 4  # of the programs with findings, to keep CI short

unittest.main(argv=sys.argv[:1] + sys.argv[3:])
