/* A visit often improves a few cells on its border with a tile that was swept already. Such a
 * change seldom spreads far. So following it cell by cell is much quicker than a second visit. */
#include "search/field/field.h"

/* The moves from a cell that lead to no higher cost than is known. The processor could not predict
 * which, so all eight are tested without a branch. */
static direction_set promising_moves(const astar_field *field, uint32_t cell) {
    const astar_grid *const grid = field->grid;
    direction_set moves = 0;
    UNROLL(8)
    for (direction way = NORTH; way < NO_DIRECTION; way++) {
        const uint32_t next = cell + grid->offsets[way];
        moves |= (direction_set)(field_g(field, cell) + plain_step_cost(field, cell, way) <=
                                 field_g(field, next))
                 << way;
    }
    return moves & field->legal.onward[NO_DIRECTION][grid->surroundings[cell]];
}

/* Improves a cell's neighbours, and lists those whose cost has fallen. A step in a window that is
 * still to be swept is left to that sweep. */
static bool expand(astar_field *field, astar_point from, changed_cells *changed) {
    const uint32_t cell = grid_cell(field->grid, from);
    for (direction_set moves = promising_moves(field, cell); moves != 0; moves &= moves - 1) {
        const direction way = (direction)lowest_bit(moves);
        const astar_point to = point_after(from, way, 1);
        const uint32_t next = grid_cell(field->grid, to);
        const double offered =
            g_after_step(field_g(field, cell), plain_step_cost(field, cell, way));
        if (!is_improved_by(field, next, way, offered)) {
            continue;
        }
        const uint32_t holder = tile_of(field, (astar_point){MIN(from.x, to.x), MIN(from.y, to.y)});
        if (!tile_is_done(field, holder)) {
            if (!astar_field_queue_tile(field, holder, field_g(field, cell))) {
                return false;
            }
            continue;
        }
        field->next[next] = code_back_from(way);
        mark_changed(field, tile_of(field, to));
        if (offered < field_g(field, next)) {
            field->costs[next] = stored_from_cost(offered);
            changed->cells[changed->count++] = to;
        }
    }
    return true;
}

bool astar_field_follow_changes(astar_field *field, changed_cells *changed) {
    bool has_memory = true;
    for (size_t i = 0; has_memory && i < changed->count; i++) {
        const astar_point cell = changed->cells[i];
        has_memory = changed->count + DIRECTION_COUNT <= COUNT_OF(changed->cells)
                         ? expand(field, cell, changed)
                         : astar_field_queue_around(field, cell,
                                                    field_g(field, grid_cell(field->grid, cell)));
    }
    return has_memory;
}
