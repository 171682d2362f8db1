/* The shortest way from a start that is too near a wall to a usable cell: Dijkstra's search by
 * length alone, over the terrain that the radius hides. */
#include "core/best_first.h"
#include "search/methods.h"

static void expand_over_terrain(search *state, policy rules, spot here, const node *known) {
    const astar_grid *const grid = state->grid;
    direction_set surroundings = 0;
    for (direction way = NORTH; way < NO_DIRECTION; way++) {
        surroundings |=
            grid->terrain.bytes[here.cell + grid->offsets[way]] != ASTAR_WALL ? only(way) : 0;
    }
    for (direction_set moves = state->moves->onward[NO_DIRECTION][surroundings]; moves != 0;
         moves &= moves - 1) {
        const direction way = (direction)lowest_bit(moves);
        relax(state, rules,
              (route){spot_after(state->moves, here, way), here.point, known->g + step_length(way),
                      way, 0});
    }
}

static bool begin(search *state) {
    search_task *const task = state->task;
    state->rules = (policy){.prices = {false, 0, 1, 1}, .counts_g = true, .watched = true};
    astar_search_unmark(state);
    task->goal_marks = state->grid->costs.bytes;
    task->most_f = g_within(state->rules.prices, task->options->tolerance);
    return begin_at_starts(state);
}

static search_stop run(search *state, uint64_t pause_at) {
    const search_stop stop = run_best_first(state, state->rules, expand_over_terrain, pause_at);
    return stop == STOP_OVER_BUDGET ? STOP_EXHAUSTED : stop;
}

static bool trace(path *found, search *state, astar_point end) {
    const bool has_memory = astar_path_trace_cells(found, state, end);
    if (has_memory) {
        astar_path_measure_steps(found, state->grid, state->task->options->step_cost);
    }
    return has_memory;
}

const method astar_method_way_out = {begin, run, trace, false};
