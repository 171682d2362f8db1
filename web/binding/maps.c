/* Generating, reading and writing maps. */
#include "binding.h"

#include "astar/formats.h"
#include "files/formats/image.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    /* No map that the page accepts needs a larger block. So a huge one fails before it is read. */
    MAX_BLOCK_BYTES = 40 << 20
};

/* The map that was made last. Each field before `message` is 32 bits wide. */
typedef struct map_report {
    astar_status status;
    int32_t width;
    int32_t height;
    astar_point start;
    astar_point goal;
    int32_t has_place;
    char message[1024]; /* the error, or the reader's notes */
} map_report;

static astar_map *last_map;
static map_report report;
static astar_error error;

static void *allocate(void *context, size_t bytes) {
    (void)context;
    return bytes <= MAX_BLOCK_BYTES ? malloc(bytes) : NULL;
}

static void release(void *context, void *block) {
    (void)context;
    free(block);
}

static void add_note(void *context, const char *message) {
    (void)context;
    const size_t used = strlen(report.message);
    snprintf(report.message + used, sizeof report.message - used, "%s%s", used > 0 ? "; " : "",
             message);
}

/* Drops the last map, and gives the options for reading the next. */
static astar_read_options begin_map(void) {
    static const astar_allocator memory = {allocate, release, NULL};
    astar_map_destroy(last_map);
    last_map = NULL;
    report = (map_report){0};
    error = (astar_error){0};
    astar_read_options options = ASTAR_READ_OPTIONS_INIT;
    options.allocator = &memory;
    options.note = add_note;
    return options;
}

static const map_report *end_map(astar_status status) {
    report.status = status;
    if (status == ASTAR_OK) {
        report.width = astar_grid_width(last_map->grid);
        report.height = astar_grid_height(last_map->grid);
        report.start = astar_map_default_end(last_map, last_map->grid, false);
        report.goal = astar_map_default_end(last_map, last_map->grid, true);
        report.has_place = last_map->units != ASTAR_UNITS_NONE;
    } else if (error.line > 0) {
        snprintf(report.message, sizeof report.message, "line %" PRIu64 ": %s", error.line,
                 error.message);
    } else {
        snprintf(report.message, sizeof report.message, "%s",
                 error.message[0] != '\0' ? error.message : astar_status_text(status));
    }
    return &report;
}

EXPORT(const map_report *, web_generate, astar_generator generator, int32_t width, int32_t height,
       uint64_t seed, double density) {
    begin_map();
    const astar_generate_options options = {width, height, seed, density, NULL};
    astar_grid *grid = NULL;
    const astar_status status = astar_generate(generator, &options, &grid);
    return end_map(status == ASTAR_OK ? astar_map_create(grid, &last_map) : status);
}

EXPORT(const map_report *, web_read, void *bytes, size_t count, bool holds_costs) {
    astar_read_options options = begin_map();
    options.cells = holds_costs ? ASTAR_CELLS_COSTS : ASTAR_CELLS_DEFAULT;
    FILE *const file = fmemopen(bytes, count, "rb");
    if (file == NULL) {
        return end_map(ASTAR_ERROR_IO);
    }
    const astar_status status =
        astar_formats_read(astar_source_from_file(file), NULL, &options, &last_map, &error);
    fclose(file);
    return end_map(status);
}

/* A picture that the browser has decoded, as red, green, blue and alpha. */
EXPORT(const map_report *, web_read_pixels, const uint8_t *rgba, int32_t width, int32_t height) {
    const astar_read_options options = begin_map();
    const size_t count = (size_t)width * (size_t)height;
    const image pixels = {.width = width,
                          .height = height,
                          .grey = malloc(count * sizeof(uint16_t)),
                          .white = UINT8_MAX,
                          .alpha = malloc(count)};
    astar_status status = ASTAR_ERROR_MEMORY;
    if (pixels.grey != NULL && pixels.alpha != NULL) {
        for (size_t i = 0; i < count; i++) {
            pixels.grey[i] = grey_of(rgba[4 * i], rgba[4 * i + 1], rgba[4 * i + 2]);
            pixels.alpha[i] = rgba[4 * i + 3];
        }
        status = astar_map_from_image(&pixels, NULL, &options, &last_map, &error);
    }
    free(pixels.grey);
    free(pixels.alpha);
    return end_map(status);
}

/* Writes the last map's costs, row by row. */
EXPORT(void, web_copy_costs, float *costs) {
    for (int32_t y = 0; y < report.height; y++) {
        for (int32_t x = 0; x < report.width; x++) {
            *costs++ = (float)astar_grid_real_cost(last_map->grid, (astar_point){x, y});
        }
    }
}

/* A map as ASCII with its ends marked, or as CSV if ASCII cannot hold its costs. The caller frees
 * the text. NULL when out of memory. */
EXPORT(char *, web_write, const float *costs, int32_t width, int32_t height, int32_t start,
       int32_t goal) {
    const astar_array array = array_of_costs(costs, width, height);
    astar_grid *grid = NULL;
    astar_map *map = NULL;
    if (astar_grid_from_array(&array, NULL, &grid) != ASTAR_OK ||
        astar_map_create(grid, &map) != ASTAR_OK) {
        return NULL;
    }
    map->has_start = map->has_goal = true;
    map->start = point_of(start, width);
    map->goal = point_of(goal, width);

    char *text = NULL;
    size_t length = 0;
    FILE *const file = open_memstream(&text, &length);
    if (file != NULL) {
        astar_status status = astar_map_write(file, ASTAR_FORMAT_ASCII, map, NULL, NULL);
        if (status == ASTAR_ERROR_UNSUPPORTED) {
            status = astar_map_write(file, ASTAR_FORMAT_CSV, map, NULL, NULL);
        }
        if (fclose(file) != 0 || status != ASTAR_OK) {
            free(text);
            text = NULL;
        }
    }
    astar_map_destroy(map);
    return text;
}
