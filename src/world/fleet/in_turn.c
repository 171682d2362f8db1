/* Prioritised planning (Erdmann and Lozano-Perez, 1987): the agents plan in turn, each round those
 * before it. One that finds no way goes first the next time. This may never succeed, but it looks
 * far ahead. So it sorts agents into a one-way aisle, where PIBT chases them round and round. */
#include "world/fleet/fleet.h"
#include "world/fleet/sipp.h"

bool astar_plan_in_turn(planning *work, uint64_t most_work) {
    const crowd *const agents = &work->fleet->agents;
    uint32_t *const order = work->fleet->order.items;
    timetable table;
    const bool is_open = astar_timetable_open(&table, agents);
    uint32_t done = 0;
    while (is_open && done < agents->count && table.work < most_work && !table.has_failed &&
           astar_planning_report(work)) {
        const uint32_t agent = order[done];
        if (astar_sipp(&table, agent, INT32_MAX, &work->paths[agent])) {
            astar_timetable_enter(&table, agent, work->paths[agent]);
            done++;
            continue;
        }
        for (table.work++; done > 0; done--) {
            order[done] = order[done - 1];
            astar_timetable_cancel(&table, work->paths[order[done]]);
        }
        order[0] = agent;
    }
    for (uint32_t i = 0; done < agents->count && i < agents->count; i++) {
        work->paths[i].count = 0;
    }
    work->result->outcome = done == agents->count ? ASTAR_FOUND : ASTAR_SEARCHING;
    astar_timetable_free(&table);
    return is_open && !table.has_failed;
}
