"""Kernels whose threads all meet, at a library's barrier or at one of their own."""

from tests.hazards.kernel import Risk, safe_if
from tests.hazards.parts.atomics import choose_atomics, comparison
from tests.hazards.parts.draft import Draft
from tests.hazards.parts.guards import block_leader
from tests.hazards.parts.launches import one_to_a_wave
from tests.hazards.parts.loops import spin
from tests.hazards.parts.routines import Routine, called
from tests.hazards.parts.signals import latch
from tests.hazards.parts.text import block, branch, lines


def shared_barrier(draft: Draft) -> str:
    draft.define("using Barrier = cuda::barrier<cuda::thread_scope_block>;")
    return lines(
        "__shared__ Barrier gate;",
        f"if ({block_leader(draft).text}) init(&gate, {draft.launch.block_size});",
        "__syncthreads();",
    )


def mirrored(draft: Draft, team_size: int, meeting: str) -> str:
    """Each thread reads what the one at the other end of its team wrote before the meeting."""
    size = draft.launch.size
    draft.zeroed("mail", "int", size)
    draft.result("out", [i + team_size - 2 * (i % team_size) for i in range(size)])
    read = f"out[id] = mail[id + {team_size - 1} - 2 * (id % {team_size})];"
    return lines("mail[id] = id + 1;", meeting, read)


def library_barrier(draft: Draft) -> tuple[str, Risk]:
    """A wave's lanes all arrive before any of them polls."""
    launch = draft.choose_launch(lambda launch: launch.block_size > 1)
    if draft.chance(0.3):
        signal = latch(draft, launch.size)
        draft.zeroed("flag", signal.type)
        draft.before.append(signal.start)
        meeting = draft.pick("flag->arrive_and_wait();", lines(signal.post, signal.wait))
        return mirrored(draft, launch.size, meeting), Risk.SAFE
    forms = {
        "arrive_and_wait": "meeting->arrive_and_wait();",
        "arrive, then wait": lines(
            "auto token = meeting->arrive();", "meeting->wait(cuda::std::move(token));"
        ),
    }
    opening = lines(shared_barrier(draft), "Barrier* meeting = &gate;")
    routine = Routine(("meet", "end_phase"), {"meeting": "Barrier*"}, forms[draft.trait(*forms)])
    return lines(opening, mirrored(draft, launch.block_size, called(draft, routine))), Risk.SAFE


def leaving_a_barrier(draft: Draft) -> tuple[str, Risk]:
    launch = draft.choose_launch(lambda launch: launch.block_size > 1)
    opening, drop = shared_barrier(draft), "gate.arrive_and_drop();\nreturn;"
    if draft.trait("some leave at once", "they leave in turns") == "some leave at once":
        staying = launch.block_size * 5 // 8
        draft.result("out", [int(thread.tid < staying) for thread in launch.threads])
        work = lines(block(f"if (tid >= {staying})", drop), "gate.arrive_and_wait();", "++out[id];")
    else:
        draft.result("out", [thread.tid % 4 for thread in launch.threads])
        turn = lines(block("if (turn == tid % 4)", drop), "++out[id];", "gate.arrive_and_wait();")
        work = block("for (int turn = 0;; ++turn)", turn)
    return lines(opening, work), Risk.MAY_HANG


def own_barrier(draft: Draft) -> tuple[str, Risk]:
    """Across the grid. Each block's first thread arrives, or each warp's, or every thread."""
    launch, atomics = draft.choose_launch(lambda launch: launch.size > 1), choose_atomics(draft)
    draft.zeroed("counts", atomics.word, 2)
    kinds = {
        "blocks arrive": (launch.block_size, block_leader(draft).text, "__syncthreads();"),
        "threads arrive": (1, "", ""),
        **({"warps arrive": (32, "lane == 0", "__syncwarp();")} if launch.has_whole_warps else {}),
    }
    size, leader, sync = kinds[draft.trait(*kinds, "blocks arrive")]
    arrivals, arrive = launch.size // size, atomics.fetch("add", "&counts[0]", 1)
    last_opens = draft.trait("the last one opens", "all poll the count") == "the last one opens"
    if last_opens:
        opening = lines(atomics.fence, atomics.store("&counts[1]", 1))
        wait = spin(draft, comparison(atomics.load("&counts[1]"), "!=", 0))
        meeting = branch(f"{arrive} == {arrivals - 1}", opening, wait)
    else:
        meeting = lines(
            f"{arrive};", spin(draft, comparison(atomics.load("&counts[0]"), ">=", arrivals))
        )
    fenced = lines(atomics.fence, meeting, atomics.fence)
    call = called(
        draft, Routine(("grid_sync", "rendezvous"), {"counts": f"{atomics.word}*"}, fenced)
    )
    body = mirrored(
        draft, launch.size, lines(sync, block(f"if ({leader})", call) if leader else call, sync)
    )
    alone = one_to_a_wave(thread for thread in launch.threads if thread.tid % size == 0)
    return body, safe_if(alone or not last_opens)
