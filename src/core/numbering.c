#include "core/numbering.h"

bool astar_numbering_grow(numbering *numbers, const astar_allocator *memory) {
    numbering grown = *numbers;
    grown.slot_bits = highest_bit(2 * numbering_next_room(numbers));
    grown.slots = memory_zeroed(memory, (size_t)1 << grown.slot_bits, sizeof *grown.slots);
    if (grown.slots == NULL) {
        return false;
    }
    for (size_t i = 0; numbers->slots != NULL && i < (size_t)1 << numbers->slot_bits; i++) {
        if (numbers->slots[i].serial > numbers->expired) {
            *slot_for(&grown, numbers->slots[i].holder) = numbers->slots[i];
        }
    }
    memory_free(memory, numbers->slots);
    *numbers = grown;
    return true;
}

void astar_numbering_restart(numbering *numbers) {
    numbers->expired += numbers->count;
    numbers->count = 0;
    /* No grid takes half of all serials. */
    if (numbers->expired > UINT32_MAX / 2) {
        memset(numbers->slots, 0, sizeof *numbers->slots << numbers->slot_bits);
        numbers->expired = 0;
    }
}
