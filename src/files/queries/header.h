/* The header of a query list, which may put the four coordinates in any columns. */
#ifndef IO_QUERIES_HEADER_H
#define IO_QUERIES_HEADER_H

#include "base/compiler.h"
#include "base/report.h"
#include "base/span.h"

enum {
    COORDINATE_COUNT = 4, /* from x, from y, to x, to y */
    MOST_FIELDS = 256
};

/* Finds each coordinate's column by such names as from_x, StartY, goal_row or x2. False unless
 * each has exactly one. */
bool astar_query_columns(const span *names, size_t count, size_t columns[COORDINATE_COUNT]);

/* The same for the two of a point: x and y, lon and lat, and so on. */
ASTAR_INTERNAL bool astar_point_columns(const span *names, size_t count,
                                        size_t columns[COORDINATE_COUNT]);

/* For a header that is not understood, whose columns would be taken as x, y, x, y. Refuses a name
 * that says otherwise. */
astar_status astar_check_places(span header, size_t coordinates, uint64_t line, astar_error *error);

/* Whether a line that begins with # is a row of a table whose first column holds names. It is one
 * if a column that is read has a number. */
bool astar_is_named_row(const span *fields, size_t field_count, const size_t *columns,
                        size_t column_count);

#endif
