/* Refining a path on terrain. As light does, the cheapest line bends where the cost changes, and it
 * curves where lengths do. So each round adds a knot in the middle of each long segment, slides the
 * knots for as long as that pays, and drops those that gain nothing. */
#include "world/route/route.h"

enum {
    ROUNDS = 4,
    SLIDES_PER_ROUND = 2,
    SHORTEST_SPLIT = 3,
    TRIES_PER_STEP = 4
};

#define FINEST_STEP 0.125 /* in cells */
#define LEAST_GAIN 1e-5   /* A knot must save this share of its two segments' cost. */

/* Its position goes on beyond any joined edge. */
typedef struct knot {
    segment_end end;
    astar_arrival step; /* Only a link's offset is kept up to date. */
    bool is_fixed;
    bool is_settled;
} knot;

static segment_end shifted(segment_end end, astar_point by) {
    return (segment_end){{end.cell.x + by.x, end.cell.y + by.y},
                         {end.at.x + by.x, end.at.y + by.y}};
}

static astar_point shift_onto_map(const astar_grid *grid, astar_point cell) {
    const astar_point on_map = grid_wrap(grid, cell);
    return (astar_point){on_map.x - cell.x, on_map.y - cell.y};
}

static double price(sight_rules rules, segment_end from, segment_end to, double max_cost) {
    const astar_point shift = shift_onto_map(rules.grid, from.cell);
    return astar_price_segment(rules, shifted(from, shift), shifted(to, shift), max_cost);
}

/* A knot lies at an odd sixteenth of a cell, so it is never on a border. */
static segment_end end_near(astar_position at) {
    at = (astar_position){(floor(at.x / FINEST_STEP) + 0.5) * FINEST_STEP,
                          (floor(at.y / FINEST_STEP) + 0.5) * FINEST_STEP};
    return (segment_end){{(int32_t)floor(at.x + 0.5), (int32_t)floor(at.y + 0.5)}, at};
}

/* Moves the middle of three knots, if the two segments then cost less than `most`. */
static bool try_at(sight_rules rules, knot *middle, astar_position at, double most) {
    const segment_end end = end_near(at);
    const astar_point cell = grid_wrap(rules.grid, end.cell);
    if (astar_grid_cost(rules.grid, cell) == ASTAR_WALL ||
        is_unusable(rules.avoided, grid_cell(rules.grid, cell))) {
        return false;
    }
    const double first = price(rules, middle[-1].end, end, most);
    const double second = first < most ? price(rules, end, middle[1].end, most - first) : HUGE_VAL;
    if (first + second < most) {
        middle->end = end;
        middle->step.cost = first;
        middle[1].step.cost = second;
    }
    return first + second < most;
}

/* Tries steps across the chord and along it, from long ones to short ones. */
static bool slide(sight_rules rules, knot *middle) {
    const astar_position chord = {middle[1].end.at.x - middle[-1].end.at.x,
                                  middle[1].end.at.y - middle[-1].end.at.y};
    const double length = hypot(chord.x, chord.y);
    const astar_position ways[] = {
        {-chord.y, chord.x}, {chord.y, -chord.x}, chord, {-chord.x, -chord.y}};
    bool has_moved = false;
    for (int32_t eighths = (int32_t)length + 1; eighths > 0; eighths /= 3) {
        const double share = eighths * FINEST_STEP / fmax(length, FINEST_STEP);
        for (size_t way = 0; way < COUNT_OF(ways); way++) {
            int32_t tries = 0;
            while (tries < TRIES_PER_STEP &&
                   try_at(rules, middle,
                          (astar_position){middle->end.at.x + share * ways[way].x,
                                           middle->end.at.y + share * ways[way].y},
                          (middle->step.cost + middle[1].step.cost) * (1 - LEAST_GAIN / 4))) {
                tries++;
            }
            has_moved |= tries > 0;
            way += tries > 0 && way % 2 == 0;
        }
    }
    return has_moved;
}

/* Writes the knots again, with a new one in each segment where that pays. */
static size_t split(sight_rules rules, const knot *old, size_t count, size_t first, knot *next) {
    size_t kept = 1;
    next[0] = old[0];
    for (size_t i = 1; i < count; i++) {
        knot three[] = {old[i - 1], {.is_fixed = false}, old[i]};
        const astar_position from = three[0].end.at;
        if (i > first && !old[i].step.is_link && !(old[i].is_settled && old[i - 1].is_settled) &&
            distance_between(from, old[i].end.at) >= SHORTEST_SPLIT &&
            try_at(rules, &three[1], position_between(from, old[i].end.at, 0.5),
                   2 * old[i].step.cost)) {
            slide(rules, &three[1]);
        }
        const bool pays = three[1].step.cost > 0 && three[1].step.cost + three[2].step.cost <
                                                        old[i].step.cost * (1 - LEAST_GAIN);
        if (pays) {
            next[kept++] = three[1];
        }
        next[kept++] = pays ? three[2] : old[i];
    }
    return kept;
}

static size_t slide_all(sight_rules rules, knot *all, size_t count) {
    size_t kept = 1;
    for (size_t i = 1; i + 1 < count; i++) {
        knot three[] = {all[kept - 1], all[i], all[i + 1]};
        const bool may_move = !three[1].is_fixed && !three[1].is_settled;
        const double direct = may_move ? price(rules, three[0].end, three[2].end,
                                               all[i].step.cost + all[i + 1].step.cost)
                                       : HUGE_VAL;
        const bool has_moved = may_move && slide(rules, &three[1]);
        const bool is_dropped = direct <= three[1].step.cost + three[2].step.cost;
        three[1].is_settled = !has_moved;
        three[2].step.cost = is_dropped ? direct : three[2].step.cost;
        all[i + 1] = three[2];
        all[i + 1].is_settled &= !has_moved && !is_dropped;
        all[kept - 1].is_settled &= !has_moved && !is_dropped;
        all[kept] = three[1];
        kept += !is_dropped;
    }
    all[kept] = all[count - 1];
    return kept + 1;
}

static bool is_among(astar_points via, astar_point cell) {
    bool is_found = false;
    for (size_t i = 0; i < via.count; i++) {
        is_found |= squared_distance(via.points[i], cell) == 0;
    }
    return is_found;
}

static void take_knots(const path *found, sight_rules rules, size_t kept, astar_points via,
                       knot *all) {
    all[0] = (knot){{found->points[0], position_at(found, 0)}, .is_fixed = true};
    for (size_t i = 1; i < found->count; i++) {
        const astar_arrival step = step_to(found, i);
        const segment line = segment_to(found, i);
        const astar_point before = all[i - 1].end.cell;
        all[i] = (knot){
            is_long_link(step) ? (segment_end){found->points[i], position_at(found, i)}
                               : shifted(line.to, (astar_point){before.x - line.from.cell.x,
                                                                before.y - line.from.cell.y}),
            step, i <= kept || step.is_link || step.is_via || is_among(via, found->points[i]),
            false};
        all[i].step.cost =
            found->has_steps ? step.cost : price(rules, line.from, line.to, HUGE_VAL);
        all[i - 1].is_fixed |= step.is_link;
    }
}

static void give_knots(const knot *all, size_t count, const astar_grid *grid, path *found) {
    found->count = count;
    found->cost = found->length = 0;
    for (size_t i = 0; i < count; i++) {
        const segment_end end = shifted(all[i].end, shift_onto_map(grid, all[i].end.cell));
        const segment_end before = all[i - (i > 0)].end;
        found->points[i] = end.cell;
        found->positions[i] = end.at;
        found->cost += all[i].step.cost;
        found->length +=
            is_long_link(all[i].step) ? 0 : astar_line_length(grid, before.at, all[i].end.at);
        if (found->has_steps) {
            found->steps[i] = all[i].step;
            found->steps[i].offset = all[i].step.is_link
                                         ? all[i].step.offset
                                         : (astar_point){all[i].end.cell.x - before.cell.x,
                                                         all[i].end.cell.y - before.cell.y};
        }
    }
}

bool astar_path_refine(path *found, sight_rules rules, size_t kept, astar_points via,
                       smoothing_space *space, const astar_allocator *memory) {
    size_t count = found->count;
    if (count < 2) {
        return true;
    }
    for (int32_t round = 0; round < ROUNDS; round++) {
        if (!ARRAY_RESERVE(memory, space->knots, space->knot_capacity, 3 * count)) {
            return false;
        }
        knot *const all = space->knots;
        if (round == 0) {
            take_knots(found, rules, kept, via, all);
        }
        count = split(rules, memcpy(all + 2 * count, all, count * sizeof *all), count, kept, all);
        for (int32_t i = 0; i < SLIDES_PER_ROUND; i++) {
            count = slide_all(rules, all, count);
        }
    }
    found->has_positions = true;
    if (!astar_path_reserve(found, memory, count)) {
        return false;
    }
    give_knots(space->knots, count, rules.grid, found);
    return true;
}
