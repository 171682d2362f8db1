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
    {"~", "~", "unknown", "2"},      {"x", "x", "kept out", "31"},
    {"V", "V", "via", "1;97;45"},    {",-;=!%&", ",-;=!%&", "rising cost", "33"}};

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

/* Writes the starts, goals and via points into a row of characters. A point on a wall is left out,
 * so that the picture can be read back as the same map. */
static void stamp_ends(const scene *shown, block strip, int32_t cells_across, char *glyphs) {
    const astar_points lists[] = {shown->via, shown->goals, shown->starts};
    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        for (size_t i = 0; i < lists[list].count; i++) {
            const astar_point end = lists[list].points[i];
            if (block_holds(strip, end) && astar_grid_cost(shown->terrain, end) != ASTAR_WALL) {
                glyphs[(end.x - strip.corner.x) / cells_across] = "VGS"[list];
            }
        }
    }
}

static char field_glyph(const scene *shown, astar_point cell, shade look) {
    astar_point next = cell;
    if (shown->layer == ASTAR_LAYER_NEXT) {
        astar_field_next(shown->field, cell, &next);
        return "678501432"[3 * (next.y - cell.y + 1) + next.x - cell.x + 1];
    }
    return (char)('0' + (look >= SHADE_REGION ? look - SHADE_REGION
                                              : (look - SHADE_HEAT) * 10 / HEAT_COUNT));
}

static char ground_glyph(const scene *shown, block_summary summary) {
    if ((summary.marks & MARK_PATH) != 0) {
        return '*';
    }
    const shade look = scene_shade(shown, summary);
    if (look >= SHADE_TOO_NEAR) {
        return ":~x#"[look - SHADE_TOO_NEAR];
    }
    if (scene_has_field(shown)) {
        return (char)(look >= SHADE_HEAT ? field_glyph(shown, summary.reached, look) : '.');
    }
    if (look >= SHADE_FRONTIER) {
        return "o?"[look / TONE_COUNT % 2];
    }
    const uint8_t level = summary_level(summary);
    return (shown->is_real && level != ASTAR_WALL ? &".,-;=!%&"[look]
                                                  : &"#.23456789+"[MIN(level, 10)])[0];
}

char ascii_glyph(const scene *shown, block area, block_summary summary) {
    char glyph = ground_glyph(shown, summary);
    stamp_ends(shown, area, area.width, &glyph);
    return glyph;
}

/* A field's digits get a colour each, so that equal costs form bands. */
static const char *look_of(const scene *shown, char glyph) {
    static const char *const bands[] = {"33", "32", "36", "34", "35"};
    return scene_has_field(shown) && glyph >= '0' && glyph <= '9' ? bands[(glyph - '0') % 5]
                                                                  : family_of(glyph)->look;
}

void ascii_print(FILE *out, const scene *shown, ascii_style style, bool used[128]) {
    char glyphs[ASTAR_MAX_SIDE] = {0};
    const int32_t count = divide_up(shown->width, style.cells_across);
    for (int32_t y = 0; y < shown->height && !ferror(out); y += style.cells_down) {
        for (int32_t i = 0; i < count; i++) {
            const block area = {{i * style.cells_across, y}, style.cells_across, style.cells_down};
            glyphs[i] = ground_glyph(shown, scene_summarise(shown, area, INT32_MAX));
        }
        stamp_ends(shown, (block){{0, y}, shown->width, style.cells_down}, style.cells_across,
                   glyphs);
        for (int32_t i = 0; i < count; i++) {
            if (style.coloured && (i == 0 || glyphs[i] != glyphs[i - 1])) {
                fprintf(out, "\033[0;%sm", look_of(shown, glyphs[i]));
            }
            putc_unlocked(glyphs[i], out);
            used[(uint8_t)glyphs[i]] = true;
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
