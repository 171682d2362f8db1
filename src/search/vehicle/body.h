/* A vehicle's shape: a polygon or a point, grown by a radius. */
#ifndef VEHICLE_BODY_H
#define VEHICLE_BODY_H

#include "astar/search.h"
#include "search/vehicle/curves.h"

typedef struct extent {
    astar_position low;
    astar_position high;
} extent;

/* It is a hair smaller than the real one, which may therefore touch a wall. */
typedef struct vehicle_body {
    astar_position corners[ASTAR_MAX_FOOTPRINT];
    size_t count;
    double padding;
    extent bounds;         /* of the corners */
    double reach;          /* No part is farther from the pose. */
    astar_position anchor; /* The centre of a large disc inside it. */
    double inscribed;      /* That disc's radius. */
} vehicle_body;

static inline extent extent_of(astar_position one, astar_position other, double slack) {
    return (extent){{MIN(one.x, other.x) - slack, MIN(one.y, other.y) - slack},
                    {MAX(one.x, other.x) + slack, MAX(one.y, other.y) + slack}};
}

/* What is wrong with a vehicle's footprint, or NULL. */
const char *astar_footprint_fault(const astar_vehicle *vehicle);

/* The longest distance between two of its corners. */
double astar_footprint_span(const astar_vehicle *vehicle);

/* `scale` turns the footprint's coordinates into cells. */
void astar_body_make(vehicle_body *body, const astar_vehicle *vehicle, astar_position scale,
                     double padding);

/* Whether a point, as the body sees it, is inside the polygon. */
bool astar_body_holds(const vehicle_body *body, astar_position point);

/* The distance from such a segment to the polygon's outline. */
double astar_body_distance(const vehicle_body *body, astar_position from, astar_position to);

#endif
