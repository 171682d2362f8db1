/* How two cells are joined, for whatever draws paths and links. */
#ifndef RENDER_STEPS_H
#define RENDER_STEPS_H

#include "base/layout.h"
#include "render/scene.h"

typedef enum step_kind {
    STEP_PLAIN,   /* a straight line on the map */
    STEP_WRAPPED, /* over an edge, and in at the opposite one */
    STEP_LINK     /* by a link, between cells that are not neighbours */
} step_kind;

typedef struct drawn_step {
    step_kind kind;
    astar_point end;   /* where it would end if the map went on beyond its edges */
    astar_point start; /* likewise, where it would begin as seen from its real end */
} drawn_step;

static inline drawn_step step_ending_at(astar_point from, astar_point end, astar_point to) {
    return (drawn_step){end.x == to.x && end.y == to.y ? STEP_PLAIN : STEP_WRAPPED,
                        end,
                        {to.x - (end.x - from.x), to.y - (end.y - from.y)}};
}

/* The step that leads to a point of the scene's path. */
static inline drawn_step path_step(const scene *shown, size_t i) {
    const astar_point from = shown->path[i > 0 ? i - 1 : 0];
    const astar_point to = shown->path[i];
    if (shown->arrivals == NULL || i == 0) {
        return step_ending_at(from, to, to);
    }
    const astar_arrival step = shown->arrivals[i];
    return step.is_link && step.offset.x == 0 && step.offset.y == 0
               ? (drawn_step){STEP_LINK, to, from}
               : step_ending_at(from, (astar_point){from.x + step.offset.x, from.y + step.offset.y},
                                to);
}

/* How a link is drawn, or an arrow to a cell's parent. */
static inline drawn_step step_between(const astar_grid *grid, astar_point from, astar_point to) {
    const astar_point end = end_beyond_edges(grid, from, to);
    return cells_touch(astar_grid_moves(grid)->hex, from, end) ? step_ending_at(from, end, to)
                                                               : (drawn_step){STEP_LINK, to, from};
}

#endif
