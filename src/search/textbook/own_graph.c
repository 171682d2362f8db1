/* Running the textbook search on a graph of the caller's. */
#include "search/textbook/search.h"

typedef struct own_graph {
    const astar_graph *given;
    node_id goal;
    bool uses_estimate;
    bool *is_faulty;
} own_graph;

static size_t list_checked(const void *context, node_id node, edge *edges) {
    const own_graph *const own = context;
    const size_t count = own->given->successors(own->given->context, node, edges);
    *own->is_faulty |= count > own->given->max_edges;
    for (size_t i = 0; i < count && !*own->is_faulty; i++) {
        *own->is_faulty = edges[i].to >= own->given->node_count ||
                          !(edges[i].cost >= 0 && edges[i].cost < HUGE_VAL);
    }
    return *own->is_faulty ? 0 : count;
}

static double estimate(const void *context, node_id node) {
    const own_graph *const own = context;
    const double h =
        own->uses_estimate ? own->given->estimate(own->given->context, node, own->goal) : 0;
    *own->is_faulty |= isnan(h);
    return h;
}

static bool is_goal(const void *context, node_id node) {
    return node == ((const own_graph *)context)->goal;
}

static bool walk_back(const textbook_search *search, astar_graph_path *path) {
    size_t count = 1;
    for (node_id node = search->goal; search->nodes[node].parent != node;
         node = search->nodes[node].parent) {
        count++;
    }
    path->nodes = memory_take(&LIBC_MEMORY, count, sizeof *path->nodes);
    if (path->nodes == NULL) {
        return false;
    }
    path->count = count;
    path->cost = search->nodes[search->goal].g;
    for (node_id node = search->goal; count > 0; node = search->nodes[node].parent) {
        path->nodes[--count] = node;
    }
    return true;
}

astar_status astar_graph_find(const astar_graph *given, astar_algorithm algorithm, uint32_t start,
                              uint32_t goal, astar_graph_path *path) {
    *path = (astar_graph_path){.cost = HUGE_VAL};
    if (start >= given->node_count || goal >= given->node_count || given->successors == NULL) {
        return ASTAR_ERROR_ARGUMENT;
    }
    if (algorithm > ASTAR_ALGORITHM_ASTAR && algorithm != ASTAR_ALGORITHM_DFS) {
        return ASTAR_ERROR_UNSUPPORTED;
    }
    bool is_faulty = false;
    own_graph own = {given, goal, given->estimate != NULL && algorithm != ASTAR_ALGORITHM_DIJKSTRA,
                     &is_faulty};
    const textbook_problem problem = {
        .world = {given->node_count, given->max_edges, list_checked, &own},
        .order = order_of(algorithm),
        .ties = ties_of(algorithm, ASTAR_TIES_GOAL),
        .weight = 1,
        .max_f = HUGE_VAL,
        .estimate = estimate,
        .is_goal = is_goal,
        .context = &own};
    textbook_search search = {0};
    const search_stop stop = astar_textbook_begin(&search, &problem, &LIBC_MEMORY) &&
                                     astar_textbook_add_start(&search, start, 0)
                                 ? astar_textbook_run(&search, UINT64_MAX)
                                 : STOP_NO_MEMORY;
    const bool has_memory =
        stop != STOP_NO_MEMORY && (stop != STOP_AT_GOAL || is_faulty || walk_back(&search, path));
    const astar_status status = is_faulty ? ASTAR_ERROR_ARGUMENT : ASTAR_OK;
    path->expanded = search.counts.expanded;
    astar_textbook_free(&search);
    return has_memory ? status : ASTAR_ERROR_MEMORY;
}
