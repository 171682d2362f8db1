/* Making a field, beginning a fill, and reading the result. */
#include "search/field/field.h"

static int32_t tiles_along(int32_t cells, int32_t tile_side) {
    return (cells + tile_side - 1) / tile_side;
}

astar_status astar_field_create_in(const astar_grid *grid, const astar_allocator *memory,
                                   astar_field **field) {
    const size_t cells = grid_padded_cells(grid);
    const size_t tiles = (size_t)tiles_along(grid->width, KNIGHT_TILE_SIDE) *
                         (size_t)tiles_along(grid->height, KNIGHT_TILE_SIDE);
    astar_field *const made = memory_zeroed(memory, 1, sizeof *made);
    *field = NULL;
    if (made == NULL) {
        return ASTAR_ERROR_MEMORY;
    }
    made->grid = grid;
    made->memory = *memory;
    made->units = IN_CELLS;
    made->open.ring = &made->ring;
    made->ring.memory = &made->memory;
    made->costs = memory_zeroed(memory, cells, sizeof *made->costs);
    made->next = memory_zeroed(memory, cells + WINDOW_SIDE, sizeof *made->next);
    made->nearest = memory_zeroed(memory, cells, sizeof *made->nearest);
    made->tiles = memory_zeroed(memory, tiles, sizeof *made->tiles);
    made->used_tiles.numbers = memory_take(memory, tiles, sizeof(uint32_t));
    made->changed_tiles.numbers = memory_take(memory, tiles, sizeof(uint32_t));
    if (made->costs == NULL || made->next == NULL || made->nearest == NULL || made->tiles == NULL ||
        made->used_tiles.numbers == NULL || made->changed_tiles.numbers == NULL) {
        astar_field_destroy(made);
        return ASTAR_ERROR_MEMORY;
    }
    *field = made;
    return ASTAR_OK;
}

astar_status astar_field_create(const astar_grid *grid, astar_field **field) {
    return astar_field_create_in(grid, &grid->memory, field);
}

void astar_field_destroy(astar_field *field) {
    if (field != NULL) {
        const astar_allocator memory = field->memory;
        astar_open_free(&field->open);
        astar_avoid_free(&field->avoided, &memory);
        void *const blocks[] = {field->costs,
                                field->next,
                                field->nearest,
                                field->linked,
                                field->tiles,
                                field->used_tiles.numbers,
                                field->changed_tiles.numbers,
                                field->dropped.numbers,
                                field->tile_queue.entries,
                                field->ends,
                                field->edges,
                                field->patches,
                                field};
        for (size_t i = 0; i < COUNT_OF(blocks); i++) {
            memory_free(&memory, blocks[i]);
        }
    }
}

static astar_status check_request(const astar_grid *grid, astar_points ends,
                                  const astar_field_options *options) {
    /* Starting costs up to this leave room to add any path without overflow. */
    const double highest_start = 1e280;
    if (!move_rule_is_valid(options->neighbours, options->cut_corners) ||
        (uint32_t)options->step_cost > ASTAR_STEP_MEAN || isnan(options->max_cost) ||
        (options->max_cost < 0 && options->start_costs == NULL) || ends.count > INT32_MAX ||
        (ends.points == NULL && ends.count > 0)) {
        return ASTAR_ERROR_ARGUMENT;
    }
    if (cuts_into_radius(grid, options->neighbours, options->cut_corners) ||
        (options->neighbours >= ASTAR_NEIGHBOURS_16 && grid_is_hexagonal(grid)) ||
        (options->neighbours == ASTAR_NEIGHBOURS_ANY && grid->ground->heights != NULL)) {
        return ASTAR_ERROR_UNSUPPORTED;
    }
    for (size_t i = 0; i < ends.count; i++) {
        if (!astar_grid_contains(grid, ends.points[i])) {
            return ASTAR_ERROR_OFF_MAP;
        }
        if (options->start_costs != NULL && !(fabs(options->start_costs[i]) <= highest_start)) {
            return ASTAR_ERROR_ARGUMENT;
        }
    }
    return ASTAR_OK;
}

/* Each tile's list has its ends in their given order, so the first wins a tie for one cell. */
static void take_ends(astar_field *field, astar_points ends, const double *start_costs) {
    const double unit = terrain_pricing(field->grid, field->options.step_cost, false).unit *
                        field->units.cell_length;
    field->end_count = ends.count;
    field->lowest_start = field->highest_start = 0;
    for (size_t i = ends.count; i > 0; i--) {
        tile *const holder = &field->tiles[tile_of(field, ends.points[i - 1])];
        /* Adding 0 turns a negative zero into a plain one. */
        const double g = start_costs != NULL ? start_costs[i - 1] / unit * STRAIGHT_COST + 0.0 : 0;
        field->ends[i - 1] = (field_end){ends.points[i - 1], g, holder->first_end};
        holder->first_end = (uint32_t)i;
        field->lowest_start = MIN(field->lowest_start, g);
        field->highest_start = MAX(field->highest_start, g);
    }
}

astar_status astar_field_begin(astar_field *field, astar_points ends,
                               const astar_field_options *options) {
    return astar_field_begin_in(field, ends, options, IN_CELLS, (astar_points){NULL, 0});
}

astar_status astar_field_begin_in(astar_field *field, astar_points ends,
                                  const astar_field_options *options, frame units,
                                  astar_points kept) {
    const astar_grid *const grid = field->grid;
    astar_field_options full =
        options != NULL ? *options : (astar_field_options)ASTAR_FIELD_OPTIONS_INIT;
    const uint64_t version =
        field->task != NULL && field->task->avoided != NULL ? field->task->avoided->changes : 0;
    astar_status status = check_request(grid, ends, &full);
    if (status == ASTAR_OK) {
        status = ARRAY_RESERVE(&field->memory, field->ends, field->end_capacity, ends.count)
                     ? astar_avoid_set(&field->avoided, grid, &field->memory, full.avoid, version,
                                       (astar_points[]){ends, kept}, 2)
                     : ASTAR_ERROR_MEMORY;
    }
    if (status != ASTAR_OK) {
        return status;
    }
    astar_field_clear(field);
    for (size_t i = 0; i < field->end_count; i++) {
        field->tiles[tile_of(field, field->ends[i].cell)].first_end = 0;
    }
    field->is_any_angle = full.neighbours == ASTAR_NEIGHBOURS_ANY;
    if (field->is_any_angle) {
        /* A line may touch a wall's corner, unless a body or a thin wall is in its way. */
        const bool may_touch = grid->radius == 0 && grid->links.count == 0;
        full.neighbours = ASTAR_NEIGHBOURS_8;
        full.cut_corners = may_touch ? MAX(full.cut_corners, ASTAR_CUT_ONE) : full.cut_corners;
        full.step_cost = ASTAR_STEP_MEAN;
    }
    field->options = full;
    field->units = units;
    field->options.max_cost = full.max_cost / units.cell_length;
    field->options.start_costs = NULL;
    field->tile_side = full.neighbours == ASTAR_NEIGHBOURS_16 ? KNIGHT_TILE_SIDE : TILE_SIDE;
    field->tile_columns = tiles_along(grid->width, field->tile_side);
    field->tile_rows = tiles_along(grid->height, field->tile_side);
    take_ends(field, ends, full.start_costs);
    if (field->options.max_cost == HUGE_VAL) {
        const size_t cells = grid_padded_cells(grid);
        astar_memory_expect_dense(&field->memory, field->costs, cells * sizeof *field->costs);
        astar_memory_expect_dense(&field->memory, field->next, cells);
        astar_memory_expect_dense(&field->memory, field->nearest, cells * sizeof *field->nearest);
    }
    /* Pruning needs exact ties, so every cost must be a whole number. */
    field->prunes = grid->uniform && !grid_is_real(grid) &&
                    field->lowest_start == field->highest_start && field->task == NULL;
    field->is_begun = true;
    field->is_valid = astar_field_set_rules(field) && astar_field_restart(field) &&
                      (field->task != NULL || astar_field_end_slice(field));
    return field->is_valid ? ASTAR_OK : ASTAR_ERROR_MEMORY;
}

astar_status astar_field_step(astar_field *field, uint64_t budget) {
    if (astar_field_is_stale(field)) {
        return field->is_begun ? ASTAR_ERROR_STALE : ASTAR_ERROR_ARGUMENT;
    }
    field->is_valid = astar_field_advance(field, budget);
    return field->is_valid ? ASTAR_OK : ASTAR_ERROR_MEMORY;
}

astar_status astar_field_fill(astar_field *field, astar_points ends,
                              const astar_field_options *options) {
    const astar_status status = astar_field_begin(field, ends, options);
    return status == ASTAR_OK ? astar_field_step(field, UINT64_MAX) : status;
}

bool astar_field_is_stale(const astar_field *field) {
    return !field->is_valid || field->revision != field->grid->edits.revision;
}

double astar_field_horizon(const astar_field *field) {
    const bool is_in_doubt = !field->is_valid || field->dropped.count > 0;
    return field->is_begun ? field_cost_of(field, is_in_doubt ? field->lowest_start
                                                              : astar_field_lowest_key(field)) *
                                 field->units.cell_length
                           : 0;
}

static uint8_t next_code(const astar_field *field, astar_point cell) {
    return astar_grid_contains(field->grid, cell) ? field->next[grid_cell(field->grid, cell)]
                                                  : NEXT_UNREACHED;
}

double astar_field_cost(const astar_field *field, astar_point cell) {
    return next_code(field, cell) != NEXT_UNREACHED
               ? field_cost_of(field, field_g(field, grid_cell(field->grid, cell))) *
                     field->units.cell_length
               : HUGE_VAL;
}

bool astar_field_next(const astar_field *field, astar_point cell, astar_point *next) {
    const uint8_t code = next_code(field, cell);
    if (code >= NEXT_FIRST_MOVE) {
        const uint32_t move = code - (uint32_t)NEXT_FIRST_MOVE;
        *next = move == LINK_MOVE
                    ? grid_point(field->grid, field->linked[grid_cell(field->grid, cell)])
                    : point_after_move(field->grid, cell, move);
    }
    return code >= NEXT_FIRST_MOVE;
}

int32_t astar_field_nearest(const astar_field *field, astar_point cell) {
    if (next_code(field, cell) == NEXT_UNREACHED) {
        return -1;
    }
    return field->end_count > 1 ? (int32_t)field->nearest[grid_cell(field->grid, cell)] : 0;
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
    for (bool goes_on = true; goes_on; goes_on = astar_field_next(field, cell, &cell)) {
        if ((*count)++ < capacity) {
            cells[*count - 1] = cell;
        }
    }
    /* In the middle of a refresh, a way may end at a cell whose cost was dropped. */
    *count = next_code(field, cell) == NEXT_AT_END ? *count : 0;
    return ASTAR_OK;
}

size_t astar_field_reached_count(const astar_field *field) {
    return field->reached_count;
}

static void write_layer_row(const astar_field *field, astar_layer layer, uint32_t first,
                            double cell_length, void *row) {
    /* The public codes go clockwise from the right. */
    static const int32_t codes[] = {-1, 0,  7,  3,  1,  5,  8,  4,  6, 2,
                                    9,  13, 10, 14, 11, 15, 12, 16, 17};
    const size_t width = (size_t)field->grid->width;
    const uint8_t *const next = field->next + first;
    if (layer == ASTAR_LAYER_COST) {
        const uint64_t *const stored = field->costs + first;
        const double unit = field->is_begun ? field->rules.prices.unit : 1;
        double *const costs = row;
        for (size_t x = 0; x < width; x++) {
            const double cost = cost_from_stored(stored[x]) / STRAIGHT_COST * unit;
            costs[x] = cost < HUGE_VAL ? cost * cell_length : HUGE_VAL;
        }
        return;
    }
    int32_t *const numbers = row;
    for (size_t x = 0; layer == ASTAR_LAYER_NEXT && x < width; x++) {
        numbers[x] = codes[next[x]];
    }
    const bool has_many_ends = field->end_count > 1;
    for (size_t x = 0; layer == ASTAR_LAYER_NEAREST && x < width; x++) {
        numbers[x] = (has_many_ends ? (int32_t)field->nearest[first + x] : 0) |
                     -(int32_t)(next[x] == NEXT_UNREACHED);
    }
}

astar_status astar_field_layer(const astar_field *field, astar_layer layer, double cell_length,
                               void *numbers) {
    if ((uint32_t)layer > ASTAR_LAYER_YAW) {
        return ASTAR_ERROR_ARGUMENT;
    }
    if (layer == ASTAR_LAYER_YAW) {
        double *yaws = numbers;
        for (astar_point cell = {0, 0}; cell.y < field->grid->height; cell.y++) {
            for (cell.x = 0; cell.x < field->grid->width; cell.x++) {
                *yaws++ = astar_field_yaw(field, cell);
            }
        }
        return ASTAR_OK;
    }
    const size_t row_bytes =
        (size_t)field->grid->width * (layer == ASTAR_LAYER_COST ? sizeof(double) : sizeof(int32_t));
    for (int32_t y = 0; y < field->grid->height; y++) {
        write_layer_row(field, layer, grid_cell(field->grid, (astar_point){0, y}),
                        cell_length * field->units.cell_length,
                        (char *)numbers + (size_t)y * row_bytes);
    }
    return ASTAR_OK;
}
