/* The inside of a field: Dijkstra's search without a goal, from all of the ends at once. */
#ifndef FIELD_FIELD_H
#define FIELD_FIELD_H

#include "astar/field.h"
#include "core/path.h"
#include "field/queue.h"

/* A reached cell's step holds the direction in which the fill came to it, and this flag. */
enum {
    STEP_DIRECTION = 0xF,
    STEP_EXPANDED = 0x10
};

struct astar_field {
    const astar_grid *grid;
    astar_allocator memory;
    astar_field_options options;
    point_list ends;
    pricing prices;
    uint64_t most_g;
    uint64_t revision;
    bool is_whole; /* false before the first fill, and after a failure */

    uint64_t *not_g; /* by cell: the complement of g, so that zeros are unreached */
    uint8_t *steps;
    uint32_t *nearest; /* unused with one end */
    uint32_t *reached; /* a list of cells */
    size_t reached_count;
    uint32_t *slots; /* by cell: its place in that list; kept from the first refresh on */
    bool has_slots;

    cell_queue queue;
    uint32_t key_shift; /* from a whole g to its key */
    double keys_a_unit; /* or from a real one */
    move_table moves;
};

static inline direction arrival_at(const astar_field *field, uint32_t cell) {
    return (direction)(field->steps[cell] & STEP_DIRECTION);
}

/* Forgets every cell, and opens the ends. Each of these returns false when out of memory. */
bool astar_field_restart(astar_field *field);

/* Also fits its keys to the grid's costs as they are now. */
bool astar_field_empty_queue(astar_field *field);

/* Opens the ends that are free and not yet open. */
bool astar_field_open_ends(astar_field *field);

/* Opens a cell by the cheapest step from its reached neighbours, if that improves on it. */
bool astar_field_pull(astar_field *field, uint32_t cell);

bool astar_field_spread(astar_field *field, uint64_t budget);

/* No open cell has a lower g. */
uint64_t astar_field_least_open(const astar_field *field);

#endif
