/* Fleets. */
#include "binding.h"

#include "astar/fleet.h"

/* In these two structs every field is a double, so that JavaScript can read them as arrays. */
typedef struct plan_report {
    double outcome, sum_of_costs, makespan, lower_bound, optimal, first_plan_us, time_us;
    double culprit; /* -1 for none */
} plan_report;

typedef struct cell_list {
    double address, count;
} cell_list;

static const cell_list *list_of(astar_points cells) {
    static cell_list list;
    list = (cell_list){(double)(uintptr_t)cells.points, (double)cells.count};
    return &list;
}

/* A time that is NaN keeps its default. */
EXPORT(astar_status, web_fleet_create, astar_world *world, astar_neighbours neighbours,
       astar_cut_corners cut_corners, uint64_t seed, double improve, double timeout) {
    astar_fleet_options options = ASTAR_FLEET_OPTIONS_INIT;
    options.neighbours = neighbours;
    options.cut_corners = cut_corners;
    options.seed = seed;
    options.improve_seconds = isnan(improve) ? options.improve_seconds : improve;
    options.timeout_seconds = isnan(timeout) ? options.timeout_seconds : timeout;
    astar_fleet *fleet = NULL;
    astar_error error = {0};
    const astar_status status = astar_fleet_create(world, &options, &fleet, &error);
    reply.made = fleet;
    return explained(status, &error);
}

/* Makes the agent's number, which lasts until the next call. */
EXPORT(astar_status, web_fleet_add, astar_fleet *fleet, int32_t x1, int32_t y1, int32_t x2,
       int32_t y2) {
    static size_t agent;
    agent = SIZE_MAX;
    const astar_status status =
        astar_fleet_add(fleet, (astar_point){x1, y1}, (astar_point){x2, y2}, &agent);
    if (status == ASTAR_ERROR_ARGUMENT && agent != SIZE_MAX) {
        snprintf(reply.message, sizeof reply.message, "agent %zu is in that cell", agent);
    }
    reply.made = &agent;
    return status;
}

EXPORT(astar_status, web_fleet_set_goal, astar_fleet *fleet, size_t agent, int32_t x, int32_t y) {
    return astar_fleet_set_goal(fleet, agent, (astar_point){x, y});
}

EXPORT(const cell_list *, web_fleet_positions, const astar_fleet *fleet) {
    return list_of(astar_fleet_positions(fleet));
}

EXPORT(const cell_list *, web_fleet_path, const astar_fleet *fleet, size_t agent) {
    return list_of(astar_fleet_path(fleet, agent));
}

/* Makes a report, which lasts until the next plan of any fleet. */
EXPORT(astar_status, web_fleet_plan, astar_fleet *fleet) {
    static plan_report report;
    astar_fleet_result result = {.culprit = SIZE_MAX, .rival = SIZE_MAX};
    const astar_status status = astar_fleet_plan(fleet, &result);
    if (status == ASTAR_ERROR_ARGUMENT && result.rival != SIZE_MAX) {
        snprintf(reply.message, sizeof reply.message, "agents %zu and %zu have the same goal",
                 result.rival, result.culprit);
    }
    report = (plan_report){.outcome = result.outcome,
                           .sum_of_costs = (double)result.sum_of_costs,
                           .makespan = (double)result.makespan,
                           .lower_bound = (double)result.lower_bound,
                           .optimal = result.optimal,
                           .first_plan_us = result.first_plan_us,
                           .time_us = result.time_us,
                           .culprit = result.culprit == SIZE_MAX ? -1 : (double)result.culprit};
    reply.made = &report;
    return status;
}
