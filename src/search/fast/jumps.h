/* Finding the jump points that follow a cell, by scanning a word of cells at a time.
 *
 * A straight move jumps to the next cell where a wall at the side ends. A diagonal move makes such
 * a jump along both of its sides at every step, and keeps what those find. Under 4 neighbours, the
 * horizontal moves play the part of the diagonals. On terrain, every move also stops at the first
 * cell that has a neighbour of another cost. On any ground, it stops at a marked cell.
 *
 * A move may stop early, at any cell, and the search goes on from there if it ever takes that cell.
 * That bounds the work of one expansion, so time limits hold on any map.
 *
 * The functions write what they find at `found`, and return the end of what they wrote. */
#ifndef FAST_JUMPS_H
#define FAST_JUMPS_H

#include "search/fast/search.h"
#include "search/legs.h"

enum {
    LONGEST_DIAGONAL = BOARD_WINDOW,
    MAX_JUMPS = STRAIGHT_COUNT * (2 * LONGEST_DIAGONAL + 2),
    SHORT_SHARE = 32, /* A path is short if it fits this often into the map's side. */
    SHORT_JUMP = BOARD_WINDOW
};

_Static_assert((int)MAX_JUMPS <= (int)MAX_SUCCESSORS,
               "The open list must have room for all jumps.");

typedef struct jump_context {
    const astar_grid *grid;
    const move_table *moves;
    astar_point goal;
    uint32_t longest_jump;
    uint32_t longest_diagonal;
    bool on_terrain;
    direction_set dominated; /* On these sides, a cheaper path runs beside the diagonals. */
    const uint8_t *marks;
} jump_context;

/* A short path takes short moves, so that it takes no longer on a large map than on a small one. */
FORCE_INLINE bool is_short(const fast_search *state, uint8_t cell_cost) {
    const uint64_t side = (uint64_t)MAX(state->grid->width, state->grid->height);
    return state->open.current_f < side * (STRAIGHT_COST / SHORT_SHARE) * cell_cost;
}

FORCE_INLINE jump_context jump_limits_for(const fast_search *state, policy rules,
                                          bool takes_short_moves) {
    return (jump_context){.grid = state->grid,
                          .moves = state->moves,
                          .goal = state->goal,
                          .marks = rules.marks,
                          .longest_jump = takes_short_moves ? SHORT_JUMP : ASTAR_MAX_SIDE,
                          .longest_diagonal = takes_short_moves ? 1 : LONGEST_DIAGONAL};
}

/* The way to a jump point, packed so that its diagonal and its straight part can be added. From the
 * top: 16 bits of straight steps, 8 of diagonal steps, and 4 for each of the two directions. */
typedef uint32_t packed_jump;

FORCE_INLINE packed_jump diagonal_part(direction way, uint32_t steps) {
    return steps << 8 | way << 4;
}

FORCE_INLINE packed_jump straight_part(direction way, uint32_t steps) {
    return steps << 16 | way;
}

FORCE_INLINE legs jump_legs(packed_jump packed) {
    return (legs){(direction)(packed >> 4 & 0xF), (direction)(packed & 0xF),
                  (int32_t)(packed >> 8 & 0xFF), (int32_t)(packed >> 16)};
}

/* Returns `steps` if it is from 1 to `most`, and else `most`. A negative distance arrives here as a
 * huge number. */
FORCE_INLINE uint32_t steps_within(uint32_t steps, uint32_t most) {
    return MIN(steps - 1, most - 1) + 1;
}

/* A jump that meets a wall is written but not counted, which takes no branch. */
FORCE_INLINE packed_jump *land(const uint8_t *walls, uint32_t position, packed_jump whole,
                               packed_jump *found) {
    *found = whole;
    return found + !board_bit(walls, position);
}

/* A straight jump. It also stops at the goal. */
FORCE_INLINE packed_jump *jump(jump_context by, bool cuts_corners, astar_point from, direction way,
                               packed_jump so_far, packed_jump *found) {
    const astar_grid *const grid = by.grid;
    const uint8_t *const stops = board_plane(&grid->scans, JUMP_PLANE);
    const uint8_t *const walls = board_plane(&grid->scans, WALL_PLANE);
    const uint32_t position = board_position(&grid->scans, way, from);
    uint32_t steps = board_scan(stops, position, by.longest_jump);
    if (cuts_corners && steps == 1 && !board_bit(walls, position + 1)) {
        if (by.on_terrain && grid->differs[grid_cell(grid, point_after(from, way, 1))] != 0) {
            *found = so_far + straight_part(way, 1);
            return found + 1;
        }
        /* The opening just ahead is the turn of the cell that we are leaving. */
        steps += board_scan(stops, position + 1, by.longest_jump);
    }
    const uint32_t steps_to_goal = board_position(&grid->scans, way, by.goal) - position;
    uint32_t early_stop = steps_within(steps_to_goal, by.longest_jump);
    if (by.marks != NULL) {
        const uint32_t steps_to_mark = board_scan(by.marks, position, MIN(steps, early_stop));
        early_stop = MIN(early_stop, steps_to_mark);
    }
    if (UNLIKELY(early_stop < steps)) {
        *found = so_far + straight_part(way, early_stop);
        return found + 1;
    }
    if (!cuts_corners) {
        return land(walls, position + steps, so_far + straight_part(way, steps), found);
    }
    /* A path that may cut corners turns one cell sooner, beside the last cell of the wall. */
    const uint32_t before = grid_cell(grid, point_after(from, way, (int32_t)steps - 1));
    *found = so_far + straight_part(way, steps - 1);
    return found + (steps > 1 && by.moves->onward[way][grid->surroundings[before]] != 0);
}

/* A diagonal stops on the goal's row or column, so its side jumps need not look for the goal. */
FORCE_INLINE uint32_t diagonal_limit(jump_context by, astar_point from, direction way,
                                     bool diagonal) {
    const int32_t across = (by.goal.x - from.x) * STEP_X[way];
    const int32_t down = diagonal ? (by.goal.y - from.y) * STEP_Y[way] : across;
    return steps_within((uint32_t)MIN(across, down), by.longest_diagonal);
}

/* A diagonal move under any move rule. */
FORCE_INLINE packed_jump *diagonal_by_table(jump_context by, bool cuts_corners, astar_point here,
                                            direction way, packed_jump *found) {
    const direction_set natural = natural_moves(by.moves->neighbours, way);
    const uint32_t limit = diagonal_limit(by, here, way, is_diagonal(way));
    direction_set onward = natural;
    for (uint32_t steps = 1; includes(onward, way); steps++) {
        here = point_after(here, way, 1);
        const uint32_t cell = grid_cell(by.grid, here);
        onward = by.moves->onward[way][by.grid->surroundings[cell]];
        if (steps == limit || (onward & ~natural) != 0 ||
            (by.on_terrain && by.grid->differs[cell] != 0) ||
            (by.marks != NULL && board_bit(by.marks, cell))) {
            *found = diagonal_part(way, steps) + straight_part(way, 0);
            return found + 1;
        }
        by.dominated = by.grid->surroundings[cell] == UINT8_MAX ? by.dominated : 0;
        for (size_t side = 0; side < 2; side++) {
            if (!includes(by.dominated, SIDES[way][side])) {
                found = jump(by, cuts_corners, here, SIDES[way][side], diagonal_part(way, steps),
                             found);
            }
        }
    }
    return found;
}

FORCE_INLINE packed_jump *jumps_by_any_rule(jump_context by, astar_point from, direction_set moves,
                                            packed_jump *found) {
    const bool eight = by.moves->neighbours == ASTAR_NEIGHBOURS_8;
    const bool cuts_corners = eight && by.moves->cut_corners != ASTAR_CUT_NEVER;
    for (; moves != 0; moves &= moves - 1) {
        const direction way = (direction)lowest_bit(moves);
        found = way >= (eight ? NORTH_EAST : EAST)
                    ? diagonal_by_table(by, cuts_corners, from, way, found)
                    : jump(by, cuts_corners, from, way, 0, found);
    }
    return found;
}

/* What a diagonal sees along one of its sides: one word of bits, from the next row at each step.
 * A diagonal is so short that it never runs off the end of that word. */
_Static_assert(8 + (LONGEST_DIAGONAL - 1) < 64, "A word must hold a bit for each step.");
typedef struct side_view {
    size_t byte; /* The word's place in each plane. */
    ptrdiff_t bytes_a_row;
    uint64_t ahead; /* The bit of the next cell along this side. */
    uint64_t wall;  /* The bit of the first stop from there on, if that is a wall. */
} side_view;

FORCE_INLINE side_view view_from(const bitboards *all, uint32_t position, direction way,
                                 direction side) {
    return (side_view){position / 8, all->layout[side].bytes_to_next_row[way],
                       UINT64_C(2) << position % 8, 0};
}

typedef struct planes {
    const uint8_t *stops;
    const uint8_t *walls;
    const uint8_t *marks;
} planes;

FORCE_INLINE uint64_t stops_at(planes in, size_t byte) {
    return load_word(in.stops + byte) | (in.marks != NULL ? load_word(in.marks + byte) : 0);
}

/* Most jumps end at a wall nearby. An addition to the inverted stops carries up to the first stop,
 * which shows whether that is a wall without finding out where it is. */
FORCE_INLINE packed_jump *jump_aside(side_view *view, planes in, packed_jump so_far,
                                     packed_jump *found) {
    view->ahead *= 2;
    view->wall = (~stops_at(in, view->byte) + view->ahead) & load_word(in.walls + view->byte);
    if (view->wall != 0) {
        return found;
    }
    size_t at = view->byte;
    uint64_t stops = stops_at(in, at) & -view->ahead;
    uint32_t steps = 1 - lowest_bit(view->ahead); /* To bit 0 of the word; this may wrap. */
    while (UNLIKELY(stops == 0)) {
        at += sizeof stops;
        steps += 8 * sizeof stops;
        stops = stops_at(in, at);
    }
    const uint32_t stop = lowest_bit(stops);
    *found = so_far + straight_part(0, steps + stop);
    return found + (~load_word(in.walls + at) >> stop & 1);
}

/* A diagonal move that cuts no corner, which is the default rule. It reads nothing but the bits.
 * `reach` rises to the number of steps that it took. */
FORCE_INLINE packed_jump *diagonal_by_bits(const bitboards *all, const uint8_t *marks,
                                           uint32_t left_at, uint32_t right_at, direction way,
                                           uint32_t limit, packed_jump *found, uint32_t *reach) {
    const planes in = {board_plane(all, JUMP_PLANE), board_plane(all, WALL_PLANE), marks};
    side_view left = view_from(all, left_at, way, SIDES[way][0]);
    side_view right = view_from(all, right_at, way, SIDES[way][1]);
    packed_jump so_far = diagonal_part(way, 0);
    do {
        left.byte += (size_t)left.bytes_a_row;
        right.byte += (size_t)right.bytes_a_row;
        so_far += diagonal_part(0, 1);
        if ((load_word(in.walls + left.byte) & left.ahead) != 0) {
            break;
        }
        if (so_far == diagonal_part(way, limit) ||
            (marks != NULL && (load_word(marks + left.byte) & left.ahead) != 0)) {
            *found++ = so_far + straight_part(way, 0);
            break;
        }
        found = jump_aside(&left, in, so_far + straight_part(SIDES[way][0], 0), found);
        found = jump_aside(&right, in, so_far + straight_part(SIDES[way][1], 0), found);
        /* A wall right at either side is a corner that the next step may not cut. */
    } while (((left.wall & left.ahead) | (right.wall & right.ahead)) == 0);
    *reach = MAX(*reach, (uint32_t)jump_legs(so_far).first_steps);
    return found;
}

FORCE_INLINE packed_jump *jumps_by_default_rule(jump_context by, astar_point from,
                                                direction_set moves, packed_jump *found,
                                                uint32_t *reach) {
    const bitboards *const all = &by.grid->scans;
    const board_positions here = board_positions_of(all, from);
    if (by.marks != NULL ||
        UNLIKELY(by.longest_jump < ASTAR_MAX_SIDE || from.x == by.goal.x || from.y == by.goal.y)) {
        for (direction_set left = moves & STRAIGHT_MOVES; left != 0; left &= left - 1) {
            found = jump(by, false, from, (direction)lowest_bit(left), 0, found);
        }
    } else {
        /* No jump can stop early, or meet the goal. */
        for (direction_set left = moves & STRAIGHT_MOVES; left != 0; left &= left - 1) {
            const direction way = (direction)lowest_bit(left);
            const uint32_t steps =
                board_scan(board_plane(all, JUMP_PLANE), here.at[way], UINT32_MAX);
            found = land(board_plane(all, WALL_PLANE), here.at[way] + steps,
                         straight_part(way, steps), found);
        }
    }
    for (direction_set left = moves & ~STRAIGHT_MOVES; left != 0; left &= left - 1) {
        const direction way = (direction)lowest_bit(left);
        found = diagonal_by_bits(all, by.marks, here.at[SIDES[way][0]], here.at[SIDES[way][1]], way,
                                 diagonal_limit(by, from, way, true), found, reach);
    }
    return found;
}

static inline bool is_default_rule(const move_table *moves) {
    return moves->neighbours == ASTAR_NEIGHBOURS_8 && moves->cut_corners == ASTAR_CUT_NEVER;
}

FORCE_INLINE packed_jump *find_jumps(jump_context by, bool default_rule, astar_point from,
                                     direction_set moves, packed_jump *found, uint32_t *reach) {
    return default_rule ? jumps_by_default_rule(by, from, moves, found, reach)
                        : jumps_by_any_rule(by, from, moves, found);
}

#endif
