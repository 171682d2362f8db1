/* Lists of points, typed or in a file. */
#include "base/array.h"
#include "cli/args/options.h"
#include "cli/input_file.h"
#include "cli/messages.h"

static void add_point(given_points *list, given_point point) {
    must_fit(ARRAY_RESERVE(&LIBC_MEMORY, list->points, list->capacity, list->count + 1));
    list->points[list->count++] = point;
}

bool points_read_file(given_points *list, const char *path) {
    input_file file;
    if (!input_open(&file, path)) {
        return input_refuse(&file);
    }
    const astar_read_options options = input_options(&file, NULL);
    astar_query_reader *reader = NULL;
    const astar_query *point = NULL;
    astar_error error;
    astar_status status = ASTAR_OK;
    const size_t before = list->count;
    must_work(astar_point_reader_create(input_source(&file), &options, &reader));
    while ((status = astar_query_read(reader, &point, &error)) == ASTAR_OK && point != NULL) {
        add_point(list, (given_point){point->from, point->units});
    }
    astar_query_reader_destroy(reader);
    input_close(&file);
    if (status != ASTAR_OK) {
        say_read_error(path, &error);
        return false;
    }
    return list->count > before ||
           REFUSE("%s holds no points; write one X,Y a line", shown_path(path));
}

bool points_read(given_points *list, const char *option, const char *value) {
    if (value[0] == '@') {
        return points_read_file(list, value + 1);
    }
    const char *rest = value;
    do {
        double numbers[2];
        if (!take_numbers(&rest, numbers, 2) || (*rest != '\0' && *rest != ';')) {
            return REFUSE(
                "--%s takes a point as X,Y, such as 3,4, or a list as 'X,Y;X,Y' or @FILE, not '%s'",
                option, value);
        }
        add_point(list, (given_point){{numbers[0], numbers[1]}, ASTAR_UNITS_NONE});
        rest += strspn(rest, "; ");
    } while (*rest != '\0');
    return true;
}
