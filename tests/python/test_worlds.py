"""A grid never answers from a stale copy, and tells what the library's world tells."""

import unittest

import numpy as np
from astar_grid import Grid

START, GOAL = (0, 0), (0, 4)


class Worlds(unittest.TestCase):
    def setUp(self):
        self.grid = Grid([[1, 1, 0, 1, 1]])

    def test_a_units_costs_do_not_open_a_keep_out(self):
        self.assertEqual(self.grid.find(START, GOAL, unit_costs={0: 1}).steps, 4)
        self.assertFalse(self.grid.find(START, GOAL, unit_costs={0: 1}, keep_out=(3, 0, 3, 0)))

    def test_a_view_of_a_dictionary_is_read_again(self):
        doors = {"east": ((0, 1), (0, 3), 5)}
        view = doors.values()
        self.assertEqual(self.grid.find(START, GOAL, links=view).cost, 7)
        doors.clear()
        self.assertFalse(self.grid.find(START, GOAL, links=view))

    def test_heights_that_were_thawed_are_read_again(self):
        heights = np.zeros((1, 5))
        for is_flat in (True, False):
            heights.flags.writeable = False
            self.assertEqual(
                bool(self.grid.find(START, (0, 1), elevation=heights, max_slope=9)), is_flat
            )
            heights.flags.writeable = True
            heights[0, 1] = 50

    def test_a_sliced_field_with_a_keep_out_ends_while_the_map_is_edited(self):
        grid = Grid(np.ones((200, 200)))
        for frame in range(400):
            grid[199, 199] = 1 + frame % 2
            field = grid.field(START, keep_out=(9, 9, 20, 20), max_expansions=4000)
            if field.horizon == np.inf:
                break
        np.testing.assert_array_equal(field.cost, grid.field(START, keep_out=(9, 9, 20, 20)).cost)

    def test_notes_and_refusals(self):
        with self.assertWarnsRegex(UserWarning, "`keep_out` has no effect") as caught:
            self.grid.find(START, GOAL, keep_out=(50, 50, 60, 60))
        self.assertEqual(caught.filename, __file__)
        with self.assertRaisesRegex(ValueError, "no search to trace"):
            self.grid.find(START, GOAL, algorithm="index", trace=True)

    def test_a_goal_may_be_reached_through_a_wall(self):
        route = self.grid.find(START, (0, 3), within=2)
        self.assertEqual((route.status, route.path[-1].tolist()), ("found", [0, 1]))
