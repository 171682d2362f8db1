"""Keeps the manual true. Its `sh` blocks are run, and a `text` block right below one is its output."""

import re

from PIL import Image
from support import MAPS, ROOT, Case

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLE = re.compile(r"```sh\n(.*?)```\n(?:```text\n(.*?)```)?", re.S)


def without_times(text):
    """The words of each line, less those in a table's column of times."""
    rows = [line.split() for line in text.splitlines()]
    if rows and "time_us" in rows[0]:
        column = rows[0].index("time_us")
        return [row[:column] + row[column + 1 :] for row in rows]
    return rows


class Manual(Case):
    def test_examples_print_and_draw_what_is_shown(self):
        (self.folder / "maps").symlink_to(MAPS)
        for page in PAGES:
            for script, shown in EXAMPLE.findall(page.read_text()):
                with self.subTest(page=page.name, script=script):
                    printed = self.shell(f"export HOME=$PWD\n{script}").stdout
                    if shown:
                        self.assertEqual(without_times(printed), without_times(shown))
        for picture in (ROOT / "docs/images").iterdir():
            with Image.open(picture) as shown, Image.open(self.folder / picture.name) as drawn:
                self.assertTrue(
                    shown.tobytes() == drawn.tobytes(), f"{picture.name} is out of date"
                )

    def test_links_lead_somewhere(self):
        for page in PAGES:
            for name, anchor in re.findall(r"\]\(([\w./-]+)(?:#([\w-]+))?\)", page.read_text()):
                self.assertTrue((page.parent / name).exists(), f"{page.name}: {name}")
                if anchor:
                    self.assertRegex(
                        (page.parent / name).read_text(), f"(?im)^#+ {anchor.replace('-', ' ')}$"
                    )

    def test_every_option_is_in_the_manual_and_the_man_page(self):
        helps = self.shell(
            "for command in plan compare batch fleet field map view; do astar $command --help; done"
        ).stdout
        options = set(re.findall(r"^  (--[a-z-]+)", helps, re.M))
        man = self.execute(
            ["groff", "-man", "-ww", "-Tascii", "-P-cbou", "-rHY=0", ROOT / "docs/astar.1"]
        )
        self.assertEqual(man.stderr, "")
        self.assertEqual(self.astar("help man").stdout, (ROOT / "docs/astar.1").read_text())
        self.assertEqual(set(re.findall(r"--[a-z-]+", man.stdout)), options)
        manual = "".join(page.read_text() for page in PAGES)
        self.assertEqual({option for option in options if option not in manual}, set())


class Completion(Case):
    def offers(self, line):
        return self.shell(f"""set +e; source '{ROOT}/scripts/completion.bash'
            COMP_WORDS=({line}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
            _astar astar "${{COMP_WORDS[-1]}}" "${{COMP_WORDS[-2]}}"; echo "${{COMPREPLY[@]}}" """).stdout.split()

    def test_commands_options_values_and_files(self):
        self.write("manor.txt", "")
        self.assertEqual(self.offers("astar b"), ["batch"])
        self.assertEqual(self.offers("astar batch --sh"), ["--shard"])
        self.assertEqual(self.offers("astar --sh"), [])
        self.assertEqual(self.offers("astar compare --algo bfs,j"), ["bfs,jps"])
        self.assertEqual(self.offers("astar map --format mo"), ["movingai"])
        self.assertEqual(self.offers("astar --map ma"), ["maze", "manor.txt"])
