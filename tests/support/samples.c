#include "support/samples.h"

int32_t draw(uint64_t *seed, int32_t least, int32_t most) {
    *seed = *seed * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return least + (int32_t)((*seed >> 33) % (uint64_t)(most - least + 1));
}

static void add_rectangle(uint64_t *seed, uint8_t *costs, int32_t width, int32_t height) {
    const int32_t left = draw(seed, 0, width - 1);
    const int32_t top = draw(seed, 0, height - 1);
    const int32_t right = left + draw(seed, 0, width / 3);
    const int32_t bottom = top + draw(seed, 0, height / 3);
    for (int32_t y = top; y <= MIN(bottom, height - 1); y++) {
        memset(&costs[y * width + left], ASTAR_WALL, (size_t)(MIN(right, width - 1) - left) + 1);
    }
}

double random_cost(uint64_t *seed, terrain_kind terrain) {
    const double whole = draw(seed, 0, 4);
    if (terrain == TERRAIN_WIDE_PATCHES) {
        return whole * pow(10, draw(seed, -6, 29));
    }
    if (terrain >= TERRAIN_REAL_PATCHES) {
        return whole * draw(seed, 1, 9) / 7;
    }
    return terrain == TERRAIN_PLAIN ? whole > 1 : whole;
}

astar_rectangle random_area(uint64_t *seed, const astar_grid *grid, int32_t side) {
    const astar_point corner = random_point(seed, grid);
    const int32_t width = draw(seed, 1, MIN(side, astar_grid_width(grid) - corner.x));
    return (astar_rectangle){corner.x, corner.y, width,
                             draw(seed, 1, MIN(side, astar_grid_height(grid) - corner.y))};
}

/* Gives the free cells of an area one cost. */
static void paint(astar_grid *grid, astar_rectangle area, double cost) {
    for (int32_t i = 0; i < area.width * area.height && cost > 0; i++) {
        const astar_rectangle cell = {area.x + i % area.width, area.y + i / area.width, 1, 1};
        if (astar_grid_cost(grid, (astar_point){cell.x, cell.y}) != ASTAR_WALL) {
            assert_ok(astar_grid_fill(grid, cell, cost));
        }
    }
}

static void add_terrain(uint64_t *seed, astar_grid *grid, terrain_kind terrain) {
    const astar_rectangle whole = {0, 0, astar_grid_width(grid), astar_grid_height(grid)};
    if (terrain == TERRAIN_ONE_REAL_COST) {
        paint(grid, whole, 0.3);
        const astar_array costs = astar_grid_costs(grid);
        astar_grid *copy = NULL;
        assert_ok(astar_grid_from_array(&costs, NULL, &copy));
        const astar_array same = astar_grid_costs(copy);
        assert_ok(astar_grid_fill(grid, whole, ASTAR_WALL));
        assert_ok(astar_grid_paste(grid, (astar_point){0, 0}, &same));
        assert_true(astar_grid_is_uniform(grid));
        astar_grid_destroy(copy);
        return;
    }
    const bool are_cells = terrain == TERRAIN_ODD_CELLS || terrain == TERRAIN_REAL;
    for (int32_t left = terrain == TERRAIN_REAL ? whole.width * whole.height : draw(seed, 1, 12);
         left > 0; left--) {
        const astar_rectangle area = random_area(seed, grid, are_cells ? 1 : 16);
        paint(grid, area, random_cost(seed, terrain));
    }
}

astar_grid *random_grid(uint64_t *seed, int32_t width, int32_t height, terrain_kind terrain) {
    static const int32_t densities[] = {0, 0, 1, 4, 10, 20, 30, 45};
    const int32_t density = densities[draw(seed, 0, 7)];
    const int32_t max_cost = draw(seed, 0, 1) == 0 ? 4 : 255;
    const int32_t cheapest = terrain == TERRAIN_PLAIN ? 1 : draw(seed, 1, 3);
    uint8_t *const costs = malloc((size_t)width * (size_t)height);
    for (int32_t i = 0; i < width * height; i++) {
        const int32_t cost =
            terrain == TERRAIN_WEIGHTED ? draw(seed, cheapest, max_cost) : cheapest;
        costs[i] = (uint8_t)(draw(seed, 0, 99) < density ? ASTAR_WALL : cost);
    }
    for (int32_t left = density < 10 ? draw(seed, 0, 8) : 0; left > 0; left--) {
        add_rectangle(seed, costs, width, height);
    }
    astar_grid *grid = NULL;
    assert_ok(astar_grid_create(width, height, costs, &grid));
    if (terrain >= TERRAIN_PATCHES) {
        add_terrain(seed, grid, terrain);
    }
    free(costs);
    return grid;
}

astar_point random_point(uint64_t *seed, const astar_grid *grid) {
    const int32_t x = draw(seed, 0, astar_grid_width(grid) - 1);
    return (astar_point){x, draw(seed, 0, astar_grid_height(grid) - 1)};
}

astar_point random_free_point(uint64_t *seed, const astar_grid *grid) {
    astar_point point = random_point(seed, grid);
    astar_grid_nearest_free(grid, point, &point);
    return point;
}

astar_options options_for(astar_algorithm algorithm, int32_t rule) {
    astar_options options = ASTAR_OPTIONS_INIT;
    options.algorithm = algorithm;
    options.neighbours = rule == 0 ? ASTAR_NEIGHBOURS_4 : ASTAR_NEIGHBOURS_8;
    options.cut_corners = (astar_cut_corners)MAX(rule - 1, 0);
    return options;
}

static ptrdiff_t read_text(void *context, void *buffer, size_t capacity) {
    text_source *const text = context;
    const size_t count = MIN(MIN(capacity, text->piece), text->left);
    memcpy(buffer, text->bytes, count);
    text->bytes += count;
    text->left -= count;
    return (ptrdiff_t)count;
}

astar_source source_of(text_source *text) {
    return (astar_source){read_text, text};
}

astar_grid *grid_from(const char *picture) {
    text_source text = {picture, strlen(picture), SIZE_MAX};
    astar_map *map = NULL;
    assert_ok(astar_map_read(source_of(&text), NULL, &map, NULL));
    astar_grid *const grid = map->grid;
    map->grid = NULL;
    astar_map_destroy(map);
    return grid;
}

const char *costs_of(const astar_grid *grid) {
    static char text[4096];
    const int32_t width = astar_grid_width(grid);
    assert_true((size_t)(width + 1) * (size_t)astar_grid_height(grid) <= sizeof text);
    size_t length = 0;
    for (int32_t y = 0; y < astar_grid_height(grid); y++) {
        for (int32_t x = 0; x < width; x++) {
            text[length++] = "0123456789+"[MIN(astar_grid_row(grid, y)[x], 10)];
        }
        text[length++] = '/';
    }
    text[length - 1] = '\0';
    return text;
}
