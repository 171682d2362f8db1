/* Coordinate systems: naming them, comparing them, and projecting between them. */
#include "files/gdal/module.h"

#include "base/memory.h"

enum {
    MIN_MATCH_CONFIDENCE = 70 /* PROJ's figure for the same system under another name */
};

/* GDAL would also take a URL or a file's name for a system. */
OGRSpatialReferenceH parse_crs(gdal_call *call, const char *text) {
    OGRSpatialReferenceH crs = OSRNewSpatialReference(NULL);
    CPLPushErrorHandler(CPLQuietErrorHandler);
    const bool is_known =
        !STARTS_WITH_CI(text, "/vsi") && OSRSetFromUserInput(crs, text) == OGRERR_NONE;
    CPLPopErrorHandler();
    if (!is_known) {
        call_fail(call, ASTAR_ERROR_ARGUMENT,
                  "'%.200s' is not a known coordinate system; name one like EPSG:4326", text);
        release_crs(crs);
        return NULL;
    }
    OSRSetAxisMappingStrategy(crs, OAMS_TRADITIONAL_GIS_ORDER);
    return crs;
}

static char *export_as(OGRSpatialReferenceH crs, const char *format) {
    char *text = NULL;
    CPLPushErrorHandler(CPLQuietErrorHandler);
    if (OSRExportToWktEx(crs, &text, (const char *[]){format, NULL}) != OGRERR_NONE) {
        CPLFree(text);
        text = NULL;
    }
    CPLPopErrorHandler();
    return text;
}

char *crs_as_wkt(OGRSpatialReferenceH crs) {
    return export_as(crs, "FORMAT=WKT2_2018");
}

/* A .prj gives no EPSG code, so the system is looked up by its definition. */
static OGRSpatialReferenceH parse_prj(gdal_call *call, const char *text) {
    char **const lines = CSLTokenizeString2(text, "\r\n", 0);
    OGRSpatialReferenceH crs = OSRNewSpatialReference(NULL);
    CPLPushErrorHandler(CPLQuietErrorHandler);
    const bool is_known =
        OSRImportFromESRI(crs, lines) == OGRERR_NONE ||
        (strchr(text, '[') != NULL && OSRSetFromUserInput(crs, text) == OGRERR_NONE);
    CPLPopErrorHandler();
    CSLDestroy(lines);
    if (!call_check(call, is_known)) {
        release_crs(crs);
        return NULL;
    }
    int count = 0;
    int *confidence = NULL;
    OGRSpatialReferenceH *const matches = OSRFindMatches(crs, NULL, &count, &confidence);
    if (count > 0 && confidence[0] >= MIN_MATCH_CONFIDENCE &&
        (count == 1 || confidence[1] < confidence[0])) {
        release_crs(crs);
        crs = OSRClone(matches[0]);
    }
    OSRFreeSRSArray(matches);
    CPLFree(confidence);
    return crs;
}

/* Moves a text from GDAL's memory to the caller's. */
static char *hand_over(gdal_call *call, const astar_allocator *memory, char *text) {
    char *const copy = text != NULL ? memory_take(memory, strlen(text) + 1, 1) : NULL;
    if (copy != NULL) {
        memcpy(copy, text, strlen(text) + 1);
    } else if (text != NULL) {
        call_fail(call, ASTAR_ERROR_MEMORY, "out of memory");
    }
    CPLFree(text);
    return copy;
}

astar_status describe_crs(const char *text, bool is_prj, const astar_allocator *memory,
                          gdal_crs *crs, astar_error *error) {
    gdal_call call;
    call_begin(&call,
               is_prj ? "the .prj file beside it names no known coordinate system"
                      : "the coordinate system cannot be read",
               error);
    *crs = (gdal_crs){0};
    OGRSpatialReferenceH parsed = (is_prj ? parse_prj : parse_crs)(&call, text);
    if (parsed != NULL) {
        const bool is_geographic = OSRIsGeographic(parsed);
        crs->full_turn = is_geographic ? full_turn_of(parsed) : 0;
        OGRSpatialReferenceH flat = OSRClone(parsed);
        call_check(&call, OSRDemoteTo2D(flat, NULL) == OGRERR_NONE);
        crs->unit_metres = is_geographic ? 1 : OSRGetLinearUnits(flat, NULL);
        release_crs(flat);
        crs->height_metres =
            OSRIsCompound(parsed) ? OSRGetTargetLinearUnits(parsed, "VERT_CS", NULL) : 0;
        /* Of a system with heights, it is the horizontal part that is named. */
        const char *const horizontal = is_geographic ? "GEOGCS" : "PROJCS";
        const char *const part = OSRIsCompound(parsed) ? horizontal : NULL;
        const char *const authority = OSRGetAuthorityName(parsed, part);
        if (authority != NULL && EQUAL(authority, "EPSG")) {
            crs->epsg = (int32_t)strtol(OSRGetAuthorityCode(parsed, part), NULL, 10);
        }
        crs->wkt = hand_over(&call, memory, crs_as_wkt(parsed));
        crs->prj = hand_over(&call, memory, export_as(parsed, "FORMAT=WKT1_ESRI"));
        call_check(&call, crs->wkt != NULL);
        release_crs(parsed);
    }
    return call_end(&call);
}

bool is_same_crs(const char *one, const char *other) {
    static const char *const options[] = {"IGNORE_DATA_AXIS_TO_SRS_AXIS_MAPPING=YES", NULL};
    gdal_call call;
    call_begin(&call, "", NULL);
    OGRSpatialReferenceH first = parse_crs(&call, one);
    OGRSpatialReferenceH second = parse_crs(&call, other);
    const bool is_same =
        first != NULL && second != NULL && OSRDemoteTo2D(first, NULL) == OGRERR_NONE &&
        OSRDemoteTo2D(second, NULL) == OGRERR_NONE && OSRIsSameEx(first, second, options);
    release_crs(first);
    release_crs(second);
    call_end(&call);
    return is_same;
}

astar_status create_projection(const char *from, const char *to, void **projection,
                               astar_error *error) {
    gdal_call call;
    call_begin(&call, "there is no way from that coordinate system to the map's", error);
    OGRSpatialReferenceH source = parse_crs(&call, from);
    OGRSpatialReferenceH target = parse_crs(&call, to);
    *projection =
        source != NULL && target != NULL ? OCTNewCoordinateTransformation(source, target) : NULL;
    if (!call_check(&call, *projection != NULL)) {
        destroy_projection(*projection);
        *projection = NULL;
    }
    release_crs(source);
    release_crs(target);
    return call_end(&call);
}

void project(void *projection, astar_position *positions, size_t count) {
    enum {
        AT_A_TIME = 256
    };
    CPLPushErrorHandler(CPLQuietErrorHandler);
    for (size_t done = 0; done < count; done += AT_A_TIME) {
        const size_t taken = MIN(count - done, AT_A_TIME);
        double x[AT_A_TIME];
        double y[AT_A_TIME];
        int is_valid[AT_A_TIME];
        for (size_t i = 0; i < taken; i++) {
            x[i] = positions[done + i].x;
            y[i] = positions[done + i].y;
            is_valid[i] = FALSE;
        }
        OCTTransformEx(projection, (int)taken, x, y, NULL, is_valid);
        for (size_t i = 0; i < taken; i++) {
            positions[done + i] =
                is_valid[i] ? (astar_position){x[i], y[i]} : (astar_position){HUGE_VAL, HUGE_VAL};
        }
    }
    CPLPopErrorHandler();
}

void destroy_projection(void *projection) {
    OCTDestroyCoordinateTransformation(projection);
}
