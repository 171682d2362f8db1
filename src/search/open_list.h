/* The open list: cells that are reached but not yet expanded, lowest f first.
 *
 * It is a heap with a shortcut. Where f never falls along a path, a successor with the same f as
 * the cell just taken is certain to be among the best, so it waits on a stack and skips the heap.
 * Taking the newest first also breaks ties toward the goal. */
#ifndef SEARCH_OPEN_LIST_H
#define SEARCH_OPEN_LIST_H

#include "base/array.h"
#include "search/heap.h"

typedef struct open_list {
    heap later;
    uint32_t *next; /* the stack: items whose f is `current_f` */
    size_t next_count;
    size_t next_capacity;
    uint64_t current_f;
} open_list;

static inline void open_clear(open_list *open) {
    open->later.count = 0;
    open->next_count = 0;
    open->current_f = UINT64_MAX;
}

FORCE_INLINE bool open_is_empty(const open_list *open) {
    return open->next_count == 0 && open->later.count == 0;
}

FORCE_INLINE bool open_has_room(const open_list *open, size_t more) {
    return heap_capacity_for(open->later.count + more) <= open->later.capacity &&
           open->next_count + more <= open->next_capacity;
}

static inline bool open_make_room(open_list *open, size_t more) {
    return ARRAY_RESERVE(open->later.entries, open->later.capacity,
                         heap_capacity_for(open->later.count + more)) &&
           ARRAY_RESERVE(open->next, open->next_capacity, open->next_count + more);
}

FORCE_INLINE void open_push(open_list *open, heap_entry entry, bool f_never_falls) {
    if (f_never_falls && entry.key == open->current_f) {
        open->next[open->next_count++] = entry.item;
    } else {
        heap_push(&open->later, entry);
    }
}

FORCE_INLINE uint32_t open_pop(open_list *open) {
    if (open->next_count > 0) {
        return open->next[--open->next_count];
    }
    const heap_entry best = heap_pop(&open->later);
    open->current_f = best.key;
    return best.item;
}

#endif
