/* Opens a dataset, chooses its band, and says what it holds. */
#include "files/gdal/module.h"

#include "base/span.h"

/* The bands that `band` counts: a file's own, or those of all its variables or tables in turn. */
typedef struct band_list {
    int64_t wanted;
    int64_t count; /* without alpha bands */
    char names[300];
    char *part; /* the subdataset that holds the wanted band; NULL for the file itself */
    int number; /* that band's number there; 0 until it is found */
} band_list;

static void list_bands(band_list *list, GDALDatasetH handle, const char *part) {
    const int count = GDALGetRasterCount(handle);
    for (int i = 1; i <= count; i++) {
        GDALRasterBandH band = GDALGetRasterBand(handle, i);
        const GDALColorInterp colour = GDALGetRasterColorInterpretation(band);
        if (colour == GCI_AlphaBand && i > 1 && i == count && list->wanted != list->count + 1) {
            return;
        }
        if (++list->count == MAX(list->wanted, 1)) {
            list->number = i;
            list->part = part != NULL ? CPLStrdup(part) : NULL;
        }
        const char *name = GDALGetDescription(band);
        if (name[0] == '\0' && part != NULL && STARTS_WITH(part, "GTIFF_DIR:")) {
            name = CPLSPrintf("page %ld", strtol(strchr(part, ':') + 1, NULL, 10));
        } else if (name[0] == '\0' && part != NULL && strchr(part, ':') != NULL) {
            name = strrchr(part, ':') + 1;
        } else if (name[0] == '\0') {
            name = colour > GCI_PaletteIndex ? GDALGetColorInterpretationName(colour)
                                             : GDALGetDataTypeName(GDALGetRasterDataType(band));
        }
        const size_t length = strlen(list->names);
        snprintf(list->names + length, sizeof list->names - length, "%s%lld (%s)",
                 length > 0 ? ", " : "", (long long)list->count, name);
    }
}

static bool has_geometry(GDALDatasetH handle) {
    bool found = false;
    for (int i = 0; i < GDALDatasetGetLayerCount(handle); i++) {
        found |= OGR_L_GetGeomType(GDALDatasetGetLayer(handle, i)) != wkbNone;
    }
    return found;
}

static bool has_pages(GDALDatasetH handle) {
    return has_driver(GDALGetDatasetDriver(handle), "GTiff") &&
           GDALGetMetadata(handle, "SUBDATASETS") != NULL;
}

static bool choose_band(gdal_call *call, gdal_dataset *dataset, int64_t wanted,
                        const char *advice) {
    band_list list = {.wanted = wanted};
    const bool has_parts = GDALGetRasterCount(dataset->handle) == 0 || has_pages(dataset->handle);
    if (!has_parts) {
        list_bands(&list, dataset->handle, NULL);
    }
    /* Each subdataset has a name and then a description. */
    char **const parts = has_parts ? GDALGetMetadata(dataset->handle, "SUBDATASETS") : NULL;
    for (int i = 0; parts != NULL && i < CSLCount(parts); i += 2) {
        const char *const name = CPLParseNameValue(parts[i], NULL);
        GDALDatasetH part = GDALOpenEx(name, GDAL_OF_RASTER, local_drivers(), NULL, NULL);
        if (call_check(call, part != NULL)) {
            list_bands(&list, part, name);
        }
        GDALClose(part);
    }
    if (list.count == 0) {
        call_fail(call, ASTAR_ERROR_FORMAT, "it holds %s raster",
                  has_geometry(dataset->handle) ? "vector features, and no" : "no");
    } else if (list.number == 0 || (wanted == 0 && list.count > 1)) {
        call_fail(call, ASTAR_ERROR_FORMAT, "it has %lld band%s; %s: %s", (long long)list.count,
                  list.count > 1 ? "s" : "", advice, list.names);
    } else if (list.part != NULL) {
        GDALClose(dataset->handle);
        dataset->handle = GDALOpenEx(list.part, GDAL_OF_RASTER, local_drivers(), NULL, NULL);
    }
    CPLFree(list.part);
    if (!call_check(call, dataset->handle != NULL)) {
        return false;
    }
    dataset->band = GDALGetRasterBand(dataset->handle, list.number);
    GDALGetMaskFlags(dataset->band); /* This opens any mask, and reports damage to it. */
    return !GDALDataTypeIsComplex(GDALGetRasterDataType(dataset->band)) ||
           call_fail(call, ASTAR_ERROR_FORMAT,
                     "its numbers are complex; convert them, as with: gdal_translate -ot Float32 "
                     "IN OUT.tif");
}

/* Some drivers report GDAL's default transform where the file has none. */
static bool read_place(GDALDatasetH handle, astar_transform *place) {
    double terms[6];
    if (GDALGetGeoTransform(handle, terms) != CE_None) {
        return false;
    }
    *place = (astar_transform){{terms[0], terms[3]}, {terms[1], terms[4]}, {terms[2], terms[5]}};
    return terms[0] != 0 || terms[1] != 1 || terms[2] != 0 || terms[3] != 0 || terms[4] != 0 ||
           terms[5] != 1 || has_driver(GDALGetDatasetDriver(handle), "GTiff") ||
           GDALGetSpatialRef(handle) != NULL;
}

static bool has_greys(GDALDatasetH handle) {
    GDALRasterBandH band = GDALGetRasterCount(handle) > 0 ? GDALGetRasterBand(handle, 1) : NULL;
    const GDALDataType type = band != NULL ? GDALGetRasterDataType(band) : GDT_Unknown;
    return (type == GDT_Byte && !has_signed_bytes(band)) || type == GDT_UInt16;
}

/* An image has grey levels, and nothing that says they are measurements. */
static bool seems_an_image(GDALDatasetH handle) {
    astar_transform place;
    if (!has_greys(handle) || has_pages(handle) || read_place(handle, &place)) {
        return false;
    }
    GDALRasterBandH band = GDALGetRasterBand(handle, 1);
    int has_no_data = FALSE;
    GDALGetRasterNoDataValue(band, &has_no_data);
    return !has_no_data && GDALGetRasterScale(band, NULL) == 1 &&
           GDALGetRasterOffset(band, NULL) == 0;
}

static void describe_image(gdal_dataset *dataset, gdal_contents *contents) {
    GDALRasterBandH band = dataset->band = GDALGetRasterBand(dataset->handle, 1);
    const char *const stated_bits = GDALGetMetadataItem(band, "NBITS", "IMAGE_STRUCTURE");
    const double bits = stated_bits != NULL ? CPLAtof(stated_bits)
                                            : GDALGetDataTypeSizeBits(GDALGetRasterDataType(band));
    contents->is_image = true;
    contents->has_alpha =
        GDALGetMaskFlags(band) != GMF_ALL_VALID && (GDALGetMaskFlags(band) & GMF_NODATA) == 0;
    contents->white = GDALGetRasterColorTable(band) != NULL
                          ? UINT8_MAX
                          : (1U << (int)fmin(fmax(bits, 1), 16)) - 1;
}

/* The CF conventions mark the axes of longitude and latitude by their units. */
static bool has_axes_in_degrees(GDALDatasetH handle, const astar_transform *at) {
    char **const items =
        has_driver(GDALGetDatasetDriver(handle), "netCDF") ? GDALGetMetadata(handle, NULL) : NULL;
    bool has_axis[2] = {false, false};
    for (int i = 0; items != NULL && items[i] != NULL; i++) {
        const char *const units = strstr(items[i], "#units=");
        const char *const name = strstr(items[i], "#standard_name=");
        const span value = span_of(units != NULL || name != NULL ? strchr(items[i], '=') + 1 : "");
        has_axis[0] |= span_is_among(
            value, "degrees_east degree_east degrees_e degree_e degreese degreee longitude");
        has_axis[1] |= span_is_among(
            value, "degrees_north degree_north degrees_n degree_n degreesn degreen latitude");
    }
    const double left = at->corner.x + at->right.x / 2;
    const double right = left + at->right.x * (GDALGetRasterXSize(handle) - 1);
    const double top = at->corner.y + at->down.y / 2;
    const double bottom = top + at->down.y * (GDALGetRasterYSize(handle) - 1);
    return has_axis[0] && has_axis[1] && fmax(fabs(left), fabs(right)) <= 360.001 &&
           fmax(fabs(top), fabs(bottom)) <= 90.001;
}

/* As astar_map's `value_metres`. A name may go on, as in "m above sea level". */
static double metres_of(const char *unit) {
    static const struct {
        const char *names;
        double metres;
    } units[] = {{"m metre metres meter meters masl gpm", 1},
                 {"ft foot feet international", 0.3048},
                 {"us ftus us-ft foot_us ft_us us_survey_foot us_survey_feet", 1200 / 3937.0},
                 {"cm centimetre centimetres centimeter centimeters", 0.01},
                 {"dm decimetre decimetres decimeter decimeters", 0.1},
                 {"mm millimetre millimetres millimeter millimeters", 0.001},
                 {"km kilometre kilometres kilometer kilometers", 1000},
                 {"fathom fathoms", 1.8288},
                 {"unknown unspecified none 1", 0}};
    span rest = span_of(unit != NULL ? unit : "");
    const span word = span_take_word(&rest, " ,.(");
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        if (span_is_among(word, units[i].names)) {
            return units[i].metres;
        }
    }
    return word.length > 0 ? (double)NAN : 0;
}

static void describe_raster(gdal_call *call, gdal_dataset *dataset, gdal_grid *grid) {
    grid->has_place = read_place(dataset->handle, &grid->transform);
    const astar_transform at = grid->transform;
    const double area = fabs(at.right.x * at.down.y - at.right.y * at.down.x);
    if (grid->has_place && !(area > 1e-60 && area < 1e60 && isfinite(at.corner.x + at.corner.y))) {
        call_fail(call, ASTAR_ERROR_FORMAT,
                  "its place has no size for a cell; mend it, as with: gdalwarp IN OUT.tif");
    }
    OGRSpatialReferenceH crs = grid->has_place ? GDALGetSpatialRef(dataset->handle) : NULL;
    dataset->crs = crs != NULL ? crs_as_wkt(crs) : NULL;
    if (crs == NULL && grid->has_place && has_axes_in_degrees(dataset->handle, &at)) {
        dataset->crs = CPLStrdup("EPSG:4326");
    }
    grid->crs = dataset->crs;
}

static void describe(gdal_call *call, gdal_dataset *dataset, gdal_purpose purpose, int64_t band,
                     gdal_contents *contents) {
    if (purpose == GDAL_FOR_FEATURES && has_geometry(dataset->handle)) {
        contents->has_features = true;
        return;
    }
    if (purpose == GDAL_FOR_IMAGE && !has_greys(dataset->handle)) {
        call_fail(call, ASTAR_ERROR_FORMAT, "it holds numbers, not greys; open it by itself");
    } else if (purpose == GDAL_FOR_IMAGE ||
               (purpose == GDAL_FOR_MAP && band == 0 && seems_an_image(dataset->handle))) {
        describe_image(dataset, contents);
    } else if (choose_band(call, dataset, band,
                           purpose == GDAL_FOR_MAP ? "choose one with `band`"
                                                   : "copy one out with gdal_translate -b")) {
        describe_raster(call, dataset, &contents->grid);
        contents->value_metres = metres_of(GDALGetRasterUnitType(dataset->band));
    }
    if (call->status == ASTAR_OK) {
        contents->grid.width = GDALGetRasterXSize(dataset->handle);
        contents->grid.height = GDALGetRasterYSize(dataset->handle);
    }
}

/* Listing the files opens the overviews. They are not used, so damage to them does no harm. But an
 * .aux.xml may give them any name, and then they are left alone. */
static char **list_files(GDALDatasetH handle) {
    if (handle == NULL || GDALGetMetadataItem(handle, "OVERVIEW_FILE", "OVERVIEWS") != NULL) {
        return NULL;
    }
    CPLPushErrorHandler(CPLQuietErrorHandler);
    char **const files = GDALGetFileList(handle);
    CPLPopErrorHandler();
    return files;
}

static astar_status finish_opening(gdal_call *call, gdal_dataset **dataset) {
    if (call_end(call) != ASTAR_OK) {
        close_dataset(*dataset);
        *dataset = NULL;
    }
    return call->status;
}

astar_status open_dataset(gdal_file file, gdal_purpose purpose, int64_t band,
                          gdal_dataset **dataset, gdal_contents *contents, astar_error *error) {
    gdal_call call;
    call_begin(&call, DAMAGED, error);
    *contents = (gdal_contents){0};
    *dataset = CPLCalloc(1, sizeof **dataset);
    (*dataset)->handle = open_local(&call, file, (*dataset)->memory_name);
    if ((*dataset)->handle != NULL && has_driver(GDALGetDatasetDriver((*dataset)->handle), "CSV")) {
        (*dataset)->wkt_column = CPLStrdup(file.wkt_column);
    }
    if (call.status == ASTAR_OK) {
        describe(&call, *dataset, purpose, band, contents);
        contents->files = (*dataset)->files = list_files((*dataset)->handle);
    }
    return finish_opening(&call, dataset);
}

astar_status open_values(const gdal_grid *grid, double *values, gdal_dataset **dataset,
                         astar_error *error) {
    gdal_call call;
    call_begin(&call, "GDAL cannot take the raster", error);
    *dataset = CPLCalloc(1, sizeof **dataset);
    (*dataset)->handle = wrap_cells(grid, GDT_Float64, values);
    if (call_check(&call, (*dataset)->handle != NULL)) {
        (*dataset)->band = GDALGetRasterBand((*dataset)->handle, 1);
        GDALSetRasterNoDataValue((*dataset)->band, NAN);
    }
    return finish_opening(&call, dataset);
}

void close_dataset(gdal_dataset *dataset) {
    if (dataset == NULL) {
        return;
    }
    gdal_call call;
    call_begin(&call, "", NULL);
    GDALClose(dataset->handle);
    if (dataset->memory_name[0] != '\0') {
        VSIUnlink(dataset->memory_name);
    }
    CPLFree(dataset->crs);
    CPLFree(dataset->wkt_column);
    CSLDestroy(dataset->files);
    CPLFree(dataset);
    call_end(&call);
}
