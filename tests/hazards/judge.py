"""Holds the tool's findings against what the kernels are known to be, and what they did."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from tests.hazards.kernel import Kernel, Risk
from tests.hazards.outcomes import ByGpu, Ending

HAZARD_RULES = ("spin-wait", "volatile-sync", "divergent-sync")
FALSE_WARNING_PERCENT = 5
MENDED_PERCENT = 90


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
    """Of a kernel translated with --no-progress-rewrites, and in `rewritten` of one without.

    `outcomes` is empty for a kernel that was not run.
    """

    kernel: Kernel
    findings: Sequence[Finding]
    outcomes: ByGpu
    rewritten: "Evidence | None" = None

    @property
    def at_last(self) -> "Evidence":
        """A kernel with no finding is not rewritten."""
        return self.rewritten or self

    @property
    def is_mended(self) -> bool:
        return bool(self.runs(Ending.HANG)) and not self.at_last.misbehaves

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


def failed_rewrite(evidence: Evidence) -> Iterator[str]:
    if not (after := evidence.rewritten):
        return
    for fault in (*broken_run(after), *missing_warning(after)):
        yield f"rewritten: {fault}"
    for gpu, outcome in after.outcomes.items():
        if outcome.ending is not Ending.RIGHT and evidence.outcomes[gpu].ending is Ending.RIGHT:
            yield f"it was right on {gpu} until it was rewritten: {outcome.detail}"


KERNEL_CHECKS: Sequence[Callable[[Evidence], Iterator[str]]] = (
    broken_run,
    wrong_label,
    missing_warning,
    finding_on_lock_free_code,
    failed_rewrite,
)


def kernel_faults(evidence: Evidence) -> list[str]:
    return [fault for check in KERNEL_CHECKS for fault in check(evidence)]


def too_many_false_warnings(everything: Sequence[Evidence]) -> Iterator[str]:
    harmless = [each for each in everything if each.kernel.risk is not Risk.MAY_HANG]
    warned = [each for each in harmless if each.is_warned]
    if 100 * len(warned) > FALSE_WARNING_PERCENT * len(harmless):
        yield f"{len(warned)} of {len(harmless)} are"


def too_few_mended(everything: Sequence[Evidence]) -> Iterator[str]:
    hanging = [each for each in everything if each.runs(Ending.HANG)]
    mended = [each for each in hanging if each.is_mended]
    if 100 * len(mended) < MENDED_PERCENT * len(hanging):
        yield f"{len(mended)} of {len(hanging)} do"


# A small set has too few hangs for a share to mean much.
LARGE_SET = 500
LARGE_SET_CHECKS = {
    f"at least {MENDED_PERCENT}% of the kernels that hang end right once rewritten": too_few_mended
}
SET_CHECKS: dict[str, Callable[[Sequence[Evidence]], Iterator[str]]] = {
    f"at most {FALSE_WARNING_PERCENT}% of the kernels that cannot hang are warned about": (
        too_many_false_warnings
    ),
}
