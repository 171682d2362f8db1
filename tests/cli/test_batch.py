import json
import random
import select
import subprocess
import unittest

from support import ASTAR, ENVIRONMENT, MAPS, SANITIZED, Case, csv_rows, without_times

CITY = "--map random --size 60 --density 0.35"
CORRIDOR = "type octile\nheight 1\nwidth 5\nmap\n...@.\n"


def queries(count):
    chance = random.Random(count)
    return "".join(
        " ".join(str(chance.randrange(61)) for _ in range(4)) + "\n" for _ in range(count)
    )


def scenario(*queries_and_lengths, name="c.map", width=5):
    return "version 1\n" + "".join(
        f"0\t{name}\t{width}\t1\t{a}\t0\t{b}\t0\t{length}\n" for a, b, length in queries_and_lengths
    )


class Scenarios(Case):
    def test_every_algorithm_passes_the_sample(self):
        command = f"batch --check --algo bfs,dijkstra,greedy,astar,jps,theta,index '{MAPS}/rooms.map.scen'"
        for options in ("", "--weight 3", "--smooth"):
            self.assertSays(f"{command} {options}", "checked 140 results: 0 wrong", status=0)

    def test_every_wrong_length_is_reported(self):
        self.write("c.map", CORRIDOR)
        self.write(
            "c.scen",
            scenario(
                (0, 2, "2.004"), (0, 2, "2"), (0, 1, "0"), (0, 4, "0"), (0, 4, "4"), (1, 1, "0")
            ),
        )
        self.assertSays(
            "batch --check c.scen", "line 2 ", "line 4 ", "line 6 ", "6 results: 3 wrong", status=1
        )

    def test_a_limit_is_no_wrong_length(self):
        self.write("c.map", CORRIDOR)
        self.write("c.scen", scenario((0, 1, 1), (0, 2, 2)))
        self.assertSays(
            "batch --check --max-expansions 2 c.scen",
            "1 results: 0 wrong",
            "1 more reached a limit",
            status=0,
        )

    def test_check_refuses_what_it_cannot_hold(self):
        for options in ("--neighbours 4", "--cut-corners one", "--radius 1"):
            self.assertSays(f"batch --check {options} '{MAPS}/rooms.map.scen'", "--check")
        self.assertSays("batch --check --map rooms -", "query list", stdin="0 0 1 1\n")
        self.assertSays("batch --check --map rooms -", "no queries")

    def test_a_map_of_the_wrong_size_is_passed_over(self):
        self.write("s/c.scen", scenario((0, 2, 2), name="maps/set/c.map"))
        self.assertSays("batch s/c.scen", "c.map", "--map-dir")
        self.write("s/c.map", "..\n")
        self.assertSays("batch s/c.scen", "5x1", "2x1")
        self.assertSays("batch s/c.scen --map rooms", "5x1", "20x20")
        self.write("other/c.map", CORRIDOR)
        self.assertFields(
            self.result("batch s/c.scen --map-dir other"),
            cost=2.0,
            expected=2.0,
            map="maps/set/c.map",
        )

    def test_ids_count_through_files_and_maps(self):
        self.write("c.map", CORRIDOR)
        self.write("d.map", "..\n")
        self.write("1.scen", scenario((0, 2, 2)) + "0\td.map\t2\t1\t0\t0\t1\t0\t1\n")
        self.write("2.scen", scenario((1, 2, 1)))
        results = self.results("batch --algo bfs,jps 1.scen 2.scen")
        self.assertEqual(
            [(result["id"], result["map"][0], result["algorithm"]) for result in results],
            [
                (number, name, algorithm)
                for number, name in enumerate("cdc")
                for algorithm in ("bfs", "jps")
            ],
        )


class Lists(Case):
    def rows(self, arguments, stdin=""):
        return without_times(csv_rows(self.astar(f"batch {arguments}", stdin).stdout))

    def test_each_row_says_what_became_of_it(self):
        self.write("c.map", CORRIDOR)
        rows = self.rows("--map c.map -", "0 0 2 0\n0 0 4 0\n3 0 0 0\n0 0 3 0\n0 0 9 0\n")
        self.assertEqual(
            [row["status"] for row in rows],
            ["found", "no-path", "start-blocked", "goal-blocked", "off-map"],
        )

    def test_only_a_batch_knows_an_unreachable_goal_without_searching(self):
        self.write("c.map", CORRIDOR)
        rows = self.rows(
            "--map c.map --algo bfs,dijkstra,greedy,astar,jps,theta,index -", "0 0 4 0\n"
        )
        self.assertEqual({(row["status"], row["expanded"]) for row in rows}, {("no-path", "0")})
        self.assertFields(self.result("--map c.map", status=1), expanded=3)

    def test_a_bad_line_ends_the_batch_after_the_rows_before_it(self):
        done = self.astar("batch --map empty -", "0 0 1 1\n0 0 1\n0 0 2 2\n", status=2)
        self.assertIn("line 2", done.stderr)
        self.assertEqual(len(csv_rows(done.stdout)), 1)

    def test_a_first_line_that_may_number_the_columns_is_noted(self):
        self.assertSays(
            "batch --map empty -", "numbers the columns", stdin="0,1,2,3\n0,0,1,1\n", status=0
        )

    def test_rows_whose_labels_look_like_comments_are_rows(self):
        done = self.astar(
            "batch --map empty -",
            stdin='id,sx,sy,gx,gy\n# words\n#1,0,0,5,5\n"#2",0,0,3,3\n3,0,0,2,2\n',
        )
        self.assertEqual([row["to_x"] for row in csv_rows(done.stdout)], ["5", "3", "2"])
        self.assertEqual(done.stderr, "")
        done = self.astar("batch --map empty -", stdin="sx,sy,gx,gy,id\n#0,0,5,5,1\n0,0,2,2,#2\n")
        self.assertEqual((len(csv_rows(done.stdout)), done.stderr), (1, ""))

    def test_paths_on_request(self):
        self.assertNotIn("path", self.result("batch --map empty -", "0 0 1 1\n"))
        self.assertFields(
            self.result("batch --map empty --paths -", "0 0 1 1\n"), path=[[0, 0], [1, 1]]
        )
        self.assertEqual(
            json.loads(self.rows("--map empty --paths -", "0 0 1 0\n")[0]["path"]), [[0, 0], [1, 0]]
        )

    def test_rows_are_the_same_on_any_number_of_threads(self):
        command = f"{CITY} --map maze --algo astar,jps,index --paths - --threads"
        alone = self.rows(f"{command} 1", queries(1500))
        self.assertEqual([int(row["id"]) for row in alone[::6]], list(range(1500)))
        for threads in (2, 7):
            self.assertEqual(self.rows(f"{command} {threads}", queries(1500)), alone)

    def test_the_summary_adds_up_the_rows(self):
        rows = self.rows(f"{CITY} -", queries(200))
        costs = [float(row["cost"]) for row in rows if row["cost"]]
        summary = self.result(f"batch {CITY} --summary -", queries(200))
        self.assertFields(
            summary,
            queries=200,
            solved=len(costs),
            not_run=[row["status"] for row in rows].count("off-map"),
        )
        self.assertAlmostEqual(summary["cost"], sum(costs), 3)

    def test_shards_under_gnu_parallel_add_up_to_the_whole(self):
        self.write("q.txt", queries(100))
        shards = self.shell(
            f"HOME=$PWD parallel --will-cite astar batch {CITY} --format json --shard {{}}/3 q.txt q.txt ::: 1 2 3"
        )
        merged = sorted(
            map(json.loads, shards.stdout.splitlines()), key=lambda result: result["id"]
        )
        self.assertEqual(
            without_times(merged), without_times(self.results(f"batch {CITY} q.txt q.txt"))
        )
        self.assertEqual(
            [row["id"] for row in self.rows(f"{CITY} --shard 2/40 q.txt")], ["1", "41", "81"]
        )
        for shard in ("0/3", "4/3", "1"):
            self.assertSays(f"batch {CITY} --shard {shard} q.txt", "--shard")

    def test_a_coprocess_gets_each_answer_before_its_next_query(self):
        command = [ASTAR, "batch", "--map", "empty", "--threads", "3", "--format", "json", "-"]
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0, env=ENVIRONMENT
        ) as planner:
            for x in range(20):
                planner.stdin.write(f"0 0 {x} 0{chr(13) * (x % 2)}\n".encode())
                self.assertTrue(select.select([planner.stdout], [], [], 60)[0], "no answer")
                self.assertEqual(json.loads(planner.stdout.readline())["cost"], x)
        self.assertEqual(planner.returncode, 0)

    @unittest.skipIf(SANITIZED, "a sanitizer needs more address space")
    def test_a_stream_larger_than_the_memory_limit_passes(self):
        script = """awk 'BEGIN { for (i = 0; i < 1000000; i++) print 0, 0, 1, 1 }' |
                    (ulimit -d 30000; astar batch --map empty --threads 2 -) | tail -n 1"""
        self.assertRegex(self.shell(script).stdout, "^empty,999999,")
