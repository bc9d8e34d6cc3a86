"""Ways to package statements: in place, or as a macro, function, method, template or lambda."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from tests.hazards.parts.draft import Draft
from tests.hazards.parts.loops import LABEL
from tests.hazards.parts.text import block, lines, mentions, renamed

# Takes the names of variables, one for each parameter or none for the parameters' own names.
Call = Callable[..., str]

PACKAGINGS = {
    "inline": 6,
    "macro": 2,
    "function": 3,
    "noinline function": 1,
    "function of a function": 1,
    "function in a header": 2,
    "method": 2,
    "template": 2,
    "lambda": 2,
}


@dataclass(frozen=True)
class Routine:
    """`parameters` maps names to types, and the first is a pointer. The body has no `return`.

    It assigns the int `result`, if one is named, and a call declares that for its caller.
    """

    names: Sequence[str]
    parameters: Mapping[str, str]
    body: str
    result: str = ""

    @property
    def declaration(self) -> str:
        return f"int {self.result};" if self.result else ""

    def signature(self, skipped: int = 0) -> str:
        return ", ".join([f"{kind} {name}" for name, kind in self.parameters.items()][skipped:])

    def function(self, head: str, tail: str = "") -> str:
        leaving = f"return {self.result};" if self.result else ""
        return block(head, self.declaration, self.body, leaving, tail=tail)


def in_place(draft: Draft, routine: Routine) -> Call:
    def call(*arguments: str) -> str:
        names = dict(zip(routine.parameters, arguments, strict=False))
        body = renamed(routine.body, {**names, LABEL: draft.fresh(LABEL)})
        return lines(
            routine.declaration, block("", body) if "int " in body or "bool " in body else body
        )

    return call


def as_macro(draft: Draft, routine: Routine, name: str) -> Call:
    # Namespaces do not keep one kernel's macros from another's.
    name = f"{name.upper()}_{draft.seed}"
    results = [routine.result] if routine.result else []
    head = f"#define {name}({', '.join([*routine.parameters, *results])})"
    draft.define(" \\\n".join([head, *block("do", routine.body, tail=" while (0)").splitlines()]))
    return lambda *arguments: lines(
        routine.declaration, f"{name}({', '.join([*(arguments or routine.parameters), *results])});"
    )


def as_callable(draft: Draft, routine: Routine, name: str, packaging: str) -> Call:
    kind = "int" if routine.result else "void"
    first, pointer = next(iter(routine.parameters.items()))
    head = f"{kind} {name}({routine.signature()})"
    handle = f"{name.title().replace('_', '')}Handle"
    match packaging:
        case "lambda":
            draft.opening.append(routine.function(f"auto {name} = []({routine.signature()})", ";"))
        case "method":
            method = routine.function(f"__device__ {kind} {name}({routine.signature(1)}) const")
            draft.define(block(f"struct {handle}", f"{pointer} {first};", method, tail=";"))
        case "template":
            generic = head.replace(f"({pointer} ", "(T* ")
            draft.define(routine.function(f"template <class T>\n__device__ {generic}"))
        case "function of a function":
            draft.define(routine.function(f"__device__ {kind} {name}_impl({routine.signature()})"))
            inner = f"return {name}_impl({', '.join(routine.parameters)});"
            draft.define(block(f"__device__ __forceinline__ {head}", inner))
        case "noinline function":
            draft.define(routine.function(f"__device__ __noinline__ {head}"))
        case _:
            draft.define(routine.function(f"__device__ inline {head}"), "header" in packaging)

    def call(*arguments: str) -> str:
        target, passed = name, list(arguments or routine.parameters)
        if packaging == "method":
            target = f"{handle}{{{passed.pop(0)}}}.{name}"
        assignment = f"int {routine.result} = " if routine.result else ""
        return f"{assignment}{target}({', '.join(passed)});"

    return call


def package(draft: Draft, *routines: Routine) -> list[Call]:
    """Routines that belong together are packaged alike."""
    # A macro's label would be defined again by its second use.
    has_label = any(mentions(routine.body, LABEL) for routine in routines)
    weights = {way: n for way, n in PACKAGINGS.items() if way != "macro" or not has_label}
    packaging = draft.note(draft.weighted(weights))
    if packaging == "inline":
        return [in_place(draft, routine) for routine in routines]
    named = [(routine, draft.fresh(draft.pick(*routine.names))) for routine in routines]
    if packaging == "macro":
        return [as_macro(draft, routine, name) for routine, name in named]
    return [as_callable(draft, routine, name, packaging) for routine, name in named]


def called(draft: Draft, routine: Routine) -> str:
    """One use, by a caller whose variables have the parameters' names."""
    return package(draft, routine)[0]()
