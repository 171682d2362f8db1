/* The inside of a planner. */
#ifndef PLANNER_PLANNER_H
#define PLANNER_PLANNER_H

#include "core/path.h"
#include "index/query.h"

struct astar_planner {
    search state;
    search_loop loop; /* NULL while the index is to answer */
    move_table moves;
    heap_entry shortlist[SHORTLIST_LENGTH + 1];
    uint32_t chain_ends[CHAIN_COUNT];
    nearest_watch nearest;
    index_workspace *index_scratch;
    path found;

    bool begun;
    astar_options options;
    astar_point goal; /* as asked; `state.goal` may be the nearest cell to it */
    uint64_t revision;
    astar_outcome outcome;
    bool optimal;
    int64_t nanoseconds;
};

/* A query is one search, or with `nearest` up to three in a row. These choose and set up each. */

/* Starts the first, or sets the outcome where none is needed. False when out of memory. */
bool astar_query_open(astar_planner *planner);

/* Takes the next step after a search has ended: another search, or the outcome and its path. */
bool astar_query_advance(astar_planner *planner, search_stop stop);

#endif
