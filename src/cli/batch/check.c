#include "cli/batch/check.h"

#include "cli/messages.h"

#include <math.h>

bool check_rules(const settings *asked) {
    return (asked->search.neighbours == ASTAR_NEIGHBOURS_8 &&
            asked->search.cut_corners == ASTAR_CUT_NEVER && asked->radius <= 0 &&
            asked->margin <= 0) ||
           REFUSE("--check cannot hold: a scenario's lengths assume 8 neighbours, --cut-corners "
                  "never, and no --radius or --margin");
}

/* The most that a path may cost, as a multiple of the optimum. */
static double promised_bound(const astar_options *options) {
    const bool bounded =
        astar_algorithm_capabilities(options->algorithm)->guarantee == ASTAR_GUARANTEE_CHEAPEST &&
        astar_options_heuristic(options) != ASTAR_HEURISTIC_MANHATTAN;
    return bounded ? options->weight : HUGE_VAL;
}

const char *check_result(const record *entry, double tolerance) {
    const astar_outcome outcome = entry->result.outcome;
    if (outcome == ASTAR_LIMIT) {
        return NULL;
    }
    const ends *const query = &entry->query;
    const double apart = hypot(query->to.x - query->from.x, query->to.y - query->from.y);
    if (entry->expected <= 0 && (apart > 0 || outcome == ASTAR_START_BLOCKED)) {
        const bool unreachable = entry->obstacle == NULL && outcome != ASTAR_FOUND;
        return unreachable ? NULL : "no path, as its length is";
    }
    if (outcome != ASTAR_FOUND) {
        return "a path of length";
    }
    const double cost = record_cost(entry);
    if (entry->result.optimal) {
        return fabs(cost - entry->expected) <= tolerance ? NULL : "exactly";
    }
    if (cost > promised_bound(&entry->options) * (entry->expected + tolerance)) {
        return "no more than the weight times";
    }
    /* Straight segments may beat the grid's optimum, though not the straight line. */
    const bool any_angle =
        entry->options.smooth || astar_algorithm_capabilities(entry->options.algorithm)->any_angle;
    return cost >= (any_angle ? apart : entry->expected) - tolerance ? NULL : "no less than";
}
