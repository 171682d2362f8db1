#include "io/queries/header.h"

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

bool astar_query_columns(const span *names, size_t count, size_t columns[COORDINATE_COUNT]) {
    static const char *const axes[2][3] = {{"x", "col", "column"}, {"y", "row", "row"}};
    for (size_t axis = 0; axis < 2; axis++) {
        size_t found = 0;
        size_t places[2] = {0, 0};
        int32_t ends[2] = {NO_END, NO_END};
        for (size_t column = 0; column < count; column++) {
            int32_t end = NO_END;
            for (size_t i = 0; end == NO_END && i < COUNT_OF(axes[axis]); i++) {
                end = end_on_axis(span_trim(names[column], "# "), axes[axis][i]);
            }
            if (end != NO_END) {
                places[found % 2] = column;
                ends[found++ % 2] = end;
            }
        }
        if (found != 2 || ends[0] == ends[1]) {
            return false;
        }
        columns[axis] = places[ends[0] > ends[1]];
        columns[2 + axis] = places[ends[0] < ends[1]];
    }
    return true;
}

bool astar_point_columns(const span *names, size_t count, size_t columns[COORDINATE_COUNT]) {
    static const char *const axes[2][4] = {{"x", "col", "column", "easting"},
                                           {"y", "row", "row", "northing"}};
    size_t found[2] = {0, 0};
    for (size_t i = 0; i < 2 * count; i++) {
        bool matches = false;
        for (size_t name = 0; name < COUNT_OF(axes[0]); name++) {
            matches |= span_is(span_trim(names[i / 2], "# "), axes[i % 2][name]);
        }
        columns[i % 2] = matches ? i / 2 : columns[i % 2];
        found[i % 2] += matches;
    }
    return found[0] == 1 && found[1] == 1;
}
