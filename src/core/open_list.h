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
 * the heap takes over when there are more. */
#ifndef CORE_OPEN_LIST_H
#define CORE_OPEN_LIST_H

#include "base/array.h"
#include "core/heap.h"

#include <string.h>

typedef enum shortcuts {
    HEAP_ONLY,
    WITH_STACK,
    WITH_STACK_AND_CHAINS,
    WITH_SHORTLIST
} shortcuts;

enum {
    SHORTLIST_LENGTH = 128,
    CHAIN_COUNT = 64,
    RISE_SHIFT = 21, /* tells apart rises that differ by an eighth of a step */
    NO_LINK = 0      /* link 0 is never used */
};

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

    heap_entry *shortlist; /* highest f first, from 1 on; 0 holds a key above all others */
    size_t shortlist_count;

    chain_link *links;
    size_t link_count;
    size_t link_capacity;
    uint32_t spare_link;  /* the first in a list of those that may be used again */
    uint32_t *chain_ends; /* CHAIN_COUNT of them, by rise */
} open_list;

FORCE_INLINE bool open_is_empty(const open_list *open, shortcuts use) {
    return (use == WITH_SHORTLIST ? open->shortlist_count : open->stack_count) == 0 &&
           open->later.count == 0;
}

FORCE_INLINE bool open_has_room(const open_list *open, shortcuts use, size_t more) {
    return heap_capacity_for(open->later.count + SHORTLIST_LENGTH + more) <= open->later.capacity &&
           (use == WITH_SHORTLIST || (open->stack_count + more <= open->stack_capacity &&
                                      open->link_count + more <= open->link_capacity));
}

static inline bool open_make_room(open_list *open, size_t more) {
    return ARRAY_RESERVE(open->later.entries, open->later.capacity,
                         heap_capacity_for(open->later.count + SHORTLIST_LENGTH + more)) &&
           ARRAY_RESERVE(open->stack, open->stack_capacity, open->stack_count + more) &&
           ARRAY_RESERVE(open->links, open->link_capacity, open->link_count + more);
}

/* Empties the list. False when out of memory. */
static inline bool open_reset(open_list *open) {
    open->later.count = 0;
    open->current_f = UINT64_MAX;
    open->stack_count = 0;
    open->shortlist_count = 0;
    open->shortlist[0].key = UINT64_MAX;
    open->link_count = 1;
    open->spare_link = NO_LINK;
    memset(open->chain_ends, 0, CHAIN_COUNT * sizeof *open->chain_ends);
    if (!open_make_room(open, 1)) {
        return false;
    }
    open->links[NO_LINK].f = UINT64_MAX;
    return true;
}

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
        &open->chain_ends[((entry.key - open->current_f) >> RISE_SHIFT) % CHAIN_COUNT];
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
            heap_push(&open->later, open->shortlist[open->shortlist_count--]);
        }
    }
    if (open->later.count > 0 && entry.key > open->later.entries[1].key) {
        heap_push(&open->later, entry);
        return;
    }
    heap_entry *hole = &open->shortlist[++open->shortlist_count];
    for (; hole[-1].key < entry.key; hole--) {
        hole[0] = hole[-1];
    }
    *hole = entry;
}

/* The caller has made room. */
FORCE_INLINE void open_push(open_list *open, shortcuts use, heap_entry entry) {
    if (use == WITH_SHORTLIST) {
        shortlist_push(open, entry);
    } else if (use != HEAP_ONLY && entry.key == open->current_f) {
        open->stack[open->stack_count++] = entry.item;
    } else if (use == WITH_STACK_AND_CHAINS) {
        chain_push(open, entry);
    } else {
        heap_push(&open->later, entry);
    }
}

FORCE_INLINE heap_entry open_pop(open_list *open, shortcuts use) {
    if (use != WITH_SHORTLIST && open->stack_count > 0) {
        return (heap_entry){.item = open->stack[--open->stack_count]};
    }
    if (use == WITH_STACK_AND_CHAINS) {
        open->current_f = open->later.entries[1].key;
        return (heap_entry){.item = chain_pop(open)};
    }
    const bool listed = use == WITH_SHORTLIST && open->shortlist_count > 0;
    const heap_entry least =
        listed ? open->shortlist[open->shortlist_count--] : heap_pop(&open->later);
    open->current_f = least.key;
    return least;
}

#endif
