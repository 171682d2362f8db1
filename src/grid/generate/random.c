/* Randomly scattered walls. Then the fewest walls are removed that let straight steps join the
 * top-left and bottom-right cells. */
#include "grid/generate/random.h"

#include "grid/generate/generators.h"
#include "grid/points.h"

/* Visits the cells that can be reached without crossing a wall, then those behind one wall, and so
 * on. `came_from` gets each cell's direction back plus 1, so that 0 means unvisited. */
static bool flood_by_walls_crossed(const astar_grid *grid, astar_point end, uint8_t *came_from) {
    point_list frontier = {0};
    point_list behind_a_wall = {0};
    came_from[grid_cell(grid, (astar_point){0, 0})] = 1 + NO_DIRECTION;
    bool has_memory = astar_points_add(&frontier, &grid->memory, (astar_point){0, 0});
    while (has_memory && came_from[grid_cell(grid, end)] == 0) {
        if (frontier.count == 0) {
            const point_list empty = frontier;
            frontier = behind_a_wall;
            behind_a_wall = empty;
            continue;
        }
        const astar_point here = frontier.points[--frontier.count];
        for (direction way = NORTH; has_memory && way <= WEST; way++) {
            const astar_point next = point_after(here, way, 1);
            if (astar_grid_contains(grid, next) && came_from[grid_cell(grid, next)] == 0) {
                came_from[grid_cell(grid, next)] = (uint8_t)(1 + opposite(way));
                point_list *const list =
                    astar_grid_cost(grid, next) == ASTAR_WALL ? &behind_a_wall : &frontier;
                has_memory = astar_points_add(list, &grid->memory, next);
            }
        }
    }
    memory_free(&grid->memory, frontier.points);
    memory_free(&grid->memory, behind_a_wall.points);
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
    uint8_t *const came_from = memory_zeroed(&grid->memory, grid_padded_cells(grid), 1);
    const bool flooded = came_from != NULL && flood_by_walls_crossed(grid, cell, came_from);
    while (flooded && (cell.x > 0 || cell.y > 0)) {
        set_wall(grid, cell.x, cell.y, false);
        cell = point_after(cell, (direction)(came_from[grid_cell(grid, cell)] - 1), 1);
    }
    memory_free(&grid->memory, came_from);
    return flooded;
}
