/* Builds the regions from scratch, by union-find over the runs, and answers questions about them.
 */
#include "grid/regions.h"

#include "base/array.h"

enum {
    SPARE_RUNS_A_ROW = 16
};

/* While regions are built, a run's label is an earlier run of its region, or itself. */
static uint32_t earliest_run(free_run *runs, uint32_t run) {
    while (runs[run].label != run) {
        runs[run].label = runs[runs[run].label].label;
        run = runs[run].label;
    }
    return run;
}

static void join_to_row_above(astar_regions *regions, int32_t y) {
    free_run *const runs = regions->runs;
    const int32_t reach = regions->joins_diagonals ? 1 : 0;
    uint32_t above = regions->rows[y - 1].start;
    uint32_t below = regions->rows[y].start;
    while (above < regions->rows[y].start && below < regions->run_count) {
        if (runs[above].first <= runs[below].last + reach &&
            runs[below].first <= runs[above].last + reach) {
            const uint32_t a = earliest_run(runs, above);
            const uint32_t b = earliest_run(runs, below);
            runs[MAX(a, b)].label = MIN(a, b);
        }
        if (runs[above].last < runs[below].last) {
            above++;
        } else {
            below++;
        }
    }
}

/* The caller has made room for the runs. */
static void add_row(astar_regions *regions, int32_t y) {
    assert(regions->runs != NULL);
    const int32_t width = regions->grid->width;
    const uint8_t *const row = astar_grid_row(regions->grid, y);
    const uint32_t start = (uint32_t)regions->run_count;
    uint32_t count = start;
    for (int32_t x = 0; x < width; x++) {
        if (row[x] != ASTAR_WALL) {
            const uint8_t *const wall = memchr(row + x, ASTAR_WALL, (size_t)(width - x) + 1);
            const int32_t end = (int32_t)(wall - row);
            regions->runs[count] = (free_run){(uint16_t)x, (uint16_t)(end - 1), count};
            count++;
            x = end;
        }
    }
    regions->rows[y] = (run_row){start, (uint16_t)(count - start), (uint16_t)(count - start)};
    regions->run_count = count;
}

static bool number_labels(astar_regions *regions) {
    free_run *const runs = regions->runs;
    uint32_t count = 0;
    for (uint32_t run = 0; run < regions->run_count; run++) {
        runs[run].label = runs[run].label == run ? count++ : runs[runs[run].label].label;
    }
    if (!ARRAY_RESERVE(&regions->memory, regions->roots, regions->label_capacity,
                       (size_t)count + SPARE_LABELS)) {
        return false;
    }
    for (uint32_t label = 0; label < count; label++) {
        regions->roots[label] = label;
    }
    regions->label_count = count;
    return true;
}

bool astar_regions_rebuild(astar_regions *regions) {
    const astar_grid *const grid = regions->grid;
    const size_t room = (size_t)grid->width / 2 + 1 + (size_t)grid->height * SPARE_RUNS_A_ROW;
    regions->is_whole = false;
    regions->joins_diagonals =
        rule_joins_diagonals(grid, regions->neighbours, regions->cut_corners);
    regions->has_joins = !grid_is_plain(grid);
    regions->run_count = 0;
    for (int32_t y = 0; y < grid->height; y++) {
        if (!ARRAY_RESERVE(&regions->memory, regions->runs, regions->run_capacity,
                           regions->run_count + room)) {
            return false;
        }
        add_row(regions, y);
        if (y > 0) {
            join_to_row_above(regions, y);
        }
    }
    regions->revision = grid->wall_edits.revision;
    regions->is_whole = number_labels(regions);
    if (regions->is_whole && regions->has_joins) {
        astar_regions_join_moves(regions);
    }
    return regions->is_whole;
}

astar_status astar_regions_create(const astar_grid *grid, astar_neighbours neighbours,
                                  astar_cut_corners cut_corners, astar_regions **regions) {
    *regions = NULL;
    if (!move_rule_is_valid(neighbours, cut_corners)) {
        return ASTAR_ERROR_ARGUMENT;
    }
    astar_regions *const made = memory_zeroed(&grid->memory, 1, sizeof *made);
    if (made == NULL) {
        return ASTAR_ERROR_MEMORY;
    }
    made->grid = grid;
    made->memory = grid->memory;
    made->neighbours = neighbours;
    made->cut_corners = cut_corners;
    made->rows = memory_zeroed(&made->memory, (size_t)grid->height, sizeof *made->rows);
    if (made->rows == NULL || !astar_regions_rebuild(made)) {
        astar_regions_destroy(made);
        return ASTAR_ERROR_MEMORY;
    }
    *regions = made;
    return ASTAR_OK;
}

void astar_regions_destroy(astar_regions *regions) {
    if (regions != NULL) {
        const astar_allocator memory = regions->memory;
        memory_free(&memory, regions->rows);
        memory_free(&memory, regions->runs);
        memory_free(&memory, regions->roots);
        memory_free(&memory, regions->repair.fronts);
        memory_free(&memory, regions->repair.queue);
        memory_free(&memory, regions->repair.found);
        memory_free(&memory, regions);
    }
}

bool astar_regions_are_stale(const astar_regions *regions) {
    return !regions->is_whole || regions->revision != regions->grid->wall_edits.revision;
}

uint32_t astar_region_at(const astar_regions *regions, astar_point point) {
    if (!regions->is_whole || !astar_grid_contains(regions->grid, point)) {
        return NO_REGION;
    }
    const uint32_t before = runs_before(regions, point.x, point.y);
    const free_run *const run = runs_of(regions, point.y) + before;
    return before < regions->rows[point.y].count && run->first <= point.x
               ? root_label(regions->roots, run->label)
               : NO_REGION;
}

bool astar_regions_connect(const astar_regions *regions, astar_point a, astar_point b) {
    const uint32_t region = astar_region_at(regions, a);
    return region != NO_REGION && region == astar_region_at(regions, b);
}

bool astar_regions_largest(const astar_regions *regions, astar_point *member) {
    uint32_t *const sizes = memory_zeroed(&regions->memory, regions->label_count, sizeof *sizes);
    uint32_t most = 0;
    for (int32_t y = 0; sizes != NULL && y < regions->grid->height; y++) {
        for (uint32_t i = 0; i < regions->rows[y].count; i++) {
            const free_run run = runs_of(regions, y)[i];
            uint32_t *const size = &sizes[root_label(regions->roots, run.label)];
            *size += run.last - run.first + 1U;
            if (*size > most) {
                most = *size;
                *member = (astar_point){run.first, y};
            }
        }
    }
    memory_free(&regions->memory, sizes);
    return most > 0;
}

size_t astar_regions_bytes(const astar_regions *regions) {
    return regions->run_count * sizeof(free_run) + regions->label_count * sizeof(uint32_t) +
           (size_t)regions->grid->height * sizeof(run_row);
}
