"""Degrees, oblong cells and slopes in Python."""

import math
import pickle
import tempfile
import unittest
from pathlib import Path

import numpy as np
from astar_grid import Grid

UP, DOWN = (0.6 * math.exp(3.5 * abs(slope + 0.05)) for slope in (0.1, -0.1))
GLOBE = {"transform": (30, 0, -180, 0, -30, 45), "crs": "EPSG:4326"}
EQUATOR_STEP = 6378137 * math.pi / 6


class Ground(unittest.TestCase):
    def test_a_globe_wraps_also_after_a_copy(self):
        made = Grid(np.ones((3, 12)), **GLOBE)
        for grid in (made, pickle.loads(pickle.dumps(made))):
            start, goal = grid.cell(165, 0), grid.cell(195, 0)
            route = grid.find(start, goal, keep_out=(0, 0, 1, 1))
            self.assertAlmostEqual(route.cost / EQUATOR_STEP, 1)
            self.assertEqual(
                route.__geo_interface__["geometry"]["coordinates"],
                [[[165, 0], [180, 0]], [[-180, 0], [-165, 0]]],
            )
            self.assertEqual(grid.field(start).path(goal).tolist(), [[1, 11], [1, 0]])
            self.assertEqual(grid.resolution, 30)
        with self.assertRaisesRegex(ValueError, "square cells"):
            made.find((0, 0), (0, 1), radius=1)

    def test_oblong_cells_and_knights(self):
        grid = Grid(np.ones((2, 3)), transform=(20, 0, 500, 0, -30, 900))
        self.assertAlmostEqual(grid.find((0, 0), (1, 2), neighbours=16).cost, 50)
        field = grid.field(goals=(1, 2), neighbours=16)
        self.assertEqual((field.next[0, 0], field.path((0, 0)).tolist()), (9, [[0, 0], [1, 2]]))

    def test_slopes_in_every_call(self):
        grid, heights = Grid(np.ones((1, 3)), resolution=10), [[0, 1, 2]]
        up, down = grid.find_many([(0, 0), (0, 2)], [(0, 2), (0, 0)], elevation=heights)
        np.testing.assert_allclose([up.cost, up.ascent, up.descent], [20 * UP, 2, 0])
        np.testing.assert_allclose([down.cost, down.length, down.descent], [20 * DOWN, 20, 2])
        field = grid.field(goals=(0, 2), elevation=heights)
        np.testing.assert_allclose(field.cost, [[20 * UP, 10 * UP, 0]])
        ends = (0, 0), (0, 2)
        self.assertFalse(grid.find(*ends, elevation=heights, max_slope=5))
        self.assertAlmostEqual(
            grid.find(*ends, elevation=heights, slope_cost=[(-9, 3), (9, 3)]).cost, 60
        )
        self.assertEqual((grid.find(*ends).cost, grid.find(*ends).ascent), (20, None))
        with self.assertRaisesRegex(ValueError, "rising"):
            grid.find(*ends, elevation=heights, slope_cost=[(9, 3), (-9, 3)])
        with self.assertRaisesRegex(ValueError, "shape"):
            grid.find(*ends, elevation=[[1]])
        with self.assertWarnsRegex(UserWarning, "no effect"):
            grid.find(*ends, max_slope=5)

    def test_one_map_serves_equal_heights_and_follows_edits(self):
        grid, heights = (
            Grid(np.ones((2, 3)), resolution=10),
            np.array([[0.0, 1, 2], [0, np.nan, 2]]),
        )

        def find():
            return grid.find((0, 0), (0, 2), elevation=heights)

        first = find()
        grid[:, 1] = 3
        self.assertAlmostEqual(find().cost, 40 * UP)
        self.assertIs(find()._world, first._world)
        self.assertEqual(grid.find((1, 0), (1, 1), elevation=heights).status, "goal-blocked")
        self.assertEqual(grid.find((1, 0), (1, 1)).cost, 30)
        heights[0] = 2, 1, 0
        self.assertAlmostEqual(find().cost, 40 * DOWN)

    def test_files(self):
        with tempfile.TemporaryDirectory() as folder:
            dem, table = Path(folder, "dem.asc"), Path(folder, "table.csv")
            header = "ncols 3\nnrows 1\nxllcorner 500\nyllcorner 900\ncellsize 10\n"
            table.write_text("angle;factor\n-9;2\n9;2\n")
            dem.write_text(header + "0 0 0")
            grid = Grid.like(dem)
            for row, cost in (("-1 0 1", 20 * UP), ("1 0 -1", 20 * DOWN)):
                dem.write_text(header + row)
                self.assertAlmostEqual(grid.find((0, 0), (0, 2), elevation=dem).cost, cost)
            self.assertAlmostEqual(
                grid.find((0, 0), (0, 2), elevation=dem, slope_cost=table).cost, 40
            )


if __name__ == "__main__":
    unittest.main()
