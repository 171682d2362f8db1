/* A sweep toward a goal: a field whose tiles are ordered by their cost plus an estimate, as A*
 * orders cells. It stops when no tile can lead to a cheaper path. */
#include "search/field/sweep_search.h"

#include "search/field/field.h"
#include "search/textbook/grid_search.h"

enum {
    SLICE = 4096
};

static goal_box bounds_of_goals(const search_task *task) {
    goal_box all = task->boxes[0];
    for (size_t i = 1; i < task->box_count; i++) {
        all = box_with(all, task->boxes[i].low);
    }
    return all;
}

/* The estimate is an octile distance, shrunk until it overestimates no move. Links rule it out. */
void astar_field_aim(astar_field *field, goal_box goals) {
    const astar_grid *const grid = field->grid;
    const double *const lengths = grid->ground->shortest.of;
    sweep_rules *const rules = &field->rules;
    rules->across = lengths[EAST] / STRAIGHT_COST;
    rules->down = (lengths[SOUTH] < HUGE_VAL ? lengths[SOUTH] : lengths[EAST]) / STRAIGHT_COST;
    const double longer = MAX(rules->across, rules->down) * STRAIGHT_COST;
    const double beyond = (MIN(lengths[SOUTH_EAST], lengths[EAST] + lengths[SOUTH]) - longer) /
                          MIN(rules->across, rules->down);
    const double per_short = rules->move_count == ASTAR_NEIGHBOURS_4
                                 ? STRAIGHT_COST
                                 : MIN(MAX(beyond, 0), STRAIGHT_COST);
    double scale = grid->links.count == 0;
    for (uint32_t move = 0; move < rules->move_count; move++) {
        const double x = abs(MOVE_X[move]) * rules->across;
        const double y = abs(MOVE_Y[move]) * rules->down;
        scale = MIN(scale, lengths[move] / (MAX(x, y) * STRAIGHT_COST + MIN(x, y) * per_short));
    }
    scale *= field->is_any_angle ? cos(PI / 8) : 1;
    field->goal_bounds = goals;
    const double price = scale * lowest_price(rules->prices, grid) * grid->ground->lowest_factor;
    rules->per_long = price * STRAIGHT_COST;
    rules->per_short = price * per_short;
}

static bool is_final(const astar_field *field, astar_point cell, double cost) {
    const sweep_rules *const rules = &field->rules;
    const astar_point gap = gap_to_box(field->grid, cell, field->goal_bounds);
    const double across = gap.x * rules->across;
    const double down = gap.y * rules->down;
    const double h = MAX(across, down) * rules->per_long + MIN(across, down) * rules->per_short;
    const double horizon = astar_field_horizon(field);
    return horizon == HUGE_VAL || cost + field_cost_of(field, h) < horizon;
}

double astar_field_settle(astar_field *field, astar_points cells) {
    for (;;) {
        double least = HUGE_VAL;
        astar_point cheapest = {0, 0};
        for (size_t i = 0; i < cells.count; i++) {
            const double cost = astar_field_cost(field, cells.points[i]);
            cheapest = cost < least ? cells.points[i] : cheapest;
            least = MIN(least, cost);
        }
        if (is_final(field, cheapest, least)) {
            return least;
        }
        if (astar_field_step(field, SLICE + cells.count) != ASTAR_OK) {
            return NAN;
        }
    }
}

static bool begin(void *state, search_task *task) {
    astar_field **const kept = state;
    if (*kept == NULL && astar_field_create_in(task->grid, task->memory, kept) != ASTAR_OK) {
        return false;
    }
    astar_field *const field = *kept;
    const astar_options *const asked = task->options;
    astar_field_options options = ASTAR_FIELD_OPTIONS_INIT;
    options.neighbours = asked->neighbours;
    options.cut_corners = asked->cut_corners;
    options.step_cost = asked->step_cost;
    field->grid = task->grid;
    field->task = task;
    const avoided_cells *const avoided = task->avoided;
    options.avoid =
        avoided != NULL ? (astar_points){avoided->cells, avoided->count} : options.avoid;
    if (astar_field_begin_in(field, task->starts, &options, IN_CELLS,
                             avoided != NULL ? points_of(&avoided->lifted) : (astar_points){0}) !=
        ASTAR_OK) {
        return false;
    }
    astar_field_aim(field, bounds_of_goals(task));
    field->goal_g = HUGE_VAL;
    field->counts = (search_counts){.generated = task->starts.count};
    for (size_t i = 0; i < task->starts.count; i++) {
        note_if_goal(field, grid_cell(task->grid, task->starts.points[i]));
    }
    return true;
}

/* A tile that is swept counts as the expansion of all of its window's cells. */
static search_stop run(void *state, uint64_t pause_at) {
    astar_field *const field = *(astar_field **)state;
    search_task *const task = field->task;
    for (;;) {
        const double key = astar_field_lowest_key(field);
        task->counts.generated = field->counts.generated;
        task->counts.expanded = MIN(field->counts.expanded, pause_at);
        if (field->counts.expanded > pause_at) {
            return STOP_PAUSED;
        }
        if (key >= field->goal_g) {
            return field->goal_g < HUGE_VAL ? STOP_AT_GOAL : STOP_EXHAUSTED;
        }
        if (field_cost_of(field, key) > task->budget) {
            return STOP_OVER_BUDGET;
        }
        if (field->counts.expanded == pause_at) {
            return STOP_PAUSED;
        }
        if (field->credit < 0 || !field->can_sweep) {
            return STOP_THRASHING;
        }
        if (!astar_field_sweep_next(field)) {
            return STOP_NO_MEMORY;
        }
    }
}

static bool trace(void *state, astar_point end, path *found) {
    const astar_field *const field = *(astar_field **)state;
    const search_task *const task = field->task;
    found->count = 0;
    for (bool goes_on = true; goes_on; goes_on = astar_field_next(field, end, &end)) {
        if (!astar_path_add(found, task->memory, end)) {
            return false;
        }
    }
    astar_points_reverse(found->points, found->count);
    return astar_path_finish(found, task, NULL);
}

const search_method astar_sweep_method = {begin, run, trace};
