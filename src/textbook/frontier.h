/* The frontier, or open list: the nodes that are reached but not yet expanded. It is a binary
 * heap, so the children of entry i are at 2i + 1 and 2i + 2, and neither comes before it. */
#ifndef TEXTBOOK_FRONTIER_H
#define TEXTBOOK_FRONTIER_H

#include "textbook/graph.h"

#include <math.h>
#include <stdbool.h>

/* The lowest f comes first. Ties go to the lowest `tie_break`, and then to the lowest `turn`. */
typedef struct frontier_entry {
    double f;
    double tie_break;
    uint32_t turn;
    node_id node;
} frontier_entry;

typedef struct frontier {
    frontier_entry *entries; /* The first of them is the next to be taken. */
    size_t count;
    size_t capacity;
    double rounding; /* Two values of f that are this close would be equal on paper. */
} frontier;

static inline bool frontier_prefers(const frontier *open, const frontier_entry *a,
                                    const frontier_entry *b) {
    if (fabs(a->f - b->f) > open->rounding) {
        return a->f < b->f;
    }
    return a->tie_break != b->tie_break ? a->tie_break < b->tie_break : a->turn < b->turn;
}

/* The caller has made room for the entry. It rises until its parent comes before it. */
static inline void frontier_push(frontier *open, frontier_entry entry) {
    size_t hole = open->count++;
    while (hole > 0 && frontier_prefers(open, &entry, &open->entries[(hole - 1) / 2])) {
        open->entries[hole] = open->entries[(hole - 1) / 2];
        hole = (hole - 1) / 2;
    }
    open->entries[hole] = entry;
}

/* Removes the first entry. The last one takes its place, and sinks below its better children. */
static inline void frontier_pop(frontier *open) {
    frontier_entry *const entries = open->entries;
    const frontier_entry last = entries[--open->count];
    size_t hole = 0;
    for (size_t child = 1; child < open->count; child = 2 * hole + 1) {
        child += frontier_prefers(open, &entries[child + 1], &entries[child]);
        if (child == open->count || !frontier_prefers(open, &entries[child], &last)) {
            break;
        }
        entries[hole] = entries[child];
        hole = child;
    }
    entries[hole] = last;
}

#endif
