/* The inside of a field.
 *
 * The grid is cut into tiles. A tile's window is the tile with the next column and row, or two of
 * each for knight's moves, so every step lies inside some window. A heap orders the tiles by the
 * lowest cost that has changed in them, and the kernel sweeps one window at a time. Where that
 * makes little progress, as in a maze, Dijkstra's algorithm takes over for a while. Both give the
 * same costs and the same next steps.
 *
 * The next steps form a tree for each end. A cell's children are the cells whose next step leads to
 * it. A slice is the work of one call, such as astar_field_step. */
#ifndef FIELD_FIELD_H
#define FIELD_FIELD_H

#include "astar/field.h"
#include "grid/geometry/avoid.h"
#include "search/fast/heuristic.h"
#include "search/fast/open_list.h"
#include "search/field/window.h"
#include "search/frame.h"
#include "search/packed_point.h"
#include "search/path.h"
#include "search/textbook/moves.h"

enum {
    TILE_SIDE = WINDOW_SIDE - 1,
    KNIGHT_TILE_SIDE = WINDOW_SIDE - 2
};

typedef struct tile {
    double key;         /* It is valid only while the tile is queued. */
    uint32_t first_end; /* Its ends form a list. They count from 1, and 0 ends the list. */
    uint32_t tree_sum;  /* See reached.c. */
    uint32_t last_pass; /* The fill or refresh that last swept it. */
    uint8_t reached;    /* How many of its cells were reached when the last slice ended. */
    bool is_queued;
    bool is_changed; /* Some of its cells may have changed in this slice. */
    bool is_used;    /* It must be cleared before the next fill. */
} tile;

typedef struct field_end {
    astar_point cell;
    double g;
    uint32_t next_in_tile;
} field_end;

typedef struct number_list {
    uint32_t *numbers;
    size_t count;
    size_t capacity;
} number_list;

typedef struct changed_cells {
    astar_point cells[WINDOW_CELLS];
    size_t count;
} changed_cells;

struct astar_field {
    const astar_grid *grid;
    astar_allocator memory;
    astar_field_options options; /* Its limit is in cells. */
    frame units;
    field_end *ends;
    size_t end_count;
    size_t end_capacity;
    double lowest_start; /* The range of the ends' starting costs, widened to include 0. */
    double highest_start;
    uint64_t revision;
    bool is_begun;
    bool is_valid; /* It is false after a failure. */

    /* These have an item for each cell. */
    uint64_t *costs;
    uint8_t *next;
    uint32_t *nearest; /* It is not used with only one end. */
    uint32_t *linked;  /* Where a next step by a link leads. It is NULL until the grid has links. */

    tile *tiles;
    int32_t tile_side;
    int32_t tile_columns;
    int32_t tile_rows;
    number_list used_tiles;
    number_list changed_tiles;
    size_t reached_count;

    /* What is still to be done. It is in the open list during Dijkstra's algorithm, and else in the
     * queue of tiles. */
    number_list dropped; /* Cells that lost their cost, and whose children are not yet checked. */
    size_t drops_left;   /* After so many more, a refresh gives up and fills the field anew. */
    heap tile_queue;
    open_list open;
    bucket_ring ring;
    bool uses_dijkstra;
    int64_t credit; /* When this falls below 0, the other method takes over. It counts cells. */
    uint64_t spare_budget; /* What the last slice left over, because a window needs more. */
    uint64_t progress;     /* The cells that this pass has improved, roughly. */
    uint32_t pass;         /* It counts the fills and refreshes. */

    sweep_kernel kernel;
    sweep_rules rules;
    bool is_any_angle; /* Its options then hold the steps that the triangles lie between. */
    bool can_sweep;
    bool has_patches;
    bool has_plain_moves;
    bool prunes; /* Dijkstra's algorithm tries only canonical moves. A refresh never does that. */
    avoided_cells avoided;
    double min_price;
    move_table legal;
    move_stack moves[2]; /* The next two graphs are made from these. */
    graph outward;       /* Its edges lead away from the ends. */
    graph inward;
    step_patch *patches; /* It is NULL until there are links or avoided cells. */
    edge *edges;         /* It has room for a cell's edges in both graphs. */
    size_t edge_capacity;

    /* A sweep toward a goal has a task, and stops at the cheapest of its goals. */
    search_task *task;
    goal_box goal_bounds;
    double goal_g;
    search_counts counts;
};

static inline double field_g(const astar_field *field, uint32_t cell) {
    return cost_from_stored(field->costs[cell]);
}

static inline double field_cost_of(const astar_field *field, double g) {
    return g / STRAIGHT_COST * field->rules.prices.unit;
}

static inline uint32_t tile_of(const astar_field *field, astar_point cell) {
    /* Dividing by a constant is many times faster. */
    const uint32_t x = (uint32_t)cell.x;
    const uint32_t y = (uint32_t)cell.y;
    const uint32_t columns = (uint32_t)field->tile_columns;
    return field->tile_side == KNIGHT_TILE_SIDE
               ? y / KNIGHT_TILE_SIDE * columns + x / KNIGHT_TILE_SIDE
               : y / TILE_SIDE * columns + x / TILE_SIDE;
}

/* A tile's own cells. */
static inline astar_rectangle tile_area(const astar_field *field, uint32_t number) {
    const int32_t side = field->tile_side;
    const int32_t x = (int32_t)number % field->tile_columns * side;
    const int32_t y = (int32_t)number / field->tile_columns * side;
    return (astar_rectangle){x, y, MIN(side, field->grid->width - x),
                             MIN(side, field->grid->height - y)};
}

/* Whether this fill or refresh has swept a tile, and has not queued it again. */
static inline bool tile_is_done(const astar_field *field, uint32_t number) {
    return field->tiles[number].last_pass == field->pass && !field->tiles[number].is_queued;
}

/* This cannot fail, since both lists have room for every tile. */
static inline void mark_changed(astar_field *field, uint32_t number) {
    tile *const marked = &field->tiles[number];
    if (UNLIKELY(!marked->is_changed)) {
        field->changed_tiles.numbers[field->changed_tiles.count++] = number;
        if (!marked->is_used) {
            field->used_tiles.numbers[field->used_tiles.count++] = number;
        }
        marked->is_changed = marked->is_used = true;
    }
}

/* A heap's keys are whole numbers. These sort as the costs do, whatever their sign. */
FORCE_INLINE uint64_t key_from_cost(double g) {
    const uint64_t bits = bits_of(g);
    return bits ^ ((uint64_t)((int64_t)bits >> 63) | UINT64_C(1) << 63);
}

FORCE_INLINE double cost_from_key(uint64_t key) {
    return real_of(key ^ (key >> 63 != 0 ? UINT64_C(1) << 63 : UINT64_MAX));
}

/* The cell that a reached cell's next step leads to. It must not be at an end. */
static inline uint32_t next_cell(const astar_field *field, uint32_t cell) {
    const uint32_t move = field->next[cell] - (uint32_t)NEXT_FIRST_MOVE;
    if (field->has_plain_moves) {
        return cell + field->grid->offsets[move];
    }
    return move == LINK_MOVE ? field->linked[cell]
                             : cell_after_move(field->grid, grid_point(field->grid, cell), move);
}

/* The next step of a cell that is reached by this outward move. */
static inline uint8_t code_back_from(uint32_t move) {
    return (uint8_t)(NEXT_FIRST_MOVE + reverse_move(move));
}

/* Whether reaching a cell by an outward move, at this cost, gives it a better cost or next step. */
FORCE_INLINE bool is_improved_by(const astar_field *field, uint32_t cell, uint32_t move,
                                 double offered) {
    const double known = field_g(field, cell);
    return offered <= MIN(known, field->rules.max_g) &&
           (offered < known || code_back_from(move) < field->next[cell]);
}

/* What a step outward adds to g, where the moves are plain. */
FORCE_INLINE double plain_step_cost(const astar_field *field, uint32_t cell, direction way) {
    const astar_grid *const grid = field->grid;
    return (double)step_length(way) *
           price_between(field->rules.prices, grid->costs, cell, cell + grid->offsets[way]);
}

/* Whether an outward edge leads to a child of its first cell. */
static inline bool leads_to_child(const astar_field *field, uint32_t cell, edge step) {
    return field->next[step.to] == code_back_from(step.move) &&
           (step.move != LINK_MOVE || field->linked[step.to] == cell);
}

/* A cell of the window at this corner. Off the grid it is cell 0, which is a wall. */
static inline uint32_t window_cell(const astar_grid *grid, astar_point corner, int32_t x,
                                   int32_t y) {
    const astar_point cell = grid_wrap(grid, (astar_point){corner.x + x, corner.y + y});
    return cell.x < grid->width && cell.y < grid->height ? grid_cell(grid, cell) : 0;
}

static inline void note_if_goal(astar_field *field, uint32_t cell) {
    if (task_is_goal(field->task, cell) && field_g(field, cell) < field->goal_g) {
        field->goal_g = field_g(field, cell);
        field->task->reached = grid_point(field->grid, cell);
    }
}

/* As astar_field_create, with memory that need not be the grid's. */
astar_status astar_field_create_in(const astar_grid *grid, const astar_allocator *memory,
                                   astar_field **field);

/* As astar_field_begin, in a world's units. No cell of `kept` is avoided. */
astar_status astar_field_begin_in(astar_field *field, astar_points ends,
                                  const astar_field_options *options, frame units,
                                  astar_points kept);

/* Where these return false, they are out of memory. */

/* fill.c: Takes the rules from the grid as it is now. */
bool astar_field_set_rules(astar_field *field);
/* Forgets every cell, and starts from the ends. */
bool astar_field_restart(astar_field *field);
/* Gives the free ends in a tile their starting costs, where those are the best. */
bool astar_field_seed(astar_field *field, uint32_t number);
/* Goes on for about so many cells. */
bool astar_field_advance(astar_field *field, uint64_t budget);
/* The lowest key that is still queued, or infinity. */
double astar_field_lowest_key(const astar_field *field);

/* tiles.c: Queues a tile, or lowers its key. */
bool astar_field_queue_tile(astar_field *field, uint32_t number, double key);
/* Queues every tile whose window holds this cell. */
bool astar_field_queue_around(astar_field *field, astar_point cell, double key);
/* Queues a tile by the lowest cost in its window, unless none is reached. */
bool astar_field_queue_whole(astar_field *field, uint32_t number);
/* Makes sure that the queue's first entry is a tile that is waiting. */
void astar_field_drop_old_entries(astar_field *field);
/* Sweeps the first tile of the queue. */
bool astar_field_sweep_next(astar_field *field);

/* yaw.c: The direction from a cell toward its end, in the caller's units; else NaN. */
double astar_field_yaw(const astar_field *field, astar_point cell);

/* patches.c: Lists the steps in a window that the kernel cannot price. */
void astar_field_list_patches(astar_field *field, window *view);

/* Passes the costs in a window on along its links. */
bool astar_field_follow_links(astar_field *field, const window *view);

/* small_changes.c: Spreads the change of some cells as far as the list has room, and queues the
 * tiles that must do the rest. The moves must be plain, and there must be no goal. */
bool astar_field_follow_changes(astar_field *field, changed_cells *changed);

/* dijkstra.c: Expands at most `budget` cells of the queue, and takes them off the budget. */
bool astar_field_expand_cells(astar_field *field, uint64_t *budget);
/* No open cell costs less than this. */
double astar_field_lowest_open(const astar_field *field);
/* Each hands all that is still to be done to the other method. */
bool astar_field_switch_to_dijkstra(astar_field *field);
bool astar_field_switch_to_sweeps(astar_field *field);

/* refresh.c: Checks the children of dropped cells, within the budget. */
bool astar_field_propagate_drops(astar_field *field, uint64_t *budget);

/* reached.c: Brings the nearest ends and the counts up to date, in the tiles that have changed. */
bool astar_field_end_slice(astar_field *field);
/* Makes every cell unreached, in time for those that were reached. */
void astar_field_clear(astar_field *field);

#endif
