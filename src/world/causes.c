/* Why a query on a map has no path. */
#include "astar/world.h"
#include "grid/ground.h"
#include "grid/regions.h"

static bool is_marked(const astar_map *map, const uint8_t *marks, astar_point cell) {
    return marks != NULL && marks[(size_t)cell.y * (size_t)map->grid->width + (size_t)cell.x] != 0;
}

static astar_point nearest_in_region(const astar_regions *regions, uint32_t region,
                                     const astar_grid *grid, astar_point end) {
    astar_point nearest = {-1, -1};
    int64_t best = INT64_MAX;
    for (int32_t dy = 0; dy < grid->height && (int64_t)dy * dy < best;
         dy = dy < 0 ? -dy : -dy - 1) {
        const int32_t y = end.y + dy;
        for (uint32_t i = 0; y >= 0 && y < grid->height && i < regions->rows[y].count; i++) {
            const free_run run = runs_of(regions, y)[i];
            for (astar_point cell = {run.first, y}; run.label == region && cell.x <= run.last;
                 cell.x++) {
                if (grid_is_free(grid, cell) && squared_distance(cell, end) < best) {
                    best = squared_distance(cell, end);
                    nearest = cell;
                }
            }
        }
    }
    return nearest;
}

astar_cause astar_world_why_blocked(const astar_world *world, astar_point end,
                                    astar_point *usable) {
    astar_regions *regions = NULL;
    astar_point floor_cell = end;
    *usable = (astar_point){-1, -1};
    if (astar_grid_nearest_free(world->floor, end, &floor_cell) &&
        astar_regions_create(world->floor, ASTAR_NEIGHBOURS_4, ASTAR_CUT_NEVER, &regions) ==
            ASTAR_OK) {
        *usable = world->grid == world->floor
                      ? floor_cell
                      : nearest_in_region(regions, astar_region_at(regions, floor_cell),
                                          world->grid, end);
    }
    astar_regions_destroy(regions);
    if (!astar_grid_contains(world->grid, end)) {
        return ASTAR_CAUSE_WALLS;
    }
    if (grid_is_free(world->floor, end)) {
        return grid_is_free(world->grid, end) ? ASTAR_CAUSE_AVOID : ASTAR_CAUSE_BODY;
    }
    if (is_marked(world->map, world->kept_out, end) && grid_is_free(world->map->grid, end)) {
        return ASTAR_CAUSE_KEEP_OUT;
    }
    return is_marked(world->map, world->map->unknown, end) ? ASTAR_CAUSE_UNKNOWN_SPACE
                                                           : ASTAR_CAUSE_WALLS;
}

/* Regions take no notice of avoided cells, thin walls, or which way a move goes. */
static bool connects(const astar_grid *grid, astar_options options, astar_point start,
                     astar_point goal) {
    astar_regions *regions = NULL;
    astar_planner *planner = NULL;
    astar_result result = ASTAR_RESULT_INIT;
    const bool is_joined =
        astar_regions_create(grid, options.neighbours, options.cut_corners, &regions) == ASTAR_OK &&
        astar_regions_connect(regions, start, goal) &&
        ((grid_is_plain(grid) && options.avoid.count == 0) ||
         (astar_planner_create(grid, &planner) == ASTAR_OK &&
          astar_find(planner, start, goal, &options, &result) == ASTAR_OK &&
          result.outcome == ASTAR_FOUND));
    astar_planner_destroy(planner);
    astar_regions_destroy(regions);
    return is_joined;
}

static bool has_unknown_wall(const astar_map *map) {
    const size_t width = (size_t)map->grid->width;
    const uint8_t *const first =
        map->unknown != NULL ? memchr(map->unknown, 1, (size_t)cells_of(grid_area(map->grid)))
                             : NULL;
    const size_t at = first != NULL ? (size_t)(first - map->unknown) : 0;
    return first != NULL &&
           !grid_is_free(map->grid, (astar_point){(int32_t)(at % width), (int32_t)(at / width)});
}

/* Only the corner rule `always` connects cells that straight steps cannot, so no other rule needs
 * to be tried. */
astar_cause astar_world_why_no_path(const astar_world *world, astar_point start, astar_point goal,
                                    const astar_options *options) {
    const astar_grid *const grid = world->grid;
    const astar_moves *const moves = astar_grid_moves(grid);
    const astar_options usual = ASTAR_OPTIONS_INIT;
    astar_options own = usual;
    astar_options loosest = usual;
    options = options != NULL ? options : &usual;
    own.neighbours = MIN(options->neighbours, ASTAR_NEIGHBOURS_8);
    own.cut_corners = options->cut_corners;
    loosest.cut_corners = ASTAR_CUT_ALWAYS;
    if (options->avoid.count > 0 && connects(grid, own, start, goal)) {
        return ASTAR_CAUSE_AVOID;
    }
    own.avoid = options->avoid;
    /* NOLINTNEXTLINE(readability-suspicious-call-argument): it asks about the way back. */
    if (grid->links.count > 0 && connects(grid, own, goal, start)) {
        return ASTAR_CAUSE_ONE_WAY;
    }
    if (grid != world->floor && connects(world->floor, usual, start, goal)) {
        return ASTAR_CAUSE_BODY;
    }
    if (grid->radius == 0 && connects(grid, loosest, start, goal)) {
        return ASTAR_CAUSE_MOVE_RULE;
    }
    if (moves->elevation != NULL && (moves->max_slope < 90 || moves->slope_cost_count > 0)) {
        return ASTAR_CAUSE_SLOPES;
    }
    if (world->kept_out != NULL) {
        return ASTAR_CAUSE_KEEP_OUT;
    }
    return has_unknown_wall(world->map) ? ASTAR_CAUSE_UNKNOWN_SPACE : ASTAR_CAUSE_WALLS;
}
