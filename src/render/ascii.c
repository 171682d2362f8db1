#include "render/ascii.h"

#include "base/compiler.h"
#include "render/links.h"

#include <string.h>

typedef struct glyph_family {
    const char *glyphs;
    const char *label;
    const char *meaning;
    const char *look; /* the terminal's code for its colour */
} glyph_family;

static const glyph_family FAMILIES[] = {
    {"S", "S", "start", "1;97;44"},    {"G", "G", "goal", "1;97;41"},
    {"*", "*", "path", "1;32"},        {"#", "#", "wall", "1"},
    {".", ".", "free", "2"},           {"23456789", "2-9", "cost", "33"},
    {"+", "+", "higher cost", "33"},   {"o", "o", "expanded", "36"},
    {"?", "?", "frontier", "1;33"},    {":", ":", "too near", "35"},
    {"~", "~", "unknown", "2"},        {"x", "x", "kept out", "31"},
    {"V", "V", "via", "1;97;45"},      {",-;=!%&", ",-;=!%&", "rising cost", "33"},
    {"@", "@", "link", "1;35"},        {"A", "A", "avoided", "1;31"},
    {"|_/\\", "|_", "thin wall", "1"}, {"<>^v", "<>^v", "one way", "1;35"}};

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

static void stamp(block strip, int32_t cells_across, astar_point cell, char glyph, char *glyphs) {
    if (block_holds(strip, cell)) {
        glyphs[(cell.x - strip.corner.x) / cells_across] = glyph;
    }
}

/* Marks the avoided cells and the ends of links. Where a character stands for many cells, it marks
 * only the links that the path takes. */
static void stamp_moves(const scene *shown, block strip, int32_t cells_across, char *glyphs) {
    size_t count = 0;
    const astar_link *const links = astar_grid_links(shown->grid, &count);
    for (size_t i = 1; count > 0 && strip.height > 1 && i < shown->path_count; i++) {
        if (path_step(shown, i).kind == STEP_LINK) {
            stamp(strip, cells_across, shown->path[i - 1], '@', glyphs);
            stamp(strip, cells_across, shown->path[i], '@', glyphs);
        }
    }
    for (size_t i = 0; strip.height == 1 && i < count; i++) {
        if (links[i].cost != ASTAR_WALL &&
            astar_grid_cost(shown->grid, links[i].from) != ASTAR_WALL &&
            astar_grid_cost(shown->grid, links[i].to) != ASTAR_WALL) {
            stamp(strip, cells_across, links[i].from, '@', glyphs);
            stamp(strip, cells_across, links[i].to, '@', glyphs);
        }
    }
    for (size_t i = 0; strip.height == 1 && i < shown->avoid.count; i++) {
        stamp(strip, cells_across, shown->avoid.points[i], 'A', glyphs);
    }
}

/* A knight's move shows as the straight step that is nearest to it. */
static char field_glyph(const scene *shown, astar_point cell, shade look) {
    astar_point next = cell;
    if (shown->layer == ASTAR_LAYER_NEXT) {
        astar_field_next(shown->field, cell, &next);
        const astar_point end = end_beyond_edges(shown->grid, cell, next);
        astar_point offset = {end.x - cell.x, end.y - cell.y};
        if (!is_within_a_move(shown->grid, cell, next)) {
            return '@';
        }
        if (abs(offset.x * offset.y) == 2) {
            offset = (astar_point){offset.x / 2, offset.y / 2};
        }
        return "678501432"[3 * (offset.y + 1) + offset.x + 1];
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

/* Finds the characters for the row of blocks whose top is at y. */
static void fill_row(const scene *shown, ascii_style style, int32_t y, char *glyphs) {
    const block strip = {{0, y}, shown->width, style.cells_down};
    for (int32_t i = 0; i < divide_up(shown->width, style.cells_across); i++) {
        const block area = {{i * style.cells_across, y}, style.cells_across, style.cells_down};
        glyphs[i] = ground_glyph(shown, scene_summarise(shown, area, INT32_MAX));
    }
    if (style.shows_moves) {
        stamp_moves(shown, strip, style.cells_across, glyphs);
    }
    stamp_ends(shown, strip, style.cells_across, glyphs);
}

static void print_line(FILE *out, const scene *shown, const char *glyphs, int32_t count,
                       bool coloured, bool used[128]) {
    for (int32_t i = 0; i < count; i++) {
        if (coloured && (i == 0 || glyphs[i] != glyphs[i - 1])) {
            fprintf(out, "\033[0;%sm", glyphs[i] != ' ' ? look_of(shown, glyphs[i]) : "0");
        }
        putc_unlocked(glyphs[i], out);
        used[(uint8_t)glyphs[i]] = true;
    }
    fputs(coloured ? "\033[0m\n" : "\n", out);
}

void ascii_print(FILE *out, const scene *shown, ascii_style style, bool used[128]) {
    char glyphs[ASTAR_MAX_SIDE] = {0};
    for (int32_t y = 0; y < shown->height && !ferror(out); y += style.cells_down) {
        fill_row(shown, style, y, glyphs);
        print_line(out, shown, glyphs, divide_up(shown->width, style.cells_across), style.coloured,
                   used);
    }
}

int32_t ascii_spread(const scene *shown) {
    return (astar_grid_moves(shown->grid)->hex != ASTAR_HEX_NONE ? 2 : 1) *
           (grid_has_barriers(shown->grid) ? 2 : 1);
}

/* A page of characters, with a margin for what stands on a joined edge. */
typedef struct page {
    astar_hex hex;
    astar_point pitch; /* columns and lines from one cell to the next */
    astar_point margin;
    int32_t width;
    int32_t height;
    char *glyphs;
} page;

/* The character midway between two cells. */
static char *glyph_between(const page *sheet, astar_point first, astar_point second) {
    const astar_point from = doubled_place(sheet->hex, first);
    const astar_point to = doubled_place(sheet->hex, second);
    const int32_t column = sheet->margin.x + (from.x + to.x) * sheet->pitch.x / 4;
    const int32_t line = sheet->margin.y + (from.y + to.y) * sheet->pitch.y / 4;
    return &sheet->glyphs[(size_t)line * (size_t)sheet->width + (size_t)column];
}

static page page_for(const scene *shown) {
    const astar_moves *const moves = astar_grid_moves(shown->grid);
    const int32_t spread = ascii_spread(shown);
    page sheet = {.hex = moves->hex,
                  .pitch = {spread, has_hex_rows(moves->hex) ? spread / 2 : spread}};
    if (moves->wrap != ASTAR_WRAP_NONE && grid_has_barriers(shown->grid)) {
        sheet.margin = (astar_point){sheet.pitch.x / 2, sheet.pitch.y / 2};
    }
    sheet.width = (shown->width + 1) * sheet.pitch.x + sheet.margin.x;
    sheet.height = (shown->height + 1) * sheet.pitch.y + sheet.margin.y;
    sheet.glyphs = malloc((size_t)sheet.width * (size_t)sheet.height + 1);
    return sheet;
}

static int32_t length_without_blanks(const char *glyphs, int32_t length) {
    while (length > 0 && glyphs[length - 1] == ' ') {
        length--;
    }
    return length;
}

bool ascii_print_spread(FILE *out, const scene *shown, bool coloured, bool used[128]) {
    const page sheet = page_for(shown);
    const link_list list = links_to_show(shown->grid);
    const bool has_memory = sheet.glyphs != NULL && list.links != NULL;
    if (has_memory) {
        char row[ASTAR_MAX_SIDE] = {0};
        memset(sheet.glyphs, ' ', (size_t)sheet.width * (size_t)sheet.height);
        for (astar_point cell = {0, 0}; cell.y < shown->height; cell.y++) {
            fill_row(shown, (ascii_style){1, 1, coloured, true}, cell.y, row);
            for (cell.x = 0; cell.x < shown->width; cell.x++) {
                *glyph_between(&sheet, cell, cell) = row[cell.x];
            }
        }
        for (const shown_link *link = list.links; link < list.links + list.count; link++) {
            if (link->is_barrier && cells_touch(sheet.hex, link->from, link->step.end)) {
                *glyph_between(&sheet, link->from, link->step.end) = barrier_glyph(sheet.hex, link);
            }
        }
        const int32_t size = length_without_blanks(sheet.glyphs, sheet.width * sheet.height);
        for (int32_t first = 0; first < size; first += sheet.width) {
            print_line(out, shown, sheet.glyphs + first,
                       length_without_blanks(sheet.glyphs + first, sheet.width), coloured, used);
        }
    }
    free(sheet.glyphs);
    free(list.links);
    return has_memory;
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
