/* From the two trees and their joint to the stages of a route. */
#include "search/vehicle/hybrid.h"

static size_t depth_of(const pose_tree *tree, uint32_t number) {
    size_t depth = 0;
    for (; number != NO_NODE && tree->nodes[number].parent != number; depth++) {
        number = tree->nodes[number].parent;
    }
    return depth;
}

static stage stage_at(astar_pose pose, motion onward, size_t count) {
    return (stage){.at = position_of_pose(pose), .onward = {pose.yaw, count, {onward}}};
}

bool astar_hybrid_trace(const hybrid_search *search, stage_list *route) {
    const pose_tree *const trees = search->trees;
    joint last = search->best;
    if (last.cost == HUGE_VAL) {
        astar_pose pose = search->nearest != NO_NODE ? trees[0].nodes[search->nearest].pose
                                                     : trees[0].ends.poses[0];
        pose.yaw = isnan(pose.yaw) ? 0 : pose.yaw;
        last = (joint){{search->nearest, NO_NODE}, {pose, pose}, {.yaw = pose.yaw}, 0};
    }
    const size_t first = route->count - (route->count > 0);
    const size_t middle = first + depth_of(&trees[0], last.nodes[0]);
    const size_t count = middle + depth_of(&trees[1], last.nodes[1]) + 2;
    if (!ARRAY_RESERVE(search->room->memory, route->stages, route->capacity, count)) {
        return false;
    }
    stage *const stages = route->stages;
    for (size_t i = middle, number = last.nodes[0]; i-- > first;
         number = trees[0].nodes[number].parent) {
        const pose_node *const node = &trees[0].nodes[number];
        stages[i] = stage_at(trees[0].nodes[node->parent].pose, node->from_parent, 1);
    }
    stages[middle] = (stage){.at = position_of_pose(last.poses[0]), .onward = last.way};
    last.poses[1].yaw = last.way.yaw;
    for (size_t i = 0; i < last.way.count; i++) {
        last.poses[1].yaw += last.way.motions[i].turn;
    }
    stages[middle + 1] = stage_at(last.poses[1], (motion){0, 0}, 0);
    for (size_t i = middle + 1, number = last.nodes[1]; number != NO_NODE && i < count; i++) {
        const pose_node *const node = &trees[1].nodes[number];
        stages[i] = stage_at(node->pose, part_of(node->from_parent, -1), i + 1 < count);
        number = node->parent;
    }
    stages[first].is_stop = stages[count - 1].is_stop = true;
    route->count = count;
    return true;
}
