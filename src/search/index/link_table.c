/* Fills the link table. A link between a cell and a subgoal needs the same free cells from either
 * end. So one scan from each subgoal marks all the cells that are linked to it. A first pass counts
 * each tile's links, and a second stores them. */
#include "search/index/build.h"

typedef struct marker {
    const builder *work;
    const subgoals *nodes;
    link_table *table;
    uint64_t *marks;   /* by tile; zeros between subgoals */
    uint32_t *touched; /* the tiles where that is not 0 */
    size_t touched_count;
} marker;

/* A mask for the cells from `low` to `high` in one row or column of a tile. `all` is the mask of
 * the whole row or column, and its bits are `apart` places apart. */
static uint64_t span_in_tile(int32_t low, int32_t high, int32_t tile, uint64_t all, int32_t apart) {
    const int32_t before = MAX(low - tile * TILE_SIDE, 0);
    const int32_t after = MAX(tile * TILE_SIDE + TILE_SIDE - 1 - high, 0);
    return all << before * apart & all >> after * apart;
}

/* Marks a horizontal or vertical line of cells. */
static void mark_line(marker *self, astar_point one, astar_point other) {
    const astar_point low = {MIN(one.x, other.x), MIN(one.y, other.y)};
    const astar_point high = {MAX(one.x, other.x), MAX(one.y, other.y)};
    for (int32_t y = low.y / TILE_SIDE; y <= high.y / TILE_SIDE; y++) {
        const uint64_t rows =
            span_in_tile(low.y, high.y, y, UINT64_C(0x0101010101010101), TILE_SIDE);
        for (int32_t x = low.x / TILE_SIDE; x <= high.x / TILE_SIDE; x++) {
            const uint32_t tile = (uint32_t)y * self->table->tiles_across + (uint32_t)x;
            self->touched[self->touched_count] = tile;
            self->touched_count += self->marks[tile] == 0;
            self->marks[tile] |= rows * span_in_tile(low.x, high.x, x, UINT8_MAX, 1);
        }
    }
}

static uint32_t steps_to_stop(const subgoals *nodes, orientation which, astar_point from,
                              direction way, uint32_t limit) {
    return board_scan(board_plane(&nodes->scans, which), board_position(&nodes->scans, way, from),
                      limit);
}

/* Marks the cells along a scan. The cell that stopped it is included, unless it is a wall or lies
 * beyond `reach`. */
static void mark_ray(marker *self, astar_point from, direction way, int32_t first, uint32_t steps,
                     uint32_t reach) {
    const bool includes_stop =
        steps < reach && grid_is_free(self->nodes->grid, point_after(from, way, (int32_t)steps));
    const int32_t last = (int32_t)MIN(steps, reach) - !includes_stop;
    if (first <= last) {
        mark_line(self, point_after(from, way, first), point_after(from, way, last));
    }
}

static void mark_quadrant(marker *self, astar_point from, direction diagonal) {
    const subgoals *const nodes = self->nodes;
    const uint8_t *const surroundings = nodes->grid->surroundings;
    const orientation which = orientation_of(diagonal);
    uint32_t reach[2];
    for (size_t side = 0; side < 2; side++) {
        reach[side] = steps_to_stop(nodes, which, from, SIDES[diagonal][side], UINT32_MAX);
    }
    while (can_step(surroundings[grid_cell(nodes->grid, from)], diagonal)) {
        from = point_after(from, diagonal, 1);
        if (nodes->stops.at[which][surroundings[grid_cell(nodes->grid, from)]] != 0) {
            mark_line(self, from, from);
            return;
        }
        for (int32_t side = 0; side < 2; side++) {
            const direction way = SIDES[diagonal][side];
            const uint32_t steps = steps_to_stop(nodes, which, from, way, reach[side]);
            /* Only the first of the two rays includes the cell on the diagonal. */
            mark_ray(self, from, way, side, steps, reach[side]);
            reach[side] = MIN(reach[side], steps);
        }
    }
}

static void mark_around(marker *self, astar_point from) {
    const subgoals *const nodes = self->nodes;
    const uint8_t surroundings = nodes->grid->surroundings[grid_cell(nodes->grid, from)];
    for (direction way = NORTH; way <= WEST; way++) {
        const uint32_t rising = steps_to_stop(nodes, RISING, from, way, UINT32_MAX);
        const uint32_t falling = steps_to_stop(nodes, FALLING, from, way, rising);
        mark_ray(self, from, way, 1, MIN(rising, falling), UINT32_MAX);
    }
    for (direction way = NORTH_EAST; way < NO_DIRECTION; way++) {
        if (nodes->stops.at[orientation_of(way)][surroundings] != 0) {
            mark_quadrant(self, from, way);
        }
    }
}

/* On the first pass, counts each tile's links in `firsts`. On the second, stores them. Returns
 * their total, and stops early once that is above `limit`. */
static size_t mark_all(marker *self, size_t limit) {
    link_table *const table = self->table;
    size_t total = 0;
    for (uint32_t number = 0;
         number < self->nodes->count && total <= limit && !*self->work->cancelled; number++) {
        if (number % 256 == 0) {
            report_progress(self->work, SHARE_AT_CORE);
        }
        const packed_point where = self->nodes->points[number];
        mark_around(self, unpack_point(where));
        total += self->touched_count;
        while (self->touched_count > 0) {
            const uint32_t tile = self->touched[--self->touched_count];
            if (table->links != NULL) {
                table->links[--table->firsts[tile]] =
                    (tile_link){self->marks[tile], {where, number}};
            } else {
                table->firsts[tile]++;
            }
            self->marks[tile] = 0;
        }
    }
    return total;
}

static bool fill_table(marker *self, size_t tiles) {
    const builder *const work = self->work;
    link_table *const table = self->table;
    const size_t count = mark_all(self, work->limits.tile_links);
    if (count > work->limits.tile_links || *work->cancelled) {
        return true;
    }
    for (size_t tile = 0; tile < tiles; tile++) {
        table->firsts[tile + 1] += table->firsts[tile];
    }
    table->links = memory_take(&work->index->memory, count, sizeof *table->links);
    work->index->bytes += count * sizeof *table->links;
    return table->links != NULL && mark_all(self, count) == count;
}

bool astar_index_fill_link_table(const builder *work) {
    astar_index *const index = work->index;
    const astar_grid *const grid = index->nodes.grid;
    link_table *const table = &index->link_table;
    table->tiles_across = (uint32_t)(grid->width - 1) / TILE_SIDE + 1;
    const size_t tiles = tile_of(table, (astar_point){grid->width - 1, grid->height - 1}) + 1;
    table->firsts = memory_zeroed(&index->memory, tiles + 1, sizeof *table->firsts);
    index->bytes += tiles * sizeof *table->firsts;
    marker self = {work,
                   &index->nodes,
                   table,
                   memory_zeroed(&index->memory, tiles, sizeof *self.marks),
                   memory_take(&index->memory, tiles + 1, sizeof *self.touched),
                   0};
    const bool has_memory = table->firsts != NULL && self.marks != NULL && self.touched != NULL &&
                            fill_table(&self, tiles);
    memory_free(&index->memory, self.marks);
    memory_free(&index->memory, self.touched);
    return has_memory;
}
