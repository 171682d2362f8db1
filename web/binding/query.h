/* The ends and the options of a search or a field, read from JavaScript's numbers. */
#ifndef WEB_QUERY_H
#define WEB_QUERY_H

#include "binding.h"

/* Its options point into it, so it must not be moved. Start from zeros. */
typedef struct query {
    astar_options options;
    astar_ends starts;
    astar_ends goals;
    astar_ends via;
    astar_ends avoid;
    astar_vehicle vehicle;
    astar_position footprint[ASTAR_MAX_FOOTPRINT + 1]; /* one more, for the library to refuse */
    double yaws[2];
    double spacing; /* of poses; NaN if none are asked for */
    bool is_traced;
} query;

/* The numbers are those that web/package/src/request.ts writes. */
astar_status query_read(query *asked, const astar_world *world, const double *numbers);

void query_free(query *asked);

#endif
