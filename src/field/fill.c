/* Filling a field. Cells wait in buckets of about the cheapest step's width, so those of one bucket
 * seldom improve on each other and need no sorting. Where one does, its cell is expanded again. */
#include "field/field.h"

enum {
    SPELL = 128, /* expansions between two checks of the room */
    BATCH = 8,   /* cells, whose moves fill a word */
    LOOK_AHEAD = 16,
    LOG_BUCKET_SHIFT = 47 /* of a double's bits: 32 buckets for each doubling */
};

static bool make_room(astar_field *field, size_t more) {
    return open_has_room(&field->open, WITH_LOOSE_BUCKETS, more) ||
           astar_open_make_room(&field->open, &field->memory, more);
}

/* What the loop changes all the time, apart from the field so that it can stay in registers. */
typedef struct filler {
    open_list open;
    size_t reached_count;
} filler;

FORCE_INLINE void reach(const astar_field *field, filler *work, uint32_t cell, uint64_t g,
                        direction way, uint32_t end) {
    if (g > field->most_g) {
        return;
    }
    const bool is_new = field->not_g[cell] == 0;
    if (field->has_slots && is_new) {
        field->slots[cell] = (uint32_t)work->reached_count;
    }
    field->reached[work->reached_count] = cell;
    work->reached_count += is_new;
    field->not_g[cell] = ~g;
    field->steps[cell] = (uint8_t)way;
    if (field->ends.count > 1) {
        field->nearest[cell] = end;
    }
    open_push(&work->open, WITH_LOOSE_BUCKETS, (heap_entry){g, cell, 0});
}

static bool reach_one(astar_field *field, uint32_t cell, uint64_t g, direction way, uint32_t end) {
    if (!make_room(field, 1)) {
        return false;
    }
    filler work = {field->open, field->reached_count};
    reach(field, &work, cell, g, way, end);
    field->open = work.open;
    field->reached_count = work.reached_count;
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
    const direction_set unlike = prices.real || grid->uniform ? 0 : grid->unlike[here];
    /* Real sums depend on their order, so only trying every move makes a refresh equal a fill. */
    const direction_set moves =
        terrain_moves(&field->moves, prices.real ? NO_DIRECTION : arrival_at(field, here),
                      grid->surroundings[here], unlike);
    if (!prices.real && unlike == 0) {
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

/* One loop takes the moves of several cells, because the end of each loop is a wrong guess. */
FORCE_INLINE void expand(const astar_field *field, filler *work, pricing prices,
                         const uint32_t *cells, size_t count) {
    const astar_grid *const grid = field->grid;
    uint64_t moves = 0;
    for (size_t i = 0; i < count; i++) {
        moves |= (uint64_t)promising_moves(field, prices, cells[i]) << DIRECTION_COUNT * i;
    }
    for (; moves != 0; moves &= moves - 1) {
        const uint32_t here = cells[lowest_bit(moves) / DIRECTION_COUNT];
        const direction way = (direction)(lowest_bit(moves) % DIRECTION_COUNT);
        const uint32_t there = here + grid->offsets[way];
        const uint64_t offer =
            g_after(prices, grid->costs, ~field->not_g[here], here, there, way, 1);
        if (offer < ~field->not_g[there] ||
            (prices.real && offer == ~field->not_g[there] && arrival_at(field, there) == way)) {
            reach(field, work, there, offer, way, end_of(field, here));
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
    PREFETCH(&field->steps[cell]);
    PREFETCH(&grid->surroundings[cell]);
    PREFETCH(prices.real ? &field->steps[cell + grid->stride] : &grid->unlike[cell]);
}

/* Where costs span many magnitudes, no one width suits. Buckets then go by the logarithm, and are
 * sorted. */
static bool spans_magnitudes(const astar_grid *grid) {
    const double typical = astar_grid_typical_cost(grid);
    return grid->dearest > 500 * typical && typical > 500 * grid->cheapest;
}

FORCE_INLINE void spread_for(astar_field *whole, pricing prices, shortcuts order,
                             uint64_t expansions) {
    const astar_field *const field = whole;
    filler work = {field->open, field->reached_count};
    while (expansions > 0 && !open_is_empty(&work.open, WITH_LOOSE_BUCKETS)) {
        const size_t most = order == WITH_LOOSE_BUCKETS ? (size_t)MIN(expansions, BATCH) : 1;
        uint32_t cells[BATCH];
        size_t count = 0;
        do {
            const uint32_t cell = cells[count] = open_pop(&work.open, order).item;
            if (work.open.stack_count > LOOK_AHEAD) {
                prefetch_around(field, prices, work.open.stack[work.open.stack_count - LOOK_AHEAD]);
            }
            count += (field->steps[cell] & STEP_EXPANDED) == 0;
            field->steps[cell] |= STEP_EXPANDED;
        } while (count < most && work.open.stack_count > 0);
        expand(field, &work, prices, cells, count);
        expansions -= count;
    }
    whole->open = work.open;
    whole->reached_count = work.reached_count;
}

/* Each kind of price gets a loop compiled for it alone. */
static void spread_for_spell(astar_field *field, uint64_t spell) {
    const pricing prices = field->prices;
    if (!prices.real) {
        spread_for(field, (pricing){false, prices.leaving, prices.entering, 0}, WITH_LOOSE_BUCKETS,
                   spell);
    } else if (field->open.buckets_a_unit <= 0) {
        spread_for(field, (pricing){true, prices.leaving, prices.entering, 0}, WITH_BUCKETS, spell);
    } else if (prices.leaving == prices.entering) {
        spread_for(field, (pricing){true, 1, 1, 0}, WITH_LOOSE_BUCKETS, spell);
    } else {
        spread_for(field, (pricing){true, prices.leaving, prices.entering, 0}, WITH_LOOSE_BUCKETS,
                   spell);
    }
}

bool astar_field_spread(astar_field *field, uint64_t budget) {
    for (; budget > 0 && !open_is_empty(&field->open, WITH_LOOSE_BUCKETS);
         budget -= MIN(budget, SPELL)) {
        if (!make_room(field, (size_t)SPELL * DIRECTION_COUNT)) {
            return false;
        }
        spread_for_spell(field, MIN(budget, SPELL));
    }
    return true;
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
    field->most_g = g_within(field->prices, field->options.max_cost);
    astar_open_size_buckets(&field->open, field->prices,
                            MAX(grid->cheapest, astar_grid_typical_cost(grid) / 8));
    if (field->prices.real && spans_magnitudes(grid)) {
        field->open.buckets_a_unit = 0;
        field->open.bucket_shift = LOG_BUCKET_SHIFT;
    }
    return astar_open_reset(&field->open, &field->memory) && astar_field_open_ends(field);
}
