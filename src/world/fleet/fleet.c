/* A fleet's agents and goals. */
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

astar_status astar_fleet_follow_map(astar_fleet *fleet) {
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
    const astar_status status = astar_fleet_follow_map(fleet);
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
