/* A world is a map, with the rules by which one kind of unit moves on it. Positions, lengths and
 * costs are in the map's units here, going in and coming out.
 *
 * The world follows edits of its map's grid: each query first catches up, in time for the area that
 * was touched. Threads may share a world once astar_world_prepare has seen their options, for as
 * long as nothing is edited. Each needs its own planner. */
#ifndef ASTAR_WORLD_H
#define ASTAR_WORLD_H

#include "astar/io.h"
#include "astar/unit.h"

/* Start from ASTAR_RULES_INIT. */
typedef struct astar_rules {
    astar_unit unit;
    /* NULL for those of the map's grid. The step lengths follow from the map's place, as does the
     * wrapping of a globe. Heights are in the map's own unit of length. */
    const astar_moves *moves;
    astar_units units;                                /* to measure in; by default, on the ground */
    void (*note)(void *context, const char *message); /* gets warnings; may be NULL */
    void *note_context;
} astar_rules;

#define ASTAR_RULES_INIT                                                                           \
    { ASTAR_UNIT_INIT, NULL, ASTAR_UNITS_NONE, NULL, NULL }

/* Only the library makes and changes one. */
typedef struct astar_world {
    const astar_map *map;
    /* The map with the unit's costs, the keep-out areas, the moves and the links. The first area or
     * link that is added may replace these two grids. */
    const astar_grid *floor;
    const astar_grid *grid;           /* the floor, less what the unit's body cannot reach */
    const uint8_t *kept_out;          /* row by row, 1 in a keep-out area; may be NULL */
    const astar_transform *transform; /* NULL if it counts in cells */
    astar_units units;
    double cell_length; /* what the grids' length of 1 is in these units */
    double full_turn;   /* if x is a longitude, the globe's width; else 0 */
} astar_world;

/* The map must outlive the world, and may have many. `rules` and `error` may be NULL. */
ASTAR_API astar_status astar_world_create(const astar_map *map, const astar_rules *rules,
                                          astar_world **world, astar_error *error);

/* Frees a world. Planners and fields that were made for it can then only be destroyed. */
ASTAR_API void astar_world_destroy(astar_world *world);

/* Closes the cells that a rectangle touches. */
ASTAR_API astar_status astar_world_keep_out(astar_world *world, astar_position corner,
                                            astar_position opposite);

/* Closes a rectangle of cells. */
ASTAR_API astar_status astar_world_keep_out_cells(astar_world *world, astar_rectangle cells);

/* Adds a link for this world alone. It goes over any that the map has between the same cells. */
ASTAR_API astar_status astar_world_add_link(astar_world *world, astar_link link);

/* Catches up with edits now, so that `floor` and `grid` can be read. */
ASTAR_API astar_status astar_world_refresh(astar_world *world);

/* Finds the cell that holds a position. False if it is off the map. */
ASTAR_API bool astar_world_cell(const astar_world *world, astar_position position,
                                astar_point *cell);

/* Starts or goals. Make a list with the functions below, from zeros, or point one at your own
 * arrays. All but `cells` may then be NULL. */
typedef struct astar_ends {
    size_t count;
    astar_point *cells;        /* -1,-1 for a position off the map */
    astar_position *positions; /* as they were given */
    double *costs;             /* at which a field's ends start; these are always your own */
    int32_t *features;         /* the number of each one's feature; a polygon gives many ends */
    char **ids;                /* its feature's name, or NULL */
    bool has_shapes;           /* some are from a line, a polygon or a raster */
    size_t capacity;
} astar_ends;

/* Adds a position. ASTAR_UNITS_CELLS marks it as a cell whatever the world's units are, and
 * ASTAR_UNITS_NONE is the world's. Gives ASTAR_ERROR_ARGUMENT if the map has no such units. */
ASTAR_API astar_status astar_ends_add(astar_ends *ends, const astar_world *world,
                                      astar_position position, astar_units units);

/* Frees a list that these functions made, and leaves it empty. */
ASTAR_API void astar_ends_free(astar_ends *ends);

/* Finds a path. The result lasts until the next call. NULL options are the defaults. */
ASTAR_API astar_status astar_world_find(astar_world *world, astar_position start,
                                        astar_position goal, const astar_options *options,
                                        astar_result *result);

/* Begins a search from any start to any goal, for astar_step. `*planner` is made if it is NULL, and
 * the caller destroys it. It may have served another world of the same size that still exists. */
ASTAR_API astar_status astar_world_begin(astar_world *world, astar_planner **planner,
                                         const astar_ends *starts, const astar_ends *goals,
                                         const astar_options *options);

/* Begins a field from the starts or, with `toward`, to the goals, for astar_field_step. `*field` is
 * made if it is NULL, or is another grid's. Unless it is half of a corridor, the other ends are
 * NULL. Of the options, it uses the move rule, `step_cost`, `avoid` and `max_cost`. */
ASTAR_API astar_status astar_world_begin_field(astar_world *world, astar_field **field,
                                               const astar_ends *starts, const astar_ends *goals,
                                               bool toward, const astar_options *options);

/* Builds now what these options need, such as an index. `for_many` also builds the regions, which
 * answer "no path" at once, and puts them into the options. Of `progress`, which may be NULL, it
 * uses the callbacks. */
ASTAR_API astar_status astar_world_prepare(astar_world *world, astar_options *options,
                                           bool for_many, const astar_index_options *progress);

typedef enum astar_remark_code {
    ASTAR_REMARK_INVALID,   /* a refusal: the option's value is out of its range */
    ASTAR_REMARK_ALGORITHM, /* a refusal: another algorithm would serve the option */
    ASTAR_REMARK_CONFLICT,  /* a refusal: the option does not go with `other` */
    ASTAR_REMARK_IDLE       /* a note: whatever its value is, the option has no effect here */
} astar_remark_code;

/* All its texts are static. Options have their names on the command line, which the sentence
 * quotes as astar_error does. */
typedef struct astar_remark {
    astar_remark_code code;
    const char *option;
    const char *other; /* may be NULL */
    const char *sentence;
} astar_remark;

/* Any refusal is the first. */
typedef struct astar_remarks {
    size_t count;
    astar_remark items[32];
} astar_remarks;

/* Whether a search with these options can be served. `remarks` may be NULL. */
ASTAR_API astar_status astar_world_check(const astar_world *world, const astar_options *options,
                                         astar_remarks *remarks);

/* Why an end is blocked, or two are not joined. */
typedef enum astar_cause {
    ASTAR_CAUSE_WALLS,
    ASTAR_CAUSE_UNKNOWN_SPACE,
    ASTAR_CAUSE_KEEP_OUT,
    ASTAR_CAUSE_BODY,      /* the floor itself has a path */
    ASTAR_CAUSE_MOVE_RULE, /* there is a way with 8 neighbours and ASTAR_CUT_ALWAYS */
    ASTAR_CAUSE_AVOID,
    ASTAR_CAUSE_ONE_WAY, /* there is a path the other way */
    ASTAR_CAUSE_SLOPES
} astar_cause;

/* `usable` gets the nearest cell that could be used instead and is not behind a wall, or -1,-1. */
ASTAR_API astar_cause astar_world_why_blocked(const astar_world *world, astar_point end,
                                              astar_point *usable);

ASTAR_API astar_cause astar_world_why_no_path(const astar_world *world, astar_point start,
                                              astar_point goal, const astar_options *options);

#endif
