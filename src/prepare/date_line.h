/* Cuts a path in longitude and latitude where it crosses the date line, as GeoJSON asks (RFC 7946,
 * section 3.1.9). Uncut, a map would draw that step the long way round the globe. */
#ifndef PREPARE_DATE_LINE_H
#define PREPARE_DATE_LINE_H

#include "astar/robot.h"

enum {
    CUT_POSITIONS_PER_POINT = 4 /* at most */
};

/* Stores the path with longitudes within half a turn of 0, and returns the number of positions. A
 * position of NaNs stands between two parts, also in `path`. */
size_t cut_at_date_line(const astar_position *path, size_t count, double full_turn,
                        astar_position *cut);

#endif
