#include "core/path.h"

#include "astar/robot.h"
#include "core/legs.h"

static astar_point parent_of(search *state, astar_point cell) {
    return unpack_point(node_at(state, state->rules, cell)->parent);
}

/* Writes the start, `end`, and the parents between them. */
static bool trace_parents(path *found, search *state, astar_point end) {
    found->count = 0;
    for (astar_point cell = end;; cell = parent_of(state, cell)) {
        if (!ARRAY_RESERVE(found->points, found->capacity, found->count + 1)) {
            return false;
        }
        found->points[found->count++] = cell;
        if (same_point(cell, state->start)) {
            break;
        }
    }
    for (size_t low = 0, high = found->count - 1; low < high; low++, high--) {
        const astar_point swapped = found->points[low];
        found->points[low] = found->points[high];
        found->points[high] = swapped;
    }
    return true;
}

bool astar_path_trace_cells(path *found, search *state, astar_point end) {
    if (!trace_parents(found, state, end)) {
        return false;
    }
    const astar_neighbours neighbours = state->moves->neighbours;
    const size_t turns = found->count;
    size_t count = 1;
    uint64_t length = 0;
    for (size_t i = 1; i < turns; i++) {
        const legs way = legs_between(neighbours, found->points[i - 1], found->points[i]);
        count += (size_t)(way.sweep_steps + way.jump_steps);
        length += (uint64_t)way.sweep_steps * step_cost(way.sweep_way, 1) +
                  (uint64_t)way.jump_steps * STRAIGHT_COST;
    }
    found->length = cost_as_number(length);
    /* On a uniform grid the length decides: a reopened cell may have left the end's g too high. */
    found->cost = cost_as_number(state->grid->uniform ? length * state->grid->cheapest
                                                      : node_at(state, state->rules, end)->g);
    if (count == turns) {
        return true;
    }
    /* The jump points step aside, to beyond the cells that are written between them. */
    if (!ARRAY_RESERVE(found->points, found->capacity, count + SPARE_POINTS + turns)) {
        return false;
    }
    const astar_point *const jump_points =
        memcpy(found->points + count + SPARE_POINTS, found->points, turns * sizeof *found->points);
    astar_point *last = found->points;
    for (size_t i = 1; i < turns; i++) {
        last = write_legs(last, neighbours, jump_points[i - 1], jump_points[i]);
    }
    found->count = count;
    return true;
}

bool astar_path_trace_waypoints(path *found, search *state, astar_point end) {
    if (!trace_parents(found, state, end)) {
        return false;
    }
    astar_path_measure(found, state->grid, state->moves->cut_corners);
    return true;
}

void astar_path_measure(path *found, const astar_grid *grid, astar_cut_corners cut_corners) {
    found->cost = 0;
    found->length = 0;
    for (size_t i = 1; i < found->count; i++) {
        const astar_point from = found->points[i - 1];
        found->cost += astar_segment_cost(grid, cut_corners, from, found->points[i]);
        found->length += sqrt((double)squared_distance(from, found->points[i]));
    }
}
