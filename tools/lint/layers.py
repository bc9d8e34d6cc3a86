"""Fails on an include that runs against the order of the folders in src/.

Usage: python3 tools/lint/layers.py SOURCE_FOLDER
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

# A folder may include those in earlier rows, and not those beside it.
LAYERS = [
    ["base"],
    ["model"],
    ["mappings", "target"],
    ["tree"],
    ["flow"],
    ["analysis"],
    ["rewrite", "rules"],
    ["output", "report"],
    ["verify", "simulate"],
    ["cli"],
]
# These include no other folder, and none includes them.
APART = ["sim", "runtime", "standins"]
# Both programs of a release give one version.
OPEN_TO_ALL = ["base/version.h"]

RANKS = {folder: rank for rank, row in enumerate(LAYERS) for folder in row}
INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)[">]')


def may_include(folder: str, other: str) -> bool:
    return folder == other or (folder in RANKS and other in RANKS and RANKS[other] < RANKS[folder])


def included_folder(root: Path, source: Path, path: str) -> str | None:
    """The folder of `root` in which a compiler would find the path, if any."""
    for start in (source.parent, root):
        found = (start / path).resolve()
        if found.is_file() and found.is_relative_to(root):
            return found.relative_to(root).parts[0]
    return None


def faults_in(root: Path, folder: str) -> Iterator[str]:
    if folder not in RANKS and folder not in APART:
        yield f"{folder}: this folder has no place in LAYERS or APART of {Path(__file__).name}"
        return
    for source in sorted(path for path in (root / folder).rglob("*") if path.is_file()):
        for number, line in enumerate(source.read_text(errors="replace").splitlines(), 1):
            include = INCLUDE.match(line)
            if not include or include[1] in OPEN_TO_ALL:
                continue
            other = included_folder(root, source, include[1])
            if other and not may_include(folder, other):
                yield f"{source.relative_to(root)}:{number}: {folder}/ may not include {other}/"


def main(source_folder: str) -> int:
    root = Path(source_folder).resolve()
    folders = sorted(path.name for path in root.iterdir() if path.is_dir())
    faults = [fault for folder in folders for fault in faults_in(root, folder)]
    for fault in faults:
        print(f"{source_folder}/{fault}", file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
