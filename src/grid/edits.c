/* The log of edits is a quadtree. A leaf stands for a square of 16x16 cells, and each level above
 * doubles the side. Every node remembers when and where its square was last edited.
 *
 * A reader starts at the root, and skips the squares that have not changed since its revision. If
 * it has missed only a square's last edit, it gets that edit's rectangle. If it has missed more, it
 * looks at the four smaller squares, and of a leaf it takes the whole. */
#include "grid/grid.h"

enum {
    LEAF_SIDE = 16,
    /* Nearby edits, such as a unit's step, share a rectangle if that adds at most so many cells. */
    MAX_EXTRA_CELLS = 8
};

static_assert(LEAF_SIDE << (MAX_LOG_LEVELS - 1) >= ASTAR_MAX_SIDE, "one root covers any grid");

/* A rectangle in half the bytes. `right` and `bottom` are just outside it. */
typedef struct box {
    uint16_t left;
    uint16_t top;
    uint16_t right;
    uint16_t bottom;
} box;

typedef struct edit_node {
    uint64_t latest; /* the revision that the square's last edit made */
    uint64_t since;  /* `edited` covers all of the square's edits after this revision */
    box edited;
} edit_node;

/* A node's square: its level, and its column and row among the squares of that level. */
typedef struct square {
    int32_t level;
    int32_t column;
    int32_t row;
} square;

static astar_rectangle area_of(box edges) {
    return (astar_rectangle){edges.left, edges.top, edges.right - edges.left,
                             edges.bottom - edges.top};
}

/* The index of the square that holds a coordinate. */
static int32_t square_at(int32_t coordinate, int32_t level) {
    return coordinate / LEAF_SIDE >> level;
}

static int32_t squares_across(int32_t cells, int32_t level) {
    return square_at(cells - 1, level) + 1;
}

static edit_node *node_of(const astar_grid *grid, const edit_log *log, square at) {
    const int32_t index = at.row * squares_across(grid->width, at.level) + at.column;
    return log->nodes + log->level_starts[at.level] + index;
}

static box part_in_square(astar_rectangle area, square at) {
    const int32_t side = LEAF_SIDE << at.level;
    return (box){(uint16_t)MAX(area.x, at.column * side), (uint16_t)MAX(area.y, at.row * side),
                 (uint16_t)MIN(area.x + area.width, (at.column + 1) * side),
                 (uint16_t)MIN(area.y + area.height, (at.row + 1) * side)};
}

bool astar_edits_allocate(const astar_grid *grid, edit_log *log) {
    uint32_t total = 0;
    for (int32_t count = 0; count != 1; log->level_count++) {
        count = squares_across(grid->width, log->level_count) *
                squares_across(grid->height, log->level_count);
        log->level_starts[log->level_count] = total;
        total += (uint32_t)count;
    }
    log->nodes = memory_zeroed(&grid->memory, total, sizeof *log->nodes);
    return log->nodes != NULL;
}

static void record_in_node(edit_node *node, box edit, uint64_t revision) {
    const box old = node->edited;
    const box both = {MIN(old.left, edit.left), MIN(old.top, edit.top), MAX(old.right, edit.right),
                      MAX(old.bottom, edit.bottom)};
    const bool is_near = cells_of(area_of(both)) <= cells_of(area_of(edit)) + MAX_EXTRA_CELLS;
    *node = node->latest > 0 && is_near ? (edit_node){revision, node->since, both}
                                        : (edit_node){revision, node->latest, edit};
}

void astar_edits_record(const astar_grid *grid, edit_log *log, astar_rectangle area) {
    /* The first edit needs no record. So a grid that is never edited never touches the nodes. */
    if (++log->revision == 1) {
        return;
    }
    for (int32_t level = 0; level < log->level_count; level++) {
        const int32_t columns = squares_across(area.x + area.width, level);
        const int32_t rows = squares_across(area.y + area.height, level);
        for (square at = {level, 0, square_at(area.y, level)}; at.row < rows; at.row++) {
            for (at.column = square_at(area.x, level); at.column < columns; at.column++) {
                record_in_node(node_of(grid, log, at), part_in_square(area, at), log->revision);
            }
        }
    }
}

bool astar_edits_visit(const astar_grid *grid, const edit_log *log, uint64_t since,
                       bool (*visit)(void *context, astar_rectangle area), void *context) {
    if (since == 0) {
        return visit(context, grid_area(grid));
    }
    square stack[4 * MAX_LOG_LEVELS] = {{log->level_count - 1, 0, 0}};
    for (size_t count = 1; count > 0;) {
        const square at = stack[--count];
        const edit_node *const node = node_of(grid, log, at);
        if (node->latest <= since) {
            continue;
        }
        if (node->since <= since || at.level == 0) {
            const box edited =
                node->since <= since ? node->edited : part_in_square(grid_area(grid), at);
            if (!visit(context, area_of(edited))) {
                return false;
            }
            continue;
        }
        for (int32_t i = 3; i >= 0; i--) {
            const square child = {at.level - 1, 2 * at.column + i % 2, 2 * at.row + i / 2};
            if (child.column < squares_across(grid->width, child.level) &&
                child.row < squares_across(grid->height, child.level)) {
                stack[count++] = child;
            }
        }
    }
    return true;
}
