/* A longitude names the same place as one that is a full turn higher or lower. */
#ifndef IO_MAPS_LONGITUDES_H
#define IO_MAPS_LONGITUDES_H

#include "base/compiler.h"

/* The turns to try, with the longitude as it was given first. */
static const double TURNS[] = {0, -1, 1};

/* `full_turn` is 0 where x is not a longitude. */
static inline size_t count_turns(double full_turn) {
    return full_turn > 0 ? COUNT_OF(TURNS) : 1;
}

#endif
