/* Filling a field. A cell's key is its g in cheapest steps, so cells of one key cannot improve on
 * each other, and are expanded together in any order. Where rounding breaks that, a cell is just
 * expanded again. */
#include "field/field.h"

/* Added to a double, this leaves its whole part in the low bits; beyond it, the bits still sort. */
#define WHOLE_BITS 0x1p52

FORCE_INLINE uint64_t key_of(const astar_field *field, bool real, uint64_t g) {
    return real ? bits_of(real_of(g) * field->keys_a_unit + WHOLE_BITS) : g >> field->key_shift;
}

uint64_t astar_field_least_open(const astar_field *field) {
    const double keys = (real_of(field->queue.current) - WHOLE_BITS - 1) * (1 - 0x1p-50);
    return field->prices.real ? bits_of(fmax(keys, 0) / field->keys_a_unit)
                              : field->queue.current << field->key_shift;
}

/* `is_plain` promises one end, no limit and no slots. */
FORCE_INLINE void reach(astar_field *restrict field, bool real, bool is_plain, uint32_t cell,
                        uint64_t g, direction way, uint32_t end) {
    if (!is_plain && g > field->most_g) {
        return;
    }
    const bool is_new = field->not_g[cell] == 0;
    if (!is_plain && field->has_slots && is_new) {
        field->slots[cell] = (uint32_t)field->reached_count;
    }
    field->reached[field->reached_count] = cell;
    field->reached_count += is_new;
    field->not_g[cell] = ~g;
    field->steps[cell] = (uint8_t)way;
    if (!is_plain && field->ends.count > 1) {
        field->nearest[cell] = end;
    }
    queue_push(&field->queue, key_of(field, real, g), cell);
}

static bool reach_one(astar_field *field, uint32_t cell, uint64_t g, direction way, uint32_t end) {
    if (!queue_make_room(&field->queue, &field->memory, 1)) {
        return false;
    }
    reach(field, field->prices.real, false, cell, g, way, end);
    return true;
}

static uint32_t end_of(const astar_field *field, uint32_t cell) {
    return field->ends.count > 1 ? field->nearest[cell] : 0;
}

/* A real cost can be so high that a cheaper way to the cell before leaves it as it was. Its end may
 * have changed all the same. */
static direction_set moves_to_other_ends(const astar_field *field, uint32_t here,
                                         direction_set moves) {
    direction_set found = 0;
    for (; moves != 0; moves &= moves - 1) {
        const direction way = (direction)lowest_bit(moves);
        const uint32_t there = here + field->grid->offsets[way];
        const bool follows = field->not_g[there] != 0 && arrival_at(field, there) == way;
        found |= follows && field->nearest[there] != field->nearest[here] ? only(way) : 0;
    }
    return found;
}

/* The moves worth trying. On terrain, testing all eight without a branch is faster than guessing.
 */
FORCE_INLINE direction_set promising_moves(const astar_field *field, pricing prices,
                                           uint32_t here) {
    const astar_grid *const grid = field->grid;
    const direction_set differs = prices.real || grid->uniform ? 0 : grid->differs[here];
    /* Real sums depend on their order, so only trying every move makes a refresh equal a fill. */
    const direction_set moves =
        terrain_moves(&field->moves, prices.real ? NO_DIRECTION : arrival_at(field, here),
                      grid->surroundings[here], differs);
    if (!prices.real && differs == 0) {
        return moves;
    }
    const ptrdiff_t stride = (ptrdiff_t)grid->stride;
    const uint64_t *const not_g = field->not_g + here;
    const cost_plane costs = {grid->costs.bytes + here - stride - 1,
                              prices.real ? grid->costs.reals + here - stride - 1 : NULL};
    direction_set improving =
        prices.real && field->ends.count > 1 ? moves_to_other_ends(field, here, moves) : 0;
    UNROLL(8)
    for (direction way = NORTH; way < NO_DIRECTION; way++) {
        const ptrdiff_t offset = STEP_Y[way] * stride + STEP_X[way];
        improving |=
            (direction_set)(g_after(prices, costs, ~not_g[0], (size_t)(stride + 1),
                                    (size_t)(stride + 1 + offset), way, 1) < ~not_g[offset])
            << way;
    }
    return moves & improving;
}

/* One loop takes the moves of eight cells, because the end of each loop is a wrong guess. */
FORCE_INLINE void expand(astar_field *restrict field, pricing prices, bool is_plain,
                         const uint32_t *cells, size_t count) {
    const astar_grid *const grid = field->grid;
    const cost_plane costs = grid->costs;
    uint64_t moves = 0;
    for (size_t i = 0; i < count; i++) {
        moves |= (uint64_t)promising_moves(field, prices, cells[i]) << DIRECTION_COUNT * i;
    }
    for (; moves != 0; moves &= moves - 1) {
        const uint32_t here = cells[lowest_bit(moves) / DIRECTION_COUNT];
        const direction way = (direction)(lowest_bit(moves) % DIRECTION_COUNT);
        const uint32_t there = here + grid->offsets[way];
        const uint64_t offer = g_after(prices, costs, ~field->not_g[here], here, there, way, 1);
        if (offer < ~field->not_g[there] ||
            (!is_plain && prices.real && offer == ~field->not_g[there] &&
             arrival_at(field, there) == way)) {
            reach(field, prices.real, is_plain, there, offer, way,
                  is_plain ? 0 : end_of(field, here));
        }
    }
}

FORCE_INLINE void prefetch_around(const astar_field *field, pricing prices, uint32_t cell) {
    const astar_grid *const grid = field->grid;
    UNROLL(3)
    for (uint32_t row = 0; row < 3; row++) {
        const uint32_t beside = cell + (row - 1) * grid->stride;
        PREFETCH(&field->not_g[beside]);
        PREFETCH(prices.real ? (const void *)&grid->costs.reals[beside]
                             : &grid->costs.bytes[beside]);
    }
    PREFETCH(&grid->surroundings[cell]);
    PREFETCH(prices.real ? &field->steps[cell + grid->stride] : &grid->differs[cell]);
}

/* NOLINTBEGIN(clang-analyzer-core.*): a count that grows by a truth value never passes what is
 * written. */

/* Expands the top block of the lowest slot, or part of it, and says how many cells that was. */
FORCE_INLINE size_t expand_block(astar_field *restrict field, pricing prices, bool is_plain,
                                 size_t slot, uint64_t budget) {
    cell_queue *const queue = &field->queue;
    cell_block *const top = &queue->blocks[queue->tops[slot]];
    const uint32_t left = top->count - (uint32_t)MIN(top->count, budget);
    uint8_t *const steps = field->steps;
    uint32_t cells[BLOCK_CELLS];
    size_t count = 0;
    for (uint32_t i = top->count; i > left; i--) {
        const uint32_t cell = cells[count] = top->cells[i - 1];
        count += (steps[cell] & STEP_EXPANDED) == 0;
        steps[cell] |= STEP_EXPANDED;
    }
    top->count = left;
    if (left == 0) {
        queue_set_top(queue, slot, queue_release(queue, queue->tops[slot]));
    }
    for (size_t i = 0; i < count; i++) {
        prefetch_around(field, prices, cells[i]);
    }
    for (size_t first = 0; first < count; first += DIRECTION_COUNT) {
        expand(field, prices, is_plain, cells + first, MIN(count - first, DIRECTION_COUNT));
    }
    return count;
}

/* Cells that were expanded meanwhile are dropped. A block that is all that is left of its slot says
 * what the next key is, which spares its cells the digits between. */
static void deal_block(astar_field *field, bool is_alone) {
    cell_queue *const queue = &field->queue;
    const cell_block *const dealt = &queue->blocks[queue->undealt];
    uint32_t cells[BLOCK_CELLS];
    uint64_t keys[BLOCK_CELLS];
    size_t count = 0;
    for (size_t i = 0; i < dealt->count; i++) {
        const uint32_t cell = cells[count] = dealt->cells[i];
        keys[count] = key_of(field, field->prices.real, ~field->not_g[cell]);
        count += (field->steps[cell] & STEP_EXPANDED) == 0;
    }
    queue->undealt = queue_release(queue, queue->undealt);
    for (size_t i = 0; is_alone && i < count; i++) {
        queue->current = i == 0 ? keys[0] : MIN(queue->current, keys[i]);
    }
    for (size_t i = 0; i < count; i++) {
        queue_push(queue, keys[i], cells[i]);
    }
}

/* NOLINTEND(clang-analyzer-core.*) */

FORCE_INLINE bool spread_by(astar_field *restrict field, pricing prices, bool is_plain,
                            uint64_t budget) {
    cell_queue *const queue = &field->queue;
    while (budget > 0 && !queue_is_empty(queue)) {
        if (!queue_make_room(queue, &field->memory, (size_t)BLOCK_CELLS * DIRECTION_COUNT)) {
            return false;
        }
        if (queue->undealt != NO_BLOCK) {
            deal_block(field, false);
            continue;
        }
        const size_t slot = queue_advance(queue);
        if (slot < DIGIT_VALUES) {
            budget -= expand_block(field, prices, is_plain, slot, budget);
        } else {
            queue->undealt = queue->tops[slot];
            queue_set_top(queue, slot, NO_BLOCK);
            deal_block(field, queue->blocks[queue->undealt].below == NO_BLOCK);
        }
    }
    return true;
}

/* The commonest fields get a loop compiled for them alone. */
FORCE_INLINE bool spread_as(astar_field *field, bool real, uint64_t budget) {
    const pricing prices = {real, field->prices.leaving, field->prices.entering, 0};
    if (field->has_slots || field->ends.count > 1 || field->options.max_cost < HUGE_VAL) {
        return spread_by(field, prices, false, budget);
    }
    if (prices.leaving == 0) {
        return spread_by(field, (pricing){real, 0, 1, 0}, true, budget);
    }
    return prices.entering == 0 ? spread_by(field, (pricing){real, 1, 0, 0}, true, budget)
                                : spread_by(field, (pricing){real, 1, 1, 0}, true, budget);
}

bool astar_field_spread(astar_field *field, uint64_t budget) {
    return field->prices.real ? spread_as(field, true, budget) : spread_as(field, false, budget);
}

bool astar_field_pull(astar_field *field, uint32_t cell) {
    const astar_grid *const grid = field->grid;
    uint64_t least = ~field->not_g[cell];
    direction best = NO_DIRECTION;
    direction_set moves = grid->costs.bytes[cell] != ASTAR_WALL
                              ? field->moves.onward[NO_DIRECTION][grid->surroundings[cell]]
                              : 0;
    for (; moves != 0; moves &= moves - 1) {
        const direction way = (direction)lowest_bit(moves);
        const uint32_t from = cell + grid->offsets[way];
        if (field->not_g[from] != 0 && (field->steps[from] & STEP_EXPANDED) != 0) {
            const uint64_t g =
                g_after(field->prices, grid->costs, ~field->not_g[from], from, cell, way, 1);
            best = g < least ? way : best;
            least = MIN(least, g);
        }
    }
    return best == NO_DIRECTION ||
           reach_one(field, cell, least, opposite(best), end_of(field, cell + grid->offsets[best]));
}

bool astar_field_open_ends(astar_field *field) {
    for (size_t i = 0; i < field->ends.count; i++) {
        const uint32_t cell = grid_cell(field->grid, field->ends.points[i]);
        if (field->grid->costs.bytes[cell] != ASTAR_WALL && ~field->not_g[cell] != 0 &&
            !reach_one(field, cell, 0, NO_DIRECTION, (uint32_t)i)) {
            return false;
        }
    }
    return true;
}

bool astar_field_empty_queue(astar_field *field) {
    const double cheapest = field->grid->min_cost;
    field->keys_a_unit = field->prices.unit / cheapest;
    field->key_shift = field->prices.real ? 0 : highest_bit(g_of_cost(field->prices, cheapest) | 1);
    return queue_reset(&field->queue, &field->memory);
}

bool astar_field_restart(astar_field *field) {
    const astar_grid *const grid = field->grid;
    if (field->reached_count > grid_padded_cells(grid) / 8) {
        memset(field->not_g, 0, grid_padded_cells(grid) * sizeof *field->not_g);
    } else {
        for (size_t i = 0; i < field->reached_count; i++) {
            field->not_g[field->reached[i]] = 0;
        }
    }
    field->reached_count = 0;
    field->revision = grid->edits.revision;
    field->prices = pricing_for(grid, field->options.step_cost, field->options.toward);
    field->most_g = g_of_cost(field->prices, cost_limit(grid, field->options.max_cost));
    return astar_field_empty_queue(field) && astar_field_open_ends(field);
}
