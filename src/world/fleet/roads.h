/* The graph on which a fleet moves, and the distances to its goals. */
#ifndef FLEET_ROADS_H
#define FLEET_ROADS_H

#include "astar/fleet.h"
#include "base/array.h"
#include "grid/ground.h"

/* No vertex, no agent, no distance or no time. */
#define NOTHING UINT32_MAX

typedef struct number_list {
    uint32_t *items;
    size_t count;
    size_t capacity;
} number_list;

/* Makes a list this long, and leaves what is new in it unwritten. False when out of memory. */
static inline bool list_resize(number_list *list, const astar_allocator *memory, size_t count) {
    assert(count < SIZE_MAX);
    const bool has_room = ARRAY_RESERVE(memory, list->items, list->capacity, count + 1);
    list->count = has_room ? count : list->count;
    return has_room;
}

static inline bool list_fill(number_list *list, const astar_allocator *memory, size_t count,
                             uint32_t value) {
    const bool has_room = list_resize(list, memory, count);
    for (size_t i = 0; has_room && i < count; i++) {
        list->items[i] = value;
    }
    return has_room;
}

static inline bool list_add(number_list *list, const astar_allocator *memory, uint32_t value) {
    const bool has_room = list_resize(list, memory, list->count + 1);
    if (has_room) {
        list->items[list->count - 1] = value;
    }
    return has_room;
}

/* A vertex's edges are those from its entry in `firsts` up to the next one's. */
typedef struct edge_lists {
    number_list firsts;
    number_list ends;
} edge_lists;

/* A breadth-first search back from a goal. It goes only as far as it has been asked to. */
typedef struct goal_table {
    uint32_t cell;
    uint32_t users;
    uint32_t measured_users;
    uint32_t crowd_radius; /* That many users have room this near to the goal. */
    bool is_begun;
    void *steps; /* For each vertex, its distance plus 1, or 0 if that is not known yet. */
    size_t bytes;
    number_list frontier;
} goal_table;

typedef struct roads {
    const astar_grid *grid;
    const astar_allocator *memory;
    uint64_t revision;
    number_list cells;    /* of each vertex */
    number_list vertices; /* of each padded cell */
    edge_lists out;
    edge_lists in; /* Each is padded to a multiple of four, with the vertex itself. */
    size_t most_edges;
    bool has_diagonals;
    bool is_wide; /* A distance may need more than 16 bits. */
    number_list queue;
    bool has_failed; /* Memory ran out while a distance was asked for. */
} roads;

/* False when out of memory. */
bool astar_roads_build(roads *map, astar_neighbours neighbours, astar_cut_corners cut_corners);

void astar_roads_free(roads *map);

/* Lists in `found` the vertices that can be reached from one, nearest first, until there are
 * enough. It enters only those whose mark is `open`, and adds 1 to that. */
size_t astar_flood(const edge_lists *edges, uint32_t *marks, uint32_t first, uint32_t open,
                   size_t enough, uint32_t *found);

/* Readies a table for its goal on the roads as they are now. False when out of memory. */
bool astar_table_begin(roads *map, goal_table *table);

/* Goes on until a vertex has its distance, or to the end if that is NOTHING. */
void astar_table_extend(roads *map, goal_table *table, uint32_t wanted);

FORCE_INLINE uint32_t known_steps(bool is_wide, const void *steps, uint32_t vertex) {
    return is_wide ? ((const uint32_t *)steps)[vertex] : ((const uint16_t *)steps)[vertex];
}

/* It is NOTHING if there is no way. */
FORCE_INLINE uint32_t distance_to_goal(roads *map, goal_table *table, uint32_t vertex) {
    if (UNLIKELY(known_steps(map->is_wide, table->steps, vertex) == 0 &&
                 table->frontier.count > 0)) {
        astar_table_extend(map, table, vertex);
    }
    return known_steps(map->is_wide, table->steps, vertex) - 1;
}

static inline const uint32_t *first_edge(const edge_lists *lists, uint32_t vertex) {
    return lists->ends.items + lists->firsts.items[vertex];
}

static inline uint32_t edge_count(const edge_lists *lists, uint32_t vertex) {
    return lists->firsts.items[vertex + 1] - lists->firsts.items[vertex];
}

/* For a diagonal move, it finds the two vertices of the diagonal that crosses it. */
static inline bool find_crossing(const roads *map, uint32_t from, uint32_t to,
                                 uint32_t crossing[2]) {
    if (!map->has_diagonals) {
        return false;
    }
    const astar_point start = grid_point(map->grid, map->cells.items[from]);
    const astar_point end = grid_point(map->grid, map->cells.items[to]);
    const astar_point gap = grid_gap(map->grid, start, end);
    crossing[0] = map->vertices.items[grid_cell(map->grid, (astar_point){start.x, end.y})];
    crossing[1] = map->vertices.items[grid_cell(map->grid, (astar_point){end.x, start.y})];
    return gap.x == 1 && gap.y == 1 && crossing[0] != NOTHING && crossing[1] != NOTHING;
}

/* The agents that take part in a tick or a plan, numbered without gaps. */
typedef struct crowd {
    roads *map;
    uint32_t count;
    const uint32_t *starts;
    const uint32_t *goals; /* NOTHING for one that is a wall */
    goal_table **tables;
} crowd;

FORCE_INLINE uint32_t distance_for(const crowd *agents, uint32_t agent, uint32_t vertex) {
    return distance_to_goal(agents->map, agents->tables[agent], vertex);
}

#endif
