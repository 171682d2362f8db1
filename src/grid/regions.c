#include "grid/regions.h"

#include "base/array.h"
#include "grid/grid.h"

#include <string.h>

#define NO_REGION UINT32_MAX

/* Union-find in which a run always points to an earlier one. */
static uint32_t root_of(free_run *runs, uint32_t run) {
    while (runs[run].region != run) {
        runs[run].region = runs[runs[run].region].region;
        run = runs[run].region;
    }
    return run;
}

static void join_to_row_above(astar_regions *regions, int32_t y) {
    free_run *const runs = regions->runs;
    const uint32_t *const starts = regions->row_starts;
    const int32_t reach = regions->joins_diagonals ? 1 : 0;
    uint32_t above = starts[y - 1];
    uint32_t below = starts[y];
    while (above < starts[y] && below < starts[y + 1]) {
        if (runs[above].first <= runs[below].last + reach &&
            runs[below].first <= runs[above].last + reach) {
            const uint32_t a = root_of(runs, above);
            const uint32_t b = root_of(runs, below);
            runs[MAX(a, b)].region = MIN(a, b);
        }
        if (runs[above].last < runs[below].last) {
            above++;
        } else {
            below++;
        }
    }
}

static bool find_runs(astar_regions *regions) {
    const astar_grid *const grid = regions->grid;
    size_t capacity = 0;
    uint32_t count = 0;
    for (int32_t y = 0; y < grid->height; y++) {
        if (!ARRAY_RESERVE(regions->runs, capacity, count + (size_t)grid->width / 2 + 1)) {
            return false;
        }
        const uint8_t *const row = astar_grid_row(grid, y);
        for (int32_t x = 0; x < grid->width; x++) {
            if (row[x] != ASTAR_WALL) {
                const uint8_t *const wall =
                    memchr(row + x, ASTAR_WALL, (size_t)(grid->width - x) + 1);
                const int32_t end = (int32_t)(wall - row);
                /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): reserved above */
                regions->runs[count] = (free_run){(uint16_t)x, (uint16_t)(end - 1), count};
                count++;
                x = end;
            }
        }
        regions->row_starts[y + 1] = count;
        if (y > 0) {
            join_to_row_above(regions, y);
        }
    }
    for (uint32_t run = 0; run < count; run++) {
        regions->runs[run].region = regions->runs[regions->runs[run].region].region;
    }
    regions->bytes = capacity * sizeof(free_run) + ((size_t)grid->height + 1) * sizeof(uint32_t);
    return true;
}

astar_status astar_regions_create(const astar_grid *grid, astar_neighbours neighbours,
                                  astar_cut_corners cut_corners, astar_regions **regions) {
    *regions = NULL;
    if (!move_rule_is_valid(neighbours, cut_corners)) {
        return ASTAR_ERROR_ARGUMENT;
    }
    astar_regions *const made = calloc(1, sizeof *made);
    if (made == NULL) {
        return ASTAR_ERROR_MEMORY;
    }
    made->grid = grid;
    made->revision = grid->revision;
    made->joins_diagonals = rule_joins_diagonals(neighbours, cut_corners);
    made->row_starts = calloc((size_t)grid->height + 1, sizeof *made->row_starts);
    if (made->row_starts == NULL || !find_runs(made)) {
        astar_regions_destroy(made);
        return ASTAR_ERROR_MEMORY;
    }
    *regions = made;
    return ASTAR_OK;
}

void astar_regions_destroy(astar_regions *regions) {
    if (regions != NULL) {
        free(regions->row_starts);
        free(regions->runs);
        free(regions);
    }
}

bool astar_regions_are_stale(const astar_regions *regions) {
    return regions->revision != regions->grid->revision;
}

static uint32_t region_at(const astar_regions *regions, astar_point point) {
    if (!astar_grid_contains(regions->grid, point)) {
        return NO_REGION;
    }
    const free_run *run = regions->runs + regions->row_starts[point.y];
    uint32_t count = regions->row_starts[point.y + 1] - regions->row_starts[point.y];
    for (; count > 1; count -= count / 2) {
        run += run[count / 2].first <= point.x ? count / 2 : 0;
    }
    return count == 1 && run->first <= point.x && point.x <= run->last ? run->region : NO_REGION;
}

bool astar_regions_connect(const astar_regions *regions, astar_point a, astar_point b) {
    const uint32_t region = region_at(regions, a);
    return region != NO_REGION && region == region_at(regions, b);
}

int64_t astar_regions_gap(const astar_regions *regions, astar_point member, astar_point point) {
    const uint32_t region = region_at(regions, member);
    int64_t best = squared_distance(member, point);
    for (int32_t dy = 0; (int64_t)dy * dy < best; dy = dy < 0 ? -dy : -dy - 1) {
        const int32_t y = point.y + dy;
        if (y < 0 || y >= regions->grid->height) {
            continue;
        }
        for (uint32_t i = regions->row_starts[y]; i < regions->row_starts[y + 1]; i++) {
            const free_run *const run = &regions->runs[i];
            if (run->region == region) {
                const astar_point closest = {MIN(MAX(point.x, run->first), run->last), y};
                best = MIN(best, squared_distance(closest, point));
            }
        }
    }
    return best;
}
