"""Takes some kernels through the tool, hipcc and the runner, as one program."""

import json
import shutil
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from tests.fixtures.hip import version_of
from tests.fixtures.process import complaint, execute
from tests.fixtures.runs import Runner
from tests.fixtures.trees import digest, read_tree
from tests.hazards.judge import HAZARD_RULES, Evidence, Finding
from tests.hazards.kernel import Kernel, Risk
from tests.hazards.outcomes import ByGpu, Cache, run_kernel
from tests.hazards.source import HARNESS, MAIN, write_program


class UnitError(Exception):
    pass


@dataclass(frozen=True)
class Bench:
    """What every unit is translated, built and run with."""

    tool: Sequence[str]
    gpus: Sequence[str]
    flags: Sequence[str]
    runner: Runner
    cache: Cache | None

    @property
    def build_command(self) -> list[str]:
        targets = [f"--offload-arch={gpu}" for gpu in self.gpus]
        source = ["-Ihip/cu2hip/include", "-x", "hip", f"hip/{MAIN}"]
        return ["hipcc", *targets, "-std=c++17", "-O2", "-w", *self.flags, *source, "-o", "program"]

    def can_run(self, kernel: Kernel) -> bool:
        """A hang would take a real GPU with it."""
        return self.runner.is_simulator or kernel.risk is not Risk.MAY_HANG


@dataclass(frozen=True)
class Unit:
    bench: Bench
    kernels: Sequence[Kernel]
    folder: Path
    options: Sequence[str] = ("--no-progress-rewrites",)

    def step(self, command: Sequence[str]) -> None:
        if (result := execute(command, self.folder)).returncode:
            raise UnitError(f"{Path(command[0]).name}: {complaint(result)}")

    def translate(self) -> dict[str, list[Finding]]:
        """Each kernel's findings under the hazard rules."""
        for stale in ("cuda", "hip"):
            shutil.rmtree(self.folder / stale, ignore_errors=True)
        write_program(self.kernels, self.folder / "cuda")
        options = [*self.options, "--no-cache", "--cuda-arch", "800"]
        self.step([*self.bench.tool, *options, "cuda", "-o", "hip"])
        owners = {file: kernel.name for kernel in self.kernels for file in kernel.files}
        findings: dict[str, list[Finding]] = {kernel.name: [] for kernel in self.kernels}
        for found in json.loads((self.folder / "hip/cu2hip/report.json").read_text())["findings"]:
            finding = Finding(found["rule"], found["severity"], found["file"], found["line"])
            if finding.rule in HAZARD_RULES and finding.file in owners:
                findings[owners[finding.file]].append(finding)
            elif finding.rule in (*HAZARD_RULES, "incomplete-analysis"):
                raise UnitError(f"the kernels cannot be judged, because of {finding}")
        return findings

    def cache_keys(self, runner_identity: str) -> dict[str, str]:
        """A key leaves out the unit's other kernels, so only those that change are run again."""
        out = self.folder / "hip"
        settings = (self.bench.build_command, version_of("hipcc"), runner_identity)
        runtime = read_tree(out / "cu2hip/include")
        common = digest(repr((settings, runtime)), (out / HARNESS.name).read_bytes())
        return {
            kernel.name: digest(common, *((out / file).read_bytes() for file in kernel.files))
            for kernel in self.kernels
        }

    def execute(self) -> dict[str, ByGpu]:
        """Builds nothing if the cache knows every kernel."""
        bench, identity = self.bench, self.bench.runner.identity
        cache = bench.cache if identity else None
        keys = self.cache_keys(identity or "")
        names = [kernel.name for kernel in self.kernels if bench.can_run(kernel)]
        outcomes = {name: known for name in names if cache and (known := cache.get(keys[name]))}
        if missing := [name for name in names if name not in outcomes]:
            self.step(bench.build_command)
        program = self.folder / "program"
        for name in missing:
            outcomes[name] = {g: run_kernel(bench.runner, g, program, name) for g in bench.gpus}
            if cache:
                cache.put(keys[name], outcomes[name])
        return outcomes

    def one_translation(self) -> list[Evidence]:
        findings, outcomes = self.translate(), self.execute()
        return [Evidence(k, findings[k.name], outcomes.get(k.name, {})) for k in self.kernels]

    def evidence(self) -> list[Evidence]:
        """Raises UnitError if the program cannot be translated or built."""
        untreated = self.one_translation()
        reported = [each.kernel for each in untreated if each.findings]
        again = Unit(self.bench, reported, self.folder / "rewritten", ())
        treated = {each.kernel.name: each for each in again.one_translation()} if reported else {}
        return [replace(each, rewritten=treated.get(each.kernel.name)) for each in untreated]
