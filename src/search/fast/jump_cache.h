/* A cache of the jumps that a planner has made, until the grid changes. A cell's jump points are
 * the same in every search whose goal is out of their way. So the cache changes no result. */
#ifndef FAST_JUMP_CACHE_H
#define FAST_JUMP_CACHE_H

#include "search/fast/node_table.h"

/* A jump point, as seen from the cell that jumps to it. */
typedef struct jump_point {
    cell_ref end;
    uint64_t way; /* From the top: the length, 8 bits of the arrival, and 8 of the moves onward. */
} jump_point;

FORCE_INLINE jump_point jump_point_at(cell_ref end, uint64_t length, direction arrival,
                                      direction_set moves) {
    return (jump_point){end, length << 16 | arrival << 8 | moves};
}

FORCE_INLINE uint64_t jump_point_length(jump_point made) {
    return made.way >> 16;
}

FORCE_INLINE direction jump_point_arrival(jump_point made) {
    return (direction)(made.way >> 8 & UINT8_MAX);
}

FORCE_INLINE direction_set jump_point_moves(jump_point made) {
    return made.way & UINT8_MAX;
}

/* Where a cell's jump points are stored, for one direction of arrival. */
typedef struct jump_record {
    uint32_t first;
    uint16_t count;
    uint8_t clear; /* They are valid if the goal's row and column are at least this far away. 0
                      marks an empty record. */
    uint8_t arrival;
} jump_record;

/* It starts as zeros. */
typedef struct jump_cache {
    node_table numbers;
    uint64_t revision; /* The grid's, or 0 if the cache holds for none. */
    size_t searches;   /* How many have used it since it was emptied. */
    bool has_given_up; /* It stays empty until the grid changes. */
    /* A record for each cell and direction of arrival; a diagonal shares a straight direction's.
     * Only the cells that an earlier search met have any, so one search between two edits pays
     * nothing. */
    jump_record (*records)[STRAIGHT_COUNT];
    size_t record_count;
    size_t record_capacity;
    jump_point *points;
    size_t point_count;
    size_t point_capacity;
} jump_cache;

/* Makes room for `more` cells. False when out of memory. */
bool astar_jump_cache_make_room(jump_cache *cache, const astar_allocator *memory, size_t more);

/* Prepares it for a search. It is emptied if the revision has changed, or is 0. */
void astar_jump_cache_begin(jump_cache *cache, uint64_t revision);

/* Stores a cell's jump points, if there is room. `record.first` is filled in. */
void astar_jump_cache_store(jump_cache *cache, uint32_t number, jump_record record,
                            const jump_point *found);

void astar_jump_cache_free(jump_cache *cache, const astar_allocator *memory);

/* The record that holds for a cell so many steps from the goal's row and column, or NULL. Its
 * number must be below `record_count`. */
FORCE_INLINE const jump_record *cached_jumps(const jump_cache *cache, uint32_t number,
                                             direction arrival, uint32_t clear) {
    const jump_record *const record = &cache->records[number][arrival % STRAIGHT_COUNT];
    return record->clear - 1U < clear && record->arrival == arrival ? record : NULL;
}

#endif
