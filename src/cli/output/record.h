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
    size_t turns;
    const astar_pose *poses;
    size_t pose_count;
    double expected;
    double excess;        /* over the optimum, as a share of it */
    const uint8_t *marks; /* of the explored cells and the path; may be NULL */
} record;

/* A record that is ready to run, or has its obstacle. The ends must outlive it. */
record record_begin(const loaded_map *loaded, astar_options options, bool exact_ends, ends query);

/* Searches, unless there is an obstacle. The path lasts until the planner's next search. */
void record_run(record *entry, astar_planner *planner, bool shows_progress);

/* Sets the clearance, the turns and any poses from the planner's last path. */
void record_measure(record *entry, astar_planner *planner, const output_settings *output);

const char *record_status(const record *entry);

/* Not finite without a path. */
double record_cost(const record *entry);

/* The pair of ends that was joined, and a point of the path. */
astar_position record_from(const record *entry);
astar_position record_to(const record *entry);
astar_position record_position(const record *entry, size_t i);

void record_print(FILE *out, const output_settings *output, const record *entry);

/* Many records go to standard output through these three: what the format needs before them, their
 * printed text, and what it needs after. */
void records_begin(const output_settings *output, int32_t epsg);
void records_write(const output_settings *output, const char *text, size_t length);
void records_end(const output_settings *output);

#endif
