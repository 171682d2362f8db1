#include "index/trails.h"

#include "base/array.h"
#include "base/compiler.h"
#include "core/legs.h"

#include <string.h>

typedef uint16_t run_count;

enum {
    MOST_JOINED_RUNS = 64
};

/* The runs of a trail, in the order of walking. */
typedef struct run_reader {
    const uint8_t *runs;
    size_t count;
    bool backwards;
} run_reader;

static run_reader read_trail(const trail_store *store, trail which) {
    const uint8_t *const start = store->bytes + which / 2;
    run_count count = 0;
    memcpy(&count, start, sizeof count);
    return (run_reader){start + sizeof count, count, which % 2 != 0};
}

/* A run is `direction * LONGEST_RUN + steps - 1`, so one bit turns it around. */
FORCE_INLINE uint8_t run_at(run_reader reader, size_t i) {
    return reader.backwards ? (uint8_t)(reader.runs[reader.count - 1 - i] ^ LONGEST_RUN)
                            : reader.runs[i];
}

/* Appends a header, and returns the room after it. */
static uint8_t *open_trail(trail_store *store, size_t runs, size_t room, trail *made) {
    const run_count count = (run_count)runs;
    if (!ARRAY_RESERVE(store->memory, store->bytes, store->capacity,
                       store->size + sizeof count + room)) {
        return NULL;
    }
    uint8_t *const start = store->bytes + store->size;
    memcpy(start, &count, sizeof count);
    *made = (trail)(store->size * 2);
    store->size += sizeof count + room;
    return start + sizeof count;
}

static size_t runs_for(int32_t steps) {
    return (size_t)(steps + LONGEST_RUN - 1) / LONGEST_RUN;
}

static uint8_t *write_runs(uint8_t *runs, direction way, int32_t steps) {
    for (; steps > 0; steps -= LONGEST_RUN) {
        *runs++ = (uint8_t)((int32_t)way * LONGEST_RUN + MIN(steps, LONGEST_RUN) - 1);
    }
    return runs;
}

bool astar_trail_between(trail_store *store, astar_point from, astar_point to, trail *made) {
    const legs way = legs_between(ASTAR_NEIGHBOURS_8, from, to);
    const size_t count = runs_for(way.sweep_steps) + runs_for(way.jump_steps);
    uint8_t *const runs = open_trail(store, count, count, made);
    if (runs != NULL) {
        write_runs(write_runs(runs, way.sweep_way, way.sweep_steps), way.jump_way, way.jump_steps);
    }
    return runs != NULL;
}

bool astar_trail_join(trail_store *store, trail first, trail second, trail *made) {
    const trail parts[2] = {first, second};
    const size_t counts[2] = {read_trail(store, first).count, read_trail(store, second).count};
    const size_t total = counts[0] + counts[1];
    const bool copies = counts[0] > 0 && counts[1] > 0 && total <= MOST_JOINED_RUNS;
    uint8_t *room = open_trail(store, copies ? total : 0, copies ? total : sizeof parts, made);
    if (room == NULL) {
        return false;
    }
    if (!copies) {
        memcpy(room, parts, sizeof parts);
        return true;
    }
    for (size_t part = 0; part < 2; part++) {
        const run_reader reader = read_trail(store, parts[part]);
        for (size_t i = 0; i < reader.count; i++) {
            *room++ = run_at(reader, i);
        }
    }
    return true;
}

static astar_point *walk_runs(run_reader reader, astar_point *last) {
    astar_point here = *last;
    for (size_t i = 0; i < reader.count; i++) {
        const size_t run = run_at(reader, i);
        const direction way = (direction)(run / LONGEST_RUN);
        const astar_point end = RUN_OFFSETS[way][run % LONGEST_RUN];
        write_run(last, here, way);
        here = (astar_point){here.x + end.x, here.y + end.y};
        last += run % LONGEST_RUN + 1;
    }
    return last;
}

bool astar_trails_walk(const trail_store *store, trail_stack *stack, astar_point **last) {
    while (stack->count > 0) {
        const run_reader reader = read_trail(store, stack->trails[--stack->count]);
        if (reader.count > 0) {
            *last = walk_runs(reader, *last);
            continue;
        }
        if (!ARRAY_RESERVE(stack->memory, stack->trails, stack->capacity, stack->count + 2)) {
            return false;
        }
        trail parts[2];
        memcpy(parts, reader.runs, sizeof parts);
        stack->trails[stack->count++] = reader.backwards ? trail_reversed(parts[0]) : parts[1];
        stack->trails[stack->count++] = reader.backwards ? trail_reversed(parts[1]) : parts[0];
    }
    return true;
}
