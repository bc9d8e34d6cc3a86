"""The table of counts."""

from collections.abc import Callable, Iterator, Sequence

from tests.hazards.judge import Evidence
from tests.hazards.kernel import Risk
from tests.hazards.outcomes import Ending

COLUMNS: dict[str, Callable[[Evidence], bool]] = {
    "kernels": lambda _: True,
    "hang": lambda each: bool(each.runs(Ending.HANG)),
    "only wrong": lambda each: each.misbehaves and not each.runs(Ending.HANG),
    "warned": lambda each: each.is_warned,
    "unreported": lambda each: each.misbehaves and not each.is_warned,
    "falsely warned": lambda each: each.is_falsely_warned,
    "hangs mended": lambda each: each.is_mended,
    "still warned": lambda each: each.at_last.is_warned,
}


def row(title: str, group: Sequence[Evidence]) -> str:
    counts = (f"{sum(map(test, group)):>{len(name)}}" for name, test in COLUMNS.items())
    return "  ".join([f"{title:24}", *counts])


def table(everything: Sequence[Evidence]) -> Iterator[str]:
    yield "  ".join([" " * 24, *COLUMNS])
    for scenario in dict.fromkeys(each.kernel.scenario for each in everything):
        yield row(scenario, [each for each in everything if each.kernel.scenario == scenario])
    yield ""
    for risk in Risk:
        yield row(risk.value, [each for each in everything if each.kernel.risk is risk])
    yield row("all", everything)
