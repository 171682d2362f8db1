/* The result of one query, and its printing. */
#ifndef CLI_OUTPUT_RECORD_H
#define CLI_OUTPUT_RECORD_H

#include "cli/ends.h"
#include "cli/output/row.h"

/* A number that does not apply is NAN. */
typedef struct record {
    const loaded_map *loaded;
    const char *map; /* as it was named */
    double density;  /* of a random map */
    bool has_id;
    uint64_t id;
    ends query;
    astar_options options;
    const char *not_run; /* "off-map" or "unsupported" where no search ran; else NULL */
    astar_result result;
    double clearance;
    size_t turns;
    const astar_pose *poses;
    size_t pose_count;
    const astar_position *lines; /* for GeoJSON */
    size_t line_count;
    double expected;
    double excess;        /* cost / cheapest cost - 1 */
    const uint8_t *marks; /* of the explored cells and the path; may be NULL */
} record;

/* Prepares one query. If it cannot run, `not_run` says why. The ends must outlive the record. */
record record_begin(const loaded_map *loaded, const settings *asked, astar_algorithm algorithm,
                    ends query);

/* Searches, unless the query cannot run. The path lasts until the planner's next search. */
void record_run(record *entry, astar_planner **planner, bool shows_progress);

/* Sets the clearance, the turns and any poses from the planner's last path. */
void record_measure(record *entry, astar_planner *planner, const output_settings *output);

const char *record_status(const record *entry);

/* A tie rule's name, or NULL for a search that has none. */
static inline const char *ties_text(astar_ties ties) {
    return ties != ASTAR_TIES_DEFAULT ? astar_ties_name(ties) : NULL;
}

/* Not finite without a path. */
double record_cost(const record *entry);

/* The start and the goal that were joined. */
astar_position record_from(const record *entry);
astar_position record_to(const record *entry);

void record_print(FILE *out, const output_settings *output, const record *entry);

/* These print a series of records: what the format needs before them, such as a header; then their
 * text from record_print, to standard output; and last what the format needs after them. */
void records_begin(FILE *out, const output_settings *output);
void records_write(const output_settings *output, const char *text, size_t length);
void records_end(const output_settings *output);

#endif
