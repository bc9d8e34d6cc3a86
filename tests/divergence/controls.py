"""Checks on the suite itself: that its kernels use every construct, and find a broken runtime."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from tests.divergence.operations import ATOMICS, COLLECTIVES
from tests.divergence.syntax import (
    Branch,
    Broadcast,
    Call,
    Collect,
    Jump,
    Kernel,
    Leave,
    Loop,
    Masking,
    Statement,
    Update,
    statements_in,
)


@dataclass(frozen=True)
class Breakage:
    """An edit of the translated tree's runtime, which a 64-lane GPU must show."""

    name: str
    header: str
    right: str
    wrong: str

    def apply(self, runtime: Path) -> None:
        text = (runtime / self.header).read_text()
        if self.right not in text:
            raise ValueError(f"{self.header} no longer has {self.right!r}")
        (runtime / self.header).write_text(text.replace(self.right, self.wrong))


BREAKAGES = [
    Breakage("one warp to a wave", "detail/warp_wave.hpp", "wave::lane() & 32", "0"),
    # Only the optimiser makes this one wrong.
    Breakage(
        "values passed by value",
        "warp.hpp",
        "X(T, const T&, __VA_ARGS__) X(T, const volatile T&, __VA_ARGS__)",
        "X(T, T, __VA_ARGS__)",
    ),
]


def construct_of(statement: Statement) -> str:
    match statement:
        case Collect(collective):
            return collective.text
        case Update(atomic):
            return atomic.text
        case Branch(split) | Loop(split):
            return f"{type(statement).__name__} {split.masking.name}"
        case Leave(_, _, jump):
            return jump.name
        case Broadcast(group):
            return "Broadcast in a group" if group else "Broadcast"
        case Call(helper):
            return "Call, not inlined" if "noinline" in helper.inlining else "Call"
    return type(statement).__name__


def unused_constructs(kernels: Sequence[Kernel]) -> Iterator[str]:
    used = {construct_of(found) for kernel in kernels for found in statements_in(kernel.body)}
    constructs = [
        *(collective.text for collective in COLLECTIVES),
        *(atomic.text for atomic in ATOMICS),
        *(f"{kind} {masking.name}" for kind in ("Branch", "Loop") for masking in Masking),
        *(jump.name for jump in Jump),
        *("Broadcast", "Broadcast in a group", "Call", "Call, not inlined", "Recount"),
    ]
    return (f"no kernel has {construct}" for construct in constructs if construct not in used)
