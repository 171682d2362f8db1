/* What every kind of picture shows: a map, how far a search has come on it, and a path. */
#ifndef RENDER_SCENE_H
#define RENDER_SCENE_H

#include "astar/astar.h"

typedef enum cell_mark {
    MARK_FRONTIER = 1,
    MARK_EXPANDED = 2,
    MARK_PATH = 4
} cell_mark;

/* Costs are shown in this many tones, from the cheapest on. */
enum {
    TONE_COUNT = 8
};

/* What a cell looks like. Each of the first three is followed by its darker tones. */
typedef enum shade {
    SHADE_FLOOR = 0,
    SHADE_FRONTIER = TONE_COUNT,
    SHADE_EXPANDED = 2 * TONE_COUNT,
    SHADE_TOO_NEAR = 3 * TONE_COUNT, /* floor that a robot's radius takes */
    SHADE_UNKNOWN,
    SHADE_WALL,
    SHADE_COUNT
} shade;

typedef struct scene {
    const astar_grid *terrain; /* the map as it was read */
    const astar_grid *grid;    /* as it is searched: the same, or inflated */
    const uint8_t *unknown;    /* may be NULL, as may `marks` */
    const uint8_t *marks;      /* cell_mark bits, row by row */
    int32_t width;
    int32_t height;
    uint8_t dearest;
    uint8_t tones[256]; /* by cost */
    bool has_start;
    bool has_goal;
    astar_point start;
    astar_point goal;
    const astar_point *path;
    size_t path_count;
} scene;

/* A rectangle of cells, for pictures with fewer dots than the map has cells. */
typedef struct block {
    astar_point corner;
    int32_t width;
    int32_t height;
} block;

/* What a block holds. */
typedef struct tally {
    uint32_t cells;
    uint32_t walls;
    uint32_t unknown;
    uint32_t too_near;
    uint32_t cost_sum; /* of the rest */
    uint32_t marks;    /* of any of them */
} tally;

/* A scene of a map alone. */
scene scene_of(const astar_grid *terrain, const astar_grid *grid, const uint8_t *unknown);

/* Gives a scene its ends. */
void scene_set_ends(scene *shown, astar_point start, astar_point goal);

/* Sets MARK_PATH on the cells under the scene's path. */
void scene_mark_path(const scene *shown, uint8_t *marks);

/* Looks at no more than `most_samples` cells along each side of the block. */
tally scene_tally(const scene *shown, block area, int32_t most_samples);

/* The mean cost of a block's usable cells, or ASTAR_WALL if it has none. */
uint8_t tally_cost(tally held);

/* The shade of a block's usable cells, and the one shade that stands best for all of it. */
shade scene_floor_shade(const scene *shown, tally held);
shade scene_shade(const scene *shown, tally held);

static inline size_t scene_cell(const scene *shown, astar_point point) {
    return (size_t)point.y * (size_t)shown->width + (size_t)point.x;
}

static inline bool block_holds(block area, astar_point point) {
    return point.x >= area.corner.x && point.x < area.corner.x + area.width &&
           point.y >= area.corner.y && point.y < area.corner.y + area.height;
}

static inline int32_t divide_up(int32_t amount, int32_t by) {
    return (amount + by - 1) / by;
}

#endif
