/* Sweeps beside links and avoided cells. There the kernel takes its prices from the graph, and a
 * link to a far cell is followed after the visit. */
#include "search/field/field.h"

static bool is_special(const astar_field *field, uint32_t cell) {
    return has_links_at(&field->grid->links, cell) ||
           is_unusable(avoided_if_any(&field->avoided), cell);
}

/* Most windows have none, and this shows it with a few vector instructions. */
static bool may_have_special_cells(const astar_field *field, astar_point corner) {
    const astar_grid *const grid = field->grid;
    uint64_t any = corner.x + WINDOW_SIDE > grid->width || corner.y + WINDOW_SIDE > grid->height;
    for (int32_t y = 0; any == 0 && y < WINDOW_SIDE; y++) {
        const uint32_t first = grid_cell(grid, (astar_point){corner.x, corner.y + y});
        for (uint32_t x = 0; field->avoided.count > 0 && x < WINDOW_SIDE; x += sizeof any) {
            any |= load_word(field->avoided.marks + first + x);
        }
        for (uint32_t x = 0; grid->links.count > 0 && x < WINDOW_SIDE; x++) {
            any |= load_word((const uint8_t *)grid->links.first[first + x]);
        }
    }
    return any != 0;
}

static void patch_cell(astar_field *field, window *view, int32_t x, int32_t y) {
    const uint32_t cell = window_cell(field->grid, view->corner, x, y);
    step_patch *const patches = field->patches + view->patch_count;
    const size_t move_count = MAX(field->rules.move_count, DIRECTION_COUNT);
    for (size_t move = 0; move < move_count; move++) {
        patches[move] = (step_patch){(uint16_t)(y * WINDOW_SIDE + x), (uint16_t)move, HUGE_VAL};
    }
    const size_t count = field->grid->costs.bytes[cell] != ASTAR_WALL
                             ? field->inward.successors(field->inward.context, cell, field->edges)
                             : 0;
    for (const edge *step = field->edges; step < field->edges + count; step++) {
        if (step->move != LINK_MOVE && (uint32_t)(x + MOVE_X[step->move]) < WINDOW_SIDE &&
            (uint32_t)(y + MOVE_Y[step->move]) < WINDOW_SIDE) {
            patches[step->move].cost = step->cost;
        }
    }
    view->patch_count += move_count;
}

void astar_field_list_patches(astar_field *field, window *view) {
    const int32_t reach = WINDOW_SIDE - field->tile_side;
    if (!may_have_special_cells(field, view->corner)) {
        return;
    }
    uint32_t rows[WINDOW_SIDE] = {0};
    for (int32_t y = 0; y < WINDOW_SIDE; y++) {
        for (int32_t x = 0; x < WINDOW_SIDE; x++) {
            if (UNLIKELY(is_special(field, window_cell(field->grid, view->corner, x, y)))) {
                for (int32_t near = MAX(y - reach, 0); near <= MIN(y + reach, WINDOW_SIDE - 1);
                     near++) {
                    rows[near] |= ((2U << 2 * reach) - 1) << x >> reach;
                }
            }
        }
    }
    for (int32_t y = 0; y < WINDOW_SIDE; y++) {
        for (uint32_t columns = rows[y] & ((1U << WINDOW_SIDE) - 1); columns != 0;
             columns &= columns - 1) {
            patch_cell(field, view, (int32_t)lowest_bit(columns), y);
        }
    }
}

static bool follow_links_of(astar_field *field, uint32_t cell) {
    const size_t count = field->outward.successors(field->outward.context, cell, field->edges);
    for (const edge *step = field->edges; step < field->edges + count; step++) {
        const double offered = g_after_step(field_g(field, cell), step->cost);
        const double known = field_g(field, step->to);
        if (step->move != LINK_MOVE || offered > MIN(known, field->rules.max_g)) {
            continue;
        }
        const astar_point point = grid_point(field->grid, step->to);
        mark_changed(field, tile_of(field, point));
        field->linked[step->to] = offered < known ? cell : MIN(cell, field->linked[step->to]);
        if (offered < known) {
            field->costs[step->to] = stored_from_cost(offered);
            field->next[step->to] = code_back_from(LINK_MOVE);
            if (field->task != NULL) {
                note_if_goal(field, step->to);
            }
            if (!astar_field_queue_around(field, point, offered)) {
                return false;
            }
        }
    }
    return true;
}

bool astar_field_follow_links(astar_field *field, const window *view) {
    bool has_memory = true;
    for (size_t i = 0; has_memory && i < view->patch_count;
         i += MAX(field->rules.move_count, DIRECTION_COUNT)) {
        const int32_t at = view->patches[i].cell;
        const uint32_t cell =
            window_cell(field->grid, view->corner, at % WINDOW_SIDE, at / WINDOW_SIDE);
        has_memory = !has_links_at(&field->grid->links, cell) ||
                     field->next[cell] == NEXT_UNREACHED || follow_links_of(field, cell);
    }
    return has_memory;
}
