import math

from support import MAPS, Case, csv_rows

ROOT_2 = math.sqrt(2)
EXACT = ("dijkstra", "astar", "jps")
COLUMNS = (
    "map,id,algorithm,from_x,from_y,to_x,to_y,status,cost,length,steps,expanded,generated,"
    "time_us,optimal,expected,neighbours,cut_corners,heuristic,weight,"
    "clearance,units,seed,excess,build_ms,index_bytes,path,step_cost,turns,"
    "ties,peak_open,width,height,density,from_id,to_id,ascent,descent,reversals,via_order"
)


class Paths(Case):
    def test_rooms_under_each_move_rule(self):
        costs = {"": 14 + 12 * ROOT_2, "--neighbors 4": 38.0, "--cut-corners one": 8 + 15 * ROOT_2}
        for rule, cost in costs.items():
            for algorithm in EXACT:
                self.assertFields(
                    self.result(f"--map rooms --algo {algorithm} {rule}"), cost=cost, optimal=True
                )
        self.assertFields(self.result("--map rooms --algo index"), cost=costs[""], steps=26)

    def test_the_corner_rule_decides_a_squeeze(self):
        squeeze = "S#.\n#G.\n"
        brush = "S#\n.G\n"
        for algorithm in EXACT:
            command = f"--map - --algo {algorithm} --cut-corners"
            self.assertFields(self.result(f"{command} never", brush), path=[[0, 0], [0, 1], [1, 1]])
            self.assertFields(self.result(f"{command} one", brush), cost=ROOT_2)
            self.assertFields(
                self.result(f"{command} one", squeeze, 1), status="no-path", cost=None, path=[]
            )
            self.assertFields(self.result(f"{command} always", squeeze), cost=ROOT_2)

    def test_a_step_pays_for_the_cell_that_it_enters(self):
        self.assertFields(self.result("--map - --from 0,0 --to 2,0", "942\n"), cost=6.0, length=2.0)
        self.assertFields(self.result("--map -", "S.\n.7\n"), cost=8.0)
        self.assertFields(
            self.result("--map - --neighbours 4 --algo bfs", "S8G\n...\n"), cost=9.0, optimal=False
        )

    def test_optimal_is_claimed_only_where_it_is_guaranteed(self):
        for options in (
            "--algo greedy",
            "--algo bfs",
            "--heuristic manhattan",
            "--weight 1.5",
            "--smooth",
            "--algo theta",
        ):
            self.assertFields(self.result(f"--map rooms {options}"), status="found", optimal=False)
        for options in ("--algo bfs --neighbours 4", "--heuristic euclidean", "--heuristic zero"):
            self.assertFields(self.result(f"--map rooms {options}"), optimal=True)

    def test_ends_come_from_options_then_marks_then_free_cells(self):
        self.assertFields(self.result("--map -", "#..\n..#\n"), from_x=1, from_y=0, to_x=1, to_y=1)
        self.assertFields(self.result("--map -", "..S\nG..\n"), from_x=2, from_y=0, to_x=0, to_y=1)
        self.assertFields(
            self.result("--map - --from '0, 1'", "..S\nG..\n"), steps=0, cost=0.0, path=[[0, 1]]
        )

    def test_every_generator_is_crossed_by_its_own_rule(self):
        for name in ("empty", "random", "random_obstacles", "maze", "checkerboard", "rooms"):
            self.assertFields(
                self.result(f"--map {name} --size 32x17"), status="found", to_x=31, to_y=16
            )
        self.assertFields(self.result("--map checkerboard"), cut_corners="always")

    def test_a_generator_wins_over_a_file_of_its_name(self):
        self.write("rooms", "..\n")
        self.assertFields(self.result("--map rooms"), steps=26)
        self.assertFields(self.result("--map ./rooms"), steps=1)

    def test_the_samples_are_the_generators_maps(self):
        for name in ("empty", "random", "maze", "checkerboard", "rooms"):
            self.assertEqual(
                self.astar(f"map --map {name}").stdout, (MAPS / f"{name}.txt").read_text()
            )

    def test_nearest_settles_for_the_closest_reachable_cell(self):
        for algorithm in (*EXACT, "bfs", "greedy", "theta", "index"):
            result = self.result(f"--map - --nearest --algo {algorithm}", "S..#.\n...#G\n")
            self.assertEqual((result["status"], result["path"][-1]), ("nearest", [2, 1]))

    def test_jps_runs_the_longest_corridor(self):
        self.assertFields(self.result("--map empty --size 1x32768 --algo jps"), steps=32767)


class Output(Case):
    def test_text_is_the_picture_the_path_and_statistics(self):
        picture, path, statistics = self.astar("--map -", "S#G\n...\n").stdout.split("\n\n")
        self.assertEqual(picture, "S#G\n***")
        self.assertIn("path: 0,0 0,1 1,1 2,1 2,0", path)
        values = dict(line.split(": ") for line in statistics.splitlines())
        self.assertFields(values, status="found", cost="4.000000", steps="4", optimal="true")

    def test_a_large_map_is_shortened_with_the_way_to_all_of_it(self):
        text = self.astar("--map maze --size 501").stdout
        self.assertLess(len(text), 30000)
        self.assertIn("--format map", text)
        self.assertIn("--format path", text)
        self.assertEqual(len(self.astar("--map maze --size 501 --format map").stdout), 501 * 502)

    def test_path_and_csv(self):
        self.assertEqual(
            self.astar("--map empty --size 3x1 --format path").stdout, "0,0\n1,0\n2,0\n"
        )
        text = self.astar("--map rooms --to 7,0 --format csv", status=1).stdout
        self.assertEqual(text.splitlines()[0], COLUMNS)
        self.assertFields(csv_rows(text)[0], status="goal-blocked", cost="", id="")

    def test_a_picture_reads_back_as_its_map(self):
        picture = self.astar("--map random --seed 3 --format map").stdout
        self.assertEqual(
            self.result("--map -", picture)["path"], self.result("--map random --seed 3")["path"]
        )

    def test_explored_marks_what_the_search_counted(self):
        picture = self.astar("--map rooms --explored --format map").stdout
        result = self.result("--map rooms --explored")
        self.assertEqual(sum(map(picture.count, "o*SG")), result["expanded"])
        self.assertIn("?", picture)

    def test_a_trace_can_be_checked_by_hand(self):
        result = self.result("--map - --neighbours 4 --trace t.csv", "S2\n#G\n")
        self.assertEqual(
            (self.folder / "t.csv").read_text().replace(".000000", "").split(),
            [
                "order,kind,x,y,g,h,f,parent_x,parent_y",
                "0,opened,0,0,0,2,2,0,0",
                "1,expanded,0,0,0,2,2,0,0",
                "2,opened,1,0,2,1,3,0,0",
                "3,expanded,1,0,2,1,3,0,0",
                "4,opened,1,1,3,0,3,1,0",
                "5,expanded,1,1,3,0,3,1,0",
            ],
        )
        self.assertFields(result, expanded=3, generated=3)

    def test_colour_is_off_in_a_pipe_unless_asked_for(self):
        self.assertNotIn("\033", self.astar("--map rooms").stdout)
        self.assertIn("\033[", self.astar("--map rooms --color always").stdout)

    def test_help_and_version(self):
        self.assertIn("astar compare", self.astar("").stdout)
        self.assertRegex(self.astar("--version").stdout, r"^astar \d+\.\d+\.\d+\n$")
        for command in ("plan", "compare", "batch", "map", "view"):
            self.assertIn("Examples:", self.astar(f"{command} --help").stdout)


class Messages(Case):
    def test_no_path_names_the_way_out(self):
        self.assertSays("--map rooms --from 7,0", "start 7,0 is a wall", "6,0", status=1)
        self.assertSays("--map rooms --to 7,0", "goal 7,0", "--nearest", status=1)
        self.assertSays("--map checkerboard --cut-corners one", "--cut-corners always", status=1)
        self.assertSays("--map -", "--nearest", stdin="S#G\n", status=1)

    def test_limits(self):
        self.assertFields(
            self.result("--map maze --max-expansions 7", status=3), status="limit", expanded=7
        )
        self.assertSays("--map maze --size 999 --timeout 0.000001", "--timeout", status=3)

    def test_bad_usage(self):
        for arguments, words in {
            "--map mase": ["maze", "checkerboard"],
            "--map empty --algo ida": ["ida", "dijkstra"],
            "--map empty --from 0,-2": ["-2", "20x20"],
            "--map empty --from 1.5,2": ["whole"],
            "--map empty --to 3": ["--to"],
            "--map empty --to 1,2,3": ["--to"],
            "--map empty --to 4294967296,0": ["4294967296"],
            "--map empty --size 0": ["--size"],
            "--map empty --size 32769x1": ["32768"],
            "--map empty --size 20000": ["20000"],
            "--map empty --weight 0.5": ["--weight"],
            "--map empty --weight nan": ["--weight"],
            "--map empty --weight 2 --algo bfs": ["bfs", "--weight"],
            "--map empty --heuristic zero --algo dijkstra": ["--heuristic"],
            "--map empty --neighbours 6": ["4", "8"],
            "--map empty --algo bfs,astar": ["compare"],
            "--map empty --algo index --explored": ["index"],
            "--map empty --check": ["--check", "batch"],
            "--map empty --bogus": ["--bogus"],
            "--map": ["--map"],
            "--map .": ["directory"],
            "plan": ["--map"],
        }.items():
            with self.subTest(arguments):
                self.assertSays(arguments, *words)

    def test_weighted_terrain_is_refused_with_the_algorithm_to_use(self):
        for algorithm in ("theta",):
            self.assertSays(f"--map - --algo {algorithm}", algorithm, "astar", stdin=".5.\n")

    def test_a_bad_file_is_named_with_line_and_column(self):
        self.write("m.txt", "...\n.!.\n")
        self.assertSays("--map m.txt", "m.txt, line 2, column 2")
