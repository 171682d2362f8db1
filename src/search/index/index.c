/* Building an index, stage by stage. */
#include "base/clock.h"
#include "grid/regions.h"
#include "search/index/build.h"
#include "search/index/query.h"
#include "search/legs.h"

build_limits astar_index_limits(const astar_grid *grid) {
    const uint64_t cells = (uint64_t)grid->width * (uint64_t)grid->height;
    return (build_limits){.max_nodes = MAX_NODES,
                          .max_arcs = (size_t)1 << 27,
                          .scan_work = UINT64_C(1) << 32,
                          .contraction_work = MIN(400 * cells, UINT64_C(5) << 28),
                          .label_entries = (size_t)MIN(2 * cells, 1U << 24),
                          .tile_links = (size_t)MIN(2 * cells, 1U << 22),
                          .landmark_bytes = UINT64_C(1) << 29};
}

static bool within_limits(const builder *work, const link_list *links) {
    return !*work->cancelled && links->work <= work->limits.scan_work &&
           work->whole.pool_size <= work->limits.max_arcs &&
           work->index->paths.size <= work->limits.max_arcs * sizeof(arc_path);
}

static bool add_links(builder *work, uint32_t from, const link_list *links) {
    astar_index *const index = work->index;
    const astar_point here = unpack_point(index->nodes.points[from]);
    for (size_t i = 0; i < links->count; i++) {
        const astar_point there = unpack_point(links->points[i]);
        arc link = {octile_cost(here, there), subgoal_node(&index->nodes, links->points[i]), 0};
        if (!astar_arc_path_between(&index->paths, here, there, &link.steps) ||
            !astar_graph_add_edge(&work->whole, from, link)) {
            return false;
        }
    }
    return true;
}

/* Makes the subgoal graph, and says whether all of it fitted. */
static bool link_subgoals(builder *work, bool *complete) {
    astar_index *const index = work->index;
    subgoals *const nodes = &index->nodes;
    link_list links = {.points = memory_take(&index->memory, subgoals_max_links(nodes->grid),
                                             sizeof(packed_point))};
    bool has_memory = links.points != NULL && astar_subgoals_collect(nodes) &&
                      astar_graph_init(&work->whole, &index->memory, nodes->count);
    for (uint32_t from = 0; has_memory && from < nodes->count && within_limits(work, &links);
         from++) {
        astar_subgoals_link_node(nodes, from, &links);
        has_memory = add_links(work, from, &links);
        if (from % 4096 == 0) {
            report_progress(work, SHARE_AT_CONTRACTION * from / nodes->count);
        }
    }
    *complete = within_limits(work, &links);
    memory_free(&index->memory, links.points);
    return has_memory;
}

/* Moves the contracted graph into the index, and renumbers its nodes by rank. */
static bool finish_hierarchy(builder *work) {
    astar_index *const index = work->index;
    graph *const whole = &work->whole;
    const uint32_t count = whole->node_count;
    if (!astar_graph_pack(whole, 0)) {
        return false;
    }
    whole->pool = array_trim(&index->memory, whole->pool, whole->pool_size * sizeof(arc));
    index->spans = memory_take(&index->memory, count, sizeof *index->spans);
    if (index->spans == NULL) {
        return false;
    }
    for (uint32_t from = 0; from < count; from++) {
        const arc_range range = whole->ranges[from];
        index->spans[work->ranks[from]] = (arc_span){range.first, range.first + range.count};
    }
    for (size_t i = 0; i < whole->pool_size; i++) {
        whole->pool[i].to = work->ranks[whole->pool[i].to];
    }
    index->arcs = whole->pool;
    astar_subgoals_renumber(&index->nodes, work->ranks);
    index->paths.bytes = array_trim(&index->memory, index->paths.bytes, index->paths.size);
    index->core_start = work->contracted;
    index->core_count = count - work->contracted;
    index->bytes += astar_subgoals_bytes(&index->nodes) + index->paths.size +
                    whole->pool_size * sizeof(arc) + count * sizeof *index->spans;
    memory_free(&index->memory, whole->ranges);
    *whole = (graph){0};
    work->ranks = NULL;
    return true;
}

static bool build_hierarchy(builder *work, const astar_grid *grid) {
    astar_index *const index = work->index;
    astar_subgoals_count(&index->nodes, grid, &index->memory);
    bool complete = index->nodes.count <= work->limits.max_nodes;
    if (complete && !link_subgoals(work, &complete)) {
        return false;
    }
    if (!complete) {
        astar_subgoals_free(&index->nodes);
        memory_free(&index->memory, index->paths.bytes);
        index->paths.bytes = NULL;
        return true;
    }
    work->ranks = memory_take(&index->memory, (size_t)index->nodes.count + 1, sizeof *work->ranks);
    return work->ranks != NULL && astar_index_contract(work) && finish_hierarchy(work) &&
           (index->core_count == 0 ? astar_index_fill_link_table(work) && astar_index_label(work)
                                   : astar_index_place_landmarks(work));
}

astar_status astar_index_build(const astar_grid *grid, const astar_index_options *options,
                               build_limits limits, astar_index **index) {
    const double started_at = clock_seconds();
    *index = NULL;
    bool cancelled = false;
    builder work = {.options = ASTAR_INDEX_OPTIONS_INIT, .limits = limits, .cancelled = &cancelled};
    const astar_index_options *const rules = &work.options;
    work.options = options != NULL ? *options : work.options;
    if (!move_rule_is_valid(rules->neighbours, rules->cut_corners) ||
        (uint32_t)rules->step_cost > ASTAR_STEP_MEAN) {
        return ASTAR_ERROR_ARGUMENT;
    }
    if (!grid_is_plain(grid) || rules->neighbours >= ASTAR_NEIGHBOURS_16 ||
        cuts_into_radius(grid, rules->neighbours, rules->cut_corners)) {
        return ASTAR_ERROR_UNSUPPORTED;
    }
    astar_index *const made = work.index = memory_zeroed(&grid->memory, 1, sizeof *made);
    if (made == NULL) {
        return ASTAR_ERROR_MEMORY;
    }
    made->memory = grid->memory;
    made->nodes.memory = made->paths.memory = &made->memory;
    made->rules = *rules;
    made->revision = grid->edits.revision;
    const bool has_hierarchy = grid->uniform && rules->neighbours == ASTAR_NEIGHBOURS_8 &&
                               rules->cut_corners == ASTAR_CUT_NEVER;
    const bool built =
        astar_regions_create(grid, rules->neighbours, rules->cut_corners, &made->regions) ==
            ASTAR_OK &&
        (has_hierarchy ? build_hierarchy(&work, grid) : astar_index_measure_terrain(&work));
    astar_graph_free(&work.whole);
    memory_free(&made->memory, work.ranks);
    memory_free(&made->memory, made->paths.recent);
    if (!built || cancelled) {
        astar_index_destroy(made);
        return cancelled ? ASTAR_ERROR_CANCELLED : ASTAR_ERROR_MEMORY;
    }
    report_progress(&work, 1);
    made->bytes += sizeof *made + astar_regions_bytes(made->regions);
    made->build_seconds = clock_seconds() - started_at;
    *index = made;
    return ASTAR_OK;
}

astar_status astar_index_create(const astar_grid *grid, const astar_index_options *options,
                                astar_index **index) {
    return astar_index_build(grid, options, astar_index_limits(grid), index);
}

void astar_index_destroy(astar_index *index) {
    if (index == NULL) {
        return;
    }
    astar_regions_destroy(index->regions);
    astar_subgoals_free(&index->nodes);
    memory_free(&index->memory, index->paths.bytes);
    memory_free(&index->memory, index->spans);
    memory_free(&index->memory, index->arcs);
    memory_free(&index->memory, index->labels.bounds);
    memory_free(&index->memory, index->labels.entries);
    memory_free(&index->memory, index->labels.steps);
    memory_free(&index->memory, index->link_table.firsts);
    memory_free(&index->memory, index->link_table.links);
    memory_free(&index->memory, index->landmarks);
    memory_free(&index->memory, index->tables);
    const astar_allocator memory = index->memory;
    memory_free(&memory, index);
}

bool astar_index_is_stale(const astar_index *index) {
    return index->revision != index->regions->grid->edits.revision;
}

size_t astar_index_bytes(const astar_index *index) {
    return index->bytes;
}

double astar_index_build_seconds(const astar_index *index) {
    return index->build_seconds;
}

bool astar_index_has_graph(const astar_index *index) {
    return index->arcs != NULL;
}

const astar_regions *astar_index_regions(const astar_index *index) {
    return index->regions;
}

bool astar_index_serves(const astar_index *index, const astar_options *options) {
    const astar_index_options *const rules = &index->rules;
    return rules->neighbours == options->neighbours &&
           (rules->cut_corners == options->cut_corners ||
            rules->neighbours == ASTAR_NEIGHBOURS_4) &&
           (rules->step_cost == options->step_cost || index->regions->grid->uniform);
}
