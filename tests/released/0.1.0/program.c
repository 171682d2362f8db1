/* Written for the first release, and built with its headers. It must work with every later library.
 */
#include <astar/astar.h>
#include <astar/formats.h>

#include <string.h>

static void count_event(void *count, const astar_event *event) {
    *(int *)count += event->kind == ASTAR_EVENT_EXPANDED && event->f >= event->g;
}

int main(int count, char **arguments) {
    astar_read_options read = ASTAR_READ_OPTIONS_INIT;
    astar_generate_options shape = ASTAR_GENERATE_OPTIONS_INIT;
    astar_index_options build = ASTAR_INDEX_OPTIONS_INIT;
    astar_options options = ASTAR_OPTIONS_INIT;
    struct {
        astar_result result;
        char after[64];
    } kept = {ASTAR_RESULT_INIT, "untouched"};
    astar_map *map = NULL;
    astar_grid *grid = NULL;
    astar_grid *inflated = NULL;
    astar_index *index = NULL;
    astar_regions *regions = NULL;
    astar_planner *planner = NULL;
    const astar_point start = {0, 0};
    const astar_point goal = {19, 19};
    if (count != 2 || astar_formats_load(arguments[1], &read, &map, NULL) ||
        astar_generate(ASTAR_GENERATOR_ROOMS, &shape, &grid) ||
        astar_grid_inflate(grid, 0.4, 0, &inflated) ||
        astar_index_create(inflated, &build, &index) ||
        astar_regions_create(inflated, ASTAR_NEIGHBOURS_8, ASTAR_CUT_NEVER, &regions) ||
        astar_planner_create(inflated, &planner)) {
        return 1;
    }
    printf("%g %d\n", map->frame.resolution,
           map->has_frame && strstr(map->image_path, "office.pgm") != NULL);
    astar_grid_set_cost(grid, goal, ASTAR_WALL);
    astar_grid_destroy(grid);
    options.regions = regions;
    options.index = index;
    for (options.algorithm = ASTAR_ALGORITHM_ASTAR; options.algorithm <= ASTAR_ALGORITHM_INDEX;
         options.algorithm++) {
        const astar_capabilities *const can = astar_algorithm_capabilities(options.algorithm);
        int events = 0;
        options.observer = can->observable ? count_event : NULL;
        options.observer_context = &events;
        const astar_status status = astar_find(planner, start, goal, &options, &kept.result);
        printf("%s %d %s %.0f %d %d %s\n", can->name, status,
               astar_outcome_name(kept.result.outcome), can->any_angle ? 0 : kept.result.cost * 1e3,
               kept.result.path[kept.result.path_count - 1].x, events > 0, kept.after);
    }
    astar_grid_set_cost(inflated, start, ASTAR_FREE);
    astar_planner_destroy(planner);
    astar_regions_destroy(regions);
    astar_index_destroy(index);
    astar_grid_destroy(inflated);
    astar_map_destroy(map);
    return 0;
}
