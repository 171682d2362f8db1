#include "cli/ends.h"

#include "cli/args/options.h"
#include "cli/messages.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

static const astar_point NOWHERE = {-1, -1};

short_text number_text(double number) {
    short_text made;
    if (fabs(number) >= 1e15) {
        snprintf(made.text, sizeof made.text, "%g", number);
    } else if (fabs(number - round(number)) < 5e-7) {
        snprintf(made.text, sizeof made.text, "%lld", llround(number));
    } else {
        size_t length = (size_t)snprintf(made.text, sizeof made.text, "%.6f", number);
        while (made.text[length - 1] == '0' && made.text[length - 2] != '.') {
            made.text[--length] = '\0';
        }
    }
    return made;
}

short_text position_text(astar_position position) {
    short_text made;
    snprintf(made.text, sizeof made.text, "%.31s,%.31s", number_text(position.x).text,
             number_text(position.y).text);
    return made;
}

astar_position position_of(const loaded_map *loaded, astar_point cell) {
    return loaded->metric ? astar_frame_position(&loaded->map->frame, loaded->grid, cell)
                          : (astar_position){cell.x, cell.y};
}

bool position_is_valid(const loaded_map *loaded, astar_position position) {
    return loaded->metric || (position.x == floor(position.x) && position.y == floor(position.y));
}

static astar_point cell_at(const loaded_map *loaded, astar_position position) {
    astar_point cell = NOWHERE;
    if (loaded->metric) {
        return astar_frame_cell(&loaded->map->frame, loaded->grid, position, &cell) ? cell
                                                                                    : NOWHERE;
    }
    const bool inside = position.x >= 0 && position.x < astar_grid_width(loaded->grid) &&
                        position.y >= 0 && position.y < astar_grid_height(loaded->grid);
    return inside ? (astar_point){(int32_t)position.x, (int32_t)position.y} : NOWHERE;
}

ends ends_at(const loaded_map *loaded, astar_position from, astar_position to) {
    return (ends){from, to, cell_at(loaded, from), cell_at(loaded, to)};
}

/* The first free cell in reading order, or the last; a corner if there is none. */
static astar_point outermost_free(const astar_grid *grid, bool last) {
    const int32_t width = astar_grid_width(grid);
    const int32_t height = astar_grid_height(grid);
    for (int32_t y = 0; y < height; y++) {
        for (int32_t x = 0; x < width; x++) {
            const astar_point cell = {last ? width - 1 - x : x, last ? height - 1 - y : y};
            if (astar_grid_cost(grid, cell) != ASTAR_WALL) {
                return cell;
            }
        }
    }
    return last ? (astar_point){width - 1, height - 1} : (astar_point){0, 0};
}

static bool choose_end(const loaded_map *loaded, const settings *asked, option_id option,
                       astar_position *position, astar_point *cell) {
    const bool is_goal = option == OPTION_TO;
    if (is_given(asked, option)) {
        *position = is_goal ? asked->to : asked->from;
        *cell = cell_at(loaded, *position);
        return position_is_valid(loaded, *position) ||
               REFUSE("--%s %s is no cell: on %s, X and Y are whole numbers", OPTIONS[option].name,
                      asked->given[option], loaded->name);
    }
    const astar_map *const map = loaded->map;
    if (is_goal ? map->has_goal : map->has_start) {
        *cell = is_goal ? map->goal : map->start;
    } else {
        /* Where the radius leaves no cell, one on the floor lets the message name that cause. */
        *cell = outermost_free(loaded->grid, is_goal);
        if (astar_grid_cost(loaded->grid, *cell) == ASTAR_WALL) {
            *cell = outermost_free(map->grid, is_goal);
        }
    }
    *position = position_of(loaded, *cell);
    return true;
}

bool ends_choose(const loaded_map *loaded, const settings *asked, ends *chosen) {
    return choose_end(loaded, asked, OPTION_FROM, &chosen->from, &chosen->start) &&
           choose_end(loaded, asked, OPTION_TO, &chosen->to, &chosen->goal);
}

bool ends_check(const loaded_map *loaded, const settings *asked, const ends *query) {
    if (ends_are_on_map(query)) {
        return true;
    }
    const option_id option = query->start.x < 0 ? OPTION_FROM : OPTION_TO;
    const int32_t width = astar_grid_width(loaded->grid);
    const int32_t height = astar_grid_height(loaded->grid);
    const astar_point first = {0, loaded->metric ? height - 1 : 0};
    const astar_point last = {width - 1, loaded->metric ? 0 : height - 1};
    return REFUSE("--%s %s is off the map: its %" PRId32 "x%" PRId32 " cells run from %s to %s%s%s",
                  OPTIONS[option].name, asked->given[option], width, height,
                  position_text(position_of(loaded, first)).text,
                  position_text(position_of(loaded, last)).text,
                  loaded->metric && loaded->map->frame.yaw != 0 ? ", turned by its yaw," : "",
                  loaded->metric ? " in metres (--units cells counts cells instead)" : "");
}
