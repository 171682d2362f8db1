/* Hybrid A* (Dolgov et al., 2010) searches over short arcs, and keeps one exact pose in each bucket
 * of position and heading. It ends with a curve that hits the goal exactly. Here the buckets are
 * small only near walls and changes of cost. It is far easier to find the way out of a tight place
 * than the way in, so a second tree grows from the goal. A tree that dies out is planted again,
 * twice as fine. */
#include "search/vehicle/hybrid.h"

#include "search/field/sweep_search.h"

enum {
    FINEST_LEVEL = 2,
    MAX_NODES = 1 << 21,
    PATIENCE = 1500, /* So many more expansions look for a better way than the first. */
    HEAD_START = 200 /* An easy leg is over before the second tree needs its field. */
};

/* A greedy search leaves detours, which polishing takes out. */
#define GREED 1.25

static double h_of(const pose_node *node) {
    return (node->f - node->g) / GREED;
}

static astar_point guide_cell(const vehicle_room *room, astar_position at) {
    const astar_point cell = cell_on_map(room->grid, at);
    return (astar_point){cell.x / room->measures.guide_side, cell.y / room->measures.guide_side};
}

/* The cost for the inscribed disc to get from here to the other end. */
static double estimate(hybrid_search *search, astar_field *field, astar_position anchor) {
    const vehicle_room *const room = search->room;
    const double side = room->measures.guide_side;
    const astar_point cell = guide_cell(room, anchor);
    const double own = astar_field_settle(field, (astar_points){&cell, 1});
    search->has_failed |= isnan(own);
    const astar_position off = {(anchor.x + 0.5) / side - 0.5 - cell.x,
                                (anchor.y + 0.5) / side - 0.5 - cell.y};
    const double across =
        astar_field_cost(field, (astar_point){cell.x + (off.x > 0 ? 1 : -1), cell.y});
    const double down =
        astar_field_cost(field, (astar_point){cell.x, cell.y + (off.y > 0 ? 1 : -1)});
    const double most = room->guide->max_cost;
    return own < HUGE_VAL ? side * (own + fabs(off.x) * MIN(across - own, most) +
                                    fabs(off.y) * MIN(down - own, most))
                          : own;
}

/* Where an end may have any yaw, the disc may lie anywhere on a circle round it. */
static bool begin_field(hybrid_search *search, pose_tree *tree, const pose_list *targets) {
    const vehicle_room *const room = search->room;
    const double circle = 2 * PI * hypot(room->body.anchor.x, room->body.anchor.y);
    tree->cells_an_end =
        isnan(targets->poses[0].yaw) ? 1 + (size_t)(4 * circle / room->measures.guide_side) : 1;
    search->cells.count = 0;
    for (size_t i = 0; i < targets->count * tree->cells_an_end; i++) {
        astar_pose end = targets->poses[i / tree->cells_an_end];
        end.yaw = isnan(end.yaw) ? 2 * PI * (double)i / (double)tree->cells_an_end : end.yaw;
        const stance at = stance_of(end);
        if (!astar_points_add(&search->cells, room->memory,
                              guide_cell(room, carried_by(&at, room->body.anchor)))) {
            return false;
        }
    }
    astar_field_options options = ASTAR_FIELD_OPTIONS_INIT;
    options.neighbours = ASTAR_NEIGHBOURS_ANY;
    if ((tree->field == NULL && astar_field_create(room->guide, &tree->field) != ASTAR_OK) ||
        astar_field_begin(tree->field, points_of(&search->cells), &options) != ASTAR_OK) {
        return false;
    }
    const astar_point first = guide_cell(room, position_of_pose(tree->ends.poses[0]));
    goal_box roots = {first, first};
    for (size_t i = 1; i < tree->ends.count; i++) {
        roots = box_with(roots, guide_cell(room, position_of_pose(tree->ends.poses[i])));
    }
    astar_field_aim(tree->field, roots);
    return true;
}

/* The angle between two headings. An arc of it is no longer than the body. */
static double heading_step(const vehicle_room *room, int32_t level) {
    double step = PI / 12;
    while (step > PI / 100 && step * room->rules.radius > MAX(room->body.reach, 1.5)) {
        step /= 2;
    }
    return step / (1 << level);
}

static double bucket_side(const vehicle_room *room, astar_position anchor, int32_t level) {
    const double slack = room_gap(room, anchor) - room->body.inscribed;
    double side = MAX(room->body.inscribed / 4, 0.5);
    while (side * 3 < slack && !astar_room_has_border(room, anchor, side * 3)) {
        side *= 2;
    }
    return side / (1 << level);
}

/* Two buckets seldom share a key, and then the search only misses one pose of very many. */
static uint32_t key_of(astar_pose pose, double side, double step) {
    const double turns = pose.yaw / (2 * PI) + step / (4 * PI);
    const uint64_t heading = (uint64_t)((turns - floor(turns)) * 2 * PI / step);
    const uint64_t place = (uint64_t)((pose.x + 1) / side) << 20 | (uint64_t)((pose.y + 1) / side);
    const uint64_t mixed =
        ((place << 24 | heading << 12) + (uint64_t)(8 * side)) * UINT64_C(0x9E3779B97F4A7C15);
    return (uint32_t)((mixed ^ mixed >> 31) * UINT64_C(0xBF58476D1CE4E5B9) >> 32);
}

static bool make_room(pose_tree *tree, const astar_allocator *memory) {
    enum {
        MORE = 8
    };
    return (table_has_room(&tree->numbers, MORE) || astar_table_grow(&tree->numbers, memory)) &&
           (table_has_room(&tree->meeting_places, MORE) ||
            astar_table_grow(&tree->meeting_places, memory)) &&
           ARRAY_RESERVE(memory, tree->nodes, tree->node_capacity, tree->numbers.count + MORE) &&
           ARRAY_RESERVE(memory, tree->visitors, tree->visitor_capacity,
                         tree->meeting_places.count + MORE) &&
           ARRAY_RESERVE(memory, tree->open.entries, tree->open.capacity,
                         heap_capacity_for(tree->open.count + MORE));
}

static void report(const hybrid_search *search, size_t side, const pose_node *node,
                   astar_event_kind kind) {
    const astar_options *const options = search->task->options;
    const double scale = search->task->cell_length;
    if (options->observer != NULL) {
        const astar_grid *const grid = search->room->grid;
        const pose_node *const parent = &search->trees[side].nodes[node->parent];
        const astar_point cell = cell_on_map(grid, position_of_pose(node->pose));
        const astar_point from = cell_on_map(grid, position_of_pose(parent->pose));
        options->observer(options->observer_context,
                          &(astar_event){kind, cell, from, node->g * scale, h_of(node) * scale,
                                         node->f * scale, side == 1});
    }
}

/* The gear in which the vehicle drives a tree's motion. */
static int32_t gear_in(size_t side, motion move) {
    return side == 0 ? gear_of(move) : -gear_of(move);
}

/* Offers the end of a motion to its bucket. Without a parent, it is a root. */
static void relax(hybrid_search *search, size_t side, uint32_t parent, stance from, motion move) {
    const vehicle_room *const room = search->room;
    pose_tree *const tree = &search->trees[side];
    const stance to = stance_after(from, move);
    const astar_position anchor = carried_by(&to, room->body.anchor);
    if (depth_in_map(room->grid, anchor) < 0 || depth_in_map(room->grid, to.at) < 0) {
        return;
    }
    const uint32_t key = key_of(pose_of(to), bucket_side(room, anchor, tree->level),
                                heading_step(room, tree->level));
    const number_slot *const slot = slot_for(&tree->numbers, key);
    const pose_node *const rival =
        slot->serial > tree->numbers.expired ? &tree->nodes[number_of(&tree->numbers, key)] : NULL;
    if ((rival != NULL && rival->is_closed) ||
        (parent != NO_NODE && !astar_room_allows(room, from, move))) {
        return;
    }
    pose_node made = {.pose = pose_of(to), .from_parent = move};
    if (parent != NO_NODE) {
        const pose_node *const before = &tree->nodes[parent];
        made.g = before->g +
                 astar_room_price(room, side == 0 ? from : to, part_of(move, side == 0 ? 1 : -1),
                                  ROUGH_PRICE) +
                 room->grid->min_cost *
                     change_cost(&room->rules, gear_of(before->from_parent), gear_of(move));
    }
    const double h = estimate(search, tree->field, anchor);
    const bool is_too_dear =
        h < HUGE_VAL &&
        made.g + h > 1.5 * search->task->budget + 2 * room->body.reach * room->grid->max_cost;
    search->is_over_budget |= is_too_dear;
    made.f = made.g + GREED * h;
    if (made.f < (rival != NULL ? rival->f : HUGE_VAL) && !is_too_dear) {
        const uint32_t number = number_of(&tree->numbers, key);
        made.parent = parent != NO_NODE ? parent : number;
        tree->nodes[number] = made;
        search->task->counts.generated += rival == NULL;
        heap_push(&tree->open, (heap_entry){bits_of(MAX(made.f, 0)), number, 0});
        report(search, side, &made, ASTAR_EVENT_OPENED);
    }
}

/* Begins a tree at its next level. */
static bool plant(hybrid_search *search, size_t side) {
    const vehicle_room *const room = search->room;
    pose_tree *const tree = &search->trees[side];
    if (tree->level++ < 0 && !begin_field(search, tree, &search->trees[1 - side].ends)) {
        return false;
    }
    astar_table_restart(&tree->numbers);
    astar_table_restart(&tree->meeting_places);
    search->nearest = side == 0 ? NO_NODE : search->nearest;
    const double step = heading_step(room, tree->level);
    for (size_t i = 0; i < tree->ends.count; i++) {
        const astar_pose end = tree->ends.poses[i];
        for (int32_t turn = 0; turn < (isnan(end.yaw) ? lround(2 * PI / step) : 1); turn++) {
            const stance root =
                stance_of((astar_pose){end.x, end.y, isnan(end.yaw) ? turn * step : end.yaw});
            astar_point wall;
            if (!make_room(tree, room->memory)) {
                return false;
            }
            if (!isnan(end.yaw) || astar_room_fits(room, root, &wall)) {
                relax(search, side, NO_NODE, root, (motion){0, 0});
            }
        }
    }
    return true;
}

/* The first way that is found may be a poor one, so the search goes on for a while unless that
 * costs hardly more than any must. */
static void settle(hybrid_search *search) {
    const bool is_good = search->best.cost <= 1.05 * search->lowest;
    /* Under a limit, most of it is kept for the other legs. */
    const astar_options *const options = search->task->options;
    const uint64_t patience =
        options->max_expansions > 0 && options->via.count > 0
            ? MIN(options->max_expansions / 4 / (options->via.count + 1), PATIENCE)
            : PATIENCE;
    search->enough = MIN(search->enough, search->expansions + (is_good ? 0 : patience));
}

/* Tries the cheapest curve from a node to a node of the other tree, or else to an end. It returns
 * whether even that curve would cost more than the best joint so far. */
static bool shoot(hybrid_search *search, size_t side, uint32_t number, uint32_t other,
                  astar_pose target) {
    const vehicle_room *const room = search->room;
    const pose_node *const node = &search->trees[side].nodes[number];
    const pose_node far =
        other != NO_NODE ? search->trees[1 - side].nodes[other] : (pose_node){.pose = target};
    joint made;
    int32_t gears[2];
    made.nodes[side] = number;
    made.nodes[1 - side] = other;
    made.poses[side] = node->pose;
    made.poses[1 - side] = far.pose;
    if (node->parent == number && isnan(search->trees[side].ends.poses[0].yaw)) {
        /* The root's yaw is only one of many, so the curve may choose its own. */
        made.nodes[side] = NO_NODE;
        made.poses[side].yaw = NAN;
    }
    gears[side] = gear_in(side, node->from_parent);
    gears[1 - side] = gear_in(1 - side, far.from_parent);
    const double rate = room->grid->min_cost;
    const double least =
        rate * astar_curve_between(&room->rules, made.poses[0], made.poses[1], gears, &made.way);
    const double most = search->best.cost - node->g - far.g;
    const bool has_no_choice = search->trees[0].ends.count + search->trees[1].ends.count == 2;
    if (search->expansions == 1 && other == NO_NODE) {
        search->lowest = MAX(h_of(node), has_no_choice ? least : 0);
    }
    astar_point wall;
    if (least >= most ||
        (isnan(made.poses[0].yaw) &&
         !astar_room_fits(room,
                          stance_of((astar_pose){made.poses[0].x, made.poses[0].y, made.way.yaw}),
                          &wall))) {
        return least >= most && has_no_choice;
    }
    const double cost = astar_room_drive(room, position_of_pose(made.poses[0]), &made.way, most);
    made.cost = node->g + MAX(cost, least) + far.g;
    search->best = cost < HUGE_VAL ? made : search->best;
    /* A curve over ground that the estimate avoids settles nothing. */
    if ((has_no_choice && cost <= 1.02 * least) || made.cost <= node->g + 1.05 * h_of(node)) {
        settle(search);
    }
    return false;
}

/* A curve to a pose close by would have to loop, so it aims a little farther along the other tree.
 */
static void try_meeting(hybrid_search *search, size_t side, uint32_t number) {
    const vehicle_room *const room = search->room;
    pose_tree *const own = &search->trees[side];
    pose_tree *const other = &search->trees[1 - side];
    const astar_pose pose = own->nodes[number].pose;
    const double size = MAX(MAX(room->rules.radius, room->body.reach), 2);
    const uint32_t key = key_of(pose, size / 2, PI / 6);
    own->visitors[number_of(&own->meeting_places, key)] = number;
    if (other->level < 0 ||
        slot_for(&other->meeting_places, key)->serial <= other->meeting_places.expired) {
        return;
    }
    uint32_t met = other->visitors[number_of(&other->meeting_places, key)];
    while (other->nodes[met].parent != met &&
           distance_between(position_of_pose(pose), position_of_pose(other->nodes[met].pose)) <
               1.5 * size) {
        met = other->nodes[met].parent;
    }
    shoot(search, side, number, met, pose);
}

/* Of a few ends, the nearest may be the dearest to steer to. */
static astar_pose choose_end(const hybrid_search *search, size_t side, astar_pose pose,
                             size_t nearest) {
    enum {
        FEW_ENDS = 16
    };
    const pose_list *const ends = &search->trees[1 - side].ends;
    double least = HUGE_VAL;
    for (size_t i = 0; ends->count > 1 && ends->count <= FEW_ENDS && search->expansions % 4 < 2 &&
                       i < ends->count;
         i++) {
        const astar_pose pair[] = {pose, ends->poses[i]};
        curve way;
        const double cost = astar_curve_between(&search->room->rules, pair[side], pair[1 - side],
                                                (int32_t[]){0, 0}, &way);
        nearest = cost < least ? i : nearest;
        least = MIN(least, cost);
    }
    return ends->poses[nearest];
}

/* A shot is worth a try where the estimate shows no detour, and more often near the end. It returns
 * whether the node is shown to be of no use. */
static bool try_end(hybrid_search *search, size_t side, uint32_t number, astar_position anchor) {
    const vehicle_room *const room = search->room;
    const pose_tree *const tree = &search->trees[side];
    const pose_node *const node = &tree->nodes[number];
    const int32_t nearest = astar_field_nearest(tree->field, guide_cell(room, anchor));
    const astar_pose end =
        choose_end(search, side, node->pose, (size_t)MAX(nearest, 0) / tree->cells_an_end);
    const double distance = distance_between(position_of_pose(node->pose), position_of_pose(end));
    const double near = 2 * (room->rules.radius + room->body.reach) + 2;
    const bool is_root = node->parent == number;
    const bool is_direct = h_of(node) < (1.03 * distance + near / 2) * room->guide->max_cost;
    return (is_root ||
            (is_direct && search->expansions / 2 % (1 + (uint64_t)(distance / near)) == 0)) &&
           shoot(search, side, number, NO_NODE, end);
}

/* A turn ends on one of the level's headings, so that the vehicle can line up with an aisle. */
static void expand(hybrid_search *search, size_t side, uint32_t number, stance from) {
    const vehicle_room *const room = search->room;
    const int32_t level = search->trees[side].level;
    const double step = heading_step(room, level);
    const double stride = 1.5 * bucket_side(room, carried_by(&from, room->body.anchor), level);
    const double turns[] = {(floor(from.yaw / step + 0.5) + 1) * step - from.yaw,
                            (floor(from.yaw / step + 0.5) - 1) * step - from.yaw};
    for (int32_t gear = 1; gear >= (room->rules.reverse > 0 ? -1 : 1); gear -= 2) {
        const double sign = side == 0 ? gear : -gear;
        relax(search, side, number, from, (motion){sign * stride, 0});
        for (size_t i = 0; i < 2 && (gear > 0 || room->rules.radius > 0); i++) {
            relax(search, side, number, from,
                  (motion){sign * fabs(turns[i]) * room->rules.radius, turns[i]});
        }
    }
}

void astar_hybrid_begin(hybrid_search *search) {
    for (size_t side = 0; side < 2; side++) {
        search->trees[side].level = -1;
        search->trees[side].open.count = 0;
    }
    search->expansions = 0;
    search->enough = UINT64_MAX;
    search->best.cost = HUGE_VAL;
    search->nearest = NO_NODE;
    search->is_over_budget = search->has_failed = false;
}

static search_stop ending(const hybrid_search *search) {
    if (search->best.cost < HUGE_VAL) {
        return STOP_AT_GOAL;
    }
    return search->is_over_budget ? STOP_OVER_BUDGET : STOP_EXHAUSTED;
}

static bool is_spent(const hybrid_search *search, const pose_tree *tree) {
    const bool is_last = tree->level == FINEST_LEVEL || search->best.cost < HUGE_VAL;
    return tree->level >= 0 &&
           ((tree->open.count == 0 && is_last) || tree->numbers.count >= MAX_NODES);
}

/* Closes a node, and goes on from it. It returns whether the best joint so far will do. */
static bool visit(hybrid_search *search, size_t side, uint32_t number) {
    pose_node *const node = &search->trees[side].nodes[number];
    const stance from = stance_of(node->pose);
    node->is_closed = true;
    search->expansions++;
    search->task->counts.expanded++;
    report(search, side, node, ASTAR_EVENT_EXPANDED);
    if (side == 0 && (search->nearest == NO_NODE || node->f - node->g < search->nearest_estimate)) {
        search->nearest = number;
        search->nearest_estimate = node->f - node->g;
    }
    if (node->f >= GREED * search->best.cost) {
        return true;
    }
    if (node->g + h_of(node) < search->best.cost &&
        !try_end(search, side, number, carried_by(&from, search->room->body.anchor))) {
        try_meeting(search, side, number);
        expand(search, side, number, from);
    }
    return search->expansions >= search->enough;
}

search_stop astar_hybrid_run(hybrid_search *search, uint64_t pause_at) {
    while (search->task->counts.expanded < pause_at && !search->has_failed) {
        const size_t side = search->expansions < HEAD_START ? 0 : search->expansions % 2;
        pose_tree *const tree = &search->trees[side];
        if (is_spent(search, tree)) {
            return ending(search);
        }
        if (!make_room(tree, search->room->memory) ||
            (tree->open.count == 0 && !plant(search, side))) {
            return STOP_NO_MEMORY;
        }
        const uint32_t number = tree->open.count > 0 ? heap_pop(&tree->open).item : NO_NODE;
        if (number == NO_NODE || search->has_failed || tree->nodes[number].is_closed) {
            continue;
        }
        if (visit(search, side, number)) {
            return STOP_AT_GOAL;
        }
    }
    return search->has_failed ? STOP_NO_MEMORY : STOP_PAUSED;
}

void astar_hybrid_free(hybrid_search *search, const astar_allocator *memory) {
    for (pose_tree *tree = search->trees; tree < search->trees + 2; tree++) {
        void *const blocks[] = {tree->ends.poses,   tree->numbers.slots,        tree->nodes,
                                tree->open.entries, tree->meeting_places.slots, tree->visitors};
        for (size_t i = 0; i < COUNT_OF(blocks); i++) {
            memory_free(memory, blocks[i]);
        }
        astar_field_destroy(tree->field);
    }
    memory_free(memory, search->cells.points);
}
