/* Lists of points, typed or in a file. */
#include "astar/formats.h"
#include "base/array.h"
#include "cli/args/options.h"
#include "cli/feature_file.h"
#include "cli/messages.h"

static void add_item(given_points *list, given_item item) {
    must_fit(ARRAY_RESERVE(&LIBC_MEMORY, list->items, list->capacity, list->count + 1));
    list->items[list->count++] = item;
}

static astar_status add_listed(void *list, const astar_feature *point) {
    add_item(list, (given_item){.point = {point->position, point->units},
                                .id = point->id != NULL ? must_have(strdup(point->id)) : NULL});
    return ASTAR_OK;
}

/* A text list is read at once. Any other file is kept until there is a map. */
bool points_read_file(given_points *list, const char *path, const settings *asked) {
    feature_file file = {.path = path, .id = asked->ends.id, .crs = asked->map.crs};
    const size_t before = list->count;
    const astar_status status = feature_file_buffer(&file)
                                    ? feature_file_read(&file, NULL, add_listed, list)
                                    : ASTAR_ERROR_IO;
    if (status == ASTAR_ERROR_ARGUMENT) {
        add_item(list,
                 (given_item){.file = memcpy(must_have(malloc(sizeof file)), &file, sizeof file)});
        return true;
    }
    free(file.bytes);
    return status == ASTAR_OK &&
           (list->count > before ||
            REFUSE("%s holds no points; write one X,Y a line", shown_path(path)));
}

void points_free(given_points *list) {
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i].file != NULL) {
            free(list->items[i].file->bytes);
        }
        free(list->items[i].file);
        free(list->items[i].id);
    }
    free(list->items);
}

bool points_read(given_points *list, const char *option, const char *value, const settings *asked) {
    if (value[0] == '@') {
        return points_read_file(list, value + 1, asked);
    }
    const char *rest = value;
    do {
        double numbers[2];
        if (!take_numbers(&rest, numbers, 2) || (*rest != '\0' && *rest != ';')) {
            return REFUSE(
                "--%s takes a point as X,Y, such as 3,4, or a list as 'X,Y;X,Y' or @FILE, not '%s'",
                option, value);
        }
        add_item(list, (given_item){.point.at = {numbers[0], numbers[1]}});
        rest += strspn(rest, "; ");
    } while (*rest != '\0');
    return true;
}
