/* The shortest path at any angle, on one cost. */
#ifndef ANY_ANGLE_CORNERS_H
#define ANY_ANGLE_CORNERS_H

#include "search/any_angle/sight.h"
#include "search/fast/node_table.h"
#include "search/heap.h"
#include "search/path.h"

/* A straight line to another corner. */
typedef struct ray {
    uint32_t to;
    int16_t along; /* Its extent along the wall that it leaves, and away from that. */
    int16_t away;
} ray;

/* A corner, or a station: a start, a goal or the end of a link. */
typedef struct corner_node {
    astar_position at;
    double g;
    uint32_t search; /* The last one that reached it. */
    uint32_t parent;
    uint32_t first_ray[2]; /* For each side, from 1; 0 until it has been looked along. */
    uint32_t ray_count[2];
    uint32_t sighting;        /* The first of the stations that see it, from 1. */
    uint32_t sighting_search; /* That holds only in this search. */
    int8_t wall[2];
    bool is_gap;
    bool is_closed;
} corner_node;

typedef struct station {
    corner_node node;
    astar_point cell;
    double link_cost; /* Above 0 at a link's entrance, whose exit is the next station. */
    bool is_entered;  /* A line may end here. At any other, one begins. */
} station;

typedef struct sighting {
    uint32_t station;
    uint32_t next;
} sighting;

/* It starts as zeros. The corners and their rays are kept until the walls change. */
typedef struct corner_search {
    search_task *task;
    outlook view;
    uint64_t revision;
    uint64_t avoided_changes;
    uint8_t *avoided_bits;
    point_list avoided; /* The cells whose bits are set. */
    node_table numbers;
    corner_node *corners;
    size_t corner_capacity;
    ray *rays;
    size_t ray_count;
    size_t ray_capacity;

    uint32_t search;
    station *stations;
    size_t station_count;
    size_t station_capacity;
    sighting *sightings;
    size_t sighting_count;
    size_t sighting_capacity;
    heap open;
    double estimate_share; /* Links may make a path cheaper than the straight line. */
    uint32_t last;         /* The goal that was reached, or the node nearest to one. */
} corner_search;

/* A node's number has this bit if it is a station. */
#define STATION_BIT 0x80000000U

FORCE_INLINE corner_node *node_of(const corner_search *state, uint32_t number) {
    return (number & STATION_BIT) != 0 ? &state->stations[number ^ STATION_BIT].node
                                       : &state->corners[number];
}

/* The free cell that stands for a node. */
static inline astar_point cell_of(const corner_search *state, uint32_t number) {
    const corner_node *const node = node_of(state, number);
    if ((number & STATION_BIT) != 0) {
        return state->stations[number ^ STATION_BIT].cell;
    }
    return (astar_point){(int32_t)node->at.x - (node->wall[0] > 0),
                         (int32_t)node->at.y - ((node->wall[1] > 0) != node->is_gap)};
}

extern const search_method astar_corner_method;

/* Whether that method can serve a query. A link between neighbours would change the walls. */
bool astar_corners_serve(const astar_grid *grid, feature_set features);

/* The next four return false when out of memory. */

/* Forgets the corners if the walls have changed. */
bool astar_corners_take_walls(corner_search *state);

/* Lists in the view the corners that a position sees, and gives each a node. */
bool astar_corners_look_around(corner_search *state, astar_position from);

/* Side 0 leaves along the wall's edge that runs in x, and side 1 along the other. */
bool astar_corners_find_rays(corner_search *state, uint32_t number, size_t side);

bool astar_corners_trace(void *whole, astar_point end, path *found);

void astar_corners_free(corner_search *state, const astar_allocator *memory);

#endif
