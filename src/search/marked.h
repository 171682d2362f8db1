/* Marked cells. Around most cells the ground is plain, so a search may jump over them and skip
 * their needless successors. A cell is marked if that is not so: it lies beside an avoided cell or
 * a link's end, on a joined edge, or on one of several goals. There a search asks the graph for the
 * successors, and so needs no code for any kind of move. */
#ifndef SEARCH_MARKED_H
#define SEARCH_MARKED_H

#include "grid/geometry/avoid.h"

/* It starts as zeros. */
typedef struct marked_cells {
    uint8_t *bits;          /* They are laid out as a plane of the grid's bitboards. */
    uint8_t *lasting;       /* The same, for only the grid's own links and edges. */
    uint64_t revision;      /* The grid's, when those were last marked; 0 before that. */
    astar_rectangle *areas; /* The marks for one query. */
    size_t area_count;
    size_t area_capacity;
    uint64_t avoided_changes; /* The areas are those of this list alone, unless it is 0. */
    uint64_t changes;
} marked_cells;

/* Brings the marks up to date, in time for what has changed. `avoided` may be NULL. It returns
 * false when out of memory. */
bool astar_marked_set(marked_cells *marked, const astar_grid *grid, const astar_allocator *memory,
                      const avoided_cells *avoided, astar_points goals);

void astar_marked_free(marked_cells *marked, const astar_allocator *memory);

#endif
