/* Smoothing. It first takes the longest segments between the path's own points that it can find.
 * Then it pulls the path taut: each waypoint is dropped, moved, or split in two, while that helps.
 * Last, it spends what was saved on dropping waypoints that stand too close together to drive.
 * Theta*'s waypoints are only pulled taut. */
#include "route/route.h"

enum {
    MOST_ROUNDS = 8,
    ROOM_FOR_SPLITS = 3, /* for each point of a path that has only waypoints */
    SAMPLES_ALONG = 9,
    SAMPLES_ACROSS = 9,
    SHORTEST_SEGMENT = 3 /* in cells */
};

/* Sums of square roots differ in their last digits by the order of adding. */
#define COST_TOLERANCE 1e-12

/* A second waypoint must save this many cells of the way. */
#define LEAST_GAIN_OF_SPLIT 0.03

/* A bend that adds fewer cells than this is not worth a search for another way round. */
#define LEAST_DETOUR 0.3

typedef struct waypoint {
    astar_point cell;
    double cost;     /* of the segment that ends here */
    bool is_settled; /* nothing helped, and its neighbours have not changed since */
} waypoint;

static int32_t span_between(astar_point a, astar_point b) {
    return MAX(abs(a.x - b.x), abs(a.y - b.y));
}

/* A radius makes every obstacle thick, so a few samples rule out most segments at little cost. */
static bool runs_into_obstacle(const astar_grid *grid, astar_point from, astar_point to) {
    const int32_t samples =
        grid->radius >= 2 ? (int32_t)(span_between(from, to) / grid->radius) : 0;
    const double share = 1.0 / MAX(samples, 1);
    for (int32_t i = 1; i < samples; i++) {
        const uint32_t cell =
            grid_cell(grid, (astar_point){(int32_t)(from.x + 0.5 + i * share * (to.x - from.x)),
                                          (int32_t)(from.y + 0.5 + i * share * (to.y - from.y))});
        if (grid->surroundings[cell] == 0 && grid->costs.bytes[cell] == ASTAR_WALL) {
            return true;
        }
    }
    return false;
}

static double segment_cost(sight_rules rules, astar_point from, astar_point to, double most) {
    return astar_price_segment(rules, end_at_centre(from), end_at_centre(to), most);
}

/* For segments that are only tried: it may pass over one that squeezes between unusable cells. */
static double segment_within(sight_rules rules, astar_point from, astar_point to, double most) {
    return runs_into_obstacle(rules.grid, from, to) ? HUGE_VAL
                                                    : segment_cost(rules, from, to, most);
}

static double length_between(astar_point from, astar_point to) {
    return sqrt((double)squared_distance(from, to));
}

/* Doubles the reach until a shortcut fails, then halves the gap. Moves `*at` there. */
static waypoint furthest_from(sight_rules rules, const path *rough, const double *so_far,
                              size_t *at) {
    const size_t from = *at;
    size_t bad = rough->count;
    double cost = segment_cost(rules, rough->points[from], rough->points[++*at], HUGE_VAL);
    for (size_t probe = rough->count - 1; *at + 1 < bad;
         probe = MIN(2 * *at - from, (*at + bad) / 2)) {
        const double shortcut = segment_within(rules, rough->points[from], rough->points[probe],
                                               so_far[probe] * (1 + COST_TOLERANCE) - so_far[from]);
        if (isfinite(shortcut)) {
            *at = probe;
            cost = shortcut;
        } else {
            bad = probe;
        }
    }
    return (waypoint){rough->points[*at], cost, false};
}

/* A waypoint, or the two that take its place, between its neighbours. */
typedef struct bend {
    sight_rules rules;
    astar_point before;
    waypoint middle[2];
    size_t count;
    waypoint after;
} bend;

/* Takes new waypoints for the middle, if they are usable and save more than `least_gain`. */
static bool try_middle(bend *work, const astar_point *cells, size_t count, double least_gain) {
    const astar_point chain[4] = {work->before, cells[0], count == 2 ? cells[1] : work->after.cell,
                                  work->after.cell};
    const double rate = work->rules.grid->min_cost;
    double spare =
        (work->middle[0].cost + work->after.cost) * (1 - 2 * COST_TOLERANCE) - least_gain;
    double costs[3];
    for (size_t i = 0; i <= count; i++) {
        costs[i] = length_between(chain[i], chain[i + 1]) * rate;
        spare -= costs[i];
        if (costs[i] == 0 || astar_grid_cost(work->rules.grid, chain[i + 1]) == ASTAR_WALL) {
            return false;
        }
    }
    for (size_t i = 0; i <= count && spare > 0; i++) {
        if (runs_into_obstacle(work->rules.grid, chain[i], chain[i + 1])) {
            return false;
        }
    }
    /* The segment that cuts across is the likeliest to fail. */
    const size_t first = count == 2 || costs[1] < costs[0];
    for (size_t turn = 0; turn <= count && spare > 0; turn++) {
        const size_t i = (first + turn) % (count + 1);
        spare += costs[i];
        costs[i] = segment_cost(work->rules, chain[i], chain[i + 1], spare);
        spare -= costs[i];
    }
    if (spare <= 0) {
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
static astar_point along(astar_point from, astar_point to, int32_t steps, astar_point inside) {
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
        for (int32_t steps = span_between(*middle, ends[end]) / 2; steps > 1; steps /= 2) {
            const astar_point cell = along(*middle, ends[end], steps, ends[1 - end]);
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
        MIN(span_between(middle, work->before), span_between(middle, work->after.cell));
    bool split = false;
    for (int32_t steps = room / 2; !split && steps > 1; steps /= 2) {
        const astar_point cells[2] = {along(middle, work->before, steps, work->after.cell),
                                      along(middle, work->after.cell, steps, work->before)};
        split = try_middle(work, cells, 2, LEAST_GAIN_OF_SPLIT * work->rules.grid->min_cost);
    }
    return split;
}

/* Equally cheap grid paths pass on either side of a small obstacle, but taut ones differ. So this
 * tries cells all over the ellipse in which a waypoint would be an improvement. */
static bool relocate_middle(bend *work) {
    const astar_point from = work->before;
    const astar_point to = work->after.cell;
    const double chord = length_between(from, to);
    const double taut = (work->middle[0].cost + work->after.cost) / work->rules.grid->min_cost;
    if (!work->rules.grid->uniform || taut < chord + LEAST_DETOUR || chord == 0) {
        return false;
    }
    const double width = sqrt(taut * taut - chord * chord) / 2 / chord;
    for (int32_t i = 0; i < 2 * SAMPLES_ACROSS * SAMPLES_ALONG; i++) {
        const int32_t row = i / SAMPLES_ALONG;
        const int32_t rank = row / 2 + 1;
        const double share = (i % SAMPLES_ALONG + 0.5) / SAMPLES_ALONG;
        const double aside = (row % 2 == 0 ? 2 : -2) * width * sqrt(share * (1 - share)) * rank /
                             (SAMPLES_ACROSS + 0.5);
        const astar_point cell = {
            from.x + (int32_t)lround(share * (to.x - from.x) - aside * (to.y - from.y)),
            from.y + (int32_t)lround(share * (to.y - from.y) + aside * (to.x - from.x))};
        if (try_middle(work, &cell, 1, 0)) {
            return true;
        }
    }
    return false;
}

static bool improve(bend *work, smoothing_effort effort, bool may_split) {
    const double direct =
        segment_within(work->rules, work->before, work->after.cell,
                       (work->middle[0].cost + work->after.cost) * (1 + COST_TOLERANCE));
    if (isfinite(direct)) {
        work->count = 0;
        work->after.cost = direct;
        return true;
    }
    return move_middle(work) || (effort == SMOOTH_FULLY && relocate_middle(work)) ||
           (may_split && split_middle(work));
}

/* One round from `old` into `fresh`, which has room for `most`. Returns the new count. */
static size_t tighten(sight_rules rules, smoothing_effort effort, waypoint *old, size_t count,
                      waypoint *fresh, size_t most) {
    size_t kept = 1;
    fresh[0] = old[0];
    for (size_t i = 1; i + 1 < count; i++) {
        bend work = {rules, fresh[kept - 1].cell, {old[i]}, 1, old[i + 1]};
        if (!old[i].is_settled && improve(&work, effort, kept + count - i < most)) {
            fresh[kept - 1].is_settled = work.after.is_settled = false;
        } else {
            work.middle[0].is_settled = true;
        }
        for (size_t j = 0; j < work.count; j++) {
            fresh[kept++] = work.middle[j];
        }
        old[i + 1] = work.after;
    }
    fresh[kept] = old[count - 1];
    return kept + 1;
}

/* Tries to replace each two waypoints in a row by one elsewhere. */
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

/* Drops the waypoints of short segments, each if it adds at most `dearest` to the cost. */
static size_t thin_out(sight_rules rules, waypoint *all, size_t count, double *spare,
                       double dearest) {
    size_t kept = 1;
    for (size_t i = 1; i + 1 < count; i++) {
        const astar_point before = all[kept - 1].cell;
        const double cost = all[i].cost + all[i + 1].cost;
        const double direct =
            is_short(before, all[i].cell) || is_short(all[i].cell, all[i + 1].cell)
                ? segment_within(rules, before, all[i + 1].cell, cost + MIN(*spare, dearest))
                : HUGE_VAL;
        if (isfinite(direct)) {
            *spare -= direct - cost;
            all[i + 1].cost = direct;
        } else {
            all[kept++] = all[i];
        }
    }
    all[kept] = all[count - 1];
    return kept + 1;
}

static void sum_costs(sight_rules rules, const path *rough, double *so_far) {
    const pricing prices = terrain_pricing(rules.grid, rules.step_cost, false);
    so_far[0] = 0;
    for (size_t i = 1; i < rough->count; i++) {
        const astar_point from = rough->points[i - 1];
        const astar_point to = rough->points[i];
        const uint64_t step =
            g_after(prices, rules.grid->costs, 0, grid_cell(rules.grid, from),
                    grid_cell(rules.grid, to), direction_toward(to.x - from.x, to.y - from.y), 1);
        so_far[i] = so_far[i - 1] + (squared_distance(from, to) <= 2
                                         ? cost_of_g(prices, step)
                                         : segment_cost(rules, from, to, HUGE_VAL));
    }
}

bool astar_path_smooth(path *found, sight_rules rules, smoothing_effort effort,
                       smoothing_space *space, const astar_allocator *memory) {
    const bool is_full = effort == SMOOTH_FULLY;
    const size_t given = found->count;
    const size_t most = is_full ? given : ROOM_FOR_SPLITS * given;
    if (given <= 2) {
        return true;
    }
    if (!ARRAY_RESERVE(memory, found->points, found->capacity, most) ||
        !ARRAY_RESERVE(memory, space->waypoints, space->waypoint_capacity, 2 * most) ||
        !ARRAY_RESERVE(memory, space->costs_so_far, space->costs_capacity, given)) {
        return false;
    }
    sum_costs(rules, found, space->costs_so_far);
    waypoint *all = space->waypoints;
    size_t count = 1;
    all[0] = (waypoint){found->points[0], 0, true};
    for (size_t at = 0; at + 1 < given;) {
        all[count++] = furthest_from(rules, found, space->costs_so_far, &at);
    }
    for (int32_t round = 0; round < MOST_ROUNDS; round++) {
        waypoint *const fresh = space->waypoints + (round % 2 == 0 ? most : 0);
        count = tighten(rules, effort, all, count, fresh, most);
        all = fresh;
        count = is_full && round % 3 == 2 ? merge_pairs(rules, all, count) : count;
    }
    double spare = space->costs_so_far[given - 1];
    for (size_t i = 1; i < count; i++) {
        spare -= all[i].cost;
    }
    for (int32_t round = 0; is_full && round < MOST_ROUNDS; round++) {
        count = thin_out(rules, all, count, &spare, ldexp(rules.grid->min_cost, 2 * round - 4));
    }
    found->cost = found->length = 0;
    for (found->count = 1; found->count < count; found->count++) {
        found->points[found->count] = all[found->count].cell;
        found->cost += all[found->count].cost;
        found->length += length_between(all[found->count - 1].cell, all[found->count].cell);
    }
    return true;
}
