/* Turns --links, --avoid and the two yaws into a map's cells. */
#ifndef CLI_MOVES_H
#define CLI_MOVES_H

#include "cli/loaded_map.h"

/* Reads the rows of the list's file, if it names one. False after saying what is wrong. */
bool links_read(given_links *list);

/* Call it once the map has its body. False after saying what is wrong. */
bool moves_apply(loaded_map *opened, const map_settings *asked);

#endif
