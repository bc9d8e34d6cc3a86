"""The shape of a generated kernel.

Each thread has one value, x, into which it mixes every result. Each block of statements has a mask
of the lanes that run it, except under a split that is UNMASKED, where there are no collectives.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from math import prod

from tests.divergence.operations import Atomic, Collective


class Masking(Enum):
    """How the lanes that take a path learn who else does."""

    VOTE = auto()
    PATTERN = auto()  # from their lane numbers, with nothing that the optimiser must respect
    WHOLE_WARP = auto()
    UNMASKED = auto()


@dataclass(frozen=True)
class ByLane:
    """Gives 3 to the lanes in `lanes`, for which `text` holds, and 1 to the others."""

    text: str
    lanes: int


@dataclass(frozen=True)
class ByHash:
    """Gives 0 to 3, alike in each run of `run` threads; or from x if `run` is 1."""

    run: int
    salt: int


@dataclass(frozen=True)
class Split:
    """A loop goes round `number` times, and a branch is taken where it is above 1."""

    number: ByLane | ByHash
    masking: Masking


class Group(Enum):
    TILE = "tile"
    HALVES = "cg::binary_partition(tile, (x & 8) != 0)"
    THIRDS = "cg::labeled_partition(tile, int(x % 3))"


class Jump(Enum):
    EXIT = "return finish(out, x)"
    RETURN = "return x"
    BREAK = "break"
    CONTINUE = "continue"


@dataclass(frozen=True, eq=False)
class Step:
    salt: int


@dataclass(frozen=True, eq=False)
class Update:
    atomic: Atomic


@dataclass(frozen=True, eq=False)
class Collect:
    collective: Collective
    group: Group | None
    carrier: str
    operand: int
    width: int


@dataclass(frozen=True, eq=False)
class Broadcast:
    """One lane sets a variable and counts that it did; all shuffle it."""

    group: Group | None
    carrier: str
    operand: int


@dataclass(frozen=True, eq=False)
class Recount:
    """Drops from the mask the lanes that have exited, by a vote that names them."""


@dataclass(frozen=True, eq=False)
class Branch:
    split: Split
    taken: "Block"
    otherwise: "Block"


@dataclass(frozen=True, eq=False)
class Loop:
    split: Split
    body: "Block"


@dataclass(frozen=True, eq=False)
class Leave:
    split: Split
    last: "Block"
    jump: Jump


@dataclass(frozen=True, eq=False)
class Helper:
    name: str
    inlining: str
    body: "Block"


@dataclass(frozen=True, eq=False)
class Call:
    helper: Helper


Statement = Step | Update | Collect | Broadcast | Recount | Branch | Loop | Leave | Call
Block = tuple[Statement, ...]


@dataclass(frozen=True)
class Kernel:
    seed: int
    blocks: int
    shape: tuple[int, int, int]
    tile: int
    helpers: tuple[Helper, ...]
    body: Block

    @property
    def name(self) -> str:
        return f"seed_{self.seed}"

    @property
    def threads(self) -> int:
        """In one block."""
        return prod(self.shape)


def statements_in(block: Block) -> Iterator[Statement]:
    for statement in block:
        yield statement
        match statement:
            case Branch(_, taken, otherwise):
                yield from statements_in(taken + otherwise)
            case Loop(_, inner) | Leave(_, inner, _) | Call(Helper(_, _, inner)):
                yield from statements_in(inner)
