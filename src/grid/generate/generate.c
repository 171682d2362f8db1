#include "grid/generate/generators.h"

static bool generate_empty(astar_grid *grid, const astar_generate_options *options) {
    for (int32_t y = 0; y < options->height; y++) {
        memset(grid->costs.bytes + grid_cell(grid, (astar_point){0, y}), ASTAR_FREE,
               (size_t)grid->width);
    }
    return true;
}

static bool generate_checkerboard(astar_grid *grid, const astar_generate_options *options) {
    if (grid->width == 1 || grid->height == 1) {
        return generate_empty(grid, options);
    }
    for (int32_t y = 0; y < grid->height; y++) {
        for (int32_t x = 0; x < grid->width; x++) {
            set_wall(grid, x, y, (x + y) % 2 == 1);
        }
    }
    set_wall(grid, grid->width - 1, grid->height - 1, false);
    return true;
}

static const struct {
    const char *name;
    bool (*fill)(astar_grid *grid, const astar_generate_options *options);
} GENERATORS[] = {
    [ASTAR_GENERATOR_EMPTY] = {"empty", generate_empty},
    [ASTAR_GENERATOR_RANDOM] = {"random", astar_generate_random},
    [ASTAR_GENERATOR_MAZE] = {"maze", astar_generate_maze},
    [ASTAR_GENERATOR_CHECKERBOARD] = {"checkerboard", generate_checkerboard},
    [ASTAR_GENERATOR_ROOMS] = {"rooms", astar_generate_rooms},
};

const char *astar_generator_name(astar_generator generator) {
    return (size_t)generator < COUNT_OF(GENERATORS) ? GENERATORS[generator].name : NULL;
}

astar_cut_corners astar_generator_cut_corners(astar_generator generator) {
    return generator == ASTAR_GENERATOR_CHECKERBOARD ? ASTAR_CUT_ALWAYS : ASTAR_CUT_NEVER;
}

astar_status astar_generate(astar_generator generator, const astar_generate_options *options,
                            astar_grid **grid) {
    *grid = NULL;
    astar_generate_options full =
        options != NULL ? *options : (astar_generate_options)ASTAR_GENERATE_OPTIONS_INIT;
    if (astar_generator_name(generator) == NULL || !(full.density >= 0 && full.density <= 1)) {
        return ASTAR_ERROR_ARGUMENT;
    }
    const astar_status status = astar_grid_allocate(full.width, full.height, full.allocator, grid);
    if (status != ASTAR_OK) {
        return status;
    }
    if (!GENERATORS[generator].fill(*grid, &full)) {
        astar_grid_destroy(*grid);
        *grid = NULL;
        return ASTAR_ERROR_MEMORY;
    }
    astar_grid_end_change(*grid, grid_area(*grid));
    return ASTAR_OK;
}
