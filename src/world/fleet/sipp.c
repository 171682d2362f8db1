/* Safe interval path planning (Phillips and Likhachev, 2011) is A* whose nodes are the spans of
 * time in which a vertex is free. Arriving earlier in one is never worse, so it needs no node for
 * waiting. */
#include "world/fleet/sipp.h"

static const stay NEVER = {NOTHING, NOTHING, NOTHING, 0};

bool astar_timetable_open(timetable *table, const crowd *agents) {
    const roads *const map = agents->map;
    *table = (timetable){.agents = agents,
                         .vertices =
                             memory_zeroed(map->memory, map->cells.count, sizeof *table->vertices)};
    for (size_t i = 0; table->vertices != NULL && i < map->cells.count; i++) {
        stay_list *const list = &table->vertices[i];
        if (!ARRAY_RESERVE(map->memory, list->stays, list->capacity, 2)) {
            return false;
        }
        list->stays[list->count++] = NEVER;
    }
    return table->vertices != NULL;
}

void astar_timetable_free(timetable *table) {
    if (table->vertices != NULL) {
        const roads *const map = table->agents->map;
        for (size_t i = 0; i < map->cells.count; i++) {
            memory_free(map->memory, table->vertices[i].stays);
        }
        memory_free(map->memory, table->vertices);
        memory_free(map->memory, table->nodes);
        memory_free(map->memory, table->open.entries);
    }
}

void astar_timetable_enter(timetable *table, uint32_t agent, number_list path) {
    for (uint32_t first = 0, last = 0; first < path.count && !table->has_failed; first = ++last) {
        stay_list *const list = &table->vertices[path.items[first]];
        while (last + 1 < path.count && path.items[last + 1] == path.items[first]) {
            last++;
        }
        table->has_failed = !ARRAY_RESERVE(table->agents->map->memory, list->stays, list->capacity,
                                           list->count + 1);
        if (!table->has_failed) {
            stay *const place = stay_from(list, first);
            memmove(place + 1, place,
                    (size_t)(list->stays + list->count++ - place) * sizeof *place);
            *place = (stay){first, last + 1 < path.count ? last : NOTHING, agent, 0};
        }
    }
    table->work += path.count;
}

void astar_timetable_cancel(timetable *table, number_list path) {
    for (uint32_t time = 0; time < path.count && !table->has_failed; time++) {
        if (time == 0 || path.items[time] != path.items[time - 1]) {
            stay_list *const list = &table->vertices[path.items[time]];
            stay *const place = stay_from(list, time);
            memmove(place, place + 1,
                    (size_t)(list->stays + --list->count - place) * sizeof *place);
        }
    }
}

static bool has_move(const timetable *table, uint32_t from, uint32_t to, uint32_t arrival) {
    const uint32_t other = agent_at(table, from, arrival - 1);
    return other != NOTHING && agent_at(table, to, arrival) == other;
}

FORCE_INLINE bool is_crossed(const timetable *table, uint32_t from, uint32_t to, uint32_t arrival) {
    uint32_t sides[2];
    return find_crossing(table->agents->map, from, to, sides) &&
           (has_move(table, sides[0], sides[1], arrival) ||
            has_move(table, sides[1], sides[0], arrival));
}

bool astar_timetable_allows(const timetable *table, number_list path) {
    const uint32_t *const at = path.items;
    bool is_free =
        stay_from(&table->vertices[at[path.count - 1]], (uint32_t)path.count)->first == NOTHING;
    for (uint32_t time = 1; is_free && time < path.count; time++) {
        is_free = agent_at(table, at[time], time) == NOTHING &&
                  !has_move(table, at[time], at[time - 1], time) &&
                  !is_crossed(table, at[time - 1], at[time], time);
    }
    return is_free;
}

typedef struct sipp_query {
    timetable *table;
    uint32_t agent;
    uint32_t most;
    uint32_t least; /* Until then, others still pass over the goal. */
} sipp_query;

/* Of equal f, it takes the node nearest to the goal. */
FORCE_INLINE void relax(const sipp_query *query, interval_node made, uint32_t distance) {
    timetable *const table = query->table;
    stay *const after = &table->vertices[made.vertex].stays[made.interval];
    const interval_node *const known =
        after->node < table->node_count ? &table->nodes[after->node] : NULL;
    if (known != NULL && known->vertex == made.vertex && known->interval == made.interval &&
        known->arrival <= made.arrival) {
        return;
    }
    const astar_allocator *const memory = table->agents->map->memory;
    table->has_failed |=
        !ARRAY_RESERVE(memory, table->nodes, table->node_capacity, table->node_count + 1) ||
        !ARRAY_RESERVE(memory, table->open.entries, table->open.capacity,
                       heap_capacity_for(table->open.count + 1));
    if (!table->has_failed) {
        after->node = (uint32_t)table->node_count++;
        table->nodes[after->node] = made;
        heap_push(
            &table->open,
            (heap_entry){(uint64_t)MAX(made.arrival + distance, query->least) << 32 | distance,
                         after->node, 0});
    }
}

static void expand(const sipp_query *query, uint32_t number) {
    timetable *const table = query->table;
    const interval_node from = table->nodes[number];
    const edge_lists *const out = &table->agents->map->out;
    const stay evictor = table->vertices[from.vertex].stays[from.interval];
    for (uint32_t i = 0; i < edge_count(out, from.vertex); i++) {
        const uint32_t vertex = first_edge(out, from.vertex)[i];
        const uint32_t distance = distance_for(table->agents, query->agent, vertex);
        if (distance > query->most || from.arrival + 1 > query->most - distance) {
            continue;
        }
        const uint32_t latest = MIN(evictor.first, query->most - distance);
        const stay_list *const list = &table->vertices[vertex];
        const stay *after = stay_from(list, from.arrival + 1);
        for (uint32_t arrival = from.arrival + 1; arrival <= latest; arrival = after++->last + 1) {
            while (arrival <= latest && arrival < after->first &&
                   is_crossed(table, from.vertex, vertex, arrival)) {
                arrival++;
            }
            const bool swaps = arrival == evictor.first && after > list->stays &&
                               after[-1].agent == evictor.agent && after[-1].last + 1 == arrival;
            if (arrival <= latest && arrival < after->first && !swaps) {
                relax(query,
                      (interval_node){vertex, (uint32_t)(after - list->stays), arrival, number},
                      distance);
            }
            if (after->last == NOTHING) {
                break;
            }
        }
    }
}

static bool trace(timetable *table, uint32_t number, number_list *path) {
    table->has_failed |=
        !list_resize(path, table->agents->map->memory, table->nodes[number].arrival + 1);
    for (size_t time = path->count; !table->has_failed && time-- > 0;) {
        number = time < table->nodes[number].arrival ? table->nodes[number].parent : number;
        path->items[time] = table->nodes[number].vertex;
    }
    return !table->has_failed;
}

bool astar_sipp(timetable *table, uint32_t agent, uint32_t most, number_list *path) {
    const crowd *const agents = table->agents;
    const stay_list *const at_goal = &table->vertices[agents->goals[agent]];
    const sipp_query query = {table, agent, most,
                              at_goal->count > 1 ? at_goal->stays[at_goal->count - 2].last + 1 : 0};
    const uint32_t distance = distance_for(agents, agent, agents->starts[agent]);
    const uint64_t give_up_at = table->work + 2000 + UINT64_C(40) * distance;
    table->node_count = table->open.count = 0;
    if (MAX(query.least, distance) <= most) {
        relax(&query, (interval_node){agents->starts[agent], 0, 0, 0}, distance);
    }
    while (table->open.count > 0 && ++table->work < give_up_at && !table->has_failed) {
        const uint32_t number = heap_pop(&table->open).item;
        const interval_node node = table->nodes[number];
        if (node.vertex == agents->goals[agent] && node.interval + 1 == at_goal->count) {
            return trace(table, number, path);
        }
        if (table->vertices[node.vertex].stays[node.interval].node == number) {
            expand(&query, number);
        }
    }
    return false;
}
