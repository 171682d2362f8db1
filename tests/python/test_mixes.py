"""The mixes of options that the program is tested with, as keywords. They must do the same."""

import json
import os
import re
import subprocess
import sys
import tempfile
import unittest
import warnings
from pathlib import Path

import numpy as np
from astar_grid import Grid
from numpy.testing import assert_allclose

sys.path.append(str(Path(__file__).resolve().parents[1] / "cli"))

import mix_table as table
import mix_world as world

ONLY_THE_PROGRAM = {"saved paths", "neighbour list", "corner list", "means", "all-pairs"}
FLEET = {"agents", "improve"}
FLAGS = {"smooth", "exact_ends", "fewest_turns", "any_order"}


def keyword(option):
    names = {"algo": "algorithm", "from-costs": "source_costs", "to-costs": "goal_costs"}
    return names.get(option, option.replace("-", "_"))


def idle(on):
    """Cells are in no coordinate system, and options are checked apart from the via points."""
    rows = table.idle_rows(on - {"via"}) - {"crs"}
    if not on & {"vector ends", "id", "links", "avoid", "vector keep-out"}:
        rows |= on & {"crs"}
    return {keyword(table.ROWS[name].option) for name in rows}


class Mixes(unittest.TestCase):
    def test_every_mix_in_every_method(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, Path.cwd())
        for on in table.cases(300):
            os.chdir(tempfile.mkdtemp(dir=folder.name))
            methods = [] if on & table.FIELD_ENDS else ["find", "find_many"]
            methods += (
                ["field"]
                if all(table.takes("field", name) for name in on) and "id" not in on
                else []
            )
            scene = table.Scene(on, Path())
            for method in [] if on & (ONLY_THE_PROGRAM | FLEET) else methods:
                with (
                    self.subTest(method, on=sorted(on)),
                    warnings.catch_warnings(record=True) as warned,
                ):
                    warnings.simplefilter("always")
                    if reasons := table.refusals(on, method):
                        self.assertRaisesRegex(
                            ValueError, "|".join(reasons), self.check, method, scene
                        )
                        continue
                    self.check(method, scene)
                    notes = "\n".join(str(warning.message) for warning in warned)
                    self.assertEqual(set(re.findall(r"(\w+) has no effect", notes)), idle(on))

    def test_an_id_without_a_file_gets_a_warning(self):
        with self.assertWarnsRegex(UserWarning, "id has no effect"):
            Grid(np.ones((2, 2))).find((0, 0), (1, 1), id="name")

    def check(self, method, scene):
        on = scene.on
        given = scene.options(*world.field_sides(on)) if method == "field" else scene.options()
        options = {keyword(option): value for option, value in given.items()}
        options |= dict.fromkeys(FLAGS & options.keys(), True)
        if "footprint" in options:
            options["footprint"] = tuple(map(float, options["footprint"].split("x")))
        reading = {name: options.pop(name, None) for name in ("band", "window", "min_cost")}
        grid = Grid.load(options.pop("map"), **reading)
        for name in options.keys() & {"from", "to", "via"}:
            if isinstance(options[name], tuple):
                options[name] = grid.cell(*options[name], crs=options.get("crs"))
        for name in options.keys() & {"source_costs", "goal_costs"}:
            options[name] = np.loadtxt(options[name], delimiter=",")
        start, goal = options.pop("from", None), options.pop("to", None)
        if method == "field":
            field = grid.field(start, goals=goal, **options)
            table.check_field(scene, field.cost)
            return
        options["ties"] = options.get("ties") or (
            "goal" if not on & {"dfs", "sweep", "index", *table.VEHICLE} else None
        )
        if method == "find":
            route = grid.find(start, goal, **options)
        else:
            (route,) = grid.find_many(start, goal, **options)
        table.check_route(
            scene,
            scene.costing,
            route.algorithm,
            "weight" in on,
            route.cost,
            route.positions,
            route.optimal,
        )
        if method == "find" and not scene.needs_gdal(on):
            command = [table.ASTAR, *table.arguments(given), "--format=json"]
            printed = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
            assert_allclose(route.positions, printed["path"], 0, 1e-5)
            self.assertEqual((route.steps, route.expanded), (printed["steps"], printed["expanded"]))
        if "id" in on:
            ids = table.id_of(scene.start), table.id_of(scene.goal)
            self.assertEqual((route.from_id, route.to_id), ids)
