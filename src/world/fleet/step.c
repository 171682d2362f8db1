/* Moving a fleet by one tick, and who then comes first. */
#include "world/fleet/fleet.h"

/* Spreads from a shared goal until there is room for its users, and for a quarter more. */
static void measure_crowd(astar_fleet *fleet, uint32_t member) {
    goal_table *const table = fleet->agents.tables[member];
    uint32_t *const marks = fleet->tick.coming.items;
    uint32_t *const found = fleet->map.queue.items;
    size_t count = astar_flood(&fleet->map.in, marks, fleet->agents.goals[member], NOTHING,
                               table->users + table->users / 4, found);
    const uint32_t farthest = found[count - 1];
    while (count > 0) {
        marks[found[--count]] = NOTHING;
    }
    table->measured_users = table->users;
    table->crowd_radius = distance_for(&fleet->agents, member, farthest);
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
