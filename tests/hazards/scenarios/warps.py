"""Kernels whose lanes meet in warp functions."""

from collections.abc import Callable
from typing import NamedTuple

from tests.hazards.kernel import Risk, safe_if
from tests.hazards.parts.atomics import choose_atomics
from tests.hazards.parts.draft import Draft
from tests.hazards.parts.guards import block_leader
from tests.hazards.parts.launches import WARP, Thread
from tests.hazards.parts.routines import Routine, package
from tests.hazards.parts.text import block, branch, lines

FULL = "0xffffffff"
TILE = "cg::tiled_partition<32>(cg::this_thread_block())"


class Split(NamedTuple):
    text: str
    holds: Callable[[Thread], bool]
    keeps_warps_whole: bool


class Collective(NamedTuple):
    """`body` sets `got` from each lane's `value`. `of` gives that from the warp's values."""

    body: str
    of: Callable[[list[int], int], int]


def choose_split(draft: Draft) -> Split:
    splits = {
        "odd lanes": Split("threadIdx.x & 1", lambda t: t.x % 2 == 1, False),
        "low lanes": Split("lane < 20", lambda t: t.lane < 20, False),
        "by key": Split("keys[id] == 1", lambda t: draft.keys()[t.id] == 1, False),
        "odd warps": Split("tid / 32 % 2 == 1", lambda t: t.tid // WARP % 2 == 1, True),
        "first warp": Split("tid < 32", lambda t: t.tid < WARP, True),
        "odd blocks": Split("blockIdx.x % 2 == 1", lambda t: t.block % 2 == 1, True),
    }
    return splits[draft.trait(*splits, "odd lanes", "by key")]


def choose_collective(draft: Draft) -> Collective:
    def exchange(sync: str) -> Collective:
        body = lines("row[lane] = value;", sync, "got = row[31 - lane];")
        return Collective(body, lambda values, lane: values[31 - lane])

    sum_up = f"for (int d = 16; d > 0; d /= 2) got += __shfl_xor_sync({FULL}, got, d);"
    kinds = {
        "shuffle": Collective(
            f"got = __shfl_sync({FULL}, value, 31 - lane);", lambda values, lane: values[31 - lane]
        ),
        "ballot": Collective(
            f"got = __popc(__ballot_sync({FULL}, value % 3 == 0));",
            lambda values, _: sum(value % 3 == 0 for value in values),
        ),
        "sum by shuffles": Collective(lines("got = value;", sum_up), lambda values, _: sum(values)),
        "__syncwarp": exchange("__syncwarp();"),
        "tile sync": exchange(f"{TILE}.sync();"),
    }
    return kinds[draft.trait(*kinds)]


def calls_in_two_branches(draft: Draft) -> tuple[str, Risk]:
    launch = draft.choose_launch(lambda launch: launch.has_whole_warps)
    split, collective = choose_split(draft), choose_collective(draft)
    values = [t.id + 1 if split.holds(t) else 2 * t.id + 7 for t in launch.threads]
    got = [collective.of(values[t.id - t.lane :][:WARP], t.lane) for t in launch.threads]
    draft.result("out", [got[t.id] * (1 if split.holds(t) else -1) for t in launch.threads])
    draft.zeroed("rows", "int", launch.size)
    parameters = {"row": "int*", "lane": "int", "value": "int"}
    (call,) = package(draft, Routine(("combine", "gather"), parameters, collective.body, "got"))
    first = lines("const int value = id + 1;", call(), "out[id] = got;")
    second = lines("const int value = 2 * id + 7;", call(), "out[id] = -got;")
    forms = {
        "if and else": branch(split.text, first, second),
        "before a return": lines(block(f"if ({split.text})", first, "return;"), second),
    }
    body = lines("int* row = &rows[id - lane];", forms[draft.trait(*forms, "if and else")])
    return body, safe_if(split.keeps_warps_whole)


def branches_with_own_masks(draft: Draft) -> tuple[str, Risk]:
    launch = draft.choose_launch(lambda launch: launch.has_whole_warps)
    split, threads = choose_split(draft), launch.threads

    def first_alike(thread: Thread) -> int:
        warp = threads[thread.id - thread.lane :]
        return next(t.id for t in warp if split.holds(t) == split.holds(thread))

    draft.result("out", [first_alike(t) * (1 if split.holds(t) else -1) for t in threads])
    taken = "out[id] = __shfl_sync(mask, id, __ffs(mask) - 1);"
    otherwise = "out[id] = -__shfl_sync(~mask, id, __ffs(~mask) - 1);"
    vote = f"const unsigned mask = __ballot_sync({FULL}, {split.text});"
    return lines(vote, branch(split.text, taken, otherwise)), Risk.SAFE


def persistent_warps(draft: Draft) -> tuple[str, Risk]:
    """The optimiser may join the test of the lane that ends a turn to the one that begins it."""
    draft.choose_launch(lambda launch: launch.has_whole_warps)
    atomics, items = choose_atomics(draft), 21
    draft.zeroed("head", atomics.word)
    draft.result("out", [item * WARP + sum(range(WARP)) for item in range(items)])
    if draft.trait("by shuffles", "by a tile") == "by shuffles":
        opening, leader = "", "lane == 0"
        told, lower = f"__shfl_sync({FULL}, item, 0)", f"__shfl_down_sync({FULL}, sum, d)"
    else:
        opening, leader = f"auto tile = {TILE};", "tile.thread_rank() == 0"
        told, lower = "tile.shfl(item, 0)", "tile.shfl_down(sum, d)"
    loop = block(
        draft.pick("while (true)", "for (;;)"),
        "int item = 0;",
        f"if ({leader}) item = {atomics.fetch('add', 'head', 1)};",
        f"item = {told};",
        f"if (item >= {items}) {draft.pick('break', 'return')};",
        "int sum = item + lane;",
        f"for (int d = 16; d > 0; d /= 2) sum += {lower};",
        f"if ({leader}) out[item] = sum;",
    )
    return lines(opening, loop), Risk.MAY_HANG


def persistent_blocks(draft: Draft) -> tuple[str, Risk]:
    launch, atomics, items = draft.choose_launch(), choose_atomics(draft), 9
    draft.zeroed("head", atomics.word)
    draft.result("out", [launch.block_size * (item + 1) for item in range(items)])
    loop = block(
        "while (true)",
        f"if ({block_leader(draft).text}) item = {atomics.fetch('add', 'head', 1)};",
        "__syncthreads();",
        f"if (item >= {items}) break;",
        "atomicAdd(&out[item], item + 1);",
        "__syncthreads();",
    )
    return lines("__shared__ int item;", loop), Risk.SAFE
