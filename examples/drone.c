/* A drone among voxels. The library has no maps in three dimensions, but its textbook search runs
 * on any graph: you number the nodes, and say which follow each. */
#include <astar/graph.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    LENGTH = 40,
    WIDTH = 20,
    HEIGHT = 10
};

#define CLIMB_COST 2.0 /* A metre of climb costs this much more. */

typedef struct voxel {
    int32_t x;
    int32_t y;
    int32_t z;
} voxel;

static uint32_t node_of(voxel at) {
    return (uint32_t)((at.z * WIDTH + at.y) * LENGTH + at.x);
}

static voxel voxel_of(uint32_t node) {
    return (voxel){(int32_t)(node % LENGTH), (int32_t)(node / LENGTH % WIDTH),
                   (int32_t)(node / LENGTH / WIDTH)};
}

/* The hall has a low wall across it, and then a full one with a window. */
static bool is_air(voxel at) {
    const bool is_inside =
        at.x >= 0 && at.x < LENGTH && at.y >= 0 && at.y < WIDTH && at.z >= 0 && at.z < HEIGHT;
    const bool is_window = abs(at.y - 4) <= 1 && abs(at.z - 2) <= 1;
    return is_inside && !(at.x == 12 && at.z < 6) && !(at.x == 28 && !is_window);
}

/* A diagonal move needs the whole box between its ends, so that it cuts no edge. */
static bool is_clear(voxel from, voxel to) {
    bool is_free = true;
    for (int32_t corner = 0; corner < 8; corner++) {
        is_free &=
            is_air((voxel){(corner & 1) != 0 ? to.x : from.x, (corner & 2) != 0 ? to.y : from.y,
                           (corner & 4) != 0 ? to.z : from.z});
    }
    return is_free;
}

static double flight_cost(voxel from, voxel to) {
    return hypot(hypot(to.x - from.x, to.y - from.y), to.z - from.z) +
           CLIMB_COST * fmax(to.z - from.z, 0);
}

static size_t successors(const void *context, uint32_t node, astar_edge *edges) {
    (void)context;
    const voxel from = voxel_of(node);
    size_t count = 0;
    for (int32_t way = 0; way < 27; way++) {
        const voxel to = {from.x + way % 3 - 1, from.y + way / 3 % 3 - 1, from.z + way / 9 - 1};
        if (is_clear(from, to) && node_of(to) != node) {
            edges[count++] = (astar_edge){.to = node_of(to), .cost = flight_cost(from, to)};
        }
    }
    return count;
}

/* No flight is cheaper than the straight one. */
static double estimate(const void *context, uint32_t node, uint32_t goal) {
    (void)context;
    return flight_cost(voxel_of(node), voxel_of(goal));
}

int main(void) {
    const astar_graph hall = {.node_count = (size_t)LENGTH * WIDTH * HEIGHT,
                              .max_edges = 26,
                              .successors = successors,
                              .estimate = estimate};
    const uint32_t start = node_of((voxel){1, 10, 0});
    const uint32_t goal = node_of((voxel){38, 15, 0});
    astar_graph_path guided;
    astar_graph_path blind;
    if (astar_graph_find(&hall, ASTAR_ALGORITHM_ASTAR, start, goal, &guided) != ASTAR_OK) {
        return 1;
    }
    for (size_t i = 0; i < guided.count; i++) {
        const voxel at = voxel_of(guided.nodes[i]);
        printf("%d,%d,%d\n", (int)at.x, (int)at.y, (int)at.z);
    }
    free(guided.nodes);
    if (astar_graph_find(&hall, ASTAR_ALGORITHM_DIJKSTRA, start, goal, &blind) != ASTAR_OK) {
        return 1;
    }
    free(blind.nodes);
    printf("A*: cost %.3f after %llu voxels\n", guided.cost, (unsigned long long)guided.expanded);
    printf("Dijkstra: cost %.3f after %llu voxels\n", blind.cost,
           (unsigned long long)blind.expanded);
    return 0;
}
