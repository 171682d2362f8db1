#include "cli/output/totals.h"

#include <math.h>

totals totals_of(const record *entry) {
    const astar_result *const result = &entry->result;
    const bool solved = result->path_count > 0 && result->outcome != ASTAR_LIMIT;
    const bool compared = isfinite(entry->excess);
    return (totals){.queries = 1,
                    .searched = entry->not_run == NULL,
                    .solved = solved,
                    .optimal = result->optimal,
                    .limited = result->outcome == ASTAR_LIMIT,
                    .steps = solved ? result->path_count - 1 : 0,
                    .expanded = result->expanded,
                    .compared = compared,
                    .cost = solved ? record_cost(entry) : 0,
                    .excess = compared ? entry->excess : 0,
                    .time_us = result->time_us};
}

void totals_add(totals *sum, const totals *more) {
    sum->queries += more->queries;
    sum->searched += more->searched;
    sum->solved += more->solved;
    sum->optimal += more->optimal;
    sum->limited += more->limited;
    sum->steps += more->steps;
    sum->expanded += more->expanded;
    sum->compared += more->compared;
    sum->cost += more->cost;
    sum->excess += more->excess;
    sum->time_us += more->time_us;
}
