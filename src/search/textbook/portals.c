/* An estimate that allows for links.
 *
 * A path either walks to the goal, or walks to a link that is cheaper than walking, and goes on
 * from its far end. So the estimate is the cheapest way through a small graph of such "portals", in
 * which walking costs only its distance. That is consistent, because it is exact in a world with
 * fewer obstacles.
 *
 * Many links are grouped by where they begin and end, as if walking within a group were free. That
 * keeps the graph small. */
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

/* The entrance or the exit that a shortcut's end belongs to. `seen` counts the shortcuts before it.
 */
static size_t group_of(const portal_map *map, astar_point end, size_t seen) {
    const goal_box all = map->bounds;
    if (map->shortcut_count <= MAX_PORTALS) {
        return seen;
    }
    return (size_t)((end.y - all.low.y) * PORTAL_GRID / (all.high.y - all.low.y + 1)) *
               PORTAL_GRID +
           (size_t)((end.x - all.low.x) * PORTAL_GRID / (all.high.x - all.low.x + 1));
}

typedef void (*shortcut_action)(cost_estimate *estimate, astar_link link, size_t seen);

static void for_each_shortcut(cost_estimate *estimate, const move_rules *moves,
                              shortcut_action act) {
    size_t seen = 0;
    for (size_t i = 0; i < moves->grid->links.count; i++) {
        const astar_link link = link_at(moves, i);
        if (link.cost < HUGE_VAL && ratio_to_walking(&estimate->rule, link) < 1) {
            act(estimate, link, seen++);
        }
    }
}

static void count_shortcut(cost_estimate *estimate, astar_link link, size_t seen) {
    portal_map *const map = &estimate->portals;
    map->bounds = box_with(box_with(map->bounds, link.from), link.to);
    map->shortcut_count = seen + 1;
    map->lowest_ratio = fmin(map->lowest_ratio, ratio_to_walking(&estimate->rule, link));
}

static void add_shortcut(cost_estimate *estimate, astar_link link, size_t seen) {
    portal_map *const map = &estimate->portals;
    const size_t entrance = group_of(map, link.from, seen);
    const size_t exit = group_of(map, link.to, seen);
    map->entrances[entrance] = box_with(map->entrances[entrance], link.from);
    map->exits[exit] = box_with(map->exits[exit], link.to);
    map->cheapest[entrance][exit] = MIN(map->cheapest[entrance][exit], link.cost);
    map->count = MAX(map->count, MAX(entrance, exit) + 1);
}

/* A cell is as far from the second box, grown by the first one's size, as that whole box is. */
static double distance_between_boxes(const distance_rule *rule, goal_box from, goal_box to) {
    if (from.low.x > from.high.x || to.low.x > to.high.x) {
        return HUGE_VAL;
    }
    to.low =
        (astar_point){to.low.x - (from.high.x - from.low.x), to.low.y - (from.high.y - from.low.y)};
    return astar_distance_to(rule, from.low, to);
}

/* Lowers each entrance's cost to what it takes through that portal to a box. */
static void cost_through(const cost_estimate *estimate, goal_box box, double costs[MAX_PORTALS]) {
    const portal_map *const map = &estimate->portals;
    for (size_t exit = 0; exit < map->count; exit++) {
        const double onward = distance_between_boxes(&estimate->rule, map->exits[exit], box);
        for (size_t entrance = 0; entrance < map->count; entrance++) {
            costs[entrance] = MIN(costs[entrance], map->cheapest[entrance][exit] + onward);
        }
    }
}

/* Edits of cells do not matter, unless they change the lowest price. */
static uint64_t revision_of_links(const astar_grid *grid) {
    return MAX(grid->links.revision, grid->ground_revision);
}

static bool is_current(const portal_map *map, const distance_rule *rule, const move_rules *moves) {
    return map->revision == revision_of_links(moves->grid) && map->unit == moves->prices.unit &&
           map->rule.diagonal == rule->diagonal && map->is_backward == moves->is_backward &&
           map->rule.heuristic == rule->heuristic && map->rule.price == rule->price &&
           map->rule.scale == rule->scale && map->rule.across == rule->across &&
           map->rule.down == rule->down;
}

static void map_portals(cost_estimate *estimate, const move_rules *moves) {
    const goal_box empty = {{INT32_MAX, INT32_MAX}, {-1, -1}};
    portal_map *const map = &estimate->portals;
    map->rule = estimate->rule;
    map->revision = revision_of_links(moves->grid);
    map->unit = moves->prices.unit;
    map->is_backward = moves->is_backward;
    map->bounds = empty;
    map->shortcut_count = map->count = 0;
    map->lowest_ratio = 1;
    for (size_t i = 0; i < MAX_PORTALS; i++) {
        map->entrances[i] = map->exits[i] = empty;
        for (size_t other = 0; other < MAX_PORTALS; other++) {
            map->before[i][other] = map->cheapest[i][other] = HUGE_VAL;
        }
    }
    for_each_shortcut(estimate, moves, count_shortcut);
    for_each_shortcut(estimate, moves, add_shortcut);
    for (size_t i = 0; i < map->count; i++) {
        cost_through(estimate, map->entrances[i], map->before[i]);
    }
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
                map->before[numbers[settled]][numbers[i]] + map->useful[settled].to_goal;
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
    double to_goal[MAX_PORTALS];
    for (size_t i = 0; i < MAX_PORTALS; i++) {
        to_goal[i] = HUGE_VAL;
    }
    for (size_t i = 0; i < estimate->goal_count; i++) {
        cost_through(estimate, estimate->goals[i], to_goal);
    }
    for (size_t i = 0; i < map->count; i++) {
        map->useful[i] = (portal){map->entrances[i], to_goal[i]};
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
