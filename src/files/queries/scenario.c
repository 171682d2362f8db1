/* Moving AI scenarios: their rows, their maps, and their published lengths. */
#include "base/array.h"
#include "files/queries/reader.h"

enum {
    SCENARIO_FIELDS = 9,
    SCENARIO_NUMBERS = 7 /* after the bucket and the map */
};

bool astar_looks_like_scenario(const astar_query_reader *reader) {
    double number = 0;
    return reader->header_fields == 0 && reader->field_count == SCENARIO_FIELDS &&
           parse_whole(reader->fields[0], &number) && span_has(reader->fields[1], '.') &&
           !parse_number(reader->fields[1], &number);
}

static astar_status keep_map_name(astar_query_reader *reader, span name, astar_error *error) {
    if (!ARRAY_RESERVE(&reader->lines.memory, reader->map_name, reader->map_name_capacity,
                       name.length + 1)) {
        return failed(error, ASTAR_ERROR_MEMORY);
    }
    memcpy(reader->map_name, name.text, name.length);
    reader->map_name[name.length] = '\0';
    reader->query.map = reader->map_name;
    return ASTAR_OK;
}

/* The numbers are counted from the right, because a map's name may hold the separator. */
astar_status astar_read_scenario_row(astar_query_reader *reader, astar_error *error) {
    if (reader->field_count < SCENARIO_FIELDS) {
        return MALFORMED(error, reader->row_line, 0,
                         "expected 9 fields (bucket, map, width, height, start x and y, goal x and "
                         "y, length), but found %zu",
                         reader->field_count);
    }
    const span *const numbers = reader->fields + reader->field_count - SCENARIO_NUMBERS;
    double values[SCENARIO_NUMBERS - 1];
    if (reader->field_count > SCENARIO_FIELDS && parse_number(numbers[-1], &values[0])) {
        return refuse_field(reader, reader->fields[SCENARIO_FIELDS], "the end of the line", error);
    }
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        if (!parse_whole(numbers[i], &values[i])) {
            return refuse_field(reader, numbers[i], "a whole number", error);
        }
    }
    const astar_status status = check_size(error, reader->row_line, values[0], values[1]);
    if (status != ASTAR_OK) {
        return status;
    }
    const span last = numbers[SCENARIO_NUMBERS - 1];
    double length = 0;
    if (!parse_number(last, &length) || length < 0) {
        return refuse_field(reader, last, "a length", error);
    }
    reader->query =
        (astar_query){.yaws = {NAN, NAN},
                      .from = {values[2], values[3]},
                      .to = {values[4], values[5]},
                      .map_width = (int32_t)values[0],
                      .map_height = (int32_t)values[1],
                      .expected = length,
                      .tolerance = fmin(0.5 * last_digit_value(last), 0.005) + 1e-7 * length};
    const char *const name = reader->fields[1].text;
    return keep_map_name(
        reader, (span){name, (size_t)(numbers[-1].text - name) + numbers[-1].length}, error);
}

static const char *base_name(const char *path) {
    const char *base = path;
    for (; *path != '\0'; path++) {
        base = *path == '/' || *path == '\\' ? path + 1 : base;
    }
    return base;
}

/* The attempts, in order: the name as written; its base name beside the scenario; both forms in
 * each folder; and the name as written, beside the scenario. */
bool astar_scenario_map_path(const char *scenario, const char *map, const char *const *folders,
                             size_t folder_count, size_t attempt, char *path, size_t size) {
    const size_t last = 2 * folder_count + 2;
    const bool is_beside = attempt == 1 || attempt == last;
    span folder = {scenario, is_beside ? (size_t)(base_name(scenario) - scenario) : 0};
    if (attempt > 1 && attempt < last) {
        folder = span_of(folders[attempt / 2 - 1]);
    }
    const bool by_base = attempt == 1 || (attempt > 1 && attempt < last && attempt % 2 == 0);
    const bool needs_slash = folder.length > 0 && folder.text[folder.length - 1] != '/';
    snprintf(path, size, "%.*s%s%s", (int)folder.length, folder.text, needs_slash ? "/" : "",
             by_base ? base_name(map) : map);
    return attempt <= last;
}

/* The most that a path may cost, as a multiple of the optimum. */
static double promised_bound(const astar_options *options) {
    const bool bounded =
        astar_algorithm_capabilities(options->algorithm)->guarantee == ASTAR_GUARANTEE_CHEAPEST &&
        astar_options_heuristic(options) != ASTAR_HEURISTIC_MANHATTAN;
    return bounded ? options->weight : HUGE_VAL;
}

const char *astar_query_check(const astar_query *query, const astar_options *options,
                              const astar_result *result) {
    static const astar_options defaults = ASTAR_OPTIONS_INIT;
    const astar_outcome outcome = result->outcome;
    options = options != NULL ? options : &defaults;
    if (outcome == ASTAR_LIMIT) {
        return NULL;
    }
    const double apart = hypot(query->to.x - query->from.x, query->to.y - query->from.y);
    if (query->expected <= 0 && (apart > 0 || outcome == ASTAR_START_BLOCKED)) {
        return outcome != ASTAR_SEARCHING && outcome != ASTAR_FOUND ? NULL
                                                                    : "no path, as its length is";
    }
    if (outcome != ASTAR_FOUND) {
        return "a path of length";
    }
    if (result->optimal) {
        return fabs(result->cost - query->expected) <= query->tolerance ? NULL : "exactly";
    }
    if (result->cost > promised_bound(options) * (query->expected + query->tolerance)) {
        return "no more than the weight times";
    }
    /* Straight segments may beat the grid's optimum, though not the straight line. */
    const bool any_angle =
        options->smooth || astar_algorithm_capabilities(options->algorithm)->any_angle;
    return result->cost >= (any_angle ? apart : query->expected) - query->tolerance
               ? NULL
               : "no less than";
}
