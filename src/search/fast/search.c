/* Setting a fast search up, and reading its path back. */
#include "search/fast/best_first.h"
#include "search/textbook/grid_search.h"

enum {
    FEW_CHEAP_CELLS = 1024,
    SMALL_MAP_CELLS = 3 << 19
};

/* A bucket is almost as wide as the least by which a step raises an octile f. */
#define BUCKET_STEPS 0.55
#define KNIGHT_BUCKET_STEPS 0.13

bool astar_fast_init(fast_state *whole, const astar_grid *grid, const astar_allocator *memory) {
    const size_t cells = grid_padded_cells(grid);
    search_node *const nodes = memory_zeroed(memory, cells, sizeof *nodes);
    whole->ring.memory = memory;
    whole->current = (fast_search){.steps = &whole->steps,
                                   .cache = &whole->cache,
                                   .ground = &whole->ground,
                                   .store = {nodes, cells, 0},
                                   .open.ring = &whole->ring};
    /* On a large map of one cost, a search may touch only a thin line of the nodes. */
    if (!grid->uniform || cells <= SMALL_MAP_CELLS) {
        astar_memory_expect_dense(memory, nodes, cells * sizeof *nodes);
    }
    return nodes != NULL;
}

void astar_fast_free(fast_state *whole) {
    astar_fast_turns_free(whole);
    memory_free(whole->ring.memory, whole->ground.edges);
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

bool astar_fast_serves(const astar_grid *grid, const astar_options *options, feature_set features) {
    const bool has_other_lengths = (features & (HAS_DIAGONAL | HAS_LENGTHS)) != 0;
    if (options->fewest_turns || (features & (HAS_SLOPES | HAS_UNEVEN_ROWS)) != 0 ||
        (has_other_lengths && (features & HAS_KNIGHTS) != 0)) {
        return false;
    }
    if ((features & HAS_TURNS) == 0 || options->algorithm == ASTAR_ALGORITHM_BFS) {
        return true;
    }
    /* On a tiny map that wraps, two cells do not tell the heading between them. A turn must be
     * neither lost in the rounding of g, nor overflow it. */
    const double in_steps = grid != NULL ? options->turn_cost / grid->min_cost * STRAIGHT_COST /
                                               grid->ground->shortest.of[EAST]
                                         : 1;
    return (features & (HAS_HEXAGONS | HAS_KNIGHTS)) == 0 && options->via.count == 0 &&
           (grid == NULL || (features & HAS_WRAP) == 0 || MIN(grid->width, grid->height) > 2) &&
           in_steps >= 1e-3 && in_steps <= 1e3;
}

/* BFS is Dijkstra's algorithm on ground where every step has the same length and the same cost. */
fast_search *astar_fast_prepare(fast_state *whole, search_task *task) {
    fast_search *const state = &whole->current;
    const astar_grid *const grid = task->grid;
    const bool counts_steps = task->options->algorithm == ASTAR_ALGORITHM_BFS;
    const bool has_terrain = !grid->uniform && !counts_steps;
    pricing prices = counts_steps
                         ? (pricing){.entering = 1, .unit = grid->min_cost / grid->min_byte}
                         : pricing_for(grid, task->options->step_cost, false);
    const bool has_budget = task->budget < HUGE_VAL;
    const bool is_guided =
        counts_steps || (task->features & ~(feature_set)(HAS_AVOIDED | HAS_TURNS)) != 0;
    if ((is_guided || task->marked != NULL || task->features != 0) &&
        !astar_fast_ground_set(&whole->ground, task, &prices)) {
        return NULL;
    }
    prices.lengths = is_guided ? prices.lengths : NULL;
    const bool is_consistent = task->is_consistent || counts_steps;
    whole->allowance = 0;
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
                 .queue = is_consistent ? WITH_BUCKETS : HEAP_ONLY,
                 .has_terrain = has_terrain,
                 .prunes = is_consistent && (!has_terrain || grid_allows_pruning(grid)),
                 .marks = task->marked != NULL ? task->marked->bits : NULL,
                 .guide = is_guided ? &whole->ground : NULL,
                 .has_landmarks = task->landmarks != NULL,
                 .has_extras = task_is_observed(task) || has_budget || task->has_marked_goals};
    if (state->rules.prunes && has_terrain && !is_guided && !prices.real &&
        !task->has_marked_goals && task->landmarks == NULL &&
        find_usual_cost(task, state->rules, &whole->usual)) {
        state->rules.usual = &whole->usual;
    }
    state->expanded = state->jumps = state->opened = state->repeats = state->reopened = 0;
    state->failure = STOP_PAUSED;
    state->run_credit = 0;
    for (direction way = NORTH; way < NO_DIRECTION; way++) {
        whole->steps.points[way] = packed_after(0, way, 1);
        whole->steps.numbers[way] = grid->offsets[way];
        whole->steps.costs[way] = length_toward(prices, way) * grid->min_byte;
    }
    return state;
}

void astar_fast_restart(fast_search *state) {
    const astar_grid *const grid = state->grid;
    const double *const lengths = grid->ground->shortest.of;
    const double step = MIN(lengths[EAST], lengths[SOUTH]) / STRAIGHT_COST *
                        (state->rules.has_terrain ? astar_grid_typical_cost(grid) : grid->min_cost);
    nodes_forget_all(&state->store);
    astar_open_reset(
        &state->open, state->rules.prices,
        step * ((state->task->features & HAS_KNIGHTS) != 0 ? KNIGHT_BUCKET_STEPS : BUCKET_STEPS));
}

/* Pruning stays safe beyond a marked cell. If the successor has no mark, the step to it was plain.
 */
void astar_fast_expand_marked(fast_search *state, cell_ref cell, uint64_t g) {
    const policy rules = state->rules;
    const astar_grid *const grid = state->grid;
    const fast_ground *const ground = state->ground;
    const size_t count = ground->world.successors(
        ground->world.context, grid_cell(grid, unpack_point(cell.point)), ground->edges);
    for (size_t i = 0; i <= count; i++) {
        if (!search_has_room(state, rules) && !astar_fast_make_room(state)) {
            give_up(state, STOP_NO_MEMORY);
            return;
        }
        if (i < count) {
            const edge step = ground->edges[i];
            const direction arrival =
                rules.prunes && step.move < DIRECTION_COUNT ? (direction)step.move : NO_DIRECTION;
            relax(state, rules,
                  (successor){cell_at(state, rules, grid_point(grid, step.to)), cell.point,
                              g_after_edge(state, rules, g, step), arrival,
                              moves_onward(state, step.to, arrival)});
        }
    }
}

bool astar_fast_open_starts(fast_search *state) {
    const astar_points starts = state->task->starts;
    astar_fast_restart(state);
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
        event.f = task->options->algorithm == ASTAR_ALGORITHM_BFS ? event.g / task->grid->min_cost
                                                                  : event.g + weighted_h;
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
            return astar_path_finish(found, state->task, NULL);
        }
        cell = parent;
    }
}
