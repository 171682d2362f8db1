/* The jumps that a planner has made on a grid, kept until the grid changes. A cell's jump points
 * are the same in every search whose goal lies out of their way, so most need not be looked for
 * again. That changes no result. */
#ifndef CORE_JUMP_MEMORY_H
#define CORE_JUMP_MEMORY_H

#include "core/numbering.h"

/* A jump point, as seen from the cell before it. */
typedef struct landing {
    spot end;
    uint64_t way; /* from the top: the length, the arrival in 8 bits, and the moves onward in 8 */
} landing;

FORCE_INLINE landing landing_at(spot end, uint64_t length, direction arrival, direction_set moves) {
    return (landing){end, length << 16 | arrival << 8 | moves};
}

FORCE_INLINE uint64_t landing_length(landing made) {
    return made.way >> 16;
}

FORCE_INLINE direction landing_arrival(landing made) {
    return (direction)(made.way >> 8 & UINT8_MAX);
}

FORCE_INLINE direction_set landing_moves(landing made) {
    return made.way & UINT8_MAX;
}

/* Where a cell's landings are, for one direction of arrival. */
typedef struct jump_record {
    uint32_t first;
    uint16_t count;
    uint8_t clear; /* the steps from the goal's row and column at which they hold; 0 for never */
    uint8_t arrival;
} jump_record;

/* It starts as zeros. */
typedef struct jump_memory {
    numbering numbers;
    uint64_t revision; /* of the grid; 0 if it holds for none */
    size_t searches;   /* since it last forgot all */
    bool has_given_up; /* on this revision */
    /* By number, and by arrival as far as that fits. Only the cells that an earlier search met have
     * any, so one search between two edits never touches them. */
    jump_record (*records)[STRAIGHT_COUNT];
    size_t record_count;
    size_t record_capacity;
    landing *landings;
    size_t landing_count;
    size_t landing_capacity;
} jump_memory;

/* For `more` numbers, and as many records. False when out of memory. */
bool astar_jumps_make_room(jump_memory *kept, const astar_allocator *memory, size_t more);

/* Readies it for a search, and forgets all if the revision is another, or 0. */
void astar_jumps_begin(jump_memory *kept, uint64_t revision);

/* Keeps a cell's landings, if there is room. `record.first` is filled in. */
void astar_jumps_keep(jump_memory *kept, uint32_t number, jump_record record, const landing *found);

void astar_jumps_free(jump_memory *kept, const astar_allocator *memory);

/* The record that holds for a cell so many steps from the goal's row and column, or NULL. Its
 * number must be below `record_count`. */
FORCE_INLINE const jump_record *recall_jumps(const jump_memory *kept, uint32_t number,
                                             direction arrival, uint32_t clear) {
    const jump_record *const record = &kept->records[number][arrival % STRAIGHT_COUNT];
    return record->clear - 1U < clear && record->arrival == arrival ? record : NULL;
}

#endif
