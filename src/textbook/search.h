/* The textbook search's input and state. The search itself is in search.c. */
#ifndef TEXTBOOK_SEARCH_H
#define TEXTBOOK_SEARCH_H

#include "core/task.h"
#include "textbook/frontier.h"

/* Which open node is expanded next. */
typedef enum search_order {
    ORDER_BREADTH_FIRST,
    ORDER_DEPTH_FIRST,
    ORDER_GREEDY,
    ORDER_A_STAR /* With an estimate of 0, this is Dijkstra's algorithm. */
} search_order;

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
    void *context;
} textbook_problem;

typedef struct textbook_node {
    double g;       /* The cost of the best known path from the start. */
    node_id parent; /* The node before this one on that path. A start is its own parent. */
    uint32_t is_closed : 1;
    uint32_t reached_in : 31; /* The number of the last search that reached it. */
} textbook_node;

/* It starts as zeros, and keeps its memory from one search to the next. */
typedef struct textbook_search {
    textbook_problem problem;
    const astar_allocator *memory;
    uint32_t number;
    textbook_node *nodes;
    size_t node_capacity;
    edge *edges;
    size_t edge_capacity;
    frontier open;
    uint32_t pushes;     /* How many entries have been put on the frontier. */
    uint64_t open_count; /* The open nodes. The frontier may hold one several times. */
    search_counts counts;
    node_id goal; /* The goal that was reached. */
} textbook_search;

/* The first forgets the last search. Both return false when they are out of memory. */
bool astar_textbook_begin(textbook_search *search, const textbook_problem *problem,
                          const astar_allocator *memory);
bool astar_textbook_add_start(textbook_search *search, node_id start);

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
