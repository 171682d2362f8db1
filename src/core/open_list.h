/* The open list: cells that are reached but not yet expanded, lowest f first.
 *
 * It is a binary heap, with shortcuts for searches in which f never falls along a path.
 *
 * A successor with the same f as the cell just taken is certain to be among the best, so it waits
 * on a stack and skips the heap. Taking the newest first also breaks ties toward the goal.
 *
 * A single step can raise f by only a few different amounts, and the cells that rise by the same
 * amount come in sorted order. They form a chain, and only the head of each chain is in the heap.
 *
 * Jumps raise f by any amount, but leave few cells open. Those stay in a short sorted list, and
 * the heap takes over when there are more.
 *
 * On terrain, f rises by many different amounts. Cells whose turn is some way off wait unsorted in
 * narrow buckets, and each bucket is poured into the short list when its turn comes. A search
 * that may expand a cell again can even skip the sorting: a bucket's cells seldom improve on each
 * other. */
#ifndef CORE_OPEN_LIST_H
#define CORE_OPEN_LIST_H

#include "base/array.h"
#include "core/heap.h"

#include "grid/price.h"

typedef enum shortcuts {
    HEAP_ONLY,
    BY_TIE_RULE, /* the heap alone, in the list's own order */
    WITH_STACK,
    WITH_STACK_AND_CHAINS,
    WITH_SHORTLIST,
    WITH_BUCKETS,
    WITH_LOOSE_BUCKETS /* poured onto the stack, unsorted */
} shortcuts;

enum {
    SHORTLIST_LENGTH = 128,
    CHAIN_COUNT = 64,
    BUCKET_COUNT = 4096,
    RISE_SHIFT = 21, /* tells apart rises that differ by an eighth of a step */
    NO_LINK = 0      /* link 0 is never used */
};

/* The parts of an open list whose size is fixed. They start as zeros. */
typedef struct open_tables {
    heap_entry
        shortlist[SHORTLIST_LENGTH + 1]; /* highest f first; 0 holds a key above all others */
    uint32_t chain_ends[CHAIN_COUNT];    /* by rise */
    uint64_t filled[BUCKET_COUNT / 64];  /* a bit for each bucket that has links */
    uint32_t buckets[BUCKET_COUNT];      /* a ring */
} open_tables;

typedef struct chain_link {
    uint64_t f; /* UINT64_MAX while it is spare, so that nothing chains on to it */
    uint32_t item;
    uint32_t next;
} chain_link;

typedef struct open_list {
    heap later; /* with chains, its items are links */
    uint64_t current_f;

    uint32_t *stack; /* items whose f is `current_f` */
    size_t stack_count;
    size_t stack_capacity;

    open_tables *tables;
    size_t shortlist_count;

    chain_link *links;
    size_t link_count;
    size_t link_capacity;
    uint32_t spare_link; /* the first in a list of those that may be used again */
    size_t in_buckets;
    uint64_t current_bucket;
    uint32_t bucket_shift; /* from a whole-number key to its bucket */
    double buckets_a_unit; /* or, if it is above 0, from a real one */
    heap_order order;
} open_list;

FORCE_INLINE bool uses_buckets(shortcuts use) {
    return use == WITH_BUCKETS || use == WITH_LOOSE_BUCKETS;
}

FORCE_INLINE bool uses_shortlist(shortcuts use) {
    return use == WITH_SHORTLIST || uses_buckets(use);
}

FORCE_INLINE bool uses_stack(shortcuts use) {
    return use != WITH_SHORTLIST && use != WITH_BUCKETS;
}

FORCE_INLINE bool open_is_empty(const open_list *open, shortcuts use) {
    return (!uses_stack(use) || open->stack_count == 0) &&
           (!uses_shortlist(use) || open->shortlist_count == 0) &&
           (!uses_buckets(use) || open->in_buckets == 0) && open->later.count == 0;
}

FORCE_INLINE bool open_has_room(const open_list *open, shortcuts use, size_t more) {
    const size_t poured = more + (uses_buckets(use) ? open->in_buckets : 0);
    return heap_capacity_for(open->later.count + SHORTLIST_LENGTH + poured) <=
               open->later.capacity &&
           (use == WITH_SHORTLIST || (open->stack_count + poured <= open->stack_capacity &&
                                      open->link_count + more <= open->link_capacity));
}

/* These two return false when out of memory. Resetting empties the list. */
bool astar_open_make_room(open_list *open, const astar_allocator *memory, size_t more);
bool astar_open_reset(open_list *open, const astar_allocator *memory);

/* Makes the buckets about as wide as a cost, and no wider. */
void astar_open_size_buckets(open_list *open, pricing prices, double width);

void astar_open_free(open_list *open, const astar_allocator *memory);

FORCE_INLINE uint32_t take_link(open_list *open) {
    const uint32_t spare = open->spare_link;
    if (UNLIKELY(spare == NO_LINK)) {
        return (uint32_t)open->link_count++;
    }
    open->spare_link = open->links[spare].next;
    return spare;
}

/* An entry that would put its chain out of order starts a new one. */
FORCE_INLINE void chain_push(open_list *open, heap_entry entry) {
    uint32_t *const end =
        &open->tables->chain_ends[((entry.key - open->current_f) >> RISE_SHIFT) % CHAIN_COUNT];
    chain_link *const last = &open->links[*end];
    const bool fits = last->f <= entry.key && last->next == NO_LINK;
    const uint32_t added = take_link(open);
    open->links[added] = (chain_link){entry.key, entry.item, NO_LINK};
    if (fits) {
        last->next = added;
    } else {
        heap_push(&open->later, (heap_entry){.key = entry.key, .item = added});
    }
    *end = added;
}

FORCE_INLINE uint32_t chain_pop(open_list *open) {
    const uint32_t taken = open->later.entries[1].item;
    const chain_link head = open->links[taken];
    if (head.next == NO_LINK) {
        heap_pop(&open->later);
    } else {
        heap_replace_least(&open->later,
                           (heap_entry){.key = open->links[head.next].f, .item = head.next});
    }
    open->links[taken] = (chain_link){UINT64_MAX, 0, open->spare_link};
    open->spare_link = taken;
    return head.item;
}

/* No entry of the shortlist is above any of the heap. When it is full, it all goes there. */
FORCE_INLINE void shortlist_push(open_list *open, heap_entry entry) {
    if (UNLIKELY(open->shortlist_count == SHORTLIST_LENGTH)) {
        while (open->shortlist_count > 0) {
            heap_push(&open->later, open->tables->shortlist[open->shortlist_count--]);
        }
    }
    if (open->later.count > 0 && entry.key > open->later.entries[1].key) {
        heap_push(&open->later, entry);
        return;
    }
    heap_entry *hole = &open->tables->shortlist[++open->shortlist_count];
    for (; hole[-1].key < entry.key; hole--) {
        hole[0] = hole[-1];
    }
    *hole = entry;
}

FORCE_INLINE uint64_t bucket_of(const open_list *open, uint64_t key) {
    return open->buckets_a_unit > 0
               ? (uint64_t)(int64_t)MIN(real_of(key) * open->buckets_a_unit, 0x1p62)
               : key >> open->bucket_shift;
}

FORCE_INLINE void bucket_push(open_list *open, heap_entry entry) {
    const uint64_t bucket = bucket_of(open, entry.key);
    if (bucket <= open->current_bucket) {
        shortlist_push(open, entry);
    } else if (UNLIKELY(bucket - open->current_bucket >= BUCKET_COUNT)) {
        heap_push(&open->later, entry);
    } else {
        const size_t slot = bucket % BUCKET_COUNT;
        const uint32_t added = take_link(open);
        open->links[added] = (chain_link){entry.key, entry.item, open->tables->buckets[slot]};
        open->tables->buckets[slot] = added;
        open->tables->filled[slot / 64] |= UINT64_C(1) << slot % 64;
        open->in_buckets++;
    }
}

/* Pours the next bucket, unless the heap has an entry before it. */
FORCE_INLINE void bucket_pour(open_list *open, shortcuts use) {
    open_tables *const tables = open->tables;
    uint64_t bucket = open->current_bucket;
    uint64_t ahead = tables->filled[bucket % BUCKET_COUNT / 64] >> bucket % 64;
    for (; ahead == 0; ahead = tables->filled[bucket % BUCKET_COUNT / 64]) {
        bucket += 64 - bucket % 64;
    }
    bucket += lowest_bit(ahead);
    if (open->later.count > 0 && bucket_of(open, open->later.entries[1].key) < bucket) {
        return;
    }
    const size_t slot = bucket % BUCKET_COUNT;
    uint32_t last = NO_LINK;
    for (uint32_t link = tables->buckets[slot]; link != NO_LINK; link = open->links[link].next) {
        if (use == WITH_LOOSE_BUCKETS) {
            open->stack[open->stack_count++] = open->links[link].item;
        } else {
            shortlist_push(open, (heap_entry){open->links[link].f, open->links[link].item, 0});
        }
        open->in_buckets--;
        last = link;
    }
    open->links[last].next = open->spare_link;
    open->spare_link = tables->buckets[slot];
    tables->buckets[slot] = NO_LINK;
    tables->filled[slot / 64] &= ~(UINT64_C(1) << slot % 64);
    open->current_bucket = bucket;
}

/* The caller has made room. */
FORCE_INLINE void open_push(open_list *open, shortcuts use, heap_entry entry) {
    if (uses_buckets(use)) {
        bucket_push(open, entry);
    } else if (use == WITH_SHORTLIST) {
        shortlist_push(open, entry);
    } else if (use == BY_TIE_RULE) {
        heap_push_by(&open->later, open->order, entry);
    } else if (use != HEAP_ONLY && entry.key == open->current_f) {
        open->stack[open->stack_count++] = entry.item;
    } else if (use == WITH_STACK_AND_CHAINS) {
        chain_push(open, entry);
    } else {
        heap_push(&open->later, entry);
    }
}

FORCE_INLINE heap_entry open_pop(open_list *open, shortcuts use) {
    if (uses_buckets(use) && open->shortlist_count == 0 && open->in_buckets > 0 &&
        (!uses_stack(use) || open->stack_count == 0)) {
        bucket_pour(open, use);
    }
    if (uses_stack(use) && open->stack_count > 0) {
        return (heap_entry){.item = open->stack[--open->stack_count]};
    }
    if (use == WITH_STACK_AND_CHAINS) {
        open->current_f = open->later.entries[1].key;
        return (heap_entry){.item = chain_pop(open)};
    }
    heap_entry least;
    if (uses_shortlist(use) && open->shortlist_count > 0) {
        least = open->tables->shortlist[open->shortlist_count--];
    } else {
        least =
            use == BY_TIE_RULE ? heap_pop_by(&open->later, open->order) : heap_pop(&open->later);
        if (uses_buckets(use)) {
            open->current_bucket = MAX(open->current_bucket, bucket_of(open, least.key));
        }
    }
    open->current_f = least.key;
    return least;
}

#endif
