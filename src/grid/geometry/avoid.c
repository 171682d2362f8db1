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
                avoided->marks[grid_cell(grid, cell)] &= MARK_AVOIDED;
            } else if (same_point(grid_wrap(grid, near), cell) &&
                       (grid->radius == 0 || disc_meets(grid, dx, dy))) {
                avoided->marks[grid_cell(grid, cell)] |= MARK_UNUSABLE;
            }
        }
    }
}

static void put(avoided_cells *avoided, const astar_grid *grid, astar_point cell) {
    avoided->marks[grid_cell(grid, cell)] |= MARK_AVOIDED;
    mark_around(avoided, grid, cell, false);
}

static void take_away(avoided_cells *avoided, const astar_grid *grid, astar_point cell) {
    avoided->marks[grid_cell(grid, cell)] = 0;
    mark_around(avoided, grid, cell, true);
}

/* The cells near it may have shared its marks, so they are put back. */
static bool lift(avoided_cells *avoided, const astar_grid *grid, const astar_allocator *memory,
                 astar_point cell) {
    if (!astar_points_add(&avoided->lifted, memory, cell)) {
        return false;
    }
    take_away(avoided, grid, cell);
    const int32_t most =
        MIN(avoided->marked.before + avoided->marked.after, MAX(grid->width, grid->height));
    for (int32_t dy = -most; dy <= most; dy++) {
        for (int32_t dx = -most; dx <= most; dx++) {
            const astar_point near = {wrapped(cell.x + dx, grid->width),
                                      wrapped(cell.y + dy, grid->height)};
            if (is_avoided(avoided, grid, near)) {
                put(avoided, grid, near);
            }
        }
    }
    return true;
}

static astar_status replace(avoided_cells *avoided, const astar_grid *grid,
                            const astar_allocator *memory, astar_points cells) {
    if (avoided->marks == NULL) {
        avoided->marks = memory_zeroed(memory, grid_padded_cells(grid), 1);
    }
    const astar_status status = astar_points_check(grid, cells);
    if (status != ASTAR_OK || avoided->marks == NULL ||
        !ARRAY_RESERVE(memory, avoided->cells, avoided->capacity, cells.count)) {
        return status != ASTAR_OK ? status : ASTAR_ERROR_MEMORY;
    }
    for (; avoided->count > 0; avoided->count--) {
        take_away(avoided, grid, avoided->cells[avoided->count - 1]);
    }
    avoided->marked = reach_of(grid, 0);
    avoided->lifted.count = 0;
    avoided->changes++;
    for (size_t i = 0; i < cells.count; i++) {
        if (!is_avoided(avoided, grid, cells.points[i])) {
            avoided->cells[avoided->count++] = cells.points[i];
            put(avoided, grid, cells.points[i]);
        }
    }
    return ASTAR_OK;
}

astar_status astar_avoid_set(avoided_cells *avoided, const astar_grid *grid,
                             const astar_allocator *memory, astar_points cells, uint64_t version,
                             const astar_points *ends, size_t list_count) {
    if (cells.count == 0 && avoided->count == 0) {
        return ASTAR_OK;
    }
    /* Joining the edges may change what a body overlaps. */
    const bool is_same = cells.count > 0 && version != 0 && version == avoided->version &&
                         avoided->ground_revision == grid->ground_revision;
    const astar_status status = !is_same ? replace(avoided, grid, memory, cells) : ASTAR_OK;
    if (status != ASTAR_OK) {
        return status;
    }
    avoided->version = cells.count > 0 ? version : 0;
    avoided->ground_revision = grid->ground_revision;
    for (; avoided->lifted.count > 0; avoided->lifted.count--) {
        put(avoided, grid, avoided->lifted.points[avoided->lifted.count - 1]);
    }
    for (const astar_points *list = ends; list < ends + list_count; list++) {
        for (size_t i = 0; i < list->count; i++) {
            if (is_avoided(avoided, grid, list->points[i]) &&
                !lift(avoided, grid, memory, list->points[i])) {
                return ASTAR_ERROR_MEMORY;
            }
        }
    }
    return ASTAR_OK;
}

void astar_avoid_free(avoided_cells *avoided, const astar_allocator *memory) {
    memory_free(memory, avoided->cells);
    memory_free(memory, avoided->marks);
    memory_free(memory, avoided->lifted.points);
}
