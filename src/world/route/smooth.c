/* Smoothing has three stages. First it replaces runs of the path's points by long straight
 * segments. Then it pulls the path taut: it drops, moves or splits each waypoint while that lowers
 * the cost. Last, it drops waypoints that are too close together to drive, as far as the cost saved
 * so far pays for that. Theta*'s paths skip the last stage. */
#include "world/route/route.h"

enum {
    MAX_ROUNDS = 8,
    ROOM_FOR_SPLITS = 3, /* for each point of a path that has only waypoints */
    SAMPLES_ALONG = 9,
    SAMPLES_ACROSS = 9,
    SHORTEST_SEGMENT = 3 /* in cells */
};

/* Sums of square roots differ in their last digits by the order of adding. */
#define COST_TOLERANCE 1e-12

/* Splitting a waypoint in two must shorten the path by this many cells. */
#define MIN_GAIN_OF_SPLIT 0.03

/* If a bend adds less length than this, in cells, the other side of its obstacle is not tried. */
#define MIN_DETOUR 0.3

typedef struct waypoint {
    astar_point cell;
    double cost;     /* of the segment that ends here */
    bool is_settled; /* nothing helped, and its neighbours have not changed since */
} waypoint;

static int32_t chebyshev_distance(astar_point a, astar_point b) {
    return MAX(abs(a.x - b.x), abs(a.y - b.y));
}

/* A radius makes every obstacle thick, so a few samples rule out most segments at little cost. */
static bool runs_into_obstacle(const astar_grid *grid, astar_point from, astar_point to) {
    const int32_t samples =
        grid->radius >= 2 ? (int32_t)(chebyshev_distance(from, to) / grid->radius) : 0;
    const double fraction = 1.0 / MAX(samples, 1);
    for (int32_t i = 1; i < samples; i++) {
        const astar_position at = position_between(centre_of(from), centre_of(to), i * fraction);
        const uint32_t cell = grid_cell(
            grid, grid_wrap(grid, (astar_point){(int32_t)(at.x + 0.5), (int32_t)(at.y + 0.5)}));
        if (grid->surroundings[cell] == 0 && grid->costs.bytes[cell] == ASTAR_WALL) {
            return true;
        }
    }
    return false;
}

static double segment_cost(sight_rules rules, astar_point from, astar_point to, double max_cost) {
    return astar_price_segment(rules, end_at_centre(from), end_at_centre(to), max_cost);
}

/* The cost of a possible shortcut, or INFINITY. To save time, it may refuse a legal segment that
 * passes between unusable cells. */
static double shortcut_cost(sight_rules rules, astar_point from, astar_point to, double max_cost) {
    return runs_into_obstacle(rules.grid, from, to) ? HUGE_VAL
                                                    : segment_cost(rules, from, to, max_cost);
}

static double length_between(const astar_grid *grid, astar_point from, astar_point to) {
    return grid->ground == &astar_flat_ground
               ? sqrt((double)squared_distance(from, to))
               : astar_line_length(grid, centre_of(from), centre_of(to));
}

/* Finds a far point of the path that a shortcut from point `*at` can reach, and moves `*at` there.
 * It tries the path's end first. Then it doubles the distance until a shortcut fails, and
 * bisects. */
static waypoint longest_shortcut(sight_rules rules, const path *original, const double *cost_so_far,
                                 size_t *at) {
    const size_t from = *at;
    size_t unreachable = original->count;
    double cost = cost_so_far[++*at] - cost_so_far[from];
    for (size_t probe = original->count - 1; *at + 1 < unreachable;
         probe = MIN(2 * *at - from, (*at + unreachable) / 2)) {
        const double shortcut =
            shortcut_cost(rules, original->points[from], original->points[probe],
                          cost_so_far[probe] * (1 + COST_TOLERANCE) - cost_so_far[from]);
        if (isfinite(shortcut)) {
            *at = probe;
            cost = shortcut;
        } else {
            unreachable = probe;
        }
    }
    return (waypoint){original->points[*at], cost, false};
}

/* A bend of the path: one waypoint and its two neighbours. An improvement leaves zero, one or two
 * waypoints in the middle. */
typedef struct bend {
    sight_rules rules;
    astar_point before;
    waypoint middle[2];
    size_t count;
    waypoint after;
} bend;

/* Replaces the middle of a bend by these cells, if that is legal and saves more than `min_gain`. */
static bool try_middle(bend *work, const astar_point *cells, size_t count, double min_gain) {
    const astar_point chain[4] = {work->before, cells[0], count == 2 ? cells[1] : work->after.cell,
                                  work->after.cell};
    const astar_grid *const grid = work->rules.grid;
    const double rate = grid->min_cost * grid->ground->lowest_factor;
    double budget = (work->middle[0].cost + work->after.cost) * (1 - 2 * COST_TOLERANCE) - min_gain;
    double costs[3];
    for (size_t i = 0; i <= count; i++) {
        costs[i] = length_between(grid, chain[i], chain[i + 1]) * rate;
        budget -= costs[i];
    }
    for (size_t i = 0; i <= count && budget > 0; i++) {
        const astar_point end = grid_wrap(grid, chain[i + 1]);
        if (same_point(chain[i], chain[i + 1]) || astar_grid_cost(grid, end) == ASTAR_WALL ||
            is_unusable(work->rules.avoided, grid_cell(grid, end)) ||
            runs_into_obstacle(work->rules.grid, chain[i], chain[i + 1])) {
            return false;
        }
    }
    /* The segment that cuts the corner is the likeliest to fail, so it is tested first. */
    const size_t first = count == 2 || costs[1] < costs[0];
    for (size_t turn = 0; turn <= count && budget > 0; turn++) {
        const size_t i = (first + turn) % (count + 1);
        budget += costs[i];
        costs[i] = segment_cost(work->rules, chain[i], chain[i + 1], budget);
        budget -= costs[i];
    }
    if (budget <= 0) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        work->middle[i] = (waypoint){cells[i], costs[i], false};
    }
    work->count = count;
    work->after.cost = costs[count];
    return true;
}

/* The cell some steps along a segment, rounded away from the inside of the bend. */
static astar_point cell_along(astar_point from, astar_point to, int32_t steps, astar_point inside) {
    const int32_t dx = to.x - from.x;
    const int32_t dy = to.y - from.y;
    const int32_t span = MAX(abs(dx), abs(dy));
    const int64_t side = (int64_t)dx * (inside.y - from.y) - (int64_t)dy * (inside.x - from.x);
    const double x = (double)dx * steps / span;
    const double y = (double)dy * steps / span;
    return (astar_point){from.x + (int32_t)(side * dy > 0 ? ceil(x) : floor(x)),
                         from.y + (int32_t)(side * dx < 0 ? ceil(y) : floor(y))};
}

/* Slides the middle along each of its segments, and then nudges it to every side. */
static bool move_middle(bend *work) {
    const astar_point ends[2] = {work->before, work->after.cell};
    const astar_point *const middle = &work->middle[0].cell;
    bool moved = false;
    for (size_t end = 0; end < 2; end++) {
        for (int32_t steps = chebyshev_distance(*middle, ends[end]) / 2; steps > 1; steps /= 2) {
            const astar_point cell = cell_along(*middle, ends[end], steps, ends[1 - end]);
            moved |= try_middle(work, &cell, 1, 0);
        }
    }
    for (direction way = NORTH; way < NO_DIRECTION; way++) {
        const astar_point cell = point_after(*middle, way, 1);
        moved |= try_middle(work, &cell, 1, 0);
    }
    return moved;
}

static bool split_middle(bend *work) {
    const astar_point middle = work->middle[0].cell;
    const int32_t room =
        MIN(chebyshev_distance(middle, work->before), chebyshev_distance(middle, work->after.cell));
    bool split = false;
    for (int32_t steps = room / 2; !split && steps > 1; steps /= 2) {
        const astar_point cells[2] = {cell_along(middle, work->before, steps, work->after.cell),
                                      cell_along(middle, work->after.cell, steps, work->before)};
        split = try_middle(work, cells, 2, MIN_GAIN_OF_SPLIT * work->rules.grid->min_cost);
    }
    return split;
}

static bool is_wall_at(const astar_grid *grid, astar_point cell) {
    return astar_grid_contains(grid, cell) && !grid_is_free(grid, cell);
}

/* Whether a wall on the bend's chord runs on, away from the waypoint, to where no shorter bend
 * could pass round it. `longest` is the length of the bend. */
static bool is_walled_off(const bend *work, double longest) {
    const astar_grid *const grid = work->rules.grid;
    const astar_position from = centre_of(work->before);
    const astar_position to = centre_of(work->after.cell);
    const astar_position middle = centre_of(work->middle[0].cell);
    const double sign =
        copysign(1, (to.x - from.x) * (middle.y - from.y) - (to.y - from.y) * (middle.x - from.x));
    const astar_position away = {sign * (to.y - from.y), sign * (from.x - to.x)};
    const int32_t steps = chebyshev_distance(work->before, work->after.cell);
    astar_point wall = work->before;
    for (int32_t i = 1; i < steps && !is_wall_at(grid, wall); i++) {
        const astar_position at = position_between(from, to, (double)i / steps);
        wall = (astar_point){(int32_t)(at.x + 0.5), (int32_t)(at.y + 0.5)};
    }
    for (double best = is_wall_at(grid, wall); best > 0;) {
        const astar_point here = wall;
        if (distance_between(from, centre_of(here)) + distance_between(centre_of(here), to) >
            longest) {
            return true;
        }
        best = 0;
        for (direction way = NORTH; way < NO_DIRECTION; way++) {
            const double gain = STEP_X[way] * away.x + STEP_Y[way] * away.y;
            if (gain > best && is_wall_at(grid, point_after(here, way, 1))) {
                best = gain;
                wall = point_after(here, way, 1);
            }
        }
    }
    return false;
}

/* Two grid paths on either side of a small obstacle may cost the same, yet differ once they are
 * taut. So this samples the whole ellipse of places where the waypoint would make the bend
 * shorter. */
static bool relocate_middle(bend *work) {
    const astar_point from = work->before;
    const astar_point to = work->after.cell;
    const double chord = length_between(work->rules.grid, from, to);
    const double taut = (work->middle[0].cost + work->after.cost) / work->rules.grid->min_cost;
    if (!work->rules.grid->uniform || work->rules.grid->ground->heights != NULL ||
        taut < chord + MIN_DETOUR || chord == 0 || is_walled_off(work, taut)) {
        return false;
    }
    const double width = sqrt(taut * taut - chord * chord) / 2 / chord;
    for (int32_t i = 0; i < 2 * SAMPLES_ACROSS * SAMPLES_ALONG; i++) {
        const int32_t row = i / SAMPLES_ALONG;
        const int32_t rank = row / 2 + 1;
        const double fraction = (i % SAMPLES_ALONG + 0.5) / SAMPLES_ALONG;
        const double offset = (row % 2 == 0 ? 2 : -2) * width * sqrt(fraction * (1 - fraction)) *
                              rank / (SAMPLES_ACROSS + 0.5);
        const astar_point cell = {
            from.x + (int32_t)floor(fraction * (to.x - from.x) - offset * (to.y - from.y) + 0.5),
            from.y + (int32_t)floor(fraction * (to.y - from.y) + offset * (to.x - from.x) + 0.5)};
        if (try_middle(work, &cell, 1, 0)) {
            return true;
        }
    }
    return false;
}

static bool improve(bend *work, smoothing_effort effort, bool may_split) {
    const double direct =
        shortcut_cost(work->rules, work->before, work->after.cell,
                      (work->middle[0].cost + work->after.cost) * (1 + COST_TOLERANCE));
    if (isfinite(direct)) {
        work->count = 0;
        work->after.cost = direct;
        return true;
    }
    return move_middle(work) || (effort == SMOOTH_FULLY && relocate_middle(work)) ||
           (may_split && split_middle(work));
}

/* Tries once to improve each waypoint of `old`, and writes the result to `next`. Returns the new
 * count. */
static size_t tighten(sight_rules rules, smoothing_effort effort, waypoint *old, size_t count,
                      waypoint *next, size_t capacity) {
    size_t kept = 1;
    next[0] = old[0];
    for (size_t i = 1; i + 1 < count; i++) {
        bend work = {rules, next[kept - 1].cell, {old[i]}, 1, old[i + 1]};
        if (!old[i].is_settled && improve(&work, effort, kept + count - i < capacity)) {
            next[kept - 1].is_settled = work.after.is_settled = false;
        } else {
            work.middle[0].is_settled = true;
        }
        for (size_t j = 0; j < work.count; j++) {
            next[kept++] = work.middle[j];
        }
        old[i + 1] = work.after;
    }
    next[kept] = old[count - 1];
    return kept + 1;
}

/* Tries to replace each two consecutive waypoints by a single one. */
static size_t merge_pairs(sight_rules rules, waypoint *all, size_t count) {
    size_t kept = 1;
    for (size_t i = 1; i < count; i++) {
        if (i + 2 < count) {
            bend work = {rules,
                         all[kept - 1].cell,
                         {{all[i].cell, all[i].cost + all[i + 1].cost, false}},
                         1,
                         all[i + 2]};
            if (relocate_middle(&work)) {
                all[++i] = work.middle[0];
                all[i + 1] = (waypoint){work.after.cell, work.after.cost, false};
            }
        }
        all[kept++] = all[i];
    }
    return kept;
}

static bool is_short(astar_point from, astar_point to) {
    return squared_distance(from, to) < (int64_t)SHORTEST_SEGMENT * SHORTEST_SEGMENT;
}

/* Drops waypoints that end a short segment. Each may add `max_increase` to the cost, and all
 * together `*budget`. */
static size_t thin_out(sight_rules rules, waypoint *all, size_t count, double *budget,
                       double max_increase) {
    size_t kept = 1;
    for (size_t i = 1; i + 1 < count; i++) {
        const astar_point before = all[kept - 1].cell;
        const double cost = all[i].cost + all[i + 1].cost;
        const double direct =
            is_short(before, all[i].cell) || is_short(all[i].cell, all[i + 1].cell)
                ? shortcut_cost(rules, before, all[i + 1].cell, cost + MIN(*budget, max_increase))
                : HUGE_VAL;
        if (isfinite(direct)) {
            *budget -= direct - cost;
            all[i + 1].cost = direct;
        } else {
            all[kept++] = all[i];
        }
    }
    all[kept] = all[count - 1];
    return kept + 1;
}

static void sum_costs(sight_rules rules, const path *original, double *cost_so_far) {
    const pricing prices = terrain_pricing(rules.grid, rules.step_cost, false);
    cost_so_far[0] = 0;
    for (size_t i = 1; i < original->count; i++) {
        const astar_point from = original->points[i - 1];
        const astar_point to = original->points[i];
        if (original->has_steps) {
            cost_so_far[i] = cost_so_far[i - 1] + original->steps[i].cost;
            continue;
        }
        const uint64_t step =
            g_after(prices, rules.grid->costs, 0, grid_cell(rules.grid, from),
                    grid_cell(rules.grid, to), direction_toward(to.x - from.x, to.y - from.y), 1);
        cost_so_far[i] = cost_so_far[i - 1] + (squared_distance(from, to) <= 2
                                                   ? cost_of_g(prices, step)
                                                   : segment_cost(rules, from, to, HUGE_VAL));
    }
}

bool astar_path_smooth(path *found, sight_rules rules, smoothing_effort effort,
                       smoothing_space *space, const astar_allocator *memory) {
    const bool is_full = effort == SMOOTH_FULLY;
    const size_t given = found->count;
    const size_t capacity = is_full ? given : ROOM_FOR_SPLITS * given;
    if (given <= 2) {
        return true;
    }
    if (!astar_path_reserve(found, memory, capacity) ||
        !ARRAY_RESERVE(memory, space->waypoints, space->waypoint_capacity, 2 * capacity) ||
        !ARRAY_RESERVE(memory, space->costs_so_far, space->costs_capacity, given)) {
        return false;
    }
    sum_costs(rules, found, space->costs_so_far);
    waypoint *all = space->waypoints;
    size_t count = 1;
    all[0] = (waypoint){found->points[0], 0, true};
    for (size_t at = 0; at + 1 < given;) {
        all[count++] = longest_shortcut(rules, found, space->costs_so_far, &at);
    }
    for (int32_t round = 0; round < MAX_ROUNDS; round++) {
        waypoint *const next = space->waypoints + (round % 2 == 0 ? capacity : 0);
        count = tighten(rules, effort, all, count, next, capacity);
        all = next;
        count = is_full && round % 3 == 2 ? merge_pairs(rules, all, count) : count;
    }
    double budget = space->costs_so_far[given - 1];
    for (size_t i = 1; i < count; i++) {
        budget -= all[i].cost;
    }
    for (int32_t round = 0; is_full && round < MAX_ROUNDS; round++) {
        count = thin_out(rules, all, count, &budget, ldexp(rules.grid->min_cost, 2 * round - 4));
    }
    found->cost = found->length = 0;
    for (found->count = 1; found->count < count; found->count++) {
        const astar_point from = all[found->count - 1].cell;
        const waypoint to = all[found->count];
        found->points[found->count] = to.cell;
        found->cost += to.cost;
        found->length += length_between(rules.grid, from, to.cell);
        if (found->has_steps) {
            found->steps[found->count] = (astar_arrival){
                .offset = {to.cell.x - from.x, to.cell.y - from.y}, .cost = to.cost};
        }
    }
    return true;
}
