/* A field's life, and reading it. */
#include "field/field.h"

#include "base/sized.h"

void astar_field_options_init(astar_field_options *options, size_t size) {
    sized_init(options, size, &(astar_field_options)ASTAR_FIELD_OPTIONS_INIT);
}

astar_status astar_field_create(const astar_grid *grid, astar_field **field) {
    const astar_allocator *const memory = &grid->memory;
    const size_t cells = grid_padded_cells(grid);
    astar_field *const made = memory_zeroed(memory, 1, sizeof *made);
    *field = NULL;
    if (made == NULL) {
        return ASTAR_ERROR_MEMORY;
    }
    made->grid = grid;
    made->memory = *memory;

    made->not_g = memory_zeroed(memory, cells, sizeof *made->not_g);
    made->steps = memory_zeroed(memory, cells, sizeof *made->steps);
    made->nearest = memory_take(memory, cells, sizeof *made->nearest);
    made->reached = memory_take(memory, cells, sizeof *made->reached);
    made->slots = memory_take(memory, cells, sizeof *made->slots);
    if (made->not_g == NULL || made->steps == NULL || made->nearest == NULL ||
        made->reached == NULL || made->slots == NULL) {
        astar_field_destroy(made);
        return ASTAR_ERROR_MEMORY;
    }
    *field = made;
    return ASTAR_OK;
}

void astar_field_destroy(astar_field *field) {
    if (field != NULL) {
        const astar_allocator memory = field->memory;
        void *const blocks[] = {field->not_g, field->steps,       field->nearest, field->reached,
                                field->slots, field->ends.points, field};
        memory_free(&memory, field->queue.blocks);
        for (size_t i = 0; i < COUNT_OF(blocks); i++) {
            memory_free(&memory, blocks[i]);
        }
    }
}

astar_status astar_field_begin(astar_field *field, astar_points ends,
                               const astar_field_options *options) {
    astar_field_options full = ASTAR_FIELD_OPTIONS_INIT;
    if (!sized_copy(&full, options) || !move_rule_is_valid(full.neighbours, full.cut_corners) ||
        (uint32_t)full.step_cost > ASTAR_STEP_MEAN || !(full.max_cost >= 0) ||
        ends.count > INT32_MAX) {
        return ASTAR_ERROR_ARGUMENT;
    }
    if (field->grid->radius > 0 && full.neighbours == ASTAR_NEIGHBOURS_8 &&
        full.cut_corners != ASTAR_CUT_NEVER) {
        return ASTAR_ERROR_UNSUPPORTED;
    }
    const astar_status status =
        ends.count > 0 ? astar_points_copy(&field->ends, field->grid, &field->memory, ends)
                       : ASTAR_ERROR_ARGUMENT;
    if (status != ASTAR_OK) {
        return status;
    }
    field->options = full;
    field->options.max_cost = full.max_cost > 0 ? full.max_cost : HUGE_VAL;
    if (field->options.max_cost == HUGE_VAL) {
        const size_t cells = grid_padded_cells(field->grid);
        astar_memory_expect_dense(&field->memory, field->not_g, cells * sizeof *field->not_g);
        astar_memory_expect_dense(&field->memory, field->steps, cells);
        astar_memory_expect_dense(&field->memory, field->reached, cells * sizeof *field->reached);
    }
    astar_move_table_build(&field->moves, full.neighbours, full.cut_corners);
    field->is_whole = astar_field_restart(field);
    return field->is_whole ? ASTAR_OK : ASTAR_ERROR_MEMORY;
}

astar_status astar_field_step(astar_field *field, uint64_t budget) {
    if (astar_field_is_stale(field)) {
        return field->ends.count > 0 ? ASTAR_ERROR_STALE : ASTAR_ERROR_ARGUMENT;
    }
    return astar_field_spread(field, budget) ? ASTAR_OK : ASTAR_ERROR_MEMORY;
}

astar_status astar_field_fill(astar_field *field, astar_points ends,
                              const astar_field_options *options) {
    const astar_status status = astar_field_begin(field, ends, options);
    return status == ASTAR_OK ? astar_field_step(field, UINT64_MAX) : status;
}

bool astar_field_is_stale(const astar_field *field) {
    return !field->is_whole || field->revision != field->grid->edits.revision;
}

double astar_field_horizon(const astar_field *field) {
    if (!field->is_whole || queue_is_empty(&field->queue)) {
        return field->is_whole ? HUGE_VAL : 0;
    }
    return cost_of_g(field->prices, astar_field_least_open(field));
}

static bool is_reached(const astar_field *field, astar_point cell) {
    return astar_grid_contains(field->grid, cell) &&
           field->not_g[grid_cell(field->grid, cell)] != 0;
}

double astar_field_cost(const astar_field *field, astar_point cell) {
    return is_reached(field, cell)
               ? cost_of_g(field->prices, ~field->not_g[grid_cell(field->grid, cell)])
               : HUGE_VAL;
}

bool astar_field_next(const astar_field *field, astar_point cell, astar_point *next) {
    const direction way =
        is_reached(field, cell) ? arrival_at(field, grid_cell(field->grid, cell)) : NO_DIRECTION;
    if (way != NO_DIRECTION) {
        *next = point_after(cell, way, -1);
    }
    return way != NO_DIRECTION;
}

int32_t astar_field_nearest(const astar_field *field, astar_point cell) {
    if (!is_reached(field, cell)) {
        return -1;
    }
    return field->ends.count > 1 ? (int32_t)field->nearest[grid_cell(field->grid, cell)] : 0;
}

astar_status astar_field_path(const astar_field *field, astar_point cell, astar_point *cells,
                              size_t capacity, size_t *count) {
    *count = 0;
    if (!astar_grid_contains(field->grid, cell)) {
        return ASTAR_ERROR_OFF_MAP;
    }
    if (astar_field_is_stale(field)) {
        return ASTAR_ERROR_STALE;
    }
    for (bool goes_on = is_reached(field, cell); goes_on;
         goes_on = astar_field_next(field, cell, &cell)) {
        if ((*count)++ < capacity) {
            cells[*count - 1] = cell;
        }
    }
    return ASTAR_OK;
}

size_t astar_field_reached_count(const astar_field *field) {
    return field->reached_count;
}

astar_point astar_field_reached(const astar_field *field, size_t which) {
    const uint32_t cell = which < field->reached_count ? field->reached[which] : 0;
    return (astar_point){(int32_t)(cell % field->grid->stride) - 1,
                         (int32_t)(cell / field->grid->stride) - 1};
}

static void write_layer_row(const astar_field *field, astar_layer layer, uint32_t first,
                            double cell_length, void *row) {
    /* The way back from each direction of arrival, clockwise from the right. */
    static const int32_t numbers[] = {
        [WEST] = 1,       [NORTH_WEST] = 2, [NORTH] = 3,      [NORTH_EAST] = 4,  [EAST] = 5,
        [SOUTH_EAST] = 6, [SOUTH] = 7,      [SOUTH_WEST] = 8, [NO_DIRECTION] = 0};
    const uint64_t *const not_g = field->not_g + first;
    const pricing prices = field->prices;
    const uint32_t width = (uint32_t)field->grid->width;
    double *const costs = row;
    int32_t *const wholes = row;
    /* Walls come at random, so they are masked without a branch. */
    for (uint32_t x = 0; x < width; x++) {
        const int32_t unreached = -(not_g[x] == 0);
        if (layer == ASTAR_LAYER_COST) {
            const uint64_t cost = bits_of(cost_of_g(prices, ~not_g[x]) * cell_length);
            costs[x] = real_of(cost ^ ((cost ^ bits_of(HUGE_VAL)) & (uint64_t)(int64_t)unreached));
        } else if (layer == ASTAR_LAYER_NEXT) {
            wholes[x] = numbers[arrival_at(field, first + x)] | unreached;
        } else {
            wholes[x] =
                (field->ends.count > 1 && unreached == 0 ? (int32_t)field->nearest[first + x] : 0) |
                unreached;
        }
    }
}

astar_status astar_field_layer(const astar_field *field, astar_layer layer, double cell_length,
                               void *numbers) {
    if ((uint32_t)layer > ASTAR_LAYER_NEAREST) {
        return ASTAR_ERROR_ARGUMENT;
    }
    const size_t row_bytes =
        (size_t)field->grid->width * (layer == ASTAR_LAYER_COST ? sizeof(double) : sizeof(int32_t));
    for (int32_t y = 0; y < field->grid->height; y++) {
        write_layer_row(field, layer, grid_cell(field->grid, (astar_point){0, y}), cell_length,
                        (char *)numbers + (size_t)y * row_bytes);
    }
    return ASTAR_OK;
}
