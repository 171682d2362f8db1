#include "core/open_list.h"

bool astar_open_make_room(open_list *open, const astar_allocator *memory, size_t more) {
    const size_t poured = more + open->in_buckets;
    return ARRAY_RESERVE(memory, open->later.entries, open->later.capacity,
                         heap_capacity_for(open->later.count + SHORTLIST_LENGTH + poured)) &&
           ARRAY_RESERVE(memory, open->stack, open->stack_capacity, open->stack_count + poured) &&
           ARRAY_RESERVE(memory, open->links, open->link_capacity, open->link_count + more);
}

bool astar_open_reset(open_list *open, const astar_allocator *memory) {
    open_tables *const tables = open->tables;
    for (size_t word = 0; open->in_buckets > 0 && word < COUNT_OF(tables->filled); word++) {
        for (uint64_t *bits = &tables->filled[word]; *bits != 0; *bits &= *bits - 1) {
            tables->buckets[word * 64 + lowest_bit(*bits)] = NO_LINK;
        }
    }
    memset(tables->chain_ends, 0, sizeof tables->chain_ends);
    tables->shortlist[0].key = UINT64_MAX;
    open->later.count = open->stack_count = open->shortlist_count = open->in_buckets = 0;
    open->current_f = UINT64_MAX;
    open->current_bucket = 0;
    open->link_count = 1;
    open->spare_link = NO_LINK;
    if (!astar_open_make_room(open, memory, 1)) {
        return false;
    }
    open->links[NO_LINK].f = UINT64_MAX;
    return true;
}

void astar_open_size_buckets(open_list *open, pricing prices, double width) {
    open->buckets_a_unit = prices.real ? prices.unit / width : 0;
    open->bucket_shift =
        prices.real ? 0 : (uint32_t)MAX(ilogb((double)g_of_cost(prices, width) + 1), 0);
}

void astar_open_free(open_list *open, const astar_allocator *memory) {
    memory_free(memory, open->later.entries);
    memory_free(memory, open->stack);
    memory_free(memory, open->links);
}
