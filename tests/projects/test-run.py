#!/usr/bin/env python3
"""`clinic run` on several files, with a compiler's options; and when it refuses a feature."""

import unittest

from project import FAULTY, FILES, RIGHT, SOURCES, Project

MAIN = "int main() { return 0; }\n"


class Run(Project):
    def run_files(self, *arguments, status=0):
        return self.call("clinic", "run", "--backend", "sim", *arguments, status=status)

    def test_three_languages_share_functions_and_device_variables(self):
        self.write(FILES)
        self.assertEqual(self.run_files(*SOURCES, "-I", "include", *RIGHT, "--", "x.cu"), "14 8 x.cu\n")
        self.assertEqual(self.run_files(*RIGHT, "-Iinclude/", *reversed(SOURCES), "word"), "14 8 word\n")

    def test_a_finding_names_each_file(self):
        self.write(FILES)
        self.run_files(*SOURCES, "-Iinclude", *FAULTY, status=1)
        self.assert_said("include/scale.cuh:6: error: write past the end of d", "v[i] = x;",
                         "src/scale.cu:6: note: called from here", "main.cpp:10: note: d holds 8 floats")

    def test_c_is_checked_too(self):
        self.write({**FILES, "src/ramp.c": FILES["src/ramp.c"].replace("i < n", "i <= n")})
        self.run_files(*SOURCES, "-Iinclude", *RIGHT, status=1)
        self.assert_said("src/ramp.c:4: error: ")

    def test_each_file_keeps_its_own_device_variable(self):
        part = "__device__ int own = %d;\nint %s() { int x; cudaMemcpyFromSymbol(&x, own, 4); return x; }\n"
        self.write({"a.cu": part % (1, "a") + 'int b();\nint main() { printf("%d %d", a(), b()); }',
                    "b.cu": part % (2, "b")})
        self.assertEqual(self.run_files("a.cu", "b.cu"), "1 2")

    def test_what_is_missing_or_doubled_is_named(self):
        self.write({**FILES, "a.cu": MAIN, "b.cu": "\n" + MAIN,
                    "c.cu": "extern __device__ int lost;\n__global__ void k() { lost = 1; }\n" + MAIN})
        self.run_files(*SOURCES, *RIGHT, status=1)
        self.assert_said("main.cpp:3: error: api.h", "-I FOLDER")
        self.run_files("a.cu", "b.cu", status=1)
        self.assert_said("b.cu:2: error: main is defined in more than one file", "a.cu:1: note")
        self.run_files("c.cu", status=1)
        self.assert_said(" lost is declared and used, but defined nowhere")
        self.run_files("a.cu", "b.o", status=2)
        self.run_files("a.cu", "gone.cu", status=2)

    def test_a_host_function_of_another_file_is_still_no_device_function(self):
        self.write({"a.cu": "__device__ int f();\nint g();\n__global__ void k(int *p) { *p = f() + g(); }\n" + MAIN})
        self.run_files("a.cu", status=1)
        self.assert_said("a.cu:3: error: device code calls g, which is a host function")

    def test_standards(self):
        self.write({"a.cu": """\
#include <concepts>
template <std::integral T> __global__ void k(T x) { printf("%d", x); }
int main() { k<<<1, 1>>>(20); cudaDeviceSynchronize(); }"""})
        self.assertEqual(self.run_files("a.cu", "-std=c++20"), "20")
        self.run_files("a.cu", "-std=c++11", status=1)
        self.run_files("a.cu", "-std=c++26", status=2)

    def test_the_toolkits_guards(self):
        guards = ["__DRIVER_TYPES_H__", "__CUDA_RUNTIME_H__", "__CUDA_RUNTIME_API_H__", "CUBLAS_API_H_"]
        tests = "".join(f"#ifndef {guard}\n#error {guard}\n#endif\n" for guard in guards)
        self.write({"a.cu": "#include <builtin_types.h>\n#include <cublas_v2.h>\n" + tests + MAIN})
        self.run_files("a.cu")

    def test_files_of_the_host_can_include_cudas_headers(self):
        self.write({
            "weights.h": "static const __half weight = 1.5f;\n",
            "shared.h": "#include <device_launch_parameters.h>\n"
                        "static inline __device__ unsigned lane() { return threadIdx.x % warpSize; }\n",
            "a.cu": '#include <cublas_v2.h>\n#include "weights.h"\nfloat a() { return weight; }\n',
            "b.c": """\
#include <cooperative_groups.h>
#include <cuda_bf16.h>
#include "shared.h"
cudaGraph_t graph;
float b(void) { return make_float4(1, 2, 3, 4).z + _Alignof(float4); }""",
            "main.cpp": """\
#include <cooperative_groups.h>
#include <cuda/atomic>
#include <cuda_bf16.h>
#include "shared.h"
float a();
extern "C" float b();
int main() {
    cuda::atomic<int> count(1);
    count += 2;
    printf("%g %g %d %g", a(), b(), count.load(), __half2float(half(2.f) * __float2half(4)));
}"""})
        self.assertEqual(self.run_files("main.cpp", "a.cu", "b.c"), "1.5 19 3 8")

    def test_ptx_is_refused_only_when_reached(self):
        self.write({"lane.h": '__device__ int lane() {\n int n; asm("mov.u32 %0, %%laneid;" : "=r"(n)); return n; }',
                    "a.cu": """\
#include "lane.h"
__global__ void k(bool ask) { asm volatile("" ::: "memory"); if (ask) lane(); }
int main(int argc, char **) { k<<<1, 1>>>(argc > 1); cudaDeviceSynchronize(); }"""})
        self.run_files("a.cu")
        self.run_files("a.cu", "ask", status=3)
        self.assert_said("inline PTX (asm), on line 2 of lane.h. Write that statement in C")

    def test_a_run_that_only_prints_its_usage_says_that_no_kernel_ran(self):
        self.write({"a.cu": """\
__global__ void k() {}
int main(int argc, char **) {
    if (argc < 2) return puts("usage: a N") < 0;
    cudaEvent_t event;
    float time;
    cudaEventCreate(&event);
    k<<<1, 1>>>();
    cudaEventRecord(event);
    cudaEventSynchronize(event);
    cudaEventElapsedTime(&time, event, event);
    cudaEventDestroy(event);
}"""})
        for arguments, said, unsaid in (([], "no kernel ran", "times"), (["1"], "times", "no kernel ran")):
            self.run_files("a.cu", *arguments)
            self.assert_said(said)
            self.assertNotIn(unsaid, self.done.stderr)

    def test_a_child_process_and_cublas_count_as_running_kernels(self):
        heading = "#include <cublas_v2.h>\n#include <sys/wait.h>\n#include <unistd.h>\n__global__ void k() {}\n"
        for body in ("if (!fork()) k<<<1, 1>>>(), exit(0); wait(0);",
                     "float *v, two = 2; cudaMalloc(&v, 4); cudaMemset(v, 0, 4);"
                     "cublasHandle_t h; cublasCreate(&h); cublasSscal(h, 1, &two, v, 1);"):
            self.write({"a.cu": f"{heading}int main() {{ {body} }}"})
            self.run_files("a.cu")
            self.assertNotIn("no kernel ran", self.done.stderr)

    def test_a_map_shows_a_struct_as_written_though_its_padding_is_not(self):
        self.write({"a.cu": """\
struct Cell { char a; int b; };
__global__ void k(Cell *cells) { if (threadIdx.x != 1) cells[threadIdx.x].a = cells[threadIdx.x].b = 1; }
int main() { Cell *cells; cudaMalloc(&cells, 4 * sizeof(Cell)); k<<<1, 6>>>(cells); cudaFree(cells); }"""})
        self.run_files("a.cu", status=1)
        self.assertIn("o?oo!!", self.done.stderr.replace(" ", ""))

    def test_a_thread_helper_that_nothing_calls(self):
        self.write({"help.h": "#include <pthread.h>\nvoid go(pthread_t *t) { pthread_create(t, 0, 0, 0); }",
                    "a.cu": '#include "help.h"\nint main() { puts("hello"); }'})
        self.assertEqual(self.run_files("a.cu"), "hello\n")

    def test_a_header_is_refused_only_if_it_is_used(self):
        heading = "#include <cufft.h>\n#include <cub/cub.cuh>\n"
        self.write({"a.cu": heading + MAIN, "b.cu": heading + "cufftHandle plan;\n" + MAIN,
                    "c.cu": "#include <cufft.h>\n" + "int x = CUFFT_FORWARD;\n" + MAIN})
        self.run_files("a.cu")
        self.run_files("b.cu", status=3)
        self.assert_said("(cufftHandle), on line 3 of b.cu")
        self.run_files("c.cu", status=3)
        self.assert_said("(cufft.h)")


unittest.main(argv=["test"])
