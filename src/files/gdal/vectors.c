/* Reads vector features, and finds the cells that they touch as `gdal_rasterize -at` does. Points
 * are visited as they are read. Lines and polygons are gathered, and burnt into one raster at the
 * end. */
#include "files/gdal/module.h"

#include "base/array.h"
#include "world/map/longitudes.h"

#include <gdal_alg.h>

/* A line or a polygon. */
typedef struct shape {
    OGRGeometryH geometry;
    uint64_t number; /* of its feature */
    char *id;
} shape;

typedef struct feature_reader {
    gdal_call call;
    const gdal_grid *grid;
    const astar_read_options *options;
    OGRGeometryH outline; /* of the grid */
    gdal_feature_visitor visitor;
    shape_projection projection; /* of the current layer; all zeros if it needs none */
    astar_feature feature;       /* the current one */
    bool is_on_grid;             /* whether any part of that is */
    uint64_t skipped;
    shape *shapes;
    size_t shape_count;
    size_t shape_capacity;
} feature_reader;

static void visit_part(feature_reader *reader, const astar_feature *part) {
    const astar_status status = reader->visitor.visit(reader->visitor.context, part);
    if (status != ASTAR_OK) {
        call_fail(&reader->call, status, "reading its features was stopped");
    }
}

static OGRGeometryH outline_of(const gdal_grid *grid) {
    double terms[6];
    to_geotransform(&grid->transform, terms);
    OGRGeometryH ring = OGR_G_CreateGeometry(wkbLinearRing);
    for (int corner = 0; corner <= 4; corner++) {
        astar_position at;
        GDALApplyGeoTransform(terms, corner == 1 || corner == 2 ? grid->width : 0,
                              corner == 2 || corner == 3 ? grid->height : 0, &at.x, &at.y);
        OGR_G_AddPoint_2D(ring, at.x, at.y);
    }
    OGRGeometryH outline = OGR_G_CreateGeometry(wkbPolygon);
    OGR_G_AddGeometryDirectly(outline, ring);
    return outline;
}

/* A polygon that GEOS finds invalid can still be burnt, so it is kept. */
static void keep_shape(feature_reader *reader, OGRGeometryH geometry) {
    CPLPushErrorHandler(CPLQuietErrorHandler);
    CPLErrorReset();
    const bool is_on_grid =
        OGR_G_Intersects(reader->outline, geometry) || CPLGetLastErrorType() != CE_None;
    CPLPopErrorHandler();
    if (!is_on_grid) {
        return;
    }
    if (!ARRAY_RESERVE(&LIBC_MEMORY, reader->shapes, reader->shape_capacity,
                       reader->shape_count + 1)) {
        call_fail(&reader->call, ASTAR_ERROR_MEMORY, "out of memory");
        return;
    }
    const char *const id = reader->feature.id;
    reader->shapes[reader->shape_count++] =
        (shape){OGR_G_Clone(geometry), reader->feature.number, id != NULL ? CPLStrdup(id) : NULL};
    reader->is_on_grid = true;
}

static void keep_turned_shape(feature_reader *reader, OGRGeometryH geometry) {
    const double full_turn = reader->visitor.map->full_turn;
    keep_shape(reader, geometry);
    for (size_t i = 1; i < count_turns(full_turn); i++) {
        shift_shape(geometry, turn_shift(i, full_turn) - turn_shift(i - 1, full_turn));
        keep_shape(reader, geometry);
    }
}

static void keep_projected_shape(feature_reader *reader, OGRGeometryH geometry) {
    const double full_turn = reader->projection.full_turn;
    for (size_t i = 0; i < count_turns(full_turn); i++) {
        if (i > 0) {
            shift_shape(geometry, turn_shift(i, full_turn) - turn_shift(i - 1, full_turn));
        }
        OGRGeometryH projected = project_shape(&reader->projection, geometry);
        if (projected != NULL && !OGR_G_IsEmpty(projected)) {
            keep_turned_shape(reader, projected);
        }
        OGR_G_DestroyGeometry(projected);
    }
}

/* Gives each cell the number of the first shape that touches it, from 1. The last to be burnt wins,
 * so they go in reverse. */
static void burn_shapes(feature_reader *reader, uint32_t *cells) {
    const size_t count = reader->shape_count;
    OGRGeometryH *const geometries = CPLCalloc(count, sizeof *geometries);
    double *const numbers = CPLCalloc(count, sizeof *numbers);
    for (size_t i = 0; i < count; i++) {
        geometries[i] = reader->shapes[count - 1 - i].geometry;
        numbers[i] = (double)(count - i);
    }
    const gdal_grid grid = {reader->grid->width, reader->grid->height, true,
                            reader->grid->transform, NULL};
    GDALDatasetH target = wrap_cells(&grid, GDT_UInt32, cells);
    char all_touched[] = "ALL_TOUCHED=TRUE";
    call_check(&reader->call,
               target != NULL &&
                   GDALRasterizeGeometries(target, 1, (int[]){1}, (int)count, geometries, NULL,
                                           NULL, numbers, (char *[]){all_touched, NULL}, NULL,
                                           NULL) == CE_None);
    GDALClose(target);
    CPLFree(geometries);
    CPLFree(numbers);
}

static void visit_shapes(feature_reader *reader) {
    const int32_t width = reader->grid->width;
    uint32_t *const cells =
        VSI_CALLOC_VERBOSE((size_t)width * (size_t)reader->grid->height, sizeof *cells);
    if (cells == NULL) {
        return;
    }
    burn_shapes(reader, cells);
    const uint32_t *row = cells;
    for (int32_t y = 0; y < reader->grid->height; y++, row += width) {
        for (int32_t first = 0, after = 0; reader->call.status == ASTAR_OK && first < width;
             first = after) {
            while (after < width && row[after] == row[first]) {
                after++;
            }
            if (row[first] > 0) {
                const shape *const owner = &reader->shapes[row[first] - 1];
                visit_part(reader, &(astar_feature){.kind = ASTAR_FEATURE_SHAPE,
                                                    .number = owner->number,
                                                    .id = owner->id,
                                                    .cells = {first, y, after - first, 1}});
            }
        }
    }
    VSIFree(cells);
}

static void visit_point(feature_reader *reader, OGRGeometryH point) {
    astar_feature part = reader->feature;
    astar_point cell;
    part.kind = ASTAR_FEATURE_POINT;
    part.position = (astar_position){OGR_G_GetX(point, 0), OGR_G_GetY(point, 0)};
    if (reader->projection.of_points != NULL) {
        project(reader->projection.of_points, &part.position, 1);
    }
    if (reader->visitor.find_cell(reader->visitor.map, part.position, &cell)) {
        part.cells = (astar_rectangle){cell.x, cell.y, 1, 1};
        reader->is_on_grid = true;
        visit_part(reader, &part);
    }
}

/* NOLINTNEXTLINE(misc-no-recursion): GDAL limits how deep collections nest. */
static void visit_geometry(feature_reader *reader, OGRGeometryH geometry) {
    const OGRwkbGeometryType type = wkbFlatten(OGR_G_GetGeometryType(geometry));
    if (OGR_G_IsEmpty(geometry) || reader->call.status != ASTAR_OK) {
        return;
    }
    if (type == wkbPoint) {
        visit_point(reader, geometry);
    } else if (OGR_GT_IsSubClassOf(type, wkbGeometryCollection)) {
        for (int i = 0; i < OGR_G_GetGeometryCount(geometry); i++) {
            visit_geometry(reader, OGR_G_GetGeometryRef(geometry, i));
        }
    } else {
        (reader->projection.of_points != NULL ? keep_projected_shape : keep_turned_shape)(reader,
                                                                                          geometry);
    }
}

/* GDAL gives a row no shape if it cannot read its text. */
static void check_text(feature_reader *reader, OGRFeatureH feature, const char *wkt_column) {
    const int field = wkt_column != NULL ? OGR_F_GetFieldIndex(feature, wkt_column) : -1;
    const char *const text = field >= 0 ? OGR_F_GetFieldAsString(feature, field) : "";
    const unsigned long long number = reader->feature.number + 1;
    if (OGR_F_GetGeometryRef(feature) == NULL && text[0] != '\0') {
        call_fail(
            &reader->call, ASTAR_ERROR_FORMAT,
            "row %llu below the header is no shape in WKT: %.60s; a shape with commas needs quotes",
            number, text);
    }
    if (reader->feature.id != NULL && !CPLIsUTF8(reader->feature.id, -1)) {
        call_fail(&reader->call, ASTAR_ERROR_FORMAT,
                  "the name of feature %llu, '%.40s', is not UTF-8", number, reader->feature.id);
    }
}

static void visit_feature(feature_reader *reader, OGRFeatureH feature) {
    OGRGeometryH stored = OGR_F_GetGeometryRef(feature);
    OGRGeometryH geometry = stored != NULL ? OGR_G_GetLinearGeometry(stored, 0, NULL) : NULL;
    reader->is_on_grid = false;
    if (geometry != NULL) {
        visit_geometry(reader, geometry);
    }
    reader->skipped += !reader->is_on_grid;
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

static void begin_projection(feature_reader *reader, OGRLayerH layer, bool is_text) {
    OGRSpatialReferenceH given = is_text && reader->options->crs != NULL
                                     ? parse_crs(&reader->call, reader->options->crs)
                                     : NULL;
    OGRSpatialReferenceH source = given != NULL ? given : OGR_L_GetSpatialRef(layer);
    /* A GeoPackage has made-up systems for layers that have none. */
    const char *const name = source != NULL ? OSRGetName(source) : NULL;
    const bool is_stated = name != NULL && !STARTS_WITH_CI(name, "Undefined ");
    if (is_stated != (reader->grid->crs != NULL) && !is_text) {
        note(reader->options,
             "%s names no coordinate system, so the features are taken to be in the map's "
             "coordinates",
             is_stated ? "the map" : "it");
    }
    OGRSpatialReferenceH target =
        is_stated && reader->grid->crs != NULL ? parse_crs(&reader->call, reader->grid->crs) : NULL;
    if (target != NULL && !OSRIsSame(source, target)) {
        reader->call.context = "there is no way from its coordinate system to the map's";
        shape_projection_begin(&reader->call, &reader->projection, source, target, reader->grid);
        reader->call.context = DAMAGED;
    }
    release_crs(target);
    release_crs(given);
}

/* GDAL passes over a shapefile's damaged .prj in silence. */
static bool has_unread_prj(GDALDatasetH handle, OGRLayerH layer) {
    VSIStatBufL status;
    return has_driver(GDALGetDatasetDriver(handle), "ESRI Shapefile") &&
           OGR_L_GetSpatialRef(layer) == NULL &&
           (VSIStatL(CPLResetExtension(GDALGetDescription(handle), "prj"), &status) == 0 ||
            VSIStatL(CPLResetExtension(GDALGetDescription(handle), "PRJ"), &status) == 0) &&
           status.st_size > 0;
}

static void visit_layer(feature_reader *reader, const gdal_dataset *dataset, OGRLayerH layer) {
    GDALDatasetH handle = dataset->handle;
    if (has_unread_prj(handle, layer)) {
        call_fail(&reader->call, ASTAR_ERROR_FORMAT,
                  "the .prj file beside it names no known coordinate system");
        return;
    }
    const int id_field = find_id_field(reader, layer);
    begin_projection(reader, layer, dataset->wkt_column != NULL);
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
        check_text(reader, feature, dataset->wkt_column);
        visit_feature(reader, feature);
        reader->feature.id = NULL;
        reader->feature.number++;
        OGR_F_Destroy(feature);
    }
    /* A FlatGeobuf that is cut between two features ends without an error. */
    call_check(&reader->call,
               count >= stated_count || !has_driver(GDALGetDatasetDriver(handle), "FlatGeobuf"));
    shape_projection_free(&reader->projection);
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
    return first != NULL || OGR_L_GetFeatureCount(layer, FALSE) > 0;
}

astar_status read_features(gdal_dataset *dataset, const gdal_grid *onto,
                           const astar_read_options *options, gdal_feature_visitor visitor,
                           astar_error *error) {
    feature_reader reader = {.grid = onto, .options = options, .visitor = visitor};
    call_begin(&reader.call, DAMAGED, error);
    reader.outline = outline_of(onto);
    char names[256] = "";
    int layers = 0;
    bool is_found = options->layer == NULL;
    for (int i = 0; reader.call.status == ASTAR_OK && i < GDALDatasetGetLayerCount(dataset->handle);
         i++) {
        OGRLayerH layer = GDALDatasetGetLayer(dataset->handle, i);
        const bool is_named = options->layer != NULL && EQUAL(options->layer, OGR_L_GetName(layer));
        if (is_named || is_wanted(dataset->handle, layer)) {
            CPLStrlcat(names, layers++ > 0 ? ", " : "", sizeof names);
            CPLStrlcat(names, OGR_L_GetName(layer), sizeof names);
            is_found |= is_named;
            if (is_named || options->layer == NULL) {
                visit_layer(&reader, dataset, layer);
            }
        }
    }
    if (!is_found) {
        call_fail(&reader.call, ASTAR_ERROR_FORMAT, "it has no layer '%.100s'; it has %s",
                  options->layer, names);
    } else if (layers > 1 && options->layer == NULL) {
        note(options, "all its %d layers are read (%s); to use one, add :LAYER to the file's name",
             layers, names);
    }
    if (reader.call.status == ASTAR_OK && reader.shape_count > 0) {
        visit_shapes(&reader);
    }
    for (size_t i = 0; i < reader.shape_count; i++) {
        OGR_G_DestroyGeometry(reader.shapes[i].geometry);
        CPLFree(reader.shapes[i].id);
    }
    free(reader.shapes);
    OGR_G_DestroyGeometry(reader.outline);
    if (reader.call.status == ASTAR_OK && reader.skipped > 0) {
        note(options, "skipped %llu of its %llu features: %s off the map",
             (unsigned long long)reader.skipped, (unsigned long long)reader.feature.number,
             reader.skipped == 1 ? "it is" : "they are");
    }
    return call_end(&reader.call);
}
