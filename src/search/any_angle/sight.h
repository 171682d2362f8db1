/* What a point sees among walls that are closed squares. Positions here are those of the lattice:
 * the cell x,y reaches from x,y to x+1,y+1. Products of whole or half coordinates are exact in a
 * double, so every test among corners and centres is exact. */
#ifndef ANY_ANGLE_SIGHT_H
#define ANY_ANGLE_SIGHT_H

#include "grid/ground.h"
#include "grid/points.h"

/* A wedge of directions, without its two edges. Each edge is a vector. */
typedef struct cone {
    astar_position low; /* It is the nearer one to the y axis. */
    astar_position high;
    int32_t row; /* The next row of cells that it enters. */
} cone;

/* It starts as zeros. */
typedef struct outlook {
    const astar_grid *grid;
    const astar_allocator *memory;
    const uint8_t *avoided; /* NULL, or bitboards of walls that the corner rule ignores. */
    bool may_squeeze;       /* A path may pass between two walls that meet at a corner. */
    cone *cones;
    size_t cone_capacity;
    point_list seen;
} outlook;

/* The direction from a corner to its wall, as two signs, or 0,0 if no path can bend there. Where a
 * path may squeeze between two walls, it is that of the right one, and `is_gap` is set. */
astar_point astar_corner_wall(const outlook *view, astar_point corner, bool *is_gap);

/* These add to `seen` the corners that a path could bend round, and return false when out of
 * memory. A corner that lies right behind another is left out, since a path can go straight on at
 * that one. */

/* Looks into the quarter between the axes with these two signs. */
bool astar_look_between(outlook *view, astar_position from, astar_point signs);

/* Looks along an axis. */
bool astar_look_along(outlook *view, astar_position from, astar_point way);

/* Whether a straight line is clear. If it touches a corner, the answer may be false. */
bool astar_sees(const outlook *view, astar_position from, astar_position to);

#endif
