/* A grid's links. Each is in two lists: one for the cell that it leaves, and one for the cell that
 * it enters. A list is in no particular order. */
#ifndef GRID_LINKS_H
#define GRID_LINKS_H

#include "astar/moves.h"

typedef enum link_side {
    LEAVING,
    ENTERING
} link_side;

/* Links are numbered from 1, and 0 ends a list. Both arrays here are indexed by `link_side`. */
typedef struct link_entry {
    uint32_t cells[2];
    uint32_t next[2];
    uint32_t previous[2];
    uint32_t length[2]; /* That of the list, if this link is its first. */
} link_entry;

/* It starts as zeros. */
typedef struct link_set {
    astar_link *links;
    link_entry *entries;
    size_t count;
    size_t link_capacity;
    size_t entry_capacity;
    uint32_t (*first)[2]; /* For each cell; NULL until the first link is set. */
    size_t longest_list;  /* No list has ever been longer. */
    uint64_t revision;    /* The grid's, when a link last changed. */
} link_set;

static inline uint32_t first_link(const link_set *set, link_side end, uint32_t cell) {
    return set->count > 0 ? set->first[cell][end] : 0;
}

static inline uint32_t next_link(const link_set *set, link_side end, uint32_t number) {
    return set->entries[number - 1].next[end];
}

/* The cell at the other end of a link. */
static inline uint32_t far_cell(const link_set *set, link_side end, uint32_t number) {
    return set->entries[number - 1].cells[end == LEAVING ? ENTERING : LEAVING];
}

/* The number of the link from one cell to another, or 0. It is in two lists, and the search ends
 * with the shorter of them. */
static inline uint32_t find_link(const link_set *set, uint32_t from, uint32_t to) {
    uint32_t leaving = first_link(set, LEAVING, from);
    for (uint32_t entering = first_link(set, ENTERING, to); leaving != 0 && entering != 0;
         entering = next_link(set, ENTERING, entering)) {
        if (far_cell(set, LEAVING, leaving) == to) {
            return leaving;
        }
        if (far_cell(set, ENTERING, entering) == from) {
            return entering;
        }
        leaving = next_link(set, LEAVING, leaving);
    }
    return 0;
}

static inline bool has_links_at(const link_set *set, uint32_t cell) {
    return set->count > 0 && (set->first[cell][LEAVING] | set->first[cell][ENTERING]) != 0;
}

/* Makes room for `count` links in all. Returns false when out of memory. */
bool astar_links_reserve(astar_grid *grid, size_t count);

/* As astar_grid_set_link, also on a derived grid. With room for one more, a valid link cannot fail.
 */
astar_status astar_links_set(astar_grid *grid, astar_link link);

/* Gives a derived grid its source's links, for which it must have room. It logs no edit. */
void astar_links_copy(astar_grid *grid, const astar_grid *source);

#endif
