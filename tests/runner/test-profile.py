#!/usr/bin/env python3
"""`clinic profile` as a command, and the advice that a slow pass carries. tests/costs/ has the counts."""

import os
import re
import sys
import unittest

from sandpit import Sandpit, solution, starter
from stand_in import install_stand_in, stand_in_settings

setUpModule = install_stand_in

DOUBLE = """__global__ void twice(const float *in, float *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = 2 * in[i];
}
"""


def program(kernels, body, floats=1 << 16):
    return f"""#include <stdio.h>
{kernels}
int main() {{
    static float host[{floats}];
    float *a, *b;
    cudaMalloc(&a, sizeof host);
    cudaMalloc(&b, sizeof host);
    cudaMemset(a, 0, sizeof host);
    {body}
    return cudaDeviceReset();
}}
"""


class Profile(Sandpit):
    def profile(self, source, *arguments, status=0, **keywords):
        (self.folder / "my prog.cu").write_text(source)
        report = self.clinic("profile", "my prog.cu", *arguments, **keywords)
        self.said = self.done.stderr.decode()
        self.assertEqual(self.done.returncode, status, self.said)
        return report

    def kinds(self, *arguments, **keywords):
        return [each["kind"] for each in self.profile(*arguments, **keywords)["findings"]]

    def test_it_opens_with_advice_and_leaves_stdout_to_the_program(self):
        self.profile(program(DOUBLE.replace("out[i]", "out[i * 256]"), 'twice<<<2, 128>>>(a, b); puts("done");'))
        self.assertEqual(self.done.stdout, b"done\n")
        self.assertEqual(self.said.strip().splitlines()[:3], [
            "my prog.cu:4: advice: stores to out are not coalesced: 32 sectors a request, where 4 would do [coalescing]",
            "    4 |     out[i * 256] = 2 * in[i];",
            "  Neighbouring threads write elements 256 apart."])

    def test_repeated_launches_are_listed_and_summed(self):
        report = self.profile(program(DOUBLE, "for (int i = 1; i <= 3; i++) twice<<<i, 64>>>(a, b);"))
        self.assertEqual([each["load_sectors"] for each in report["launches"]], [8, 16, 24])
        self.assertEqual((report["findings"], report["allocations"]), ([], 2))
        self.assertIn("twice: 3 launches of 2 blocks of 64 threads", self.said)
        self.assertRegex(self.said, r"4  load +in +12 +48 +48 +32\n")

    def test_launches_that_are_alike_are_each_listed_up_to_the_limit(self):
        report = self.profile(program(DOUBLE, "for (int i = 0; i < 20005; i++) twice<<<1, 8 + i % 2>>>(a, b);"))
        self.assertEqual([each["load_sectors"] for each in report["launches"]], [1, 2] * 10000)
        self.assertEqual(report["launches"][-1], report["launches"][1])
        self.assertIn("A further 5 launches", self.said)

    def test_faults_come_first_and_decide_the_status(self):
        self.assertEqual(self.kinds(program(DOUBLE, "twice<<<101, 1>>>(a, b);", 100), status=1)[0], "out-of-bounds")
        self.assertEqual(self.profile("int main() { oops }", status=1)["launches"], [])
        self.assertNotIn("No cost", self.said)

    def test_a_kernel_in_another_file(self):
        (self.folder / "kernels.cu").write_text(DOUBLE)
        source = program("__global__ void twice(const float *in, float *out);", "twice<<<1, 64>>>(a, b);")
        [launch] = self.profile(source, "kernels.cu")["launches"]
        self.assertEqual((launch["file"], launch["store_sectors"]), ("my prog.cu", 8))
        self.assertEqual({(line["file"], line["line"]) for line in launch["lines"]}, {("kernels.cu", 3)})

    def test_a_table_names_the_file_whenever_that_changes(self):
        (self.folder / "z.h").write_text("__device__ void put(float *to) { to[0] = to[64]; }")
        self.profile(program('#include "z.h"\n__global__ void k(float *a_rather_long_name) { __shared__ float s[1]; '
                             "s[0] = 1; put(a_rather_long_name); }", "k<<<1, 1>>>(a);"))
        self.assertEqual(re.findall(r"  in (.*):", self.said), ["z.h", "my prog.cu"])
        self.assertEqual(len({len(row) for row in re.findall(r".*(?:lanes|  1)$", self.said, re.M)}), 1)

    def test_kernels_of_one_name_are_judged_apart(self):
        kernel = "template <int STRIDE> " + DOUBLE.replace("in[i]", "in[i * STRIDE]")
        launches = "for (int i = 0; i < 5; i++) twice<1><<<8, 256>>>(a, b);\n"
        report = self.profile(program(kernel, launches + "twice<32><<<8, 256>>>(a, b); twice<16><<<8, 256>>>(a, b);"))
        self.assertEqual([each["kernel_number"] for each in report["launches"]], [0] * 5 + [1, 2])
        [advice] = report["findings"]
        self.assertIn("32 sectors a request", advice["message"])
        self.assertIn("twice, as launched at my prog.cu:13: 5 launches", self.said)

    def test_a_request_whose_lanes_use_different_allocations(self):
        kernel = "__global__ void k(float **rows) { for (int j = 0; j < 64; j++) rows[threadIdx.x][j] = j; }"
        report = self.profile(program(kernel, """float *h[64];
            for (int i = 0; i < 64; i++) cudaMalloc(&h[i], 256);
            cudaMemcpy(b, h, sizeof h, cudaMemcpyHostToDevice);
            k<<<1, 64>>>((float **)b);"""))
        [launch], advice = report["launches"], {each["kind"]: each["details"] for each in report["findings"]}
        self.assertEqual((launch["distinct_store_bytes"], len(launch["arrays"])), (64 * 256, 2))
        self.assertEqual(advice["coalescing"], ["The threads of a warp write different allocations."])
        self.assertNotIn("reuse", advice)

    def test_a_launch_that_frees_more_blocks_than_there_are_slots(self):
        kernel = "__global__ void k() { int *p = (int *)malloc(4); *p = 1; free(p); }"
        [launch] = self.profile(program(kernel, "k<<<134, 256>>>();"))["launches"]
        self.assertEqual((launch["stores"], len(launch["lines"])), (134 * 256, 1))

    def test_no_cost_is_denied_of_what_did_not_run(self):
        for body, status, words in ("", 0, "No kernel"), ("twice<<<1, 32>>>(a, b); abort();", 1, "did not come to its end"):
            self.profile(program("#include <stdlib.h>\n" + DOUBLE, body), status=status)
            self.assertIn(words, self.said)
            self.assertNotIn("No cost", self.said)

    def test_the_report_is_the_same_on_one_core_and_on_all(self):
        kernel = DOUBLE.replace("out[i] = 2 * in[i];", "float sum = 0;\n"
                                "for (int k = 0; k < 20 + i % 7; k++) sum += in[(i * (1 + blockIdx.x / 900) + 99 * k) % 65536];\n"
                                "if (blockIdx.x > 1000) sum += in[i / 2];\nout[i] = sum;")
        source = program(kernel, "twice<<<1024, 64>>>(a, b);")
        self.assertEqual(self.profile(source), self.profile(source, under=["taskset", "-c", str(min(os.sched_getaffinity(0)))]))

    def test_constant_memory_is_counted_apart(self):
        source = program("__constant__ float table[32];\n" + DOUBLE.replace("in[i]", "table[INDEX]"), "twice<<<8, 256>>>(a, b);")
        self.assertEqual(self.kinds(source, "-DINDEX=i%32"), ["constant-memory"])
        [launch] = self.profile(source, "-DINDEX=blockIdx.x")["launches"]
        self.assertEqual((launch["load_requests"], launch["constant_load_passes"]), (0, 64))

    def test_a_very_long_thread_is_counted_in_part_and_says_so(self):
        kernel = DOUBLE.replace("out[i] = 2 * in[i];", "for (int k = 0; k < 800000; k++) out[i] = in[k % 999];")
        [alone] = self.profile(program(kernel, "twice<<<1, 1>>>(a, b);"))["launches"]
        self.assertEqual((alone["loads"], alone.get("cut_paths")), (800000, None))
        [pair] = self.profile(program(kernel, "twice<<<1, 2>>>(a, b);"))["launches"]
        self.assertEqual((pair["loads"] / pair["load_requests"], pair["cut_paths"]), (2, 1))
        self.assertIn("only their first steps are counted", self.said)

    def test_copies(self):
        up, down, launch = "cudaMemcpyHostToDevice", "cudaMemcpyDeviceToHost", "twice<<<4, 256, 0, stream>>>(a + at, b + at);"
        batches = f"""cudaStream_t streams[8];
            for (int i = 0; i < 8; i++) cudaStreamCreate(streams + i);
            PIN;
            for (int i = 0, at = 0; i < 8; i++, at += 1024) {{
                cudaStream_t stream = streams[STREAM];
                cudaMemcpyAsync(a + at, host + at, 4096, {up}, stream);
                {launch}
            }}
            cudaDeviceSynchronize();"""
        pinned = batches.replace("PIN", "cudaHostRegister(host, sizeof host, 0)")
        for body, kinds, words in [
                (f"for (int i = 0; i < 99; i++) cudaMemcpy(a + i, host + i, 4, {up});", ["transfers"], "99 copies of 4 bytes"),
                (f"for (int i = 0; i < 9; i++) {{ cudaMemcpy(a, host, 4096, {up}); twice<<<4, 256>>>(a, b); "
                 f"cudaMemcpy(host, b, 4096, {down}); }}", ["transfers"], "sends back"),
                (f"for (int i = 0; i < 99; i++) {{ twice<<<4, 256>>>(a, b); cudaMemcpy(host, b, 4, {down}); }}", [], "99 copies"),
                (batches.replace("PIN", "").replace("STREAM", "i"), ["overlap"], "memory is pageable"),
                (pinned.replace("STREAM", "0"), ["overlap"], "because of its stream"),
                (pinned.replace("STREAM", "i"), [], "all pinned; 32.8 KB could overlap")]:
            with self.subTest(words):
                self.assertEqual(self.kinds(program(DOUBLE, body)), kinds)
                self.assertIn(words, self.said)

    def test_a_gpu_adds_times_and_does_not_disturb_the_output(self):
        """On the stand-in, whose every interval is half a millisecond."""
        (self.folder / "root/dev").mkdir(parents=True)
        (self.folder / "root/dev/nvidiactl").touch()
        settings = stand_in_settings(self.folder / "root")
        report = self.profile(solution("101-copy-back"), backend="auto", **settings)
        self.assertEqual((report["backend"], report["launches"][0]["nanoseconds"]), ("gpu", 500000))
        self.assertEqual(self.done.stdout.count(b" 20 C is  68 F"), 1)
        self.assertIn("Measured: 500 microseconds a launch", self.said)
        report = self.profile(solution("101-copy-back"), backend="auto", STAND_IN_FAULT="no device", **settings)
        self.assertEqual((report["backend"], report["launches"][0].get("nanoseconds")), ("sim", None))
        self.assertIn("the GPU cannot be used", self.said)

    def test_a_bank_conflict_names_two_lanes_that_have_one(self):
        neighbours, warp = "Neighbouring threads ", "The threads of a warp "
        shapes = [("float", "4 * t", neighbours + "read elements 4 apart.", (0, 8, 0, 32, 0)),
                  ("float", "t / 8 * 32 + t % 8", neighbours + "read neighbouring elements, but in separate runs.", (0, 8, 0, 32, 0)),
                  ("float", "t / 8 * 32 + 3", warp + "read elements 32 apart.", (0, 8, 3, 35, 3)),
                  ("double", "4 * t", neighbours + "read elements 4 apart.", (0, 4, 0, 32, 0)),
                  ("double", "t < 18 ? t : 16 * t", neighbours + "read neighbouring elements, but in separate runs.", (18, 19, 576, 608, 0)),
                  ("char", "128 * t + 1", neighbours + "read elements 128 apart.", (0, 1, 0, 32, 0))]
        kernels = "".join(f"""__global__ void k{i}(float *out) {{
            __shared__ volatile {kind} s[4096];
            int t = threadIdx.x, at = {index};
            if (t == 0) for (int i = 0; i < 32; i++) {{ int t = i; s[{index}] = 1; }}
            __syncthreads();
            float sum = 0;
            for (int turn = 0; turn < 200; turn++) sum += s[at] + s[at];
            out[t] = sum;
        }}\n""" for i, (kind, index, *_) in enumerate(shapes))
        report = self.profile(program(kernels, "".join(f"k{i}<<<1, 32>>>(b);" for i in range(len(shapes)))))
        found = sorted((each["line"], each["details"]) for each in report["findings"] if each["kind"] == "bank-conflicts")
        example = "Lanes {} and {} of one warp want words {} and {}. Both are in bank {}, so they must take turns."
        self.assertEqual([(details[0], details[-1]) for _, details in found],
                         [(pattern, example.format(*lanes)) for *_, pattern, lanes in shapes])

    def profile_lesson(self, lesson, source, word=None):
        """The first finding of `check`, and the profile's advice."""
        failures = self.check(lesson, source)["findings"]
        advice = self.clinic("profile", word or lesson)["findings"]
        self.said = self.done.stderr.decode()
        self.assertEqual(self.done.returncode, 0, self.said)
        self.assertEqual("No cost stands out" in self.said, not failures)
        return failures and failures[0], advice

    def test_it_opens_with_the_cost_that_fails_a_lesson(self):
        lesson = "907-bank-conflicts"
        two_way = starter(lesson).replace("theirs[TILE][GENRES]", "theirs[TILE][GENRES + 8]")
        for word in "907", f"./{lesson}.cu":
            failure, [advice] = self.profile_lesson(lesson, two_way, word)
            self.assertEqual((advice["kind"], advice["message"]), ("bank-conflicts", failure["message"]))
            self.assertIn("Lesson 907 fails on this", self.said)
        _, [advice] = self.profile_lesson(lesson, starter(lesson))
        self.assertIn("request", advice)  # that of main, which says the same
        self.profile_lesson(lesson, solution(lesson))

    def test_a_budget_in_a_suites_own_words_names_its_line(self):
        for lesson, source, text in [
                ("903-tiny-blocks", solution("903-tiny-blocks").replace("THREADS 256", "THREADS 32"), "<<<"),
                ("906-hot-atomic", starter("906-hot-atomic"), "atomicAdd"),
                ("912-no-overlap", starter("912-no-overlap"), "cudaMemcpy")]:
            with self.subTest(lesson):
                failure, advice = self.profile_lesson(lesson, source)
                self.assertIn(text, failure["source"])
                self.assertEqual(advice[0]["message"], failure["message"])

    def test_a_wasteful_pass_carries_one_line_of_advice(self):
        lesson = "101-copy-back"
        right, tiny = solution(lesson), ("#define BLOCK 256", "#define BLOCK 1")
        one_by_one = right.replace("CUDA_CHECK(cudaMemcpy(d_readings, readings, bytes,",
                                   "for (int i = 0; i < count; i++) CUDA_CHECK(cudaMemcpy(d_readings + i, readings + i, 4,")
        for source, words in [(right.replace(*tiny), "blocks of 1 thread"), (one_by_one, "one element each")]:
            verdict = self.check(lesson, source)
            self.assertEqual((verdict["status"], verdict["findings"]), ("passed", []))
            self.assertRegex(self.done.stdout.decode(), f"\nRight, but slow: .*{words}.*\n")
        self.assertNotIn("advice", self.check(lesson, right))
        self.assertNotIn("advice", self.check(lesson, right.replace(*tiny).replace("+ 32", "+ 30")))


unittest.main(argv=sys.argv[:1] + sys.argv[3:])
