/* A growing list of cells. */
#ifndef GRID_POINTS_H
#define GRID_POINTS_H

#include "astar/grid.h"
#include "base/array.h"

typedef struct point_list {
    astar_point *points;
    size_t count;
    size_t capacity;
} point_list;

static inline astar_points points_of(const point_list *list) {
    return (astar_points){list->points, list->count};
}

/* Returns false when out of memory. */
static inline bool astar_points_add(point_list *list, const astar_allocator *memory,
                                    astar_point point) {
    if (!ARRAY_RESERVE(memory, list->points, list->capacity, list->count + 1)) {
        return false;
    }
    list->points[list->count++] = point;
    return true;
}

#endif
