/* Putting the kinds of move together. */
#include "textbook/moves.h"

graph astar_stack_moves(move_stack *stack) {
    const move_rules *const rules = &stack->rules;
    const astar_grid *const grid = rules->grid;
    const struct {
        bool is_needed;
        graph (*make)(const move_layer *layer);
    } layers[] = {{rules->neighbours == ASTAR_NEIGHBOURS_16, astar_knight_graph},
                  {grid->ground->heights != NULL, astar_slope_graph},
                  {grid->links.count > 0, astar_link_graph},
                  {rules->avoided != NULL, astar_avoiding_graph}};
    graph top =
        grid->ground == &astar_flat_ground ? astar_neighbour_graph(rules) : astar_step_graph(rules);
    for (size_t i = 0; i < COUNT_OF(layers); i++) {
        if (layers[i].is_needed) {
            stack->layers[i] = (move_layer){rules, top};
            top = layers[i].make(&stack->layers[i]);
        }
    }
    return top;
}

edge astar_edge_between(const astar_grid *grid, const astar_options *options, astar_point from,
                        astar_point to) {
    move_stack stack = {.rules = {.grid = grid,
                                  .costs = grid->costs,
                                  .neighbours = options->neighbours,
                                  .cut_corners = options->cut_corners,
                                  .prices = terrain_pricing(grid, options->step_cost, false),
                                  .only_link_to = grid_cell(grid, to)}};
    const graph world = astar_stack_moves(&stack);
    edge edges[MOVE_COUNT + 1];
    edge best = {grid_cell(grid, from), grid_cell(grid, to), HUGE_VAL, LINK_MOVE};
    const size_t count = world.successors(world.context, best.from, edges);
    for (size_t i = 0; i < count; i++) {
        best = edges[i].to == best.to && edges[i].cost < best.cost ? edges[i] : best;
    }
    best.cost = best.cost / STRAIGHT_COST * stack.rules.prices.unit;
    return best;
}
