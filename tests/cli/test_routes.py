"""Units, areas to keep out of, and routes to drive."""

import math

from support import MAPS, Case

OFFICE = f"--map {MAPS}/office.yaml"
DOORS = "....\n.#..\n....\n....\n"


class Routes(Case):
    def test_a_square_needs_room(self):
        self.assertFields(self.result("--map - --square 2 --from 2,0 --to 0,2", DOORS), cost=4.0)
        self.assertFields(
            self.result("--map - --square 2 --from 2,0 --to 3,3", DOORS, 1), status="goal-blocked"
        )
        self.assertSays("--map rooms --square 2 --radius 1", "--square, or a disc")

    def test_keeping_out(self):
        self.write("mask.txt", "....\n..##\n....\n....\n")
        for area in ("3,1,2,1", "mask.txt"):
            self.assertFields(
                self.result(f"--map - --from 3,0 --to 3,2 --keep-out {area}", DOORS), cost=8.0
            )
        self.assertSays("--map rooms --keep-out mask.txt", "4x4", "20x20")
        self.assertIn("x kept out", self.astar("--map empty --keep-out 3,3,5,5").stdout)

    def test_tolerance(self):
        arguments = "--map - --radius 1.2 --from 1,0 --to 6,0"
        self.assertFields(self.result(arguments, "#.......\n", 1), status="start-blocked")
        self.assertFields(
            self.result(f"{arguments} --tolerance 1", "#.......\n"), status="found", cost=5.0
        )
        self.assertFields(
            self.result(f"{arguments} --tolerance 1", "#......#\n"), status="nearest", cost=4.0
        )
        self.assertFields(
            self.result(f"{arguments} --tolerance 0.9", "#......#\n", 1), status="start-blocked"
        )

    def test_exact_ends_and_poses(self):
        arguments = f"{OFFICE} --from 1.01,1.02 --to 1.31,1.42 --smooth --exact-ends --spacing 0.3"
        result = self.result(arguments)
        self.assertFields(result, length=0.5, path=[[1.01, 1.02], [1.31, 1.42]], turns=0)
        yaw = round(math.atan2(4, 3), 6)
        self.assertEqual(result["poses"], [[1.01, 1.02, yaw], [1.16, 1.22, yaw], [1.31, 1.42, yaw]])
        self.assertEqual(
            self.astar(f"{arguments} --format poses").stdout.split()[1], f"1.16,1.22,{yaw}"
        )
        self.assertSays("--map rooms --spacing 0", "--spacing")
        self.assertSays("--map rooms --spacing 1e-7 --format poses", "ten million")

    def test_fewest_turns(self):
        self.assertFields(
            self.result("--map empty --neighbours 4 --fewest-turns"), turns=1, cost=38.0
        )

    def test_advice_does_not_cross_a_wall(self):
        walled = ".......\n" * 3 + "#######\nS......\n#######\n"
        self.assertNotIn("0,1", self.astar("--map - --radius 1.5 --to 6,0", walled, 1).stderr)
