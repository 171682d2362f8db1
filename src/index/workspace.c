#include "index/workspace.h"

static bool climb_init(climb *side, size_t node_count) {
    side->visits = malloc((node_count + 1) * sizeof *side->visits);
    side->reached = malloc((node_count + 1) * sizeof *side->reached);
    for (size_t i = 0; side->visits != NULL && i < node_count; i++) {
        side->visits[i] = (visit){UNREACHED, NO_NODE, 0};
    }
    return side->visits != NULL && side->reached != NULL;
}

bool astar_index_workspace_fit(index_workspace **workspace, const astar_index *index) {
    const uint32_t count = index->nodes.count;
    if (*workspace != NULL && (*workspace)->node_capacity >= count) {
        return true;
    }
    astar_index_workspace_destroy(*workspace);
    *workspace = NULL;
    index_workspace *const made = calloc(1, sizeof *made);
    if (made == NULL) {
        return false;
    }
    made->node_capacity = count;
    made->waiting = calloc(count / 64 + 1, sizeof *made->waiting);
    made->waiting_words = calloc(count / 64 / 64 + 1, sizeof *made->waiting_words);
    made->hub_costs = malloc((MIN(count, MOST_HUBS) + 1) * sizeof *made->hub_costs);
    made->links.points = malloc(subgoals_most_links(index->nodes.grid) * sizeof(packed_point));
    if (made->hub_costs == NULL || made->waiting == NULL || made->waiting_words == NULL ||
        made->links.points == NULL || !climb_init(&made->up, count) ||
        !climb_init(&made->down, count)) {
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
    free(workspace->up.visits);
    free(workspace->up.reached);
    free(workspace->down.visits);
    free(workspace->down.reached);
    free(workspace->hub_costs);
    free(workspace->waiting);
    free(workspace->waiting_words);
    free(workspace->links.points);
    free(workspace->open.entries);
    free(workspace->trails.trails);
    free(workspace);
}
