"""Takes some kernels through the tool, hipcc and the runner, and compares them with the model."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from tests.divergence.cuda import program
from tests.divergence.model import expected
from tests.divergence.syntax import Kernel
from tests.fixtures.hip import is_clang_17
from tests.fixtures.process import complaint, execute
from tests.fixtures.runs import LINES_SHOWN, Runner


class BuildError(Exception):
    pass


@dataclass
class Unit:
    kernels: Sequence[Kernel]
    folder: Path

    @cached_property
    def wanted(self) -> list[dict[str, int]]:
        return [expected(kernel) for kernel in self.kernels]

    @property
    def runtime(self) -> Path:
        return self.folder / "hip/cu2hip/include/cu2hip"

    def write(self) -> None:
        """The CUDA source, and what it must print on any GPU."""
        (self.folder / "cuda").mkdir(parents=True, exist_ok=True)
        (self.folder / "cuda/main.cu").write_text(program(self.kernels))
        lines = (
            " ".join([kernel.name, *(f"{word:x}" for word in words.values())]) + "\n"
            for kernel, words in zip(self.kernels, self.wanted, strict=True)
        )
        (self.folder / "expected.txt").write_text("".join(lines))

    def step(self, command: Sequence[str]) -> None:
        if (result := execute(command, self.folder)).returncode:
            raise BuildError(f"{Path(command[0]).name}: {complaint(result)}")

    def translate(self, tool: Sequence[str]) -> None:
        self.write()
        self.step([*tool, "--cuda-arch", "800", "cuda", "-o", "hip"])

    def build(self, gpus: Sequence[str], flags: Sequence[str]) -> None:
        targets = [f"--offload-arch={gpu}" for gpu in gpus]
        source = ["-Ihip/cu2hip/include", "-x", "hip", "hip/main.cu"]
        if is_clang_17():
            flags = ["-mllvm", "-amdgpu-atomic-optimizer-strategy=None", *flags]
        self.step(["hipcc", *targets, "-std=c++17", "-O2", "-w", *flags, *source, "-o", "program"])

    def faults(self, runner: Runner, gpu: str, order: int) -> Iterator[tuple[Kernel, str]]:
        """A kernel that hangs or faults ends the program, which is then started after it."""
        done = 0
        while done < len(self.kernels):
            command = runner.command(gpu, order, self.folder / "program", [str(done)])
            result = execute(command, self.folder)
            for line in result.stdout.splitlines()[: len(self.kernels) - done]:
                if fault := difference(self.kernels[done], self.wanted[done], line):
                    yield self.kernels[done], fault
                done += 1
            if result.returncode or done < len(self.kernels):
                said = result.stderr.splitlines()[:LINES_SHOWN]
                stopped = self.kernels[min(done, len(self.kernels) - 1)]
                yield stopped, "\n".join([f"exit {result.returncode}", *said])
                done += 1


def difference(kernel: Kernel, wanted: dict[str, int], line: str) -> str | None:
    name, *words = line.split(" ")
    if name != kernel.name or len(words) != len(wanted):
        return f"printed {line[:60]!r}"
    wrong = [
        f"{what} is {word}, not {value:x}"
        for (what, value), word in zip(wanted.items(), words, strict=True)
        if word != f"{value:x}"
    ]
    return f"wrong in {len(wrong)} of {len(words)} words; {wrong[0]}" if wrong else None
