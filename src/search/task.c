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
    for (size_t i = 0, size = goals.count / GOAL_GROUPS + 1;
         task->options->partial && i < goals.count; i += size) {
        goal_box *const group = &task->groups[i / size];
        *group = (goal_box){goals.points[i], goals.points[i]};
        for (size_t other = i; other < MIN(i + size, goals.count); other++) {
            *group = box_with(*group, goals.points[other]);
        }
    }
    return true;
}

void astar_task_unmark(search_task *task) {
    if (task->has_marked_goals) {
        mark_goals(task, false);
    }
}

/* Whether a goal in a box could be nearer to a cell than any is to the closest cell so far. */
static bool may_be_closer(const search_task *task, astar_point cell, goal_box box) {
    const astar_grid *const grid = task->grid;
    const astar_point apart = gap_to_box(grid, cell, box);
    const double shift = grid_is_hexagonal(grid) ? 0.5 : 0;
    const double across = MAX(apart.x - shift, 0) * grid->ground->shortest.of[EAST];
    const double down = apart.y > 0 ? (apart.y - shift) * grid->ground->shortest.of[SOUTH] : 0;
    return (across * across + down * down) * (1 - shift / 2) <
           task->closest_gap * STRAIGHT_COST * STRAIGHT_COST;
}

static void keep_if_closest(search_task *task, astar_point cell) {
    const size_t size = task->goals.count / GOAL_GROUPS + 1;
    if (task->box_count == 1 && !may_be_closer(task, cell, task->boxes[0])) {
        return;
    }
    for (size_t first = 0, group = 0; first < task->goals.count; first += size, group++) {
        const size_t end = may_be_closer(task, cell, task->groups[group])
                               ? MIN(first + size, task->goals.count)
                               : 0;
        for (size_t i = first; i < end; i++) {
            const double gap = squared_gap(task->grid, cell, task->goals.points[i]);
            if (gap < task->closest_gap) {
                task->closest_gap = gap;
                task->closest = cell;
            }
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
