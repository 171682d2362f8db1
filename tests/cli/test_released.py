"""What the first release promised. tests/released/0.1.0 holds its headers, and maps that it saved."""

from support import ROOT, Case

RELEASED = ROOT / "tests/released/0.1.0/saved"


class Released(Case):
    def test_its_maps_open_whole_and_are_saved_alike(self):
        for name, options in (
            ("rooms.txt", "--format map"),
            ("marked.txt", "--format map"),
            ("rooms.map", "--format movingai"),
            ("rooms.csv", "--format csv"),
            ("costs.csv", "--format csv --cells costs"),
        ):
            saved = self.astar(f"map --map {RELEASED / name} {options}").stdout
            self.assertEqual(saved, (RELEASED / name).read_text())

    def test_its_abbreviations_keep_their_meaning(self):
        for short, whole in (
            ("--max 3", "--max-expansions 3"),
            ("--ti 9", "--timeout 9"),
            ("--to 1,1", "--to 1,1"),
            ("--sm", "--smooth"),
            ("--nei 4", "--neighbours 4"),
            ("--w 2", "--weight 2"),
            ("--r 0.4", "--radius 0.4"),
            ("--a bfs", "--algo bfs"),
            ("--fr 1,1", "--from 1,1"),
            ("--tie last", "--ties last"),
            ("--st mean", "--step-cost mean"),
            ("--vi 1,1", "--via 1,1"),
        ):
            status = 3 if "max" in short else 0
            results = [self.result(f"--map rooms {each}", status=status) for each in (short, whole)]
            self.assertEqual(*({**each, "time_us": 0} for each in results))
        self.assertIn("? frontier", self.astar("--map rooms --ex").stdout)
