/* A map as a vehicle needs it: where the walls are, how far they are, and what driving costs. */
#ifndef VEHICLE_ROOM_H
#define VEHICLE_ROOM_H

#include "search/vehicle/body.h"

/* What the arrays depend on, besides the map. */
typedef struct room_measures {
    double inscribed;
    double margin;      /* The grid's own is from the pose, which will not do for a footprint. */
    int32_t farthest;   /* Walls beyond this distance are not looked for. */
    int32_t guide_side; /* A cell of the guide has this many of the map's along each side. */
} room_measures;

/* It starts as zeros, and is kept from one query to the next. */
typedef struct vehicle_room {
    const astar_grid *grid;
    const astar_allocator *memory;
    vehicle_body body;
    steering rules;
    room_measures measures;
    uint64_t revision;
    uint64_t builds; /* Each makes a new guide. */
    point_list avoided;
    uint8_t *closed; /* A bit for each padded cell. Only walls and avoided cells have it set. */
    int16_t *gaps;   /* The squared distance from each padded cell to the nearest of those. */
    int16_t *scratch;
    size_t scratch_capacity;
    /* A coarser grid for estimates. A cell of it is a wall only if the inscribed disc fits nowhere
     * in it. */
    astar_grid *guide;
} vehicle_room;

static inline astar_point cell_under(astar_position at) {
    return (astar_point){(int32_t)(at.x + 1.5) - 1, (int32_t)(at.y + 1.5) - 1};
}

/* The same, or the nearest cell for a position that is off the map. */
static inline astar_point cell_on_map(const astar_grid *grid, astar_position at) {
    return cell_under(
        (astar_position){MIN(MAX(at.x, 0), grid->width - 1), MIN(MAX(at.y, 0), grid->height - 1)});
}

/* How far a position is inside the map's edge. */
static inline double depth_in_map(const astar_grid *grid, astar_position at) {
    return MIN(MIN(at.x, grid->width - 1 - at.x), MIN(at.y, grid->height - 1 - at.y)) + 0.5;
}

/* For a position on the map. Its distance to the walls is less than this, by up to sqrt(2). */
static inline double room_gap(const vehicle_room *room, astar_position at) {
    return (double)sqrtf(room->gaps[grid_cell(room->grid, cell_under(at))]);
}

static inline bool room_has_one_cost(const vehicle_room *room) {
    return room->grid->uniform && room->grid->derived.margin == 0 &&
           (room->grid->radius == 0 || room->grid->derived.is_one_cost);
}

/* Catches up with the grid, the body and the avoided cells. False when out of memory. */
bool astar_room_refresh(vehicle_room *room, astar_points avoided);

void astar_room_free(vehicle_room *room);

/* Whether a ring round a position leaves its patch of one cost, for a much higher or lower one. */
bool astar_room_has_border(const vehicle_room *room, astar_position at, double distance);

/* How far a price may be off at each change of cost, in cells of the cheapest ground. */
#define ROUGH_PRICE 0.02
#define FINE_PRICE 1e-5

double astar_room_price(const vehicle_room *room, stance from, motion move, double tolerance);

/* Whether the body fits at a pose. If not, `wall` gets a cell that it meets, or -1,-1 for the edge.
 */
bool astar_room_fits(const vehicle_room *room, stance where, astar_point *wall);

/* Whether the body is clear at every moment of a motion, given that it is at the start. */
bool astar_room_allows(const vehicle_room *room, stance from, motion move);

/* What a curve that stays on the map costs. */
double astar_room_cost(const vehicle_room *room, astar_position from, const curve *way);

/* The same, or INFINITY if it is not clear or costs more than `most`. */
double astar_room_drive(const vehicle_room *room, astar_position from, const curve *way,
                        double most);

#endif
