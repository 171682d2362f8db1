/* Mending regions after an edit.
 *
 * The runs that the edit touched are read again. Every region that it split or joined has a run at
 * the edit, so a "front" spreads from each of those, and fronts that meet become one. A front that
 * runs out has found a whole region, which gets a new label. Once only one is left, it is all the
 * rest, and need not be followed. Past a budget, building afresh is the cheaper way. */
#include "grid/regions.h"

enum {
    MOST_FRONTS = 512,
    MOST_VISITS = 16384,
    FIRST_FRONT = INT32_MAX /* the labels from here on stand for fronts */
};

typedef struct run_visit {
    free_run *run;
    int32_t y;
} run_visit;

typedef struct region_scratch {
    uint32_t fronts[MOST_FRONTS];  /* those that have met point to one of them */
    uint32_t waiting[MOST_FRONTS]; /* by root front: its runs not yet spread from */
    uint32_t labels[MOST_FRONTS];
    uint32_t front_count;
    uint32_t live_fronts;
    uint32_t kept_label; /* all old labels at the edit are joined to this one */
    run_visit visits[MOST_VISITS];
    size_t visit_count;
} region_scratch;

static void keep_label(astar_regions *regions, uint32_t label) {
    uint32_t *const kept = &regions->scratch->kept_label;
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
    if (regions->run_count + room > regions->run_capacity) {
        return false;
    }
    memcpy(regions->runs + regions->run_count, runs_of(regions, y), row->count * sizeof(free_run));
    *row = (run_row){(uint32_t)regions->run_count, row->count, (uint16_t)room};
    regions->run_count += room;
    return true;
}

/* Reads the cells from `left` to `right` again. Beyond those it trusts the runs, not the grid,
 * which may be some edits further on. */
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
    free_run found[MOST_FRONTS];
    uint32_t found_count = 0;
    for (int32_t x = left, from = open_from; x <= right + 1 && found_count < MOST_FRONTS; x++) {
        if (x > right || cells[x] == ASTAR_WALL) {
            const int32_t last = x > right ? open_to : x - 1;
            found[found_count] = (free_run){(uint16_t)from, (uint16_t)last, NO_REGION};
            found_count += from <= last;
            from = x + 1;
        }
    }
    if (found_count == MOST_FRONTS ||
        !make_row_room(regions, y, first + found_count + count - end)) {
        return false;
    }
    free_run *const runs = runs_of(regions, y);
    memmove(runs + first + found_count, runs + end, (count - end) * sizeof *runs);
    memcpy(runs + first, found, found_count * sizeof *runs);
    regions->rows[y].count = (uint16_t)(first + found_count + count - end);
    return true;
}

static void claim(region_scratch *work, uint32_t front, free_run *run, int32_t y) {
    run->label = FIRST_FRONT + front;
    work->visits[work->visit_count++] = (run_visit){run, y};
    work->waiting[front]++;
}

static bool start_fronts(astar_regions *regions, int32_t y, int32_t left, int32_t right) {
    region_scratch *const work = regions->scratch;
    free_run *const runs = runs_of(regions, y);
    for (uint32_t i = runs_before(regions, left, y);
         i < regions->rows[y].count && runs[i].first <= right; i++) {
        if (work->front_count == MOST_FRONTS) {
            return false;
        }
        const uint32_t front = work->front_count++;
        keep_label(regions, runs[i].label);
        work->fronts[front] = front;
        work->waiting[front] = 0;
        work->labels[front] = NO_REGION;
        claim(work, front, &runs[i], y);
    }
    return true;
}

static bool spread_to_row(astar_regions *regions, uint32_t front, free_run from, int32_t y) {
    region_scratch *const work = regions->scratch;
    const int32_t reach = regions->joins_diagonals ? 1 : 0;
    if (y < 0 || y >= regions->grid->height) {
        return true;
    }
    free_run *const runs = runs_of(regions, y);
    for (uint32_t i = runs_before(regions, from.first - reach, y);
         i < regions->rows[y].count && runs[i].first <= from.last + reach; i++) {
        if (work->visit_count == MOST_VISITS) {
            return false;
        }
        if (runs[i].label < FIRST_FRONT) {
            claim(work, front, &runs[i], y);
            continue;
        }
        uint32_t *const link = &work->fronts[runs[i].label - FIRST_FRONT];
        const uint32_t other = root_label(work->fronts, *link);
        *link = work->fronts[other] = front;
        if (other != front) {
            work->waiting[front] += work->waiting[other];
            work->live_fronts--;
        }
    }
    return true;
}

static bool spread_fronts(astar_regions *regions, size_t *budget) {
    region_scratch *const work = regions->scratch;
    work->live_fronts = work->front_count;
    for (size_t next = 0; work->live_fronts > 1; next++) {
        const run_visit visit = work->visits[next];
        const uint32_t front = root_label(work->fronts, visit.run->label - FIRST_FRONT);
        if ((*budget)-- == 0 || !spread_to_row(regions, front, *visit.run, visit.y - 1) ||
            !spread_to_row(regions, front, *visit.run, visit.y + 1)) {
            return false;
        }
        work->live_fronts -= --work->waiting[front] == 0;
    }
    return true;
}

static bool label_fronts(astar_regions *regions) {
    region_scratch *const work = regions->scratch;
    for (size_t i = 0; i < work->visit_count; i++) {
        free_run *const run = work->visits[i].run;
        const uint32_t front = root_label(work->fronts, run->label - FIRST_FRONT);
        uint32_t *const label = work->waiting[front] > 0 ? &work->kept_label : &work->labels[front];
        if (*label == NO_REGION) {
            if (regions->label_count == regions->label_capacity) {
                return false;
            }
            *label = (uint32_t)regions->label_count++;
            regions->roots[*label] = *label;
        }
        run->label = *label;
    }
    return true;
}

/* False where it gave up, and left the regions in pieces. */
static bool mend(astar_regions *regions, astar_rectangle area, size_t *budget) {
    region_scratch *const work = regions->scratch;
    work->kept_label = NO_REGION;
    work->front_count = 0;
    work->visit_count = 0;
    const size_t reading = (size_t)(cells_of(area) / 16) + (size_t)area.height;
    bool going = reading <= *budget;
    *budget -= reading;
    for (int32_t y = area.y; going && y < area.y + area.height; y++) {
        going = reread_row(regions, y, area.x, area.x + area.width - 1);
    }
    const astar_rectangle around = area_grown(area, 1, 1, grid_area(regions->grid));
    for (int32_t y = around.y; going && y < around.y + around.height; y++) {
        going = start_fronts(regions, y, around.x, around.x + around.width - 1);
    }
    return going && spread_fronts(regions, budget) && label_fronts(regions);
}

astar_status astar_regions_refresh(astar_regions *regions) {
    if (!astar_regions_are_stale(regions)) {
        return ASTAR_OK;
    }
    if (regions->scratch == NULL) {
        regions->scratch = memory_take(&regions->memory, 1, sizeof *regions->scratch);
    }
    const edit_log *const log = &regions->grid->wall_edits;
    size_t budget = 64 + regions->run_count / 8;
    bool mended =
        regions->scratch != NULL && regions->is_whole && log_reaches(log, regions->revision);
    for (; mended && regions->revision < log->revision; regions->revision++) {
        mended = mend(regions, logged_area(log, regions->revision), &budget);
    }
    return mended || astar_regions_rebuild(regions) ? ASTAR_OK : ASTAR_ERROR_MEMORY;
}
