"""Generates divergent warp programs, and checks their AMD code against a model of CUDA.

The kernel seed_N comes from the seed N alone: `--first N --count 1 --keep FOLDER` repeats it.
"""

import argparse
import shlex
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.divergence.controls import BREAKAGES, Breakage, unused_constructs
from tests.divergence.generate import generate
from tests.divergence.unit import BuildError, Unit
from tests.fixtures.hip import gpus_for, hip_version
from tests.fixtures.runs import runner_from
from tests.tally import Tally

FIXED_SEEDS = range(60)
CONTROL_SEEDS = range(8)
KERNELS_IN_A_UNIT = 30

Outcome = tuple[str, list[str]]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python3 -m tests.divergence", description=__doc__)
    parser.add_argument("--tool", type=Path, default=Path("build/cu2hip-atomic"))
    parser.add_argument("--cuda-path", help="passed to the tool")
    parser.add_argument("--runner", default="build/cu2hip-sim --gpu {gpu} --seed {seed}")
    parser.add_argument("--gpus", type=str.split, default=[], help="a 64-lane GPU comes first")
    parser.add_argument("--seeds", type=int, default=3, help="the runner's seeds for each kernel")
    parser.add_argument("--first", type=int, default=FIXED_SEEDS.start, help="the first seed")
    parser.add_argument("--count", type=int, default=len(FIXED_SEEDS), help="how many kernels")
    parser.add_argument("--flags", type=shlex.split, default=[], help="for hipcc, after -O2")
    parser.add_argument("--keep", type=Path, help="leave the sources and programs in this folder")
    parser.add_argument("--only-write", action="store_true", help="stop at the CUDA sources")
    parser.add_argument("-j", "--jobs", type=int, default=1)
    options = parser.parse_args()
    if min(options.count, options.seeds, options.jobs) < 1:
        parser.error("--count, --seeds and --jobs must be at least 1")
    if not 0 <= options.first <= 2**32 - options.count:
        parser.error("the seeds must fit in 32 bits")
    if options.only_write and not options.keep:
        parser.error("--only-write needs --keep")
    try:
        options.gpus = options.gpus or ([] if options.only_write else gpus_for(hip_version()))
    except ValueError as error:
        parser.error(str(error))
    options.runner = runner_from(options.runner, options.seeds)
    options.tool = [str(options.tool.absolute())]
    options.tool += ["--cuda-path", options.cuda_path] if options.cuda_path else []
    return options


def units_of(seeds: range, root: Path) -> Iterator[Unit]:
    for start in range(0, len(seeds), KERNELS_IN_A_UNIT):
        part = seeds[start : start + KERNELS_IN_A_UNIT]
        yield Unit([generate(seed) for seed in part], root / f"seeds-{part[0]}-{part[-1]}")


def check_unit(options: argparse.Namespace, unit: Unit) -> list[Outcome]:
    try:
        unit.translate(options.tool)
        unit.build(options.gpus, options.flags)
    except BuildError as error:
        return [(unit.folder.name, [str(error)])]
    # A kernel's first fault on each GPU.
    faults: dict[str, dict[str, str]] = {kernel.name: {} for kernel in unit.kernels}
    for gpu in options.gpus:
        for order in range(options.seeds):
            for kernel, fault in unit.faults(options.runner, gpu, order):
                faults[kernel.name].setdefault(gpu, f"{gpu}, runner's seed {order}: {fault}")
    return [(f"kernel {name}", list(found.values())) for name, found in faults.items()]


def check_control(options: argparse.Namespace, root: Path, breakage: Breakage) -> Outcome:
    name, gpu = f"control: {breakage.name}", options.gpus[0]
    unit = Unit([generate(seed) for seed in CONTROL_SEEDS], root / breakage.name.replace(" ", "-"))
    try:
        unit.translate(options.tool)
        breakage.apply(unit.runtime)
        unit.build([gpu], [])
    except (BuildError, ValueError) as error:
        return name, [str(error)]
    # Wrong words, since a runner that fails on everything proves nothing.
    found = any(fault.startswith("wrong") for _, fault in unit.faults(options.runner, gpu, 0))
    return name, [] if found else [f"no kernel came out wrong on {gpu}"]


def check_all(options: argparse.Namespace, seeds: range, root: Path) -> Iterator[Outcome]:
    with ThreadPoolExecutor(options.jobs) as pool:
        for outcomes in pool.map(partial(check_unit, options), units_of(seeds, root)):
            yield from outcomes
        if seeds == FIXED_SEEDS:
            yield "every construct is used", list(unused_constructs(list(map(generate, seeds))))
            yield from pool.map(partial(check_control, options, root), BREAKAGES)


def main() -> int:
    options = parse_arguments()
    seeds = range(options.first, options.first + options.count)
    if options.only_write:
        for unit in units_of(seeds, options.keep):
            unit.write()
        return 0
    tally = Tally()
    with TemporaryDirectory() as scratch:
        for name, faults in check_all(options, seeds, (options.keep or Path(scratch)).absolute()):
            tally.record(name, faults)
    return tally.finish()


if __name__ == "__main__":
    sys.exit(main())
