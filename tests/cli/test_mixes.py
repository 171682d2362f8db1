"""Seeded random mixes of the options, in each command and in C. Every mix agrees with a naive planner,
or is refused with its reason, or gets a note that an option has no effect."""

import itertools
import json
import math
import os
import re
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import mix_table as table
import mix_world as world
from mix_table import ROWS, Scene, arguments, takes, words
from numpy.testing import assert_allclose
from support import ASTAR, ENVIRONMENT, ROOT, Case
from test_terminal import TerminalCase

CLIENT = Path(ASTAR).parent / "tests/tests_cli_mix_client"


def options_for(command, scene):
    if command == "field":
        return scene.options(*world.field_sides(scene.on))
    options = scene.options()
    if command in ("batch", "fleet", "map"):
        del options["from"], options["to"]
    return options


FLAGS = ("means", "smooth", "exact-ends", "fewest-turns", "all-pairs", "any-order")


class Table(Case):
    def test_a_command_refuses_what_it_does_not_take(self):
        for name, row in ROWS.items():
            for command in words():
                if f"--{row.option}" not in words(command) and row.option not in ("to", "from"):
                    given = arguments({row.option: row.value or (None if name in FLAGS else 1)})
                    self.assertSays([command, "--map=empty", *given], f"--{row.option}", command)

    def test_a_check_of_scenarios_says_what_can_upset_it(self):
        scenario = ROOT / "maps/rooms.map.scen"
        self.assertSays(["batch", "--check", "--min-cost=3", scenario], "--min-cost", status=1)

    def test_an_option_without_the_one_that_it_needs_says_so(self):
        for name, row in ROWS.items():
            for command in ("plan", "compare", "batch", "field") if row.needs else ():
                if takes(command, name):
                    given = [command, "--map=empty", *arguments({row.option: row.value})]
                    self.write("slopes.csv", "-10,1\n10,1\n")
                    given += [self.write("q", "0 0 1 1\n")] if command == "batch" else []
                    done = run(self.folder, given)
                    self.assertIn(row.needs, done.stdout + done.stderr, given)


def run(folder, given, program=ASTAR):
    return subprocess.run(
        [program, *given], cwd=folder, env=ENVIRONMENT, capture_output=True, text=True, timeout=300
    )


class Mixes(Case):
    def test_every_mix_in_every_command(self):
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            faults = [
                fault for found in pool.map(self.faults_of, table.cases(400)) for fault in found
            ]
        if faults:
            self.fail(f"{len(faults)} faults:\n" + "\n".join(faults))

    def faults_of(self, on):
        commands = [each for each in table.COMMANDS[:-1] if all(takes(each, name) for name in on)]
        if len(on) > 1 and Scene.needs_gdal(on):  # GDAL is slow to start, so one command must do.
            commands = commands[:1] + [
                each for each in commands[1:] if each == "field" and "globe" in on
            ]
        faults = []
        with tempfile.TemporaryDirectory() as folder:
            scene = Scene(on, Path(folder)) if commands else None
            for command in commands:
                try:
                    self.check(command, scene)
                except (AssertionError, LookupError, TypeError, ValueError) as error:
                    faults.append(f"{command} with {sorted(on)}: {error!r}")
        return faults

    def check(self, command, scene):
        on, options = scene.on, options_for(command, scene)
        options["format"] = "csv" if command == "map" else "json"
        queries = []
        if command == "compare":
            options.setdefault("algo", ",".join(words("compare", "--algo")))
        if command in ("compare", "batch") and "means" not in on:
            options["paths"] = None
        if command == "batch" and on & {"id", "all-pairs"}:
            options["all-pairs"] = None
            ends = [scene.start, scene.goal, *world.FROM_COSTS, *world.TO_COSTS]
            queries = [scene.write_points("queries.csv", ends)]
        elif command in ("batch", "fleet"):
            ends = scene.typed(scene.start), scene.typed(scene.goal)
            scene.write("queries.csv", [ends[0] + ends[1], ends[1] + ends[0]])
            queries = ["queries.csv"]
        done = run(scene.folder, [command, *arguments(options), *queries])

        reasons = table.refusals(on, command)
        if command == "plan":
            self.check_client(scene, options, done)
        if "no use" in reasons and command in ("compare", "batch"):
            return  # These two give each algorithm only the options that it takes.
        if reasons and (command != "map" or done.returncode != 0):
            # These two commands go on, and mark the rows that they cannot serve.
            self.assertTrue(done.returncode == 2 or command in ("compare", "batch"))
            others_serve = command == "compare" and on & {
                "hexagonal",
                "weight",
                "any",
                *table.VEHICLE,
            }
            self.assertNotIn('"found"', "" if others_serve else done.stdout)
            self.assertRegex(done.stderr, "|".join(reasons))
            return
        self.assertEqual(done.returncode, 0, done.stderr)
        noted = set(re.findall(r"--([a-z-]+) has no effect", done.stderr))
        self.assertEqual(noted, self.idle_options(command, on), done.stderr)
        if command == "map":
            self.check_map(scene, done.stdout)
            return
        results = [json.loads(line) for line in done.stdout.splitlines()]
        if command == "field":
            values = [[math.inf if v is None else v for v in row] for row in results[0]["values"]]
            table.check_field(scene, values)
        elif command == "fleet":
            self.check_fleet(scene, results[0]["paths"])
        elif command == "compare":
            self.check_comparison(scene, results)
        else:
            self.check_result(scene, results[0], scene.costing)
            if "saved paths" in on:
                saved = json.loads((scene.folder / "paths.geojson").read_text())["features"]
                self.assertEqual(saved[0]["properties"]["cost"], results[0]["cost"])

    def check_client(self, scene, options, program):
        """A C program must be refused alike, or find the very same path."""
        done = run(scene.folder, arguments(options), CLIENT)
        self.assertEqual(done.returncode, program.returncode, done.stderr)
        if done.returncode == 0:
            cost, *path = done.stdout.splitlines()
            result = json.loads(program.stdout)
            assert_allclose(float(cost), result["cost"], 1e-6)
            assert_allclose([json.loads(f"[{each}]") for each in path], result["path"], 0, 1e-5)

    def idle_options(self, command, on):
        idle = table.idle_rows(table.for_fleet(on) if command == "fleet" else on) & on
        if command == "map":  # A saved map holds only its cells' costs.
            idle |= on & {"hex", "wrap", "links"}
            idle |= set() if on & {"links", "vector keep-out"} else on & {"crs"}
        if command == "field":
            idle |= on & {"id"}
        if command == "compare" and not on & {
            *table.ALGORITHMS,
            "elevation",
            "globe",
            "fewest-turns",
            *table.VEHICLE,
        }:
            idle -= (
                {"fastest"}
                if "turn-cost" in on and ("16" not in on or not on & {"diagonal", "oblong cells"})
                else set()
            )  # BFS ignores turns.
        return {ROWS[name].option for name in idle}

    def check_map(self, scene, text):
        costs, (columns, rows) = world.cell_costs(scene.on), world.columns_and_rows(scene.on)
        saved = [
            [float(n) for n in line.split(",")]
            for line in text.removeprefix("costs\n").splitlines()
        ]
        saved = [[0 if cost == math.inf else cost for cost in row] for row in saved]
        self.assertEqual(saved, [[costs.get((x, y), 0) for x in columns] for y in rows])

    def check_fleet(self, scene, positions):
        """Two agents change places."""
        moves = world.moves(table.costing(table.for_fleet(scene.on)))
        paths = [[scene.cell_at(*at) for at in path] for path in positions]
        ends = [(scene.start, scene.goal), (scene.goal, scene.start)]
        self.assertEqual([(path[0], path[-1]) for path in paths], ends)
        ticks = [
            [path[min(tick, len(path) - 1)] for path in paths]
            for tick in range(max(map(len, paths)))
        ]
        for now, then in itertools.pairwise(ticks):
            self.assertTrue(all(b == a or b in moves[a] for a, b in zip(now, then)), ticks)
            self.assertTrue(then[0] != then[1] and then != now[::-1], ticks)

    def check_comparison(self, scene, results):
        served = [result for result in results if result.get("status") != "unsupported"]
        served = [result for result in served if result.get("solved") != 0]
        self.assertTrue(served)
        for name, key in ("neighbour list", "neighbours"), ("corner list", "cut_corners"):
            has_effect = name in scene.on - table.idle_rows(scene.on)
            has_effect &= not (key == "cut_corners" and "radius" in scene.on)
            if scene.on & table.VEHICLE:
                continue
            self.assertEqual(len({result[key] for result in served} - {None}) > 1, has_effect, key)
        for result in served:
            rows = {"4"} if result["neighbours"] == 4 else set()
            rows |= {"cut corners"} if result["cut_corners"] == "always" else set()
            self.check_result(scene, result, table.costing(scene.on | rows))

    def check_result(self, scene, result, rules):
        on, algorithm = scene.on, result["algorithm"]
        best = world.cheapest(rules, scene.start, scene.goal)
        promises_best = algorithm not in ("bfs", "dfs", "greedy")
        if "means" in on:
            is_exact = promises_best and not on & {"weight", "smooth", "any", *table.VEHICLE}
            self.assertTrue(not is_exact or math.isclose(result["cost"], best, rel_tol=1e-5))
            return
        self.assertEqual(result["status"], "found", algorithm)
        table.check_route(
            scene,
            rules,
            algorithm,
            result["weight"] > 1,
            result["cost"],
            result["path"],
            result["optimal"],
        )
        if "id" in on:
            ids = table.id_of(scene.start), table.id_of(scene.goal)
            self.assertEqual((result["from_id"], result["to_id"]), ids)
        if on & {*table.ALGORITHMS} - {"auto"}:
            self.assertIn(algorithm, on)
        if algorithm == "astar" and "hexagonal" in on and "auto" not in on:
            self.assertEqual(result["heuristic"], "hexagonal")
        if algorithm == "astar" and "fastest" in on and "any" not in on:
            self.assertEqual(result["ties"] == "fastest", "fastest" not in table.idle_rows(on))


class View(TerminalCase):
    def test_each_option_that_changes_a_cost(self):
        for name in ROWS:
            if takes("view", name) and ROWS[name].changes_costs:
                with self.subTest(name):
                    self.setUp()
                    scene = Scene(table.with_needs(name), self.folder)
                    self.view(" ".join(f"'{word}'" for word in arguments(scene.options())))
                    self.press("Enter")
                    screen = self.wait_until(lambda screen: re.search(r"cost \d+\.\d", screen))
                    shown = float(re.search(r"cost ([\d.]+)", screen)[1])
                    assert_allclose(
                        shown, world.cheapest(scene.costing, scene.start, scene.goal), 1e-5
                    )
                self.doCleanups()
