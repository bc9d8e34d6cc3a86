"""Conditions that let some of a launch's threads run a body, and ways to write them."""

from collections.abc import Callable
from dataclasses import dataclass

from tests.hazards.parts.draft import Draft
from tests.hazards.parts.launches import WARP, Thread, one_to_a_wave
from tests.hazards.parts.text import block, lines, mentions


@dataclass(frozen=True)
class Condition:
    name: str
    text: str
    holds: Callable[[Thread], bool]
    setup: str = ""
    reads_keys: bool = False


@dataclass(frozen=True)
class Guard:
    condition: Condition
    threads: list[Thread]
    # True for any input, and not only for this one.
    one_lane_a_wave: bool

    def around(self, draft: Draft, body: str, may_return: bool = True) -> str:
        test, setup = self.condition.text, self.condition.setup
        if not test:
            return body
        ways = ["direct test", "direct test", "test in a variable"]
        if not setup and not any(mentions(test, name) for name in ("keys", *draft.launch.indices)):
            ways.append("test in a helper")
        way = draft.trait(*ways)
        if way == "test in a variable":
            name = draft.fresh(draft.pick("leader", "active"))
            setup, test = lines(setup, f"const bool {name} = {test};"), name
        elif way == "test in a helper":
            name = draft.fresh(draft.pick("is_leader", "takes_part"))
            draft.define(f"__device__ inline bool {name}() {{ return {test}; }}")
            test = f"{name}()"
        if may_return and draft.chance(0.3):
            draft.note("early return")
            return lines(setup, f"if ({negated(test)}) return;", body)
        return lines(setup, block(f"if ({test})", body))


def negated(test: str) -> str:
    if " " not in test:
        return f"!{test}"
    return test.replace(" == ", " != ") if " == " in test and "&&" not in test else f"!({test})"


def block_leader(draft: Draft) -> Condition:
    """The first thread of each block, whatever its shape."""
    flat = draft.launch.height == 1
    own = "threadIdx.x == 0" if flat else "threadIdx.x == 0 && threadIdx.y == 0"
    text = draft.pick(own, own, "tid == 0", "cg::this_thread_block().thread_rank() == 0")
    return Condition("first thread of a block", text, lambda t: t.tid == 0)


def warp_conditions(draft: Draft) -> dict[Condition, int]:
    size = draft.pick(8, 16, 32, 32)
    tile = f"auto tile = cg::tiled_partition<{size}>(cg::this_thread_block());"
    vote = "const unsigned wanting = __ballot_sync(0xffffffff, keys[id] == 1);"

    def is_elected(thread: Thread) -> bool:
        keys = draft.keys()[thread.id - thread.lane : thread.id + 1]
        return keys[-1] == 1 and 1 not in keys[:-1]

    return {
        Condition(
            f"rank 0 of a tile of {size}",
            "tile.thread_rank() == 0",
            lambda t: t.tid % size == 0,
            tile,
        ): 3,
        Condition("elected lane", "lane == __ffs(wanting) - 1", is_elected, vote, True): 2,
    }


def conditions(draft: Draft) -> dict[Condition, int]:
    launch = draft.launch
    limit, last = max(1, launch.size * 3 // 4), launch.width - 1
    first_lane = draft.pick("threadIdx.x % 32 == 0", "(threadIdx.x & 31) == 0")
    key = draft.pick("id", "threadIdx.x")

    def has_key(thread: Thread) -> bool:
        return draft.keys()[thread.id if key == "id" else thread.x] == 1

    return {
        Condition("no guard", "", lambda _: True): 10,
        Condition("id below a bound", f"id < {limit}", lambda t: t.id < limit): 2,
        Condition("threadIdx.x == 0", "threadIdx.x == 0", lambda t: t.x == 0): 4,
        block_leader(draft): 2,
        Condition("last threadIdx.x", "threadIdx.x == blockDim.x - 1", lambda t: t.x == last): 1,
        Condition("first thread of the grid", "id == 0", lambda t: t.id == 0): 1,
        Condition("first block", "blockIdx.x == 0", lambda t: t.block == 0): 1,
        Condition("first row", "threadIdx.y == 0", lambda t: t.y == 0): int(launch.height > 1),
        Condition("two threads", "threadIdx.x < 2", lambda t: t.x < 2): 1,
        Condition("lane == 0", "lane == 0", lambda t: t.lane == 0): 3,
        Condition("threadIdx.x in 32", first_lane, lambda t: t.x % WARP == 0): 2,
        Condition("by key", f"keys[{key}] == 1", has_key, reads_keys=True): 3,
        **(warp_conditions(draft) if launch.has_whole_warps else {}),
    }


def choose_guard(draft: Draft) -> Guard:
    condition = draft.weighted(conditions(draft))
    draft.note(condition.name)
    everyone = draft.launch.threads
    threads = [thread for thread in everyone if condition.holds(thread)]
    if condition.name == "elected lane":
        possible = [thread for thread in everyone if thread.lane == 0]
    else:
        possible = everyone if condition.reads_keys else threads
    return Guard(condition, threads, one_to_a_wave(possible))
