#include "search/marked.h"

typedef enum brush {
    SET,
    CLEAR,
    RESTORE
} brush;

typedef struct painter {
    marked_cells *marked;
    const astar_grid *grid;
} painter;

static void paint_bits(uint8_t *bits, const uint8_t *lasting, uint32_t first, uint32_t last,
                       brush how) {
    for (uint32_t byte = first / 8; byte <= last / 8; byte++) {
        const uint32_t mask = (byte == first / 8 ? 0xFFU << first % 8 : 0xFFU) &
                              (byte == last / 8 ? 0xFFU >> (7 - last % 8) : 0xFFU);
        bits[byte] = (uint8_t)(how == RESTORE ? lasting[byte]
                               : how == SET   ? bits[byte] | mask
                                              : bits[byte] & ~mask);
    }
}

/* Paints the part of an area that is on the grid, in all four bitboards. */
static void paint(painter work, uint8_t *bits, astar_rectangle area, brush how) {
    area = area_grown(area, 0, 0, grid_area(work.grid));
    for (direction way = NORTH; way <= WEST && area.width > 0 && area.height > 0; way++) {
        const board_layout *const layout = &work.grid->scans.layout[way];
        const bool is_across = way >= EAST;
        const bool is_reversed = way == NORTH || way == WEST;
        const uint32_t length = (uint32_t)(is_across ? area.width : area.height) - 1;
        uint32_t first = board_position(&work.grid->scans, way, (astar_point){area.x, area.y}) -
                         is_reversed * length;
        for (int32_t line = is_across ? area.height : area.width; line > 0; line--) {
            paint_bits(bits, work.marked->lasting, first, first + length, how);
            first += is_across ? layout->per_y : layout->per_x;
        }
    }
}

static void paint_for_good(painter work, astar_rectangle area, brush how) {
    paint(work, work.marked->lasting, area, how);
    paint(work, work.marked->bits, area, how);
}

static void mark_link_end(painter work, astar_point end) {
    paint_for_good(work, (astar_rectangle){end.x - 1, end.y - 1, 3, 3}, SET);
}

static void mark_edges(painter work, astar_rectangle area) {
    const astar_grid *const grid = work.grid;
    for (int32_t far = 0; far < 2; far++) {
        if (grid_wraps(grid, ASTAR_WRAP_X)) {
            paint_for_good(work, (astar_rectangle){far * (grid->width - 1), area.y, 1, area.height},
                           SET);
        }
        if (grid_wraps(grid, ASTAR_WRAP_Y)) {
            paint_for_good(work, (astar_rectangle){area.x, far * (grid->height - 1), area.width, 1},
                           SET);
        }
    }
}

/* It goes through the links or through the cells, whichever are fewer. */
static bool mark_again(void *context, astar_rectangle edited) {
    const painter work = *(painter *)context;
    const astar_grid *const grid = work.grid;
    const link_set *const set = &grid->links;
    const astar_rectangle area = area_grown(edited, 1, 1, grid_area(grid));
    const astar_rectangle around = area_grown(area, 1, 1, grid_area(grid));
    if (work.marked->changes > 0) {
        paint_for_good(work, area, CLEAR);
    }
    mark_edges(work, area);
    const bool has_few_links = 32 * set->count < cells_of(around);
    for (size_t i = 0; has_few_links && i < set->count; i++) {
        mark_link_end(work, set->links[i].from);
        mark_link_end(work, set->links[i].to);
    }
    for (uint32_t i = 0; !has_few_links && i < cells_of(around); i++) {
        const astar_point cell = {around.x + (int32_t)i % around.width,
                                  around.y + (int32_t)i / around.width};
        if (has_links_at(set, grid_cell(grid, cell))) {
            mark_link_end(work, cell);
        }
    }
    return true;
}

/* An area that sticks out over a joined edge comes in again at the opposite one. */
static void paint_areas(painter work, brush how) {
    const astar_grid *const grid = work.grid;
    for (size_t i = 0; i < work.marked->area_count; i++) {
        const astar_rectangle area = work.marked->areas[i];
        for (int32_t y = area.y + area.height > grid->height ? -1 : 0; y <= (area.y < 0); y++) {
            for (int32_t x = area.x + area.width > grid->width ? -1 : 0; x <= (area.x < 0); x++) {
                if (how == RESTORE || ((x == 0 || grid_wraps(grid, ASTAR_WRAP_X)) &&
                                       (y == 0 || grid_wraps(grid, ASTAR_WRAP_Y)))) {
                    paint(work, work.marked->bits,
                          (astar_rectangle){area.x + x * grid->width, area.y + y * grid->height,
                                            area.width, area.height},
                          how);
                }
            }
        }
    }
}

bool astar_marked_set(marked_cells *marked, const astar_grid *grid, const astar_allocator *memory,
                      const avoided_cells *avoided, astar_points goals) {
    const size_t avoided_count = avoided != NULL ? avoided->count : 0;
    const uint64_t avoided_changes = goals.count > 0   ? 0
                                     : avoided != NULL ? avoided->changes + 1
                                                       : 1;
    const bool is_grid_new = marked->revision == 0 ||
                             MAX(grid->links.revision, grid->ground_revision) > marked->revision;
    if (!is_grid_new && avoided_changes != 0 && avoided_changes == marked->avoided_changes) {
        return true;
    }
    if (marked->bits == NULL) {
        marked->bits = memory_zeroed(memory, 2, grid->scans.plane_bytes);
    }
    if (marked->bits == NULL ||
        !ARRAY_RESERVE(memory, marked->areas, marked->area_capacity, avoided_count + goals.count)) {
        return false;
    }
    painter work = {marked, grid};
    marked->lasting = marked->bits + grid->scans.plane_bytes;
    paint_areas(work, RESTORE);
    if (marked->revision == 0 || grid->ground_revision > marked->revision) {
        mark_again(&work, grid_area(grid));
    } else if (is_grid_new) {
        astar_edits_visit(grid, &grid->edits, marked->revision, mark_again, &work);
    }
    marked->revision = is_grid_new ? grid->edits.revision : marked->revision;
    marked->area_count = 0;
    for (size_t i = 0; i < avoided_count; i++) {
        const astar_point cell = avoided->cells[i];
        const int32_t before = avoided->marked.before + 1;
        const int32_t side = before + avoided->marked.after + 2;
        marked->areas[marked->area_count++] =
            (astar_rectangle){cell.x - before, cell.y - before, side, side};
    }
    for (size_t i = 0; i < goals.count; i++) {
        marked->areas[marked->area_count++] =
            (astar_rectangle){goals.points[i].x, goals.points[i].y, 1, 1};
    }
    paint_areas(work, SET);
    marked->avoided_changes = avoided_changes;
    marked->changes++;
    return true;
}

void astar_marked_free(marked_cells *marked, const astar_allocator *memory) {
    memory_free(memory, marked->bits);
    memory_free(memory, marked->areas);
}
