#include "search/vehicle/body.h"

#define HAIR 1e-7

enum {
    ANCHOR_SAMPLES = 8
};

static double cross(astar_position origin, astar_position one, astar_position other) {
    return (one.x - origin.x) * (other.y - origin.y) - (one.y - origin.y) * (other.x - origin.x);
}

static double squared_to_segment(astar_position point, astar_position from, astar_position to) {
    const astar_position way = {to.x - from.x, to.y - from.y};
    const double along = (point.x - from.x) * way.x + (point.y - from.y) * way.y;
    const double whole = way.x * way.x + way.y * way.y;
    const astar_position foot = position_between(from, to, along > 0 ? MIN(along / whole, 1) : 0);
    return (point.x - foot.x) * (point.x - foot.x) + (point.y - foot.y) * (point.y - foot.y);
}

static double squared_between(astar_position a, astar_position b, astar_position c,
                              astar_position d) {
    if (cross(a, b, c) * cross(a, b, d) < 0 && cross(c, d, a) * cross(c, d, b) < 0) {
        return 0;
    }
    const double gaps[] = {squared_to_segment(a, c, d), squared_to_segment(b, c, d),
                           squared_to_segment(c, a, b), squared_to_segment(d, a, b)};
    return MIN(MIN(gaps[0], gaps[1]), MIN(gaps[2], gaps[3]));
}

static double doubled_area(const astar_position *corners, size_t count) {
    double sum = 0;
    for (size_t i = 2; i < count; i++) {
        sum += cross(corners[0], corners[i - 1], corners[i]);
    }
    return sum;
}

/* A corner may be given twice in a row, as the first one is in a closed ring. */
static size_t distinct_corners(const astar_vehicle *vehicle, astar_position *corners) {
    size_t count = 0;
    for (size_t i = 0; i < vehicle->corner_count; i++) {
        corners[count] = vehicle->footprint[i];
        count += distance_between(corners[count],
                                  vehicle->footprint[(i + 1) % vehicle->corner_count]) != 0;
    }
    return count;
}

double astar_footprint_span(const astar_vehicle *vehicle) {
    double span = 0;
    for (size_t i = 0; i < vehicle->corner_count; i++) {
        for (size_t j = 0; j < i; j++) {
            span = fmax(span, distance_between(vehicle->footprint[i], vehicle->footprint[j]));
        }
    }
    return span;
}

const char *astar_footprint_fault(const astar_vehicle *vehicle) {
    astar_position corners[ASTAR_MAX_FOOTPRINT];
    const size_t count = vehicle->footprint != NULL && vehicle->corner_count <= ASTAR_MAX_FOOTPRINT
                             ? distinct_corners(vehicle, corners)
                             : 0;
    if (count < 3) {
        return vehicle->footprint != NULL || vehicle->corner_count > 0
                   ? "`footprint` needs from 3 to 64 different corners"
                   : NULL;
    }
    const double least = pow(1e-9 * astar_footprint_span(vehicle), 2);
    for (size_t i = 2; i < count; i++) {
        for (size_t j = i + 1 == count; j + 1 < i; j++) {
            if (squared_between(corners[i], corners[(i + 1) % count], corners[j], corners[j + 1]) <=
                least) {
                return "`footprint` crosses itself; give its corners in order round the outline";
            }
        }
    }
    const double area = fabs(doubled_area(corners, count));
    return isfinite(area) && area > 1e9 * least
               ? NULL
               : "`footprint` needs finite corners that enclose an area";
}

bool astar_body_holds(const vehicle_body *body, astar_position point) {
    bool is_inside = false;
    for (size_t i = 0, before = body->count - 1; i < body->count; before = i++) {
        const astar_position from = body->corners[before];
        const astar_position to = body->corners[i];
        is_inside ^= (from.y > point.y) != (to.y > point.y) &&
                     (cross(from, to, point) > 0) == (to.y > from.y);
    }
    return is_inside;
}

double astar_body_distance(const vehicle_body *body, astar_position from, astar_position to) {
    double least = HUGE_VAL;
    for (size_t i = 0, before = body->count - 1; i < body->count; before = i++) {
        const double squared = squared_between(from, to, body->corners[before], body->corners[i]);
        least = MIN(least, squared);
    }
    return sqrt(least);
}

/* Of discs that are about as large, it takes the one nearest to the pose. */
static void consider_anchor(vehicle_body *body, astar_position at, double *best) {
    const double depth = astar_body_holds(body, at) ? astar_body_distance(body, at, at) : -1;
    const double merit = depth - 1e-3 * (fabs(at.x) + fabs(at.y));
    if (depth >= 0 && merit > *best) {
        *best = merit;
        body->anchor = at;
        body->inscribed = depth + body->padding;
    }
}

static void find_anchor(vehicle_body *body) {
    const extent box = body->bounds;
    double best = -HUGE_VAL;
    body->anchor = body->corners[0];
    body->inscribed = body->padding;
    consider_anchor(body, (astar_position){0, 0}, &best);
    for (int32_t row = 1; row < ANCHOR_SAMPLES; row++) {
        for (int32_t column = 1; column < ANCHOR_SAMPLES; column++) {
            consider_anchor(
                body,
                (astar_position){box.low.x + (box.high.x - box.low.x) * column / ANCHOR_SAMPLES,
                                 box.low.y + (box.high.y - box.low.y) * row / ANCHOR_SAMPLES},
                &best);
        }
    }
}

static astar_position left_of(astar_position from, astar_position to) {
    const double length = distance_between(from, to);
    return (astar_position){(from.y - to.y) / length, (to.x - from.x) / length};
}

void astar_body_make(vehicle_body *body, const astar_vehicle *vehicle, astar_position scale,
                     double padding) {
    astar_position given[ASTAR_MAX_FOOTPRINT] = {{0, 0}};
    const size_t count = distinct_corners(vehicle, given);
    for (size_t i = 0; i < count; i++) {
        given[i] = (astar_position){given[i].x * scale.x, given[i].y * scale.y};
    }
    *body = (vehicle_body){.count = MAX(count, 1), .padding = MAX(padding - HAIR, 0)};
    const double inward = copysign(HAIR, doubled_area(given, count));
    for (size_t i = 0; i < count; i++) {
        const astar_position one = left_of(given[(i + count - 1) % count], given[i]);
        const astar_position other = left_of(given[i], given[(i + 1) % count]);
        const double mitre = inward / fmax(1 + one.x * other.x + one.y * other.y, 1e-3);
        const astar_position at = body->corners[i] = (astar_position){
            given[i].x + mitre * (one.x + other.x), given[i].y + mitre * (one.y + other.y)};
        body->bounds = i == 0 ? (extent){at, at}
                              : (extent){extent_of(body->bounds.low, at, 0).low,
                                         extent_of(body->bounds.high, at, 0).high};
        body->reach = fmax(body->reach, hypot(at.x, at.y));
    }
    body->reach += body->padding;
    find_anchor(body);
}
