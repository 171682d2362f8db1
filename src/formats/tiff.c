/* TIFF files, through libtiff. One with a place or with numbers that are no greys is a raster of
 * costs; any other is an image. */
#include "formats/tiff.h"

#ifdef USES_TIFF

/* A strip is a tile as wide as the file. */
typedef struct tiff_layout {
    uint32_t width;
    uint32_t height;
    uint32_t tile_width;
    uint32_t tile_height;
    uint16_t bands;
    uint16_t bits;
    uint16_t format;
    uint16_t photometric;
} tiff_layout;

static tiff_layout layout_of(TIFF *tiff) {
    tiff_layout layout = {.photometric = PHOTOMETRIC_MINISBLACK};
    TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &layout.width);
    TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &layout.height);
    TIFFGetField(tiff, TIFFTAG_PHOTOMETRIC, &layout.photometric);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLESPERPIXEL, &layout.bands);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_BITSPERSAMPLE, &layout.bits);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLEFORMAT, &layout.format);
    if (TIFFIsTiled(tiff)) {
        TIFFGetField(tiff, TIFFTAG_TILEWIDTH, &layout.tile_width);
        TIFFGetField(tiff, TIFFTAG_TILELENGTH, &layout.tile_height);
    } else {
        layout.tile_width = layout.width;
        TIFFGetFieldDefaulted(tiff, TIFFTAG_ROWSPERSTRIP, &layout.tile_height);
        layout.tile_height = MIN(layout.tile_height, layout.height);
    }
    return layout;
}

static bool is_whole_bytes(uint16_t bits) {
    return bits == 8 || bits == 16 || bits == 32 || bits == 64;
}

/* Samples of other sizes are packed, the high bit first. */
static double sample_in_row(const tiff_layout *layout, const uint8_t *row, size_t x) {
    if (is_whole_bytes(layout->bits)) {
        return sample_at(row + x * layout->bits / 8, "uuif"[layout->format], layout -> bits / 8U);
    }
    uint32_t value = 0;
    for (size_t bit = x * layout->bits; bit < (x + 1) * layout->bits; bit++) {
        value = value << 1 | ((uint32_t)row[bit / 8] >> (7 - bit % 8) & 1);
    }
    return value;
}

static astar_status read_tile(tiff_file *file, const tiff_layout *layout, uint32_t number,
                              astar_point corner, uint8_t *tile, const raster *cells,
                              astar_error *error) {
    const size_t row_bytes = ((size_t)layout->tile_width * layout->bits + 7) / 8;
    const size_t rows = MIN(layout->tile_height, layout->height - (uint32_t)corner.y);
    const size_t columns = MIN(layout->tile_width, layout->width - (uint32_t)corner.x);
    const tmsize_t wanted = (tmsize_t)(rows * row_bytes);
    /* GDAL may leave out a tile that has no data. */
    int is_faulty = 0;
    const bool is_sparse = TIFFGetStrileByteCountWithErr(file->tiff, number, &is_faulty) == 0 &&
                           !is_faulty && astar_geotiff_has_place(file->tiff);
    if (!is_sparse && (TIFFIsTiled(file->tiff)
                           ? TIFFReadEncodedTile(file->tiff, number, tile, -1)
                           : TIFFReadEncodedStrip(file->tiff, number, tile, wanted)) < wanted) {
        return astar_tiff_failure(file, error);
    }
    astar_status status = ASTAR_OK;
    for (size_t y = 0; y < rows; y++) {
        const size_t first = ((size_t)corner.y + y) * layout->width + (size_t)corner.x;
        for (size_t x = 0; status == ASTAR_OK && x < columns; x++) {
            status = raster_set(
                cells, first + x,
                is_sparse ? cells->no_data : sample_in_row(layout, tile + y * row_bytes, x), error);
        }
    }
    return status;
}

static astar_status check_samples(const tiff_layout *layout, astar_error *error) {
    if (layout->bands != 1) {
        return MALFORMED(error, 0, 0,
                         "it has %d bands, and a raster of costs has one; choose it, as with: "
                         "gdal_translate -b 1 IN OUT.tif",
                         layout->bands);
    }
    const bool is_read = (layout->format == SAMPLEFORMAT_UINT && layout->bits < 32) ||
                         (layout->format >= SAMPLEFORMAT_UINT &&
                          layout->format <= SAMPLEFORMAT_IEEEFP && is_whole_bytes(layout->bits) &&
                          (layout->format != SAMPLEFORMAT_IEEEFP || layout->bits >= 32));
    const double tile_cells = (double)layout->tile_width * layout->tile_height;
    if (!is_read) {
        return MALFORMED(error, 0, 0,
                         "its samples are complex, or of %d bits; convert them, as with: "
                         "gdal_translate -ot Float32 IN OUT.tif",
                         layout->bits);
    }
    return tile_cells >= 1 && tile_cells <= ASTAR_MAX_CELLS
               ? ASTAR_OK
               : MALFORMED(error, 0, 0, "the TIFF's tiles have no size that makes sense");
}

static astar_status read_samples(tiff_file *file, const tiff_layout *layout, raster *cells,
                                 astar_error *error) {
    const astar_read_options *const options = file->from->options;
    astar_status status = check_size(error, 0, layout->width, layout->height);
    status = status == ASTAR_OK ? check_samples(layout, error) : status;
    status = status == ASTAR_OK
                 ? raster_allocate(cells, &file->memory, layout->width, layout->height, error)
                 : status;
    if (status != ASTAR_OK) {
        return status;
    }
    uint8_t *const tile = memory_zeroed(&file->memory, layout->tile_height,
                                        ((size_t)layout->tile_width * layout->bits + 7) / 8);
    uint32_t number = 0;
    status = tile != NULL ? ASTAR_OK : failed(error, ASTAR_ERROR_MEMORY);
    for (uint32_t y = 0; status == ASTAR_OK && y < layout->height; y += layout->tile_height) {
        for (uint32_t x = 0; status == ASTAR_OK && x < layout->width; x += layout->tile_width) {
            status = read_tile(file, layout, number++, (astar_point){(int32_t)x, (int32_t)y}, tile,
                               cells, error);
        }
        if (options->progress != NULL) {
            options->progress(options->note_context, (double)y / layout->height);
        }
    }
    memory_free(&file->memory, tile);
    return status;
}

static astar_status read_raster(tiff_file *file, const tiff_layout *layout, astar_map **map,
                                astar_error *error) {
    raster cells = {0};
    astar_geotiff_read_no_data(file->tiff, &cells);
    astar_status status = read_samples(file, layout, &cells, error);
    status = status == ASTAR_OK ? raster_to_map(&cells, file->from->options, map, error) : status;
    memory_free(&file->memory, cells.values);
    if (status == ASTAR_OK && astar_geotiff_has_place(file->tiff)) {
        status = astar_geotiff_read_place(file->tiff, *map, error);
    } else if (status == ASTAR_OK) {
        note(file->from->options, "it has no place of its own, so it is counted in cells; if a "
                                  "world file has one, gdal_translate moves that into it");
    }
    if (status == ASTAR_OK) {
        astar_geotiff_note_extras(file->tiff, file->from->options);
    }
    return status;
}

/* libtiff's own conversion would keep only 8 of their bits. */
static astar_status read_deep_greys(tiff_file *file, const tiff_layout *layout, image *pixels,
                                    astar_error *error) {
    raster cells = {0};
    astar_status status = read_samples(file, layout, &cells, error);
    status = status == ASTAR_OK ? astar_image_allocate(file->from, pixels, layout->width,
                                                       layout->height, false, error)
                                : status;
    pixels->white = (1U << layout->bits) - 1;
    for (size_t i = 0; status == ASTAR_OK && i < (size_t)layout->width * layout->height; i++) {
        pixels->grey[i] = (uint16_t)cells.values[i];
    }
    memory_free(&file->memory, cells.values);
    return status;
}

static astar_status read_colours(tiff_file *file, const tiff_layout *layout, image *pixels,
                                 astar_error *error) {
    const size_t count = (size_t)layout->width * layout->height;
    astar_status status = astar_image_allocate(file->from, pixels, layout->width, layout->height,
                                               layout->bands % 2 == 0, error);
    if (status != ASTAR_OK) {
        return status;
    }
    uint32_t *const rgba = memory_take(&file->memory, count, sizeof *rgba);
    file->has_no_memory |= rgba == NULL;
    if (rgba == NULL || !TIFFReadRGBAImageOriented(file->tiff, layout->width, layout->height, rgba,
                                                   ORIENTATION_TOPLEFT, 1)) {
        status = astar_tiff_failure(file, error);
    }
    for (size_t i = 0; rgba != NULL && status == ASTAR_OK && i < count; i++) {
        /* The colours come multiplied by their alpha. */
        const uint32_t alpha = TIFFGetA(rgba[i]);
        const uint32_t grey =
            grey_of(TIFFGetR(rgba[i]), TIFFGetG(rgba[i]), TIFFGetB(rgba[i])) * 255U / MAX(alpha, 1);
        pixels->grey[i] = (uint16_t)MIN(grey, UINT8_MAX);
        if (pixels->alpha != NULL) {
            pixels->alpha[i] = (uint8_t)alpha;
        }
    }
    memory_free(&file->memory, rgba);
    return status;
}

static astar_status read_open_file(tiff_file *file, image *pixels, astar_error *error) {
    const tiff_layout layout = layout_of(file->tiff);
    const bool is_ros_image = pixels->path != NULL;
    const bool has_greys = layout.format == SAMPLEFORMAT_UINT && layout.bits <= 16;
    if (is_ros_image && !has_greys) {
        return MALFORMED(error, 0, 0, "this TIFF holds numbers, not greys; open it by itself");
    }
    if (!is_ros_image && (!has_greys || astar_geotiff_has_place(file->tiff))) {
        return read_raster(file, &layout, &pixels->raster_map, error);
    }
    const bool is_deep =
        layout.bands == 1 && layout.bits > 8 && layout.photometric == PHOTOMETRIC_MINISBLACK;
    return (is_deep ? read_deep_greys : read_colours)(file, &layout, pixels, error);
}

astar_status astar_image_read_tiff(input *from, image *pixels, astar_error *error) {
    tiff_file file = {.from = from, .memory = from->memory};
    astar_status status = astar_tiff_open(&file, "rm") ? read_open_file(&file, pixels, error)
                                                       : astar_tiff_failure(&file, error);
    /* libtiff passes over a tag that it cannot read, and that may be the place or the no-data. */
    status = status == ASTAR_OK && file.ran_out ? astar_tiff_failure(&file, error) : status;
    if (file.tiff != NULL) {
        TIFFClose(file.tiff);
    }
    memory_free(&file.memory, file.held.bytes);
    return status;
}

static bool write_rows(TIFF *tiff, const map_output *output, void *row) {
    const astar_type type = output_type(output);
    bool done = TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, (uint32_t)output->values.width) &&
                TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, (uint32_t)output->values.height) &&
                TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, 1) &&
                TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, (int)(8 * type_bytes(type))) &&
                TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT,
                             type == ASTAR_TYPE_INT32 ? SAMPLEFORMAT_INT : SAMPLEFORMAT_IEEEFP) &&
                TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK) &&
                TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG) &&
                TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP, TIFFDefaultStripSize(tiff, 0)) &&
                astar_geotiff_write_tags(tiff, output->map, no_data_for(output));
    for (int32_t y = 0; done && y < output->values.height; y++) {
        output_row(output, y, no_data_for(output), row);
        done = TIFFWriteScanline(tiff, row, (uint32_t)y, 0) == 1;
    }
    return done && TIFFFlush(tiff);
}

astar_status astar_write_tiff(FILE *file, const map_output *output, astar_error *error) {
    tiff_file made = {.memory = output->map->allocator};
    void *const row = memory_take(&made.memory, (size_t)output->values.width, sizeof(double));
    const bool done =
        row != NULL && astar_tiff_open(&made, "w") && write_rows(made.tiff, output, row);
    made.has_no_memory |= row == NULL;
    if (made.tiff != NULL) {
        TIFFClose(made.tiff);
    }
    if (done) {
        fwrite(made.held.bytes, 1, made.held.size, file);
    }
    memory_free(&made.memory, row);
    memory_free(&made.memory, made.held.bytes);
    return done ? ASTAR_OK : astar_tiff_failure(&made, error);
}

#else

astar_status astar_image_read_tiff(input *from, image *pixels, astar_error *error) {
    (void)from;
    (void)pixels;
    return needs_package(error, "reading TIFF", "libtiff-dev 4.5 or later");
}

astar_status astar_write_tiff(FILE *file, const map_output *output, astar_error *error) {
    (void)file;
    (void)what;
    return needs_package(error, "writing TIFF", "libtiff-dev 4.5 or later");
}

#endif
