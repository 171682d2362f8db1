#include "cli/output/record.h"

#include "cli/messages.h"
#include "cli/output/drawing.h"

#include <math.h>

record record_begin(const loaded_map *loaded, const settings *asked, astar_algorithm algorithm,
                    ends query) {
    record entry = {.loaded = loaded,
                    .map = loaded->name,
                    .query = query,
                    .options = loaded_map_options(loaded, asked, algorithm),
                    .result = ASTAR_RESULT_INIT,
                    .clearance = NAN,
                    .expected = NAN,
                    .excess = NAN};
    if (astar_options_check(loaded->grid, &entry.options, NULL) != ASTAR_OK) {
        entry.obstacle = "unsupported";
    } else if (!ends_are_on_map(&query)) {
        entry.obstacle = "off-map";
    }
    return entry;
}

void record_run(record *entry, astar_planner *planner) {
    if (entry->obstacle == NULL) {
        must_work(astar_find(planner, entry->query.start, entry->query.goal, &entry->options,
                             &entry->result));
    }
}

void record_measure(record *entry, const astar_planner *planner) {
    if (entry->result.path_count > 0) {
        entry->clearance = astar_planner_clearance(planner) * entry->loaded->unit;
    }
}

const char *record_status(const record *entry) {
    return entry->obstacle != NULL ? entry->obstacle : astar_outcome_name(entry->result.outcome);
}

double record_cost(const record *entry) {
    return entry->result.path_count > 0 ? entry->result.cost * entry->loaded->unit : (double)NAN;
}

static void put_path(row *line, const record *entry, bool wanted) {
    const bool is_csv = line->style != ROW_JSON;
    if ((!wanted && !is_csv) || !put_name(line, "path", wanted)) {
        return;
    }
    fputs(is_csv ? "\"[" : "[", line->out);
    for (size_t i = 0; i < entry->result.path_count; i++) {
        fprintf(line->out, "%s[%s]", i > 0 ? "," : "",
                position_text(position_of(entry->loaded, entry->result.path[i])).text);
    }
    fputs(is_csv ? "]\"" : "]", line->out);
}

/* Scripts rely on this order: a new field goes last. */
static void put_fields(row *line, const settings *asked, const record *entry) {
    const astar_result *const result = &entry->result;
    const astar_options *const options = &entry->options;
    const loaded_map *const loaded = entry->loaded;
    const bool ran = entry->obstacle == NULL;
    const bool has_path = result->path_count > 0;
    const bool is_brief = line->style == ROW_LINES;
    put_text(line, "map", entry->map);
    put_count(line, "id", entry->has_id, entry->id);
    put_text(line, "algorithm", astar_algorithm_capabilities(options->algorithm)->name);
    if (is_brief) {
        put_word(line, "from", position_text(entry->query.from).text);
        put_word(line, "to", position_text(entry->query.to).text);
    } else {
        put_number(line, "from_x", entry->query.from.x);
        put_number(line, "from_y", entry->query.from.y);
        put_number(line, "to_x", entry->query.to.x);
        put_number(line, "to_y", entry->query.to.y);
    }
    put_text(line, "status", record_status(entry));
    put_decimal(line, "cost", record_cost(entry), 6);
    put_decimal(line, "length", has_path ? result->length * loaded->unit : (double)NAN, 6);
    put_count(line, "steps", has_path, result->path_count - 1);
    put_count(line, "expanded", ran, result->expanded);
    put_count(line, "generated", ran, result->generated);
    put_decimal(line, "time_us", ran ? result->time_us : (double)NAN, 3);
    put_word(line, "optimal", result->optimal ? "true" : "false");
    put_decimal(line, "expected", entry->expected, 8);
    put_count(line, "neighbours", true, options->neighbours);
    put_text(line, "cut_corners", astar_cut_corners_name(options->cut_corners));
    put_text(line, "heuristic", astar_heuristic_name(astar_options_heuristic(options)));
    put_number(line, "weight", options->weight);
    put_decimal(line, "clearance", entry->clearance, 6);
    if (loaded->metric || !is_brief) {
        put_text(line, "units", loaded->metric ? "metres" : "cells");
    }
    put_count(line, "seed", loaded->generated && !is_brief, loaded->seed);
    put_decimal(line, "excess", entry->excess, 6);
    /* A batch reports each build once, not on every row. */
    const bool indexed =
        options->algorithm == ASTAR_ALGORITHM_INDEX && loaded->index != NULL && !entry->has_id;
    put_decimal(line, "build_ms",
                indexed ? 1e3 * astar_index_build_seconds(loaded->index) : (double)NAN, 3);
    put_count(line, "index_bytes", indexed, indexed ? astar_index_bytes(loaded->index) : 0);
    if (!is_brief) {
        put_path(line, entry,
                 is_given(asked, OPTION_PATHS) ||
                     (asked->action == COMMAND_PLAN && line->style == ROW_JSON));
    }
    row_end(line);
}

void record_print_header(const settings *asked) {
    if (asked->format == FORMAT_CSV && !is_given(asked, OPTION_NO_HEADER)) {
        const loaded_map nowhere = {0};
        put_fields(&(row){stdout, ROW_CSV_HEADER, 0}, asked, &(record){.loaded = &nowhere});
    }
}

void record_print(FILE *out, const settings *asked, const record *entry) {
    switch (asked->format) {
    case FORMAT_JSON:
    case FORMAT_CSV:
        put_fields(&(row){out, asked->format == FORMAT_JSON ? ROW_JSON : ROW_CSV, 0}, asked, entry);
        return;
    case FORMAT_PATH:
        for (size_t i = 0; i < entry->result.path_count; i++) {
            fprintf(out, "%s\n",
                    position_text(position_of(entry->loaded, entry->result.path[i])).text);
        }
        break;
    case FORMAT_MAP:
        drawing_print_whole(out, asked, entry);
        break;
    default:
        drawing_print_readable(out, asked, entry);
        put_fields(&(row){out, ROW_LINES, 0}, asked, entry);
    }
    if (asked->action != COMMAND_PLAN) {
        fputc('\n', out); /* between one result and the next */
    }
}
