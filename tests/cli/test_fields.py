"""Starting costs, corridors, and the algorithms sweep and auto."""

import numpy as np
from support import MAPS, Case, csv_rows

HALL = ".....\n"


def raster(values, x=100, cell=10):
    header = (
        f"ncols 5\nnrows 1\nxllcorner {x}\nyllcorner 200\ncellsize {cell}\nNODATA_value -9999\n"
    )
    return f"{header}{values}\n"


class FieldCase(Case):
    def values(self, arguments, stdin=HALL):
        return self.result(f"field {arguments}", stdin)["values"]


class StartingCosts(FieldCase):
    def test_any_matrix_gives_raw_values(self):
        np.save(self.folder / "a.npy", np.array([[0, np.nan, 9, np.inf, -1.5]]))
        self.write("a.csv", "0,nan,9,inf,-1.5\n")
        self.write("a.txt", "0;NaN;9;-inf;-1.5\r\n\r\n")
        self.write("a.asc", raster("0 -9999 9 -9999 -1.5"))
        for name in ("a.npy", "a.csv", "a.txt", "a.asc"):
            options = f"--map - --from-costs {name}"
            self.assertEqual(self.values(options), [[0, 1, 0.5, -0.5, -1.5]], name)
            self.assertEqual(self.values(f"{options} --layer nearest"), [[0, 0, 2, 2, 2]], name)

    def test_zeros_and_ones_are_no_mask(self):
        self.write("a.csv", "0,1,1,0,1\n")
        self.assertEqual(self.values("--map - --to-costs a.csv"), [[0, 1, 1, 0, 1]])

    def test_costs_and_limits_are_in_the_maps_units(self):
        self.write("map.asc", raster("2 2 2 2 2"))
        self.write("a.asc", raster("-40 -9999 -9999 -9999 -9999"))
        options = "--map map.asc --to-costs a.asc"
        self.assertEqual(self.values(options), [[-40, -20, 0, 20, 40]])
        self.assertEqual(self.values(f"{options} --max-cost 0"), [[-40, -20, 0, None, None]])
        self.assertEqual(self.values(f"{options} --max-cost -20")[0][:3], [-40, -20, None])
        self.assertEqual(self.values(f"{options} --window 101,201,129,209"), [[-40, -20, 0]])
        self.assertSays(f"field {options} --max-cost -41", "--max-cost", status=3)
        self.assertSays("field --map map.asc --max-cost -1", "at least 0")

    def test_a_saved_field_reads_back(self):
        self.write("map.asc", raster("2 2 2 2 2"))
        self.write("a.csv", "-10019,nan,nan,nan,nan\n")
        self.write("steep.asc", raster("9 9 9 9 9"))
        wanted = [[-10019, -9999, -9979, -9959, -9939]]
        for name in ("f.csv", "f.npy", "f.asc", "f.tif"):
            self.astar(f"field --map map.asc --from-costs a.csv --output {name}")
            # -9999 is the usual no-data. If it were lost, the steeper map would show that.
            ends = self.values(f"--map steep.asc --from-costs {name}")
            self.assertEqual(ends, wanted, name)

    def test_files_that_do_not_fit_are_refused(self):
        self.write("map.asc", raster("2 2 2 2 2"))
        for content, words in (
            (raster("0 0 0 0 0", x=105), "105"),
            (raster("0 0 0 0 0", cell=20), "map's cells"),
            ("0,1\n", "2x1"),
            ("nan,nan,nan,nan,nan\n", "no finite number"),
            ("0,-1e300,0,0,0\n", "cell 1,0"),
            ("..#..\n", "numbers"),
        ):
            self.write("costs", content)
            self.assertSays("field --map map.asc --from-costs costs", "costs", words)
        self.assertSays("field --map map.asc --to 105,205 --to-costs costs", "not both")
        self.assertSays("field --map - --to-costs -", "only once")
        self.write("a.csv", "0,0,0,0,0\n")
        self.assertSays("field --map map.asc --to-costs a.csv --output a.csv", "both an input")

    def test_blocked_ends_are_skipped(self):
        self.write("a.csv", "-5,nan,0\n")
        self.assertSays("field --map - --from-costs a.csv", "1 of", stdin="#..\n", status=0)
        self.assertSays("field --map - --from-costs a.csv", "2 of", stdin="#.#\n", status=1)

    def test_negative_costs_are_drawn(self):
        self.write("a.csv", "-2,nan,nan,nan,nan\n")
        text = self.astar("field --map - --from-costs a.csv --image a.svg", HALL).stdout
        self.assertEqual(text.split()[:3], ["-2.00", "-1.00", "0.00"])
        self.assertIn("cost -2 to 2", (self.folder / "a.svg").read_text())


class Corridors(FieldCase):
    def test_a_value_is_the_cost_of_plan_by_way_of_its_cell(self):
        options = f"--map {MAPS}/marsh.txt --from 0,0 --to '9,9;12,3'"
        values = self.values(options)
        for x, y in ((0, 0), (5, 2), (3, 11)):
            self.assertAlmostEqual(values[y][x], self.result(f"{options} --via {x},{y}")["cost"], 5)

    def test_the_limit_bounds_the_sum(self):
        options = "--map - --from 1,0 --to 2,0 --max-cost"
        self.assertFields(
            self.result(f"field {options} 3", HALL), values=[[3, 1, 1, 3, None]], reached=4
        )
        self.write("a.csv", "nan,nan,nan,-9,nan\n")
        self.assertEqual(
            self.values("--map - --from 0,0 --to-costs a.csv --max-cost -5"), [[-6] * 4 + [None]]
        )

    def test_statuses(self):
        corridor = "field --map - --from 0,0 --to 2,0"
        self.assertSays(f"{corridor} --layer next", "only --layer cost", stdin=HALL)
        self.assertSays(f"{corridor} --max-cost 1", "--max-cost", stdin=HALL, status=3)
        self.assertSays(f"{corridor} --max-cost 1", "no path", stdin=".#.\n", status=1)
        self.assertSays(corridor, "2,0", stdin="..#\n", status=1)

    def test_the_picture(self):
        self.astar("field --map - --from 1,0 --to 2,0 --image a.svg", HALL)
        self.assertIn("cost 1 to 5", (self.folder / "a.svg").read_text())
        shaded = self.astar("field --map empty --size 90x1 --from 0,0 --to 9,0").stdout
        self.assertRegex(shaded, r"^S0+G0+1+2+3+4+5+6+7+8+9+\n")
        self.assertIn("from 9 to 169", shaded)


class SweepAndAuto(Case):
    def test_a_result_names_the_algorithm_that_ran(self):
        cost = self.result("--map rooms")["cost"]
        self.assertFields(self.result("--map rooms --algo sweep"), algorithm="sweep", cost=cost)
        for command in ("", "--explored", "compare"):
            result = self.result(f"{command} --map rooms --algo auto")
            again = self.result(f"{command} --map rooms --algo {result['algorithm']}")
            self.assertNotEqual(result["algorithm"], "auto")
            self.assertFields(result, cost=cost, heuristic=again["heuristic"], ties=again["ties"])
        self.assertRegex(self.astar("compare --algo auto").stdout, r"auto \(\w+\)")

    def test_a_sweep_has_nothing_to_watch(self):
        self.assertSays("--map rooms --algo sweep --explored", "no search to watch")
        self.astar("--map rooms --algo sweep --image a.svg")
        self.astar("compare --algo sweep,auto --image a.svg")

    def test_batches(self):
        self.astar(f"batch --check --algo sweep,auto {MAPS}/rooms.map.scen")
        points = "\n".join(f"{2 * (i * 7 % 30)},{2 * (i * 11 % 29)}" for i in range(9))
        costs = []
        for algorithm in ("jps", "astar", "sweep", "auto"):
            command = f"batch - --all-pairs --map maze --size 61 --algo {algorithm}"
            rows = csv_rows(self.astar(command, points).stdout)
            self.assertNotIn("auto", {row["algorithm"] for row in rows})
            costs.append([row["cost"] for row in rows])
        self.assertEqual(costs[1:], costs[:1] * 3)
