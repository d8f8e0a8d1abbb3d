#!/usr/bin/env python3
"""The compiler's messages speak of the program's own types, never of those that the rewriter made up."""

import unittest

from compiling import Compiling

BEFORE = """\
struct Cell { int a; };
template <class T> struct Box { T a; };
__constant__ float table[4];
__device__ void take(int *) {}
"""

MESSAGES = {
    "__global__ void k(float *p) { take(p); }": "cannot convert 'float*' to 'int*'",
    "__global__ void k(float *p, float x) { p[x] = 1; }": "invalid types 'float*[float]' for array subscript",
    "__global__ void k(Cell c) { c.b = 1; }": "'struct Cell' has no member named 'b'",
    "__global__ void k(int *p) { p = table; }": "cannot convert 'float [4]' to 'int*' in assignment",
    "__global__ void k(int *p) { extern __shared__ float s[]; p = s; }": "convert 'float []' to 'int*'",
    "__global__ void k(Box<Box<int>> b, long n) { atomicMax(b, n); }": "'atomicMax(Box<Box<int> >&, long int&)'",
    "template <class T> __global__ void k(T a) { atomicMax(a, a); }\nvoid f() { k<<<1, 1>>>(1.f); }":
        "'atomicMax(float&, float&)'",
}


class Messages(Compiling):
    def test_types_have_their_own_names(self):
        for source, words in MESSAGES.items():
            with self.subTest(source):
                self.assert_first_error(self.run_file(f"{BEFORE}{source}\nint main() {{}}\n"), 5, words)

    def test_common_slips_are_explained(self):
        for statement, words in {"float *p; cudaMalloc(p, 4);": "address of a pointer",
                                 "min(1.5f, 2);": "same type", "max(1.5f, 2);": "same type"}.items():
            with self.subTest(statement):
                self.assertIn(words, self.run_file(f"int main() {{ {statement} }}\n")["findings"][0]["details"][0])


unittest.main(argv=["test"])
