"""Controls that must fault, or come out wrong."""

from tests.sim.harness import FAULT, UNSUPPORTED, SimulatorTest, built, marked, usual_gpus


def faults():
    return built("faults", "-O2", "-g")


class Faults(SimulatorTest):
    def check(self, part, says):
        self.on_usual_gpus(FAULT, faults(), part, says=says)

    def test_a_store_past_the_end_names_the_thread_the_line_and_the_allocation(self):
        says = (
            r"^cu2hip-sim: fault: kernel store_kernel\(unsigned int\*\) wrote 4 bytes out of bounds"
            rf".*thread \(37,0,0\)\n.*{marked('faults', 'store')}"
            r".*byte 148 of the 148 bytes from hipMalloc \(the kernel's argument 1\)"
        )
        self.check("past_the_end", says)

    def test_a_null_pointer(self):
        self.check("null_pointer", "through a null pointer")

    def test_freed_memory(self):
        self.check("after_free", "4 bytes of freed memory")

    def test_pageable_memory(self):
        self.check("pageable", "not device, managed, pinned or registered")

    def test_constant_memory(self):
        self.check("constant", "wrote 1 byte of constant memory")

    def test_shared_memory(self):
        self.check("past_shared", r"thread \(63,0,0\).*byte 260 of the block's 256 bytes")
        self.check("store_past_shared", r"thread \(8,0,0\).*byte 32 of the block's 32 bytes")
        self.on_usual_gpus(0, faults(), "one_past_shared")

    def test_private_memory(self):
        self.check("past_private", "outside its private memory")

    def test_a_misaligned_atomic(self):
        self.check("misaligned", "misaligned.*byte 2 of the 8 bytes")

    def test_a_grid_barrier_in_an_ordinary_launch(self):
        self.check("uncooperative", "without a cooperative launch")

    def test_an_assertion(self):
        says = rf"threadIdx.x != 5.*trapped.*thread \(5,0,0\).*{marked('faults', 'assert')}"
        self.check("failed_assertion", says)

    def test_an_atomic_that_pcie_drops(self):
        for gpu in usual_gpus():
            words = ("--gpu", gpu, faults(), "or_on_host_memory")
            if gpu == "gfx942":
                self.expect(0, *words)
            else:
                says = rf"(?s)would drop.*{marked('faults', 'or')}.*from hipMallocManaged"
                self.assertRegex(self.expect(FAULT, *words).stderr, says)

    def test_atomics_that_it_keeps(self):
        self.on_usual_gpus(0, faults(), "kept_on_host_memory")

    def test_an_instruction_that_is_lacking(self):
        self.on_usual_gpus(UNSUPPORTED, faults(), "unknown_instruction", says="s_sethalt")

    def test_a_call_that_is_lacking(self):
        self.on_usual_gpus(UNSUPPORTED, faults(), "unknown_call", says="hipGraphCreate")


class WrongResults(SimulatorTest):
    def numbers(self, *words):
        return tuple(map(int, self.expect(0, *words).stdout.split()))

    def by_seed(self, part):
        """Also checks that a seed gives the same result twice."""
        runs = [[self.numbers("--seed", n, faults(), part) for n in range(4)] for _ in range(2)]
        self.assertEqual(*runs)
        return runs[0]

    def test_a_race_between_waves_loses_updates(self):
        counts = self.by_seed("lost_updates")
        self.assertLess(min(counts), (32,))
        self.assertGreater(len(set(counts)), 1)

    def test_the_seed_orders_the_lanes_of_an_atomic(self):
        self.assertEqual(len(set(self.by_seed("order_of_lanes"))), 4)

    def test_what_was_never_set_is_garbage_but_for_allocations(self):
        *garbage, allocated = zip(*self.by_seed("unset_memory"), strict=True)
        for values in garbage:
            self.assertGreater(len(set(values) - {0}), 1)
        self.assertEqual(set(allocated), {0})
        self.assertNotEqual(self.numbers("--dirty-memory", faults(), "unset_memory")[-1], 0)
