/* Moves a path's ends from their cells' centres to exact positions. If the segment from such a
 * position would touch a wall, the path passes through the cell's centre first. */
#include "route/route.h"

static bool try_end(path *found, sight_rules rules, exact_ends *exact, size_t end,
                    astar_position to) {
    const size_t first = end == 0 ? 0 : found->count - 2;
    const segment_end old[2] = {path_end_at(found, exact, first),
                                path_end_at(found, exact, first + 1)};
    segment_end moved[2] = {old[0], old[1]};
    moved[end].at = to;
    const double cost = astar_price_segment(rules, moved[0], moved[1], HUGE_VAL);
    const double old_cost = astar_price_segment(rules, old[0], old[1], HUGE_VAL);
    if (isinf(cost) || isinf(old_cost)) {
        return false;
    }
    found->cost = MAX(found->cost - old_cost, 0) + cost;
    found->length = MAX(found->length - distance_between(old[0].at, old[1].at), 0) +
                    distance_between(moved[0].at, moved[1].at);
    exact->is_used[end] = true;
    exact->at[end] = to;
    return true;
}

void astar_path_move_end(path *found, sight_rules rules, exact_ends *exact, size_t end,
                         astar_position to) {
    const size_t at = end == 0 ? 0 : found->count - 1;
    const bool is_centre = distance_between(to, centre_of(found->points[at])) < DISTANCE_TOLERANCE;
    if (is_centre && (found->count == 1 || !grid_is_free(rules.grid, found->points[at]))) {
        exact->is_used[end] = true;
        exact->at[end] = to;
        return;
    }
    if (found->count > 1 && try_end(found, rules, exact, end, to)) {
        return;
    }
    memmove(found->points + at + 1, found->points + at,
            (found->count++ - at) * sizeof *found->points);
    if (!try_end(found, rules, exact, end, to)) {
        memmove(found->points + at, found->points + at + 1,
                (--found->count - at) * sizeof *found->points);
    }
}
