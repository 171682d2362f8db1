/* A map's own rule for positions on the border between two cells. */
#ifndef IO_MAPS_PLACE_H
#define IO_MAPS_PLACE_H

#include "astar/io.h"

/* The column and row that hold a position. They may be off the map. */
astar_position astar_map_round(const astar_map *map, const astar_transform *transform,
                               astar_position position);

#endif
