#include "cli/output/map_writer.h"

#include "render/ascii.h"

#include <inttypes.h>

uint8_t map_format_dearest(output_format format) {
    if (format == FORMAT_CSV) {
        return UINT8_MAX;
    }
    return format == FORMAT_MAP ? 9 : ASTAR_FREE;
}

static void write_movingai(FILE *out, const scene *shown) {
    fprintf(out, "type octile\nheight %" PRId32 "\nwidth %" PRId32 "\nmap\n", shown->height,
            shown->width);
    for (int32_t y = 0; y < shown->height && !ferror(out); y++) {
        const uint8_t *const costs = astar_grid_row(shown->grid, y);
        for (int32_t x = 0; x < shown->width; x++) {
            putc_unlocked(costs[x] == ASTAR_WALL ? '@' : '.', out);
        }
        putc_unlocked('\n', out);
    }
}

static void write_costs(FILE *out, const scene *shown) {
    char numbers[256][4];
    for (size_t cost = 0; cost < 256; cost++) {
        snprintf(numbers[cost], sizeof numbers[cost], "%zu", cost);
    }
    fputs("costs\n", out);
    for (int32_t y = 0; y < shown->height && !ferror(out); y++) {
        const uint8_t *const costs = astar_grid_row(shown->grid, y);
        for (int32_t x = 0; x < shown->width; x++) {
            fputs_unlocked(numbers[costs[x]], out);
            putc_unlocked(x + 1 < shown->width ? ',' : '\n', out);
        }
    }
}

void map_write(FILE *out, const scene *shown, output_format format, bool coloured) {
    if (format == FORMAT_MOVINGAI) {
        write_movingai(out, shown);
    } else if (format == FORMAT_CSV) {
        write_costs(out, shown);
    } else {
        /* A mark reads back as a cell of cost 1. */
        scene marked = *shown;
        marked.has_start &= astar_grid_cost(shown->grid, shown->start) == ASTAR_FREE;
        marked.has_goal &= astar_grid_cost(shown->grid, shown->goal) == ASTAR_FREE;
        bool used[128] = {false};
        ascii_print(out, &marked, (ascii_style){1, 1, coloured}, used);
    }
}
