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

    def test_explain_lists_cells_in_the_order_in_which_they_are_taken(self):
        searches = [f"--algo {name}" for name in ("bfs", "dfs", "greedy", "bidirectional")] + [
            f"{search} --ties {ties}"
            for search in (
                "",
                "--algo dijkstra",
                "--algo jps",
                "--heuristic euclidean",
                "--weight 2",
            )
            for ties in ("goal", "first", "last")
        ]
        for search in searches:
            text = self.astar(f"--map random --size 16 --explain {search}").stdout
            lines = re.findall(r"^\d+\. (back )?(\S+) .* f=(\S+)  open:(.*)", text, re.M)
            taken = [(side, f"{cell}({f})") for side, cell, f, _ in lines]
            self.assertGreater(len(taken), 5)
            for number, (side, _, _, listed) in enumerate(lines):
                cells = [(side, cell) for cell in listed.split()]
                later = [each for each in taken[number + 1 :] if each in cells]
                self.assertEqual(later, [each for each in cells if each in later], (search, number))
                if "bidirectional" not in search and number + 1 < len(lines):
                    self.assertEqual(cells[0], taken[number + 1], (search, number))

    def test_explain_says_that_the_fast_search_has_no_exact_order(self):
        self.assertSays("--map rooms --explain --ties fastest", "any order", status=0)

    def test_a_result_says_which_search_ran(self):
        self.assertFields(self.result("--map rooms"), ties="goal", expanded=130, density=None)
        self.assertFields(self.result("--map rooms --size 129"), ties="fastest", peak_open=None)
        self.assertFields(self.result("--map rooms --image a.svg"), ties="goal", peak_open=50)
        self.assertFields(self.result("--map rooms --algo theta --image a.svg"), ties="fastest")
        self.assertFields(
            self.result("--map random --size 9x7 --density 0.2 --algo dfs"),
            ties=None,
            width=9,
            height=7,
            density=0.2,
        )

    def test_labels_or_a_note(self):
        self.astar("--map - --labels --image a.svg", ".7\n")
        numbers = re.findall(r">(\d+)</text>", (self.folder / "a.svg").read_text())
        self.assertEqual(numbers, ["1", "0", "1", "1", "7", "7", "0", "2"])
        self.astar("--map - --labels --image a.svg --turn-cost 1", "..\n")
        self.assertEqual(re.findall(r">(\d+)</text>", (self.folder / "a.svg").read_text())[3], "1")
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
