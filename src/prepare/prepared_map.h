/* Everything between "the user chose a map and some options" and "a planner can search": areas to
 * keep out of, the grid as the unit's body sees it, distances turned into cells, regions and
 * indexes. The program and the Python package both use it. It is private, and calls only the public
 * API.
 *
 *     astar_map_set_moves(map, &moves, NULL, &error);
 *     prepared_map prepared = prepared_map_of(map, transform);
 *     prepared_map_keep_out(&prepared, area, &closed);
 *     prepared_map_set_body(&prepared, body);
 *     astar_options options = prepared_map_options(&prepared, asked);
 *     prepared_map_build(&prepared, &options, false, NO_PROGRESS);
 *     ... search `prepared.grid` with `options` ...
 *     prepared_map_free(&prepared);
 */
#ifndef PREPARE_PREPARED_MAP_H
#define PREPARE_PREPARED_MAP_H

#include "prepare/map_moves.h"

enum {
    PREPARED_MOVE_RULES = 7, /* 4 neighbours, or 8 or 16 under each corner rule */
    PREPARED_STEP_COSTS = 2
};

typedef struct prepared_map {
    astar_map *map;                   /* the caller's */
    const astar_transform *transform; /* the caller's; NULL if the user counts in cells */
    double cell_length;               /* what the grid's length of 1 is in the user's units */
    astar_unit body;                  /* in cells */
    astar_grid *derived;              /* NULL if the body is an ordinary single cell */
    const astar_grid *grid;           /* the one to search: the derived grid, or the map's */

    /* Each is built when a query first needs it. */
    astar_regions *regions[PREPARED_MOVE_RULES];
    astar_index *indexes[PREPARED_MOVE_RULES][PREPARED_STEP_COSTS];
} prepared_map;

/* The walls of a mask or, if that is NULL, a rectangle in the user's coordinates. */
typedef struct keep_out_area {
    const astar_map *mask;
    astar_position corner;
    astar_position opposite;
} keep_out_area;

/* Callbacks for the long build of an index, as in astar_index_options. Each may be NULL. */
typedef struct build_progress {
    void (*report)(void *context, double share_done);
    bool (*is_cancelled)(void *context);
    void *context;
} build_progress;

static const build_progress NO_PROGRESS = {NULL, NULL, NULL};

prepared_map prepared_map_of(astar_map *map, const astar_transform *transform);

/* Frees all that was made from the map, but not the map. */
void prepared_map_free(prepared_map *prepared);

/* Turns an area of the map itself into walls, and counts the cells that were free before.
 * ASTAR_ERROR_ARGUMENT if a mask does not fit the map, and ASTAR_ERROR_UNSUPPORTED if it is in
 * another coordinate system. */
astar_status prepared_map_keep_out(prepared_map *prepared, keep_out_area area, uint32_t *closed);

/* Sets the unit that moves, and so `grid`. Its radius and margin are in the user's units. */
astar_status prepared_map_set_body(prepared_map *prepared, astar_unit body);

/* Why prepared_map_set_body gave ASTAR_ERROR_UNSUPPORTED. Options are named in backquotes. */
const char *prepared_map_body_refusal(const prepared_map *prepared);

/* As astar_options_check, for options from prepared_map_options. */
astar_status prepared_map_check(const prepared_map *prepared, const astar_options *options,
                                const char **reason);

/* What a height of 1 is in the user's units. */
static inline double prepared_map_height_length(const prepared_map *prepared) {
    return prepared->cell_length / astar_grid_moves(prepared->grid)->unit_length;
}

/* The clearance of a planner's last path, in cells. NaN where cells are not square. */
double prepared_map_clearance(const prepared_map *prepared, astar_planner *planner);

/* Catches up with edits of the map. Regions are repaired, and stale indexes are dropped, so
 * options that were prepared before an edit must not be used again. Without edits it changes
 * nothing. */
astar_status prepared_map_refresh(prepared_map *prepared);

/* Turns the distances in a user's options into cells, and adds the regions and the index for their
 * move rule, if those have been built. */
astar_options prepared_map_options(const prepared_map *prepared, astar_options asked);

/* Builds the regions and the index that a search needs, if they are missing, and puts just those
 * into its options. Regions pay off over many queries, so a caller may also ask for them. The
 * options must have passed astar_options_check. */
astar_status prepared_map_build(prepared_map *prepared, astar_options *options, bool wants_regions,
                                build_progress progress);

/* The options for a field under the same rules as a search. */
astar_field_options field_options_of(const astar_options *rules, bool toward);

#endif
