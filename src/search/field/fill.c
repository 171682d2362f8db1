/* Starting a fill, and choosing between sweeps and Dijkstra's algorithm as it goes on. */
#include "search/field/field.h"

enum {
    SWEEP_CREDIT = 4096, /* Sweeps may fall behind Dijkstra's algorithm by so many cells. */
    MIN_DIJKSTRA_CELLS = 16384,
    /* With more links and avoided cells than this, most prices would have to come from the graph.
     */
    FEW_SPECIAL_CELLS = 32,
    CELLS_PER_SPECIAL_CELL = 50
};

static sweep_kernel best_kernel(void) {
    if (cpu_has_avx512()) {
        return astar_sweep_avx512;
    }
    return cpu_has_avx2() ? astar_sweep_avx2 : astar_sweep_portable;
}

static bool set_moves(astar_field *field) {
    const astar_grid *const grid = field->grid;
    const astar_field_options *const options = &field->options;
    const avoided_cells *const avoided = avoided_if_any(&field->avoided);
    for (size_t i = 0; i < 2; i++) {
        const bool backward = options->toward != (i == 1);
        field->moves[i].rules =
            move_rules_for(grid, options->neighbours, options->cut_corners,
                           terrain_pricing(grid, options->step_cost, backward), avoided);
        field->moves[i].rules.is_backward = backward;
    }
    field->outward = astar_stack_moves(&field->moves[0]);
    field->inward = astar_stack_moves(&field->moves[1]);
    const size_t special_cells = 2 * grid->links.count + field->avoided.count;
    field->can_sweep =
        (!grid_is_hexagonal(grid) || grid->ground->heights == NULL) &&
        special_cells <= FEW_SPECIAL_CELLS + cells_of(grid_area(grid)) / CELLS_PER_SPECIAL_CELL;
    field->can_sweep |= field->is_any_angle;
    field->has_patches = grid->links.count > 0 || avoided != NULL;
    if (field->patches == NULL && field->has_patches) {
        field->patches =
            memory_take(&field->memory, (size_t)WINDOW_CELLS * MOVE_COUNT, sizeof *field->patches);
    }
    field->has_plain_moves = !field->is_any_angle && grid_is_plain(grid) &&
                             options->neighbours != ASTAR_NEIGHBOURS_16 && avoided == NULL;
    field->prunes = field->prunes && field->has_plain_moves;
    astar_move_table_build(&field->legal, options->neighbours, options->cut_corners);
    if (field->linked == NULL && grid->links.count > 0) {
        field->linked =
            memory_zeroed(&field->memory, grid_padded_cells(grid), sizeof *field->linked);
    }
    return (field->linked != NULL || grid->links.count == 0) &&
           (field->patches != NULL || !field->has_patches) &&
           ARRAY_RESERVE(&field->memory, field->edges, field->edge_capacity,
                         field->outward.max_edges + field->inward.max_edges);
}

bool astar_field_set_rules(astar_field *field) {
    const astar_grid *const grid = field->grid;
    const grid_ground *const ground = grid->ground;
    const astar_field_options *const options = &field->options;
    const bool has_memory = set_moves(field);
    const pricing prices = field->moves[0].rules.prices;
    const double cells = (double)cells_of(grid_area(grid));
    const double highest_g = MAX(field->highest_start, -field->lowest_start) +
                             cells * 2 * ground->longest * grid->max_cost;
    const double max_g =
        cost_limit(grid, options->max_cost, field->lowest_start / STRAIGHT_COST * prices.unit) /
        prices.unit * STRAIGHT_COST;
    const bool may_lose_cheap_steps =
        highest_g * LEAST_STEP_SHARE > shortest_move(ground) * grid->min_cost;
    field->rules = (sweep_rules){
        .prices = prices,
        .cut_corners = grid_is_hexagonal(grid) ? ASTAR_CUT_ALWAYS : options->cut_corners,
        .move_count = grid_is_hexagonal(grid) ? DIRECTION_COUNT : options->neighbours,
        .ground = ground,
        .upward = options->toward ? -1 : 1,
        .may_lose_steps = ground->heights != NULL || grid->links.count > 0 || may_lose_cheap_steps,
        .may_lose_cheap_steps = may_lose_cheap_steps,
        .has_triangles = field->is_any_angle,
        .max_g = MIN(max_g, DBL_MAX)};
    field->min_price = lowest_price(prices, grid);
    field->kernel = field->kernel != NULL ? field->kernel : best_kernel();
    field->revision = grid->edits.revision;
    field->pass++;
    field->progress = field->spare_budget = 0;
    field->credit = field->prunes ? (int64_t)MIN(cells / 64 - 8, SWEEP_CREDIT) : SWEEP_CREDIT;
    return has_memory;
}

bool astar_field_seed(astar_field *field, uint32_t number) {
    double lowest = HUGE_VAL;
    astar_point corner = {INT32_MAX, INT32_MAX};
    for (uint32_t link = field->tiles[number].first_end; link > 0;
         link = field->ends[link - 1].next_in_tile) {
        const field_end end = field->ends[link - 1];
        const uint32_t cell = grid_cell(field->grid, end.cell);
        const double known = field_g(field, cell);
        if (!grid_is_free(field->grid, end.cell) || end.g > MIN(known, field->rules.max_g) ||
            (end.g == known && field->next[cell] == NEXT_AT_END)) {
            continue;
        }
        field->costs[cell] = stored_from_cost(end.g);
        field->next[cell] = NEXT_AT_END;
        if (field->end_count > 1) {
            field->nearest[cell] = link - 1;
        }
        lowest = MIN(lowest, end.g);
        corner = (astar_point){MIN(corner.x, end.cell.x), MIN(corner.y, end.cell.y)};
    }
    return lowest == HUGE_VAL || astar_field_queue_around(field, corner, lowest);
}

bool astar_field_restart(astar_field *field) {
    astar_field_clear(field);
    bool has_memory = true;
    for (size_t i = 0; has_memory && i < field->end_count; i++) {
        const uint32_t number = tile_of(field, field->ends[i].cell);
        /* Each tile is seeded once, when its first end comes up. */
        has_memory = field->tiles[number].first_end != i + 1 || astar_field_seed(field, number);
    }
    return has_memory;
}

double astar_field_lowest_key(const astar_field *field) {
    const heap *const queue = &field->tile_queue;
    if (field->uses_dijkstra) {
        return astar_field_lowest_open(field);
    }
    return queue->count > 0 ? cost_from_key(queue->entries[1].key) : HUGE_VAL;
}

/* Sweeps go on while they keep up with what Dijkstra's algorithm would do. That algorithm then
 * takes over until it has doubled the progress, so the method seldom changes. */
static bool change_method(astar_field *field) {
    if (field->uses_dijkstra) {
        const bool has_memory = astar_field_switch_to_sweeps(field);
        field->credit = SWEEP_CREDIT + (int64_t)field->tile_queue.count * WINDOW_SIDE;
        return has_memory;
    }
    field->credit =
        field->can_sweep ? (int64_t)MAX(field->progress, MIN_DIJKSTRA_CELLS) : INT64_MAX / 2;
    return astar_field_switch_to_dijkstra(field);
}

bool astar_field_advance(astar_field *field, uint64_t budget) {
    budget += MIN(field->spare_budget, UINT64_MAX - budget);
    bool has_memory = astar_field_propagate_drops(field, &budget);
    while (has_memory && field->dropped.count == 0 && astar_field_lowest_key(field) < HUGE_VAL &&
           budget >= (field->uses_dijkstra || !field->can_sweep ? 1 : WINDOW_CELLS)) {
        if ((field->credit < 0 && !field->is_any_angle) ||
            (!field->can_sweep && !field->uses_dijkstra)) {
            has_memory = change_method(field);
        } else if (field->uses_dijkstra) {
            has_memory = astar_field_expand_cells(field, &budget);
        } else {
            has_memory = astar_field_sweep_next(field);
            budget -= WINDOW_CELLS;
        }
    }
    field->spare_budget = MIN(budget, WINDOW_CELLS);
    return has_memory && astar_field_end_slice(field);
}
