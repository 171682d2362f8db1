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
    entry.options.via_positions = query.via.positions;
    if (loaded_map_refusal(loaded, &entry.options) != NULL) {
        entry.not_run = "unsupported";
    } else if (!ends_are_on_map(&query)) {
        entry.not_run = "off-map";
    }
    return entry;
}

void record_run(record *entry, astar_planner **planner, bool shows_progress) {
    if (entry->not_run != NULL) {
        return;
    }
    must_work(astar_world_begin(entry->loaded->world, planner, &entry->query.starts,
                                &entry->query.goals, &entry->options));
    must_work(astar_step(*planner, shows_progress ? SLICE : UINT64_MAX, &entry->result));
    while (entry->result.outcome == ASTAR_SEARCHING) {
        char label[64];
        snprintf(label, sizeof label, "searching: %" PRIu64 " cells expanded",
                 entry->result.expanded);
        progress_tick(label, -1);
        must_work(astar_step(*planner, SLICE, &entry->result));
    }
    if (shows_progress) {
        progress_erase();
    }
}

void record_measure(record *entry, astar_planner *planner, const output_settings *output) {
    const output_format format = output->format;
    if (entry->result.path_count == 0 || format == FORMAT_MAP || format == FORMAT_PATH) {
        return;
    }
    if (format != FORMAT_POSES) {
        entry->clearance = astar_planner_clearance(planner);
        entry->turns = astar_planner_turns(planner);
    }
    if (format == FORMAT_GEOJSON) {
        must_work(astar_planner_lines(planner, &entry->lines, &entry->line_count));
    }
    if (format == FORMAT_POSES || ((output->spacing > 0 || entry->result.poses != NULL) &&
                                   (format == FORMAT_JSON || format == FORMAT_GEOJSON))) {
        const astar_status status =
            astar_planner_poses(planner, NULL, output->spacing, &entry->poses, &entry->pose_count);
        if (status == ASTAR_ERROR_TOO_LARGE) {
            say("--spacing %g would make over ten million poses on a path of length %g",
                output->spacing, entry->result.length);
            quick_exit(EXIT_BAD_INPUT);
        }
        must_work(status);
    }
}

const char *record_status(const record *entry) {
    return entry->not_run != NULL ? entry->not_run : astar_outcome_name(entry->result.outcome);
}

double record_cost(const record *entry) {
    return entry->result.path_count > 0 ? entry->result.cost : (double)NAN;
}

astar_position record_from(const record *entry) {
    return entry->query.starts.count > 0 ? entry->query.starts.positions[entry->result.start_index]
                                         : (astar_position){0, 0};
}

astar_position record_to(const record *entry) {
    return entry->query.goals.count > 0 ? entry->query.goals.positions[entry->result.goal_index]
                                        : (astar_position){0, 0};
}
