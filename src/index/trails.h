/* Trails: the steps of every arc, stored so that a path is written out without any searching.
 *
 * A trail is a count and that many runs, one byte each: a direction and 1 to 8 steps. One that
 * would be long is instead a count of 0 and the two trails that it joins. Most arcs are short, and
 * share a trail with others. */
#ifndef INDEX_TRAILS_H
#define INDEX_TRAILS_H

#include "grid/moves.h"

#include <stddef.h>

/* Twice a trail's offset in the store, plus 1 to walk it backwards. */
typedef uint32_t trail;

typedef struct trail_store {
    const astar_allocator *memory;
    uint8_t *bytes;
    size_t size;
    size_t capacity;
    struct short_trail *recent; /* by hash, while the store is built */
} trail_store;

/* Trails that wait to be walked; the last is next. */
typedef struct trail_stack {
    const astar_allocator *memory;
    trail *trails;
    size_t count;
    size_t capacity;
} trail_stack;

static inline trail trail_reversed(trail forwards) {
    return forwards ^ 1U;
}

direction astar_trail_first_step(const trail_store *store, trail which);

/* These three return false when out of memory. */

/* Stores the diagonal-then-straight way between two points. */
bool astar_trail_between(trail_store *store, astar_point from, astar_point to, trail *made);

bool astar_trail_join(trail_store *store, trail first, trail second, trail *made);

/* Walks and empties the stack. `*last` is the point to start from, and then the last one written.
 */
bool astar_trails_walk(const trail_store *store, trail_stack *stack, astar_point **last);

#endif
