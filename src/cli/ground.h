/* Gives a map its moves: those of the options, with the heights and the slopes that their files
 * hold. */
#ifndef CLI_GROUND_H
#define CLI_GROUND_H

#include "cli/args/settings.h"

bool has_slope_table(const map_settings *asked);

/* `name` is the map's. It returns false after saying why not. */
bool ground_apply(astar_map *map, const char *name, const map_settings *asked, bool in_cells);

#endif
