"""Runs the unittest files in a folder and reports as the other suites do.

Usage: python3 -m tests.unittests FOLDER [FILE_PATTERN...]
"""

import sys
import unittest
from collections.abc import Iterator

from tests.tally import Tally


def cases_in(suite: unittest.TestSuite) -> Iterator[unittest.TestCase]:
    for member in suite:
        if isinstance(member, unittest.TestSuite):
            yield from cases_in(member)
        else:
            yield member


def main(folder: str, *patterns: str) -> int:
    tally = Tally()
    found = unittest.TestSuite()
    for pattern in patterns or ["test*.py"]:
        suite = unittest.defaultTestLoader.discover(folder, pattern, top_level_dir=".")
        if not suite.countTestCases():
            tally.record(f"{folder}/{pattern}", ["there are no tests"])
        found.addTest(suite)
    for case in cases_in(found):
        result = unittest.TestResult()
        unittest.TestSuite([case]).run(result)
        faults = [trace for _, trace in result.errors + result.failures + result.expectedFailures]
        if result.skipped and not faults:
            tally.skip(case.id(), result.skipped[0][1])
        else:
            tally.record(case.id(), faults)
    return tally.finish()


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
