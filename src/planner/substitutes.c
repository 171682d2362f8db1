/* What the regions tell of a query's ends: whether they are joined, and where to go if not. */
#include "grid/regions.h"
#include "planner/planner.h"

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
