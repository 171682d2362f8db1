/* Hub labels are built from the highest node down. A node's candidate hubs are those of its higher
 * neighbours. A candidate is pruned if a path by way of a higher hub reaches it as cheaply. */
#include "base/array.h"
#include "search/index/build.h"

typedef struct candidate {
    uint64_t cost; /* UNREACHED while it is no candidate */
    label_step step;
    direction way; /* of its first step */
} candidate;

typedef struct labeller {
    astar_index *index;
    size_t count;
    size_t entry_capacity;
    size_t step_capacity;
    candidate *candidates;  /* by hub */
    uint64_t *is_candidate; /* a bit for each */
    uint16_t *chosen;       /* the hubs of the label being made */
    uint64_t *kept;         /* by hub: its cost in the label being made, or UNREACHED */
} labeller;

static void add_candidate(labeller *self, uint32_t hub, candidate way) {
    if (way.cost < self->candidates[hub].cost) {
        self->candidates[hub] = way;
        self->is_candidate[hub / 64] |= UINT64_C(1) << hub % 64;
    }
}

static void gather_candidates(labeller *self, uint32_t own_hub) {
    const astar_index *const index = self->index;
    const hub_labels *const labels = &index->labels;
    const uint32_t from = index_hub(index, own_hub);
    for (uint32_t i = index->spans[from].first; i < index->spans[from].end; i++) {
        const arc up = index->arcs[i];
        const uint32_t above = index_hub(index, up.to);
        const direction way = astar_arc_path_first_step(&index->paths, up.steps);
        const uint32_t last = own_entry(labels, above);
        for (uint32_t j = labels->bounds[above].first; j <= last; j++) {
            add_candidate(
                self, entry_hub(labels->entries[j]),
                (candidate){up.cost + entry_cost(labels->entries[j]), {up.steps, j}, way});
        }
    }
}

static bool is_pruned(const labeller *self, uint32_t hub, uint64_t cost) {
    const hub_labels *const labels = &self->index->labels;
    for (uint32_t i = labels->bounds[hub].first; i < own_entry(labels, hub); i++) {
        if (self->kept[entry_hub(labels->entries[i])] + entry_cost(labels->entries[i]) <= cost) {
            return true;
        }
    }
    return false;
}

/* Puts the hubs that are not pruned in `chosen`, and returns their count. */
static size_t choose_hubs(labeller *self, uint32_t own_hub) {
    size_t count = 0;
    gather_candidates(self, own_hub);
    for (uint32_t word = 0; word <= own_hub / 64; word++) {
        for (uint64_t *bits = &self->is_candidate[word]; *bits != 0; *bits &= *bits - 1) {
            const uint32_t hub = word * 64 + lowest_bit(*bits);
            const uint64_t cost = self->candidates[hub].cost;
            self->candidates[hub].cost = UNREACHED;
            if (!is_pruned(self, hub, cost)) {
                self->kept[hub] = cost;
                self->chosen[count++] = (uint16_t)hub;
            }
        }
    }
    return count;
}

/* Appends a node's label. The entries are sorted clockwise, starting from the wall at the node's
 * corner, so that the part for each direction of arrival is contiguous. Returns false if a cost is
 * too high to store. */
static bool make_label(labeller *self, uint32_t own_hub) {
    static const uint32_t clockwise[DIRECTION_COUNT] = {
        [NORTH] = 0, [NORTH_EAST] = 1, [EAST] = 2, [SOUTH_EAST] = 3,
        [SOUTH] = 4, [SOUTH_WEST] = 5, [WEST] = 6, [NORTH_WEST] = 7};
    const subgoals *const nodes = &self->index->nodes;
    hub_labels *const labels = &self->index->labels;
    const astar_point where = unpack_point(nodes->points[index_hub(self->index, own_hub)]);
    const direction_set free = nodes->grid->surroundings[grid_cell(nodes->grid, where)];
    const uint32_t wall = clockwise[lowest_bit(~(free | STRAIGHT_MOVES))];
    const size_t count = choose_hubs(self, own_hub);

    uint16_t places[DIRECTION_COUNT + 1] = {0}; /* where each direction's entries begin */
    for (size_t i = 0; i < count; i++) {
        places[(clockwise[self->candidates[self->chosen[i]].way] - wall) % DIRECTION_COUNT + 1]++;
    }
    for (size_t sector = 0; sector < DIRECTION_COUNT; sector++) {
        places[sector + 1] += places[sector];
    }
    label_bounds *const bounds = &labels->bounds[own_hub];
    *bounds = (label_bounds){.first = (uint32_t)self->count, .count = (uint16_t)count};
    for (direction way = NORTH_EAST; way < NO_DIRECTION; way++) {
        const uint32_t sector = (clockwise[way] - wall) % DIRECTION_COUNT;
        bounds->ahead[way - NORTH_EAST][0] = sector == 0 ? 0 : places[sector - 1];
        bounds->ahead[way - NORTH_EAST][1] = places[sector == 0 ? DIRECTION_COUNT : sector + 2];
    }

    bool fits = true;
    for (size_t i = 0; i < count; i++) {
        const uint32_t hub = self->chosen[i];
        const candidate *const made = &self->candidates[hub];
        const size_t place =
            self->count + places[(clockwise[made->way] - wall) % DIRECTION_COUNT]++;
        fits &= self->kept[hub] < LABEL_COST_LIMIT;
        labels->entries[place] = self->kept[hub] << HUB_BITS | hub;
        labels->steps[place] = made->step;
        self->kept[hub] = UNREACHED;
    }
    self->count += count;
    labels->entries[self->count] = own_hub;
    labels->steps[self->count++] = (label_step){0, AT_HUB};
    return fits;
}

static bool label_from_top(labeller *self, const builder *work, uint32_t max_hubs) {
    astar_index *const index = self->index;
    hub_labels *const labels = &index->labels;
    const size_t max_entries = work->limits.label_entries;
    for (uint32_t hub = 0; hub < max_hubs; hub++) {
        self->candidates[hub].cost = UNREACHED;
        self->kept[hub] = UNREACHED;
    }
    for (uint32_t hub = 0; hub < max_hubs && self->count < max_entries && !*work->cancelled;
         hub++) {
        if (!ARRAY_RESERVE(&index->memory, labels->entries, self->entry_capacity,
                           self->count + hub + 1) ||
            !ARRAY_RESERVE(&index->memory, labels->steps, self->step_capacity,
                           self->count + hub + 1)) {
            return false;
        }
        if (!make_label(self, hub)) {
            break;
        }
        index->core_start--;
        index->core_count++;
        if (hub % 256 == 0) {
            const double done =
                MAX((double)self->count / (double)max_entries, (double)hub / max_hubs);
            report_progress(work, SHARE_AT_CORE + (1 - SHARE_AT_CORE) * MIN(done, 1));
        }
    }
    return true;
}

bool astar_index_label(const builder *work) {
    astar_index *const index = work->index;
    hub_labels *const labels = &index->labels;
    const size_t max_hubs = MIN(index->nodes.count, MAX_HUBS);
    labeller self = {.index = index};
    self.candidates = memory_zeroed(&index->memory, max_hubs + 1, sizeof *self.candidates);
    self.is_candidate = memory_zeroed(&index->memory, max_hubs / 64 + 1, sizeof *self.is_candidate);
    self.kept = memory_zeroed(&index->memory, max_hubs + 1, sizeof *self.kept);
    self.chosen = memory_take(&index->memory, max_hubs, sizeof *self.chosen);
    labels->bounds = memory_take(&index->memory, max_hubs, sizeof *labels->bounds);
    const bool done = self.candidates != NULL && self.is_candidate != NULL && self.kept != NULL &&
                      self.chosen != NULL && labels->bounds != NULL &&
                      label_from_top(&self, work, (uint32_t)max_hubs);
    labels->entries =
        array_trim(&index->memory, labels->entries, self.count * sizeof *labels->entries);
    labels->steps = array_trim(&index->memory, labels->steps, self.count * sizeof *labels->steps);
    index->bytes += self.count * (sizeof *labels->entries + sizeof *labels->steps) +
                    max_hubs * sizeof *labels->bounds;
    memory_free(&index->memory, self.chosen);
    memory_free(&index->memory, self.candidates);
    memory_free(&index->memory, self.is_candidate);
    memory_free(&index->memory, self.kept);
    return done;
}
