/* Builds a contraction hierarchy (Geisberger, Sanders, Schultes and Delling, WEA 2008). It removes
 * the least important node, again and again. If the only shortest path between two of its
 * neighbours led through it, a shortcut arc replaces that path. So the distances among the
 * remaining nodes never change. */
#include "search/index/build.h"

enum {
    MAX_DEGREE = 160, /* a node with more arcs would need too many shortcuts */
    LAST_FEW = 1024,
    MANY_WAITING = 1 << 17,
    NEVER_CONTRACT = 511 /* above any other importance */
};

/* A pair of the contracted node's arcs, by their place in its list. */
typedef struct shortcut {
    uint16_t first;
    uint16_t second;
} shortcut;

_Static_assert(MAX_NODES == 1 << 23 && NEVER_CONTRACT == (1 << 9) - 1, "the fields' widths");
typedef struct waiting_node {
    uint32_t node : 23;
    uint32_t importance : 9; /* when it was last measured */
} waiting_node;

typedef struct contractor {
    builder *build;
    graph *whole;
    waiting_node *waiting; /* in reading order, which keeps the work in the cache */
    size_t waiting_count;
    uint8_t *levels; /* by node: the height of the hierarchy below it */
    /* By node: `offset` plus its distance in the current witness search. Each search lowers the
     * offset by more than its longest distance. Older entries then look too far away, so the array
     * need not be cleared. */
    uint64_t *distances;
    uint64_t offset;
    shortcut *needed;
    size_t needed_count;
    uint64_t work;
} contractor;

static void forget_distances(contractor *self, uint64_t longest) {
    if (self->offset <= longest) {
        for (uint32_t i = 0; i < self->whole->node_count; i++) {
            self->distances[i] = 2 * UNREACHED;
        }
        self->offset = 2 * UNREACHED;
    }
    self->offset -= longest + 1;
}

/* Records the distance to every node within two arcs of `source`, avoiding one node. */
static void witness_search(contractor *self, uint32_t source, uint32_t avoided, uint64_t longest) {
    const graph *const whole = self->whole;
    uint64_t *const distances = self->distances;
    forget_distances(self, longest);
    const arc *const firsts = arcs_of(whole, source);
    for (uint32_t i = 0; i < whole->ranges[source].count; i++) {
        const uint32_t middle = firsts[i].to;
        if (middle == avoided || firsts[i].cost > longest) {
            continue;
        }
        const uint64_t so_far = self->offset + firsts[i].cost;
        distances[middle] = MIN(distances[middle], so_far);
        const arc *const seconds = arcs_of(whole, middle);
        const uint32_t count = whole->ranges[middle].count;
        for (uint32_t j = 0; j < count; j++) {
            distances[seconds[j].to] = MIN(distances[seconds[j].to], so_far + seconds[j].cost);
        }
        self->work += count;
    }
    self->work += whole->ranges[source].count;
    distances[avoided] = 2 * UNREACHED;
}

/* A witness is another path to `target` that is no more expensive, so that no shortcut is needed.
 * Only paths of up to three arcs are tried. Missing a longer one adds a needless shortcut, which
 * does no harm to the result. */
static bool has_witness(contractor *self, uint32_t target, uint64_t cost) {
    const uint64_t *const distances = self->distances;
    uint64_t best = distances[target];
    if (best > self->offset + cost) {
        const arc *const arcs = arcs_of(self->whole, target);
        const uint32_t count = self->whole->ranges[target].count;
        for (uint32_t i = 0; i < count; i++) {
            best = MIN(best, distances[arcs[i].to] + arcs[i].cost);
        }
        self->work += count;
    }
    return best <= self->offset + cost;
}

static void find_shortcuts(contractor *self, uint32_t removed) {
    const arc *const arcs = arcs_of(self->whole, removed);
    const uint32_t degree = self->whole->ranges[removed].count;
    self->needed_count = 0;
    uint64_t longest_before = 0;
    for (uint32_t i = 1; i < degree; i++) {
        longest_before = MAX(longest_before, arcs[i - 1].cost);
        witness_search(self, arcs[i].to, removed, arcs[i].cost + longest_before);
        for (uint32_t j = 0; j < i; j++) {
            self->needed[self->needed_count] = (shortcut){(uint16_t)i, (uint16_t)j};
            self->needed_count += !has_witness(self, arcs[j].to, arcs[i].cost + arcs[j].cost);
        }
    }
}

/* A node is unimportant if contracting it adds few arcs for those that it removes, and keeps the
 * hierarchy flat. The shortcuts that it would need are left in `needed`. */
static uint32_t importance(contractor *self, uint32_t which) {
    const uint32_t degree = self->whole->ranges[which].count;
    if (degree > MAX_DEGREE) {
        return NEVER_CONTRACT;
    }
    find_shortcuts(self, which);
    return (uint32_t)(4 * self->needed_count / MAX(degree, 1)) + self->levels[which] / 2U;
}

/* The removed node keeps its own arcs, which all lead to higher ranks. Its neighbours drop theirs
 * to it. */
static bool contract(contractor *self, uint32_t removed) {
    graph *const whole = self->whole;
    for (uint32_t i = 0; i < whole->ranges[removed].count; i++) {
        const uint32_t neighbour = arcs_of(whole, removed)[i].to;
        astar_graph_remove_arc(whole, neighbour, removed);
        self->levels[neighbour] =
            (uint8_t)MIN(MAX(self->levels[neighbour], self->levels[removed] + 1), UINT8_MAX);
    }
    for (size_t i = 0; i < self->needed_count; i++) {
        const arc in = arcs_of(whole, removed)[self->needed[i].first];
        const arc out = arcs_of(whole, removed)[self->needed[i].second];
        arc joined = {in.cost + out.cost, out.to, 0};
        /* An arc that is already there is longer, or it would have been a witness. */
        astar_graph_remove_arc(whole, in.to, out.to);
        astar_graph_remove_arc(whole, out.to, in.to);
        if (!astar_arc_path_join(&self->build->index->paths, arc_path_reversed(in.steps), out.steps,
                                 &joined.steps) ||
            !astar_graph_add_edge(whole, in.to, joined)) {
            return false;
        }
    }
    whole->ranges[removed].capacity = whole->ranges[removed].count;
    self->build->ranks[removed] = self->build->contracted++;
    return true;
}

static bool should_go_on(const contractor *self) {
    const build_limits *const limits = &self->build->limits;
    /* Hub labels need a finished hierarchy, and are much faster than searching a core. So the last
     * few nodes may exceed the limit on work. */
    const uint32_t left = self->whole->node_count - self->build->contracted;
    const uint64_t allowed = limits->contraction_work * (left <= LAST_FEW ? 4 : 1);
    return !*self->build->cancelled && self->work < allowed &&
           self->whole->pool_size < limits->max_arcs &&
           self->build->index->paths.size < limits->max_arcs * sizeof(arc_path);
}

static void report_contraction(const contractor *self) {
    const builder *const build = self->build;
    const double done = MAX((double)self->work / (double)build->limits.contraction_work,
                            (double)build->contracted / self->whole->node_count);
    report_progress(build,
                    SHARE_AT_CONTRACTION + (SHARE_AT_CORE - SHARE_AT_CONTRACTION) * MIN(done, 1));
}

/* Contracts every node whose importance is at most `*threshold`, and then raises the threshold. A
 * node's importance changes as its neighbours are removed, so it is measured again just before. */
static bool sweep(contractor *self, uint32_t *threshold) {
    uint32_t least = NEVER_CONTRACT;
    size_t kept = 0;
    for (size_t i = 0, turn = 0; i < self->waiting_count; i++) {
        waiting_node next = self->waiting[i];
        const bool is_due = next.importance <= *threshold;
        if (is_due && turn++ % 1024 == 0) {
            report_contraction(self);
        }
        if (is_due && !should_go_on(self)) {
            *threshold = NEVER_CONTRACT;
            return true;
        }
        next.importance = (is_due ? importance(self, next.node) : next.importance) & NEVER_CONTRACT;
        if (next.importance > *threshold) {
            least = MIN(least, next.importance);
            self->waiting[kept++] = next;
        } else if (!contract(self, next.node)) {
            return false;
        }
    }
    self->waiting_count = kept;
    /* A larger increase saves measurements, but the top of the hierarchy needs the best order. */
    *threshold = MIN(MAX(least, *threshold + (kept > MANY_WAITING ? 2 : 1)), NEVER_CONTRACT);
    return true;
}

static bool contract_in_order(contractor *self) {
    /* The degree is a first guess at importance. */
    for (uint32_t i = 0; i < self->whole->node_count; i++) {
        self->waiting[self->waiting_count++] = (waiting_node){
            i % MAX_NODES, MIN(self->whole->ranges[i].count / 4, NEVER_CONTRACT) & NEVER_CONTRACT};
    }
    bool has_memory = true;
    for (uint32_t threshold = 0; has_memory && threshold != NEVER_CONTRACT;) {
        has_memory = sweep(self, &threshold);
    }
    return has_memory;
}

bool astar_index_contract(builder *work) {
    const size_t count = work->whole.node_count;
    contractor self = {.build = work, .whole = &work->whole};
    self.waiting = memory_take(&work->index->memory, count, sizeof *self.waiting);
    self.levels = memory_zeroed(&work->index->memory, count + 1, sizeof *self.levels);
    self.distances = memory_take(&work->index->memory, count + 1, sizeof *self.distances);
    self.needed =
        memory_take(&work->index->memory, (size_t)MAX_DEGREE * MAX_DEGREE / 2, sizeof(shortcut));
    for (size_t i = 0; i < count; i++) {
        work->ranks[i] = NO_NODE;
    }
    const bool done = self.waiting != NULL && self.levels != NULL && self.distances != NULL &&
                      self.needed != NULL && contract_in_order(&self);
    /* The core takes the top ranks in reading order, which keeps near nodes near in memory. */
    uint32_t next_rank = work->contracted;
    for (size_t i = 0; i < count; i++) {
        if (work->ranks[i] == NO_NODE) {
            work->ranks[i] = next_rank++;
        }
    }
    memory_free(&work->index->memory, self.waiting);
    memory_free(&work->index->memory, self.levels);
    memory_free(&work->index->memory, self.distances);
    memory_free(&work->index->memory, self.needed);
    return done;
}
