#include "index/workspace.h"

static bool climb_init(climb *side, const astar_allocator *memory, size_t node_count) {
    side->visits = memory_take(memory, (node_count + 1), sizeof *side->visits);
    side->reached = memory_take(memory, (node_count + 1), sizeof *side->reached);
    for (size_t i = 0; side->visits != NULL && i < node_count; i++) {
        side->visits[i] = (visit){UNREACHED, NO_NODE, 0};
    }
    return side->visits != NULL && side->reached != NULL;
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
    made->memory = made->trails.memory = memory;
    made->node_capacity = count;
    made->waiting = memory_zeroed(memory, count / 64 + 1, sizeof *made->waiting);
    made->waiting_words = memory_zeroed(memory, count / 64 / 64 + 1, sizeof *made->waiting_words);
    made->hub_costs = memory_take(memory, (MIN(count, MOST_HUBS) + 1), sizeof *made->hub_costs);
    made->links.points =
        memory_take(memory, subgoals_most_links(index->nodes.grid), sizeof(packed_point));
    if (made->hub_costs == NULL || made->waiting == NULL || made->waiting_words == NULL ||
        made->links.points == NULL || !climb_init(&made->up, memory, count) ||
        !climb_init(&made->down, memory, count)) {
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
    memory_free(memory, workspace->up.visits);
    memory_free(memory, workspace->up.reached);
    memory_free(memory, workspace->down.visits);
    memory_free(memory, workspace->down.reached);
    memory_free(memory, workspace->hub_costs);
    memory_free(memory, workspace->waiting);
    memory_free(memory, workspace->waiting_words);
    memory_free(memory, workspace->links.points);
    memory_free(memory, workspace->open.entries);
    memory_free(memory, workspace->trails.trails);
    memory_free(memory, workspace);
}
