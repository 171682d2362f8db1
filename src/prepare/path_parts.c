#include "prepare/path_parts.h"

#include "prepare/steps.h"

#include <math.h>

static astar_position midway(const prepared_map *prepared, astar_point from, astar_point to) {
    return astar_transform_to_world(prepared->transform,
                                    (astar_position){(from.x + to.x) / 2.0, (from.y + to.y) / 2.0});
}

static size_t end_part(astar_position *parts, size_t count) {
    if (count == 1 || isnan(parts[count - 2].x)) {
        parts[count] = parts[count - 1];
        count++;
    }
    return count;
}

size_t path_in_parts(const prepared_map *prepared, astar_points path, astar_position *parts) {
    /* On a globe, only the date line cuts a path that goes round it. */
    const bool is_globe = prepared->transform != NULL && prepared->map->full_turn > 0;
    size_t count = 0;
    for (size_t i = 0; i < path.count; i++) {
        const astar_point from = path.points[i > 0 ? i - 1 : 0];
        const astar_point to = path.points[i];
        const drawn_step step = step_between(prepared->grid, from, to);
        if (step.kind == STEP_LINK) {
            count = end_part(parts, count);
            parts[count++] = (astar_position){NAN, NAN};
        } else if (step.kind == STEP_WRAPPED && !(is_globe && step.end.y == to.y)) {
            parts[count++] = midway(prepared, from, step.end);
            parts[count++] = (astar_position){NAN, NAN};
            parts[count++] = midway(prepared, step.start, to);
        }
        parts[count++] = midway(prepared, to, to);
    }
    return end_part(parts, count);
}
