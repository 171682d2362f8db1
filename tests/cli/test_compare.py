from statistics import mean

from support import MAPS, Case, csv_rows


def table(text):
    header, *rows = [line.split() for line in text.split("\n\n")[0].splitlines()]
    return [dict(zip(header, row)) for row in rows]


class Compare(Case):
    def test_alone_it_teaches_on_rooms(self):
        text = self.astar("compare").stdout
        rows = {row["algorithm"]: row for row in table(text)}
        self.assertEqual(list(rows), ["bfs", "dijkstra", "greedy", "astar", "jps"])
        self.assertEqual(rows["astar"]["excess"], "0.0%")
        self.assertGreater(float(rows["greedy"]["cost"]), float(rows["astar"]["cost"]))
        counts = [int(rows[name]["expanded"]) for name in ("greedy", "astar", "dijkstra")]
        self.assertEqual(counts, sorted(counts))
        lesson = text.split("\n\n")[1]
        for figure in (*counts, rows["greedy"]["excess"]):
            self.assertIn(str(figure), lesson)

    def test_all_is_the_five_maps(self):
        rows = csv_rows(self.astar("compare --map all --algo astar --format csv").stdout)
        self.assertEqual(
            [row["map"] for row in rows], ["empty", "random", "maze", "checkerboard", "rooms"]
        )

    def test_excess_is_over_the_optimum_even_if_no_row_finds_it(self):
        greedy = self.result("compare --algo greedy")
        self.assertFields(greedy, excess=greedy["cost"] / self.result("--map rooms")["cost"] - 1)

    def test_seeds_give_means_in_the_table_and_every_result_in_json(self):
        command = "compare --map random --seeds 3-8 --algo greedy,astar"
        results = self.results(command)
        self.assertEqual([result["seed"] for result in results[::2]], [3, 4, 5, 6, 7, 8])
        self.assertEqual(results[-1]["cost"], self.result("--map random --seed 8")["cost"])
        greedy, _ = table(self.astar(command).stdout)
        self.assertEqual(greedy["solved"], "100.0%")
        self.assertAlmostEqual(
            float(greedy["cost"]), mean(result["cost"] for result in results[::2]), 5
        )

    def test_rows_that_fail_say_so_and_the_rest_go_on(self):
        results = self.results(
            f"compare --map '{MAPS}/marsh.txt' --map empty --algo theta,astar --to 25,0"
        )
        self.assertEqual(
            [result["status"] for result in results], ["unsupported", "found", "off-map", "off-map"]
        )
        self.assertFields(self.result("compare --algo astar --max-expansions 2"), status="limit")

    def test_a_bad_end_is_explained(self):
        self.assertSays("compare --to 70,0", "20x20", status=0)
        self.assertSays("compare --to 7,0", "nearest free cell", status=0)

    def test_a_weight_goes_to_those_that_use_it(self):
        results = self.results("compare --algo dijkstra,astar --weight 2")
        self.assertEqual(
            [(result["weight"], result["optimal"]) for result in results], [(1, True), (2, False)]
        )

    def test_the_index_reports_its_build(self):
        result = self.result("compare --algo index")
        self.assertGreater(result["build_ms"], 0)
        self.assertGreater(result["index_bytes"], 0)
