"""Writes a draft as CUDA files, and some kernels as the sources of one program."""

import textwrap
from collections.abc import Iterator, Sequence
from pathlib import Path

from tests.hazards.kernel import Kernel, name_of
from tests.hazards.parts.draft import Draft
from tests.hazards.parts.text import block, indented, lines, mentions

HARNESS = Path(__file__).with_name("harness.cuh")
MAIN = "main.cu"
INCLUDES = {
    "cg::": "#include <cooperative_groups.h>",
    "cuda::atomic": "#include <cuda/atomic>",
    "cuda::barrier": "#include <cuda/barrier>",
    "cuda::latch": "#include <cuda/latch>",
    "cuda::binary_semaphore": "#include <cuda/semaphore>",
    "cuda::std::move": "#include <cuda/std/utility>",
    "new (": "#include <new>",
}


def file_text(name: str, sections: Sequence[str], own_headers: Sequence[str]) -> str:
    code = "\n\n".join(sections)
    includes = [line for use, line in INCLUDES.items() if use in code]
    includes += [f'#include "{header}"' for header in own_headers]
    alias = ["namespace cg = cooperative_groups;"] if "cg::" in code else []
    parts = ["#pragma once", lines(*includes), f"namespace {name} {{", *alias, code]
    return indented("\n\n".join([*filter(None, parts), f"}}  // namespace {name}"]))


def with_indices(draft: Draft, body: str) -> str:
    for name, value in reversed(draft.launch.indices.items()):
        if mentions(body, name):
            body = lines(f"const int {name} = {value};", body)
    return body


def array(name: str, values: Sequence[int]) -> str:
    return block(
        f"static const int {name}[] =", *textwrap.wrap(str(list(values))[1:-1], 90), tail=";"
    )


def allocations(draft: Draft) -> Iterator[str]:
    for name, buffer in draft.buffers.items():
        element = buffer.type.removeprefix("const ").removeprefix("volatile ")
        if buffer.contents:
            yield array(f"{name}_at_first", buffer.contents)
            yield f"auto* {name} = uploaded<{element}>({name}_at_first);"
        else:
            yield f"auto* {name} = zeroed<{element}>({buffer.count});"


def checks(draft: Draft) -> Iterator[str]:
    yield "bool right = true;"
    for name, buffer in draft.buffers.items():
        if buffer.expected:
            yield array(f"{name}_at_last", buffer.expected)
            yield f'right &= holds("{name}", {name}, {name}_at_last);'
    yield "return right;"


def files_of(draft: Draft, body: str) -> dict[str, str]:
    name, launch = name_of(draft.seed), draft.launch
    stages = [
        ("prepare", "1, 1", lines(*draft.before)),
        (
            "kernel",
            f"{launch.blocks}, {launch.block_text}",
            with_indices(draft, lines(*draft.opening, body)),
        ),
        ("collect", "1, 1", lines(*draft.after)),
    ]
    kernels, launches = [], []
    for function, shape, code in (stage for stage in stages if stage[2]):
        used = {n: buffer for n, buffer in draft.buffers.items() if mentions(code, n)}
        parameters = ", ".join(f"{buffer.type}* {n}" for n, buffer in used.items())
        kernels.append(block(f"__global__ void {function}({parameters})", code))
        launches.append(f"{function}<<<{shape}>>>({', '.join(used)});")
    run = block("bool run()", *allocations(draft), *launches, *checks(draft))
    apart, own = draft.definitions[: draft.in_header], draft.definitions[draft.in_header :]
    files = {f"{name}_library.cuh": file_text(name, apart, [])} if apart else {}
    return {**files, f"{name}.cuh": file_text(name, [*own, *kernels, run], [HARNESS.name, *files])}


def write_program(kernels: Sequence[Kernel], folder: Path) -> None:
    """The program runs the one kernel that its argument names."""
    includes = (f'#include "{kernel.name}.cuh"' for kernel in kernels)
    entries = (f'{{"{kernel.name}", {kernel.name}::run}},' for kernel in kernels)
    main = block(
        "int main(int count, char** arguments)",
        block("static const NamedTest tests[] =", *entries, tail=";"),
        'return run_named(tests, count == 2 ? arguments[1] : "");',
    )
    files = {name: text for kernel in kernels for name, text in kernel.files.items()}
    files |= {MAIN: indented(lines(*includes, main)), HARNESS.name: HARNESS.read_text()}
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / name).write_text(text)
