"""Builds the programs in programs/ with hipcc, once each, and runs them in the simulator."""

import os
import subprocess
import unittest
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from tests.fixtures.hip import gpus_for, hip_version, is_clang_17, version_of
from tests.fixtures.process import Result, complaint, execute
from tests.fixtures.trees import digest

SIMULATOR = Path(os.environ.get("CU2HIP_SIM", "build/cu2hip-sim")).absolute()
PROGRAMS = Path(__file__).with_name("programs").absolute()
KEPT = SIMULATOR.with_name("sim-programs")
HANG, FAULT, UNSUPPORTED = 120, 121, 122


def usual_gpus() -> tuple[str, ...]:
    return tuple(gpus_for(hip_version()))


def all_gpus() -> tuple[str, ...]:
    """Those of the simulator that this hipcc builds for."""
    if hip_version() >= (7, 0):
        return ("gfx90a", "gfx942", "gfx950", "gfx1030", "gfx1100", "gfx1201")
    return tuple(sorted({"gfx1030", *usual_gpus()}))


@cache
def built(names: str, *flags: str, gpus: Sequence[str] = ()) -> Path:
    """A program is kept between runs, until its sources, its flags or hipcc change."""
    command = ["hipcc", "-std=c++17", "-w", "-pthread", *flags]
    command += [f"--offload-arch={gpu}" for gpu in gpus or usual_gpus()]
    units = [PROGRAMS / f"{name}.hip" for name in names.split()]
    sources = [path.read_bytes() for path in units + sorted(PROGRAMS.glob("*.hpp"))]
    program = KEPT / f"{units[0].stem}-{digest(repr(command))[:8]}"
    stamp, key = program.with_suffix(".key"), digest(version_of("hipcc"), *sources)
    if not (program.exists() and stamp.exists() and stamp.read_text() == key):
        KEPT.mkdir(exist_ok=True)
        stamp.unlink(missing_ok=True)
        if (build := execute([*command, *units, "-o", program], KEPT)).returncode:
            raise AssertionError(complaint(build))
        stamp.write_text(key)
    return program


def simulate(*words: str | Path | int, cwd: Path = KEPT.parent) -> Result:
    return execute([SIMULATOR, *map(str, words)], cwd)


def marked(name: str, mark: str) -> str:
    """A pattern for the place of the line that ends in `// mark: MARK`."""
    lines = (PROGRAMS / f"{name}.hip").read_text().splitlines()
    (number,) = (n for n, line in enumerate(lines, 1) if line.endswith(f"// mark: {mark}"))
    return rf"{name}\.hip:{number}\b"


needs_sound_o0 = unittest.skipIf(is_clang_17(), "clang 17 miscompiles at -O0")


class SimulatorTest(unittest.TestCase):
    def expect(self, status: int, *words: str | Path | int) -> subprocess.CompletedProcess[str]:
        result = simulate(*words)
        self.assertEqual(result.returncode, status, f"{words}\n{result.stdout}{result.stderr}")
        return result

    def on_usual_gpus(self, status: int, *words: str | Path | int, says: str = "") -> None:
        for gpu in usual_gpus():
            said = self.expect(status, "--gpu", gpu, *words).stderr
            self.assertRegex(said, f"(?s){says}" if says else "^$")
