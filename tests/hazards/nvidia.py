"""Builds the untranslated kernels into a folder that runs them on an NVIDIA GPU."""

import shutil
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.fixtures.process import complaint, execute
from tests.hazards.kernel import Kernel
from tests.hazards.source import MAIN, write_program

RUN_SCRIPT = Path(__file__).with_name("run.sh")
LIST_SUFFIX = ".kernels"


def prepare_folder(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for stale in folder.glob(f"*{LIST_SUFFIX}"):
        stale.with_suffix("").unlink(missing_ok=True)
        stale.unlink()
    shutil.copy(RUN_SCRIPT, folder)


def build_original(nvcc: str, arch: str, kernels: Sequence[Kernel], program: Path) -> list[str]:
    """Returns the faults. The list is written regardless, so that run.sh misses the program."""
    listed = "".join(f"{kernel.name} {kernel.description}\n" for kernel in kernels)
    program.with_suffix(LIST_SUFFIX).write_text(listed)
    with TemporaryDirectory() as scratch:
        write_program(kernels, Path(scratch))
        flags = [f"-arch={arch}", "-std=c++17", "-O2", "-w", "-Xlinker=--strip-all"]
        result = execute([nvcc, *flags, MAIN, "-o", program], Path(scratch))
    return [complaint(result)] if result.returncode else []
