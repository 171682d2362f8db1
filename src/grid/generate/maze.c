/* A perfect maze, by a depth-first walk. Junctions stand at even coordinates, and the walk opens
 * the wall between each and the next. */
#include "grid/generate/generators.h"
#include "grid/generate/random.h"

static bool is_unvisited(const astar_grid *grid, astar_point junction) {
    return astar_grid_contains(grid, junction) && astar_grid_cost(grid, junction) == ASTAR_WALL;
}

/* The walk needs no stack. Until it backs out of a junction, that cell's cost holds ON_PATH plus
 * the direction back. */
static void carve(astar_grid *grid, random_source *source) {
    enum {
        ON_PATH = 2
    };
    astar_point here = {0, 0};
    grid->costs.bytes[grid_cell(grid, here)] = ASTAR_FREE;
    for (;;) {
        direction choices[STRAIGHT_COUNT];
        uint32_t count = 0;
        for (direction way = NORTH; way <= WEST; way++) {
            if (is_unvisited(grid, point_after(here, way, 2))) {
                choices[count++] = way;
            }
        }
        uint8_t *const junction = &grid->costs.bytes[grid_cell(grid, here)];
        if (count > 0) {
            const direction way = choices[random_below(source, count)];
            grid->costs.bytes[grid_cell(grid, point_after(here, way, 1))] = ASTAR_FREE;
            here = point_after(here, way, 2);
            grid->costs.bytes[grid_cell(grid, here)] = (uint8_t)(ON_PATH + opposite(way));
        } else if (*junction >= ON_PATH) {
            here = point_after(here, (direction)(*junction - ON_PATH), 2);
            *junction = ASTAR_FREE;
        } else {
            return;
        }
    }
}

bool astar_generate_maze(astar_grid *grid, const astar_generate_options *options) {
    random_source source = {options->seed};
    carve(grid, &source);
    /* If the width or height is even, the last column or row is all wall. A short corridor through
     * it reaches the bottom-right cell. */
    const int32_t right = grid->width - 1;
    const int32_t bottom = grid->height - 1;
    set_wall(grid, right, bottom - bottom % 2, false);
    set_wall(grid, right, bottom, false);
    return true;
}
