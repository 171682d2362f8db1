#include "search/vehicle/room.h"

#include "search/path.h"

#include <float.h>

enum {
    FARTHEST = 120, /* Twice its square fits in 16 bits. */
    TILE = 256,
    LARGEST_GUIDE_SIDE = 8
};

static double ground_cost(const vehicle_room *room, uint32_t cell) {
    const astar_grid *const grid = room->grid;
    const double margin = room->measures.margin;
    const double cost =
        margin > 0 ? derived_cost(&grid->derived, cell) : plane_cost(grid->terrain, cell);
    const double beyond =
        margin > 0 ? (sqrt(room->gaps[cell]) - 0.5 - room->measures.inscribed) / margin : 1;
    /* A pose that lies outside its footprint may pass over a wall. */
    return (cost > 0 ? cost : grid->min_cost) * (5 - 4 * MIN(MAX(beyond, 0), 1));
}

static void write_closed(vehicle_room *room, astar_rectangle area) {
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        const uint32_t first = grid_cell(room->grid, (astar_point){area.x, y});
        for (uint32_t cell = first; cell < first + (uint32_t)area.width; cell++) {
            const uint32_t is_wall = room->grid->terrain.bytes[cell] == ASTAR_WALL;
            room->closed[cell / 8] =
                (uint8_t)((room->closed[cell / 8] & ~(1U << cell % 8)) | is_wall << cell % 8);
        }
    }
}

/* The squared distance along each row comes first. The least sum down each column follows. */
static void write_gaps(vehicle_room *room, astar_rectangle area) {
    const int32_t farthest = room->measures.farthest;
    const astar_rectangle window = area_grown(area, farthest, farthest, grid_area(room->grid));
    for (int32_t y = 0; y < window.height; y++) {
        const uint32_t first = grid_cell(room->grid, (astar_point){window.x, window.y + y});
        int16_t *const row = room->scratch + (ptrdiff_t)y * window.width;
        for (int32_t x = 0, run = farthest; x < window.width; x++) {
            run = board_bit(room->closed, first + (uint32_t)x) ? 0 : MIN(run + 1, farthest);
            row[x] = (int16_t)run;
        }
        for (int32_t x = window.width - 1, run = farthest; x >= 0; x--) {
            run = MIN(run + 1, row[x]);
            row[x] = (int16_t)(run * run);
        }
    }
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        int16_t *restrict const gaps = room->gaps + grid_cell(room->grid, (astar_point){area.x, y});
        for (int32_t x = 0; x < area.width; x++) {
            gaps[x] = (int16_t)(farthest * farthest);
        }
        for (int32_t other = MAX(y - farthest, window.y);
             other < MIN(y + farthest, window.y + window.height); other++) {
            const int16_t *restrict const row =
                room->scratch + (ptrdiff_t)(other - window.y) * window.width + (area.x - window.x);
            const int16_t down = (int16_t)((other - y) * (other - y));
            for (int32_t x = 0; x < area.width; x++) {
                const int16_t sum = (int16_t)(row[x] + down);
                gaps[x] = (int16_t)MIN(gaps[x], sum);
            }
        }
    }
}

static double guide_cost(const vehicle_room *room, astar_point block) {
    const astar_grid *const grid = room->grid;
    const int32_t side = room->measures.guide_side;
    const double needed = MIN(room->measures.inscribed, room->measures.farthest);
    double least = HUGE_VAL;
    for (int32_t y = block.y * side; y < MIN((block.y + 1) * side, grid->height); y++) {
        for (int32_t x = block.x * side;
             x < MIN((block.x + 1) * side, grid->width) && least > grid->min_cost; x++) {
            const uint32_t cell = grid_cell(grid, (astar_point){x, y});
            const double cost =
                room->gaps[cell] >= MAX(needed * needed, 1) ? ground_cost(room, cell) : HUGE_VAL;
            least = MIN(least, cost);
        }
    }
    return least < HUGE_VAL ? MIN(least, (double)FLT_MAX) : ASTAR_WALL;
}

static void write_guide(vehicle_room *room, astar_rectangle area, bool is_new) {
    const int32_t side = room->measures.guide_side;
    const astar_rectangle blocks = {area.x / side, area.y / side,
                                    (area.x + area.width - 1) / side - area.x / side + 1,
                                    (area.y + area.height - 1) / side - area.y / side + 1};
    if (!is_new) {
        astar_grid_begin_change(room->guide, blocks);
    }
    for (astar_point at = {0, blocks.y}; at.y < blocks.y + blocks.height; at.y++) {
        for (at.x = blocks.x; at.x < blocks.x + blocks.width; at.x++) {
            plane_set(room->guide->costs, grid_cell(room->guide, at), guide_cost(room, at));
        }
    }
    astar_grid_end_change(room->guide, blocks);
}

static void write_area(vehicle_room *room, astar_rectangle edited, bool is_new) {
    const int32_t farthest = room->measures.farthest;
    const astar_rectangle area = area_grown(edited, farthest, farthest, grid_area(room->grid));
    write_closed(room, edited);
    for (size_t i = 0; i < room->avoided.count; i++) {
        const uint32_t cell = grid_cell(room->grid, room->avoided.points[i]);
        room->closed[cell / 8] |= (uint8_t)(1U << cell % 8);
    }
    for (int32_t y = 0; y < area.height; y += TILE) {
        for (int32_t x = 0; x < area.width; x += 4 * TILE) {
            write_gaps(room,
                       (astar_rectangle){area.x + x, area.y + y, MIN(area.width - x, 4 * TILE),
                                         MIN(area.height - y, TILE)});
        }
    }
    write_guide(room, area, is_new);
}

static bool rewrite(void *room, astar_rectangle edited) {
    write_area(room, edited, false);
    return true;
}

static bool build(vehicle_room *room) {
    const astar_grid *const grid = room->grid;
    const int32_t side = room->measures.guide_side;
    const size_t window = (size_t)MIN(grid->width, 4 * TILE + 2 * FARTHEST) *
                          (size_t)MIN(grid->height, TILE + 2 * FARTHEST);
    if (room->closed == NULL) {
        room->closed = memory_zeroed(room->memory, grid_padded_cells(grid) / 8 + 16, 1);
    }
    if (room->gaps == NULL) {
        room->gaps = memory_zeroed(room->memory, grid_padded_cells(grid), sizeof *room->gaps);
    }
    astar_grid_destroy(room->guide);
    room->guide = NULL;
    room->builds++;
    if (room->closed == NULL || room->gaps == NULL ||
        !ARRAY_RESERVE(room->memory, room->scratch, room->scratch_capacity, window) ||
        astar_grid_allocate((grid->width + side - 1) / side, (grid->height + side - 1) / side,
                            room->memory, &room->guide) != ASTAR_OK ||
        !astar_grid_add_floats(room->guide)) {
        return false;
    }
    write_area(room, grid_area(grid), true);
    return true;
}

/* The smallest rectangle that holds an area, which may be empty, and some points. */
static astar_rectangle area_with(astar_rectangle area, astar_points more) {
    for (const astar_point *at = more.points; more.count-- > 0; at++) {
        area = area.width > 0 ? area : (astar_rectangle){at->x, at->y, 1, 1};
        const astar_point low = {MIN(area.x, at->x), MIN(area.y, at->y)};
        area = (astar_rectangle){low.x, low.y, MAX(area.x + area.width, at->x + 1) - low.x,
                                 MAX(area.y + area.height, at->y + 1) - low.y};
    }
    return area;
}

/* The cells that the inscribed disc cannot use form a band along each wall. This is the largest
 * side at which whole blocks still make an unbroken chain within that band, whatever its slope. */
static int32_t guide_side_for(double inscribed) {
    return (int32_t)fmin(fmax(0.89 * inscribed + 0.45, 1), LARGEST_GUIDE_SIDE);
}

bool astar_room_refresh(vehicle_room *room, astar_points avoided) {
    const astar_grid *const grid = room->grid;
    const vehicle_body *const body = &room->body;
    const double margin = body->count > 1 ? grid->derived.margin : 0;
    const room_measures now = {body->inscribed, margin,
                               (int32_t)fmin(2 * body->reach + margin + 12, FARTHEST),
                               guide_side_for(body->inscribed)};
    const bool is_kept = room->revision != 0 && now.inscribed == room->measures.inscribed &&
                         now.margin == room->measures.margin &&
                         now.farthest == room->measures.farthest;
    astar_rectangle moved = {0, 0, 0, 0};
    if (avoided.count != room->avoided.count ||
        (avoided.count > 0 && memcmp(avoided.points, room->avoided.points,
                                     avoided.count * sizeof *avoided.points) != 0)) {
        moved = area_with(area_with(moved, avoided), points_of(&room->avoided));
        if (astar_points_copy(&room->avoided, grid, room->memory, avoided) != ASTAR_OK) {
            return false;
        }
    }
    room->measures = now;
    if (is_kept && moved.width > 0) {
        rewrite(room, moved);
    }
    const bool has_memory =
        is_kept ? astar_edits_visit(grid, &grid->edits, room->revision, rewrite, room)
                : build(room);
    room->revision = has_memory ? grid->edits.revision : 0;
    return has_memory;
}

void astar_room_free(vehicle_room *room) {
    void *const blocks[] = {room->avoided.points, room->closed, room->gaps, room->scratch};
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        memory_free(room->memory, blocks[i]);
    }
    astar_grid_destroy(room->guide);
}

/* Where the cost differs in every cell, short steps would gain little, and take very long. */
bool astar_room_has_border(const vehicle_room *room, astar_position at, double distance) {
    const astar_grid *const grid = room->grid;
    if (room_has_one_cost(room)) {
        return false;
    }
    const double own = ground_cost(room, grid_cell(grid, cell_under(at)));
    int32_t alike = 0;
    bool has_contrast = false;
    for (direction way = NORTH; way < NO_DIRECTION; way++) {
        const double reach = is_diagonal(way) ? distance * sqrt(0.5) : distance;
        const astar_position there = {at.x + STEP_X[way] * reach, at.y + STEP_Y[way] * reach};
        const double other = depth_in_map(grid, there) > 0
                                 ? ground_cost(room, grid_cell(grid, cell_under(there)))
                                 : own;
        alike += other == own;
        has_contrast |= MAX(own, other) > 1.5 * MIN(own, other);
    }
    return has_contrast && alike >= 3;
}

/* The highest cost under an extent of at most 2x2 cells, less the lowest. */
static double spread_under(const vehicle_room *room, extent box) {
    double lowest = HUGE_VAL;
    double highest = 0;
    for (int32_t i = 0; i < 4; i++) {
        const astar_position at = {i % 2 == 0 ? box.low.x : box.high.x,
                                   i < 2 ? box.low.y : box.high.y};
        const double cost = ground_cost(room, grid_cell(room->grid, cell_under(at)));
        lowest = MIN(lowest, cost);
        highest = MAX(highest, cost);
    }
    return highest - lowest;
}

/* Its steps shrink where the cost changes, so that not even the corner of a dear cell is missed. */
static double mean_cost(const vehicle_room *room, stance from, motion move, double tolerance) {
    const double length = fabs(move.length);
    const double longest = 1 / MAX(2 * length, 2 * fabs(move.turn));
    astar_position at = from.at;
    double sum = 0;
    for (double done = 0, share = longest; done < 1;) {
        share = MIN(share, 1 - done);
        const astar_position next = stance_after(from, part_of(move, done + share)).at;
        const double spread =
            spread_under(room, extent_of(at, next, share * length * share * fabs(move.turn) / 8));
        if (spread * share * length > tolerance * room->grid->min_cost && share > 1e-12) {
            share /= 2;
            continue;
        }
        sum += share * ground_cost(room, grid_cell(room->grid,
                                                   cell_under(position_between(at, next, 0.5))));
        done = share < 1 - done ? done + share : 1;
        share = MIN(2 * share, longest);
        at = next;
    }
    return sum;
}

double astar_room_price(const vehicle_room *room, stance from, motion move, double tolerance) {
    const double lowest = room->grid->min_cost;
    const bool is_even = room_has_one_cost(room) || move.length == 0;
    return lowest * motion_cost(&room->rules, move,
                                is_even ? 1 : mean_cost(room, from, move, tolerance) / lowest);
}

double astar_room_cost(const vehicle_room *room, astar_position from, const curve *way) {
    stance at = stance_of((astar_pose){from.x, from.y, way->yaw});
    double cost = 0;
    for (size_t i = 0; i < way->count; i++) {
        const motion move = way->motions[i];
        cost +=
            astar_room_price(room, at, move, ROUGH_PRICE) +
            room->grid->min_cost *
                change_cost(&room->rules, i > 0 ? gear_of(way->motions[i - 1]) : 0, gear_of(move));
        at = stance_after(at, move);
    }
    return cost;
}

double astar_room_drive(const vehicle_room *room, astar_position from, const curve *way,
                        double most) {
    stance at = stance_of((astar_pose){from.x, from.y, way->yaw});
    for (size_t i = 0; i < way->count; i++) {
        if (!astar_room_allows(room, at, way->motions[i])) {
            return HUGE_VAL;
        }
        at = stance_after(at, way->motions[i]);
    }
    const double cost = astar_room_cost(room, from, way);
    return cost <= most ? cost : HUGE_VAL;
}
