#include "grid/grid.h"

enum {
    LEAF_SIDE = 1 << WALL_LEAF_BITS
};

bool astar_wall_tree_allocate(wall_tree *tree, const astar_grid *grid) {
    uint32_t count = 0;
    wall_level level = {0};
    while (level.columns * level.rows != 1) {
        const int32_t bits = WALL_LEAF_BITS + tree->level_count;
        level =
            (wall_level){count, ((grid->width - 1) >> bits) + 1, ((grid->height - 1) >> bits) + 1};
        tree->levels[tree->level_count++] = level;
        count += (uint32_t)(level.columns * level.rows);
    }
    tree->boxes = memory_zeroed(&grid->memory, count, sizeof *tree->boxes);
    return tree->boxes != NULL;
}

static wall_box box_of_both(wall_box a, wall_box b) {
    if (a.right == 0 || b.right == 0) {
        return a.right == 0 ? b : a;
    }
    return (wall_box){MIN(a.left, b.left), MIN(a.top, b.top), MAX(a.right, b.right),
                      MAX(a.bottom, b.bottom)};
}

/* A bit for each of eight bytes that is 0, with the first byte's lowest. */
static uint32_t walls_among_eight(const uint8_t *bytes) {
    const uint64_t low_bits = UINT64_C(0x7F7F7F7F7F7F7F7F);
    const uint64_t word = load_word(bytes);
    const uint64_t zeros = ~(((word & low_bits) + low_bits) | word | low_bits);
    return (uint32_t)((zeros >> 7) * UINT64_C(0x0102040810204080) >> 56);
}

static wall_box box_of_leaf(const astar_grid *grid, astar_point node) {
    const astar_point corner = {node.x * LEAF_SIDE, node.y * LEAF_SIDE};
    const int32_t width = MIN(LEAF_SIDE, grid->width - corner.x);
    uint32_t columns = 0;
    uint32_t rows = 0;
    for (int32_t y = 0; y < MIN(LEAF_SIDE, grid->height - corner.y); y++) {
        const uint8_t *const row =
            grid->terrain.bytes + grid_cell(grid, (astar_point){corner.x, corner.y + y});
        const uint32_t second_half = width > 8 ? walls_among_eight(row + 8) : 0;
        const uint32_t walls = (walls_among_eight(row) | second_half << 8) & ((1U << width) - 1);
        columns |= walls;
        rows |= (uint32_t)(walls != 0) << y;
    }
    if (rows == 0) {
        return (wall_box){0};
    }
    const uint32_t x = (uint32_t)corner.x;
    const uint32_t y = (uint32_t)corner.y;
    return (wall_box){(uint16_t)(x + lowest_bit(columns)), (uint16_t)(y + lowest_bit(rows)),
                      (uint16_t)(x + highest_bit(columns) + 1),
                      (uint16_t)(y + highest_bit(rows) + 1)};
}

static wall_box box_of_children(const wall_tree *tree, int32_t level, astar_point node) {
    wall_box box = {0};
    for (int32_t which = 0; which < 4; which++) {
        box = box_of_both(box, wall_box_at(tree, level - 1, wall_child(node, which)));
    }
    return box;
}

void astar_wall_tree_update(wall_tree *tree, const astar_grid *grid, astar_rectangle area) {
    bool has_changed = true;
    for (int32_t level = 0; has_changed && level < tree->level_count; level++) {
        const int32_t bits = WALL_LEAF_BITS + level;
        const wall_level row = tree->levels[level];
        has_changed = false;
        for (astar_point node = {0, area.y >> bits}; node.y <= (area.y + area.height - 1) >> bits;
             node.y++) {
            for (node.x = area.x >> bits; node.x <= (area.x + area.width - 1) >> bits; node.x++) {
                wall_box *const kept =
                    &tree->boxes[row.first + (uint32_t)(node.y * row.columns + node.x)];
                const wall_box box =
                    level == 0 ? box_of_leaf(grid, node) : box_of_children(tree, level, node);
                has_changed |= memcmp(kept, &box, sizeof box) != 0;
                *kept = box;
            }
        }
    }
}
