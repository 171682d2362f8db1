/* Clearance where the moves are not plain: on hexagons, over joined edges, and from thin walls and
 * avoided cells. A line is taken in pieces of at most one step. */
#include "grid/geometry/sight.h"

enum {
    WIDEST_SCAN = 16 /* Farther out, going through a list is quicker than looking at each cell. */
};

/* Its ends are in true coordinates, and `cell` is near them. All may lie beyond a joined edge. */
typedef struct piece {
    const astar_grid *grid;
    astar_position from;
    astar_position to;
    astar_point cell;
} piece;

static double distance_to_segment(astar_position point, astar_position from, astar_position to) {
    const astar_position way = {to.x - from.x, to.y - from.y};
    const double along = ((point.x - from.x) * way.x + (point.y - from.y) * way.y) /
                         MAX(way.x * way.x + way.y * way.y, DBL_MIN);
    return distance_between(point, position_between(from, to, MAX(MIN(along, 1), 0)));
}

/* The distance to the side that two neighbours share. */
static double distance_to_side(piece line, astar_point one, astar_point other) {
    const astar_hex hex = line.grid->ground->given.hex;
    const astar_position first = true_centre(hex, one);
    const astar_position second = true_centre(hex, other);
    const astar_position middle = position_between(first, second, 0.5);
    const double half = hex == ASTAR_HEX_NONE ? 0.5 : 0.25 / HEXAGON_ROW_PITCH;
    const astar_position along = {half * (second.y - first.y), half * (first.x - second.x)};
    const astar_position ends[] = {{middle.x - along.x, middle.y - along.y},
                                   {middle.x + along.x, middle.y + along.y}};
    return fmin(fmin(distance_to_segment(line.from, ends[0], ends[1]),
                     distance_to_segment(line.to, ends[0], ends[1])),
                fmin(distance_to_segment(ends[0], line.from, line.to),
                     distance_to_segment(ends[1], line.from, line.to)));
}

static double distance_to_cell(piece line, astar_point cell) {
    const astar_hex hex = line.grid->ground->given.hex;
    if (hex == ASTAR_HEX_NONE) {
        return astar_distance_to_wall(line.from, line.to, cell);
    }
    double least = HUGE_VAL;
    for (direction_set ways = hex_directions(hex, cell); ways != 0; ways &= ways - 1) {
        least = fmin(
            least, distance_to_side(line, cell, point_after(cell, (direction)lowest_bit(ways), 1)));
    }
    return least;
}

/* Looks at the walls in one row from `left` to `right`, which may lie beyond a joined edge. */
static double walls_in_row(piece line, int32_t y, int32_t left, int32_t right, double least) {
    const astar_grid *const grid = line.grid;
    const uint8_t *const row =
        grid->terrain.bytes + grid_cell(grid, (astar_point){0, wrapped(y, grid->height)});
    for (int32_t x = left; x <= right;) {
        const uint8_t *const first = row + wrapped(x, grid->width);
        const int32_t count = MIN(right - x + 1, (int32_t)(row + grid->width - first));
        const uint8_t *const wall = memchr(first, ASTAR_WALL, (size_t)count);
        x += wall != NULL ? (int32_t)(wall - first) + 1 : count;
        least = wall != NULL ? fmin(least, distance_to_cell(line, (astar_point){x - 1, y})) : least;
    }
    return least;
}

static double walls_around(piece line, double least) {
    const astar_grid *const grid = line.grid;
    const astar_point cell = line.cell;
    const bool wraps = grid_wraps(grid, ASTAR_WRAP_X);
    if (!grid_is_hexagonal(grid) && !grid_wraps(grid, ASTAR_WRAP_XY)) {
        return astar_segment_clearance(grid, line.from, line.to, least);
    }
    for (int32_t rows = 0; rows <= grid->height && (rows - 3) * HEXAGON_ROW_PITCH < least &&
                           astar_grid_count(grid, ASTAR_WALL) > 0;
         rows++) {
        for (int32_t y = cell.y - rows; y <= cell.y + rows; y += MAX(2 * rows, 1)) {
            const int32_t most = (int32_t)MIN(least / HEXAGON_ROW_PITCH + 3, grid->width);
            if (grid_wraps(grid, ASTAR_WRAP_Y) || (y >= 0 && y < grid->height)) {
                least = walls_in_row(line, y, wraps ? cell.x - most : MAX(cell.x - most, 0),
                                     wraps ? cell.x + most : MIN(cell.x + most, grid->width - 1),
                                     least);
            }
        }
    }
    return least;
}

/* The copy of a cell that is nearest to the line. */
static astar_point copy_near(piece line, astar_point cell) {
    const astar_point home = grid_wrap(line.grid, line.cell);
    const astar_point near = grid_unwrap(line.grid, home, cell);
    return (astar_point){near.x + line.cell.x - home.x, near.y + line.cell.y - home.y};
}

static double distance_to_link(piece line, astar_link link) {
    if (!is_thin_wall(line.grid, link)) {
        return HUGE_VAL;
    }
    const astar_point from = copy_near(line, link.from);
    const astar_point to = grid_unwrap(line.grid, link.from, link.to);
    return distance_to_side(
        line, from, (astar_point){from.x + to.x - link.from.x, from.y + to.y - link.from.y});
}

static double marks_around(piece line, const avoided_cells *avoided, double least) {
    const link_set *const links = &line.grid->links;
    if (least > WIDEST_SCAN) {
        for (size_t i = 0; i < links->count; i++) {
            least = fmin(least, distance_to_link(line, links->links[i]));
        }
        for (size_t i = 0; avoided != NULL && i < avoided->count; i++) {
            if (is_avoided(avoided, line.grid, avoided->cells[i])) {
                least = fmin(least, distance_to_cell(line, copy_near(line, avoided->cells[i])));
            }
        }
        return least;
    }
    const int32_t most =
        links->count > 0 || avoided != NULL ? (int32_t)(least / HEXAGON_ROW_PITCH) + 2 : -1;
    for (astar_point near = {0, line.cell.y - most}; near.y <= line.cell.y + most; near.y++) {
        for (near.x = line.cell.x - most; near.x <= line.cell.x + most; near.x++) {
            const astar_point point = grid_wrap(line.grid, near);
            const uint32_t cell =
                astar_grid_contains(line.grid, point) ? grid_cell(line.grid, point) : 0;
            for (uint32_t each = first_link(links, LEAVING, cell); each != 0;
                 each = next_link(links, LEAVING, each)) {
                least = fmin(least, distance_to_link(line, links->links[each - 1]));
            }
            if (avoided != NULL && is_avoided(avoided, line.grid, point)) {
                least = fmin(least, distance_to_cell(line, near));
            }
        }
    }
    return least;
}

static astar_point cell_of(astar_position at) {
    return (astar_point){(int32_t)floor(at.x + 0.5), (int32_t)floor(at.y + 0.5)};
}

double astar_line_clearance(sight_rules rules, astar_position from, astar_position to,
                            double limit) {
    const astar_hex hex = rules.grid->ground->given.hex;
    const int32_t count = (int32_t)MAX(ceil(MAX(fabs(to.x - from.x), fabs(to.y - from.y))), 1);
    for (int32_t i = 0; i < count; i++) {
        piece line = {rules.grid,
                      position_between(from, to, (double)i / count),
                      position_between(from, to, (i + 1.0) / count),
                      {0, 0}};
        line.cell = cell_of(line.from);
        if (hex != ASTAR_HEX_NONE) {
            line.from = true_centre(hex, line.cell);
            line.to = true_centre(hex, cell_of(line.to));
        }
        limit = marks_around(line, rules.grid->radius > 0 ? rules.avoided : NULL,
                             walls_around(line, limit));
    }
    return limit;
}
