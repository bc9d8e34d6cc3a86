"""Code that looks like a fault and is none, each beside the nearest that is."""

import json

from tests.cli.harness import ToolTest

GUARDED = "#ifdef ON_GPU\n__device__ inline void next(int* n) { atomicAdd(n, 1); }\n#endif\n"
OPTIONAL = """#include <atomic>
#if SHARED > 1
void work(std::atomic<int>* flags);
void run() { std::atomic<int>* flags = nullptr; work(flags); }
#endif
"""


class Quiet(ToolTest):
    def warnings(self, **files):
        for name, text in files.items():
            self.write(f"project/{name.replace('_', '.')}", text)
        report = json.loads(self.run_tool("project", "--check", "--format=json").stdout)
        return [found["rule"] for found in report["findings"] if found["severity"] == "warning"]

    def test_a_cuda_units_macro_does_not_reach_a_host_unit(self):
        include = '#include "next.h"\n'
        self.write("project/next.h", GUARDED)
        self.write("project/main.cu", "#define ON_GPU\n" + include)
        self.assertEqual(self.warnings(host_cpp=include), [])
        self.assertEqual(
            self.warnings(host_cpp="#define ON_GPU\n" + include), ["device-code-in-host-unit"]
        )

    def test_a_test_for_gcc_or_clang_holds_under_both(self):
        guard = "#if defined(__NVCC__) && (defined({}) || defined(__clang__))\n#endif\n"
        self.assertEqual(self.warnings(main_cu=guard.format("__GNUC__")), [])
        self.assertEqual(self.warnings(main_cu=guard.format("OTHER")), ["changed-guard"])

    def test_a_header_that_this_build_skips_may_lack_its_includes(self):
        header = "#include <conio.h>\n__device__ void f(int* n) { atomicAdd(n, 1); }\n"
        self.write("project/keys.h", header)
        self.assertEqual(self.warnings(main_cu='#ifdef WIN\n#include "keys.h"\n#endif\n'), [])
        self.assertEqual(self.warnings(main_cu='#include "keys.h"\n'), ["missing-include"])

    def test_an_unseen_local_atomic_needs_device_code_that_could_take_it(self):
        self.assertEqual(self.warnings(main_cu=OPTIONAL + "__global__ void k(int*) {}\n"), [])
        for taker in (
            "template <class T> __global__ void k(T*) {}",
            "__global__ void k(std::atomic<int>*) {}",
            "void f() { auto g = [] __device__(auto*) {}; }",
            "#define KERNEL template <class T> __global__ void k(T*) {}",
            "#include <thrust/fill.h>",
        ):
            with self.subTest(taker):
                found = self.warnings(main_cu=f"{OPTIONAL}{taker}\n")
                self.assertEqual(found, ["incomplete-analysis"] * 2)

    def test_an_unseen_member_or_alias_may_be_named_anywhere(self):
        for text in ("struct s { std::atomic<int> n; };", "typedef void (*f)(std::atomic<int>*);"):
            with self.subTest(text):
                found = self.warnings(main_cu=f"#include <atomic>\n#if A > 1\n{text}\n#endif\n")
                self.assertEqual(found, ["incomplete-analysis"])

    def test_a_branch_under_false_is_as_dead_as_one_under_zero(self):
        text = "#include <atomic>\n#if %s\nstruct s { std::atomic<int> n; };\n#endif\n"
        self.assertEqual(self.warnings(main_cu=text % "false"), [])
        self.assertEqual(self.warnings(main_cu=text % "LEVEL > 1"), ["incomplete-analysis"])

    def test_a_host_atomic_on_managed_memory_does_not_lose_its_trace(self):
        text = """extern "C" __global__ void k(int* p) { atomicOr(p, 1); }
            void run(void (*other)(int*, int)) { int* p; cudaMallocManaged(&p, 4); %s(p, 1); }"""
        self.assertEqual(self.warnings(main_cu=text % "__sync_fetch_and_add"), [])
        self.assertEqual(self.warnings(main_cu=text % "other"), ["host-memory-atomic"])

    def test_a_branch_behind_a_plain_switch_is_parsed_to_see_whose_its_atomic_is(self):
        text = "#include <atomic>\n#ifdef USE_S\nstruct s { std::atomic<int> n; };\n%s\n#endif\n"
        self.assertEqual(self.warnings(main_cu=text % "__global__ void k(int*) {}"), [])
        for use in ("__global__ void k(s* p) { ++p->n; }", "void broken() { absent(); }"):
            with self.subTest(use):
                self.assertEqual(self.warnings(main_cu=text % use), ["incomplete-analysis"])

    def test_so_is_an_argument_that_a_macro_drops_without_its_switch(self):
        text = """#include <atomic>
            #ifdef COUNT
            #define IF_COUNT(x) x
            #else
            #define IF_COUNT(x)
            #endif
            struct s { IF_COUNT(std::atomic<int> n;) };
            __global__ void k(%s* p) { IF_COUNT(%s;) }
            """
        self.assertEqual(self.warnings(main_cu=text % ("int", "++*p")), [])
        self.assertEqual(self.warnings(main_cu=text % ("s", "++p->n")), ["incomplete-analysis"])

    def test_device_code_that_another_unit_parses_raises_no_doubt(self):
        header = "#ifdef ON_GPU\n__device__ inline void step(int* n) { ++*n; }\n#endif\n"
        self.write("project/step.h", "#include <atomic>\n" + header)
        main = '#include "step.h"\nstd::atomic<int> n;\n__global__ void k() {}\n'
        self.assertEqual(self.warnings(main_cu=main), ["incomplete-analysis"])
        self.assertEqual(self.warnings(other_cu='#define ON_GPU\n#include "step.h"\n'), [])
