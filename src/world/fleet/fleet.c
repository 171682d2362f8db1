/* A fleet's agents and goals, and stepping. */
#include "world/fleet/fleet.h"

#include "base/report.h"

astar_status astar_fleet_create(astar_world *world, const astar_fleet_options *options,
                                astar_fleet **fleet, astar_error *error) {
    const astar_fleet_options given =
        options != NULL ? *options : (astar_fleet_options)ASTAR_FLEET_OPTIONS_INIT;
    astar_options rule = ASTAR_OPTIONS_INIT;
    astar_remarks remarks;
    rule.neighbours = given.neighbours;
    rule.cut_corners = given.cut_corners;
    rule.timeout_seconds = given.timeout_seconds;
    *fleet = NULL;
    const bool is_served =
        given.neighbours <= ASTAR_NEIGHBOURS_8 && world->grid->derived.square <= 1;
    const astar_status status =
        is_served ? astar_world_check(world, &rule, &remarks) : ASTAR_ERROR_UNSUPPORTED;
    if (status != ASTAR_OK) {
        describe_fault(error, 0, 0, "%s",
                       is_served
                           ? remarks.items[0].sentence
                           : "each agent of a fleet has one cell, and `neighbours` is 4 or 8");
        return status;
    }
    const astar_allocator *const memory = &world->grid->memory;
    astar_fleet *const made = memory_zeroed(memory, 1, sizeof *made);
    if (made == NULL) {
        return failed(error, ASTAR_ERROR_MEMORY);
    }
    *made = (astar_fleet){.world = world,
                          .options = given,
                          .memory = *memory,
                          .map.memory = &made->memory,
                          .tick.random = {given.seed}};
    if (!list_fill(&made->occupants, memory, grid_padded_cells(world->grid), NOTHING) ||
        !list_fill(&made->cell_tables, memory, grid_padded_cells(world->grid), NOTHING)) {
        astar_fleet_destroy(made);
        return failed(error, ASTAR_ERROR_MEMORY);
    }
    *fleet = made;
    return ASTAR_OK;
}

void astar_fleet_destroy(astar_fleet *fleet) {
    if (fleet == NULL) {
        return;
    }
    const astar_allocator memory = fleet->memory;
    for (size_t i = 0; i < fleet->table_count; i++) {
        memory_free(&memory, fleet->tables[i].steps);
        memory_free(&memory, fleet->tables[i].frontier.items);
    }
    astar_roads_free(&fleet->map);
    astar_pibt_free(&fleet->tick, &memory);
    void *const blocks[] = {fleet->positions.points,
                            fleet->goal_numbers.items,
                            fleet->free_agents.items,
                            fleet->priorities.items,
                            fleet->occupants.items,
                            fleet->cell_tables.items,
                            fleet->tables,
                            fleet->free_tables.items,
                            (void *)fleet->agents.tables,
                            fleet->members.items,
                            fleet->starts.items,
                            fleet->goals.items,
                            fleet->order.items,
                            fleet->plan.points,
                            fleet->plan_firsts.items,
                            fleet};
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        memory_free(&memory, blocks[i]);
    }
}

/* After this, adding an agent or a goal, and dropping any, cannot fail. */
static bool make_room(astar_fleet *fleet) {
    const astar_allocator *const memory = &fleet->memory;
    number_list *const lists[] = {&fleet->goal_numbers, &fleet->free_agents, &fleet->priorities,
                                  &fleet->free_tables};
    const size_t most = MAX(fleet->positions.count, fleet->table_count) + 2;
    bool has_room =
        ARRAY_RESERVE(memory, fleet->positions.points, fleet->positions.capacity, most) &&
        ARRAY_RESERVE(memory, fleet->tables, fleet->table_capacity, most);
    for (size_t i = 0; has_room && i < COUNT_OF(lists); i++) {
        has_room = ARRAY_RESERVE(memory, lists[i]->items, lists[i]->capacity, most);
    }
    return has_room;
}

static void drop_goal(astar_fleet *fleet, size_t agent) {
    const uint32_t number = fleet->goal_numbers.items[agent];
    if (number != NOTHING && --fleet->tables[number].users == 0) {
        fleet->cell_tables.items[fleet->tables[number].cell] = NOTHING;
        fleet->free_tables.items[fleet->free_tables.count++] = number;
    }
    fleet->goal_numbers.items[agent] = NOTHING;
}

static void take_goal(astar_fleet *fleet, size_t agent, uint32_t cell) {
    uint32_t *const number = &fleet->cell_tables.items[cell];
    if (*number != NOTHING && *number == fleet->goal_numbers.items[agent]) {
        return;
    }
    drop_goal(fleet, agent);
    if (*number == NOTHING) {
        if (fleet->free_tables.count == 0) {
            fleet->tables[fleet->table_count] = (goal_table){0};
            fleet->free_tables.items[fleet->free_tables.count++] = (uint32_t)fleet->table_count++;
        }
        *number = fleet->free_tables.items[--fleet->free_tables.count];
        fleet->tables[*number].cell = cell;
        fleet->tables[*number].is_begun = false;
    }
    fleet->tables[*number].users++;
    fleet->goal_numbers.items[agent] = *number;
}

astar_status astar_fleet_add(astar_fleet *fleet, astar_point start, astar_point goal,
                             size_t *agent) {
    const astar_grid *const grid = fleet->world->grid;
    if (!astar_grid_contains(grid, start) || !astar_grid_contains(grid, goal)) {
        return ASTAR_ERROR_OFF_MAP;
    }
    uint32_t *const occupant = &fleet->occupants.items[grid_cell(grid, start)];
    *agent = *occupant;
    if (*occupant != NOTHING) {
        return ASTAR_ERROR_ARGUMENT;
    }
    if (!make_room(fleet)) {
        return ASTAR_ERROR_MEMORY;
    }
    if (fleet->free_agents.count == 0) {
        const uint32_t number = (uint32_t)fleet->positions.count++;
        fleet->free_agents.items[fleet->free_agents.count++] = number;
        fleet->priorities.items[fleet->priorities.count++] = number;
        fleet->goal_numbers.items[fleet->goal_numbers.count++] = NOTHING;
    }
    *agent = *occupant = fleet->free_agents.items[--fleet->free_agents.count];
    fleet->positions.points[*agent] = start;
    take_goal(fleet, *agent, grid_cell(grid, goal));
    return ASTAR_OK;
}

static bool has_agent(const astar_fleet *fleet, size_t agent) {
    return agent < fleet->positions.count && fleet->goal_numbers.items[agent] != NOTHING;
}

astar_status astar_fleet_remove(astar_fleet *fleet, size_t agent) {
    if (!has_agent(fleet, agent)) {
        return ASTAR_ERROR_ARGUMENT;
    }
    drop_goal(fleet, agent);
    fleet->occupants.items[grid_cell(fleet->world->grid, fleet->positions.points[agent])] = NOTHING;
    fleet->positions.points[agent] = (astar_point){-1, -1};
    fleet->free_agents.items[fleet->free_agents.count++] = (uint32_t)agent;
    return ASTAR_OK;
}

astar_status astar_fleet_set_goal(astar_fleet *fleet, size_t agent, astar_point goal) {
    if (!has_agent(fleet, agent) || !astar_grid_contains(fleet->world->grid, goal)) {
        return has_agent(fleet, agent) ? ASTAR_ERROR_OFF_MAP : ASTAR_ERROR_ARGUMENT;
    }
    if (!make_room(fleet)) {
        return ASTAR_ERROR_MEMORY;
    }
    take_goal(fleet, agent, grid_cell(fleet->world->grid, goal));
    return ASTAR_OK;
}

astar_points astar_fleet_positions(const astar_fleet *fleet) {
    return points_of(&fleet->positions);
}

static astar_status follow_map(astar_fleet *fleet) {
    const astar_status status = astar_world_refresh(fleet->world);
    const astar_grid *const grid = fleet->world->grid;
    roads *const map = &fleet->map;
    if (status != ASTAR_OK ||
        (map->grid == grid && map->revision == grid->wall_edits.revision && !map->has_failed)) {
        return status;
    }
    for (size_t i = 0; i < fleet->table_count; i++) {
        fleet->tables[i].is_begun = false;
    }
    map->grid = grid;
    map->revision = grid->wall_edits.revision;
    map->has_failed =
        !astar_roads_build(map, fleet->options.neighbours, fleet->options.cut_corners);
    return map->has_failed ? ASTAR_ERROR_MEMORY : ASTAR_OK;
}

astar_status astar_fleet_gather(astar_fleet *fleet, bool is_for_plan) {
    const astar_status status = follow_map(fleet);
    roads *const map = &fleet->map;
    crowd *const agents = &fleet->agents;
    const size_t most = fleet->positions.count;
    if (status != ASTAR_OK ||
        (uint64_t)(fleet->table_count - fleet->free_tables.count) * map->cells.count >
            ASTAR_MAX_FLEET_DISTANCES) {
        return status != ASTAR_OK ? status : ASTAR_ERROR_TOO_LARGE;
    }
    bool has_memory =
        list_resize(&fleet->members, map->memory, most) &&
        list_resize(&fleet->starts, map->memory, most) &&
        list_resize(&fleet->goals, map->memory, most) &&
        list_resize(&fleet->order, map->memory, most) &&
        /* NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers. */
        ARRAY_RESERVE(map->memory, agents->tables, fleet->member_table_capacity, most);
    *agents = (crowd){map, 0, fleet->starts.items, fleet->goals.items, agents->tables};
    for (uint32_t i = 0; has_memory && i < most; i++) {
        const uint32_t agent = is_for_plan ? i : fleet->priorities.items[i];
        const uint32_t start =
            has_agent(fleet, agent)
                ? map->vertices.items[grid_cell(map->grid, fleet->positions.points[agent])]
                : NOTHING;
        if (start != NOTHING || (is_for_plan && has_agent(fleet, agent))) {
            goal_table *const table = &fleet->tables[fleet->goal_numbers.items[agent]];
            const uint32_t member = agents->count++;
            fleet->members.items[member] = agent;
            fleet->order.items[member] = member;
            fleet->starts.items[member] = start;
            fleet->goals.items[member] = map->vertices.items[table->cell];
            agents->tables[member] = table;
            has_memory = table->is_begun || astar_table_begin(map, table);
        }
    }
    return has_memory && astar_pibt_prepare(&fleet->tick, agents) ? ASTAR_OK : ASTAR_ERROR_MEMORY;
}

/* Spreads from a shared goal until there is room for its users, and for a quarter more. */
static void measure_crowd(astar_fleet *fleet, uint32_t member) {
    const edge_lists *const in = &fleet->map.in;
    goal_table *const table = fleet->agents.tables[member];
    uint32_t *const marks = fleet->tick.coming.items;
    uint32_t *const found = fleet->map.queue.items;
    size_t count = 1;
    marks[found[0] = fleet->agents.goals[member]] = 0;
    for (size_t next = 0; next < count && count < table->users + table->users / 4; next++) {
        for (uint32_t i = 0; i < edge_count(in, found[next]); i++) {
            const uint32_t end = first_edge(in, found[next])[i];
            if (marks[end] == NOTHING) {
                marks[found[count++] = end] = marks[found[next]] + 1;
            }
        }
    }
    table->measured_users = table->users;
    table->crowd_radius = marks[found[count - 1]];
    while (count > 0) {
        marks[found[--count]] = NOTHING;
    }
}

/* An agent rests on its goal, in the crowd round it, or where it has no way to it. */
static bool is_resting(const astar_fleet *fleet, uint32_t member) {
    const crowd *const agents = &fleet->agents;
    const uint32_t at = fleet->tick.to.items[member];
    const uint32_t distance = distance_for(agents, member, at);
    return distance == NOTHING || distance <= agents->tables[member]->crowd_radius;
}

/* A leader that gets no nearer to its goal would hold all the others up for good. */
static bool has_leader_stalled(astar_fleet *fleet) {
    enum {
        PATIENCE = 64
    };
    const uint32_t distance = distance_for(&fleet->agents, 0, fleet->tick.to.items[0]);
    if (fleet->leader != fleet->members.items[0] || distance < fleet->leader_distance) {
        fleet->leader = fleet->members.items[0];
        fleet->leader_distance = distance;
        fleet->stalled_ticks = 0;
    }
    return ++fleet->stalled_ticks % PATIENCE == 0;
}

/* Those that rest, and those that took no part, go to the back. */
static void lower_priorities(astar_fleet *fleet) {
    uint32_t *const order = fleet->priorities.items;
    uint32_t *const lowered = fleet->order.items;
    size_t counts[2] = {0, 0};
    for (uint32_t i = 0, member = 0; i < fleet->priorities.count; i++) {
        const bool is_member =
            member < fleet->agents.count && fleet->members.items[member] == order[i];
        const bool goes_back =
            !is_member || is_resting(fleet, member) || (member == 0 && has_leader_stalled(fleet));
        (goes_back ? lowered : order)[counts[goes_back]++] = order[i];
        member += is_member;
    }
    for (size_t i = 0; i < counts[1]; i++) {
        order[counts[0] + i] = lowered[i];
    }
}

astar_status astar_fleet_step(astar_fleet *fleet) {
    const astar_status status = astar_fleet_gather(fleet, false);
    const roads *const map = &fleet->map;
    if (status != ASTAR_OK) {
        return status;
    }
    for (uint32_t i = 0; i < fleet->agents.count; i++) {
        const goal_table *const table = fleet->agents.tables[i];
        if (table->measured_users != table->users && fleet->agents.goals[i] != NOTHING) {
            measure_crowd(fleet, i);
        }
    }
    astar_pibt_begin(&fleet->tick, fleet->starts.items);
    astar_pibt_finish(&fleet->tick, fleet->order.items);
    astar_pibt_end(&fleet->tick);
    for (uint32_t i = 0; i < fleet->agents.count; i++) {
        fleet->occupants.items[map->cells.items[fleet->starts.items[i]]] = NOTHING;
    }
    for (uint32_t i = 0; i < fleet->agents.count; i++) {
        const uint32_t cell = map->cells.items[fleet->tick.to.items[i]];
        fleet->occupants.items[cell] = fleet->members.items[i];
        fleet->positions.points[fleet->members.items[i]] = grid_point(map->grid, cell);
    }
    lower_priorities(fleet);
    return map->has_failed ? ASTAR_ERROR_MEMORY : ASTAR_OK;
}

/* Lists in `found` the vertices that can be reached from one, or that reach it, and marks them.
 * Only those that have the mark `open` are entered. */
static size_t flood(const edge_lists *edges, uint32_t *marks, uint32_t first, uint32_t open,
                    uint32_t *found) {
    size_t count = 1;
    found[0] = first;
    marks[first] = open + 1;
    for (size_t next = 0; next < count; next++) {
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

/* Puts in the queue the largest set of vertices that it finds to reach each other, and counts them.
 */
static size_t find_largest_region(roads *map, uint32_t *marks, uint32_t *found) {
    size_t largest = 0;
    for (uint32_t vertex = 0; vertex < map->cells.count; vertex++) {
        if (marks[vertex] != 0) {
            continue;
        }
        const size_t reached = flood(&map->out, marks, vertex, 0, found);
        const size_t count = flood(&map->in, marks, vertex, 1, found + reached);
        if (count > largest) {
            largest = count;
            memcpy(map->queue.items, found + reached, count * sizeof *found);
        }
        /* What lies beyond a one-way move is looked at again, unless it is too small to matter. */
        for (size_t i = 0; i < reached; i++) {
            marks[found[i]] = marks[found[i]] == 1 && reached - count > largest ? 0 : 2;
        }
    }
    return largest;
}

static void shuffle_front(uint32_t *items, size_t size, size_t count, random_source *random) {
    for (size_t i = 0; i < count; i++) {
        const size_t other = i + random_below(random, (uint32_t)(size - i));
        const uint32_t kept = items[i];
        items[i] = items[other];
        items[other] = kept;
    }
}

astar_status astar_fleet_add_random(astar_fleet *fleet, size_t count) {
    astar_status status = fleet->positions.count == 0 ? follow_map(fleet) : ASTAR_ERROR_ARGUMENT;
    roads *const map = &fleet->map;
    number_list *const scratch = &fleet->starts;
    if (status != ASTAR_OK || !list_fill(scratch, map->memory, 3 * map->cells.count, 0)) {
        return status != ASTAR_OK ? status : ASTAR_ERROR_MEMORY;
    }
    const size_t size = find_largest_region(map, scratch->items, scratch->items + map->cells.count);
    if (count > size) {
        return ASTAR_ERROR_ARGUMENT;
    }
    shuffle_front(map->queue.items, size, count, &fleet->tick.random);
    memcpy(scratch->items, map->queue.items, count * sizeof *scratch->items);
    shuffle_front(map->queue.items, size, count, &fleet->tick.random);
    for (size_t i = 0, agent = 0; status == ASTAR_OK && i < count; i++) {
        status =
            astar_fleet_add(fleet, grid_point(map->grid, map->cells.items[scratch->items[i]]),
                            grid_point(map->grid, map->cells.items[map->queue.items[i]]), &agent);
    }
    return status;
}
