/* Whether a query's ends are joined, and which cells can stand in for them. */
#include "grid/regions.h"
#include "world/planner/planner.h"

/* Neighbours in a list are mostly of one region, so each region is asked about few times. */
static uint32_t next_region(const astar_regions *regions, astar_points members, size_t *at) {
    const uint32_t region = astar_region_at(regions, members.points[(*at)++]);
    while (*at < members.count && astar_region_at(regions, members.points[*at]) == region) {
        ++*at;
    }
    return region;
}

bool astar_query_is_joined(const astar_planner *planner, const astar_regions *regions) {
    for (size_t at = 0; at < planner->sources.count;) {
        const uint32_t region = next_region(regions, points_of(&planner->sources), &at);
        for (size_t i = 0; i < planner->targets.count; i++) {
            if (astar_region_at(regions, planner->targets.points[i]) == region) {
                return true;
            }
        }
    }
    return false;
}

static bool is_usable(const astar_planner *planner, astar_point cell) {
    return grid_is_free(planner->task.grid, cell) &&
           !is_unusable(avoided_if_any(&planner->avoided), grid_cell(planner->task.grid, cell));
}

/* The cells to one side that can lie within a distance. Beyond half a map that wraps, they repeat.
 */
static int32_t cells_within(double distance, double side, int32_t size, bool wraps) {
    return (int32_t)MIN(distance / side + 1, wraps ? size / 2 : size);
}

static bool add_if_near(astar_planner *planner, point_list *usable, astar_point cell,
                        segment_end centre, double *most, bool only_nearest) {
    const astar_grid *const grid = planner->task.grid;
    if (!astar_grid_contains(grid, cell) || !is_usable(planner, cell)) {
        return true;
    }
    const double gap = squared_gap_to(grid, cell, centre.cell,
                                      same_point(cell, centre.cell) ? centre_of(cell) : centre.at);
    if (gap > *most) {
        return true;
    }
    usable->count = only_nearest && gap < *most ? 0 : usable->count;
    *most = only_nearest ? gap : *most;
    return astar_points_add(usable, &planner->memory, cell);
}

/* Takes the rows in order of distance, so that a search for the nearest soon narrows. */
static bool add_usable_around(astar_planner *planner, point_list *usable, astar_point centre,
                              astar_position at, double *most, bool only_nearest) {
    const astar_grid *const grid = planner->task.grid;
    const double hex_pitch = grid_is_hexagonal(grid) ? HEXAGON_ROW_PITCH : 1;
    const double down = MIN(grid->ground->shortest.of[SOUTH] / STRAIGHT_COST, DBL_MAX) * hex_pitch;
    for (int32_t dy = 0;
         abs(dy) <= cells_within(sqrt(*most), down, grid->height, grid_wraps(grid, ASTAR_WRAP_Y));
         dy = dy < 0 ? -dy : -dy - 1) {
        const int32_t y = grid_wrap(grid, (astar_point){0, centre.y + dy}).y;
        const int32_t across =
            y < 0 || y >= grid->height
                ? -1
                : cells_within(sqrt(*most), cell_sides(grid, (y + centre.y) / 2).x * hex_pitch,
                               grid->width, grid_wraps(grid, ASTAR_WRAP_X));
        for (int32_t dx = -across; dx <= across; dx++) {
            const astar_point cell = grid_wrap(grid, (astar_point){centre.x + dx, y});
            if (!add_if_near(planner, usable, cell, (segment_end){centre, at}, most,
                             only_nearest)) {
                return false;
            }
        }
    }
    return true;
}

bool astar_query_find_usable(astar_planner *planner, point_list *usable, astar_points around,
                             double distance, bool only_nearest) {
    const astar_points centres = around.count > 0 ? around : points_of(&planner->goals);
    double most = pow(distance * (1 + DISTANCE_TOLERANCE) + DISTANCE_TOLERANCE, 2);
    bool has_memory = true;
    usable->count = 0;
    for (size_t i = 0; has_memory && i < centres.count; i++) {
        const astar_position at =
            only_nearest ? centre_of(centres.points[i]) : astar_planner_end_at(planner, 1, i);
        has_memory = add_usable_around(planner, usable, centres.points[i], at, &most, only_nearest);
    }
    return has_memory;
}

typedef struct nearest_search {
    astar_planner *planner;
    const astar_regions *regions;
    uint32_t region;
    int64_t gap; /* The squared distance from the best cells so far to their goal. */
} nearest_search;

/* Goes through a row's runs from `first` on, to one side, while they could be near enough. */
static bool search_row(nearest_search *work, astar_point goal, int32_t y, int64_t first,
                       int32_t side) {
    point_list *const targets = &work->planner->targets;
    for (int64_t i = first; i >= 0 && i < work->regions->rows[y].count; i += side) {
        const free_run run = runs_of(work->regions, y)[i];
        const astar_point closest = {MIN(MAX(goal.x, run.first), run.last), y};
        const int64_t gap = squared_distance(closest, goal);
        if (gap > work->gap) {
            break;
        }
        if (root_label(work->regions->roots, run.label) == work->region) {
            targets->count = gap < work->gap ? 0 : targets->count;
            work->gap = gap;
            return astar_points_add(targets, &work->planner->memory, closest);
        }
    }
    return true;
}

static bool search_around(nearest_search *work, astar_point goal) {
    const int32_t height = work->regions->grid->height;
    bool has_memory = true;
    for (int32_t dy = 0; has_memory && dy < height && (int64_t)dy * dy <= work->gap;
         dy = dy < 0 ? -dy : -dy - 1) {
        const int32_t y = goal.y + dy;
        if (y >= 0 && y < height) {
            const int64_t before = runs_before(work->regions, goal.x, y);
            has_memory =
                search_row(work, goal, y, before - 1, -1) && search_row(work, goal, y, before, 1);
        }
    }
    return has_memory;
}

bool astar_query_find_substitutes(astar_planner *planner, const astar_regions *regions,
                                  double reach) {
    reach = MIN(reach, 2.0 * ASTAR_MAX_SIDE) + DISTANCE_TOLERANCE;
    nearest_search work = {planner, regions, NO_REGION, (int64_t)(reach * reach)};
    bool has_memory = true;
    planner->targets.count = 0;
    for (size_t at = 0; at < planner->sources.count;) {
        work.region = next_region(regions, points_of(&planner->sources), &at);
        for (size_t i = 0; has_memory && i < planner->goals.count; i++) {
            has_memory = search_around(&work, planner->goals.points[i]);
        }
    }
    return has_memory;
}
