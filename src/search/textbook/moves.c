/* Putting the kinds of move together. */
#include "search/textbook/moves.h"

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
    graph top = grid->ground == &astar_flat_ground && !rules->is_way_out
                    ? astar_neighbour_graph(rules)
                    : astar_step_graph(rules);
    for (size_t i = 0; i < COUNT_OF(layers); i++) {
        if (layers[i].is_needed) {
            stack->layers[i] = (move_layer){rules, top};
            top = layers[i].make(&stack->layers[i]);
        }
    }
    return top;
}

size_t astar_edges_between(move_rules rules, astar_point from, astar_point to,
                           edge edges[MAX_EDGES_BETWEEN]) {
    const astar_grid *const grid = rules.grid;
    move_stack stack = {.rules = rules};
    stack.rules.only_link_to = grid_cell(grid, to);
    const graph world = astar_stack_moves(&stack);
    const size_t listed = world.successors(world.context, grid_cell(grid, from), edges);
    size_t count = 0;
    for (size_t i = 0; i < listed; i++) {
        edges[count] = edges[i];
        edges[count].cost = edges[i].cost / STRAIGHT_COST * stack.rules.prices.unit;
        count += edges[i].to == stack.rules.only_link_to;
    }
    return count;
}
