/* A shortest path bends only at the outer corners of walls, and wraps tightly round each. So this
 * is A* from corner to corner. A corner's rays are found when it is first expanded, and are sorted
 * from its wall outward. Those that leave a path taut are then the first few (Oh and Leong, "Edge
 * N-Level Sparse Visibility Graphs", 2017). */
#include "search/any_angle/corners.h"

enum {
    MAX_LINKS = 1024 /* Each link's entrance is looked from in every query. */
};

bool astar_corners_serve(const astar_grid *grid, feature_set features) {
    bool serves = grid->uniform && grid->radius == 0 && grid->derived.square <= 1 &&
                  grid->links.count <= MAX_LINKS &&
                  (features & ~(feature_set)(HAS_ANY_ANGLE | HAS_AVOIDED | HAS_LINKS)) == 0;
    for (size_t i = 0; serves && i < grid->links.count; i++) {
        serves = !cells_touch(ASTAR_HEX_NONE, grid->links.links[i].from, grid->links.links[i].to);
    }
    return serves;
}

/* An exact end lies anywhere in its cell, so the goals are taken as their cells' squares. */
FORCE_INLINE double estimate(const corner_search *state, astar_position at) {
    const search_task *const task = state->task;
    if (task->goals.count == 1) {
        return state->estimate_share * distance_between(at, state->stations[0].node.at);
    }
    double least = HUGE_VAL;
    for (const goal_box *box = task->boxes; box < task->boxes + task->box_count; box++) {
        const astar_position nearest = {fmin(fmax(at.x, box->low.x), box->high.x + 1),
                                        fmin(fmax(at.y, box->low.y), box->high.y + 1)};
        const double distance = distance_between(at, nearest);
        least = MIN(least, distance);
    }
    return state->estimate_share * least;
}

static void report(corner_search *state, astar_event_kind kind, uint32_t number) {
    search_task *const task = state->task;
    const corner_node *const node = node_of(state, number);
    const double g = node->g * task->grid->min_cost;
    const double h = estimate(state, node->at) * task->grid->min_cost;
    const double gap = task->closest_gap;
    astar_task_observe(task, &(astar_event){kind, cell_of(state, number),
                                            cell_of(state, node->parent), g, h, g + h, false});
    state->last = task->closest_gap < gap ? number : state->last;
}

static bool make_room(corner_search *state, size_t more) {
    return ARRAY_RESERVE(state->task->memory, state->open.entries, state->open.capacity,
                         heap_capacity_for(state->open.count + more));
}

FORCE_INLINE bool improves(const corner_search *state, const corner_node *node, double g) {
    return node->search != state->search || (g < node->g && !node->is_closed);
}

/* The caller has made room. */
FORCE_INLINE void relax(corner_search *state, uint32_t parent, uint32_t number, double g) {
    corner_node *const node = node_of(state, number);
    if (improves(state, node, g)) {
        state->task->counts.generated += node->search != state->search;
        node->g = g;
        node->parent = parent;
        node->search = state->search;
        node->is_closed = false;
        heap_push(&state->open, (heap_entry){bits_of(g + estimate(state, node->at)), number, 0});
        if (task_is_observed(state->task)) {
            report(state, ASTAR_EVENT_OPENED, number);
        }
    }
}

static bool expand_corner(corner_search *state, uint32_t number) {
    const corner_node *node = &state->corners[number];
    const astar_position parent = node_of(state, node->parent)->at;
    const astar_position way = {node->at.x - parent.x, node->at.y - parent.y};
    const size_t side = way.x * node->wall[0] < 0 || way.y * node->wall[1] > 0;
    if (node->first_ray[side] == 0 && !astar_corners_find_rays(state, number, side)) {
        return false;
    }
    node = &state->corners[number];
    if (!make_room(state, node->ray_count[side] + state->station_count)) {
        return false;
    }
    /* Between two walls, a path may bend either way. */
    const double along = node->is_gap ? 0 : fabs(side == 0 ? way.x : way.y);
    const double away = fabs(side == 0 ? way.y : way.x);
    const ray *const rays = state->rays + node->first_ray[side] - 1;
    for (const ray *each = rays;
         each < rays + node->ray_count[side] && each->away * along <= each->along * away; each++) {
        relax(state, number, each->to,
              node->g + sqrt((double)each->along * each->along + (double)each->away * each->away));
    }
    for (uint32_t each = node->sighting_search == state->search ? node->sighting : 0; each != 0;
         each = state->sightings[each - 1].next) {
        const uint32_t target = state->sightings[each - 1].station;
        relax(state, number, target | STATION_BIT,
              node->g + distance_between(node->at, state->stations[target].node.at));
    }
    return true;
}

static bool expand_station(corner_search *state, uint32_t number) {
    const station from = state->stations[number ^ STATION_BIT];
    if (from.link_cost > 0) {
        relax(state, number, number + 1,
              from.node.g + from.link_cost / state->task->grid->min_cost);
        return true;
    }
    if (!astar_corners_look_around(state, from.node.at) ||
        !make_room(state, state->view.seen.count + state->station_count)) {
        return false;
    }
    for (size_t i = 0; i < state->view.seen.count; i++) {
        const astar_point corner = state->view.seen.points[i];
        relax(state, number, number_of(&state->numbers, pack_point(corner)),
              from.node.g + distance_between(from.node.at, centre_of(corner)));
    }
    for (uint32_t i = 0; i < state->station_count; i++) {
        const corner_node *const to = &state->stations[i].node;
        const double g = from.node.g + distance_between(from.node.at, to->at);
        if (state->stations[i].is_entered && improves(state, to, g) &&
            astar_sees(&state->view, from.node.at, to->at)) {
            relax(state, number, i | STATION_BIT, g);
        }
    }
    return true;
}

static search_stop run(void *whole, uint64_t pause_at) {
    corner_search *const state = whole;
    search_task *const task = state->task;
    while (state->open.count > 0) {
        const heap_entry best = state->open.entries[1];
        corner_node *const node = node_of(state, best.item);
        if (!node->is_closed && real_of(best.key) * task->grid->min_cost > task->budget) {
            return STOP_OVER_BUDGET;
        }
        if (!node->is_closed && task->counts.expanded >= pause_at) {
            return STOP_PAUSED;
        }
        heap_pop(&state->open);
        if (node->is_closed) {
            continue;
        }
        node->is_closed = true;
        task->counts.expanded++;
        if (task_is_observed(task)) {
            report(state, ASTAR_EVENT_EXPANDED, best.item);
        }
        const station *const stop =
            (best.item & STATION_BIT) != 0 ? &state->stations[best.item ^ STATION_BIT] : NULL;
        if (stop != NULL && stop->is_entered && stop->link_cost == 0) {
            state->last = best.item;
            task->reached = stop->cell;
            return STOP_AT_GOAL;
        }
        if (!(stop != NULL ? expand_station : expand_corner)(state, best.item)) {
            return STOP_NO_MEMORY;
        }
    }
    return STOP_EXHAUSTED;
}

/* A station that can be entered leaves its number with each corner that it sees. */
static bool add_station(corner_search *state, astar_point cell, astar_position at, bool is_entered,
                        double link_cost) {
    const uint32_t number = (uint32_t)state->station_count++;
    const point_list *const seen = &state->view.seen;
    at = (astar_position){at.x + 0.5, at.y + 0.5};
    state->stations[number] = (station){{.at = at}, cell, link_cost, is_entered};
    if (is_entered &&
        !(astar_corners_look_around(state, at) &&
          ARRAY_RESERVE(state->task->memory, state->sightings, state->sighting_capacity,
                        state->sighting_count + seen->count))) {
        return false;
    }
    for (size_t i = 0; is_entered && i < seen->count; i++) {
        corner_node *const corner =
            &state->corners[number_of(&state->numbers, pack_point(seen->points[i]))];
        state->sightings[state->sighting_count++] =
            (sighting){number, corner->sighting_search == state->search ? corner->sighting : 0};
        corner->sighting = (uint32_t)state->sighting_count;
        corner->sighting_search = state->search;
    }
    return true;
}

/* No path to such a goal is shorter than one to a goal beside it, unless it begins there. */
static bool is_among_goals(const search_task *task, astar_point goal) {
    bool is_inside = task->has_marked_goals && task->grid->links.count == 0 &&
                     !task_is_goal(task, grid_cell(task->grid, task->starts.points[0])) &&
                     task->starts.count == 1;
    for (direction way = NORTH; is_inside && way < NO_DIRECTION; way++) {
        is_inside = task_is_goal(task, grid_cell(task->grid, goal) + task->grid->offsets[way]);
    }
    return is_inside;
}

static bool add_links(corner_search *state) {
    const astar_grid *const grid = state->task->grid;
    bool has_memory = true;
    for (size_t i = 0; has_memory && i < grid->links.count; i++) {
        const astar_link link = grid->links.links[i];
        if (link.cost != ASTAR_WALL && grid_is_free(grid, link.from) &&
            grid_is_free(grid, link.to) &&
            !is_unusable(state->task->avoided, grid_cell(grid, link.to))) {
            state->estimate_share =
                fmin(state->estimate_share, link.cost / grid->min_cost /
                                                sqrt((double)squared_distance(link.from, link.to)));
            has_memory = add_station(state, link.from, centre_of(link.from), true, link.cost) &&
                         add_station(state, link.to, centre_of(link.to), false, 0);
        }
    }
    return has_memory;
}

static bool begin(void *whole, search_task *task) {
    corner_search *const state = whole;
    const size_t count = task->starts.count + task->goals.count + 2 * task->grid->links.count;
    state->task = task;
    state->station_count = state->sighting_count = state->open.count = 0;
    state->estimate_share = task->heuristic != ASTAR_HEURISTIC_ZERO;
    bool has_memory =
        astar_corners_take_walls(state) &&
        ARRAY_RESERVE(task->memory, state->stations, state->station_capacity, count) &&
        make_room(state, count);
    for (size_t i = 0; has_memory && i < task->goals.count; i++) {
        const astar_point goal = task->goals.points[i];
        has_memory = is_among_goals(task, goal) ||
                     add_station(state, goal, task->place_of(task->owner, 1, goal), true, 0);
    }
    has_memory = has_memory && add_links(state);
    for (size_t i = 0; has_memory && i < task->starts.count; i++) {
        const astar_point start = task->starts.points[i];
        state->last = (uint32_t)state->station_count | STATION_BIT;
        add_station(state, start, task->place_of(task->owner, 0, start), false, 0);
        relax(state, state->last, state->last, 0);
    }
    return has_memory;
}

void astar_corners_free(corner_search *state, const astar_allocator *memory) {
    void *const blocks[] = {state->view.cones,     state->view.seen.points, state->avoided_bits,
                            state->avoided.points, state->numbers.slots,    state->corners,
                            state->rays,           state->stations,         state->sightings,
                            state->open.entries};
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        memory_free(memory, blocks[i]);
    }
}

const search_method astar_corner_method = {begin, run, astar_corners_trace};
