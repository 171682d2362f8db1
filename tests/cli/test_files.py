import random

from PIL import Image
from support import MAPS, Case


class Conversions(Case):
    def convert(self, text, to):
        return self.astar(f"map --map - --format {to}", text).stdout

    def test_round_trips_keep_every_wall_and_cost(self):
        chance = random.Random(1)
        for costs, formats in (
            ([0, 1], ("map", "movingai")),
            (range(10), ("map",)),
            ([2, 9], ("map",)),
            (range(256), ()),
        ):
            for width, height in ((1, 1), (1, 6), (6, 1), (2, 2), (9, 7)):
                matrix = "costs\n" + "".join(
                    ",".join(str(chance.choice(costs)) for _ in range(width))
                    + (",\n" if width == 1 else "\n")
                    for _ in range(height)
                )
                for between in (*formats, "csv"):
                    self.assertEqual(self.convert(self.convert(matrix, between), "csv"), matrix)

    def test_a_format_that_would_lose_costs_names_one_that_keeps_them(self):
        self.assertSays("map --map - --format movingai", "csv", stdin=".2\n")
        self.assertSays("map --map -", "csv", stdin="costs\n1,10\n")

    def test_other_losses_are_noted(self):
        self.assertSays("map --map - --format csv", "marks", stdin="S.G\n", status=0)
        self.assertSays("map --map checkerboard", "--cut-corners always", status=0)
        self.assertSays(f"map --map '{MAPS}/office.yaml'", "metres", status=0)

    def test_cells_and_terrain(self):
        self.assertSays("--map -", "--cells costs", stdin="1 4\n1 1\n")
        self.assertFields(self.result("--map - --cells costs", "1;40;2\r\n"), cost=42.0)
        self.assertFields(
            self.result(
                "--map - --terrain 'w=6,T=2'", "type octile\nheight 1\nwidth 3\nmap\n.WT\n"
            ),
            cost=8.0,
        )
        self.assertFields(self.result("--map - --terrain W=256.5", ".W\n"), cost=256.5)

    def test_a_title_is_skipped_with_a_note(self):
        done = self.astar("map --map -", "\ufeffCellar;;\r\n;;\r\n0;1;0\r\n")
        self.assertEqual(done.stdout, ".#.\n")
        self.assertIn("Cellar", done.stderr)

    def test_utf_16_is_named(self):
        self.write("m.csv", "0,1\n0,0\n".encode("utf-16"))
        self.assertSays("--map m.csv", "UTF-8")


class Images(Case):
    def test_every_kind_of_png_reads_alike_by_its_content(self):
        grey = Image.frombytes("L", (3, 2), bytes([255, 0, 200, 60, 255, 255]))
        kinds = [
            grey.convert(mode, dither=Image.NONE) for mode in ("1", "L", "LA", "P", "RGB", "RGBA")
        ]
        for image in (*kinds, grey.convert("I").point(lambda value: value * 257)):
            image.save(self.folder / "m.txt", "PNG")
            self.assertEqual(self.astar("map --map m.txt").stdout, ".#.\n#..\n", image.mode)
        self.assertEqual(self.shell("cat m.txt | astar map --map -").stdout, ".#.\n#..\n")

    def test_a_cut_png_is_refused(self):
        Image.effect_noise((40, 40), 80).save(self.folder / "m.png")
        whole = (self.folder / "m.png").read_bytes()
        for length in (8, 20, 45, len(whole) // 2):
            self.write("m.png", whole[:length])
            self.assertSays("--map m.png", "m.png")

    def test_a_png_past_the_limit_is_refused_from_its_header(self):
        Image.new("1", (40000, 1)).save(self.folder / "m.png")
        self.write("m.png", (self.folder / "m.png").read_bytes()[:45])
        self.assertSays("--map m.png", "32768")

    def test_an_image_without_light_is_noted(self):
        self.assertSays("map --map -", "half brightness", stdin="P2 2 1 255 0 1\n", status=0)

    def test_a_bare_ros_image_points_to_its_yaml(self):
        self.assertSays(f"map --map '{MAPS}/office.pgm'", "205", "YAML", "--threshold")
