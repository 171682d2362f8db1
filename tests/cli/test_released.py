"""Files that released versions saved. tests/released has a folder for each version."""

from support import ROOT, Case

RELEASED = ROOT / "tests/released"


class Released(Case):
    def test_the_first_maps_open_whole_and_are_saved_alike(self):
        for name, options in (
            ("rooms.txt", "--format map"),
            ("marked.txt", "--format map"),
            ("rooms.map", "--format movingai"),
            ("rooms.csv", "--format csv"),
            ("costs.csv", "--format csv --cells costs"),
        ):
            path = RELEASED / "0.1.0/saved" / name
            self.assertEqual(self.astar(f"map --map {path} {options}").stdout, path.read_text())

    def test_real_costs_open_alike_from_every_format(self):
        for version in ("0.2.0", "0.3.0"):
            for name in ("map", "field"):
                first, *others = (
                    self.astar(f"map --map {path} --cells costs --format csv").stdout
                    for path in sorted((RELEASED / version / "saved").glob(f"{name}.*"))
                    if path.suffix != ".prj"
                )
                self.assertGreaterEqual(len(others), 3)
                for other in others:
                    for pair in zip(
                        *(text.replace(",", " ").split() for text in (first, other)), strict=True
                    ):
                        self.assertTrue(
                            pair[0] == pair[1] or abs(float(pair[0]) / float(pair[1]) - 1) < 1e-5,
                            pair,
                        )
