"""The trees and programs that the parts share. Each is made or measured once, when first used."""

import shutil
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from . import trees
from .measure import Command, Cost, least, measure

# A tenth of the largest tree, which is over 3 MB at the default size.
TEXT_TREE_SHARE = 10
# Noise evens out over a run this long, so it is not repeated.
LONG_RUN_SECONDS = 10


class Skipped(Exception):
    """This machine lacks what a part needs."""


def require(program: str) -> str:
    found = shutil.which(program)
    if not found:
        raise Skipped(f"{program} is absent")
    return found


@dataclass
class Bench:
    tool: Path
    scratch: Path
    tree: Path | None
    flags: list[str]
    cuda_path: str
    hipify: str
    clang: str
    lines: int
    units: int
    repeats: int

    def new_path(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.scratch)) / "tree"

    def translate(self, tree: Path, place: Path, *options: str) -> Cost:
        """Keeps the output and the cache in `place`, so a second call there is a rerun."""
        command: Command = [
            *(str(self.tool), str(tree), "-o", str(place / "output"), "--fail-on", "never"),
            *("--cache-dir", str(place / "cache"), "--cuda-path", self.cuda_path),
            *options,
            *("--", *self.flags),
        ]
        return measure(command)

    def translate_cold(self, tree: Path, *options: str) -> Cost:
        costs: list[Cost] = []
        while len(costs) < self.repeats and all(cost.cpu < LONG_RUN_SECONDS for cost in costs):
            with tempfile.TemporaryDirectory(dir=self.scratch) as place:
                costs.append(self.translate(tree, Path(place), *options))
        return least(costs)

    def run_hipify(self, tree: Path) -> Cost:
        """One process for all files, which is hipify-perl's fastest use."""
        program = require(self.hipify)
        copies = self.new_path()
        copies.mkdir()
        files = [
            shutil.copyfile(path, copies / f"{number}{path.suffix}")
            for number, path in enumerate(trees.sources(tree))
        ]
        return measure([program, "-inplace", "-quiet-warnings", *files])

    def beside_hipify(self, ours: Callable[[], Cost]) -> tuple[Cost, Cost]:
        """Taking turns spreads a change in the machine's load over both."""
        turns = [(self.run_hipify(self.text_tree), ours()) for _ in range(self.repeats)]
        return least([turn[0] for turn in turns]), least([turn[1] for turn in turns])

    @cached_property
    def text_tree(self) -> Path:
        return self.tree or trees.tree_of_lines(self.new_path(), self.lines // TEXT_TREE_SHARE)

    @cached_property
    def parse_tree(self) -> Path:
        return self.tree or trees.parse_heavy_tree(self.new_path(), self.units)

    @cached_property
    def growing_trees(self) -> list[Path]:
        return [trees.tree_of_lines(self.new_path(), n) for n in (self.lines // 10, self.lines)]

    @cached_property
    def one_job_cost(self) -> Cost:
        return self.translate_cold(self.parse_tree, "-j", "1")
