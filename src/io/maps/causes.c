/* Why a query on a map has no path. */
#include "astar/io.h"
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

astar_cause astar_map_why_blocked(const astar_map *map, const astar_grid *grid, astar_point end,
                                  astar_point *usable) {
    astar_regions *regions = NULL;
    astar_point floor_cell = end;
    *usable = (astar_point){-1, -1};
    if (astar_grid_nearest_free(map->grid, end, &floor_cell) &&
        astar_regions_create(map->grid, ASTAR_NEIGHBOURS_4, ASTAR_CUT_NEVER, &regions) ==
            ASTAR_OK) {
        *usable = grid == map->grid
                      ? floor_cell
                      : nearest_in_region(regions, astar_region_at(regions, floor_cell), grid, end);
    }
    astar_regions_destroy(regions);
    if (!astar_grid_contains(grid, end)) {
        return ASTAR_CAUSE_WALLS;
    }
    if (grid_is_free(map->grid, end)) {
        return ASTAR_CAUSE_UNIT;
    }
    if (is_marked(map, map->kept_out, end)) {
        return ASTAR_CAUSE_KEEP_OUT;
    }
    return is_marked(map, map->unknown, end) ? ASTAR_CAUSE_UNKNOWN_SPACE : ASTAR_CAUSE_WALLS;
}

/* Regions take no notice of thin walls, or of which way a move goes. */
static bool search_connects(const astar_grid *grid, astar_cut_corners cut_corners,
                            astar_point start, astar_point goal) {
    astar_options options = ASTAR_OPTIONS_INIT;
    astar_result result = ASTAR_RESULT_INIT;
    astar_planner *planner = NULL;
    options.cut_corners = cut_corners;
    const bool joined = astar_planner_create(grid, &planner) == ASTAR_OK &&
                        astar_find(planner, start, goal, &options, &result) == ASTAR_OK &&
                        result.outcome == ASTAR_FOUND;
    astar_planner_destroy(planner);
    return joined;
}

static bool connects(const astar_grid *grid, astar_cut_corners cut_corners, astar_point start,
                     astar_point goal) {
    astar_regions *regions = NULL;
    const bool joined =
        astar_regions_create(grid, ASTAR_NEIGHBOURS_8, cut_corners, &regions) == ASTAR_OK &&
        astar_regions_connect(regions, start, goal);
    astar_regions_destroy(regions);
    return joined && (grid_is_plain(grid) || search_connects(grid, cut_corners, start, goal));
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
astar_cause astar_map_why_no_path(const astar_map *map, const astar_grid *grid, astar_point start,
                                  astar_point goal) {
    if (grid != map->grid && connects(map->grid, ASTAR_CUT_NEVER, start, goal)) {
        return ASTAR_CAUSE_UNIT;
    }
    if (grid->radius == 0 && connects(grid, ASTAR_CUT_ALWAYS, start, goal)) {
        return ASTAR_CAUSE_MOVE_RULE;
    }
    if (map->kept_out != NULL) {
        return ASTAR_CAUSE_KEEP_OUT;
    }
    return has_unknown_wall(map) ? ASTAR_CAUSE_UNKNOWN_SPACE : ASTAR_CAUSE_WALLS;
}
