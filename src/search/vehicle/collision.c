/* Whether a body is clear of the walls, at a pose and all through a motion. A body that is clear
 * can first meet a wall in only two ways: one of its corners enters the wall, or one of the wall's
 * corners enters it. Either corner moves on a line or an arc, so testing those is exact. */
#include "search/vehicle/room.h"

enum {
    DEEPEST = 40
};

typedef enum verdict {
    CLEAR,
    BLOCKED,
    UNSURE
} verdict;

/* The way of one point. An arc is less than half of its circle. */
typedef struct track {
    astar_position from;
    astar_position to;
    astar_position centre;
    double radius; /* 0 for a line */
} track;

/* Judges a piece of a track, which stays within `bulge` of its chord. */
typedef verdict judge(const vehicle_room *room, astar_position from, astar_position to,
                      double bulge);

/* Halves the track until each piece can be judged. What is still unsure at last is as good as
 * touching. */
FORCE_INLINE bool is_track_clear(const vehicle_room *room, track way, judge *judge_piece) {
    astar_position ends[DEEPEST];
    ends[0] = way.to;
    for (size_t depth = 1; depth > 0;) {
        const astar_position to = ends[depth - 1];
        const astar_position chord = {to.x - way.from.x, to.y - way.from.y};
        const double squared = chord.x * chord.x + chord.y * chord.y;
        const verdict found =
            judge_piece(room, way.from, to, way.radius > 0 ? squared / (4 * way.radius) : 0);
        if (found == BLOCKED || (found == UNSURE && (depth == DEEPEST || squared < 1e-18))) {
            return false;
        }
        if (found == CLEAR) {
            way.from = ends[--depth];
            continue;
        }
        const astar_position middle = position_between(way.from, to, 0.5);
        ends[depth++] = way.radius > 0
                            ? position_between(way.centre, middle,
                                               way.radius / distance_between(way.centre, middle))
                            : middle;
    }
    return true;
}

/* The cells of the map that an extent touches. */
static astar_rectangle cells_under(const astar_grid *grid, extent box) {
    const astar_point low = cell_under((astar_position){MIN(MAX(box.low.x, 0), grid->width),
                                                        MIN(MAX(box.low.y, 0), grid->height)});
    const astar_point high = cell_under((astar_position){
        MAX(MIN(box.high.x, grid->width - 1), -1), MAX(MIN(box.high.y, grid->height - 1), -1)});
    return (astar_rectangle){low.x, low.y, high.x - low.x + 1, high.y - low.y + 1};
}

FORCE_INLINE uint64_t first_bits(int32_t count) {
    return (UINT64_C(1) << MIN(count, BOARD_WINDOW)) - 1;
}

static verdict judge_by_walls(const vehicle_room *room, astar_position from, astar_position to,
                              double bulge) {
    const astar_grid *const grid = room->grid;
    if (depth_in_map(grid, to) >= 0 && board_bit(room->closed, grid_cell(grid, cell_under(to)))) {
        return BLOCKED;
    }
    const astar_rectangle area = cells_under(grid, extent_of(from, to, bulge));
    uint64_t walls = area.width > BOARD_WINDOW;
    for (int32_t y = area.y; y < area.y + area.height && area.width > 0; y++) {
        walls |= board_window(room->closed, grid_cell(grid, (astar_point){area.x, y})) &
                 first_bits(area.width);
    }
    return walls == 0 ? CLEAR : UNSURE;
}

static verdict judge_by_edge(const vehicle_room *room, astar_position from, astar_position to,
                             double bulge) {
    const double depth = MIN(depth_in_map(room->grid, from), depth_in_map(room->grid, to));
    if (depth < 0) {
        return BLOCKED;
    }
    return depth + DISTANCE_TOLERANCE >= bulge ? CLEAR : UNSURE;
}

/* Here the track is that of a wall's corner, as the body sees it. */
static verdict judge_by_body(const vehicle_room *room, astar_position from, astar_position to,
                             double bulge) {
    const vehicle_body *const body = &room->body;
    const extent box = extent_of(from, to, bulge + body->padding);
    if (box.low.x > body->bounds.high.x || box.high.x < body->bounds.low.x ||
        box.low.y > body->bounds.high.y || box.high.y < body->bounds.low.y) {
        return CLEAR;
    }
    const double distance =
        astar_body_holds(body, to) ? -HUGE_VAL : astar_body_distance(body, from, to);
    if (distance > body->padding + bulge) {
        return CLEAR;
    }
    return distance <= body->padding - bulge ? BLOCKED : UNSURE;
}

/* A motion of at most an eighth of a turn. */
typedef struct sweep {
    stance ends[2];
    bool turns;
    astar_position pivot; /* as the body sees it */
    extent covered;       /* by the corners so far */
} sweep;

static track track_of(const sweep *move, astar_position point) {
    return (track){carried_by(&move->ends[0], point), carried_by(&move->ends[1], point),
                   carried_by(&move->ends[0], move->pivot),
                   move->turns ? distance_between(point, move->pivot) : 0};
}

/* A disc round a corner meets a wall's side with one of its four outermost points. */
static bool is_corner_clear(const vehicle_room *room, sweep *move, astar_position corner) {
    const double padding = room->body.padding;
    const track way = track_of(move, corner);
    const extent box = extent_of(
        way.from, way.to, padding + (move->turns ? distance_between(way.from, way.to) / 8 : 0));
    move->covered = (extent){extent_of(move->covered.low, box.low, 0).low,
                             extent_of(move->covered.high, box.high, 0).high};
    bool is_clear = is_track_clear(room, way, judge_by_edge);
    for (direction side = NORTH; is_clear && side <= (padding > 0 ? WEST : NORTH); side++) {
        const astar_position out = {padding * STEP_X[side], padding * STEP_Y[side]};
        is_clear = is_track_clear(room,
                                  (track){{way.from.x + out.x, way.from.y + out.y},
                                          {way.to.x + out.x, way.to.y + out.y},
                                          {way.centre.x + out.x, way.centre.y + out.y},
                                          way.radius},
                                  judge_by_walls);
    }
    return is_clear;
}

/* A bit for each cell from this one on, which is set if its top left corner sticks out of a wall.
 */
static uint64_t outer_corners(const vehicle_room *room, astar_point first) {
    const uint32_t cell = grid_cell(room->grid, first);
    const uint64_t upper_left = board_window(room->closed, cell - room->grid->stride - 1);
    const uint64_t upper = board_window(room->closed, cell - room->grid->stride);
    const uint64_t left = board_window(room->closed, cell - 1);
    const uint64_t own = board_window(room->closed, cell);
    return ((upper_left | own) & ~(upper | left)) | ((upper | left) & ~(upper_left | own));
}

static bool are_wall_corners_clear(const vehicle_room *room, const sweep *move) {
    const astar_rectangle area = cells_under(room->grid, move->covered);
    for (int32_t y = area.y; y <= area.y + area.height; y++) {
        for (int32_t x = area.x; x <= area.x + area.width; x += BOARD_WINDOW) {
            for (uint64_t bits = outer_corners(room, (astar_point){x, y}) &
                                 first_bits(area.x + area.width + 1 - x);
                 bits != 0; bits &= bits - 1) {
                const astar_position corner = {x + (int32_t)lowest_bit(bits) - 0.5, y - 0.5};
                const astar_position from = seen_from(&move->ends[0], corner);
                const track way = {from, seen_from(&move->ends[1], corner), move->pivot,
                                   move->turns ? distance_between(from, move->pivot) : 0};
                if (!is_track_clear(room, way, judge_by_body)) {
                    return false;
                }
            }
        }
    }
    return true;
}

static bool is_sweep_clear(const vehicle_room *room, stance from, stance to, motion piece) {
    const vehicle_body *const body = &room->body;
    const astar_position anchor = carried_by(&to, body->anchor);
    sweep move = {{from, to},
                  piece.turn != 0,
                  {0, piece.turn != 0 ? piece.length / piece.turn : 0},
                  {anchor, anchor}};
    bool is_clear =
        depth_in_map(room->grid, anchor) >= 0 &&
        room_gap(room, anchor) + 1e-3 >= MIN(body->inscribed, room->measures.farthest) &&
        is_track_clear(room, track_of(&move, (astar_position){0, 0}), judge_by_edge);
    for (size_t i = 0; is_clear && i < body->count; i++) {
        is_clear = is_corner_clear(room, &move, body->corners[i]);
    }
    return is_clear && (body->reach == 0 || are_wall_corners_clear(room, &move));
}

/* The pose can go this far in any way, without a closer look. */
static double free_run(const vehicle_room *room, astar_position at) {
    const double depth =
        depth_in_map(room->grid, at) - (room->body.count > 1 ? room->body.reach : 0);
    return depth > 0 ? MIN(depth, room_gap(room, at) - 1.415 - room->body.reach) : 0;
}

bool astar_room_allows(const vehicle_room *room, stance from, motion move) {
    const double length = fabs(move.length);
    const double most_at_once =
        1 / MAX(length / MAX(room->body.reach, 4), fabs(move.turn) / (PI / 4));
    stance at = from;
    for (double done = 0; done < 1;) {
        const double run = free_run(room, at.at);
        if (run > (1 - done) * length) {
            return true;
        }
        const double share = run > 1.5 ? run / length : MIN(most_at_once, 1 - done);
        done = share < 1 - done ? done + share : 1;
        const stance next = stance_after(from, part_of(move, done));
        if (run <= 1.5 && !is_sweep_clear(room, at, next, part_of(move, share))) {
            return false;
        }
        at = next;
    }
    return true;
}

static bool overlaps(const vehicle_body *body, const stance *where, astar_point cell) {
    const astar_position corner = carried_by(where, body->corners[0]);
    bool does = astar_body_holds(body, seen_from(where, centre_of(cell))) ||
                (fabs(corner.x - cell.x) <= 0.5 && fabs(corner.y - cell.y) <= 0.5);
    for (direction side = NORTH; !does && side <= WEST; side++) {
        const astar_position out = {STEP_X[side] / 2.0, STEP_Y[side] / 2.0};
        does =
            astar_body_distance(
                body,
                seen_from(where, (astar_position){cell.x + out.x - out.y, cell.y + out.y - out.x}),
                seen_from(where, (astar_position){cell.x + out.x + out.y,
                                                  cell.y + out.y + out.x})) <= body->padding;
    }
    return does;
}

bool astar_room_fits(const vehicle_room *room, stance where, astar_point *wall) {
    const vehicle_body *const body = &room->body;
    *wall = (astar_point){-1, -1};
    if (free_run(room, where.at) > 0) {
        return true;
    }
    const astar_rectangle area =
        cells_under(room->grid, extent_of(where.at, where.at, body->reach + DISTANCE_TOLERANCE));
    for (astar_point cell = {0, area.y}; cell.y < area.y + area.height; cell.y++) {
        for (cell.x = area.x; cell.x < area.x + area.width; cell.x++) {
            if (board_bit(room->closed, grid_cell(room->grid, cell)) &&
                overlaps(body, &where, cell)) {
                *wall = cell;
                return false;
            }
        }
    }
    bool fits = true;
    for (size_t i = 0; i < body->count; i++) {
        fits &= depth_in_map(room->grid, carried_by(&where, body->corners[i])) >= 0;
    }
    return fits;
}
