"""Builds one of the runtime's programs with hipcc for an AMD GPU, and runs it there."""

import argparse
import sys
from pathlib import Path

from tests.fixtures.fixture import Run
from tests.fixtures.hip import gpus_for, hip_version
from tests.fixtures.process import execute
from tests.fixtures.runs import check_runs, runner_from


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--runner", required=True)
    parser.add_argument("--gpus", type=str.split, default=[])
    parser.add_argument("--on", choices=["first", "last"], required=True, help="of those GPUs")
    parser.add_argument("--program", type=Path, required=True)
    options, flags = parser.parse_known_args()
    gpu = (options.gpus or gpus_for(hip_version()))[0 if options.on == "first" else -1]
    command = ["hipcc", f"--offload-arch={gpu}", "-x", "hip", *flags, "-o", options.program]
    if (build := execute(command, Path.cwd())).returncode:
        print(build.stderr)
        return 1
    # The programs have one thread, so every seed gives the same run.
    runner = runner_from(options.runner, seeds=1)
    faults = list(check_runs(runner, [Run()], [gpu], options.program.absolute(), Path.cwd()))
    print(*faults, sep="\n")
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
