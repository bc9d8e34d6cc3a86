"""--fail-on, suppression comments, baselines, settings, --mappings and --explain."""

import json
import os
from pathlib import Path

from tests.cli.harness import ToolTest, read_tree

POLL = "__global__ void {}(volatile int* f) {{ while (!*f) {{}} }}"


class Triage(ToolTest):
    def check(self, *arguments, status=0):
        return self.run_tool("project", "--check", *arguments, status=status)

    def lines(self, *arguments):
        report = json.loads(self.check("--format=json", "--fail-on=never", *arguments).stdout)
        return [f["line"] for f in report["findings"] if not f.get("baselined")]

    def test_fail_on(self):
        self.write("project/main.cu", POLL.format("a"))
        self.check()
        self.check("--fail-on", "warning", status=1)
        self.write("project/main.cu", "int x = cudaGLSetGLDevice(0);")
        self.check(status=1)
        self.check("--fail-on", "never")

    def test_suppression_comments(self):
        lines = [
            POLL.format("a") + " // cu2hip: ignore volatile-sync -- the host sets it",
            POLL.format("b"),
            "/* cu2hip: ignore spin-wait, volatile-sync */",
            POLL.format("c"),
            POLL.format("d") + " // cu2hip: ignore spin-wait",
            POLL.format("e") + ' auto s = "cu2hip: ignore";',
            POLL.format("f") + " // cu2hip: ignore",
        ]
        self.write("project/main.cu", "\n".join(lines))
        self.assertEqual(self.lines(), [2, 5, 6])

    def test_baseline_survives_moved_lines_and_shows_new_findings(self):
        self.write("project/main.cu", POLL.format("a"))
        self.check("--fail-on=warning", "--write-baseline", "known.json")
        self.write("project/main.cu", "\r\n\r\n    " + POLL.format("a") + "\r\n")
        self.assertEqual(self.check("--fail-on=warning", "--baseline", "known.json").stdout, "")
        self.write("project/main.cu", POLL.format("b") + "\n" + POLL.format("a"))
        self.check("--fail-on=warning", "--baseline", "known.json", status=1)
        self.assertEqual(self.lines("--baseline", "known.json"), [1])

    def test_version_1_baseline_still_opens(self):
        self.write("project/main.cu", POLL.format("a"))
        self.assertEqual(
            self.lines("--baseline", str(Path(__file__).with_name("baseline-1.json"))), []
        )

    def test_bad_baseline_is_named(self):
        self.write("known.json", "[]")
        self.assertIn(
            "known.json: not a baseline", self.check("--baseline=known.json", status=2).stderr
        )

    def test_write_baseline_replaces_nothing_else(self):
        self.write("project/main.cu", POLL.format("a"))
        self.run_tool("project")
        self.write("list.json", "[]")
        self.write("other.json", '{"version": 1, "findings": [{"id": 7}]}')
        (self.folder / "link").symlink_to("project/main.cu")
        (self.folder / "dangling").symlink_to("nowhere")
        os.mkfifo(self.folder / "pipe")
        before = read_tree(self.folder)
        report = "project-hip/cu2hip/report.json"
        names = ["project/main.cu", "list.json", "other.json", "link", "dangling", "pipe"]
        for name in (*names, "project", report):
            with self.subTest(name):
                result = self.check("--force", "--write-baseline", name, status=2)
                self.assertIn(f"'{name}' is not a baseline", result.stderr)
        self.assertEqual(read_tree(self.folder), before)
        self.assertIn("sites", json.loads((self.folder / report).read_text()))
        self.assertTrue((self.folder / "pipe").is_fifo())

    def test_write_baseline_renews_a_baseline_unless_it_is_newer(self):
        self.write("project/main.cu", POLL.format("a"))
        (self.folder / "link").symlink_to("known.json")
        for text in ("", '{"version": 1, "findings": []}'):
            known = self.write("known.json", text)
            self.check("--write-baseline", "link")
            self.assertEqual(len(json.loads(known.read_text())["findings"]), 1)
        known = self.write("known.json", '{"version": 2, "findings": []}')
        self.assertIn("newer", self.check("--write-baseline", "link", status=2).stderr)
        self.assertEqual(json.loads(known.read_text())["version"], 2)

    def test_settings_and_the_command_line_over_them(self):
        self.write("project/main.cu", "#ifdef ON\n" + POLL.format("a") + "\n#endif\n")
        settings = {"version": 1, "flags": ["-DON"], "rules": {"volatile-sync": "error"}}
        self.write("project/.cu2hip.json", json.dumps(settings))
        self.check(status=1)
        self.check("--fail-on=never")
        self.write("project/.cu2hip.json", json.dumps({**settings, "exclude": ["main.*"]}))
        self.check()

    def test_bad_settings_are_named(self):
        for text, cause in (
            ('{"force": true}', "unknown key 'force'"),
            ('{"cuda-arch": "sm_70"}', "sm_70"),
            ('{"rules": {"spin": "off"}}', "'spin' is not a rule"),
            ('{"version": 2}', "newer"),
            ("{", "not valid JSON"),
        ):
            self.write("project/.cu2hip.json", text)
            self.assertRegex(self.check(status=2).stderr, r"\.cu2hip\.json.*" + cause)

    def test_own_mappings(self):
        self.write("project/main.cu", "int x = cudaGLSetGLDevice(0);\n")
        self.write("mine.tsv", "function\tcudaGLSetGLDevice\tmy_set_device\r\n")
        self.run_tool("project", "--mappings", "mine.tsv")
        self.assertIn("my_set_device(0)", (self.folder / "project-hip/main.cu").read_text())

    def test_explain(self):
        self.assertIn("program counter", self.run_tool("--explain", "spin-wait").stdout)
        self.assertIn("becomes hipMalloc", self.run_tool("--explain", "cudaMalloc").stdout)
        self.assertIn("nonsense", self.run_tool("--explain", "nonsense", status=2).stderr)

    def test_each_lock_is_told_the_voted_loop_that_a_fixture_runs(self):
        head = (
            "for (bool done = false; __any_sync(__activemask(), !done);) if (!done && try_lock())"
        )
        fixture = Path(__file__).parents[2] / "fixtures/portability/voted-locks/src/main.cu"
        self.assertIn(head, fixture.read_text())
        self.write(
            "project/main.cu",
            "__device__ void wait_for_release() {}\n"
            "__global__ void a(int* m) { while (atomicExch(m, 1)) wait_for_release(); }\n"
            "__global__ void b(int* m) { for (;;) if (!atomicExch(m, 1)) { *m = 0; break; } }\n",
        )
        report = self.check("--format=json", "--no-progress-rewrites").stdout
        spins, frees = json.loads(report)["findings"]
        self.assertRegex(spins["message"], "^this spins on a lock")
        self.assertRegex(frees["message"], "^this frees its lock")
        explained = " ".join(self.run_tool("--explain", "spin-wait").stdout.split())
        for text in (spins["message"], frees["message"], explained):
            self.assertIn(head, text)

    def test_rule_reference_is_current(self):
        page = Path(__file__).parents[2] / "docs/rules.md"
        self.assertEqual(page.read_text(), self.run_tool("--explain", "all").stdout)
