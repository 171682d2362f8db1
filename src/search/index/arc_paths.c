#include "search/index/arc_paths.h"

#include "base/array.h"
#include "base/compiler.h"
#include "search/legs.h"

typedef uint16_t run_count;

enum {
    MAX_JOINED_RUNS = 64,
    RECENT_BITS = 13
};

typedef struct short_path {
    uint64_t bytes; /* all of them, with the count */
    arc_path stored;
} short_path;

/* Reads a path's runs, forwards or backwards. */
typedef struct run_reader {
    const uint8_t *runs;
    size_t count;
    bool backwards;
} run_reader;

static run_reader read_path(const arc_path_store *store, arc_path which) {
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

/* The first or second half of a long shortcut, in the direction of reading. */
static arc_path part_of(run_reader reader, bool is_second) {
    arc_path parts[2];
    memcpy(parts, reader.runs, sizeof parts);
    return reader.backwards ? arc_path_reversed(parts[!is_second]) : parts[is_second];
}

direction astar_arc_path_first_step(const arc_path_store *store, arc_path which) {
    run_reader reader = read_path(store, which);
    while (reader.count == 0) {
        reader = read_path(store, part_of(reader, false));
    }
    return (direction)(run_at(reader, 0) / LONGEST_RUN);
}

/* Appends a header, and returns the room after it. */
static uint8_t *append_path(arc_path_store *store, size_t runs, size_t room, arc_path *made) {
    const run_count count = (run_count)runs;
    if (!ARRAY_RESERVE(store->memory, store->bytes, store->capacity,
                       store->size + sizeof count + room)) {
        return NULL;
    }
    uint8_t *const start = store->bytes + store->size;
    memcpy(start, &count, sizeof count);
    *made = (arc_path)(store->size * 2);
    store->size += sizeof count + room;
    return start + sizeof count;
}

/* If an equal path was stored recently, drops the newest one and gives that one instead. */
static bool share_newest(arc_path_store *store, arc_path *made) {
    const size_t start = *made / 2;
    uint64_t bytes = 0;
    if (store->size - start > sizeof bytes) {
        return true;
    }
    if (store->recent == NULL) {
        store->recent = memory_zeroed(store->memory, 1U << RECENT_BITS, sizeof *store->recent);
        if (store->recent == NULL) {
            return false;
        }
    }
    for (size_t i = store->size; i > start; i--) {
        bytes = bytes << 8 | store->bytes[i - 1];
    }
    short_path *const known =
        &store->recent[bytes * UINT64_C(0x9E3779B97F4A7C15) >> (64 - RECENT_BITS)];
    if (known->bytes == bytes) {
        store->size = start;
        *made = known->stored;
    }
    *known = (short_path){bytes, *made};
    return true;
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

bool astar_arc_path_between(arc_path_store *store, astar_point from, astar_point to,
                            arc_path *made) {
    const legs way = legs_between(ASTAR_NEIGHBOURS_8, from, to);
    const size_t count = runs_for(way.first_steps) + runs_for(way.second_steps);
    uint8_t *const runs = append_path(store, count, count, made);
    if (runs != NULL) {
        write_runs(write_runs(runs, way.first_way, way.first_steps), way.second_way,
                   way.second_steps);
    }
    return runs != NULL && share_newest(store, made);
}

bool astar_arc_path_join(arc_path_store *store, arc_path first, arc_path second, arc_path *made) {
    const arc_path parts[2] = {first, second};
    const size_t counts[2] = {read_path(store, first).count, read_path(store, second).count};
    const size_t total = counts[0] + counts[1];
    const bool copies = counts[0] > 0 && counts[1] > 0 && total <= MAX_JOINED_RUNS;
    uint8_t *room = append_path(store, copies ? total : 0, copies ? total : sizeof parts, made);
    if (room == NULL) {
        return false;
    }
    if (!copies) {
        memcpy(room, parts, sizeof parts);
        return true;
    }
    for (size_t part = 0; part < 2; part++) {
        const run_reader reader = read_path(store, parts[part]);
        for (size_t i = 0; i < reader.count; i++) {
            *room++ = run_at(reader, i);
        }
    }
    return share_newest(store, made);
}

/* Always writes the cells of a full-length run, and then advances only by the run's true length.
 * That avoids a branch that could not be predicted. */
static astar_point *unpack_runs(run_reader reader, astar_point *last) {
    const ptrdiff_t onward = reader.backwards ? -1 : 1;
    const size_t turned = reader.backwards ? LONGEST_RUN : 0;
    const uint8_t *next = reader.runs + (reader.backwards ? reader.count - 1 : 0);
    quad here = QUAD(last->x, last->y, last->x, last->y);
    for (size_t left = reader.count; left > 0; left--, next += onward) {
        const size_t run = *next ^ turned;
        const astar_point *const offsets = RUN_OFFSETS[run / LONGEST_RUN];
        for (size_t step = 0; step < LONGEST_RUN; step += 2) {
            quad pair;
            memcpy(&pair, offsets + step, sizeof pair);
            pair = QUAD_SUM(pair, here);
            memcpy(last + 1 + step, &pair, sizeof pair);
        }
        const astar_point end = offsets[run % LONGEST_RUN];
        here = QUAD_SUM(here, QUAD(end.x, end.y, end.x, end.y));
        last += run % LONGEST_RUN + 1;
    }
    return last;
}

bool astar_arc_paths_unpack(const arc_path_store *store, arc_path_stack *stack,
                            astar_point **last) {
    while (stack->count > 0) {
        const run_reader reader = read_path(store, stack->paths[--stack->count]);
        if (reader.count > 0) {
            *last = unpack_runs(reader, *last);
            continue;
        }
        if (!ARRAY_RESERVE(stack->memory, stack->paths, stack->capacity, stack->count + 2)) {
            return false;
        }
        stack->paths[stack->count++] = part_of(reader, true);
        stack->paths[stack->count++] = part_of(reader, false);
    }
    return true;
}
