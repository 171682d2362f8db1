"""Hexagons, wrapping, links, avoided cells and turn costs."""

import math
import pickle
import tempfile
import unittest
from pathlib import Path
from unittest import mock

import numpy as np
from astar_grid import Grid, _core
from numpy.testing import assert_allclose, assert_array_equal

FLOORS = [[1, 1, 0, 1, 1]]
LEFT, RIGHT = (0, 0), (0, 4)
STAIRS = ((0, 1), (0, 3))


class Keywords(unittest.TestCase):
    def test_each_serves_find_find_many_and_field(self):
        grid = Grid(np.ones((4, 4)))
        for options, cost in (
            ({"hex": "odd-r"}, 5),
            ({"hex": "even-q"}, 4),
            ({"wrap": "xy"}, math.sqrt(2)),
            ({"diagonal": 1.5}, 4.5),
            ({"links": [((0, 1), (3, 3), 0.5)]}, 1.5),
            ({"links": np.array([[0, 1, 3, 3, 0.5]])}, 1.5),
            ({"links": {((0, 0), (1, 1)): "wall"}}, 2 + 2 * math.sqrt(2)),
            ({"avoid": {(1, 1), (3, 3)}}, 2 + 2 * math.sqrt(2)),
            ({"avoid": np.eye(4, dtype=bool)}, 2 + 2 * math.sqrt(2)),
            ({"avoid": [], "links": []}, 3 * math.sqrt(2)),
        ):
            with self.subTest(options):
                route = grid.find((0, 0), (3, 3), **options)
                self.assertAlmostEqual(route.cost, cost)
                self.assertEqual(grid.check(route.path, **options), len(route.path))
                for each in grid.find_many([(0, 0)] * 2, (3, 3), **options):
                    self.assertAlmostEqual(each.cost, cost)
                field = grid.field(goals=(3, 3), **options)
                self.assertAlmostEqual(field.cost[0, 0], cost)
                self.assertEqual(field.path((0, 0))[-1].tolist(), [3, 3])

    def test_headings_are_in_the_maps_frame(self):
        grid = Grid(np.ones((3, 1)), resolution=2)
        route = grid.find((2, 0), (0, 0), turn_cost=3, from_yaw=math.pi / 2, to_yaw=0.1)
        self.assertAlmostEqual(route.cost, 7)
        assert_allclose(route.poses[:, 2], [math.pi / 2, math.pi / 2, 0.1])
        self.assertRaises(TypeError, grid.field, (0, 0), turn_cost=1)

    def test_a_field_is_not_reused_for_other_avoided_cells(self):
        grid = Grid(np.ones((1, 4)))
        reached = [np.isfinite(grid.field(LEFT, avoid=(0, x)).cost).sum() for x in (1, 3)]
        self.assertEqual(reached, [1, 3])

    def test_rows_of_links_may_be_changed_in_place(self):
        grid = Grid(FLOORS)
        for rows in (np.array([[0, 1, 0, 3, 5]]), [[0, 1, 0, 3, 5]], [[[0, 1], [0, 3], 5]]):
            for cost in (5, 6):
                rows[0][-1] = cost
                self.assertEqual(grid.find(LEFT, RIGHT, links=rows).cost, 2 + cost)

    def test_nothing_is_built_again_between_calls_or_edits(self):
        grid = Grid(FLOORS)
        options = {"hex": "odd-r", "links": [(*STAIRS, 5)]}
        grid.find(LEFT, RIGHT, **options)
        with mock.patch.object(_core, "world", side_effect=AssertionError):
            grid[0, 4] = 3
            self.assertEqual(grid.find(LEFT, RIGHT, avoid=[LEFT], **options).cost, 9)
            grid.links[STAIRS] = 1  # the call's own link stays on top
            grid.links[(0, 3), RIGHT] = 1
            self.assertEqual(grid.find(LEFT, RIGHT, **options).cost, 7)

    def test_idle_and_bad_values(self):
        grid = Grid(FLOORS)
        for options in (
            {"hex": "odd-r", "diagonal": 1},
            {"from_yaw": 1},
            {"links": [(LEFT, (0, 2), 1)]},
        ):
            self.assertWarns(UserWarning, grid.find, LEFT, RIGHT, **options)
        for options in (
            {"hex": "odd-r", "wrap": "y"},
            {"wrap": "x", "algorithm": "index"},
            {"diagonal": 3},
        ):
            self.assertRaises(ValueError, grid.find, LEFT, RIGHT, **options)
        self.assertRaisesRegex(
            ValueError,
            "algorithm=jps`: it cannot",
            grid.find,
            LEFT,
            RIGHT,
            hex="odd-r",
            algorithm="jps",
        )


class Links(unittest.TestCase):
    def test_they_are_edited_like_cells_and_a_field_follows(self):
        grid = Grid(FLOORS, resolution=2)
        for cost in (5, 1):
            grid.links[STAIRS] = cost
            field = grid.field(goals=RIGHT)
            self.assertEqual((field.cost[LEFT], field.next[0, 1]), (4 + cost, 17))
            assert_array_equal(field.path(LEFT), [LEFT, *STAIRS, RIGHT])
            assert_array_equal(grid.field(LEFT).path(RIGHT), [LEFT, *STAIRS, RIGHT])
            self.assertEqual(grid.find(LEFT, RIGHT, radius=0.5).cost, 4 + cost)
        self.assertEqual(dict(grid.links), {STAIRS: 1})
        self.assertFalse(grid.find(RIGHT, LEFT))
        del grid.links[STAIRS]
        self.assertEqual(grid.field(goals=RIGHT).cost[LEFT], math.inf)
        self.assertFalse(grid.find(LEFT, RIGHT))

    def test_bad_ones_change_nothing(self):
        grid = Grid(FLOORS)
        for ends, cost, error in (
            (STAIRS, -1, ValueError),
            (STAIRS, math.nan, ValueError),
            (STAIRS, "door", TypeError),
            ((LEFT, LEFT), 1, ValueError),
            ((LEFT, (0, 9)), 1, IndexError),
            (LEFT, 1, TypeError),
        ):
            self.assertRaises(error, grid.links.__setitem__, ends, cost)
        self.assertRaises(KeyError, grid.links.__delitem__, STAIRS)
        self.assertEqual(len(grid.links), 0)

    def test_saving_warns_that_they_are_lost(self):
        grid = Grid(FLOORS)
        grid.links[STAIRS] = 5
        with tempfile.TemporaryDirectory() as folder, self.assertWarnsRegex(UserWarning, "links"):
            grid.save(Path(folder, "a.npy"))

    def test_pickles(self):
        grid = Grid(FLOORS)
        grid.links[STAIRS] = 5
        copy, field, route = pickle.loads(
            pickle.dumps((grid, grid.field(goals=RIGHT), grid.find(LEFT, RIGHT)))
        )
        self.assertEqual(copy.find(LEFT, RIGHT).cost, 7)
        self.assertEqual(len(field.path(LEFT)), 4)
        self.assertEqual(
            route.__geo_interface__["geometry"],
            {"type": "MultiLineString", "coordinates": [[[0, 0], [1, 0]], [[3, 0], [4, 0]]]},
        )

    def test_a_file_has_x_first_and_is_read_again_when_it_changes(self):
        grid = Grid(FLOORS)
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "links.csv")
            for cost in (5, 6):
                path.write_text(f"x1,y1,x2,y2,cost\n1,0,3,0,{cost}\n")
                self.assertEqual(grid.find(LEFT, RIGHT, links=path).cost, 2 + cost)
            for row in ("1,0,3,0,-1", "1,0,7,0,1", "1.5,0,3,0,1"):
                path.write_text(f"\n{row}\n")
                self.assertRaisesRegex(
                    ValueError, "line 2", grid.find, LEFT, RIGHT, links=str(path)
                )
