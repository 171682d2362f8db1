/* What follows from a field's next steps: each cell's nearest end, and the count of reached cells.
 * Both are brought up to date at the end of a slice, in the tiles that it has changed. */
#include "search/field/field.h"

#define UNKNOWN_END UINT32_MAX

/* The tiles' counts are summed in a Fenwick tree. There, tile i holds the sum over the last n tiles
 * up to itself, where n is the lowest bit of i + 1. */
static void set_count(astar_field *field, uint32_t number, uint32_t count) {
    const uint32_t tile_count = (uint32_t)(field->tile_columns * field->tile_rows);
    const uint32_t before = field->tiles[number].reached;
    for (uint32_t i = number + 1; count != before && i <= tile_count; i += i & -i) {
        field->tiles[i - 1].tree_sum += count - before;
    }
    field->tiles[number].reached = (uint8_t)count;
    field->reached_count = field->reached_count - before + count;
}

static uint32_t count_in_row(const astar_field *field, astar_rectangle area, int32_t y) {
    const uint8_t *const next = field->next + grid_cell(field->grid, (astar_point){area.x, y});
    /* A mask of constant length lets the compiler count the row in a few instructions. */
    uint8_t count = 0;
    NO_UNROLL
    for (uint32_t x = 0; x < WINDOW_SIDE; x++) {
        count += (uint8_t)((next[x] != NEXT_UNREACHED) & ((uint8_t)x < (uint8_t)area.width));
    }
    return count;
}

astar_point astar_field_reached(const astar_field *field, size_t which) {
    if (which >= field->reached_count) {
        return (astar_point){-1, -1};
    }
    const uint32_t tile_count = (uint32_t)(field->tile_columns * field->tile_rows);
    uint32_t number = 0;
    for (uint32_t stride = 1U << highest_bit(tile_count); stride > 0; stride /= 2) {
        if (number + stride <= tile_count && field->tiles[number + stride - 1].tree_sum <= which) {
            number += stride;
            which -= field->tiles[number - 1].tree_sum;
        }
    }
    const astar_rectangle area = tile_area(field, number);
    astar_point cell = {area.x, area.y};
    for (uint32_t count = 0; (count = count_in_row(field, area, cell.y)) <= which; cell.y++) {
        which -= count;
    }
    while (field->next[grid_cell(field->grid, cell)] == NEXT_UNREACHED || which-- > 0) {
        cell.x++;
    }
    return cell;
}

typedef void (*cell_action)(astar_field *field, uint32_t cell);

FORCE_INLINE void for_changed_cells(astar_field *field, cell_action act) {
    for (size_t i = 0; i < field->changed_tiles.count; i++) {
        const astar_rectangle area = tile_area(field, field->changed_tiles.numbers[i]);
        for (int32_t y = area.y; y < area.y + area.height; y++) {
            const uint32_t first = grid_cell(field->grid, (astar_point){area.x, y});
            for (uint32_t cell = first; cell < first + (uint32_t)area.width; cell++) {
                act(field, cell);
            }
        }
    }
}

static inline void forget_end(astar_field *field, uint32_t cell) {
    field->nearest[cell] = field->next[cell] == NEXT_AT_END ? field->nearest[cell] : UNKNOWN_END;
}

/* Follows the next steps to a cell whose end is known, and gives that end to all on the way. */
static inline void find_end(astar_field *field, uint32_t cell) {
    uint32_t known = cell;
    while (field->nearest[known] == UNKNOWN_END && field->next[known] >= NEXT_FIRST_MOVE) {
        known = next_cell(field, known);
    }
    for (; cell != known; cell = next_cell(field, cell)) {
        field->nearest[cell] = field->nearest[known];
    }
}

/* Passes a cell's end on to all cells whose way leads through it. */
static bool pass_end_on(astar_field *field, uint32_t first) {
    /* No cell is dropped now, so that list can serve as the stack. */
    number_list *const stack = &field->dropped;
    for (uint32_t cell = first;; cell = stack->numbers[--stack->count]) {
        if (!ARRAY_RESERVE(&field->memory, stack->numbers, stack->capacity,
                           stack->count + field->outward.max_edges)) {
            return false;
        }
        const size_t count = field->outward.successors(field->outward.context, cell, field->edges);
        for (const edge *step = field->edges; step < field->edges + count; step++) {
            if (leads_to_child(field, cell, *step) &&
                field->nearest[step->to] != field->nearest[cell]) {
                field->nearest[step->to] = field->nearest[cell];
                stack->numbers[stack->count++] = step->to;
            }
        }
        if (stack->count == 0) {
            return true;
        }
    }
}

/* A tile that has not changed may hold cells whose way leads through one that has. */
static bool pass_ends_out_of_tile(astar_field *field, astar_rectangle area) {
    const int32_t rim = field->grid->links.count > 0 ? WINDOW_SIDE : WINDOW_SIDE - field->tile_side;
    bool has_memory = true;
    for (int32_t y = 0; y < area.height; y++) {
        for (int32_t x = 0; has_memory && x < area.width; x++) {
            const bool is_inside =
                MIN(x, y) >= rim && x < area.width - rim && y < area.height - rim;
            const uint32_t cell = grid_cell(field->grid, (astar_point){area.x + x, area.y + y});
            has_memory =
                is_inside || field->next[cell] == NEXT_UNREACHED || pass_end_on(field, cell);
        }
    }
    return has_memory;
}

bool astar_field_end_slice(astar_field *field) {
    /* While a refresh is still dropping costs, some ways lead nowhere. The nearest ends are found
     * when it has finished. */
    const bool is_repairing = field->dropped.count > 0;
    const bool has_many_ends = field->end_count > 1 && !is_repairing;
    const bool is_all_new = field->changed_tiles.count == field->used_tiles.count;
    bool has_memory = true;
    if (has_many_ends) {
        for_changed_cells(field, forget_end);
        for_changed_cells(field, find_end);
    }
    for (size_t i = 0; i < field->changed_tiles.count; i++) {
        const uint32_t number = field->changed_tiles.numbers[i];
        const astar_rectangle area = tile_area(field, number);
        uint32_t count = 0;
        for (int32_t y = area.y; y < area.y + area.height; y++) {
            count += count_in_row(field, area, y);
        }
        set_count(field, number, count);
        field->tiles[number].is_changed = is_repairing;
        has_memory =
            has_memory && (!has_many_ends || is_all_new || pass_ends_out_of_tile(field, area));
    }
    field->changed_tiles.count = is_repairing ? field->changed_tiles.count : 0;
    return has_memory;
}

void astar_field_clear(astar_field *field) {
    for (size_t i = 0; i < field->used_tiles.count; i++) {
        const uint32_t number = field->used_tiles.numbers[i];
        const astar_rectangle area = tile_area(field, number);
        for (int32_t y = area.y; y < area.y + area.height; y++) {
            const uint32_t first = grid_cell(field->grid, (astar_point){area.x, y});
            memset(field->costs + first, 0, (size_t)area.width * sizeof *field->costs);
            memset(field->next + first, NEXT_UNREACHED, (size_t)area.width);
        }
        set_count(field, number, 0);
        tile *const cleared = &field->tiles[number];
        cleared->is_queued = cleared->is_changed = cleared->is_used = false;
    }
    field->used_tiles.count = field->changed_tiles.count = field->dropped.count = 0;
    field->tile_queue.count = 0;
    field->uses_dijkstra = false;
}
