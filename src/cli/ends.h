/* The points that options give, and numbers as text. */
#ifndef CLI_ENDS_H
#define CLI_ENDS_H

#include "cli/loaded_map.h"
#include "render/watched_search.h"

typedef struct ends {
    astar_ends starts;
    astar_ends goals;
    astar_ends via;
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

/* Applies --crs to a point that does not state its units. One thread at a time may call this. */
void point_project(const loaded_map *loaded, astar_position *point, astar_units *units);

/* Why a point cannot be one of this map, or NULL. A point off the map is still valid. */
const char *point_error(const loaded_map *loaded, astar_position point, astar_units units);

/* These add points to a list, and return false after saying what is wrong. `id` may be NULL, and
 * `option` is without its dashes. */
bool points_open(astar_ends *list, const loaded_map *loaded, name_list values, const char *id,
                 const char *option);
bool points_open_file(astar_ends *list, const loaded_map *loaded, const char *name, const char *id);

/* These refuse a point that is off the map, a line or a polygon, and an --id that no file has. */
bool points_check(const loaded_map *loaded, const astar_ends *list, const char *option);
bool check_no_shapes(const astar_ends *list, const char *option);
bool check_ids(const char *id, const astar_ends *first, const astar_ends *second);

/* Converts --from, --to and --via. An end that is not given gets the map's default. Free them
 * either way. */
bool ends_open(ends *query, const loaded_map *loaded, const end_settings *asked);
void ends_free(ends *query);

static inline astar_points cells_of_list(const astar_ends *list) {
    return (astar_points){list->cells, list->count};
}

/* A list of one of its points. It shares the list's memory. */
static inline astar_ends one_point_of(const astar_ends *list, size_t at) {
    return (astar_ends){.count = 1,
                        .cells = list->cells + at,
                        .positions = list->positions + at,
                        .ids = list->ids + at};
}

/* The name that --id gives a point, or NULL. */
static inline const char *id_of_point(const astar_ends *list, size_t at) {
    return list->ids != NULL && at < list->count ? list->ids[at] : NULL;
}

bool ends_are_on_map(const ends *query);

/* The same, but it says which point is off the map, and where the map lies. */
bool ends_check(const loaded_map *loaded, const ends *query);

/* Says which points of a list are blocked and skipped, unless all of them are. */
void note_blocked_points(const loaded_map *loaded, const astar_ends *list, const char *noun);

/* Gives a scene its ends. */
void ends_show(const ends *query, scene *shown);

/* Gives a search its map and its ends. */
void ends_watch(const ends *query, const loaded_map *loaded, watched_search *search);

#endif
