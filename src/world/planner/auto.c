/* Choosing the optimal algorithm that should be fastest, from a sample of the grid's cells. */
#include "world/planner/planner.h"

enum {
    WANTED_SAMPLES = 512,
    MAX_TRIES = 4096,
    CELLS_PER_MARK = 256,
    SHORT_PATH = 24 /* On a shorter one, a sweep would do most of its work beside the path. */
};

/* A path may pass a wall that stands alone on either side. So jumps fan out there, and then find
 * the same points again. The ends of long walls lead to few. */
static bool is_at_dot(const astar_grid *grid, uint32_t cell) {
    for (direction way = NORTH_EAST; way < NO_DIRECTION; way++) {
        const direction_set sides = only(SIDES[way][0]) | only(SIDES[way][1]);
        if ((grid->surroundings[cell] & (only(way) | sides)) == sides &&
            grid->surroundings[cell + grid->offsets[way]] == UINT8_MAX) {
            return true;
        }
    }
    return false;
}

static grid_texture sample(const astar_grid *grid) {
    uint32_t samples = 0;
    uint32_t at_borders = 0;
    uint32_t at_dots = 0;
    uint32_t at_walls = 0;
    uint32_t cheapest = 0;
    uint32_t free_neighbours = 0;
    const uint64_t tries = MIN(cells_of(grid_area(grid)), MAX_TRIES);
    /* Multiples of two irrational shares cover a rectangle evenly, and follow no pattern in it. */
    for (uint32_t tried = 0; tried < tries && samples < WANTED_SAMPLES; tried++) {
        const astar_point point = {
            (int32_t)((uint64_t)(tried * 0xC13FA9A9U) * (uint32_t)grid->width >> 32),
            (int32_t)((uint64_t)(tried * 0x91E10DA5U) * (uint32_t)grid->height >> 32)};
        const uint32_t cell = grid_cell(grid, point);
        if (grid_is_free(grid, point)) {
            samples++;
            at_borders += !grid->uniform && grid->differs[cell] != 0;
            at_dots += is_at_dot(grid, cell);
            at_walls += grid->surroundings[cell] != UINT8_MAX;
            cheapest += plane_cost(grid->costs, cell) == grid->min_cost;
            free_neighbours += count_bits(grid->surroundings[cell]);
        }
    }
    /* Sweeps are best at covering wide, open ground. A search must do that where most cells cost
     * more than the estimate assumes. Elsewhere, a sweep needs much rougher ground to win. */
    const bool is_wide_search = 2 * cheapest < samples && 10 * at_walls < samples;
    const uint32_t rough_percent = is_wide_search ? 3 : 22;
    return (grid_texture){.revision = grid->edits.revision,
                          .is_rough = 100 * at_borders > rough_percent * samples,
                          .is_dotted = 100 * at_dots > 5 * samples,
                          .is_narrow = free_neighbours < 4 * samples};
}

static bool has_lists(const astar_planner *planner) {
    return MAX(planner->starts.count, planner->goals.count) > 1 || planner->options.within > 0;
}

/* Sweeps pay where costs change often. */
bool astar_planner_should_sweep(astar_planner *planner) {
    const astar_grid *const grid = planner->task.grid;
    const astar_options *const options = &planner->options;
    if (planner->texture.revision != grid->edits.revision) {
        planner->texture = sample(grid);
    }
    const bool is_short = !has_lists(planner) && planner->via.count == 0 &&
                          squared_distance(planner->starts.points[0], planner->goals.points[0]) <
                              (int64_t)SHORT_PATH * SHORT_PATH;
    /* A sweep expands no single cells that could be watched or counted against a limit. */
    const bool may_sweep = options->observer == NULL && !options->partial &&
                           options->max_expansions == 0 && options->turn_cost == 0 &&
                           !options->fewest_turns;
    const bool is_slow_to_search =
        options->ties == ASTAR_TIES_GOAL; /* Only the textbook search can. */
    return (planner->texture.is_rough || is_slow_to_search) && !planner->texture.is_narrow &&
           !is_short && may_sweep;
}

/* Jumps pay where they are long, and in corridors. */
astar_algorithm astar_planner_choose_algorithm(astar_planner *planner, astar_ties asked) {
    if (planner->goes_by_corners || is_driving(planner)) {
        return ASTAR_ALGORITHM_ASTAR;
    }
    if (asked < ASTAR_TIES_GOAL && astar_planner_should_sweep(planner)) {
        return ASTAR_ALGORITHM_SWEEP;
    }
    const grid_texture texture = planner->texture;
    const bool may_jump = planner->options.ties == ASTAR_TIES_FASTEST &&
                          (planner->features & ~(feature_set)JUMPABLE_FEATURES) == 0;
    /* Where many cells are marked, jumps are short. */
    const size_t marks =
        planner->avoided.count + planner->task.grid->links.count + planner->goals.count;
    const bool is_crowded = marks > 1 + cells_of(grid_area(planner->task.grid)) / CELLS_PER_MARK;
    return may_jump && !texture.is_rough && !texture.is_dotted && !is_crowded
               ? ASTAR_ALGORITHM_JPS
               : ASTAR_ALGORITHM_ASTAR;
}
