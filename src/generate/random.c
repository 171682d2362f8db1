/* Scattered walls, of which the fewest are opened that join the two corners by straight steps. */
#include "generate/random.h"

#include "base/array.h"
#include "generate/generators.h"

typedef struct cell_list {
    astar_point *cells;
    size_t count;
    size_t capacity;
} cell_list;

static bool append(const astar_grid *grid, cell_list *list, astar_point cell) {
    if (!ARRAY_RESERVE(&grid->memory, list->cells, list->capacity, list->count + 1)) {
        return false;
    }
    list->cells[list->count++] = cell;
    return true;
}

/* Floods all that is free, then all that is behind one more wall, and so on. Each cell's way back
 * goes in `ways_back`, plus 1 so that 0 is unvisited. */
static bool flood_by_walls_crossed(const astar_grid *grid, astar_point end, uint8_t *ways_back) {
    cell_list now = {0};
    cell_list behind_a_wall = {0};
    ways_back[grid_cell(grid, (astar_point){0, 0})] = 1 + NO_DIRECTION;
    bool has_memory = append(grid, &now, (astar_point){0, 0});
    while (has_memory && ways_back[grid_cell(grid, end)] == 0) {
        if (now.count == 0) {
            const cell_list spent = now;
            now = behind_a_wall;
            behind_a_wall = spent;
            continue;
        }
        const astar_point here = now.cells[--now.count];
        for (direction way = NORTH; has_memory && way <= WEST; way++) {
            const astar_point next = point_after(here, way, 1);
            if (astar_grid_contains(grid, next) && ways_back[grid_cell(grid, next)] == 0) {
                ways_back[grid_cell(grid, next)] = (uint8_t)(1 + opposite(way));
                has_memory = append(
                    grid, astar_grid_cost(grid, next) == ASTAR_WALL ? &behind_a_wall : &now, next);
            }
        }
    }
    memory_free(&grid->memory, now.cells);
    memory_free(&grid->memory, behind_a_wall.cells);
    return has_memory;
}

bool astar_generate_random(astar_grid *grid, const astar_generate_options *options) {
    random_source source = {options->seed};
    for (int32_t y = 0; y < grid->height; y++) {
        for (int32_t x = 0; x < grid->width; x++) {
            set_wall(grid, x, y, random_chance(&source, options->density));
        }
    }
    set_wall(grid, 0, 0, false);
    astar_point cell = {grid->width - 1, grid->height - 1};
    uint8_t *const ways_back = memory_zeroed(&grid->memory, grid_padded_cells(grid), 1);
    const bool flooded = ways_back != NULL && flood_by_walls_crossed(grid, cell, ways_back);
    while (flooded && (cell.x > 0 || cell.y > 0)) {
        set_wall(grid, cell.x, cell.y, false);
        cell = point_after(cell, (direction)(ways_back[grid_cell(grid, cell)] - 1), 1);
    }
    memory_free(&grid->memory, ways_back);
    return flooded;
}
