"""Ways for some threads to tell others that data is ready."""

from dataclasses import dataclass

from tests.hazards.parts.atomics import choose_atomics, choose_standard, comparison
from tests.hazards.parts.draft import Draft
from tests.hazards.parts.loops import spin
from tests.hazards.parts.routines import Routine, package
from tests.hazards.parts.text import block, lines

# Some hide what the routine does.
WAITING = ("wait_for", "poll", "fetch", "read_when_released", "sync_with")
POSTING = ("post", "signal_ready", "publish", "mark")


@dataclass(frozen=True)
class Signal:
    """`post` and `wait` act on the pointer `flag`, which `start` makes ready if zero does not."""

    type: str
    post: str
    wait: str
    start: str = ""


def polled_count(draft: Draft, target: str, may_store: bool = False) -> Signal:
    """Each post adds one, and a wait ends when they reach `target`."""
    atomics = choose_atomics(draft)
    raised = atomics.store("flag", 1) if may_store else atomics.fetch("add", "flag", 1) + ";"
    loop = spin(draft, comparison(atomics.load("flag"), ">=", target))
    return Signal(atomics.word, lines(atomics.fence, raised), lines(loop, atomics.fence))


def volatile_flag(draft: Draft) -> Signal:
    draft.note("volatile flag")
    loop = spin(draft, comparison("*flag", "!=", 0))
    return Signal("volatile int", "__threadfence();\n*flag = 1;", lines(loop, "__threadfence();"))


def notified_count(draft: Draft, posts: int) -> Signal:
    draft.note("wait()")
    atomics = choose_standard(draft)
    post = lines(
        atomics.fetch("add", "flag", 1) + ";", atomics.call("flag", "notify_all", "") + ";"
    )
    if posts == 1:
        return Signal(atomics.word, post, atomics.call("flag", "wait", "acquire", 0) + ";")
    head = f"for (int now; (now = {atomics.load('flag')}) < {posts};)"
    return Signal(
        atomics.word, post, block(head, atomics.call("flag", "wait", "relaxed", "now") + ";")
    )


def latch(draft: Draft, posts: int) -> Signal:
    draft.note("latch")
    draft.define("using Latch = cuda::latch<cuda::thread_scope_device>;")
    return Signal("Latch", "flag->count_down();", "flag->wait();", f"new (flag) Latch({posts});")


def choose_signal(draft: Draft, posts: int, flags: int) -> Signal:
    """Makes `flags` an array of signals that each need `posts` posts. The result is packaged."""
    kind = draft.weighted({"polled": 5, "volatile": 2 * (posts == 1), "wait": 2, "latch": 2})
    if kind == "polled":
        signal = polled_count(draft, str(posts), may_store=posts == 1)
    elif kind == "volatile":
        signal = volatile_flag(draft)
    else:
        signal = notified_count(draft, posts) if kind == "wait" else latch(draft, posts)
    draft.zeroed("flags", signal.type, flags)
    if signal.start:
        draft.before.append(
            f"for (auto* flag = flags; flag < flags + {flags}; ++flag) {signal.start}"
        )
    parameters = {"flag": f"{signal.type}*"}
    post, wait = package(
        draft, Routine(POSTING, parameters, signal.post), Routine(WAITING, parameters, signal.wait)
    )
    return Signal(signal.type, post(), wait())
