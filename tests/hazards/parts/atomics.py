"""Three ways to spell atomic operations on an int. Each takes a pointer to the word."""

from dataclasses import dataclass

from tests.hazards.parts.draft import Draft
from tests.hazards.parts.text import lines

OPPOSITE = {"==": "!=", "!=": "==", "<": ">=", ">=": "<"}


@dataclass(frozen=True)
class Attempt:
    """One try at something: statements, and then either of two opposite tests."""

    succeeds: str
    fails: str
    setup: str = ""

    def after(self, setup: str) -> "Attempt":
        return Attempt(self.succeeds, self.fails, lines(setup, self.setup))

    def only_if(self, first: "Attempt") -> "Attempt":
        succeeds, fails = f"{first.succeeds} && {self.succeeds}", f"{first.fails} || {self.fails}"
        return Attempt(succeeds, fails, lines(first.setup, self.setup))


def comparison(value: str, operator: str, operand: object) -> Attempt:
    return Attempt(f"{value} {operator} {operand}", f"{value} {OPPOSITE[operator]} {operand}")


def truth(call: str) -> Attempt:
    return Attempt(call, f"!{call}")


def pointee(pointer: str) -> str:
    return pointer[1:] if pointer.startswith("&") else f"*{pointer}"


@dataclass(frozen=True)
class Legacy:
    """These are relaxed, so `fence` goes after taking and before giving."""

    reader: str
    word: str = "int"
    fence: str = "__threadfence();"

    def load(self, pointer: str) -> str:
        return self.reader.format(pointer)

    def store(self, pointer: str, value: object) -> str:
        return f"atomicExch({pointer}, {value});"

    def exchange(self, pointer: str, value: object) -> str:
        return f"atomicExch({pointer}, {value})"

    def fetch(self, operation: str, pointer: str, value: object) -> str:
        return f"atomic{operation.title()}({pointer}, {value})"

    def swap(self, pointer: str, old: object, new: object) -> Attempt:
        return comparison(f"atomicCAS({pointer}, {old}, {new})", "==", old)


@dataclass(frozen=True)
class Standard:
    """cuda::atomic, or with `view` a cuda::atomic_ref of that name on a plain int."""

    word: str
    view: str
    names_orders: bool
    fence: str = ""

    def call(self, pointer: str, method: str, order: str, *arguments: object) -> str:
        words = [*map(str, arguments)]
        words += [f"cuda::memory_order_{order}"] if order and self.names_orders else []
        if self.view:
            target = f"{self.view}{{{pointee(pointer)}}}."
        else:
            target = f"{pointer[1:]}." if pointer.startswith("&") else f"{pointer}->"
        return f"{target}{method}({', '.join(words)})"

    def load(self, pointer: str) -> str:
        return self.call(pointer, "load", "acquire")

    def store(self, pointer: str, value: object) -> str:
        return self.call(pointer, "store", "release", value) + ";"

    def exchange(self, pointer: str, value: object) -> str:
        return self.call(pointer, "exchange", "acquire", value)

    def fetch(self, operation: str, pointer: str, value: object) -> str:
        return self.call(pointer, f"fetch_{operation}", "acq_rel", value)

    def swap(self, pointer: str, old: object, new: object) -> Attempt:
        call = self.call(pointer, "compare_exchange_strong", "acq_rel", "expected", new)
        return truth(call).after(f"int expected = {old};")


Atomics = Legacy | Standard


def choose_standard(draft: Draft) -> Standard:
    if draft.trait("cuda::atomic", "atomic_ref") == "atomic_ref":
        draft.define("using Ref = cuda::atomic_ref<int, cuda::thread_scope_device>;")
        return Standard("int", "Ref", draft.chance(0.7))
    draft.define("using Word = cuda::atomic<int, cuda::thread_scope_device>;")
    return Standard("Word", "", draft.chance(0.7))


def choose_atomics(draft: Draft) -> Atomics:
    if draft.chance(0.5):
        return choose_standard(draft)
    if draft.trait("legacy", "legacy", "legacy with volatile reads") == "legacy":
        return Legacy(draft.pick("atomicAdd({}, 0)", "atomicOr({}, 0)", "atomicCAS({}, 0, 0)"))
    return Legacy("*(volatile int*){}")
