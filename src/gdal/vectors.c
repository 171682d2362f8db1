/* Reads vector features, and finds the cells that they touch as `gdal_rasterize -at` does. */
#include "gdal/module.h"

#include <gdal_alg.h>
#include <ogr_api.h>

typedef struct feature_reader {
    gdal_call call;
    const gdal_grid *grid;
    const astar_read_options *options;
    double to_cells[6]; /* the inverse of the grid's transform */
    astar_feature_visitor *visit;
    void *context;
    astar_feature feature; /* the current one */
    astar_rectangle area;  /* the cells around its current shape */
} feature_reader;

static void visit_part(feature_reader *reader) {
    const astar_status status = reader->visit(reader->context, &reader->feature);
    if (status != ASTAR_OK) {
        call_fail(&reader->call, status, "reading its features was stopped");
    }
}

/* The cells around a shape, with a margin. False if none are on the grid. */
static bool find_area(feature_reader *reader, OGRGeometryH shape) {
    OGREnvelope bounds;
    OGR_G_GetEnvelope(shape, &bounds);
    astar_position low = {HUGE_VAL, HUGE_VAL};
    astar_position high = {-HUGE_VAL, -HUGE_VAL};
    for (int corner = 0; corner < 4; corner++) {
        astar_position at;
        GDALApplyGeoTransform(reader->to_cells, corner % 2 == 0 ? bounds.MinX : bounds.MaxX,
                              corner < 2 ? bounds.MinY : bounds.MaxY, &at.x, &at.y);
        low = (astar_position){fmin(low.x, at.x), fmin(low.y, at.y)};
        high = (astar_position){fmax(high.x, at.x), fmax(high.y, at.y)};
    }
    low = (astar_position){fmax(floor(low.x) - 1, 0), fmax(floor(low.y) - 1, 0)};
    high = (astar_position){fmin(floor(high.x) + 2, reader->grid->width),
                            fmin(floor(high.y) + 2, reader->grid->height)};
    if (!(low.x < high.x && low.y < high.y)) {
        return false;
    }
    reader->area = (astar_rectangle){(int32_t)low.x, (int32_t)low.y, (int32_t)(high.x - low.x),
                                     (int32_t)(high.y - low.y)};
    return true;
}

/* The whole grid's transform is used, so that a vertex on a border rounds as it would there. */
/* NOLINTNEXTLINE(readability-non-const-parameter): GDAL chooses the signature. */
static int to_area(void *context, int is_inverse, int count, double *x, double *y, double *z,
                   int *succeeded) {
    feature_reader *const reader = context;
    (void)is_inverse, (void)z;
    for (int i = 0; i < count; i++) {
        GDALApplyGeoTransform(reader->to_cells, x[i], y[i], &x[i], &y[i]);
        x[i] -= reader->area.x;
        y[i] -= reader->area.y;
        succeeded[i] = TRUE;
    }
    return TRUE;
}

static void visit_runs(feature_reader *reader, const uint8_t *row, int32_t y) {
    const uint8_t *const end = row + reader->area.width;
    const uint8_t *first = NULL;
    for (const uint8_t *after = row; reader->call.status == ASTAR_OK &&
                                     (first = memchr(after, 1, (size_t)(end - after))) != NULL;) {
        after = memchr(first, 0, (size_t)(end - first));
        after = after != NULL ? after : end;
        reader->feature.cells = (astar_rectangle){reader->area.x + (int32_t)(first - row),
                                                  reader->area.y + y, (int32_t)(after - first), 1};
        visit_part(reader);
    }
}

/* Burns a line or a polygon into a raster that just holds it. */
static void visit_shape(feature_reader *reader, OGRGeometryH shape) {
    if (!find_area(reader, shape)) {
        return;
    }
    const gdal_grid area = {.width = reader->area.width, .height = reader->area.height};
    uint8_t *const cells = VSI_CALLOC_VERBOSE((size_t)area.width, (size_t)area.height);
    GDALDatasetH target = cells != NULL ? wrap_cells(&area, GDT_Byte, cells) : NULL;
    char all_touched[] = "ALL_TOUCHED=TRUE";
    call_check(&reader->call,
               target != NULL &&
                   GDALRasterizeGeometries(target, 1, (int[]){1}, 1, &shape, to_area, reader,
                                           (double[]){1}, (char *[]){all_touched, NULL}, NULL,
                                           NULL) == CE_None);
    GDALClose(target);
    reader->feature.kind = ASTAR_FEATURE_SHAPE;
    for (int32_t y = 0; cells != NULL && y < area.height; y++) {
        visit_runs(reader, cells + (size_t)y * (size_t)area.width, y);
    }
    VSIFree(cells);
}

/* NOLINTNEXTLINE(misc-no-recursion): GDAL limits how deep collections nest. */
static void visit_geometry(feature_reader *reader, OGRGeometryH geometry) {
    const OGRwkbGeometryType type = wkbFlatten(OGR_G_GetGeometryType(geometry));
    if (OGR_G_IsEmpty(geometry) || reader->call.status != ASTAR_OK) {
        return;
    }
    if (type == wkbPoint) {
        reader->feature.kind = ASTAR_FEATURE_POINT;
        reader->feature.position =
            (astar_position){OGR_G_GetX(geometry, 0), OGR_G_GetY(geometry, 0)};
        visit_part(reader);
    } else if (OGR_GT_IsSubClassOf(type, wkbGeometryCollection)) {
        for (int i = 0; i < OGR_G_GetGeometryCount(geometry); i++) {
            visit_geometry(reader, OGR_G_GetGeometryRef(geometry, i));
        }
    } else {
        visit_shape(reader, geometry);
    }
}

/* A feature that cannot be projected is far from the map. */
static void visit_feature(feature_reader *reader, OGRFeatureH feature,
                          OGRCoordinateTransformationH projection) {
    OGRGeometryH stored = OGR_F_GetGeometryRef(feature);
    OGRGeometryH geometry = stored != NULL ? OGR_G_GetLinearGeometry(stored, 0, NULL) : NULL;
    CPLPushErrorHandler(CPLQuietErrorHandler);
    const bool is_placed =
        geometry != NULL &&
        (projection == NULL || OGR_G_Transform(geometry, projection) == OGRERR_NONE);
    CPLPopErrorHandler();
    if (is_placed) {
        visit_geometry(reader, geometry);
    }
    OGR_G_DestroyGeometry(geometry);
}

enum {
    NO_FIELD = -1,
    KEY_FIELD = -2 /* such as a GeoPackage's fid, which GDAL does not list among the fields */
};

static int find_id_field(const feature_reader *reader, OGRLayerH layer) {
    const char *const name = reader->options->id;
    OGRFeatureDefnH fields = OGR_L_GetLayerDefn(layer);
    const int found = name != NULL ? OGR_FD_GetFieldIndex(fields, name) : NO_FIELD;
    if (name == NULL || found >= 0) {
        return found;
    }
    if (EQUAL(name, "fid") || EQUAL(name, OGR_L_GetFIDColumn(layer))) {
        return KEY_FIELD;
    }
    char names[256] = "";
    for (int i = 0; i < OGR_FD_GetFieldCount(fields); i++) {
        CPLStrlcat(names, i > 0 ? ", " : "", sizeof names);
        CPLStrlcat(names, OGR_Fld_GetNameRef(OGR_FD_GetFieldDefn(fields, i)), sizeof names);
    }
    note(reader->options, "it has no attribute '%.100s' for `id`; it has %s", name,
         names[0] != '\0' ? names : "none");
    return NO_FIELD;
}

/* NULL if the layer's coordinates are to be taken as they are. */
static OGRCoordinateTransformationH projection_for(feature_reader *reader, OGRLayerH layer) {
    OGRSpatialReferenceH source = OGR_L_GetSpatialRef(layer);
    /* A GeoPackage has made-up systems for layers that have none. */
    const char *const name = source != NULL ? OSRGetName(source) : NULL;
    const bool is_stated = name != NULL && !STARTS_WITH_CI(name, "Undefined ");
    if (is_stated != (reader->grid->crs != NULL)) {
        note(reader->options,
             "%s names no coordinate system, so the features are taken to be in the map's "
             "coordinates",
             is_stated ? "the map" : "it");
    }
    OGRSpatialReferenceH target =
        is_stated && reader->grid->crs != NULL ? parse_crs(&reader->call, reader->grid->crs) : NULL;
    if (target == NULL) {
        return NULL;
    }
    reader->call.context = "there is no way from its coordinate system to the map's";
    OGRCoordinateTransformationH projection = OCTNewCoordinateTransformation(source, target);
    call_check(&reader->call, projection != NULL);
    reader->call.context = DAMAGED;
    OSRRelease(target);
    return projection;
}

static void visit_layer(feature_reader *reader, GDALDatasetH handle, OGRLayerH layer) {
    const int id_field = find_id_field(reader, layer);
    OGRCoordinateTransformationH projection = projection_for(reader, layer);
    const GIntBig stated_count = OGR_L_GetFeatureCount(layer, FALSE);
    GIntBig count = 0;
    OGR_L_ResetReading(layer);
    for (OGRFeatureH feature;
         reader->call.status == ASTAR_OK && (feature = OGR_L_GetNextFeature(layer)) != NULL;
         count++) {
        char key[32];
        snprintf(key, sizeof key, "%lld", (long long)OGR_F_GetFID(feature));
        reader->feature.id = id_field == KEY_FIELD ? key : NULL;
        if (id_field >= 0) {
            reader->feature.id = OGR_F_GetFieldAsString(feature, id_field);
        }
        visit_feature(reader, feature, projection);
        reader->feature.id = NULL;
        reader->feature.number++;
        OGR_F_Destroy(feature);
    }
    /* A FlatGeobuf that is cut between two features ends without an error. */
    call_check(&reader->call,
               count >= stated_count || !has_driver(GDALGetDatasetDriver(handle), "FlatGeobuf"));
    OCTDestroyCoordinateTransformation(projection);
}

/* GDAL lists the vertices of a GPX file's routes and tracks again, as layers of points. */
static bool is_wanted(GDALDatasetH handle, OGRLayerH layer) {
    const bool repeats_vertices = has_driver(GDALGetDatasetDriver(handle), "GPX") &&
                                  strstr(OGR_L_GetName(layer), "_points") != NULL;
    if (OGR_L_GetGeomType(layer) == wkbNone || repeats_vertices) {
        return false;
    }
    OGR_L_ResetReading(layer);
    OGRFeatureH first = OGR_L_GetNextFeature(layer);
    OGR_F_Destroy(first);
    return first != NULL;
}

astar_status read_features(gdal_dataset *dataset, const gdal_grid *onto,
                           const astar_read_options *options, astar_feature_visitor *visit,
                           void *context, uint64_t *count, astar_error *error) {
    feature_reader reader = {.grid = onto, .options = options, .visit = visit, .context = context};
    call_begin(&reader.call, DAMAGED, error);
    double terms[6];
    to_geotransform(&onto->transform, terms);
    call_check(&reader.call, GDALInvGeoTransform(terms, reader.to_cells));
    char names[256] = "";
    int layers = 0;
    for (int i = 0; reader.call.status == ASTAR_OK && i < GDALDatasetGetLayerCount(dataset->handle);
         i++) {
        OGRLayerH layer = GDALDatasetGetLayer(dataset->handle, i);
        if (is_wanted(dataset->handle, layer)) {
            CPLStrlcat(names, layers++ > 0 ? ", " : "", sizeof names);
            CPLStrlcat(names, OGR_L_GetName(layer), sizeof names);
            visit_layer(&reader, dataset->handle, layer);
        }
    }
    if (layers > 1) {
        note(options,
             "all its %d layers are read (%s); to use one, copy it out with: ogr2ogr OUT.gpkg IN "
             "LAYER",
             layers, names);
    }
    *count = reader.feature.number;
    return call_end(&reader.call);
}
