#include "cli/output/record.h"

#include "cli/args/options.h"
#include "cli/messages.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum {
    SLICE = 1 << 18
};

record record_begin(const loaded_map *loaded, const settings *asked, astar_algorithm algorithm,
                    ends query) {
    const bool exact_ends = asked->search.exact_ends;
    record entry = {.loaded = loaded,
                    .map = loaded->name,
                    .density =
                        is_random_map(loaded->name) ? asked->map.generate.density : (double)NAN,
                    .query = query,
                    .options = loaded_map_options(loaded, asked->search.options, algorithm),
                    .result = ASTAR_RESULT_INIT,
                    .clearance = NAN,
                    .expected = NAN,
                    .excess = NAN};
    entry.options.via = cells_of_list(&query.via);
    entry.options.exact_starts = exact_ends ? query.starts.exact : NULL;
    entry.options.exact_goals = exact_ends ? query.goals.exact : NULL;
    if (loaded_map_refusal(loaded, &entry.options, ends_have_lists(&query)) != NULL) {
        entry.not_run = "unsupported";
    } else if (!ends_are_on_map(&query)) {
        entry.not_run = "off-map";
    }
    return entry;
}

void record_run(record *entry, astar_planner *planner, bool shows_progress) {
    const astar_points starts = cells_of_list(&entry->query.starts);
    const astar_points goals = cells_of_list(&entry->query.goals);
    if (entry->not_run != NULL) {
        return;
    }
    if (!shows_progress) {
        must_work(astar_find_any(planner, starts, goals, &entry->options, &entry->result));
        return;
    }
    must_work(astar_begin_any(planner, starts, goals, &entry->options));
    do {
        char label[64];
        snprintf(label, sizeof label, "searching: %" PRIu64 " cells expanded",
                 entry->result.expanded);
        progress_tick(label, -1);
        must_work(astar_step(planner, SLICE, &entry->result));
    } while (entry->result.outcome == ASTAR_SEARCHING);
    progress_erase();
}

void record_measure(record *entry, astar_planner *planner, const output_settings *output) {
    const output_format format = output->format;
    if (entry->result.path_count == 0 || format == FORMAT_MAP || format == FORMAT_PATH) {
        return;
    }
    if (format != FORMAT_POSES) {
        entry->clearance =
            prepared_map_clearance(&entry->loaded->prepared, planner) * entry->loaded->unit;
        entry->turns = astar_planner_turns(planner);
    }
    if (format == FORMAT_POSES ||
        (output->spacing > 0 && (format == FORMAT_JSON || format == FORMAT_GEOJSON))) {
        const astar_status status = astar_planner_poses(
            planner, entry->loaded->transform, output->spacing, &entry->poses, &entry->pose_count);
        if (status == ASTAR_ERROR_TOO_LARGE) {
            say("--spacing %g would make over ten million poses on a path of length %g",
                output->spacing, entry->result.length * entry->loaded->unit);
            quick_exit(EXIT_BAD_INPUT);
        }
        must_work(status);
    }
}

const char *record_status(const record *entry) {
    return entry->not_run != NULL ? entry->not_run : astar_outcome_name(entry->result.outcome);
}

double record_cost(const record *entry) {
    return entry->result.path_count > 0 ? entry->result.cost * entry->loaded->unit : (double)NAN;
}

astar_position record_from(const record *entry) {
    return entry->query.starts.count > 0 ? entry->query.starts.given[entry->result.start_index]
                                         : (astar_position){0, 0};
}

astar_position record_to(const record *entry) {
    return entry->query.goals.count > 0 ? entry->query.goals.given[entry->result.goal_index]
                                        : (astar_position){0, 0};
}

astar_position record_position(const record *entry, size_t i) {
    if (i == 0 && entry->result.exact_start) {
        return record_from(entry);
    }
    if (i + 1 == entry->result.path_count && entry->result.exact_goal) {
        return record_to(entry);
    }
    return position_of(entry->loaded, entry->result.path[i]);
}
