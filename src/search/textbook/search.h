/* The textbook search's input and state. The search itself is in search.c. */
#ifndef TEXTBOOK_SEARCH_H
#define TEXTBOOK_SEARCH_H

#include "search/task.h"
#include "search/textbook/frontier.h"

/* Which open node is expanded next. */
typedef enum search_order {
    ORDER_BREADTH_FIRST,
    ORDER_DEPTH_FIRST,
    ORDER_GREEDY,
    ORDER_A_STAR /* With an estimate of 0, this is Dijkstra's algorithm. */
} search_order;

static inline search_order order_of(astar_algorithm algorithm) {
    switch (algorithm) {
    case ASTAR_ALGORITHM_BFS:
        return ORDER_BREADTH_FIRST;
    case ASTAR_ALGORITHM_DFS:
        return ORDER_DEPTH_FIRST;
    case ASTAR_ALGORITHM_GREEDY:
        return ORDER_GREEDY;
    default:
        return ORDER_A_STAR;
    }
}

/* BFS takes the oldest node, as from a queue, and DFS the newest, as from a stack. */
static inline astar_ties ties_of(astar_algorithm algorithm, astar_ties asked) {
    if (algorithm == ASTAR_ALGORITHM_BFS) {
        return ASTAR_TIES_FIRST;
    }
    return algorithm == ASTAR_ALGORITHM_DFS ? ASTAR_TIES_LAST : asked;
}

typedef struct textbook_problem {
    graph world;
    search_order order;
    astar_ties ties;
    double weight;
    double max_f;    /* The search gives up when the next f is higher. */
    double rounding; /* See `frontier`. */

    /* Each of these gets `context`. The observer may be NULL. */
    double (*estimate)(const void *context, node_id node);
    bool (*is_goal)(const void *context, node_id node);
    void (*observe)(void *context, astar_event_kind kind, node_id node, double f);
    void (*expand)(void *context,
                   node_id node); /* NULL opens the successors; Theta* has its own way. */
    void *context;
} textbook_problem;

typedef struct textbook_node {
    double g;            /* The cost of the best known path from the start. */
    node_id parent;      /* The node before this one on that path. A start is its own parent. */
    uint16_t reached_in; /* The number of the last search that reached it. */
    bool is_closed;
} textbook_node;

/* It starts as zeros, and keeps its memory from one search to the next. */
typedef struct textbook_search {
    textbook_problem problem;
    const astar_allocator *memory;
    uint16_t number;
    textbook_node *nodes;
    size_t node_capacity;
    edge *edges;
    size_t edge_capacity;
    frontier open;
    double steps;        /* For BFS, the steps from the start to the nodes that it is opening. */
    uint32_t pushes;     /* How many entries have been put on the frontier. */
    uint64_t open_count; /* The open nodes. The frontier may hold one several times. */
    search_counts counts;
    node_id goal; /* The goal that was reached. */
} textbook_search;

/* The first forgets the last search. Both return false when they are out of memory. */
bool astar_textbook_begin(textbook_search *search, const textbook_problem *problem,
                          const astar_allocator *memory);
bool astar_textbook_add_start(textbook_search *search, node_id start, double g);

/* Offers a node a path by way of a parent, and one more edge of this cost. */
void astar_textbook_relax(textbook_search *search, node_id parent, node_id node, double cost);

/* Searches until it is over, or until it has expanded `pause_at` nodes in all. After a pause, the
 * frontier's first entry is the node that comes next. */
search_stop astar_textbook_run(textbook_search *search, uint64_t pause_at);

void astar_textbook_free(textbook_search *search);

/* Numbering the searches means that nothing need be cleared between two of them. */
static inline bool textbook_has_reached(const textbook_search *search, node_id node) {
    return search->nodes[node].reached_in == search->number;
}

static inline bool textbook_has_closed(const textbook_search *search, node_id node) {
    return textbook_has_reached(search, node) && search->nodes[node].is_closed;
}

static inline void textbook_close(textbook_search *search, node_id node) {
    search->nodes[node].is_closed = true;
    search->open_count--;
}

#endif
