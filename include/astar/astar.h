/* The astar library: shortest paths on grids. This header includes all the others, except
 * formats.h.
 *
 * The library has no mutable globals, and never prints or exits. Threads may share a grid, regions,
 * a field or an index, as long as none of them changes it. Each thread needs its own planner. Every
 * destroy function accepts NULL. */
#ifndef ASTAR_ASTAR_H
#define ASTAR_ASTAR_H

#include "astar/field.h"
#include "astar/fleet.h"
#include "astar/generate.h"
#include "astar/graph.h"
#include "astar/grid.h"
#include "astar/index.h"
#include "astar/io.h"
#include "astar/moves.h"
#include "astar/regions.h"
#include "astar/robot.h"
#include "astar/search.h"
#include "astar/status.h"
#include "astar/unit.h"
#include "astar/world.h"

#endif
