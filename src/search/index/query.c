/* A query links the start and the goal to nearby subgoals, and searches upward in the hierarchy
 * from both. The two searches meet below the core, or are joined across it. The arcs on the way are
 * then unpacked into cells. */
#include "search/index/workspace.h"
#include "search/legs.h"

static bool leg_is_open(const astar_grid *grid, uint32_t *cell, direction way, int32_t steps) {
    const direction_set needed =
        only(way) | (is_diagonal(way) ? only(SIDES[way][0]) | only(SIDES[way][1]) : 0);
    for (; steps > 0; steps--, *cell += grid->offsets[way]) {
        if ((grid->surroundings[*cell] & needed) != needed) {
            return false;
        }
    }
    return true;
}

/* Ends that reach each other directly need no subgoal, and may have none between them. */
static bool is_directly_reachable(const astar_grid *grid, astar_point from, astar_point to) {
    const legs way = legs_between(ASTAR_NEIGHBOURS_8, from, to);
    uint32_t cell = grid_cell(grid, from);
    return leg_is_open(grid, &cell, way.first_way, way.first_steps) &&
           leg_is_open(grid, &cell, way.second_way, way.second_steps);
}

FORCE_INLINE void relax(index_workspace *work, visit *visits, uint32_t to, visit arrival) {
    /* A worse arrival goes to a spare slot, because a branch here could not be predicted. */
    visits[arrival.saved > visits[to].saved ? to : work->node_capacity] = arrival;
    work->waiting[to / 64] |= UINT64_C(1) << to % 64;
    work->waiting_words[to / 64 / 64] |= UINT64_C(1) << to / 64 % 64;
}

static void relax_arcs(const astar_index *index, index_workspace *work, visit *visits,
                       uint32_t from) {
    const uint64_t so_far = visit_cost(visits[from]);
    const arc *const end = index->arcs + index->spans[from].end;
    for (const arc *way = index->arcs + index->spans[from].first; way < end; way++) {
        relax(work, visits, way->to, visit_at(so_far + way->cost, from, way->steps));
    }
}

static void link_end(const astar_index *index, link_list *scanned, upward_search *side,
                     astar_point end) {
    if (index->link_table.links != NULL) {
        side->link_count = links_from_table(&index->link_table, end, side->links);
        return;
    }
    astar_subgoals_link_cell(&index->nodes, end, scanned);
    for (side->link_count = 0; side->link_count < scanned->count; side->link_count++) {
        const packed_point where = scanned->points[side->link_count];
        side->links[side->link_count] = (subgoal){where, subgoal_node(&index->nodes, where)};
    }
}

/* Arcs only lead up, so taking nodes by rank finds each one's cost before it is needed. */
static void search_upward(const astar_index *index, index_workspace *work, upward_search *side,
                          astar_point end) {
    const uint32_t first_labelled = index->landmarks == NULL ? index->core_start : NO_NODE;
    side->access_count = 0;
    for (size_t i = 0; i < side->link_count; i++) {
        const uint32_t linked = side->links[i].node;
        const astar_point there = unpack_point(side->links[i].where);
        const uint64_t cost = octile_cost(end, there);
        if (linked >= first_labelled) {
            PREFETCH(&index->labels.bounds[index_hub(index, linked)]);
            side->access[side->access_count++] =
                (access_node){cost, index_hub(index, linked),
                              direction_toward(there.x - end.x, there.y - end.y), 0, 0};
        } else {
            relax(work, side->visits, linked, visit_at(cost, NO_NODE, 0));
        }
    }
    side->count = 0;
    side->first_in_core = 0;
    for (uint32_t group = 0; group <= index->nodes.count / 64 / 64; group++) {
        while (work->waiting_words[group] != 0) {
            const uint32_t word = group * 64 + lowest_bit(work->waiting_words[group]);
            const uint32_t next = word * 64 + lowest_bit(work->waiting[word]);
            work->waiting[word] &= work->waiting[word] - 1;
            work->waiting_words[group] &= work->waiting_words[group] - (work->waiting[word] == 0);
            side->reached[side->count++] = next;
            if (next < index->core_start) {
                side->first_in_core = side->count;
                relax_arcs(index, work, side->visits, next);
            }
        }
    }
}

static meeting meet_below_core(const index_workspace *work) {
    meeting best = {UNREACHED, NO_NODE, NO_NODE, {0}};
    for (size_t i = 0; i < work->up.first_in_core; i++) {
        const uint32_t top = work->up.reached[i];
        const uint64_t cost = visit_cost(work->up.visits[top]) + visit_cost(work->down.visits[top]);
        if (cost < best.cost) {
            best = (meeting){cost, top, top, {0}};
        }
    }
    return best;
}

static void forget(upward_search *side) {
    for (size_t i = 0; i < side->count; i++) {
        side->visits[side->reached[i]].saved = 0;
    }
}

static astar_point *write_link(astar_point *last, astar_point to, bool is_straight_first) {
    const legs way = legs_between(ASTAR_NEIGHBOURS_8, *last, to);
    last = is_straight_first ? write_leg(last, *last, way.second_way, way.second_steps) : last;
    return write_legs(last, ASTAR_NEIGHBOURS_8, *last, to);
}

static bool push_path(arc_path_stack *stack, arc_path steps) {
    if (!ARRAY_RESERVE(stack->memory, stack->paths, stack->capacity, stack->count + 1)) {
        return false;
    }
    stack->paths[stack->count++] = steps;
    return true;
}

/* Pushes the arcs' paths from a node back to where its upward search began. With `turned`, each is
 * reversed. */
static bool push_upward_path(arc_path_stack *stack, const upward_search *side, uint32_t *at,
                             bool turned) {
    for (; side->visits[*at].from != NO_NODE; *at = side->visits[*at].from) {
        const arc_path steps = side->visits[*at].steps;
        if (!push_path(stack, turned ? arc_path_reversed(steps) : steps)) {
            return false;
        }
    }
    return true;
}

static bool push_way_to_hub(const astar_index *index, arc_path_stack *stack, uint32_t entry,
                            bool turned) {
    const label_step *step = &index->labels.steps[entry];
    for (; step->next != AT_HUB; step = &index->labels.steps[step->next]) {
        PREFETCH(index->paths.bytes + step->steps / 2);
        if (!push_path(stack, turned ? arc_path_reversed(step->steps) : step->steps)) {
            return false;
        }
    }
    return true;
}

static void reverse_from(arc_path_stack *stack, size_t first) {
    for (size_t low = first, high = stack->count; low + 1 < high; low++, high--) {
        const arc_path swapped = stack->paths[low];
        stack->paths[low] = stack->paths[high - 1];
        stack->paths[high - 1] = swapped;
    }
}

/* Stacks the arcs' paths from the goal back to the start, and returns the first node. */
static uint32_t stack_paths(const astar_index *index, index_workspace *work, meeting best) {
    arc_path_stack *const stack = &work->paths;
    uint32_t first = best.entry;
    uint32_t last = best.exit;
    stack->count = 0;
    bool has_memory = push_upward_path(stack, &work->down, &last, true);
    reverse_from(stack, 0);
    if (has_memory && best.entry != best.exit) {
        has_memory = push_way_to_hub(index, stack, best.to_hub[1], true);
        const size_t at_hub = stack->count;
        has_memory = has_memory && push_way_to_hub(index, stack, best.to_hub[0], false);
        reverse_from(stack, at_hub);
    }
    return has_memory && push_upward_path(stack, &work->up, &first, false) ? first : NO_NODE;
}

static bool reserve_path(path *found, const search_task *task, uint64_t cost) {
    if (!ARRAY_RESERVE(task->memory, found->points, found->capacity,
                       (size_t)(cost / STRAIGHT_COST) + 1 + SPARE_POINTS)) {
        return false;
    }
    found->points[0] = task->starts.points[0];
    found->length = (double)cost / (double)STRAIGHT_COST;
    found->cost = found->length * task->grid->min_cost;
    return true;
}

static bool write_path(const astar_index *index, index_workspace *work, const search_task *task,
                       meeting best, path *found) {
    const uint32_t first = stack_paths(index, work, best);
    if (first == NO_NODE || !reserve_path(found, task, best.cost)) {
        return false;
    }
    /* A link begins diagonally at the end from which it was scanned. */
    const bool is_from_subgoal = index->link_table.links != NULL;
    astar_point *last =
        write_link(found->points, unpack_point(index->nodes.points[first]), is_from_subgoal);
    if (!astar_arc_paths_unpack(&index->paths, &work->paths, &last)) {
        return false;
    }
    found->count =
        (size_t)(write_link(last, task->goals.points[0], !is_from_subgoal) - found->points) + 1;
    return true;
}

static bool answer(const astar_index *index, index_workspace **workspace, search_task *task,
                   path *found) {
    if (is_directly_reachable(task->grid, task->starts.points[0], task->goals.points[0])) {
        if (!reserve_path(found, task,
                          octile_cost(task->starts.points[0], task->goals.points[0]))) {
            return false;
        }
        found->count =
            (size_t)(write_link(found->points, task->goals.points[0], false) - found->points) + 1;
        return true;
    }
    if (!astar_index_workspace_fit(workspace, task->memory, index)) {
        return false;
    }
    index_workspace *const work = *workspace;
    link_end(index, &work->scanned, &work->up, task->starts.points[0]);
    link_end(index, &work->scanned, &work->down, task->goals.points[0]);
    search_upward(index, work, &work->up, task->starts.points[0]);
    search_upward(index, work, &work->down, task->goals.points[0]);
    meeting best = meet_below_core(work);
    if (index->landmarks == NULL) {
        astar_index_cross_by_labels(index, work, &best);
    }
    const bool answered =
        (index->landmarks == NULL || astar_index_cross_by_search(index, work, task, &best)) &&
        write_path(index, work, task, best, found);
    task->counts.expanded += work->up.first_in_core + work->down.first_in_core;
    task->counts.generated += index->landmarks == NULL
                                  ? work->up.first_in_core + work->up.access_count +
                                        work->down.first_in_core + work->down.access_count
                                  : work->up.count + work->down.count;
    forget(&work->up);
    forget(&work->down);
    return answered;
}

static bool begin(void *state, search_task *task) {
    ((index_query *)state)->task = task;
    return true;
}

static search_stop run(void *state, uint64_t pause_at) {
    index_query *const query = state;
    search_task *const task = query->task;
    (void)pause_at;
    if (!answer(task->options->index, &query->workspace, task, query->found)) {
        return STOP_NO_MEMORY;
    }
    const uint64_t most = task->options->max_expansions;
    return most > 0 && task->counts.expanded > most ? STOP_OVER_BUDGET : STOP_AT_GOAL;
}

/* Running has written the path already. */
static bool trace(void *state, astar_point end, path *found) {
    (void)state, (void)end, (void)found;
    return true;
}

const search_method astar_index_method = {begin, run, trace};
