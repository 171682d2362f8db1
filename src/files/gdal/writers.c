/* Writes GeoTIFFs and vector files. Each is made in memory and handed to the caller, who knows how
 * to replace a file safely. */
#include "files/gdal/module.h"

#include <gdal_utils.h>

enum {
    TILE_SIDE = 256 /* GDAL's default */
};

static char **split_words(const char *words) {
    return CSLTokenizeString2(words, " ", 0);
}

/* Each row of tiles is compressed and dropped from GDAL's cache as soon as it is whole. */
static void write_rows(gdal_call *call, const gdal_output *output, GDALDatasetH handle) {
    GDALRasterBandH band = GDALGetRasterBand(handle, 1);
    const int width = output->grid.width;
    void *const row = CPLMalloc((size_t)width * sizeof(double));
    set_place(handle, &output->grid);
    GDALSetRasterNoDataValue(band, output->no_data);
    for (int32_t y = 0; call->status == ASTAR_OK && y < output->grid.height; y++) {
        output->get_row(output->context, y, output->no_data, row);
        call_check(call, GDALRasterIO(band, GF_Write, 0, y, width, 1, row, width, 1,
                                      GDALGetRasterDataType(band), 0, 0) == CE_None);
        if ((y + 1) % TILE_SIDE == 0) {
            GDALFlushRasterCache(band);
        }
    }
    CPLFree(row);
}

astar_status write_geotiff(const gdal_output *output, FILE *file, astar_error *error) {
    static const GDALDataType types[] = {[ASTAR_TYPE_UINT8] = GDT_Byte,
                                         [ASTAR_TYPE_INT32] = GDT_Int32,
                                         [ASTAR_TYPE_FLOAT] = GDT_Float32,
                                         [ASTAR_TYPE_DOUBLE] = GDT_Float64};
    gdal_call call;
    call_begin(&call, "GDAL cannot make the GeoTIFF", error);
    char folder[MEMORY_NAME_SIZE];
    name_in_memory(folder, &call);
    VSIMkdir(folder, 0700);
    char *const name = CPLStrdup(CPLFormFilename(folder, "raster", "tif"));
    char **const options = split_words("TILED=YES COMPRESS=DEFLATE ZLEVEL=1 BIGTIFF=IF_SAFER");
    GDALDatasetH handle = GDALCreate(GDALGetDriverByName("GTiff"), name, output->grid.width,
                                     output->grid.height, 1, types[output->type], options);
    if (call_check(&call, handle != NULL)) {
        write_rows(&call, output, handle);
    }
    GDALClose(handle);
    vsi_l_offset size = 0;
    const void *const bytes = VSIGetMemFileBuffer(name, &size, FALSE);
    if (call_check(&call, bytes != NULL)) {
        fwrite(bytes, 1, (size_t)size, file);
    }
    VSIRmdirRecursive(folder);
    CSLDestroy(options);
    CPLFree(name);
    return call_end(&call);
}

/* The arguments of ogr2ogr for each format. */
static const struct {
    const char *extension;
    const char *driver;
    bool needs_degrees;
    const char *arguments;
} FORMATS[] = {{".gpkg", "GPKG", false, ""},
               {".shp", "ESRI Shapefile", false, "-lco ENCODING=UTF-8"},
               {".geojson", "GeoJSON", true, "-lco RFC7946=YES -lco COORDINATE_PRECISION=9"},
               {".kml", "KML", true, ""},
               {".gpx", "GPX", true, "-dsco GPX_USE_EXTENSIONS=YES -lco FORCE_GPX_TRACK=YES"}};

/* GeoPackage's name for plain coordinates. Without it, GDAL would take them for degrees. */
#define NO_CRS "LOCAL_CS[\"Undefined Cartesian SRS\"]"

static char **arguments_for(const char *extension, const char *crs, const char *layer,
                            bool has_parts) {
    size_t i = 0;
    while (i + 1 < COUNT_OF(FORMATS) && !EQUAL(extension, FORMATS[i].extension)) {
        i++;
    }
    const bool is_projected = FORMATS[i].needs_degrees && crs != NULL;
    const char *const more[] = {"-f",
                                FORMATS[i].driver,
                                "-nln",
                                layer,
                                "-nlt",
                                has_parts ? "MULTILINESTRING" : "LINESTRING",
                                "-unsetFid",
                                is_projected ? "-s_srs" : "-a_srs",
                                crs != NULL ? crs : NO_CRS,
                                is_projected ? "-t_srs" : NULL,
                                "EPSG:4326",
                                "-wrapdateline"};
    char **arguments = split_words(FORMATS[i].arguments);
    for (size_t k = 0; k < COUNT_OF(more) && more[k] != NULL; k++) {
        arguments = CSLAddString(arguments, more[k]);
    }
    return arguments;
}

/* XML forbids U+FFFE and U+FFFF, which GDAL lets through. Each becomes U+FFFD. */
static void replace_noncharacters(GByte *bytes, size_t size) {
    for (size_t i = 2; i < size; i++) {
        if (bytes[i - 2] == 0xEF && bytes[i - 1] == 0xBF &&
            (bytes[i] == 0xBE || bytes[i] == 0xBF)) {
            bytes[i] = 0xBD;
        }
    }
}

static void visit_files(gdal_call *call, const char *folder, bool has_crs, gdal_file_visitor *visit,
                        void *context) {
    char **const names = VSIReadDir(folder);
    for (int i = 0; call->status == ASTAR_OK && i < CSLCount(names); i++) {
        vsi_l_offset size = 0;
        GByte *const bytes =
            VSIGetMemFileBuffer(CPLFormFilename(folder, names[i], NULL), &size, FALSE);
        const char *const extension = strrchr(names[i], '.');
        if (EQUAL(extension, ".kml") || EQUAL(extension, ".gpx")) {
            replace_noncharacters(bytes, (size_t)size);
        }
        if (has_crs || !EQUAL(extension, ".prj")) {
            call->status = visit(context, extension, bytes, (size_t)size);
        }
    }
    CSLDestroy(names);
}

astar_status convert_paths(const char *geojson, const char *crs, const char *layer,
                           const char *extension, gdal_file_visitor *visit, void *context,
                           astar_error *error) {
    static const char *const drivers[] = {"GeoJSON", NULL};
    static const char *const open_options[] = {"DATE_AS_STRING=YES", NULL};
    gdal_call call;
    call_begin(&call, "GDAL cannot write the paths", error);
    char folder[MEMORY_NAME_SIZE];
    char input[MEMORY_NAME_SIZE];
    name_in_memory(folder, folder);
    name_in_memory(input, input);
    VSIMkdir(folder, 0700);
    /* The text is only read, though GDAL's type for it is not const. */
    GByte *text = NULL;
    memcpy(&text, &geojson, sizeof text);
    VSIFCloseL(VSIFileFromMemBuffer(input, text, strlen(geojson), FALSE));
    GDALDatasetH source = GDALOpenEx(input, GDAL_OF_VECTOR, drivers, open_options, NULL);
    char **const arguments =
        arguments_for(extension, crs, layer, strstr(geojson, "\"MultiLineString\"") != NULL);
    GDALVectorTranslateOptions *const options = GDALVectorTranslateOptionsNew(arguments, NULL);
    if (call_check(&call, source != NULL && options != NULL)) {
        char *const name = CPLStrdup(CPLFormFilename(folder, "paths", extension));
        GDALDatasetH target = GDALVectorTranslate(name, NULL, 1, &source, options, NULL);
        call_check(&call, target != NULL);
        GDALClose(target);
        CPLFree(name);
    }
    visit_files(&call, folder, crs != NULL, visit, context);
    if (call.status == ASTAR_OK && call.has_cut_text) {
        describe_fault(error, 0, 0,
                       "a shapefile holds 254 bytes of a text, so a longer name is cut short; a "
                       ".gpkg keeps it whole");
    }
    GDALVectorTranslateOptionsFree(options);
    CSLDestroy(arguments);
    GDALClose(source);
    VSIUnlink(input);
    VSIRmdirRecursive(folder);
    return call_end(&call);
}
