/* Planning a fleet to the end: the checks, a first plan, and then cheaper ones. */
#include "base/clock.h"
#include "world/fleet/fleet.h"

bool astar_planning_report(planning *work) {
    const astar_fleet_options *const options = &work->fleet->options;
    astar_fleet_result *const result = work->result;
    result->time_us = (double)(clock_nanoseconds() - work->began_at) / 1e3;
    work->is_stopped |=
        (options->progress != NULL && !options->progress(options->context, result)) ||
        (result->outcome == ASTAR_SEARCHING && options->timeout_seconds > 0 &&
         result->time_us > 1e6 * options->timeout_seconds);
    return !work->is_stopped;
}

static bool find_shared_goal(const astar_fleet *fleet, astar_fleet_result *result) {
    const crowd *const agents = &fleet->agents;
    for (uint32_t first = 0; first < agents->count; first++) {
        for (uint32_t other = first + 1; agents->tables[first]->users > 1 && other < agents->count;
             other++) {
            if (agents->tables[other] == agents->tables[first]) {
                result->rival = fleet->members.items[first];
                result->culprit = fleet->members.items[other];
                return true;
            }
        }
    }
    return false;
}

/* Sums the agents' own shortest paths, or sets the outcome. */
static void check_ends(planning *work) {
    const crowd *const agents = &work->fleet->agents;
    astar_fleet_result *const result = work->result;
    for (uint32_t i = 0; i < agents->count && result->outcome == ASTAR_SEARCHING; i++) {
        if (agents->starts[i] == NOTHING || agents->goals[i] == NOTHING) {
            result->outcome =
                agents->starts[i] == NOTHING ? ASTAR_START_BLOCKED : ASTAR_GOAL_BLOCKED;
        } else if (distance_for(agents, i, agents->starts[i]) == NOTHING) {
            result->outcome = ASTAR_NO_PATH;
        } else {
            result->lower_bound += distance_for(agents, i, agents->starts[i]);
            result->outcome =
                i % 16 != 0 || astar_planning_report(work) ? ASTAR_SEARCHING : ASTAR_LIMIT;
            continue;
        }
        result->culprit = work->fleet->members.items[i];
    }
    result->lower_bound = result->outcome == ASTAR_SEARCHING ? result->lower_bound : 0;
}

static bool keep_plan(const planning *work) {
    astar_fleet *const fleet = work->fleet;
    astar_fleet_result *const result = work->result;
    bool has_memory = list_add(&fleet->plan_firsts, &fleet->memory, 0);
    for (uint32_t agent = 0, member = 0; has_memory && agent < fleet->positions.count; agent++) {
        const bool is_member =
            member < fleet->agents.count && fleet->members.items[member] == agent;
        const number_list path = is_member ? work->paths[member++] : (number_list){0};
        for (size_t time = 0; has_memory && time < path.count; time++) {
            has_memory = astar_points_add(
                &fleet->plan, &fleet->memory,
                grid_point(fleet->map.grid, fleet->map.cells.items[path.items[time]]));
            result->makespan = MAX(result->makespan, time);
        }
        has_memory = has_memory &&
                     list_add(&fleet->plan_firsts, &fleet->memory, (uint32_t)fleet->plan.count);
    }
    result->optimal = result->sum_of_costs == result->lower_bound;
    return has_memory;
}

static bool solve(planning *work) {
    astar_fleet_result *const result = work->result;
    check_ends(work);
    if (result->outcome == ASTAR_SEARCHING && !astar_lacam(work)) {
        return false;
    }
    if (result->outcome != ASTAR_FOUND) {
        return true;
    }
    for (size_t i = 0; i < result->agents; i++) {
        result->sum_of_costs += work->paths[i].count - 1;
    }
    result->first_plan_us = (double)(clock_nanoseconds() - work->began_at) / 1e3;
    return astar_improve(work) && keep_plan(work);
}

astar_status astar_fleet_plan(astar_fleet *fleet, astar_fleet_result *result) {
    planning work = {.fleet = fleet, .result = result, .began_at = clock_nanoseconds()};
    *result =
        (astar_fleet_result){.outcome = ASTAR_SEARCHING, .culprit = SIZE_MAX, .rival = SIZE_MAX};
    fleet->plan.count = fleet->plan_firsts.count = 0;
    fleet->tick.random.state = fleet->options.seed;
    astar_status status = astar_fleet_gather(fleet, true);
    status = status == ASTAR_OK && find_shared_goal(fleet, result) ? ASTAR_ERROR_ARGUMENT : status;
    if (status == ASTAR_OK) {
        result->agents = fleet->agents.count;
        work.paths = memory_zeroed(&fleet->memory, result->agents, sizeof *work.paths);
        status = work.paths != NULL && solve(&work) && !fleet->map.has_failed ? ASTAR_OK
                                                                              : ASTAR_ERROR_MEMORY;
    }
    for (size_t i = 0; work.paths != NULL && i < result->agents; i++) {
        memory_free(&fleet->memory, work.paths[i].items);
    }
    memory_free(&fleet->memory, work.paths);
    if (status != ASTAR_OK) {
        result->outcome = ASTAR_NO_PATH;
        fleet->plan_firsts.count = 0;
    }
    result->time_us = (double)(clock_nanoseconds() - work.began_at) / 1e3;
    return status;
}

astar_points astar_fleet_path(const astar_fleet *fleet, size_t agent) {
    const uint32_t *const firsts = fleet->plan_firsts.items;
    return fleet->plan.count > 0 && agent < MAX(fleet->plan_firsts.count, 1) - 1
               ? (astar_points){fleet->plan.points + firsts[agent],
                                firsts[agent + 1] - firsts[agent]}
               : (astar_points){NULL, 0};
}
