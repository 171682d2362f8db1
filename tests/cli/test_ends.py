"""Lists of ends, via points, limits and fields."""

import xml.etree.ElementTree as xml

from PIL import Image
from support import MAPS, Case, csv_rows

LINE = ".2...#.\n"


class Lists(Case):
    def test_the_pair_that_was_joined_is_named(self):
        self.write("goals.csv", "x,y\n6,0\n5,0\n3,0\n")
        arguments = "--map - --from '0,0;4,0' --to @goals.csv"
        self.assertFields(self.result(arguments, LINE), from_x=4, to_x=3, cost=1.0)
        self.assertSays(arguments, "5,0", "skipped", stdin=LINE, status=0)
        self.assertSays("--map rooms --to 1,1 --to 2,2", "1,1;2,2", status=0)

    def test_bad_lists(self):
        self.write("empty", "\n")
        self.write("bad", "1,1\n2,x\n")
        for points, word in (
            ("@empty", "no points"),
            ("@bad", "line 2"),
            ("'1,1;99,1'", "off the map"),
            ("'1,1;2'", "X,Y"),
        ):
            self.assertSays(f"--map rooms --to {points}", word)
        for algorithm in ("jps", "bidirectional", "index"):
            self.assertFields(
                self.result(f"--map empty --to '5,1;0,2' --algo {algorithm}"), cost=2.0
            )

    def test_via_and_its_failing_leg(self):
        for algorithm in ("bfs", "astar", "jps", "index", "bidirectional"):
            result = self.result(f"--map - --to 2,0 --via 4,0 --via 0,0 --algo {algorithm}", LINE)
            self.assertFields(result, cost=13.0, steps=10, turns=2)
        self.assertSays("--map - --to 2,0 --via '4,0;6,0'", "leg 2", stdin=LINE, status=1)

    def test_limits(self):
        result = self.result("--map - --to 4,0 --max-cost 4.9", LINE, status=3)
        self.assertFields(result, status="limit", cost=None)
        self.assertFields(self.result("--map - --to 4,0 --max-cost 5", LINE), cost=5.0)
        self.assertFields(self.result("--map - --max-cost 2", LINE, status=1), status="no-path")
        result = self.result("--map - --to 4,0 --max-expansions 2 --partial", LINE, status=3)
        self.assertFields(result, status="limit", path=[[0, 0], [1, 0]])

    def test_all_pairs_equal_single_queries(self):
        points = ["0,0", "9,3", "0,0", "30,30", "4,7", "99,0", "17,22", "2,1"]
        pairs = [f"{a},{b}" for i, a in enumerate(points) for j, b in enumerate(points) if i != j]
        for options in (
            "",
            "--max-cost 20",
            "--nearest --margin 2 --step-cost mean",
            "--shard 2/3",
            "--algo jps,dijkstra",
            "--algo dijkstra --max-cost 20",
            "--algo dijkstra --nearest --margin 2 --step-cost mean",
            "--algo dijkstra --neighbours 4 --shard 2/3",
        ):
            command = f"batch - --map random --size 31 --density 0.35 {options} --format csv"
            runs = (
                self.astar(f"{command} --all-pairs", "\n".join(points)),
                self.astar(command, "\n".join(pairs)),
            )
            names = ("id", "from_x", "to_y", "status", "cost")
            self.assertEqual(
                *([[row[name] for name in names] for row in csv_rows(run.stdout)] for run in runs)
            )

    def test_all_pairs_take_no_more_than_about_a_field_a_start(self):
        points = "\n".join(f"{2 * (i * 7 % 30)},{2 * (i * 11 % 29)}" for i in range(40))

        def expanded(options):
            command = f"batch - --all-pairs --size 61 --summary {options}"
            return self.result(command, points)["expanded"]

        fields = 40 * 61 * 61
        self.assertLess(expanded("--map maze --algo dijkstra"), fields)
        self.assertLess(expanded("--map maze"), 2 * fields)
        self.assertLess(expanded("--map empty"), fields / 2)


class Fields(Case):
    def values(self, arguments, stdin=LINE):
        return self.result(f"field --map - {arguments}", stdin)["values"]

    def test_layers_and_directions(self):
        self.assertEqual(self.values(""), [[0, 2, 3, 4, 5, None, None]])
        self.assertEqual(self.values("--from 1,0 --max-cost 2"), [[1, 0, 1, 2, None, None, None]])
        self.assertEqual(self.values("--to 1,0")[0][:3], [2, 0, 2])
        self.assertEqual(self.values("--to '4,0;0,0' --layer next"), [[0, 5, 1, 1, 0, -1, -1]])
        self.assertEqual(self.values("--to '4,0;0,0' --layer nearest"), [[1, 1, 0, 0, 0, -1, -1]])
        self.assertEqual(
            self.astar("field --map - --format csv", ".#.\n").stdout.replace(".000000", ""),
            "0,inf,inf\n",
        )

    def test_a_value_is_the_cost_of_plan(self):
        options = f"--map {MAPS}/office.yaml --from 1,1 --radius 0.25 --margin 0.3"
        self.assertAlmostEqual(
            self.result(f"field {options}")["values"][-11][85],
            self.result(f"{options} --to 8.55,1.05")["cost"],
            5,
        )

    def test_statuses(self):
        self.assertSays("field --map - --from 5,0", "5,0", stdin=LINE, status=1)

    def test_text_and_pictures(self):
        self.assertEqual(
            self.astar("field --map -", LINE).stdout.split()[:7],
            ["0.00", "2.00", "3.00", "4.00", "5.00", "#", "."],
        )
        self.assertIn("tenths of 299", self.astar("field --map empty --size 300x1").stdout)
        for layer, wanted in (
            ("cost", "cost 0 to 3"),
            ("next", "<polyline"),
            ("nearest", ">1</text>"),
        ):
            self.astar(
                f"field --map - --to '0,0;6,0' --max-cost 3 --layer {layer} --image a.svg", LINE
            )
            self.assertIn(wanted, (self.folder / "a.svg").read_text())
            xml.parse(self.folder / "a.svg")
        self.astar("field --map empty --image a.gif")
        with Image.open(self.folder / "a.gif") as picture:
            self.assertIn((90, 60, 140), picture.convert("RGB").getdata())
