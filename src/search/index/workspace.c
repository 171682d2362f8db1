#include "search/index/workspace.h"

static bool upward_search_init(upward_search *side, const astar_allocator *memory,
                               const subgoals *nodes) {
    const size_t count = nodes->count;
    side->visits = memory_zeroed(memory, count + 1, sizeof *side->visits);
    side->reached = memory_take(memory, count + 1, sizeof *side->reached);
    const size_t links = MIN(count, subgoals_max_links(nodes->grid)) + 1;
    side->links = memory_take(memory, links, sizeof *side->links);
    side->access = memory_take(memory, MIN(count, MAX_HUBS) + links, sizeof *side->access);
    return side->visits != NULL && side->reached != NULL && side->links != NULL &&
           side->access != NULL;
}

static void upward_search_free(const upward_search *side, const astar_allocator *memory) {
    memory_free(memory, side->visits);
    memory_free(memory, side->reached);
    memory_free(memory, side->links);
    memory_free(memory, side->access);
}

bool astar_index_workspace_fit(index_workspace **workspace, const astar_allocator *memory,
                               const astar_index *index) {
    const uint32_t count = index->nodes.count;
    if (*workspace != NULL && (*workspace)->node_capacity >= count) {
        return true;
    }
    astar_index_workspace_destroy(*workspace);
    *workspace = NULL;
    index_workspace *const made = memory_zeroed(memory, 1, sizeof *made);
    if (made == NULL) {
        return false;
    }
    made->memory = made->paths.memory = memory;
    made->node_capacity = count;
    made->waiting = memory_zeroed(memory, count / 64 + 1, sizeof *made->waiting);
    made->waiting_words = memory_zeroed(memory, count / 64 / 64 + 1, sizeof *made->waiting_words);
    made->hub_costs = memory_take(memory, MIN(count, MAX_HUBS) + 1, sizeof *made->hub_costs);
    made->scanned.points =
        memory_take(memory, subgoals_max_links(index->nodes.grid), sizeof(packed_point));
    if (made->hub_costs == NULL || made->waiting == NULL || made->waiting_words == NULL ||
        made->scanned.points == NULL || !upward_search_init(&made->up, memory, &index->nodes) ||
        !upward_search_init(&made->down, memory, &index->nodes)) {
        astar_index_workspace_destroy(made);
        return false;
    }
    *workspace = made;
    return true;
}

void astar_index_workspace_destroy(index_workspace *workspace) {
    if (workspace == NULL) {
        return;
    }
    const astar_allocator *const memory = workspace->memory;
    upward_search_free(&workspace->up, memory);
    upward_search_free(&workspace->down, memory);
    memory_free(memory, workspace->hub_costs);
    memory_free(memory, workspace->waiting);
    memory_free(memory, workspace->waiting_words);
    memory_free(memory, workspace->scanned.points);
    memory_free(memory, workspace->open.entries);
    memory_free(memory, workspace->paths.paths);
    memory_free(memory, workspace);
}
