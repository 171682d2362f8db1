/* Setting a fast search up, and reading its path back. */
#include "search/fast/best_first.h"

enum {
    FEW_CHEAP_CELLS = 1024,
    SMALL_MAP_CELLS = 3 << 19
};

/* A bucket is almost as wide as the least by which a step raises an octile f. */
#define BUCKET_STEPS 0.55

bool astar_fast_init(fast_state *whole, const astar_grid *grid, const astar_allocator *memory) {
    const size_t cells = grid_padded_cells(grid);
    search_node *const nodes = memory_zeroed(memory, cells, sizeof *nodes);
    whole->ring.memory = memory;
    whole->current = (fast_search){.steps = &whole->steps,
                                   .cache = &whole->cache,
                                   .store = {nodes, cells, 0},
                                   .open.ring = &whole->ring};
    /* On a large map of one cost, a search may touch only a thin line of the nodes. */
    if (!grid->uniform || cells <= SMALL_MAP_CELLS) {
        astar_memory_expect_dense(memory, nodes, cells * sizeof *nodes);
    }
    return nodes != NULL;
}

void astar_fast_free(fast_state *whole) {
    memory_free(whole->ring.memory, whole->current.store.nodes);
    astar_open_free(&whole->current.open);
    astar_jump_cache_free(&whole->cache, whole->ring.memory);
}

bool astar_fast_make_room(fast_search *state) {
    return astar_open_make_room(&state->open, BATCH_CAPACITY) &&
           (!state->rules.is_sparse ||
            astar_jump_cache_make_room(state->cache, state->task->memory, BATCH_CAPACITY));
}

/* Finds the usual cost that gives the start the highest estimate. False if that gains little. */
static bool find_usual_cost(const search_task *task, policy rules, usual_cost *usual) {
    const astar_grid *const grid = task->grid;
    const astar_point start = task->starts.points[0];
    const astar_point goal = task->goals.points[0];
    const uint32_t cells_paid = rules.prices.leaving + rules.prices.entering;
    const uint64_t plain = estimate(rules.heuristic, false, start, goal);
    uint64_t best = plain;
    uint64_t cheaper_cells = grid->cost_counts[grid->min_byte];
    uint64_t savings = 0;
    for (uint32_t cost = grid->min_byte + 1U;
         cost <= grid->max_cost && cheaper_cells <= FEW_CHEAP_CELLS;
         cheaper_cells += grid->cost_counts[cost++]) {
        savings += cheaper_cells * DIAGONAL_COST * cells_paid;
        const estimator heuristic = estimator_for(task->heuristic, false, cost * cells_paid);
        const uint64_t without_savings = estimate(heuristic, false, start, goal);
        if (without_savings > best + savings) {
            best = without_savings - savings;
            *usual = (usual_cost){heuristic, savings};
        }
    }
    return best > plain + plain / 8;
}

fast_search *astar_fast_prepare(fast_state *whole, search_task *task) {
    fast_search *const state = &whole->current;
    const astar_grid *const grid = task->grid;
    const pricing prices = pricing_for(grid, task->options->step_cost, false);
    const bool has_budget = task->budget < HUGE_VAL;
    state->grid = grid;
    state->moves = task->moves;
    state->surroundings = grid->surroundings;
    state->task = task;
    state->goal = task->goals.points[0];
    state->max_f = has_budget ? g_of_cost(prices, task->budget) : INFINITE_COST;
    state->rules =
        (policy){.prices = prices,
                 .heuristic = estimator_for(task->heuristic, prices.real,
                                            task->weight * lowest_price(prices, grid)),
                 .queue = task->is_consistent ? WITH_BUCKETS : HEAP_ONLY,
                 .has_terrain = !grid->uniform,
                 .prunes = task->is_consistent && grid_allows_pruning(grid),
                 .has_landmarks = task->landmarks != NULL,
                 .has_extras = task_is_observed(task) || has_budget || task->has_marked_goals};
    if (state->rules.prunes && !grid->uniform && !prices.real && !task->has_marked_goals &&
        task->landmarks == NULL && find_usual_cost(task, state->rules, &whole->usual)) {
        state->rules.usual = &whole->usual;
    }
    state->expanded = state->jumps = state->opened = state->repeats = state->reopened = 0;
    state->failure = STOP_PAUSED;
    state->run_credit = 0;
    for (direction way = NORTH; way < NO_DIRECTION; way++) {
        whole->steps.points[way] = packed_after(0, way, 1);
        whole->steps.numbers[way] = grid->offsets[way];
        whole->steps.costs[way] = step_length(way) * grid->min_byte;
    }
    return state;
}

bool astar_fast_open_starts(fast_search *state) {
    const astar_points starts = state->task->starts;
    nodes_forget_all(&state->store);
    astar_open_reset(&state->open, state->rules.prices,
                     astar_grid_typical_cost(state->grid) * BUCKET_STEPS);
    for (size_t i = 0; i < starts.count; i++) {
        if (!search_has_room(state, state->rules) && !astar_fast_make_room(state)) {
            return false;
        }
        const cell_ref start = cell_at(state, state->rules, starts.points[i]);
        const uint32_t cell = grid_cell(state->grid, starts.points[i]);
        relax(state, state->rules,
              (successor){start, start.point, 0, NO_DIRECTION,
                          moves_onward(state, cell, NO_DIRECTION)});
    }
    state->task->counts = (search_counts){.generated = state->opened};
    return true;
}

void astar_fast_report(search_task *task, const policy *rules, astar_event_kind kind,
                       packed_point cell, const search_node *node) {
    const astar_point point = unpack_point(cell);
    astar_event event = {.kind = kind, .cell = point, .parent = unpack_point(node->parent)};
    if (task->options->observer != NULL) {
        const double weighted_h =
            cost_of_g(rules->prices, estimate_to_goal(task, *rules, task->goals.points[0], point));
        event.g = cost_of_g(rules->prices, node->g);
        event.h = weighted_h / task->weight;
        event.f = event.g + weighted_h;
    }
    astar_task_observe(task, &event);
}

bool astar_fast_trace(void *whole, astar_point end, path *found) {
    const fast_search *const state = &((fast_state *)whole)->current;
    found->count = 0;
    for (astar_point cell = end;;) {
        if (!ARRAY_RESERVE(state->task->memory, found->points, found->capacity, found->count + 1)) {
            return false;
        }
        found->points[found->count++] = cell;
        const astar_point parent = unpack_point(node_at(state, state->rules, cell)->parent);
        if (same_point(parent, cell)) {
            astar_points_reverse(found->points, found->count);
            return astar_path_complete(found, state->task);
        }
        cell = parent;
    }
}
