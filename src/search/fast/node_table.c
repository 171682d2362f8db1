#include "search/fast/node_table.h"

bool astar_table_grow(node_table *numbers, const astar_allocator *memory) {
    node_table grown = *numbers;
    grown.slot_bits = highest_bit(2 * table_next_room(numbers));
    grown.slots = memory_zeroed(memory, (size_t)1 << grown.slot_bits, sizeof *grown.slots);
    if (grown.slots == NULL) {
        return false;
    }
    for (size_t i = 0; numbers->slots != NULL && i < (size_t)1 << numbers->slot_bits; i++) {
        if (numbers->slots[i].serial > numbers->expired) {
            *slot_for(&grown, numbers->slots[i].point) = numbers->slots[i];
        }
    }
    memory_free(memory, numbers->slots);
    *numbers = grown;
    return true;
}

void astar_table_restart(node_table *numbers) {
    numbers->expired += numbers->count;
    numbers->count = 0;
    /* No grid has so many cells that one search could use up the other half. */
    if (numbers->expired > UINT32_MAX / 2) {
        memset(numbers->slots, 0, sizeof *numbers->slots << numbers->slot_bits);
        numbers->expired = 0;
    }
}
