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

    def test_it_runs_the_textbook_search_except_for_theta(self):
        results = self.results("compare --algo bfs,astar,theta,index")
        self.assertEqual([result["ties"] for result in results], [None, "goal", "fastest", None])
        self.assertEqual(results[1]["expanded"], 130)

    def test_a_weight_that_changes_nothing_is_not_said_to(self):
        text = self.astar("compare --map empty --weight 1,2").stdout
        self.assertIn("still expands 20 cells", text)
        self.assertIn("in place of 130", self.astar("compare --weight 1,2").stdout)


class Lists(Case):
    def columns(self, arguments, *names):
        rows = table(self.astar(f"compare {arguments}").stdout)
        self.assertEqual(tuple(rows[0])[: len(names) + 1], (*names, "status"))
        return [" ".join(row[name] for name in names) for row in rows]

    def test_a_row_for_each_combination_that_has_an_effect(self):
        self.assertEqual(
            self.columns("--algo bfs,greedy,astar --ties goal,fastest", "map", "algorithm", "ties"),
            [
                "rooms bfs -",
                "rooms bfs fastest",
                "rooms greedy goal",
                "rooms astar goal",
                "rooms astar fastest",
            ],
        )
        self.assertEqual(
            self.columns(
                "--algo bfs --neighbours 4,8 --cut-corners never,one",
                "map",
                "algorithm",
                "neighbours",
                "cut_corners",
            ),
            ["rooms bfs 4 -", "rooms bfs 8 never", "rooms bfs 8 one"],
        )
        self.write("m", "..\n")
        self.assertEqual(
            self.columns(
                "--map m --map maze --map random --algo bfs --size 5,7x3 --density 0,0.5",
                "map",
                "size",
                "density",
                "algorithm",
            ),
            ["m - - bfs", "maze 5x5 - bfs", "maze 7x3 - bfs"]
            + [f"random {size} {density} bfs" for size in ("5x5", "7x3") for density in (0, 0.5)],
        )

    def test_each_row_is_what_plan_gives(self):
        results = self.results(
            "compare --map random --algo astar,index --neighbours 4,8 --cut-corners always,never"
            " --size 12,9x15 --density 0.1,0.4 --nearest --image a.gif"
        )
        self.assertEqual(len(results), 24)
        for row in results:
            alone = self.result(
                "--map random --size {width}x{height} --density {density} --algo {algorithm}"
                " --neighbours {neighbours} --cut-corners {cut_corners}".format(**row)
            )
            self.assertFields(row, cost=alone["cost"], excess=0.0)

    def test_a_map_on_standard_input_serves_every_move_rule(self):
        results = self.results("compare --map - --algo astar --neighbours 4,8", "...\n...\n")
        self.assertEqual([result["steps"] for result in results], [3, 2])

    def test_bad_lists_are_refused(self):
        self.assertSays("--map rooms --neighbours 4,8", "astar compare takes a list")
        self.assertSays("compare --ties goal,best", "'best'")
        self.assertSays("compare --size 10,0", "--size")

    def test_a_summary_has_the_means(self):
        command = "compare --map random --seeds 1-5 --algo greedy --size 10,30"
        results = self.results(command)
        rows = csv_rows(self.astar(f"{command} --summary --format csv").stdout)
        for summary, row, width in zip(self.results(f"{command} --summary"), rows, (10, 30)):
            alike = [result for result in results if result["width"] == width]
            means = {
                name: float(mean(each[name] for each in alike))
                for name in ("cost", "excess", "expanded")
            }
            self.assertFields(summary, width=width, queries=5, solved=1.0, ties="goal", **means)
            self.assertEqual(list(row), list(summary))
        self.assertEqual(len(rows), 2)
