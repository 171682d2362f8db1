/* Who is where when, and one agent's quickest path among the others. */
#ifndef FLEET_SIPP_H
#define FLEET_SIPP_H

#include "search/heap.h"
#include "world/fleet/roads.h"

/* An agent's stay at a vertex. The safe interval before it ends at `first`. */
typedef struct stay {
    uint32_t first;
    uint32_t last; /* NOTHING on its goal */
    uint32_t agent;
    uint32_t node; /* That of the safe interval, if the search has made one. */
} stay;

/* They are in the order of time, and end with one that never begins. */
typedef struct stay_list {
    stay *stays;
    size_t count;
    size_t capacity;
} stay_list;

typedef struct interval_node {
    uint32_t vertex;
    uint32_t interval;
    uint32_t arrival;
    uint32_t parent;
} interval_node;

typedef struct timetable {
    const crowd *agents;
    stay_list *vertices;
    interval_node *nodes;
    size_t node_count;
    size_t node_capacity;
    heap open;
    uint64_t work;
    bool has_failed; /* Memory has run out. */
} timetable;

/* False when out of memory. Free it either way. */
bool astar_timetable_open(timetable *table, const crowd *agents);
void astar_timetable_free(timetable *table);

void astar_timetable_enter(timetable *table, uint32_t agent, number_list path);
void astar_timetable_cancel(timetable *table, number_list path);

/* The first of a vertex's stays that is not over before a time. */
FORCE_INLINE stay *stay_from(const stay_list *list, uint32_t time) {
    stay *first = list->stays;
    for (size_t count = list->count; count > 1; count -= count / 2) {
        first += first[count / 2 - 1].last < time ? count / 2 : 0;
    }
    return first;
}

FORCE_INLINE uint32_t agent_at(const timetable *table, uint32_t vertex, uint32_t time) {
    const stay *const found = stay_from(&table->vertices[vertex], time);
    return found->first <= time ? found->agent : NOTHING;
}

/* Whether a path meets none of those that are entered. */
bool astar_timetable_allows(const timetable *table, number_list path);

/* Finds the agent's quickest path, if that costs at most `most` and is not too hard to find. */
bool astar_sipp(timetable *table, uint32_t agent, uint32_t most, number_list *path);

#endif
