/* Filling a field by Dijkstra's algorithm, where sweeps are slow or cannot serve. */
#include "field/field.h"

static bool make_room(astar_field *field, size_t more) {
    heap *const queue = &field->cell_queue;
    return ARRAY_RESERVE(&field->memory, queue->entries, queue->capacity,
                         heap_capacity_for(queue->count + more));
}

static void open_successors(astar_field *field, uint32_t cell, double g) {
    const size_t count = field->outward.successors(field->outward.context, cell, field->edges);
    for (size_t i = 0; i < count; i++) {
        const edge step = field->edges[i];
        const double offered = g_after_step(g, step.cost);
        const double known = field_g(field, step.to);
        const uint8_t code = (uint8_t)(NEXT_FIRST_MOVE + (step.move ^ 1U));
        if (offered <= MIN(known, field->rules.max_g) &&
            (offered < known || code < field->next[step.to])) {
            field->next[step.to] = code;
            mark_changed(field, tile_of(field, grid_point(field->grid, step.to)));
            if (offered < known) {
                field->costs[step.to] = stored_from_cost(offered);
                heap_push(&field->cell_queue, (heap_entry){key_from_cost(offered), step.to, 0});
            }
        }
    }
}

bool astar_field_expand_cells(astar_field *field, uint64_t *budget) {
    heap *const queue = &field->cell_queue;
    while (queue->count > 0 && *budget > 0 && field->credit >= 0) {
        if (!make_room(field, field->outward.max_edges)) {
            return false;
        }
        const heap_entry best = heap_pop(queue);
        const double g = field_g(field, best.item);
        if (best.key == key_from_cost(g)) {
            --*budget;
            field->credit--;
            field->progress++;
            open_successors(field, best.item, g);
        }
    }
    return true;
}

/* In a queued tile, only cells that cost at least its key can have changed since it was swept. */
static void queue_cells(astar_field *field, uint32_t number) {
    const astar_rectangle area = tile_area(field, number);
    const int32_t right = MIN(area.x + WINDOW_SIDE, field->grid->width);
    const int32_t bottom = MIN(area.y + WINDOW_SIDE, field->grid->height);
    for (astar_point point = {0, area.y}; point.y < bottom; point.y++) {
        for (point.x = area.x; point.x < right; point.x++) {
            const uint32_t cell = grid_cell(field->grid, point);
            const double g = field_g(field, cell);
            if (g >= field->tiles[number].key && g < HUGE_VAL) {
                heap_push(&field->cell_queue, (heap_entry){key_from_cost(g), cell, 0});
            }
        }
    }
}

bool astar_field_turn_to_cells(astar_field *field) {
    field->uses_cells = true;
    for (heap *const queue = &field->tile_queue; queue->count > 0; queue->count--) {
        const uint32_t number = queue->entries[queue->count].item;
        if (!make_room(field, WINDOW_CELLS)) {
            return false;
        }
        if (field->tiles[number].is_queued) {
            queue_cells(field, number);
            field->tiles[number].is_queued = false;
        }
    }
    return true;
}

bool astar_field_turn_to_tiles(astar_field *field) {
    field->uses_cells = false;
    for (heap *const queue = &field->cell_queue; queue->count > 0; queue->count--) {
        const heap_entry open = queue->entries[queue->count];
        const double g = field_g(field, open.item);
        if (open.key == key_from_cost(g) &&
            !astar_field_queue_around(field, grid_point(field->grid, open.item), g)) {
            return false;
        }
    }
    return true;
}
