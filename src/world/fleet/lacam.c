/* LaCAM (Okumura, 2023) is a depth-first search over the positions of the whole fleet. PIBT gives a
 * configuration's first successor. Each time that the search comes back, it fixes the moves of the
 * first few agents in another way, and lets PIBT do the rest. So in the end it tries them all. */
#include "world/fleet/fleet.h"

enum {
    MOST_BYTES = 1 << 29,
    BUCKET_BITS = 17,
    RESTART_ODDS = 1000
};

typedef struct configuration {
    struct configuration *parent;
    struct configuration *next_in_bucket;
    struct configuration *older; /* They are all in this chain, by which they are freed. */
    struct configuration *above; /* The open ones form a stack, from which any can be taken. */
    struct configuration *below;
    uint32_t time;
    uint32_t fixed;     /* How many agents' moves the next attempt fixes. */
    uint32_t numbers[]; /* Each agent's vertex, the agents by priority, and the fixed moves. */
} configuration;

typedef struct lacam {
    const crowd *agents;
    pibt *tick;
    configuration **buckets;
    configuration *top;
    configuration *newest;
    size_t bytes;
} lacam;

static void take_out(lacam *search, configuration *taken) {
    *(taken->above != NULL ? &taken->above->below : &search->top) = taken->below;
    if (taken->below != NULL) {
        taken->below->above = taken->above;
    }
    taken->above = taken->below = NULL;
}

static void put_on_top(lacam *search, configuration *moved) {
    if (moved->fixed > search->agents->count) {
        return;
    }
    if (moved->above != NULL || moved == search->top) {
        take_out(search, moved);
    }
    moved->below = search->top;
    if (search->top != NULL) {
        search->top->above = moved;
    }
    search->top = moved;
}

/* Finds a configuration, or else makes it. Agents on their goals go to the back of the order. */
static configuration *reach(lacam *search, configuration *parent, const uint32_t *vertices,
                            const uint32_t *order) {
    const size_t count = search->agents->count;
    uint64_t hash = 0;
    for (size_t i = 0; i < count; i++) {
        hash = (hash + vertices[i]) * UINT64_C(0x9E3779B97F4A7C15);
    }
    configuration **const bucket = &search->buckets[hash >> (64 - BUCKET_BITS)];
    for (configuration *known = *bucket; known != NULL; known = known->next_in_bucket) {
        if (memcmp(known->numbers, vertices, count * sizeof *vertices) == 0) {
            return known;
        }
    }
    const size_t bytes = sizeof(configuration) + 3 * count * sizeof *vertices;
    configuration *const made = memory_take(search->agents->map->memory, bytes, 1);
    if (made == NULL) {
        return NULL;
    }
    *made = (configuration){.parent = parent,
                            .next_in_bucket = *bucket,
                            .older = search->newest,
                            .time = parent != NULL ? parent->time + 1 : 0};
    memcpy(made->numbers, vertices, count * sizeof *vertices);
    for (size_t turn = 0, kept = count; turn < 2; turn++) {
        for (size_t i = 0; i < count; i++) {
            if ((vertices[order[i]] == search->agents->goals[order[i]]) == (turn == 1)) {
                made->numbers[kept++] = order[i];
            }
        }
    }
    search->bytes += bytes + 2 * sizeof(void *);
    return search->newest = *bucket = made;
}

/* Makes the next attempt. The fixed moves count up like the digits of a number. If one of them
 * fails, so would all the attempts that begin like it. */
static bool try_next(lacam *search, configuration *from) {
    const crowd *const agents = search->agents;
    const edge_lists *const out = &agents->map->out;
    const uint32_t *const order = from->numbers + agents->count;
    uint32_t *const digits = from->numbers + 2 * (size_t)agents->count;
    uint32_t used = 0;
    bool is_legal = true;
    astar_pibt_begin(search->tick, from->numbers);
    for (; is_legal && used < from->fixed; used++) {
        const uint32_t here = from->numbers[order[used]];
        const uint32_t degree = edge_count(out, here);
        const uint32_t move = (digits[used] + from->time + here) % (degree + 1);
        const uint32_t vertex = move < degree ? first_edge(out, here)[move] : here;
        is_legal = distance_for(agents, order[used], vertex) != NOTHING &&
                   astar_pibt_claim(search->tick, order[used], vertex);
    }
    is_legal = is_legal && astar_pibt_finish(search->tick, order);
    astar_pibt_end(search->tick);
    while (used > 0 && ++digits[used - 1] > edge_count(out, from->numbers[order[used - 1]])) {
        used--;
    }
    from->fixed += used == 0;
    memset(digits + used, 0, (MIN(from->fixed, agents->count) - used) * sizeof *digits);
    if (from->fixed > agents->count) {
        take_out(search, from);
    }
    return is_legal;
}

static bool trace(planning *work, const configuration *last) {
    const crowd *const agents = &work->fleet->agents;
    bool has_memory = true;
    for (const configuration *at = last; has_memory && at != NULL; at = at->parent) {
        for (uint32_t i = 0; has_memory && i < agents->count; i++) {
            number_list *const path = &work->paths[i];
            const bool is_away = at->numbers[i] != agents->goals[i];
            if (path->count == 0 && (is_away || at->time == 0)) {
                has_memory =
                    list_fill(path, agents->map->memory, at->time + 1 + is_away, agents->goals[i]);
            }
            if (path->count > 0) {
                path->items[at->time] = at->numbers[i];
            }
        }
    }
    return has_memory;
}

static int by_key(const void *first, const void *second) {
    const uint64_t *const one = first;
    const uint64_t *const other = second;
    return (*one > *other) - (*one < *other);
}

/* At first, whoever has the farthest to go comes first. */
static void sort_by_distance(const crowd *agents, uint64_t *keys, uint32_t *order) {
    for (uint32_t i = 0; i < agents->count; i++) {
        keys[i] = (uint64_t)~distance_for(agents, i, agents->starts[i]) << 32 | i;
    }
    qsort(keys, agents->count, sizeof *keys, by_key);
    for (uint32_t i = 0; i < agents->count; i++) {
        order[i] = (uint32_t)keys[i];
    }
}

static bool run(lacam *search, planning *work) {
    const crowd *const agents = search->agents;
    sort_by_distance(agents, search->tick->choices, work->fleet->order.items);
    configuration *const root = reach(search, NULL, agents->starts, work->fleet->order.items);
    configuration *next = root;
    const uint32_t farthest = work->fleet->order.items[0];
    uint64_t patience =
        256 + UINT64_C(8) * distance_for(agents, farthest, agents->starts[farthest]);
    for (uint64_t round = 1; next != NULL; round++) {
        if (memcmp(next->numbers, agents->goals, agents->count * sizeof *agents->goals) == 0) {
            work->result->outcome = ASTAR_FOUND;
            return trace(work, next);
        }
        if (round == patience) {
            const bool has_memory = astar_plan_in_turn(work, 16 * patience * agents->count);
            if (!has_memory || work->result->outcome == ASTAR_FOUND) {
                return has_memory;
            }
            patience *= 2;
        }
        /* A search that goes in circles now and then does better from the start. */
        const bool restarts =
            next->fixed > 0 && random_below(&search->tick->random, RESTART_ODDS) == 0;
        put_on_top(search, restarts ? root : next);
        if (search->top == NULL || search->bytes > MOST_BYTES ||
            (round % 16 == 0 && !astar_planning_report(work))) {
            work->result->outcome = search->top == NULL ? ASTAR_NO_PATH : ASTAR_LIMIT;
            return true;
        }
        configuration *const from = search->top;
        next = try_next(search, from)
                   ? reach(search, from, search->tick->to.items, from->numbers + agents->count)
                   : from;
    }
    return false;
}

bool astar_lacam(planning *work) {
    const astar_allocator *const memory = &work->fleet->memory;
    if (work->fleet->agents.count == 0) {
        work->result->outcome = ASTAR_FOUND;
        return true;
    }
    lacam search = {.agents = &work->fleet->agents,
                    .tick = &work->fleet->tick,
                    .buckets = (configuration **)memory_zeroed(memory, 1 << BUCKET_BITS,
                                                               sizeof(configuration *))};
    const bool has_memory = search.buckets != NULL && run(&search, work);
    for (configuration *each = search.newest, *next = NULL; each != NULL; each = next) {
        next = each->older;
        memory_free(memory, each);
    }
    memory_free(memory, (void *)search.buckets);
    return has_memory;
}
