"""Writes kernels as one CUDA program. The mask of a block at depth N is the variable mN."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import assert_never

from tests.divergence.operations import WARP
from tests.divergence.syntax import (
    Block,
    Branch,
    Broadcast,
    ByLane,
    Call,
    Collect,
    Jump,
    Kernel,
    Leave,
    Loop,
    Masking,
    Recount,
    Split,
    Statement,
    Step,
    Update,
)

PRELUDE = Path(__file__).with_name("prelude.cuh")
LOCALS = ["const unsigned t = thread_in_block(), lane = t % 32;", "int same;"]


def braced(head: str, lines: Iterable[str]) -> list[str]:
    return [f"{head} {{".lstrip(), *(f"  {line}" for line in lines), "}"]


def number(split: Split) -> str:
    if isinstance(split.number, ByLane):
        return f"({split.number.text}) ? 3 : 1"
    key = "x" if split.number.run == 1 else f"t / {split.number.run} + blockIdx.x"
    return f"mix({key}, {split.number.salt}) % 4"


def condition(split: Split) -> str:
    return split.number.text if isinstance(split.number, ByLane) else f"{number(split)} > 1"


def takers(split: Split, mask: str) -> str:
    """The lanes of the mask for which the condition holds."""
    if split.masking is Masking.VOTE:
        return f"__ballot_sync({mask}, {condition(split)})"
    if isinstance(split.number, ByLane):
        return f"{mask} & {split.number.lanes:#x}U"
    return f"{condition(split)} ? {mask} : 0"


def nested(split: Split, mask: str, block: Block, depth: int) -> list[str]:
    declared = [] if split.masking is Masking.UNMASKED else [f"unsigned m{depth + 1} = {mask};"]
    return [*declared, *lines_of(block, depth + 1)]


def vote_on(split: Split, depth: int) -> list[str]:
    if split.masking is Masking.UNMASKED:
        return []
    return [f"const unsigned taken{depth} = {takers(split, f'm{depth}')};"]


def branch_lines(branch: Branch, depth: int) -> Iterator[str]:
    split, taken = branch.split, f"taken{depth}"
    yield from vote_on(split, depth)
    yield from braced(f"if ({condition(split)})", nested(split, taken, branch.taken, depth))
    if branch.otherwise:
        yield from braced("else", nested(split, f"m{depth} & ~{taken}", branch.otherwise, depth))


def loop_lines(loop: Loop, depth: int) -> list[str]:
    split, mask, index = loop.split, f"m{depth}", f"i{depth}"
    start, going = f"{index} = 0, n{depth} = {number(split)}", f"{index} < n{depth}"
    if split.masking is Masking.VOTE:
        start += f", live{depth} = {mask}"
        mask = f"live{depth}"
        going = f"{mask} = __ballot_sync({mask}, {going}), {going}"
    elif split.masking is Masking.PATTERN:
        mask = f"{index} == 0 ? {mask} : {takers(split, mask)}"
    head = f"for (unsigned {start}; {going}; {index}++)"
    return braced(head, nested(split, mask, loop.body, depth))


def leave_lines(leave: Leave, depth: int) -> Iterator[str]:
    split, taken = leave.split, f"taken{depth}"
    yield from vote_on(split, depth)
    last = [*nested(split, taken, leave.last, depth), f"{leave.jump.value};"]
    yield from braced(f"if ({condition(split)})", last)
    if split.masking is not Masking.UNMASKED:
        yield f"m{depth} &= ~{taken};"


def broadcast_lines(broadcast: Broadcast, mask: str) -> Iterator[str]:
    if broadcast.group:
        yield f"auto g = {broadcast.group.value};"
        yield f"const unsigned source = {broadcast.operand} % g.size();"
    else:
        yield f"const unsigned source = member_from({mask}, {broadcast.operand});"
    yield f"{broadcast.carrier} v;"
    setting = ["atomicAdd(&totals->sum, x);", f"v = as_{broadcast.carrier}(mix(x, 1));"]
    yield from braced(f"if ({'g.thread_rank()' if broadcast.group else 'lane'} == source)", setting)
    shuffle = "g.shfl(" if broadcast.group else f"__shfl_sync({mask}, "
    yield f"x = mix(x, back({shuffle}v, source)));"


def statement_lines(statement: Statement, depth: int) -> list[str]:
    mask = f"m{depth}"
    match statement:
        case Step(salt):
            return [f"x = mix(x, {salt});"]
        case Update(atomic):
            return [f"{atomic.text};"]
        case Collect(collective, group, carrier, operand, width):
            call = collective.text.format(m=mask, v=f"as_{carrier}(x)", k=operand, w=width)
            line = f"x = mix(x, {call});"
            return braced("", [f"auto g = {group.value};", line]) if group else [line]
        case Broadcast():
            return braced("", broadcast_lines(statement, mask))
        case Recount():
            return [f"{mask} = __ballot_sync({mask}, 1);"]
        case Branch():
            return braced("", branch_lines(statement, depth))
        case Loop():
            return loop_lines(statement, depth)
        case Leave(split, _, jump):
            lines = list(leave_lines(statement, depth))
            if jump is Jump.BREAK and split.masking is not Masking.UNMASKED:
                lines.append(f"live{depth - 1} &= ~taken{depth};")
            return braced("", lines)
        case Call(helper):
            return [f"x = {helper.name}({mask}, x, tile, totals);"]
    assert_never(statement)


def lines_of(block: Block, depth: int) -> list[str]:
    return [line for statement in block for line in statement_lines(statement, depth)]


def kernel_lines(kernel: Kernel) -> Iterator[str]:
    tile = f"cg::thread_block_tile<{kernel.tile}> tile"
    for helper in kernel.helpers:
        parameters = f"unsigned m0, unsigned x, {tile}, Totals* totals"
        head = f"static __device__ {helper.inlining} unsigned {helper.name}({parameters})"
        yield from braced(head, [*LOCALS, *lines_of(helper.body, 0), "return x;"])
    whole, rest = divmod(kernel.threads, WARP)
    mask = f"t < {whole * WARP} ? ~0U : {(1 << rest) - 1:#x}" if rest else "~0U"
    start = [
        f"const {tile} = cg::tiled_partition<{kernel.tile}>(cg::this_thread_block());",
        f"unsigned m0 = {mask}, x = mix(thread_in_grid(), {kernel.seed}U);",
    ]
    body = [*LOCALS, *start, *lines_of(kernel.body, 0), "finish(out, x);"]
    yield from braced(f"__global__ void {kernel.name}(Totals* totals, unsigned* out)", body)


def program(kernels: Sequence[Kernel]) -> str:
    launches = [f'  {{"{k.name}", {k.name}, {k.blocks}, dim3{k.shape}}},' for k in kernels]
    main = ["const Launch launches[] = {", *launches, "};", "return run_all(launches, argc, argv);"]
    parts = [PRELUDE.read_text(), *("\n".join(kernel_lines(kernel)) + "\n" for kernel in kernels)]
    return "\n".join([*parts, *braced("int main(int argc, char** argv)", main), ""])
