/* What every kind of picture shows: a map, how far a search has come on it, and a path.
 *
 * A scene decides what each cell looks like. ascii.c prints that as characters. For an image,
 * figure.c draws it with a painter: canvas.c for pixels, or svg.c. This folder needs only libc and
 * the public API; encoders/ has the two formats that need a library. */
#ifndef RENDER_SCENE_H
#define RENDER_SCENE_H

#include "astar/astar.h"

typedef enum cell_mark {
    MARK_FRONTIER = 1,
    MARK_EXPANDED = 2,
    MARK_PATH = 4,
    MARK_BACKWARD = 8 /* by the search from the goal */
} cell_mark;

enum {
    TONE_COUNT = 8, /* for cells' costs, from the cheapest on */
    HEAT_COUNT = 20,
    REGION_COUNT = 10
};

/* What a cell looks like. Each of the first five is followed by its darker tones. */
typedef enum shade {
    SHADE_FLOOR = 0,
    SHADE_FRONTIER = TONE_COUNT,
    SHADE_EXPANDED = 2 * TONE_COUNT,
    SHADE_BACK_FRONTIER = 3 * TONE_COUNT,
    SHADE_BACK_EXPANDED = 4 * TONE_COUNT,
    SHADE_HEAT = 5 * TONE_COUNT,
    SHADE_REGION = SHADE_HEAT + HEAT_COUNT,
    SHADE_TOO_NEAR = SHADE_REGION + REGION_COUNT, /* floor that a unit's body takes */
    SHADE_UNKNOWN,
    SHADE_KEPT_OUT,
    SHADE_WALL,
    SHADE_COUNT
} shade;

typedef struct scene {
    const astar_grid *bare;    /* the map as it was read */
    const astar_grid *terrain; /* with its keep-out areas */
    const astar_grid *grid;    /* as it is searched: the same, or derived */
    const uint8_t *unknown;    /* these three go row by row, and may be NULL */
    const uint8_t *kept_out;
    const uint8_t *marks; /* cell_mark bits */
    int32_t width;
    int32_t height;
    bool is_real;
    double cheapest;
    double max_cost;
    /* A cell's level is its cost or, on a real grid, its cost's place in the range, from 1 to 255.
     */
    uint8_t tones[256]; /* for each level */
    astar_points starts;
    astar_points goals;
    astar_points via;
    astar_points avoid;
    const astar_point *path;
    size_t path_count;
    const astar_arrival *arrivals; /* these two are as in astar_result */
    const astar_position *positions;
    const astar_transform *transform;
    const astar_pose *poses; /* a vehicle's, as in astar_result */
    const astar_vehicle *vehicle;
    double radius;            /* of its body, in cells */
    const astar_fleet *fleet; /* with a plan; may be NULL */
    bool is_moving; /* A vehicle or a fleet is shown at one moment, not all along its way. */
    double moment;  /* In points of the path, or in ticks. */
    const astar_field *field;  /* if there is one, it covers the marks */
    const double *field_costs; /* or a field's costs alone, row by row */
    astar_layer layer;
    const int32_t *end_numbers; /* NULL, or the number by which to colour each of a field's ends */
    size_t reached_count;
    double min_field_cost;
    double max_field_cost;
} scene;

/* A rectangle of cells, for pictures with fewer dots than the map has cells. */
typedef struct block {
    astar_point corner;
    int32_t width;
    int32_t height;
} block;

/* What a block holds. It has no padding, so two can be compared as bytes. */
typedef struct block_summary {
    uint32_t cells;
    uint32_t walls;
    uint32_t kept_out; /* among the walls */
    uint32_t unknown;
    uint32_t too_near;
    uint32_t level_sum;  /* of the usable cells */
    uint32_t marks;      /* all that any cell has */
    uint32_t thin_walls; /* 1 if a wall that is thinner than the block runs through it */
    uint32_t is_reached; /* 1 if the field reaches a cell; that cell is `reached` */
    astar_point reached;
} block_summary;

/* A scene of a map alone. */
scene scene_of(const astar_grid *terrain, const astar_grid *grid);

scene scene_of_world(const astar_world *world);

static inline void scene_show_path(scene *shown, const astar_result *result) {
    shown->path = result->path;
    shown->path_count = result->path_count;
    shown->arrivals = result->arrivals;
    shown->positions = result->positions;
    shown->poses = result->poses;
}

/* How far a point of the path lies from its cell's centre. */
astar_position scene_path_offset(const scene *shown, size_t point);

static inline bool layer_is_real(astar_layer layer) {
    return layer == ASTAR_LAYER_COST || layer == ASTAR_LAYER_YAW;
}

void scene_show_field(scene *shown, const astar_field *field, astar_layer layer);

/* Shows a field of which only the costs were kept. Unreached cells are infinite. */
void scene_show_costs(scene *shown, const double *costs);

static inline bool scene_has_field(const scene *shown) {
    return shown->field != NULL || shown->field_costs != NULL;
}

/* Where a reached cell's cost lies in the field's range, from 0 to 1. */
double scene_heat(const scene *shown, astar_point cell);

/* Sets MARK_PATH on the cells under the scene's path. */
void scene_mark_path(const scene *shown, uint8_t *marks);

/* Looks at no more than `most_samples` cells along each side of the block. */
block_summary scene_summarise(const scene *shown, block area, int32_t most_samples);

/* The mean level of a block's usable cells, or ASTAR_WALL if it has none. */
uint8_t summary_level(block_summary summary);

/* The shade of a block's usable cells, and the one shade that stands best for all of it. */
shade scene_floor_shade(const scene *shown, block_summary summary);
shade scene_shade(const scene *shown, block_summary summary);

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
