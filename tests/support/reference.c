#include "support/reference.h"

static bool is_free(const astar_grid *grid, int32_t x, int32_t y) {
    return astar_grid_cost(grid, (astar_point){x, y}) != ASTAR_WALL;
}

static bool may_step(const astar_grid *grid, const astar_options *rules, astar_point from,
                     astar_point to) {
    const int32_t dx = abs(to.x - from.x);
    const int32_t dy = abs(to.y - from.y);
    if (MAX(dx, dy) != 1 || !is_free(grid, from.x, from.y) || !is_free(grid, to.x, to.y)) {
        return false;
    }
    const int32_t free_sides = is_free(grid, from.x, to.y) + is_free(grid, to.x, from.y);
    const int32_t needed[] = {[ASTAR_CUT_NEVER] = 2, [ASTAR_CUT_ONE] = 1, [ASTAR_CUT_ALWAYS] = 0};
    return dx + dy == 1 ||
           (rules->neighbours == ASTAR_NEIGHBOURS_8 && free_sides >= needed[rules->cut_corners]);
}

static double step_length(astar_point from, astar_point to) {
    return from.x != to.x && from.y != to.y ? sqrt(2) : 1;
}

double reference_step_cost(const astar_grid *grid, const astar_options *rules, astar_point from,
                           astar_point to) {
    const double entered = astar_grid_real_cost(grid, to);
    const double rate = rules->step_cost == ASTAR_STEP_MEAN
                            ? (astar_grid_real_cost(grid, from) + entered) / 2
                            : entered;
    return may_step(grid, rules, from, to) ? step_length(from, to) * rate : HUGE_VAL;
}

static bool relax_from(const astar_grid *grid, const astar_options *rules, bool counts_steps,
                       double *values, int32_t cell) {
    const int32_t width = astar_grid_width(grid);
    const astar_point from = {cell % width, cell / width};
    bool changed = false;
    for (int32_t way = 0; way < 9; way++) {
        const astar_point to = {from.x + way % 3 - 1, from.y + way / 3 - 1};
        if (may_step(grid, rules, from, to)) {
            const double value =
                values[cell] + (counts_steps ? 1 : reference_step_cost(grid, rules, from, to));
            if (value < values[to.y * width + to.x] * (1 - 1e-13)) {
                values[to.y * width + to.x] = value;
                changed = true;
            }
        }
    }
    return changed;
}

/* Sweeps back and forth over all cells until nothing improves. */
static double *settle(const astar_grid *grid, const astar_options *rules, astar_point start,
                      bool counts_steps) {
    const int32_t cells = astar_grid_width(grid) * astar_grid_height(grid);
    double *const values = calloc((size_t)cells, sizeof *values);
    double *const when_relaxed = calloc((size_t)cells, sizeof *values);
    for (int32_t cell = 0; cell < cells; cell++) {
        values[cell] = when_relaxed[cell] = HUGE_VAL;
    }
    values[start.y * astar_grid_width(grid) + start.x] =
        is_free(grid, start.x, start.y) ? 0 : HUGE_VAL;
    for (bool changed = true; changed;) {
        changed = false;
        for (int32_t turn = 0; turn < 2 * cells; turn++) {
            const int32_t cell = turn < cells ? turn : 2 * cells - 1 - turn;
            if (values[cell] < when_relaxed[cell]) {
                when_relaxed[cell] = values[cell];
                changed |= relax_from(grid, rules, counts_steps, values, cell);
            }
        }
    }
    free(when_relaxed);
    return values;
}

double *reference_costs(const astar_grid *grid, const astar_options *rules, astar_point start) {
    return settle(grid, rules, start, false);
}

double *reference_steps(const astar_grid *grid, const astar_options *rules, astar_point start) {
    return settle(grid, rules, start, true);
}

void assert_grid_path(const astar_grid *grid, const astar_options *rules,
                      const astar_result *result, astar_point start, astar_point end) {
    assert_true(result->path_count > 0);
    assert_point(result->path[0], start.x, start.y);
    assert_point(result->path[result->path_count - 1], end.x, end.y);
    double cost = 0;
    double length = 0;
    for (size_t i = 1; i < result->path_count; i++) {
        assert_true(may_step(grid, rules, result->path[i - 1], result->path[i]));
        length += step_length(result->path[i - 1], result->path[i]);
        cost += reference_step_cost(grid, rules, result->path[i - 1], result->path[i]);
    }
    assert_close(result->cost, cost);
    assert_near(result->length, length);
}

static astar_outcome outcome_without_path(const astar_grid *grid, astar_point start,
                                          astar_point goal) {
    if (!is_free(grid, start.x, start.y)) {
        return ASTAR_START_BLOCKED;
    }
    return is_free(grid, goal.x, goal.y) ? ASTAR_NO_PATH : ASTAR_GOAL_BLOCKED;
}

astar_result assert_query(astar_planner *planner, const astar_grid *grid,
                          const astar_options *options, astar_point start, astar_point goal,
                          const double *costs) {
    astar_result result = ASTAR_RESULT_INIT;
    assert_ok(astar_find(planner, start, goal, options, &result));
    const double least = value_at(costs, grid, goal);
    if (isinf(least)) {
        assert_int_equal(result.outcome, outcome_without_path(grid, start, goal));
        assert_null(result.path);
        assert_false(result.optimal);
        return result;
    }
    assert_int_equal(result.outcome, ASTAR_FOUND);
    assert_grid_path(grid, options, &result, start, goal);

    const bool four = options->neighbours == ASTAR_NEIGHBOURS_4;
    const bool bounded =
        options->algorithm != ASTAR_ALGORITHM_GREEDY && options->algorithm != ASTAR_ALGORITHM_DFS &&
        (options->algorithm != ASTAR_ALGORITHM_BFS || (four && astar_grid_is_uniform(grid))) &&
        (options->heuristic != ASTAR_HEURISTIC_MANHATTAN || four);
    const double weight = options->heuristic == ASTAR_HEURISTIC_ZERO ? 1 : options->weight;
    assert_int_equal(result.optimal, bounded && weight == 1);
    assert_true(result.cost >= least * (1 - 1e-9));
    assert_true(!bounded || result.cost <= weight * least * (1 + 1e-9));
    return result;
}
