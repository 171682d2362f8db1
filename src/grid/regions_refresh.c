/* Repairs regions after an edit.
 *
 * First the runs that the edit touched are read again. Any region that it split or joined has a run
 * at the edit. So a breadth-first search, called a front, starts from each of those runs. Fronts
 * that meet become one. A front that can spread no further has found a whole region, which gets a
 * new label. The last front keeps the old label, so it need not be followed to its end.
 *
 * Once a repair has taken about as long as a rebuild would, it gives way to one. */
#include "grid/regions.h"

#include "base/array.h"

enum {
    FIRST_FRONT = INT32_MAX /* the labels from here on stand for fronts */
};

typedef struct queued_run {
    free_run *run;
    int32_t y;
} queued_run;

typedef struct region_front {
    uint32_t parent;  /* fronts that have met lead to one root, which is its own parent */
    uint32_t waiting; /* for a root, how many of its runs are still in the queue */
    uint32_t label;
} region_front;

/* The root of the front that has claimed a run. */
static uint32_t front_of(region_front *fronts, const free_run *run) {
    uint32_t front = run->label - FIRST_FRONT;
    while (fronts[front].parent != front) {
        fronts[front].parent = fronts[fronts[front].parent].parent;
        front = fronts[front].parent;
    }
    return front;
}

static void keep_label(astar_regions *regions, uint32_t label) {
    uint32_t *const kept = &regions->repair.kept_label;
    if (label != NO_REGION) {
        const uint32_t root = root_label(regions->roots, label);
        const uint32_t other = *kept != NO_REGION ? *kept : root;
        *kept = MIN(root, other);
        regions->roots[label] = regions->roots[root] = regions->roots[other] = *kept;
    }
}

static bool make_row_room(astar_regions *regions, int32_t y, size_t count) {
    run_row *const row = &regions->rows[y];
    if (count <= row->room) {
        return true;
    }
    const size_t room = count + count / 2 + 2;
    if (!ARRAY_RESERVE(&regions->memory, regions->runs, regions->run_capacity,
                       regions->run_count + room)) {
        return false;
    }
    memcpy(regions->runs + regions->run_count, runs_of(regions, y), row->count * sizeof(free_run));
    *row = (run_row){(uint32_t)regions->run_count, row->count, (uint16_t)room};
    regions->run_count += room;
    return true;
}

/* Reads the cells from `left` to `right` again. Outside them it trusts the runs and not the grid,
 * because the grid may have other edits there that are still to be repaired. */
static bool reread_row(astar_regions *regions, int32_t y, int32_t left, int32_t right) {
    const uint8_t *const cells = astar_grid_row(regions->grid, y);
    const uint32_t count = regions->rows[y].count;
    const uint32_t first = runs_before(regions, left - 1, y);
    uint32_t end = first;
    int32_t open_from = left;
    int32_t open_to = right;
    for (const free_run *runs = runs_of(regions, y); end < count && runs[end].first <= right + 1;
         end++) {
        open_from = MIN(open_from, runs[end].first);
        open_to = MAX(open_to, runs[end].last);
        keep_label(regions, runs[end].label);
    }
    free_run *const found = regions->repair.found;
    uint32_t found_count = 0;
    for (int32_t x = left, from = open_from; x <= right + 1; x++) {
        if (x > right || cells[x] == ASTAR_WALL) {
            const int32_t last = x > right ? open_to : x - 1;
            found[found_count] = (free_run){(uint16_t)from, (uint16_t)last, NO_REGION};
            found_count += from <= last;
            from = x + 1;
        }
    }
    if (!make_row_room(regions, y, first + found_count + count - end)) {
        return false;
    }
    free_run *const runs = runs_of(regions, y);
    memmove(runs + first + found_count, runs + end, (count - end) * sizeof *runs);
    memcpy(runs + first, found, found_count * sizeof *runs);
    regions->rows[y].count = (uint16_t)(first + found_count + count - end);
    return true;
}

static bool claim(astar_regions *regions, uint32_t front, free_run *run, int32_t y) {
    region_repair *const repair = &regions->repair;
    if (!ARRAY_RESERVE(&regions->memory, repair->queue, repair->queue_capacity,
                       repair->queue_count + 1)) {
        return false;
    }
    run->label = FIRST_FRONT + front;
    repair->queue[repair->queue_count++] = (queued_run){run, y};
    repair->fronts[front].waiting++;
    return true;
}

static bool start_fronts(astar_regions *regions, int32_t y, int32_t left, int32_t right) {
    region_repair *const repair = &regions->repair;
    free_run *const runs = runs_of(regions, y);
    for (uint32_t i = runs_before(regions, left, y);
         i < regions->rows[y].count && runs[i].first <= right; i++) {
        if (!ARRAY_RESERVE(&regions->memory, repair->fronts, repair->front_capacity,
                           repair->front_count + 1)) {
            return false;
        }
        const uint32_t front = (uint32_t)repair->front_count++;
        keep_label(regions, runs[i].label);
        repair->fronts[front] = (region_front){front, 0, NO_REGION};
        if (!claim(regions, front, &runs[i], y)) {
            return false;
        }
    }
    return true;
}

static bool spread_to_row(astar_regions *regions, uint32_t front, free_run from, int32_t y) {
    region_repair *const repair = &regions->repair;
    const int32_t reach = regions->joins_diagonals ? 1 : 0;
    if (y < 0 || y >= regions->grid->height) {
        return true;
    }
    free_run *const runs = runs_of(regions, y);
    for (uint32_t i = runs_before(regions, from.first - reach, y);
         i < regions->rows[y].count && runs[i].first <= from.last + reach; i++) {
        if (runs[i].label < FIRST_FRONT && !claim(regions, front, &runs[i], y)) {
            return false;
        }
        const uint32_t other = front_of(repair->fronts, &runs[i]);
        if (other != front) {
            repair->fronts[other].parent = front;
            repair->fronts[front].waiting += repair->fronts[other].waiting;
            repair->live_fronts--;
        }
    }
    return true;
}

static bool spend(region_repair *repair, size_t work) {
    const bool can_afford = work <= repair->budget;
    repair->budget -= can_afford ? work : 0;
    return can_afford;
}

static bool spread_fronts(astar_regions *regions) {
    region_repair *const repair = &regions->repair;
    repair->live_fronts = repair->front_count;
    for (size_t next = 0; repair->live_fronts > 1; next++) {
        const queued_run from = repair->queue[next];
        const uint32_t front = front_of(repair->fronts, from.run);
        if (!spend(repair, 1) || !spread_to_row(regions, front, *from.run, from.y - 1) ||
            !spread_to_row(regions, front, *from.run, from.y + 1)) {
            return false;
        }
        repair->live_fronts -= --repair->fronts[front].waiting == 0;
    }
    return true;
}

/* Only a rebuild frees old labels. So this gives up when there are far more of them than runs. */
static bool add_label(astar_regions *regions, uint32_t *label) {
    if (regions->label_count > 2 * regions->run_count + SPARE_LABELS ||
        !ARRAY_RESERVE(&regions->memory, regions->roots, regions->label_capacity,
                       regions->label_count + 1)) {
        return false;
    }
    *label = (uint32_t)regions->label_count++;
    regions->roots[*label] = *label;
    return true;
}

static bool label_fronts(astar_regions *regions) {
    region_repair *const repair = &regions->repair;
    for (size_t i = 0; i < repair->queue_count; i++) {
        free_run *const run = repair->queue[i].run;
        region_front *const front = &repair->fronts[front_of(repair->fronts, run)];
        uint32_t *const label = front->waiting > 0 ? &repair->kept_label : &front->label;
        if (*label == NO_REGION && !add_label(regions, label)) {
            return false;
        }
        run->label = *label;
    }
    return true;
}

/* Returns false if it runs out of budget or memory. The regions must then be rebuilt. */
static bool repair_area(void *context, astar_rectangle area) {
    astar_regions *const regions = context;
    region_repair *const repair = &regions->repair;
    repair->kept_label = NO_REGION;
    repair->front_count = 0;
    repair->queue_count = 0;
    bool ok = spend(repair, (size_t)(cells_of(area) / 16) + (size_t)area.height) &&
              ARRAY_RESERVE(&regions->memory, repair->found, repair->found_capacity,
                            (size_t)area.width / 2 + 2);
    for (int32_t y = area.y; ok && y < area.y + area.height; y++) {
        ok = reread_row(regions, y, area.x, area.x + area.width - 1);
    }
    const astar_rectangle around = area_grown(area, 1, 1, grid_area(regions->grid));
    for (int32_t y = around.y; ok && y < around.y + around.height; y++) {
        ok = start_fronts(regions, y, around.x, around.x + around.width - 1);
    }
    return ok && spread_fronts(regions) && label_fronts(regions);
}

astar_status astar_regions_refresh(astar_regions *regions) {
    if (!astar_regions_are_stale(regions)) {
        return ASTAR_OK;
    }
    const astar_grid *const grid = regions->grid;
    /* A rebuild takes a little time for each run, and much less for each cell. */
    regions->repair.budget =
        64 + regions->run_count / 8 + (size_t)(cells_of(grid_area(grid)) / 1024);
    if (regions->is_whole && !regions->has_joins && grid_is_plain(grid) &&
        astar_edits_visit(grid, &grid->wall_edits, regions->revision, repair_area, regions)) {
        regions->revision = grid->wall_edits.revision;
        return ASTAR_OK;
    }
    return astar_regions_rebuild(regions) ? ASTAR_OK : ASTAR_ERROR_MEMORY;
}
