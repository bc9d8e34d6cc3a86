"""A kernel while it is being written: its random choices, memory and definitions."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import TypeVar

from tests.hazards.parts.launches import LAUNCHES, Launch

T = TypeVar("T")


@dataclass
class Buffer:
    """A pointer parameter. It starts as `contents`, or else as zero."""

    type: str
    count: int
    contents: Sequence[int] = ()
    expected: Sequence[int] = ()


@dataclass
class Draft:
    seed: int
    random: Random
    launch: Launch = field(init=False)
    traits: list[str] = field(default_factory=list)
    buffers: dict[str, Buffer] = field(default_factory=dict)
    definitions: list[str] = field(default_factory=list)
    # How many of the definitions go into a header of their own.
    in_header: int = 0
    # What every thread runs first, whatever guards the body.
    opening: list[str] = field(default_factory=list)
    # What one thread runs, in kernels of their own, before and after the launch.
    before: list[str] = field(default_factory=list)
    after: list[str] = field(default_factory=list)
    names: Counter[str] = field(default_factory=Counter)

    def pick(self, *choices: T) -> T:
        return self.random.choice(choices)

    def weighted(self, weights: Mapping[T, int]) -> T:
        return self.random.choices(list(weights), list(weights.values()))[0]

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def note(self, trait: str) -> str:
        if trait not in self.traits:
            self.traits.append(trait)
        return trait

    def trait(self, *choices: str) -> str:
        """A choice that is named in the kernel's description."""
        return self.note(self.pick(*choices))

    def choose_launch(self, fits: Callable[[Launch], bool] = lambda _: True) -> Launch:
        self.launch = self.weighted({shape: n for shape, n in LAUNCHES.items() if fits(shape)})
        self.note(f"<<<{self.launch.blocks}, {self.launch.block_text}>>>")
        return self.launch

    def fresh(self, name: str) -> str:
        self.names[name] += 1
        return name if self.names[name] == 1 else f"{name}{self.names[name]}"

    def define(self, text: str, in_header: bool = False) -> None:
        if text not in self.definitions:
            self.definitions.append(text)
        if in_header:
            self.in_header = len(self.definitions)

    def zeroed(self, name: str, element: str, count: int = 1) -> None:
        self.buffers[name] = Buffer(element, count)

    def given(self, name: str, contents: Sequence[int], element: str = "const int") -> None:
        self.buffers[name] = Buffer(element, len(contents), contents=contents)

    def result(self, name: str, expected: Sequence[int], element: str = "int") -> None:
        """`element` has the size and the representation of an int."""
        self.buffers[name] = Buffer(element, len(expected), expected=expected)

    def keys(self) -> Sequence[int]:
        """Input from 0 to 3 for each thread, as `keys`. The first is 1, so a test for 1 passes."""
        if "keys" not in self.buffers:
            self.given(
                "keys", [1, *(self.random.randrange(4) for _ in range(self.launch.size - 1))]
            )
        return self.buffers["keys"].contents
