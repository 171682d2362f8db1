#include "search/fast/jump_cache.h"

#include "base/array.h"

enum {
    MAX_CACHED_CELLS = 1 << 16,
    POINTS_PER_CELL = 4,
    FEW_SEARCHES = 1000
};

/* The table grows last, because room in it is taken to mean room in the other arrays. */
bool astar_jump_cache_make_room(jump_cache *cache, const astar_allocator *memory, size_t more) {
    if (table_has_room(&cache->numbers, more)) {
        return true;
    }
    const size_t cells = MIN(table_next_room(&cache->numbers), MAX_CACHED_CELLS);
    return ARRAY_RESERVE(memory, cache->records, cache->record_capacity, cells) &&
           ARRAY_RESERVE(memory, cache->points, cache->point_capacity, cells * POINTS_PER_CELL) &&
           astar_table_grow(&cache->numbers, memory);
}

/* Among scattered walls, a few searches meet more cells than the cache can hold. Fetching a record
 * would then take longer than the scan, so the cache gives up. */
void astar_jump_cache_begin(jump_cache *cache, uint64_t revision) {
    const bool is_current = revision != 0 && revision == cache->revision;
    const bool is_full = cache->numbers.count > MAX_CACHED_CELLS;
    cache->has_given_up =
        is_current && (cache->has_given_up || (is_full && cache->searches < FEW_SEARCHES));
    if (!is_current || is_full || cache->has_given_up) {
        astar_table_restart(&cache->numbers);
        cache->record_count = cache->point_count = cache->searches = 0;
        cache->revision = revision;
    }
    cache->searches++;
    for (; cache->record_count < cache->numbers.count; cache->record_count++) {
        memset(cache->records[cache->record_count], 0, sizeof *cache->records);
    }
}

void astar_jump_cache_store(jump_cache *cache, uint32_t number, jump_record record,
                            const jump_point *found) {
    if (cache->point_count + record.count <= cache->point_capacity) {
        record.first = (uint32_t)cache->point_count;
        cache->records[number][record.arrival % STRAIGHT_COUNT] = record;
        memcpy(cache->points + record.first, found, record.count * sizeof *found);
        cache->point_count += record.count;
    }
}

void astar_jump_cache_free(jump_cache *cache, const astar_allocator *memory) {
    memory_free(memory, cache->numbers.slots);
    memory_free(memory, cache->records);
    memory_free(memory, cache->points);
}
