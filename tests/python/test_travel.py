import math
import pickle
import unittest
from pathlib import Path

import numpy as np
from astar_grid import Grid
from numpy.testing import assert_allclose, assert_array_equal


class Vehicles(unittest.TestCase):
    def test_a_forklift_backs_up_in_metres(self):
        grid = Grid(np.ones((40, 80)), resolution=0.1)
        ends = grid.cell(5.03, 2.01), grid.cell(3.03, 2.01)
        options = {"footprint": (1, 0.6), "turning_radius": 1, "reverse": 2}
        route = grid.find(*ends, from_yaw=0, to_yaw=0, **options)
        assert_allclose((route.length, route.cost, route.reversals), (2, 4, 0))
        assert_allclose(route.poses[[0, -1]], [[5.03, 2.01, 0, -1], [3.03, 2.01, 0, -1]])
        assert_array_equal(pickle.loads(pickle.dumps(route)).poses, route.poses)
        for each in grid.find_many([ends[0]] * 2, ends[1], via=grid.cell(4.02, 3.01), **options):
            self.assertLess(np.hypot(*(each.positions - (4.02, 3.01)).T).min(), 1e-9)
        grid[20, 54] = 0
        self.assertEqual(grid.find(*ends, from_yaw=0, **options).wall, (20, 54))

    def test_each_of_many_routes_has_its_own_yaws(self):
        grid, yaws = Grid.generate("empty"), [0.5, -2, 3]
        options = {"turning_radius": 2, "to_yaw": 1}
        routes = grid.find_many([(9, 9)] * 3, (12, 12), from_yaw=yaws, threads=2, **options)
        alone = [grid.find((9, 9), (12, 12), from_yaw=yaw, **options) for yaw in yaws]
        self.assertEqual([route.cost for route in routes], [route.cost for route in alone])
        for wrong in yaws, [], [1, 1e300]:
            with self.assertRaisesRegex(ValueError, "yaw"):
                grid.find_many([(9, 9)] * 2, (12, 12), from_yaw=wrong, **options)

    def test_a_vehicle_goes_round_costly_patches(self):
        for seed in range(300):
            chance, costs = np.random.default_rng(seed), np.ones((40, 40))
            for x, y, width, height in chance.integers((0, 0, 5, 5), (36, 36, 16, 16), (3, 4)):
                costs[y : y + height, x : x + width] = 20
            ends = chance.choice(np.argwhere(costs[3:37, 3:37] == 1) + 3, 2).tolist()
            grid = Grid(costs)
            route = grid.find(*ends, footprint=(3, 1.5), to_yaw=1.9)
            self.assertLessEqual(route.cost, 1.3 * grid.find(*ends).cost + 1e-6, seed)

    def test_bad_vehicles_are_refused(self):
        for options in {"footprint": (1, -1)}, {"footprint": [(0, 0)]}, {"turning_radius": -1}:
            with self.assertRaisesRegex(ValueError, next(iter(options))):
                Grid.generate("empty").find((5, 5), (9, 9), **options)


class Routes(unittest.TestCase):
    def test_any_angle_and_any_order(self):
        grid = Grid.generate("empty")
        self.assertAlmostEqual(grid.find((0, 0), (7, 3), neighbours="any").cost, math.hypot(7, 3))
        route = grid.find((0, 0), (0, 9), via=[(0, 7), (0, 2), (0, 4)], any_order=True)
        self.assertEqual((route.cost, route.via_order, route.optimal), (9, [1, 2, 0], True))


class Fleets(unittest.TestCase):
    def test_two_agents_pass(self):
        plan = Grid(np.ones((2, 5))).fleet([(0, 0), (0, 4)], [(0, 4), (0, 0)]).plan()
        self.assertEqual((plan.status, plan.sum_of_costs, plan.lower_bound), ("found", 10, 8))
        self.assertEqual([path[-1].tolist() for path in plan.paths], [[0, 4], [0, 0]])

    def test_every_agent_keeps_delivering_on_one_way_aisles(self):
        maps = Path(__file__).parents[2] / "maps"
        grid = Grid.load(maps / "warehouse.txt")
        free = np.argwhere(grid.costs > 0)
        for seed in range(10):
            random = np.random.default_rng(seed)
            goals, last = random.choice(free, 40), np.zeros(40)
            fleet = grid.fleet(random.permutation(free)[:40], goals, links=maps / "aisles.csv")
            for tick in range(1000):
                for agent in np.flatnonzero((fleet.step() == goals).all(1)):
                    goals[agent], last[agent] = random.choice(free), tick
                    fleet.set_goal(agent, goals[agent])
            self.assertGreater(last.min(), 700)

    def test_refusals(self):
        grid = Grid([[1, 1, 0, 1]])
        with self.assertRaisesRegex(ValueError, "agent 0"):
            grid.fleet([(0, 0), (0, 0)], [(0, 1), (0, 3)])
        with self.assertRaisesRegex(ValueError, "agents 0 and 1"):
            grid.fleet([(0, 0), (0, 1)], (0, 1)).plan()
        plan = grid.fleet([(0, 0)], [(0, 3)]).plan()
        self.assertEqual((bool(plan), plan.culprit), (False, 0))

    def test_stepping_follows_edits_even_on_a_copy_of_the_map(self):
        grid = Grid([[1, 1, 0, 1], [1, 0, 0, 0]])
        fleet = grid.fleet()
        gone, agent = fleet.add((1, 0), (1, 0)), fleet.add((0, 0), (0, 1))
        fleet.remove(gone)
        self.assertEqual(fleet.step().tolist(), [[-1, -1], [0, 1]])
        fleet.set_goal(agent, (0, 3))
        self.assertEqual(fleet.step()[agent].tolist(), [0, 1])
        with grid._use(grid._request({})):
            grid[0, 2] = 1
        self.assertEqual(fleet.step().tolist(), [[-1, -1], [0, 2]])
