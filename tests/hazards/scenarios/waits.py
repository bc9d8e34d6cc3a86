"""Kernels in which some threads wait for what others produce."""

from collections.abc import Callable
from dataclasses import dataclass

from tests.hazards.kernel import Risk, safe_if
from tests.hazards.parts.atomics import choose_atomics, comparison
from tests.hazards.parts.draft import Draft
from tests.hazards.parts.guards import block_leader, choose_guard, negated
from tests.hazards.parts.launches import WARP, Thread, one_to_a_wave
from tests.hazards.parts.loops import spin
from tests.hazards.parts.routines import Routine, called, package
from tests.hazards.parts.signals import POSTING, WAITING, choose_signal, polled_count
from tests.hazards.parts.text import block, branch, lines


@dataclass(frozen=True)
class Roles:
    """The first `producers` threads of each team produce. A team is a block, or the grid."""

    test: str
    producers: int
    team_size: int
    team: str
    rank: str

    def produces(self, thread: Thread) -> bool:
        return thread.id % self.team_size < self.producers

    def share_a_wave(self, draft: Draft) -> bool:
        waves = {(thread.wave, self.produces(thread)) for thread in draft.launch.threads}
        return any((wave, not role) in waves for wave, role in waves)

    def split(self, draft: Draft, producing: str, consuming: str) -> str:
        forms = {
            "producer first": branch(self.test, producing, consuming),
            "consumer first": branch(negated(self.test), consuming, producing),
            "producer returns": lines(block(f"if ({self.test})", producing, "return;"), consuming),
        }
        return forms[draft.trait(*forms)]


def choose_roles(draft: Draft, within_a_block: bool = False) -> Roles:
    launch = draft.choose_launch(lambda s: (s.block_size if within_a_block else s.size) > 1)
    size = launch.block_size
    first_warp = draft.pick("tid < 32", "tid / 32 == 0")
    kinds = {
        "one thread produces": (Roles(block_leader(draft).text, 1, size, "blockIdx.x", "tid"), 2),
        "half a warp produces": (Roles("tid < 16", 16, size, "blockIdx.x", "tid"), 1),
        "a warp produces": (Roles(first_warp, WARP, size, "blockIdx.x", "tid"), 6),
        "two warps produce": (Roles("tid < 64", 2 * WARP, size, "blockIdx.x", "tid"), 2),
        "a block produces": (Roles("blockIdx.x == 0", size, launch.size, "0", "id"), 3),
    }
    weights = {
        name: weight
        for name, (roles, weight) in kinds.items()
        if roles.producers < roles.team_size and (roles.rank == "tid" or not within_a_block)
    }
    return kinds[draft.note(draft.weighted(weights))][0]


def expect_consumed(draft: Draft, roles: Roles, value: Callable[[int], int]) -> str:
    """Consumers end with `value` of a producer's id in `out`. Returns the text of that id."""
    launch = draft.launch

    def source(thread: Thread) -> int:
        rank = thread.id % roles.team_size
        return thread.id - rank + rank % roles.producers

    draft.zeroed("mail", "int", launch.size)
    draft.result("out", [0 if roles.produces(t) else value(source(t)) for t in launch.threads])
    return f"id - {roles.rank} + {roles.rank} % {roles.producers}"


def handoff(draft: Draft) -> tuple[str, Risk]:
    roles = choose_roles(draft)
    signal = choose_signal(draft, roles.producers, draft.launch.blocks)
    source = expect_consumed(draft, roles, lambda producer: producer + 5)
    producing = lines("mail[id] = id + 5;", signal.post)
    reading = f"out[id] = mail[{source}];"
    if roles.share_a_wave(draft) and draft.chance(0.25):
        draft.note("all wait after the signal")
        consumed = f"if ({negated(roles.test)}) {reading}"
        work = lines(block(f"if ({roles.test})", producing), signal.wait, consumed)
    else:
        work = roles.split(draft, producing, lines(signal.wait, reading))
    body = lines(f"{signal.type}* flag = &flags[{roles.team}];", work)
    return body, safe_if(not roles.share_a_wave(draft))


def counted_pipeline(draft: Draft) -> tuple[str, Risk]:
    roles, signal = choose_roles(draft), polled_count(draft, "target")
    source = expect_consumed(draft, roles, lambda producer: 3 * producer + 3)
    draft.zeroed("counts", signal.type, 2 * draft.launch.blocks)
    pointer = {"flag": f"{signal.type}*"}
    post, wait = package(
        draft,
        Routine(POSTING, pointer, signal.post),
        Routine(WAITING, {**pointer, "target": "int"}, signal.wait),
    )
    rounds = "for (int turn = 0; turn < 3; ++turn)"
    producing = block(
        rounds,
        f"const int freed = turn * {roles.team_size - roles.producers};",
        wait("taken", "freed"),
        "mail[id] = id + turn;",
        post("filled"),
    )
    consuming = block(
        rounds,
        f"const int due = (turn + 1) * {roles.producers};",
        wait("filled", "due"),
        f"out[id] += mail[{source}];",
        post("taken"),
    )
    body = lines(
        f"{signal.type} *filled = &counts[2 * {roles.team}], *taken = filled + 1;",
        roles.split(draft, producing, consuming),
    )
    return body, safe_if(not roles.share_a_wave(draft))


def barrier_pipeline(draft: Draft) -> tuple[str, Risk]:
    roles = choose_roles(draft, within_a_block=True)
    source = expect_consumed(draft, roles, lambda producer: 3 * producer + 3)
    draft.define("using Barrier = cuda::barrier<cuda::thread_scope_block>;")
    size, rounds = draft.launch.block_size, "for (int turn = 0; turn < 3; ++turn)"
    write, read = "mail[id] = id + turn;", f"out[id] += mail[{source}];"
    filled, taken = "filled.arrive_and_wait();", "taken.arrive_and_wait();"
    if draft.trait("both sides wait", "one side only arrives") == "both sides wait":
        producing, consuming = (
            block(rounds, write, filled, taken),
            block(rounds, filled, read, taken),
        )
    else:
        producing = block(rounds, taken, write, "(void)filled.arrive();")
        consuming = block(rounds, "(void)taken.arrive();", filled, read)
    body = lines(
        "__shared__ Barrier filled, taken;",
        block(
            f"if ({block_leader(draft).text})", f"init(&filled, {size});", f"init(&taken, {size});"
        ),
        "__syncthreads();",
        roles.split(draft, producing, consuming),
    )
    return body, safe_if(not roles.share_a_wave(draft))


def loser_waits(draft: Draft) -> tuple[str, Risk]:
    draft.choose_launch()
    guard, atomics = choose_guard(draft), choose_atomics(draft)
    draft.define(f"struct Entry {{ {atomics.word} state, value; }};")
    draft.zeroed("entries", "Entry", 3)
    ids = {thread.id for thread in guard.threads}
    draft.result("out", [(i % 3 + 1) * 5 * (i in ids) for i in range(draft.launch.size)])
    won, value = atomics.swap("&entry->state", 0, 1), atomics.load("&entry->value")
    publish = lines("found = key * 5;", atomics.store("&entry->value", "found"))
    if draft.trait("inner wait", "inner wait", "the whole insert is retried") == "inner wait":
        wait = spin(draft, comparison(f"(found = {value})", "!=", 0))
        won_first = branch(won.succeeds, publish, wait)
        insert = lines(won.setup, draft.pick(won_first, branch(won.fails, wait, publish)))
    else:
        winning = block(f"if ({won.succeeds})", publish, "break;")
        insert = block("for (;;)", won.setup, winning, f"found = {value};", "if (found) break;")
    names = ("insert_and_find", "get_or_create", "lookup")
    routine = Routine(names, {"entry": "Entry*", "key": "int"}, insert, "found")
    body = lines(
        "const int key = id % 3 + 1;",
        "Entry* entry = &entries[key - 1];",
        called(draft, routine),
        "out[id] = found;",
    )
    return guard.around(draft, body), safe_if(guard.one_lane_a_wave)


def choose_links(draft: Draft) -> tuple[int, str, str]:
    """A chain's links: how many threads make one, its number, and the test for its leader."""
    launch = draft.choose_launch(lambda launch: launch.size > 1)
    kinds = {
        "a chain of threads": (1, "id", "true"),
        "a chain of warps": (WARP, "id / 32", "lane == 0"),
        "a chain of blocks": (launch.block_size, "blockIdx.x", block_leader(draft).text),
    }
    fitting = (
        launch.size <= 64,
        3 * (launch.has_whole_warps and launch.size > WARP),
        2 * (launch.blocks > 1),
    )
    return kinds[draft.note(draft.weighted(dict(zip(kinds, fitting, strict=True))))]


def led_by(leader: str, body: str) -> str:
    return body if leader == "true" else block(f"if ({leader})", body)


def chain(draft: Draft) -> tuple[str, Risk]:
    size, number, leader = choose_links(draft)
    links = draft.launch.size // size
    signal = choose_signal(draft, 1, links)
    draft.result("out", [(link + 1) * (link + 2) // 2 for link in range(links)])
    waiting = block("if (link > 0)", f"{signal.type}* flag = &flags[link - 1];", signal.wait)
    passing = lines(
        "out[link] = (link > 0 ? out[link - 1] : 0) + link + 1;",
        f"{signal.type}* flag = &flags[link];",
        signal.post,
    )
    if number == "blockIdx.x" and draft.chance(0.3):
        draft.note("the whole block waits")
        work = lines(waiting, "__syncthreads();", led_by(leader, passing))
    else:
        work = led_by(leader, lines(waiting, passing))
    leaders = (thread for thread in draft.launch.threads if thread.id % size == 0)
    return lines(f"const int link = {number};", work), safe_if(one_to_a_wave(leaders))


def look_back(draft: Draft) -> tuple[str, Risk]:
    """A link's status is twice its own sum, and later twice its prefix plus one."""
    size, number, leader = choose_links(draft)
    links, atomics = draft.launch.size // size, choose_atomics(draft)
    draft.zeroed("status", atomics.word, links)
    draft.result("out", [link * (link + 1) // 2 for link in range(links)])
    load = atomics.load("&status[back]")
    take = lines("prefix += word / 2;", "if (word % 2) break;")
    if draft.trait("inner wait", "one loop that stays or moves") == "inner wait":
        wait = spin(draft, comparison(f"(word = {load})", "!=", 0))
        loop = block("for (int back = link - 1; back >= 0; --back)", "int word;", wait, take)
    else:
        step = lines(f"const int word = {load};", "if (word == 0) continue;", take, "--back;")
        loop = block("for (int back = link - 1; back >= 0;)", step)
    parameters = {"status": f"{atomics.word}*", "link": "int"}
    routine = Routine(
        ("look_back", "exclusive_prefix"), parameters, lines("prefix = 0;", loop), "prefix"
    )
    work = lines(
        atomics.store("&status[link]", "2 * (link + 1)") if draft.chance(0.6) else "",
        called(draft, routine),
        atomics.store("&status[link]", "2 * (prefix + link + 1) + 1"),
        "out[link] = prefix;",
    )
    leaders = (thread for thread in draft.launch.threads if thread.id % size == 0)
    return lines(f"const int link = {number};", led_by(leader, work)), safe_if(
        one_to_a_wave(leaders)
    )
