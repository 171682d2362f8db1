/* A walk through the cells that a segment enters. */
#ifndef GEOMETRY_WALK_H
#define GEOMETRY_WALK_H

#include "grid/geometry/sight.h"
#include "grid/ground.h"

/* A walk uses whole numbers of these units, so that it knows exactly when it meets a corner. */
enum {
    UNITS_PER_CELL = 4096
};

typedef struct walk {
    uint32_t cell;
    uint32_t last;
    uint32_t step_x;
    uint32_t step_y;
    int64_t across; /* the segment's extent */
    int64_t down;
    int64_t to_edge_x; /* from its start to the next edges */
    int64_t to_edge_y;
    int64_t error; /* as in Bresenham's line: its sign tells the next edge; 0 is a corner */
} walk;

FORCE_INLINE int64_t offset_from_centre(double at, int32_t centre) {
    const int64_t units = (int64_t)((at - centre) * UNITS_PER_CELL);
    return MAX(MIN(units, UNITS_PER_CELL / 2 - 1), 1 - UNITS_PER_CELL / 2);
}

FORCE_INLINE walk walk_between(const astar_grid *grid, segment_end from, segment_end to) {
    const int64_t x = offset_from_centre(from.at.x, from.cell.x);
    const int64_t y = offset_from_centre(from.at.y, from.cell.y);
    const int64_t dx = (int64_t)(to.cell.x - from.cell.x) * UNITS_PER_CELL +
                       offset_from_centre(to.at.x, to.cell.x) - x;
    const int64_t dy = (int64_t)(to.cell.y - from.cell.y) * UNITS_PER_CELL +
                       offset_from_centre(to.at.y, to.cell.y) - y;
    walk along = {.cell = grid_cell(grid, from.cell),
                  .last = grid_cell(grid, to.cell),
                  .step_x = grid->offsets[dx > 0 ? EAST : WEST],
                  .step_y = grid->offsets[dy > 0 ? SOUTH : NORTH],
                  .across = llabs(dx),
                  .down = llabs(dy),
                  .to_edge_x = UNITS_PER_CELL / 2 - (dx > 0 ? x : -x),
                  .to_edge_y = UNITS_PER_CELL / 2 - (dy > 0 ? y : -y)};
    along.error = along.to_edge_y * along.across - along.to_edge_x * along.down;
    return along;
}

/* The fraction of the segment that has been walked when it leaves the current cell. */
FORCE_INLINE double fraction_at_edge(const walk *along) {
    return along->error >= 0 ? (double)along->to_edge_x / (double)along->across
                             : (double)along->to_edge_y / (double)along->down;
}

/* Moves on to the next cell. Through a corner, that is a diagonal step. */
FORCE_INLINE void walk_on(walk *along) {
    const int64_t error = along->error;
    along->cell += (error >= 0 ? along->step_x : 0) + (error <= 0 ? along->step_y : 0);
    along->error +=
        ((error <= 0 ? along->across : 0) - (error >= 0 ? along->down : 0)) * UNITS_PER_CELL;
    along->to_edge_x += error >= 0 ? UNITS_PER_CELL : 0;
    along->to_edge_y += error <= 0 ? UNITS_PER_CELL : 0;
}

/* Every point of a cell keeps the radius if the cell and all its neighbours are usable. */
FORCE_INLINE bool is_near_walls(const astar_grid *grid, uint32_t cell) {
    return grid->surroundings[cell] != UINT8_MAX || grid->costs.bytes[cell] == ASTAR_WALL;
}

#endif
