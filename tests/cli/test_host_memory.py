"""Host memory that reaches an atomic is reported by whatever way it gets there, and no other is."""

import json

from tests.cli.harness import ToolTest

HEAD = """#include <algorithm>
#include <cstdio>
#include <map>
#include <tuple>
#include <vector>
int* elsewhere();
"""
KERNEL = "__global__ void k(int* p) { atomicOr(p, 1); }\n"
LAUNCH = "k<<<1, 1>>>({});"
PTX = 'asm volatile("red.global.or.b32 [%0], 1;" ::"l"(p));'

# Declarations, and the statements that send pinned memory, such as `h`, to the kernel.
WAYS = {
    "pair": ("", LAUNCH.format("std::make_pair(0, h).second")),
    "tuple": ("", "auto [a, b] = std::make_tuple(0, h);" + LAUNCH.format("b")),
    "vector": ("", "std::vector<int*> v(2, h); for (int* p : v)" + LAUNCH.format("p")),
    "map": ("", "std::map<int, int*> m; m.emplace(0, h);" + LAUNCH.format("m.at(0)")),
    "array": ("", "int* a[] = {h};" + LAUNCH.format("a[0]")),
    "alias": ("", "int *p, **at; at = &p; *at = h;" + LAUNCH.format("p")),
    "signed": ("", "long n = (long)h;" + LAUNCH.format("(int*)n")),
    "arguments": ("", "void* a[] = {&h}; cudaLaunchKernel((void*)k, 1, 1, a, 0, 0);"),
    "function_pointer": ("void go(int* p) { k<<<1, 1>>>(p); }", "void (*f)(int*) = go; f(h);"),
    "virtual": (
        "struct A { virtual void go(int*) = 0; };"
        "struct B : A { void go(int* p) override { k<<<1, 1>>>(p); } };",
        "B b; static_cast<A&>(b).go(h);",
    ),
    "skipped_branch": ("", "\n#ifdef OTHER\n" + LAUNCH.format("h") + "\n#endif\n"),
    "skipped_wrapper": (
        "void pin(int** out) { cudaMallocHost(out, 4); }",
        "int* p;\n#ifdef OTHER\npin(&p);\n#endif\n" + LAUNCH.format("p"),
    ),
    "lost_template": (
        "template <class T> int* pin() { int* q; cudaMallocHost(&q, 4); return q; }",
        "int* p = pin<absent::type>();" + LAUNCH.format("p"),
    ),
    "failed_parse": ("", "absent::type n; k<<<absent::size(n), 1>>>(h);"),
}
STAGING = """int* d = elsewhere();
  std::fill(h, h + 1, 0);
  std::vector<int> copy(h, h + 1);
  cudaMemcpy(d, h, 4, cudaMemcpyHostToDevice);
  printf("%d", h[0]);
#ifdef OTHER
  memset(h, 0, 4); h[0] = 1;
#endif
  k<<<1, 1>>>(d);
"""


def program(body, declarations="", kernel=KERNEL):
    main = f"int main() {{\n  int* h;\n  cudaMallocHost(&h, 4);\n  {body}\n}}\n"
    return f"{HEAD}{kernel}{declarations}\n{main}"


class HostMemory(ToolTest):
    def findings(self, text):
        self.write("project/main.cu", text)
        report = json.loads(self.run_tool("project", "--check", "--format=json").stdout)
        return [found for found in report["findings"] if found["rule"] == "host-memory-atomic"]

    def test_every_way_is_followed_or_reported(self):
        for name, (declarations, body) in WAYS.items():
            with self.subTest(name):
                self.assertEqual(len(self.findings(program(body, declarations))), 1)

    def test_a_staging_buffer_is_no_reason(self):
        self.assertEqual(self.findings(program(STAGING)), [])

    def test_the_warning_names_the_place_where_the_trace_ends(self):
        [found] = self.findings(program(WAYS["pair"][1]))
        self.assertEqual(found["severity"], "warning")
        self.assertIn("loses at main.cu:12;", found["message"])

    def test_code_that_nothing_calls_is_no_reason(self):
        unused = "__device__ void inner(int* p) { atomicMin(p, 1); }\n"
        unused += "__global__ void outer(int* p) { inner(p); }\n"
        body = WAYS["pair"][1]
        self.assertEqual(len(self.findings(program(body, unused))), 1)
        body += "outer<<<1, 1>>>(elsewhere());"
        self.assertEqual(len(self.findings(program(body, unused))), 2)

    def test_an_allocation_that_no_parse_reads_may_reach_anything(self):
        self.write(
            "project/pool.c", "int* elsewhere() { void* p; cudaMallocHost(&p, 4); return p; }"
        )
        [found] = self.findings(program(STAGING))
        self.assertIn("loses at pool.c:1;", found["message"])

    def test_atomics_with_no_site_go_by_the_names_around_them(self):
        kernels = {
            "ptx": f"__global__ void k(int* p, int* q) {{ {PTX} }}\n",
            "macro": f"#define SET(p) {PTX}\n__global__ void k(int* x) {{ SET(x) }}\n",
            "branch": "__global__ void k(int* p) {\n#ifdef OTHER\n"
            "int* at = p + 1; atomicOr(at, 1);\n#endif\n}\n",
        }
        for name, kernel in kernels.items():
            for memory, count in (("h", 1), ("d", 0)):
                with self.subTest(name, memory=memory):
                    arguments = f"{memory}, h" if name == "ptx" else memory
                    body = "int* d; cudaMalloc(&d, 4);" + LAUNCH.format(arguments)
                    self.assertEqual(len(self.findings(program(body, kernel=kernel))), count)
