/* Fast A* on hexagons, and with knight's moves. */
#include "search/fast/steps.h"

/* A node with this arrival holds the move that led to it, in place of its moves onward. */
#define BY_ANY_MOVE ((direction)(NO_DIRECTION + 1))
enum {
    HEXAGON_SIDES = 6,
    LONGEST_RUN = 8
};

/* The ways from a hexagon are numbered clockwise. Of equally short paths, the canonical one takes
 * the even way first. So an even way fans out, and an odd one turns only where a wall at its side
 * ends. */
static void build_hexagon_table(hexagon_table *table, const astar_grid *grid) {
    const astar_hex layout = grid->ground->given.hex;
    for (int32_t line = 0; line < 2 && table->layout != layout; line++) {
        const astar_point cell = {line, line};
        direction *const ways = table->ways[line];
        for (direction_set left = hex_directions(layout, cell); left != 0; left &= left - 1) {
            ways[(size_t)(astar_move_degrees(grid, cell, lowest_bit(left)) + 375) / 60 %
                 HEXAGON_SIDES] = (direction)lowest_bit(left);
        }
        for (uint32_t near = 0; near < 256; near++) {
            uint32_t open = 0;
            for (uint32_t way = 0; way < HEXAGON_SIDES; way++) {
                open |= (uint32_t)includes(near, ways[way]) << way;
            }
            table->onward[line][HEXAGON_SIDES][near] = (uint8_t)open;
            for (uint32_t way = 0; way < HEXAGON_SIDES; way++) {
                uint32_t wanted = 1U << way;
                for (uint32_t turn = 1; turn < HEXAGON_SIDES; turn += HEXAGON_SIDES - 2) {
                    const bool is_needed =
                        way % 2 == 0 || (open >> (way + 2 * turn) % HEXAGON_SIDES & 1) == 0;
                    wanted |= (uint32_t)is_needed << (way + turn) % HEXAGON_SIDES;
                }
                table->onward[line][way][near] = (uint8_t)(open & wanted);
            }
        }
    }
    table->layout = layout;
    table->line_shift = has_hex_rows(layout) ? 16 : 0;
}

/* As on squares, cells that have only the way ahead are expanded in runs. */
FORCE_INLINE void expand_hexagon(fast_search *state, policy rules, cell_ref here,
                                 const search_node *node) {
    if (is_marked(rules, here.number)) {
        expand_marked(state, here, node->g);
        return;
    }
    const hexagon_table *const table = &state->ground->hexagons;
    const step_table *const steps = state->steps;
    const uint32_t arrival = !rules.has_terrain && rules.prunes && node_arrival(node) == BY_ANY_MOVE
                                 ? node_moves(node)
                                 : HEXAGON_SIDES;
    uint64_t g = node->g;
    uint32_t line = here.point >> table->line_shift & 1;
    uint32_t moves = table->onward[line][arrival][state->surroundings[here.number]];
    const bool may_run =
        !rules.has_extras || (state->max_f == INFINITE_COST && !state->task->options->partial &&
                              !state->task->has_marked_goals);
    for (uint32_t run = 0; may_run && moves == 1U << arrival && run < LONGEST_RUN; run++) {
        const cell_ref next = cell_after(steps, here, table->ways[line][arrival]);
        search_node *const ahead = &state->store.nodes[next.number];
        if (node_is_reached(&state->store, ahead) || is_goal(state, rules, next) ||
            is_marked(rules, next.number)) {
            break;
        }
        g += steps->costs[0];
        *ahead = (search_node){g, here.point, node->mark};
        here = next;
        line = here.point >> table->line_shift & 1;
        moves = table->onward[line][arrival][state->surroundings[here.number]];
        state->expanded++;
        state->opened++;
        report(state, rules, ASTAR_EVENT_OPENED, here.point, ahead);
        report(state, rules, ASTAR_EVENT_EXPANDED, here.point, ahead);
    }
    for (; moves != 0; moves &= moves - 1) {
        const direction way = table->ways[line][lowest_bit(moves)];
        const cell_ref next = cell_after(steps, here, way);
        const uint64_t after = rules.has_terrain ? g_after(rules.prices, state->grid->costs, g,
                                                           here.number, next.number, way, 1)
                                                 : g + steps->costs[0];
        relax(state, rules, (successor){next, here.point, after, BY_ANY_MOVE, lowest_bit(moves)});
    }
}

/* The moves after each of the 16 on open ground. Of equally short paths, the
 * canonical one takes its knight's moves first (Rivera et al., "The 2^k Neighborhoods for Grid Path
 * Planning", 2020). */
FORCE_INLINE uint32_t natural_knight_moves(uint32_t arrival) {
    if (!is_knight_move(arrival)) {
        return 1U << arrival;
    }
    const direction *const beside = KNIGHT_CROSSES[arrival - DIRECTION_COUNT];
    return 1U << arrival | only(beside[0]) | only(beside[1]);
}

FORCE_INLINE uint64_t g_after_knight(const fast_search *state, policy rules, uint64_t g,
                                     uint32_t here, uint32_t end, uint32_t move) {
    const astar_grid *const grid = state->grid;
    const pricing prices = rules.prices;
    const direction *const crosses = KNIGHT_CROSSES[move - DIRECTION_COUNT];
    const double price =
        knight_price(prices, price_between(prices, grid->costs, here, end),
                     cost_as_priced(prices, grid->costs, here + grid->offsets[crosses[0]]),
                     cost_as_priced(prices, grid->costs, here + grid->offsets[crosses[1]]));
    return prices.real ? bits_of(real_of(g) + real_of(prices.lengths[move]) * price)
                       : g + (uint64_t)((double)prices.lengths[move] * price);
}

/* The legal moves, from the surroundings of a cell and of its diagonal neighbours. */
FORCE_INLINE uint32_t legal_knight_moves(const fast_search *state, uint32_t here) {
    const direction_set near = state->surroundings[here];
    uint32_t moves = moves_onward(state, here, NO_DIRECTION);
    UNROLL(8)
    for (uint32_t knight = 0; knight < DIRECTION_COUNT; knight++) {
        const direction *const crosses = KNIGHT_CROSSES[knight];
        const direction_set beyond = state->surroundings[here + state->steps->numbers[crosses[1]]];
        moves |= ((near & beyond) >> crosses[0] & near >> crosses[1] & 1U)
                 << (DIRECTION_COUNT + knight);
    }
    return moves;
}

/* As `improving_moves`, on one cost. A move that is not legal could leave the array. */
FORCE_INLINE uint32_t promising_moves(const fast_search *state, policy rules, uint32_t here,
                                      uint64_t g, uint32_t legal) {
    const ptrdiff_t stride = (ptrdiff_t)state->grid->stride;
    const uint64_t price = state->grid->min_byte;
    uint32_t moves = 0;
    UNROLL(16)
    for (uint32_t move = 0; move < MOVE_COUNT; move++) {
        const ptrdiff_t mask = is_knight_move(move) ? -(ptrdiff_t)(legal >> move & 1) : -1;
        const search_node *const other =
            &state->store.nodes[here] + ((MOVE_Y[move] * stride + MOVE_X[move]) & mask);
        moves |= ((uint32_t)!node_is_reached(&state->store, other) |
                  (g + rules.prices.lengths[move] * price < other->g))
                 << move;
    }
    return moves;
}

FORCE_INLINE void expand_with_knights(fast_search *state, policy rules, cell_ref here,
                                      const search_node *node) {
    const astar_grid *const grid = state->grid;
    const step_table *const steps = state->steps;
    const uint64_t g = node->g;
    uint32_t around = state->surroundings[here.number];
    bool is_near_mark = is_marked(rules, here.number);
    UNROLL(4)
    for (direction way = NORTH_EAST; way < NO_DIRECTION; way++) {
        around &= state->surroundings[here.number + steps->numbers[way]];
        is_near_mark |= is_marked(rules, here.number + steps->numbers[way]);
    }
    if (is_near_mark) {
        expand_marked(state, here, g);
        return;
    }
    const bool is_open = !rules.has_terrain && rules.prunes && around == UINT8_MAX &&
                         node_arrival(node) == BY_ANY_MOVE;
    uint32_t moves =
        is_open ? natural_knight_moves(node_moves(node)) : legal_knight_moves(state, here.number);
    if (!is_open && !rules.has_terrain) {
        moves &= promising_moves(state, rules, here.number, g, moves);
    }
    for (; moves != 0; moves &= moves - 1) {
        const uint32_t move = lowest_bit(moves);
        const cell_ref next = {here.point + (uint32_t)(MOVE_Y[move] * (1 << 16) + MOVE_X[move]),
                               here.number + (uint32_t)MOVE_Y[move] * grid->stride +
                                   (uint32_t)MOVE_X[move]};
        const uint64_t after = !rules.has_terrain ? g + rules.prices.lengths[move] * grid->min_byte
                               : is_knight_move(move)
                                   ? g_after_knight(state, rules, g, here.number, next.number, move)
                                   : g_after(rules.prices, grid->costs, g, here.number, next.number,
                                             (direction)move, 1);
        relax(state, rules, (successor){next, here.point, after, BY_ANY_MOVE, move});
    }
}

static search_stop run_any(fast_search *state, uint64_t pause_at) {
    const policy rules = state->rules;
    policy usual = on_ground_of(rules, uniform_policy(0, 0, false));
    usual.jumps = true;
    const bool is_usual = is_common(rules) && !rules.has_terrain;
    if (grid_is_hexagonal(state->grid)) {
        return is_usual ? run_best_first(state, usual, expand_hexagon, pause_at)
                        : run_best_first(state, rules, expand_hexagon, pause_at);
    }
    return is_usual ? run_best_first(state, usual, expand_with_knights, pause_at)
                    : run_best_first(state, rules, expand_with_knights, pause_at);
}

static search_stop run(void *whole, uint64_t pause_at) {
    return astar_fast_run_weighted(whole, run_any, pause_at);
}

static bool begin(void *whole, search_task *task) {
    fast_search *const state = astar_fast_prepare(whole, task);
    if (state == NULL) {
        return false;
    }
    fast_ground *const ground = &((fast_state *)whole)->ground;
    if (grid_is_hexagonal(task->grid)) {
        build_hexagon_table(&ground->hexagons, task->grid);
    } else {
        state->rules.prunes &=
            !ground->counts_steps; /* Two knight's moves may then beat any others. */
    }
    state->rules.jumps = true;
    state->rules.heuristic.euclidean = false;
    return astar_fast_open_starts(state);
}

const search_method astar_fast_other_moves_method = {begin, run, astar_fast_trace};
