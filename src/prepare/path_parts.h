/* A path as lines for a GIS. It is cut where it takes a link, and where it goes over an edge. */
#ifndef PREPARE_PATH_PARTS_H
#define PREPARE_PATH_PARTS_H

#include "prepare/prepared_map.h"

enum {
    PART_POSITIONS_PER_POINT = 4 /* at most */
};

/* Stores the positions of a path with at least one point, and returns their number. A position of
 * NaNs stands between two parts. A line needs two points, so a part of one cell repeats it. */
size_t path_in_parts(const prepared_map *prepared, astar_points path, astar_position *parts);

#endif
