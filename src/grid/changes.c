/* Updates everything that depends on a grid's costs: the counts and bounds, each cell's
 * surroundings, and the bitboards. Afterwards the grid equals a new one with the same costs. */
#include "grid/grid.h"

/* Adds part of a row to the counts. With a `sign` of -1, it subtracts instead. */
static void count_bytes(astar_grid *grid, uint32_t first, uint32_t width, uint32_t sign) {
    const uint8_t *const row = grid->costs.bytes + first;
    /* Most rows hold only walls and the lowest cost, and counting those takes no table. */
    uint32_t walls = 0;
    uint32_t free_cells = 0;
    for (uint32_t x = 0; x < width; x++) {
        walls += row[x] == ASTAR_WALL;
        free_cells += row[x] == ASTAR_FREE;
    }
    if (walls + free_cells == width) {
        grid->cost_counts[ASTAR_WALL] += sign * walls;
        grid->cost_counts[ASTAR_FREE] += sign * free_cells;
        return;
    }
    for (uint32_t x = 0; x < width; x++) {
        grid->cost_counts[row[x]] += sign;
    }
}

static void count_reals(astar_grid *grid, uint32_t first, uint32_t width, int32_t sign) {
    const float *const costs = grid->costs.reals + first;
    const float *const terrain = grid->terrain.reals + first;
    const uint8_t *const rounded = grid->terrain.bytes + first;
    uint64_t sum = 0;
    uint32_t real_cells = 0;
    for (uint32_t x = 0; x < width; x++) {
        sum += magnitude_of(costs[x]);
        real_cells += terrain[x] != (float)rounded[x];
    }
    grid->magnitude_sum += (uint64_t)sign * sum;
    grid->real_cells += (uint32_t)sign * real_cells;
}

static void count_area(astar_grid *grid, astar_rectangle area, int32_t sign) {
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        const uint32_t first = grid_cell(grid, (astar_point){area.x, y});
        count_bytes(grid, first, (uint32_t)area.width, (uint32_t)sign);
        if (grid->costs.reals != NULL) {
            count_reals(grid, first, (uint32_t)area.width, sign);
        }
        if (grid->costs.reals != NULL && sign > 0) {
            astar_bounds_update(&grid->bounds, grid->costs.reals, first, (size_t)area.width);
        }
    }
}

static uint32_t free_cells_of(const astar_grid *grid) {
    return (uint32_t)cells_of(grid_area(grid)) - grid->cost_counts[ASTAR_WALL];
}

static void summarise_costs(astar_grid *grid) {
    uint32_t uncounted = free_cells_of(grid);
    uint32_t cost = ASTAR_FREE;
    while (uncounted > 0 && grid->cost_counts[cost] == 0) {
        cost++;
    }
    grid->min_byte = (uint8_t)cost;
    if (uncounted == 0) {
        grid->min_cost = grid->max_cost = ASTAR_FREE;
        grid->magnitude_sum = 0;
    } else if (grid->costs.reals != NULL) {
        grid->min_cost = bounds_of_all(&grid->bounds).lowest;
        grid->max_cost = bounds_of_all(&grid->bounds).highest;
    } else {
        for (grid->magnitude_sum = 0; uncounted > 0; uncounted -= grid->cost_counts[cost++]) {
            grid->magnitude_sum += (uint64_t)grid->cost_counts[cost] * magnitude_of((float)cost);
        }
        grid->min_cost = grid->min_byte;
        grid->max_cost = cost - 1;
    }
    grid->uniform = grid->min_cost == grid->max_cost;
}

double astar_grid_typical_cost(const astar_grid *grid) {
    const uint32_t bits = (uint32_t)(grid->magnitude_sum / MAX(free_cells_of(grid), 1));
    float typical = 0;
    memcpy(&typical, &bits, sizeof typical);
    return MAX((double)typical, grid->min_cost);
}

static void find_free_neighbours(astar_grid *grid, uint32_t first, ptrdiff_t count) {
    uint8_t *restrict const surroundings = grid->surroundings + first;
    const uint8_t *restrict const bytes = grid->costs.bytes + first;
    const ptrdiff_t stride = (ptrdiff_t)grid->stride;
    for (ptrdiff_t i = 0; i < count; i++) {
        uint8_t found = 0;
        UNROLL(8)
        for (direction way = NORTH; way < NO_DIRECTION; way++) {
            found |= bytes[i + STEP_Y[way] * stride + STEP_X[way]] != ASTAR_WALL
                         ? (uint8_t)only(way)
                         : 0;
        }
        surroundings[i] = found;
    }
}

FORCE_INLINE void compare_neighbours(astar_grid *grid, uint32_t first, ptrdiff_t count,
                                     bool is_real) {
    uint8_t *restrict const differs = grid->differs + first;
    const uint8_t *restrict const surroundings = grid->surroundings + first;
    const uint8_t *restrict const bytes = grid->costs.bytes + first;
    const float *restrict const reals = is_real ? grid->costs.reals + first : NULL;
    const ptrdiff_t stride = (ptrdiff_t)grid->stride;
    for (ptrdiff_t i = 0; i < count; i++) {
        uint32_t by_reals = 0;
        uint8_t by_bytes = 0;
        UNROLL(8)
        for (direction way = NORTH; way < NO_DIRECTION; way++) {
            const ptrdiff_t beside = i + STEP_Y[way] * stride + STEP_X[way];
            if (is_real) {
                by_reals |= -(uint32_t)(reals[beside] != reals[i]) & only(way);
            } else {
                by_bytes |= bytes[beside] != bytes[i] ? (uint8_t)only(way) : 0;
            }
        }
        const uint8_t free_neighbours = surroundings[i];
        differs[i] = bytes[i] != ASTAR_WALL ? (uint8_t)(by_reals | by_bytes) & free_neighbours : 0;
    }
}

NEVER_INLINE void find_differing_neighbours(astar_grid *grid, uint32_t first, ptrdiff_t count) {
    if (grid_is_real(grid)) {
        compare_neighbours(grid, first, count, true);
    } else {
        compare_neighbours(grid, first, count, false);
    }
}

/* Compares the costs with the bitboards, which still show the walls from before the change. */
static bool walls_differ(const astar_grid *grid, astar_rectangle area) {
    const uint8_t *const walls = board_plane(&grid->scans, WALL_PLANE);
    for (astar_point cell = {0, area.y}; cell.y < area.y + area.height; cell.y++) {
        for (cell.x = area.x; cell.x < area.x + area.width; cell.x++) {
            if (grid_is_free(grid, cell) ==
                board_bit(walls, board_position(&grid->scans, EAST, cell))) {
                return true;
            }
        }
    }
    return false;
}

void astar_grid_begin_change(astar_grid *grid, astar_rectangle area) {
    count_area(grid, area, -1);
}

void astar_grid_end_change(astar_grid *grid, astar_rectangle area) {
    const bool was_uniform = grid->uniform;
    count_area(grid, area, 1);
    summarise_costs(grid);
    if (grid->edits.revision == 0 || walls_differ(grid, area)) {
        astar_edits_record(grid, &grid->wall_edits, area);
    }
    astar_edits_record(grid, &grid->edits, area);
    astar_wall_tree_update(&grid->walls, grid, area);
    const astar_rectangle around = area_grown(area, 1, 1, grid_area(grid));
    for (int32_t y = around.y; y < around.y + around.height; y++) {
        const uint32_t first = grid_cell(grid, (astar_point){around.x, y});
        find_free_neighbours(grid, first, around.width);
        /* On a uniform grid, `differs` is all zeros and stays so. */
        if (!was_uniform || !grid->uniform) {
            find_differing_neighbours(grid, first, around.width);
        }
    }
    astar_bitboards_write(&grid->scans, grid, &grid->stops, area);
}
