/* Chooses a few landmarks that lie far apart in an uncontracted core, and measures every core
 * node's distance to them. By the triangle inequality, those give a lower bound on any other
 * distance (Goldberg and Harrelson, SODA 2005). */
#include "search/heap.h"
#include "search/index/build.h"

/* Dijkstra's search of the whole core. Nodes count from `core_start`. Returns how many it reached.
 */
static uint32_t measure_from(const astar_index *index, uint32_t source, heap *queue,
                             uint64_t *costs) {
    const arc_span *const spans = index->spans + index->core_start;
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
        for (uint32_t i = spans[next.item].first; i < spans[next.item].end; i++) {
            const uint32_t to = index->arcs[i].to - index->core_start;
            const uint64_t cost = next.key + index->arcs[i].cost;
            if (cost < costs[to]) {
                costs[to] = cost;
                /* Its arcs are loaded while it waits, four to a line of the cache. */
                for (uint32_t j = spans[to].first; j < spans[to].end; j += 4) {
                    PREFETCH(index->arcs + j);
                }
                heap_push(queue, (heap_entry){.key = cost, .item = to});
            }
        }
    }
    return reached;
}

static size_t core_arcs(const astar_index *index) {
    size_t count = 0;
    for (uint32_t i = index->core_start; i < index->nodes.count; i++) {
        count += index->spans[i].end - index->spans[i].first;
    }
    return count;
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

/* Measures from a node in the core's largest connected component, as far as four samples can
 * tell. */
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

/* Each landmark is the node farthest from the earlier ones. Nodes in other components keep
 * distances of 0. */
static void place_landmarks(const builder *work, heap *queue, uint64_t *costs,
                            uint64_t *to_nearest) {
    astar_index *const index = work->index;
    const uint32_t count = index->core_count;
    const size_t wanted =
        MIN(LANDMARK_COUNT, 2 * work->limits.max_arcs / (core_arcs(index) + 1) + 1);
    measure_largest_part(index, queue, to_nearest);
    /* No two nodes are more than twice as far apart as the sample is from its farthest. */
    index->landmark_unit = 2 * to_nearest[farthest(to_nearest, count)] / INT16_MAX + 1;
    for (size_t landmark = 0; landmark < wanted && !*work->cancelled; landmark++) {
        measure_from(index, farthest(to_nearest, count), queue, costs);
        for (uint32_t i = 0; i < count; i++) {
            if (costs[i] != UNREACHED) {
                index->landmarks[i].to[landmark] = (int16_t)(costs[i] / index->landmark_unit);
                to_nearest[i] = MIN(to_nearest[i], costs[i]);
            }
        }
        report_progress(work,
                        SHARE_AT_CORE + (1 - SHARE_AT_CORE) * (double)landmark / (double)wanted);
    }
}

bool astar_index_place_landmarks(const builder *work) {
    astar_index *const index = work->index;
    const size_t count = index->core_count;
    heap queue = {.entries = memory_take(&index->memory, heap_capacity_for(core_arcs(index) + 1),
                                         sizeof(heap_entry))};
    uint64_t *const scratch = memory_zeroed(&index->memory, 2 * count, sizeof *scratch);
    index->landmarks = memory_zeroed(&index->memory, count, sizeof *index->landmarks);
    index->bytes += count * sizeof *index->landmarks;
    const bool has_memory = queue.entries != NULL && scratch != NULL && index->landmarks != NULL;
    if (has_memory) {
        place_landmarks(work, &queue, scratch, scratch + count);
    }
    memory_free(&index->memory, queue.entries);
    memory_free(&index->memory, scratch);
    return has_memory;
}
