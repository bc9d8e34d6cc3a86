"""Work in which a thread repeats a step only because another has advanced, or a bounded number
of times. Each piece has buffers of its own, so that it can also open another scenario's kernel.
"""

import struct
from collections.abc import Callable, Sequence

from tests.hazards.kernel import Risk
from tests.hazards.parts.atomics import Atomics, choose_atomics
from tests.hazards.parts.draft import Draft
from tests.hazards.parts.guards import choose_guard
from tests.hazards.parts.launches import Thread
from tests.hazards.parts.loops import LABEL, retry
from tests.hazards.parts.routines import Routine, called
from tests.hazards.parts.text import block, branch, lines

Piece = Callable[[Draft, Atomics, Sequence[Thread]], str]

MISLEADING = ("spin_until_set", "lock_and_update", "wait_for_slot", "release_lock", "acquire_slot")


def routine_of(
    draft: Draft, name: str, parameters: dict[str, str], body: str, result: str = ""
) -> str:
    if draft.chance(0.4):
        draft.note("misleading name")
        name = draft.pick(*MISLEADING)
    return called(draft, Routine([name], parameters, body, result))


def endless(draft: Draft, step: str) -> str:
    """A loop that `step` leaves by `break`."""
    forms = {
        "while": block("while (true)", step),
        "for": block("for (;;)", step),
        "do": block("do", step, tail=" while (1);"),
    }
    return forms[draft.trait(*forms)]


def cas_update(draft: Draft, atomics: Atomics, threads: Sequence[Thread]) -> str:
    values = [thread.id * 37 % 101 + 1 for thread in threads]
    (float_sum,) = struct.unpack("i", struct.pack("f", sum(values)))
    kinds = {
        "maximum": ("value", "old >= value", max(values)),
        "maximum by max()": ("max(old, value)", "", max(values)),
        "float add": ("__float_as_int(__int_as_float(old) + value)", "", float_sum),
        "modular add": ("(old + value) % 1009", "", sum(values) % 1009),
        "saturating count": ("old + 1", "old == 20", min(len(values), 20)),
        "set a bit": ("old | 1 << value % 8", "", sum({1 << value % 8 for value in values})),
    }
    new, enough, expected = kinds[draft.trait(*kinds)]
    cell = draft.pick("cell", "cell", "lock_word", "ready_flag")
    draft.result(cell, [expected], atomics.word)
    loop = retry(draft, atomics, cell, new, enough=enough)
    call = routine_of(draft, "update", {cell: f"{atomics.word}*", "value": "int"}, loop)
    return lines("const int value = id * 37 % 101 + 1;", call)


def stack_push(draft: Draft, atomics: Atomics, threads: Sequence[Thread]) -> str:
    draft.zeroed("top", atomics.word)
    draft.zeroed("below", "int", draft.launch.size + 1)
    draft.result("stacked", [sum(thread.id + 1 for thread in threads)])
    draft.after.append(f"for (int n = {atomics.load('top')}; n; n = below[n]) *stacked += n;")
    loop = retry(draft, atomics, "top", "node", prepare=lines("below[node] = old;", atomics.fence))
    parameters = {"top": f"{atomics.word}*", "below": "int*", "node": "int"}
    return lines("const int node = id + 1;", routine_of(draft, "push", parameters, loop))


def hash_insert(draft: Draft, atomics: Atomics, threads: Sequence[Thread]) -> str:
    draft.zeroed("table", atomics.word, 32)
    draft.result("inserted", [sum({thread.id % 23 + 1 for thread in threads})])
    slot, load = "&table[at]", atomics.load("&table[at]")
    draft.after.append(f"for (int at = 0; at < 32; ++at) *inserted += {load};")
    won = atomics.swap(slot, 0, "key")
    onwards = draft.pick(
        "at = (at + 1) % 32;", "at = (at + (key | 1)) & 31;", "if (++at == 32) at = 0;"
    )
    claim = lines(won.setup, f"if ({won.succeeds}) break;")
    form = draft.trait("CAS first", "read first", "a lost slot is read again", "goto")
    if form == "goto":
        moving = block(f"if ({won.fails} && {load} != key)", onwards, f"goto {LABEL};")
        loop = block(f"{LABEL}:", won.setup, moving)
    elif form == "CAS first":
        loop = endless(draft, lines(claim, f"if ({load} == key) break;", onwards))
    else:
        look = lines(f"const int there = {load};", "if (there == key) break;")
        if form == "read first":
            empty = block("if (there == 0)", claim, f"if ({load} == key) break;")
            loop = endless(draft, lines(look, empty, onwards))
        else:
            loop = endless(draft, lines(look, branch("there == 0", claim, onwards)))
    parameters = {"table": f"{atomics.word}*", "key": "int"}
    call = routine_of(draft, "insert", parameters, lines("int at = key * 12 % 32;", loop))
    return lines("const int key = id % 23 + 1;", call)


def bounded_tries(draft: Draft, atomics: Atomics, threads: Sequence[Thread]) -> str:
    """A thread that cannot get the lock adds to a spare word instead."""
    draft.zeroed("try_lock", atomics.word)
    draft.zeroed("parts", "int", 2)
    draft.result("whole", [len(threads)])
    draft.after.append("*whole = parts[0] + parts[1];")
    won, fence = atomics.swap("try_lock", 0, 1), atomics.fence
    held = lines(fence, "++parts[0];", fence, atomics.store("try_lock", 0), "added = 1;")
    turn = lines(won.setup, block(f"if ({won.succeeds})", held, "break;"))
    forms = {
        "counting up": block("for (int tries = 0; tries < 4; ++tries)", turn),
        "counting down": lines("int budget = 5;", block("while (budget--)", turn)),
        "break at a limit": lines(
            "int tries = 0;", block("for (;;)", turn, "if (++tries == 3) break;")
        ),
    }
    parameters = {"try_lock": f"{atomics.word}*", "parts": "int*"}
    loop = lines("added = 0;", forms[draft.trait(*forms)])
    call = routine_of(draft, "try_add", parameters, loop, "added")
    return lines(call, "if (!added) atomicAdd(&parts[1], 1);")


def work_queue(draft: Draft, atomics: Atomics, _threads: Sequence[Thread]) -> str:
    items, take = 90, atomics.fetch("add", "cursor", 1)
    draft.zeroed("cursor", atomics.word)
    draft.result("squares", [item * item + 1 for item in range(items)])
    work = "squares[job] += job * job + 1;"
    forms = {
        "test in the middle": block(
            "while (true)", f"const int job = {take};", f"if (job >= {items}) break;", work
        ),
        "for": block(f"for (int job = {take}; job < {items}; job = {take})", work),
        "test of an assignment": lines(
            "int job;", block(f"while ((job = {take}) < {items})", work)
        ),
    }
    parameters = {"cursor": f"{atomics.word}*", "squares": "int*"}
    return routine_of(draft, "drain", parameters, forms[draft.trait(*forms)])


def pointer_chase(draft: Draft, atomics: Atomics, threads: Sequence[Thread]) -> str:
    nodes = 16
    parents = [0, *(draft.random.randrange(node) for node in range(1, nodes))]
    depths = [0] * nodes
    for node in range(1, nodes):
        depths[node] = depths[parents[node]] + 1
    draft.given("up", parents, atomics.word)
    draft.result("walked", [sum(depths[thread.id % nodes] for thread in threads)])
    load = atomics.load("&up[at]")
    forms = {
        "while": block(f"while ({load} != at)", f"at = {load};", "++depth;"),
        "for": block(f"for (; at != 0; at = {load})", "++depth;"),
        "test in the middle": block(
            "for (;;)",
            f"const int next = {load};",
            "if (next == at) break;",
            "at = next;",
            "++depth;",
        ),
    }
    walk = lines("int at = start;", "depth = 0;", forms[draft.trait(*forms)])
    call = routine_of(draft, "depth_of", {"up": f"{atomics.word}*", "start": "int"}, walk, "depth")
    return lines(f"const int start = id % {nodes};", call, "atomicAdd(walked, depth);")


def union_find(draft: Draft, atomics: Atomics, threads: Sequence[Thread]) -> str:
    """A node's word is 0 for a root, or else its parent plus one. The lower root wins."""
    nodes = 24
    roots = list(range(nodes))
    for thread in threads:
        low, high = sorted((roots[thread.id % nodes], roots[(thread.id * 5 + 3) % nodes]))
        roots = [low if root == high else root for root in roots]
    draft.zeroed("forest", atomics.word, nodes)
    draft.result("roots", roots)

    def climb(node: str) -> str:
        return f"while (int above = {atomics.load(f'&forest[{node}]')}) {node} = above - 1;"

    draft.after.append(
        block(f"for (int n = 0; n < {nodes}; ++n)", "int a = n;", climb("a"), "roots[n] = a;")
    )
    hooked = atomics.swap("&forest[max(a, b)]", 0, "min(a, b) + 1")
    step = lines(
        climb("a"), climb("b"), "if (a == b) break;", hooked.setup, f"if ({hooked.succeeds}) break;"
    )
    parameters = {"forest": f"{atomics.word}*", "left": "int", "right": "int"}
    call = routine_of(
        draft, "unite", parameters, lines("int a = left, b = right;", endless(draft, step))
    )
    return lines(f"const int left = id % {nodes}, right = (id * 5 + 3) % {nodes};", call)


def bitmap_allocation(draft: Draft, atomics: Atomics, threads: Sequence[Thread]) -> str:
    """Nothing is freed, and a thread that finds no free bit gives up."""
    granted = min(len(threads), 24)
    draft.zeroed("bitmap", atomics.word)
    draft.result("owners", [int(bit < granted) for bit in range(24)])
    step = lines(
        f"bit = __ffs(~{atomics.load('bitmap')} & 0xffffff) - 1;",
        "if (bit < 0) break;",
        f"if (!({atomics.fetch('or', 'bitmap', '1 << bit')} >> bit & 1)) break;",
    )
    call = routine_of(
        draft, "allocate", {"bitmap": f"{atomics.word}*"}, endless(draft, step), "bit"
    )
    return lines(call, "if (bit >= 0) ++owners[bit];")


PIECES: Sequence[Piece] = (
    cas_update,
    stack_push,
    hash_insert,
    bounded_tries,
    work_queue,
    pointer_chase,
    union_find,
    bitmap_allocation,
)


def alone(piece: Piece) -> Callable[[Draft], tuple[str, Risk]]:
    def scenario(draft: Draft) -> tuple[str, Risk]:
        draft.choose_launch()
        guard = choose_guard(draft)
        return guard.around(
            draft, piece(draft, choose_atomics(draft), guard.threads)
        ), Risk.LOCK_FREE

    scenario.__name__ = piece.__name__
    return scenario


def prelude(draft: Draft) -> str:
    """A piece that every thread runs, and that changes no scenario's risk."""
    piece = draft.pick(*PIECES)
    draft.note(f"after {piece.__name__}")
    return block("", piece(draft, choose_atomics(draft), draft.launch.threads))
