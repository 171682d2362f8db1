/* A link needs the same open ground from either end. So a scan from each subgoal lights up the
 * cells that are linked to it. A first round counts the sights, and a second stores them. */
#include "index/build.h"

typedef struct lamp {
    const builder *work;
    const subgoals *nodes;
    sight_table *table;
    uint64_t *lit;     /* by tile; zeros between subgoals */
    uint32_t *touched; /* the tiles where that is not 0 */
    size_t touched_count;
} lamp;

/* Of `all` the bits of a tile's row or column, which lie `apart`, those from `low` to `high`. */
static uint64_t span_in_tile(int32_t low, int32_t high, int32_t tile, uint64_t all, int32_t apart) {
    const int32_t before = MAX(low - tile * TILE_SIDE, 0);
    const int32_t after = MAX(tile * TILE_SIDE + TILE_SIDE - 1 - high, 0);
    return all << before * apart & all >> after * apart;
}

/* Lights a straight line of cells. */
static void light(lamp *self, astar_point one, astar_point other) {
    const astar_point low = {MIN(one.x, other.x), MIN(one.y, other.y)};
    const astar_point high = {MAX(one.x, other.x), MAX(one.y, other.y)};
    for (int32_t y = low.y / TILE_SIDE; y <= high.y / TILE_SIDE; y++) {
        const uint64_t rows =
            span_in_tile(low.y, high.y, y, UINT64_C(0x0101010101010101), TILE_SIDE);
        for (int32_t x = low.x / TILE_SIDE; x <= high.x / TILE_SIDE; x++) {
            const uint32_t tile = (uint32_t)y * self->table->tiles_across + (uint32_t)x;
            self->touched[self->touched_count] = tile;
            self->touched_count += self->lit[tile] == 0;
            self->lit[tile] |= rows * span_in_tile(low.x, high.x, x, UINT8_MAX, 1);
        }
    }
}

static uint32_t steps_to_stop(const subgoals *nodes, slant which, astar_point from, direction way,
                              uint32_t most) {
    return lane_scan(lane_plane(&nodes->scans, which), lane_position(&nodes->scans, way, from),
                     most);
}

/* Lights the cells up to a stop, and that too unless it is a wall or in shadow. */
static void light_ray(lamp *self, astar_point from, direction way, int32_t first, uint32_t steps,
                      uint32_t reach) {
    const bool is_seen =
        steps < reach && grid_is_free(self->nodes->grid, point_after(from, way, (int32_t)steps));
    const int32_t last = (int32_t)MIN(steps, reach) - !is_seen;
    if (first <= last) {
        light(self, point_after(from, way, first), point_after(from, way, last));
    }
}

static void light_quadrant(lamp *self, astar_point from, direction diagonal) {
    const subgoals *const nodes = self->nodes;
    const uint8_t *const surroundings = nodes->grid->surroundings;
    const slant which = slant_of(diagonal);
    uint32_t reach[2];
    for (size_t side = 0; side < 2; side++) {
        reach[side] = steps_to_stop(nodes, which, from, SIDES[diagonal][side], UINT32_MAX);
    }
    while (can_step(surroundings[grid_cell(nodes->grid, from)], diagonal)) {
        from = point_after(from, diagonal, 1);
        if (nodes->stops.at[which][surroundings[grid_cell(nodes->grid, from)]] != 0) {
            light(self, from, from);
            return;
        }
        for (int32_t side = 0; side < 2; side++) {
            const direction way = SIDES[diagonal][side];
            const uint32_t steps = steps_to_stop(nodes, which, from, way, reach[side]);
            light_ray(self, from, way, side, steps,
                      reach[side]); /* the first has the diagonal's cell */
            reach[side] = MIN(reach[side], steps);
        }
    }
}

static void light_around(lamp *self, astar_point from) {
    const subgoals *const nodes = self->nodes;
    const uint8_t surroundings = nodes->grid->surroundings[grid_cell(nodes->grid, from)];
    for (direction way = NORTH; way <= WEST; way++) {
        const uint32_t rising = steps_to_stop(nodes, RISING, from, way, UINT32_MAX);
        const uint32_t falling = steps_to_stop(nodes, FALLING, from, way, rising);
        light_ray(self, from, way, 1, MIN(rising, falling), UINT32_MAX);
    }
    for (direction way = NORTH_EAST; way < NO_DIRECTION; way++) {
        if (nodes->stops.at[slant_of(way)][surroundings] != 0) {
            light_quadrant(self, from, way);
        }
    }
}

/* Counts each tile's sights in `firsts`, or if there is room for them, stores them below that.
 * Says how many there are, but stops once they are more than `most`. */
static size_t light_all(lamp *self, size_t most) {
    sight_table *const table = self->table;
    size_t total = 0;
    for (uint32_t number = 0;
         number < self->nodes->count && total <= most && !*self->work->cancelled; number++) {
        if (number % 256 == 0) {
            report_progress(self->work, SHARE_AT_CORE);
        }
        const packed_point where = self->nodes->points[number];
        light_around(self, unpack_point(where));
        total += self->touched_count;
        while (self->touched_count > 0) {
            const uint32_t tile = self->touched[--self->touched_count];
            if (table->sights != NULL) {
                table->sights[--table->firsts[tile]] = (sight){self->lit[tile], {where, number}};
            } else {
                table->firsts[tile]++;
            }
            self->lit[tile] = 0;
        }
    }
    return total;
}

static bool fill_table(lamp *self, size_t tiles) {
    const builder *const work = self->work;
    sight_table *const table = self->table;
    const size_t count = light_all(self, work->limits.sights);
    if (count > work->limits.sights || *work->cancelled) {
        return true;
    }
    for (size_t tile = 0; tile < tiles; tile++) {
        table->firsts[tile + 1] += table->firsts[tile];
    }
    table->sights = memory_take(&work->index->memory, count, sizeof *table->sights);
    work->index->bytes += count * sizeof *table->sights;
    return table->sights != NULL && light_all(self, count) == count;
}

bool astar_index_list_sights(const builder *work) {
    astar_index *const index = work->index;
    const astar_grid *const grid = index->nodes.grid;
    sight_table *const table = &index->sights;
    table->tiles_across = (uint32_t)(grid->width - 1) / TILE_SIDE + 1;
    const size_t tiles = tile_of(table, (astar_point){grid->width - 1, grid->height - 1}) + 1;
    table->firsts = memory_zeroed(&index->memory, tiles + 1, sizeof *table->firsts);
    index->bytes += tiles * sizeof *table->firsts;
    lamp self = {work,
                 &index->nodes,
                 table,
                 memory_zeroed(&index->memory, tiles, sizeof *self.lit),
                 memory_take(&index->memory, tiles + 1, sizeof *self.touched),
                 0};
    const bool has_memory = table->firsts != NULL && self.lit != NULL && self.touched != NULL &&
                            fill_table(&self, tiles);
    memory_free(&index->memory, self.lit);
    memory_free(&index->memory, self.touched);
    return has_memory;
}
