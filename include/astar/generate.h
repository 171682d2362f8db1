/* Generated maps. The same options give the same map on every platform. The top-left and
 * bottom-right cells are always free. A path joins them, under the corner rule that
 * astar_generator_cut_corners gives. */
#ifndef ASTAR_GENERATE_H
#define ASTAR_GENERATE_H

#include "astar/grid.h"

#include <stddef.h>

typedef enum astar_generator {
    ASTAR_GENERATOR_EMPTY,
    ASTAR_GENERATOR_RANDOM,
    ASTAR_GENERATOR_MAZE,
    ASTAR_GENERATOR_CHECKERBOARD,
    ASTAR_GENERATOR_ROOMS
} astar_generator;

/* What to generate. Start from ASTAR_GENERATE_OPTIONS_INIT. */
typedef struct astar_generate_options {
    int32_t width;
    int32_t height;
    uint64_t seed;
    double density; /* the chance of a wall in a random map, from 0 to 1 */
    const astar_allocator *allocator;
} astar_generate_options;

#define ASTAR_GENERATE_OPTIONS_INIT                                                                \
    { 20, 20, 1, 0.3, NULL }

/* Makes a grid; NULL options are the defaults. */
ASTAR_API astar_status astar_generate(astar_generator generator,
                                      const astar_generate_options *options, astar_grid **grid);

/* A generator's name on the command line, or NULL past the last one. */
ASTAR_API const char *astar_generator_name(astar_generator generator);

/* The corner rule that a generator's maps are meant for. */
ASTAR_API astar_cut_corners astar_generator_cut_corners(astar_generator generator);

#endif
