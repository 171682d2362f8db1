#include "render/legend.h"

#include "base/compiler.h"

#include <string.h>

enum {
    MOST_ENTRIES = 32
};

typedef struct legend_entry {
    char name[40];
    colour fill;
    int32_t swatches; /* more than one show the range of a field's colours */
} legend_entry;

typedef struct legend {
    legend_entry entries[MOST_ENTRIES];
    size_t count;
} legend;

static legend_entry *add(legend *list, bool wanted, const char *name, colour fill) {
    legend_entry *const entry = &list->entries[list->count];
    *entry = (legend_entry){.fill = fill, .swatches = 1};
    snprintf(entry->name, sizeof entry->name, "%s", name);
    list->count += wanted;
    return entry;
}

static void list_field(legend *list, const panel *part) {
    const scene *const shown = &part->search.shown;
    const size_t ends = shown->starts.count + shown->goals.count;
    if (shown->layer != ASTAR_LAYER_NEAREST) {
        legend_entry *const ramp = add(list, true, "", COLOUR_PAPER);
        ramp->swatches = HEAT_COUNT;
        snprintf(ramp->name, sizeof ramp->name, "cost %.5g to %.5g", shown->min_field_cost,
                 shown->max_field_cost);
    }
    for (size_t i = 0; shown->layer == ASTAR_LAYER_NEAREST && i < MIN(ends, REGION_COUNT); i++) {
        legend_entry *const entry = add(list, true, "", shade_colour((shade)(SHADE_REGION + i)));
        snprintf(entry->name, sizeof entry->name, i + REGION_COUNT < ends ? "%zu, %zu..." : "%zu",
                 i, i + REGION_COUNT);
    }
}

static legend list_entries(const figure *sheet) {
    const scene *const first = &sheet->panels[0].search.shown;
    const bool is_search = !scene_has_field(first);
    bool weighted = false;
    bool inflated = false;
    bool unknown = false;
    bool backward = false;
    for (const panel *part = sheet->panels; part < sheet->panels + sheet->count; part++) {
        const scene *const shown = &part->search.shown;
        weighted |= shown->max_cost > (shown->is_real ? shown->cheapest : ASTAR_FREE);
        inflated |= astar_grid_count(shown->grid, ASTAR_WALL) >
                    astar_grid_count(shown->terrain, ASTAR_WALL);
        unknown |= shown->unknown != NULL;
        backward |= part->search.options.algorithm == ASTAR_ALGORITHM_BIDIRECTIONAL;
    }
    size_t link_count = 0;
    astar_grid_links(first->grid, &link_count);
    legend list = {0};
    add(&list, first->starts.count > 0, "start", COLOUR_START);
    add(&list, first->goals.count > 0, "goal", COLOUR_GOAL);
    add(&list, first->via.count > 0, "via", COLOUR_VIA);
    add(&list, is_search, "path", COLOUR_PATH);
    add(&list, is_search, "expanded", shade_colour(SHADE_EXPANDED));
    add(&list, is_search, "frontier", shade_colour(SHADE_FRONTIER));
    add(&list, backward, "expanded from the goal", shade_colour(SHADE_BACK_EXPANDED));
    add(&list, backward, "its frontier", shade_colour(SHADE_BACK_FRONTIER));
    add(&list, true, "wall", shade_colour(SHADE_WALL));
    add(&list, link_count > 0, "link or one-way door", COLOUR_LINK);
    add(&list, first->avoid.count > 0, "avoided (crosses)", COLOUR_AVOIDED);
    add(&list, weighted && is_search, "costly", shade_colour((shade)(TONE_COUNT - 2)));
    add(&list, inflated, "too near", shade_colour(SHADE_TOO_NEAR));
    add(&list, unknown, "unknown", shade_colour(SHADE_UNKNOWN));
    add(&list, first->kept_out != NULL, "kept out", shade_colour(SHADE_KEPT_OUT));
    add(&list, sheet->has_values, "f above, g left, h right", COLOUR_PAPER)->swatches = 0;
    add(&list, sheet->has_values, "order of expansion", COLOUR_ORDER);
    add(&list, sheet->has_values, "arrows point to parents", COLOUR_PAPER)->swatches = 0;
    if (!is_search) {
        list_field(&list, sheet->panels);
    }
    return list;
}

int32_t legend_place(const figure *sheet, int32_t top, painter *brush) {
    const legend list = list_entries(sheet);
    const int32_t size = sheet->text_size;
    astar_point at = {size, top};
    for (const legend_entry *entry = list.entries; entry < list.entries + list.count; entry++) {
        const bool is_ramp = entry->swatches > 1;
        const int32_t swatch = is_ramp ? size / 3 : size;
        const double indent = entry->swatches > 0 ? entry->swatches * swatch + 0.4 * size : 0;
        const int32_t width =
            (int32_t)(indent + size * (1.2 + TEXT_ADVANCE * (double)strlen(entry->name)));
        if (at.x + width > sheet->width) {
            at = (astar_point){size, at.y + 3 * size / 2};
        }
        for (int32_t i = 0; brush != NULL && i < entry->swatches; i++) {
            brush->box(brush, (rectangle){at.x + i * swatch, at.y, swatch, size},
                       is_ramp ? shade_colour((shade)(SHADE_HEAT + i)) : entry->fill, 1);
        }
        if (brush != NULL) {
            brush->text(brush, (pixel_point){at.x + indent, at.y + 0.85 * size}, size, COLOUR_INK,
                        entry->name);
        }
        at.x += width;
    }
    return at.y + 2 * size - top;
}
