/* A path as lines for a drawing. It is cut where it takes a link, and where it goes over an edge.
 */
#include "world/route/route.h"

typedef struct line_writer {
    const frame *units;
    astar_position *lines;
    size_t count;
    size_t in_part;
    astar_position last;
} line_writer;

static void put(line_writer *writer, astar_position at) {
    if (writer->lines != NULL) {
        writer->lines[writer->count] =
            astar_transform_to_world(transform_of_frame(writer->units), at);
    }
    writer->count++;
    writer->in_part++;
    writer->last = at;
}

/* A line needs two points, so a part of one cell repeats it. */
static void end_part(line_writer *writer, bool goes_on) {
    if (writer->in_part == 1) {
        put(writer, writer->last);
    }
    if (goes_on) {
        put(writer, (astar_position){NAN, NAN});
    }
    writer->in_part = 0;
}

/* The share of the way at which a coordinate leaves the map, or INFINITY. */
static double share_at_edge(double from, double to, int32_t side) {
    const double edge = to > from ? side - 0.5 : -0.5;
    return to > side - 0.5 || to < -0.5 ? (edge - from) / (to - from) : HUGE_VAL;
}

static void cut_at_edges(line_writer *writer, const astar_grid *grid, astar_position from,
                         astar_position to) {
    /* On a globe, only the date line cuts a path that goes round it. */
    const bool cuts_x = grid_wraps(grid, ASTAR_WRAP_X) && writer->units->full_turn == 0;
    for (;;) {
        const double at_x = cuts_x ? share_at_edge(from.x, to.x, grid->width) : HUGE_VAL;
        const double at_y =
            grid_wraps(grid, ASTAR_WRAP_Y) ? share_at_edge(from.y, to.y, grid->height) : HUGE_VAL;
        if (MIN(at_x, at_y) == HUGE_VAL) {
            return;
        }
        const astar_position shift = {at_x <= at_y ? copysign(grid->width, to.x - from.x) : 0,
                                      at_y <= at_x ? copysign(grid->height, to.y - from.y) : 0};
        from = position_between(from, to, MIN(at_x, at_y));
        put(writer, from);
        end_part(writer, true);
        from = (astar_position){from.x - shift.x, from.y - shift.y};
        to = (astar_position){to.x - shift.x, to.y - shift.y};
        put(writer, from);
    }
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the writer stores through it. */
size_t astar_path_lines(const path *found, const astar_grid *grid, const frame *units,
                        astar_position *lines) {
    line_writer writer = {.units = units, .lines = lines};
    put(&writer, position_at(found, 0));
    for (size_t i = 1; i < found->count; i++) {
        const segment line = segment_to(found, i);
        if (is_long_link(step_to(found, i))) {
            end_part(&writer, true);
        }
        cut_at_edges(&writer, grid, line.from.at, line.to.at);
        put(&writer, position_at(found, i));
    }
    end_part(&writer, false);
    return writer.count;
}
