/* Large neighbourhood search (Li et al., 2021): take out a late agent and a few that are in its
 * way, plan them again one by one, and keep that if it costs no more. Each thread works on its own
 * copy of the plan for a while. Then the first takes over those of the others' gains that still
 * fit. */
#include "base/clock.h"
#include "world/fleet/fleet.h"
#include "world/fleet/sipp.h"

enum {
    LARGEST_GROUP = 8,
    MOST_WORKERS = 16,
    WORK_A_ROUND = 100000, /* It counts nodes and ticks of paths. */
    WORK_A_SHARED_ROUND =
        6000, /* After much more, the copies differ so that few gains still fit. */
    USUAL_WORK_AN_AGENT = 20000,
    MOST_USUAL_WORK = 4000000
};

typedef struct agent_group {
    uint32_t count;
    uint32_t agents[LARGEST_GROUP];
} agent_group;

typedef struct worker {
    timetable table;
    random_source random;
    number_list *paths;
    number_list trials[LARGEST_GROUP];
    uint64_t delay; /* of the whole fleet */
    uint64_t pause_at;
    agent_group *gains;
    size_t gain_count;
    size_t gain_capacity;
} worker;

static uint32_t shortest_for(const worker *self, uint32_t agent) {
    return distance_for(self->table.agents, agent, self->table.agents->starts[agent]);
}

static uint32_t delay_of(const worker *self, uint32_t agent) {
    return (uint32_t)self->paths[agent].count - 1 - shortest_for(self, agent);
}

static void invite(agent_group *group, uint32_t size, uint32_t agent) {
    for (uint32_t i = 0; i < group->count; i++) {
        agent = group->agents[i] == agent ? NOTHING : agent;
    }
    if (agent != NOTHING && group->count < size) {
        group->agents[group->count++] = agent;
    }
}

/* Walks at random from some point of an agent's path, by steps that could still make it earlier,
 * and invites whomever it runs into. */
static void invite_blockers(worker *self, agent_group *group, uint32_t size, uint32_t agent) {
    const crowd *const agents = self->table.agents;
    const edge_lists *const out = &agents->map->out;
    const number_list path = self->paths[agent];
    const stay_list *const at_goal = &self->table.vertices[agents->goals[agent]];
    for (size_t i = at_goal->count - 1;
         i-- > 0 && at_goal->stays[i].last >= shortest_for(self, agent);) {
        invite(group, size, at_goal->stays[i].agent);
    }
    uint32_t time =
        random_below(&self->random, 2) * random_below(&self->random, (uint32_t)path.count);
    for (uint32_t at = path.items[time]; group->count < size && ++time < path.count;
         self->table.work++) {
        const uint32_t choices = edge_count(out, at) + 1;
        const uint32_t first = random_below(&self->random, choices);
        const uint32_t most =
            MIN((uint32_t)path.count - 1 - time,
                distance_for(agents, agent, at) + (random_below(&self->random, 8) == 0));
        uint32_t next = NOTHING;
        for (uint32_t i = 0; next == NOTHING && i < choices; i++) {
            const uint32_t choice = (first + i) % choices;
            const uint32_t end = choice + 1 < choices ? first_edge(out, at)[choice] : at;
            next = distance_for(agents, agent, end) < most ? end : NOTHING;
        }
        if (next == NOTHING) {
            return;
        }
        invite(group, size, agent_at(&self->table, next, time));
        invite(group, size, agent_at(&self->table, next, time - 1));
        at = next;
    }
}

static agent_group choose_group(worker *self) {
    const uint32_t count = self->table.agents->count;
    const uint32_t size = 1 + random_below(&self->random, LARGEST_GROUP);
    agent_group group = {1, {random_below(&self->random, count)}};
    while (delay_of(self, group.agents[0]) == 0) {
        group.agents[0] = random_below(&self->random, count);
    }
    const uint32_t rival = random_below(&self->random, count);
    group.agents[0] =
        delay_of(self, rival) > delay_of(self, group.agents[0]) ? rival : group.agents[0];
    for (uint32_t walk = 0; walk < 4 && group.count < size; walk++) {
        invite_blockers(self, &group, size, group.agents[random_below(&self->random, group.count)]);
    }
    /* Half of the time, the late one keeps the first choice. */
    for (uint32_t i = random_below(&self->random, 2); i + 1 < group.count; i++) {
        const uint32_t other = i + random_below(&self->random, group.count - i);
        const uint32_t kept = group.agents[i];
        group.agents[i] = group.agents[other];
        group.agents[other] = kept;
    }
    return group;
}

static bool copy_path(worker *self, number_list *copy, number_list path) {
    self->table.has_failed |= !list_resize(copy, self->table.agents->map->memory, path.count);
    return !self->table.has_failed &&
           memcpy(copy->items, path.items, path.count * sizeof *path.items) != NULL;
}

/* Gives a group new paths, unless those cost more. They are another worker's, or else are searched
 * for. It returns what that gains. */
static uint32_t replan(worker *self, const agent_group *group, const number_list *offered) {
    timetable *const table = &self->table;
    uint32_t slack = 0;
    for (uint32_t i = 0; i < group->count; i++) {
        slack += delay_of(self, group->agents[i]);
        astar_timetable_cancel(table, self->paths[group->agents[i]]);
    }
    uint32_t done = 0;
    for (; done < group->count && !table->has_failed; done++) {
        const uint32_t agent = group->agents[done];
        const uint32_t most = shortest_for(self, agent) + slack;
        number_list *const trial = &self->trials[done];
        if (offered != NULL ? offered[agent].count - 1 > most ||
                                  !astar_timetable_allows(table, offered[agent]) ||
                                  !copy_path(self, trial, offered[agent])
                            : !astar_sipp(table, agent, most, trial)) {
            break;
        }
        slack = most - ((uint32_t)trial->count - 1);
        astar_timetable_enter(table, agent, *trial);
    }
    if (done < group->count) {
        for (uint32_t i = 0; i < done; i++) {
            astar_timetable_cancel(table, self->trials[i]);
        }
        for (uint32_t i = 0; i < group->count; i++) {
            astar_timetable_enter(table, group->agents[i], self->paths[group->agents[i]]);
        }
        return 0;
    }
    for (uint32_t i = 0; i < group->count; i++) {
        copy_path(self, &self->paths[group->agents[i]], self->trials[i]);
    }
    self->delay -= slack;
    return slack;
}

static void work_a_round(void *item) {
    worker *const self = item;
    timetable *const table = &self->table;
    self->gain_count = 0;
    while (self->delay > 0 && table->work < self->pause_at && !table->has_failed) {
        const agent_group group = choose_group(self);
        if (replan(self, &group, NULL) > 0 &&
            ARRAY_RESERVE(table->agents->map->memory, self->gains, self->gain_capacity,
                          self->gain_count + 1)) {
            self->gains[self->gain_count++] = group;
        }
    }
}

static bool is_same(number_list one, number_list other) {
    return one.count == other.count &&
           memcmp(one.items, other.items, one.count * sizeof *one.items) == 0;
}

/* Makes a worker's plan that of the first. */
static void catch_up(worker *self, const worker *first) {
    for (uint32_t agent = 0; agent < self->table.agents->count; agent++) {
        if (!is_same(self->paths[agent], first->paths[agent])) {
            astar_timetable_cancel(&self->table, self->paths[agent]);
            self->paths[agent].count = 0;
        }
    }
    for (uint32_t agent = 0; agent < self->table.agents->count; agent++) {
        if (self->paths[agent].count == 0 &&
            copy_path(self, &self->paths[agent], first->paths[agent])) {
            astar_timetable_enter(&self->table, agent, self->paths[agent]);
        }
    }
    self->delay = first->delay;
}

static bool run_round(const astar_fleet_options *options, worker *workers, size_t count,
                      uint64_t work) {
    void *items[MOST_WORKERS];
    for (size_t i = 0; i < count; i++) {
        if (i > 0) {
            catch_up(&workers[i], workers);
        }
        workers[i].pause_at = workers[i].table.work + work;
        items[i] = &workers[i];
    }
    if (count > 1) {
        options->run_together(work_a_round, items, count);
    } else {
        work_a_round(workers);
    }
    for (const worker *other = workers + 1; other < workers + count; other++) {
        workers->table.has_failed |= other->table.has_failed;
        for (size_t i = 0; i < other->gain_count && !workers->table.has_failed; i++) {
            replan(workers, &other->gains[i], other->paths);
        }
    }
    return !workers->table.has_failed;
}

static bool run(planning *work, worker *workers, size_t count) {
    const astar_fleet_options *const options = &work->fleet->options;
    const crowd *const agents = &work->fleet->agents;
    astar_fleet_result *const result = work->result;
    for (uint32_t agent = 0; agent < agents->count && astar_planning_report(work); agent++) {
        astar_timetable_enter(&workers->table, agent, work->paths[agent]);
        /* Threads may only read the distances. */
        if (count > 1) {
            astar_table_extend(agents->map, agents->tables[agent], NOTHING);
        }
    }
    const uint64_t usual =
        workers->table.work + MIN((uint64_t)agents->count * USUAL_WORK_AN_AGENT, MOST_USUAL_WORK);
    workers->delay = result->sum_of_costs - result->lower_bound;
    while (workers->delay > 0 && astar_planning_report(work) &&
           (options->improve_seconds > 0
                ? result->time_us - result->first_plan_us < 1e6 * options->improve_seconds
                : workers->table.work < usual)) {
        if (!run_round(options, workers, count,
                       count > 1 ? WORK_A_SHARED_ROUND : MIN(usual, WORK_A_ROUND))) {
            return false;
        }
        result->sum_of_costs = result->lower_bound + workers->delay;
    }
    return !workers->table.has_failed;
}

bool astar_improve(planning *work) {
    const astar_fleet_options *const options = &work->fleet->options;
    const crowd *const agents = &work->fleet->agents;
    const astar_allocator *const memory = &work->fleet->memory;
    if (options->improve_seconds == 0 || work->result->sum_of_costs == work->result->lower_bound) {
        return true;
    }
    const size_t count = options->run_together != NULL && options->improve_seconds > 0
                             ? MAX(MIN(options->threads, MOST_WORKERS), 1)
                             : 1;
    worker workers[MOST_WORKERS] = {{.paths = NULL}};
    bool has_memory = true;
    for (size_t i = 0; has_memory && i < count; i++) {
        workers[i].random.state = random_next(&work->fleet->tick.random);
        workers[i].paths =
            i == 0 ? work->paths : memory_zeroed(memory, agents->count, sizeof *work->paths);
        has_memory = workers[i].paths != NULL && astar_timetable_open(&workers[i].table, agents);
    }
    has_memory = has_memory && run(work, workers, count);
    for (worker *each = workers; each < workers + count; each++) {
        for (size_t i = 0; each > workers && each->paths != NULL && i < agents->count; i++) {
            memory_free(memory, each->paths[i].items);
        }
        for (size_t i = 0; i < LARGEST_GROUP; i++) {
            memory_free(memory, each->trials[i].items);
        }
        memory_free(memory, each > workers ? each->paths : NULL);
        memory_free(memory, each->gains);
        astar_timetable_free(&each->table);
    }
    return has_memory;
}
