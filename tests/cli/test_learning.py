"""What a student asks to see."""

import re

from support import Case, csv_rows, without_times


class Learning(Case):
    def test_explain_lists_the_open_cells_in_their_order(self):
        for ties, second in (("first", "0,1"), ("last", "1,0")):
            done = self.astar(
                f"--map empty --size 2 --neighbours 4 --explain --ties {ties} --format path"
            )
            lines = done.stderr.splitlines()
            self.assertTrue(lines[0].startswith(f"1. 0,0 g=0 h=2 f=2  open: {second}(2) "), lines)
            self.assertTrue(lines[1].startswith(f"2. {second} g=1 h=1 f=2"), lines)

    def test_labels_or_a_note(self):
        self.astar("--map - --labels --image a.svg", ".7\n")
        numbers = re.findall(r">(\d+)</text>", (self.folder / "a.svg").read_text())
        self.assertEqual(numbers, ["1", "0", "1", "1", "7", "7", "0", "2"])
        self.assertSays("--map rooms --size 200 --labels --image a.png", "do not fit", status=0)

    def test_rows_for_what_each_algorithm_uses(self):
        rows = self.results(
            "compare --map rooms --algo bfs,greedy,astar --heuristic octile,manhattan --weight 1,2"
        )
        self.assertEqual(
            [row["algorithm"] for row in rows], ["bfs"] + ["greedy"] * 2 + ["astar"] * 4
        )
        self.assertIn(
            "overestimate",
            self.astar("compare --map rooms --algo astar --heuristic octile,manhattan").stdout,
        )

    def test_a_figure_agrees_with_its_table(self):
        command = "compare --map rooms --algo dijkstra,astar,jps,bidirectional --format csv"
        plain, drawn = (
            csv_rows(self.astar(f"{command} {more}").stdout) for more in ("", "--image a.svg")
        )
        self.assertEqual(without_times(plain), without_times(drawn))
        captions = re.findall(r"(\d+) expanded", (self.folder / "a.svg").read_text())
        self.assertEqual(captions, [row["expanded"] for row in plain])
