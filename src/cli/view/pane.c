/* A map on the screen: as characters, or where cells are smaller than that, as coloured dots. */
#include "cli/view/screen.h"
#include "render/ascii.h"

#include <ctype.h>
#include <string.h>

static const char MARKS[] = "SGV*";

enum {
    SAMPLES_A_DOT = 40
};

typedef struct patch {
    char glyph;
    colour fill;
} patch;

/* Panes with no gap between them are told apart by a tint, or without one by reverse video. */
static bool is_tinted(const screen *view, size_t pane_number) {
    return pane_number % 2 == 1 && view->pane_pitch == camera_used_columns(&view->eye);
}

static patch patch_of(const screen *view, size_t pane_number, block area) {
    const scene *const shown = &view->live.panes[pane_number].search.shown;
    const tally held = scene_tally(shown, area, SAMPLES_A_DOT);
    const char glyph = ascii_glyph(shown, area, held);
    const char *const mark = strchr(MARKS, glyph);
    if (mark != NULL) {
        const colour inks[] = {COLOUR_START, COLOUR_GOAL, COLOUR_VIA, COLOUR_PATH};
        return (patch){glyph, inks[mark - MARKS]};
    }
    if (view->shape.palette != PALETTE_RICH) {
        const shade tone = scene_shade(shown, held);
        return (patch){glyph, shade_colour(tone < SHADE_HEAT ? tone - tone % TONE_COUNT : tone)};
    }
    return (patch){glyph, colour_blend(tally_colour(shown, held), COLOUR_INK,
                                       is_tinted(view, pane_number) ? 0.14 : 0)};
}

look pane_look(const screen *view, char glyph, colour ground) {
    const bool stands_out = strchr(MARKS, glyph) != NULL;
    if (view->shape.palette == PALETTE_RICH) {
        const colour faint =
            colour_blend(ground, COLOUR_INK, glyph == '.' || glyph == 'o' ? 0.25 : 0.6);
        return (look){LOOK_INK | LOOK_GROUND | (stands_out ? LOOK_BOLD : 0),
                      stands_out ? COLOUR_PAPER : faint, ground};
    }
    if (glyph == '.' || glyph == '~') {
        return (look){.flags = LOOK_DIM};
    }
    return strchr("#+,-;=!%&", glyph) != NULL || isdigit(glyph)
               ? (look){0}
               : (look){.flags = LOOK_INK | (stands_out ? LOOK_BOLD : 0), .ink = ground};
}

static bool is_on_map(const camera *eye, block area) {
    return area.corner.x < eye->map_width && area.corner.y < eye->map_height;
}

static void draw_dots(const screen *view, size_t pane_number, astar_point at, block upper,
                      block lower) {
    const bool has_cursor = pane_number == view->focus &&
                            (block_holds(upper, view->cursor) || block_holds(lower, view->cursor));
    if (!view->shape.has_half_blocks || has_cursor) {
        upper.height *= 2;
        const patch both = patch_of(view, pane_number, upper);
        look style = pane_look(view, both.glyph, both.fill);
        const bool is_reversed =
            view->shape.palette != PALETTE_RICH && is_tinted(view, pane_number);
        style.flags |= has_cursor != is_reversed ? LOOK_REVERSE : 0;
        terminal_put(at, (uint8_t)both.glyph, style);
        return;
    }
    look style = {.flags = LOOK_INK, .ink = patch_of(view, pane_number, upper).fill};
    if (is_on_map(&view->eye, lower)) {
        style.flags |= LOOK_GROUND;
        style.ground = patch_of(view, pane_number, lower).fill;
    }
    terminal_put(at, CHARACTER_HALF_BLOCK, style);
}

/* A cell shows its character once, at the left of its middle. Walls are filled. */
static void draw_cell(const screen *view, size_t pane_number, astar_point at, astar_point within,
                      block cell) {
    const int32_t dots = view->eye.dots_a_cell;
    const patch part = patch_of(view, pane_number, cell);
    const bool on_middle_row = within.y == (dots / 2 - 1) / 2;
    const bool has_cursor = pane_number == view->focus && block_holds(cell, view->cursor);
    look style = pane_look(view, part.glyph, part.fill);
    char glyph = ' ';
    if (part.glyph == '#' || (on_middle_row && within.x == dots / 2 - 1)) {
        glyph = part.glyph;
    } else if (has_cursor && on_middle_row && within.x == dots / 2) {
        glyph = '<';
    }
    style.flags |= has_cursor ? LOOK_REVERSE : 0;
    if (has_cursor && part.glyph == '#') {
        style.ink = COLOUR_FAINT_INK;
    }
    terminal_put(at, (uint8_t)glyph, style);
}

void pane_draw(const screen *view, size_t pane_number, astar_point origin) {
    const camera *const eye = &view->eye;
    for (int32_t row = 0; row < eye->rows; row++) {
        for (int32_t column = 0; column < eye->columns; column++) {
            const astar_point at = {origin.x + column, origin.y + row};
            const block upper = camera_block(eye, column, 2 * row);
            if (!is_on_map(eye, upper)) {
                break;
            }
            if (eye->dots_a_cell == 1) {
                draw_dots(view, pane_number, at, upper, camera_block(eye, column, 2 * row + 1));
            } else {
                const astar_point within = {column % eye->dots_a_cell,
                                            row % (eye->dots_a_cell / 2)};
                draw_cell(view, pane_number, at, within, upper);
            }
        }
    }
}
