"""That the check of includes accepts the order of the folders, and can fail."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

CHECKER = Path(__file__).parents[2] / "tools/lint/layers.py"


def check(folder: str, include: str, header: str) -> subprocess.CompletedProcess[str]:
    with tempfile.TemporaryDirectory() as root:
        for path, text in ((f"{folder}/a.c", f"// First.\n#include {include}\n"), (header, "")):
            Path(root, path).parent.mkdir(parents=True, exist_ok=True)
            Path(root, path).write_text(text)
        command = [sys.executable, str(CHECKER), root]
        return subprocess.run(command, capture_output=True, text=True, check=False)


class Layers(unittest.TestCase):
    def test_earlier_folders_and_its_own_are_allowed(self) -> None:
        for folder, header in (("analysis/parse", "flow/b.h"), ("sim/isa", "sim/code/b.h")):
            result = check(folder, f'"{header}"', header)
            self.assertEqual((result.returncode, result.stderr), (0, ""))

    def test_other_includes_fail_with_their_place(self) -> None:
        for folder, include, header in (
            ("flow", '"analysis/b.h"', "analysis/b.h"),
            ("rules", '"rewrite/b.h"', "rewrite/b.h"),
            ("base", "<cli/b.h>", "cli/b.h"),
            ("rewrite/ptx", '"../../cli/b.h"', "cli/b.h"),
            ("sim", '"base/b.h"', "base/b.h"),
            ("cli", '"sim/b.h"', "sim/b.h"),
        ):
            result = check(folder, include, header)
            self.assertEqual(result.returncode, 1, include)
            self.assertIn(f"{folder}/a.c:2: ", result.stderr)

    def test_a_new_folder_needs_a_place(self) -> None:
        result = check("extras", '"base/b.h"', "base/b.h")
        self.assertEqual(result.returncode, 1)
        self.assertIn("extras: this folder has no place", result.stderr)
