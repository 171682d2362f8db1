/* Reads a raster's cells: as numbers, as an image's greys, or resampled onto another grid. */
#include "files/gdal/module.h"

#include "files/formats/grey.h"

#include <float.h>
#include <gdal_alg.h>
#include <gdal_utils.h>
#include <gdalwarper.h>

enum {
    MIN_CACHED_ROWS = 512 /* A VRT does not tell how tall its sources' blocks are. */
};

void set_place(GDALDatasetH handle, const gdal_grid *grid) {
    double terms[6];
    to_geotransform(&grid->transform, terms);
    if (grid->has_place) {
        GDALSetGeoTransform(handle, terms);
    }
    if (grid->has_place && grid->crs != NULL) {
        OGRSpatialReferenceH crs = OSRNewSpatialReference(NULL);
        OSRSetFromUserInput(crs, grid->crs);
        OSRSetAxisMappingStrategy(crs, OAMS_TRADITIONAL_GIS_ORDER);
        GDALSetSpatialRef(handle, crs);
        release_crs(crs);
    }
}

GDALDatasetH wrap_cells(const gdal_grid *grid, GDALDataType type, void *cells) {
    GDALDatasetH handle =
        GDALCreate(GDALGetDriverByName("MEM"), "", grid->width, grid->height, 0, type, NULL);
    char address[64];
    snprintf(address, sizeof address, "DATAPOINTER=%p", cells);
    if (handle != NULL) {
        GDALAddBand(handle, type, (char *[]){address, NULL});
        set_place(handle, grid);
    }
    return handle;
}

static bool read_area(gdal_call *call, GDALRasterBandH band, astar_rectangle area,
                      GDALDataType type, void *cells) {
    return call_check(call, GDALRasterIO(band, GF_Read, area.x, area.y, area.width, area.height,
                                         cells, area.width, area.height, type, 0, 0) == CE_None);
}

/* GDAL keeps every block that it decodes. Those above this area will not be needed again, so they
 * are dropped whenever the reader has moved on to a new row of blocks. */
static void drop_old_blocks(const gdal_dataset *dataset, astar_rectangle area) {
    int width = 0;
    int height = 0;
    GDALGetBlockSize(dataset->band, &width, &height);
    if (area.y % MAX(height, MIN_CACHED_ROWS) < area.height) {
        GDALFlushCache(dataset->handle);
        GDALFlushRasterCache(GDALGetMaskBand(dataset->band));
    }
}

/* How a band's stored numbers become values. */
typedef struct band_scale {
    bool has_signed_bytes;
    double no_data;
    bool is_guessed; /* The band names none, so it is the largest float, of either sign. */
    double scale;
    double offset;
} band_scale;

static band_scale scale_of(GDALRasterBandH band) {
    int has_no_data = FALSE;
    const double no_data = GDALGetRasterNoDataValue(band, &has_no_data);
    const double stored = GDALGetRasterDataType(band) == GDT_Float32
                              ? GDALAdjustValueToDataType(GDT_Float32, no_data, NULL, NULL)
                              : no_data;
    return (band_scale){has_signed_bytes(band), has_no_data ? stored : (double)FLT_MAX,
                        !has_no_data, GDALGetRasterScale(band, NULL),
                        GDALGetRasterOffset(band, NULL)};
}

static double value_of(const band_scale *band, double stored) {
    stored -= band->has_signed_bytes && stored > INT8_MAX ? 256 : 0;
    const bool is_missing = band->is_guessed
                                ? fabs(fabs(stored) - band->no_data) < 1e-5 * band->no_data
                                : stored == band->no_data;
    return is_missing ? (double)NAN : stored * band->scale + band->offset;
}

astar_status read_values(gdal_dataset *dataset, astar_rectangle area, double *values,
                         astar_error *error) {
    gdal_call call;
    call_begin(&call, DAMAGED, error);
    drop_old_blocks(dataset, area);
    const size_t count = (size_t)area.width * (size_t)area.height;
    const band_scale scale = scale_of(dataset->band);
    uint8_t *const mask =
        GDALGetMaskFlags(dataset->band) != GMF_ALL_VALID ? VSI_MALLOC_VERBOSE(count) : NULL;
    if (read_area(&call, dataset->band, area, GDT_Float64, values) &&
        (mask == NULL || read_area(&call, GDALGetMaskBand(dataset->band), area, GDT_Byte, mask))) {
        for (size_t i = 0; i < count; i++) {
            values[i] = mask != NULL && mask[i] == 0 ? (double)NAN : value_of(&scale, values[i]);
        }
    }
    VSIFree(mask);
    return call_end(&call);
}

/* Reads one row, through a buffer with room for three. */
static void read_grey_row(gdal_call *call, const gdal_dataset *dataset, astar_rectangle row,
                          uint16_t *samples, uint16_t *greys) {
    const size_t width = (size_t)row.width;
    const int colours = GDALGetRasterCount(dataset->handle) >= 3 ? 3 : 1;
    GDALColorTableH palette = GDALGetRasterColorTable(dataset->band);
    for (int i = 0; i < colours; i++) {
        read_area(call, GDALGetRasterBand(dataset->handle, i + 1), row, GDT_UInt16,
                  samples + (size_t)i * width);
    }
    for (size_t x = 0; call->status == ASTAR_OK && x < width; x++) {
        const GDALColorEntry *const entry =
            palette != NULL ? GDALGetColorEntry(palette, samples[x]) : NULL;
        if (entry != NULL) {
            greys[x] = grey_of((uint8_t)entry->c1, (uint8_t)entry->c2, (uint8_t)entry->c3);
        } else if (call_check(call, palette == NULL)) {
            greys[x] = colours == 3
                           ? grey_of(samples[x], samples[width + x], samples[2 * width + x])
                           : samples[x];
        }
    }
}

astar_status read_greys(gdal_dataset *dataset, astar_rectangle area, uint16_t *greys,
                        uint8_t *alpha, astar_error *error) {
    gdal_call call;
    call_begin(&call, DAMAGED, error);
    const size_t width = (size_t)area.width;
    uint16_t *const samples = CPLCalloc(3 * width, sizeof *samples);
    for (size_t y = 0; call.status == ASTAR_OK && y < (size_t)area.height; y++) {
        const astar_rectangle row = {area.x, area.y + (int32_t)y, area.width, 1};
        drop_old_blocks(dataset, row);
        read_grey_row(&call, dataset, row, samples, greys + y * width);
        if (alpha != NULL) {
            read_area(&call, GDALGetMaskBand(dataset->band), row, GDT_Byte, alpha + y * width);
        }
    }
    CPLFree(samples);
    return call_end(&call);
}

static bool has_own_mask(GDALRasterBandH band) {
    return (GDALGetMaskFlags(band) & (GMF_NODATA | GMF_ALL_VALID)) == 0;
}

/* The warper heeds only a mask that belongs to a whole dataset. So this makes a view of the band
 * alone, with its mask or its alpha band in that role. */
static GDALDatasetH view_with_mask(const gdal_dataset *dataset) {
    const int band = GDALGetBandNumber(dataset->band);
    char **const words = CSLTokenizeString(CPLSPrintf("-of VRT -b %d -mask mask,%d", band, band));
    GDALTranslateOptions *const options = GDALTranslateOptionsNew(words, NULL);
    GDALDatasetH view = GDALTranslate("", dataset->handle, options, NULL);
    GDALTranslateOptionsFree(options);
    CSLDestroy(words);
    return view;
}

static void warp(gdal_call *call, GDALRasterBandH band, bool interpolates, GDALDatasetH target) {
    GDALWarpOptions *const options = GDALCreateWarpOptions();
    options->hSrcDS = GDALGetBandDataset(band);
    options->hDstDS = target;
    options->eResampleAlg = interpolates ? GRA_Bilinear : GRA_NearestNeighbour;
    options->eWorkingDataType = GDT_Float64;
    GDALWarpInitDefaultBandMapping(options, 1);
    options->panSrcBands[0] = GDALGetBandNumber(band);
    if (!has_own_mask(band)) {
        GDALWarpInitSrcNoDataReal(options, scale_of(band).no_data);
    }
    options->papszWarpOptions = CSLSetNameValue(NULL, "ERROR_OUT_IF_EMPTY_SOURCE_WINDOW", "FALSE");
    options->papszWarpOptions = CSLSetNameValue(options->papszWarpOptions, "INIT_DEST", "NO_DATA");
    options->papszWarpOptions =
        CSLSetNameValue(options->papszWarpOptions, "UNIFIED_SRC_NODATA", "YES");
    GDALWarpInitDstNoDataReal(options, NAN);
    options->pfnTransformer = GDALGenImgProjTransform;
    options->pTransformerArg = GDALCreateGenImgProjTransformer2(options->hSrcDS, target, NULL);
    if (call_check(call, options->pTransformerArg != NULL)) {
        GDALWarpOperationH operation = GDALCreateWarpOperation(options);
        call_check(call, operation != NULL &&
                             GDALChunkAndWarpImage(operation, 0, 0, GDALGetRasterXSize(target),
                                                   GDALGetRasterYSize(target)) == CE_None);
        GDALDestroyWarpOperation(operation);
    }
    if (options->pTransformerArg != NULL) {
        GDALDestroyGenImgProjTransformer(options->pTransformerArg);
    }
    GDALDestroyWarpOptions(options);
}

astar_status resample(gdal_dataset *dataset, const gdal_grid *onto, bool interpolates,
                      double *values, astar_error *error) {
    gdal_call call;
    call_begin(&call, "it cannot be laid over the map", error);
    const size_t count = (size_t)onto->width * (size_t)onto->height;
    for (size_t i = 0; i < count; i++) {
        values[i] = NAN;
    }
    GDALDatasetH target = wrap_cells(onto, GDT_Float64, values);
    const bool is_masked = has_own_mask(dataset->band);
    GDALDatasetH view = is_masked ? view_with_mask(dataset) : NULL;
    if (call_check(&call, target != NULL && (view != NULL || !is_masked))) {
        warp(&call, is_masked ? GDALGetRasterBand(view, 1) : dataset->band, interpolates, target);
    }
    GDALClose(view);
    GDALClose(target);
    const band_scale scale = scale_of(dataset->band);
    for (size_t i = 0; i < count; i++) {
        /* The warper knows one no-data value, and may have mixed the lowest float into its
         * neighbours. */
        values[i] =
            scale.is_guessed && values[i] < -1e20 ? (double)NAN : value_of(&scale, values[i]);
    }
    return call_end(&call);
}
