/* The inside of a world. */
#ifndef WORLD_WORLD_H
#define WORLD_WORLD_H

#include "astar/world.h"
#include "base/compiler.h"
#include "search/frame.h"

enum {
    RULE_SLOT_COUNT = 7, /* 4 neighbours, or 8 or 16 under each corner rule */
    STEP_COST_COUNT = 2
};

typedef struct world_state {
    astar_world shown; /* It comes first, so that a pointer to it is one to the whole. */
    astar_map place;   /* The map, with the world's idea of whether it is a globe. */
    frame units;
    astar_read_options notes;
    astar_unit body;       /* Its sizes are in cells. */
    astar_grid *own_floor; /* Each of these is NULL where the grid before it will do. */
    astar_grid *own_grid;
    /* These are made when a query first needs them. */
    astar_regions *regions[RULE_SLOT_COUNT];
    astar_index *indexes[RULE_SLOT_COUNT][STEP_COST_COUNT];
    astar_planner *planner;
} world_state;

static inline world_state *state_of(astar_world *world) {
    return (world_state *)world;
}

static inline const astar_map *place_of(const astar_world *world) {
    return &((const world_state *)world)->place;
}

/* Gives the world a floor of its own, if it has none, so that it can be edited. */
astar_status astar_world_own_floor(world_state *world);

/* Closes the cells under a mask's walls. ASTAR_ERROR_ARGUMENT if it does not fit the map. */
ASTAR_INTERNAL astar_status astar_world_keep_out_mask(astar_world *world, const astar_map *mask);

/* As astar_ends_add, for a part of a feature. The name is copied. */
ASTAR_INTERNAL astar_status astar_ends_add_part(astar_ends *ends, const astar_world *world,
                                                astar_position position, astar_units units,
                                                uint64_t feature, const char *id);

#define IDLE_KEEP_OUT "`keep-out` has no effect: it holds no free cell of the map"

#endif
