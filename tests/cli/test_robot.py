import math

from PIL import Image
from support import MAPS, Case

OFFICE = f"--map '{MAPS}/office.yaml'"
ACROSS = f"{OFFICE} --from 1,1 --to 8.5,1"
KEYS = {
    "image": "m.pgm",
    "resolution": "0.25",
    "origin": "[10, -4, 0]",
    "negate": "0",
    "occupied_thresh": "0.65",
    "free_thresh": "0.196",
}


class RosCase(Case):
    def save(self, *rows, **changes):
        pixels = " ".join(str(grey) for row in rows for grey in row)
        self.write("site/m.pgm", f"P2 {len(rows[0])} {len(rows)} 255 {pixels}\n")
        keys = {**KEYS, **changes}
        self.write(
            "site/m.yaml",
            "".join(f"{key}: {value}\n" for key, value in keys.items() if value is not None),
        )
        return "--map site/m.yaml"

    def costs(self, greys, options="", **changes):
        return self.astar(
            f"map {self.save(greys, **changes)} --format csv {options}"
        ).stdout.split()[1]


class Reading(RosCase):
    def test_the_three_modes_and_negate(self):
        greys = [254, 205, 147, 90, 89, 0]
        self.assertEqual(self.costs(greys), "1,0,0,0,0,0")
        self.assertEqual(self.costs(greys, "--unknown free"), "1,1,1,1,0,0")
        self.assertEqual(self.costs(greys, mode="'Scale'"), "1,1,6,10,0,0")
        self.assertEqual(self.costs(greys, negate="true"), "0,0,0,0,0,1")
        self.assertEqual(
            self.costs([0, 9, 10, 99, 100, 101], "--unknown free", mode="raw"), "1,1,2,10,0,1"
        )

    def test_a_pixel_that_is_not_opaque_is_unknown(self):
        site = self.save([0], image="m.png")
        Image.frombytes("LA", (3, 1), bytes([254, 255, 254, 254, 0, 0])).save(
            self.folder / "site/m.png"
        )
        self.assertEqual(self.astar(f"map {site}").stdout, ".##\n")
        self.assertEqual(self.astar(f"map {site} --unknown free").stdout, "...\n")

    def test_a_threshold_that_frees_unmapped_space_is_followed_with_a_warning(self):
        self.assertSays(
            self.save([254, 205, 254], free_thresh=0.25), "free_thresh", "0.196", status=0
        )

    def test_a_fault_names_the_file_and_the_key(self):
        faults = [(key, None) for key in KEYS] + [
            ("resolution", "0"),
            ("resolution", "5 cm"),
            ("origin", "[1, 2]"),
            ("origin", "[1, 2"),
            ("negate", "maybe"),
            ("free_thresh", "0.9"),
            ("occupied_thresh", "65"),
            ("mode", "binary"),
            ("image", "gone.pgm"),
        ]
        for key, value in faults:
            with self.subTest(key=key, value=value):
                self.assertSays(self.save([254], **{key: value}), "m.yaml", key)

    def test_a_bad_image_is_named(self):
        site = self.save([254])
        for content, words in (
            ("P5 4 4 255\n12", []),
            ("P5 50000 2 255\n", ["32768"]),
            ("..\n", ["PNG"]),
        ):
            self.write("site/m.pgm", content)
            self.assertSays(site, "m.yaml", "m.pgm", *words)


class Metres(RosCase):
    def test_y_points_up_and_a_cell_is_at_its_centre(self):
        site = self.save([254, 254], [254, 0])
        result = self.result(f"{site} --from 10,-4 --to 10.25,-3.75")
        self.assertFields(
            result,
            cost=0.5,
            clearance=0.125,
            units="metres",
            path=[[10.125, -3.875], [10.125, -3.625], [10.375, -3.625]],
        )
        self.assertFields(
            self.result(f"{site} --units cells --from 0,1 --to 1,0"), cost=2.0, units="cells"
        )
        self.assertSays(f"{site} --from 9.99,-4", "9.99")

    def test_yaw_turns_the_map_about_its_origin(self):
        site = self.save([254, 254], origin=f"[0, 0, {math.pi}]")
        self.assertFields(
            self.result(f"{site} --from -0.1,-0.1 --to -0.4,-0.1"),
            path=[[-0.125, -0.125], [-0.375, -0.125]],
        )

    def test_an_edge_belongs_to_the_cell_that_begins_there(self):
        site = self.save([0, 0, 0, 254], origin="[0, 0, 0]", resolution=0.1)
        self.assertFields(self.result(f"{site} --from 0.3,0"), path=[[0.35, 0.05]])

    def test_all_commands_agree(self):
        cost = self.result(f"{ACROSS} --radius 0.25")["cost"]
        rows = self.results(f"compare {ACROSS} --radius 0.25 --algo jps,index")
        rows += self.results(f"batch {OFFICE} --radius 0.25 --algo jps,index -", "1 1 8.5 1\n")
        self.assertEqual([row["cost"] for row in rows], [cost] * 4)


class Bodies(Case):
    def test_every_kind_of_path_keeps_the_radius(self):
        plain = self.result(f"{ACROSS} --radius 0.25")
        for options in ("--smooth", "--algo theta", "--algo jps --smooth"):
            result = self.result(f"{ACROSS} --radius 0.25 {options}")
            self.assertGreaterEqual(result["clearance"], 0.25)
            self.assertLess(result["length"], plain["length"])
            self.assertLess(result["steps"], plain["steps"] / 4)

    def test_clearance_is_null_without_walls(self):
        self.assertFields(
            self.result("--map empty --radius 50 --to 12,5 --smooth"), clearance=None, length=13.0
        )

    def test_a_margin_keeps_to_the_middle_and_still_passes_a_door(self):
        corridor = "#######\n.......\n.......\n.......\n#######\n"
        self.assertIn(
            [3, 2], self.result("--map - --from 0,1 --to 6,1 --margin 2", corridor)["path"]
        )
        self.assertFields(
            self.result("--map - --margin 3", "#S#\n#.#\n#G#\n"), length=2.0, cost=8.0
        )

    def test_messages_name_the_radius(self):
        self.assertSays(
            "--map - --radius 1.5 --from 1,0", "too near", "2,0", stdin="#....\n", status=1
        )
        self.assertSays("--map - --radius 1", "narrow", stdin=".S.\n...\n#.#\n...\n.G.\n", status=1)
        self.assertSays(f"{OFFICE} --from 0,0", "unknown", status=1)
        self.assertSays(f"{OFFICE} --radius 9", "too near", status=1)
        self.assertSays("--map rooms --radius 0.2 --cut-corners one", "radius")
        self.assertSays("--map rooms --radius -1", "--radius")
