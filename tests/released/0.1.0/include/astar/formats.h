/* Reading maps of every kind: those of astar/io.h, PGM and PNG images, and ROS map YAML. This is a
 * second library, astar::formats, because it uses libpng and libyaml. Built without one of those,
 * it refuses that kind of file with ASTAR_ERROR_UNSUPPORTED. */
#ifndef ASTAR_FORMATS_H
#define ASTAR_FORMATS_H

#include "astar/io.h"

/* Reads a map by its content. A ROS map's image is looked for beside `path`, or if that is NULL in
 * the working directory. `options` and `error` may be NULL. */
ASTAR_API astar_status astar_formats_read(astar_source source, const char *path,
                                          const astar_read_options *options, astar_map **map,
                                          astar_error *error);

/* The same, from the file at `path`. */
ASTAR_API astar_status astar_formats_load(const char *path, const astar_read_options *options,
                                          astar_map **map, astar_error *error);

#endif
