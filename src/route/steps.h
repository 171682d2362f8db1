/* Measures of a path of single moves, where those may be hexagons' steps, wrapped steps or links.
 */
#ifndef ROUTE_STEPS_H
#define ROUTE_STEPS_H

#include "core/path.h"

typedef struct stepped_path {
    const path *found;
    const astar_grid *grid;
    const astar_options *options;
} stepped_path;

/* A link between cells that are not neighbours keeps the heading. */
size_t astar_steps_turns(stepped_path route);

/* As astar_path_poses. No pose is added along a link, or along a step over an edge. */
double astar_steps_poses(stepped_path route, const astar_transform *transform, double spacing,
                         astar_pose *poses);

/* The least distance to a wall. Nothing is measured along a link. */
double astar_steps_clearance(stepped_path route);

#endif
