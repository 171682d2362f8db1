/* How the grid's cells and lengths relate to the caller's units. */
#ifndef SEARCH_FRAME_H
#define SEARCH_FRAME_H

#include "astar/robot.h"

typedef struct frame {
    bool is_world;  /* Results have positions. */
    bool is_placed; /* Otherwise positions are cells, and there is no transform. */
    astar_transform transform;
    double cell_length;
    double height_length; /* What a height of 1 is in the caller's units. */
    double full_turn;
} frame;

static const frame IN_CELLS = {.cell_length = 1, .height_length = 1};

static inline const astar_transform *transform_of_frame(const frame *units) {
    return units->is_placed ? &units->transform : NULL;
}

#endif
