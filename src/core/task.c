#include "core/task.h"

#include "grid/ground.h"

static void box_goals(search_task *task) {
    const astar_points goals = task->goals;
    task->box_count = goals.count <= MAX_BOXES ? goals.count : 1;
    for (size_t i = 0; i < task->box_count; i++) {
        task->boxes[i] = (goal_box){goals.points[i], goals.points[i]};
    }
    for (size_t i = 1; goals.count > MAX_BOXES && i < goals.count; i++) {
        task->boxes[0] = box_with(task->boxes[0], goals.points[i]);
    }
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
    task->closest_gap = INT64_MAX;
    task->is_cut_short = false;
    box_goals(task);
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
    if (task->box_count == 1 && !grid_wraps(task->grid, ASTAR_WRAP_XY) &&
        squared_distance(cell, nearest_in_box(task->boxes[0], cell)) >= task->closest_gap) {
        return;
    }
    for (size_t i = 0; i < task->goals.count; i++) {
        const int64_t gap = squared_distance(grid_gap(task->grid, cell, task->goals.points[i]),
                                             (astar_point){0, 0});
        if (gap < task->closest_gap) {
            task->closest_gap = gap;
            task->closest = cell;
        }
    }
}

void astar_task_observe(search_task *task, const astar_event *event) {
    const astar_options *const options = task->options;
    if (options->observer != NULL) {
        options->observer(options->observer_context, event);
    }
    if (options->partial && event->kind == ASTAR_EVENT_EXPANDED && !event->backward) {
        keep_if_closest(task, event->cell);
    }
}
