/* The formats that hold numbers: NumPy's, and those that GDAL reads. */
#ifndef FORMATS_RASTERS_H
#define FORMATS_RASTERS_H

#include "files/formats/gdal_module.h"
#include "files/formats/input.h"

#define NPY_SIGNATURE "\x93NUMPY"

enum {
    CRS_CODE_SIZE = 24,
    WKT_NAME_SIZE = 128
};

astar_status astar_read_npy(input *from, astar_map **map, astar_error *error);

/* Whether the input starts with the header of an ESRI or a GRASS grid. */
bool astar_starts_text_grid(input *from);

/* Refuses a spreadsheet or a tile editor's map, and says how to export it. */
astar_status astar_refuse_foreign_file(input *from, astar_error *error);

/* Converts a grid's heights from the unit that their file states to another, or by `z_factor`. Both
 * units are in metres, as `value_metres` is. */
astar_status astar_convert_heights(double *heights, double stated, double wanted,
                                   const astar_grid *grid, const astar_read_options *options,
                                   astar_error *error);

/* Whether the input is a file for GDAL, going by its first bytes and the files beside it. */
bool astar_starts_gdal_file(input *from, const char *path);

/* Whether the input is a table with a column of shapes in WKT, and that column's name. */
bool astar_find_wkt_column(input *from, char name[WKT_NAME_SIZE]);

/* A file that is open in GDAL. */
typedef struct gdal_input {
    const gdal_module *gdal;
    gdal_dataset *dataset;
    gdal_contents contents;
    file_bytes held; /* the whole input, unless it is a file on disk */
} gdal_input;

/* `path` may be NULL. Close it after a failure too. */
astar_status astar_gdal_open(input *from, const char *path, gdal_purpose purpose, gdal_input *file,
                             astar_error *error);
void astar_gdal_close(input *from, gdal_input *file);

/* Makes a map of an open file's band. Destroy the map after a failure too. */
astar_status astar_read_gdal_raster(input *from, const gdal_input *file, astar_map **map,
                                    astar_error *error);

/* Opens a file, and makes a map of its raster or its image. */
astar_status astar_read_gdal_map(input *from, const char *path, astar_map **map,
                                 astar_error *error);

/* Reads any kind of map. */
astar_status astar_read_map(input *from, const char *path, astar_map **map, astar_error *error);

/* Gives a text grid the coordinate system of the .prj file beside `path`, if there is one. */
astar_status astar_read_prj(const char *path, const astar_read_options *options, astar_map *map,
                            astar_error *error);

/* The same options, with the `full_turn` of a raster that has yet to be read. Its coordinate system
 * is `crs`, or else that of the .prj file beside `path`. Both may be NULL. */
astar_read_options astar_options_for_window(const astar_read_options *options, const char *crs,
                                            const char *path);

/* The map's cells as GDAL is to see them. `code` is room for a name such as EPSG:32633. */
gdal_grid astar_gdal_grid_of(const astar_map *map, char code[CRS_CODE_SIZE]);

astar_status astar_write_npy(FILE *file, const map_output *output, astar_error *error);
astar_status astar_write_tiff(FILE *file, const map_output *output, astar_error *error);

/* A map's costs are written as floats, and other values as what they are. */
static inline astar_type output_type(const map_output *output) {
    return output->values.type == ASTAR_TYPE_UINT8 ? ASTAR_TYPE_FLOAT : output->values.type;
}

/* Stores a row in that type and the machine's byte order, with `none` for no value. */
static inline void output_row(const map_output *output, int32_t y, double none, void *row) {
    for (int32_t x = 0; x < output->values.width; x++) {
        const double given = output_value(output, x, y);
        const double value = isfinite(given) ? given : none;
        if (output_type(output) == ASTAR_TYPE_DOUBLE) {
            ((double *)row)[x] = value;
        } else if (output_type(output) == ASTAR_TYPE_FLOAT) {
            ((float *)row)[x] = (float)value;
        } else {
            ((int32_t *)row)[x] = (int32_t)value;
        }
    }
}

#endif
