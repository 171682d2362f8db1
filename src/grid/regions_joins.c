/* Joining the regions that hexagons, joined edges or links connect. A one-way link joins both ways,
 * and slopes and thin walls part nothing. So regions never deny a path that exists. */
#include "grid/regions.h"

static uint32_t find_root(uint32_t *roots, uint32_t label) {
    while (roots[label] != label) {
        label = roots[label] = roots[roots[label]];
    }
    return label;
}

static uint32_t root_at(astar_regions *regions, astar_point cell) {
    const free_run run = runs_of(regions, cell.y)[runs_before(regions, cell.x, cell.y)];
    return find_root(regions->roots, run.label);
}

static void join(astar_regions *regions, astar_point a, astar_point b) {
    if (astar_grid_cost(regions->grid, a) != ASTAR_WALL &&
        astar_grid_cost(regions->grid, b) != ASTAR_WALL) {
        const uint32_t first = root_at(regions, a);
        const uint32_t second = root_at(regions, b);
        regions->roots[MAX(first, second)] = MIN(first, second);
    }
}

/* Inside the grid, only a step between two walls can join what straight steps have not. */
static void join_around(astar_regions *regions, astar_point cell, bool is_at_edge) {
    const astar_grid *const grid = regions->grid;
    const direction_set free_cells = grid->surroundings[grid_cell(grid, cell)];
    const direction_set square = regions->joins_diagonals ? UINT8_MAX : STRAIGHT_MOVES;
    const direction_set moves =
        grid_is_hexagonal(grid) ? hex_directions(grid->ground->given.hex, cell) : square;
    for (direction way = is_at_edge ? NORTH : NORTH_EAST; way < NO_DIRECTION; way++) {
        const bool is_between_walls =
            (free_cells & (only(SIDES[way][0]) | only(SIDES[way][1]))) == 0;
        if (includes(moves, way) && (is_at_edge || is_between_walls)) {
            join(regions, cell, point_after_move(grid, cell, way));
        }
    }
}

void astar_regions_join_moves(astar_regions *regions) {
    const astar_grid *const grid = regions->grid;
    for (astar_point cell = {0, 0}; cell.y < grid->height; cell.y++) {
        const bool is_edge_row = cell.y == 0 || cell.y == grid->height - 1;
        const int32_t step = is_edge_row || grid_is_hexagonal(grid) ? 1 : MAX(grid->width - 1, 1);
        for (cell.x = 0; cell.x < grid->width; cell.x += step) {
            join_around(regions, cell, is_edge_row || cell.x == 0 || cell.x == grid->width - 1);
        }
    }
    for (size_t i = 0; i < grid->links.count; i++) {
        const astar_link link = grid->links.links[i];
        if (link.cost != ASTAR_WALL) {
            join(regions, link.from, link.to);
        }
    }
    for (uint32_t label = 0; label < regions->label_count; label++) {
        regions->roots[label] = find_root(regions->roots, label);
    }
}
