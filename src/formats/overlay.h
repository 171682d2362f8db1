/* Lays a raster over a map, to get one of its numbers for each of the map's cells. */
#ifndef FORMATS_OVERLAY_H
#define FORMATS_OVERLAY_H

#include "formats/rasters.h"

typedef struct overlay {
    const astar_map *map;
    const astar_position *window; /* that the map was read through; may be NULL */
    bool interpolates;            /* between the raster's cells; else it takes the nearest */

    /* The results. */
    double *values;    /* the caller's room, row by row; NaN where there is no number */
    bool is_resampled; /* the raster's cells are not the map's */
    bool has_place;    /* the raster's */
} overlay;

/* Whether GDAL must read the input to lay it over a map, which may be NULL. */
bool astar_overlay_needs_gdal(input *from, const char *path, const astar_map *map);

/* The input's options must ask for ASTAR_CELLS_VALUES. `file` is the input as GDAL has opened it,
 * or NULL for a format that is read without GDAL. */
astar_status astar_overlay_read(input *from, const char *path, const gdal_input *file,
                                overlay *laid, astar_error *error);

/* Of a caller's options, those that apply to a file which is not the map. */
static inline astar_read_options options_for_overlay(const astar_read_options *given) {
    return (astar_read_options){.size = sizeof(astar_read_options),
                                .cells = ASTAR_CELLS_VALUES,
                                .note = given->note,
                                .note_context = given->note_context,
                                .allocator = given->allocator,
                                .progress = given->progress,
                                .on_file = given->on_file,
                                .id = given->id};
}

#endif
