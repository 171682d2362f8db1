#include "core/jump_memory.h"

#include "base/array.h"

enum {
    MOST_KEPT_CELLS = 1 << 16,
    LANDINGS_A_CELL = 4,
    FEW_SEARCHES = 1000
};

/* The numbers grow last, since their room stands for that of all. */
bool astar_jumps_make_room(jump_memory *kept, const astar_allocator *memory, size_t more) {
    if (numbering_has_room(&kept->numbers, more)) {
        return true;
    }
    const size_t cells = MIN(numbering_next_room(&kept->numbers), MOST_KEPT_CELLS);
    return ARRAY_RESERVE(memory, kept->records, kept->record_capacity, cells) &&
           ARRAY_RESERVE(memory, kept->landings, kept->landing_capacity, cells * LANDINGS_A_CELL) &&
           astar_numbering_grow(&kept->numbers, memory);
}

/* Where a few searches meet more cells than can be kept, as among scattered walls, fetching a
 * record would take longer than the scan. */
void astar_jumps_begin(jump_memory *kept, uint64_t revision) {
    const bool is_current = revision != 0 && revision == kept->revision;
    const bool is_full = kept->numbers.count > MOST_KEPT_CELLS;
    kept->has_given_up =
        is_current && (kept->has_given_up || (is_full && kept->searches < FEW_SEARCHES));
    if (!is_current || is_full || kept->has_given_up) {
        astar_numbering_restart(&kept->numbers);
        kept->record_count = kept->landing_count = kept->searches = 0;
        kept->revision = revision;
    }
    kept->searches++;
    for (; kept->record_count < kept->numbers.count; kept->record_count++) {
        memset(kept->records[kept->record_count], 0, sizeof *kept->records);
    }
}

void astar_jumps_keep(jump_memory *kept, uint32_t number, jump_record record,
                      const landing *found) {
    if (kept->landing_count + record.count <= kept->landing_capacity) {
        record.first = (uint32_t)kept->landing_count;
        kept->records[number][record.arrival % STRAIGHT_COUNT] = record;
        memcpy(kept->landings + record.first, found, record.count * sizeof *found);
        kept->landing_count += record.count;
    }
}

void astar_jumps_free(jump_memory *kept, const astar_allocator *memory) {
    memory_free(memory, kept->numbers.slots);
    memory_free(memory, kept->records);
    memory_free(memory, kept->landings);
}
