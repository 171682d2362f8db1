/* What the reader and the writer of TIFF share: libtiff on a file in memory, and GeoTIFF's tags. */
#ifndef FORMATS_TIFF_H
#define FORMATS_TIFF_H

#include "formats/image.h"
#include "formats/rasters.h"

#ifdef HAVE_TIFF
#include <tiffio.h>
#endif

/* Before 4.5, libtiff's errors could only be caught for the whole process. */
#if defined(HAVE_TIFF) && TIFFLIB_VERSION >= 20221213
#define USES_TIFF

typedef struct tiff_file {
    TIFF *tiff;
    input *from; /* NULL when writing */
    astar_allocator memory;
    file_bytes held;
    uint64_t position;
    bool ran_out;
    bool has_no_memory;
    char complaint[200]; /* libtiff's first */
} tiff_file;

/* Sets `tiff`, unless it fails. */
bool astar_tiff_open(tiff_file *file, const char *mode);

/* The status and the words for whatever has gone wrong. */
astar_status astar_tiff_failure(const tiff_file *file, astar_error *error);

bool astar_geotiff_has_place(TIFF *tiff);
/* Says what GDAL would apply, and we do not. It leaves the first image, so call it last. */
void astar_geotiff_note_extras(TIFF *tiff, const astar_read_options *options);

void astar_geotiff_read_no_data(TIFF *tiff, raster *cells);

/* Gives the map its place and its GeoKeys. */
astar_status astar_geotiff_read_place(TIFF *tiff, astar_map *map, astar_error *error);

bool astar_geotiff_write_tags(TIFF *tiff, const astar_map *map, double no_data);

#endif

#endif
