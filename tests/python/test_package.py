"""astar_grid, held to a naive Dijkstra and to the astar command."""

import copy
import heapq
import io
import json
import math
import os
import pickle
import re
import signal
import subprocess
import tempfile
import threading
import time
import unittest
import unittest.mock
from pathlib import Path

import numpy as np
from astar_grid import Grid, Options, _core
from PIL import Image

MAPS = Path(__file__).resolve().parents[2] / "maps"
EXACT = ("astar", "dijkstra", "jps", "index", "bidirectional")


def naive_costs(costs, start, step_cost="enter"):
    best, queue = np.full(costs.shape, math.inf), [(0.0, start)]
    while queue:
        cost, (y, x) = heapq.heappop(queue)
        if best[y, x] < math.inf or not costs[y, x]:
            continue
        best[y, x] = cost
        for v in range(max(y - 1, 0), min(y + 2, costs.shape[0])):
            for u in range(max(x - 1, 0), min(x + 2, costs.shape[1])):
                if costs[v, u] and costs[y, u] and costs[v, x]:
                    price = costs[v, u] if step_cost == "enter" else (costs[v, u] + costs[y, x]) / 2
                    heapq.heappush(queue, (cost + math.hypot(v - y, u - x) * price, (v, u)))
    return best


def random_costs(random, shape=(9, 13)):
    return random.choice([0, 1, 1, 2.5, 7], shape)


def command(*arguments):
    run = subprocess.run([os.environ["ASTAR"], *arguments, "--format", "json"], capture_output=True)
    return json.loads(run.stdout)


RELEASED = Path(__file__).resolve().parents[1] / "released"


def picture_of(shown):
    return Image.open(io.BytesIO(shown._repr_png_()))


class Results(unittest.TestCase):
    def test_routes_and_fields_follow_edits(self):
        random = np.random.default_rng(1)
        costs = random_costs(random)
        grid = Grid(costs)
        for turn in range(60):
            y, x = random.integers(8, size=2)
            costs[y : y + 2, x] = grid[y : y + 2, x] = random_costs(random, 2)
            costs[0, 0] = grid[0, 0] = 1
            step_cost = ("enter", "mean")[turn // 30]
            expected = naive_costs(costs, (0, 0), step_cost)
            field = grid.field([(0, 0)], step_cost=step_cost)
            np.testing.assert_allclose(field.cost, expected, rtol=1e-6)
            goals = np.argwhere(costs > 0)
            for algorithm in EXACT:
                routes = grid.find_many((0, 0), goals, algorithm=algorithm, step_cost=step_cost)
                np.testing.assert_allclose(
                    [each.cost for each in routes], expected[costs > 0], rtol=1e-6
                )
            for unit in (
                {"radius": 0.7},
                {"square": 2},
                {"unit_costs": {0: 3, 7: 0}},
                {"keep_out": (1, 1, 2, 2)},
            ):
                fresh = Grid(costs).field(goals=goals[::9], **unit)
                np.testing.assert_allclose(grid.field(goals=goals[::9], **unit).cost, fresh.cost)

    def test_the_command_agrees_on_a_ros_map(self):
        grid = Grid.load(MAPS / "office.yaml")
        route = grid.find(
            grid.cell(1.02, 1.01),
            grid.cell(8.5, 1),
            via=[grid.cell(3, 5)],
            radius=0.25,
            smooth=True,
            exact_ends=True,
            spacing=0.5,
            keep_out=[(4, 0, 4.2, 1)],
        )
        expected = command(
            *f"--map {MAPS}/office.yaml --from 1.02,1.01 --to 8.5,1 --via 3,5 --radius 0.25".split(),
            *"--smooth --exact-ends --spacing 0.5 --keep-out 4,0,4.2,1".split(),
        )
        self.assertEqual((route.status, route.turns), ("found", expected["turns"]))
        for ours, name in (
            (route.positions, "path"),
            (route.poses, "poses"),
            (route.cost, "cost"),
            (route.clearance, "clearance"),
        ):
            np.testing.assert_allclose(ours, expected[name], atol=2e-6)

    def test_generators_keep_their_corner_rule(self):
        for name in ("rooms", "maze", "random", "checkerboard"):
            grid = pickle.loads(pickle.dumps(Grid.generate(name, size=21)))
            self.assertAlmostEqual(
                grid.find((0, 0), (20, 20)).cost, command("--map", name, "--size", "21")["cost"], 5
            )

    def test_lists_limits_and_no_path(self):
        grid = Grid([[1, 1, 1, 0, 1]])
        route = grid.find([(0, 4), (0, 0)], [(0, 3), (0, 2)])
        self.assertEqual((route.start_index, route.goal_index, route.cost), (1, 1, 2))
        self.assertEqual(route.poses.tolist(), [[0, 0, 0], [1, 0, 0], [2, 0, 0]])
        for _ in range(2):
            route = grid.find((0, 0), (0, 4))
            self.assertEqual(
                (route.status, route.cost, route.path.shape), ("no-path", math.inf, (0, 2))
            )
        self.assertEqual((route.expanded, route.poses.shape, bool(route)), (0, (0, 3), False))
        self.assertEqual(grid.find((0, 0), (0, 4), nearest=True).status, "nearest")
        self.assertEqual(grid.find((0, 0), (0, 2), max_cost=1.5).status, "limit")
        self.assertEqual(grid.find_many([], []), [])
        self.assertEqual(grid.find((0, 0), (0, 4), max_expansions=2).status, "limit")

    def test_a_field_has_steps_and_paths(self):
        field = Grid([[1, 1, 1, 1, 1, 0, 1]]).field(goals=[(0, 0), (0, 3)])
        self.assertEqual(field.next.tolist(), [[0, 5, 1, 0, 5, -1, -1]])
        self.assertEqual(field.nearest.tolist(), [[0, 0, 1, 1, 1, -1, -1]])
        self.assertEqual(
            (field.path((0, 4)).tolist(), len(field.path((0, 6)))), ([[0, 4], [0, 3]], 0)
        )

    def test_a_trace_and_a_check(self):
        grid = Grid(np.ones((1, 3)))
        route = grid.find((0, 0), (0, 2), trace=True, ties="goal")
        expanded = route.trace[route.trace["expanded"]]
        self.assertEqual(
            (expanded["g"].tolist(), expanded["parent"][-1].tolist()), ([0, 1, 2], [0, 1])
        )
        grid[0, -1] = 0
        self.assertEqual(grid.check(route.path), 2)

    def test_results_outlive_their_grid_and_show_as_pictures(self):
        grid = Grid.generate("rooms")
        route, field = grid.find((0, 0), (19, 19), smooth=True), grid.field((0, 0))
        del grid
        for shown in (
            route,
            field,
            copy.deepcopy(route),
            pickle.loads(pickle.dumps(field)),
            Grid(np.ones((2, 900))),
        ):
            self.assertIn(picture_of(shown).width, (800, 900))
        self.assertIn((0, 140, 100), picture_of(route).getdata())
        self.assertEqual(pickle.loads(pickle.dumps(route)).path.tolist(), route.path.tolist())

    def test_a_picture_is_the_commands(self):
        route = Grid.generate("rooms").find((0, 0), (19, 19), algorithm="index")
        with tempfile.TemporaryDirectory() as folder:
            command("--map", "rooms", "--algo", "index", "--image", f"{folder}/a.png")
            with Image.open(f"{folder}/a.png") as expected:
                self.assertEqual(picture_of(route).tobytes(), expected.tobytes())

    def test_thin_walls_show_in_a_shrunk_picture(self):
        costs = np.ones((40, 9000))
        costs[:, 4001] = 0
        grid = Grid(costs)
        for shown in (grid, grid.field([(0, 0), (0, 8999)])):
            row = np.asarray(picture_of(shown).convert("L"))[2].astype(int)
            self.assertLess(row[500], row[498] - 20)

    def test_the_textbook_search_is_the_commands(self):
        grid = Grid.generate("rooms")
        for algorithm, ties in (
            ("dfs", None),
            ("bfs", "goal"),
            ("greedy", None),
            ("astar", "fastest"),
            ("astar", "last"),
            ("index", None),
        ):
            route = grid.find((0, 0), (19, 19), algorithm=algorithm, ties=ties)
            expected = command(
                "--map", "rooms", "--algo", algorithm, *(("--ties", ties) * bool(ties))
            )
            for name in ("algorithm", "ties", "peak_open", "expanded", "generated", "density"):
                self.assertEqual(getattr(route, name), expected[name], (algorithm, ties, name))

    def test_a_trace_takes_the_textbook_search_unless_told_otherwise(self):
        grid = Grid(np.ones((1, 3)), resolution=2)
        for ties, expected in ((None, ("goal", 1)), ("fastest", ("fastest", None))):
            route = grid.find((0, 0), (0, 2), trace=True, ties=ties)
            self.assertEqual((route.ties, route.peak_open), expected)
        last = grid.find((0, 0), (0, 2), trace=True, algorithm="dfs").trace[-1]
        self.assertEqual((last["g"], last["f"]), (4, 0))

    def test_results_describe_their_map(self):
        for name, density in (("random", 0.1), ("empty", None)):
            grid = copy.deepcopy(Grid.generate(name, (3, 5), density=0.1))
            route = grid.find((0, 0), (2, 4))
            self.assertEqual((route.width, route.height, route.density), (5, 3, density))

    def test_a_field_is_repaired_and_not_filled_again(self):
        grid = Grid(np.ones((3, 3)))
        with unittest.mock.patch.object(_core, "field", wraps=_core.field) as fill:
            for cost in (1, 2, 3):
                grid[:, 1] = cost
                field = grid.field((0, 0), unit_costs={1: 2}, max_cost=9)
                self.assertEqual((field.cost[0, 1], fill.call_count), (max(cost, 2), 1))

    def test_pickles_of_release_0_3_open(self):
        """A grid with a link in UTM, its route and field, exact ends in metres, and a grid in degrees."""
        saved = (RELEASED / "0.3.0/objects.pickle").read_bytes()
        grid, route, field, exact, globe = pickle.loads(saved)
        self.assertEqual(dict(grid.links), {((0, 1), (0, 3)): 12.5})
        costs = route.cost, route.trace["f"][-1], grid.find((0, 0), (1, 3)).cost, field.cost[1, 3]
        np.testing.assert_allclose(costs, 177.5)
        self.assertEqual(Grid.load(RELEASED / "0.3.0/saved/walls.tif").costs.sum(), 10)
        self.assertEqual(route.positions[-1].tolist(), [500105, 5200045])
        np.testing.assert_allclose(exact.positions[[0, -1]], [[1.1, 3.4], [2.9, 2.1]])
        self.assertAlmostEqual(exact.clearance, 0.25)
        self.assertEqual(pickle.loads(pickle.dumps(route)).cost, route.cost)
        self.assertAlmostEqual(globe.find((0, 0), (0, 1)).cost, 56639, delta=1)

    def test_pickles_of_release_0_2_open(self):
        """That release pickled a 2x3 grid of 2 m cells, a route across it, and a field."""
        grid, route, field = pickle.loads((RELEASED / "0.2.0/objects.pickle").read_bytes())
        self.assertEqual(grid.costs.tolist(), [[1, 0, 1], [1, 2.5, 1]])
        self.assertEqual((grid.cell(11, 21), grid.find((0, 0), (0, 2)).cost), ((1, 0), 11))
        self.assertEqual(route.path.tolist(), [[0, 0], [1, 0], [1, 1], [1, 2], [0, 2]])
        self.assertEqual((route.status, route.cost, route.trace["g"][-1]), ("found", 11, 11))
        self.assertEqual(route.positions[0].tolist(), [11, 23])
        self.assertEqual((field.cost[0, 2], field.path((0, 2)).tolist()), (11, route.path.tolist()))
        for name in dir(route):
            getattr(route, name)
        for shown in (grid, route, field):
            self.assertEqual(picture_of(shown).size, (144, 96))


class Manual(unittest.TestCase):
    def test_its_examples_run(self):
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(MAPS.parent)
        for page in ("README.md", "docs/python.md", "docs/moves.md"):
            examples = re.findall(r"```python\n(.*?)```", Path(page).read_text(), re.S)
            names = {}
            exec("".join(examples), names)
            self.assertEqual(names["route"].status, "found")
        exec(re.search(r"```python\n(.*?)```", Path("docs/fleets.md").read_text(), re.S)[1], names)
        self.assertEqual(names["plan"].status, "found")


class Input(unittest.TestCase):
    def test_arrays_are_taken_as_they_come(self):
        costs = np.array([[1, 0, 3], [4, 5, 100]])
        frozen = costs.astype("f4")
        frozen.flags.writeable = False
        kinds = [
            costs.astype(kind)
            for kind in ("i1", "u1", "i2", ">u2", "i4", "u4", "u8", "f2", ">f4", "g")
        ]
        views = [
            np.asfortranarray(costs, "f8"),
            costs.astype("u1")[::-1, ::-1].copy()[::-1, ::-1],
            costs.astype("f8").repeat(2, 1)[:, ::2],
        ]
        walls = [
            np.ma.array(costs + (costs == 0), mask=costs == 0),
            *(np.where(costs, costs, each) for each in (-1, np.nan, np.inf)),
        ]
        for array in (*kinds, *views, *walls, frozen, costs.tolist()):
            self.assertEqual(Grid(array).costs.tolist(), costs.tolist())
        self.assertEqual(Grid(costs > 0).costs.tolist(), Grid.from_walls(costs == 0).costs.tolist())

    def test_any_index_edits(self):
        costs = np.ones((4, 5))
        grid = Grid(costs)
        keys = (
            1,
            (slice(None, None, 2), -1),
            costs.cumsum().reshape(4, 5) > 17,
            ([0, 1], [2, 3]),
            (slice(3, 1), 0),
            (2, slice(1, 99)),
        )
        for value, key in enumerate(keys):
            costs[key] = grid[key] = value / 2
            np.testing.assert_array_equal(grid.costs, costs)
            np.testing.assert_array_equal(grid[key], costs[key])

    def test_arithmetic_on_cells_does_not_wrap(self):
        grid = Grid([[128, 1]])
        grid[:, :] *= 2
        grid[0, 1] -= 0.5
        self.assertEqual(grid.costs.tolist(), [[256, 1.5]])
        with self.assertRaises(ValueError):
            grid[0][0] = 1
        grid[0, 0] = 1.5
        self.assertEqual(grid.find((0, 0), (0, 1), algorithm="theta").cost, 1.5)

    def test_true_costs_1_whatever_its_byte(self):
        free = np.array([[255, 0, 2]], np.uint8).view(bool)
        grid = Grid(free)
        self.assertEqual(grid.costs.tolist(), [[1, 0, 1]])
        grid[:, :] = free
        self.assertEqual(grid.costs.tolist(), [[1, 0, 1]])
        self.assertEqual(Grid.from_walls(free).costs.tolist(), [[0, 1, 0]])

    def test_an_edit_that_would_be_lost_is_refused(self):
        grid = Grid(np.ones((4, 4)))
        for edit in (
            "grid[1:3, 1:3][0, 0] = 0",
            "grid[1:3, 1:3][0][0] = 0",
            "grid[1:3][:, 1] *= 2",
            "grid[:, 1][2] = 0",
            "grid[[0, 1]][0] = 0",
            "grid[...][0, 0] = 0",
        ):
            self.assertRaisesRegex(ValueError, "only a copy", exec, edit, {"grid": grid})
        window = grid[1:3, 1:3]
        window[0, 0] = 5
        window[1][1] = 3
        window[1, 1:] *= 2
        self.assertEqual(grid.costs.sum(), 16)
        grid[1:3, 1:3] = window
        grid[0] *= 2
        self.assertEqual(grid.costs.sum(), 29)
        for plain in (window + 1, pickle.loads(pickle.dumps(window))):
            self.assertIs(type(plain), np.ndarray)
        self.assertIs(type(window.sum()), np.float64)

    def test_a_mask_is_what_its_file_holds_now(self):
        grid = Grid(np.ones((1, 3)), resolution=1)
        with tempfile.TemporaryDirectory() as folder:
            text, image, ros = (Path(folder, name) for name in ("m.txt", "m.pgm", "m.yaml"))
            ros.write_text(
                "image: m.pgm\nresolution: 1\norigin: [0, 0, 0]\nnegate: 0\n"
                "occupied_thresh: 0.65\nfree_thresh: 0.2\n"
            )
            for pause in (0, 0.06):
                for cell, grey, status in ((".", 255, "found"), ("#", 0, "no-path")) * 2:
                    text.write_text(f".{cell}.\n")
                    image.write_bytes(b"P5 3 1 255\n" + bytes([255, grey, 255]))
                    time.sleep(pause)
                    for mask in (str(text), [text], ros) * 2:
                        self.assertEqual(grid.find((0, 0), (0, 2), keep_out=mask).status, status)
            text.unlink()
            self.assertRaises(OSError, grid.find, (0, 0), (0, 2), keep_out=text)
            text.write_text("..\n")
            self.assertRaises(ValueError, grid.find, (0, 0), (0, 2), keep_out=text)

    def test_every_option_is_read_by_its_name(self):
        grid = Grid([[1, 1]])
        for name, kind in Options.__annotations__.items():
            with self.subTest(name):
                if "bool" in str(kind):
                    self.assertEqual(grid.find((0, 0), (0, 1), **{name: True}).cost, 1)
                elif name not in (
                    "keep_out",
                    "links",
                    "avoid",
                    "unit_costs",
                    "id",
                    "crs",
                    "elevation",
                    "slope_cost",
                    "z_factor",
                ):
                    with self.assertRaisesRegex((TypeError, ValueError), f"^{name} is .* not 'q'"):
                        grid.find((0, 0), (0, 1), **{name: "q"})

    def test_files_keep_costs_and_place(self):
        grid = Grid([[0.25, 0], [3, 1e9]], resolution=2, origin=(10, 20, 0))
        with tempfile.TemporaryDirectory() as folder:
            for name in ("a.csv", "a.npy", "a.asc", "a.tif"):
                grid.save(Path(folder, name))
                again = Grid.load(Path(folder, name))
                np.testing.assert_array_equal(again.costs, grid.costs)
            self.assertEqual(pickle.loads(pickle.dumps(again)).cell(11, 21), (1, 0))
            again.field((1, 0)).save(Path(folder, "f.npy"))
            self.assertEqual(np.load(Path(folder, "f.npy"))[0].tolist(), [0.5, math.inf])
            Path(folder, "old.txt").write_text("old")
            self.assertRaises(ValueError, grid.save, Path(folder, "old.txt"))
            self.assertEqual(Path(folder, "old.txt").read_text(), "old")
            self.assertRaises(ValueError, Grid.load, Path(folder, "old.txt"))
            self.assertRaises(FileNotFoundError, Grid.load, Path(folder, "none"))
            self.assertRaises(OSError, Grid.load, folder)

    def test_bad_arguments(self):
        grid = Grid([[1, 2], [1, 1]])
        for costs in ([], [1], [[[1]]], [[1], [1, 2]], [[1e300]], np.broadcast_to(1.0, (1, 40000))):
            self.assertRaises(ValueError, Grid, costs)
        for costs in (None, "map", [[1j]], [[None]]):
            self.assertRaises(TypeError, Grid, costs)
        for error, ends in (
            (IndexError, [(2, 0), (-1, 0), (2**40, 0)]),
            (ValueError, [[], (0.5, 0), (0, 0, 0), (math.nan, 0)]),
            (TypeError, [None, "ab"]),
        ):
            for end in ends:
                self.assertRaises(error, grid.find, (0, 0), end)
        for options in (
            {"algorithm": "best"},
            {"algorithm": "theta"},
            {"algorithm": "bfs", "weight": 2},
            {"weight": 0},
            {"neighbours": 6},
            {"radius": math.nan},
            {"radius": 1, "square": 2},
            {"radius": 1, "cut_corners": "always"},
            {"spacing": 0},
            {"spacing": 1e-9},
            {"square": 2**70},
            {"keep_out": (1, 2)},
        ):
            with self.subTest(options):
                self.assertRaises(ValueError, grid.find, (0, 0), (1, 1), **options)
        self.assertRaises(TypeError, grid.find, (0, 0), (1, 1), algo="jps")
        self.assertRaises(TypeError, grid.find, (0, 0), (1, 1), radius="1")
        self.assertRaises(TypeError, grid.field, (0, 0), smooth=True)
        self.assertRaises(ValueError, grid.find_many, [(0, 0)] * 2, [(1, 1)] * 3)
        self.assertRaises(IndexError, grid.__setitem__, (5, 0), 1)
        self.assertRaises(ValueError, grid.__setitem__, (0, 0), 1e300)


class Threads(unittest.TestCase):
    def test_a_search_sees_the_map_before_an_edit_or_after(self):
        grid = Grid(np.ones((150, 150)))
        seen = set()

        def search(options):
            for _ in range(40):
                seen.add(grid.find((0, 0), (0, 149), **options).cost)
                seen.add(grid.field((0, 0), margin=0.1).cost[0, 149])

        kinds = (
            {"algorithm": "dijkstra"},
            {"algorithm": "index"},
            {"radius": 0.2, "nearest": True},
        )
        threads = [threading.Thread(target=search, args=(each,)) for each in kinds]
        for thread in threads:
            thread.start()
        while any(thread.is_alive() for thread in threads):
            for cost in (2.5, 1):
                grid[:, 70] = cost
                time.sleep(0.001)
        self.assertEqual({round(cost, 4) for cost in seen}, {149, 150.5})

    def test_a_signal_ends_long_work(self):
        grid = Grid(np.random.default_rng(1).uniform(1, 9, (1500, 1500)))
        corners = [(0, 0), (1499, 1499)]
        self.addCleanup(
            signal.signal, signal.SIGALRM, signal.signal(signal.SIGALRM, signal.default_int_handler)
        )
        # Left alone, the first two would outlast the test's time limit.
        for work in (
            lambda: grid.find(*corners, via=corners * 50000),
            lambda: grid.find_many(corners * 50000, corners[::-1] * 50000),
            lambda: grid.find(*corners, algorithm="index"),
        ):
            signal.setitimer(signal.ITIMER_REAL, 0.2)
            self.assertRaises(KeyboardInterrupt, work)
        self.assertEqual(grid.find((0, 0), (3, 3)).status, "found")
