/* The grid steps that each arc stands for. With them, a query writes out its path without any
 * searching.
 *
 * An arc's path is stored as a count, followed by that many runs. A run is one byte: a direction,
 * and 1 to 8 steps. A long shortcut is instead a count of 0, followed by the two paths that it
 * joins. Most arcs are short, and those with the same steps share one path. */
#ifndef INDEX_ARC_PATHS_H
#define INDEX_ARC_PATHS_H

#include "grid/moves.h"

#include <stddef.h>

/* Twice the path's offset in the store, plus 1 if it is to be read backwards. */
typedef uint32_t arc_path;

typedef struct arc_path_store {
    const astar_allocator *memory;
    uint8_t *bytes;
    size_t size;
    size_t capacity;
    struct short_path *recent; /* by hash, while the store is built */
} arc_path_store;

/* Paths that wait to be unpacked. The last one is next. */
typedef struct arc_path_stack {
    const astar_allocator *memory;
    arc_path *paths;
    size_t count;
    size_t capacity;
} arc_path_stack;

static inline arc_path arc_path_reversed(arc_path forwards) {
    return forwards ^ 1U;
}

direction astar_arc_path_first_step(const arc_path_store *store, arc_path which);

/* These three return false when out of memory. */

/* Stores the path between two points that takes its diagonal steps first. */
bool astar_arc_path_between(arc_path_store *store, astar_point from, astar_point to,
                            arc_path *made);

bool astar_arc_path_join(arc_path_store *store, arc_path first, arc_path second, arc_path *made);

/* Writes out the cells of all the stack's paths, and empties it. `*last` points to the cell to
 * start from, and afterwards to the last cell written. */
bool astar_arc_paths_unpack(const arc_path_store *store, arc_path_stack *stack, astar_point **last);

#endif
