"""What the analysis could not judge is named, and never counts as clean."""

import json

from tests.cli.harness import ToolTest

BROKEN = """struct holder { absent_type member; };
__device__ void sound(int* p) { atomicAdd(p, 1); }
__device__ void calls_the_unknown(int* p) { while (absent(p)) {} }
template <class T> __device__ void lacks_a_member(T* p) { p->lock(); }
__global__ void uses_the_invalid(holder* h, int* p) { sound(&h->member); }
__global__ void instantiates(int* p) { lacks_a_member(p); }
"""


class NotAnalysed(ToolTest):
    def report(self, *arguments):
        return json.loads(self.run_tool("project", "--check", "--format=json", *arguments).stdout)

    def test_a_clean_tree_has_nothing_to_list(self):
        report = self.report()
        self.assertEqual((report["fully_analysed"], report["not_analysed"]), (True, []))

    def test_functions_and_templates_are_named_with_their_causes(self):
        self.write("project/main.cu", BROKEN.replace("absent_type", "absent::type"))
        report = self.report()
        causes = {(item["name"], item["line"]): item["cause"] for item in report["not_analysed"]}
        self.assertFalse(report["fully_analysed"])
        self.assertNotIn(("sound", 2), causes)
        self.assertIn("'absent'", causes["calls_the_unknown", 3])
        self.assertIn("main.cu:4: member reference", causes["lacks_a_member", 4])
        self.assertIn("depends on code that did not parse", causes["uses_the_invalid", 5])

    def test_a_header_is_listed_once_and_an_excluded_one_not_at_all(self):
        self.write("project/broken.cuh", "__device__ void broken() { absent(); }\n")
        for name in ("main", "other"):
            self.write(f"project/{name}.cu", '#include "broken.cuh"\n')
        self.assertEqual([item["name"] for item in self.report()["not_analysed"]], ["broken"])
        self.assertEqual(self.report("--exclude=broken.cuh")["not_analysed"], [])

    def test_device_code_that_no_parse_read(self):
        self.write("project/main.cu", '#ifdef WAIT\n#include "wait.cuh"\n#endif\n')
        self.write("project/wait.cuh", "__device__ void wait(volatile int* p) { while (*p) {} }\n")
        [item] = self.report()["not_analysed"]
        self.assertEqual((item["file"], item["name"]), ("wait.cuh", None))
        result = self.run_tool("project", "--check", "--format=markdown")
        self.assertIn("Not analysed: wait.cuh (no parse came to an #include", result.stderr)
        self.assertIn("## HIP portability: not fully analysed", result.stdout)
        self.assertEqual(self.report("--", "-DWAIT")["not_analysed"], [])

    def test_a_crash_costs_the_unit_and_its_headers(self):
        self.write("project/main.cu", '#include "k.cuh"\n#pragma clang __debug parser_crash\n')
        self.write("project/k.cuh", "__global__ void k() {}\n")
        causes = {item["file"]: item["cause"] for item in self.report()["not_analysed"]}
        self.assertRegex(causes["main.cu"], "^libclang ")
        self.assertRegex(causes["k.cuh"], "on main.cu, which includes it$")

    def test_the_summary_is_cut_short(self):
        self.write(
            "project/main.cu", "".join(f"__global__ void k{n}() {{ x; }}\n" for n in range(7))
        )
        summary = self.run_tool("project", "--check").stderr
        self.assertIn("Not analysed: k4 at main.cu:5 (main.cu:5: use of undeclared", summary)
        self.assertIn("Not analysed: 2 more", summary)

    def test_without_analysis_that_is_the_cause(self):
        self.write("project/main.cu", "#include <atomic>\nstd::atomic<int> n;\n")
        report = self.report("--no-analysis")
        self.assertFalse(report["fully_analysed"])
        self.assertIn("--no-analysis was given", report["findings"][0]["message"])
        self.assertIn("--no-analysis", self.run_tool("--explain", "incomplete-analysis").stdout)
