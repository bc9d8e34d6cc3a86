"""Generates kernels that lock, wait and retry, and holds the tool's warnings against their runs.

The kernel seed_N comes from the seed N alone: `--first N --count 1 --keep FOLDER` repeats it.
"""

import argparse
import shlex
import shutil
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from math import ceil
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.fixtures.hip import gpus_for, hip_version
from tests.fixtures.runs import Runner, runner_from
from tests.hazards.controls import CONTROLS
from tests.hazards.generate import SCENARIOS, generate
from tests.hazards.judge import LARGE_SET, LARGE_SET_CHECKS, SET_CHECKS, Evidence, kernel_faults
from tests.hazards.kernel import Kernel
from tests.hazards.nvidia import build_original, prepare_folder
from tests.hazards.outcomes import Cache
from tests.hazards.table import table
from tests.hazards.unit import Bench, Unit, UnitError
from tests.tally import Tally

QUICK_SEEDS = range(len(SCENARIOS))
MOST_KERNELS_IN_A_UNIT = 125
# These kernels end within a small part of this, and a hang that counts its tries takes all of it.
PATIENCE = ("--patience", "1")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python3 -m tests.hazards", description=__doc__)
    parser.add_argument("--tool", type=Path, default=Path("build/cu2hip-atomic"))
    parser.add_argument("--cuda-path", help="passed to the tool")
    parser.add_argument("--runner", default="build/cu2hip-sim --gpu {gpu} --seed {seed}")
    parser.add_argument("--gpus", type=str.split, default=[], help="to build for and run on")
    parser.add_argument("--seeds", type=int, default=3, help="the runner's seeds for each kernel")
    parser.add_argument("--first", type=int, default=QUICK_SEEDS.start, help="the first seed")
    parser.add_argument("--count", type=int, default=len(QUICK_SEEDS), help="how many kernels")
    parser.add_argument("--flags", type=shlex.split, default=[], help="for hipcc, after -O2")
    saving = parser.add_mutually_exclusive_group()
    saving.add_argument("--cache", type=Path, help="keep the simulator's outcomes in this folder")
    saving.add_argument("--keep", type=Path, help="leave the sources and programs in this folder")
    saving.add_argument("--nvidia", type=Path, help="only build the originals, into this folder")
    parser.add_argument("--nvcc", default="nvcc", help="for --nvidia")
    parser.add_argument("--arch", default="sm_80", help="for --nvidia")
    parser.add_argument("-j", "--jobs", type=int, default=1)
    options = parser.parse_args()
    if min(options.count, options.seeds, options.jobs) < 1:
        parser.error("--count, --seeds and --jobs must be at least 1")
    if options.first < 0:
        parser.error("--first must not be negative")
    try:
        options.gpus = options.gpus or ([] if options.nvidia else gpus_for(hip_version()))
    except ValueError as error:
        parser.error(str(error))
    return options


def batches_of(options: argparse.Namespace) -> dict[str, list[Kernel]]:
    """As few as keep the jobs busy, since each pays for reading the headers."""
    seeds = range(options.first, options.first + options.count)
    size = min(MOST_KERNELS_IN_A_UNIT, ceil(len(seeds) / min(options.jobs, 4)))
    parts = (seeds[start : start + size] for start in range(0, len(seeds), size))
    return {f"seeds-{part[0]}-{part[-1]}": list(map(generate, part)) for part in parts}


def impatient(runner: Runner) -> Runner:
    if not runner.is_simulator or any(word.startswith(PATIENCE[0]) for word in runner.words):
        return runner
    return replace(runner, words=[runner.words[0], *PATIENCE, *runner.words[1:]])


def bench_from(options: argparse.Namespace) -> Bench:
    toolkit = ["--cuda-path", options.cuda_path] if options.cuda_path else []
    runner = impatient(runner_from(options.runner, options.seeds))
    cache = options.cache and Cache(options.cache)
    return Bench(
        [str(options.tool.absolute()), *toolkit], options.gpus, options.flags, runner, cache
    )


def repeating_command(options: argparse.Namespace) -> str:
    """All but its last word, the seed."""
    words = ["python3", "-m", "tests.hazards", "--tool", str(options.tool)]
    words += ["--cuda-path", options.cuda_path] if options.cuda_path else []
    words += ["--runner", options.runner, "--gpus", " ".join(options.gpus)]
    words += ["--seeds", str(options.seeds), f"--flags={shlex.join(['-g', *options.flags])}"]
    return shlex.join(
        [*words, "--keep", str(options.tool.parent / "kept"), "--count", "1", "--first"]
    )


def gather(options: argparse.Namespace, tally: Tally) -> list[Evidence]:
    bench, everything = bench_from(options), []
    with TemporaryDirectory() as scratch, ThreadPoolExecutor(options.jobs) as pool:
        root = (options.keep or Path(scratch)).absolute()
        units = (Unit(bench, kernels, root / name) for name, kernels in batches_of(options).items())
        for name, work in [(unit.folder.name, pool.submit(unit.evidence)) for unit in units]:
            try:
                everything += work.result()
            except UnitError as error:
                tally.record(name, [str(error)])
    return everything


def record_kernel(tally: Tally, evidence: Evidence) -> None:
    kernel, faults = evidence.kernel, kernel_faults(evidence)
    if faults:
        tally.record(f"kernel {kernel.name} ({kernel.description})", faults)
    elif not evidence.outcomes:
        tally.skip(f"kernel {kernel.name}", "a kernel that may hang needs the simulator")
    elif evidence.is_falsely_warned:
        tally.record(f"kernel {kernel.name} ({kernel.description}), but {evidence.findings[0]}", [])
    else:
        tally.record(f"kernel {kernel.name}", [])


def print_summary(options: argparse.Namespace, everything: Sequence[Evidence]) -> None:
    print("", *table(everything), "", sep="\n")
    lists = {
        "Failing seeds": [each for each in everything if kernel_faults(each)],
        "Seeds with a false warning": [each for each in everything if each.is_falsely_warned],
        "Seeds that still misbehave": [each for each in everything if each.at_last.misbehaves],
    }
    for title, listed in lists.items():
        if listed:
            print(f"{title}:", *(each.kernel.seed for each in listed))
    if any(lists.values()):
        print(f"To repeat one and keep its source: {repeating_command(options)} SEED")


def check_warnings(options: argparse.Namespace, tally: Tally) -> None:
    everything = gather(options, tally)
    for evidence in everything:
        record_kernel(tally, evidence)
    # The controls need every scenario, and every kernel's runs.
    is_full = options.count >= len(SCENARIOS) and all(each.outcomes for each in everything)
    checks = SET_CHECKS | (CONTROLS if is_full else {})
    checks |= LARGE_SET_CHECKS if is_full and options.count >= LARGE_SET else {}
    for name, check in checks.items():
        if everything:
            tally.record(name, list(check(everything)))
    print_summary(options, everything)


def build_originals(options: argparse.Namespace, tally: Tally) -> None:
    folder, batches = options.nvidia.absolute(), batches_of(options)
    nvcc = str(Path(shutil.which(options.nvcc) or options.nvcc).absolute())
    prepare_folder(folder)
    with ThreadPoolExecutor(options.jobs) as pool:
        builds = pool.map(
            lambda n: build_original(nvcc, options.arch, batches[n], folder / n), batches
        )
        for name, faults in zip(batches, builds, strict=True):
            tally.record(f"build {name}", faults)


def main() -> int:
    options, tally = parse_arguments(), Tally()
    (build_originals if options.nvidia else check_warnings)(options, tally)
    return tally.finish()


if __name__ == "__main__":
    sys.exit(main())
