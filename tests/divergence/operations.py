"""The collectives and atomics that kernels are made of: how each is spelt, and what CUDA gives.

The meanings follow the CUDA C++ Programming Guide and owe nothing to the runtime.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import reduce
from operator import and_, or_, xor

WORD = 0xFFFFFFFF
WARP = 32


def mix(a: int, b: int) -> int:
    a = (((a << 5 | a >> 27) ^ b) * 2654435761 + 1) & WORD
    return a ^ a >> 15


def bits(positions: Iterable[int]) -> int:
    return sum(1 << position for position in positions)


def signed(word: int) -> int:
    return word - (word >> 31 << 32)


@dataclass(frozen=True)
class Meeting:
    """What one thread sees of a collective. In a group, places are ranks; otherwise lanes."""

    values: dict[int, int]
    place: int
    operand: int
    width: int

    @property
    def own(self) -> int:
        return self.values[self.place]

    def where(self, holds: Callable[[int], object]) -> int:
        return bits(place for place, value in self.values.items() if holds(value))

    def member_from(self, start: int) -> int:
        return min(self.values, key=lambda place: (place - start) % WARP)

    def in_segment(self, source: int) -> int:
        """A source outside the caller's segment leaves it its own value."""
        inside = source >= 0 and source // self.width == self.place // self.width
        return self.values[source] if inside else self.own

    def before(self, end: int) -> list[int]:
        return [value for place, value in self.values.items() if place < end]

    def all_match(self, key: Callable[[int], int]) -> int:
        return bits(self.values) if len(set(map(key, self.values.values()))) == 1 else 0


class Among(Enum):
    MASK = auto()  # any lanes
    SEGMENTS = auto()  # lanes that fill their segments of `width`
    TILE = auto()
    GROUP = auto()  # a tile, or a part of one


@dataclass(frozen=True)
class Collective:
    """`text` has the mask {m} or group g, x as some type {v}, an operand {k} and a width {w}."""

    among: Among
    text: str
    result: Callable[[Meeting], int]


def mostly(value: int) -> bool:
    return value % 16 != 0


def seldom(value: int) -> bool:
    return value % 16 == 0


def rare_key(value: int) -> int:
    return int(seldom(value))


def votes(among: Among, call: str) -> list[Collective]:
    """`call` has a place for the function's name and one for its last arguments."""

    def vote(name: str, arguments: str, result: Callable[[Meeting], int], cast: str) -> Collective:
        return Collective(
            among, cast + call.replace("NAME", name).replace("...", arguments), result
        )

    return [
        vote("ballot", "x & 4", lambda m: m.where(lambda v: v & 4), ""),
        vote("ballot", "1", lambda m: bits(m.values), ""),
        vote("any", "x % 16 == 0", lambda m: m.where(seldom) != 0, "!!"),
        vote("all", "x % 16", lambda m: m.where(mostly) == bits(m.values), "!!"),
        vote("match_any", "x % 5", lambda m: m.where(lambda v: v % 5 == m.own % 5), ""),
        vote("match_any", "as_u64(x % 6)", lambda m: m.where(lambda v: v % 6 == m.own % 6), ""),
    ]


def masked(text: str, result: Callable[[Meeting], int]) -> Collective:
    return Collective(Among.MASK, text, result)


def segmented(text: str, result: Callable[[Meeting], int]) -> Collective:
    return Collective(Among.SEGMENTS, text, result)


def grouped(text: str, result: Callable[[Meeting], int]) -> Collective:
    return Collective(Among.GROUP, text, result)


COLLECTIVES = [
    *votes(Among.MASK, "__NAME_sync({m}, ...)"),
    *votes(Among.GROUP, "g.NAME(...)"),
    masked("!!__uni_sync({m}, x % 16)", lambda m: m.all_match(rare_key) != 0),
    masked("__match_all_sync({m}, int(x % 16 == 0), &same)", lambda m: m.all_match(rare_key)),
    masked("__reduce_add_sync({m}, x)", lambda m: sum(m.values.values())),
    masked("__reduce_min_sync({m}, int(x))", lambda m: min(m.values.values(), key=signed)),
    masked("__reduce_max_sync({m}, x)", lambda m: max(m.values.values())),
    masked(
        "__reduce_and_sync({m}, x | {k})",
        lambda m: reduce(and_, m.values.values()) | m.operand,
    ),
    masked("__reduce_or_sync({m}, x)", lambda m: reduce(or_, m.values.values())),
    masked("__reduce_xor_sync({m}, x)", lambda m: reduce(xor, m.values.values())),
    masked("through_shared({m}, x)", lambda m: m.values[m.member_from(m.place + 1)]),
    masked("(__syncwarp({m}), 0)", lambda m: 0),
    masked(
        "back(__shfl_sync({m}, {v}, member_from({m}, x)))",
        lambda m: m.values[m.member_from(m.own)],
    ),
    masked(
        "if_member({m}, lane ^ {k}, back(__shfl_xor_sync({m}, {v}, {k})))",
        lambda m: m.values.get(m.place ^ m.operand, 0),
    ),
    segmented(
        "back(__shfl_sync({m}, {v}, {k}, {w}))",
        lambda m: m.values[m.place - m.place % m.width + m.operand % m.width],
    ),
    segmented(
        "back(__shfl_up_sync({m}, {v}, {k} % 5, {w}))",
        lambda m: m.in_segment(m.place - m.operand % 5),
    ),
    segmented(
        "back(__shfl_down_sync({m}, {v}, {k} % 5, {w}))",
        lambda m: m.in_segment(m.place + m.operand % 5),
    ),
    segmented(
        "back(__shfl_xor_sync({m}, {v}, {k} % {w}, {w}))",
        lambda m: m.values[m.place ^ m.operand % m.width],
    ),
    Collective(
        Among.TILE,
        "back(g.shfl_xor({v}, {k} % g.size()))",
        lambda m: m.values[m.place ^ m.operand % len(m.values)],
    ),
    grouped("g.size() * 32 + g.thread_rank()", lambda m: len(m.values) * 32 + m.place),
    grouped("(g.sync(), 0)", lambda m: 0),
    grouped("back(g.shfl({v}, x % g.size()))", lambda m: m.values[m.own % len(m.values)]),
    grouped(
        "back(g.shfl_up({v}, {k} % 3))", lambda m: m.values.get(m.place - m.operand % 3, m.own)
    ),
    grouped(
        "back(g.shfl_down({v}, {k} % 3))", lambda m: m.values.get(m.place + m.operand % 3, m.own)
    ),
    grouped("g.match_all(int(x % 16 == 0), same)", lambda m: m.all_match(rare_key)),
    grouped("cg::reduce(g, x, cg::plus<unsigned>())", lambda m: sum(m.values.values())),
    grouped("cg::reduce(g, int(x), cg::less<int>())", lambda m: min(m.values.values(), key=signed)),
    grouped("cg::inclusive_scan(g, x)", lambda m: sum(m.before(m.place + 1))),
    grouped("cg::exclusive_scan(g, x)", lambda m: sum(m.before(m.place))),
]


@dataclass
class Totals:
    """The values that each kind of atomic has been given."""

    added: list[int] = field(default_factory=list)
    flipped: list[int] = field(default_factory=list)
    compared: list[int] = field(default_factory=list)
    retried: list[int] = field(default_factory=list)
    tickets: list[int] = field(default_factory=list)
    swapped: list[int] = field(default_factory=list)
    in_bytes: list[int] = field(default_factory=list)

    def words(self) -> dict[str, int]:
        """In the order in which the program prints them."""
        byte_sums = (sum(x >> 8 for x in self.in_bytes if x % 4 == i) & 0xFF for i in range(4))
        words = {
            "sum": sum(self.added),
            "parity": reduce(xor, self.flipped, 0),
            "greatest": max(self.compared, default=0),
            "retried": sum(self.retried),
            "tickets": len(self.tickets),
            "ticket_mixes": sum(mix(ticket, 0) for ticket in range(len(self.tickets))),
            "swapped": sum(self.swapped),
            "bytes": int.from_bytes(bytes(byte_sums), "little"),
        }
        return {name: word & WORD for name, word in words.items()}


@dataclass(frozen=True)
class Atomic:
    """A statement that any thread may run on its own."""

    text: str
    apply: Callable[[Totals, int], None]


ATOMICS = [
    Atomic("atomicAdd(&totals->sum, x)", lambda t, x: t.added.append(x)),
    Atomic("atomicXor(&totals->parity, x)", lambda t, x: t.flipped.append(x)),
    Atomic(
        "device_ref<unsigned>(totals->greatest).fetch_max(x)", lambda t, x: t.compared.append(x)
    ),
    Atomic("add_by_cas(&totals->retried, x)", lambda t, x: t.retried.append(x)),
    Atomic("take_ticket(totals)", lambda t, x: t.tickets.append(x)),
    Atomic("add_coalesced(&totals->sum, x)", lambda t, x: t.added.append(x)),
    Atomic("add_with_peers(&totals->sum, x)", lambda t, x: t.added.append(x % 3)),
    Atomic(
        "atomicAdd(&totals->swapped, totals->wide.exchange(Wide{x}).value)",
        lambda t, x: t.swapped.append(x),
    ),
    Atomic(
        "device_ref<unsigned char>(totals->bytes[x % 4]).fetch_add(x >> 8)",
        lambda t, x: t.in_bytes.append(x),
    ),
]
