/* Straight lines where the moves are not plain: over joined edges, past thin walls and avoided
 * cells, on cells of any size, and on slopes. A line is priced piece by piece, one in each cell. */
#include "grid/geometry/walk.h"
#include "grid/slope.h"

/* A row's width holds at its centres. Between those it changes evenly, or a line would gain by
 * hugging the edge of each narrower row. */
static astar_position sides_at(const astar_grid *grid, int32_t row, double y) {
    const int32_t own = wrapped(row, grid->height);
    astar_position side = cell_sides(grid, own);
    if (grid->ground->is_uneven && grid->height > 1) {
        const int32_t upper = MAX(MIN(own - (y < row), grid->height - 2), 0);
        const double growth = cell_sides(grid, upper + 1).x - cell_sides(grid, upper).x;
        side.x = MAX(side.x + growth * (y - row), side.x / 2);
    }
    return side;
}

/* With another diagonal, length is measured by the p-norm that gives the diagonal that length. */
static double length_in_row(const astar_grid *grid, int32_t row, double y, astar_position way) {
    const double diagonal = grid->ground->given.diagonal;
    const astar_position side = sides_at(grid, row, y);
    const double longer = MAX(fabs(way.x), fabs(way.y));
    if (diagonal == 0 || longer == 0) {
        return distance_between((astar_position){0, 0},
                                (astar_position){way.x * side.x, way.y * side.y});
    }
    const double root = log2(diagonal);
    return longer * pow(1 + pow(MIN(fabs(way.x), fabs(way.y)) / longer, 1 / root), root);
}

double astar_line_length(const astar_grid *grid, astar_position from, astar_position to) {
    const astar_position way = {to.x - from.x, to.y - from.y};
    const double top = MIN(from.y, to.y);
    const double bottom = MAX(from.y, to.y);
    const int32_t first = (int32_t)floor(top + 0.5);
    if (grid->ground->given.lengths == NULL || top == bottom) {
        return length_in_row(grid, first, top, way);
    }
    double length = 0;
    for (int32_t y = first; y - 0.5 < bottom; y++) {
        const double enters = MAX(y - 0.5, top);
        const double leaves = MIN(y + 0.5, bottom);
        length += length_in_row(grid, y, (enters + leaves) / 2, way) * (leaves - enters);
    }
    return length / (bottom - top);
}

static uint32_t cell_at(const astar_grid *grid, astar_point point) {
    return grid_cell(grid, grid_wrap(grid, point));
}

/* The height between the centres of four cells, from those of them that have one. */
static double height_at(const astar_grid *grid, astar_position at) {
    const astar_point first = {(int32_t)floor(at.x), (int32_t)floor(at.y)};
    double sum = 0;
    double weights = 0;
    for (int32_t i = 0; i < 4; i++) {
        const astar_point corner = {first.x + i % 2, first.y + i / 2};
        const double weight = (1 - fabs(at.x - corner.x)) * (1 - fabs(at.y - corner.y));
        if (astar_grid_contains(grid, grid_wrap(grid, corner)) &&
            !isnan(grid->ground->heights[cell_at(grid, corner)])) {
            sum += weight * grid->ground->heights[cell_at(grid, corner)];
            weights += weight;
        }
    }
    return sum / weights;
}

/* The mean factor for the slopes of a piece's equal parts. */
static double slope_along(const astar_grid *grid, astar_position from, astar_position to,
                          double length, int32_t parts, double climbs[2]) {
    double factor = 0;
    double height = height_at(grid, from);
    for (int32_t part = 1; part <= parts; part++) {
        const double rise =
            height_at(grid, position_between(from, to, (double)part / parts)) - height;
        factor +=
            slope_factor(grid->ground, rise * parts / (length * grid->ground->given.unit_length)) /
            parts;
        height += rise;
        if (climbs != NULL) {
            climbs[rise < 0] += fabs(rise);
        }
    }
    return factor;
}

static bool can_go_by(const astar_grid *grid, uint32_t from, uint32_t side, uint32_t to) {
    return grid->terrain.bytes[side] != ASTAR_WALL && !is_barred(grid, from, side) &&
           !is_barred(grid, side, to);
}

/* A link between the two cells has taken the place of the way across. */
static bool may_cross(sight_rules rules, astar_point here, astar_point next) {
    const astar_grid *const grid = rules.grid;
    const uint32_t from = cell_at(grid, here);
    const uint32_t to = cell_at(grid, next);
    const uint8_t barring = grid->radius > 0 ? MARK_AVOIDED : UINT8_MAX;
    return grid->terrain.bytes[to] != ASTAR_WALL && find_link(&grid->links, from, to) == 0 &&
           (rules.avoided == NULL || (rules.avoided->marks[to] & barring) == 0) &&
           (here.x == next.x || here.y == next.y ||
            corner_is_passable(
                rules.cut_corners,
                can_go_by(grid, from, cell_at(grid, (astar_point){next.x, here.y}), to),
                can_go_by(grid, from, cell_at(grid, (astar_point){here.x, next.y}), to)));
}

/* A point of the cell can break the radius only if something is marked in it or beside it. */
static bool may_break_radius(sight_rules rules, uint32_t cell) {
    const astar_grid *const grid = rules.grid;
    bool is_near = is_near_walls(grid, cell);
    for (direction way = NORTH; !is_near && way <= NO_DIRECTION; way++) {
        const uint32_t other = cell + (way < NO_DIRECTION ? grid->offsets[way] : 0);
        is_near =
            is_unusable(rules.avoided, other) || first_link(&grid->links, LEAVING, other) != 0;
    }
    return is_near;
}

static bool breaks_radius(sight_rules rules, uint32_t cell, const astar_position ends[2]) {
    const double radius = rules.grid->radius;
    return radius > 0 && may_break_radius(rules, cell) &&
           astar_line_clearance(rules, ends[0], ends[1], radius) < radius - DISTANCE_TOLERANCE;
}

static astar_point cell_ahead(const walk *along, astar_point here, astar_position way) {
    return (astar_point){here.x + (along->error >= 0) * (way.x > 0 ? 1 : -1),
                         here.y + (along->error <= 0) * (way.y > 0 ? 1 : -1)};
}

double astar_price_line(sight_rules rules, segment_end from, segment_end to, double max_cost,
                        double climbs[2]) {
    const astar_grid *const grid = rules.grid;
    const astar_position way = {to.at.x - from.at.x, to.at.y - from.at.y};
    const bool is_mean = rules.step_cost == ASTAR_STEP_MEAN;
    walk along = walk_between(grid, from, to);
    double behind = 0;
    double sum = 0;
    double highest = is_mean ? 1 : 0;
    for (astar_point here = from.cell;; walk_on(&along)) {
        const bool is_first = same_point(here, from.cell);
        const bool is_last = same_point(here, to.cell);
        const double ahead = is_last ? 1 : fraction_at_edge(&along);
        const astar_position ends[] = {position_between(from.at, to.at, behind),
                                       position_between(from.at, to.at, ahead)};
        const uint32_t cell = cell_at(grid, here);
        const double cost = plane_cost(grid->terrain, cell);
        double length =
            length_in_row(grid, here.y, (ends[0].y + ends[1].y) / 2, way) * (ahead - behind);
        if (grid->ground->heights != NULL && length > 0) {
            /* A piece that runs right through a cell must not miss a ridge in its middle. */
            length *=
                slope_along(grid, ends[0], ends[1], length, is_first || is_last ? 1 : 2, climbs);
        }
        sum += is_mean ? length * cost : length;
        highest = is_mean || (is_first && !is_last) ? highest : MAX(highest, cost);
        if (!(sum < HUGE_VAL && sum * highest <= max_cost) || breaks_radius(rules, cell, ends)) {
            return HUGE_VAL;
        }
        if (is_last) {
            return sum * highest;
        }
        const astar_point next = cell_ahead(&along, here, way);
        if (!may_cross(rules, here, next)) {
            return HUGE_VAL;
        }
        here = next;
        behind = ahead;
    }
}
