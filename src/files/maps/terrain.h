/* The option `terrain`, which gives costs to a map's characters or numbers. */
#ifndef IO_MAPS_TERRAIN_H
#define IO_MAPS_TERRAIN_H

#include "base/report.h"
#include "base/span.h"

/* A digit, and the star, are both a character and a number. */
typedef struct terrain_entry {
    char character; /* 0 for none */
    double number;  /* NaN for none */
    double cost;
} terrain_entry;

typedef struct terrain_table {
    terrain_entry *entries; /* by number, and then as they were given */
    size_t count;
    size_t capacity;
    size_t number_count; /* the first so many have a number */
    double other_cost;   /* of a number that is not listed; NaN for none */
    bool has_letters;    /* some entry is no number */
    bool needs_numbers;  /* some entry has no meaning as a character */
} terrain_table;

/* Takes the list, or the @FILE, that the options give. Free `entries` after a failure too. */
astar_status astar_terrain_read(const astar_read_options *options, terrain_table *table,
                                astar_error *error);

static inline bool terrain_has_numbers(const terrain_table *table) {
    return table->number_count > 0 || !isnan(table->other_cost);
}

/* NaN if the table gives the number no cost. */
double astar_terrain_cost(const terrain_table *table, double number);

#endif
