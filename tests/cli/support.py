"""Runs the program as a user does, in a fresh folder for each test."""

import csv
import io
import json
import os
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
MAPS = ROOT / "maps"
ASTAR = os.environ.get("ASTAR", str(ROOT / "build" / "astar"))
SANITIZED = bool(os.environ.get("ASTAR_SANITIZE"))

ENVIRONMENT = {
    name: value for name, value in os.environ.items() if name not in ("NO_COLOR", "TMUX")
}
ENVIRONMENT["PATH"] = f"{Path(ASTAR).parent}:{os.environ['PATH']}"
# A sanitizer's default status, 1, would pass for "no path".
ENVIRONMENT.update({f"{tool}_OPTIONS": "exitcode=99" for tool in ("ASAN", "UBSAN", "TSAN")})


def csv_rows(text):
    return list(csv.DictReader(io.StringIO(text)))


def without_times(rows):
    return [{name: value for name, value in row.items() if name != "time_us"} for row in rows]


class Case(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def files(self):
        return sorted(path.name for path in self.folder.iterdir())

    def execute(self, command, stdin="", status=0, **options):
        options = {"stdout": subprocess.PIPE, "env": ENVIRONMENT, "timeout": 300, **options}
        done = subprocess.run(
            command,
            input=stdin,
            stderr=subprocess.PIPE,
            cwd=self.folder,
            encoding="utf-8",
            check=False,
            **options,
        )
        self.assertEqual(
            done.returncode, status, f"{command}\n{(done.stdout or '')[-2000:]}{done.stderr}"
        )
        return done

    def astar(self, arguments, stdin="", status=0, **options):
        words = shlex.split(arguments) if isinstance(arguments, str) else arguments
        return self.execute([ASTAR, *words], stdin, status, **options)

    def shell(self, script, status=0):
        return self.execute(["bash", "-euo", "pipefail", "-c", script], status=status)

    def results(self, arguments, stdin="", status=0):
        lines = self.astar(f"{arguments} --format json", stdin, status).stdout.splitlines()
        return [json.loads(line) for line in lines]

    def result(self, arguments, stdin="", status=0):
        (only,) = self.results(arguments, stdin, status)
        return only

    def assertFields(self, result, **wanted):
        for name, value in wanted.items():
            if isinstance(value, float):
                self.assertAlmostEqual(result[name], value, delta=1e-6, msg=name)
            else:
                self.assertEqual(result[name], value, name)

    def assertSays(self, arguments, *words, stdin="", status=2):
        message = self.astar(arguments, stdin, status).stderr
        for word in words:
            self.assertIn(word, message, arguments)
