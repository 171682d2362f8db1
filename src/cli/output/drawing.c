#include "cli/output/drawing.h"

#include "base/views.h"
#include "cli/messages.h"
#include "render/ascii.h"
#include "render/steps.h"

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

static int32_t readable_columns(void) {
    struct winsize window;
    return ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0 ? window.ws_col
                                                                               : MAX_COLUMNS;
}

static void print_cells(FILE *out, const scene *shown, ascii_style style, bool used[128]) {
    const int32_t spread = ascii_spread(shown);
    if (style.shows_moves && style.cells_down == 1 && spread > 1 &&
        spread * shown->width <= readable_columns()) {
        must_fit(ascii_print_spread(out, shown, style.coloured, used));
    } else {
        ascii_print(out, shown, style, used);
    }
}

static void draw(FILE *out, scene shown, const record *entry, ascii_style style, bool used[128]) {
    scene_show_path(&shown, &entry->result);
    shown.marks = entry->marks;
    uint8_t *path_marks = NULL;
    if (shown.marks == NULL) {
        shown.marks = path_marks = must_have(calloc((size_t)shown.width, (size_t)shown.height));
        scene_mark_path(&shown, path_marks);
    }
    print_cells(out, &shown, style, used);
    free(path_marks);
}

void drawing_print_whole(FILE *out, const record *entry, bool coloured) {
    const astar_grid *const grid = entry->loaded->world->floor;
    scene shown = scene_of(grid, grid);
    shown.transform = entry->loaded->world->transform;
    bool used[128] = {false};
    ends_show(&entry->query, &shown);
    shown.via.count = 0; /* so that it reads back as a map */
    draw(out, shown, entry, (ascii_style){1, 1, coloured, false}, used);
}

/* A character is twice as high as wide, so a shrunk picture keeps the map's shape. */
static ascii_style readable_style(const scene *shown, bool coloured) {
    const int32_t columns = readable_columns();
    if (shown->width <= columns && shown->height <= MAX_ROWS) {
        return (ascii_style){1, 1, coloured, true};
    }
    const int32_t across = MAX(divide_up(shown->width, MIN(columns, SHRUNK_COLUMNS)),
                               divide_up(shown->height, 2 * SHRUNK_ROWS));
    return (ascii_style){across, 2 * across, coloured, true};
}

/* Lists the steps that a picture of characters cannot show as a line. */
static void print_jumps(FILE *out, const record *entry, step_kind kind, const char *heading) {
    scene shown = {0};
    scene_show_path(&shown, &entry->result);
    size_t count = 0;
    for (size_t i = 1; i < entry->result.path_count; i++) {
        if (path_step(&shown, i).kind == kind && count++ < POINTS_AT_EACH_END) {
            fprintf(out, "%s %s to %s", count == 1 ? heading : ";",
                    position_text(astar_result_position(&entry->result, i - 1)).text,
                    position_text(astar_result_position(&entry->result, i)).text);
        }
    }
    if (count > 0) {
        fputs(count > POINTS_AT_EACH_END ? "; ...)\n" : ")\n", out);
    }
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
        fprintf(out, " %s", position_text(astar_result_position(&entry->result, i)).text);
    }
    fputc('\n', out);
    if (shortened) {
        fprintf(out, "(the path is shortened: --format path prints all %zu points)\n", count);
    }
    print_jumps(out, entry, STEP_LINK, "(by a link from");
    print_jumps(out, entry, STEP_WRAPPED, "(over the edge from");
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

static void print_shaded_field(FILE *out, const scene *shown, bool coloured) {
    const ascii_style style = readable_style(shown, coloured);
    bool used[128] = {false};
    print_cells(out, shown, style, used);
    print_scale(out, shown, style, "csv");
    fprintf(out, "legend: # wall  . unreached  %s%s%s%s%s", used[':'] ? ": too near  " : "",
            used['x'] ? "x kept out  " : "", used['~'] ? "~ unknown  " : "",
            used['@'] ? "@ link  " : "", used['A'] ? "A avoided  " : "");
    if (layer_is_real(shown->layer) && shown->min_field_cost != 0) {
        fprintf(out, "0-9 the cost, from %s to %s\n\n", brief_number(shown->min_field_cost).text,
                brief_number(shown->max_field_cost).text);
    } else if (layer_is_real(shown->layer)) {
        fprintf(out, "0-9 the cost, in tenths of %s\n\n", brief_number(shown->max_field_cost).text);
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

static void print_value(FILE *out, const scene *shown, double value, astar_point cell, int width,
                        int decimals) {
    if (layer_is_real(shown->layer) ? isfinite(value) : value >= 0) {
        fprintf(out, "%*.*f", width, decimals, value);
    } else {
        fprintf(out, "%*c", width, astar_grid_cost(shown->grid, cell) == ASTAR_WALL ? '#' : '.');
    }
}

/* Costs get three digits, or as many as the largest needs. */
void drawing_print_field(FILE *out, const scene *shown, const astar_array *values, bool coloured) {
    bool has_sign = false;
    const double max = largest_value(values, &has_sign);
    const int decimals =
        layer_is_real(shown->layer) && max > 0 ? (int)fmax(2 - floor(log10(max)), 0) : 0;
    const int width = has_sign + snprintf(NULL, 0, "%.*f", decimals, max);
    const astar_hex hex = astar_grid_moves(shown->grid)->hex;
    /* A row of hexagons is shifted by half its pitch. Shifted columns get a line of their own. */
    const int pitch = width + 1 + (has_hex_rows(hex) && width % 2 == 0);
    const int32_t line_step = hex == ASTAR_HEX_NONE || has_hex_rows(hex) ? 2 : 1;
    if (pitch * (shown->width + has_hex_rows(hex)) > readable_columns() ||
        shown->height > MAX_ROWS) {
        print_shaded_field(out, shown, coloured);
        return;
    }
    for (int32_t line = 0; line < 2 * shown->height; line += line_step) {
        int printed = 0;
        for (astar_point cell = {0, line / 2}; cell.x < shown->width; cell.x++) {
            const astar_point place = doubled_place(hex, cell);
            const int end = place.x * pitch / 2 + width;
            if (place.y == line) {
                print_value(out, shown, array_at(values, cell.x, cell.y), cell, end - printed,
                            decimals);
                printed = end;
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
