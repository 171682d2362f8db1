/* Seeded random inputs, and inputs from text. */
#ifndef SUPPORT_SAMPLES_H
#define SUPPORT_SAMPLES_H

#include "support/testing.h"

typedef enum terrain_kind {
    TERRAIN_PLAIN,
    TERRAIN_ONE_HIGH_COST,
    TERRAIN_WEIGHTED,
    TERRAIN_PATCHES,
    TERRAIN_ODD_CELLS,
    TERRAIN_REAL_PATCHES,
    TERRAIN_REAL,
    TERRAIN_WIDE_PATCHES, /* from 1e-6 to 1e30 */
    TERRAIN_ONE_REAL_COST,
    TERRAIN_COUNT
} terrain_kind;

enum {
    MOVE_RULE_COUNT = 4
};

/* From `least` to `most`, both included. */
int32_t draw(uint64_t *seed, int32_t least, int32_t most);

/* Scattered walls at some density, or rectangles of them. */
astar_grid *random_grid(uint64_t *seed, int32_t width, int32_t height, terrain_kind terrain);

/* A cost, or a wall, that suits the terrain. */
double random_cost(uint64_t *seed, terrain_kind terrain);

/* At most `side` cells each way, and on the grid. */
astar_rectangle random_area(uint64_t *seed, const astar_grid *grid, int32_t side);

astar_point random_point(uint64_t *seed, const astar_grid *grid);

/* A free cell, if there is one. */
astar_point random_free_point(uint64_t *seed, const astar_grid *grid);

/* Rule 0 is 4 neighbours; the others are 8 under each corner rule. */
astar_options options_for(astar_algorithm algorithm, int32_t rule);

/* Bytes in memory, handed out at most `piece` at a time. */
typedef struct text_source {
    const char *bytes;
    size_t left;
    size_t piece;
} text_source;

astar_source source_of(text_source *text);

astar_grid *grid_from(const char *picture);

/* The grid of a disc. */
static inline astar_status inflate(const astar_grid *source, double radius, double margin,
                                   astar_grid **grid) {
    return astar_grid_derive(source, &(astar_unit){.radius = radius, .margin = margin, .square = 1},
                             grid);
}

/* A map that owns the grid. */
static inline astar_map *map_with(astar_grid *grid) {
    astar_map *map = NULL;
    assert_ok(astar_map_create(grid, &map));
    return map;
}

/* Rows of digits (0 a wall, + above 9) with / between. The text lasts until the next call. */
const char *costs_of(const astar_grid *grid);

#endif
