#include "files/queries/header.h"

#include "files/text/fields.h"

/* Each column's name gets a rank. Words for a start rank lowest and words for a goal highest. Names
 * such as x1 and x2 rank by their digit. Of two columns, the lower is the start. */
enum {
    NO_END = -1,
    START_END = 0,
    GOAL_END = 11
};

static int32_t end_named(span name) {
    static const char *const starts[] = {"from", "start", "s", "src", "source", "origin", "begin"};
    static const char *const goals[] = {"to",     "goal", "g",   "end",  "e",
                                        "target", "t",    "dst", "dest", "destination"};
    name = span_trim(name, " _-.");
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        if (span_is(name, starts[i])) {
            return START_END;
        }
    }
    for (size_t i = 0; i < COUNT_OF(goals); i++) {
        if (span_is(name, goals[i])) {
            return GOAL_END;
        }
    }
    return name.length == 1 && is_digit(name.text[0]) ? 1 + name.text[0] - '0' : NO_END;
}

/* Ranks a name such as start_x or x2, which begins or ends with `axis`. */
static int32_t end_on_axis(span name, const char *axis) {
    const size_t length = strlen(axis);
    if (name.length <= length) {
        return NO_END;
    }
    if (span_starts_with(name, axis)) {
        return end_named(span_from(name, length));
    }
    const span front = {name.text, name.length - length};
    return span_is(span_from(name, front.length), axis) ? end_named(front) : NO_END;
}

/* The names of the two axes. Where a table has several pairs, the first of these is taken. */
static const char *const AXES[][2][4] = {
    {{"x", "col", "column", "easting"}, {"y", "row", "northing"}},
    {{"x", "col", "column"}, {"y", "row"}},
    {{"x"}, {"y"}},
    {{"point_x", "xcoord", "x_coord"}, {"point_y", "ycoord", "y_coord"}},
    {{"lon", "long", "longitude", "lng"}, {"lat", "latitude"}}};

/* Finds the two columns on one axis, and stores the start's and the goal's. */
static bool find_ends(const span *names, size_t count, const char *const axis[4], size_t *start,
                      size_t *goal) {
    size_t found = 0;
    size_t places[2] = {0, 0};
    int32_t ends[2] = {NO_END, NO_END};
    for (size_t column = 0; column < count; column++) {
        int32_t end = NO_END;
        for (size_t i = 0; end == NO_END && i < 4 && axis[i] != NULL; i++) {
            end = end_on_axis(span_trim(names[column], "# "), axis[i]);
        }
        if (end != NO_END) {
            places[found % 2] = column;
            ends[found++ % 2] = end;
        }
    }
    *start = places[ends[0] > ends[1]];
    *goal = places[ends[0] < ends[1]];
    return found == 2 && ends[0] != ends[1];
}

bool astar_query_columns(const span *names, size_t count, size_t columns[COORDINATE_COUNT]) {
    for (size_t pair = 0; pair < COUNT_OF(AXES); pair++) {
        if (find_ends(names, count, AXES[pair][0], &columns[0], &columns[2]) &&
            find_ends(names, count, AXES[pair][1], &columns[1], &columns[3])) {
            return true;
        }
    }
    return false;
}

/* Finds the column on one axis. False unless there is exactly one. */
static bool find_column(const span *names, size_t count, const char *const axis[4], size_t *place) {
    size_t found = 0;
    for (size_t column = 0; column < count; column++) {
        for (size_t i = 0; i < 4 && axis[i] != NULL; i++) {
            if (span_is(span_trim(names[column], "# "), axis[i])) {
                *place = column;
                found++;
            }
        }
    }
    return found == 1;
}

bool astar_point_columns(const span *names, size_t count, size_t columns[COORDINATE_COUNT]) {
    for (size_t pair = 0; pair < COUNT_OF(AXES); pair++) {
        if (find_column(names, count, AXES[pair][0], &columns[0]) &&
            find_column(names, count, AXES[pair][1], &columns[1])) {
            return true;
        }
    }
    return false;
}

static bool names_axis(span name, size_t axis) {
    bool found = span_is(name, axis == 0 ? "east" : "north");
    for (size_t i = 0; i < COUNT_OF(AXES) * 4; i++) {
        const char *const word = AXES[i / 4][axis][i % 4];
        found |= word != NULL && (span_is(name, word) || end_on_axis(name, word) != NO_END);
    }
    return found;
}

astar_status astar_check_places(span header, size_t coordinates, uint64_t line,
                                astar_error *error) {
    field_reader fields = astar_fields_of(header);
    span wrong = {0};
    size_t count = 0;
    for (span name; astar_fields_next(&fields, &name); count++) {
        const bool is_wrong = astar_names_something_else(name) ||
                              span_is_among(name, "cost weight time") ||
                              names_axis(name, 1 - count % 2);
        wrong = is_wrong && count < coordinates && wrong.text == NULL ? name : wrong;
    }
    return wrong.text == NULL || (fields.separator == ' ' && count != coordinates)
               ? ASTAR_OK
               : MALFORMED(
                     error, line, 0,
                     "the column '%.*s' would be taken for something else; name the columns %s",
                     QUOTED(wrong), coordinates == 2 ? "x and y" : "x1, y1, x2 and y2");
}

bool astar_is_named_row(const span *fields, size_t field_count, const size_t *columns,
                        size_t column_count) {
    bool has_number = false;
    for (size_t i = 0; i < column_count; i++) {
        double value = 0;
        if (columns[i] == 0) {
            return false;
        }
        has_number |= columns[i] < field_count && parse_number(fields[columns[i]], &value);
    }
    return has_number;
}
