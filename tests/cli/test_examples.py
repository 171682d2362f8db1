"""The two lessons in examples/, against the program and a naive planner."""

import heapq
import itertools
import math
import re
from pathlib import Path

from support import ASTAR, ROOT, Case

BUILT = Path(ASTAR).parent / "tests"


def is_air(x, y, z):
    is_solid = (x == 12 and z < 6) or (x == 28 and not (3 <= y <= 5 and 1 <= z <= 3))
    return 0 <= x < 40 and 0 <= y < 20 and 0 <= z < 10 and not is_solid


def flight(a, b):
    is_clear = all(is_air(*corner) for corner in itertools.product(*map(set, zip(a, b))))
    return math.dist(a, b) + 2 * max(b[2] - a[2], 0) if is_clear else math.inf


class Examples(Case):
    def test_the_search_by_hand_finds_what_the_program_does(self):
        rows = re.findall(r'"([.#SG\d]{12})"', (ROOT / "examples/by_hand.c").read_text())
        best = self.result("--map - --neighbours 4", "\n".join(rows))
        printed = self.execute([BUILT / "examples_by_hand"]).stdout
        self.assertIn(f"cost {best['cost']:g}\n", printed)
        self.assertEqual(printed.count("*"), best["steps"] - 1)

    def test_the_drone_flies_the_cheapest_way(self):
        *lines, guided, blind = self.execute([BUILT / "examples_drone"]).stdout.splitlines()
        path = [tuple(map(int, line.split(","))) for line in lines]
        costs, frontier = {}, [(0, path[0])]
        while path[-1] not in costs:
            cost, here = heapq.heappop(frontier)
            if costs.setdefault(here, cost) is cost:
                for there in itertools.product(*(range(n - 1, n + 2) for n in here)):
                    if there not in costs:
                        heapq.heappush(frontier, (cost + flight(here, there), there))
        self.assertAlmostEqual(sum(map(flight, path, path[1:])), costs[38, 15, 0])
        for line in guided, blind:
            self.assertIn(f"cost {costs[38, 15, 0]:.3f}", line)
