"""Hexagons, wrapping, links, avoided cells and turn costs, as the program takes and shows them."""

import json
import math
from xml.etree import ElementTree

from PIL import Image
from support import MAPS, Case, csv_rows

FLOORS = "..#..\n"
PATH_GREEN, WALL_INK, LINK_PINK = (0, 140, 100), (40, 40, 40), (190, 80, 150)


class Links(Case):
    def test_a_link_goes_one_way_and_adds_no_length(self):
        self.write("l.csv", "1,0,3,0,5\n")
        self.assertFields(
            self.result("--map - --links l.csv", FLOORS), cost=7.0, length=2.0, steps=3, turns=0
        )
        self.assertSays(
            "--map - --links l.csv --from 4,0 --to 0,0", "one-way", stdin=FLOORS, status=1
        )

    def test_a_bad_row_is_an_error_with_its_line(self):
        for row in (
            "1,0,3,0",
            "1,0,3,0,0",
            "1,0,9,0,1",
            "1.5,0,3,0,1",
            "1,0,3,0,1e300",
            "1,0,3,0,x",
        ):
            self.write("l.csv", f"0,0,4,0,1\n\n{row}\n")
            self.assertSays("--map - --links l.csv", "l.csv, line 3", stdin=FLOORS)

    def test_idle_links_get_notes(self):
        self.write("l.csv", "0,0,4,0,9\n0,0,2,0,1\n0,0,4,0,2\n1,0,1,0,1\n1,0,4,0,wall\n2,0,0,0,1\n")
        done = self.astar("--map - --links l.csv --format json", FLOORS)
        self.assertEqual(json.loads(done.stdout)["cost"], 2)
        for note in (
            "line 2 and 1 more: .*unusable",
            "3: .*replaces",
            "4: .*one cell",
            "5: .*neighb",
        ):
            self.assertRegex(done.stderr, note)
        self.write("l.csv", "2,1,3,1,wall\n")
        self.write("l.csv", "1,1,2,1,wall\n2,1,1,1,wall\n")
        across = "--map empty --size 4x2 --links l.csv --from 0,0 --to 2,0"
        self.assertFields(self.result(f"{across} --square 2", status=1), status="no-path")

    def test_positions_and_costs_are_in_the_maps_units(self):
        self.write(
            "m.asc",
            "ncols 5\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 10\nNODATA_value -1\n1 1 -1 1 1\n",
        )
        self.assertFields(
            self.result("--map m.asc --links - --turn-cost 4 --to-yaw 1.5708", "15,5,35,5,7\n"),
            cost=31.0,
            length=20.0,
        )

    def test_thin_walls_are_not_blamed_on_the_corner_rule(self):
        self.write("l.csv", "0,0,1,0,wall\n1,0,0,0,wall\n")
        self.assertSays("--map - --links l.csv", "--links forbids", stdin="..\n", status=1)

    def test_all_pairs_agree_with_single_queries(self):
        self.write("m.txt", "...#...\n...#...\n")
        self.write("l.csv", "2,0,4,1,2\n")
        points = ("0,0", "1,1", "6,0", "5,1")
        self.write("points", "\n".join(points))
        self.write("pairs", "".join(f"{a} {b}\n" for a in points for b in points if a != b))
        for more in ("", "--nearest", "--avoid @points", "--turn-cost 1", "--hex odd-q"):
            answers = [
                [
                    (row["status"], row["cost"])
                    for row in self.results(
                        f"batch --map m.txt --links l.csv --algo dijkstra {more} {queries}"
                    )
                ]
                for queries in ("--all-pairs points", "pairs")
            ]
            self.assertEqual(*answers, more)


class Options(Case):
    def test_hexagons_have_six_neighbours_in_every_command(self):
        wanted = {"neighbours": 6, "heuristic": "hexagonal", "cost": 5.0}
        self.assertFields(self.result("--map empty --size 4 --hex odd-r"), **wanted)
        rows = "compare --map empty --size 4 --hex odd-r --algo astar --neighbours 4,8"
        self.assertFields(self.result(rows), **wanted)
        self.assertFields(self.result(f"{rows} --summary"), **wanted)

    def test_notes_and_refusals(self):
        for option in ("neighbours 4", "cut-corners one", "diagonal 1"):
            self.assertSays(f"--map empty --hex odd-r --{option}", "no effect", status=0)
        self.assertSays("--map empty --wrap x --algo theta", "--algo theta", "astar")
        self.assertSays("--map empty --from-yaw 1", "--turn-cost", status=0)
        self.assertSays("--map empty --turn-cost 1 --to-yaw 90", "radians", "1.5708", status=0)
        self.assertEqual(self.astar("--map empty --turn-cost 1 --to-yaw 6.3").stderr, "")
        self.assertSays("--map empty --size 5 --hex odd-r --wrap y", "even")
        around = "--map - --wrap x --from 1,0 --to 4,0 --radius"
        self.assertFields(self.result(f"{around} 1.4", "......#\n"), cost=3.0)
        self.assertFields(self.result(f"{around} 1.6", "......#\n", 1), status="start-blocked")
        self.assertSays("--map empty --avoid 30,3", "--avoid 30,3 is off the map")
        self.assertSays(f"batch --check --wrap x {MAPS}/rooms.map.scen", "--wrap")
        self.assertSays("--map - --avoid 1,0", "--avoid", stdin="...\n", status=1)

    def test_avoided_cells_serve_fields_and_batches(self):
        field = self.result("field --map empty --size 4x1 --from 0,0 --avoid 0,0 --avoid 2,0")
        self.assertEqual(field["values"], [[0, 1, None, None]])
        rows = csv_rows(
            self.astar("batch --map empty --size 4x1 --avoid 2,0 -", "0 0 2 0\n0 0 3 0\n").stdout
        )
        self.assertEqual([row["status"] for row in rows], ["found", "no-path"])


class Measures(Case):
    def assertPoses(self, arguments, wanted, stdin=""):
        lines = self.astar(f"{arguments} --format poses", stdin).stdout.split()
        poses = [[round(float(number), 4) for number in line.split(",")] for line in lines]
        self.assertEqual(poses, [[round(number, 4) for number in pose] for pose in wanted])

    def test_spacing_fills_in_neither_links_nor_wrapped_steps(self):
        self.write("l.csv", "1,0,3,0,5\n")
        self.assertPoses(
            "--map - --links l.csv --spacing 0.5 --to-yaw 4",
            [(0, 0, 0), (0.5, 0, 0), (1, 0, 0), (3, 0, 0), (3.5, 0, 0), (4, 0, 4)],
            FLOORS,
        )
        self.assertPoses(
            "--map - --wrap x --to 3,0 --spacing 0.5",
            [(x, 0, math.pi) for x in (0, 4, 3.5, 3)],
            FLOORS,
        )

    def test_a_straight_line_of_hexagons_has_no_turns(self):
        line = "--map empty --size 4 --hex odd-r --to 1,3"
        self.assertFields(self.result(line), turns=0, cost=3.0)
        self.assertPoses(line, [(*cell, math.pi / 3) for cell in ((0, 0), (0, 1), (1, 2), (1, 3))])

    def test_a_yaw_is_in_the_maps_frame(self):
        self.write("m.asc", "ncols 1\nnrows 3\nxllcorner 0\nyllcorner 0\ncellsize 2\n1\n1\n1\n")
        north = "--map m.asc --from 1,1 --to 1,5 --turn-cost 3"
        self.assertFields(self.result(f"{north} --from-yaw 1.57 --to-yaw 1.57"), cost=4.0)
        self.assertFields(self.result(f"{north} --from-yaw -1.57"), cost=10.0)

    def test_clearance(self):
        self.write("l.csv", "0,0,6,0,1\n")
        self.assertFields(self.result("--map - --links l.csv", "...#...\n"), clearance=2.5)
        self.assertFields(self.result("--map - --wrap x --to 1,0", ".......#\n"), clearance=0.5)
        hexagons = "--map - --hex odd-r --to 1,0"
        self.assertFields(self.result(hexagons, "..\n#.\n"), clearance=0.5 / math.sqrt(3))
        self.assertFields(self.result(hexagons, "...#\n"), clearance=1.5)

    def test_geojson_is_cut_where_a_path_jumps(self):
        self.write("l.csv", "0,0,3,0,1\n")
        for option, parts in (
            ("--links l.csv", [[[0, 0], [0, 0]], [[3, 0], [4, 0]]]),
            ("--wrap x", [[[0, 0], [-0.5, 0]], [[4.5, 0], [4, 0]]]),
        ):
            feature = json.loads(self.astar(f"--map - {option} --format geojson", FLOORS).stdout)
            self.assertEqual(feature["geometry"], {"type": "MultiLineString", "coordinates": parts})


class Pictures(Case):
    def picture(self, arguments, stdin):
        self.astar(f"{arguments} --image p.png --scale 40", stdin)
        with Image.open(self.folder / "p.png") as image:
            return image.convert("RGB")

    def test_a_wrapped_path_does_not_cross_the_map(self):
        self.assertEqual(self.picture("--map - --wrap x", FLOORS).getpixel((100, 20)), WALL_INK)
        self.assertEqual(self.astar("--map - --wrap x --format map", FLOORS).stdout, "S.#.G\n")

    def test_hexagons_are_staggered(self):
        rows = self.picture("map --map - --hex odd-r", "...\n.#.\n...\n")
        self.assertEqual([rows.getpixel((x, 58)) == WALL_INK for x in (50, 95)], [False, True])
        columns = self.picture("map --map - --hex odd-q", "...\n.#.\n...\n")
        self.assertEqual([columns.getpixel((58, y)) == WALL_INK for y in (50, 95)], [False, True])
        self.astar("--map empty --size 3 --hex even-q --labels --image p.svg")
        self.assertEqual(len(ElementTree.parse(self.folder / "p.svg").findall("{*}polygon")), 9)

    def test_links_and_thin_walls(self):
        self.write("l.csv", "0,0,1,0,wall\n1,0,0,0,wall\n2,0,2,1,wall\n1,1,3,0,9\n")
        image = self.picture("map --map - --links l.csv", "....\n....\n")
        self.assertEqual([image.getpixel(at) for at in ((40, 20), (60, 60))], [WALL_INK, LINK_PINK])
        text = self.astar("--map - --links l.csv --to 0,1 --avoid 3,1", "....\n....\n").stdout
        self.assertEqual(text.splitlines()[:3], ["S|. . @", "    ^", "G @ . A"])

    def test_an_animation_ends_with_the_path(self):
        self.astar("--map empty --size 4x2 --to 3,0 --hex odd-r --image p.gif --scale 40")
        with Image.open(self.folder / "p.gif") as image:
            image.seek(image.n_frames - 1)
            self.assertEqual(image.convert("RGB").getpixel((80, 23)), PATH_GREEN)
