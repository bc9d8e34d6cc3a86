"""Adds up the logs that scripts/run-suites.sh wrote, and gives each suite its verdict."""

import argparse
import re
import sys
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

COUNTS = re.compile(r"^(?:.*: )?(\d+) passed, (\d+) failed, (\d+) skipped$", re.MULTILINE)
SKIP = re.compile(r"^skip (.*)$", re.MULTILINE)


@dataclass
class Counts:
    passed: int
    failed: int
    skipped: int

    @property
    def verdict(self) -> str:
        if self.failed:
            return "FAILED"
        if not self.passed:
            return "SKIPPED: nothing ran"
        return f"ok, but {self.skipped} skipped" if self.skipped else "ok"


def counts_in(log: str, broke: bool) -> Counts:
    """A crash must not pass for success, nor may a suite that found no tests."""
    lines = COUNTS.findall(log)
    counts = Counts(*map(int, lines[-1])) if lines else Counts(0, 0, 0)
    if broke or counts == Counts(0, 0, 0):
        counts.failed = max(counts.failed, 1)
    return counts


def allowed_skips(table: Path, place: str) -> list[str]:
    """The patterns for this place. Raises ValueError for a row that gives no reason."""
    patterns = []
    for number, line in enumerate(table.read_text().splitlines(), 1):
        if not line or line.startswith("#"):
            continue
        cells = line.split("\t")
        if len(cells) != 3 or not all(cell.strip() for cell in cells):
            raise ValueError(f"{table}:{number}: a row is places, a pattern and a reason, by tabs")
        if place in cells[0].split():
            patterns.append(cells[1])
    return patterns


def unlisted_skips(log: str, skipped: int, patterns: list[str]) -> list[str]:
    named = SKIP.findall(log)
    unlisted = [skip for skip in named if not any(fnmatchcase(skip, p) for p in patterns)]
    return unlisted + ["one that the suite did not name"] * (skipped - len(named))


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("logs", type=Path, help="holds SUITE.log, and SUITE.failed if make failed")
    parser.add_argument("suites", nargs="+")
    parser.add_argument("--allowed-skips", type=Path, help="fail on a skip that this does not list")
    parser.add_argument("--place", default="host", help="which rows of that list apply")
    options = parser.parse_args(arguments)
    try:
        patterns = options.allowed_skips and allowed_skips(options.allowed_skips, options.place)
    except (OSError, ValueError) as error:
        parser.error(str(error))
    total = Counts(0, 0, 0)
    for suite in options.suites:
        log = (options.logs / f"{suite}.log").read_text(errors="replace")
        counts = counts_in(log, (options.logs / f"{suite}.failed").exists())
        unlisted = unlisted_skips(log, counts.skipped, patterns) if options.allowed_skips else []
        counts.failed += len(unlisted)
        counts.skipped = max(counts.skipped - len(unlisted), 0)
        print(f"{suite:<16} {counts.verdict}")
        for skip in unlisted:
            print(f"  not in {options.allowed_skips} for {options.place}: skip {skip}")
        total.passed += counts.passed
        total.failed += counts.failed
        total.skipped += counts.skipped
    print(f"{total.passed} passed, {total.failed} failed, {total.skipped} skipped")
    return int(total.failed > 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
