"""The command line, and the file of statistics."""

import json
import shutil
import tempfile
from pathlib import Path

from tests.fixtures.process import execute
from tests.sim.harness import FAULT, SIMULATOR, UNSUPPORTED, SimulatorTest, simulate, usual_gpus
from tests.sim.test_faults import faults

OWN_STATUS = 7


class Launcher(SimulatorTest):
    def setUp(self):
        self.scratch = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.stats = self.scratch / "stats.json"

    def test_wrong_command_lines(self):
        for status, words, says in (
            (2, (), "no program"),
            (2, ("--seed", "x", "true"), "'x' is not a whole number"),
            (2, ("--seed",), "--seed needs a value"),
            (2, ("--fast", "true"), "unknown option '--fast'"),
            (2, ("--stats", self.scratch / "none/stats", "true"), "none/stats"),
            (127, ("./absent",), "cannot run './absent'"),
            (UNSUPPORTED, ("--gpu", "gfx803", "true"), "gfx803"),
            (UNSUPPORTED, ("--gpu", "gfx950", faults(), "own_status"), "--offload-arch=gfx950"),
        ):
            self.assertIn(says, self.expect(status, *words).stderr)

    def test_options_after_the_program_are_its_own(self):
        self.assertEqual(self.expect(0, "echo", "--seed", "a b").stdout, "--seed a b\n")

    def test_a_program_in_the_current_folder(self):
        result = simulate(faults().name, "own_status", cwd=faults().parent)
        self.assertEqual(result.returncode, OWN_STATUS)

    def test_it_works_from_a_folder_with_a_space(self):
        folder = self.scratch / "my tools"
        folder.mkdir()
        for name in (SIMULATOR.name, "libcu2hip-sim.so"):
            shutil.copy(SIMULATOR.with_name(name), folder)
        result = execute([folder / SIMULATOR.name, faults(), "own_status"], self.scratch)
        self.assertEqual(result.returncode, OWN_STATUS, result.stderr)

    def kernels(self):
        stats = json.loads(self.stats.read_text())
        self.assertEqual((stats["format"], stats["version"]), ("cu2hip-sim-stats", 1))
        return stats["kernels"]

    def test_statistics_count_each_kernel_by_kind(self):
        for gpu, waves in zip(usual_gpus(), (3 * 2 + 1, 3 * 4 + 1), strict=True):
            self.expect(OWN_STATUS, "--gpu", gpu, "--stats", self.stats, faults(), "own_status")
            (kernel,) = self.kernels()
            self.assertEqual(kernel["name"], "store_kernel(unsigned int*)")
            self.assertEqual((kernel["gpu"], kernel["launches"], kernel["waves"]), (gpu, 2, waves))
            self.assertEqual((kernel["by_kind"]["store"], kernel["by_kind"]["atomic"]), (waves, 0))
            self.assertEqual(kernel["instructions"], sum(kernel["by_kind"].values()))

    def test_statistics_add_up_the_programs_of_a_script(self):
        script = 'cd /; "$0" own_status & "$0" own_status; wait'
        result = simulate(
            "--stats", self.stats.name, "sh", "-c", script, faults(), cwd=self.scratch
        )
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertEqual([kernel["launches"] for kernel in self.kernels()], [4])

    def test_statistics_are_written_after_a_fault(self):
        self.expect(FAULT, "--stats", self.stats, faults(), "null_pointer")
        self.assertEqual(len(self.kernels()), 1)
        (verdict,) = json.loads(self.stats.read_text())["verdicts"]
        self.assertEqual((verdict["status"], verdict["program"]), (FAULT, faults().name))
        self.assertRegex(verdict["message"], "^fault: kernel store_kernel.* bad address$")

    def test_statistics_replace_nothing_else(self):
        self.stats.write_text("int main() {}\n")
        self.assertIn(str(self.stats), self.expect(2, "--stats", self.stats, "true").stderr)
        self.assertEqual(self.stats.read_text(), "int main() {}\n")
