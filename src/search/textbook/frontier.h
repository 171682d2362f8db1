/* The frontier, or open list: the nodes that are reached but not yet expanded. It is a binary
 * heap, so the children of entry i are at 2i + 1 and 2i + 2, and neither comes before it. */
#ifndef TEXTBOOK_FRONTIER_H
#define TEXTBOOK_FRONTIER_H

#include "base/compiler.h"
#include "search/textbook/graph.h"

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

/* Whether entry a comes before entry b. A processor cannot guess the answer, so `&` and `|` work it
 * out in full, where `&&` and `||` would branch. */
static inline bool frontier_prefers(const frontier *open, const frontier_entry *a,
                                    const frontier_entry *b) {
    const bool is_lower = a->f < b->f - open->rounding;
    const bool is_no_higher = a->f <= b->f + open->rounding;
    const bool wins_tie =
        (a->tie_break < b->tie_break) | ((a->tie_break <= b->tie_break) & (a->turn < b->turn));
    return is_lower | (is_no_higher & wins_tie);
}

/* Puts an entry into a hole, or higher up for as long as it comes before the hole's parent. */
static inline void frontier_sift_up(frontier *open, size_t hole, frontier_entry entry) {
    while (hole > 0 && frontier_prefers(open, &entry, &open->entries[(hole - 1) / 2])) {
        open->entries[hole] = open->entries[(hole - 1) / 2];
        hole = (hole - 1) / 2;
    }
    open->entries[hole] = entry;
}

/* The caller has made room for the entry. */
static inline void frontier_push(frontier *open, frontier_entry entry) {
    frontier_sift_up(open, open->count++, entry);
}

/* Removes the first entry. Its hole sinks to the bottom, and the last entry fills it from there. */
static inline void frontier_pop(frontier *open) {
    frontier_entry *const entries = open->entries;
    const frontier_entry last = entries[--open->count];
    size_t hole = 0;
    for (size_t child = 1; child < open->count; child = 2 * hole + 1) {
        child += frontier_prefers(open, &entries[child + 1], &entries[child]);
        entries[hole] = entries[child];
        hole = child;
    }
    frontier_sift_up(open, hole, last);
}

#endif
