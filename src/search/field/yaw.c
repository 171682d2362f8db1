/* The direction to walk in. At any angle, that is straight down the slope of the costs. */
#include "grid/geometry/yaw.h"
#include "search/field/field.h"

/* That slope, in the triangle of a straight step and a diagonal one. It is 0,0 if there is none. */
static astar_position descent(const astar_field *field, astar_point cell, direction straight,
                              direction diagonal) {
    const astar_grid *const grid = field->grid;
    const astar_position side = cell_sides(grid, cell.y);
    const double a = field_g(field, cell_after_move(grid, cell, straight));
    const double b = field_g(field, cell_after_move(grid, cell, diagonal));
    const bool is_across = straight >= EAST;
    const double forward =
        (field_g(field, grid_cell(grid, cell)) - a) / (is_across ? side.x : side.y);
    const double aside = fmin((a - b) / (is_across ? side.y : side.x),
                              forward * (is_across ? side.y / side.x : side.x / side.y));
    if (!(forward > 0 && aside > 0)) {
        return (astar_position){0, 0};
    }
    return (astar_position){STEP_X[diagonal] * (is_across ? forward : aside),
                            STEP_Y[diagonal] * (is_across ? aside : forward)};
}

double astar_field_yaw(const astar_field *field, astar_point cell) {
    const astar_grid *const grid = field->grid;
    const uint32_t code = field->next[grid_cell(grid, cell)];
    const uint32_t move = code - (uint32_t)NEXT_FIRST_MOVE;
    if (code < NEXT_FIRST_MOVE || move == LINK_MOVE) {
        return NAN;
    }
    const astar_hex hex = grid->ground->given.hex;
    const astar_position from = true_centre(hex, cell);
    const astar_position to =
        true_centre(hex, (astar_point){cell.x + MOVE_X[move], cell.y + MOVE_Y[move]});
    const astar_position side = cell_sides(grid, cell.y);
    astar_position way = {(to.x - from.x) * side.x, (to.y - from.y) * side.y};
    double steepest = 0;
    for (size_t i = 0; field->is_any_angle && i < 2; i++) {
        const direction other = SIDES[move][i];
        const astar_position slope = is_diagonal((direction)move)
                                         ? descent(field, cell, other, (direction)move)
                                         : descent(field, cell, (direction)move,
                                                   direction_toward(STEP_X[move] + STEP_X[other],
                                                                    STEP_Y[move] + STEP_Y[other]));
        way = slope.x * slope.x + slope.y * slope.y > steepest ? slope : way;
        steepest = fmax(steepest, slope.x * slope.x + slope.y * slope.y);
    }
    return yaw_of_way(transform_of_frame(&field->units), way);
}
