/* Reads the file of an @FILE: a list of points, a vector file or a raster. */
#ifndef CLI_FEATURE_FILE_H
#define CLI_FEATURE_FILE_H

#include "astar/formats.h"
#include "cli/args/settings.h"

/* Reads a pipe into memory, so that it can be laid on several maps. False after saying why not. */
bool feature_file_buffer(feature_file *file);

/* As astar_features_read, but it prints notes and errors. Two errors are left to the caller: that a
 * NULL map will not do, and ASTAR_ERROR_CANCELLED from its visitor. */
astar_status feature_file_read(const feature_file *file, const astar_map *map,
                               astar_feature_visitor visit, void *context);

#endif
