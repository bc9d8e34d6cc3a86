"""Lock algorithms, and ways to put statements under a lock."""

from collections.abc import Callable
from dataclasses import dataclass

from tests.hazards.parts.atomics import (
    Atomics,
    Attempt,
    choose_atomics,
    choose_standard,
    comparison,
    truth,
)
from tests.hazards.parts.draft import Draft
from tests.hazards.parts.loops import spin
from tests.hazards.parts.routines import Call, Routine, package
from tests.hazards.parts.text import block, lines

# Some say the opposite of what the routine does.
TAKING = ("acquire", "lock_it", "enter", "claim", "try_update", "await_release")
GIVING = ("release", "unlock_it", "leave", "publish", "end_wait")


@dataclass(frozen=True)
class SingleTry:
    """A lock that one attempt can take. The statements act on the pointer `lock`."""

    type: str
    attempt: Attempt
    fence: str
    release: str


@dataclass(frozen=True)
class Protocol:
    """The statements act on the pointer `lock`, and include their fences."""

    type: str
    acquire: str
    release: str


def word_lock(draft: Draft, atomics: Atomics) -> SingleTry:
    load, free = atomics.load("lock"), atomics.store("lock", 0)
    taken = atomics.swap("lock", 0, 1)
    exchanged = comparison(atomics.exchange("lock", 1), "==", 0)
    even = comparison("version % 2", "==", 0).after(f"int version = {load};")
    kinds = {
        "exchange lock": (exchanged, free),
        "CAS lock": (taken, free),
        "test-and-test-and-set": (exchanged.only_if(comparison(load, "==", 0)), free),
        "lock bit": (
            comparison(f"({atomics.fetch('or', 'lock', 4)} & 4)", "==", 0),
            atomics.fetch("and", "lock", "~4") + ";",
        ),
        "version lock": (
            atomics.swap("lock", "version", "version + 1").only_if(even),
            atomics.fetch("add", "lock", 1) + ";",
        ),
        "CAS from the value read": (
            atomics.swap("lock", "idle", "idle | 1").after(f"int idle = {load} & ~1;"),
            atomics.fetch("add", "lock", 1) + ";",
        ),
    }
    attempt, release = kinds[draft.trait(*kinds, "CAS lock", "CAS lock", "exchange lock")]
    return SingleTry(atomics.word, attempt, atomics.fence, lines(atomics.fence, release))


def semaphore_type(draft: Draft) -> str:
    draft.note("semaphore")
    draft.define("using Semaphore = cuda::binary_semaphore<cuda::thread_scope_device>;")
    return "Semaphore"


def choose_single_try(draft: Draft) -> SingleTry:
    if draft.chance(0.12):
        return SingleTry(
            semaphore_type(draft), truth("lock->try_acquire()"), "", "lock->release();"
        )
    return word_lock(draft, choose_atomics(draft))


def spinning(draft: Draft) -> Protocol:
    lock = word_lock(draft, choose_atomics(draft))
    return Protocol(lock.type, lines(spin(draft, lock.attempt), lock.fence), lock.release)


def spinning_on_reads(draft: Draft) -> Protocol:
    draft.note("inner loop of reads")
    atomics = choose_atomics(draft)
    reads = spin(draft, comparison(atomics.load("lock"), "==", 0))
    acquire = lines(block(f"while ({atomics.exchange('lock', 1)})", reads), atomics.fence)
    return Protocol(atomics.word, acquire, lines(atomics.fence, atomics.store("lock", 0)))


def sleeping(draft: Draft) -> Protocol:
    draft.note("wait() lock")
    atomics = choose_standard(draft)
    wait, notify = (
        atomics.call("lock", "wait", "relaxed", 1),
        atomics.call("lock", "notify_one", ""),
    )
    acquire = f"while ({atomics.exchange('lock', 1)}) {wait};"
    return Protocol(atomics.word, acquire, lines(atomics.store("lock", 0), f"{notify};"))


def ticket(draft: Draft) -> Protocol:
    draft.note("ticket lock")
    atomics = choose_atomics(draft)
    draft.define(f"struct Tickets {{ {atomics.word} next, serving; }};")
    acquire = lines(
        f"const int ticket = {atomics.fetch('add', '&lock->next', 1)};",
        spin(draft, comparison(atomics.load("&lock->serving"), "==", "ticket")),
        atomics.fence,
    )
    release = lines(atomics.fence, atomics.fetch("add", "&lock->serving", 1) + ";")
    return Protocol("Tickets", acquire, release)


def semaphore(draft: Draft) -> Protocol:
    return Protocol(semaphore_type(draft), "lock->acquire();", "lock->release();")


def choose_protocol(draft: Draft) -> Protocol:
    weights = {spinning: 9, spinning_on_reads: 1, sleeping: 1, ticket: 2, semaphore: 2}
    return draft.weighted(weights)(draft)


def allocate_locks(draft: Draft, element: str, count: int) -> None:
    """Makes `locks` an array of free locks."""
    if element == "int" and draft.chance(0.3):
        draft.note("__device__ locks")
        draft.define(f"__device__ int locks[{count}];")
        return
    draft.zeroed("locks", element, count)
    if element == "Semaphore":
        draft.before.append(f"for (int i = 0; i < {count}; ++i) new (&locks[i]) Semaphore(1);")


@dataclass(frozen=True)
class Mutex:
    """Each call takes the name of a pointer to the lock."""

    type: str
    acquire: Call
    release: Call
    # The kernel's lambdas are out of a class's reach.
    suits_a_guard: bool = True

    def holding(self, draft: Draft, pointer: str, body: Callable[[str], str]) -> str:
        """`body` is given what it must run before it jumps out."""
        if not self.suits_a_guard or draft.chance(0.75):
            return lines(self.acquire(pointer), body(self.release(pointer)), self.release(pointer))
        draft.note("guard object")
        guard = self.define_guard(draft)
        return block("", f"{guard} {pointer}_held({pointer});", body(""))

    def define_guard(self, draft: Draft) -> str:
        name = draft.fresh("Scoped")
        members = lines(
            f"{self.type}* held;",
            block(
                f"__device__ explicit {name}({self.type}* wanted) : held(wanted)",
                self.acquire("held"),
            ),
            block(f"__device__ ~{name}()", self.release("held")),
        )
        draft.define(block(f"struct {name}", members, tail=";"), draft.chance(0.4))
        return name


def choose_mutex(draft: Draft) -> Mutex:
    protocol = choose_protocol(draft)
    if protocol.type != "Semaphore" and draft.chance(0.2):
        draft.note("mutex class")
        own = f"{protocol.type}* lock = &state;"
        members = lines(
            f"{protocol.type} state;",
            block("__device__ void lock()", own, protocol.acquire),
            block("__device__ void unlock()", own, protocol.release),
        )
        draft.define(block("struct Mutex", members, tail=";"), draft.chance(0.5))
        return Mutex("Mutex", "{}->lock();".format, "{}->unlock();".format)
    parameters = {"lock": f"{protocol.type}*"}
    taking = Routine(TAKING, parameters, protocol.acquire)
    acquire, release = package(draft, taking, Routine(GIVING, parameters, protocol.release))
    return Mutex(protocol.type, acquire, release, "lambda" not in draft.traits)
