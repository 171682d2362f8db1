"""Any angle, vehicles, fleets and the order of stops, alone and in seeded random mixes."""

import itertools
import json
import math
import random
import signal
import subprocess
import time

from support import ASTAR, ENVIRONMENT, ROOT, Case, csv_rows

MAP = "............\n..##....3...\n..##...333..\n............\n.....#......\n............\n............\n"
OTHERS = (
    *("--wrap=x", "--hex=odd-r", "--diagonal=1.5", "--links=links.csv", "--avoid=6,3"),
    *("--radius=0.6", "--margin=1", "--keep-out=9,4,9,5", "--turn-cost=0.5", "--smooth"),
    *("--via=10,1;1,5;7,0", "--within=1", "--tolerance=2", "--max-cost=500", "--algo=auto"),
    *("--algo=jps", "--cut-corners=always", "--exact-ends", "--terrain=3=1", "--to-yaw=1"),
)


class Mixes(Case):
    def run_plan(self, *given):
        command = [ASTAR, "--map=m", "--from=0,3", "--to=10,3", "--format=json", *given]
        done = subprocess.run(
            command, cwd=self.folder, env=ENVIRONMENT, capture_output=True, text=True, timeout=120
        )
        self.assertIn(done.returncode, (0, 1, 2), given)
        self.assertTrue(done.returncode == 0 or done.stderr.startswith("astar: "), given)
        return json.loads(done.stdout) if done.returncode == 0 else None

    def mixes(self):
        self.write("m", MAP)
        self.write("links.csv", "1,0,9,0,2\n")
        chance = random.Random(1)
        return [chance.sample(OTHERS, chance.randint(0, 4)) for _ in range(60)]

    def test_any_order_is_the_best_order_if_it_says_so(self):
        stops = ("10,1", "1,5", "7,0")
        optimal = 0
        for mix in self.mixes()[:30]:
            mix = [each for each in mix if not each.startswith("--via")]
            best = self.run_plan("--any-order", f"--via={';'.join(stops)}", *mix)
            if best and best["optimal"]:
                optimal += 1
                orders = itertools.permutations(stops)
                costs = [self.run_plan(f"--via={';'.join(each)}", *mix)["cost"] for each in orders]
                self.assertAlmostEqual(best["cost"], min(costs), 4, mix)
        self.assertGreater(optimal, 8)

    def test_a_vehicle_is_served_exactly_or_refused(self):
        served = 0
        for mix in self.mixes():
            route = self.run_plan("--footprint=0.8x0.4", "--turning-radius=1", "--reverse=2", *mix)
            if route:
                served += 1
                poses = route["poses"]
                self.assertEqual((poses[0][:2], poses[-1][:2]), ([0, 3], [10, 3]), mix)
                gears = [pose[3] for pose in poses]
                changes = sum(a != b for a, b in itertools.pairwise(gears))
                self.assertEqual(changes, route["reversals"], mix)
                self.assertGreaterEqual(route["cost"], route["length"] - 1e-6, mix)
        self.assertGreater(served, 10)


class Vehicles(Case):
    def test_each_way_to_write_a_footprint(self):
        shapes = (
            "3x2",
            "1.5,1;-1.5,1;-1.5,-1;1.5,-1",
            "[[1.5, 1], [-1.5, 1], [-1.5,-1], [1.5,-1]]",
        )
        shapes += ("(1.5,1); (1.5,-1); (-1.5,-1); (-1.5,1); (1.5,1);",)
        query = (
            "--map=rooms --size=60 --from=5,5 --to=12,9 --to-yaw=1 --turning-radius=2 --footprint"
        )
        self.assertEqual(
            len({round(self.result(f"{query} '{each}'")["cost"], 2) for each in shapes}), 1
        )

    def test_bad_footprints_are_refused(self):
        for shape in ("1,1;2,2", "1,1;-1,-1;1,-1;-1,1", "0,0;1,1;2,2", "300x2", "0x1", "[[1,2]"):
            self.assertSays(["--map=empty", "--footprint", shape], "--footprint")

    def test_a_footprint_keeps_its_left_where_y_points_up(self):
        self.write(
            "m.asc", "ncols 3\nnrows 3\nxllcorner 0\nyllcorner 0\ncellsize 2\n2 0 2\n2 2 2\n2 2 2\n"
        )
        query = "--map m.asc --from 3,3 --to 3.2,3 --from-yaw 0 --footprint"
        self.assertSays(f"{query} '0.5,0;0,1.5;-0.5,0'", "wall at 3,5", status=1)
        self.assertFields(self.result(f"{query} '0.5,0;0,-1.5;-0.5,0'"), length=0.2, cost=0.4)

    def test_a_via_point_is_passed_in_a_heading_that_can_go_on(self):
        route = self.result(
            "--map empty --size 30x12 --turning-radius 2 --from 10,5 --via 29.25,5 --to 10,6"
        )
        self.assertIn([29.25, 5], route["path"])
        tight = (
            "--map empty --footprint 2x1 --turning-radius 2 --from 12,12 --from-yaw 0 --to 15,15"
        )
        self.assertIn([2, 3], self.result(f"{tight} --via 2,3")["path"])

    def test_the_first_legs_leave_work_for_the_last(self):
        query = "--map rooms --size 60 --from 5,5 --from-yaw 3 --via 45,25 --to 45,28"
        self.astar(f"{query} --turning-radius 3 --reverse 2 --max-expansions 600")


class Choices(Case):
    def test_a_vehicle_takes_the_best_yaw_and_the_best_end(self):
        for ends, cost in (
            ("--from 15,15 --to 11,15", 4),
            ("--from 15,15 --to 11,15 --to-yaw 3.141592653589793", 4),
            ("--from 15,15 --from-yaw 0 --to '14,15;22,15'", 7),
            ("--from '14,15;5,15' --from-yaw 0 --to 13,15 --to-yaw 0", 8),
        ):
            route = self.result(f"--map empty --size 30 --turning-radius 3 {ends}")
            self.assertAlmostEqual(route["cost"], cost, 4, ends)

    def test_allowing_reverse_makes_no_path_much_dearer(self):
        chance = random.Random(1)
        rows = [
            [round(chance.uniform(1, side), 1) for side in (14, 9) * 2]
            + [round(chance.uniform(-3, 3), 1) for _ in range(2)]
            for _ in range(300)
        ]
        lines = "".join(",".join(map(str, row)) + "\n" for row in rows)
        self.write("q", "from_x,from_y,to_x,to_y,from_yaw,to_yaw\n" + lines)
        query = f"batch q --map '{ROOT}/maps/store.yaml' --footprint 1.2x0.7 --turning-radius 1"
        tables = [csv_rows(self.astar(query + more).stdout) for more in ("", " --reverse 2")]
        shares = [float(b["cost"]) / float(a["cost"]) for a, b in zip(*tables) if a["cost"]]
        self.assertGreater(len(shares), 30)
        self.assertLess(max(shares), 1.1)

    def test_a_limit_keeps_a_way_that_was_found(self):
        query = "--map rooms --size 60 --from 5,5 --to 45,25 --from-yaw 3 --to-yaw 3"
        query += " --turning-radius 3 --reverse 2"
        whole = self.result(query)["expanded"]
        self.assertFields(self.result(f"{query} --max-expansions {whole - 1}"), status="found")

    def test_a_vehicle_clips_no_corner_of_dear_ground(self):
        rows = (
            ("250" if 10 <= x < 20 and 4 <= y < 11 else "1" for x in range(30)) for y in range(15)
        )
        self.write("m.csv", "".join(",".join(row) + "\n" for row in rows))
        for body in ("--turning-radius 4", "--footprint 1x1"):
            route = self.result(f"--map m.csv --cells costs --from 2,7 --to 27,7 {body}")
            self.assertLess(route["cost"], 28, body)

    def test_a_vehicle_goes_part_of_the_way_within_its_budget(self):
        query = "--map empty --size 30 --turning-radius 3 --from 5,5 --to 25,5 --max-cost 15"
        self.assertTrue(10 < self.result(f"{query} --partial", status=3)["cost"] <= 15)

    def test_the_order_of_stops_knows_of_a_moved_goal_and_of_the_timeout(self):
        query = "--map empty --size 20x1 --from 8,0 --to 0,0 --any-order --via '2,0;19,0'"
        for rule in ("--tolerance 2", "--nearest", "--within 1"):
            self.assertFields(self.result(f"{query} --keep-out 0,0,0,0 {rule}"), cost=29)
        self.assertFields(self.result(f"{query} --timeout 1e-9", status=3), status="limit")


class Fleets(Case):
    def test_csv_and_json_give_one_plan_without_collisions(self):
        for moves in ("", "--neighbours 8", "--hex odd-r", "--wrap xy", "--keep-out 0,0,3,3"):
            query = f"fleet --map rooms --agents 25 {moves}"
            paths = self.result(query)["paths"]
            rows = csv_rows(self.astar(f"{query} --format csv").stdout)
            self.assertEqual([[int(r["x"]), int(r["y"])] for r in rows], sum(paths, []))
            for tick in range(max(map(len, paths))):
                self.assertEqual(len({tuple(p[min(tick, len(p) - 1)]) for p in paths}), 25)

    def test_refusals_name_their_agents(self):
        query = "fleet --map - q"
        for rows, words, status in (
            ("0 0 1 0\n0 0 3 0\n", ("lines 1 and 2", "start"), 2),
            ("0 0 1 0\n\n3 0 1 0\n", ("lines 1 and 3", "goal"), 2),
            ("0 0 1 0\n2 0 3 0\n", ("agent 1", "blocked"), 1),
            ("0 0 3 0\n", ("agent 0", "cut off"), 1),
            ("0 0 9 0\n", ("q:1", "off the map"), 2),
            ("0 0 1 0\n1 0 0 0\n", ("no plan exists",), 1),
        ):
            self.write("q", rows)
            self.assertSays(query, *words, stdin="..#.\n", status=status)
        self.assertSays("fleet --map empty --size 400 --agents 7000", "too many")
        self.assertSays("fleet --map empty --agents 401", "--agents")
        self.assertSays("fleet --map empty --agents 4 --neighbours any", "4 or 8")

    def test_one_way_aisles_do_not_jam(self):
        query = f"fleet --map '{ROOT}/maps/warehouse.txt' --links '{ROOT}/maps/aisles.csv'"
        for seed in range(1, 4):
            plan = self.result(f"{query} --agents 60 --seed {seed}")
            self.assertLess(plan["sum_of_costs"], 3 * plan["lower_bound"])

    def test_a_scenario_names_its_map(self):
        plan = self.result(f"fleet '{ROOT}/maps/rooms.map.scen' --agents=1")
        self.assertFields(plan, agents=1, optimal=True)

    def test_an_interrupt_gives_the_best_plan_so_far(self):
        command = [ASTAR, "fleet", "--map=rooms", "--agents=60", "--improve=600", "--threads=2"]
        with subprocess.Popen(command, env=ENVIRONMENT, stdout=subprocess.PIPE, text=True) as run:
            time.sleep(2)
            run.send_signal(signal.SIGINT)
            self.assertIn("status: found", run.communicate(timeout=60)[0])
        self.assertEqual(run.returncode, 0)

    def test_a_gif_shows_them_move(self):
        for query in ("fleet --agents 5", "--footprint 1x0.5 --from 2,2 --to 16,16"):
            self.astar(f"{query} --map rooms --scale 4 --image a.gif")
            self.assertGreater((self.folder / "a.gif").read_bytes().count(b"\x21\xf9\x04"), 10)

    def test_a_stop_that_cannot_be_reached_is_named(self):
        query = "--map - --from 0,0 --to 1,0 --any-order --via '5,0;2,0'"
        self.assertSays(query, "to 5,0", stdin="....#.\n", status=1)


class Hints(Case):
    def test_watching_the_fast_search_changes_no_count(self):
        for moves in ("--hex odd-r", "--neighbours 16", "--turn-cost 1", "--wrap xy"):
            query = f"--map random --size 31x17 --seed 15 --ties fastest --nearest {moves}"
            plain, watched = self.result(query), self.result(f"{query} --trace t.csv")
            self.assertEqual(plain["expanded"], watched["expanded"], moves)

    def test_maps_on_which_bfs_ties_point_to_another(self):
        hint = self.astar("compare --map all").stdout.split("  astar ")[-1].strip()
        bfs, dijkstra = csv_rows(self.astar(f"{hint} --format csv").stdout)[:2]
        self.assertGreater(float(bfs["cost"]), float(dijkstra["cost"]))
        marsh = ROOT / "maps/marsh.txt"
        self.assertNotIn("BFS ties", self.astar(["compare", "--map=all", "--map", marsh]).stdout)


class AnyAngle(Case):
    def test_the_path_wraps_round_a_corner(self):
        route = self.result("--map - --neighbours any --from 0,0 --to 2,0", stdin=".#.\n...\n")
        self.assertEqual(route["path"], [[0, 0], [0.5, 0.5], [1.5, 0.5], [2, 0]])
        self.assertAlmostEqual(route["cost"], 1 + math.sqrt(2), 5)

    def test_a_slight_turn_cost_leaves_the_path_taut(self):
        query = "--map rooms --neighbours any"
        free, charged = self.result(query), self.result(f"{query} --turn-cost 1")
        self.assertLess(charged["cost"], 1.04 * free["cost"])
