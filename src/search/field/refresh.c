/* Repairing a field after edits. This does the job of D* Lite, for every cell at once.
 *
 * Each cell at an edit looks for its best step again. If none gives it its old cost, that cost is
 * dropped, and the cells that step to it must look too (Ramalingam and Reps, 1996). The fill then
 * goes on from the tiles that were touched. */
#include "search/field/field.h"

enum {
    /* Dropping a cell's cost takes as long as filling this many cells. So a refresh fills the field
     * anew once it has dropped one cell in this many. */
    DROP_EFFORT = 16
};

static bool drop(astar_field *field, uint32_t cell) {
    number_list *const dropped = &field->dropped;
    if (!ARRAY_RESERVE(&field->memory, dropped->numbers, dropped->capacity, dropped->count + 1)) {
        return false;
    }
    dropped->numbers[dropped->count++] = cell;
    field->drops_left -= field->drops_left > 0;
    field->costs[cell] = stored_from_cost(HUGE_VAL);
    field->next[cell] = NEXT_UNREACHED;
    return true;
}

/* Gives a cell the best step that still yields its cost. If there is none, its cost is dropped. */
static bool check_cell(astar_field *field, uint32_t cell) {
    const bool is_free = field->grid->costs.bytes[cell] != ASTAR_WALL;
    if (field->next[cell] == NEXT_UNREACHED || (is_free && field->next[cell] == NEXT_AT_END)) {
        return true;
    }
    edge *const edges = field->edges + field->outward.max_edges;
    const size_t count = is_free ? field->inward.successors(field->inward.context, cell, edges) : 0;
    const double g = field_g(field, cell);
    uint32_t best = UINT8_MAX;
    for (size_t i = 0; i < count; i++) {
        /* Links come in the order of their cells, so the first of them is the one to keep. */
        const uint32_t code = NEXT_FIRST_MOVE + edges[i].move;
        if (code < best && g_after_step(field_g(field, edges[i].to), edges[i].cost) <= g) {
            best = code;
            if (edges[i].move == LINK_MOVE) {
                field->linked[cell] = edges[i].to;
            }
        }
    }
    field->next[cell] = (uint8_t)best;
    return best != UINT8_MAX || drop(field, cell);
}

/* A touched tile is queued below all costs, so it comes before any tile that a sweep queues. */
static bool touch(astar_field *field, astar_point cell) {
    return astar_field_queue_around(field, cell, -DBL_MAX);
}

/* The far ends of a cell's links depend on it, as its neighbours do. */
static bool check_linked(astar_field *field, uint32_t cell) {
    const link_set *const set = &field->grid->links;
    bool has_memory = true;
    for (link_side end = LEAVING; end <= ENTERING; end++) {
        for (uint32_t each = first_link(set, end, cell); has_memory && each != 0;
             each = next_link(set, end, each)) {
            const uint32_t other = far_cell(set, end, each);
            has_memory = touch(field, grid_point(field->grid, other)) && check_cell(field, other);
        }
    }
    return has_memory;
}

static bool check_children(astar_field *field, uint32_t cell) {
    bool has_memory = touch(field, grid_point(field->grid, cell)) && check_linked(field, cell);
    const size_t count = field->outward.successors(field->outward.context, cell, field->edges);
    for (size_t i = 0; has_memory && i < count; i++) {
        const edge step = field->edges[i];
        if (leads_to_child(field, cell, step)) {
            mark_changed(field, tile_of(field, grid_point(field->grid, step.to)));
            has_memory = check_cell(field, step.to);
        }
    }
    return has_memory;
}

/* Restores the ends in the touched tiles, and gives each tile its real key. */
static bool reopen(astar_field *field) {
    number_list *const touched = &field->dropped;
    heap *const queue = &field->tile_queue;
    if (!ARRAY_RESERVE(&field->memory, touched->numbers, touched->capacity, queue->count)) {
        return false;
    }
    size_t count = 0;
    while (astar_field_lowest_key(field) == -DBL_MAX) {
        touched->numbers[count++] = heap_pop(queue).item;
    }
    bool has_memory = true;
    for (size_t i = 0; has_memory && i < count; i++) {
        field->tiles[touched->numbers[i]].is_queued = false;
        has_memory = astar_field_seed(field, touched->numbers[i]) &&
                     astar_field_queue_whole(field, touched->numbers[i]);
    }
    astar_field_drop_old_entries(field);
    return has_memory;
}

bool astar_field_propagate_drops(astar_field *field, uint64_t *budget) {
    bool has_memory = true;
    for (; has_memory && field->dropped.count > 0; *budget -= MIN(*budget, DROP_EFFORT)) {
        if (*budget == 0) {
            return true;
        }
        has_memory = field->drops_left > 0
                         ? check_children(field, field->dropped.numbers[--field->dropped.count])
                         : astar_field_restart(field);
    }
    return has_memory && (astar_field_lowest_key(field) > -DBL_MAX || reopen(field));
}

/* An edit changes the steps into its own cells, and those that pass them. */
static bool check_edit(void *context, astar_rectangle edited) {
    astar_field *const field = context;
    const astar_grid *const grid = field->grid;
    const int32_t reach = WINDOW_SIDE - field->tile_side;
    bool goes_on = true;
    for (int32_t y = -reach; y < edited.height + reach; y++) {
        for (int32_t x = -reach; goes_on && x < edited.width + reach; x++) {
            const astar_point point = grid_wrap(grid, (astar_point){edited.x + x, edited.y + y});
            const bool is_new_tile = (x == -reach || point.x % field->tile_side == 0) &&
                                     (y == -reach || point.y % field->tile_side == 0);
            goes_on =
                !astar_grid_contains(grid, point) || ((!is_new_tile || touch(field, point)) &&
                                                      check_cell(field, grid_cell(grid, point)) &&
                                                      check_linked(field, grid_cell(grid, point)));
        }
    }
    return goes_on;
}

/* Stops the visit once the edits cover more cells than are worth checking. */
static bool count_edit(void *context, astar_rectangle edited) {
    uint64_t *const left = context;
    const uint64_t cells = cells_of(edited);
    *left -= MIN(cells, *left);
    return *left > 0;
}

static bool take_in_edits(astar_field *field) {
    const astar_grid *const grid = field->grid;
    const uint64_t since = field->revision;
    const double old_max_g = field->rules.max_g;
    const bool is_repairing = field->dropped.count > 0;
    /* A pruned move counts on another that may still be waiting, and that an edit may block. */
    const bool is_half_pruned = field->prunes && astar_field_lowest_key(field) < HUGE_VAL;
    uint64_t cells_worth_checking = cells_of(grid_area(grid)) / DROP_EFFORT + WINDOW_CELLS;
    field->prunes = false;
    if (!astar_field_set_rules(field)) {
        return false;
    }
    if (!field->is_valid || is_half_pruned || field->is_any_angle ||
        grid->ground_revision > since || field->rules.max_g != old_max_g ||
        !astar_edits_visit(grid, &grid->edits, since, count_edit, &cells_worth_checking)) {
        return astar_field_restart(field);
    }
    field->drops_left =
        is_repairing ? field->drops_left : field->reached_count / DROP_EFFORT + WINDOW_CELLS;
    return astar_field_switch_to_sweeps(field) &&
           astar_edits_visit(grid, &grid->edits, since, check_edit, field);
}

astar_status astar_field_begin_refresh(astar_field *field) {
    if (!field->is_begun) {
        return ASTAR_ERROR_ARGUMENT;
    }
    if (field->options.neighbours == ASTAR_NEIGHBOURS_16 && grid_is_hexagonal(field->grid)) {
        return ASTAR_ERROR_UNSUPPORTED;
    }
    if (astar_field_is_stale(field)) {
        field->is_valid = take_in_edits(field) && astar_field_advance(field, 0);
    }
    return field->is_valid ? ASTAR_OK : ASTAR_ERROR_MEMORY;
}

astar_status astar_field_refresh(astar_field *field) {
    const astar_status status = astar_field_begin_refresh(field);
    return status == ASTAR_OK ? astar_field_step(field, UINT64_MAX) : status;
}
