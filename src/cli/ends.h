/* Converts points between the user's units and the grid's cells. */
#ifndef CLI_ENDS_H
#define CLI_ENDS_H

#include "cli/loaded_map.h"

/* Points on a map. The three arrays hold the same points in three forms. */
typedef struct map_points {
    astar_position *given; /* in the user's units */
    astar_position *exact; /* in cells, with their fractions */
    astar_point *cells;    /* -1,-1 for a point off the map */
    size_t count;
    size_t capacity;

    /* A line or a polygon in a file gives many points. These two are NULL for a single query's own
     * list. */
    int32_t *features; /* for each point, the number of its feature */
    char **ids;        /* its feature's name, or NULL; a feature's points share one text */
} map_points;

typedef struct ends {
    map_points starts;
    map_points goals;
    map_points via;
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

/* Why a point cannot be one of this map, or NULL. A point off the map is still valid. */
const char *point_error(const loaded_map *loaded, given_point point);

/* Converts a point, and stores it at this position of the list. */
void locate(const loaded_map *loaded, given_point point, const map_points *list, size_t at);

/* Converts an option's points. It returns false after saying what is wrong. Free them either
 * way. */
bool map_points_open(map_points *list, const loaded_map *loaded, const given_points *points,
                     const char *option, bool takes_shapes);
void map_points_free(map_points *list);

/* Refuses a point that is off the map. `option` is without its dashes. */
bool map_points_check(const loaded_map *loaded, const map_points *list, const char *option);

/* Converts --from, --to and --via. An end that is not given gets the map's default. */
bool ends_open(ends *query, const loaded_map *loaded, const end_settings *asked);
void ends_free(ends *query);

static inline astar_points cells_of_list(const map_points *list) {
    return (astar_points){list->cells, list->count};
}

/* A list of one of its points. It shares the list's memory. */
static inline map_points one_point_of(const map_points *list, size_t at) {
    return (map_points){list->given + at,    list->exact + at, list->cells + at, 1, 1,
                        list->features + at, list->ids + at};
}

/* The name that --id gives a point, or NULL. */
static inline const char *id_of_point(const map_points *list, size_t at) {
    return list->ids != NULL && at < list->count ? list->ids[at] : NULL;
}

/* Refuses an --id that no file has. */
bool check_ids(const char *id, const map_points *first, const map_points *second);

static inline bool ends_have_lists(const ends *query) {
    return query->starts.count > 1 || query->goals.count > 1;
}

bool ends_are_on_map(const ends *query);

/* The same, but it says which point is off the map, and where the map lies. */
bool ends_check(const loaded_map *loaded, const ends *query);

/* Says which points of a list are blocked and skipped, unless all of them are. */
void note_blocked_points(const loaded_map *loaded, const map_points *list, const char *noun);

/* Gives a scene its ends. */
void ends_show(const ends *query, scene *shown);

#endif
