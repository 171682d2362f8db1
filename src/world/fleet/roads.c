#include "world/fleet/roads.h"

#include "search/textbook/moves.h"

/* The textbook's graph knows every kind of move, so it is only copied. */
static bool list_edges(roads *map, astar_neighbours neighbours, astar_cut_corners cut_corners) {
    move_stack stack = {move_rules_for(map->grid, neighbours, cut_corners,
                                       terrain_pricing(map->grid, ASTAR_STEP_ENTER, false), NULL),
                        {{0}}};
    const graph moves = astar_stack_moves(&stack);
    edge *const edges = memory_take(map->memory, moves.max_edges, sizeof *edges);
    number_list *const ends = &map->out.ends;
    bool has_memory = edges != NULL && list_resize(ends, map->memory, 0) &&
                      list_resize(&map->out.firsts, map->memory, map->cells.count + 1);
    map->most_edges = 0;
    for (uint32_t vertex = 0; has_memory && vertex < map->cells.count; vertex++) {
        const size_t first = map->out.firsts.items[vertex] = (uint32_t)ends->count;
        const size_t count = moves.successors(moves.context, map->cells.items[vertex], edges);
        for (size_t i = 0; has_memory && i < count; i++) {
            const uint32_t end = map->vertices.items[edges[i].to];
            has_memory = end == vertex || end == NOTHING || list_add(ends, map->memory, end);
        }
        map->out.firsts.items[vertex + 1] = (uint32_t)ends->count;
        map->most_edges = MAX(map->most_edges, ends->count - first);
    }
    memory_free(map->memory, edges);
    return has_memory;
}

static bool reverse_edges(roads *map) {
    const size_t count = map->cells.count;
    if (!list_fill(&map->queue, map->memory, count + 1, 0) ||
        !list_resize(&map->in.firsts, map->memory, count + 1)) {
        return false;
    }
    uint32_t *const places = map->queue.items;
    uint32_t *const firsts = map->in.firsts.items;
    for (size_t i = 0; i < map->out.ends.count; i++) {
        places[map->out.ends.items[i]]++;
    }
    firsts[0] = 0;
    for (size_t vertex = 0; vertex < count; vertex++) {
        firsts[vertex + 1] = firsts[vertex] + (places[vertex] + 3) / 4 * 4;
    }
    if (!list_resize(&map->in.ends, map->memory, firsts[count])) {
        return false;
    }
    for (uint32_t vertex = 0; vertex < count; vertex++) {
        for (uint32_t i = places[vertex]; i < edge_count(&map->in, vertex); i++) {
            map->in.ends.items[firsts[vertex] + i] = vertex;
        }
    }
    for (uint32_t vertex = 0; vertex < count; vertex++) {
        for (uint32_t i = 0; i < edge_count(&map->out, vertex); i++) {
            const uint32_t end = first_edge(&map->out, vertex)[i];
            map->in.ends.items[firsts[end] + --places[end]] = vertex;
        }
    }
    return true;
}

bool astar_roads_build(roads *map, astar_neighbours neighbours, astar_cut_corners cut_corners) {
    const astar_grid *const grid = map->grid;
    bool has_memory = list_resize(&map->vertices, map->memory, grid_padded_cells(grid)) &&
                      list_resize(&map->cells, map->memory, 0);
    for (uint32_t cell = 0; has_memory && cell < map->vertices.count; cell++) {
        const bool is_free = grid->costs.bytes[cell] != ASTAR_WALL;
        map->vertices.items[cell] = is_free ? (uint32_t)map->cells.count : NOTHING;
        has_memory = !is_free || list_add(&map->cells, map->memory, cell);
    }
    map->has_diagonals =
        !grid_is_hexagonal(grid) && (neighbours == ASTAR_NEIGHBOURS_8 || grid->links.count > 0);
    map->is_wide = map->cells.count >= UINT16_MAX;
    return has_memory && list_edges(map, neighbours, cut_corners) && reverse_edges(map);
}

void astar_roads_free(roads *map) {
    const number_list lists[] = {map->cells,     map->vertices, map->out.firsts, map->out.ends,
                                 map->in.firsts, map->in.ends,  map->queue};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        memory_free(map->memory, lists[i].items);
    }
}

size_t astar_flood(const edge_lists *edges, uint32_t *marks, uint32_t first, uint32_t open,
                   size_t enough, uint32_t *found) {
    size_t count = 1;
    found[0] = first;
    marks[first] = open + 1;
    for (size_t next = 0; next < count && count < enough; next++) {
        for (uint32_t i = 0; i < edge_count(edges, found[next]); i++) {
            const uint32_t end = first_edge(edges, found[next])[i];
            if (marks[end] == open) {
                marks[end] = open + 1;
                found[count++] = end;
            }
        }
    }
    return count;
}

FORCE_INLINE void set_steps(bool is_wide, void *steps, uint32_t vertex, uint32_t value) {
    if (is_wide) {
        ((uint32_t *)steps)[vertex] = value;
    } else {
        ((uint16_t *)steps)[vertex] = (uint16_t)value;
    }
}

bool astar_table_begin(roads *map, goal_table *table) {
    const size_t bytes = (map->cells.count + 1) * (map->is_wide ? 4 : 2);
    const uint32_t goal = map->vertices.items[table->cell];
    if (bytes > table->bytes) {
        memory_free(map->memory, table->steps);
        table->steps = memory_take(map->memory, bytes, 1);
        table->bytes = table->steps != NULL ? bytes : 0;
    }
    /* A fresh page that is read before it is written would be faulted in twice. */
    if (table->steps != NULL) {
        memset(table->steps, 0, bytes);
    }
    table->measured_users = 0;
    table->is_begun =
        table->steps != NULL && list_fill(&table->frontier, map->memory, goal != NOTHING, goal);
    if (table->is_begun && goal != NOTHING) {
        set_steps(map->is_wide, table->steps, goal, 1);
    }
    return table->is_begun;
}

/* Nothing branches on whether a neighbour is new, which no processor could foresee. */
FORCE_INLINE size_t spread(const roads *map, bool is_wide, void *steps, size_t *head, size_t tail) {
    enum {
        BATCH = 256
    };
    uint32_t *const queue = map->queue.items;
    const uint32_t *const firsts = map->in.firsts.items;
    const uint32_t *const ends = map->in.ends.items;
    size_t next = *head;
    for (const size_t pause = next + BATCH; next < tail && next < pause; next++) {
        const uint32_t vertex = queue[next];
        const uint32_t further = known_steps(is_wide, steps, vertex) + 1;
        for (size_t first = firsts[vertex], last = firsts[vertex + 1]; first < last; first += 4) {
            UNROLL(4)
            for (size_t i = 0; i < 4; i++) {
                const uint32_t end = ends[first + i];
                const uint32_t known = known_steps(is_wide, steps, end);
                set_steps(is_wide, steps, end, known | (further & -(uint32_t)(known == 0)));
                queue[tail] = end;
                tail += known == 0;
            }
        }
    }
    *head = next;
    return tail;
}

void astar_table_extend(roads *map, goal_table *table, uint32_t wanted) {
    size_t head = 0;
    size_t tail = table->frontier.count;
    memcpy(map->queue.items, table->frontier.items, tail * sizeof(uint32_t));
    while (head < tail &&
           (wanted == NOTHING || known_steps(map->is_wide, table->steps, wanted) == 0)) {
        tail = map->is_wide ? spread(map, true, table->steps, &head, tail)
                            : spread(map, false, table->steps, &head, tail);
    }
    if (list_resize(&table->frontier, map->memory, tail - head)) {
        memcpy(table->frontier.items, map->queue.items + head, (tail - head) * sizeof(uint32_t));
    } else {
        map->has_failed = true;
        table->frontier.count = 0;
    }
}
