/* Keeps what follows from a grid's costs right: the counts, each cell's surroundings, the
 * bitboards. */
#include "grid/grid.h"

/* Adds a row's cells to the counts, or with a `sign` of -1 takes them off. */
static void count_bytes(astar_grid *grid, uint32_t first, uint32_t width, uint32_t sign) {
    const uint8_t *const row = grid->costs.bytes + first;
    const uint8_t *const terrain = grid->terrain.bytes + first;
    /* Most rows hold only walls and the lowest cost, and counting those takes no table. */
    uint32_t walls = 0;
    uint32_t free_cells = 0;
    uint32_t terrain_walls = 0;
    for (uint32_t x = 0; x < width; x++) {
        walls += row[x] == ASTAR_WALL;
        free_cells += row[x] == ASTAR_FREE;
        terrain_walls += terrain[x] == ASTAR_WALL;
    }
    grid->terrain_walls += sign * terrain_walls;
    if (walls + free_cells == width) {
        grid->cost_counts[ASTAR_WALL] += sign * walls;
        grid->cost_counts[ASTAR_FREE] += sign * free_cells;
        return;
    }
    for (uint32_t x = 0; x < width; x++) {
        grid->cost_counts[row[x]] += sign;
    }
}

/* Taking cells off leaves the bounds as they are: they hold those cells' costs already. */
static void count_reals(astar_grid *grid, uint32_t first, uint32_t width, int32_t sign) {
    const float *const row = grid->costs.reals + first;
    uint64_t sum = 0;
    uint32_t below_least = UINT32_MAX; /* one less, so that a wall wraps around */
    uint32_t most = 0;
    for (uint32_t x = 0; x < width; x++) {
        const uint32_t magnitude = magnitude_of(row[x]);
        sum += magnitude;
        below_least = MIN(below_least, magnitude - 1);
        most = MAX(most, magnitude);
    }
    grid->magnitude_sum += (uint64_t)sign * sum;
    if (most > 0) {
        const uint32_t bits[2] = {below_least + 1, most};
        float bounds[2];
        memcpy(bounds, bits, sizeof bounds);
        grid->min_cost = MIN(grid->min_cost, (double)bounds[0]);
        grid->max_cost = MAX(grid->max_cost, (double)bounds[1]);
    }
}

static void count_area(astar_grid *grid, astar_rectangle area, int32_t sign) {
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        const uint32_t first = grid_cell(grid, (astar_point){area.x, y});
        count_bytes(grid, first, (uint32_t)area.width, (uint32_t)sign);
        if (grid_is_real(grid)) {
            count_reals(grid, first, (uint32_t)area.width, sign);
        }
    }
}

static uint32_t free_cells_of(const astar_grid *grid) {
    return (uint32_t)cells_of(grid_area(grid)) - grid->cost_counts[ASTAR_WALL];
}

/* Edits only widen the bounds of real costs. Where the counts allow that one cost is left, look. */
static void tighten_bounds(astar_grid *grid, uint32_t free_cells) {
    if (grid->min_cost == grid->max_cost || grid->cost_counts[grid->min_byte] != free_cells ||
        grid->magnitude_sum % free_cells != 0 || grid->edits.revision == 0) {
        return;
    }
    grid->min_cost = HUGE_VAL;
    grid->max_cost = 0;
    for (int32_t y = 0; y < grid->height; y++) {
        count_reals(grid, grid_cell(grid, (astar_point){0, y}), (uint32_t)grid->width, 0);
    }
}

static void summarise_costs(astar_grid *grid) {
    uint32_t left = free_cells_of(grid);
    uint32_t cost = ASTAR_FREE;
    while (left > 0 && grid->cost_counts[cost] == 0) {
        cost++;
    }
    grid->min_byte = (uint8_t)cost;
    if (left == 0) {
        grid->min_cost = grid->max_cost = ASTAR_FREE;
    } else if (!grid_is_real(grid)) {
        for (grid->magnitude_sum = 0; left > 0; left -= grid->cost_counts[cost++]) {
            grid->magnitude_sum += (uint64_t)grid->cost_counts[cost] * magnitude_of((float)cost);
        }
        grid->min_cost = grid->min_byte;
        grid->max_cost = cost - 1;
    } else {
        tighten_bounds(grid, left);
    }
    grid->uniform = grid->min_cost == grid->max_cost;
}

double astar_grid_typical_cost(const astar_grid *grid) {
    const uint32_t bits = (uint32_t)(grid->magnitude_sum / MAX(free_cells_of(grid), 1));
    float typical = 0;
    memcpy(&typical, &bits, sizeof typical);
    return MAX((double)typical, grid->min_cost);
}

static void survey_walls(astar_grid *grid, uint32_t first, size_t count) {
    uint8_t *restrict const surroundings = grid->surroundings + first;
    memset(surroundings, 0, count);
    for (direction way = NORTH; way < NO_DIRECTION; way++) {
        const uint8_t *restrict const beside =
            grid->costs.bytes + (uint32_t)(first + grid->offsets[way]);
        const uint8_t bit = (uint8_t)only(way);
        for (size_t i = 0; i < count; i++) {
            surroundings[i] |= beside[i] != ASTAR_WALL ? bit : 0;
        }
    }
}

static void survey_costs(astar_grid *grid, uint32_t first, size_t count) {
    uint8_t *restrict const differs = grid->differs + first;
    const uint8_t *restrict const bytes = grid->costs.bytes;
    const float *restrict const reals = grid->costs.reals;
    memset(differs, 0, count);
    for (direction way = NORTH; way < NO_DIRECTION; way++) {
        const uint32_t beside = first + grid->offsets[way];
        const uint8_t bit = (uint8_t)only(way);
        for (size_t i = 0; reals == NULL && i < count; i++) {
            differs[i] |= bytes[beside + i] != bytes[first + i] ? bit : 0;
        }
        for (size_t i = 0; reals != NULL && i < count; i++) {
            differs[i] |= reals[beside + i] != reals[first + i] ? bit : 0;
        }
    }
    const uint8_t *restrict const surroundings = grid->surroundings + first;
    for (size_t i = 0; i < count; i++) {
        differs[i] &= bytes[first + i] != ASTAR_WALL ? surroundings[i] : 0;
    }
}

/* The bitboards still show the walls as they were. */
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
    if (cells_of(area) == cells_of(grid_area(grid))) {
        grid->min_cost = HUGE_VAL;
        grid->max_cost = 0;
    }
    count_area(grid, area, 1);
    summarise_costs(grid);
    if (grid->edits.revision > 0 && walls_differ(grid, area)) {
        log_edit(&grid->wall_edits, area);
    }
    log_edit(&grid->edits, area);
    const astar_rectangle around = area_grown(area, 1, 1, grid_area(grid));
    for (int32_t y = around.y; y < around.y + around.height; y++) {
        const uint32_t first = grid_cell(grid, (astar_point){around.x, y});
        survey_walls(grid, first, (size_t)around.width);
        if (!was_uniform || !grid->uniform) {
            survey_costs(grid, first, (size_t)around.width);
        }
    }
    astar_bitboards_write(&grid->scans, grid, &grid->stops, area);
}
