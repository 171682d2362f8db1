#include "search/task.h"

size_t astar_box_points(astar_points points, goal_box boxes[MAX_BOXES]) {
    const size_t count = points.count <= MAX_BOXES ? points.count : 1;
    for (size_t i = 0; i < count; i++) {
        boxes[i] = (goal_box){points.points[i], points.points[i]};
    }
    for (size_t i = count; i < points.count; i++) {
        boxes[0] = box_with(boxes[0], points.points[i]);
    }
    return count;
}

static void mark_goals(search_task *task, bool are_marked) {
    for (size_t i = 0; i < task->goals.count; i++) {
        task->marks[grid_cell(task->grid, task->goals.points[i])] = are_marked;
    }
    task->has_marked_goals = are_marked;
}

bool astar_task_set_ends(search_task *task, astar_points starts, astar_points goals) {
    if (task->marks == NULL && (goals.count > 1 || task->options->fewest_turns)) {
        task->marks = memory_zeroed(task->memory, grid_padded_cells(task->grid), 1);
        if (task->marks == NULL) {
            return false;
        }
    }
    task->starts = starts;
    task->goals = goals;
    task->first_goal = grid_cell(task->grid, goals.points[0]);
    task->reached = goals.points[0];
    task->closest = starts.points[0];
    task->closest_gap = HUGE_VAL;
    task->is_cut_short = false;
    task->box_count = astar_box_points(goals, task->boxes);
    if (goals.count > 1) {
        mark_goals(task, true);
    }
    return true;
}

void astar_task_unmark(search_task *task) {
    if (task->has_marked_goals) {
        mark_goals(task, false);
    }
}

static void keep_if_closest(search_task *task, astar_point cell) {
    /* No goal is nearer than the box around them all, which spares most cells the loop. */
    if (task->box_count == 1 && task->grid->ground == &astar_flat_ground &&
        (double)squared_distance(cell, nearest_in_box(task->boxes[0], cell)) >= task->closest_gap) {
        return;
    }
    for (size_t i = 0; i < task->goals.count; i++) {
        const double gap = squared_gap(task->grid, cell, task->goals.points[i]);
        if (gap < task->closest_gap) {
            task->closest_gap = gap;
            task->closest = cell;
        }
    }
}

void astar_task_observe(search_task *task, const astar_event *event) {
    const astar_options *const options = task->options;
    if (options->observer != NULL) {
        const bool counts_steps = options->algorithm == ASTAR_ALGORITHM_BFS;
        astar_event scaled = *event;
        scaled.g *= task->cell_length;
        scaled.h *= task->cell_length;
        scaled.f *= counts_steps ? 1 : task->cell_length;
        options->observer(options->observer_context, &scaled);
    }
    if (options->partial && event->kind == ASTAR_EVENT_EXPANDED && !event->backward) {
        keep_if_closest(task, event->cell);
    }
}
