/* Finding the jump points that follow a cell.
 *
 * A straight move "jumps" to the next cell where a wall at the side ends. A diagonal move "sweeps":
 * at each step it jumps along both of its sides, and keeps what those jumps find. Under 4
 * neighbours the horizontal moves sweep, with vertical jumps.
 *
 * On terrain, both also stop at the first cell that has a neighbour of another cost.
 *
 * A move may also stop early, at any cell: the search goes on from there if it ever takes that
 * cell. That bounds the work of one expansion, so time limits hold on any map.
 *
 * The functions write what they find at `found`, and return the end of it. */
#ifndef SEARCH_JUMPS_H
#define SEARCH_JUMPS_H

#include "core/legs.h"
#include "core/search.h"

enum {
    LONGEST_SWEEP = LANE_WINDOW,
    MOST_LEAPS = STRAIGHT_COUNT * (2 * LONGEST_SWEEP + 2),
    SHORT_SHARE = 32, /* a path is short while it would fit this often into the map's side */
    SHORT_JUMP = LANE_WINDOW
};

_Static_assert((int)MOST_LEAPS <= (int)MOST_SUCCESSORS, "the open list's room");

typedef struct jumper {
    const astar_grid *grid;
    const move_table *moves;
    astar_point goal;
    uint32_t longest_jump;
    uint32_t longest_sweep;
    bool on_terrain;
    direction_set outdone; /* the sides on which a cheaper path runs beside the sweeps */
} jumper;

/* Short moves suit a short path: it then costs no more on a large map than on a small one. */
FORCE_INLINE bool is_short(const search *state, uint8_t cell_cost) {
    const uint64_t side = (uint64_t)MAX(state->grid->width, state->grid->height);
    return state->open.current_f < side * (STRAIGHT_COST / SHORT_SHARE) * cell_cost;
}

FORCE_INLINE jumper jumper_for(const search *state, bool takes_short_moves) {
    return (jumper){.grid = state->grid,
                    .moves = state->moves,
                    .goal = state->goal,
                    .longest_jump = takes_short_moves ? SHORT_JUMP : ASTAR_MAX_SIDE,
                    .longest_sweep = takes_short_moves ? 1 : LONGEST_SWEEP};
}

/* The legs of the way to a jump point, packed so that a sweep and a jump add up. From the top: 16
 * bits of the jump's steps, 8 of the sweep's, 4 of the sweep's direction and 4 of the jump's. */
typedef uint32_t leap;

FORCE_INLINE leap swept(direction way, uint32_t steps) {
    return steps << 8 | way << 4;
}

FORCE_INLINE leap jumped(direction way, uint32_t steps) {
    return steps << 16 | way;
}

FORCE_INLINE legs leap_legs(leap packed) {
    return (legs){(direction)(packed >> 4 & 0xF), (direction)(packed & 0xF),
                  (int32_t)(packed >> 8 & 0xFF), (int32_t)(packed >> 16)};
}

/* `steps` if it is from 1 to `most`, else `most`. A negative number has wrapped around. */
FORCE_INLINE uint32_t steps_within(uint32_t steps, uint32_t most) {
    return MIN(steps - 1, most - 1) + 1;
}

/* A jump that meets a wall is written but not counted, which takes no branch. */
FORCE_INLINE leap *land(const uint8_t *walls, uint32_t position, leap whole, leap *found) {
    *found = whole;
    return found + !lane_bit(walls, position);
}

/* A jump also stops at the goal. */
FORCE_INLINE leap *jump(jumper by, bool cuts_corners, astar_point from, direction way, leap so_far,
                        leap *found) {
    const astar_grid *const grid = by.grid;
    const uint8_t *const stops = lane_plane(&grid->scans, JUMP_PLANE);
    const uint8_t *const walls = lane_plane(&grid->scans, WALL_PLANE);
    const uint32_t position = lane_position(&grid->scans, way, from);
    uint32_t steps = lane_scan(stops, position, by.longest_jump);
    if (cuts_corners && steps == 1 && !lane_bit(walls, position + 1)) {
        if (by.on_terrain && grid->differs[grid_cell(grid, point_after(from, way, 1))] != 0) {
            *found = so_far + jumped(way, 1);
            return found + 1;
        }
        /* The opening just ahead is the turn of the cell that we are leaving. */
        steps += lane_scan(stops, position + 1, by.longest_jump);
    }
    const uint32_t steps_to_goal = lane_position(&grid->scans, way, by.goal) - position;
    const uint32_t early_stop = steps_within(steps_to_goal, by.longest_jump);
    if (UNLIKELY(early_stop < steps)) {
        *found = so_far + jumped(way, early_stop);
        return found + 1;
    }
    if (!cuts_corners) {
        return land(walls, position + steps, so_far + jumped(way, steps), found);
    }
    /* A path that may cut corners turns one cell sooner, beside the last cell of the wall. */
    const uint32_t before = grid_cell(grid, point_after(from, way, (int32_t)steps - 1));
    *found = so_far + jumped(way, steps - 1);
    return found + (steps > 1 && by.moves->onward[way][grid->surroundings[before]] != 0);
}

/* A sweep stops where it comes level with the goal, so its own jumps need not look for that. */
FORCE_INLINE uint32_t sweep_limit(jumper by, astar_point from, direction way, bool diagonal) {
    const int32_t across = (by.goal.x - from.x) * STEP_X[way];
    const int32_t down = diagonal ? (by.goal.y - from.y) * STEP_Y[way] : across;
    return steps_within((uint32_t)MIN(across, down), by.longest_sweep);
}

/* The sweep for any move rule, from the table of moves. */
FORCE_INLINE leap *sweep_by_table(jumper by, bool cuts_corners, astar_point here, direction way,
                                  leap *found) {
    const direction_set natural = only(way) | only(SIDES[way][0]) | only(SIDES[way][1]);
    const uint32_t limit = sweep_limit(by, here, way, is_diagonal(way));
    direction_set onward = natural;
    for (uint32_t steps = 1; includes(onward, way); steps++) {
        here = point_after(here, way, 1);
        const uint32_t cell = grid_cell(by.grid, here);
        onward = by.moves->onward[way][by.grid->surroundings[cell]];
        if (steps == limit || (onward & ~natural) != 0 ||
            (by.on_terrain && by.grid->differs[cell] != 0)) {
            *found = swept(way, steps) + jumped(way, 0);
            return found + 1;
        }
        by.outdone = by.grid->surroundings[cell] == UINT8_MAX ? by.outdone : 0;
        for (size_t side = 0; side < 2; side++) {
            if (!includes(by.outdone, SIDES[way][side])) {
                found = jump(by, cuts_corners, here, SIDES[way][side], swept(way, steps), found);
            }
        }
    }
    return found;
}

FORCE_INLINE leap *leap_by_any_rule(jumper by, astar_point from, direction_set moves, leap *found) {
    const bool eight = by.moves->neighbours == ASTAR_NEIGHBOURS_8;
    const bool cuts_corners = eight && by.moves->cut_corners != ASTAR_CUT_NEVER;
    for (; moves != 0; moves &= moves - 1) {
        const direction way = (direction)lowest_bit(moves);
        found = way >= (eight ? NORTH_EAST : EAST)
                    ? sweep_by_table(by, cuts_corners, from, way, found)
                    : jump(by, cuts_corners, from, way, 0, found);
    }
    return found;
}

/* What a sweep sees along one of its sides: a word of the lanes, which moves a row on with each
 * step. A sweep is short enough that its place never runs off the end of the word. */
_Static_assert(8 + (LONGEST_SWEEP - 1) < 64, "the first bit ahead, and one more for each step");
typedef struct side_view {
    const uint8_t *stops;
    ptrdiff_t bytes_a_row;
    uint64_t ahead; /* the bit of the next cell along this side */
    uint64_t wall;  /* the bit of the first stop from there on, if that is a wall in view */
} side_view;

FORCE_INLINE side_view view_from(const lanes *all, uint32_t position, direction way,
                                 direction side) {
    return (side_view){lane_plane(all, JUMP_PLANE) + position / 8,
                       all->layout[side].bytes_to_next_row[way], UINT64_C(2) << position % 8, 0};
}

/* Most jumps end at a wall nearby. Adding to the inverted stops carries up to the first of them,
 * which tells that without finding out where. */
FORCE_INLINE leap *jump_aside(side_view *view, size_t to_walls, leap so_far, leap *found) {
    view->ahead *= 2;
    view->wall = (~load_word(view->stops) + view->ahead) & load_word(view->stops + to_walls);
    if (view->wall != 0) {
        return found;
    }
    const uint8_t *at = view->stops;
    uint64_t stops = load_word(at) & -view->ahead;
    uint32_t steps = 1 - lowest_bit(view->ahead); /* to bit 0 of the word; behind us, it wraps */
    while (UNLIKELY(stops == 0)) {
        at += sizeof stops;
        steps += 8 * sizeof stops;
        stops = load_word(at);
    }
    const uint32_t stop = lowest_bit(stops);
    *found = so_far + jumped(0, steps + stop);
    return found + (~load_word(at + to_walls) >> stop & 1);
}

/* The sweep for diagonals that cut no corner, the usual rule. It reads nothing but the lanes.
 * `reach` rises to the steps that it took. */
FORCE_INLINE leap *sweep_by_lanes(const lanes *all, uint32_t left_at, uint32_t right_at,
                                  direction way, uint32_t limit, leap *found, uint32_t *reach) {
    const size_t to_walls = (WALL_PLANE - JUMP_PLANE) * all->plane_bytes;
    side_view left = view_from(all, left_at, way, SIDES[way][0]);
    side_view right = view_from(all, right_at, way, SIDES[way][1]);
    leap so_far = swept(way, 0);
    do {
        left.stops += left.bytes_a_row;
        right.stops += right.bytes_a_row;
        so_far += swept(0, 1);
        if ((load_word(left.stops + to_walls) & left.ahead) != 0) {
            break;
        }
        if (so_far == swept(way, limit)) {
            *found++ = so_far + jumped(way, 0);
            break;
        }
        found = jump_aside(&left, to_walls, so_far + jumped(SIDES[way][0], 0), found);
        found = jump_aside(&right, to_walls, so_far + jumped(SIDES[way][1], 0), found);
        /* A wall right at either side is a corner that the next step may not cut. */
    } while (((left.wall & left.ahead) | (right.wall & right.ahead)) == 0);
    *reach = MAX(*reach, (uint32_t)leap_legs(so_far).sweep_steps);
    return found;
}

FORCE_INLINE leap *leap_by_usual_rule(jumper by, astar_point from, direction_set moves, leap *found,
                                      uint32_t *reach) {
    const lanes *const all = &by.grid->scans;
    const lane_spot here = lane_spot_of(all, from);
    if (UNLIKELY(by.longest_jump < ASTAR_MAX_SIDE || from.x == by.goal.x || from.y == by.goal.y)) {
        for (direction_set left = moves & STRAIGHT_MOVES; left != 0; left &= left - 1) {
            found = jump(by, false, from, (direction)lowest_bit(left), 0, found);
        }
    } else {
        /* No jump can stop early, or meet the goal. */
        for (direction_set left = moves & STRAIGHT_MOVES; left != 0; left &= left - 1) {
            const direction way = (direction)lowest_bit(left);
            const uint32_t steps = lane_scan(lane_plane(all, JUMP_PLANE), here.at[way], UINT32_MAX);
            found =
                land(lane_plane(all, WALL_PLANE), here.at[way] + steps, jumped(way, steps), found);
        }
    }
    for (direction_set left = moves & ~STRAIGHT_MOVES; left != 0; left &= left - 1) {
        const direction way = (direction)lowest_bit(left);
        found = sweep_by_lanes(all, here.at[SIDES[way][0]], here.at[SIDES[way][1]], way,
                               sweep_limit(by, from, way, true), found, reach);
    }
    return found;
}

static inline bool is_usual(const move_table *moves) {
    return moves->neighbours == ASTAR_NEIGHBOURS_8 && moves->cut_corners == ASTAR_CUT_NEVER;
}

FORCE_INLINE leap *leap_from(jumper by, bool usual_rule, astar_point from, direction_set moves,
                             leap *found, uint32_t *reach) {
    return usual_rule ? leap_by_usual_rule(by, from, moves, found, reach)
                      : leap_by_any_rule(by, from, moves, found);
}

#endif
