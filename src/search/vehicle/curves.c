/* Dubins (1957) and Reeds and Shepp (1990) list the forms of all shortest curves. Each is a chain
 * of circles that touch, perhaps with one straight line among them. The circles fix the heading at
 * each joint. What is left to choose is which way round to drive each circle. */
#include "search/vehicle/curves.h"

#define NEXT_TO_NOTHING 1e-9

/* One circle or line of a chain. */
typedef struct piece {
    double side;   /* 1 or -1 for a circle, by the way that it turns when driven forward; else 0 */
    double length; /* of a line */
    double yaw;    /* at its end */
} piece;

typedef struct contest {
    const steering *rules;
    double yaws[2];
    const int32_t *gears;
    double sides[2]; /* Of the first and the last circle. An end without a yaw has none. */
    double distance; /* From the first centre to the last. */
    double direction;
    double least;
    curve *cheapest;
} contest;

/* With a gear of 0, it goes the cheaper way round. */
static motion arc_by(const steering *rules, double side, double turn, int32_t gear) {
    const double ahead = side * turn - 2 * PI * floor((side * turn + NEXT_TO_NOTHING) / (2 * PI));
    const bool is_forward = gear > 0 || (gear == 0 && ahead <= rules->reverse * (2 * PI - ahead));
    const double angle = ahead < NEXT_TO_NOTHING ? 0 : ahead - (is_forward ? 0 : 2 * PI);
    return (motion){angle * rules->radius, angle * side};
}

static void enter_in_gear(contest *all, const piece *chain, size_t count, int32_t wanted) {
    curve made = {.yaw = isnan(all->yaws[0]) ? chain[0].yaw : all->yaws[0]};
    int32_t gear = all->gears[0];
    double cost = 0;
    for (size_t i = 0; i < count && cost < all->least; i++) {
        const double turn = chain[i].yaw - (i > 0 ? chain[i - 1].yaw : made.yaw);
        const motion move = chain[i].side != 0 ? arc_by(all->rules, chain[i].side, turn, wanted)
                                               : (motion){chain[i].length, 0};
        if (move.turn != 0 || fabs(move.length) > NEXT_TO_NOTHING) {
            cost += motion_cost(all->rules, move, 1) + change_cost(all->rules, gear, gear_of(move));
            gear = gear_of(move);
            made.motions[made.count++] = move;
        }
    }
    cost += change_cost(all->rules, gear, all->gears[1]);
    if (cost < all->least) {
        all->least = cost;
        *all->cheapest = made;
    }
}

static void enter(contest *all, const piece *chain, size_t count, int32_t gear) {
    enter_in_gear(all, chain, count, gear);
    if (all->rules->reverse > 0 && all->rules->radius > 0) {
        enter_in_gear(all, chain, count, 0);
    }
}

/* Before and after the line there may be a quarter of another circle, driven in the line's gear. */
static void enter_with_line(contest *all, bool has_first_quarter, bool has_last_quarter) {
    const double radius = all->rules->radius;
    const double before = has_first_quarter ? -all->sides[0] : all->sides[0];
    const double after = has_last_quarter ? -all->sides[1] : all->sides[1];
    const double across = (after - before) * radius;
    const double squared = (all->distance - across) * (all->distance + across);
    const double along = sqrt(MAX(squared, 0));
    const double length = along - 2 * radius * (has_first_quarter + has_last_quarter);
    if (squared < -NEXT_TO_NOTHING || length < 0 || length >= all->least) {
        return;
    }
    const double slant = atan2(across, along);
    for (int32_t gear = 1; gear >= (all->rules->reverse > 0 ? -1 : 1); gear -= 2) {
        const double yaw = all->direction - (gear > 0 ? slant : PI - slant);
        const double quarter = gear * PI / 2;
        const piece chain[] = {{all->sides[0], 0, yaw - has_first_quarter * before * quarter},
                               {before, 0, yaw},
                               {0, gear * length, yaw},
                               {after, 0, yaw + has_last_quarter * after * quarter},
                               {all->sides[1], 0, all->yaws[1]}};
        enter(all, chain, COUNT_OF(chain), gear);
    }
}

/* The bearings lead from each circle's centre to the next, and count from the contest's direction.
 */
static void enter_circles(contest *all, const double *bearings, size_t count) {
    piece chain[4];
    for (size_t i = 0; i <= count; i++) {
        const double side = i % 2 == 0 ? all->sides[0] : -all->sides[0];
        chain[i] = (piece){side, 0,
                           i < count ? all->direction + bearings[i] + side * PI / 2 : all->yaws[1]};
    }
    enter(all, chain, count + 1, 1);
    if (all->rules->reverse > 0) {
        enter_in_gear(all, chain, count + 1, -1);
    }
}

/* Three centres make a triangle. Four make a trapezoid, or a zigzag with parallel ends. */
static void enter_without_line(contest *all, double sign) {
    const double span = all->distance / (2 * all->rules->radius);
    if (all->sides[0] == all->sides[1] && span <= 2) {
        const double bend = sign * acos(span / 2);
        enter_circles(all, (double[]){bend, -bend}, 2);
    }
    if (all->sides[0] == all->sides[1] || all->rules->reverse == 0 || span > 3) {
        return;
    }
    const double bend = sign * acos((span - 1) / 2);
    enter_circles(all, (double[]){bend, 0, -bend}, 3);
    if (span <= 1) {
        const double fold = sign * acos((-span - 1) / 2);
        enter_circles(all, (double[]){PI + fold, PI, PI - fold}, 3);
    } else {
        const double kink = sign * acos((span * span - 5) / 4);
        const double first = -atan2(sin(kink), 2 + cos(kink));
        enter_circles(all, (double[]){first, first + kink, first}, 3);
    }
}

static void enter_all(contest *all) {
    enter_with_line(all, false, false);
    if (all->rules->radius == 0) {
        return;
    }
    for (int32_t quarters = 1; all->rules->reverse > 0 && quarters < 4; quarters++) {
        const bool has_first = (quarters & 1) != 0;
        const bool has_last = (quarters & 2) != 0;
        if ((!has_first || all->sides[0] != 0) && (!has_last || all->sides[1] != 0)) {
            enter_with_line(all, has_first, has_last);
        }
    }
    if (all->sides[0] != 0 && all->sides[1] != 0) {
        enter_without_line(all, 1);
        enter_without_line(all, -1);
    }
}

double astar_curve_between(const steering *rules, astar_pose from, astar_pose to,
                           const int32_t gears[2], curve *cheapest) {
    contest all = {.rules = rules,
                   .yaws = {from.yaw, to.yaw},
                   .gears = gears,
                   .least = HUGE_VAL,
                   .cheapest = cheapest};
    const stance ends[] = {stance_of((astar_pose){from.x, from.y, isnan(from.yaw) ? 0 : from.yaw}),
                           stance_of((astar_pose){to.x, to.y, isnan(to.yaw) ? 0 : to.yaw})};
    for (size_t choice = 0; choice < 4; choice++) {
        astar_position centres[2];
        bool is_new = true;
        for (size_t end = 0; end < 2; end++) {
            const double side = (choice >> end & 1) == 0 ? 1 : -1;
            all.sides[end] = isnan(all.yaws[end]) ? 0 : side;
            is_new &= side > 0 || !isnan(all.yaws[end]);
            centres[end] =
                carried_by(&ends[end], (astar_position){0, all.sides[end] * rules->radius});
        }
        if (is_new) {
            all.distance = distance_between(centres[0], centres[1]);
            all.direction = all.distance > NEXT_TO_NOTHING
                                ? atan2(centres[1].y - centres[0].y, centres[1].x - centres[0].x)
                                : ends[isnan(from.yaw)].yaw;
            enter_all(&all);
        }
    }
    return all.least;
}
