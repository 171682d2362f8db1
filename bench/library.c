/* Times refreshes against fresh builds, for random edits of 3x3 cells, and prints a Markdown table.
 * Each argument is a map file, or a generator's name for a map of 1024x1024. */
#include <astar/astar.h>
#include <astar/formats.h>

#include "base/clock.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    EDITS = 400,
    BUILDS = 5
};

typedef enum kind {
    DERIVED,
    REGIONS,
    FIELD,
    KIND_COUNT
} kind;

typedef struct made {
    astar_grid *derived;
    astar_regions *regions;
    astar_field *field;
} made;

static void check(astar_status status) {
    if (status != ASTAR_OK) {
        fprintf(stderr, "%s\n", astar_status_text(status));
        exit(1);
    }
}

static int32_t roll(int32_t sides) {
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (int32_t)(state >> 33) % sides;
}

static astar_map *open_map(const char *name) {
    const astar_generate_options shape = {1024, 1024, 1, 0.3, NULL};
    astar_map *map = NULL;
    for (astar_generator each = 0; astar_generator_name(each) != NULL; each++) {
        astar_grid *grid = NULL;
        if (strcmp(name, astar_generator_name(each)) == 0) {
            check(astar_generate(each, &shape, &grid));
            check(astar_map_create(grid, &map));
            return map;
        }
    }
    check(astar_formats_load(name, NULL, &map, NULL));
    return map;
}

/* A field is filled again in its own memory, which is the harder figure to beat. */
static double time_build(const astar_grid *grid, astar_point goal, kind what, made *all) {
    const astar_unit unit = {.radius = 2, .margin = 2, .square = 1};
    astar_field_options toward = ASTAR_FIELD_OPTIONS_INIT;
    toward.toward = true;
    const double started_at = clock_seconds();
    if (what == DERIVED) {
        astar_grid_destroy(all->derived);
        check(astar_grid_derive(grid, &unit, &all->derived));
    } else if (what == REGIONS) {
        astar_regions_destroy(all->regions);
        check(astar_regions_create(grid, ASTAR_NEIGHBOURS_8, ASTAR_CUT_NEVER, &all->regions));
    } else {
        check(astar_field_fill(all->field, (astar_points){&goal, 1}, &toward));
    }
    return clock_seconds() - started_at;
}

static double time_refresh(kind what, const made *all) {
    const double started_at = clock_seconds();
    check(what == DERIVED ? astar_grid_refresh(all->derived) : ASTAR_OK);
    check(what == REGIONS ? astar_regions_refresh(all->regions) : ASTAR_OK);
    check(what == FIELD ? astar_field_refresh(all->field) : ASTAR_OK);
    return clock_seconds() - started_at;
}

static void measure(const char *name, kind what) {
    astar_map *const map = open_map(name);
    const astar_point goal = astar_map_default_end(map, map->grid, true);
    made all = {0};
    check(astar_field_create(map->grid, &all.field));
    double build = INFINITY;
    for (int32_t turn = 0; turn < BUILDS; turn++) {
        build = fmin(build, time_build(map->grid, goal, what, &all));
    }
    double total = 0;
    double worst = 0;
    for (int32_t turn = 0; turn < EDITS; turn++) {
        const astar_rectangle area = {roll(astar_grid_width(map->grid) - 2),
                                      roll(astar_grid_height(map->grid) - 2), 3, 3};
        check(astar_grid_fill(map->grid, area, turn % 2 == 0 ? ASTAR_WALL : ASTAR_FREE));
        const double seconds = time_refresh(what, &all);
        total += seconds;
        worst = fmax(worst, seconds);
    }
    printf(" %.0f | %.2f |", build * EDITS / total, worst / build);
    astar_field_destroy(all.field);
    astar_regions_destroy(all.regions);
    astar_grid_destroy(all.derived);
    astar_map_destroy(map);
}

int main(int count, char **arguments) {
    puts("| map | derived: × a build | worst, in builds | regions | worst | field | worst "
         "|\n|---|--:|--:|--:|--:|--:|--:|");
    for (int i = 1; i < count; i++) {
        printf("| %s |", arguments[i]);
        for (kind what = DERIVED; what < KIND_COUNT; what++) {
            measure(arguments[i], what);
        }
        putchar('\n');
    }
    return 0;
}
