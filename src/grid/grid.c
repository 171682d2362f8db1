/* Allocates and frees grids, and answers questions about their cells. */
#include "grid/ground.h"

astar_status astar_grid_check_size(int64_t width, int64_t height) {
    if (width < 1 || height < 1) {
        return ASTAR_ERROR_ARGUMENT;
    }
    if (width > ASTAR_MAX_SIDE || height > ASTAR_MAX_SIDE || width * height > ASTAR_MAX_CELLS) {
        return ASTAR_ERROR_TOO_LARGE;
    }
    return ASTAR_OK;
}

/* Adds room for the border, and rounds up to a multiple of 8, which is a byte of a bitboard. The
 * multiple is odd, or the cells of a column would compete for one set of the processor's cache. */
static uint32_t padded(int32_t side) {
    return (((uint32_t)side + 2 + 7) / 8 | 1U) * 8;
}

astar_status astar_grid_allocate(int32_t width, int32_t height, const astar_allocator *memory,
                                 astar_grid **grid) {
    *grid = NULL;
    const astar_status status = astar_grid_check_size(width, height);
    if (status != ASTAR_OK) {
        return status;
    }
    const astar_allocator own = memory_or_libc(memory);
    astar_grid *const made = memory_zeroed(&own, 1, sizeof *made);
    if (made == NULL) {
        return ASTAR_ERROR_MEMORY;
    }
    made->memory = own;
    made->width = width;
    made->height = height;
    made->stride = padded(width);
    made->padded_height = padded(height);
    made->uniform = true;
    made->ground = &astar_flat_ground;
    for (direction way = NORTH; way < NO_DIRECTION; way++) {
        made->offsets[way] = (uint32_t)STEP_Y[way] * made->stride + (uint32_t)STEP_X[way];
    }
    for (direction_set surroundings = 0; surroundings < 256; surroundings++) {
        made->stops.at[JUMP_PLANE][surroundings] = (uint8_t)ways_past_opening(surroundings);
    }
    made->terrain.bytes = made->costs.bytes = memory_zeroed(&own, grid_padded_cells(made), 1);
    made->surroundings = memory_zeroed(&own, grid_padded_cells(made), 1);
    made->differs = memory_zeroed(&own, grid_padded_cells(made), 1);
    astar_memory_expect_dense(&own, made->costs.bytes, grid_padded_cells(made));
    astar_memory_expect_dense(&own, made->surroundings, grid_padded_cells(made));
    astar_memory_expect_dense(&own, made->differs, grid_padded_cells(made));
    if (made->costs.bytes == NULL || made->surroundings == NULL || made->differs == NULL ||
        !astar_bitboards_allocate(&made->scans, made) ||
        !astar_wall_tree_allocate(&made->walls, made) ||
        !astar_edits_allocate(made, &made->edits) ||
        !astar_edits_allocate(made, &made->wall_edits)) {
        astar_grid_destroy(made);
        return ASTAR_ERROR_MEMORY;
    }
    *grid = made;
    return ASTAR_OK;
}

/* Before the first change there is nothing to copy. */
static float *reals_from(const astar_grid *grid, const uint8_t *bytes) {
    float *const reals =
        memory_zeroed(&grid->memory, grid_padded_cells(grid) + BOUNDS_LEAF_CELLS, sizeof *reals);
    astar_memory_expect_dense(&grid->memory, reals, grid_padded_cells(grid) * sizeof *reals);
    const size_t written = reals != NULL && grid->edits.revision > 0 ? grid_padded_cells(grid) : 0;
    for (size_t cell = 0; cell < written; cell++) {
        reals[cell] = bytes[cell];
    }
    return reals;
}

bool astar_grid_add_floats(astar_grid *grid) {
    if (grid->costs.reals != NULL) {
        return true;
    }
    float *const costs = reals_from(grid, grid->costs.bytes);
    float *const terrain = costs != NULL && grid->terrain.bytes != grid->costs.bytes
                               ? reals_from(grid, grid->terrain.bytes)
                               : costs;
    if (terrain == NULL ||
        !astar_bounds_allocate(&grid->bounds, &grid->memory, grid_padded_cells(grid))) {
        memory_free(&grid->memory, terrain != costs ? terrain : NULL);
        memory_free(&grid->memory, costs);
        return false;
    }
    grid->costs.reals = costs;
    grid->terrain.reals = terrain;
    if (grid->edits.revision > 0) {
        astar_bounds_update(&grid->bounds, costs, 0, grid_padded_cells(grid));
    }
    return true;
}

void astar_grid_destroy(astar_grid *grid) {
    if (grid == NULL) {
        return;
    }
    const astar_allocator memory = grid->memory;
    if (grid->terrain.bytes != grid->costs.bytes) {
        memory_free(&memory, grid->terrain.bytes);
        memory_free(&memory, grid->terrain.reals);
    }
    memory_free(&memory, grid->costs.bytes);
    memory_free(&memory, grid->costs.reals);
    memory_free(&memory, grid->surroundings);
    memory_free(&memory, grid->differs);
    memory_free(&memory, grid->scans.bits);
    memory_free(&memory, grid->bounds.nodes);
    memory_free(&memory, grid->walls.boxes);
    memory_free(&memory, grid->edits.nodes);
    memory_free(&memory, grid->wall_edits.nodes);
    astar_ground_destroy(grid, grid->ground);
    memory_free(&memory, grid->links.links);
    memory_free(&memory, grid->links.entries);
    memory_free(&memory, grid->links.first);
    memory_free(&memory, grid->derived.changes);
    memory_free(&memory, grid->derived.closed);
    memory_free(&memory, grid->derived.links);
    memory_free(&memory, grid->derived.scratch);
    memory_free(&memory, grid);
}

double astar_grid_real_cost(const astar_grid *grid, astar_point point) {
    return astar_grid_contains(grid, point) ? plane_cost(grid->costs, grid_cell(grid, point))
                                            : ASTAR_WALL;
}

astar_array astar_grid_costs(const astar_grid *grid) {
    const uint32_t first = grid_cell(grid, (astar_point){0, 0});
    const int32_t stride = (int32_t)grid->stride;
    astar_array view =
        grid_is_real(grid)
            ? packed_array(grid->costs.reals + first, ASTAR_TYPE_FLOAT, stride, grid->height)
            : packed_array(grid->costs.bytes + first, ASTAR_TYPE_UINT8, stride, grid->height);
    view.width = grid->width;
    return view;
}

void astar_grid_cost_range(const astar_grid *grid, double *min_cost, double *max_cost) {
    *min_cost = grid->min_cost;
    *max_cost = grid->max_cost;
}

int32_t astar_grid_width(const astar_grid *grid) {
    return grid->width;
}

int32_t astar_grid_height(const astar_grid *grid) {
    return grid->height;
}

bool astar_grid_contains(const astar_grid *grid, astar_point point) {
    return point.x >= 0 && point.y >= 0 && point.x < grid->width && point.y < grid->height;
}

uint8_t astar_grid_cost(const astar_grid *grid, astar_point point) {
    return astar_grid_contains(grid, point) ? grid->costs.bytes[grid_cell(grid, point)]
                                            : ASTAR_WALL;
}

const uint8_t *astar_grid_row(const astar_grid *grid, int32_t y) {
    const astar_point first = {0, y};
    return astar_grid_contains(grid, first) ? grid->costs.bytes + grid_cell(grid, first) : NULL;
}

uint32_t astar_grid_count(const astar_grid *grid, uint8_t cost) {
    return grid->cost_counts[cost];
}

bool astar_grid_is_uniform(const astar_grid *grid) {
    return grid->uniform;
}

bool astar_grid_nearest_free(const astar_grid *grid, astar_point point, astar_point *nearest) {
    if (!astar_grid_contains(grid, point)) {
        return false;
    }
    /* Take the rows in order of distance. Search each one outward, as far as a cell could still be
     * nearer than the best so far. */
    int64_t best = INT64_MAX;
    for (int32_t turn = 0; turn < 2 * grid->height && (int64_t)(turn / 2) * (turn / 2) < best;
         turn++) {
        const int32_t dy = turn % 2 == 0 ? turn / 2 : -(turn + 1) / 2;
        const uint8_t *const row = astar_grid_row(grid, point.y + dy);
        for (int32_t dx = 0; row != NULL && dx < grid->width; dx++) {
            const int64_t squared = (int64_t)dx * dx + (int64_t)dy * dy;
            if (squared >= best) {
                break;
            }
            const bool left = dx <= point.x && row[point.x - dx] != ASTAR_WALL;
            if (left || (point.x + dx < grid->width && row[point.x + dx] != ASTAR_WALL)) {
                *nearest = (astar_point){left ? point.x - dx : point.x + dx, point.y + dy};
                best = squared;
            }
        }
    }
    return best != INT64_MAX;
}
