"""Checks on the suite itself: that its own kernels would fail a tool that deserves it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tests.hazards.judge import (
    Evidence,
    Finding,
    failed_rewrite,
    kernel_faults,
    too_few_mended,
    too_many_false_warnings,
)
from tests.hazards.kernel import Risk
from tests.hazards.outcomes import Ending

WARNING = Finding("spin-wait", "warning", "control", 1)


def a_silent_tool_fails(everything: Sequence[Evidence]) -> Iterator[str]:
    for ending in (Ending.HANG, Ending.WRONG):
        silenced = (replace(each, findings=[]) for each in everything if each.runs(ending))
        if not any(map(kernel_faults, silenced)):
            yield f"no kernel fails for an unreported ending of the kind '{ending.value}'"


def a_tool_that_always_warns_fails(everything: Sequence[Evidence]) -> Iterator[str]:
    warned = [replace(each, findings=[WARNING]) for each in everything]
    if not any(kernel_faults(each) for each in warned if each.kernel.risk is Risk.LOCK_FREE):
        yield "no lock-free kernel fails"
    if not any(too_many_false_warnings([e for e in warned if e.kernel.risk is Risk.SAFE])):
        yield "the share of false warnings passes"


def a_rewrite_that_does_nothing_fails(everything: Sequence[Evidence]) -> Iterator[str]:
    boasted = [replace(each, rewritten=replace(each, findings=[])) for each in everything]
    if not any(any(failed_rewrite(each)) for each in boasted) or not any(too_few_mended(boasted)):
        yield "hangs that are only called mended pass"


CONTROLS = {
    "control: a rewrite that does nothing fails": a_rewrite_that_does_nothing_fails,
    "control: a silent tool fails": a_silent_tool_fails,
    "control: a tool that always warns fails": a_tool_that_always_warns_fails,
}
