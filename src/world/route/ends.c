/* Moves a path's ends from their cells' centres to exact positions. If the segment from such a
 * position would touch a wall, the path passes through the cell's centre first. */
#include "world/route/route.h"

static bool try_end(path *found, sight_rules rules, size_t end, astar_position to) {
    const size_t last = end == 0 ? 1 : found->count - 1;
    astar_position *const moved = &found->positions[end == 0 ? 0 : last];
    const astar_position before = *moved;
    const segment old = segment_to(found, last);
    const double old_cost = found->has_steps
                                ? found->steps[last].cost
                                : astar_price_segment(rules, old.from, old.to, HUGE_VAL);
    *moved = to;
    const segment line = segment_to(found, last);
    const double cost = astar_price_segment(rules, line.from, line.to, HUGE_VAL);
    if (isinf(cost) || isinf(old_cost) || step_to(found, last).is_link) {
        *moved = before;
        return false;
    }
    found->cost = MAX(found->cost - old_cost, 0) + cost;
    found->length = MAX(found->length - astar_line_length(rules.grid, old.from.at, old.to.at), 0) +
                    astar_line_length(rules.grid, line.from.at, line.to.at);
    if (found->has_steps) {
        found->steps[last].cost = cost;
    }
    return true;
}

/* Moves the points from `from` on, so that they begin at `to`. */
static void shift(path *found, size_t from, size_t to) {
    const size_t count = found->count - from;
    memmove(found->points + to, found->points + from, count * sizeof *found->points);
    memmove(found->positions + to, found->positions + from, count * sizeof *found->positions);
    if (found->has_steps) {
        memmove(found->steps + to, found->steps + from, count * sizeof *found->steps);
    }
    found->count = to + count;
}

bool astar_path_move_end(path *found, sight_rules rules, size_t end, astar_position to,
                         const astar_allocator *memory, bool *is_moved) {
    const size_t at = end == 0 ? 0 : found->count - 1;
    const bool had_positions = found->has_positions;
    found->has_positions = true;
    if (!astar_path_reserve(found, memory, found->count + 1)) {
        return false;
    }
    for (size_t i = 0; !had_positions && i < found->count; i++) {
        found->positions[i] = centre_of(found->points[i]);
    }
    *is_moved = distance_between(to, found->positions[at]) < DISTANCE_TOLERANCE ||
                (found->count > 1 && try_end(found, rules, end, to));
    if (!*is_moved) {
        shift(found, at, at + 1);
        if (found->has_steps) {
            found->steps[at + 1] = (astar_arrival){0};
        }
        *is_moved = try_end(found, rules, end, to);
        if (!*is_moved) {
            shift(found, at + 2, at + 1);
        }
    }
    return true;
}
