#include "grid/geometry/avoid.h"

#include "base/array.h"
#include "grid/geometry/sight.h"

astar_status astar_points_check(const astar_grid *grid, astar_points given) {
    if (given.points == NULL && given.count > 0) {
        return ASTAR_ERROR_ARGUMENT;
    }
    for (size_t i = 0; i < given.count; i++) {
        if (!astar_grid_contains(grid, given.points[i])) {
            return ASTAR_ERROR_OFF_MAP;
        }
    }
    return ASTAR_OK;
}

static bool disc_meets(const astar_grid *grid, int32_t dx, int32_t dy) {
    return hypot(MAX(abs(dx) - 0.5, 0), MAX(abs(dy) - 0.5, 0)) < grid->radius - DISTANCE_TOLERANCE;
}

/* Marks are cleared round the edges too, since the last grid may have wrapped. */
static void mark_around(avoided_cells *avoided, const astar_grid *grid, astar_point centre,
                        bool clears) {
    const body_reach most = avoided->marked;
    for (int32_t dy = -MIN(most.before, grid->height); dy <= MIN(most.after, grid->height); dy++) {
        for (int32_t dx = -MIN(most.before, grid->width); dx <= MIN(most.after, grid->width);
             dx++) {
            const astar_point near = {centre.x + dx, centre.y + dy};
            const astar_point cell = {wrapped(near.x, grid->width), wrapped(near.y, grid->height)};
            if (clears) {
                avoided->marks[grid_cell(grid, cell)] = 0;
            } else if (same_point(grid_wrap(grid, near), cell) &&
                       (grid->radius == 0 || disc_meets(grid, dx, dy))) {
                avoided->marks[grid_cell(grid, cell)] |= MARK_UNUSABLE;
            }
        }
    }
}

static void mark(avoided_cells *avoided, const astar_grid *grid, astar_points cells,
                 uint8_t value) {
    for (size_t i = 0; i < cells.count; i++) {
        avoided->marks[grid_cell(grid, cells.points[i])] = value;
    }
}

astar_status astar_avoid_set(avoided_cells *avoided, const astar_grid *grid,
                             const astar_allocator *memory, astar_points cells,
                             const astar_points *ends, size_t list_count) {
    if (cells.count == 0 && avoided->count == 0) {
        return ASTAR_OK;
    }
    if (avoided->marks == NULL) {
        avoided->marks = memory_zeroed(memory, grid_padded_cells(grid), 1);
    }
    const astar_status status = astar_points_check(grid, cells);
    if (status != ASTAR_OK || avoided->marks == NULL ||
        !ARRAY_RESERVE(memory, avoided->cells, avoided->capacity, cells.count)) {
        return status != ASTAR_OK ? status : ASTAR_ERROR_MEMORY;
    }
    for (; avoided->count > 0; avoided->count--) {
        mark_around(avoided, grid, avoided->cells[avoided->count - 1], true);
    }
    mark(avoided, grid, cells, MARK_AVOIDED);
    for (size_t i = 0; i < list_count; i++) {
        mark(avoided, grid, ends[i], 0);
    }
    avoided->marked = reach_of(grid, 0);
    for (size_t i = 0; i < cells.count; i++) {
        if ((avoided->marks[grid_cell(grid, cells.points[i])] & MARK_AVOIDED) != 0) {
            avoided->cells[avoided->count++] = cells.points[i];
            mark_around(avoided, grid, cells.points[i], false);
        }
    }
    return ASTAR_OK;
}

void astar_avoid_free(avoided_cells *avoided, const astar_allocator *memory) {
    memory_free(memory, avoided->cells);
    memory_free(memory, avoided->marks);
}
