/* A path's turns and climbs. A link between cells that are not neighbours keeps the heading. */
#include "grid/slope.h"
#include "search/textbook/headings.h"
#include "world/route/route.h"

astar_position astar_path_heading(const path *found, const astar_grid *grid, size_t i) {
    const segment line = segment_to(found, i);
    const astar_hex hex = grid->ground->given.hex;
    const astar_position from =
        hex != ASTAR_HEX_NONE ? true_centre(hex, line.from.cell) : line.from.at;
    const astar_position to = hex != ASTAR_HEX_NONE ? true_centre(hex, line.to.cell) : line.to.at;
    return (astar_position){to.x - from.x, to.y - from.y};
}

static bool has_length(astar_position way) {
    return way.x != 0 || way.y != 0;
}

size_t astar_path_turns(const path *found, const astar_grid *grid) {
    size_t turns = 0;
    astar_position heading = {0, 0};
    for (size_t i = 1; i < found->count; i++) {
        const astar_position way = astar_path_heading(found, grid, i);
        turns += is_turn(heading, way);
        heading = has_length(way) ? way : heading;
    }
    return turns;
}

/* A yaw is rounded to the direction of a move. Without one, the vector has no length. */
static astar_position rounded_yaw(const compass *directions, int32_t row, const double *yaw) {
    const uint32_t heading = astar_compass_round(directions, row, yaw);
    if (heading == ANY_HEADING) {
        return (astar_position){0, 0};
    }
    const double angle = directions->degrees[heading] / DEGREES_PER_RADIAN;
    return directions->layout != ASTAR_HEX_NONE
               ? (astar_position){cos(angle), sin(angle)}
               : (astar_position){MOVE_X[heading], MOVE_Y[heading]};
}

static double right_angles_between(const astar_grid *grid, int32_t row, astar_position from,
                                   astar_position to) {
    const double degrees =
        fabs(astar_line_degrees(grid, row, from) - astar_line_degrees(grid, row, to));
    return has_length(from) && has_length(to) ? MIN(degrees, 360 - degrees) / 90 : 0;
}

double astar_path_turning(const path *found, const astar_grid *grid, astar_neighbours neighbours,
                          const double *const yaws[2]) {
    compass directions;
    astar_compass_set(&directions, grid, neighbours);
    astar_position heading = rounded_yaw(&directions, found->points[0].y, yaws[0]);
    double right_angles = 0;
    for (size_t i = 1; i < found->count; i++) {
        const astar_position way = astar_path_heading(found, grid, i);
        right_angles += is_turn(heading, way)
                            ? right_angles_between(grid, found->points[i - 1].y, heading, way)
                            : 0;
        heading = has_length(way) ? way : heading;
    }
    const int32_t last_row = found->points[found->count - 1].y;
    return right_angles + right_angles_between(grid, last_row, heading,
                                               rounded_yaw(&directions, last_row, yaws[1]));
}

void astar_path_climbs(const path *found, sight_rules rules, double climbs[2]) {
    const astar_grid *const grid = rules.grid;
    const double *const heights = grid->ground->heights;
    for (size_t i = 1; heights != NULL && i < found->count; i++) {
        const segment line = segment_to(found, i);
        const uint32_t move = move_by(found->steps[i].offset);
        if (!found->steps[i].is_link &&
            (move == LINK_MOVE || !is_at_centre(line.from) || !is_at_centre(line.to))) {
            astar_price_line(rules, line.from, line.to, HUGE_VAL, climbs);
            continue;
        }
        const double from = heights[grid_cell(grid, found->points[i - 1])];
        const double to = heights[grid_cell(grid, found->points[i])];
        const double middle =
            has_halves(grid, move) ? height_halfway(grid, found->points[i - 1], move) : to;
        const double rises[] = {middle - from, to - middle};
        for (size_t half = 0; half < 2 && !isnan(from + to); half++) {
            climbs[rises[half] < 0] += fabs(rises[half]);
        }
    }
}
