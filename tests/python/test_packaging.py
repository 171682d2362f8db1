"""The package installs from its source distribution, outside the checkout."""

import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = f"""
import astar_grid, importlib.resources
grid = astar_grid.Grid.load({str(ROOT / "maps/rooms.txt")!r})
print(grid.find((0, 0), (19, 19)).status, astar_grid.__file__)
assert astar_grid.Grid.load({str(ROOT / "maps/valley.tif")!r}).shape == (90, 120)
assert importlib.resources.files("astar_grid").joinpath("py.typed").is_file()
"""


class Packaging(unittest.TestCase):
    def run_python(self, folder, *arguments):
        environment = {**os.environ, "PYTHONPATH": str(folder / "site")}
        done = subprocess.run(
            [sys.executable, *arguments],
            cwd=folder,
            env=environment,
            capture_output=True,
            text=True,
        )
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout

    def test_a_wheel_from_the_source_distribution(self):
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            shutil.copytree(
                ROOT,
                folder / "source",
                ignore=shutil.ignore_patterns(
                    "build", "build-*", ".git", "*.egg-info", "node_modules"
                ),
            )
            self.run_python(
                folder,
                "-m",
                "build",
                "--no-isolation",
                "--skip-dependency-check",
                "-o",
                "dist",
                "source",
            )
            shutil.rmtree(folder / "source")
            (wheel,) = (folder / "dist").glob("*.whl")
            self.run_python(
                folder, "-m", "pip", "install", "--no-index", "--no-deps", "-t", "site", wheel
            )
            self.assertIn(f"found {folder / 'site'}", self.run_python(folder, "-c", PROGRAM))
