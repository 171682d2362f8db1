#include "query.h"

/* An option that is not given is NaN, and keeps its default. */
typedef struct request {
    double algorithm, neighbours, cut_corners, heuristic, step_cost, ties;
    double weight, timeout, max_expansions, max_cost, tolerance, within, turn_cost;
    double from_yaw, to_yaw, turning_radius, reverse, spacing;
    double nearest, smooth, partial, fewest_turns, exact_ends, any_order, trace;
    double lists[]; /* each is a count, and then that many pairs of x and y */
} request;

static double given_or(double number, double usual) {
    return isnan(number) ? usual : number;
}

static astar_options options_of(const request *given) {
    astar_options options = ASTAR_OPTIONS_INIT;
    options.algorithm = (astar_algorithm)given_or(given->algorithm, options.algorithm);
    options.neighbours = (astar_neighbours)given_or(given->neighbours, options.neighbours);
    options.cut_corners = (astar_cut_corners)given_or(given->cut_corners, options.cut_corners);
    options.heuristic = (astar_heuristic)given_or(given->heuristic, options.heuristic);
    options.step_cost = (astar_step_cost)given_or(given->step_cost, options.step_cost);
    options.ties = (astar_ties)given_or(given->ties, options.ties);
    options.weight = given_or(given->weight, options.weight);
    options.timeout_seconds = given_or(given->timeout, options.timeout_seconds);
    options.max_expansions = (uint64_t)given_or(given->max_expansions, 0);
    options.max_cost = given_or(given->max_cost, options.max_cost);
    options.tolerance = given_or(given->tolerance, options.tolerance);
    options.within = given_or(given->within, options.within);
    options.turn_cost = given_or(given->turn_cost, options.turn_cost);
    options.nearest = given->nearest == 1;
    options.smooth = given->smooth == 1;
    options.partial = given->partial == 1;
    options.fewest_turns = given->fewest_turns == 1;
    options.exact_ends = given->exact_ends == 1;
    options.any_order = given->any_order == 1;
    return options;
}

/* Moves `*list` on to the next one. */
static astar_status read_ends(astar_ends *ends, const astar_world *world, const double **list) {
    const size_t count = (size_t) * (*list)++;
    astar_status status = ASTAR_OK;
    for (size_t i = 0; status == ASTAR_OK && i < count; i++, *list += 2) {
        const astar_position position = {(*list)[0], (*list)[1]};
        status = astar_ends_add(ends, world, position, ASTAR_UNITS_NONE);
    }
    return status;
}

static void read_vehicle(query *asked, const request *given, const double *corners) {
    const size_t count = (size_t)fmin(*corners++, ASTAR_MAX_FOOTPRINT + 1);
    for (size_t i = 0; i < count; i++) {
        asked->footprint[i] = (astar_position){corners[2 * i], corners[2 * i + 1]};
    }
    asked->vehicle =
        (astar_vehicle){count > 0 ? asked->footprint : NULL, count,
                        given_or(given->turning_radius, 0), given_or(given->reverse, 0)};
    if (count > 0 || !isnan(given->turning_radius) || !isnan(given->reverse)) {
        asked->options.vehicle = &asked->vehicle;
    }
}

astar_status query_read(query *asked, const astar_world *world, const double *numbers) {
    const request *const given = (const request *)numbers;
    query_free(asked);
    const double *list = given->lists;
    astar_ends *const lists[] = {&asked->starts, &asked->goals, &asked->via, &asked->avoid};
    for (size_t i = 0; i < 4; i++) {
        const astar_status status = read_ends(lists[i], world, &list);
        if (status != ASTAR_OK) {
            return status;
        }
    }
    asked->options = options_of(given);
    asked->options.via = (astar_points){asked->via.cells, asked->via.count};
    asked->options.via_positions = asked->via.positions;
    asked->options.avoid = (astar_points){asked->avoid.cells, asked->avoid.count};
    asked->yaws[0] = given->from_yaw;
    asked->yaws[1] = given->to_yaw;
    asked->options.start_yaw = isnan(given->from_yaw) ? NULL : &asked->yaws[0];
    asked->options.goal_yaw = isnan(given->to_yaw) ? NULL : &asked->yaws[1];
    asked->spacing = given->spacing;
    asked->is_traced = given->trace == 1;
    read_vehicle(asked, given, list);
    return ASTAR_OK;
}

void query_free(query *asked) {
    astar_ends_free(&asked->starts);
    astar_ends_free(&asked->goals);
    astar_ends_free(&asked->via);
    astar_ends_free(&asked->avoid);
}
