/* Filling a field by Dijkstra's algorithm, where sweeps are slow or cannot serve. It uses the fast
 * search's open list, so it may take a cell early and then expand it again. */
#include "search/field/field.h"

enum {
    GROUP_CELLS = 8,   /* Their moves fit in 64 bits. */
    BATCH_EDGES = 1024 /* This many cells may be opened between two checks for room. */
};

/* Below this, a double holds every whole number, with room for a few more steps. */
#define EXACT_SUMS 0x1p52

/* The open list needs keys that are not negative. */
FORCE_INLINE uint64_t key_of(const astar_field *field, double g) {
    return bits_of(g - field->lowest_start);
}

FORCE_INLINE void open_cell(astar_field *field, uint32_t cell, packed_point point, double g) {
    bucket_push(&field->open, true, (heap_entry){key_of(field, g), cell, point});
}

static bool make_room(astar_field *field, size_t more) {
    return open_has_room(&field->open, more) || astar_open_make_room(&field->open, more);
}

FORCE_INLINE void relax(astar_field *field, uint32_t cell, packed_point point, uint32_t move,
                        double offered) {
    const double known = field_g(field, cell);
    if (is_improved_by(field, cell, move, offered)) {
        field->next[cell] = code_back_from(move);
        mark_changed(field, tile_of(field, unpack_point(point)));
        if (offered < known) {
            field->costs[cell] = stored_from_cost(offered);
            open_cell(field, cell, point, offered);
        }
    }
}

/* The step back to where a cell came from cannot help. Where ties are exact, only the canonical
 * moves can: the lowest code among a cell's best steps is always one of them. */
FORCE_INLINE direction_set moves_to_try(const astar_field *field, uint32_t cell, double g) {
    const uint32_t code = field->next[cell];
    const direction_set back = (1U << code) >> NEXT_FIRST_MOVE;
    const direction arrival = field->prunes && back != 0 && g < EXACT_SUMS
                                  ? opposite((direction)(code - NEXT_FIRST_MOVE))
                                  : NO_DIRECTION;
    return field->legal.onward[arrival][field->grid->surroundings[cell]] & ~back;
}

FORCE_INLINE void prefetch_around(const astar_field *field, uint32_t cell) {
    const astar_grid *const grid = field->grid;
    PREFETCH(&field->costs[cell - grid->stride]);
    PREFETCH(&field->costs[cell + grid->stride]);
    PREFETCH(&grid->surroundings[cell]);
}

/* Expands a few cells of the current bucket, and says how many. One loop takes the moves of them
 * all, because the processor mispredicts the end of each loop. */
FORCE_INLINE size_t expand_group(astar_field *field, bool is_uniform, uint64_t most) {
    heap_entry group[GROUP_CELLS];
    uint64_t moves = 0;
    size_t count = 0;
    do {
        const heap_entry best = group[count] = open_pop(&field->open, WITH_BUCKETS, true);
        const double g = field_g(field, best.item);
        if (best.key == key_of(field, g)) {
            moves |= (uint64_t)moves_to_try(field, best.item, g) << DIRECTION_COUNT * count++;
        }
    } while (count < most && field->open.top != field->open.stack);
    for (; moves != 0; moves &= moves - 1) {
        const heap_entry from = group[lowest_bit(moves) / DIRECTION_COUNT];
        const direction way = (direction)(lowest_bit(moves) % DIRECTION_COUNT);
        const uint32_t next = from.item + field->grid->offsets[way];
        const double step = is_uniform ? (double)step_length(way) * field->min_price
                                       : plain_step_cost(field, from.item, way);
        prefetch_around(field, next);
        relax(field, next, packed_after(from.tag, way, 1), way,
              g_after_step(field_g(field, from.item), step));
    }
    return count;
}

/* Expands the best open cell, and returns false if its entry was out of date. Among equally good
 * links, the one to the lowest cell is kept. */
static bool expand_by_edges(astar_field *field) {
    const heap_entry best = open_pop(&field->open, WITH_BUCKETS, true);
    const uint32_t cell = best.item;
    const double g = field_g(field, cell);
    if (best.key != key_of(field, g)) {
        return false;
    }
    const size_t count = field->outward.successors(field->outward.context, cell, field->edges);
    for (size_t i = 0; i < count; i++) {
        const edge step = field->edges[i];
        const double offered = g_after_step(g, step.cost);
        const double known = field_g(field, step.to);
        if (offered > MIN(known, field->rules.max_g)) {
            continue;
        }
        const astar_point point = grid_point(field->grid, step.to);
        if (step.move == LINK_MOVE && (offered < known || cell < field->linked[step.to])) {
            field->linked[step.to] = cell;
            mark_changed(field, tile_of(field, point));
        }
        relax(field, step.to, pack_point(point), step.move, offered);
    }
    return true;
}

FORCE_INLINE uint64_t expand_batch(astar_field *restrict field, bool is_uniform, uint64_t most) {
    uint64_t count = 0;
    while (count < most && !open_is_empty(&field->open)) {
        count += field->has_plain_moves
                     ? expand_group(field, is_uniform, MIN(most - count, GROUP_CELLS))
                     : expand_by_edges(field);
    }
    return count;
}

bool astar_field_expand_cells(astar_field *field, uint64_t *budget) {
    /* Many links from one cell make for smaller batches. */
    const size_t batch = MAX(BATCH_EDGES / field->outward.max_edges, 1);
    const uint64_t most = MIN(MIN(*budget, (uint64_t)field->credit + 1), batch);
    if (!make_room(field, batch * field->outward.max_edges)) {
        return false;
    }
    const uint64_t count =
        field->grid->uniform ? expand_batch(field, true, most) : expand_batch(field, false, most);
    *budget -= count;
    field->credit -= (int64_t)count;
    field->progress += count;
    return true;
}

double astar_field_lowest_open(const astar_field *field) {
    const double lowest = astar_open_lower_bound(&field->open);
    /* Subtracting the lowest starting cost and adding it again may each round upward, so the result
     * is lowered by a little more than that. */
    return lowest + field->lowest_start * (1 + 0x1p-50) -
           (lowest < HUGE_VAL ? lowest * 0x1p-50 : 0);
}

/* In a queued tile, only cells that cost at least its key can have changed since it was swept. */
static void open_tile(astar_field *field, uint32_t number) {
    const astar_rectangle area = tile_area(field, number);
    for (int32_t i = 0; i < WINDOW_CELLS; i++) {
        const uint32_t cell = window_cell(field->grid, (astar_point){area.x, area.y},
                                          i % WINDOW_SIDE, i / WINDOW_SIDE);
        const double g = field_g(field, cell);
        if (g >= field->tiles[number].key && g < HUGE_VAL) {
            heap_push(&field->open.later, (heap_entry){key_of(field, g), cell,
                                                       pack_point(grid_point(field->grid, cell))});
        }
    }
}

bool astar_field_switch_to_dijkstra(astar_field *field) {
    /* No cell can improve on another in its own bucket, unless by a link. */
    const grid_ground *const ground = field->grid->ground;
    astar_open_reset(&field->open, (pricing){.real = true, .unit = 1},
                     field->min_price * shortest_move(ground) * ground->lowest_factor);
    field->uses_dijkstra = true;
    for (heap *const queue = &field->tile_queue; queue->count > 0; queue->count--) {
        const uint32_t number = queue->entries[queue->count].item;
        if (!make_room(field, WINDOW_CELLS)) {
            return false;
        }
        if (field->tiles[number].is_queued) {
            open_tile(field, number);
            field->tiles[number].is_queued = false;
        }
    }
    return true;
}

bool astar_field_switch_to_sweeps(astar_field *field) {
    bool has_memory = true;
    while (has_memory && field->uses_dijkstra && !open_is_empty(&field->open)) {
        const heap_entry best = open_pop(&field->open, WITH_BUCKETS, true);
        const double g = field_g(field, best.item);
        has_memory = best.key != key_of(field, g) ||
                     astar_field_queue_around(field, unpack_point(best.tag), g);
    }
    field->uses_dijkstra = false;
    return has_memory;
}
