/* Smoothing chooses waypoints among a path's points. It first takes the longest segments that it
 * can find, then drops or slides each waypoint while that helps, which pulls the path taut. */
#include "astar/robot.h"
#include "core/path.h"
#include "geometry/sight.h"

#define MOST_ROUNDS 4

/* Sums of square roots differ in their last digits by the order of adding. */
#define COST_TOLERANCE 1e-9

typedef struct waypoint {
    size_t at;   /* its place in the path */
    double cost; /* of the segment that ends here */
} waypoint;

typedef struct smoother {
    const astar_grid *grid;
    astar_cut_corners cut_corners;
    const path *rough;
} smoother;

/* The cost of the segment between two of the points, if it is at most `most`; else infinity. */
static double segment_within(const smoother *work, size_t from, size_t to, double most) {
    const astar_point *const points = work->rough->points;
    const double length = sqrt((double)squared_distance(points[from], points[to]));
    const uint8_t dearest = (uint8_t)fmin(fmax((most + COST_TOLERANCE) / length, 0), UINT8_MAX);
    const uint8_t highest =
        astar_line_of_sight(work->grid, work->cut_corners, points[from], points[to], dearest);
    return highest != ASTAR_WALL ? highest * length : HUGE_VAL;
}

static double shortcut(const smoother *work, size_t from, size_t to) {
    const double *const so_far = work->rough->costs_so_far;
    return segment_within(work, from, to, so_far[to] - so_far[from]);
}

/* Doubles the reach until a shortcut fails, then halves the gap. */
static waypoint furthest_from(const smoother *work, size_t from) {
    const size_t last = work->rough->count - 1;
    const double to_last = shortcut(work, from, last);
    if (isfinite(to_last)) {
        return (waypoint){last, to_last};
    }
    waypoint good = {from + 1, segment_within(work, from, from + 1, HUGE_VAL)};
    size_t bad = last;
    while (good.at + 1 < bad) {
        const size_t probe = MIN(2 * good.at - from, (good.at + bad) / 2);
        const double cost = shortcut(work, from, probe);
        if (isfinite(cost)) {
            good = (waypoint){probe, cost};
        } else {
            bad = probe;
        }
    }
    return good;
}

static double least_cost_between(const smoother *work, size_t from, size_t to) {
    const astar_point *const points = work->rough->points;
    return sqrt((double)squared_distance(points[from], points[to])) * work->grid->cheapest;
}

/* Moves `middle` to the point `at`, if that makes its two segments cheaper. */
static bool try_move(const smoother *work, size_t before, waypoint *middle, waypoint *after,
                     size_t at) {
    const double most = middle->cost + after->cost - 2 * COST_TOLERANCE;
    if (least_cost_between(work, before, at) + least_cost_between(work, at, after->at) > most) {
        return false;
    }
    const double first = segment_within(work, before, at, most);
    const double second =
        isfinite(first) ? segment_within(work, at, after->at, most - first) : HUGE_VAL;
    if (!isfinite(second)) {
        return false;
    }
    *middle = (waypoint){at, first};
    after->cost = second;
    return true;
}

static bool slide(const smoother *work, size_t before, waypoint *middle, waypoint *after) {
    bool moved = false;
    for (size_t stride = (after->at - before) / 2; stride > 0; stride /= 2) {
        if ((middle->at > before + stride &&
             try_move(work, before, middle, after, middle->at - stride)) ||
            (middle->at + stride < after->at &&
             try_move(work, before, middle, after, middle->at + stride))) {
            moved = true;
        }
    }
    return moved;
}

/* One round over the inner waypoints. Returns whether it changed any. */
static bool tighten(const smoother *work, waypoint *waypoints, size_t *count) {
    bool changed = false;
    size_t kept = 1;
    for (size_t i = 1; i + 1 < *count; i++) {
        const size_t before = waypoints[kept - 1].at;
        waypoint *const after = &waypoints[i + 1];
        const double direct =
            segment_within(work, before, after->at, waypoints[i].cost + after->cost);
        if (isfinite(direct)) {
            after->cost = direct;
            changed = true;
        } else {
            changed |= slide(work, before, &waypoints[i], after);
            waypoints[kept++] = waypoints[i];
        }
    }
    waypoints[kept] = waypoints[*count - 1];
    *count = kept + 1;
    return changed;
}

bool astar_path_smooth(path *found, const astar_grid *grid, astar_cut_corners cut_corners) {
    if (found->count <= 2) {
        return true;
    }
    if (!ARRAY_RESERVE(found->waypoints, found->waypoint_capacity, found->count) ||
        !ARRAY_RESERVE(found->costs_so_far, found->costs_capacity, found->count)) {
        return false;
    }
    astar_point *const points = found->points;
    found->costs_so_far[0] = 0;
    for (size_t i = 1; i < found->count; i++) {
        const bool one_step = squared_distance(points[i - 1], points[i]) <= 2;
        const double cost = one_step
                                ? sqrt((double)squared_distance(points[i - 1], points[i])) *
                                      astar_grid_cost(grid, points[i])
                                : astar_segment_cost(grid, cut_corners, points[i - 1], points[i]);
        found->costs_so_far[i] = found->costs_so_far[i - 1] + cost;
    }

    const smoother work = {grid, cut_corners, found};
    waypoint *const waypoints = found->waypoints;
    size_t count = 1;
    for (waypoints[0] = (waypoint){0, 0}; waypoints[count - 1].at + 1 < found->count; count++) {
        waypoints[count] = furthest_from(&work, waypoints[count - 1].at);
    }
    for (int32_t round = 0; round < MOST_ROUNDS && tighten(&work, waypoints, &count); round++) {
    }

    for (size_t i = 0; i < count; i++) {
        points[i] = points[waypoints[i].at];
    }
    found->count = count;
    astar_path_measure(found, grid, cut_corners);
    return true;
}
