/* Points as users type and read them: cells, or metres on a ROS map. */
#ifndef CLI_ENDS_H
#define CLI_ENDS_H

#include "cli/loaded_map.h"

typedef struct ends {
    astar_position from; /* as given */
    astar_position to;
    astar_point start; /* off the map, they are -1,-1 */
    astar_point goal;
} ends;

/* Text that is returned by value. It holds any two finite numbers. */
typedef struct short_text {
    char text[64];
} short_text;

/* To six decimals, without zeros at the end. */
short_text number_text(double number);
short_text position_text(astar_position position);

astar_position position_of(const loaded_map *loaded, astar_point cell);

/* False if a number is a fraction where cells are the unit. */
bool position_is_valid(const loaded_map *loaded, astar_position position);

ends ends_at(const loaded_map *loaded, astar_position from, astar_position to);

/* From --from and --to, else the map's marks or free cells. False after saying what is wrong. */
bool ends_choose(const loaded_map *loaded, const settings *asked, ends *chosen);

static inline bool ends_are_on_map(const ends *query) {
    return query->start.x >= 0 && query->goal.x >= 0;
}

/* The same, but it says which end is off the map, and where the map lies. */
bool ends_check(const loaded_map *loaded, const settings *asked, const ends *query);

#endif
