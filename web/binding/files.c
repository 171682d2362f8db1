/* Reading and writing the content of a map's file. */
#include "binding.h"

#include "astar/formats.h"

#include <stdlib.h>
#include <string.h>

/* It has a limit only while a file is read, so that a huge map fails before it fills the memory. */
static double largest_block = INFINITY;

static void *allocate(void *context, size_t bytes) {
    (void)context;
    return (double)bytes <= largest_block ? malloc(bytes) : NULL;
}

static void release(void *context, void *block) {
    (void)context;
    free(block);
}

static void add_note(void *context, const char *message) {
    (void)context;
    const size_t used = strlen(reply.message);
    snprintf(reply.message + used, sizeof reply.message - used, "%s\n", message);
}

EXPORT(astar_status, web_map_read, void *bytes, size_t count, astar_cells cells,
       double max_block_bytes) {
    static const astar_allocator memory = {allocate, release, NULL};
    astar_read_options options = ASTAR_READ_OPTIONS_INIT;
    options.allocator = &memory;
    options.note = add_note;
    options.cells = cells;
    FILE *const file = fmemopen(bytes, count, "rb");
    if (file == NULL) {
        return ASTAR_ERROR_IO;
    }
    astar_map *map = NULL;
    astar_error error = {0};
    largest_block = max_block_bytes;
    const astar_status status =
        astar_formats_read(astar_source_from_file(file), NULL, &options, &map, &error);
    largest_block = INFINITY;
    fclose(file);
    reply.made = map;
    return explained(status, &error);
}

/* Makes a text, which the caller frees. An end whose x is negative is not marked. */
EXPORT(astar_status, web_map_write, const astar_map *map, astar_format format, int32_t start_x,
       int32_t start_y, int32_t goal_x, int32_t goal_y) {
    astar_map marked = *map;
    marked.has_start = start_x >= 0;
    marked.has_goal = goal_x >= 0;
    marked.start = (astar_point){start_x, start_y};
    marked.goal = (astar_point){goal_x, goal_y};

    char *text = NULL;
    size_t length = 0;
    FILE *const file = open_memstream(&text, &length);
    if (file == NULL) {
        return ASTAR_ERROR_MEMORY;
    }
    astar_error error = {0};
    astar_status status = astar_map_write(file, format, &marked, NULL, &error);
    if (fclose(file) != 0 && status == ASTAR_OK) {
        status = ASTAR_ERROR_MEMORY;
    }
    if (status == ASTAR_OK) {
        reply.made = text;
    } else {
        free(text);
    }
    return explained(status, &error);
}
