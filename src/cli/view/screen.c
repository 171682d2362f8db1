/* The screen's text: the status line, the headings, the legend and the keys. */
#include "cli/view/screen.h"

#include "cli/output/escape.h"
#include "render/ascii.h"

#include <inttypes.h>
#include <stdarg.h>
#include <string.h>

enum {
    WIDE_STATUS = 90
};

static const char *const KEY_LINES[] = {
    "1-5 map  e seed  a algo  n neighbours  c corners  h heuristic  d field  q quit",
    "space pause  . step  +- speed  r restart  s g x edit  z Z zoom  w save  ? help"};

static const char SHORT_KEY_LINE[] =
    "space pause  . step  +- speed  r restart  Tab pane  a algo  q quit  ? help";

static const char *const HELP_LINES[] = {
    "1 2 3 4 5   empty, random, maze, checkerboard, rooms; 0 is your file again",
    "e           a new seed",
    "a           the next algorithm; Tab chooses the pane in a race",
    "n  c  h     the neighbours, the corner rule, the heuristic",
    "d           show or hide the field: each cell's cost to the goal",
    "space       pause, or go on",
    ".           expand one cell",
    "+  -        faster, slower",
    "Enter  r    finish at once; restart",
    "",
    "arrows      move the cursor, which shows a cell's g, h and f",
    "s  g  x     put the start or the goal there; draw or erase a wall",
    "mouse       drag the start or the goal; elsewhere, draw or erase walls;",
    "            the right button puts the goal, and the wheel zooms",
    "z  Z  f     zoom in, zoom out, fit the whole map",
    "H J K L     pan, as do the arrows with Shift",
    "",
    "w           save the map",
    "q           quit",
    "",
    "Any key goes back."};

PRINTF_LIKE(4, 5)
static void write_text(astar_point at, int32_t width, uint32_t flags, const char *format, ...) {
    char text[MESSAGE_SIZE];
    char shown[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    escape_into(shown, sizeof shown, text);
    terminal_write(at, width, shown, (text_style){.flags = flags});
}

static short_text outcome_text(const session *live, const pane_search *pane) {
    const astar_result *const result = &pane->search.result;
    short_text made;
    if (pane->refusal != NULL) {
        snprintf(made.text, sizeof made.text, "unsupported");
    } else if (result->path_count > 0) {
        snprintf(made.text, sizeof made.text, "%s %.6f",
                 result->outcome == ASTAR_FOUND ? "cost" : "nearest", result->cost);
    } else {
        const bool waits = live->paused && result->outcome == ASTAR_SEARCHING;
        snprintf(made.text, sizeof made.text, "%s",
                 waits ? "paused" : astar_outcome_name(result->outcome));
    }
    return made;
}

/* `auto` shows the algorithm that it took. */
static const char *algorithm_name(const pane_search *pane) {
    const watched_search *const search = &pane->search;
    const bool has_chosen =
        search->options.algorithm == ASTAR_ALGORITHM_AUTO && search->expansions > 0;
    return astar_algorithm_capabilities(has_chosen ? search->result.algorithm
                                                   : search->options.algorithm)
        ->name;
}

static void draw_status(const screen *view) {
    const session *const live = &view->live;
    const pane_search *const pane = &live->panes[view->focus];
    const astar_options *const options = &pane->search.options;
    const int32_t columns = view->shape.columns;
    char facts[160];
    const int32_t facts_length =
        snprintf(facts, sizeof facts, "%s | %s-way, cut %s, %s | expanded %" PRIu64 " | %s",
                 algorithm_name(pane), neighbours_in_force(view->camera.hex, options),
                 astar_cut_corners_name(options->cut_corners),
                 astar_heuristic_name(heuristic_in_force(view->camera.hex, options)),
                 pane->search.result.expanded, outcome_text(live, pane).text);

    /* A narrow terminal cuts the map's name, not the facts. A wide one also shows the map's
     * size. */
    const char *const slash = strrchr(live->loaded.name, '/');
    char name[96];
    const int32_t length =
        snprintf(name, sizeof name, "%.40s", slash != NULL ? slash + 1 : live->loaded.name);
    if (columns - length >= WIDE_STATUS) {
        snprintf(name + length, sizeof name - (size_t)length, " %" PRId32 "x%" PRId32,
                 view->camera.map_width, view->camera.map_height);
    }
    write_text((astar_point){0, 0}, columns, STYLE_REVERSE, "%.*s | %s%*s",
               MAX(4, columns - facts_length - 3), name, facts, columns, "");
}

/* Returns the column after the legend's end. */
static int32_t draw_legend(const screen *view, int32_t row) {
    const scene *const shown = &view->live.panes[0].search.shown;
    size_t link_count = 0;
    astar_grid_links(shown->grid, &link_count);
    const struct {
        char glyph;
        colour fill;
        bool wanted;
    } entries[] = {
        {'S', COLOUR_START, true},
        {'G', COLOUR_GOAL, true},
        {'*', COLOUR_PATH, true},
        {'o', shade_colour(SHADE_EXPANDED), shown->field == NULL},
        {'?', shade_colour(SHADE_FRONTIER), shown->field == NULL},
        {'#', shade_colour(SHADE_WALL), true},
        {'5', shade_colour(shown->field != NULL ? SHADE_HEAT + HEAT_COUNT / 2 : TONE_COUNT / 2),
         shown->field != NULL || (!shown->is_real && shown->max_cost > ASTAR_FREE)},
        {'=', shade_colour((shade)(TONE_COUNT / 2)), shown->field == NULL && shown->is_real},
        {':', shade_colour(SHADE_TOO_NEAR),
         view->live.map.unit.radius > 0 || view->live.map.unit.square > 1},
        {'@', COLOUR_LINK, link_count > 0},
        {'A', COLOUR_AVOIDED, shown->avoid.count > 0},
        {'x', shade_colour(SHADE_KEPT_OUT), shown->kept_out != NULL},
        {'~', shade_colour(SHADE_UNKNOWN), shown->unknown != NULL}};
    astar_point at = {0, row};
    for (size_t i = 0; i < COUNT_OF(entries); i++) {
        if (entries[i].wanted) {
            const char *const meaning = shown->field != NULL && entries[i].glyph == '5'
                                            ? "tenths of the way"
                                            : ascii_meaning(entries[i].glyph);
            terminal_put(at, (uint8_t)entries[i].glyph,
                         pane_style(view, entries[i].glyph, entries[i].fill));
            write_text((astar_point){at.x + 2, row}, view->shape.columns, 0, "%s", meaning);
            at.x += (int32_t)strlen(meaning) + 4;
        }
    }
    return at.x;
}

static void describe_cell(const screen *view, char *text, size_t size) {
    const pane_search *const pane = &view->live.panes[view->focus];
    const loaded_map *const loaded = &view->live.loaded;
    const astar_field *const field = view->live.field;
    const short_text where = position_text(position_of(loaded, view->cursor));
    cell_values values;
    if (astar_grid_cost(loaded->grid, view->cursor) == ASTAR_WALL) {
        snprintf(text, size, "%s blocked", where.text);
    } else if (field != NULL && astar_field_nearest(field, view->cursor) >= 0) {
        snprintf(text, size, "%s is %s from the goal", where.text,
                 brief_number(astar_field_cost(field, view->cursor)).text);
    } else if (watched_search_values(&pane->search, view->cursor, &values)) {
        snprintf(text, size, "%s g=%.2f h=%.2f f=%.2f", where.text, (double)values.g,
                 (double)values.h, (double)values.f);
    } else {
        snprintf(text, size, "%s costs %g, not reached", where.text,
                 astar_grid_real_cost(loaded->grid, view->cursor));
    }
}

static void describe_cursor(const screen *view, char *text, size_t size) {
    describe_cell(view, text, size);
    size_t count = 0;
    const astar_link *const links = astar_grid_links(view->live.loaded.grid, &count);
    for (size_t i = 0; i < count; i++) {
        const size_t used = strlen(text);
        if (block_holds((block){view->cursor, 1, 1}, links[i].from)) {
            snprintf(text + used, size - used, "; %s to %s",
                     links[i].cost == ASTAR_WALL ? "no step" : "link",
                     position_text(position_of(&view->live.loaded, links[i].to)).text);
        }
    }
}

/* Writes text in a narrow column, and breaks its lines at spaces. */
static void write_wrapped(astar_point at, int32_t width, const char *text) {
    for (int32_t column = 0; *text != '\0'; text += strspn(text, " ")) {
        const int32_t length = (int32_t)strcspn(text, " ");
        if (column > 0 && column + length > width) {
            column = 0;
            at.y++;
        }
        write_text((astar_point){at.x + column, at.y}, width, STYLE_BOLD, "%.*s", length, text);
        column += length + 1;
        text += length;
    }
}

static void draw_heading(const screen *view, size_t number) {
    const pane_search *const pane = &view->live.panes[number];
    const astar_point origin = screen_pane_origin(view, number);
    const bool is_beside = view->panes.headings_beside;
    const astar_point at =
        is_beside ? (astar_point){origin.x + camera_used_columns(&view->camera) + 1, origin.y}
                  : (astar_point){origin.x, origin.y - HEADING_ROWS};
    const int32_t width = is_beside ? HEADING_COLUMNS - 1 : view->panes.pitch.x - 1;
    write_text(at, width, STYLE_BOLD, "%s%s", algorithm_name(pane),
               number == view->focus ? " <" : "");
    write_text((astar_point){at.x, at.y + 1}, width, 0, "expanded %" PRIu64,
               pane->search.result.expanded);
    write_text((astar_point){at.x, at.y + 2}, width, 0, "%s", outcome_text(&view->live, pane).text);
    if (is_beside && number == view->focus) {
        char text[160];
        describe_cursor(view, text, sizeof text);
        write_wrapped((astar_point){at.x, at.y + HEADING_ROWS + 1}, width, text);
    }
}

/* The cursor's values go to the right of the legend. If they do not fit there, they go one row up,
 * or cover the legend if a map is in that row. */
static void draw_legend_and_cursor(const screen *view, int32_t row) {
    char text[160];
    describe_cursor(view, text, sizeof text);
    const int32_t length = (int32_t)strlen(text) + 1;
    const int32_t legend_end = draw_legend(view, row);
    const int32_t panes_end = view->panes.pitch.x * view->panes.across;
    const int32_t column = MAX(view->shape.columns - length, 0);
    const int32_t map_rows = divide_up(view->camera.map_height * view->camera.dots_per_cell,
                                       2 * view->camera.cells_per_dot);
    const bool fits_above = column >= panes_end || map_rows < view->camera.rows;
    write_text((astar_point){column, column < legend_end && fits_above ? row - 1 : row}, length,
               STYLE_BOLD, " %s", text);
}

static void draw_footer(const screen *view) {
    const int32_t columns = view->shape.columns;
    const int32_t top = view->shape.rows - view->panes.footer_rows;
    const astar_point first = {0, view->shape.rows - 2};
    const astar_point second = {0, view->shape.rows - 1};
    const pane_search *const pane = &view->live.panes[view->focus];
    const bool is_short = view->panes.footer_rows < FOOTER_ROWS;
    /* A question needs two lines, so in a short footer it takes the legend's. */
    const bool has_legend = !is_short || view->mode == MODE_WATCHING;
    if (has_legend && view->panes.headings_beside) {
        draw_legend(view, top);
    } else if (has_legend) {
        draw_legend_and_cursor(view, top);
    }
    if (view->mode == MODE_NAMING) {
        write_text(first, columns, STYLE_BOLD, "Save the map as: %s_", view->file_name);
        write_text(second, columns, STYLE_DIM, "Enter saves, Esc cancels");
        return;
    }
    if (view->mode == MODE_CONFIRMING) {
        write_text(first, columns, STYLE_BOLD, "%s exists.", view->file_name);
        write_text(second, columns, STYLE_BOLD, "Overwrite it? (y/n)");
        return;
    }
    if (!is_short) {
        write_text(first, columns, STYLE_DIM, "%s", KEY_LINES[0]);
    }
    if (view->message[0] != '\0') {
        write_text(second, columns, STYLE_BOLD, "%s", view->message);
    } else if (pane->refusal != NULL) {
        write_text(second, columns, STYLE_BOLD, "%s: %s", algorithm_name(pane), pane->refusal);
    } else {
        write_text(second, columns, STYLE_DIM, "%s", is_short ? SHORT_KEY_LINE : KEY_LINES[1]);
    }
}

void screen_draw(screen *view) {
    view->shape = terminal_begin_frame();
    screen_lay_out(view);
    if (view->mode == MODE_HELP) {
        for (size_t i = 0; i < COUNT_OF(HELP_LINES); i++) {
            write_text((astar_point){1, (int32_t)i + 2}, view->shape.columns, 0, "%s",
                       HELP_LINES[i]);
        }
    } else {
        for (size_t i = 0; i < view->live.pane_count; i++) {
            pane_draw(view, i, screen_pane_origin(view, i));
            if (view->live.pane_count > 1) {
                draw_heading(view, i);
            }
        }
        draw_footer(view);
    }
    draw_status(view);
    terminal_show_frame();
}
