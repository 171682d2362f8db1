/* The header of a query list, which may put the four coordinates in any columns. */
#ifndef IO_QUERIES_HEADER_H
#define IO_QUERIES_HEADER_H

#include "io/text/span.h"

enum {
    COORDINATE_COUNT = 4, /* from x, from y, to x, to y */
    MOST_FIELDS = 256
};

/* Finds each coordinate's column by such names as from_x, StartY, goal_row or x2. False unless
 * each has exactly one. */
bool astar_query_columns(const span *names, size_t count, size_t columns[COORDINATE_COUNT]);

/* The same for the two of a point: x and y, lon and lat, and so on. */
bool astar_point_columns(const span *names, size_t count, size_t columns[COORDINATE_COUNT]);

#endif
