/* Checking a caller's moves, and giving a grid its own copy. */
#include "grid/ground.h"

#include "grid/slope.h"

#define KNIGHT_LENGTH (2.23606797749979 * STRAIGHT_COST)
#define FOUR_OF(length) length, length, length, length

const grid_ground astar_flat_ground = {
    .given = ASTAR_MOVES_INIT,
    .shortest = {{FOUR_OF(STRAIGHT_COST), FOUR_OF(DIAGONAL_COST), FOUR_OF(KNIGHT_LENGTH),
                  FOUR_OF(KNIGHT_LENGTH)}},
    .longest = KNIGHT_LENGTH,
    .lowest_factor = 1};

/* The length that the caller gave a move from row y. An upward move is as long as the downward one
 * back. It is infinite if the move would leave the grid, and NaN if the length is invalid. */
static double given_length(const astar_grid *grid, const astar_moves *moves, int32_t y,
                           uint32_t move) {
    const int32_t other = y + MOVE_Y[move];
    if ((moves->wrap & ASTAR_WRAP_Y) == 0 && (other < 0 || other >= grid->height)) {
        return HUGE_VAL;
    }
    const astar_step_lengths row = moves->lengths[wrapped(MIN(y, other), grid->height)];
    const double by_offset[3][3] = {
        {0, row.across, 0}, {row.down, row.diagonal, row.wide_knight}, {0, row.tall_knight, 0}};
    const double length = by_offset[abs(MOVE_Y[move])][abs(MOVE_X[move])];
    return length > 1e-30 && length < 1e30 ? length * STRAIGHT_COST : (double)NAN;
}

static const char *invalid_slopes(const astar_grid *grid, const astar_moves *moves) {
    const astar_array *const heights = moves->elevation;
    if (!array_is_valid(heights) || heights->width != grid->width ||
        heights->height != grid->height) {
        return "the elevation must have the grid's size";
    }
    if (!(moves->unit_length > 1e-30 && moves->unit_length < 1e30 && moves->unit_metres > 1e-30 &&
          moves->unit_metres < 1e30)) {
        return "the unit of length must be above 0";
    }
    if (!(moves->max_slope >= 0 && moves->max_slope <= 90)) {
        return "the steepest slope must be from 0 to 90 degrees";
    }
    const astar_slope_cost *const table = moves->slope_costs;
    bool is_valid = moves->slope_cost_count == 0 || (moves->slope_cost_count > 1 && table != NULL);
    for (size_t i = 0; is_valid && i < moves->slope_cost_count; i++) {
        is_valid = fabs(table[i].degrees) <= 90 && table[i].factor > 0 &&
                   isfinite(table[i].factor) && (i == 0 || table[i].degrees > table[i - 1].degrees);
    }
    return is_valid ? NULL
                    : "a table of slopes needs two or more rising angles, with factors above 0";
}

static const char *invalid_value(const astar_grid *grid, const astar_moves *moves) {
    if ((uint32_t)moves->hex > ASTAR_HEX_EVEN_Q || (uint32_t)moves->wrap > ASTAR_WRAP_XY) {
        return "there is no such layout of hexagons, or way to wrap";
    }
    if (moves->diagonal != 0 && !(moves->diagonal >= 1 && moves->diagonal <= 2)) {
        return "a diagonal's length must be from 1 to 2";
    }
    for (int32_t y = 0; moves->lengths != NULL && y < grid->height; y++) {
        for (uint32_t move = 0; move < MOVE_COUNT; move++) {
            if (isnan(given_length(grid, moves, y, move))) {
                return "every step's length must be above 0";
            }
        }
    }
    return moves->elevation != NULL ? invalid_slopes(grid, moves) : NULL;
}

static const char *unsupported_combination(const astar_grid *grid, const astar_moves *moves) {
    const bool shifts_rows = has_hex_rows(moves->hex);
    const bool shifts_columns = moves->hex != ASTAR_HEX_NONE && !shifts_rows;
    if (moves->hex != ASTAR_HEX_NONE && (moves->diagonal != 0 || moves->lengths != NULL)) {
        return "every step between hexagons has the same length";
    }
    if (moves->diagonal != 0 && moves->lengths != NULL) {
        return "where steps have their true lengths, a diagonal cannot have another";
    }
    if (shifts_rows && (moves->wrap & ASTAR_WRAP_Y) != 0 && grid->height % 2 != 0) {
        return "hexagons with shifted rows can wrap in y only if the height is even";
    }
    if (shifts_columns && (moves->wrap & ASTAR_WRAP_X) != 0 && grid->width % 2 != 0) {
        return "hexagons with shifted columns can wrap in x only if the width is even";
    }
    return NULL;
}

/* Rounding makes the whole angles exact, and all of them the same on every platform. */
static double degrees_toward(double x, double y) {
    return round(atan2(y, x) * DEGREES_PER_RADIAN * 0x1p30) / 0x1p30;
}

static bool copy_lengths(const astar_grid *grid, grid_ground *ground) {
    const size_t height = (size_t)grid->height;
    ground->given_lengths = memory_take(&grid->memory, height, sizeof *ground->given_lengths);
    ground->rows = memory_take(&grid->memory, height, sizeof *ground->rows);
    ground->angles = memory_take(&grid->memory, height, sizeof *ground->angles);
    if (ground->given_lengths == NULL || ground->rows == NULL || ground->angles == NULL) {
        return false;
    }
    ground->given.lengths = memcpy(ground->given_lengths, ground->given.lengths,
                                   height * sizeof *ground->given_lengths);
    for (int32_t i = 0; i < grid->height * MOVE_COUNT; i++) {
        const astar_position side =
            sides_in_row(ground->given_lengths, i / MOVE_COUNT, grid->height);
        ground->angles[i / MOVE_COUNT].of[i % MOVE_COUNT] =
            degrees_toward(MOVE_X[i % MOVE_COUNT] * side.x, MOVE_Y[i % MOVE_COUNT] * side.y);
    }
    bool rows_differ = false;
    for (uint32_t move = 0; move < MOVE_COUNT; move++) {
        ground->shortest.of[move] = HUGE_VAL;
        for (int32_t y = 0; y < grid->height; y++) {
            const double length = ground->rows[y].of[move] =
                given_length(grid, &ground->given, y, move);
            ground->shortest.of[move] = MIN(ground->shortest.of[move], length);
            ground->longest = length < HUGE_VAL ? MAX(ground->longest, length) : ground->longest;
            rows_differ |= move == EAST && length != ground->rows[0].of[EAST];
        }
    }
    const double *const least = ground->shortest.of;
    ground->is_uneven = !(least[SOUTH_EAST] >= MAX(least[EAST], least[SOUTH]) &&
                          least[SOUTH_EAST] <= least[EAST] + least[SOUTH] &&
                          least[SOUTH_EAST] < 100 * MIN(least[EAST], least[SOUTH]));
    for (int32_t i = 0; i < grid->height * DIRECTION_COUNT; i++) {
        const double length = ground->rows[i / DIRECTION_COUNT].of[i % DIRECTION_COUNT];
        ground->is_uneven |= length < HUGE_VAL && length != least[i % DIRECTION_COUNT];
    }
    if (!rows_differ || (ground->given.wrap & ASTAR_WRAP_Y) != 0) {
        return true;
    }
    ground->circles = memory_take(&grid->memory, height, sizeof *ground->circles);
    if (ground->circles != NULL) {
        astar_ground_fit_circles(ground, grid->width, grid->height);
    }
    return ground->circles != NULL;
}

static bool copy_slopes(const astar_grid *grid, grid_ground *ground) {
    astar_moves *const given = &ground->given;
    ground->heights =
        memory_zeroed(&grid->memory, grid_padded_cells(grid), sizeof *ground->heights);
    ground->slope_costs =
        memory_take(&grid->memory, given->slope_cost_count, sizeof *ground->slope_costs);
    if (ground->heights == NULL || ground->slope_costs == NULL) {
        return false;
    }
    astar_memory_expect_dense(&grid->memory, ground->heights,
                              grid_padded_cells(grid) * sizeof(double));
    for (astar_point cell = {0, 0}; cell.y < grid->height; cell.y++) {
        for (cell.x = 0; cell.x < grid->width; cell.x++) {
            const double height = array_at(given->elevation, cell.x, cell.y);
            ground->heights[grid_cell(grid, cell)] = isfinite(height) ? height : (double)NAN;
        }
    }
    ground->elevation = packed_array(ground->heights + grid_cell(grid, (astar_point){0, 0}),
                                     ASTAR_TYPE_DOUBLE, (int32_t)grid->stride, grid->height);
    ground->elevation.width = grid->width;
    given->elevation = &ground->elevation;

    ground->lowest_factor = given->slope_cost_count > 0 ? HUGE_VAL : 0.6 * given->unit_metres;
    for (size_t i = 0; i < given->slope_cost_count; i++) {
        ground->slope_costs[i] = given->slope_costs[i];
        ground->lowest_factor = MIN(ground->lowest_factor, given->slope_costs[i].factor);
    }
    given->slope_costs = ground->slope_costs;
    ground->max_gradient =
        given->max_slope < 90 ? tan(given->max_slope * PI / 180) * (1 + SLOPE_ALLOWANCE) : DBL_MAX;
    return true;
}

astar_status astar_ground_create(const astar_grid *grid, const astar_moves *moves,
                                 const grid_ground **ground, const char **reason) {
    grid_ground wanted = astar_flat_ground;
    const astar_moves *const given = &wanted.given;
    *ground = &astar_flat_ground;
    wanted.given = moves != NULL ? *moves : wanted.given;
    *reason = invalid_value(grid, given);
    if (*reason != NULL) {
        return ASTAR_ERROR_ARGUMENT;
    }
    *reason = unsupported_combination(grid, given);
    if (*reason != NULL) {
        return ASTAR_ERROR_UNSUPPORTED;
    }
    if (given->hex == ASTAR_HEX_NONE && given->wrap == ASTAR_WRAP_NONE && given->diagonal == 0 &&
        given->lengths == NULL && given->elevation == NULL) {
        return ASTAR_OK;
    }
    if (given->elevation == NULL) {
        wanted.given.slope_costs = NULL;
        wanted.given.slope_cost_count = 0;
    }
    const double diagonal = given->hex != ASTAR_HEX_NONE ? 1 : given->diagonal;
    for (direction way = NORTH_EAST; diagonal != 0 && way < NO_DIRECTION; way++) {
        wanted.shortest.of[way] = diagonal * STRAIGHT_COST;
    }
    grid_ground *const made = memory_take(&grid->memory, 1, sizeof *made);
    if (made != NULL) {
        *made = wanted;
        made->self = made;
    }
    if (made == NULL || (given->lengths != NULL && !copy_lengths(grid, made)) ||
        (given->elevation != NULL && !copy_slopes(grid, made))) {
        astar_ground_destroy(grid, made);
        *reason = astar_status_text(ASTAR_ERROR_MEMORY);
        return ASTAR_ERROR_MEMORY;
    }

    *ground = made;
    return ASTAR_OK;
}

void astar_ground_destroy(const astar_grid *grid, const grid_ground *ground) {
    if (ground != NULL) {
        void *const blocks[] = {ground->given_lengths, ground->slope_costs, ground->heights,
                                ground->rows,          ground->angles,      ground->circles,
                                ground->self};
        for (size_t i = 0; i < COUNT_OF(blocks); i++) {
            memory_free(&grid->memory, blocks[i]);
        }
    }
}

/* Turns each run of cells without a height into walls. */
static void wall_off_missing_heights(astar_grid *grid) {
    for (int32_t y = 0; y < grid->height; y++) {
        const double *const row = grid->ground->heights + grid_cell(grid, (astar_point){0, y});
        for (int32_t x = 0; x < grid->width; x++) {
            const int32_t first = x;
            while (x < grid->width && isnan(row[x])) {
                x++;
            }
            if (x > first) {
                astar_grid_fill(grid, (astar_rectangle){first, y, x - first, 1}, ASTAR_WALL);
            }
        }
    }
}

astar_status astar_grid_set_moves(astar_grid *grid, const astar_moves *moves, const char **reason) {
    const grid_ground *ground = NULL;
    const char *why = "a derived grid takes its moves from its source";
    const astar_status status = grid->is_derived ? ASTAR_ERROR_UNSUPPORTED
                                                 : astar_ground_create(grid, moves, &ground, &why);
    if (reason != NULL) {
        *reason = why;
    }
    if (status != ASTAR_OK || ground == grid->ground) {
        return status;
    }
    astar_ground_destroy(grid, grid->ground);
    grid->ground = ground;
    if (ground->heights != NULL) {
        wall_off_missing_heights(grid);
    }
    grid_note_new_moves(grid, grid_area(grid));
    grid->ground_revision = grid->edits.revision;
    return ASTAR_OK;
}

const astar_moves *astar_grid_moves(const astar_grid *grid) {
    return &grid->ground->given;
}

double astar_line_degrees(const astar_grid *grid, int32_t y, astar_position way) {
    const astar_position side = cell_sides(grid, y);
    return degrees_toward(way.x * side.x, way.y * side.y);
}

double astar_move_degrees(const astar_grid *grid, astar_point from, uint32_t move) {
    if (grid->ground->angles != NULL) {
        return grid->ground->angles[from.y].of[move];
    }
    const astar_hex layout = grid->ground->given.hex;
    double x = MOVE_X[move];
    double y = MOVE_Y[move];
    if (layout != ASTAR_HEX_NONE) {
        double *const along = has_hex_rows(layout) ? &x : &y;
        double *const across = has_hex_rows(layout) ? &y : &x;
        *along += *across == 0 ? 0 : 0.5 - hex_is_shifted(layout, from);
        *across *= sqrt(0.75);
    }
    return degrees_toward(x, y);
}
