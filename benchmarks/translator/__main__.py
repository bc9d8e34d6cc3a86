"""Prints each speed ratio beside its target. Exits with 1 if one is missed or cannot be run."""

import argparse
import os
import shlex
import sys
import tempfile
from collections import Counter
from pathlib import Path

from .bench import Bench, Skipped
from .measure import BenchError
from .parts import PARTS


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="benchmarks.translator", description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)} (default: all)")
    parser.add_argument("--tool", type=Path, required=True)
    parser.add_argument("--tree", type=Path, help="measure on this folder, not on generated ones")
    parser.add_argument("--flags", type=shlex.split, default=[], help="the tree's compiler flags")
    parser.add_argument("--cuda-path", default="none")
    parser.add_argument("--hipify", default="hipify-perl")
    parser.add_argument("--clang", default="clang++-22")
    parser.add_argument("--lines", type=int, default=1_000_000, help="of the largest tree")
    parser.add_argument("--units", type=int, default=48, help="of the parse-heavy tree")
    parser.add_argument("--repeats", type=int, default=3, help="the least time counts")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"no part {', '.join(sorted(unknown))}; choose from {', '.join(PARTS)}")
    if arguments.tree and not arguments.tree.is_dir():
        parser.error(f"{arguments.tree} is not a folder")
    if min(arguments.lines, arguments.units, arguments.repeats) < 1:
        parser.error("--lines, --units and --repeats must be at least 1")
    return arguments


def run_part(name: str, bench: Bench, outcomes: Counter[str]) -> None:
    def say(outcome: str, text: str) -> None:
        outcomes[outcome] += 1
        print(f"{name:<13}{outcome:<8}{text}", flush=True)

    try:
        for result in PARTS[name](bench):
            figures = f"{result.value:.4g} (target {result.bound} {result.target:g})"
            say("met" if result.met else "missed", f"{result.what}: {figures}; {result.detail}")
    except Skipped as reason:
        say("skipped", str(reason))
    except BenchError as error:
        say("failed", str(error))


def main() -> int:
    settings = vars(parse_arguments())
    names = settings.pop("parts") or list(PARTS)
    os.environ["HIP_PLATFORM"] = "amd"
    outcomes: Counter[str] = Counter()
    with tempfile.TemporaryDirectory(prefix="cu2hip-bench-") as scratch:
        bench = Bench(scratch=Path(scratch), **settings)
        for name in names:
            run_part(name, bench, outcomes)
    print(", ".join(f"{outcomes[kind]} {kind}" for kind in ("met", "missed", "failed", "skipped")))
    return 1 if outcomes["missed"] or outcomes["failed"] else 0


if __name__ == "__main__":
    sys.exit(main())
