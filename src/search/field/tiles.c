/* Filling a field by sweeps: the queue of tiles, and a visit to one. */
#include "search/field/field.h"

enum {
    /* A visit takes about as long as Dijkstra's algorithm takes for this many cells. Each round of
     * sweeps adds half as much. A long frontier makes Dijkstra's algorithm several times slower, so
     * a visit then equals fewer cells. Pruning makes it faster. */
    VISIT_EFFORT = 24,
    VISIT_EFFORT_BESIDE_PRUNING = 48,
    VISIT_EFFORT_ON_LONG_FRONTIER = 6,
    FEW_TILES = 400,   /* Up to here, all that Dijkstra's algorithm needs stays in the cache. */
    LONG_FRONTIER = 48 /* It is counted in tiles. */
};

bool astar_field_queue_tile(astar_field *field, uint32_t number, double key) {
    tile *const queued = &field->tiles[number];
    heap *const queue = &field->tile_queue;
    if (queued->is_queued && queued->key <= key) {
        return true;
    }
    if (!ARRAY_RESERVE(&field->memory, queue->entries, queue->capacity,
                       heap_capacity_for(queue->count + 1))) {
        return false;
    }
    mark_changed(field, number);
    queued->is_queued = true;
    queued->key = key;
    heap_push(queue, (heap_entry){key_from_cost(key), number, 0});
    return true;
}

bool astar_field_queue_around(astar_field *field, astar_point cell, double key) {
    const int32_t overlap = WINDOW_SIDE - field->tile_side;
    bool has_memory = true;
    for (int32_t y = cell.y - overlap; y <= cell.y; y++) {
        for (int32_t x = cell.x - overlap; has_memory && x <= cell.x; x++) {
            const astar_point owner = grid_wrap(field->grid, (astar_point){x, y});
            has_memory = owner.x < 0 || owner.y < 0 ||
                         astar_field_queue_tile(field, tile_of(field, owner), key);
        }
    }
    return has_memory;
}

bool astar_field_queue_whole(astar_field *field, uint32_t number) {
    const astar_rectangle area = tile_area(field, number);
    double lowest = HUGE_VAL;
    for (int32_t i = 0; i < WINDOW_CELLS; i++) {
        const uint32_t cell = window_cell(field->grid, (astar_point){area.x, area.y},
                                          i % WINDOW_SIDE, i / WINDOW_SIDE);
        lowest = MIN(lowest, field_g(field, cell));
    }
    return lowest == HUGE_VAL || astar_field_queue_tile(field, number, lowest);
}

/* The cells of a window that it shares with its neighbour in one direction. */
FORCE_INLINE astar_rectangle border_toward(int32_t side, direction way) {
    const int32_t first[] = {0, 0, side};
    const int32_t length[] = {WINDOW_SIDE - side, WINDOW_SIDE, WINDOW_SIDE - side};
    return (astar_rectangle){first[1 + STEP_X[way]], first[1 + STEP_Y[way]],
                             length[1 + STEP_X[way]], length[1 + STEP_Y[way]]};
}

FORCE_INLINE double lowest_key_in(const window *view, astar_rectangle border) {
    double key = HUGE_VAL;
    for (int32_t y = border.y; y < border.y + border.height; y++) {
        for (int32_t x = border.x; x < border.x + border.width; x++) {
            key = MIN(key, view->keys[y * WINDOW_SIDE + x]);
        }
    }
    return key;
}

static void list_changes(const window *view, astar_point corner, astar_rectangle border,
                         changed_cells *changed) {
    for (int32_t y = border.y; y < border.y + border.height; y++) {
        for (int32_t x = border.x; x < border.x + border.width; x++) {
            changed->cells[changed->count] = (astar_point){corner.x + x, corner.y + y};
            changed->count += view->keys[y * WINDOW_SIDE + x] < HUGE_VAL;
        }
    }
}

/* Passes the changes on a window's borders on to the neighbours that share those cells. */
FORCE_INLINE bool pass_changes_on(astar_field *field, int32_t side, uint32_t number,
                                  const window *view) {
    const int32_t column = (int32_t)number % field->tile_columns;
    const int32_t row = (int32_t)number / field->tile_columns;
    /* Toward a goal, most changes need never be passed on, so they wait in the queue. */
    const bool may_follow = field->has_plain_moves && field->task == NULL;
    changed_cells changed;
    changed.count = 0;
    UNROLL(8)
    for (direction way = NORTH; way < NO_DIRECTION; way++) {
        const astar_point beside = {column + STEP_X[way], row + STEP_Y[way]};
        if (beside.x < 0 || beside.y < 0 || beside.x == field->tile_columns ||
            beside.y == field->tile_rows) {
            continue;
        }
        const uint32_t other = (uint32_t)(beside.y * field->tile_columns + beside.x);
        const astar_rectangle border = border_toward(side, way);
        const double key = lowest_key_in(view, border);
        if (key < HUGE_VAL && may_follow && tile_is_done(field, other)) {
            list_changes(view, (astar_point){column * side, row * side}, border, &changed);
        } else if (key < HUGE_VAL && !astar_field_queue_tile(field, other, key)) {
            return false;
        }
        /* A shared cell may have a new next step, although its cost is the same. */
        if (STEP_X[way] >= 0 && STEP_Y[way] >= 0 && field->tiles[other].is_used) {
            mark_changed(field, other);
        }
    }
    return astar_field_follow_changes(field, &changed);
}

/* A window that sticks out of the grid, or lies at a joined edge, is swept in a copy. */
typedef struct window_copy {
    uint32_t cells[WINDOW_CELLS];
    uint64_t costs[WINDOW_CELLS];
    uint8_t next[WINDOW_CELLS];
    float terrain[WINDOW_CELLS];
    double heights[WINDOW_CELLS];
} window_copy;

static void sweep_copy(astar_field *field, astar_point corner, window *view, window_copy *copy) {
    const astar_grid *const grid = field->grid;
    const double *const heights = grid->ground->heights;
    for (int32_t i = 0; i < WINDOW_CELLS; i++) {
        const uint32_t cell = copy->cells[i] =
            window_cell(grid, corner, i % WINDOW_SIDE, i / WINDOW_SIDE);
        copy->costs[i] = field->costs[cell];
        copy->next[i] = field->next[cell];
        copy->terrain[i] = (float)plane_cost(grid->costs, cell);
        copy->heights[i] = heights != NULL ? heights[cell] : 0;
    }
    view->costs = copy->costs;
    view->next = copy->next;
    view->terrain.reals = copy->terrain;
    view->heights = heights != NULL ? copy->heights : NULL;
    view->stride = WINDOW_SIDE;
    view->to_upcoming = 0;
    field->kernel(&field->rules, view);
}

static void copy_back(astar_field *field, const window_copy *copy) {
    for (size_t i = 0; i < WINDOW_CELLS; i++) {
        field->costs[copy->cells[i]] = copy->costs[i];
        field->next[copy->cells[i]] = copy->next[i];
    }
}

/* Across a joined edge, a window may overlap any other, and even itself. So only better values are
 * copied back, and each queues the tiles around it. */
static bool merge_back(astar_field *field, const window_copy *copy) {
    bool has_memory = true;
    for (size_t i = 0; has_memory && i < WINDOW_CELLS; i++) {
        const uint32_t cell = copy->cells[i];
        const double g = cost_from_stored(copy->costs[i]);
        const double known = field_g(field, cell);
        if (g < known || (g == known && copy->next[i] < field->next[cell])) {
            const astar_point point = grid_point(field->grid, cell);
            field->costs[cell] = copy->costs[i];
            field->next[cell] = copy->next[i];
            mark_changed(field, tile_of(field, point));
            if (field->task != NULL) {
                note_if_goal(field, cell);
            }
            has_memory = g == known || astar_field_queue_around(field, point, g);
        }
    }
    return has_memory;
}

/* The first cell of the window that will most likely be swept next. The rows of a window at the
 * grid's edge would end outside the arrays, so the nearest whole window stands for it. */
static uint32_t upcoming_cell(const astar_field *field) {
    const heap *const queue = &field->tile_queue;
    const astar_grid *const grid = field->grid;
    const astar_rectangle area = tile_area(field, queue->count > 0 ? queue->entries[1].item : 0);
    return grid_cell(grid, (astar_point){MIN(area.x, grid->width - WINDOW_SIDE),
                                         MIN(area.y, grid->height - WINDOW_SIDE)});
}

static void sweep_in_place(astar_field *field, astar_point corner, window *view) {
    const astar_grid *const grid = field->grid;
    const uint32_t first = grid_cell(grid, corner);
    view->costs = field->costs + first;
    view->next = field->next + first;
    view->terrain.bytes = grid->costs.bytes + first;
    view->terrain.reals = grid_is_real(grid) ? grid->costs.reals + first : NULL;
    view->heights = grid->ground->heights != NULL ? grid->ground->heights + first : NULL;
    view->stride = grid->stride;
    view->to_upcoming = (ptrdiff_t)upcoming_cell(field) - (ptrdiff_t)first;
    field->kernel(&field->rules, view);
}

/* A lower key adds a second entry for its tile. The first is dropped when it comes to the front. */
void astar_field_drop_old_entries(astar_field *field) {
    heap *const queue = &field->tile_queue;
    while (queue->count > 0 &&
           !(field->tiles[queue->entries[1].item].is_queued &&
             key_from_cost(field->tiles[queue->entries[1].item].key) == queue->entries[1].key)) {
        heap_pop(queue);
    }
}

static void note_goals(astar_field *field, astar_point corner, const window *view) {
    const goal_box bounds = field->goal_bounds;
    const int32_t right = MIN(corner.x + WINDOW_SIDE - 1, bounds.high.x);
    const int32_t bottom = MIN(corner.y + WINDOW_SIDE - 1, bounds.high.y);
    for (int32_t y = MAX(corner.y, bounds.low.y); view->changed > 0 && y <= bottom; y++) {
        for (int32_t x = MAX(corner.x, bounds.low.x); x <= right; x++) {
            note_if_goal(field, grid_cell(field->grid, (astar_point){x, y}));
        }
    }
}

static const landmarks *landmarks_of(const astar_field *field) {
    return field->task != NULL ? field->task->landmarks : NULL;
}

/* Raises the keys on a window's border to the landmarks' estimate, where that is higher. */
static void raise_keys(const astar_field *field, astar_point corner, window *view) {
    const astar_grid *const grid = field->grid;
    const landmarks active = *landmarks_of(field);
    const double g_per_cost = (1 - LANDMARK_ERROR) * STRAIGHT_COST / field->rules.prices.unit;
    for (int32_t y = 0; y < WINDOW_SIDE; y++) {
        const uint32_t first = grid_cell(grid, (astar_point){corner.x, corner.y + y});
        const int32_t step = y == 0 || y == WINDOW_SIDE - 1 ? 1 : WINDOW_SIDE - 1;
        for (int32_t x = 0; x < WINDOW_SIDE; x += step) {
            double *const key = &view->keys[y * WINDOW_SIDE + x];
            if (*key < field->goal_g) {
                const double raised =
                    cost_from_stored(view->costs[(size_t)y * view->stride + (size_t)x]) +
                    (double)landmark_bound(&active, first + (uint32_t)x) * g_per_cost;
                *key = MAX(*key, raised);
            }
        }
    }
}

static int64_t visit_effort(const astar_field *field) {
    if (field->prunes) {
        return VISIT_EFFORT_BESIDE_PRUNING *
               (field->tile_columns * field->tile_rows < FEW_TILES ? 3 : 2) / 2;
    }
    const bool is_short = field->tile_queue.count < LONG_FRONTIER && landmarks_of(field) == NULL &&
                          field->has_plain_moves;
    return is_short ? VISIT_EFFORT : VISIT_EFFORT_ON_LONG_FRONTIER;
}

/* Credits the sweeps with what a visit gained, less the time that it took. */
FORCE_INLINE void count_visit(astar_field *field, tile *swept, const window *view) {
    /* Improving the same cells again and again is no progress. */
    const uint32_t gain = swept->last_pass == field->pass ? view->newly_reached : view->changed;
    swept->last_pass = field->pass;
    field->progress += gain;
    const int64_t effort = visit_effort(field);
    field->credit += gain - effort - effort / 2 * view->rounds;
    field->counts.expanded += WINDOW_CELLS;
    field->counts.generated += view->newly_reached;
}

bool astar_field_sweep_next(astar_field *field) {
    const astar_grid *const grid = field->grid;
    const uint32_t number = heap_pop(&field->tile_queue).item;
    tile *const swept = &field->tiles[number];
    const astar_rectangle area = tile_area(field, number);
    const astar_point corner = {area.x, area.y};
    swept->is_queued = false;
    mark_changed(field, number);
    astar_field_drop_old_entries(field);
    window view;
    for (int32_t i = 0; i < WINDOW_SIDE; i++) {
        const astar_point cell = {corner.x + i, corner.y + i};
        const astar_point gap = gap_to_box(grid, grid_wrap(grid, cell), field->goal_bounds);
        view.columns_to_goal[i] = gap.x * field->rules.across;
        view.rows_to_goal[i] = gap.y * field->rules.down;
        view.lengths[i] = lengths_in_row(grid->ground, wrapped(cell.y, grid->height));
    }
    view.corner = corner;
    view.patches = field->patches;
    view.patch_count = 0;
    if (field->has_patches) {
        astar_field_list_patches(field, &view);
    }
    const bool fits_across = corner.x + WINDOW_SIDE <= grid->width;
    const bool fits_down = corner.y + WINDOW_SIDE <= grid->height;
    const bool is_at_join = (grid_wraps(grid, ASTAR_WRAP_X) && (corner.x == 0 || !fits_across)) ||
                            (grid_wraps(grid, ASTAR_WRAP_Y) && (corner.y == 0 || !fits_down));
    window_copy copy;
    bool has_memory = true;
    if (is_at_join) {
        sweep_copy(field, corner, &view, &copy);
        count_visit(field, swept, &view);
        has_memory = merge_back(field, &copy);
    } else {
        if (fits_across && fits_down) {
            sweep_in_place(field, corner, &view);
        } else {
            sweep_copy(field, corner, &view, &copy);
            copy_back(field, &copy);
        }
        count_visit(field, swept, &view);
        if (field->task != NULL) {
            note_goals(field, corner, &view);
        }
        if (landmarks_of(field) != NULL) {
            raise_keys(field, corner, &view);
        }
        has_memory = field->tile_side == KNIGHT_TILE_SIDE
                         ? pass_changes_on(field, KNIGHT_TILE_SIDE, number, &view)
                         : pass_changes_on(field, TILE_SIDE, number, &view);
    }

    has_memory = has_memory && (grid->links.count == 0 || astar_field_follow_links(field, &view));
    astar_field_drop_old_entries(field);
    return has_memory;
}
