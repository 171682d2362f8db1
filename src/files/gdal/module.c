/* The module's table, and how GDAL is set up around each call. */
#include "files/gdal/module.h"

#include <cpl_http.h>
#include <pthread.h>

ASTAR_VISIBLE const gdal_module ASTAR_GDAL_MODULE = {
    .version = ASTAR_VERSION,
    .size = sizeof(gdal_module),
    .is_raster = is_raster,
    .open = open_dataset,
    .open_values = open_values,
    .close = close_dataset,
    .read_values = read_values,
    .read_greys = read_greys,
    .resample = resample,
    .read_features = read_features,
    .describe_crs = describe_crs,
    .is_same_crs = is_same_crs,
    .create_projection = create_projection,
    .project = project,
    .destroy_projection = destroy_projection,
    .measure_rows = measure_rows,
    .measure_scale = measure_scale,
    .write_geotiff = write_geotiff,
    .convert_paths = convert_paths,
};

/* Left out are web services, databases, catalogues of other datasets, and drivers that start
 * another program. VRT is here because files.c checks its sources. */
/* clang-format off */
static const char *const LOCAL_DRIVERS[] = {
    /* Rasters. */
    "AAIGrid", "ACE2", "ADRG", "AIG", "AirSAR", "ARG", "AVIF", "BAG", "BIGGIF", "BLX", "BMP", "BSB",
    "BT", "BYN", "CALS", "CEOS", "COASP", "COG", "COSAR", "CPG", "CTable2", "CTG", "DIPEx", "DOQ1",
    "DOQ2", "DTED", "ECW", "EHdr", "EIR", "ELAS", "ENVI", "ERS", "ESAT", "ESRIC", "EXR", "FAST",
    "FIT", "FITS", "GenBin", "GFF", "GIF", "GRASSASCIIGrid", "GRIB", "GS7BG", "GSAG", "GSBG", "GSC",
    "GTiff", "GTX", "GXF", "HDF4", "HDF4Image", "HDF5", "HDF5Image", "HEIF", "HF2", "HFA", "ILWIS",
    "IRIS", "ISCE", "ISG", "ISIS2", "ISIS3", "JAXAPALSAR", "JDEM", "JP2OpenJPEG", "JPEG", "JPEGXL",
    "KEA", "KRO", "L1B", "LAN", "LCP", "Leveller", "LOSLAS", "MBTiles", "MEM", "MFF", "MFF2", "MRF",
    "MrSID", "MSGN", "NDF", "netCDF", "NGSGEOID", "NITF", "NTv2", "NWT_GRC", "NWT_GRD", "OZI",
    "PAux", "PCIDSK", "PCRaster", "PDF", "PDS", "PDS4", "PNG", "PNM", "R", "Rasterlite", "RIK",
    "RMF", "ROI_PAC", "RRASTER", "RST", "SAGA", "SAR_CEOS", "SDTS", "SGI", "SIGDEM", "SNODAS", "SRP",
    "SRTMHGT", "Terragen", "TGA", "USGSDEM", "VICAR", "VRT", "WEBP", "XPM", "XYZ", "Zarr", "ZMap",
    /* Vectors. */
    "DGN", "DXF", "ESRI Shapefile", "ESRIJSON", "FlatGeobuf", "GeoJSON", "GeoJSONSeq", "GeoRSS",
    "GML", "GPKG", "GPX", "JML", "KML", "LIBKML", "MapInfo File", "Memory", "OGR_GMT",
    "OpenFileGDB", "Parquet", "S57", "SQLite", "TopoJSON", NULL};
/* clang-format on */

const char *const *local_drivers(void) {
    return LOCAL_DRIVERS;
}

static const char *const SETTINGS[SETTING_COUNT][2] = {
    /* No name passes these two, so the network file systems open nothing. */
    {"CPL_VSIL_CURL_ALLOWED_FILENAME", "none"},
    {"CPL_VSIL_CURL_ALLOWED_EXTENSIONS", ".no-such-extension"},
    {"GDAL_VRT_ENABLE_PYTHON", "NO"},
    {"GDAL_NUM_THREADS", "1"}, /* Other threads would not have these settings. */
    /* With any other value, the missing part of a cut-off file would be made up. */
    {"GDAL_ERROR_ON_LIBJPEG_WARNING", "YES"},
    {"GDAL_ONE_BIG_READ", "NO"},
    {"GTIFF_IGNORE_READ_ERRORS", "NO"},
    {"GTIFF_REPORT_COMPD_CS", "YES"}, /* An older GDAL would drop the unit of the heights. */
    {"AAIGRID_DATATYPE", "Float64"},  /* Its guess may round decimals to whole numbers. */
    {"GDAL_DISABLE_READDIR_ON_OPEN",
     "TRUE"}, /* A sidecar is then found only by the names that we check. */
    {"OGR_GEOJSON_MAX_OBJ_SIZE", "4000"}};

/* A host program that has set GDAL up for itself keeps its choice about PROJ's downloads. */
static void register_drivers(void) {
    if (GDALGetDriverCount() == 0) {
        OSRSetPROJEnableNetwork(FALSE);
    }
    GDALAllRegister();
}

static CPLHTTPResult *refuse_download(const char *url, CSLConstList options,
                                      GDALProgressFunc progress, void *progress_context,
                                      CPLHTTPFetchWriteFunc write, void *write_context,
                                      void *context) {
    (void)url, (void)options, (void)progress, (void)progress_context;
    (void)write, (void)write_context, (void)context;
    CPLHTTPResult *const result = CPLCalloc(1, sizeof *result);
    result->nStatus = 1;
    result->pszErrBuf = CPLStrdup("astar reads local files only");
    return result;
}

/* libtiff only warns of a tag that is cut off, though that may be the place or the no-data value.
 * PROJ reports failures that GDAL then recovers from, so its results are checked instead. */
static void CPL_STDCALL on_error(CPLErr level, CPLErrorNum number, const char *message) {
    gdal_call *const call = CPLGetErrorHandlerUserData();
    const bool is_failure = level >= CE_Failure
                                ? !STARTS_WITH(message, "PROJ")
                                : level == CE_Warning && strstr(message, "IO error") != NULL;
    call->has_cut_text |= level == CE_Warning && strstr(message, "has been truncated") != NULL;
    if (is_failure) {
        call_fail(call, number == CPLE_OutOfMemory ? ASTAR_ERROR_MEMORY : ASTAR_ERROR_FORMAT,
                  "%s: %s", call->context, message);
    }
}

void call_begin(gdal_call *call, const char *context, astar_error *error) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    *call = (gdal_call){.error = error, .context = context};
    CPLPushErrorHandler(CPLQuietErrorHandler);
    pthread_once(&once, register_drivers);
    CPLPushErrorHandlerEx(on_error, call);
    CPLHTTPPushFetchCallback(refuse_download, NULL);
    for (size_t i = 0; i < SETTING_COUNT; i++) {
        const char *const old = CPLGetThreadLocalConfigOption(SETTINGS[i][0], NULL);
        call->old_settings[i] = old != NULL ? CPLStrdup(old) : NULL;
        CPLSetThreadLocalConfigOption(SETTINGS[i][0], SETTINGS[i][1]);
    }
}

astar_status call_end(gdal_call *call) {
    for (size_t i = 0; i < SETTING_COUNT; i++) {
        CPLSetThreadLocalConfigOption(SETTINGS[i][0], call->old_settings[i]);
        CPLFree(call->old_settings[i]);
    }
    CPLHTTPPopFetchCallback();
    CPLPopErrorHandler();
    CPLPopErrorHandler();
    return call->status;
}

bool call_fail(gdal_call *call, astar_status status, const char *format, ...) {
    if (call->status == ASTAR_OK && call->error != NULL) {
        *call->error = (astar_error){0};
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(call->error->message, sizeof call->error->message, format, arguments);
        va_end(arguments);
        for (char *end = call->error->message; (end = strchr(end, '\n')) != NULL;) {
            *end = ' ';
        }
    }
    call->status = call->status == ASTAR_OK ? status : call->status;
    return false;
}

bool call_check(gdal_call *call, bool succeeded) {
    return succeeded ? call->status == ASTAR_OK
                     : call_fail(call, ASTAR_ERROR_FORMAT, "%s", call->context);
}
