/* Lays a raster over a map, to get one of its numbers for each of the map's cells. */
#ifndef FORMATS_OVERLAY_H
#define FORMATS_OVERLAY_H

#include "files/formats/rasters.h"

typedef struct overlay {
    const astar_map *map;
    const astar_position *window; /* that the map was read through; may be NULL */
    /* A cell then gets 1 if it overlaps a pixel that is neither 0 nor no-data. Otherwise it gets
     * the value at its centre. */
    bool marks_overlaps;

    /* The results. */
    double *values;    /* the caller's room, row by row; NaN where there is no number */
    bool is_resampled; /* the raster's cells are not the map's */
    /* The raster's own, in metres: the unit of its values, as in astar_map; its unit of length; and
     * its cells' side, which is 0 without a place, and NaN where they are not squares. */
    double value_metres;
    double unit_metres;
    double cell_metres;
} overlay;

/* A raster whose pixels come from GDAL, or else from memory. */
typedef struct pixel_source {
    gdal_grid grid;
    double full_turn;
    const gdal_module *gdal; /* may be NULL if there is no dataset */
    gdal_dataset *dataset;
    const double *values;
} pixel_source;

/* Does what `marks_overlaps` says, where both the raster and the map have a place. */
astar_status astar_mark_overlaps(const pixel_source *pixels, overlay *laid,
                                 const astar_allocator *memory, astar_error *error);

/* Whether GDAL must read the input to lay it over a map, which may be NULL. */
bool astar_overlay_needs_gdal(input *from, const char *path, const astar_map *map);

/* The input's options must ask for ASTAR_CELLS_VALUES. `file` is the input as GDAL has opened it,
 * or NULL for a format that is read without GDAL. */
astar_status astar_overlay_read(input *from, const char *path, const gdal_input *file,
                                overlay *laid, astar_error *error);

/* Of a caller's options, those that apply to a file which is not the map. */
static inline astar_read_options options_for_overlay(const astar_read_options *given) {
    return (astar_read_options){.cells = ASTAR_CELLS_VALUES,
                                .note = given->note,
                                .note_context = given->note_context,
                                .allocator = given->allocator,
                                .progress = given->progress,
                                .on_file = given->on_file,
                                .id = given->id,
                                .crs = given->crs,
                                .layer = given->layer};
}

#endif
