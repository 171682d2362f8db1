/* Mending a field after edits. This does the job of D* Lite, for every cell at once.
 *
 * A cell at an edit whose own step is no longer legal, or no longer costs the same, is dropped,
 * with all cells whose way led through it. Those, and the cells at the edit, then take the best
 * step that their neighbours offer, and the fill spreads what changed. */
#include "field/field.h"

/* Dropping more than this share of the cells is slower than filling anew. */
enum {
    MOST_DROPPED_SHARE = 16
};

static bool step_holds(const astar_field *field, uint32_t cell) {
    const astar_grid *const grid = field->grid;
    const direction way = arrival_at(field, cell);
    if (grid->costs.bytes[cell] == ASTAR_WALL || way == NO_DIRECTION) {
        return grid->costs.bytes[cell] != ASTAR_WALL;
    }
    const uint32_t from = cell - grid->offsets[way];
    return includes(field->moves.onward[NO_DIRECTION][grid->surroundings[cell]], opposite(way)) &&
           g_after(field->prices, grid->costs, ~field->not_g[from], from, cell, way, 1) ==
               ~field->not_g[cell];
}

/* Moves a cell to just past the end of the list, where the dropped ones gather. */
static void drop(astar_field *field, uint32_t cell) {
    const uint32_t last = field->reached[--field->reached_count];
    field->reached[field->slots[cell]] = last;
    field->slots[last] = field->slots[cell];
    field->reached[field->reached_count] = cell;
    field->not_g[cell] = 0;
}

/* False once fewer than `least_kept` cells are left. */
static bool drop_with_followers(astar_field *field, uint32_t first, size_t least_kept) {
    size_t next = field->reached_count;
    drop(field, first);
    while (next > field->reached_count && field->reached_count >= least_kept) {
        const uint32_t cell = field->reached[--next];
        for (direction way = NORTH; way < NO_DIRECTION; way++) {
            const uint32_t beside = cell + field->grid->offsets[way];
            if (arrival_at(field, beside) == way && field->not_g[beside] != 0) {
                drop(field, beside);
            }
        }
    }
    return field->reached_count >= least_kept;
}

typedef bool (*cell_action)(astar_field *field, uint32_t cell, size_t least_kept);

static bool drop_if_broken(astar_field *field, uint32_t cell, size_t least_kept) {
    return field->not_g[cell] == 0 || step_holds(field, cell) ||
           drop_with_followers(field, cell, least_kept);
}

static bool pull(astar_field *field, uint32_t cell, size_t least_kept) {
    (void)least_kept;
    return astar_field_pull(field, cell);
}

typedef struct edit_walk {
    astar_field *field;
    cell_action act;
    size_t least_kept;
} edit_walk;

static bool around_edit(void *context, astar_rectangle edited) {
    const edit_walk *const walk = context;
    const astar_grid *const grid = walk->field->grid;
    const astar_rectangle area = area_grown(edited, 1, 1, grid_area(grid));
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        for (int32_t x = area.x; x < area.x + area.width; x++) {
            if (!walk->act(walk->field, grid_cell(grid, (astar_point){x, y}), walk->least_kept)) {
                return false;
            }
        }
    }
    return true;
}

/* Goes through the edited cells and their neighbours, until the action returns false. */
static bool around_edits(astar_field *field, cell_action act, size_t least_kept) {
    return astar_edits_visit(field->grid, &field->grid->edits, field->revision, around_edit,
                             &(edit_walk){field, act, least_kept});
}

static bool is_worth_mending(const astar_field *field) {
    return field->is_whole && queue_is_empty(&field->queue) &&
           same_pricing(field->prices,
                        pricing_for(field->grid, field->options.step_cost, field->options.toward));
}

/* Opens the cells from which the changes spread. False when out of memory. */
static bool reopen(astar_field *field) {
    const size_t before = field->reached_count;
    if (!is_worth_mending(field)) {
        return astar_field_restart(field);
    }
    for (size_t i = 0; !field->has_slots && i < before; i++) {
        field->slots[field->reached[i]] = (uint32_t)i;
    }
    field->has_slots = true;
    if (!around_edits(field, drop_if_broken, before - before / MOST_DROPPED_SHARE)) {
        return astar_field_restart(field);
    }
    bool has_memory = astar_field_empty_queue(field);
    /* Each pull adds at most its own cell to the list, so it overwrites none that is to come. */
    for (size_t i = field->reached_count; has_memory && i < before; i++) {
        has_memory = astar_field_pull(field, field->reached[i]);
    }
    return has_memory && around_edits(field, pull, 0) && astar_field_open_ends(field);
}

astar_status astar_field_refresh(astar_field *field) {
    if (field->ends.count == 0) {
        return ASTAR_ERROR_ARGUMENT;
    }
    field->is_whole =
        (!astar_field_is_stale(field) || reopen(field)) && astar_field_spread(field, UINT64_MAX);
    field->revision = field->grid->edits.revision;
    return field->is_whole ? ASTAR_OK : ASTAR_ERROR_MEMORY;
}
