/* Hybrid A* for one leg of a vehicle's route. */
#ifndef VEHICLE_HYBRID_H
#define VEHICLE_HYBRID_H

#include "search/fast/node_table.h"
#include "search/heap.h"
#include "search/task.h"
#include "search/vehicle/room.h"

/* A yaw of NaN may be any. */
typedef struct pose_list {
    astar_pose *poses;
    size_t count;
    size_t capacity;
} pose_list;

/* A pose of a route, and the way on to the next. The route's last has an empty curve. */
typedef struct stage {
    astar_position at;
    curve onward; /* Its yaw is the pose's. */
    double cost;  /* of that curve */
    bool is_stop; /* It is an end or a via point, so it stays where it is. */
    bool has_any_yaw;
} stage;

typedef struct stage_list {
    stage *stages;
    size_t count;
    size_t capacity;
} stage_list;

#define NO_NODE UINT32_MAX

typedef struct pose_node {
    astar_pose pose;
    motion from_parent;
    double g;
    double f;
    uint32_t parent; /* A root is its own. */
    bool is_closed;
} pose_node;

/* A tree grows from each end of the leg. The one from the goal runs backward in time. */
typedef struct pose_tree {
    pose_list ends;
    astar_field *field; /* The estimate: it spreads over the guide from the other tree's ends. */
    size_t cells_an_end;
    int32_t level; /* Each is twice as fine as the last. It is -1 until the tree is planted. */
    node_table numbers;
    pose_node *nodes;
    size_t node_capacity;
    heap open;
    node_table meeting_places; /* These are coarse, and each knows the last node that came to it. */
    uint32_t *visitors;
    size_t visitor_capacity;
} pose_tree;

/* A curve that joins the trees. Either of its ends is a node, or else one of the leg's own ends. */
typedef struct joint {
    uint32_t nodes[2];
    astar_pose poses[2];
    curve way;
    double cost; /* of the whole leg */
} joint;

/* It starts as zeros. */
typedef struct hybrid_search {
    search_task *task;
    const vehicle_room *room;
    pose_tree trees[2];
    point_list cells;
    uint64_t expansions;
    uint64_t enough; /* After so many expansions, the best joint so far will do. */
    double lowest;   /* The leg cannot cost much less than this. */
    joint best;
    uint32_t nearest; /* The node from the start that has come nearest to the goal. */
    double nearest_estimate;
    bool is_over_budget;
    bool has_failed; /* A field has run out of memory. */
} hybrid_search;

/* The trees' ends are set. Then this begins the search, which allocates only as it runs. */
void astar_hybrid_begin(hybrid_search *search);

search_stop astar_hybrid_run(hybrid_search *search, uint64_t pause_at);

/* Adds the leg to a route, in place of its last stage. Before the search is over, that is the way
 * to the node nearest to the goal. False when out of memory. */
bool astar_hybrid_trace(const hybrid_search *search, stage_list *route);

void astar_hybrid_free(hybrid_search *search, const astar_allocator *memory);

/* Makes a route cheaper and plainer. */
void astar_route_polish(stage_list *route, const vehicle_room *room);

#endif
