"""Programs that must run right."""

import unittest
from pathlib import Path

from tests.fixtures.builds import clang_behind
from tests.fixtures.hip import hip_version
from tests.fixtures.needs import is_present
from tests.sim.harness import SimulatorTest, all_gpus, built, needs_sound_o0, usual_gpus

QUIET_PARTS = ("integers", "floats", "atomics", "spaces", "calls", "lanes", "heap", "cooperation")
PRINTED = (
    "0:  0.00|hi  |abcdef012345|q| -7|100%\n"
    "1:  0.25|hi  |abcdef012345|q| -7|100%\n"
    "a text that is too long for one packet, or even for two of them, by some way, "
    "so that it takes three\n"
)


class DeviceCode(SimulatorTest):
    def check_features(self, *flags, gpus=()):
        program = built("features", *flags, gpus=gpus)
        for seed, gpu in enumerate(gpus or usual_gpus()):
            for part in QUIET_PARTS:
                self.expect(0, "--gpu", gpu, "--seed", seed, program, part)
            self.assertEqual(self.expect(0, "--gpu", gpu, program, "printing").stdout, PRINTED)

    def test_code_that_ends_where_its_page_does(self):
        self.on_usual_gpus(0, built("page_end", "-O2"))

    @needs_sound_o0
    def test_unoptimised(self):
        self.check_features("-O0")

    def test_at_o1(self):
        self.check_features("-O1")

    def test_at_o2_on_every_gpu(self):
        self.check_features("-O2", gpus=all_gpus())

    def test_at_o3_with_native_float_atomics(self):
        self.check_features("-O3", "-munsafe-fp-atomics")

    def test_linked_across_units(self):
        # Debian's HIP 5.2 otherwise takes the default lld, which may be too old for its bitcode.
        own_linker = f"-B{Path(clang_behind('hipcc')).resolve().parent}"
        self.on_usual_gpus(0, built("linked_caller linked_callee", "-O2", "-fgpu-rdc", own_linker))

    def test_compressed(self):
        if hip_version() < (6, 0):
            raise unittest.SkipTest("needs HIP 6")
        flags = ("-O2", "-fgpu-rdc", "--offload-compress")
        program = built("linked_caller linked_callee", *flags)
        self.assertIn(b"CCOB", program.read_bytes())
        self.on_usual_gpus(0, program)

    def test_rocthrust_and_hipcub(self):
        if not all(is_present(need) for need in ("rocthrust", "hipcub")):
            raise unittest.SkipTest("needs rocthrust, hipcub")
        self.on_usual_gpus(0, built("libraries", "-O2"))


class HostCalls(SimulatorTest):
    def check(self, part):
        self.on_usual_gpus(0, built("host", "-O2"), part)

    def test_memory_that_the_host_touches_while_a_kernel_runs(self):
        self.check("shared_with_host")

    def test_streams_and_events(self):
        self.check("streams")

    def test_a_graph_captured_from_two_streams(self):
        self.check("graphs")

    def test_host_threads(self):
        self.check("threads")

    def test_copies(self):
        self.check("copies")

    def test_errors(self):
        self.check("errors")

    def test_properties(self):
        for gpu in usual_gpus():
            result = self.expect(0, "--gpu", gpu, built("host", "-O2"), "properties")
            self.assertEqual(result.stdout, f"{gpu}\n")
