"""Host memory that the trace loses stays in its own program."""

import json

from tests.cli.harness import ToolTest

LOSES_MEMORY = """
    void (*hook)(int*);
    void lose() { int* pinned; cudaMallocHost(&pinned, 4); hook(pinned); }
    int main() { lose(); }
    """
USES_UNKNOWN_MEMORY = """
    __global__ void mark(int* p) { atomicOr(p, 1); }
    void launch(int* p) { mark<<<1, 1>>>(p); }
    """
MAIN = "int main() {}\n"


class Programs(ToolTest):
    def warned(self, loser, user):
        self.write("project/shared.h", "void launch(int*);\n")
        self.write("project/a/main.cu", loser + LOSES_MEMORY)
        self.write("project/b/mark.cu", user + USES_UNKNOWN_MEMORY)
        report = json.loads(self.run_tool("project", "--check", "--format=json").stdout)
        return [each["file"] for each in report["findings"] if each["rule"] == "host-memory-atomic"]

    def test_another_program_is_left_in_peace(self):
        self.assertEqual(self.warned("", MAIN), [])

    def test_a_library_may_be_linked_into_any_program(self):
        self.assertEqual(self.warned("", ""), ["b/mark.cu"])

    def test_a_header_joins_two_files(self):
        include = '#include "../shared.h"\n'
        self.assertEqual(self.warned(include, include + MAIN), ["b/mark.cu"])

    def test_a_prototype_joins_two_files(self):
        for prototype in ("void launch(int*);", "void set() { void launch(int*); }"):
            with self.subTest(prototype):
                self.assertEqual(self.warned(prototype, MAIN), ["b/mark.cu"])

    def test_each_program_answers_for_the_memory_that_it_loses(self):
        self.assertEqual(self.warned("", LOSES_MEMORY), ["b/mark.cu"])

    def test_the_nearest_loss_is_named(self):
        self.write("project/b/main.cu", LOSES_MEMORY)
        self.warned("", "")
        self.assertIn("loses at b/main.cu:3", self.run_tool("project", "--check").stdout)
