#include "cli/output/drawing.h"

#include "cli/messages.h"
#include "render/ascii.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum {
    MOST_COLUMNS = 200,
    MOST_ROWS = 120,
    SHRUNK_COLUMNS = 100,
    SHRUNK_ROWS = 40,
    MOST_POINTS = 200,
    POINTS_AT_EACH_END = 10
};

static void draw(FILE *out, scene shown, const record *entry, ascii_style style, bool used[128]) {
    scene_set_ends(&shown, entry->query.start, entry->query.goal);
    shown.path = entry->result.path;
    shown.path_count = entry->result.path_count;
    shown.marks = entry->marks;
    uint8_t *path_marks = NULL;
    if (shown.marks == NULL) {
        shown.marks = path_marks = must_have(calloc((size_t)shown.width, (size_t)shown.height));
        scene_mark_path(&shown, path_marks);
    }
    ascii_print(out, &shown, style, used);
    free(path_marks);
}

void drawing_print_whole(FILE *out, const settings *asked, const record *entry) {
    const astar_grid *const grid = entry->loaded->map->grid;
    bool used[128] = {false};
    draw(out, scene_of(grid, grid, NULL), entry, (ascii_style){1, 1, asked->coloured}, used);
}

static int32_t readable_columns(void) {
    struct winsize window;
    return ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0 ? window.ws_col
                                                                               : MOST_COLUMNS;
}

/* A character is twice as high as wide, so a shrunk picture keeps the map's shape. */
static ascii_style readable_style(const scene *shown, bool coloured) {
    const int32_t columns = readable_columns();
    if (shown->width <= columns && shown->height <= MOST_ROWS) {
        return (ascii_style){1, 1, coloured};
    }
    const int32_t across = MAX(divide_up(shown->width, MIN(columns, SHRUNK_COLUMNS)),
                               divide_up(shown->height, 2 * SHRUNK_ROWS));
    return (ascii_style){across, 2 * across, coloured};
}

static void print_path(FILE *out, const record *entry) {
    const size_t count = entry->result.path_count;
    const bool shortened = count > MOST_POINTS;
    fputs("path:", out);
    for (size_t i = 0; i < count; i++) {
        if (shortened && i == POINTS_AT_EACH_END) {
            fputs(" ...", out);
            i = count - POINTS_AT_EACH_END;
        }
        fprintf(out, " %s", position_text(position_of(entry->loaded, entry->result.path[i])).text);
    }
    fputc('\n', out);
    if (shortened) {
        fprintf(out, "(the path is shortened: --format path prints all %zu points)\n", count);
    }
    fputc('\n', out);
}

void drawing_print_readable(FILE *out, const settings *asked, const record *entry) {
    const scene shown = loaded_map_scene(entry->loaded);
    const ascii_style style = readable_style(&shown, asked->coloured);
    bool used[128] = {false};
    draw(out, shown, entry, style, used);
    fputc('\n', out);
    if (style.cells_down > 1) {
        fprintf(out,
                "(a character shows %" PRId32 "x%" PRId32 " of the %" PRId32 "x%" PRId32
                " cells: --format map prints them all)\n",
                style.cells_across, style.cells_down, shown.width, shown.height);
    }
    ascii_print_legend(out, used, asked->coloured);
    if (entry->result.path_count > 0) {
        print_path(out, entry);
    } else {
        fputc('\n', out);
    }
}
