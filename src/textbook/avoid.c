/* Avoided cells. The edges that would enter one are dropped, and nothing else changes. */
#include "textbook/avoid.h"

#include "textbook/moves.h"

/* A knight's move passes over two cells, unless a link has taken its place. */
static bool crosses_avoided(const move_rules *rules, edge step) {
    const astar_grid *const grid = rules->grid;
    const bool is_link = link_along(rules, step.from, step.to) != 0;
    const direction *const crosses = KNIGHT_CROSSES[step.move - DIRECTION_COUNT];
    const astar_point here = grid_point(grid, step.from);
    return !is_link && (rules->avoided[cell_after_move(grid, here, crosses[0])] != 0 ||
                        rules->avoided[cell_after_move(grid, here, crosses[1])] != 0);
}

static size_t list_allowed(const void *context, node_id cell, edge *edges) {
    const move_layer *const layer = context;
    const move_rules *const rules = layer->rules;
    const size_t steps = list_inner(layer, cell, edges);
    size_t count = 0;
    for (size_t i = 0; i < steps; i++) {
        const edge step = edges[i];
        edges[count] = step;
        count += rules->avoided[rules->is_backward ? cell : step.to] == 0 &&
                 !(is_knight_move(step.move) && crosses_avoided(rules, step));
    }
    return count;
}

graph astar_avoiding_graph(const move_layer *layer) {
    return (graph){layer->inner.node_count, layer->inner.max_edges, list_allowed, layer};
}

static void mark(avoided_cells *avoided, const astar_grid *grid, astar_points cells,
                 uint8_t value) {
    for (size_t i = 0; i < cells.count; i++) {
        avoided->marks[grid_cell(grid, cells.points[i])] = value;
    }
}

astar_status astar_avoid_set(avoided_cells *avoided, const astar_grid *grid,
                             const astar_allocator *memory, astar_points cells) {
    if (cells.count == 0 && avoided->cells.count == 0) {
        return ASTAR_OK;
    }
    if (avoided->marks == NULL) {
        avoided->marks = memory_zeroed(memory, grid_padded_cells(grid), 1);
        if (avoided->marks == NULL) {
            return ASTAR_ERROR_MEMORY;
        }
    }
    const astar_status status = astar_points_check(grid, cells);
    if (status != ASTAR_OK ||
        !ARRAY_RESERVE(memory, avoided->cells.points, avoided->cells.capacity, cells.count)) {
        return status != ASTAR_OK ? status : ASTAR_ERROR_MEMORY;
    }
    mark(avoided, grid, points_of(&avoided->cells), 0);
    mark(avoided, grid, cells, 1);
    return astar_points_copy(&avoided->cells, grid, memory, cells);
}

void astar_avoid_allow(avoided_cells *avoided, const astar_grid *grid, astar_points ends) {
    if (avoided->cells.count > 0) {
        mark(avoided, grid, ends, 0);
    }
}

void astar_avoid_free(avoided_cells *avoided, const astar_allocator *memory) {
    memory_free(memory, avoided->cells.points);
    memory_free(memory, avoided->marks);
}
