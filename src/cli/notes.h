/* Notes on options that have had no effect on any of a command's maps and searches. One thread at a
 * time may call these. */
#ifndef CLI_NOTES_H
#define CLI_NOTES_H

#include "cli/loaded_map.h"

void notes_see_map(const loaded_map *loaded);

/* Takes the library's remarks on a search that it can serve. */
void notes_see_remarks(const astar_remarks *remarks);

/* Says the notes for all that was seen so far. */
void notes_print(const settings *asked);

#endif
