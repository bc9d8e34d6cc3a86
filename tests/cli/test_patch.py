"""--diff, --check and --in-place."""

import os
import shutil
import subprocess
from unittest import mock

from tests.cli.harness import TOOL, ToolTest, read_tree


class Patch(ToolTest):
    def setUp(self):
        super().setUp()
        project = self.folder / "project"
        (project / "windows file.cu").write_bytes(b"\xef\xbb\xbfint a;\r\nint b = cudaFree(0);\r\n")
        (project / 'caf\xe9 "x".cu').write_bytes(b"// \xe9\nint b = cudaFree(0);")
        (project / "data.bin").write_bytes(b"\0\1\2")
        (project / "link.cu").symlink_to("main.cu")

    def patch(self, *arguments, status=0):
        command = [TOOL, "--no-analysis", "project", "--diff", *arguments]
        result = subprocess.run(command, cwd=self.folder, capture_output=True, check=False)
        self.assertEqual(result.returncode, status, result.stderr)
        return result.stdout

    def apply(self, patch, folder, program=("git", "apply")):
        subprocess.run(
            program, input=patch, cwd=self.folder / folder, capture_output=True, check=True
        )

    def translated(self):
        self.run_tool("--no-analysis", "project", "-o", "expected")
        return read_tree(self.folder / "expected")

    def test_applied_patch_equals_the_tree(self):
        before = read_tree(self.folder)
        patch = self.patch()
        self.assertEqual(read_tree(self.folder), before)
        self.assertNotRegex(patch, rb"\n\+.* \n", "git warns of trailing spaces")
        for name, program in (("by-git", ("git", "apply")), ("by-patch", ("patch", "-p1"))):
            shutil.copytree(self.folder / "project", self.folder / name, symlinks=True)
            self.apply(patch, name, program)
            self.assertEqual(read_tree(self.folder / name), self.translated())

    def test_patch_applies_in_a_subfolder_of_a_repository(self):
        expected = self.translated()
        subprocess.run(["git", "init", "-q"], cwd=self.folder, check=True)
        self.apply(self.patch(), "project")
        self.assertEqual(read_tree(self.folder / "project"), expected)

    def test_stale_missing_and_orphaned_files(self):
        self.run_tool("--no-analysis", "project", "-o", "hip")
        self.assertEqual(self.patch("-o", "hip"), b"")
        changes = (
            lambda: self.write("project/main.cu", "int c = cudaDeviceReset();\n"),
            lambda: (self.folder / "hip/data.bin").unlink(),
            lambda: (self.folder / "project/windows file.cu").unlink(),
            lambda: self.write("hip/stray.cu", "int stray;\n"),
            lambda: os.chmod(self.folder / "project/main.cu", 0o755),
        )
        for change in changes:
            change()
            self.apply(self.patch("-o", "hip", status=1), "hip")
            self.assertEqual(read_tree(self.folder / "hip"), self.translated())
            self.assertEqual(self.patch("-o", "hip"), b"")
        self.run_tool("--no-analysis", "project", "-o", "hip")

    def test_in_place_equals_the_tree_and_a_second_run_changes_nothing(self):
        # The manifest differs, since it claims none of the user's files.
        expected = {**self.translated(), "cu2hip/manifest.json": mock.ANY}
        for _ in range(2):
            self.run_tool("--no-analysis", "project", "--in-place")
            self.assertEqual(read_tree(self.folder / "project"), expected)

    def test_check_writes_nothing(self):
        before = read_tree(self.folder)
        self.run_tool("project", "--check")
        self.assertEqual(read_tree(self.folder), before)

    def test_modes_exclude_each_other(self):
        self.assertIn(
            "choose one", self.run_tool("project", "--diff", "--in-place", status=2).stderr
        )
