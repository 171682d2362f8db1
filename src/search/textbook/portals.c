/* An estimate that allows for links.
 *
 * A path either walks to the goal, or walks to a link that is cheaper than walking, and goes on
 * from its far end. So the estimate is the cheapest way through a small graph of such "portals", in
 * which walking costs only its distance. That is consistent, because it is exact in a world with
 * fewer obstacles.
 *
 * Many links are grouped by where they begin, as if walking within a group were free. That keeps
 * the graph small. */
#include "search/textbook/estimate.h"

/* A link in the direction of the search, with its cost in the search's units. */
static astar_link link_at(const move_rules *moves, size_t number) {
    const astar_link link = moves->grid->links.links[number];
    const double cost =
        link.cost != ASTAR_WALL ? link.cost / moves->prices.unit * STRAIGHT_COST : HUGE_VAL;
    return moves->is_backward ? (astar_link){link.to, link.from, cost}
                              : (astar_link){link.from, link.to, cost};
}

static double ratio_to_walking(const distance_rule *rule, astar_link link) {
    const double walking = astar_distance_to(rule, link.from, (goal_box){link.to, link.to});
    return link.cost < walking ? link.cost / walking : 1;
}

/* The portal that a shortcut belongs to. `seen` counts the shortcuts before this one. */
static size_t portal_of(const portal_map *map, astar_link link, size_t seen) {
    const goal_box all = map->bounds;
    if (map->shortcut_count <= MAX_PORTALS) {
        return seen;
    }
    return (size_t)((link.from.y - all.low.y) * PORTAL_GRID / (all.high.y - all.low.y + 1)) *
               PORTAL_GRID +
           (size_t)((link.from.x - all.low.x) * PORTAL_GRID / (all.high.x - all.low.x + 1));
}

typedef void (*shortcut_action)(cost_estimate *estimate, astar_link link, size_t seen);

static void for_each_shortcut(cost_estimate *estimate, const move_rules *moves,
                              shortcut_action act) {
    size_t seen = 0;
    for (size_t i = 0; i < moves->grid->links.count; i++) {
        const astar_link link = link_at(moves, i);
        if (ratio_to_walking(&estimate->rule, link) < 1) {
            act(estimate, link, seen++);
        }
    }
}

static void count_shortcut(cost_estimate *estimate, astar_link link, size_t seen) {
    portal_map *const map = &estimate->portals;
    map->bounds = box_with(map->bounds, link.from);
    map->shortcut_count = seen + 1;
    map->lowest_ratio = fmin(map->lowest_ratio, ratio_to_walking(&estimate->rule, link));
}

static void add_entrance(cost_estimate *estimate, astar_link link, size_t seen) {
    portal_map *const map = &estimate->portals;
    const size_t number = portal_of(map, link, seen);
    map->entrances[number] = box_with(map->entrances[number], link.from);
    map->count = MAX(map->count, number + 1);
}

static void join_portals(cost_estimate *estimate, astar_link link, size_t seen) {
    portal_map *const map = &estimate->portals;
    double *const onward = map->between[portal_of(map, link, seen)];
    for (size_t other = 0; other < map->count; other++) {
        if (map->entrances[other].low.x <= map->entrances[other].high.x) {
            const double cost =
                link.cost + astar_distance_to(&estimate->rule, link.to, map->entrances[other]);
            onward[other] = MIN(onward[other], cost);
        }
    }
}

static void join_to_goals(cost_estimate *estimate, astar_link link, size_t seen) {
    portal *const through = &estimate->portals.useful[portal_of(&estimate->portals, link, seen)];
    const double cost = link.cost + walking_estimate(estimate, link.to);
    through->to_goal = MIN(through->to_goal, cost);
}

static bool is_current(const portal_map *map, const distance_rule *rule, const move_rules *moves) {
    return map->revision == moves->grid->edits.revision && map->is_backward == moves->is_backward &&
           map->rule.heuristic == rule->heuristic && map->rule.price == rule->price &&
           map->rule.scale == rule->scale && map->rule.across == rule->across &&
           map->rule.down == rule->down;
}

static void map_portals(cost_estimate *estimate, const move_rules *moves) {
    const goal_box empty = {{INT32_MAX, INT32_MAX}, {-1, -1}};
    portal_map *const map = &estimate->portals;
    map->rule = estimate->rule;
    map->revision = moves->grid->edits.revision;
    map->is_backward = moves->is_backward;
    map->bounds = empty;
    map->shortcut_count = map->count = 0;
    map->lowest_ratio = 1;
    for (size_t i = 0; i < MAX_PORTALS; i++) {
        map->entrances[i] = empty;
        for (size_t other = 0; other < MAX_PORTALS; other++) {
            map->between[i][other] = HUGE_VAL;
        }
    }
    for_each_shortcut(estimate, moves, count_shortcut);
    for_each_shortcut(estimate, moves, add_entrance);
    for_each_shortcut(estimate, moves, join_portals);
}

/* This is Dijkstra's algorithm among the portals, from the goals. It sorts them as it goes. */
static void settle_portals(portal_map *map) {
    size_t numbers[MAX_PORTALS];
    for (size_t i = 0; i < map->count; i++) {
        numbers[i] = i;
    }
    for (size_t settled = 0; settled < map->count; settled++) {
        for (size_t i = settled + 1; i < map->count; i++) {
            if (map->useful[i].to_goal < map->useful[settled].to_goal) {
                const portal nearer = map->useful[i];
                const size_t number = numbers[i];
                map->useful[i] = map->useful[settled];
                numbers[i] = numbers[settled];
                map->useful[settled] = nearer;
                numbers[settled] = number;
            }
        }
        for (size_t i = settled + 1; i < map->count; i++) {
            const double cost =
                map->between[numbers[i]][numbers[settled]] + map->useful[settled].to_goal;
            map->useful[i].to_goal = MIN(map->useful[i].to_goal, cost);
        }
    }
}

void astar_portals_find(cost_estimate *estimate, const move_rules *moves) {
    portal_map *const map = &estimate->portals;
    map->useful_count = 0;
    if (moves->grid->links.count == 0 || estimate->rule.heuristic == ASTAR_HEURISTIC_ZERO) {
        return;
    }
    if (!is_current(map, &estimate->rule, moves)) {
        map_portals(estimate, moves);
    }
    for (size_t i = 0; i < map->count; i++) {
        map->useful[i] = (portal){map->entrances[i], HUGE_VAL};
    }
    if (map->count > 0) {
        for_each_shortcut(estimate, moves, join_to_goals);
    }
    settle_portals(map);
    /* A single link that is no better than walking from its entrance is of no use anywhere. */
    for (size_t i = 0; i < map->count && map->useful[i].to_goal < HUGE_VAL; i++) {
        const portal each = map->useful[i];
        map->useful[map->useful_count] = each;
        map->useful_count += !same_point(each.entrance.low, each.entrance.high) ||
                             each.to_goal < walking_estimate(estimate, each.entrance.low);
    }
}

double astar_portals_lower(const cost_estimate *estimate, astar_point cell, double walking) {
    const portal_map *const map = &estimate->portals;
    /* No link saves a greater share of its distance than the lowest ratio says. That gives a second
     * lower bound. */
    const double bound = walking * map->lowest_ratio;
    double least = walking;
    for (size_t i = 0; i < map->useful_count && map->useful[i].to_goal < least && least > bound;
         i++) {
        const double cost = map->useful[i].to_goal +
                            astar_distance_to(&estimate->rule, cell, map->useful[i].entrance);
        least = MIN(least, cost);
    }
    return MAX(least, bound);
}
