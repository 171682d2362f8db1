/* How a vehicle moves, and its cheapest way between two poses where nothing is in the way. */
#ifndef VEHICLE_CURVES_H
#define VEHICLE_CURVES_H

#include "grid/geometry/sight.h"

/* A straight line, an arc, or a turn on the spot. */
typedef struct motion {
    double length; /* It is negative in reverse. */
    double turn;
} motion;

typedef struct curve {
    double yaw; /* The heading in which it begins. */
    size_t count;
    motion motions[5];
} curve;

/* The costs here are multiples of the ground's. */
typedef struct steering {
    double radius;
    double reverse;    /* 0 if it drives only forward. */
    double per_change; /* of gear */
    double per_radian;
} steering;

/* A pose, with the vector along which it faces. */
typedef struct stance {
    astar_position at;
    double yaw;
    astar_position ahead;
} stance;

static inline stance stance_of(astar_pose pose) {
    return (stance){{pose.x, pose.y}, pose.yaw, {cos(pose.yaw), sin(pose.yaw)}};
}

static inline astar_pose pose_of(stance from) {
    return (astar_pose){from.at.x, from.at.y, from.yaw};
}

static inline astar_position position_of_pose(astar_pose pose) {
    return (astar_position){pose.x, pose.y};
}

static inline motion part_of(motion whole, double share) {
    return (motion){whole.length * share, whole.turn * share};
}

static inline stance stance_after(stance from, motion move) {
    if (move.turn == 0) {
        from.at.x += move.length * from.ahead.x;
        from.at.y += move.length * from.ahead.y;
        return from;
    }
    const double radius = move.length / move.turn;
    stance to = stance_of((astar_pose){0, 0, from.yaw + move.turn});
    to.at = (astar_position){from.at.x + radius * (to.ahead.y - from.ahead.y),
                             from.at.y - radius * (to.ahead.x - from.ahead.x)};
    return to;
}

/* Where a point of the body lies on the map, and the other way round. */
static inline astar_position carried_by(const stance *body, astar_position point) {
    return (astar_position){body->at.x + point.x * body->ahead.x - point.y * body->ahead.y,
                            body->at.y + point.x * body->ahead.y + point.y * body->ahead.x};
}

static inline astar_position seen_from(const stance *body, astar_position point) {
    const astar_position way = {point.x - body->at.x, point.y - body->at.y};
    return (astar_position){way.x * body->ahead.x + way.y * body->ahead.y,
                            way.y * body->ahead.x - way.x * body->ahead.y};
}

/* 1 is forward and -1 backward. 0 goes with either. */
static inline int32_t gear_of(motion move) {
    return (move.length > 0) - (move.length < 0);
}

static inline double change_cost(const steering *rules, int32_t gear, int32_t next) {
    return gear * next < 0 ? rules->per_change : 0;
}

static inline double motion_cost(const steering *rules, motion move, double ground) {
    return ground * (move.length < 0 ? -move.length * rules->reverse : move.length) +
           fabs(move.turn) * rules->per_radian;
}

/* Finds the cheapest curve and returns its cost, with any change from and to the `gears` at its
 * ends. A yaw of NaN may be any. */
double astar_curve_between(const steering *rules, astar_pose from, astar_pose to,
                           const int32_t gears[2], curve *cheapest);

#endif
