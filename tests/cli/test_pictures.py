from xml.etree import ElementTree

from PIL import Image, ImageSequence
from support import MAPS, Case

COLOURS = {
    "#": (40, 40, 40),
    ".": (255, 255, 255),
    "o": (190, 224, 247),
    "?": (248, 200, 90),
    "*": (0, 140, 100),
    "S": (0, 114, 178),
    "G": (213, 94, 0),
    ":": (222, 160, 196),
    "~": (134, 138, 142),
}
SVG = "{http://www.w3.org/2000/svg}"


def colours_in(image):
    return {colour: count for count, colour in image.convert("RGB").getcolors(1 << 24)}


class Pictures(Case):
    def open(self, name):
        image = Image.open(self.folder / name)
        self.addCleanup(image.close)
        return image

    def assertShows(self, image, text, scale):
        """Away from the path's line, each cell has the colour of its character in the text picture."""
        rows = text.split()
        self.assertEqual(image.size, (len(rows[0]) * scale, len(rows) * scale))
        pixels = image.convert("RGB").load()
        for y, row in enumerate(rows):
            for x, glyph in enumerate(row):
                inside = {pixels[x * scale + i, y * scale + scale // 2] for i in range(1, scale)}
                self.assertIn(COLOURS[glyph], inside, f"{glyph} at {x},{y}")

    def test_a_png_shows_what_the_text_shows(self):
        for algorithm in ("bfs", "greedy", "astar", "jps"):
            text = self.astar(
                f"--map rooms --algo {algorithm} --explored --format map --image a.PNG --scale 9"
            ).stdout
            self.assertShows(self.open("a.PNG"), text, 9)

    def test_map_draws_no_search(self):
        text = self.astar("map --map maze --size 15x9 --image a.png --scale 5").stdout
        self.assertShows(self.open("a.png"), text, 5)

    def test_unknown_space_and_the_radius_have_their_colours(self):
        self.astar(
            f"--map '{MAPS}/office.yaml' --from 1,1 --to 8.5,1 --radius 0.25 --smooth --image a.png"
        )
        self.assertLessEqual(
            {COLOURS[glyph] for glyph in "~:#*SG"}, set(colours_in(self.open("a.png")))
        )

    def test_costlier_terrain_is_darker(self):
        self.astar("map --map - --image a.png --scale 1", ".369#\n")
        brightness = list(self.open("a.png").convert("L").getdata())
        self.assertEqual(brightness, sorted(set(brightness), reverse=True))

    def test_a_gif_grows_to_the_same_picture(self):
        text = self.astar("--map rooms --explored --format map --image a.gif --scale 9").stdout
        frames = [frame.convert("RGB") for frame in ImageSequence.Iterator(self.open("a.gif"))]
        expanded = [colours_in(frame).get(COLOURS["o"], 0) for frame in frames[:-1]]
        self.assertEqual(expanded, sorted(expanded))
        self.assertGreater(len(set(expanded)), 20)
        self.assertNotIn(COLOURS["*"], colours_in(frames[len(frames) // 2]))
        self.assertShows(frames[-1], text, 9)

    def test_a_gif_lasts_a_few_seconds_at_any_size(self):
        for size in (3, 20, 700):
            self.astar(f"--map maze --size {size} --image a.gif")
            milliseconds = sum(
                frame.info["duration"] for frame in ImageSequence.Iterator(self.open("a.gif"))
            )
            self.assertTrue(2000 <= milliseconds <= 6000, milliseconds)

    def test_the_size_suits_the_map(self):
        for size in (5, 100, 3000):
            self.astar(f"map --map rooms --size {size} --image a.png")
            self.assertTrue(200 <= self.open("a.png").width <= 3000, size)
        self.assertSays("--map rooms --size 500 --scale 1000 --image b.png", "--scale")

    def test_an_svg_draws_the_path_and_stays_small(self):
        self.astar("--map random --size 1024 --algo dijkstra --image a.svg")
        self.assertLess((self.folder / "a.svg").stat().st_size, 4e6)
        self.shell(
            "printf 'S#G\\n...\\n' | astar --map - --explored --format map --image a.svg --scale 9 > text && rsvg-convert a.svg > a.png"
        )
        self.assertShows(self.open("a.png"), (self.folder / "text").read_text(), 9)

    def test_compare_labels_a_panel_for_each_algorithm(self):
        name = '<b>&"\033.txt'
        self.write(name, "S..\n..G\n")
        self.astar(
            ["compare", "--map", name, "--map", "rooms", "--algo", "bfs,jps", "--image", "a.svg"]
        )
        labels = " ".join(
            text.text for text in ElementTree.parse(self.folder / "a.svg").iter(f"{SVG}text")
        )
        self.assertEqual([labels.count(word) for word in ("bfs", "jps")], [2, 2])
        self.assertIn('<b>&"', labels)

    def test_compare_draws_each_search(self):
        areas = []
        for second in ("astar", "dijkstra"):
            self.astar(f"compare --algo greedy,{second} --image a.png --scale 10")
            areas.append(colours_in(self.open("a.png"))[COLOURS["o"]])
        self.assertGreater(areas[1], 1.5 * areas[0])

    def test_thin_walls_show_in_a_shrunk_text_picture(self):
        """A wall of any slope is an unbroken line, and a lone wall cell is left out."""
        for slope in (0, 0.4, 1):
            cells = [["."] * 400 for _ in range(400)]
            for y in range(400):
                cells[y][int(slope * y) if slope else 201] = "#"
            cells[1][396] = "#"
            for rows in (cells, zip(*cells)):
                text = "".join("".join(row) + "\n" for row in rows)
                printed = self.astar("--map - --from 0,399 --to 0,399", text).stdout
                picture = printed.split("\n\n")[0].split()
                if rows is cells:
                    self.assertTrue(all(1 <= line.count("#") <= 3 for line in picture), printed)
                    self.assertNotIn("#", picture[0][-3:])
                else:
                    self.assertTrue(all("#" in column for column in zip(*picture)), printed)

    def test_thin_walls_show_in_shrunk_images(self):
        """The wall lies between the cells that a pixel samples."""
        (self.folder / "long.txt").write_text(("." * 15001 + "#" + "." * 14998 + "\n") * 60)
        for name in ("a.png", "a.gif"):
            self.astar(f"--map long.txt --from 0,0 --to 0,0 --image {name}")
            image = self.open(name).convert("L")
            middle = image.crop((image.width // 4, 1, image.width, 2))
            self.assertLess(middle.getextrema()[0], 128, name)
        self.astar("--map long.txt --from 0,0 --to 0,0 --image a.svg")
        walls = ElementTree.parse(self.folder / "a.svg").find(f".//{SVG}path[@stroke='#282828']")
        self.assertIn("M1875 1.5h1", walls.get("d"))
