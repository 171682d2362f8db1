#include "search/path.h"

#include "astar/robot.h"
#include "search/legs.h"

static astar_point parent_of(const search *state, astar_point cell) {
    return point_of(node_at(state, cell)->parent);
}

static void reverse(path *found) {
    for (size_t low = 0, high = found->count - 1; low < high; low++, high--) {
        const astar_point swapped = found->points[low];
        found->points[low] = found->points[high];
        found->points[high] = swapped;
    }
}

static void append_backwards(path *found, direction way, int32_t steps) {
    astar_point *const last = &found->points[found->count - 1];
    const astar_point from = *last;
    for (int32_t step = 1; step <= steps; step++) {
        last[step] = point_after(from, way, -step);
    }
    found->count += (size_t)steps;
}

static bool start_at(path *found, astar_point end) {
    if (!ARRAY_RESERVE(found->points, found->capacity, 1)) {
        return false;
    }
    found->points[0] = end;
    found->count = 1;
    return true;
}

bool astar_path_trace_cells(path *found, const search *state, astar_point end) {
    if (!start_at(found, end)) {
        return false;
    }
    uint64_t length = 0;
    for (astar_point cell = end; !same_point(cell, state->start); cell = parent_of(state, cell)) {
        const legs way = legs_between(state->moves->neighbours, parent_of(state, cell), cell);
        const size_t steps = (size_t)way.sweep_steps + (size_t)way.jump_steps;
        if (!ARRAY_RESERVE(found->points, found->capacity, found->count + steps)) {
            return false;
        }
        append_backwards(found, way.jump_way, way.jump_steps);
        append_backwards(found, way.sweep_way, way.sweep_steps);
        length += (uint64_t)way.jump_steps * STRAIGHT_COST +
                  (uint64_t)way.sweep_steps * step_cost(way.sweep_way, 1);
    }
    reverse(found);
    found->length = cost_as_number(length);
    /* On a uniform grid the length decides: a reopened cell may have left the end's g too high. */
    found->cost = cost_as_number(state->grid->uniform ? length * state->grid->cheapest
                                                      : node_at(state, end)->g);
    return true;
}

bool astar_path_trace_waypoints(path *found, const search *state, astar_point end) {
    if (!start_at(found, end)) {
        return false;
    }
    for (astar_point cell = end; !same_point(cell, state->start);) {
        if (!ARRAY_RESERVE(found->points, found->capacity, found->count + 1)) {
            return false;
        }
        cell = parent_of(state, cell);
        found->points[found->count++] = cell;
    }
    reverse(found);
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
