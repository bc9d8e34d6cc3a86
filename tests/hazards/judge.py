"""Holds the tool's findings against what the kernels are known to be, and what they did."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from tests.hazards.kernel import Kernel, Risk
from tests.hazards.outcomes import ByGpu, Ending

HAZARD_RULES = ("spin-wait", "volatile-sync", "divergent-sync")
FALSE_WARNING_PERCENT = 5


@dataclass(frozen=True)
class Finding:
    rule: str
    severity: str
    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.severity} {self.rule} at {self.file}:{self.line}"


@dataclass(frozen=True)
class Evidence:
    """`outcomes` is empty for a kernel that was not run."""

    kernel: Kernel
    findings: Sequence[Finding]
    outcomes: ByGpu

    @property
    def is_warned(self) -> bool:
        return any(finding.severity != "note" for finding in self.findings)

    @property
    def misbehaves(self) -> bool:
        return bool(self.runs(Ending.HANG, Ending.WRONG))

    @property
    def is_falsely_warned(self) -> bool:
        return self.is_warned and self.kernel.risk is not Risk.MAY_HANG

    def runs(self, *endings: Ending) -> list[str]:
        return [f"{gpu}, {o.detail}" for gpu, o in self.outcomes.items() if o.ending in endings]


def broken_run(evidence: Evidence) -> Iterator[str]:
    for run in evidence.runs(Ending.BROKEN):
        yield f"it neither ended nor hung: {run}"


def wrong_label(evidence: Evidence) -> Iterator[str]:
    if evidence.kernel.risk is not Risk.MAY_HANG:
        for run in evidence.runs(Ending.HANG, Ending.WRONG):
            yield f"the generator holds that this cannot happen: {run}"


def missing_warning(evidence: Evidence) -> Iterator[str]:
    if evidence.misbehaves and not evidence.is_warned:
        yield f"no warning, but {evidence.runs(Ending.HANG, Ending.WRONG)[0]}"


def finding_on_lock_free_code(evidence: Evidence) -> Iterator[str]:
    if evidence.kernel.risk is Risk.LOCK_FREE:
        for finding in evidence.findings:
            yield f"it is lock-free, but has a {finding}"


KERNEL_CHECKS: Sequence[Callable[[Evidence], Iterator[str]]] = (
    broken_run,
    wrong_label,
    missing_warning,
    finding_on_lock_free_code,
)


def kernel_faults(evidence: Evidence) -> list[str]:
    return [fault for check in KERNEL_CHECKS for fault in check(evidence)]


def too_many_false_warnings(everything: Sequence[Evidence]) -> Iterator[str]:
    harmless = [each for each in everything if each.kernel.risk is not Risk.MAY_HANG]
    warned = [each for each in harmless if each.is_warned]
    if 100 * len(warned) > FALSE_WARNING_PERCENT * len(harmless):
        yield f"{len(warned)} of {len(harmless)} are"


SET_CHECKS: dict[str, Callable[[Sequence[Evidence]], Iterator[str]]] = {
    f"at most {FALSE_WARNING_PERCENT}% of the kernels that cannot hang are warned about": (
        too_many_false_warnings
    ),
}
