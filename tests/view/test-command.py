#!/usr/bin/env python3
"""`clinic view`, and what it records. slow-page.sh tries the pages in a browser."""

import sys
import unittest

from page import HOSTILE, PROGRAMS, ROOT, InFolder, data_of


def launches(data):
    return [step for step in data["recording"]["steps"] if step["kind"] == "launch"]


def log_of(launch, block):
    """Each access as (thread, line, kind, offset, value), and each barrier as its line."""
    for line in next(each for each in launch["blocks"] if each["number"] == block)["log"].splitlines():
        thread, site, *rest = line.split()
        site = launch["sites"][int(site)]
        yield (int(thread), site["place"]["line"], site["kind"], int(rest[0]), rest[1]) if rest else site["place"]["line"]


class Command(InFolder):
    def test_accesses_have_their_values_in_order(self):
        data = data_of(self.view(PROGRAMS / "sum.cu"))
        self.assertEqual(self.done.stdout, "136\n")
        self.assertEqual([step["kind"] for step in data["recording"]["steps"]],
                         ["allocate"] * 3 + ["copy", "fill", "launch", "launch", "copy"] + ["free"] * 3)
        summing, copying = launches(data)
        log = list(log_of(summing, 1))
        self.assertEqual(log[:2], [(0, 7, "read", 32, "09000000"), (0, 7, "write", 0, "09000000")])
        self.assertEqual(log.count(9), 3)
        self.assertEqual(log[-1], (0, 12, "atomic", 0, "24000000>88000000"))
        self.assertIn((1, 16, "write", 16, "05000000060000000700000008000000"), list(log_of(copying, 0)))

    def test_a_million_threads_keep_the_block_at_fault(self):
        data = data_of(self.view(PROGRAMS / "million.cu", "--", "3"))
        self.assertLess(self.page.stat().st_size, 3_000_000)
        self.assertEqual(data["findings"][0]["scene"]["actors"][0]["block"], 4095)
        log = list(log_of(launches(data)[-1], 4095))
        self.assertEqual(len(log), 512)
        self.assertEqual(log[-1], (255, 4, "write", 4 * 1048575, "-"))

    def test_a_long_program_keeps_the_steps_before_a_finding(self):
        data = data_of(self.view(PROGRAMS / "late.cu"))
        numbers = [step["number"] for step in data["recording"]["steps"]]
        self.assertEqual(data["findings"][0]["scene"]["rival"], 1001)
        self.assertLessEqual({1, 1001, 2003}, set(numbers))
        self.assertLess(len(numbers), 300)

    def test_a_launch_between_many_copies_is_kept_with_its_arguments(self):
        name = self.write("middle.cu", """enum Mode { BACK = -1, ON }; struct Pair { short a, b; };
__global__ void k(int *p, int n, unsigned u, double d, Mode mode, bool b, Pair pair) { p[0] = 1; }
int main() {
    int *p; cudaMalloc(&p, 4);
    for (int i = 0; i < 400; i++) { cudaMemset(p, 0, 4); if (i / 3 == 60) k<<<1, 1>>>(p, 1, 2, 3, BACK, true, Pair{}); }
    cudaFree(p);
}""")
        [launch] = launches(data_of(self.view(name)))
        self.assertEqual([each.get("type") for each in launch["arguments"]],
                         [None, "int", "unsigned int", "float", "int", "unsigned int", None])

    def test_main_runs_once_and_a_crash_keeps_its_page(self):
        name = self.write("once.cu", """#include <stdio.h>
__global__ void k(int *p, int n) { p[0] = n; }
int main() {
    int n, *p; scanf("%d", &n); FILE *f = fopen("runs", "a"); fputc('x', f); fclose(f);
    cudaMalloc(&p, 8); k<<<1, 1>>>(p, n); abort();
}""")
        data = data_of(self.view(name, input="7"))
        self.assertEqual((self.folder / "runs").read_text(), "x")
        self.assertEqual(data["findings"][0]["kind"], "crash")
        self.assertEqual(list(log_of(launches(data)[0], 0))[0], (0, 2, "write", 0, "07000000"))

    def test_a_lesson_shows_its_failing_test_or_else_its_main(self):
        data = data_of(self.view("603"))
        self.assertEqual(data["call"], "compare_sensors(a, products, m = 4, n = 3, k = 2)")
        self.assertEqual((data["result"]["parameter"], data["result"]["marks"]), ("products", "XXXX"))
        self.write("603-wrong-lda.cu", (ROOT / "solutions/603-wrong-lda.cu").read_text())
        self.assertIn("passes its tests", data_of(self.view("603"))["note"])

    def test_an_operand_that_is_freed_at_once_keeps_its_values(self):
        name = self.write("scale.cu", """#include <cublas_v2.h>
int main() {
    float x = 1, two = 2, *d_x; cublasHandle_t h; cublasCreate(&h);
    cudaMalloc(&d_x, 4); cudaMemcpy(d_x, &x, 4, cudaMemcpyHostToDevice);
    cublasSscal(h, 1, &two, d_x, 1); cudaFree(d_x); cublasDestroy(h);
}""")
        data = data_of(self.view(name))
        call = data["recording"]["steps"][2]
        values = [data["recording"]["snapshots"][call[when]["0"]]["bytes"] for when in ("before", "then")]
        self.assertEqual((data["findings"], values), ([], ["0000803f", "00000040"]))

    def test_a_kernel_may_free_what_it_has_written(self):
        name = self.write("heap.cu", """__global__ void k() { int *p = (int *)malloc(4); *p = 7; free(p); }
int main() { k<<<1, 2>>>(); cudaDeviceSynchronize(); }""")
        self.assertEqual([each[-1] for each in log_of(launches(data_of(self.view(name)))[0], 0)], ["07000000"] * 2)

    def test_the_students_text_cannot_end_the_data(self):
        name = self.hostile_program()
        data = data_of(self.view(name))
        self.assertNotIn("<img", self.page.read_text())
        self.assertEqual(data["sources"][name]["lines"][0], f"// {HOSTILE}")

    def test_a_huge_file_is_cut_to_fit(self):
        name = self.write("huge.cu", (PROGRAMS / "sum.cu").read_text() + f"// {'<' * 900}\n" * 1000)
        self.assertTrue(data_of(self.view(name))["sources"][name]["is_cut"])
        self.assertLess(self.page.stat().st_size, 3_000_000)

    def test_it_replaces_only_its_own_page(self):
        (self.folder / "a.cu").write_bytes("int main() {\r\n} // déjà\r\n".encode("utf-8-sig"))
        self.view("a.cu")
        self.assertEqual(data_of(self.view("a.cu"))["sources"]["a.cu"]["lines"], ["int main() {", "} // déjà"])
        for text in self.page.read_text().replace("<main>", "<main>My notes"), "<p>Mine</p>":
            self.page.write_text(text)
            self.assertEqual(self.view("a.cu", status=2).read_text(), text)

    def test_no_page_for_a_file_that_does_not_compile(self):
        self.write("403-pad-matrix.cu", "int main() { return 0; }")
        for word in self.write("a.cu", "int main() { oops; }"), "403":
            self.assertFalse(self.view(word, status=1).exists())
            self.assertIn("[compile]", self.done.stderr)


unittest.main(argv=sys.argv[:1])
