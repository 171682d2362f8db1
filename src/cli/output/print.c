/* A record in each format. */
#include "cli/messages.h"
#include "cli/output/drawing.h"
#include "cli/output/file.h"

#include <inttypes.h>
#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

static void print_points(FILE *out, const record *entry) {
    const size_t count = entry->result.path_count;
    fputc('[', out);
    for (size_t i = 0; i < count; i++) {
        fprintf(out, "%s[%s]", i > 0 ? "," : "",
                position_text(astar_result_position(&entry->result, i)).text);
    }
    fputc(']', out);
}

static void print_pose(FILE *out, const char *before, const record *entry, size_t at,
                       const char *after) {
    const astar_pose pose = entry->poses[at];
    fprintf(out, "%s%s,%s", before, position_text((astar_position){pose.x, pose.y}).text,
            number_text(pose.yaw).text);
    if (entry->options.vehicle != NULL && entry->options.vehicle->reverse > 0) {
        fprintf(out, ",%" PRId32, astar_pose_gear(entry->poses, entry->pose_count, at));
    }
    fputs(after, out);
}

static void put_via_order(row *line, const record *entry) {
    const size_t *const order = entry->result.via_order;
    const char *const quote = line->style == ROW_CSV ? "\"" : "";
    if ((order != NULL || line->style != ROW_JSON) && put_name(line, "via_order", order != NULL) &&
        order != NULL) {
        fprintf(line->out, "%s[", quote);
        for (size_t i = 0; i < entry->query.via.count; i++) {
            fprintf(line->out, "%s%zu", i > 0 ? "," : "", order[i]);
        }
        fprintf(line->out, "]%s", quote);
    }
}

static void put_path(row *line, const record *entry, bool wanted) {
    const bool is_csv = line->style != ROW_JSON;
    if ((wanted || is_csv) && put_name(line, "path", wanted)) {
        fputs(is_csv ? "\"" : "", line->out);
        print_points(line->out, entry);
        fputs(is_csv ? "\"" : "", line->out);
    }
}

static void put_poses(row *line, const record *entry) {
    put_name(line, "poses", true);
    fputc('[', line->out);
    for (size_t i = 0; i < entry->pose_count; i++) {
        print_pose(line->out, i > 0 ? ",[" : "[", entry, i, "]");
    }
    fputc(']', line->out);
}

static void put_outcome(row *line, const record *entry) {
    const astar_result *const result = &entry->result;
    const bool ran = entry->not_run == NULL;
    const bool has_path = result->path_count > 0;
    put_text(line, "status", record_status(entry));
    put_cost(line, "cost", record_cost(entry));
    put_decimal(line, "length", has_path ? result->length : (double)NAN, 6);
    put_count(line, "steps", has_path, result->path_count - 1);
    put_count(line, "expanded", ran, result->expanded);
    put_count(line, "generated", ran, result->generated);
    put_decimal(line, "time_us", ran ? result->time_us : (double)NAN, 3);
    put_word(line, "optimal", result->optimal ? "true" : "false");
}

/* The options, with `auto` replaced by the algorithm that it took. */
static astar_options options_taken(const record *entry) {
    astar_options options = entry->options;
    if (options.algorithm == ASTAR_ALGORITHM_AUTO && entry->not_run == NULL) {
        options.algorithm = entry->result.algorithm;
    }
    return options;
}

static void put_index(row *line, const astar_index *index) {
    put_decimal(line, "build_ms",
                index != NULL ? 1e3 * astar_index_build_seconds(index) : (double)NAN, 3);
    put_count(line, "index_bytes", index != NULL, index != NULL ? astar_index_bytes(index) : 0);
}

static void put_climbs(row *line, const record *entry) {
    const bool has_heights =
        entry->result.path_count > 0 && astar_grid_moves(entry->loaded->grid)->elevation != NULL;
    put_decimal(line, "ascent", has_heights ? entry->result.ascent : (double)NAN, 6);
    put_decimal(line, "descent", has_heights ? entry->result.descent : (double)NAN, 6);
}

/* Scripts rely on this order: a new field goes last. */
static void put_fields(row *line, const output_settings *output, const record *entry) {
    const astar_options taken = options_taken(entry);
    const astar_options *const options = &taken;
    const loaded_map *const loaded = entry->loaded;
    const astar_hex hex =
        loaded->grid != NULL ? astar_grid_moves(loaded->grid)->hex : ASTAR_HEX_NONE;
    const bool is_brief = line->style == ROW_LINES;
    put_text(line, "map", entry->map);
    put_count(line, "id", entry->has_id, entry->id);
    put_text(line, "algorithm", astar_algorithm_capabilities(options->algorithm)->name);
    if (is_brief) {
        put_word(line, "from", position_text(record_from(entry)).text);
        put_word(line, "to", position_text(record_to(entry)).text);
    } else {
        put_number(line, "from_x", record_from(entry).x);
        put_number(line, "from_y", record_from(entry).y);
        put_number(line, "to_x", record_to(entry).x);
        put_number(line, "to_y", record_to(entry).y);
    }
    put_outcome(line, entry);
    put_decimal(line, "expected", entry->expected, 8);
    const bool is_any_angle = options->neighbours == ASTAR_NEIGHBOURS_ANY;
    (is_any_angle ? put_text : put_word)(line, "neighbours", neighbours_in_force(hex, options));
    put_text(line, "cut_corners", astar_cut_corners_name(options->cut_corners));
    put_text(line, "heuristic", astar_heuristic_name(heuristic_in_force(hex, options)));
    put_number(line, "weight", options->weight);
    put_decimal(line, "clearance", entry->clearance, 6);
    if (!is_brief || loaded->world->transform != NULL) {
        put_text(line, "units",
                 loaded->world != NULL ? astar_units_name(loaded->world->units) : NULL);
    }
    put_count(line, "seed", loaded->generated && !is_brief, loaded->seed);
    put_decimal(line, "excess", entry->excess, 6);
    /* A batch reports each build once, not on every row. */
    put_index(line, options->algorithm == ASTAR_ALGORITHM_INDEX && !entry->has_id ? options->index
                                                                                  : NULL);
    if (!is_brief && output->format != FORMAT_GEOJSON) {
        put_path(line, entry, output->paths || (!output->has_many && line->style == ROW_JSON));
    }
    put_text(line, "step_cost",
             astar_step_cost_name(is_any_angle ? ASTAR_STEP_MEAN : options->step_cost));
    put_count(line, "turns", entry->result.path_count > 0, entry->turns);
    const bool has_poses = output->spacing > 0 || options->vehicle != NULL;
    if (line->style == ROW_JSON && has_poses) {
        put_poses(line, entry);
    }
    put_text(line, "ties", ties_text(entry->result.ties));
    /* Scripts pick the lines of --explain out of the text by "open:", which this name would
     * match. */
    put_count(line, "peak_open", entry->result.peak_open > 0 && !(is_brief && output->explain),
              entry->result.peak_open);
    if (!is_brief) {
        const bool has_grid = loaded->grid != NULL; /* the header has none */
        put_count(line, "width", true, has_grid ? (uint64_t)astar_grid_width(loaded->grid) : 0);
        put_count(line, "height", true, has_grid ? (uint64_t)astar_grid_height(loaded->grid) : 0);
        put_number(line, "density", entry->density);
    }
    put_text(line, "from_id", id_of_point(&entry->query.starts, entry->result.start_index));
    put_text(line, "to_id", id_of_point(&entry->query.goals, entry->result.goal_index));
    put_climbs(line, entry);
    put_count(line, "reversals", entry->result.poses != NULL, entry->result.reversals);
    put_via_order(line, entry);
}

/* A position of NaNs stands between two parts. Degrees need more decimals than metres do. */
static void print_lines(FILE *out, const astar_position *points, size_t count, bool in_degrees) {
    bool has_parts = false;
    for (size_t i = 0; i < count; i++) {
        has_parts |= isnan(points[i].x);
    }
    fputs(has_parts ? "{\"type\":\"MultiLineString\",\"coordinates\":[["
                    : "{\"type\":\"LineString\",\"coordinates\":[",
          out);
    for (size_t i = 0; i < count; i++) {
        if (isnan(points[i].x)) {
            fputs("],[", out);
        } else if (in_degrees) {
            fprintf(out, "%s[%.12g,%.12g]", i > 0 && !isnan(points[i - 1].x) ? "," : "",
                    points[i].x, points[i].y);
        } else {
            fprintf(out, "%s[%s]", i > 0 && !isnan(points[i - 1].x) ? "," : "",
                    position_text(points[i]).text);
        }
    }
    fputs(has_parts ? "]]}" : "]}", out);
}

/* A projection serves one thread at a time. */
static void turn_into_degrees(astar_projection *projection, astar_position *points, size_t count) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    for (size_t i = 0; i < count; i++) {
        points[i] = isnan(points[i].x) ? points[i] : astar_project_back(projection, points[i]);
        if (isinf(points[i].x)) {
            say("the path has no longitude and latitude, which GeoJSON needs; save it with "
                "--output FILE.gpkg");
            quick_exit(EXIT_BAD_INPUT);
        }
    }
    pthread_mutex_unlock(&lock);
}

static void print_geometry(FILE *out, const output_settings *output, const record *entry) {
    const loaded_map *const loaded = entry->loaded;
    const bool is_projected = loaded->to_degrees != NULL && !output->keeps_coordinates;
    const double full_turn = is_projected ? 360 : loaded->world->full_turn;
    const size_t count = entry->line_count;
    astar_position *const parts =
        memcpy(must_have(calloc(count, sizeof *parts)), entry->lines, count * sizeof *parts);
    if (is_projected) {
        turn_into_degrees(loaded->to_degrees, parts, count);
    }
    if (full_turn > 0) {
        astar_position *const cut = must_have(calloc(count, 4 * sizeof *cut));
        print_lines(out, cut, astar_lines_cut(parts, count, full_turn, cut), true);
        free(cut);
    } else {
        print_lines(out, parts, count, false);
    }
    free(parts);
}

/* In a collection every feature is printed with a comma before it, and records_write drops the
 * first one. */
static void print_feature(FILE *out, const output_settings *output, const record *entry) {
    fputs(output->has_many ? ",{\"type\":\"Feature\"" : "{\"type\":\"Feature\"", out);
    fputs(",\"geometry\":", out);
    if (entry->result.path_count > 0) {
        print_geometry(out, output, entry);
    } else {
        fputs("null", out);
    }
    fputs(",\"properties\":", out);
    put_fields(&(row){out, ROW_JSON, 0, output->keeps_coordinates}, output, entry);
    fputs("}}\n", out);
}

static void print_row(row line, const output_settings *output, const record *entry) {
    put_fields(&line, output, entry);
    row_end(&line);
}

void record_print(FILE *out, const output_settings *output, const record *entry) {
    switch (output->format) {
    case FORMAT_JSON:
    case FORMAT_CSV:
        print_row((row){.out = out, .style = output->format == FORMAT_JSON ? ROW_JSON : ROW_CSV},
                  output, entry);
        return;
    case FORMAT_GEOJSON:
        print_feature(out, output, entry);
        return;
    case FORMAT_PATH:
        for (size_t i = 0; i < entry->result.path_count; i++) {
            fprintf(out, "%s\n", position_text(astar_result_position(&entry->result, i)).text);
        }
        break;
    case FORMAT_POSES:
        for (size_t i = 0; i < entry->pose_count; i++) {
            print_pose(out, "", entry, i, "\n");
        }
        break;
    case FORMAT_MAP:
        drawing_print_whole(out, entry, output->coloured);
        break;
    default:
        drawing_print_readable(out, entry, output->coloured);
        print_row((row){.out = out, .style = ROW_LINES}, output, entry);
    }
    if (output->has_many) {
        fputc('\n', out); /* between one result and the next */
    }
}

void records_begin(FILE *out, const output_settings *output) {
    if (output->format == FORMAT_CSV && !output->no_header) {
        const loaded_map nowhere = {0};
        print_row((row){.out = out, .style = ROW_CSV_HEADER}, output,
                  &(record){.loaded = &nowhere});
    }
    if (output->format == FORMAT_GEOJSON && output->has_many) {
        fputs("{\"type\":\"FeatureCollection\",\"features\":[\n", out);
    }
    must_flush();
}

void records_write(const output_settings *output, const char *text, size_t length) {
    static bool has_begun;
    const size_t first_comma = output->format == FORMAT_GEOJSON && !has_begun && length > 0;
    has_begun |= length > 0;
    output_lines(text + first_comma, length - first_comma);
}

void records_end(const output_settings *output) {
    if (output->format == FORMAT_GEOJSON && output->has_many) {
        puts("]}");
    }
}
