"""Makes a kernel from a seed. It keeps to what CUDA defines, and the model refuses it otherwise."""

from dataclasses import dataclass, replace
from math import gcd, prod
from random import Random

from tests.divergence.operations import ATOMICS, COLLECTIVES, WARP, Among, bits
from tests.divergence.syntax import (
    Block,
    Branch,
    Broadcast,
    ByHash,
    ByLane,
    Call,
    Collect,
    Group,
    Helper,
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

SHAPES = [
    *((threads, 1, 1) for threads in (20, 32, 40, 48, 64, 64, 72, 96, 100, 128)),
    *((8, 6, 1), (16, 4, 1), (32, 3, 1), (7, 9, 1), (4, 4, 4), (2, 8, 5), (5, 7, 3), (8, 4, 3)),
]
RUNS = (1, 2, 4, 8, 16, 32)
CARRIERS = ("unsigned", "float", "double", "u64")
INLINING = ("", "__forceinline__", "__attribute__((noinline))")
DEEPEST = 3
MOST_STATEMENTS = 24


@dataclass
class Place:
    """What is known where a statement goes."""

    # The lanes here fill aligned runs of this many; 0 where there is no mask.
    run: int
    depth: int = 0
    # The jumps that every enclosing mask can follow.
    jumps: frozenset[Jump] = frozenset()


def run_of(split: Split) -> int:
    """The longest aligned runs of lanes that the split never parts."""
    if split.masking is Masking.UNMASKED:
        return 0
    if isinstance(split.number, ByHash):
        return split.number.run
    lanes = split.number.lanes
    return max(
        run for run in RUNS if all(lanes >> i & 1 == lanes >> i - i % run & 1 for i in range(WARP))
    )


class Generator:
    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.random = Random(seed)
        self.shape = self.random.choice(SHAPES)
        self.whole_run = gcd(prod(self.shape), WARP)
        self.tile = self.random.choice([run for run in RUNS if run <= self.whole_run][-3:])
        self.budget = MOST_STATEMENTS
        self.helpers: dict[Helper, int] = {}

    def kernel(self) -> Kernel:
        body = self.block(Place(self.whole_run, jumps=frozenset({Jump.EXIT})), 4, 7)
        blocks = self.random.randint(1, 2)
        return Kernel(self.seed, blocks, self.shape, self.tile, tuple(self.helpers), body)

    def block(self, place: Place, fewest: int = 1, most: int = 3) -> Block:
        count = self.random.randint(fewest, most)
        return tuple(made for _ in range(count) for made in self.statements(place))

    def statements(self, place: Place) -> list[Statement]:
        """One statement, and what must follow it. `place` is brought up to date."""
        self.budget -= 1
        makers = [(1, self.step), (2, self.update)]
        if place.run:
            makers += [(8, self.collect), (2, self.broadcast)]
        if self.budget > 0 and place.depth < DEEPEST:
            makers += [(4, self.branch), (3, self.loop)]
            makers += [(2, self.leave)] if place.jumps else []
            makers += [(2, self.call)] if place.run else []
        [(_, maker)] = self.random.choices(makers, [weight for weight, _ in makers])
        return maker(place)

    def step(self, place: Place) -> list[Statement]:
        return [Step(self.random.getrandbits(16))]

    def update(self, place: Place) -> list[Statement]:
        return [Update(self.random.choice(ATOMICS))]

    def collect(self, place: Place) -> list[Statement]:
        possible = {Among.MASK}
        possible |= {Among.SEGMENTS} if place.run > 1 else set()
        possible |= {Among.TILE, Among.GROUP} if place.run >= self.tile else set()
        collective = self.random.choice([c for c in COLLECTIVES if c.among in possible])
        groups = {Among.TILE: Group.TILE, Among.GROUP: self.random.choice(list(Group))}
        width = self.random.choice([run for run in RUNS if run <= place.run][-3:])
        carrier, operand = self.random.choice(CARRIERS), self.random.randrange(WARP)
        return [Collect(collective, groups.get(collective.among), carrier, operand, width)]

    def broadcast(self, place: Place) -> list[Statement]:
        group = self.random.choice([None, None, *Group]) if place.run >= self.tile else None
        operand = self.random.choice([0, self.random.randrange(WARP)])
        return [Broadcast(group, self.random.choice(CARRIERS), operand)]

    def by_lane(self) -> ByLane:
        bound, bit = self.random.choice([1, 5, 8, 16, 24]), self.random.choice(RUNS[:-1])
        scattered = self.random.getrandbits(WARP)
        return self.random.choice(
            [
                ByLane("lane == 0", 1),
                ByLane(f"lane < {bound}", bits(range(bound))),
                ByLane(f"lane & {bit}", bits(lane for lane in range(WARP) if lane & bit)),
                ByLane(f"{scattered:#x}U >> lane & 1", scattered),
            ]
        )

    def split(self, place: Place, *, unmasked_too: bool = True) -> Split:
        weights = [4, 3, 2, 2 * unmasked_too] if place.run else [0, 0, 0, 1]
        [masking] = self.random.choices(list(Masking), weights)
        if masking is Masking.PATTERN or (masking is Masking.UNMASKED and self.chance(3)):
            return Split(self.by_lane(), masking)
        run = WARP if masking is Masking.WHOLE_WARP else self.random.choice([1, 1, self.tile])
        return Split(ByHash(run, self.random.getrandbits(16)), masking)

    def chance(self, one_in: int) -> bool:
        return self.random.randrange(one_in) == 0

    def inside(self, place: Place, split: Split) -> Place:
        """Sometimes a place from which threads may exit; `around` must then follow."""
        exits = Jump.EXIT in place.jumps and self.chance(3)
        jumps = frozenset({Jump.EXIT} if exits else ())
        return Place(min(place.run, run_of(split)), place.depth + 1, jumps)

    def around(self, place: Place, inside: Place, statement: Statement) -> list[Statement]:
        if Jump.EXIT not in inside.jumps or not place.run:
            return [statement]
        place.run = 1
        place.jumps -= {Jump.BREAK}
        return [statement, Recount()]

    def branch(self, place: Place) -> list[Statement]:
        split = self.split(place)
        inside = self.inside(place, split)
        branch = Branch(split, self.block(replace(inside)), self.block(replace(inside), 0, 2))
        return self.around(place, inside, branch)

    def loop(self, place: Place) -> list[Statement]:
        split = self.split(place)
        inside = self.inside(place, split)
        start: Block = ()
        inside.jumps |= {Jump.CONTINUE}
        if Jump.EXIT in inside.jumps and inside.run:
            inside.run, start = 1, (Recount(),)
        # Lanes that break cut up the runs of later rounds too.
        if inside.run <= 1 and split.masking in (Masking.VOTE, Masking.UNMASKED):
            inside.jumps |= {Jump.BREAK}
        return self.around(place, inside, Loop(split, start + self.block(replace(inside), 1, 4)))

    def leave(self, place: Place) -> list[Statement]:
        split = self.split(place, unmasked_too=False)
        jump = self.random.choice([jump for jump in Jump if jump in place.jumps])
        place.run = min(place.run, run_of(split))
        return [Leave(split, self.block(Place(place.run, place.depth + 1), 0, 2), jump)]

    def call(self, place: Place) -> list[Statement]:
        usable = [helper for helper, run in self.helpers.items() if run <= place.run]
        if usable and self.chance(2):
            return [Call(self.random.choice(usable))]
        body = self.block(Place(place.run, place.depth + 1, frozenset({Jump.RETURN})), 2, 4)
        name = f"seed_{self.seed}_helper_{len(self.helpers)}"
        helper = Helper(name, self.random.choice(INLINING), body)
        self.helpers[helper] = place.run
        return [Call(helper)]


def generate(seed: int) -> Kernel:
    return Generator(seed).kernel()
