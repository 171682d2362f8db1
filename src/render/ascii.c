#include "render/ascii.h"

#include "base/compiler.h"

#include <string.h>

typedef struct glyph_family {
    const char *glyphs;
    const char *label;
    const char *meaning;
    const char *look; /* the terminal's code for its colour */
} glyph_family;

static const glyph_family FAMILIES[] = {
    {"S", "S", "start", "1;97;44"},  {"G", "G", "goal", "1;97;41"},
    {"*", "*", "path", "1;32"},      {"#", "#", "wall", "1"},
    {".", ".", "free", "2"},         {"23456789", "2-9", "cost", "33"},
    {"+", "+", "higher cost", "33"}, {"o", "o", "expanded", "36"},
    {"?", "?", "frontier", "1;33"},  {":", ":", "too near", "35"},
    {"~", "~", "unknown", "2"}};

static const glyph_family *family_of(char glyph) {
    for (size_t i = 0; i < COUNT_OF(FAMILIES); i++) {
        if (strchr(FAMILIES[i].glyphs, glyph) != NULL) {
            return &FAMILIES[i];
        }
    }
    return NULL;
}

const char *ascii_meaning(char glyph) {
    const glyph_family *const family = family_of(glyph);
    return family != NULL ? family->meaning : NULL;
}

/* An end on a wall is not shown, so that the picture still reads back as its map. */
static bool shows_end(const scene *shown, block area, astar_point end) {
    return block_holds(area, end) && astar_grid_cost(shown->terrain, end) != ASTAR_WALL;
}

char ascii_glyph(const scene *shown, block area, tally held) {
    if (shown->has_start && shows_end(shown, area, shown->start)) {
        return 'S';
    }
    if (shown->has_goal && shows_end(shown, area, shown->goal)) {
        return 'G';
    }
    if ((held.marks & MARK_PATH) != 0) {
        return '*';
    }
    const shade look = scene_shade(shown, held);
    if (look >= SHADE_TOO_NEAR) {
        return ":~#"[look - SHADE_TOO_NEAR];
    }
    if (look >= SHADE_FRONTIER) {
        return "?o"[look >= SHADE_EXPANDED];
    }
    return "#.23456789+"[MIN(tally_cost(held), 10)];
}

void ascii_print(FILE *out, const scene *shown, ascii_style style, bool used[128]) {
    for (int32_t y = 0; y < shown->height && !ferror(out); y += style.cells_down) {
        char last = '\0';
        for (int32_t x = 0; x < shown->width; x += style.cells_across) {
            const block area = {{x, y}, style.cells_across, style.cells_down};
            const char glyph = ascii_glyph(shown, area, scene_tally(shown, area, INT32_MAX));
            if (style.coloured && glyph != last) {
                fprintf(out, "\033[0;%sm", family_of(glyph)->look);
            }
            putc_unlocked(glyph, out);
            used[(uint8_t)glyph] = true;
            last = glyph;
        }
        fputs(style.coloured ? "\033[0m\n" : "\n", out);
    }
}

void ascii_print_legend(FILE *out, const bool used[128], bool coloured) {
    fputs("legend:", out);
    const char *gap = " ";
    for (const glyph_family *family = FAMILIES; family < FAMILIES + COUNT_OF(FAMILIES); family++) {
        bool is_used = false;
        for (const char *glyph = family->glyphs; *glyph != '\0'; glyph++) {
            is_used |= used[(uint8_t)*glyph];
        }
        if (is_used && coloured) {
            fprintf(out, "%s\033[%sm%s\033[0m %s", gap, family->look, family->label,
                    family->meaning);
        } else if (is_used) {
            fprintf(out, "%s%s %s", gap, family->label, family->meaning);
        }
        gap = is_used ? "  " : gap;
    }
    fputc('\n', out);
}
