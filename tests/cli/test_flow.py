"""What the flow analysis knows of lanes, waits and meetings. A line that ends in `// RULE` must
have that finding, and no other line may have a hazard's."""

import json
import re

from tests.cli.harness import ToolTest

HAZARDS = ("spin-wait", "volatile-sync", "divergent-sync", "relaxed-publish")
LOCKED = "{ while (atomicCAS(m, 0, 1)) {} ++m[1]; atomicExch(m, 0); }"


class Flow(ToolTest):
    def expect(self, main, **others):
        files = {"main.cu": main} | {f"{name}.cu": text for name, text in others.items()}
        for name, text in files.items():
            self.write(f"project/{name}", text)
        marked = {
            (name, number, mark[1])
            for name, text in files.items()
            for number, line in enumerate(text.splitlines(), 1)
            if (mark := re.search(r"// ([a-z-]+)$", line))
        }
        report = json.loads(self.run_tool("project", "--check", "--format=json").stdout)
        found = {(each["file"], each["line"], each["rule"]) for each in report["findings"]}
        self.assertEqual({each for each in found if each[2] in HAZARDS}, marked)
        self.assertEqual(report["not_analysed"], [])

    def test_a_launch_decides_how_many_lanes_a_test_admits(self):
        self.expect(f"""
            __global__ void row(int* m) {{ if (threadIdx.x == 0) {LOCKED} }}
            __global__ void square(int* m) {{ if (threadIdx.x == 0) {LOCKED} }} // spin-wait
            __global__ void alone(int* m) {LOCKED}
            __global__ void alone_or_not(int* m) {LOCKED} // spin-wait
            void run(int* m) {{
              row<<<4, 256>>>(m); square<<<4, dim3(16, 16)>>>(m); alone<<<9, 1>>>(m);
              alone_or_not<<<1, 1>>>(m); alone_or_not<<<1, 2>>>(m);
            }}""")

    def test_lanes_are_followed_through_variables_returns_helpers_and_tiles(self):
        self.expect(f"""
            #include <cooperative_groups.h>
            namespace cg = cooperative_groups;
            __device__ bool leads() {{ unsigned t = threadIdx.x; return t < 1; }}
            __global__ void helper(int* m) {{ if (!leads()) return; {LOCKED} }}
            __global__ void block(int* m) {{
              if (cg::this_thread_block().thread_rank() == 0) {LOCKED}
            }}
            __global__ void tile(int* m) {{
              auto tile = cg::tiled_partition<8>(cg::this_thread_block());
              if (tile.thread_rank() == 0) {LOCKED} // spin-wait
            }}""")

    def test_a_wait_is_found_however_it_is_written(self):
        self.expect(
            """
            #define TAKE(m) do {} while (atomicExch(m, 1))
            __device__ bool try_lock(int* m);
            __global__ void by_goto(int* m) {
              again: // spin-wait
              if (atomicCAS(m, 0, 1)) goto again;
              atomicExch(m, 0);
            }
            __global__ void by_macro(int* m) { TAKE(m); atomicExch(m, 0); } // spin-wait
            __global__ void afar(int* m) { while (!try_lock(m)) {} atomicExch(m, 0); } // spin-wait
            """,
            other="__device__ bool try_lock(int* m) { return !atomicExch(m, 1); }\n",
        )

    def test_a_shared_object_with_a_constructor_keeps_its_uses(self):
        self.expect("""
            struct mutex {
              int word = 0;
              __device__ void lock() { while (atomicExch(&word, 1)) {} } // spin-wait
              __device__ void unlock() { atomicExch(&word, 0); }
            };
            __global__ void k() { static __shared__ mutex m; (void)m.lock(); m.unlock(); }""")

    def test_a_lock_whose_release_is_not_seen_is_no_turn_that_passes_itself_on(self):
        self.expect("""
            struct node { int lock; };
            __global__ void by_alias(node* n, void* same) {
              while (atomicCAS(&n->lock, 0, 1)) {} // spin-wait
              atomicExch((int*)same, 0);
            }
            __global__ void in_order(int* turn) {
              int t = threadIdx.x;
              while (atomicCAS(turn, t, t + 1) != t) {}
            }
            void run(node* n) { by_alias<<<1, 64>>>(n, n); in_order<<<1, 64>>>(&n->lock); }""")

    def test_calls_under_opposite_tests_in_a_row(self):
        self.expect("""
            __global__ void opposite(bool* low) {
              bool mine = low[threadIdx.x];
              if (mine) __syncwarp(); // divergent-sync
              if (!mine) __syncwarp();
            }
            __global__ void by_warp() {
              if (threadIdx.x < 32) __syncwarp();
              if (threadIdx.x >= 32) __syncwarp();
            }""")

    def test_calls_that_meet_from_two_branches(self):
        self.expect("""
            __device__ int first(int v) { return __shfl_sync(~0u, v, 0); }
            __global__ void by_data(int* p) {
              if (p[threadIdx.x]) p[0] = first(1); else first(2); // divergent-sync
            }
            __global__ void by_warp(int* p) { if (threadIdx.x < 32) first(1); else first(2); }
            __global__ void leaving(int n) {
              if (threadIdx.x >= n) { __syncwarp(); return; } // divergent-sync
              __syncwarp();
            }""")

    def test_a_loop_whose_turns_the_optimiser_may_join(self):
        turn = """int item = 0;
                  if (threadIdx.x % 32 == 0) item = atomicAdd(p, 1);
                  if (__shfl_sync(~0u, item, 0) > 9) break;
                  if (threadIdx.x % 32 == 0) p[item] = 1;"""
        self.expect(f"""
            __global__ void joined(int* p) {{ for (;;) {{ // divergent-sync
              {turn} }} }}
            __global__ void mended(int* p) {{ for (;;) {{ __syncwarp(); {turn} }} }}""")
