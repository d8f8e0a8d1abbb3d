#!/usr/bin/env python3
"""`clinic nvcc`, alone and under make and CMake."""

import tempfile
import unittest
from pathlib import Path

from project import FAULTY, FILES, RIGHT, SOURCES, Project

MAKEFILE = """\
NVCC = nvcc
FLAGS = -O3 -arch=sm_70 -gencode arch=compute_80,code=sm_80 -lineinfo -Xcompiler -Wall,-fPIC \\
        --use_fast_math -Xptxas=-v -std=c++14 -I include -I/nowhere $(MACROS)
app: main.o scale.o link.o libmath.a ramp.o
\t$(NVCC) $(FLAGS) -o $@ main.o scale.o link.o ramp.o -L. -L/nowhere -lmath -lcudart -lm
link.o: scale.o math.o
\t$(NVCC) -dlink $^ -o $@
libmath.a: math.o
\t$(NVCC) -lib $^ -o $@
%.o: src/%.cu
\t$(NVCC) $(FLAGS) -MMD -dc $<
main.o: main.cpp
\t$(NVCC) $(FLAGS) -c $< -o $@
ramp.o: src/ramp.c
\tgcc -O2 -fPIE -c $<
"""
CMAKE_LISTS = """\
cmake_minimum_required(VERSION 3.22)
set(CMAKE_CUDA_COMPILER /usr/local/cuda/bin/nvcc)
project(Scale LANGUAGES %s)
find_package(CUDAToolkit REQUIRED)
set(CMAKE_CUDA_ARCHITECTURES 75 90)
include_directories(include)
add_compile_definitions(N=8 SHIFT=0)
add_library(math STATIC src/math.cu)
add_executable(app main.cpp src/scale.cu src/ramp.c)
set_target_properties(math app PROPERTIES CUDA_SEPARABLE_COMPILATION ON CUDA_STANDARD 17)
target_compile_features(app PRIVATE cuda_std_14)
target_link_libraries(app PRIVATE math CUDA::cudart CUDA::cublasLt CUDA::curand_static)
add_executable(alone alone.cu)
target_link_options(alone PRIVATE LINKER:-z,now)
"""
MAIN = "int main() { return 0; }\n"


class Nvcc(Project):
    def nvcc(self, *arguments, status=0):
        return self.call("clinic", "nvcc", *arguments, status=status)

    def toolkit(self):
        return self.nvcc("--print-toolkit").strip()

    def test_a_makefile(self):
        self.write({**FILES, "Makefile": MAKEFILE})
        self.call("make", "NVCC=clinic nvcc", f"MACROS={' '.join(RIGHT)}")
        self.assertEqual(self.call("./app", "--help"), "14 8 --help\n")
        self.assertEqual((self.folder / "math.d").read_text(), "math.o: src/math.cu \\\n include/scale.cuh\n")

    def test_a_makefile_that_says_nvcc_itself_and_a_fault(self):
        self.write({**FILES, "Makefile": MAKEFILE})
        self.call("sh", "-c", f'PATH="$0/bin:$PATH" make MACROS="{" ".join(FAULTY)}"', self.toolkit())
        self.call("./app", status=1)
        self.assert_said("include/scale.cuh:6: error: write past the end of d", "main.cpp:10: note")
        self.call("../app", cwd=self.folder / "src", status=1)
        self.assert_said(f"{self.folder}/include/scale.cuh:6: error", "v[i] = x;")

    def build_with_cmake(self, languages):
        plain = tempfile.TemporaryDirectory(prefix="a b")  # CMake cannot work where a name has $(
        self.addCleanup(plain.cleanup)
        self.folder = Path(plain.name)
        self.write({**FILES, "CMakeLists.txt": CMAKE_LISTS % languages,
                    "alone.cu": "#ifndef NDEBUG\n#error\n#endif\n" + MAIN})
        self.call("cmake", "--toolchain", f"{self.toolkit()}/toolchain.cmake", "-B", "build",
                  "-DCMAKE_BUILD_TYPE=RelWithDebInfo")
        self.call("cmake", "--build", "build")
        self.assertEqual(self.call("build/app"), "14 8 -\n")
        self.assert_said("in the simulator")

    def test_cmake_with_cuda_first_or_last(self):
        self.build_with_cmake("C CXX CUDA")
        self.build_with_cmake("CUDA CXX C")

    def test_an_object_of_plain_gxx(self):
        self.write({"k.cu": """\
__global__ void k(int *v) { v[threadIdx.x] = 7; }
int last(int threads) {
    int *v, x = 0;
    cudaMalloc(&v, 4 * sizeof *v);
    k<<<1, threads>>>(v);
    cudaMemcpy(&x, v + 3, sizeof x, cudaMemcpyDeviceToHost);
    cudaFree(v);
    return x;
}""", "main.cpp": """\
#include <cstdio>
#include <iostream>
#include <sstream>
#include <unistd.h>
int last(int threads);
int main(int argc, char **argv) {
    std::ostringstream text;
    text << last(getopt(argc, argv, "n:") == 'n' ? atoi(optarg) : 4);
    try { throw std::runtime_error(text.str()); } catch (std::exception &e) { std::cout << e.what() << std::endl; }
    fputs("said\\n", stderr);
    return 5;
}"""})
        self.call("g++", "-O2", "-g", "-fPIE", "-c", "main.cpp")
        self.nvcc("main.o", "k.cu")
        self.assertEqual(self.call("./a.out", status=5), "7\n")
        self.assert_said("said\n")
        self.call("./a.out", "-n", "5", status=1)
        self.assert_said("k.cu:1: error: write past the end of v")
        self.call("g++", "-fno-pie", "-c", "main.cpp")
        self.nvcc("main.o", "k.cu", status=3)
        self.assert_said("Compile that file with -fPIC")
        self.nvcc("-c", "k.cu")
        self.call("g++", "-no-pie", "main.o", "k.o", status=1)
        self.assert_said('make CXX="clinic nvcc"')

    def test_failures_leave_no_output(self):
        self.write({**FILES, "a.cu": "int main() { return x; }", "b.cu": MAIN})
        self.nvcc("a.cu", status=1)
        self.assert_said("a.cu:1: error: 'x' was not declared")
        self.nvcc(*SOURCES[:-1], "-Iinclude", *RIGHT, status=1)
        self.assert_said("main.cpp:8: error: ramp is declared and used, but defined nowhere")
        self.nvcc("b.cu", "b.cu", status=1)
        self.assert_said("main is defined in more than one file")
        self.nvcc("src/ramp.c", status=1)
        self.assert_said("the program has no main function")
        self.nvcc("b.cu", "-lnothing", status=1)
        self.assert_said("cannot find -lnothing")
        self.assertFalse((self.folder / "a.out").exists())
        self.nvcc("b.cu", "-o", "b.cu", status=2)
        self.assertEqual((self.folder / "b.cu").read_text(), MAIN)

    def test_an_option_that_cannot_be_honoured_is_named(self):
        self.write({"a.cu": MAIN})
        for options in ["-shared", "-ptx", "--default-stream per-thread", "-Xcompiler -fshort-enums", "--nonsense"]:
            self.nvcc("a.cu", *options.split(), status=3)
            self.assert_said(f"cannot honour {options.removeprefix('-Xcompiler ')}:")

    def test_a_list_of_macros(self):
        self.write({"a.cu": '#include <cstdio>\nint main() { int y = 4, v[] = {L}; printf("%d %d %s %d %d", A, B, S, F(1, y), v[1]); }'})
        self.nvcc("a.cu", '-DA=2,B,S="a,b"', "-DF(a,b)=a+b", "-DL=3\\,y")
        self.assertEqual(self.call("./a.out"), "2 1 a,b 5 4")

    def test_relaxed_constexpr(self):
        self.write({"a.cpp": """\
#include <algorithm>
constexpr int twice(int x) { return 2 * x; }
__global__ void k(int x) { printf("%d", twice(std::min(x, 4))); }
int main() { k<<<1, 1>>>(9); cudaDeviceSynchronize(); }"""})
        self.nvcc("-x", "cu", "a.cpp", status=1)
        self.assertEqual(self.nvcc("-x", "cu", "a.cpp", "--expt-relaxed-constexpr", "-run"), "8")

    def test_the_limit_on_time(self):
        self.write({"a.cu": "int main() { for (;;); }"})
        self.nvcc("a.cu")
        self.call("./a.out", status=1, CLINIC_TIMEOUT="1")
        self.assert_said("[timeout]", "CLINIC_TIMEOUT=SECONDS")


unittest.main(argv=["test"])
