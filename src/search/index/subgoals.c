#include "search/index/subgoals.h"

static bool is_subgoal(const subgoals *all, uint32_t cell) {
    const uint8_t surroundings = all->grid->surroundings[cell];
    const uint32_t stops =
        all->stops.at[RISING][surroundings] | all->stops.at[FALLING][surroundings];
    return (all->grid->costs.bytes[cell] != ASTAR_WALL ? stops : 0) != 0;
}

void astar_subgoals_count(subgoals *all, const astar_grid *grid, const astar_allocator *memory) {
    *all = (subgoals){.grid = grid, .memory = memory};
    for (direction_set surroundings = 0; surroundings < 256; surroundings++) {
        for (direction corner = NORTH_EAST; corner < NO_DIRECTION; corner++) {
            if (!includes(surroundings, corner) && can_step(surroundings | only(corner), corner)) {
                all->stops.at[orientation_of(corner) == RISING ? FALLING : RISING][surroundings] =
                    0xF;
            }
        }
    }
    for (uint32_t cell = 0; cell < grid_padded_cells(grid); cell++) {
        all->count += is_subgoal(all, cell);
    }
}

bool astar_subgoals_collect(subgoals *all) {
    const astar_grid *const grid = all->grid;
    all->points = memory_take(all->memory, (size_t)all->count + 1, sizeof *all->points);
    all->words = memory_zeroed(all->memory, grid_padded_cells(grid) / 64 + 1, sizeof *all->words);
    if (all->points == NULL || all->words == NULL || !astar_bitboards_allocate(&all->scans, grid)) {
        return false;
    }
    astar_bitboards_write(&all->scans, grid, &all->stops, grid_area(grid));
    uint32_t count = 0;
    for (astar_point point = {0, 0}; point.y < grid->height; point.y++) {
        for (point.x = 0; point.x < grid->width; point.x++) {
            const uint32_t cell = grid_cell(grid, point);
            if (is_subgoal(all, cell)) {
                subgoal_word *const word = &all->words[cell / 64];
                word->before = word->bits == 0 ? count : word->before;
                word->bits |= UINT64_C(1) << cell % 64;
                all->points[count++] = pack_point(point);
            }
        }
    }
    return true;
}

void astar_subgoals_renumber(subgoals *all, uint32_t *numbers) {
    const uint32_t stride = all->grid->stride;
    all->numbers = numbers;
    for (uint32_t i = 0; i <= grid_padded_cells(all->grid) / 64; i++) {
        const uint32_t *number = numbers + all->words[i].before;
        for (uint64_t bits = all->words[i].bits; bits != 0; bits &= bits - 1) {
            const uint32_t cell = i * 64 + lowest_bit(bits) - stride - 1;
            all->points[*number++] =
                pack_point((astar_point){(int32_t)(cell % stride), (int32_t)(cell / stride)});
        }
    }
}

void astar_subgoals_free(subgoals *all) {
    memory_free(all->memory, all->points);
    memory_free(all->memory, all->words);
    memory_free(all->memory, all->numbers);
    memory_free(all->memory, all->scans.bits);
    *all = (subgoals){.memory = all->memory};
}

size_t astar_subgoals_bytes(const subgoals *all) {
    return all->count * (sizeof *all->points + sizeof *all->numbers) +
           grid_padded_cells(all->grid) / 64 * sizeof *all->words +
           PLANE_COUNT * all->scans.plane_bytes;
}

/* A scan stops at a wall or a subgoal. This keeps only the latter, without a branch. */
FORCE_INLINE void link_unless_wall(const astar_grid *grid, astar_point stop, link_list *links) {
    links->points[links->count] = pack_point(stop);
    links->count += grid->costs.bytes[grid_cell(grid, stop)] != ASTAR_WALL;
}

/* A straight scan that is repeated from each cell of a diagonal walk. A cell as far out as an
 * earlier stop has an equally short path through that stop, so `reach` only shrinks. */
typedef struct side_scan {
    direction way;
    uint32_t position;
    uint32_t stride;
    uint32_t reach;
} side_scan;

FORCE_INLINE void advance_side_scan(const astar_grid *grid, const uint8_t *bits, side_scan *side,
                                    astar_point from, link_list *links) {
    side->position += side->stride;
    const uint32_t steps = board_scan(bits, side->position, side->reach);
    if (steps < side->reach) {
        side->reach = steps;
        link_unless_wall(grid, point_after(from, side->way, (int32_t)steps), links);
    }
}

FORCE_INLINE void link_quadrant(const subgoals *all, astar_point from, direction diagonal,
                                const uint32_t reach[STRAIGHT_COUNT], link_list *links) {
    const astar_grid *const grid = all->grid;
    const bitboards *const scans = &all->scans;
    const uint8_t *const bits = board_plane(scans, orientation_of(diagonal));
    side_scan sides[2];
    for (size_t i = 0; i < 2; i++) {
        const direction way = SIDES[diagonal][i];
        sides[i] = (side_scan){way, board_position(scans, way, from),
                               scans->layout[way].per_step[diagonal], reach[way]};
    }
    for (uint32_t cell = grid_cell(grid, from); can_step(grid->surroundings[cell], diagonal);) {
        cell += grid->offsets[diagonal];
        from = point_after(from, diagonal, 1);
        if (all->stops.at[orientation_of(diagonal)][grid->surroundings[cell]] != 0) {
            links->points[links->count++] = pack_point(from);
            return;
        }
        links->work += 1 + (sides[0].reach + sides[1].reach) / BOARD_WINDOW;
        advance_side_scan(grid, bits, &sides[0], from, links);
        advance_side_scan(grid, bits, &sides[1], from, links);
    }
}

static void link_toward(const subgoals *all, astar_point from, direction_set ways,
                        link_list *links) {
    link_list found = {links->points, 0, links->work};
    uint32_t reach[PLANE_COUNT][STRAIGHT_COUNT];
    for (direction way = NORTH; way <= WEST; way++) {
        const uint32_t position = board_position(&all->scans, way, from);
        reach[RISING][way] = board_scan(board_plane(&all->scans, RISING), position, UINT32_MAX);
        reach[FALLING][way] = board_scan(board_plane(&all->scans, FALLING), position, UINT32_MAX);
        if (includes(ways, way)) {
            const uint32_t steps = MIN(reach[RISING][way], reach[FALLING][way]);
            link_unless_wall(all->grid, point_after(from, way, (int32_t)steps), &found);
        }
    }
    UNROLL(4)
    for (direction way = NORTH_EAST; way < NO_DIRECTION; way++) {
        if (includes(ways, way)) {
            link_quadrant(all, from, way, reach[orientation_of(way)], &found);
        }
    }
    *links = found;
}

void astar_subgoals_link_cell(const subgoals *all, astar_point from, link_list *links) {
    link_toward(all, from, only(NO_DIRECTION) - 1, links);
}

void astar_subgoals_link_node(const subgoals *all, uint32_t from, link_list *links) {
    const astar_point point = unpack_point(all->points[from]);
    const uint8_t surroundings = all->grid->surroundings[grid_cell(all->grid, point)];
    const direction_set rising = all->stops.at[RISING][surroundings] != 0 ? only(NORTH_EAST) : 0;
    const direction_set falling = all->stops.at[FALLING][surroundings] != 0 ? only(SOUTH_EAST) : 0;
    link_toward(all, point, only(EAST) | only(SOUTH) | rising | falling, links);
}
