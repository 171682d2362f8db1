/* Smoothing where the moves are not plain. The path is cut into pieces at its links and via points,
 * and each piece is unrolled, as if the map went on beyond its joined edges. */
#include "world/route/route.h"

static bool unroll(const path *found, size_t first, size_t last, path *piece,
                   const astar_allocator *memory) {
    path_clear(piece);
    piece->has_steps = true;
    if (!astar_path_reserve(piece, memory, last - first + 1)) {
        return false;
    }
    piece->points[0] = found->points[first];
    for (piece->count = 1; first + piece->count <= last; piece->count++) {
        const astar_arrival step = piece->steps[piece->count] = found->steps[first + piece->count];
        const astar_point before = piece->points[piece->count - 1];
        piece->points[piece->count] =
            (astar_point){before.x + step.offset.x, before.y + step.offset.y};
    }
    return true;
}

bool astar_path_straighten(const path *found, sight_rules rules, const size_t kept[2],
                           path *smoothed, smoothing_space *space, const astar_allocator *memory) {
    const astar_arrival *const steps = found->steps;
    path *const piece = &space->piece;
    path_clear(smoothed);
    for (size_t first = 0, last = 1; last < found->count; first = last++) {
        while (!steps[last].is_link && !steps[last].is_via && last > kept[0] &&
               last + 1 + kept[1] < found->count && !steps[last + 1].is_link) {
            last++;
        }
        if (!unroll(found, first, last, piece, memory) ||
            !astar_path_smooth(piece, rules, SMOOTH_FULLY, space, memory)) {
            return false;
        }
        piece->steps[0] = steps[0];
        piece->steps[piece->count - 1].is_via = steps[last].is_via;
        piece->cost = piece->length = 0;
        for (size_t i = piece->count; i-- > 1;) {
            piece->cost += piece->steps[i].cost;
            piece->length += astar_line_length(rules.grid, centre_of(piece->points[i - 1]),
                                               centre_of(piece->points[i]));
            piece->points[i] = i + 1 < piece->count ? grid_wrap(rules.grid, piece->points[i])
                                                    : found->points[last];
        }
        if (!astar_path_append(smoothed, memory, piece)) {
            return false;
        }
    }
    return true;
}
