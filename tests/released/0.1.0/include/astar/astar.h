/* The astar library: shortest paths on grids. This header includes all of astar::astar.
 *
 * The library has no mutable globals, and never prints or exits. Threads may share whatever they
 * only read (a grid, regions, an index); each needs its own planner. Destroying NULL is fine. */
#ifndef ASTAR_ASTAR_H
#define ASTAR_ASTAR_H

#include "astar/generate.h"
#include "astar/grid.h"
#include "astar/index.h"
#include "astar/io.h"
#include "astar/regions.h"
#include "astar/robot.h"
#include "astar/search.h"
#include "astar/status.h"

#endif
