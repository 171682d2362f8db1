"""Starting costs, corridors and slices, and the algorithms sweep and auto."""

import math
import pickle
import unittest

import numpy as np
from astar_grid import Grid
from numpy.testing import assert_allclose, assert_array_equal
from test_package import naive_costs, picture_of, random_costs

NAN, INF = math.nan, math.inf


class StartingCosts(unittest.TestCase):
    def test_each_cell_takes_the_cheapest_end(self):
        random = np.random.default_rng(2)
        for _ in range(8):
            costs = random_costs(random, (9, 19))
            starts = np.where(
                random.random(costs.shape) < 0.05, random.normal(0, 9, costs.shape), NAN
            )
            ends = [tuple(end) for end in np.argwhere(np.isfinite(starts))]
            each = np.array([starts[end] + 2 * naive_costs(costs, end, "mean") for end in ends])
            grid = Grid(costs, resolution=2)
            for keywords in (
                {"source_costs": starts},
                {"goal_costs": np.ma.masked_equal(np.nan_to_num(starts, nan=-9999), -9999)},
                {"sources": ends, "source_costs": starts[np.isfinite(starts)]},
            ):
                field = grid.field(step_cost="mean", **keywords)
                assert_allclose(field.cost, each.min(0), atol=1e-5)
                assert_array_equal(field.nearest, np.where(field.cost < INF, each.argmin(0), -1))

    def test_a_limit_may_be_zero_or_negative(self):
        grid, starts = Grid(np.ones((1, 4)), resolution=2), [[-4, INF, NAN, 9]]
        for limit, wanted in ((0, [-4, -2, 0, INF]), (-2, [-4, -2, INF, INF])):
            self.assertEqual(
                grid.field(source_costs=starts, max_cost=limit).cost.tolist(), [wanted]
            )
        self.assertEqual(grid.field((0, 0), max_cost=0).cost.tolist(), [[0, INF, INF, INF]])
        self.assertRaisesRegex(ValueError, "max_cost", grid.field, (0, 0), max_cost=-1)
        self.assertRaisesRegex(ValueError, "at least 0", grid.find, (0, 0), (0, 1), max_cost=-1)

    def test_no_ends_reach_nothing(self):
        grid = Grid(np.ones((1, 2)))
        for field in (grid.field([]), grid.field(goals=[]), grid.field(goal_costs=[[NAN, INF]])):
            self.assertEqual((field.cost.tolist(), field.next.tolist()), ([[INF] * 2], [[-1] * 2]))
            self.assertEqual(len(field.path((0, 1))), 0)

    def test_costs_that_do_not_fit_are_refused(self):
        grid = Grid(np.ones((1, 2)))
        self.assertRaisesRegex(ValueError, "shape", grid.field, source_costs=[[0], [0]])
        self.assertRaisesRegex(ValueError, "each", grid.field, [(0, 0)], source_costs=[1, 2])
        self.assertRaisesRegex(ValueError, "each", grid.field, [(0, 0)], source_costs=[NAN])
        self.assertRaisesRegex(TypeError, "mask", grid.field, goal_costs=[[True, False]])
        self.assertRaises(ValueError, grid.field)


class Corridors(unittest.TestCase):
    def test_the_sum_and_its_limit(self):
        grid = Grid([[1, 1, 1], [1, 3, 1]], resolution=10)
        corridor = grid.field((0, 0), goals=(0, 2), neighbours=4, max_cost=40)
        for each in (corridor, pickle.loads(pickle.dumps(corridor))):
            self.assertEqual(each.cost.tolist(), [[20, 20, 20], [40, INF, 40]])
        self.assertIn("5 cells", repr(corridor))
        self.assertGreater(picture_of(corridor).width, 0)
        self.assertRaisesRegex(AttributeError, "corridor", getattr, corridor, "next")
        self.assertRaisesRegex(ValueError, "corridor", corridor.path, (0, 0))
        self.assertRaisesRegex(ValueError, "corridor", corridor.save, "a.npy", "nearest")

    def test_a_reward_at_the_goal_widens_the_sources_field(self):
        corridor = Grid(np.ones((1, 5))).field(
            (0, 0), goal_costs=[[NAN] * 3 + [-9, NAN]], max_cost=-5
        )
        self.assertEqual(corridor.cost.tolist(), [[-6, -6, -6, -6, INF]])


class Slices(unittest.TestCase):
    def test_two_fields_take_turns_through_a_fill_and_a_refresh(self):
        costs = np.random.default_rng(3).uniform(1, 9, (90, 90))
        grid = Grid(costs)
        for _ in range(2):
            whole = {goal: Grid(costs).field(goals=goal) for goal in ((0, 0), (89, 0))}
            unfinished = 0
            for _ in range(999):
                parts = {goal: grid.field(goals=goal, max_expansions=2000) for goal in whole}
                for goal, part in parts.items():
                    final = part.cost < part.horizon
                    assert_array_equal(part.cost[final], whole[goal].cost[final])
                    self.assertEqual(len(part.path((45, 89))) > 0, final[45, 89])
                if all(part.horizon == INF for part in parts.values()):
                    break
                unfinished += 1
            self.assertIn(unfinished, range(1, 999))
            for goal, part in parts.items():
                assert_array_equal(part.next, whole[goal].next)
            costs[:80, 9] = grid[:80, 9] = 0

    def test_a_timeout_ends_a_call_early(self):
        grid = Grid(np.ones((400, 400)))
        self.assertLess(grid.field((0, 0), timeout=1e-9).horizon, INF)
        self.assertEqual(grid.field((0, 0), timeout=999).horizon, INF)


class Algorithms(unittest.TestCase):
    def test_sweep_and_auto(self):
        costs = np.random.default_rng(4).uniform(1, 9, (40, 40))
        grid, cheapest = Grid(costs), naive_costs(costs, (0, 0))[39, 30]
        for algorithm in ("sweep", "auto"):
            route = grid.find((0, 0), (39, 30), algorithm=algorithm)
            assert_allclose(route.cost, cheapest, 1e-6)
            self.assertIn(
                route.algorithm, ("sweep",) if algorithm == "sweep" else ("sweep", "astar", "jps")
            )
        traced = grid.find((0, 0), (39, 30), algorithm="auto", trace=True)
        self.assertGreater(len(traced.trace), 0)
        self.assertRaises(ValueError, grid.find, (0, 0), (1, 1), algorithm="sweep", trace=True)
