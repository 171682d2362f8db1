/* Setting a search up: its memory, its policy and its first open cells. */
#include "core/best_first.h"

enum {
    FEW_CHEAP_CELLS = 1024,
    SMALL_MAP_CELLS = 3 << 19,
    TIE_WIDTH = 64 /* keys this close are equal on paper */
};

bool astar_search_init(search *state, const astar_grid *grid, const astar_allocator *memory,
                       open_tables *tables) {
    *state = (search){.grid = grid, .memory = memory, .open.tables = tables};
    tables->memory = memory;
    const size_t cells = grid_padded_cells(grid);
    const bool has_memory = astar_nodes_init(&state->store, memory, cells);
    /* On a large map of one cost, a search may touch only a thin line of the nodes. */
    if (!grid->uniform || cells <= SMALL_MAP_CELLS) {
        astar_memory_expect_dense(memory, state->store.nodes, cells * sizeof(node));
    }
    return has_memory;
}

void astar_search_free(search *state) {
    memory_free(state->memory, state->store.nodes);
    astar_open_free(&state->open);
}

bool astar_search_make_room(search *state) {
    return astar_open_make_room(&state->open, SPELL_ROOM) &&
           (!state->rules.sparse ||
            astar_jumps_make_room(&state->task->jumps, state->memory, SPELL_ROOM));
}

static bool wins_tie(const void *context, heap_entry a, heap_entry b) {
    const search *const state = context;
    if (MAX(a.key, b.key) - MIN(a.key, b.key) > (state->rules.prices.real ? ROUNDING : TIE_WIDTH)) {
        return a.key < b.key;
    }
    const astar_ties rule = state->task->options->ties;
    if (rule == ASTAR_TIES_GOAL) {
        const uint64_t first = estimate_rest(state, state->rules, unpack_point(a.item));
        const uint64_t second = estimate_rest(state, state->rules, unpack_point(b.item));
        if (first != second) {
            return first < second;
        }
    }
    return rule == ASTAR_TIES_LAST ? a.tag > b.tag : a.tag < b.tag;
}

/* A few goals get a box each, and many share one. */
static void box_goals(guide *known, astar_points goals) {
    known->box_count = goals.count <= MOST_BOXES ? goals.count : 1;
    for (size_t i = 0; i < known->box_count; i++) {
        known->boxes[i] = (goal_box){goals.points[i], goals.points[i]};
    }
    goal_box all = known->boxes[0];
    for (size_t i = 1; goals.count > MOST_BOXES && i < goals.count; i++) {
        const astar_point goal = goals.points[i];
        all = (goal_box){{MIN(all.low.x, goal.x), MIN(all.low.y, goal.y)},
                         {MAX(all.high.x, goal.x), MAX(all.high.y, goal.y)}};
    }
    known->boxes[0] = all;
}

/* Finds the usual cost that gives the start the highest estimate. False if that is the lowest. */
static bool find_usual_cost(search *state) {
    const astar_grid *const grid = state->grid;
    const policy rules = state->rules;
    guide *const known = &state->task->known;
    const uint64_t dearest_step = DIAGONAL_COST * (rules.prices.leaving + rules.prices.entering);
    const uint64_t plain = estimate(rules.heuristic, false, state->start, state->goal);
    uint64_t best = plain;
    uint64_t cheaper_cells = grid->cost_counts[grid->min_byte];
    uint64_t savings = 0;
    for (uint32_t cost = grid->min_byte + 1U;
         cost <= grid->max_cost && cheaper_cells <= FEW_CHEAP_CELLS;
         cheaper_cells += grid->cost_counts[cost++]) {
        savings += cheaper_cells * dearest_step;
        const estimator usual = estimator_for(state->task->heuristic, rules.prices, cost);
        const uint64_t undiscounted = estimate(usual, false, state->start, state->goal);
        if (undiscounted > best + savings) {
            best = undiscounted - savings;
            known->usual = usual;
            known->savings = savings;
        }
    }
    return best > plain + plain / 8;
}

static void mark_goals(search *state, uint8_t mark) {
    const search_task *const task = state->task;
    for (size_t i = 0; i < task->goals.count; i++) {
        task->marks[grid_cell(state->grid, task->goals.points[i])] = mark;
    }
}

void astar_search_unmark(search *state) {
    if (state->task->goal_marks != NULL && state->task->goal_marks == state->task->marks) {
        mark_goals(state, 0);
    }
    state->task->goal_marks = NULL;
}

static shortcuts shortcuts_for(const search *state, bool is_textbook) {
    if (state->task->options->ties >= ASTAR_TIES_GOAL) {
        return BY_TIE_RULE;
    }
    if (!state->task->is_consistent) {
        return HEAP_ONLY;
    }
    if (is_textbook && !state->rules.prices.real) {
        return WITH_STACK;
    }
    return buckets_for(state->task, is_textbook);
}

void astar_search_choose_policy(search *state) {
    const astar_grid *const grid = state->grid;
    search_task *const task = state->task;
    const astar_options *const options = task->options;
    const pricing prices = pricing_for(grid, options->step_cost, false);
    const bool is_textbook = options->ties >= ASTAR_TIES_GOAL ||
                             (options->ties == ASTAR_TIES_DEFAULT && options->observer != NULL);
    const bool has_list = task->goals.count > 1;
    policy *const rules = &state->rules;
    *rules = (policy){
        .prices = prices,
        .heuristic = estimator_for(task->heuristic, prices,
                                   task->weight * (prices.real ? grid->min_cost : grid->min_byte)),
        .counts_g = true,
        .canonical =
            task->is_consistent && !is_textbook && !options->fewest_turns && can_prune(grid),
        .weighted = !grid->uniform,
        .watched = options->observer != NULL || task->budget < HUGE_VAL || has_list ||
                   options->partial || options->fewest_turns};
    rules->open_by = shortcuts_for(state, is_textbook);
    rules->reopens = rules->open_by == WITH_LOOSE_BUCKETS;
    task->most_f = task->budget < HUGE_VAL ? g_within(prices, task->budget) : INFINITE_COST;
    if (has_list || options->partial) {
        box_goals(&task->known, task->goals);
    }
    if (has_list) {
        mark_goals(state, UINT8_MAX);
        task->goal_marks = task->marks;
        rules->guided = rules->heuristic.per_long > 0 ? BY_NEAREST_BOX : BY_DISTANCE;
    } else if (rules->canonical && rules->weighted && !prices.real && !task->is_cautious &&
               find_usual_cost(state)) {
        rules->guided = BY_USUAL_COST;
        rules->reopens = rules->may_thrash = true;
    }
}

/* Where expanding a cell again mends a wrong order, a bucket is almost as wide as the least by
 * which a step raises an octile f. */
static double bucket_steps(policy rules) {
    return rules.open_by == WITH_LOOSE_BUCKETS && rules.reopens ? 0.55 : 0.125;
}

/* Puts what each step reads of the grid close at hand. */
static void fit_to_grid(search *state) {
    const astar_grid *const grid = state->grid;
    state->surroundings = grid->surroundings;
    for (direction way = NORTH; way < NO_DIRECTION; way++) {
        state->moves->point_steps[way] = packed_after(0, way, 1);
        state->moves->cell_steps[way] = grid->offsets[way];
        state->moves->g_steps[way] = step_length(way) * grid->min_byte;
    }
}

bool astar_search_open(search *state, astar_points starts) {
    astar_nodes_forget_all(&state->store);
    astar_open_empty(&state->open);
    state->open.order = (heap_order){wins_tie, state};
    state->credit = SPELL_ROOM;
    state->run_credit = 0;
    state->uncounted = 0;
    fit_to_grid(state);
    if (uses_buckets(state->rules.open_by)) {
        astar_open_size_buckets(&state->open, state->rules.prices,
                                astar_grid_typical_cost(state->grid) * bucket_steps(state->rules));
    }
    for (size_t i = 0; i < starts.count; i++) {
        if (!search_has_room(state, state->rules) && !astar_search_make_room(state)) {
            return false;
        }
        const spot start = spot_at(state, state->rules, starts.points[i]);
        relax(state, state->rules,
              (route){start, start.point, 0, NO_DIRECTION,
                      moves_onward(state, grid_cell(state->grid, starts.points[i]), NO_DIRECTION)});
    }
    return true;
}
