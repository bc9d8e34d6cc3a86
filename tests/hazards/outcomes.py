"""How a kernel's runs ended, and a cache of that."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

from tests.fixtures.process import execute
from tests.fixtures.runs import HANG, Runner


class Ending(Enum):
    RIGHT = "right"
    WRONG = "wrong"
    HANG = "hang"
    # A fault, a time limit or something that the runner lacks, which no warning excuses.
    BROKEN = "broken"


# The first two are harness.cuh's.
ENDING_OF_STATUS = {0: Ending.RIGHT, 10: Ending.WRONG, HANG: Ending.HANG}


@dataclass(frozen=True)
class Outcome:
    """Of the first run on a GPU that did not end right, if there was one."""

    ending: Ending
    detail: str = ""


ByGpu = Mapping[str, Outcome]


def run_kernel(runner: Runner, gpu: str, program: Path, name: str) -> Outcome:
    for seed in range(runner.seeds):
        result = execute(runner.command(gpu, seed, program, [name]), program.parent)
        if (ending := ENDING_OF_STATUS.get(result.returncode, Ending.BROKEN)) is not Ending.RIGHT:
            said = result.stderr.strip().partition("\n")[0][:200]
            return Outcome(ending, f"runner's seed {seed}, exit {result.returncode}: {said}")
    return Outcome(Ending.RIGHT)


@dataclass(frozen=True)
class Cache:
    folder: Path

    def get(self, key: str) -> ByGpu | None:
        try:
            stored = json.loads((self.folder / f"{key}.json").read_text())
            return {gpu: Outcome(Ending(ending), said) for gpu, (ending, said) in stored.items()}
        except (OSError, ValueError):
            return None

    def put(self, key: str, outcomes: ByGpu) -> None:
        # A busy machine can break a run, by its time limit.
        if any(outcome.ending is Ending.BROKEN for outcome in outcomes.values()):
            return
        self.folder.mkdir(parents=True, exist_ok=True)
        stored = {gpu: (outcome.ending.value, outcome.detail) for gpu, outcome in outcomes.items()}
        (self.folder / f"{key}.json").write_text(json.dumps(stored))
