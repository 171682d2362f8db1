/* Points as users type and read them: cells, or a map's own coordinates. */
#ifndef CLI_ENDS_H
#define CLI_ENDS_H

#include "cli/loaded_map.h"

/* Points on a map, in three arrays of one length. */
typedef struct located {
    astar_position *given; /* in the user's units */
    astar_position *exact; /* in the grid's own */
    astar_point *cells;    /* off the map, -1,-1 */
    size_t count;
} located;

typedef struct ends {
    located starts;
    located goals;
    located via;
} ends;

/* Text that is returned by value. It holds any two finite numbers. */
typedef struct short_text {
    char text[64];
} short_text;

/* To six decimals, without zeros at the end. */
short_text number_text(double number);
short_text position_text(astar_position position);

/* To two decimals, or to three digits if that is more. */
short_text brief_number(double number);

astar_position position_of(const loaded_map *loaded, astar_point cell);

/* Why a point cannot be one of this map, or NULL. Being off the map is no such reason. */
const char *point_fault(const loaded_map *loaded, given_point point);

/* Sets one of the points. */
void locate(const loaded_map *loaded, given_point point, const located *list, size_t at);

/* An option's points. False after saying what is wrong. Free them either way. */
bool located_open(located *list, const loaded_map *loaded, const given_points *points,
                  const char *option);
void located_free(located *list);

/* The same for all, with the map's default for an end that is not given. */
bool ends_open(ends *query, const loaded_map *loaded, const end_settings *asked);
void ends_free(ends *query);

static inline astar_points cells_of_list(const located *list) {
    return (astar_points){list->cells, list->count};
}

static inline bool ends_have_lists(const ends *query) {
    return query->starts.count > 1 || query->goals.count > 1;
}

bool ends_are_on_map(const ends *query);

/* The same, but it says which point is off the map, and where the map lies. */
bool ends_check(const loaded_map *loaded, const ends *query);

/* Says which points of a list are passed over, unless all are. */
void note_blocked_points(const loaded_map *loaded, const located *list, const char *noun);

/* Gives a scene its ends. */
void ends_show(const ends *query, scene *shown);

#endif
