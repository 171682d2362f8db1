/* What a query has beyond steps to 4 or 8 neighbours on flat squares. Each algorithm lists the
 * features that it serves. */
#ifndef SEARCH_FEATURES_H
#define SEARCH_FEATURES_H

#include "astar/search.h"
#include "grid/ground.h"

typedef enum feature {
    HAS_HEXAGONS = 1 << 0,
    HAS_LENGTHS = 1 << 1, /* The cells are no equal squares. */
    HAS_WRAP = 1 << 2,
    HAS_DIAGONAL = 1 << 3,
    HAS_SLOPES = 1 << 4,
    HAS_LINKS = 1 << 5,
    HAS_KNIGHTS = 1 << 6,
    HAS_AVOIDED = 1 << 7,
    HAS_TURNS = 1 << 8,
    HAS_UNEVEN_ROWS = 1 << 9, /* They are no equal oblongs either, as on a globe. */
    HAS_ANY_ANGLE = 1 << 10,  /* A planner turns this into other moves. */
    HAS_VEHICLE = 1 << 11,
    EVERY_MOVE = HAS_ANY_ANGLE - 1,
    EVERY_FEATURE = EVERY_MOVE | HAS_ANY_ANGLE,
    /* These touch only some cells, which are then marked. */
    LOCAL_FEATURES = HAS_WRAP | HAS_LINKS | HAS_AVOIDED,
    /* With these, the order of the steps across open ground still does not matter. */
    JUMPABLE_FEATURES = LOCAL_FEATURES | HAS_DIAGONAL | HAS_LENGTHS
} feature;

typedef uint32_t feature_set;

/* A NULL grid stands for flat squares. */
static inline feature_set features_of(const astar_grid *grid, const astar_options *options) {
    const feature_set of_options =
        (options->neighbours == ASTAR_NEIGHBOURS_16 ? HAS_KNIGHTS : 0U) |
        (options->neighbours == ASTAR_NEIGHBOURS_ANY ? HAS_ANY_ANGLE : 0U) |
        (options->avoid.count > 0 ? HAS_AVOIDED : 0U) | (options->turn_cost > 0 ? HAS_TURNS : 0U) |
        (options->vehicle != NULL ? HAS_VEHICLE : 0U);
    if (grid == NULL || grid_is_plain(grid)) {
        return of_options;
    }
    const astar_moves *const moves = &grid->ground->given;
    return of_options | (moves->hex != ASTAR_HEX_NONE ? HAS_HEXAGONS : 0U) |
           (moves->lengths != NULL ? HAS_LENGTHS : 0U) |
           (grid->ground->is_uneven ? HAS_UNEVEN_ROWS : 0U) |
           (moves->wrap != ASTAR_WRAP_NONE ? HAS_WRAP : 0U) |
           (moves->diagonal != 0 ? HAS_DIAGONAL : 0U) |
           (moves->elevation != NULL ? HAS_SLOPES : 0U) | (grid->links.count > 0 ? HAS_LINKS : 0U);
}

#endif
