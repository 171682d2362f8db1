#include "cli/output/drawing.h"

#include "cli/messages.h"
#include "grid/array.h"
#include "render/ascii.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum {
    MAX_COLUMNS = 200,
    MAX_ROWS = 120,
    SHRUNK_COLUMNS = 100,
    SHRUNK_ROWS = 40,
    MAX_POINTS = 200,
    POINTS_AT_EACH_END = 10
};

static void draw(FILE *out, scene shown, const record *entry, ascii_style style, bool used[128]) {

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

void drawing_print_whole(FILE *out, const record *entry, bool coloured) {
    const astar_grid *const grid = entry->loaded->map->grid;
    scene shown = scene_of(grid, grid);
    bool used[128] = {false};
    ends_show(&entry->query, &shown);
    shown.via.count = 0; /* so that it reads back as a map */
    draw(out, shown, entry, (ascii_style){1, 1, coloured}, used);
}

static int32_t readable_columns(void) {
    struct winsize window;
    return ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0 ? window.ws_col
                                                                               : MAX_COLUMNS;
}

/* A character is twice as high as wide, so a shrunk picture keeps the map's shape. */
static ascii_style readable_style(const scene *shown, bool coloured) {
    const int32_t columns = readable_columns();
    if (shown->width <= columns && shown->height <= MAX_ROWS) {
        return (ascii_style){1, 1, coloured};
    }
    const int32_t across = MAX(divide_up(shown->width, MIN(columns, SHRUNK_COLUMNS)),
                               divide_up(shown->height, 2 * SHRUNK_ROWS));
    return (ascii_style){across, 2 * across, coloured};
}

static void print_path(FILE *out, const record *entry) {
    const size_t count = entry->result.path_count;
    const bool shortened = count > MAX_POINTS;
    fputs("path:", out);
    for (size_t i = 0; i < count; i++) {
        if (shortened && i == POINTS_AT_EACH_END) {
            fputs(" ...", out);
            i = count - POINTS_AT_EACH_END;
        }
        fprintf(out, " %s", position_text(record_position(entry, i)).text);
    }
    fputc('\n', out);
    if (shortened) {
        fprintf(out, "(the path is shortened: --format path prints all %zu points)\n", count);
    }
    fputc('\n', out);
}

static void print_scale(FILE *out, const scene *shown, ascii_style style,
                        const char *whole_format) {
    fputc('\n', out);
    if (style.cells_down > 1) {
        fprintf(out,
                "(a character shows %" PRId32 "x%" PRId32 " of the %" PRId32 "x%" PRId32
                " cells: --format %s prints them all)\n",
                style.cells_across, style.cells_down, shown->width, shown->height, whole_format);
    }
}

static void print_shaded_field(FILE *out, const scene *shown, double unit, bool coloured) {
    const ascii_style style = readable_style(shown, coloured);
    bool used[128] = {false};
    ascii_print(out, shown, style, used);
    print_scale(out, shown, style, "csv");
    fprintf(out, "legend: # wall  . unreached  %s%s%s", used[':'] ? ": too near  " : "",
            used['x'] ? "x kept out  " : "", used['~'] ? "~ unknown  " : "");
    if (shown->layer == ASTAR_LAYER_COST && shown->min_field_cost != 0) {
        fprintf(out, "0-9 the cost, from %s to %s\n\n",
                brief_number(shown->min_field_cost * unit).text,
                brief_number(shown->max_field_cost * unit).text);
    } else if (shown->layer == ASTAR_LAYER_COST) {
        fprintf(out, "0-9 the cost, in tenths of %s\n\n",
                brief_number(shown->max_field_cost * unit).text);
    } else {
        fputs(shown->layer == ASTAR_LAYER_NEXT ? "1-8 the step, clockwise from right\n\n"
                                               : "0-9 the last digit of the nearest end\n\n",
              out);
    }
}

/* The largest size of any number, and whether one needs a sign. In whole numbers, -1 is none. */
static double largest_value(const astar_array *values, bool *has_sign) {
    double largest = 0;
    for (int32_t y = 0; y < MIN(values->height, MAX_ROWS); y++) {
        for (int32_t x = 0; x < values->width; x++) {
            const double value = array_at(values, x, y);
            largest = isfinite(value) ? fmax(largest, fabs(value)) : largest;
            *has_sign |= value < 0 && values->type == ASTAR_TYPE_DOUBLE;
        }
    }
    return largest;
}

/* Costs get three digits, or as many as the largest needs. */
void drawing_print_field(FILE *out, const scene *shown, const astar_array *values, double unit,
                         bool coloured) {
    bool has_sign = false;
    const double max = largest_value(values, &has_sign);
    const int decimals =
        shown->layer == ASTAR_LAYER_COST && max > 0 ? (int)fmax(2 - floor(log10(max)), 0) : 0;
    const int width = has_sign + snprintf(NULL, 0, "%.*f", decimals, max);
    if ((width + 1) * shown->width > readable_columns() || shown->height > MAX_ROWS) {
        print_shaded_field(out, shown, unit, coloured);
        return;
    }
    for (int32_t y = 0; y < shown->height; y++) {
        for (int32_t x = 0; x < shown->width; x++) {
            const double value = array_at(values, x, y);
            if (shown->layer == ASTAR_LAYER_COST ? isfinite(value) : value >= 0) {
                fprintf(out, "%*.*f", width + (x > 0), decimals, value);
            } else {
                fprintf(out, "%*c", width + (x > 0),
                        astar_grid_cost(shown->grid, (astar_point){x, y}) == ASTAR_WALL ? '#'
                                                                                        : '.');
            }
        }
        fputc('\n', out);
    }
    fputc('\n', out);
}

void drawing_print_readable(FILE *out, const record *entry, bool coloured) {
    scene shown = loaded_map_scene(entry->loaded);
    ends_show(&entry->query, &shown);
    const ascii_style style = readable_style(&shown, coloured);
    bool used[128] = {false};
    draw(out, shown, entry, style, used);
    print_scale(out, &shown, style, "map");
    ascii_print_legend(out, used, coloured);
    if (entry->result.path_count > 0) {
        print_path(out, entry);
    } else {
        fputc('\n', out);
    }
}
