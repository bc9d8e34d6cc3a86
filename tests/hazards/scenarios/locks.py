"""Kernels that take locks.

With one contender to a wave, every holder runs. Different locks are no such proof: two waves can
each hold, in a parked lane, the lock that the other spins on.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from tests.hazards.kernel import Risk, safe_if
from tests.hazards.parts.atomics import choose_atomics, comparison
from tests.hazards.parts.draft import Draft
from tests.hazards.parts.guards import block_leader, choose_guard
from tests.hazards.parts.launches import WARP, Thread, one_to_a_wave
from tests.hazards.parts.loops import spin
from tests.hazards.parts.protocols import (
    GIVING,
    TAKING,
    allocate_locks,
    choose_mutex,
    choose_single_try,
)
from tests.hazards.parts.routines import Routine, called, package
from tests.hazards.parts.text import block, branch, lines


@dataclass(frozen=True)
class Slots:
    """Which lock, and which word of `out`, a thread uses."""

    count: int
    text: str
    of: Callable[[Thread], int]
    are_private: bool = False

    def totals(self, threads: Iterable[Thread], amount: Callable[[Thread], int]) -> list[int]:
        sums = [0] * self.count
        for thread in threads:
            sums[self.of(thread)] += amount(thread)
        return sums


def choose_slots(draft: Draft) -> Slots:
    launch = draft.launch
    kinds = {
        "one lock": Slots(1, "0", lambda _: 0),
        "hashed locks": Slots(7, "id * 31 % 7", lambda t: t.id * 31 % 7),
        "locks by key": Slots(4, "keys[id]", lambda t: draft.keys()[t.id]),
        "a lock for each block": Slots(launch.blocks, "blockIdx.x", lambda t: t.block),
        "a lock for each thread": Slots(launch.size, "id", lambda t: t.id, are_private=True),
    }
    weights = dict(zip(kinds, (8, 4, 2, 2, 1), strict=True))
    return kinds[draft.note(draft.weighted(weights))]


def locked_update(draft: Draft) -> tuple[str, Risk]:
    draft.choose_launch()
    guard, slots, mutex = choose_guard(draft), choose_slots(draft), choose_mutex(draft)
    allocate_locks(draft, mutex.type, slots.count)
    draft.result("out", slots.totals(guard.threads, lambda t: t.id + 1))
    update = "out[slot] += id + 1;"
    if mutex.suits_a_guard and draft.chance(0.15):
        draft.note("critical section in a lambda")
        head = f"template <class F>\n__device__ void with_lock({mutex.type}* mine, F work)"
        draft.define(block(head, mutex.holding(draft, "mine", lambda _: "work();")))
        held = f"with_lock(mine, [&] {{ {update} }});"
    else:
        held = mutex.holding(draft, "mine", lambda _: update)
    body = lines(f"const int slot = {slots.text};", f"{mutex.type}* mine = &locks[slot];", held)
    return guard.around(draft, body), safe_if(guard.one_lane_a_wave or slots.are_private)


def shared_lock(draft: Draft) -> tuple[str, Risk]:
    launch = draft.choose_launch(lambda launch: launch.block_size > 1)
    guard, leader = choose_guard(draft), block_leader(draft).text
    sums = Counter(thread.block for thread in guard.threads)
    draft.result("out", [sums[index] for index in range(launch.blocks)])
    taken = comparison(draft.pick("atomicCAS(lock, 0, 1)", "atomicExch(lock, 1)"), "==", 0)
    fence = draft.pick("__threadfence_block();", "__threadfence();")
    acquire, release = package(
        draft,
        Routine(TAKING, {"lock": "int*"}, lines(spin(draft, taken), fence)),
        Routine(GIVING, {"lock": "int*"}, lines(fence, "atomicExch(lock, 0);")),
    )
    held = lines("int* mine = &busy;", acquire("mine"), "++sum;", release("mine"))
    body = lines(
        "__shared__ int busy, sum;",
        f"if ({leader}) busy = sum = 0;",
        "__syncthreads();",
        guard.around(draft, held, may_return=False),
        "__syncthreads();",
        f"if ({leader}) out[blockIdx.x] = sum;",
    )
    return body, safe_if(guard.one_lane_a_wave)


def jump_under_lock(draft: Draft) -> tuple[str, Risk]:
    draft.choose_launch(lambda launch: launch.size <= 256)
    guard, slots, mutex = choose_guard(draft), choose_slots(draft), choose_mutex(draft)
    allocate_locks(draft, mutex.type, slots.count)
    jump = draft.trait("return", "break", "continue", "goto skip")

    def added(thread: Thread) -> int:
        return thread.id % 3 + (2 - thread.id % 3) * (jump in ("continue", "goto skip")) + 10

    def section(unlock: str) -> str:
        rest = "out[slot] += 1;"
        if jump == "goto skip":
            return lines(
                "if (turn == id % 3) goto skip;", rest, "skip:", "if (turn == 0) out[slot] += 10;"
            )
        leaving = block("if (turn == id % 3)", unlock, f"{jump};")
        return lines("if (turn == 0) out[slot] += 10;", leaving, rest)

    draft.result("out", slots.totals(guard.threads, added))
    body = lines(
        f"const int slot = {slots.text};",
        f"{mutex.type}* mine = &locks[slot];",
        block("for (int turn = 0; turn < 3; ++turn)", mutex.holding(draft, "mine", section)),
    )
    return guard.around(draft, body), safe_if(guard.one_lane_a_wave or slots.are_private)


def nested_locks(draft: Draft) -> tuple[str, Risk]:
    draft.choose_launch(lambda launch: launch.size <= 256)
    guard, mutex, accounts = choose_guard(draft), choose_mutex(draft), 5
    allocate_locks(draft, mutex.type, accounts)
    balances = [0] * accounts
    for thread in guard.threads:
        balances[thread.id % accounts] -= thread.id + 1
        balances[(thread.id + 2) % accounts] += thread.id + 1
    draft.result("out", balances)
    move = lines("out[from] -= id + 1;", "out[to] += id + 1;")
    body = lines(
        f"const int from = id % {accounts}, to = (id + 2) % {accounts};",
        f"{mutex.type}* lower = &locks[from < to ? from : to];",
        f"{mutex.type}* upper = &locks[from < to ? to : from];",
        mutex.holding(draft, "lower", lambda _: mutex.holding(draft, "upper", lambda _: move)),
    )
    return guard.around(draft, body), safe_if(guard.one_lane_a_wave)


def hand_over_hand(draft: Draft) -> tuple[str, Risk]:
    draft.choose_launch(lambda launch: launch.size <= 256)
    guard, mutex, nodes = choose_guard(draft), choose_mutex(draft), 4
    allocate_locks(draft, mutex.type, nodes)
    draft.result("out", [sum(n <= t.id % nodes for t in guard.threads) for n in range(nodes)])
    step = lines(
        f"{mutex.type}* child = &locks[node];",
        mutex.acquire("child"),
        mutex.release("parent"),
        "parent = child;",
        "++out[node];",
    )
    body = lines(
        f"{mutex.type}* parent = &locks[0];",
        mutex.acquire("parent"),
        "++out[0];",
        block(f"for (int node = 1; node <= id % {nodes}; ++node)", step),
        mutex.release("parent"),
    )
    return guard.around(draft, body), safe_if(guard.one_lane_a_wave)


def readers_and_writers(draft: Draft) -> tuple[str, Risk]:
    draft.choose_launch(lambda launch: launch.size <= 256)
    guard, atomics = choose_guard(draft), choose_atomics(draft)
    allocate_locks(draft, atomics.word, 1)
    writers = sum(thread.id % 3 == 0 for thread in guard.threads)
    draft.result("out", [writers, writers, len(guard.threads) - writers])
    no_writer = comparison("readers", ">=", 0).after(f"int readers = {atomics.load('lock')};")
    joined = atomics.swap("lock", "readers", "readers + 1").only_if(no_writer)
    fence, parameters = atomics.fence, {"lock": f"{atomics.word}*"}
    bodies = {
        "begin_write": lines(spin(draft, atomics.swap("lock", 0, -1)), fence),
        "end_write": lines(fence, atomics.store("lock", 0)),
        "begin_read": lines(spin(draft, joined), fence),
        "end_read": lines(fence, atomics.fetch("sub", "lock", 1) + ";"),
    }
    routines = (Routine([name], parameters, body) for name, body in bodies.items())
    begin_write, end_write, begin_read, end_read = (c("mine") for c in package(draft, *routines))
    writing = lines(begin_write, "++out[0];", "++out[1];", end_write)
    reading = lines(begin_read, "if (out[0] == out[1]) atomicAdd(&out[2], 1);", end_read)
    body = lines(f"{atomics.word}* mine = locks;", branch("id % 3 == 0", writing, reading))
    return guard.around(draft, body), safe_if(guard.one_lane_a_wave)


def lock_for_a_group(draft: Draft) -> tuple[str, Risk]:
    launch = draft.choose_launch(lambda launch: launch.has_whole_warps)
    group = draft.trait("held by a tile", "held by a warp", "held by a block")
    if group == "held by a tile":
        size, rank, sync = draft.pick(4, 16, 32), "tile.thread_rank()", "tile.sync();"
        opening = f"auto tile = cg::tiled_partition<{size}>(cg::this_thread_block());"
        told = "tile.shfl(mine_now, 0)"
    elif group == "held by a warp":
        size, rank, sync, opening = WARP, "lane", "__syncwarp();", ""
        told = "__shfl_sync(0xffffffff, mine_now, 0)"
    else:
        size, rank, sync, opening = launch.block_size, "tid", "__syncthreads();", ""
        told = "__syncthreads_or(mine_now)"
    if draft.chance(0.3):
        draft.note("the leader tries and tells")
        lock = choose_single_try(draft)
        trying = block(
            f"if ({rank} == 0)", lock.attempt.setup, f"mine_now = {lock.attempt.succeeds};"
        )
        loop = block("do", trying, tail=f" while (!{told});")
        element, take, give = lock.type, lines("int mine_now = 0;", loop, lock.fence), lock.release
    else:
        mutex = choose_mutex(draft)
        element, give = mutex.type, mutex.release("lock")
        take = block(f"if ({rank} == 0)", mutex.acquire("lock"))
    allocate_locks(draft, element, 1)
    draft.result("out", [launch.size // size * (index + 1) for index in range(size)])
    body = lines(
        opening,
        f"{element}* lock = locks;",
        take,
        sync,
        f"out[{rank}] += {rank} + 1;",
        sync,
        block(f"if ({rank} == 0)", give),
    )
    return body, safe_if(one_to_a_wave(t for t in launch.threads if t.tid % size == 0))


def retry_shaped_lock(draft: Draft, is_voted: bool) -> tuple[str, Risk]:
    """The lock is taken, used and freed in one turn of the loop."""
    launch = draft.choose_launch(lambda launch: launch.size <= 256)
    guard, slots, lock = choose_guard(draft), choose_slots(draft), choose_single_try(draft)
    allocate_locks(draft, lock.type, slots.count)
    draft.result("out", slots.totals(guard.threads, lambda t: t.id + 1))

    def turn(last: str) -> str:
        held = lines(lock.fence, "*total += amount;", lock.release, last)
        return lines(lock.attempt.setup, block(f"if ({lock.attempt.succeeds})", held))

    if is_voted:
        whole = launch.has_whole_warps and not guard.condition.text
        mask = "0xffffffff" if whole and draft.chance(0.6) else "__activemask()"
        vote = draft.pick(
            f"__any_sync({mask}, !done)",
            f"__ballot_sync({mask}, !done)",
            f"!__all_sync({mask}, done)",
        )
        loop = block(f"for (bool done = false; {vote};)", block("if (!done)", turn("done = true;")))
    else:
        forms = {
            "while not done": lines(
                "bool done = false;", block("while (!done)", turn("done = true;"))
            ),
            "do": lines(
                "bool busy = true;", block("do", turn("busy = false;"), tail=" while (busy);")
            ),
            "for and break": block("for (;;)", turn("break;")),
        }
        loop = forms[draft.trait(*forms)]
    parameters = {"lock": f"{lock.type}*", "total": "int*", "amount": "int"}
    body = lines(
        f"const int slot = {slots.text}, amount = id + 1;",
        f"{lock.type}* lock = &locks[slot];",
        "int* total = &out[slot];",
        called(draft, Routine(("locked_add", "atomic_add", "accumulate"), parameters, loop)),
    )
    return guard.around(draft, body), safe_if(
        is_voted or guard.one_lane_a_wave or slots.are_private
    )


def unvoted_retry(draft: Draft) -> tuple[str, Risk]:
    return retry_shaped_lock(draft, is_voted=False)


def voted_retry(draft: Draft) -> tuple[str, Risk]:
    return retry_shaped_lock(draft, is_voted=True)
