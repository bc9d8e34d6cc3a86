"""What CUDA gives each thread of a kernel.

Every thread runs on its own, as on Volta and later; there is no lockstep and no wave. A collective
completes when each lane that its mask names has either reached it with that mask or exited.
"""

from collections.abc import Generator
from dataclasses import dataclass
from typing import NamedTuple, TypeVar, assert_never

from tests.divergence.operations import WARP, WORD, Meeting, Totals, bits, mix
from tests.divergence.syntax import (
    Block,
    Branch,
    Broadcast,
    ByLane,
    Call,
    Collect,
    Group,
    Jump,
    Kernel,
    Leave,
    Loop,
    Masking,
    Recount,
    Split,
    Statement,
    Step,
    Update,
)


class UndefinedError(Exception):
    """CUDA does not define the kernel's result, so the generator is at fault."""


class Arrival(NamedTuple):
    site: Statement
    mask: int
    value: int


Result = TypeVar("Result")
# A thread stops at each collective, and goes on with the value of every lane that took part.
Running = Generator[Arrival, dict[int, int], Result]


@dataclass
class Scope:
    mask: int
    # In a loop's body, the lanes that will be at its next vote.
    live: int = 0


@dataclass
class Thread:
    kernel: Kernel
    totals: Totals
    block: int
    index: int
    x: int

    @property
    def lane(self) -> int:
        return self.index % WARP

    def meet(self, site: Statement, mask: int, value: int) -> Running[dict[int, int]]:
        values = yield Arrival(site, mask, value)
        if bits(values) != mask:
            raise UndefinedError(f"{type(site).__name__} names a lane that has exited")
        return values

    def vote(self, site: Statement, mask: int, holds: bool) -> Running[int]:
        """Unlike the other collectives, a vote is given masks that name exited lanes."""
        votes = yield Arrival(site, mask, holds)
        return bits(lane for lane, vote in votes.items() if vote)

    def number(self, split: Split) -> int:
        if isinstance(split.number, ByLane):
            return 3 if split.number.lanes >> self.lane & 1 else 1
        run = split.number.run
        return mix(self.x if run == 1 else self.index // run + self.block, split.number.salt) % 4

    def takers(self, site: Statement, split: Split, mask: int) -> Running[int]:
        if split.masking is Masking.UNMASKED:
            return 0
        if split.masking is Masking.VOTE:
            return (yield from self.vote(site, mask, self.number(split) > 1))
        if isinstance(split.number, ByLane):
            return mask & split.number.lanes
        return mask if self.number(split) > 1 else 0

    def gather(
        self, site: Statement, group: Group | None, mask: int
    ) -> Running[tuple[dict[int, int], int]]:
        """Everyone's x and this thread's place: by lane under a mask, and by rank in a group."""
        if group is None:
            return (yield from self.meet(site, mask, self.x)), self.lane
        first = self.lane - self.lane % self.kernel.tile
        values = yield from self.meet(site, bits(range(first, first + self.kernel.tile)), self.x)
        part = [
            lane for lane in sorted(values) if label(group, values[lane]) == label(group, self.x)
        ]
        return {rank: values[lane] for rank, lane in enumerate(part)}, part.index(self.lane)

    def run_loop(self, loop: Loop, mask: int) -> Running[Jump | None]:
        split, live, trips = loop.split, mask, self.number(loop.split)
        for trip in range(trips + 1):
            if split.masking is Masking.VOTE:
                live = yield from self.vote(loop, live, trip < trips)
            elif split.masking is Masking.PATTERN and trip:
                live = yield from self.takers(loop, split, mask)
            if trip == trips:
                break
            scope = Scope(live, live)
            jump = yield from self.run_block(loop.body, scope)
            if jump is Jump.BREAK:
                break
            if jump is Jump.EXIT:
                return jump
            live = scope.live
        return None

    def run_leave(self, leave: Leave, scope: Scope) -> Running[Jump | None]:
        leaves = self.number(leave.split) > 1
        taken = yield from self.takers(leave, leave.split, scope.mask)
        if leaves:
            yield from self.run_block(leave.last, Scope(taken))
            return leave.jump
        scope.mask &= ~taken
        if leave.jump is Jump.BREAK:
            scope.live &= ~taken
        return None

    def run_statement(self, statement: Statement, scope: Scope) -> Running[Jump | None]:
        match statement:
            case Step(salt):
                self.x = mix(self.x, salt)
            case Update(atomic):
                atomic.apply(self.totals, self.x)
            case Collect(collective, group, _, operand, width):
                values, place = yield from self.gather(statement, group, scope.mask)
                result = collective.result(Meeting(values, place, operand, width))
                self.x = mix(self.x, result & WORD)
            case Broadcast(group, _, operand):
                values, place = yield from self.gather(statement, group, scope.mask)
                meeting = Meeting(values, place, operand, WARP)
                source = operand % len(values) if group else meeting.member_from(operand)
                if place == source:
                    self.totals.added.append(self.x)
                self.x = mix(self.x, mix(values[source], 1))
            case Recount():
                scope.mask = yield from self.vote(statement, scope.mask, True)
            case Branch(split, taken, otherwise):
                mask = yield from self.takers(statement, split, scope.mask)
                if self.number(split) > 1:
                    return (yield from self.run_block(taken, Scope(mask)))
                return (yield from self.run_block(otherwise, Scope(scope.mask & ~mask)))
            case Loop():
                return (yield from self.run_loop(statement, scope.mask))
            case Leave():
                return (yield from self.run_leave(statement, scope))
            case Call(helper):
                yield from self.run_block(helper.body, Scope(scope.mask))
            case _:
                assert_never(statement)
        return None

    def run_block(self, block: Block, scope: Scope) -> Running[Jump | None]:
        for statement in block:
            if jump := (yield from self.run_statement(statement, scope)):
                return jump
        return None


def label(group: Group, x: int) -> int:
    return {Group.TILE: 0, Group.HALVES: x & 8, Group.THIRDS: x % 3}[group]


def run_warp(threads: list[Thread]) -> None:
    everyone = bits(thread.lane for thread in threads)
    running = {t.lane: t.run_block(t.kernel.body, Scope(everyone)) for t in threads}
    waiting: dict[int, Arrival] = {}

    def resume(lane: int, values: dict[int, int] | None) -> None:
        try:
            waiting[lane] = next(running[lane]) if values is None else running[lane].send(values)
        except StopIteration:
            waiting.pop(lane, None)

    def completed() -> dict[int, int]:
        for lane, (site, mask, _) in waiting.items():
            named = {other: arrival for other, arrival in waiting.items() if mask >> other & 1}
            if lane not in named:
                raise UndefinedError(f"lane {lane} is not in its own mask")
            if all(other.site is site and other.mask == mask for other in named.values()):
                return {other: arrival.value for other, arrival in named.items()}
        raise UndefinedError("the lanes wait for one another at different collectives")

    for lane in running:
        resume(lane, None)
    while waiting:
        values = completed()
        for lane in values:
            resume(lane, values)


def expected(kernel: Kernel) -> dict[str, int]:
    """Each word that the program prints for this kernel, by name and in order."""
    totals = Totals()
    finals: dict[str, int] = {}
    for block in range(kernel.blocks):
        threads = [
            Thread(kernel, totals, block, i, mix(block * kernel.threads + i, kernel.seed))
            for i in range(kernel.threads)
        ]
        for first in range(0, kernel.threads, WARP):
            run_warp(threads[first : first + WARP])
        finals |= {f"x of block {block}, thread {thread.index}": thread.x for thread in threads}
    return totals.words() | finals
