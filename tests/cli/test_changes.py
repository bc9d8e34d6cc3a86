"""Changes that meet at one place, where a parse supplies one of them."""

import json

from tests.cli.harness import ToolTest

NARROWED = """#include <cuda/atomic>
__managed__ cuda::atomic<int, cuda::thread_scope_device> bits;
__global__ void k(short* out) { short old{bits.fetch_or(1)}; *out = old; }
"""

REPEATED = """#include <cuda_runtime.h>
__global__ void k() {}
void check(int expected = 0);
void check(int expected = cudaSuccess) {}
"""

OUT_OF_LINE = """#include "box.h"
template <class T> void box<T>::set(int value = 1) {}
__global__ void k() {}
"""


class Changes(ToolTest):
    def translate(self, text, *arguments):
        self.write("project/main.cu", text)
        report = json.loads(self.run_tool("project", "--format=json", *arguments).stdout)
        findings = [(finding["rule"], finding["line"]) for finding in report["findings"]]
        return (self.folder / "project-hip/main.cu").read_text(), findings

    def test_a_cast_goes_around_a_wrap_that_starts_with_it(self):
        text, _ = self.translate(NARROWED)
        self.assertIn("{static_cast<short>(cu2hip::host_safe(bits).fetch_or(1))}", text)

    def test_a_mend_that_cannot_be_made_is_not_claimed(self):
        text, findings = self.translate(REPEATED)
        self.assertIn("expected = hipSuccess", text)
        self.assertEqual(findings, [("edit-conflict", 4)])

    def test_a_default_moves_only_if_both_files_may_change(self):
        self.write("project/box.h", "template <class T> struct box { void set(int value); };\n")
        text, findings = self.translate(OUT_OF_LINE, "--exclude", "box.h")
        self.assertIn("set(int value = 1)", text)
        self.assertEqual(findings, [("edit-conflict", 2)])
        text, _ = self.translate(OUT_OF_LINE)
        self.assertIn("set(int value)", text)
        self.assertIn("set(int value = 1)", (self.folder / "project-hip/box.h").read_text())
