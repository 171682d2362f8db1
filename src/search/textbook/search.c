/* The textbook search: BFS, DFS, Dijkstra, greedy search and A*, on any graph.
 *
 * All five keep a frontier of "open" nodes, which they have reached. Again and again they take one
 * from it and "expand" it: they close it, and open its successors. They differ only in which node
 * they take. That is always the one with the lowest priority, f:
 *
 *     BFS       f = the steps from the start   the nearest, whatever the steps cost
 *     DFS       f = 0                          the newest, which wins every tie
 *     Dijkstra  f = g                          the cheapest
 *     greedy    f = h                          the one that looks nearest to the goal
 *     A*        f = g + h                      the one on the cheapest path that is still possible
 *
 * Here g is the cost of the best known path from the start, and h is an estimate of the cost that
 * remains. No node is expanded twice. docs/algorithms.md shows each of the five at work. */
#include "search/textbook/search.h"

#include "base/array.h"

static double priority(const textbook_search *search, double g, double h) {
    switch (search->problem.order) {
    case ORDER_BREADTH_FIRST:
        return search->steps;
    case ORDER_DEPTH_FIRST:
        return 0;
    case ORDER_GREEDY:
        return h;
    default:
        return g + search->problem.weight * h;
    }
}

static void report(const textbook_search *search, astar_event_kind kind, node_id node, double f) {
    if (search->problem.observe != NULL) {
        search->problem.observe(search->problem.context, kind, node, f);
    }
}

/* Records the best known path to a node, and puts the node on the frontier. */
static void open_node(textbook_search *search, node_id node, node_id parent, double g) {
    const textbook_problem *const problem = &search->problem;
    if (!textbook_has_reached(search, node)) {
        search->counts.generated++;
        search->open_count++;
        search->counts.peak_open = MAX(search->counts.peak_open, search->open_count);
    }
    search->nodes[node] = (textbook_node){.g = g, .parent = parent, .reached_in = search->number};

    const double h = problem->estimate(problem->context, node);
    const double f = priority(search, g, h);
    const uint32_t oldest_first = search->pushes++;
    const uint32_t newest_first = UINT32_MAX - oldest_first;
    frontier_push(
        &search->open,
        (frontier_entry){.f = f,
                         .tie_break = problem->ties == ASTAR_TIES_GOAL ? h : 0,
                         .turn = problem->ties == ASTAR_TIES_LAST ? newest_first : oldest_first,
                         .node = node});
    report(search, ASTAR_EVENT_OPENED, node, f);
}

/* BFS, DFS and greedy search keep the first path that they find to a node. Dijkstra and A* take a
 * cheaper one for as long as the node is open. */
static bool is_better_path(const textbook_search *search, node_id node, double g) {
    if (!textbook_has_reached(search, node)) {
        return true;
    }
    const textbook_node *const known = &search->nodes[node];
    return search->problem.order == ORDER_A_STAR && !known->is_closed && g < known->g;
}

static inline void relax(textbook_search *search, node_id parent, node_id node, double cost) {
    const double g = search->nodes[parent].g + cost;
    if (is_better_path(search, node, g)) {
        open_node(search, node, parent, g);
    }
}

static void open_successors(textbook_search *search, node_id node) {
    const graph *const world = &search->problem.world;
    const size_t count = world->successors(world->context, node, search->edges);
    for (size_t i = 0; i < count; i++) {
        relax(search, node, search->edges[i].to, search->edges[i].cost);
    }
}

static bool make_room(textbook_search *search) {
    frontier *const open = &search->open;
    return ARRAY_RESERVE(search->memory, open->entries, open->capacity,
                         open->count + search->problem.world.max_edges);
}

search_stop astar_textbook_run(textbook_search *search, uint64_t pause_at) {
    while (search->open.count > 0) {
        const frontier_entry best = search->open.entries[0];

        /* A cheaper path adds a second entry for its node. The first is dropped here, later. */
        if (search->nodes[best.node].is_closed) {
            frontier_pop(&search->open);
            continue;
        }
        if (best.f > search->problem.max_f) {
            return STOP_OVER_BUDGET;
        }
        if (search->counts.expanded >= pause_at) {
            return STOP_PAUSED;
        }
        if (!make_room(search)) {
            return STOP_NO_MEMORY;
        }

        frontier_pop(&search->open);
        textbook_close(search, best.node);
        search->counts.expanded++;
        report(search, ASTAR_EVENT_EXPANDED, best.node, best.f);

        /* The goal is tested now, and not when it is opened. If h never overestimates, no path
         * through an open node can cost less than its f. So only now is this path the cheapest. */
        if (search->problem.is_goal(search->problem.context, best.node)) {
            search->goal = best.node;
            return STOP_AT_GOAL;
        }
        if (search->problem.order == ORDER_BREADTH_FIRST) {
            search->steps = best.f + 1;
        }
        if (search->problem.expand == NULL) {
            open_successors(search, best.node);
        } else {
            search->problem.expand(search->problem.context, best.node);
        }
    }
    return STOP_EXHAUSTED;
}

void astar_textbook_relax(textbook_search *search, node_id parent, node_id node, double cost) {
    relax(search, parent, node, cost);
}

bool astar_textbook_add_start(textbook_search *search, node_id start, double g) {
    if (!make_room(search)) {
        return false;
    }
    if (!textbook_has_reached(search, start)) {
        open_node(search, start, start, g);
    }
    return true;
}

bool astar_textbook_begin(textbook_search *search, const textbook_problem *problem,
                          const astar_allocator *memory) {
    const graph *const world = &problem->world;
    search->memory = memory;
    if (search->node_capacity < world->node_count) {
        memory_free(memory, search->nodes);
        search->nodes = memory_zeroed(memory, world->node_count, sizeof *search->nodes);
        search->node_capacity = search->nodes != NULL ? world->node_count : 0;
        search->number = 0;
    }
    if (search->number == UINT16_MAX) {
        memset(search->nodes, 0, search->node_capacity * sizeof *search->nodes);
        search->number = 0;
    }
    search->problem = *problem;
    search->steps = 0;
    search->number++;
    search->open.count = 0;
    search->open.rounding = problem->rounding;
    search->pushes = 0;
    search->open_count = 0;
    search->counts = (search_counts){0};
    return search->nodes != NULL &&
           ARRAY_RESERVE(memory, search->edges, search->edge_capacity, world->max_edges);
}

void astar_textbook_free(textbook_search *search) {
    if (search->memory != NULL) {
        memory_free(search->memory, search->nodes);
        memory_free(search->memory, search->edges);
        memory_free(search->memory, search->open.entries);
    }
}
