/* Prepares the core for crossing: a table of all its distances, or where that would be too large,
 * its distances to a few far-flung landmarks (Goldberg and Harrelson, SODA 2005). */
#include "index/build.h"
#include "search/heap.h"

#include <stdlib.h>

/* Dijkstra's search of the whole core. Nodes count from `core_start`. Returns how many it reached. */
static uint32_t measure_from(const astar_index *index, uint32_t source, heap *queue,
                             uint64_t *costs) {
    const uint32_t *const firsts = index->first_arcs + index->core_start;
    for (uint32_t i = 0; i < index->core_count; i++) {
        costs[i] = UNREACHED;
    }
    uint32_t reached = 0;
    costs[source] = 0;
    heap_push(queue, (heap_entry){.key = 0, .item = source});
    while (queue->count > 0) {
        const heap_entry next = heap_pop(queue);
        if (next.key > costs[next.item]) {
            continue;
        }
        reached++;
        for (uint32_t i = firsts[next.item]; i < firsts[next.item + 1]; i++) {
            const uint32_t to = index->arcs[i].to - index->core_start;
            const uint64_t cost = next.key + index->arcs[i].cost;
            if (cost < costs[to]) {
                costs[to] = cost;
                heap_push(queue, (heap_entry){.key = cost, .item = to});
            }
        }
    }
    return reached;
}

/* Which of a node's arcs starts a shortest way to where `costs` were measured from. */
static uint16_t arc_toward(const astar_index *index, uint32_t from, const uint64_t *costs) {
    const uint32_t *const firsts = index->first_arcs + index->core_start;
    for (uint32_t i = firsts[from]; i < firsts[from + 1]; i++) {
        if (costs[index->arcs[i].to - index->core_start] + index->arcs[i].cost == costs[from]) {
            return (uint16_t)(i - firsts[from]);
        }
    }
    return 0;
}

static bool build_table(const builder *work, heap *queue) {
    astar_index *const index = work->index;
    const size_t count = index->core_count;
    index->table_costs = malloc((count * count + 1) * sizeof *index->table_costs);
    index->table_arcs = malloc((count * count + 1) * sizeof *index->table_arcs);
    if (index->table_costs == NULL || index->table_arcs == NULL) {
        return false;
    }
    index->bytes += count * count * (sizeof *index->table_costs + sizeof *index->table_arcs);
    for (uint32_t to = 0; to < count; to++) {
        uint64_t *const costs = index->table_costs + to * count;
        measure_from(index, to, queue, costs);
        for (uint32_t from = 0; from < count; from++) {
            index->table_arcs[to * count + from] = arc_toward(index, from, costs);
        }
        report_progress(work, SHARE_AT_CORE + (1 - SHARE_AT_CORE) * to / (double)count);
    }
    return true;
}

static uint32_t farthest(const uint64_t *costs, uint32_t count) {
    uint32_t best = 0;
    for (uint32_t i = 1; i < count; i++) {
        if (costs[i] != UNREACHED && (costs[best] == UNREACHED || costs[i] > costs[best])) {
            best = i;
        }
    }
    return best;
}

/* Measures from a node of the core's largest part, or what a few samples suggest is. */
static void measure_largest_part(const astar_index *index, heap *queue, uint64_t *costs) {
    const uint32_t count = index->core_count;
    uint32_t best = 0;
    uint32_t best_reached = 0;
    for (uint32_t eighth = 1; eighth < 8; eighth += 2) {
        const uint32_t sample = (uint32_t)((uint64_t)count * eighth / 8);
        const uint32_t reached = measure_from(index, sample, queue, costs);
        if (reached > count / 2) {
            return;
        }
        best = reached > best_reached ? sample : best;
        best_reached = MAX(reached, best_reached);
    }
    measure_from(index, best, queue, costs);
}

/* Each landmark is the node farthest from those before it. Other parts of the core keep zeros. */
static void place_landmarks(const builder *work, heap *queue, uint64_t *costs, uint64_t *gaps) {
    astar_index *const index = work->index;
    const uint32_t count = index->core_count;
    const size_t arcs = index->first_arcs[index->nodes.count] - index->first_arcs[index->core_start];
    const size_t wanted = MIN(LANDMARK_COUNT, 2 * work->limits.most_arcs / (arcs + 1) + 1);
    measure_largest_part(index, queue, gaps);
    /* No two nodes are more than twice as far apart as the sample is from its farthest. */
    index->landmark_unit = 2 * gaps[farthest(gaps, count)] / INT16_MAX + 1;
    for (size_t landmark = 0; landmark < wanted; landmark++) {
        measure_from(index, farthest(gaps, count), queue, costs);
        for (uint32_t i = 0; i < count; i++) {
            if (costs[i] != UNREACHED) {
                index->landmarks[i].to[landmark] = (int16_t)(costs[i] / index->landmark_unit);
                gaps[i] = MIN(gaps[i], costs[i]);
            }
        }
        report_progress(work, SHARE_AT_CORE + (1 - SHARE_AT_CORE) * (double)landmark / (double)wanted);
    }
}

static bool build_landmarks(const builder *work, heap *queue) {
    astar_index *const index = work->index;
    const size_t count = index->core_count;
    index->landmarks = calloc(count, sizeof *index->landmarks);
    index->bytes += count * sizeof *index->landmarks;
    uint64_t *const scratch = calloc(2 * count, sizeof *scratch);
    const bool has_memory = index->landmarks != NULL && scratch != NULL;
    if (has_memory) {
        place_landmarks(work, queue, scratch, scratch + count);
    }
    free(scratch);
    return has_memory;
}

bool astar_index_prepare_core(const builder *work) {
    const astar_index *const index = work->index;
    const size_t arcs = index->first_arcs[index->nodes.count] - index->first_arcs[index->core_start];
    heap queue = {.entries = malloc(heap_capacity_for(arcs + 1) * sizeof(heap_entry))};
    const bool done = queue.entries != NULL &&
                      (index->core_count <= work->limits.table_nodes ? build_table(work, &queue)
                                                                     : build_landmarks(work, &queue));
    free(queue.entries);
    return done;
}
