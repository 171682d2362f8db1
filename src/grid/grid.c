#include "grid/grid.h"

#include <stdlib.h>
#include <string.h>

astar_status astar_grid_check_size(int64_t width, int64_t height) {
    if (width < 1 || height < 1) {
        return ASTAR_ERROR_ARGUMENT;
    }
    if (width > ASTAR_MAX_SIDE || height > ASTAR_MAX_SIDE || width * height > ASTAR_MAX_CELLS) {
        return ASTAR_ERROR_TOO_LARGE;
    }
    return ASTAR_OK;
}

/* Room for the border, in whole bytes of a lane. An odd number of them keeps the cells of a column
 * from all competing for one set of the processor's cache. */
static uint32_t padded(int32_t side) {
    return (((uint32_t)side + 2 + 7) / 8 | 1U) * 8;
}

astar_status astar_grid_allocate(int32_t width, int32_t height, astar_grid **grid) {
    *grid = NULL;
    const astar_status status = astar_grid_check_size(width, height);
    if (status != ASTAR_OK) {
        return status;
    }
    astar_grid *const made = calloc(1, sizeof *made);
    if (made == NULL) {
        return ASTAR_ERROR_MEMORY;
    }
    made->width = width;
    made->height = height;
    made->stride = padded(width);
    made->padded_height = padded(height);
    for (direction way = NORTH; way < NO_DIRECTION; way++) {
        made->offsets[way] = (uint32_t)STEP_Y[way] * made->stride + (uint32_t)STEP_X[way];
    }
    made->terrain = made->costs = calloc(grid_padded_cells(made), 1);
    made->surroundings = calloc(grid_padded_cells(made), 1);
    if (made->costs == NULL || made->surroundings == NULL) {
        astar_grid_destroy(made);
        return ASTAR_ERROR_MEMORY;
    }
    *grid = made;
    return ASTAR_OK;
}

/* Recomputes the surroundings of `count` cells in a row. */
static void survey(astar_grid *grid, astar_point first, int32_t count) {
    const uint32_t cell = grid_cell(grid, first);
    uint8_t *restrict const surroundings = grid->surroundings + cell;
    memset(surroundings, 0, (size_t)count);
    for (direction way = NORTH; way < NO_DIRECTION; way++) {
        const uint8_t *restrict const beside = grid->costs + (uint32_t)(cell + grid->offsets[way]);
        const uint8_t bit = (uint8_t)only(way);
        for (int32_t i = 0; i < count; i++) {
            surroundings[i] |= beside[i] != ASTAR_WALL ? bit : 0;
        }
    }
}

static void count_costs(astar_grid *grid, const uint8_t *row) {
    /* Most rows hold only these two, and counting them takes no table. */
    uint32_t walls = 0;
    uint32_t free_cells = 0;
    for (int32_t x = 0; x < grid->width; x++) {
        walls += row[x] == ASTAR_WALL;
        free_cells += row[x] == ASTAR_FREE;
    }
    if (walls + free_cells == (uint32_t)grid->width) {
        grid->cost_counts[ASTAR_WALL] += walls;
        grid->cost_counts[ASTAR_FREE] += free_cells;
        return;
    }
    for (int32_t x = 0; x < grid->width; x++) {
        grid->cost_counts[row[x]]++;
    }
}

static void summarise_costs(astar_grid *grid) {
    uint32_t kinds = 0;
    grid->cheapest = ASTAR_FREE;
    for (uint8_t cost = UINT8_MAX; cost != ASTAR_WALL; cost--) {
        if (grid->cost_counts[cost] > 0) {
            grid->cheapest = cost;
            kinds++;
        }
    }
    grid->uniform = kinds <= 1;
}

astar_status astar_grid_finish(astar_grid **grid) {
    astar_grid *const made = *grid;
    for (int32_t y = 0; y < made->height; y++) {
        survey(made, (astar_point){0, y}, made->width);
        count_costs(made, astar_grid_row(made, y));
    }
    summarise_costs(made);
    for (direction_set surroundings = 0; surroundings < 256; surroundings++) {
        for (direction way = NORTH; way <= WEST; way++) {
            if (astar_passes_opening(way, surroundings)) {
                made->stops.at[JUMP_PLANE][surroundings] |= (uint8_t)only(way);
            }
        }
    }
    if (!astar_lanes_build(&made->scans, made, &made->stops)) {
        astar_grid_destroy(made);
        *grid = NULL;
        return ASTAR_ERROR_MEMORY;
    }
    return ASTAR_OK;
}

astar_status astar_grid_create(int32_t width, int32_t height, const uint8_t *costs,
                               astar_grid **grid) {
    const astar_status status = astar_grid_allocate(width, height, grid);
    if (status != ASTAR_OK) {
        return status;
    }
    for (int32_t y = 0; y < height; y++) {
        uint8_t *const row = (*grid)->costs + grid_cell(*grid, (astar_point){0, y});
        if (costs == NULL) {
            memset(row, ASTAR_FREE, (size_t)width);
        } else {
            memcpy(row, costs + (size_t)y * (size_t)width, (size_t)width);
        }
    }
    return astar_grid_finish(grid);
}

void astar_grid_destroy(astar_grid *grid) {
    if (grid == NULL) {
        return;
    }
    if (grid_is_inflated(grid)) {
        free(grid->terrain);
    }
    free(grid->costs);
    free(grid->surroundings);
    free(grid->scans.bits);
    free(grid);
}

astar_status astar_grid_set_cost(astar_grid *grid, astar_point point, uint8_t cost) {
    if (!astar_grid_contains(grid, point)) {
        return ASTAR_ERROR_OFF_MAP;
    }
    if (grid_is_inflated(grid)) {
        return ASTAR_ERROR_UNSUPPORTED;
    }
    uint8_t *const edited = &grid->costs[grid_cell(grid, point)];
    if (*edited == cost) {
        return ASTAR_OK;
    }
    const bool last_of_its_cost = --grid->cost_counts[*edited] == 0;
    const bool first_of_its_cost = ++grid->cost_counts[cost] == 1;
    if (last_of_its_cost || first_of_its_cost) {
        summarise_costs(grid);
    }
    *edited = cost;
    grid->revision++;
    for (int32_t y = MAX(point.y - 1, 0); y <= MIN(point.y + 1, grid->height - 1); y++) {
        for (int32_t x = MAX(point.x - 1, 0); x <= MIN(point.x + 1, grid->width - 1); x++) {
            survey(grid, (astar_point){x, y}, 1);
            astar_lanes_update(&grid->scans, grid, &grid->stops, (astar_point){x, y});
        }
    }
    return ASTAR_OK;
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
    return astar_grid_contains(grid, point) ? grid->costs[grid_cell(grid, point)] : ASTAR_WALL;
}

const uint8_t *astar_grid_row(const astar_grid *grid, int32_t y) {
    const astar_point first = {0, y};
    return astar_grid_contains(grid, first) ? grid->costs + grid_cell(grid, first) : NULL;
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
    /* Rows in order of distance, each searched outward only as far as could still be nearer. */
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
