"""Prints the simulator's speed beside its target. Exits with 1 if a workload misses it."""

import argparse
import json
import os
import sys
import tempfile
from pathlib import Path

from benchmarks.translator.measure import BenchError, least, measure

SOURCE = Path(__file__).with_name("workloads.hip")
WORKLOADS = ("hash_table", "reduction", "arithmetic")
GPUS = ("gfx90a", "gfx1030")
TARGET_MILLIONS = 10
REPEATS = 3


def report(simulator: Path, program: Path, gpu: str, workload: str) -> bool:
    stats = program.with_name("stats.json")
    command = [str(word) for word in (simulator, "--gpu", gpu, "--stats", stats, program, workload)]
    seconds = least([measure(command) for _ in range(REPEATS)]).cpu
    millions = sum(row["instructions"] for row in json.loads(stats.read_text())["kernels"]) / 1e6
    met = bool(millions / seconds >= TARGET_MILLIONS)
    print(
        f"{'simulator':<13}{'met' if met else 'missed':<8}{workload} on {gpu}, "
        f"million wave instructions a CPU second: {millions / seconds:.1f} "
        f"(target >= {TARGET_MILLIONS}); {millions:.1f} / {seconds:.2f} s",
        flush=True,
    )
    return met


def main() -> int:
    parser = argparse.ArgumentParser(prog="benchmarks.simulator", description=__doc__)
    parser.add_argument("simulator", type=Path)
    simulator = parser.parse_args().simulator
    os.environ["HIP_PLATFORM"] = "amd"
    with tempfile.TemporaryDirectory(prefix="cu2hip-bench-") as scratch:
        program = Path(scratch) / "workloads"
        targets = [f"--offload-arch={gpu}" for gpu in GPUS]
        try:
            measure(["hipcc", "-O2", *targets, SOURCE, "-o", program])
            met = [report(simulator, program, gpu, name) for name in WORKLOADS for gpu in GPUS]
        except (BenchError, OSError) as error:
            sys.exit(f"benchmarks.simulator: {error}")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
