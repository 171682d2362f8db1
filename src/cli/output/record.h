/* The result of one query, and its printing. */
#ifndef CLI_OUTPUT_RECORD_H
#define CLI_OUTPUT_RECORD_H

#include "cli/ends.h"
#include "cli/output/row.h"

/* Numbers that do not apply are NAN. Distances are in the user's units, but for those in `result`.
 */
typedef struct record {
    const loaded_map *loaded;
    const char *map; /* as it was named */
    bool has_id;
    uint64_t id;
    ends query;
    astar_options options;
    const char *obstacle; /* "off-map" or "unsupported" where no search ran; else NULL */
    astar_result result;
    double clearance;
    double expected;
    double excess;        /* over the optimum, as a share of it */
    const uint8_t *marks; /* of the explored cells and the path; may be NULL */
} record;

/* A record that is ready to run, or has its obstacle. */
record record_begin(const loaded_map *loaded, const settings *asked, astar_algorithm algorithm,
                    ends query);

/* Searches, unless there is an obstacle. The path lasts until the planner's next search. */
void record_run(record *entry, astar_planner *planner);

/* Sets the clearance from the planner's last path. */
void record_measure(record *entry, const astar_planner *planner);

const char *record_status(const record *entry);

/* Not finite without a path. */
double record_cost(const record *entry);

/* Prints what the format needs before the first record. */
void record_print_header(const settings *asked);

void record_print(FILE *out, const settings *asked, const record *entry);

#endif
