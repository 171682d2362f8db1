/* A longitude names the same place as one that is a full turn higher or lower. `full_turn` is 0
 * where x is not a longitude. */
#ifndef IO_MAPS_LONGITUDES_H
#define IO_MAPS_LONGITUDES_H

#include <stddef.h>

/* How many shifts of x there are to try. */
static inline size_t count_turns(double full_turn) {
    return full_turn > 0 ? 3 : 1;
}

/* The first leaves x as it was given. */
static inline double turn_shift(size_t which, double full_turn) {
    const double size = which > 0 ? full_turn : 0;
    return which == 1 ? -size : size;
}

#endif
