/* PIBT (Okumura et al., 2019): each agent in turn takes its best vertex, and pushes whoever stands
 * there to choose next. If that one cannot give way, the first tries its next best. Two agents that
 * meet in a corridor back out together to a junction (Okumura, 2023). */
#include "world/fleet/pibt.h"

enum {
    LONGEST_CORRIDOR = 4096,
    LOOK_AHEAD = 8
};

bool astar_pibt_prepare(pibt *tick, const crowd *agents) {
    const roads *const map = agents->map;
    tick->agents = agents;
    return list_resize(&tick->to, map->memory, agents->count) &&
           (tick->standing.count >= map->cells.count ||
            list_fill(&tick->standing, map->memory, map->cells.count, NOTHING)) &&
           (tick->coming.count >= map->cells.count ||
            list_fill(&tick->coming, map->memory, map->cells.count, NOTHING)) &&
           ARRAY_RESERVE(map->memory, tick->choosers, tick->chooser_capacity, agents->count) &&
           ARRAY_RESERVE(map->memory, tick->choices, tick->choice_capacity,
                         map->out.ends.count + agents->count);
}

void astar_pibt_free(pibt *tick, const astar_allocator *memory) {
    void *const blocks[] = {tick->to.items, tick->standing.items, tick->coming.items,
                            tick->choosers, tick->choices};
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        memory_free(memory, blocks[i]);
    }
}

void astar_pibt_begin(pibt *tick, const uint32_t *from) {
    tick->from = from;
    for (uint32_t agent = 0; agent < tick->agents->count; agent++) {
        tick->standing.items[from[agent]] = agent;
        tick->to.items[agent] = NOTHING;
    }
}

void astar_pibt_end(pibt *tick) {
    for (uint32_t agent = 0; agent < tick->agents->count; agent++) {
        tick->standing.items[tick->from[agent]] = NOTHING;
        if (tick->to.items[agent] != NOTHING) {
            tick->coming.items[tick->to.items[agent]] = NOTHING;
        }
    }
}

static bool is_moving(const pibt *tick, uint32_t from, uint32_t to) {
    const uint32_t agent = tick->standing.items[from];
    return agent != NOTHING && tick->to.items[agent] == to;
}

bool astar_pibt_claim(pibt *tick, uint32_t agent, uint32_t vertex) {
    const uint32_t here = tick->from[agent];
    uint32_t sides[2];
    if (tick->coming.items[vertex] != NOTHING || is_moving(tick, vertex, here) ||
        (find_crossing(tick->agents->map, here, vertex, sides) &&
         (is_moving(tick, sides[0], sides[1]) || is_moving(tick, sides[1], sides[0])))) {
        return false;
    }
    tick->to.items[agent] = vertex;
    tick->coming.items[vertex] = agent;
    return true;
}

/* Counts the ways on from a vertex, and gives one. A dead end where an agent rests is none. */
static uint32_t ways_on(const pibt *tick, uint32_t behind, uint32_t at, uint32_t *way) {
    const edge_lists *const out = &tick->agents->map->out;
    uint32_t count = 0;
    for (uint32_t i = 0; i < edge_count(out, at); i++) {
        const uint32_t end = first_edge(out, at)[i];
        const uint32_t other = tick->standing.items[end];
        if (end != behind && !(other != NOTHING && edge_count(out, end) == 1 &&
                               *first_edge(out, end) == at && tick->agents->goals[other] == end)) {
            *way = end;
            count++;
        }
    }
    return count;
}

static bool has_edge(const edge_lists *out, uint32_t from, uint32_t to) {
    bool has = false;
    for (uint32_t i = 0; i < edge_count(out, from); i++) {
        has |= first_edge(out, from)[i] == to;
    }
    return has;
}

/* Whether pushing would only drive the other agent deeper into a corridor that it must leave. A
 * one-way aisle has its own way out. */
static bool must_change_places(const pibt *tick, uint32_t pusher, uint32_t pushed, uint32_t behind,
                               uint32_t ahead) {
    const crowd *const agents = tick->agents;
    if (agents->tables[pusher] == agents->tables[pushed]) {
        return false;
    }
    for (uint32_t way = 0;
         distance_for(agents, pusher, ahead) < distance_for(agents, pusher, behind);
         behind = ahead, ahead = way) {
        const uint32_t count = ways_on(tick, behind, ahead, &way);
        if (!has_edge(&agents->map->out, ahead, behind)) {
            return false;
        }
        if (count != 1) {
            return count == 0 &&
                   distance_for(agents, pushed, behind) < distance_for(agents, pushed, ahead);
        }
    }
    return behind == agents->goals[pusher] && has_edge(&agents->map->out, ahead, behind) &&
           distance_for(agents, pushed, behind) < distance_for(agents, pushed, ahead);
}

static bool has_junction_behind(const pibt *tick, uint32_t ahead, uint32_t here) {
    uint32_t count = 1;
    for (uint32_t way = 0, steps = 0; count == 1 && steps < LONGEST_CORRIDOR;
         ahead = here, here = way, steps++) {
        count = ways_on(tick, ahead, here, &way);
    }
    return count > 1;
}

/* The partner stands in the corridor ahead, or is about to follow into it and must go first. */
static uint32_t find_partner(const pibt *tick, uint32_t agent, uint32_t best) {
    const edge_lists *const out = &tick->agents->map->out;
    const uint32_t here = tick->from[agent];
    uint32_t way = 0;
    if (best == here || ways_on(tick, here, best, &way) > 1 || !has_edge(out, best, here)) {
        return NOTHING;
    }
    uint32_t partner = tick->standing.items[best];
    partner = partner != NOTHING && tick->to.items[partner] == NOTHING &&
                      must_change_places(tick, agent, partner, here, best)
                  ? partner
                  : NOTHING;
    for (uint32_t i = 0; partner == NOTHING && i < edge_count(out, here); i++) {
        const uint32_t end = first_edge(out, here)[i];
        const uint32_t other = tick->standing.items[end];
        partner =
            end != best && other != NOTHING && must_change_places(tick, other, agent, here, best)
                ? other
                : NOTHING;
    }
    return partner != NOTHING && has_edge(out, tick->from[partner], here) &&
                   has_junction_behind(tick, best, here)
               ? partner
               : NOTHING;
}

/* Among equally good vertices, staying comes first and pushing last. */
static chooser list_choices(pibt *tick, uint32_t agent, bool is_forced, uint64_t *choices) {
    const crowd *const agents = tick->agents;
    const edge_lists *const out = &agents->map->out;
    const uint32_t here = tick->from[agent];
    const uint32_t own = distance_for(agents, agent, here);
    const uint32_t degree = is_forced || own != 0 ? edge_count(out, here) : 0;
    uint64_t chance = random_next(&tick->random);
    chooser made = {.agent = agent, .is_forced = is_forced};
    for (uint32_t i = 0; i <= degree; i++, chance = chance >> 7 | chance << 57) {
        const uint32_t end = i < degree ? first_edge(out, here)[i] : here;
        const uint32_t distance = distance_for(agents, agent, end);
        const uint64_t loss = own == NOTHING ? 1 : MIN(distance + 1 - own, UINT16_MAX);
        const uint64_t tie =
            end == here ? 0
                        : 1 + (chance & 0x7F) + (tick->standing.items[end] != NOTHING ? 0x80 : 0);
        if (distance != NOTHING || own == NOTHING) {
            const uint64_t choice = loss << 48 | tie << 32 | end;
            uint32_t place = made.count++;
            for (; place > 0 && choices[place - 1] > choice; place--) {
                choices[place] = choices[place - 1];
            }
            choices[place] = choice;
        }
    }
    made.partner = find_partner(tick, agent, (uint32_t)choices[0]);
    return made;
}

/* Claims the chooser's next vertex. With a partner, it goes through them from the worst. */
static bool claim_next(pibt *tick, chooser *top, const uint64_t *choices) {
    while (top->tried < top->count) {
        const uint32_t place = top->partner != NOTHING ? top->count - ++top->tried : top->tried++;
        const uint32_t vertex = (uint32_t)choices[place];
        tick->to.items[top->agent] = NOTHING;
        if (astar_pibt_claim(tick, top->agent, vertex)) {
            return true;
        }
        if (vertex == tick->from[top->agent] && !top->is_forced && top != tick->choosers) {
            break;
        }
    }
    return false;
}

/* Within the crowd round a shared goal, an agent only asks the others to go on. So it comes to
 * rest. */
static bool choose(pibt *tick, uint32_t first) {
    chooser *top = tick->choosers;
    uint64_t *choices = tick->choices;
    *top = list_choices(tick, first, tick->coming.items[tick->from[first]] != NOTHING, choices);
    for (;;) {
        if (!claim_next(tick, top, choices)) {
            tick->to.items[top->agent] = tick->from[top->agent];
            tick->coming.items[tick->from[top->agent]] = top->agent;
            if (top == tick->choosers) {
                return false;
            }
            choices -= (--top)->count;
            continue;
        }
        const uint32_t other = tick->standing.items[tick->to.items[top->agent]];
        if (other == NOTHING || tick->to.items[other] != NOTHING) {
            break;
        }
        const goal_table *const table = tick->agents->tables[top->agent];
        const bool is_forced =
            top->is_forced || tick->agents->tables[other] != table ||
            distance_for(tick->agents, top->agent, tick->from[top->agent]) > table->crowd_radius;
        choices += (top++)->count;
        *top = list_choices(tick, other, is_forced, choices);
    }
    for (size_t i = (size_t)(top - tick->choosers) + 1; i-- > 0;) {
        const chooser done = tick->choosers[i];
        if (done.partner != NOTHING && done.tried == 1 && tick->to.items[done.partner] == NOTHING) {
            astar_pibt_claim(tick, done.partner, tick->from[done.agent]);
        }
    }
    return true;
}

/* Each agent has a table of its own, so hardly any of these is in the cache. */
static void prefetch_distances(const pibt *tick, uint32_t agent) {
    const roads *const map = tick->agents->map;
    const char *const steps = tick->agents->tables[agent]->steps;
    for (uint32_t i = 0; i < edge_count(&map->out, tick->from[agent]); i++) {
        PREFETCH(steps +
                 ((size_t)first_edge(&map->out, tick->from[agent])[i] << (1 + map->is_wide)));
    }
}

bool astar_pibt_finish(pibt *tick, const uint32_t *order) {
    for (uint32_t i = 0; i < tick->agents->count; i++) {
        prefetch_distances(tick, order[MIN(i + LOOK_AHEAD, tick->agents->count - 1)]);
        if (tick->to.items[order[i]] == NOTHING && !choose(tick, order[i])) {
            return false;
        }
    }
    return true;
}
