/* Opens a file after two checks that GDAL does not make: that the file and its sources are local,
 * and that it is not cut off. */
#include "files/gdal/module.h"

#include <cpl_minixml.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    NETCDF_PADDING = 1 << 16,
    MAX_VRT_DEPTH = 8 /* This also ends the check of a VRT that is its own source. */
};

static bool is_local(const char *name) {
    struct stat status;
    return !STARTS_WITH_CI(name, "/vsi") && stat(name, &status) == 0 &&
           (S_ISREG(status.st_mode) || S_ISDIR(status.st_mode));
}

/* How long a file must be, for the formats whose drivers fill a short one up with zeros. */
static double needed_bytes(GDALDriverH driver, const char *name) {
    if (has_driver(driver, "PCIDSK")) {
        char blocks[17] = "";
        VSILFILE *const file = VSIFOpenL(name, "rb");
        if (file != NULL) {
            VSIFSeekL(file, 16, SEEK_SET);
            VSIFReadL(blocks, 1, sizeof blocks - 1, file);
            VSIFCloseL(file);
        }
        return 512 * CPLAtof(blocks);
    }
    const bool is_envi = has_driver(driver, "ENVI");
    GDALDatasetH handle = is_envi || has_driver(driver, "PCRaster")
                              ? GDALOpenEx(name, GDAL_OF_RASTER, local_drivers(), NULL, NULL)
                              : NULL;
    double bytes = 0;
    if (handle != NULL && GDALGetRasterCount(handle) > 0) {
        char **const header = GDALGetMetadata(handle, "ENVI");
        bytes = CPLAtof(CSLFetchNameValueDef(header, "header_offset", is_envi ? "0" : "256")) +
                (double)GDALGetRasterXSize(handle) * GDALGetRasterYSize(handle) *
                    GDALGetRasterCount(handle) *
                    GDALGetDataTypeSizeBytes(GDALGetRasterDataType(GDALGetRasterBand(handle, 1)));
        bytes = CPLAtof(CSLFetchNameValueDef(header, "file_compression", "0")) == 0 ? bytes : 0;
    }
    GDALClose(handle);
    return bytes;
}

/* Mixes into a checksum the last cell of the last band. Rows may be stored from either end. */
static bool add_last_cells(GDALDatasetH handle, uint64_t *checksum) {
    const int bands = handle != NULL ? GDALGetRasterCount(handle) : 0;
    bool is_read = handle != NULL;
    for (int end = 0; bands > 0 && end < 2; end++) {
        uint64_t bits = 0;
        is_read = is_read && GDALRasterIO(GDALGetRasterBand(handle, bands), GF_Read,
                                          GDALGetRasterXSize(handle) - 1,
                                          end * (GDALGetRasterYSize(handle) - 1), 1, 1, &bits, 1, 1,
                                          GDT_Float64, 0, 0) == CE_None;
        *checksum = *checksum * 31 + bits;
    }
    return is_read;
}

/* The same for every variable of a netCDF file. */
static bool sum_last_cells(const char *name, uint64_t *checksum) {
    static const char *const drivers[] = {"netCDF", NULL};
    GDALDatasetH handle = GDALOpenEx(name, GDAL_OF_RASTER, drivers, NULL, NULL);
    bool is_read = add_last_cells(handle, checksum);
    char **const parts = handle != NULL ? GDALGetMetadata(handle, "SUBDATASETS") : NULL;
    for (int i = 0; is_read && parts != NULL && i < CSLCount(parts); i += 2) {
        GDALDatasetH part =
            GDALOpenEx(CPLParseNameValue(parts[i], NULL), GDAL_OF_RASTER, drivers, NULL, NULL);
        is_read = add_last_cells(part, checksum);
        GDALClose(part);
    }
    GDALClose(handle);
    return is_read;
}

/* libnetcdf reads zeros past the end of a classic file. So the file is mapped into memory with
 * other bytes after it. If that changes a variable's last cell, the cell is not in the file. */
static bool is_whole_netcdf(const char *name) {
    const int descriptor = open(name, O_RDONLY);
    if (descriptor < 0) {
        return true;
    }
    const size_t size = (size_t)lseek(descriptor, 0, SEEK_END);
    const int access = PROT_READ | PROT_WRITE;
    uint8_t *const bytes = mmap(NULL, size + NETCDF_PADDING, access,
                                MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    bool is_whole = true;
    if (bytes != MAP_FAILED &&
        mmap(bytes, size, access, MAP_PRIVATE | MAP_FIXED | MAP_NORESERVE, descriptor, 0) ==
            bytes &&
        memcmp(bytes, "CDF", 3) == 0) {
        memset(bytes + size, 1, NETCDF_PADDING);
        char padded[MEMORY_NAME_SIZE];
        name_in_memory(padded, bytes);
        VSIFCloseL(VSIFileFromMemBuffer(padded, bytes, size + NETCDF_PADDING, FALSE));
        uint64_t sums[2] = {0, 0};
        is_whole = sum_last_cells(name, &sums[0]) && sum_last_cells(padded, &sums[1]) &&
                   sums[0] == sums[1];
        VSIUnlink(padded);
    }
    if (bytes != MAP_FAILED) {
        munmap(bytes, size + NETCDF_PADDING);
    }
    close(descriptor);
    return is_whole;
}

static bool check_whole(gdal_call *call, GDALDriverH driver, const char *name) {
    VSIStatBufL status;
    const bool is_whole =
        has_driver(driver, "netCDF")
            ? is_whole_netcdf(name)
            : VSIStatL(name, &status) != 0 || (double)status.st_size >= needed_bytes(driver, name);
    return is_whole ? call->status == ASTAR_OK
                    : call_fail(call, ASTAR_ERROR_FORMAT,
                                "%s is truncated: it ends before the last cell that its header "
                                "tells of",
                                CPLGetFilename(name));
}

static bool check_file(gdal_call *call, const char *name, GDALDriverH driver, int depth);

/* GDAL passes over a damaged .aux.xml in silence, though it may hold the no-data value. */
static bool check_aux_xml(gdal_call *call, const char *name) {
    char *const sidecar = CPLStrdup(CPLSPrintf("%s.aux.xml", name));
    if (is_local(sidecar)) {
        CPLPushErrorHandler(CPLQuietErrorHandler);
        CPLXMLNode *const tree = CPLParseXMLFile(sidecar);
        CPLPopErrorHandler();
        if (tree == NULL) {
            call_fail(call, ASTAR_ERROR_FORMAT,
                      "%s, beside it, is damaged or truncated; mend or remove that file",
                      CPLGetFilename(sidecar));
        }
        CPLDestroyXMLNode(tree);
    }
    CPLFree(sidecar);
    return call->status == ASTAR_OK;
}

/* GDAL opens the files that a raster refers to with the first of all its drivers that knows them.
 * That must be a local one. */
static GDALDriverH driver_of_part(const char *name) {
    GDALDriverH local = GDALIdentifyDriverEx(name, GDAL_OF_RASTER, local_drivers(), NULL);
    return local != NULL && GDALIdentifyDriverEx(name, GDAL_OF_RASTER, NULL, NULL) == local ? local
                                                                                            : NULL;
}

/* A mask or an overview beside a raster may itself be a VRT. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static bool check_sidecars(gdal_call *call, const char *name, int depth) {
    static const char *const endings[] = {".msk", ".MSK", ".ovr", ".OVR"};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        char *const sidecar = CPLStrdup(CPLSPrintf("%s%s", name, endings[i]));
        GDALDriverH driver = is_local(sidecar) ? driver_of_part(sidecar) : NULL;
        if (driver != NULL) {
            check_file(call, sidecar, driver, depth + 1);
        } else if (is_local(sidecar)) {
            call_fail(call, ASTAR_ERROR_FORMAT,
                      "%s, beside it, is damaged or no local raster; mend or remove that file",
                      CPLGetFilename(sidecar));
        }
        CPLFree(sidecar);
    }
    return call->status == ASTAR_OK;
}

/* A variable of a local file, written as NETCDF:"file":variable, is a local source too. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static bool check_source(gdal_call *call, const CPLXMLNode *node, const char *folder, bool is_raw,
                         int depth) {
    const char *const text = CPLGetXMLValue(node, NULL, "");
    const bool is_variable = STARTS_WITH_CI(text, "NETCDF:\"") || STARTS_WITH_CI(text, "HDF5:\"");
    char *const file = CPLStrdup(is_variable ? strchr(text, '"') + 1 : text);
    file[strcspn(file, is_variable ? "\"" : "")] = '\0';
    const bool is_relative =
        CPLAtof(CPLGetXMLValue(node, "relativeToVRT", is_raw ? "1" : "0")) != 0;
    char *const name = CPLStrdup(is_relative ? CPLProjectRelativeFilename(folder, file) : file);
    /* GDAL would take a colon or a bracket for the syntax of a connection or of an inline VRT. */
    if (!is_local(name) || (name[0] != '/' && name[strcspn(name, ":/")] == ':') ||
        strchr(name, '<') != NULL) {
        call_fail(call, ASTAR_ERROR_FORMAT, "its source '%.300s' is not an existing local file",
                  text);
    } else if (!is_raw) {
        GDALDriverH driver = driver_of_part(name);
        if (driver == NULL) {
            call_fail(call, ASTAR_ERROR_FORMAT, "its source '%.300s' is not a local raster", text);
        } else {
            check_file(call, name, driver, depth + 1);
        }
    }
    CPLFree(name);
    CPLFree(file);
    return call->status == ASTAR_OK;
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static bool check_sources(gdal_call *call, const CPLXMLNode *node, const char *folder, bool is_raw,
                          int depth) {
    for (; node != NULL && call->status == ASTAR_OK; node = node->psNext) {
        const char *const key = CPLGetXMLValue(node, "key", "");
        if (node->eType == CXT_Text) {
            if (STARTS_WITH_CI(node->pszValue, "/vsi")) {
                call_fail(call, ASTAR_ERROR_FORMAT, "'%.300s' is not a local file", node->pszValue);
            }
        } else if (EQUAL(node->pszValue, "SourceFilename") ||
                   EQUAL(node->pszValue, "SourceDataset") || EQUAL(node->pszValue, "DEMPath") ||
                   EQUAL(key, "X_DATASET") || EQUAL(key, "Y_DATASET")) {
            check_source(call, node, folder, is_raw, depth);
        } else {
            check_sources(call, node->psChild, folder,
                          EQUAL(node->pszValue, "VRTRasterBand") &&
                              EQUAL(CPLGetXMLValue(node, "subClass", ""), "VRTRawRasterBand"),
                          depth);
        }
    }
    return call->status == ASTAR_OK;
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static bool check_file(gdal_call *call, const char *name, GDALDriverH driver, int depth) {
    if (!has_driver(driver, "VRT")) {
        return check_whole(call, driver, name) && check_aux_xml(call, name) &&
               check_sidecars(call, name, depth);
    }
    if (depth > MAX_VRT_DEPTH) {
        return call_fail(call, ASTAR_ERROR_FORMAT, "its sources are VRTs over %d deep, or a loop",
                         MAX_VRT_DEPTH);
    }
    /* GDAL looks for the sources of a linked VRT beside the link's target. */
    const bool is_inline = name[0] == '<';
    char *const target = is_inline ? NULL : realpath(name, NULL);
    char *const folder = CPLStrdup(target != NULL ? CPLGetPath(target) : "");
    CPLXMLNode *const tree = is_inline ? CPLParseXMLString(name) : CPLParseXMLFile(name);
    if (call_check(call, tree != NULL)) {
        check_sources(call, tree, folder, false, depth);
    }
    CPLDestroyXMLNode(tree);
    CPLFree(folder);
    free(target);
    return call->status == ASTAR_OK;
}

/* The name to give GDAL. "./" keeps it from reading a relative name as a URL or a connection. */
static char *name_for(gdal_file file, char *memory_name) {
    if (file.path != NULL) {
        return CPLStrdup(CPLSPrintf("%s%s", file.path[0] == '/' ? "" : "./", file.path));
    }
    /* A VRT from a pipe is passed as text, so that its sources are in the working directory. */
    static const char vrt[] = "<VRTDataset";
    if (file.size >= sizeof vrt && memcmp(file.bytes, vrt, sizeof vrt - 1) == 0) {
        return memcpy(CPLCalloc(file.size + 1, 1), file.bytes, file.size);
    }
    name_in_memory(memory_name, memory_name);
    VSIFCloseL(VSIFileFromMemBuffer(memory_name, file.bytes, file.size, FALSE));
    return CPLStrdup(memory_name);
}

/* The XYZ driver would take any matrix with three columns. */
static GDALDriverH driver_for(const char *name, unsigned kinds) {
    GDALDriverH driver = GDALIdentifyDriverEx(name, kinds, local_drivers(), NULL);
    return has_driver(driver, "XYZ") && !EQUAL(CPLGetExtension(name), "xyz") ? NULL : driver;
}

bool is_raster(const char *path) {
    gdal_call call;
    call_begin(&call, "", NULL);
    char *const name = name_for((gdal_file){.path = path}, NULL);
    const bool is_known = is_local(path) && driver_for(name, GDAL_OF_RASTER) != NULL;
    CPLFree(name);
    call_end(&call);
    return is_known;
}

static GDALDatasetH open_table(gdal_call *call, const char *name, const char *wkt_column) {
    static const char *const drivers[] = {"CSV", NULL};
    char *const column = CPLStrdup(CPLSPrintf("GEOM_POSSIBLE_NAMES=%s", wkt_column));
    char *const table = CPLStrdup(CPLSPrintf("CSV:%s", name));
    GDALDatasetH handle = GDALOpenEx(table, GDAL_OF_VECTOR, drivers,
                                     (const char *[]){column, "HEADERS=YES", NULL}, NULL);
    if (handle == NULL) {
        call_fail(call, ASTAR_ERROR_FORMAT,
                  "GDAL reads a table of shapes only with two columns or more; add one of names");
    }
    CPLFree(table);
    CPLFree(column);
    return handle;
}

GDALDatasetH open_local(gdal_call *call, gdal_file file, char *memory_name) {
    const unsigned kinds = GDAL_OF_RASTER | GDAL_OF_VECTOR;
    if (file.path != NULL && !is_local(file.path)) {
        call_fail(call, ASTAR_ERROR_IO, "it is not an existing local file");
        return NULL;
    }
    char *const name = name_for(file, memory_name);
    GDALDriverH driver = driver_for(name, kinds);
    GDALDatasetH handle = NULL;
    if (driver == NULL && file.wkt_column != NULL) {
        handle = open_table(call, name, file.wkt_column);
    } else if (driver == NULL) {
        call_fail(call, ASTAR_ERROR_UNSUPPORTED, "GDAL does not know it as a local file");
    } else if (file.path == NULL &&
               (has_driver(driver, "HDF5") || has_driver(driver, "HDF5Image"))) {
        /* From memory, GDAL reads netCDF-4 as plain HDF5, without its place and upside down. */
        call_fail(call, ASTAR_ERROR_FORMAT,
                  "netCDF-4 and HDF5 cannot be piped; give the file's name");
    } else if (check_file(call, name, driver, 0)) {
        handle = GDALOpenEx(name, kinds, local_drivers(), NULL, NULL);
        call_check(call, handle != NULL);
    }
    CPLFree(name);
    return handle;
}
