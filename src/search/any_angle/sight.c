/* A quarter is scanned row by row, as in Anya (Harabor et al., 2016) and in the line-of-sight scans
 * of Oh and Leong (2017). Each run of walls casts a shadow, which splits the cone. A path can bend
 * only at the two corners where such a shadow begins. */
#include "search/any_angle/sight.h"

static bool is_wall(const outlook *view, int32_t x, int32_t y) {
    return !grid_is_free(view->grid, (astar_point){x, y});
}

static bool is_closed(const outlook *view, int32_t x, int32_t y) {
    return is_wall(view, x, y) ||
           (view->avoided != NULL &&
            board_bit(view->avoided, grid_cell(view->grid, (astar_point){x, y})));
}

astar_point astar_corner_wall(const outlook *view, astar_point corner, bool *is_gap) {
    const int32_t x = corner.x;
    const int32_t y = corner.y;
    const uint32_t closed =
        (uint32_t)is_closed(view, x - 1, y - 1) | (uint32_t)is_closed(view, x, y - 1) << 1 |
        (uint32_t)is_closed(view, x - 1, y) << 2 | (uint32_t)is_closed(view, x, y) << 3;
    const int32_t falls = closed == 0x9;
    *is_gap = falls || closed == 0x6;
    if (*is_gap) {
        const bool is_open =
            view->may_squeeze || !is_wall(view, x, y - !falls) || !is_wall(view, x - 1, y - falls);
        return is_open ? (astar_point){1, falls ? 1 : -1} : (astar_point){0, 0};
    }
    if (closed == 0 || (closed & (closed - 1)) != 0) {
        return (astar_point){0, 0};
    }
    return (astar_point){(closed & 0xA) != 0 ? 1 : -1, (closed & 0xC) != 0 ? 1 : -1};
}

/* A quarter, mirrored so that it lies toward +x and +y. */
typedef struct quarter {
    const uint8_t *walls;
    const uint8_t *avoided;
    uint32_t origin; /* The bit of its cell 0,0. */
    uint32_t per_row;
    astar_position eye;
    astar_point signs;
    astar_point mirror;
    double width;
} quarter;

/* The first cell of a row, from x on, that is closed or else free. It may be any beyond `last`. */
FORCE_INLINE int32_t first_in_row(const quarter *part, uint32_t row, int32_t x, int32_t last,
                                  bool wants_free) {
    for (; x <= last; x += BOARD_WINDOW) {
        const uint64_t closed =
            board_window(part->walls, row + (uint32_t)x) |
            (part->avoided != NULL ? board_window(part->avoided, row + (uint32_t)x) : 0);
        const uint64_t wanted =
            (wants_free ? ~closed : closed) & ((UINT64_C(1) << BOARD_WINDOW) - 1);
        if (wanted != 0) {
            return x + (int32_t)lowest_bit(wanted);
        }
    }
    return x;
}

/* Whether the first direction is nearer to the y axis than the second. */
FORCE_INLINE bool is_before(astar_position first, astar_position second) {
    return first.x * second.y < second.x * first.y;
}

static bool add_if_corner(outlook *view, const quarter *part, int32_t x, int32_t y) {
    const astar_point corner = {part->mirror.x + part->signs.x * x,
                                part->mirror.y + part->signs.y * y};
    bool is_gap = false;
    return astar_corner_wall(view, corner, &is_gap).x == 0 ||
           astar_points_add(&view->seen, view->memory, corner);
}

/* Where an edge of a cone is at some depth. One along the x axis never gets there. */
FORCE_INLINE double edge_at(const quarter *part, astar_position edge, double depth) {
    return edge.y > 0 ? part->eye.x + edge.x * depth / edge.y : HUGE_VAL;
}

/* Follows a cone until it is all in shadow. The parts that split off go on the stack. */
FORCE_INLINE bool follow(outlook *view, const quarter *part, cone open, size_t *stacked) {
    const astar_position eye = part->eye;
    for (;; open.row++) {
        const uint32_t row = part->origin + (uint32_t)open.row * part->per_row;
        const double near = MAX(open.row - eye.y, 0);
        const double far = open.row + 1 - eye.y;
        const double right = edge_at(part, open.high, far);
        const int32_t last = (int32_t)MIN(right, part->width);
        const double left = edge_at(part, open.low, near);
        for (int32_t x = first_in_row(part, row, (int32_t)MIN(left, part->width), last, false);
             x <= last && x <= right - (x == right);) {
            const astar_position begins = {x - eye.x, far};
            if (is_before(open.low, begins)) {
                if (!ARRAY_RESERVE(view->memory, view->cones, view->cone_capacity, *stacked + 1) ||
                    !add_if_corner(view, part, x, open.row + 1)) {
                    return false;
                }
                view->cones[(*stacked)++] = (cone){open.low, begins, open.row + 1};
            }
            x = first_in_row(part, row, x, last, true);
            const astar_position ends = {x - eye.x, near};
            if (x > last || x >= part->width || !is_before(ends, open.high)) {
                return true;
            }
            if (is_before(open.low, ends) && !add_if_corner(view, part, x, open.row)) {
                return false;
            }
            open.low = is_before(open.low, ends) ? ends : open.low;
            x = first_in_row(part, row, x, last, false);
        }
    }
}

bool astar_look_between(outlook *view, astar_position from, astar_point signs) {
    const astar_grid *const grid = view->grid;
    const direction way = signs.x > 0 ? EAST : WEST;
    const astar_point mirror = {signs.x > 0 ? 0 : grid->width, signs.y > 0 ? 0 : grid->height};
    const quarter part = {
        .walls = board_plane(&grid->scans, WALL_PLANE),
        .avoided = view->avoided,
        .origin = board_position(&grid->scans, way,
                                 (astar_point){mirror.x - (signs.x < 0), mirror.y - (signs.y < 0)}),
        .per_row = (uint32_t)signs.y * grid->scans.layout[way].per_y,
        .eye = {(from.x - mirror.x) * signs.x, (from.y - mirror.y) * signs.y},
        .signs = signs,
        .mirror = mirror,
        .width = grid->width};
    size_t stacked = 0;
    for (cone open = {{0, 1}, {1, 0}, (int32_t)part.eye.y};; open = view->cones[--stacked]) {
        if (!follow(view, &part, open, &stacked)) {
            return false;
        }
        if (stacked == 0) {
            return true;
        }
    }
}

/* The cell that a line enters from a position. On the lattice, `lean` picks the side. */
static int32_t cell_toward(double at, int32_t sign, int32_t lean) {
    return (sign != 0 ? sign : lean) > 0 ? (int32_t)floor(at) : (int32_t)ceil(at) - 1;
}

/* Walks along an axis until it is stopped or meets a corner, or for some distance. It returns how
 * far it has come. */
static double walk_along(const outlook *view, astar_position from, astar_point way, double most,
                         astar_point *corner) {
    astar_point sides[2];
    for (int32_t i = 0; i < 2; i++) {
        sides[i] = (astar_point){cell_toward(from.x, way.x, 2 * i - 1),
                                 cell_toward(from.y, way.y, 2 * i - 1)};
    }
    for (double walked = 0;;) {
        if (is_closed(view, sides[0].x, sides[0].y) && is_closed(view, sides[1].x, sides[1].y)) {
            return walked;
        }
        const astar_point ahead = {sides[1].x + (way.x > 0), sides[1].y + (way.y > 0)};
        bool is_gap = false;
        walked = (ahead.x - from.x) * way.x + (ahead.y - from.y) * way.y;
        if (!same_point(sides[0], sides[1]) && astar_corner_wall(view, ahead, &is_gap).x != 0) {
            *corner = ahead;
            return walked;
        }
        if (is_gap || walked >= most) {
            return walked;
        }
        for (int32_t i = 0; i < 2; i++) {
            sides[i] = (astar_point){sides[i].x + way.x, sides[i].y + way.y};
        }
    }
}

bool astar_look_along(outlook *view, astar_position from, astar_point way) {
    const double line = way.x != 0 ? from.y : from.x;
    astar_point corner = {-1, -1};
    if (line == floor(line)) {
        walk_along(view, from, way, HUGE_VAL, &corner);
    }
    return corner.x < 0 || astar_points_add(&view->seen, view->memory, corner);
}

bool astar_sees(const outlook *view, astar_position from, astar_position to) {
    const astar_point signs = {(to.x > from.x) - (to.x < from.x),
                               (to.y > from.y) - (to.y < from.y)};
    const astar_position way = {fabs(to.x - from.x), fabs(to.y - from.y)};
    astar_point cell = {cell_toward(from.x, signs.x, 1), cell_toward(from.y, signs.y, 1)};
    if (signs.x == 0 || signs.y == 0) {
        return way.x + way.y == 0 ||
               walk_along(view, from, signs, way.x + way.y, &cell) >= way.x + way.y;
    }
    while (!is_closed(view, cell.x, cell.y)) {
        const astar_point corner = {cell.x + (signs.x > 0), cell.y + (signs.y > 0)};
        const astar_position ahead = {fabs(corner.x - from.x), fabs(corner.y - from.y)};
        const double error = ahead.y * way.x - ahead.x * way.y;
        if (ahead.x >= way.x && ahead.y >= way.y) {
            return true;
        }
        if (error == 0 && is_closed(view, cell.x + signs.x, cell.y) &&
            is_closed(view, cell.x, cell.y + signs.y)) {
            return false;
        }
        cell = (astar_point){cell.x + (error >= 0) * signs.x, cell.y + (error <= 0) * signs.y};
    }
    return false;
}
