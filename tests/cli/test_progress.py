"""When locks and waits are rewritten, and what is said when they are not. fixtures/progress runs
the results."""

import json

from tests.cli.harness import ToolTest

LOCK = "while (atomicCAS(m, 0, 1)) {}"
KERNEL = "__global__ void k(int* m) {\n  %s\n  ++m[1];\n  atomicExch(m, 0);\n}\n"
RALLY = """
    __global__ void rally(int* ball) {
      for (int turn = 0; turn < 9; turn++) {
        if (threadIdx.x == 0) { while (atomicAdd(ball, 0) != 2 * turn) {} atomicAdd(ball, 1); }
        if (threadIdx.x == %d) { while (atomicAdd(ball, 0) == 2 * turn) {} atomicAdd(ball, 1); }
      }
    }
    void play(int* ball, int threads) { %s; }
"""


class Progress(ToolTest):
    def translate(self, text, *arguments, name="main.cu"):
        self.write(f"project/{name}", text)
        patch = self.run_tool("project", "--diff", *arguments).stdout
        own_part = patch.partition("--- /dev/null")[0]
        report = json.loads(self.run_tool("project", "--check", "--format=json", *arguments).stdout)
        return own_part, report["findings"]

    def assert_refused(self, text, cause, *arguments):
        patch, findings = self.translate(text, *arguments)
        self.assertNotIn("cu2hip/progress.hpp", patch)
        self.assertNotIn("cu2hip/spread.hpp", patch)
        self.assertEqual({each["severity"] for each in findings}, {"warning"})
        self.assertRegex(findings[0]["message"], f"Not rewritten: .*{cause}")

    def test_a_rewrite_is_a_note_that_says_what_was_done(self):
        patch, (finding,) = self.translate(KERNEL % LOCK)
        self.assertIn("+  cu2hip::with_lock(", patch)
        self.assertEqual((finding["rule"], finding["severity"]), ("spin-wait", "note"))
        self.assertRegex(finding["message"], r"Rewritten at main.cu:2: .*with_lock.*cost")

    def test_the_option_and_the_setting_turn_rewrites_off(self):
        self.assert_refused(KERNEL % LOCK, "--no-progress-rewrites", "--no-progress-rewrites")
        self.write("project/.cu2hip.json", '{"version": 1, "no-progress-rewrites": true}')
        self.assert_refused(KERNEL % LOCK, "--no-progress-rewrites")

    def test_a_marker_turns_one_place_off(self):
        for marked in (f"{LOCK} // cu2hip: no-rewrite", f"// cu2hip: no-rewrite\n  {LOCK}"):
            with self.subTest(marked):
                text = KERNEL % marked + (KERNEL % LOCK).replace(" k(", " other(")
                patch, findings = self.translate(text)
                self.assertEqual(patch.count("cu2hip::with_lock("), 1)
                self.assertEqual([each["severity"] for each in findings], ["warning", "note"])

    def test_a_header_library_is_mended_with_no_caller(self):
        patch, (finding,) = self.translate(
            f"""#pragma once
            template <class T> struct box {{
              int word; T value;
              __device__ void lock() {{ int* m = &word; {LOCK} }}
              __device__ T swap(T next) {{
                lock(); T old = value; value = next;
                __threadfence(); atomicExch(&word, 0); return old;
              }}
            }};""",
            name="box.cuh",
        )
        self.assertIn("#include <cu2hip/progress.hpp>", patch)
        self.assertEqual(finding["severity"], "note")

    def test_no_barrier_goes_inside_a_turn(self):
        self.assert_refused(
            f"""__global__ void k(int* m) {{
              {LOCK} auto seen = ++m[1]; atomicExch(m, 0);
              __syncthreads();
              m[2 + threadIdx.x] = seen;
            }}""",
            "the barrier or warp function at main.cu:3",
        )

    def test_a_declaration_is_not_moved_over_a_use_of_its_name(self):
        self.assert_refused(
            f"""__device__ int seen;
            __global__ void k(int* m) {{
              {LOCK} m[1] += seen; int seen = m[1]; atomicExch(m, 0);
              __syncthreads();
              m[2 + threadIdx.x] = seen;
            }}""",
            "hides another",
        )

    def test_a_queue_whose_lanes_take_before_they_give_is_reported(self):
        self.assert_refused(
            """__global__ void k(int* ends, int* jobs) {
              int mine = atomicAdd(ends, 1);
              while (!atomicAdd(&jobs[mine], 0)) {}
              atomicExch(&jobs[atomicAdd(ends + 1, 1)], 1);
            }""",
            "no one order",
        )

    def test_code_that_the_tree_does_not_show_is_an_obstacle(self):
        text = "__device__ void elsewhere();\n" + KERNEL % f"{LOCK} elsewhere();"
        self.assert_refused(text, "could not be followed")

    def test_lanes_of_one_warp_that_answer_each_other_are_reported(self):
        self.assert_refused(RALLY % (1, "rally<<<1, 64>>>(ball)"), "no one order")

    def test_spread_needs_small_blocks_and_plain_launches(self):
        patch, _ = self.translate(RALLY % (32, "rally<<<1, 512>>>(ball)"))
        self.assertIn("<<<1, cu2hip::spread::block(512)>>>", patch)
        self.assert_refused(RALLY % (32, "rally<<<1, 544>>>(ball)"), "at most 512 threads")
        by_address = "void* all[] = {&ball}; cudaLaunchKernel((void*)rally, 1, 64, all, 0, 0)"
        self.assert_refused(RALLY % (32, by_address), "")

    def test_a_block_of_unknown_size_is_spread_and_still_warned_of(self):
        patch, findings = self.translate(RALLY % (32, "rally<<<1, threads>>>(ball)"))
        self.assertIn("cu2hip::spread::block(threads)", patch)
        self.assertEqual(findings[0]["severity"], "warning")
        self.assertIn("more than 512 threads", findings[0]["message"])
