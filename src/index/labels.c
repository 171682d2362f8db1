/* Labels are made from the top down. A node's candidates are the hubs of the nodes above it, and it
 * keeps each unless a higher hub gets there as cheaply. */
#include "base/array.h"
#include "index/build.h"

typedef struct candidate {
    uint64_t cost; /* UNREACHED between nodes */
    label_step step;
} candidate;

typedef struct labeller {
    astar_index *index;
    size_t count;
    size_t entry_capacity;
    size_t step_capacity;
    candidate *candidates;  /* by hub */
    uint64_t *is_candidate; /* a bit for each */
    uint64_t *kept;         /* by hub: its cost in the label being made, or UNREACHED */
} labeller;

static void offer(labeller *self, uint32_t hub, candidate way) {
    if (way.cost < self->candidates[hub].cost) {
        self->candidates[hub] = way;
        self->is_candidate[hub / 64] |= UINT64_C(1) << hub % 64;
    }
}

static void gather_candidates(labeller *self, uint32_t own_hub) {
    const astar_index *const index = self->index;
    const hub_labels *const labels = &index->labels;
    const uint32_t from = index_hub(index, own_hub);
    for (uint32_t i = index->first_arcs[from]; i < index->first_arcs[from + 1]; i++) {
        const arc up = index->arcs[i];
        const uint32_t above = index_hub(index, up.to);
        for (uint32_t j = labels->firsts[above]; j < labels->firsts[above + 1]; j++) {
            offer(self, entry_hub(labels->entries[j]),
                  (candidate){up.cost + entry_cost(labels->entries[j]), {up.steps, j}});
        }
    }
    offer(self, own_hub, (candidate){0, {0, AT_HUB}});
}

static bool is_covered(const labeller *self, uint32_t hub, uint64_t cost) {
    const hub_labels *const labels = &self->index->labels;
    for (uint32_t i = labels->firsts[hub]; i < labels->firsts[hub + 1]; i++) {
        if (self->kept[entry_hub(labels->entries[i])] + entry_cost(labels->entries[i]) <= cost) {
            return true;
        }
    }
    return false;
}

/* Appends a node's label. False if one of its costs is too high to store. */
static bool make_label(labeller *self, uint32_t own_hub) {
    hub_labels *const labels = &self->index->labels;
    bool fits = true;
    gather_candidates(self, own_hub);
    for (uint32_t word = 0; word <= own_hub / 64; word++) {
        for (uint64_t *bits = &self->is_candidate[word]; *bits != 0; *bits &= *bits - 1) {
            const uint32_t hub = word * 64 + lowest_bit(*bits);
            const candidate way = self->candidates[hub];
            self->candidates[hub].cost = UNREACHED;
            if (hub == own_hub || !is_covered(self, hub, way.cost)) {
                fits &= way.cost < LABEL_COST_LIMIT;
                self->kept[hub] = way.cost;
                labels->entries[self->count] = way.cost << HUB_BITS | hub;
                labels->steps[self->count++] = way.step;
            }
        }
    }
    for (size_t i = labels->firsts[own_hub]; i < self->count; i++) {
        self->kept[entry_hub(labels->entries[i])] = UNREACHED;
    }
    labels->firsts[own_hub + 1] = (uint32_t)self->count;
    return fits;
}

static bool label_from_top(labeller *self, const builder *work, uint32_t most_hubs) {
    astar_index *const index = self->index;
    hub_labels *const labels = &index->labels;
    const size_t most_entries = work->limits.label_entries;
    for (uint32_t hub = 0; hub < most_hubs; hub++) {
        self->candidates[hub].cost = UNREACHED;
        self->kept[hub] = UNREACHED;
    }
    for (uint32_t hub = 0; hub < most_hubs && self->count < most_entries && !*work->cancelled;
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
                MAX((double)self->count / (double)most_entries, (double)hub / most_hubs);
            report_progress(work, SHARE_AT_CORE + (1 - SHARE_AT_CORE) * MIN(done, 1));
        }
    }
    return true;
}

bool astar_index_label(const builder *work) {
    astar_index *const index = work->index;
    hub_labels *const labels = &index->labels;
    const size_t most_hubs = MIN(index->nodes.count, MOST_HUBS);
    labeller self = {.index = index};
    self.candidates = memory_zeroed(&index->memory, most_hubs + 1, sizeof *self.candidates);
    self.is_candidate =
        memory_zeroed(&index->memory, most_hubs / 64 + 1, sizeof *self.is_candidate);
    self.kept = memory_zeroed(&index->memory, most_hubs + 1, sizeof *self.kept);
    labels->firsts = memory_zeroed(&index->memory, most_hubs + 1, sizeof *labels->firsts);
    const bool done = self.candidates != NULL && self.is_candidate != NULL && self.kept != NULL &&
                      labels->firsts != NULL && label_from_top(&self, work, (uint32_t)most_hubs);
    labels->entries =
        array_trim(&index->memory, labels->entries, self.count * sizeof *labels->entries);
    labels->steps = array_trim(&index->memory, labels->steps, self.count * sizeof *labels->steps);
    index->bytes += self.count * (sizeof *labels->entries + sizeof *labels->steps) +
                    most_hubs * sizeof *labels->firsts;
    memory_free(&index->memory, self.candidates);
    memory_free(&index->memory, self.is_candidate);
    memory_free(&index->memory, self.kept);
    return done;
}
