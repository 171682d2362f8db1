/* A grid's ground is the checked form of its astar_moves. It says where each move leads, how long
 * that move is, and what its slope costs. */
#ifndef GRID_GROUND_H
#define GRID_GROUND_H

#include "astar/robot.h"
#include "base/layout.h"
#include "grid/price.h"

#define PI 3.141592653589793
#define DEGREES_PER_RADIAN 57.29577951308232

/* The moves are the eight directions, then the eight knight's moves, and last any link between
 * cells that are not neighbours. As with directions, opposites differ in the lowest bit. */
typedef enum knight_move {
    EAST_SOUTH_EAST = DIRECTION_COUNT,
    WEST_NORTH_WEST,
    SOUTH_SOUTH_EAST,
    NORTH_NORTH_WEST,
    SOUTH_SOUTH_WEST,
    NORTH_NORTH_EAST,
    WEST_SOUTH_WEST,
    EAST_NORTH_EAST
} knight_move;

enum {
    MOVE_COUNT = 16,
    LINK_MOVE = MOVE_COUNT
};

static const int32_t MOVE_X[MOVE_COUNT] = {0, 0, 1, -1, 1, -1, -1, 1, 2, -2, 1, -1, -1, 1, -2, 2};
static const int32_t MOVE_Y[MOVE_COUNT] = {-1, 1, 0, 0, -1, 1, -1, 1, 1, -1, 2, -2, 2, -2, 1, -1};

/* A knight's move crosses a straight neighbour and then a diagonal one. */
static const direction KNIGHT_CROSSES[MOVE_COUNT - DIRECTION_COUNT][2] = {
    {EAST, SOUTH_EAST},  {WEST, NORTH_WEST},  {SOUTH, SOUTH_EAST}, {NORTH, NORTH_WEST},
    {SOUTH, SOUTH_WEST}, {NORTH, NORTH_EAST}, {WEST, SOUTH_WEST},  {EAST, NORTH_EAST}};

static inline bool is_knight_move(uint32_t move) {
    return move >= DIRECTION_COUNT && move < MOVE_COUNT;
}

/* The move with this offset, or LINK_MOVE if there is none. */
static inline uint32_t move_by(astar_point offset) {
    uint32_t move = 0;
    while (move < MOVE_COUNT && (MOVE_X[move] != offset.x || MOVE_Y[move] != offset.y)) {
        move++;
    }
    return move;
}

static inline uint32_t reverse_move(uint32_t move) {
    return move == LINK_MOVE ? move : move ^ 1U;
}

/* The length of each move. A straight step on flat squares has STRAIGHT_COST. */
typedef struct move_lengths {
    double of[MOVE_COUNT];
} move_lengths;

/* Where rows differ in length, each is treated as a circle around one axis. See globe.c. */
typedef struct row_circle {
    double radius;
    double along_axis;
} row_circle;

struct grid_ground {
    astar_moves given; /* Its pointers lead to the three copies below. */
    astar_step_lengths *given_lengths;
    astar_slope_cost *slope_costs;
    astar_array elevation;

    double *heights;       /* NULL, or one for each cell of the padded grid. */
    move_lengths *rows;    /* NULL where every row has the lengths of `shortest`. */
    move_lengths *angles;  /* Likewise, each move's direction on the ground, in degrees. */
    move_lengths shortest; /* Each move's least length in any row. */
    bool is_uneven;        /* Rows differ, or a diagonal is no fair way across a cell. */
    double longest;        /* No move is longer. */
    double max_gradient;   /* The steepest slope that is allowed, as rise over run. */
    double lowest_factor;  /* No slope multiplies a cost by less. */
    row_circle *circles;   /* NULL unless rows differ. */
    double column_angle;   /* The angle around the axis from one column to the next. */
    void *self;            /* The block to free. It is NULL for the flat ground. */
};

/* Flat squares. Every grid starts with this ground. */
extern const grid_ground astar_flat_ground;

/* Checks and copies moves. The result is the flat ground if they change nothing. */
astar_status astar_ground_create(const astar_grid *grid, const astar_moves *moves,
                                 const grid_ground **ground, const char **reason);
void astar_ground_destroy(const astar_grid *grid, const grid_ground *ground);

/* Sets `circles` so that no step is shorter than the straight line between its cells. */
void astar_ground_fit_circles(grid_ground *ground, int32_t width, int32_t height);

/* The length of that straight line. */
double astar_ground_chord(const grid_ground *ground, astar_point from, astar_point to);

/* A move's direction on the ground at a cell, from +x toward +y. */
double astar_move_degrees(const astar_grid *grid, astar_point from, uint32_t move);

/* The same for any direction on squares, in a row. */
double astar_line_degrees(const astar_grid *grid, int32_t y, astar_position way);

/* Whether the grid is flat squares and nothing more. */
static inline bool grid_is_plain(const astar_grid *grid) {
    return grid->ground == &astar_flat_ground && grid->links.count == 0;
}

static inline bool grid_is_hexagonal(const astar_grid *grid) {
    return grid->ground->given.hex != ASTAR_HEX_NONE;
}

static inline bool grid_wraps(const astar_grid *grid, astar_wrap axis) {
    return (grid->ground->given.wrap & axis) != 0;
}

/* Whether some move under this rule would come nearer to a wall than the grid's radius. */
static inline bool cuts_into_radius(const astar_grid *grid, astar_neighbours neighbours,
                                    astar_cut_corners rule) {
    return grid->radius > 0 && (neighbours == ASTAR_NEIGHBOURS_16 ||
                                (neighbours != ASTAR_NEIGHBOURS_4 && rule != ASTAR_CUT_NEVER));
}

/* The last row need not state a step down, so it takes that of the row above. */
static inline astar_position sides_in_row(const astar_step_lengths *rows, int32_t y,
                                          int32_t height) {
    const double down = rows[MAX(MIN(y, height - 2), 0)].down;
    return (astar_position){rows[y].across, down > 0 && down < HUGE_VAL ? down : rows[y].across};
}

/* The width and the height of the cells in a row. */
static inline astar_position cell_sides(const astar_grid *grid, int32_t y) {
    const astar_step_lengths *const rows = grid->ground->given.lengths;
    return rows != NULL ? sides_in_row(rows, y, grid->height) : (astar_position){1, 1};
}

static inline const double *lengths_in_row(const grid_ground *ground, int32_t y) {
    return ground->rows != NULL ? ground->rows[y].of : ground->shortest.of;
}

static inline double shortest_move(const grid_ground *ground) {
    double least = HUGE_VAL;
    for (uint32_t move = 0; move < MOVE_COUNT; move++) {
        least = MIN(least, ground->shortest.of[move]);
    }
    return least;
}

static inline int32_t wrapped(int32_t position, int32_t size) {
    return position >= 0 && position < size ? position : (position % size + size) % size;
}

/* Brings a point that has left the grid by a joined edge back onto it. */
static inline astar_point grid_wrap(const astar_grid *grid, astar_point point) {
    return (astar_point){grid_wraps(grid, ASTAR_WRAP_X) ? wrapped(point.x, grid->width) : point.x,
                         grid_wraps(grid, ASTAR_WRAP_Y) ? wrapped(point.y, grid->height) : point.y};
}

static inline astar_point point_after_move(const astar_grid *grid, astar_point from,
                                           uint32_t move) {
    return grid_wrap(grid, (astar_point){from.x + MOVE_X[move], from.y + MOVE_Y[move]});
}

/* Where `to` lies as seen from `from`, by the shorter way round. That may be off the grid. */
static inline astar_point grid_unwrap(const astar_grid *grid, astar_point from, astar_point to) {
    return cell_beyond_edges(grid->ground->given.wrap, grid->width, grid->height, from, to);
}

/* How far apart two points are along each axis, by the shorter way round. */
static inline astar_point grid_gap(const astar_grid *grid, astar_point a, astar_point b) {
    const astar_point gap = {abs(a.x - b.x), abs(a.y - b.y)};
    return (astar_point){grid_wraps(grid, ASTAR_WRAP_X) ? MIN(gap.x, grid->width - gap.x) : gap.x,
                         grid_wraps(grid, ASTAR_WRAP_Y) ? MIN(gap.y, grid->height - gap.y) : gap.y};
}

/* The distance between two rows of hexagons. */
#define HEXAGON_ROW_PITCH 0.8660254037844386

/* A cell's centre, where a step has the length 1. The cell may lie off the map. */
static inline astar_position true_centre(astar_hex hex, astar_point cell) {
    const double shift = hex_is_shifted(hex, cell) ? 0.5 : 0;
    if (hex == ASTAR_HEX_NONE) {
        return (astar_position){cell.x, cell.y};
    }
    return has_hex_rows(hex) ? (astar_position){cell.x + shift, cell.y * HEXAGON_ROW_PITCH}
                             : (astar_position){cell.x * HEXAGON_ROW_PITCH, cell.y + shift};
}

/* The square of the distance on the ground from a cell's centre to a position in the cell `to`.
 * Rounding makes it exact on hexagons, so that equal distances tie. */
static inline double squared_gap_to(const astar_grid *grid, astar_point from, astar_point to,
                                    astar_position at) {
    const astar_hex hex = grid->ground->given.hex;
    const astar_position first = true_centre(hex, from);
    const astar_position second = true_centre(hex, grid_unwrap(grid, from, to));
    const astar_position side = cell_sides(grid, (from.y + to.y) / 2);
    const double dx = (second.x - first.x + (at.x - to.x)) * side.x;
    const double dy = (second.y - first.y + (at.y - to.y)) * side.y;
    return hex != ASTAR_HEX_NONE ? round(dx * dx + dy * dy) : dx * dx + dy * dy;
}

static inline double squared_gap(const astar_grid *grid, astar_point from, astar_point to) {
    return squared_gap_to(grid, from, to, (astar_position){to.x, to.y});
}

static inline bool is_barred(const astar_grid *grid, uint32_t from, uint32_t to) {
    const uint32_t number = find_link(&grid->links, from, to);
    return number != 0 && grid->links.links[number - 1].cost == ASTAR_WALL;
}

/* Whether a link is half of a thin wall, which forbids the step across a side both ways. */
static inline bool is_thin_wall(const astar_grid *grid, astar_link link) {
    const astar_point gap = grid_gap(grid, link.from, link.to);
    return link.cost == ASTAR_WALL &&
           (grid_is_hexagonal(grid) ? squared_gap(grid, link.from, link.to) == 1
                                    : gap.x + gap.y == 1) &&
           is_barred(grid, grid_cell(grid, link.to), grid_cell(grid, link.from));
}

/* A hexagon's neighbours in the array: the four straight ones, and two of the diagonal ones. */
static inline direction_set hex_directions(astar_hex layout, astar_point cell) {
    const direction_set shared = hex_is_shifted(layout, cell) ? only(SOUTH_EAST) : only(NORTH_WEST);
    const bool goes_north_east = hex_is_shifted(layout, cell) == has_hex_rows(layout);
    return STRAIGHT_MOVES | shared | only(goes_north_east ? NORTH_EAST : SOUTH_WEST);
}

/* A bit for each move that a cell has on open ground. */
static inline uint32_t moves_at(astar_hex layout, astar_neighbours neighbours, astar_point cell) {
    return layout != ASTAR_HEX_NONE ? hex_directions(layout, cell) : (1U << neighbours) - 1;
}

#endif
