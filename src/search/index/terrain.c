/* The index for terrain: tables of the costs from and toward a few landmarks that lie far apart. A
 * query takes the landmarks that give the best lower bounds between its own ends. They give JPS or
 * a sweep an estimate that accounts for the terrain. */
#include "grid/regions.h"
#include "search/index/build.h"
#include "search/index/query.h"

enum {
    MAX_TABLES = 36,
    FILL_SLICE = 1 << 22
};

/* Where a table's costs are so many times the cheapest step, their rounding misleads a search. */
#define MAX_USEFUL_RATIO 1e12

static float *table_of(const astar_index *index, uint32_t table) {
    return index->tables + table * grid_padded_cells(index->regions->grid);
}

/* What placing the landmarks works with. */
typedef struct placement {
    astar_field *field;
    double *costs;     /* The field's, row by row. */
    float *to_nearest; /* Each cell's cost from the nearest landmark so far. */
} placement;

static bool fill(const builder *work, const placement *space, astar_point end, bool toward,
                 uint32_t table) {
    const astar_field_options options = {toward,
                                         work->options.neighbours,
                                         work->options.cut_corners,
                                         work->options.step_cost,
                                         HUGE_VAL,
                                         NULL,
                                         {NULL, 0}};
    const astar_grid *const grid = work->index->regions->grid;
    astar_field *const field = space->field;
    astar_status status = astar_field_begin(field, (astar_points){&end, 1}, &options);
    while (status == ASTAR_OK && astar_field_horizon(field) < HUGE_VAL && !*work->cancelled) {
        status = astar_field_step(field, FILL_SLICE);
        report_progress(work, (double)table / work->index->table_count);
    }
    /* Cells of other regions get 0, which bounds nothing. A cap keeps the triangle inequality. */
    astar_field_layer(field, ASTAR_LAYER_COST, 1, space->costs);
    for (int32_t y = 0; y < grid->height; y++) {
        const double *const from = space->costs + (size_t)y * (size_t)grid->width;
        float *const to = table_of(work->index, table) + grid_cell(grid, (astar_point){0, y});
        for (int32_t x = 0; x < grid->width; x++) {
            to[x] = from[x] < HUGE_VAL ? (float)MIN(from[x], (double)FLT_MAX / 4) : 0;
        }
    }
    return status == ASTAR_OK;
}

/* Updates each cell's cost to its nearest landmark from a new table, and returns the cell where
 * that is highest. */
static astar_point farthest(const astar_grid *grid, float *to_nearest, const float *costs,
                            bool is_first) {
    size_t best = 0;
    for (size_t cell = 0; cell < grid_padded_cells(grid); cell++) {
        to_nearest[cell] = is_first ? costs[cell] : MIN(to_nearest[cell], costs[cell]);
        best = to_nearest[cell] > to_nearest[best] ? cell : best;
    }
    return (astar_point){MAX((int32_t)(best % grid->stride) - 1, 0),
                         MAX((int32_t)(best / grid->stride) - 1, 0)};
}

static bool place(const builder *work, const placement *space, astar_point member) {
    const astar_index *const index = work->index;
    bool has_memory = fill(work, space, member, false, 0);
    astar_point landmark =
        farthest(index->regions->grid, space->to_nearest, table_of(index, 0), true);
    for (uint32_t table = 0; has_memory && table < index->table_count && !*work->cancelled;
         table++) {
        const bool toward = !index->is_symmetric && table % 2 == 1;
        has_memory = fill(work, space, landmark, toward, table);
        if (toward || index->is_symmetric) {
            landmark = farthest(index->regions->grid, space->to_nearest, table_of(index, table),
                                table == toward);
        }
    }
    return has_memory;
}

bool astar_index_measure_terrain(const builder *work) {
    astar_index *const index = work->index;
    const astar_grid *const grid = index->regions->grid;
    const size_t cells = grid_padded_cells(grid);
    const uint32_t count =
        (uint32_t)MIN(work->limits.landmark_bytes / sizeof(float) / cells, MAX_TABLES);
    astar_point member;
    if (count < ACTIVE_LANDMARKS || !astar_regions_largest(index->regions, &member)) {
        return true;
    }
    index->table_count = count;
    index->is_symmetric = grid->uniform || work->options.step_cost == ASTAR_STEP_MEAN;
    index->tables = memory_zeroed(&index->memory, cells * count, sizeof(float));
    astar_memory_expect_dense(&index->memory, index->tables, cells * count * sizeof(float));
    index->bytes += cells * count * sizeof(float);
    placement space = {NULL, memory_take(&index->memory, cells, sizeof *space.costs),
                       memory_take(&index->memory, cells, sizeof *space.to_nearest)};
    const bool built = index->tables != NULL && space.costs != NULL && space.to_nearest != NULL &&
                       astar_field_create(grid, &space.field) == ASTAR_OK &&
                       place(work, &space, member);
    astar_field_destroy(space.field);
    memory_free(&index->memory, space.costs);
    memory_free(&index->memory, space.to_nearest);
    return built;
}

bool astar_index_choose_landmarks(const astar_index *index, const search_task *task,
                                  landmarks *active) {
    const uint32_t start = grid_cell(task->grid, task->starts.points[0]);
    const uint32_t goal = grid_cell(task->grid, task->goals.points[0]);
    float bounds[ACTIVE_LANDMARKS] = {0};
    size_t count = 0;
    for (uint32_t table = 0; table < index->table_count; table++) {
        const float *const costs = table_of(index, table);
        if ((double)MAX(costs[start], costs[goal]) > MAX_USEFUL_RATIO * task->grid->min_cost) {
            continue;
        }
        const bool is_toward = index->is_symmetric ? costs[goal] < costs[start] : table % 2 == 1;
        const float sign = is_toward ? -1.0F : 1.0F;
        const float bound = sign * (costs[goal] - costs[start]);
        size_t weakest = count;
        if (count == ACTIVE_LANDMARKS) {
            weakest = 0;
            for (size_t i = 1; i < count; i++) {
                weakest = bounds[i] < bounds[weakest] ? i : weakest;
            }
        }
        if (weakest == count || bound > bounds[weakest]) {
            count += weakest == count;
            bounds[weakest] = bound;
            active->costs[weakest] = costs;
            active->signs[weakest] = sign;
            active->at_goal[weakest] = (sign - (float)LANDMARK_ERROR) * costs[goal];
        }
    }
    const pricing prices = pricing_for(task->grid, task->options->step_cost, false);
    active->g_per_cost = (1 - LANDMARK_ERROR) / cost_of_g(prices, prices.real ? bits_of(1) : 1);
    return count == ACTIVE_LANDMARKS;
}
