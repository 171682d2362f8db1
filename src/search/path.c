#include "search/path.h"

#include "search/legs.h"

astar_status astar_points_copy(point_list *list, const astar_grid *grid,
                               const astar_allocator *memory, astar_points given) {
    const astar_status status = astar_points_check(grid, given);
    if (status != ASTAR_OK || !ARRAY_RESERVE(memory, list->points, list->capacity, given.count)) {
        return status != ASTAR_OK ? status : ASTAR_ERROR_MEMORY;
    }
    for (list->count = 0; list->count < given.count; list->count++) {
        list->points[list->count] = given.points[list->count];
    }
    return ASTAR_OK;
}

void astar_points_reverse(astar_point *points, size_t count) {
    for (size_t low = 0, high = count; low + 1 < high; low++, high--) {
        const astar_point swapped = points[low];
        points[low] = points[high - 1];
        points[high - 1] = swapped;
    }
}

bool astar_path_add(path *found, const astar_allocator *memory, astar_point point) {
    if (!ARRAY_RESERVE(memory, found->points, found->capacity, found->count + 1)) {
        return false;
    }
    found->points[found->count++] = point;
    return true;
}

bool astar_path_reserve(path *found, const astar_allocator *memory, size_t count) {
    return ARRAY_RESERVE(memory, found->points, found->capacity, count) &&
           (!found->has_steps ||
            ARRAY_RESERVE(memory, found->steps, found->step_capacity, count)) &&
           (!found->has_positions ||
            ARRAY_RESERVE(memory, found->positions, found->position_capacity, count));
}

bool astar_path_append(path *found, const astar_allocator *memory, const path *more) {
    const size_t shared = MIN(found->count, 1);
    found->has_steps = more->has_steps;
    found->has_positions = more->has_positions;
    if (!astar_path_reserve(found, memory, found->count + more->count)) {
        return false;
    }
    for (size_t i = shared; i < more->count; i++, found->count++) {
        found->points[found->count] = more->points[i];
        if (more->has_steps) {
            found->steps[found->count] = more->steps[i];
        }
        if (more->has_positions) {
            found->positions[found->count] = more->positions[i];
        }
    }
    found->cost += more->cost;
    found->length += more->length;
    return true;
}

void astar_path_free(path *found, const astar_allocator *memory) {
    memory_free(memory, found->points);
    memory_free(memory, found->steps);
    memory_free(memory, found->positions);
}

/* Under a radius, a line may not pass through an unusable cell that costs more than the others. */
bool astar_line_is_clear(sight_rules rules, astar_point from, astar_point to) {
    if (rules.grid->radius == 0 || rules.grid->derived.is_one_cost) {
        return astar_line_of_sight(rules, from, to);
    }
    const double most =
        distance_between(centre_of(from), centre_of(to)) * rules.grid->min_cost * (1 + 1e-12);
    return astar_price_segment(rules, end_at_centre(from), end_at_centre(to), most) <= most;
}

static void measure_segments(path *found, sight_rules rules) {
    found->cost = 0;
    found->length = 0;
    for (size_t i = 1; i < found->count; i++) {
        const segment_end from = end_at_centre(found->points[i - 1]);
        const segment_end to = end_at_centre(found->points[i]);
        found->cost += astar_price_segment(rules, from, to, HUGE_VAL);
        found->length += distance_between(from.at, to.at);
    }
}

/* No jump leaves a marked cell, so the next point is one move away, however far off it lies. */
FORCE_INLINE bool fill(path *found, const search_task *task, bool has_marks, uint64_t *length) {
    const astar_neighbours neighbours = task->moves->neighbours;
    const size_t turns = found->count;
    size_t count = 1;
    uint64_t sum = 0;
    for (size_t i = 1; i < turns; i++) {
        const legs way = legs_between(neighbours, found->points[i - 1], found->points[i]);
        const bool is_one_move =
            has_marks && task_has_mark_at(task, grid_cell(task->grid, found->points[i - 1]));
        count += is_one_move ? 1 : (size_t)(way.first_steps + way.second_steps);
        sum += (uint64_t)way.first_steps * step_length(way.first_way) +
               (uint64_t)way.second_steps * STRAIGHT_COST;
    }
    *length = sum;
    if (count == turns) {
        return true;
    }
    /* The jump points are copied beyond the end, so that they are not overwritten. */
    if (!ARRAY_RESERVE(task->memory, found->points, found->capacity,
                       count + SPARE_POINTS + turns)) {
        return false;
    }
    const astar_point *const jump_points =
        memcpy(found->points + count + SPARE_POINTS, found->points, turns * sizeof *found->points);
    astar_point *last = found->points;
    for (size_t i = 1; i < turns; i++) {
        if (has_marks && task_has_mark_at(task, grid_cell(task->grid, jump_points[i - 1]))) {
            *++last = jump_points[i];
        } else {
            last = write_legs(last, neighbours, jump_points[i - 1], jump_points[i]);
        }
    }
    found->count = count;
    return true;
}

bool astar_path_fill(path *found, const search_task *task) {
    uint64_t length = 0;
    return fill(found, task, true, &length);
}

bool astar_path_complete(path *found, const search_task *task) {
    if (task->options->algorithm == ASTAR_ALGORITHM_THETA) {
        measure_segments(found, sight_of(task));
        return true;
    }
    uint64_t length = 0;
    if (!fill(found, task, false, &length)) {
        return false;
    }
    /* The cost is added up again, since a reopened cell may have left the end's g too high. */
    found->length = (double)length / (double)STRAIGHT_COST;
    found->cost = found->length * task->grid->min_cost;
    if (!task->grid->uniform) {
        astar_path_measure_steps(found, task->grid, task->options->step_cost);
    }
    return true;
}

void astar_path_measure_steps(path *found, const astar_grid *grid, astar_step_cost step_cost) {
    const pricing prices = terrain_pricing(grid, step_cost, false);
    uint64_t g = 0;
    uint64_t length = 0;
    for (size_t i = 1; i < found->count; i++) {
        const astar_point from = found->points[i - 1];
        const astar_point to = found->points[i];
        const direction way = direction_toward(to.x - from.x, to.y - from.y);
        g = g_after(prices, grid->terrain, g, grid_cell(grid, from), grid_cell(grid, to), way, 1);
        length += step_length(way);
    }
    found->cost = cost_of_g(prices, g);
    found->length = (double)length / (double)STRAIGHT_COST;
}
